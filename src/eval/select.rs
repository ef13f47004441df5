//! The ops that find a part of a value, or change one.

use super::code::{Path, Step};
use super::memory::{Memory, Others, Reg};
use crate::base::{Error, Result, Source};
use crate::runtime::{Value, ops};
use crate::syntax::ast::Operator;

#[inline(never)]
pub fn select(mut memory: Memory, dst: Reg, path: &Path) -> Result<()> {
    let (slot, others) = memory.split(dst);
    if path.reads_result || copy_stored(slot, others, path).is_none() {
        return work_out(memory, dst, path);
    }
    memory.release_all(&path.temporaries);
    Ok(())
}

/// Goes to where the part lies, with no hold taken on anything on the way.
#[inline(always)]
fn copy_stored(slot: &mut Value, others: Others, path: &Path) -> Option<()> {
    let (last, steps) = path.steps.split_last()?;
    let mut whole = others.get(path.root);
    for step in steps {
        whole = step.stored(whole, others.get(step.key))?;
    }
    match (whole, others.get(last.key), &last.field) {
        (Value::List(list), &Value::Int(index), _) => {
            let place = if index < 0 {
                list.count().wrapping_add_signed(index as isize)
            } else {
                index as usize
            };
            (list.bounds().is_none() && list.copy_to(place, slot)).then_some(())
        }
        (Value::Move(san), _, Some(field)) => field.of_move(san, |part| slot.set_with(|| part)),
        (&Value::Square(square), _, Some(field)) => {
            field.of_square(square).map(|n| slot.set_int(n))
        }
        (_, key, _) => match last.stored(whole, key) {
            None if path.is_lenient && matches!(whole, Value::Map(_)) => {
                slot.set_with(|| Value::None);
                Some(())
            }
            found => found.map(|found| slot.set_copy(found)),
        },
    }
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
            Some(field) if is_lenient && matches!(whole, Value::Map(_)) => {
                field.lookup(whole).map(Option::unwrap_or_default)
            }
            Some(field) => field.of(whole),
            None if is_lenient => ops::lookup(whole, key).map(Option::unwrap_or_default),
            None => ops::index(whole, key),
        }
        .map_err(|error| error.at(self.span))
    }
}

#[inline(never)]
fn work_out(mut memory: Memory, dst: Reg, path: &Path) -> Result<()> {
    let mut part = None;
    for step in &path.steps {
        let whole = part.as_ref().unwrap_or(memory.get(path.root));
        part = Some(step.part(whole, memory.get(step.key), path.is_lenient)?);
    }
    memory.finish(dst, part.unwrap_or_default(), &path.temporaries)
}

#[inline(never)]
pub fn slice(mut memory: Memory, dst: Reg, [a, first, last]: [Reg; 3]) -> Result<()> {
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

/// `"$m.to"`: is the field meant, or the letters?
#[inline(never)]
pub fn refuse_field(memory: Memory, path: &Path, source: &Source) -> Result<()> {
    let Some(Step { field: Some(field), span, .. }) = path.steps.last() else { return Ok(()) };
    let has_it = match memory.get(path.root) {
        Value::None | Value::Missing | Value::Text(..) => false,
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
