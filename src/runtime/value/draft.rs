//! A text while it is put together.

use ecow::EcoString;

use super::{TextKind, Value, Word};
use crate::base::{Result, text};

/// Its bytes are always UTF-8.
#[derive(Clone, Default)]
pub struct TextBuffer(Vec<u8>);

impl TextBuffer {
    /// For a line or so, which then need not be moved as it grows.
    pub fn with_room() -> TextBuffer {
        TextBuffer(Vec::with_capacity(256))
    }

    /// The text of some values, one after another.
    pub fn joined(parts: &[Value]) -> Result<Value> {
        let mut draft = TextBuffer::default();
        parts.iter().try_for_each(|part| draft.add(part))?;
        Ok(draft.finish(|text| text.into()))
    }

    /// Adds a value, as `print` shows it.
    #[inline(always)]
    pub fn add(&mut self, part: &Value) -> Result<()> {
        match part {
            Value::Word(word) => word.write(&mut self.0),
            Value::Int(small) => self.0.extend(itoa::Buffer::new().format(*small).as_bytes()),
            Value::Text(_, more) => return self.add_text(more),
            _ => return self.add_text(&part.to_text()?),
        }
        text::ensure_fits(self.0.len())
    }

    fn add_text(&mut self, more: &str) -> Result<()> {
        text::ensure_fits(self.0.len() + more.len()).map(|()| self.0.extend(more.as_bytes()))
    }

    /// Gives what has been written to `take`, and is empty again.
    #[inline(always)]
    pub fn finish<T>(&mut self, take: impl FnOnce(&str) -> T) -> T {
        const MOST_KEPT: usize = 1 << 16;
        let made = take(str::from_utf8(&self.0).unwrap_or_default());
        self.clear();
        if self.0.capacity() > MOST_KEPT {
            self.0 = Vec::new();
        }
        made
    }

    /// The same for what has been written as a value.
    #[inline(always)]
    pub fn finish_into(&mut self, slot: &mut Value) {
        match Word::of(&self.0) {
            Some(word) => slot.set_with(|| Value::Word(word)),
            None => self.finish(|whole| {
                let (kind, text) = (TextKind::of(whole), whole.into());
                slot.set_with(|| Value::Text(kind, text))
            }),
        }
        self.clear();
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Value {
    /// The text of something short.
    pub fn shown(thing: &impl std::fmt::Display) -> Value {
        ecow::eco_format!("{thing}").into()
    }

    /// As `print` shows it, if that is quick to tell and short.
    #[inline(always)]
    pub fn to_word(&self) -> Option<Word> {
        match *self {
            Value::Word(word) => Some(word),
            Value::Int(digit @ 0..10) => Some(Word::letter(b'0' + digit as u8)),
            Value::Int(small) => Word::of(itoa::Buffer::new().format(small).as_bytes()),
            _ => None,
        }
    }

    /// Makes it its own text and then `more`, in place if it has no other owner.
    #[inline(always)]
    pub fn append_text(&mut self, more: &str) -> Result<()> {
        let Value::Text(kind @ (TextKind::Ascii | TextKind::Unicode), whole) = self else {
            return self.join_text(more);
        };
        text::ensure_fits(whole.len() + more.len())?;
        whole.push_str(more);
        if !more.is_ascii() {
            *kind = TextKind::Unicode;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn append_word(&mut self, more: Word) -> Result<()> {
        match self {
            Value::Word(word) if let Some(joined) = word.joined(more) => *word = joined,
            Value::Text(TextKind::Ascii | TextKind::Unicode, whole) if more.len() == 1 => {
                text::ensure_fits(whole.len() + 1)?;
                whole.push(char::from(more.initial() & 127));
            }
            _ => return self.append_text(more.as_str()),
        }
        Ok(())
    }

    fn join_text(&mut self, more: &str) -> Result<()> {
        let own = self.to_text()?;
        text::ensure_fits(own.len() + more.len())?;
        let mut whole = EcoString::with_capacity(2 * own.len().min(64) + own.len() + more.len());
        whole.extend([&*own, more]);
        *self = whole.into();
        Ok(())
    }
}
