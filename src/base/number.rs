//! Exact numbers of any size, up to a limit that is checked before the work is done.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use dashu_base::{BitTest, EstimatedLog2, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{Error, Result, bail, limit};

/// A whole number or a fraction. `Big` never holds what `Small` can, so equal numbers look alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Small(i64),
    Big(Arc<RBig>),
}

/// Places shown of a fraction that never ends.
const PLACES: usize = 6;
const MAX_BITS: f64 = limit::DIGITS as f64 * std::f64::consts::LOG2_10;

fn too_long() -> Error {
    Error::new(format!("this number would have more than {} digits", limit::DIGITS))
}

fn ten_to(power: usize) -> UBig {
    UBig::from(10u8).pow(power)
}

impl Number {
    /// Reads `12`, `-3`, `3.25` or `10^18`. `None` if the text spells no number.
    pub fn parse(text: &str) -> Option<Result<Number>> {
        if let Ok(small) = text.parse() {
            return Some(Ok(Number::Small(small)));
        }
        let text = text.trim();
        if !text.ends_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let negative = text.strip_prefix(['-', '−']);
        let unsigned = negative.or(text.strip_prefix('+')).unwrap_or(text);
        let size = match unsigned.split_once('^') {
            Some((base, power)) => {
                let (base, power) = (Number::decimal(base)?, Number::decimal(power)?);
                base.and_then(|base| base.power(&power?))
            }
            None => Number::decimal(unsigned)?,
        };
        Some(if negative.is_some() { size.map(|size| size.negated()) } else { size })
    }

    fn decimal(text: &str) -> Option<Result<Number>> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        if !is_digits(whole) || !is_digits(fraction) {
            return None;
        }
        if whole.len().max(fraction.len()) > limit::DIGITS {
            return Some(Err(too_long()));
        }
        let digits = [whole, fraction].concat().parse().ok()?;
        Some(Number::exact(RBig::from_parts(digits, ten_to(fraction.len()))))
    }

    /// `ratio` as a number, if it is within the limit.
    pub fn exact(ratio: impl Into<RBig>) -> Result<Number> {
        let ratio = ratio.into();
        if let (true, Ok(small)) = (ratio.is_int(), i64::try_from(ratio.numerator())) {
            return Ok(Number::Small(small));
        }
        let bits = ratio.numerator().bit_len().max(ratio.denominator().bit_len());
        let largest = || ratio.numerator().unsigned_abs().max(ratio.denominator().clone());
        if bits as f64 > MAX_BITS && largest() >= ten_to(limit::DIGITS) {
            return Err(too_long());
        }
        Ok(Number::Big(Arc::new(ratio)))
    }

    pub fn to_ratio(&self) -> RBig {
        match self {
            Number::Small(small) => RBig::from(*small),
            Number::Big(ratio) => RBig::clone(ratio),
        }
    }

    /// `None` for a fraction.
    pub fn to_whole(&self) -> Option<IBig> {
        Some(self.to_ratio()).filter(RBig::is_int).map(|ratio| ratio.into_parts().0)
    }

    /// The nearest float, for drawing.
    pub fn to_float(&self) -> f64 {
        self.to_ratio().to_f64_fast()
    }

    fn combine(
        &self,
        other: &Number,
        small: fn(i64, i64) -> Option<i64>,
        big: fn(RBig, RBig) -> RBig,
    ) -> Result<Number> {
        if let (Number::Small(a), Number::Small(b)) = (self, other)
            && let Some(result) = small(*a, *b)
        {
            return Ok(Number::Small(result));
        }
        Number::exact(big(self.to_ratio(), other.to_ratio()))
    }

    pub fn plus(&self, other: &Number) -> Result<Number> {
        self.combine(other, i64::checked_add, |a, b| a + b)
    }

    pub fn minus(&self, other: &Number) -> Result<Number> {
        self.combine(other, i64::checked_sub, |a, b| a - b)
    }

    pub fn times(&self, other: &Number) -> Result<Number> {
        self.combine(other, i64::checked_mul, |a, b| a * b)
    }

    pub fn over(&self, divisor: &Number) -> Result<Number> {
        if *divisor == Number::Small(0) {
            bail!("cannot divide by zero");
        }
        let evenly = |a: i64, b| a.checked_div(b).filter(|quotient| quotient * b == a);
        self.combine(divisor, evenly, |a, b| a / b)
    }

    /// The quotient, rounded down.
    pub fn floor_over(&self, divisor: &Number) -> Result<Number> {
        Number::exact(self.over(divisor)?.to_ratio().floor())
    }

    /// What [`Number::floor_over`] leaves; it has the sign of the divisor.
    pub fn modulo(&self, divisor: &Number) -> Result<Number> {
        self.minus(&self.floor_over(divisor)?.times(divisor)?)
    }

    fn negated(&self) -> Number {
        Number::exact(-self.to_ratio()).expect("a change of sign adds no digit")
    }

    pub fn power(&self, exponent: &Number) -> Result<Number> {
        let Some(exponent) = exponent.to_whole() else {
            bail!("an exponent must be a whole number, and {exponent} is not");
        };
        let base = if exponent < IBig::ZERO { Number::Small(1).over(self)? } else { self.clone() };
        let mut exponent = exponent.unsigned_abs();
        if matches!(base, Number::Small(-1..=1)) && exponent > UBig::from(2u8) {
            // Powers of these never grow, so only the exponent's parity matters.
            exponent = UBig::from(2 - exponent % 2u8);
        }
        let (top, bottom) = base.to_ratio().into_parts();
        let bits_each = f64::from(top.log2_bounds().0.max(bottom.log2_bounds().0));
        match usize::try_from(exponent) {
            Ok(exponent) if bits_each * exponent as f64 <= MAX_BITS + 1.0 => {
                Number::exact(RBig::from_parts(top.pow(exponent), bottom.pow(exponent)))
            }
            _ => Err(too_long()),
        }
    }

    /// The nearest number with this many decimal places; halves go away from zero.
    pub fn rounded(&self, places: usize) -> Result<Number> {
        let scale = ten_to(places.min(limit::DIGITS));
        Number::exact(RBig::from_parts((self.to_ratio() * &scale).round(), scale))
    }
}

impl From<usize> for Number {
    fn from(count: usize) -> Number {
        Number::exact(count).expect("a count has few digits")
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Number) -> Ordering {
        match (self, other) {
            (Number::Small(a), Number::Small(b)) => a.cmp(b),
            _ => self.to_ratio().cmp(&other.to_ratio()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ratio = match self {
            Number::Small(small) => return small.fmt(f),
            Number::Big(ratio) if ratio.is_int() => return ratio.numerator().fmt(f),
            Number::Big(ratio) => &**ratio,
        };
        // A decimal ends if its denominator is made of twos and fives.
        let mut rest = ratio.denominator().clone();
        let [twos, fives] = [2u8, 5].map(|factor| rest.remove(&factor.into()).unwrap_or(0));
        let places = if rest.is_one() { twos.max(fives) } else { PLACES };
        let scaled = (ratio * ten_to(places)).round();
        let sign = if scaled < IBig::ZERO { "-" } else { "" };
        let digits = scaled.unsigned_abs().to_string();
        let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
        let (whole, fraction) = digits.split_at(digits.len() - places);
        write!(f, "{sign}{whole}.{fraction}")
    }
}
