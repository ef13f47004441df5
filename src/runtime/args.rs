//! A command's arguments, each converted to the type that its body asks for.

use std::borrow::Cow;

use dashu_int::IBig;

use super::{Value, ops};
use crate::base::{Error, Number, Result, Span, text};
use crate::chess::{Bitboard, Color, Square, words};
use crate::notation::{Tint, moves};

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
    #[inline]
    pub fn maybe<T: Param<'a>>(&mut self) -> Result<Option<T>> {
        let Some(value) = self.peek() else { return Ok(None) };
        self.taken += 1;
        T::read(value).map(Some).map_err(|error| self.blame(error))
    }

    #[inline]
    pub fn take<T: Param<'a>>(&mut self) -> Result<T> {
        self.maybe()?
            .ok_or_else(|| self.blame(Error::new("another argument should follow this one")))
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
        (!matches!(value, Value::None)).then(|| T::read(value)).transpose()
    }
}

impl Param<'_> for Number {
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
        match ops::whole(&Number::read(value)?.into())? {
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
            Number::Big(_) => usize::MAX,
        }
    }
}

impl Param<'_> for usize {
    fn read(value: &Value) -> Result<usize> {
        Count::read(value).map(|count| count.capped())
    }
}

impl Param<'_> for Square {
    #[inline]
    fn read(value: &Value) -> Result<Square> {
        let square = value.as_text().and_then(moves::parse_square);
        square.ok_or_else(|| value.is_not("a square").hint("squares run from a1 to h8"))
    }
}

/// A square, a list of them, or `none`.
impl Param<'_> for Bitboard {
    fn read(value: &Value) -> Result<Bitboard> {
        match value {
            Value::None => Ok(Bitboard::EMPTY),
            Value::List(list) => {
                list.iter().try_fold(Bitboard::EMPTY, |all, item| Ok(all | Bitboard::read(&item)?))
            }
            _ => Square::read(value).map(Bitboard::from),
        }
    }
}

impl Param<'_> for Color {
    fn read(value: &Value) -> Result<Color> {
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
