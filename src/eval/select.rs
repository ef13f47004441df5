//! The ops that find a part of a value, or change one.

use super::code::{Path, Step};
use super::memory::{Memory, Reg};
use crate::base::{Error, Result, Source};
use crate::runtime::ops::Change;
use crate::runtime::{List, Value, Word, copy_value, ops};

#[inline(never)]
pub fn select(memory: &mut Memory, dst: Reg, path: &Path) -> Result<()> {
    if copy_stored(memory, dst, path).is_none() {
        let part = work_out(memory, path)?;
        memory[dst].set(part);
    }
    memory.release_all(&path.temporaries);
    Ok(())
}

/// Goes to where the part lies, with no hold taken on anything on the way.
#[inline(always)]
fn copy_stored(memory: &mut Memory, dst: Reg, path: &Path) -> Option<()> {
    let mut whole = memory.get(path.root);
    for step in &path.inner {
        whole = step.stored(whole, memory.get(step.key))?;
    }
    let found = match (whole, memory.get(path.last.key)) {
        (Value::Map(_), key) => match path.last.stored(whole, key) {
            None if path.is_lenient => &Value::None,
            found => found?,
        },
        (_, &Value::Int(index)) => {
            let place = match index {
                0.. => index as usize,
                _ => whole.plain_length()?.checked_add_signed(index as isize)?,
            };
            match whole {
                Value::List(list) if let Some(values) = list.as_values() => values.get(place)?,
                Value::List(list) if let Some(n) = list.small_int(place) => {
                    memory[dst].set_int(n);
                    return Some(());
                }
                _ => {
                    let letter = Word::letter(whole.letter_at(place)?);
                    memory[dst].set_with(|| Value::Word(letter));
                    return Some(());
                }
            }
        }
        (&Value::Move(san), _) => {
            return path.last.field.as_ref()?.of_move(
                &san,
                #[inline(always)]
                |part| memory[dst].set(part),
            );
        }
        (&Value::Square(square), _) => {
            return path.last.field.as_ref()?.of_square(square).map(|n| memory[dst].set_int(n));
        }
        _ => return None,
    };
    copy_value!(memory[dst], found);
    Some(())
}

impl Step {
    #[inline(always)]
    fn stored<'v>(&self, whole: &'v Value, key: &Value) -> Option<&'v Value> {
        match (whole, &self.last_place) {
            (Value::Map(map), Some(last_place)) => map.get_again(key, last_place),
            _ => ops::stored(whole, key),
        }
    }

    fn part(&self, whole: &Value, key: &Value, is_lenient: bool) -> Result<Value> {
        match &self.field {
            Some(field) if is_lenient => field.leniently_of(whole),
            Some(field) => field.of(whole),
            None if is_lenient => ops::lookup(whole, key).map(Option::unwrap_or_default),
            None => ops::index(whole, key),
        }
        .map_err(|error| error.at(self.span))
    }
}

#[inline(never)]
fn work_out(memory: &Memory, path: &Path) -> Result<Value> {
    let mut part = None;
    for step in path.inner.iter().chain([&path.last]) {
        let whole = part.as_ref().unwrap_or(memory.get(path.root));
        part = Some(step.part(whole, memory.get(step.key), path.is_lenient)?);
    }
    Ok(part.unwrap_or_default())
}

#[inline(never)]
pub fn slice(memory: &mut Memory, dst: Reg, [a, first, last]: [Reg; 3]) -> Result<()> {
    if let (&Value::Word(word), &Value::Int(first), &Value::Int(last)) =
        (memory.get(a), memory.get(first), memory.get(last))
    {
        let part = word.slice(ops::places(first, last, word.len()));
        memory.get_mut(dst).set_with(|| Value::Word(part));
        return Ok(());
    }
    let (first, last) = (memory.get(first).to_whole()?, memory.get(last).to_whole()?);
    if a == dst {
        return ops::cut(memory.get_mut(a), &first, &last);
    }
    let mut part = ops::slice(memory.get(a), &first, &last)?;
    memory.release(a);
    memory.get_mut(dst).set_moved(&mut part);
    Ok(())
}

#[inline(never)]
pub fn store(
    memory: &mut Memory,
    target: Reg,
    keys: &[Reg],
    change: Change,
    value: Reg,
) -> Result<()> {
    let (own, others) = memory.split(target);
    ops::store(own, keys.iter().map(|&key| others.get(key)), change, others.get(value))?;
    memory.release_all(keys);
    memory.release(value);
    Ok(())
}

#[inline(never)]
pub fn vacate(memory: &mut Memory, target: Reg, keys: &[Reg], items: &[Reg]) {
    if items.iter().all(|&item| memory[item].as_view().is_none()) {
        let (own, others) = memory.split(target);
        ops::vacate(own, keys.iter().map(|&key| others.get(key)));
    }
}

/// `"$m.to"`: is the field meant, or the letters?
#[inline(never)]
pub fn refuse_field(memory: &mut Memory, path: &Path, source: &Source) -> Result<()> {
    let Step { field: Some(field), span, .. } = &path.last else { return Ok(()) };
    let has_it = match memory.get(path.root) {
        Value::None | Value::Missing | Value::Word(_) | Value::Text(..) => false,
        game if game.as_view().is_some() => field.of(game).is_ok_and(|tag| !tag.is_none()),
        value => field.lookup(value)?.is_some(),
    };
    if !has_it {
        return Ok(());
    }
    let (written, name) = (source.slice(*span), &field.name);
    let variable = written.split('.').next().unwrap_or(written);
    Err(Error::new(format!(
        "`{variable}.{name}` could be the field, or the value and then `.{name}`"
    ))
    .hint(format!("write \"$({variable}.{name})\" or \"$({variable}).{name}\"")))
}
