//! The one arithmetic: exact numbers of any size up to a limit, and floats where none is exact.

mod fraction;
mod real;
mod text;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
pub use fraction::Fraction;

use super::{Error, Result, bail, limit};

/// An exact number always has the first form that can hold it.
#[derive(Clone, Debug)]
pub enum Number {
    Small(i64),
    Fraction(Fraction),
    Big(Arc<RBig>),
    /// Always finite.
    Float(f64),
}

/// One operation on long numbers: on whole ones if it keeps them whole, and on any.
type Long = (Option<fn(&IBig, &IBig) -> IBig>, fn(&RBig, &RBig) -> RBig);

const MAX_BITS: f64 = limit::DIGITS as f64 * std::f64::consts::LOG2_10;

fn too_long() -> Error {
    Error::limit(format!("this number would have more than {} digits", limit::DIGITS))
}

fn ten_to(power: usize) -> UBig {
    UBig::from(10u8).pow(power)
}

/// This and the next are for a positive divisor.
#[inline(always)]
pub fn floor_divide(a: i64, b: i64) -> Option<i64> {
    (b > 0).then(|| if b & (b - 1) == 0 { a >> b.trailing_zeros() } else { a.div_euclid(b) })
}

#[inline(always)]
pub fn modulo(a: i64, b: i64) -> Option<i64> {
    (b > 0).then(|| if b & (b - 1) == 0 { a & (b - 1) } else { a.rem_euclid(b) })
}

#[inline(always)]
pub fn float_power(base: f64, exponent: f64) -> f64 {
    if exponent == 2.0 { base * base } else { base.powf(exponent) }
}

impl Number {
    /// `ratio` as a number, if it is within the limit.
    pub fn exact(ratio: impl Into<RBig>) -> Result<Number> {
        let ratio = ratio.into();
        if let (Ok(top), Ok(bottom)) =
            (ratio.numerator().try_into(), ratio.denominator().try_into())
        {
            return Ok(Fraction::number(top, bottom));
        }
        let bits = ratio.numerator().bit_len().max(ratio.denominator().bit_len());
        let largest = || ratio.numerator().unsigned_abs().max(ratio.denominator().clone());
        if bits as f64 > MAX_BITS && largest() >= ten_to(limit::DIGITS) {
            return Err(too_long());
        }
        Ok(Number::Big(Arc::new(ratio)))
    }

    #[inline]
    pub fn float(float: f64) -> Result<Number> {
        if !float.is_finite() {
            bail!("this overflows: a number that is not exact can be at most about 10^308");
        }
        Ok(Number::Float(float))
    }

    #[inline(always)]
    fn as_fraction(&self) -> Option<Fraction> {
        match *self {
            Number::Small(top) => Some(top.into()),
            Number::Fraction(fraction) => Some(fraction),
            _ => None,
        }
    }

    pub fn to_ratio(&self) -> RBig {
        match self {
            Number::Small(small) => RBig::from(*small),
            Number::Fraction(Fraction { top, bottom }) => {
                RBig::from_parts((*top).into(), bottom.unsigned_abs().into())
            }
            Number::Big(ratio) => RBig::clone(ratio),
            Number::Float(float) => RBig::try_from(*float).unwrap_or_default(),
        }
    }

    /// `None` for a fraction.
    pub fn to_whole(&self) -> Option<IBig> {
        Some(self.to_ratio()).filter(RBig::is_int).map(|ratio| ratio.into_parts().0)
    }

    /// The same for an exact number only.
    #[inline(always)]
    fn as_whole(&self) -> Option<Cow<'_, IBig>> {
        match self {
            Number::Small(small) => Some(Cow::Owned((*small).into())),
            Number::Big(ratio) => ratio.is_int().then(|| Cow::Borrowed(ratio.numerator())),
            _ => None,
        }
    }

    /// About the nearest float.
    #[inline]
    pub fn to_float(&self) -> f64 {
        match self {
            Number::Small(small) => *small as f64,
            Number::Fraction(fraction) => fraction.to_float(),
            Number::Big(ratio) => ratio.to_f64_fast(),
            Number::Float(float) => *float,
        }
    }

    /// The very nearest, and whether it is just the same, if that is quick to tell.
    #[inline(always)]
    pub fn nearest_float(&self) -> Option<(f64, bool)> {
        let fits = |whole: i64| whole.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS;
        let is_exact = match *self {
            Number::Small(small) => fits(small),
            Number::Fraction(Fraction { top, bottom }) if fits(top) && fits(bottom) => {
                bottom & (bottom - 1) == 0
            }
            Number::Float(_) => true,
            _ => return None,
        };
        Some((self.to_float(), is_exact))
    }

    pub fn is_whole(&self) -> bool {
        match self {
            Number::Small(_) => true,
            Number::Fraction(_) => false,
            Number::Big(ratio) => ratio.is_int(),
            Number::Float(float) => float.fract() == 0.0,
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Number::Small(0) | Number::Float(0.0))
    }

    #[inline(always)]
    pub fn is_negative(&self) -> bool {
        match *self {
            Number::Small(top) | Number::Fraction(Fraction { top, .. }) => top < 0,
            Number::Big(ref ratio) => *ratio.numerator() < IBig::ZERO,
            Number::Float(float) => float < 0.0,
        }
    }

    /// The first of these ways that has room for the result. A float makes it a float.
    #[inline(always)]
    fn combine(
        &self,
        other: &Number,
        whole: impl Fn(i64, i64) -> Option<i64>,
        fraction: impl Fn(Fraction, Fraction) -> Option<Number>,
        big: Long,
        float: impl Fn(f64, f64) -> f64,
    ) -> Result<Number> {
        match (self, other) {
            (&Number::Small(a), &Number::Small(b)) if let Some(small) = whole(a, b) => {
                Ok(Number::Small(small))
            }
            (Number::Float(_), _) | (_, Number::Float(_)) => {
                Number::float(float(self.to_float(), other.to_float()))
            }
            _ if let (Some(a), Some(b)) = (self.as_fraction(), other.as_fraction())
                && let Some(made) = fraction(a, b) =>
            {
                Ok(made)
            }
            _ => self.combine_big(other, big),
        }
    }

    #[inline(never)]
    fn combine_big(&self, other: &Number, (whole, big): Long) -> Result<Number> {
        if let (Some(whole), Some(a), Some(b)) = (whole, self.as_whole(), other.as_whole()) {
            return Number::exact(whole(&a, &b));
        }
        Number::exact(match (self, other) {
            (Number::Big(a), Number::Big(b)) => big(a, b),
            (Number::Big(a), b) => big(a, &b.to_ratio()),
            (a, Number::Big(b)) => big(&a.to_ratio(), b),
            (a, b) => big(&a.to_ratio(), &b.to_ratio()),
        })
    }

    #[inline(always)]
    pub fn plus(&self, other: &Number) -> Result<Number> {
        self.combine(
            other,
            i64::checked_add,
            Fraction::plus,
            (Some(|a, b| a + b), |a, b| a + b),
            |a, b| a + b,
        )
    }

    #[inline(always)]
    pub fn minus(&self, other: &Number) -> Result<Number> {
        self.combine(
            other,
            i64::checked_sub,
            Fraction::minus,
            (Some(|a, b| a - b), |a, b| a - b),
            |a, b| a - b,
        )
    }

    #[inline(always)]
    pub fn times(&self, other: &Number) -> Result<Number> {
        self.combine(
            other,
            i64::checked_mul,
            Fraction::times,
            (Some(|a, b| a * b), |a, b| a * b),
            |a, b| a * b,
        )
    }

    #[inline(always)]
    pub fn over(&self, divisor: &Number) -> Result<Number> {
        if divisor.is_zero() {
            bail!("cannot divide by zero");
        }
        self.combine(divisor, |_, _| None, Fraction::over, (None, |a, b| a / b), |a, b| a / b)
    }

    /// The quotient, rounded down.
    pub fn floor_over(&self, divisor: &Number) -> Result<Number> {
        match self.wholes(divisor) {
            Some([a, b]) => Number::exact(dashu_base::DivEuclid::div_euclid(&*a, &*b)),
            None => self.over(divisor)?.floor(),
        }
    }

    /// What [`Number::floor_over`] leaves; it has the sign of the divisor.
    pub fn modulo(&self, divisor: &Number) -> Result<Number> {
        match self.wholes(divisor) {
            Some([a, b]) => Number::exact(dashu_base::RemEuclid::rem_euclid(&*a, &*b)),
            None => self.minus(&self.floor_over(divisor)?.times(divisor)?),
        }
    }

    /// A whole number and a positive divisor, which need no fraction made of them.
    #[inline(always)]
    fn wholes<'a>(&'a self, divisor: &'a Number) -> Option<[Cow<'a, IBig>; 2]> {
        Some([self.as_whole()?, divisor.as_whole().filter(|whole| **whole > IBig::ZERO)?])
    }

    #[inline(always)]
    pub fn negated(&self) -> Result<Number> {
        Number::Small(0).minus(self)
    }

    /// The bytes that it holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        let Number::Big(ratio) = self else { return 0 };
        let words =
            ratio.numerator().as_sign_words().1.len() + ratio.denominator().as_words().len();
        size_of::<RBig>() + 8 * words
    }
}

impl From<usize> for Number {
    #[inline]
    fn from(count: usize) -> Number {
        i64::try_from(count).map_or_else(|_| Number::Big(Arc::new(count.into())), Number::Small)
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Number) -> Ordering {
        if let (Number::Small(a), Number::Small(b)) = (self, other) {
            return a.cmp(b);
        }
        if let (Some(a), Some(b)) = (self.as_fraction(), other.as_fraction()) {
            return a.compare(b);
        }
        match (self.to_float(), other.to_float()) {
            (a, b) if (a - b).abs() > 1e-12 * a.abs() + f64::MIN_POSITIVE => a.total_cmp(&b),
            _ if let (Some((a, true)), Some((b, true))) =
                (self.nearest_float(), other.nearest_float()) =>
            {
                (a + 0.0).total_cmp(&(b + 0.0))
            }
            _ => self.to_ratio().cmp(&other.to_ratio()),
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Number) -> bool {
        match (self, other) {
            (Number::Small(a), Number::Small(b)) => a == b,
            _ => self.cmp(other).is_eq(),
        }
    }
}

impl Eq for Number {}

impl Hash for Number {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Number::Small(small) => small.hash(state),
            Number::Fraction(fraction) => {
                let Fraction { top, bottom } = fraction.reduced();
                (top, bottom).hash(state);
            }
            Number::Big(ratio) => ratio.hash(state),
            Number::Float(_) => {
                Number::exact(self.to_ratio()).ok().iter().for_each(|n| n.hash(state))
            }
        }
    }
}
