//! The values of the language: four words long, free to cross threads, and never changed while
//! anyone else holds them.

mod cells;
mod change;
mod columns;
mod convert;
mod draft;
mod equal;
mod few;
mod items;
mod key;
mod letters;
mod list;
mod map;
mod order;
mod queue;
mod size;
mod slot;
mod sort;
mod word;

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

pub use columns::Columns;
use dashu_ratio::RBig;
pub use draft::TextBuffer;
use ecow::EcoString;
pub use equal::{equal, plainly_equal};
pub use few::Few;
pub use items::Items;
pub use key::Key;
pub use list::{List, ListIter};
pub use map::{CachedName, Map};
pub use order::{SortKey, compare, ensure_clear_dates};
pub use size::SizeBudget;
pub(crate) use slot::copy_value;
pub use sort::sorted_places;
pub use word::Word;

use crate::base::{Error, Fraction, Number, Result, interrupt, text};
use crate::chess::{Color, Piece, Position, San, Square, Step, words};
use crate::draw::{Look, Scene, Surface};
use crate::game::View;
use crate::notation::{Letters, Outcome, fen};

/// Those that own nothing come first, so that one comparison tells whether a drop has work to do.
#[derive(Clone, Debug, Default)]
#[repr(u64)]
pub enum Value {
    #[default]
    None,
    /// The `none` of a fact that a game lacks. Two of these are not equal.
    Missing,
    Bool(bool),
    Int(i64),
    Fraction(Fraction),
    Float(f64),
    /// This and the next three are text to a script.
    Word(Word),
    Square(Square),
    Man(Piece),
    Colour(Color),
    Move(San),
    Big(Arc<RBig>),
    Text(TextKind, EcoString),
    List(List),
    Map(Map),
    Game(View),
    /// A game that is there for the sake of the position that it stands at.
    Position(View),
    Picture(Arc<Scene>),
    /// What a command has worked out for itself, and no script ever sees.
    Opaque(Arc<dyn Any + Send + Sync>),
}

/// What is known about a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    /// Each byte is a character, so that any one of them is found at once.
    Ascii,
    Unicode,
    /// From a tag. It compares at the precision of the vaguer side.
    Date,
    /// From a tag. It compares as whole numbers with dots between them.
    Round,
    /// As `KRPvKR`. It equals the same letters in any order.
    Material,
    /// Moves that were written in these letters.
    Moves(Letters),
}

impl TextKind {
    #[inline]
    fn of(text: &str) -> TextKind {
        if text.is_ascii() { TextKind::Ascii } else { TextKind::Unicode }
    }
}

impl Value {
    pub fn opaque(inner: impl Any + Send + Sync) -> Value {
        Value::Opaque(Arc::new(inner))
    }

    #[inline]
    pub fn as_opaque<T: Any>(&self) -> Option<&T> {
        if let Value::Opaque(inner) = self { inner.downcast_ref() } else { None }
    }

    /// A fact about a game, which the game may lack.
    #[inline]
    pub fn fact(fact: Option<impl Into<Value>>) -> Value {
        fact.map_or(Value::Missing, Into::into)
    }

    /// The move that led to `position`. One made by hand is its text, and an edit is `none`.
    #[inline]
    pub fn of_step(step: &Step, position: &Position) -> Value {
        match step {
            Step::Move(m) => Value::Move(position.san_of_last(*m)),
            Step::Edit(_) => step.squares().map(|(from, to)| format!("{from}-{to}")).into(),
        }
    }

    #[inline(always)]
    pub fn is_none(&self) -> bool {
        matches!(self, Value::None | Value::Missing)
    }

    #[inline(always)]
    pub fn is_true(&self) -> bool {
        match self {
            Value::Bool(truth) => *truth,
            Value::None | Value::Missing | Value::Int(0) | Value::Float(0.0) => false,
            Value::Word(word) => *word != Word::EMPTY,
            Value::Text(_, text) => !text.is_empty(),
            Value::List(list) => !list.is_empty(),
            Value::Map(map) => !map.is_empty(),
            _ => true,
        }
    }

    #[inline]
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Value::Word(word) => Some(word.as_str()),
            Value::Text(_, text) => Some(text),
            Value::Square(square) => Some(words::square(*square)),
            Value::Man(man) => Some(words::letter(*man)),
            Value::Colour(colour) => Some(words::colour(*colour)),
            _ => None,
        }
    }

    #[inline]
    pub fn as_view(&self) -> Option<&View> {
        match self {
            Value::Game(view) | Value::Position(view) => Some(view),
            _ => None,
        }
    }

    /// Text that is no square, man or colour, with what is known about it.
    #[inline]
    pub fn as_string(&self) -> Option<(TextKind, &str)> {
        match self {
            Value::Word(word) => Some((TextKind::Ascii, word.as_str())),
            Value::Text(kind, text) => Some((*kind, text)),
            _ => None,
        }
    }

    /// The bytes of a text in which each is a character.
    #[inline(always)]
    pub fn as_ascii(&self) -> Option<&[u8]> {
        match self {
            Value::Word(word) => Some(word.as_bytes()),
            Value::Text(TextKind::Ascii, text) => Some(text.as_bytes()),
            _ => None,
        }
    }

    /// The letter at a place of such a text, or of a list that is packed with letters.
    #[inline(always)]
    pub fn letter_at(&self, place: usize) -> Option<u8> {
        match self {
            Value::List(list) => list.as_letters()?.get(place).copied(),
            _ => self.as_ascii()?.get(place).copied(),
        }
    }

    /// The length of such a text, or of a list whose items are stored.
    #[inline(always)]
    pub fn plain_length(&self) -> Option<usize> {
        match self {
            Value::List(List::Range(_)) => None,
            Value::List(list) => Some(list.count()),
            _ => self.as_ascii().map(<[u8]>::len),
        }
    }

    /// The exact number that it is, if that needs no room of its own.
    #[inline(always)]
    pub fn as_fraction(&self) -> Option<Fraction> {
        match *self {
            Value::Int(small) => Some(small.into()),
            Value::Fraction(fraction) => Some(fraction),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn as_float(&self) -> Option<f64> {
        match *self {
            Value::Float(float) => Some(float),
            _ => self.as_fraction().map(Fraction::to_float),
        }
    }

    /// What a pipe or a loop makes of it: a map's pairs, a game or a picture alone, and of `none` nothing.
    #[inline]
    pub fn into_items(self) -> Result<List> {
        match self {
            Value::List(list) => Ok(list),
            Value::None | Value::Missing => Ok(List::default()),
            Value::Map(map) => List::gather(map.into_entries(List::pair)),
            Value::Game(_) | Value::Position(_) | Value::Picture(_) => Ok(List::of_small([self])),
            _ => Err(self.is_not("a list").maybe_hint(match self {
                Value::Bool(_) => Some(
                    "`|` binds loosest; to pipe a part of an expression, put it in brackets".into(),
                ),
                Value::Word(_) | Value::Text(..) => {
                    Some("`chars` and `split` make lists of text".into())
                }
                _ => None,
            })),
        }
    }

    #[inline(always)]
    pub fn is_number(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Fraction(_) | Value::Float(_) | Value::Big(_))
    }

    /// The number that it is or spells, if any. One that is too long is an error.
    #[inline(always)]
    pub fn as_number(&self) -> Option<Result<Number>> {
        Some(Ok(match self {
            Value::Int(small) => Number::Small(*small),
            Value::Fraction(fraction) => Number::Fraction(*fraction),
            Value::Float(float) => Number::Float(*float),
            Value::Big(ratio) => Number::Big(ratio.clone()),
            Value::Word(word) if word.initial().is_ascii_alphabetic() => return None,
            Value::Word(word) if let Some(small) = word.as_digits() => Number::Small(small),
            Value::Word(word) => return Number::parse(word.as_str()),
            Value::Text(_, text) => return Number::parse(text),
            _ => return None,
        }))
    }

    #[inline(always)]
    pub fn to_number(&self) -> Result<Number> {
        self.as_number().unwrap_or_else(|| Err(self.is_not("a number")))
    }

    /// A whole number, in its exact form.
    #[inline(always)]
    pub fn to_whole(&self) -> Result<Number> {
        if let Value::Int(small) = *self { Ok(Number::Small(small)) } else { self.other_to_whole() }
    }

    fn other_to_whole(&self) -> Result<Number> {
        match self.to_number()? {
            small @ Number::Small(_) => Ok(small),
            number if number.is_whole() => number.floor(),
            _ => Err(self.is_not("a whole number")),
        }
    }

    /// As `print` shows it.
    #[inline]
    pub fn to_text(&self) -> Result<Cow<'_, str>> {
        if let Some(text) = self.as_text() {
            return Ok(text.into());
        }
        SizeBudget::default().add(self)?;
        let text = self.to_string();
        interrupt::check().map(|()| text.into())
    }

    /// The error for finding this value where something else is wanted.
    #[cold]
    pub fn is_not(&self, wanted: &str) -> Error {
        Error::new(format!("expected {wanted}, not {}", self.described()))
    }

    /// Its kind, in the manual's word.
    pub fn type_name(&self) -> &'static str {
        match self {
            Value::None | Value::Missing | Value::Opaque(_) => "nothing",
            Value::Bool(_) => "truth",
            Value::Int(_) | Value::Fraction(_) | Value::Float(_) | Value::Big(_) => "number",
            Value::Word(_)
            | Value::Square(_)
            | Value::Man(_)
            | Value::Colour(_)
            | Value::Text(..) => "text",
            Value::Move(_) => "move",
            Value::List(_) => "list",
            Value::Map(_) => "map",
            Value::Game(_) => "game",
            Value::Position(_) => "position",
            Value::Picture(_) => "picture",
        }
    }

    /// `the text "x"`, `a list`: for messages.
    pub fn described(&self) -> String {
        let short = || text::one_line(&text::abridged(&self.to_string(), 40)).into_owned();
        match self {
            Value::None | Value::Missing | Value::Bool(_) => format!("`{self}`"),
            Value::Move(_) => format!("the move {self}"),
            Value::Map(map) if map.is_row() => "a row".to_owned(),
            _ if self.is_number() => format!("the number {}", short()),
            _ if self.as_text().is_some() => format!("the text \"{}\"", short()),
            _ => format!("a {}", self.type_name()),
        }
    }

    /// Fit to be kept for long: a game in it keeps no more of its file than its own place.
    #[inline(always)]
    pub fn held(self) -> Value {
        match self {
            Value::Game(view) => Value::Game(view.held()),
            Value::Position(view) => Value::Position(view.held()),
            _ => self,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::None | Value::Missing | Value::Opaque(_) => f.write_str("none"),
            Value::Bool(truth) => truth.fmt(f),
            Value::Int(_) | Value::Fraction(_) | Value::Float(_) | Value::Big(_) => {
                self.to_number().map_err(|_| fmt::Error)?.fmt(f)
            }
            Value::Word(_)
            | Value::Square(_)
            | Value::Man(_)
            | Value::Colour(_)
            | Value::Text(..) => f.write_str(self.as_text().unwrap_or_default()),
            Value::Move(san) => san.fmt(f),
            Value::List(list) => list.fmt(f),
            Value::Map(map) => map.fmt(f),
            Value::Game(view) => {
                let player = |name| match Value::of_tag(view, name) {
                    Ok(known) if !known.is_none() => known,
                    _ => "?".into(),
                };
                let result = view.outcome().unwrap_or(Outcome::Unknown).as_str();
                write!(f, "{} - {} {result}", player("White"), player("Black"))
            }
            Value::Position(view) => f.write_str(&view.position().map_or("?".into(), fen::write)),
            Value::Picture(scene) => f.write_str(&scene.to_text(Look::default(), Surface::PLAIN)),
        }
    }
}
