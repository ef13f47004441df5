//! The ops that make a list, a map or a text, or add to one.

use std::mem::take;

use super::memory::{Memory, Reg};
use crate::base::Result;
use crate::runtime::{Columns, Few, List, Map, Value, ops};
use crate::syntax::ast::Operator;

#[inline(never)]
pub fn list(mut memory: Memory, dst: Reg, parts: &[Reg]) -> Result<()> {
    let items = parts.iter().map(|&reg| memory.get(reg));
    if let Some(few) = Few::of(items.clone()) {
        memory[dst].set_with(|| List::Few(few).into());
        return Ok(());
    }
    let mut list = List::copied(items)?.into();
    memory.release_all(parts);
    memory[dst].set_moved(&mut list);
    Ok(())
}

#[inline(never)]
pub fn map(mut memory: Memory, dst: Reg, parts: &[Reg]) -> Result<()> {
    let mut map = Map::default();
    parts
        .chunks_exact(2)
        .try_for_each(|pair| map.insert(memory.get(pair[0]), memory.get(pair[1])))?;
    memory.finish(dst, map.into(), parts)
}

#[inline(never)]
pub fn row(
    mut memory: Memory,
    dst: Reg,
    columns: &Columns,
    parts: &[Reg],
    is_row: bool,
) -> Result<()> {
    let map = Map::copied(columns.clone(), parts.iter().map(|&reg| memory.get(reg)), is_row)?;
    memory.release_all(parts);
    memory[dst].set_with(|| map.into());
    Ok(())
}

#[inline(never)]
pub fn push(mut memory: Memory, list: Reg, item: Reg) -> Result<()> {
    match memory.pair(list, item) {
        Some((Value::List(list), item)) => list.push(item)?,
        _ => {
            let more = List::copied([memory.get(item)].into_iter())?;
            ops::combine_into(Operator::Plus, memory.get_mut(list), &more.into())?;
        }
    }
    memory.release(item);
    Ok(())
}

/// The longest list takes in the others, in place once its old place has let go of it.
#[inline(never)]
pub fn concatenate(mut memory: Memory, target: Reg, keys: &[Reg], terms: &[Reg]) -> Result<()> {
    let store = |memory: &mut Memory, value: &Value| {
        let (own, others) = memory.split(target);
        ops::store(own, keys.iter().map(|&key| others.get(key)), None, value)
    };
    let list = |&term: &Reg| if let Value::List(list) = &memory[term] { Some(list) } else { None };
    let sum = if terms.iter().all(|term| list(term).is_some()) {
        List::ensure_joinable(terms.iter().filter_map(list))?;
        let longest = (0..terms.len()).max_by_key(|&at| list(&terms[at]).map(List::count));
        store(&mut memory, &Value::None)?;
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
    store(&mut memory, &sum).map(|()| memory.release_all(keys))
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
    parts.iter().try_for_each(|&part| ops::write_text(scratch, memory.get(part)))?;
    memory.release_all(parts);
    match is_appended {
        true => ops::append_text(memory.get_mut(dst), scratch)?,
        false => memory.get_mut(dst).set_with(|| scratch.as_str().into()),
    }
    if scratch.len() > MOST_KEPT {
        *scratch = String::new();
    }
    Ok(())
}
