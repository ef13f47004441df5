//! The ops that make a list, a map or a text, or add to one.

use std::mem::take;

use super::memory::{Memory, Reg};
use crate::base::Result;
use crate::runtime::ops::Update;
use crate::runtime::{Columns, Few, List, Map, TextBuffer, Value, Word, ops};
use crate::syntax::ast::Operator;

#[inline(never)]
pub fn list(memory: &mut Memory, dst: Reg, parts: &[Reg]) -> Result<()> {
    let items = parts.iter().map(|&reg| &memory[reg]);
    if let Some(few) = Few::of(items.clone()) {
        memory[dst].set_with(|| List::Few(few).into());
        return Ok(());
    }
    let mut list = match items.clone().all(Value::owns_nothing) {
        true => List::copied(items)?,
        false => List::of_values(given(memory, parts))?,
    };
    memory[dst].set_list(&mut list);
    Ok(())
}

#[inline(always)]
fn given(memory: &mut Memory, parts: &[Reg]) -> Vec<Value> {
    let mut values = Vec::with_capacity(parts.len());
    for &part in parts {
        memory.give(part, values.push_mut(Value::None));
    }
    values
}

#[inline(never)]
pub fn map(memory: &mut Memory, dst: Reg, parts: &[Reg]) -> Result<()> {
    let mut map = Map::default();
    parts.chunks_exact(2).try_for_each(|pair| map.insert(&memory[pair[0]], &memory[pair[1]]))?;
    memory.finish(dst, map.into(), parts)
}

#[inline(never)]
pub fn row(
    memory: &mut Memory,
    dst: Reg,
    columns: &Columns,
    parts: &[Reg],
    is_row: bool,
) -> Result<()> {
    let map = Map::of_values(columns.clone(), given(memory, parts), is_row)?;
    memory[dst].set_with(|| map.into());
    Ok(())
}

#[inline(never)]
pub fn push(memory: &mut Memory, list: Reg, item: Reg) -> Result<()> {
    if let Value::Int(n) = memory[item]
        && let Value::List(list) = &mut memory[list]
    {
        return list.push_int(n);
    }
    if item.is_in_frame()
        && let Some([Value::List(list), value]) = memory.both_mut(list, item)
    {
        return if item.is_temporary() { list.push_moved(value) } else { list.push(value) };
    }
    let item = memory.fetch(item);
    Update::Push.make(&mut memory[list], &item)
}

/// All of them or none.
#[inline(never)]
pub fn push_all(memory: &mut Memory, list: Reg, items: &[Reg]) -> Result<()> {
    for (pushed, &item) in items.iter().enumerate() {
        if let Err(error) = push(memory, list, item) {
            if let (Value::List(list), 1..) = (&mut memory[list], pushed) {
                list.keep(0..list.count() - pushed)?;
            }
            return Err(error);
        }
    }
    Ok(())
}

/// The longest list takes in the others, in place once its old place has let go of it.
#[inline(never)]
pub fn concatenate(memory: &mut Memory, target: Reg, keys: &[Reg], terms: &[Reg]) -> Result<()> {
    let store = |memory: &mut Memory, value: &Value| {
        memory.change(target, |own, others| {
            ops::store(own, keys.iter().map(|&key| &others[key]), Update::Set, value)
        })
    };
    let list = |&term: &Reg| if let Value::List(list) = &memory[term] { Some(list) } else { None };
    let sum = if terms.iter().all(|term| list(term).is_some()) {
        List::ensure_joinable(terms.iter().filter_map(list))?;
        let longest = (0..terms.len()).max_by_key(|&at| list(&terms[at]).map(List::count));
        store(memory, &Value::None)?;
        let mut take_list = |&term: &Reg| take(&mut memory[term]).into_items();
        let (fronts, rest) = terms.split_at(longest.unwrap_or(0));
        let mut whole = take_list(&rest[0])?;
        rest[1..].iter().try_for_each(|back| whole.extend(&take_list(back)?))?;
        fronts.iter().rev().try_for_each(|front| whole.prepend(&take_list(front)?))?;
        whole.into()
    } else {
        let mut terms = terms.iter().map(|&term| memory.fetch(term));
        let first = terms.next().unwrap_or_default();
        terms.try_fold(first, |sum, term| ops::binary(Operator::Plus, &sum, &term))?
    };
    store(memory, &sum).map(|()| memory.release_all(keys))
}

#[inline(never)]
pub fn text(
    memory: &mut Memory,
    draft: &mut TextBuffer,
    dst: Reg,
    parts: &[Reg],
    is_appended: bool,
) -> Result<()> {
    if let (&[part], true) = (parts, is_appended)
        && let &Value::Word(more) = &memory[part]
    {
        return memory[dst].append_word(more);
    }
    let joined = |front: Word| {
        parts.iter().try_fold(
            front,
            #[inline(always)]
            |front, &part| front.joined(memory[part].to_word()?),
        )
    };
    let front = if is_appended { memory[dst].to_word() } else { Some(Word::EMPTY) };
    if let Some(word) = front.and_then(joined) {
        memory[dst].set_with(|| Value::Word(word));
        return Ok(());
    }
    draft.clear();
    parts.iter().try_for_each(
        #[inline(always)]
        |&part| draft.add(&memory[part]),
    )?;
    memory.release_all(parts);
    let slot = &mut memory[dst];
    if is_appended {
        return draft.finish(|more| slot.append_text(more));
    }
    draft.finish_into(slot);
    Ok(())
}
