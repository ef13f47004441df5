//! Values made of Rust's types, and of a game's tags.

use ecow::EcoString;

use super::{List, Map, TextKind, Value, Word};
use crate::base::{Number, Result, text};
use crate::chess::{Bitboard, Color, Piece, San, Square};
use crate::draw::Scene;
use crate::game::View;
use crate::notation::tag_value::{self, Date, Round};

macro_rules! conversions {
    ($($name:ident: $type:ty => $value:expr,)*) => {$(
        impl From<$type> for Value {
            #[inline(always)]
            fn from($name: $type) -> Value {
                $value
            }
        }
    )*};
}

conversions! {
    truth: bool => Value::Bool(truth),
    count: usize => match i64::try_from(count) { Ok(count) => Value::Int(count), Err(_) => Number::from(count).into() },
    number: Number => match number {
        Number::Small(small) => Value::Int(small),
        Number::Fraction(fraction) => Value::Fraction(fraction),
        Number::Float(float) => Value::Float(float),
        Number::Big(ratio) => Value::Big(ratio),
    },
    text: EcoString => Word::of(text.as_bytes()).map_or_else(|| Value::Text(TextKind::of(&text), text), Value::Word),
    text: &str => match Word::of(text.as_bytes()) { Some(word) => Value::Word(word), None => Value::Text(TextKind::of(text), text.into()) },
    text: String => text.as_str().into(),
    colour: Color => Value::Colour(colour),
    man: Piece => Value::Man(man),
    square: Square => Value::Square(square),
    squares: Bitboard => Value::List(List::Squares(squares)),
    san: San => Value::Move(san),
    list: List => Value::List(list),
    map: Map => Value::Map(map),
    scene: Scene => Value::Picture(scene.into()),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline(always)]
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::None, Into::into)
    }
}

impl Value {
    /// A game's tag, as the kind of thing that its name stands for.
    #[inline]
    pub fn of_tag(game: &View, name: &str) -> Result<Value> {
        Ok(game.tag(name)?.map_or(Value::Missing, |text| Value::tagged(name, text.as_str())))
    }

    /// The same for a name and the text that goes with it.
    pub fn tagged(name: &str, text: &str) -> Value {
        let ends_in = |end: &str| {
            let start = name.len().checked_sub(end.len());
            start
                .and_then(|start| name.get(start..))
                .is_some_and(|own| own.eq_ignore_ascii_case(end))
        };
        match () {
            _ if tag_value::is_rating(name) => Value::fact(tag_value::rating(text).map(Value::Int)),
            _ if ends_in("Date") && Date::parse(text).is_some() => {
                Value::Text(TextKind::Date, text.into())
            }
            _ if ends_in("Date") && (text.contains('?') || text.starts_with("0000")) => {
                Value::Missing
            }
            _ if ends_in("Round") && Round::parse(text).is_some() => {
                Value::Text(TextKind::Round, text.into())
            }
            _ => (&*text::composed(text)).into(),
        }
    }
}
