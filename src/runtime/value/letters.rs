//! Moves in other languages' letters, on their way in and out. All between is English.

use std::borrow::Cow;

use super::{List, Map, TextKind, Value};
use crate::base::Result;
use crate::notation::Letters;

impl Value {
    /// The letters in which a text's moves are written.
    #[inline]
    pub fn letters(&self) -> Letters {
        if let Value::Text(TextKind::Moves(letters), _) = self {
            *letters
        } else {
            Letters::ENGLISH
        }
    }

    /// A text that is taken for moves, in English letters.
    #[inline]
    pub fn as_moves(&self) -> Option<Cow<'_, str>> {
        match self {
            Value::Text(TextKind::Moves(letters), text) => {
                Some(letters.all_to_english(text).into())
            }
            _ => self.as_text().map(Cow::from),
        }
    }

    /// The value as it is shown, with each move in it as text in these letters.
    pub fn in_letters(&self, letters: Letters) -> Result<Cow<'_, Value>> {
        let inner = |value: &Value| value.in_letters(letters).map(Cow::into_owned);
        Ok(Cow::Owned(match self {
            _ if letters == Letters::ENGLISH => return Ok(Cow::Borrowed(self)),
            Value::Move(san) => letters.show(&san.to_string()).into(),
            Value::List(list) if let Some(items) = list.as_values() => {
                List::gather(items.iter().map(inner))?.into()
            }
            Value::Map(map) if map.is_row() => {
                Map::row(map.columns().clone(), map.values().map(inner))?.into()
            }
            Value::Map(map) => {
                Map::gather(map.iter().map(|(key, value)| Ok((inner(key)?, inner(value)?))))?.into()
            }
            _ => return Ok(Cow::Borrowed(self)),
        }))
    }
}
