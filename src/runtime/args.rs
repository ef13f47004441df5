//! A command's arguments, each converted to the type that its body asks for.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Deref;
use std::sync::Arc;

use dashu_int::IBig;

use rustc_hash::FxHashMap;

use super::{List, Map, Value};
use crate::base::{Error, Number, Result, Span, text};
use crate::chess::{Bitboard, Color, Square, words};
use crate::notation::{Letters, Tint, moves};

/// Their number has been checked against the usage. An error points at the one to blame.
#[derive(Clone)]
pub struct Args<'a> {
    values: &'a [Value],
    spans: &'a [Span],
    taken: usize,
}

/// A type that an argument can be read as.
pub trait Param<'a>: Sized {
    fn read(value: &'a Value) -> Result<Self>;
}

/// A type that is written in a notation of its own. An error's span lies in the text.
pub trait Notation: Any + Send + Sync + Sized {
    /// Whether it is made of moves, which reach [`Notation::parse`] in English letters.
    const IS_MOVES: bool = false;

    fn parse(text: &str) -> Result<Self>;
}

impl Notation for Letters {
    fn parse(text: &str) -> Result<Letters> {
        text.parse()
    }
}

/// An argument that was parsed before the run, or when its text was first met.
pub enum ParsedArg<'a, T> {
    Prepared(&'a T),
    Remembered(Arc<T>),
}

impl<T> Deref for ParsedArg<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        match self {
            ParsedArg::Prepared(inner) => inner,
            ParsedArg::Remembered(inner) => inner,
        }
    }
}

impl<'a> Args<'a> {
    #[inline]
    pub fn new(values: &'a [Value], spans: &'a [Span]) -> Args<'a> {
        Args { values, spans, taken: 0 }
    }

    #[inline]
    pub fn peek(&self) -> Option<&'a Value> {
        self.values.get(self.taken)
    }

    /// The arguments that have not been taken.
    #[inline]
    pub fn rest(&self) -> &'a [Value] {
        self.values.get(self.taken..).unwrap_or_default()
    }

    /// The next argument, if there is one.
    #[inline(always)]
    pub fn maybe<T: Param<'a>>(&mut self) -> Result<Option<T>> {
        let Some(value) = self.peek() else { return Ok(None) };
        self.taken += 1;
        T::read(value).map(Some).map_err(|error| self.blame(error))
    }

    #[inline(always)]
    pub fn take<T: Param<'a>>(&mut self) -> Result<T> {
        self.maybe()?
            .ok_or_else(|| self.blame(Error::new("another argument should follow this one")))
    }

    #[inline(always)]
    pub fn parsed<T: Notation>(&mut self) -> Result<ParsedArg<'a, T>> {
        match self.peek().and_then(Value::as_opaque) {
            Some(prepared) => {
                self.taken += 1;
                Ok(ParsedArg::Prepared(prepared))
            }
            None => self.remembered().map(ParsedArg::Remembered),
        }
    }

    /// A search asks about the same few texts at every position.
    fn remembered<T: Notation>(&mut self) -> Result<Arc<T>> {
        type Texts = FxHashMap<Box<str>, Arc<dyn Any + Send + Sync>>;
        thread_local!(static KNOWN: RefCell<FxHashMap<TypeId, Texts>> = RefCell::default());
        const MOST: usize = 1024;
        let text = self.clone().text_of::<T>()?;
        KNOWN.with_borrow_mut(|known| {
            let known = known.entry(TypeId::of::<T>()).or_default();
            if let Some(parsed) =
                known.get(&*text).and_then(|parsed| parsed.clone().downcast().ok())
            {
                self.taken += 1;
                return Ok(parsed);
            }
            let parsed = Arc::new(self.parse::<T>()?);
            if known.len() == MOST {
                known.clear();
            }
            known.extend((text.len() <= MOST).then(|| (text.into(), parsed.clone() as _)));
            Ok(parsed)
        })
    }

    pub(super) fn parse<T: Notation>(&mut self) -> Result<T> {
        let text = self.text_of::<T>()?;
        T::parse(&text).map_err(|error| self.blame_within(error, &text))
    }

    fn text_of<T: Notation>(&mut self) -> Result<Cow<'a, str>> {
        let moves = self.peek().filter(|_| T::IS_MOVES).and_then(Value::as_moves);
        self.take().map(|text| moves.unwrap_or(text))
    }

    /// Takes the next argument only if it is this word.
    pub fn accept(&mut self, word: &str) -> bool {
        let is_next = self
            .peek()
            .and_then(Value::as_text)
            .is_some_and(|text| text.eq_ignore_ascii_case(word));
        self.taken += usize::from(is_next);
        is_next
    }

    /// The option that the next argument names.
    pub fn choose<T>(&mut self, options: impl IntoIterator<Item = (&'static str, T)>) -> Result<T> {
        let (value, mut names) = (self.take::<&Value>()?, Vec::new());
        for (name, option) in options {
            if value.to_text()?.eq_ignore_ascii_case(name) {
                return Ok(option);
            }
            names.push(format!("`{name}`"));
        }
        Err(self.blame(value.is_not(&text::listed(names, "or"))))
    }

    /// Whether the next argument, which can be nothing else, is this word.
    pub fn flag(&mut self, word: &'static str) -> Result<bool> {
        self.peek().map_or(Ok(false), |_| self.choose([(word, true)]))
    }

    /// Fails if an argument is left over.
    pub fn finish(&mut self) -> Result<()> {
        match self.maybe::<&Value>()? {
            Some(extra) => Err(self.blame(extra.is_not("the end of the arguments"))),
            None => Ok(()),
        }
    }

    /// Points an error at the argument last taken.
    #[cold]
    pub fn blame(&self, error: Error) -> Error {
        match self.spans.get(self.taken.wrapping_sub(1)) {
            Some(&span) => error.at(span),
            None => error,
        }
    }

    /// As [`Args::blame`], for an error that points into `text`, the value of that argument.
    pub fn blame_within(&self, error: Error, text: &str) -> Error {
        let span = self.spans.get(self.taken.wrapping_sub(1)).map(|span| span.range());
        match (span, error.span()) {
            // The value is there to be seen, bare or in quotes.
            (Some(outer), Some(inner)) if [text.len(), text.len() + 2].contains(&outer.len()) => {
                let start = outer.start + (outer.len() - text.len()) / 2;
                error
                    .unplaced()
                    .at(Span::new(start + inner.range().start, start + inner.range().end))
            }
            _ => self.blame(error.unplaced()),
        }
    }
}

impl<'a> Param<'a> for &'a Value {
    fn read(value: &'a Value) -> Result<&'a Value> {
        Ok(value)
    }
}

impl<'a> Param<'a> for Cow<'a, str> {
    #[inline]
    fn read(value: &'a Value) -> Result<Cow<'a, str>> {
        value.to_text()
    }
}

/// `none` stays `none`.
impl<'a, T: Param<'a>> Param<'a> for Option<T> {
    #[inline]
    fn read(value: &'a Value) -> Result<Option<T>> {
        (!value.is_none()).then(|| T::read(value)).transpose()
    }
}

impl Param<'_> for Number {
    #[inline(always)]
    fn read(value: &Value) -> Result<Number> {
        value.to_number().map_err(|error| match value.as_text() {
            Some(sum)
                if sum.starts_with(|c: char| c.is_ascii_digit())
                    && sum.contains(['+', '-', '*', '/']) =>
            {
                error.hint(format!("a sum goes in brackets: ({sum})"))
            }
            _ => error,
        })
    }
}

impl Param<'_> for IBig {
    fn read(value: &Value) -> Result<IBig> {
        Number::read(value)?.to_whole().ok_or_else(|| value.is_not("a whole number"))
    }
}

/// A whole number, 0 or more, of any size.
pub struct Count(pub Number);

impl Param<'_> for Count {
    fn read(value: &Value) -> Result<Count> {
        match Value::from(Number::read(value)?).to_whole()? {
            negative if negative < Number::Small(0) => Err(value.is_not("0 or more")),
            count => Ok(Count(count)),
        }
    }
}

impl Count {
    /// One too large for the machine is more than can be walked through or held.
    pub fn capped(&self) -> usize {
        match self.0 {
            Number::Small(count) => usize::try_from(count).unwrap_or(usize::MAX),
            _ => usize::MAX,
        }
    }
}

impl Param<'_> for usize {
    #[inline]
    fn read(value: &Value) -> Result<usize> {
        match *value {
            Value::Int(count) if let Ok(count) = count.try_into() => Ok(count),
            _ => Count::read(value).map(|count| count.capped()),
        }
    }
}

impl Param<'_> for Square {
    #[inline(always)]
    fn read(value: &Value) -> Result<Square> {
        if let Value::Square(square) = value {
            return Ok(*square);
        }
        let square = value.as_text().and_then(moves::parse_square);
        square.ok_or_else(|| value.is_not("a square").hint("squares run from a1 to h8"))
    }
}

/// A square, a list of them, or `none`.
impl Param<'_> for Bitboard {
    #[inline(always)]
    fn read(value: &Value) -> Result<Bitboard> {
        match value {
            Value::List(List::Squares(squares)) => Ok(*squares),
            Value::None | Value::Missing => Ok(Bitboard::EMPTY),
            Value::List(list) => squares_of(list),
            _ => Square::read(value).map(Bitboard::from),
        }
    }
}

fn squares_of(list: &List) -> Result<Bitboard> {
    list.iter().try_fold(Bitboard::EMPTY, |all, item| Ok(all | Bitboard::read(&item)?))
}

impl<'a> Param<'a> for &'a Map {
    fn read(value: &'a Value) -> Result<&'a Map> {
        if let Value::Map(map) = value { Ok(map) } else { Err(value.is_not("a map")) }
    }
}

impl Param<'_> for Color {
    #[inline(always)]
    fn read(value: &Value) -> Result<Color> {
        if let Value::Colour(colour) = value {
            return Ok(*colour);
        }
        value
            .as_text()
            .and_then(words::parse_colour)
            .ok_or_else(|| value.is_not("`white` or `black`"))
    }
}

impl Param<'_> for Tint {
    fn read(value: &Value) -> Result<Tint> {
        let tint = value.as_text().and_then(Tint::parse);
        tint.ok_or_else(|| value.is_not(&text::listed(Tint::ALL.map(Tint::name), "or")))
    }
}
