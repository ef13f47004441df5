//! The ops that find a part of a value.

use super::code::{Path, PathStep};
use super::memory::{Memory, Reg};
use crate::base::{Error, Result, Source};
use crate::runtime::{List, Value, Word, copy_value, ops};

#[inline(never)]
pub fn select(memory: &mut Memory, dst: Reg, path: &Path) -> Result<()> {
    let mut whole = Some(&memory[path.root]);
    for step in &path.inner {
        whole = whole.and_then(
            #[inline(always)]
            |whole| step.stored(whole, memory),
        );
    }
    match whole.and_then(
        #[inline(always)]
        |whole| path.last.stored(whole, memory),
    ) {
        Some(found) => copy_value!(memory[dst], found),
        None => return select_unstored(memory, dst, path),
    }
    memory.release_all(&path.temporaries);
    Ok(())
}

/// The same for a path of one step.
#[inline(never)]
pub fn part(memory: &mut Memory, dst: Reg, path: &Path) -> Result<()> {
    let whole = &memory[path.root];
    match path.last.stored(whole, memory) {
        Some(found) => copy_value!(memory[dst], found),
        None if path.is_lenient && matches!(whole, Value::Map(_)) => {
            memory[dst].set_with(|| Value::None)
        }
        None => return select_unstored(memory, dst, path),
    }
    memory.release_all(&path.temporaries);
    Ok(())
}

#[inline(never)]
fn select_unstored(memory: &mut Memory, dst: Reg, path: &Path) -> Result<()> {
    if copy_small(memory, dst, path).is_none() {
        work_out(memory, dst, path)?;
    }
    memory.release_all(&path.temporaries);
    Ok(())
}

/// A part that is packed or takes no working out, with no hold taken on anything on the way.
#[inline(always)]
fn copy_small(memory: &mut Memory, dst: Reg, path: &Path) -> Option<()> {
    let whole =
        path.inner.iter().try_fold(&memory[path.root], |whole, step| step.stored(whole, memory))?;
    match (whole, &memory[path.last.key]) {
        (Value::Map(_), _) => path.is_lenient.then(|| memory[dst].set_with(|| Value::None)),
        (_, &Value::Int(index)) => {
            let place = match index {
                0.. => index as usize,
                _ => whole.plain_length()?.checked_add_signed(index as isize)?,
            };
            let n = match whole {
                Value::List(list) if let Some(n) = list.small_int(place) => n,
                Value::List(List::Span(span)) => span.clone().nth(place)?,
                _ => {
                    let letter = Word::letter(whole.letter_at(place)?);
                    memory[dst].set_with(|| Value::Word(letter));
                    return Some(());
                }
            };
            memory[dst].set_int(n);
            Some(())
        }
        (&Value::Move(san), _) => path.last.field.as_ref()?.of_move(
            &san,
            #[inline(always)]
            |part| memory[dst].set(part),
        ),
        (&Value::Square(square), _) => {
            path.last.field.as_ref()?.of_square(square).map(|n| memory[dst].set_int(n))
        }
        _ => None,
    }
}

impl PathStep {
    #[inline(always)]
    fn stored<'v>(&self, whole: &'v Value, memory: &Memory) -> Option<&'v Value> {
        match (whole, &self.name) {
            (Value::Map(map), Some(name)) => map.named(name),
            _ => ops::stored(whole, &memory[self.key]),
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
fn work_out(memory: &mut Memory, dst: Reg, path: &Path) -> Result<()> {
    let mut part = None;
    for step in path.inner.iter().chain([&path.last]) {
        let whole = part.as_ref().unwrap_or(&memory[path.root]);
        part = Some(step.part(whole, &memory[step.key], path.is_lenient)?);
    }
    part.iter_mut().for_each(|part| memory[dst].set_moved(part));
    Ok(())
}

#[inline(never)]
pub fn slice(memory: &mut Memory, dst: Reg, [a, first, last]: [Reg; 3]) -> Result<()> {
    if let (&Value::Word(word), &Value::Int(first), &Value::Int(last)) =
        (&memory[a], &memory[first], &memory[last])
    {
        let part = word.slice(ops::places(first, last, word.len()));
        memory[dst].set_with(|| Value::Word(part));
        return Ok(());
    }
    let (first, last) = (memory[first].to_whole()?, memory[last].to_whole()?);
    if a == dst {
        return ops::cut(&mut memory[a], &first, &last);
    }
    let mut part = ops::slice(&memory[a], &first, &last)?;
    memory.release(a);
    memory[dst].set_moved(&mut part);
    Ok(())
}

/// `"$m.to"`: is the field meant, or the letters?
#[inline(never)]
pub fn refuse_field(memory: &mut Memory, path: &Path, source: &Source) -> Result<()> {
    let PathStep { field: Some(field), span, .. } = &path.last else { return Ok(()) };
    let has_it = match &memory[path.root] {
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
