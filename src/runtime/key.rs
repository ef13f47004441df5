//! Values as keys: what makes two of them the same, and which comes first.

use ecow::EcoString;

use super::{Scales, Value};
use crate::base::{Error, Number, Result, interrupt};
use crate::chess::{Position, Step};
use crate::game::View;
use crate::notation::fen;

/// Ordered as the variants stand, so that `none` sorts first.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    None,
    Bool(bool),
    Number(Number),
    Text(EcoString),
    List(Box<[Key]>),
}

impl Key {
    /// Equal for values that `unique` and `tally` take as one. Rounds `1.1` and `1.10` are two.
    pub fn identity(value: &Value) -> Result<Key> {
        Ok(match value {
            Value::Game(_) | Value::Position(_) => return Key::identity(&Key::fingerprint(value)?),
            _ if let Some(text) = value.as_text() => match value.as_number() {
                Some(Ok(number)) if number.to_string() == text => Key::Number(number),
                _ => Key::Text(text.into()),
            },
            _ => return Key::structure(value, Key::identity),
        })
    }

    /// In the order that `sort`, `min` and `max` use.
    pub fn rank(value: &Value) -> Result<Key> {
        match value {
            Value::Game(_) | Value::Position(_) => {
                Err(Error::new("games have no order of their own")
                    .hint("say what to go by: `sort tag Date`"))
            }
            Value::Tag(quote) if quote.is_rating() => value.to_number().map(Key::Number),
            _ if let Some(number) = value.as_number() => number.map(Key::Number),
            _ => Key::structure(value, Key::rank),
        }
    }

    fn structure(value: &Value, part: fn(&Value) -> Result<Key>) -> Result<Key> {
        interrupt::check()?;
        Scales::default().add(value)?;
        Ok(match value {
            Value::None => Key::None,
            Value::Bool(truth) => Key::Bool(*truth),
            Value::Int(_) | Value::Big(_) => Key::Number(value.to_number()?),
            Value::List(list) => {
                Key::List(list.iter().map(|item| part(&item)).collect::<Result<_>>()?)
            }
            Value::Row(row) => Key::List(row.cells().map(part).collect::<Result<_>>()?),
            _ => Key::Text(value.to_text()?.as_ref().into()),
        })
    }

    /// A value with the same identity that is quick to compare, for a thread to make of a game.
    pub fn fingerprint(value: &Value) -> Result<Value> {
        Ok(match value {
            Value::Game(view) => game(view)?.into(),
            Value::Position(view) => fen::write_without_counters(view.position()?).into(),
            _ => value.clone(),
        })
    }
}

/// Who played when, from where, and the moves, in a few letters each.
fn game(view: &View) -> Result<String> {
    let mut print = String::new();
    for name in ["White", "Black", "Date", "Round"] {
        let value = view.tag(name)?;
        let known =
            value.as_ref().map(|value| value.as_str().trim()).filter(|&date| date != "????.??.??");
        print.extend([known.unwrap_or_default(), "\n"]);
    }
    let mut line = view.at_start()?;
    if *line.position()? != Position::START {
        print += &fen::write(line.position()?);
    }
    line.advance(|position, step| {
        match step {
            Step::Move(m) => {
                print.extend([m.from, m.to].map(|square| char::from(b'0' + square as u8)));
                print.extend(m.promotion.map(|role| char::from(role as u8)));
            }
            Step::Edit(_) => print += &fen::write(position),
        }
        false
    })?;
    Ok(print)
}
