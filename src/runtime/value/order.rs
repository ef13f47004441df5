//! Which of two values comes first, for `<` and for `sort`.

use std::cmp::Ordering;

use ecow::EcoString;

use super::{List, SizeBudget, TextKind, Value};
use crate::base::{Error, Number, Result, interrupt};
use crate::notation::tag_value::{Date, Round};

/// `None` if either is `none`. Words are ordered among words, and numbers among numbers.
#[inline(always)]
pub fn compare(a: &Value, b: &Value) -> Result<Option<Ordering>> {
    match (a.as_fraction(), b.as_fraction()) {
        (Some(a), Some(b)) => Ok(Some(a.compare(b))),
        _ => compare_in_full(a, b),
    }
}

impl Value {
    /// For a few small whole numbers: their order among such.
    #[inline(always)]
    pub fn few_rank(&self) -> Option<u128> {
        let Value::List(List::Few(few)) = self else { return None };
        Some(
            few.places()
                .into_iter()
                .fold(0, |rank, n| rank << 32 | u128::from(n.abs_diff(i32::MIN))),
        )
    }

    /// For a short text that starts with a letter, and so is no number or date: its order among such.
    #[inline(always)]
    pub fn word_rank(&self) -> Option<u128> {
        if let Value::Word(word) = self {
            word.initial().is_ascii_alphabetic().then(|| word.rank())
        } else {
            None
        }
    }
}

fn compare_in_full(a: &Value, b: &Value) -> Result<Option<Ordering>> {
    if let (Some(a), Some(b)) = (a.word_rank(), b.word_rank()) {
        return Ok(Some(a.cmp(&b)));
    }
    if let (Some(a), Some(b)) = (a.few_rank(), b.few_rank()) {
        return Ok(Some(a.cmp(&b)));
    }
    if let (Value::List(a), Value::List(b)) = (a, b)
        && let Some(order) = a.as_values().zip(b.as_values()).and_then(|(a, b)| plain_order(a, b))
    {
        return Ok(Some(order));
    }
    if a.is_number() && b.is_number() {
        return Ok(Some(a.to_number()?.cmp(&b.to_number()?)));
    }
    if a.is_none() || b.is_none() { Ok(None) } else { compare_others(a, b).map(Some) }
}

/// Of two lists, as long as that is plain from small numbers and words.
#[inline(always)]
fn plain_order(a: &[Value], b: &[Value]) -> Option<Ordering> {
    for (a, b) in a.iter().zip(b) {
        let order = match (a.as_fraction(), b.as_fraction()) {
            (Some(a), Some(b)) => a.compare(b),
            _ => a.word_rank()?.cmp(&b.word_rank()?),
        };
        if order.is_ne() {
            return Some(order);
        }
    }
    Some(a.len().cmp(&b.len()))
}

fn compare_others(a: &Value, b: &Value) -> Result<Ordering> {
    let is = |wanted, value: &Value| matches!(value, Value::Text(kind, _) if *kind == wanted);
    // A whole date may be typed as well as read from a tag.
    let is_date = |value: &Value| {
        let is_whole = |text: &str| text.len() == 10 && Date::in_figures(text).is_some();
        is(TextKind::Date, value) || value.as_text().is_some_and(is_whole)
    };
    if is(TextKind::Date, a) || is(TextKind::Date, b) || is_date(a) || is_date(b) {
        match (date(a), date(b)) {
            (Ok(first), Ok(second)) => {
                let [order, otherwise] = first.orders(second);
                let unclear = if first.undecided.is_some() { a } else { b };
                return if order == otherwise { Ok(order) } else { Err(unclear_date(unclear)) };
            }
            (Err(error), _) | (_, Err(error)) if a.is_number() || b.is_number() => {
                return Err(error);
            }
            _ if let Some(short) =
                [a, b].into_iter().find(|it| it.as_text().is_some_and(Date::lacks_century)) =>
            {
                return Err(Error::new(format!("the date {short} has no century, and any of its numbers may be the year"))
                    .hint("write the whole year first: \"1972.07.11\"; `where year` leaves out such games"));
            }
            _ => {}
        }
    }
    if (is(TextKind::Round, a) || is(TextKind::Round, b))
        && let (Some(first), Some(second)) = (round(a), round(b))
    {
        // A number stands for all the boards of its round, as a year does for its days.
        let has_board = |side: &Value| side.to_text().is_ok_and(|text| text.contains('.'));
        let is_whole = [a, b].iter().any(|side| !is(TextKind::Round, side) && !has_board(side));
        return Ok(if is_whole { first.0[0].cmp(&second.0[0]) } else { first.cmp(&second) });
    }
    match (a.as_text(), b.as_text(), a, b) {
        (Some(first), Some(second), ..)
            if let Some(order) = text_order([(a, first), (b, second)]) =>
        {
            Ok(order)
        }
        (.., Value::List(_), Value::List(_)) => Ok(SortKey::of(a)?.cmp(&SortKey::of(b)?)),
        _ => Ok(compared(a)?.cmp(&compared(b)?)),
    }
}

/// As `sort` has it, a text that spells a number comes before other text. `None` for two numbers,
/// and for one against a text such as `300+3`, which may have been meant as one.
fn text_order([(a, first), (b, second)]: [(&Value, &str); 2]) -> Option<Ordering> {
    let is_word = |text: &str| !text.starts_with(|c: char| c.is_ascii_digit());
    match (a.as_number().is_some(), b.as_number().is_some()) {
        (false, false) => Some(first.cmp(second)),
        (true, false) => is_word(second).then_some(Ordering::Less),
        (false, true) => is_word(first).then_some(Ordering::Greater),
        (true, true) => None,
    }
}

/// Fails if two dates are the same by just one way of reading them.
pub fn ensure_clear_dates(a: &Value, b: &Value) -> Result<()> {
    let parsed = |value: &Value| value.as_text().and_then(Date::parse);
    if let (Some(first), Some(second)) = (parsed(a), parsed(b))
        && first.orders(second).contains(&Ordering::Equal)
    {
        compare(a, b)?;
    }
    Ok(())
}

#[cold]
fn unclear_date(date: &Value) -> Error {
    Error::new(format!("the date {date} may have its day or its month first"))
        .hint("write the year, then the month: \"1972.07.11\"; or go by `year`")
}

fn date(value: &Value) -> Result<Date> {
    let date = match value {
        Value::Int(year) => u32::try_from(*year).ok().map(Date::of_year),
        _ => value.as_text().and_then(Date::parse),
    };
    date.ok_or_else(|| value.is_not("a date or a year").hint("a date goes in quotes: \"2023.07\""))
}

fn round(value: &Value) -> Option<Round> {
    match value.as_text() {
        Some(text) => Round::parse(text),
        None => value.is_number().then(|| Round::parse(&value.to_string()))?,
    }
}

/// One side of a comparison of numbers.
fn compared(value: &Value) -> Result<Number> {
    value.to_number().map_err(|error| match value.as_text() {
        Some(text) if text.starts_with(|c: char| c.is_ascii_digit()) => {
            error.hint("`split` or `regex` takes a number out of a text")
        }
        _ => error,
    })
}

/// Ordered as the variants stand, so that `none` sorts first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SortKey {
    None,
    Bool(bool),
    Number(Number),
    /// A round, or a date.
    Dotted([u32; 4]),
    Text(EcoString),
    List(Box<[SortKey]>),
}

impl SortKey {
    /// What orders keys that are not of one kind.
    #[inline(always)]
    pub(super) fn kind(&self) -> u8 {
        match self {
            SortKey::None => 0,
            SortKey::Bool(truth) => 1 + u8::from(*truth),
            SortKey::Number(_) => 3,
            SortKey::Dotted(_) => 4,
            SortKey::Text(_) => 5,
            SortKey::List(_) => 6,
        }
    }

    fn cmp_in_full(&self, other: &SortKey) -> Ordering {
        match (self, other) {
            (SortKey::List(a), SortKey::List(b)) => a.cmp(b),
            (SortKey::Text(a), SortKey::Text(b)) => a.cmp(b),
            (SortKey::Number(a), SortKey::Number(b)) => a.cmp(b),
            (SortKey::Dotted(a), SortKey::Dotted(b)) => a.cmp(b),
            _ => self.kind().cmp(&other.kind()),
        }
    }

    #[inline(always)]
    pub fn of(value: &Value) -> Result<SortKey> {
        match value {
            Value::Int(small) => Ok(SortKey::Number(Number::Small(*small))),
            Value::Fraction(fraction) => Ok(SortKey::Number(Number::Fraction(*fraction))),
            Value::Float(float) => Ok(SortKey::Number(Number::Float(*float))),
            Value::Word(word) if word.initial().is_ascii_alphabetic() => {
                Ok(SortKey::Text(word.as_str().into()))
            }
            _ => SortKey::of_any(value),
        }
    }

    fn of_any(value: &Value) -> Result<SortKey> {
        Ok(match value {
            Value::None | Value::Missing => SortKey::None,
            Value::Bool(truth) => SortKey::Bool(*truth),
            Value::Text(TextKind::Round, text) if let Some(round) = Round::parse(text) => {
                SortKey::Dotted(round.0)
            }
            Value::Text(TextKind::Date, text) if let Some(date) = Date::parse(text) => {
                if date.undecided.is_some() {
                    return Err(unclear_date(value));
                }
                SortKey::Dotted([date.year, date.month.unwrap_or(0), date.day.unwrap_or(0), 0])
            }
            Value::Game(_) | Value::Position(_) => {
                return Err(Error::new("games have no order of their own")
                    .hint("say what to go by: `sort tag Date`"));
            }
            Value::List(list) => {
                interrupt::check().and_then(|()| SizeBudget::default().add(value))?;
                let mut keys = Vec::with_capacity(list.count());
                list.try_each(
                    #[inline(always)]
                    |item| SortKey::of(item).map(|key| keys.push(key)),
                )?;
                SortKey::List(keys.into())
            }
            Value::Map(map) => SortKey::List(map.values().map(SortKey::of).collect::<Result<_>>()?),
            _ if let Some(number) = value.as_number() => SortKey::Number(number?),
            Value::Text(_, text) => SortKey::Text(text.clone()),
            _ => SortKey::Text(value.to_text()?.as_ref().into()),
        })
    }
}

impl Ord for SortKey {
    #[inline(always)]
    fn cmp(&self, other: &SortKey) -> Ordering {
        match (self, other) {
            (SortKey::Number(Number::Small(a)), SortKey::Number(Number::Small(b))) => a.cmp(b),
            _ => self.cmp_in_full(other),
        }
    }
}

impl PartialOrd for SortKey {
    #[inline(always)]
    fn partial_cmp(&self, other: &SortKey) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
