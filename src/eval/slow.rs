//! The ops, and the cases of ops, that are kept out of the inner loop so that it stays small.

use std::mem::take;

use super::code::{Code, Library};
use super::machine::forbidden;
use super::memory::{Memory, Reg};
use super::op::{Index, Op};
use crate::base::{Error, Number, Result, interrupt, limit, text};
use crate::check::wrong_arity;
use crate::runtime::ops::{self, Field};
use crate::runtime::{Few, List, Map, Value};
use crate::syntax::ast::Operator;

/// The result for two small numbers that are not both whole, unless it is an error or too large.
#[inline(always)]
fn small(operator: Operator, a: &Value, b: &Value) -> Option<Number> {
    if let (Some(a), Some(b)) = (a.as_fraction(), b.as_fraction()) {
        return match operator {
            Operator::Plus => a.plus(b),
            Operator::Minus => a.minus(b),
            Operator::Times => a.times(b),
            Operator::Over => a.over(b),
            _ => None,
        };
    }
    let (a, b) = (a.as_float()?, b.as_float()?);
    let float = match operator {
        Operator::Plus => a + b,
        Operator::Minus => a - b,
        Operator::Times => a * b,
        Operator::Over => a / b,
        _ => return None,
    };
    float.is_finite().then_some(Number::Float(float))
}

#[inline(never)]
pub fn holds(operator: Operator, a: &Value, b: &Value) -> Result<bool> {
    ops::holds(operator, a, b)
}

/// Copies what `find` finds in the other slots, if it finds anything.
#[inline(always)]
fn copy_found<const N: usize>(
    memory: &mut Memory,
    dst: Reg,
    operands: [Reg; N],
    find: impl for<'v> FnOnce([&'v Value; N]) -> Option<&'v Value>,
) -> bool {
    // The result is often to take the place of an operand, and then has to wait.
    let is_in_the_way = operands.contains(&dst);
    if is_in_the_way {
        let Some(found) = find(operands.map(|reg| &memory[reg])) else { return false };
        if let Value::Int(n) = *found {
            memory.release_all(&operands);
            memory.set_int(dst, n);
            return true;
        }
        let mut waiting = Value::None;
        waiting.set_copy(found);
        memory.release_all(&operands);
        memory[dst].set_copy(&waiting);
    } else {
        let (slot, others) = memory.split(dst);
        let Some(found) = find(operands.map(|reg| others.get(reg))) else { return false };
        slot.set_copy(found);
        memory.release_all(&operands);
    }
    true
}

#[inline(always)]
fn finish(memory: &mut Memory, dst: Reg, made: Value, operands: &[Reg]) -> Result<()> {
    memory.release_all(operands);
    memory[dst].set(made);
    Ok(())
}

#[inline(never)]
pub fn binary(mut memory: Memory, operator: Operator, dst: Reg, a: Reg, b: Reg) -> Result<()> {
    if let Some(number) = small(operator, &memory[a], &memory[b]) {
        memory[dst].set_number(number);
        return Ok(());
    }
    let grows = operator == Operator::Plus && matches!(memory[a], Value::List(_) | Value::Map(_));
    if grows && a != b && (a == dst || a.is_temporary()) {
        let (own, others) = memory.split(a);
        ops::combine_into(operator, own, others.get(b))?;
        let made = take(&mut memory[a]);
        return finish(&mut memory, dst, made, &[b]);
    }
    let made = ops::binary(operator, &memory[a], &memory[b])?;
    finish(&mut memory, dst, made, &[a, b])
}

#[inline(never)]
pub fn immediate(mut memory: Memory, operator: Operator, dst: Reg, a: Reg, n: i32) -> Result<()> {
    if let Some(number) = small(operator, &memory[a], &Value::Int(n.into())) {
        memory[dst].set_number(number);
        return Ok(());
    }
    let made = ops::binary(operator, &memory[a], &Value::Int(n.into()))?;
    finish(&mut memory, dst, made, &[a])
}

#[inline(never)]
pub fn index(mut memory: Memory, dst: Reg, a: Reg, key: Reg) -> Result<()> {
    if copy_found(&mut memory, dst, [a, key], |[whole, key]| ops::stored(whole, key)) {
        return Ok(());
    }
    if let (Value::List(List::Few(few)), &Value::Int(index)) = (&memory[a], &memory[key])
        && let Some(n) = few.get(index as usize)
    {
        memory.set_int(dst, n);
        return Ok(());
    }
    let made = ops::index(&memory[a], &memory[key])?;
    finish(&mut memory, dst, made, &[a, key])
}

#[inline(never)]
pub fn slice(mut memory: Memory, dst: Reg, [a, first, last]: [Reg; 3]) -> Result<()> {
    let (first, last) = (memory[first].to_whole()?, memory[last].to_whole()?);
    if a == dst {
        return ops::slice(&mut memory[a], &first, &last);
    }
    let mut part = memory.fetch(a);
    ops::slice(&mut part, &first, &last)?;
    memory[dst].set_copy(&part);
    Ok(())
}

#[inline(never)]
pub fn list(mut memory: Memory, dst: Reg, parts: &[Reg]) -> Result<()> {
    let items = parts.iter().map(|&reg| &memory[reg]);
    if let Some(few) = Few::of(items.clone()) {
        memory[dst].set_with(|| List::Few(few).into());
        return Ok(());
    }
    let list = List::copied(items)?;
    memory.release_all(parts);
    memory[dst].set_with(|| list.into());
    Ok(())
}

#[inline(never)]
pub fn index_twice(mut memory: Memory, dst: Reg, regs @ [a, outer, inner]: [Reg; 3]) -> Result<()> {
    if copy_found(&mut memory, dst, regs, |[whole, outer, inner]| {
        ops::stored(ops::stored(whole, outer)?, inner)
    }) {
        return Ok(());
    }
    if let (Some(Value::List(List::Few(few))), &Value::Int(index)) =
        (ops::stored(&memory[a], &memory[outer]), &memory[inner])
        && let Some(n) = few.get(index as usize)
    {
        return finish(&mut memory, dst, Value::Int(n), &regs);
    }
    let made = ops::index(&ops::index(&memory[a], &memory[outer])?, &memory[inner])?;
    finish(&mut memory, dst, made, &regs)
}

#[inline(never)]
pub fn store(
    mut memory: Memory,
    target: Reg,
    keys: &[Reg],
    operator: Option<Operator>,
    value: Reg,
) -> Result<()> {
    let (own, others) = memory.split(target);
    ops::store(own, keys.iter().map(|&key| others.get(key)), operator, others.get(value))?;
    memory.release_all(keys);
    memory.release(value);
    Ok(())
}

/// The next item of a loop over a list or a map.
#[inline(never)]
pub fn next(mut memory: Memory, state: Reg, item: Reg) -> Result<bool> {
    let Value::Int(place) = memory[state.next()] else { return Ok(false) };
    let next = match &mut memory[state] {
        Value::List(List::Squares(squares)) => squares.pop_front().map(Value::Square),
        Value::List(list) => list.nth(place as usize),
        Value::Map(map) => map.pair(place as usize).transpose()?,
        _ => None,
    };
    memory.set_int(state.next(), place + 1);
    Ok(next.map(|next| memory[item].set(next)).is_some())
}

fn start_walk(memory: &mut Memory, state: Reg) -> Result<()> {
    let items = match take(&mut memory[state]) {
        Value::List(list)
            if let Some((Number::Small(first), Number::Small(last))) = list.bounds()
                && last < i64::MAX =>
        {
            memory.set_int(state, first);
            memory.set_int(state.next(), last);
            return Ok(());
        }
        map @ Value::Map(_) => map,
        other => other.into_items()?.into(),
    };
    memory[state].set(items);
    memory.set_int(state.next(), 0);
    Ok(())
}

/// The ops that make a value or take one apart.
#[inline(never)]
pub fn build(mut memory: Memory, code: &Code, op: &Op) -> Result<()> {
    let regs = |parts: Index| &*code.operands[parts as usize];
    let (dst, made) = match *op {
        Op::Field { dst, a, field, is_lenient } => {
            if let Some((slot, Value::Map(map))) = memory.pair(dst, a)
                && let Some(found) = map.get(&code.fields[field as usize].name)
            {
                slot.set_copy(found);
                memory.release(a);
                return Ok(());
            }
            let (field, whole) = (&code.fields[field as usize], &memory[a]);
            let made = match whole {
                Value::Map(_) if is_lenient => field.lookup(whole)?.unwrap_or_default(),
                _ => field.of(whole)?,
            };
            return finish(&mut memory, dst, made, &[a]);
        }
        Op::RefuseField { a, field } => {
            return refuse_field(&memory[a], &code.fields[field as usize], code, op);
        }
        Op::Concatenate { dst, parts } => (dst, concatenate(&mut memory, dst, regs(parts))?),
        Op::Map { dst, parts } => {
            let pairs = regs(parts)
                .chunks_exact(2)
                .map(|pair| Ok((memory.fetch(pair[0]), memory.fetch(pair[1]))));
            (dst, Map::gather(pairs)?.into())
        }
        Op::Row { dst, parts, columns, is_row } => {
            let cells = regs(parts).iter().map(|&reg| Ok(memory.fetch(reg)));
            (dst, Map::with_keys(code.columns[columns as usize].clone(), cells, is_row)?.into())
        }
        Op::Count { state } => match (&memory[state], &memory[state.next()]) {
            (Value::Int(_), Value::Int(last)) if *last < i64::MAX => return Ok(()),
            (first, last) => {
                memory[state] = ops::binary(Operator::Range, first, last)?;
                return start_walk(&mut memory, state);
            }
        },
        Op::Walk { state } => return start_walk(&mut memory, state),
        _ => return Ok(()),
    };
    memory[dst].set(made);
    Ok(())
}

/// The longest list takes in the others, in place once `dst` has let go of it.
fn concatenate(memory: &mut Memory, dst: Reg, terms: &[Reg]) -> Result<Value> {
    if !terms.iter().all(|&term| matches!(memory[term], Value::List(_))) {
        let mut terms = terms.iter().map(|&term| memory.fetch(term));
        let first = terms.next().unwrap_or_default();
        return terms.try_fold(first, |sum, term| ops::binary(Operator::Plus, &sum, &term));
    }
    let list = |&term| if let Value::List(list) = memory.fetch(term) { Some(list) } else { None };
    let mut lists = Vec::from_iter(terms.iter().filter_map(list));
    List::ensure_joinable(&lists)?;
    memory[dst].set(Value::None);
    let longest = (0..lists.len()).max_by_key(|&at| lists[at].count()).unwrap_or(0);
    let mut whole = take(&mut lists[longest]);
    lists[longest + 1..].iter().try_for_each(|back| whole.extend(back))?;
    lists[..longest].iter().rev().try_for_each(|front| whole.prepend(front))?;
    Ok(whole.into())
}

#[inline(never)]
pub fn lookup(mut memory: Memory, dst: Reg, a: Reg, key: Reg) -> Result<()> {
    if copy_found(&mut memory, dst, [a, key], |[whole, key]| ops::stored(whole, key)) {
        return Ok(());
    }
    let is_map = matches!(memory[a], Value::Map(_));
    let made = if is_map { None } else { ops::lookup(&memory[a], &memory[key])? };
    finish(&mut memory, dst, made.unwrap_or_default(), &[a, key])
}

#[inline(never)]
pub fn push(mut memory: Memory, list: Reg, item: Reg) -> Result<()> {
    match memory.pair(list, item) {
        Some((Value::List(list), item)) => list.push(item)?,
        _ => {
            let more = List::copied([&memory[item]].into_iter())?;
            ops::combine_into(Operator::Plus, &mut memory[list], &more.into())?;
        }
    }
    memory.release(item);
    Ok(())
}

#[inline(never)]
pub fn text(
    mut memory: Memory,
    scratch: &mut String,
    dst: Reg,
    parts: &[Reg],
    is_appended: bool,
) -> Result<()> {
    const MOST_KEPT: usize = 1 << 16;
    if let (&[part], true) = (parts, is_appended)
        && let Some((whole, Value::Text(_, more))) = memory.pair(dst, part)
    {
        ops::append_text(whole, more)?;
        memory.release(part);
        return Ok(());
    }
    scratch.clear();
    parts.iter().try_for_each(|&part| ops::write_text(scratch, &memory[part]))?;
    memory.release_all(parts);
    match is_appended {
        true => ops::append_text(&mut memory[dst], scratch)?,
        false => memory[dst].set_with(|| scratch.as_str().into()),
    }
    if scratch.len() > MOST_KEPT {
        *scratch = String::new();
    }
    Ok(())
}

#[inline(never)]
pub fn unpack(mut memory: Memory, src: Reg, parts: &[Reg]) -> Result<()> {
    if let Value::List(List::Few(few)) = memory[src]
        && few.count() == parts.len()
    {
        parts
            .iter()
            .zip((0..).map_while(|at| few.get(at)))
            .for_each(|(&part, n)| memory.set_int(part, n));
        return Ok(());
    }
    let is_plain = |value: &Value| matches!(value, Value::List(list @ List::Items(_)) if list.count() == parts.len());
    if is_plain(&memory[src]) && !parts.contains(&src) {
        for (at, &part) in parts.iter().enumerate() {
            if let Some((slot, Value::List(list))) = memory.pair(part, src)
                && let Some(item) = list.as_items().and_then(|items| items.get(at))
            {
                slot.set_copy(item);
            }
        }
        memory.release(src);
        return Ok(());
    }
    match memory.fetch(src) {
        Value::List(list) if list.count() == parts.len() => {
            parts.iter().zip(list).for_each(|(&part, item)| memory[part].set(item));
            Ok(())
        }
        Value::List(list) => {
            let wanted = text::plural(parts.len(), "item");
            Err(Error::new(format!("expected a list of {wanted}, not one of {}", list.len())))
        }
        other => Err(other.is_not(&format!("a list of {}", text::plural(parts.len(), "item")))),
    }
}

/// `"$m.to"`: is the field meant, or the letters?
fn refuse_field(value: &Value, field: &Field, code: &Code, op: &Op) -> Result<()> {
    let has_it = match value {
        Value::None | Value::Missing | Value::Text(..) => false,
        Value::Game(_) | Value::Position(_) => field.of(value).is_ok_and(|tag| !tag.is_none()),
        _ => field.lookup(value)?.is_some(),
    };
    let at = code.ops.iter().position(|own| has_it && std::ptr::eq(own, op));
    let Some(span) = at.map(|at| code.spans[at]) else { return Ok(()) };
    let (written, name) = (code.source.slice(span), &field.name);
    let variable = written.split('.').next().unwrap_or(written);
    Err(Error::new(format!(
        "`{variable}.{name}` could be the field, or the value and then `.{name}`"
    ))
    .hint(format!("write \"$({variable}.{name})\" or \"$({variable}).{name}\"")))
}

#[cold]
pub fn unusable(code: &Code, at: usize, is_forbidden: bool) -> Error {
    match is_forbidden {
        true => forbidden("change a top-level variable").hint("use a `for` loop"),
        false => Error::new(format!("`{}` has no value yet", code.source.slice(code.spans[at])))
            .hint("its `let` has not run"),
    }
}

/// The check has passed, but at the prompt a function can be defined anew after its callers.
#[cold]
pub fn uncallable(library: &Library, index: Index, given: u32) -> Error {
    match library.trees.get(index as usize) {
        _ if let Err(interrupted) = interrupt::check() => interrupted,
        Some(Some(function)) if function.parameters != given as usize => {
            wrong_arity(&function.definition.name, function.parameters, given as usize)
        }
        _ => Error::limit(format!("calls go more than {} deep", limit::CALLS))
            .hint("does the recursion have an end?"),
    }
}
