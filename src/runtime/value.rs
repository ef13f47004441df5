//! The values of the language: immutable, three words long, and free to cross threads.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use dashu_ratio::RBig;
use ecow::EcoString;

use super::{List, Row, Scales};
use crate::base::{Error, Number, Result, interrupt, text};
use crate::chess::{Bitboard, Color, Piece, Position, San, Square, Step, words};
use crate::draw::{Look, Scene, Surface};
use crate::game::{TagRef, TagValue, View};
use crate::notation::{Outcome, fen};

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    None,
    Bool(bool),
    Int(i64),
    /// Any number that is no `Int`.
    Big(Arc<RBig>),
    Text(EcoString),
    /// Text that still lies in the game that it is a tag of.
    Tag(TagRef),
    Move(San),
    List(List),
    Row(Row),
    Game(View),
    /// A game that is there for the sake of the position that it stands at.
    Position(View),
    Picture(Arc<Scene>),
    /// What a command has worked out for itself, and no script ever sees.
    Opaque(Arc<dyn Any + Send + Sync>),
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
    pub fn fact(fact: Option<impl Into<Value>>) -> Value {
        fact.into()
    }

    #[inline]
    pub fn is_none(&self) -> bool {
        matches!(self, Value::None)
    }

    /// The move that led to `position`. One made by hand is its text, and an edit is `none`.
    pub fn of_step(step: &Step, position: &Position) -> Value {
        match (step, step.squares()) {
            (Step::Move(m), _) => Value::Move(position.san_of_last(*m)),
            (_, squares) => squares.map(|(from, to)| format!("{from}-{to}")).into(),
        }
    }

    #[inline]
    pub fn is_true(&self) -> bool {
        match self {
            Value::Bool(truth) => *truth,
            Value::None | Value::Int(0) => false,
            Value::Text(text) => !text.is_empty(),
            Value::List(list) => !list.is_empty(),
            _ => true,
        }
    }

    #[inline]
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Value::Text(text) => Some(text),
            Value::Tag(quote) => Some(quote.as_str()),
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

    /// Whether it can be forgotten instead of dropped, which spares a tight loop a call.
    #[inline(always)]
    pub fn owns_nothing(&self) -> bool {
        matches!(self, Value::None | Value::Bool(_) | Value::Int(_) | Value::Move(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Big(_))
    }

    /// The number that it is or spells, if any. One that is too long is an error.
    #[inline]
    pub fn as_number(&self) -> Option<Result<Number>> {
        match self {
            Value::Int(small) => Some(Ok(Number::Small(*small))),
            Value::Big(ratio) => Some(Ok(Number::Big(ratio.clone()))),
            _ => Number::parse(self.as_text()?),
        }
    }

    pub fn to_number(&self) -> Result<Number> {
        self.as_number().unwrap_or_else(|| Err(self.is_not("a number")))
    }

    /// As `print` shows it.
    #[inline]
    pub fn to_text(&self) -> Result<Cow<'_, str>> {
        if let Some(text) = self.as_text() {
            return Ok(text.into());
        }
        Scales::default().add(self)?;
        let text = self.to_string();
        interrupt::check().map(|()| text.into())
    }

    /// The error for finding this value where something else is wanted.
    #[cold]
    pub fn is_not(&self, wanted: &str) -> Error {
        let error = Error::new(format!("expected {wanted}, not {}", self.described()));
        match self {
            Value::Tag(quote) => quote.blame(error),
            _ => error,
        }
    }

    /// `the text "x"`, `a list`: for messages.
    pub fn described(&self) -> String {
        let short = || text::one_line(&text::abridged(&self.to_string(), 40)).into_owned();
        match self {
            Value::None | Value::Bool(_) => format!("`{self}`"),
            Value::Int(_) | Value::Big(_) => format!("the number {}", short()),
            Value::Text(_) | Value::Tag(_) => format!("the text \"{}\"", short()),
            Value::Move(_) => format!("the move {self}"),
            Value::List(_) => "a list".to_owned(),
            Value::Row(_) => "a row".to_owned(),
            Value::Game(_) => "a game".to_owned(),
            Value::Position(_) => "a position".to_owned(),
            Value::Picture(_) => "a picture".to_owned(),
            Value::Opaque(_) => "a pattern".to_owned(),
        }
    }

    /// Fit to be kept for long: nothing in it shares a page with games that are not.
    #[inline]
    pub fn held(self) -> Value {
        match self {
            Value::Tag(quote) => quote.as_str().into(),
            Value::Game(view) => Value::Game(view.held()),
            Value::Position(view) => Value::Position(view.held()),
            Value::Row(row) => Value::Row(row.held()),
            _ => self,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::None | Value::Opaque(_) => f.write_str("none"),
            Value::Bool(truth) => truth.fmt(f),
            Value::Int(small) => small.fmt(f),
            Value::Big(ratio) => Number::Big(ratio.clone()).fmt(f),
            Value::Text(text) => f.write_str(text),
            Value::Tag(quote) => f.write_str(quote.as_str()),
            Value::Move(san) => san.fmt(f),
            Value::List(list) => list.fmt(f),
            Value::Row(row) => row.fmt(f),
            Value::Game(view) => {
                let player = |name| view.tag(name).ok().flatten().map_or("?".into(), Value::from);
                let result = view.outcome().unwrap_or(Outcome::Unknown).as_str();
                write!(f, "{} - {} {result}", player("White"), player("Black"))
            }
            Value::Position(view) => f.write_str(&view.position().map_or("?".into(), fen::write)),
            Value::Picture(scene) => f.write_str(&scene.to_text(Look::default(), Surface::PLAIN)),
        }
    }
}

macro_rules! conversions {
    ($($name:ident: $type:ty => $value:expr,)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($name: $type) -> Value {
                $value
            }
        }
    )*};
}

conversions! {
    truth: bool => Value::Bool(truth),
    count: usize => i64::try_from(count).map_or_else(|_| Number::from(count).into(), Value::Int),
    number: Number => match number {
        Number::Small(small) => Value::Int(small),
        Number::Big(ratio) => Value::Big(ratio),
    },
    text: &str => Value::Text(text.into()),
    text: String => Value::Text(text.into()),
    tag: TagValue => match tag {
        TagValue::Text(text) => Value::Text(text),
        TagValue::Ref(quote) => Value::Tag(quote),
    },
    colour: Color => words::colour(colour).into(),
    man: Piece => Value::Text(man.char().into()),
    square: Square => {
        Value::Text(EcoString::from_iter([square.file().char(), square.rank().char()]))
    },
    squares: Bitboard => List::of_small(squares).into(),
    san: San => Value::Move(san),
    list: List => Value::List(list),
    row: Row => Value::Row(row),
    scene: Scene => Value::Picture(scene.into()),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::None, Into::into)
    }
}
