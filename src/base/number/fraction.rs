//! Fractions of two machine words. They are reduced only when they must be, since finding a common
//! divisor would be most of the cost of every sum.

use std::cmp::Ordering;

use super::Number;

/// Its denominator is positive. In a [`Number`] it is never whole.
#[derive(Clone, Copy, Debug)]
pub struct Fraction {
    pub(super) top: i64,
    pub(super) bottom: i64,
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b));
    }
    a << twos
}

impl From<i64> for Fraction {
    #[inline(always)]
    fn from(top: i64) -> Fraction {
        Fraction { top, bottom: 1 }
    }
}

/// Each operation gives `None` if it has no result, or none that fits.
impl Fraction {
    #[inline(always)]
    pub fn to_float(self) -> f64 {
        self.top as f64 / self.bottom as f64
    }

    #[inline(always)]
    pub(super) fn number(top: i64, bottom: i64) -> Number {
        match top % bottom {
            0 => Number::Small(top / bottom),
            _ => Number::Fraction(Fraction { top, bottom }),
        }
    }

    pub(super) fn reduced(self) -> Fraction {
        let common = gcd(self.top.unsigned_abs(), self.bottom.unsigned_abs()) as i64;
        Fraction { top: self.top / common, bottom: self.bottom / common }
    }

    #[inline(always)]
    pub fn plus(self, other: Fraction) -> Option<Number> {
        let (fine, coarse) =
            if self.bottom >= other.bottom { (self, other) } else { (other, self) };
        if coarse.bottom == 1 && fine.bottom != 1 {
            let top = fine.top.checked_add(coarse.top.checked_mul(fine.bottom)?)?;
            return Some(Number::Fraction(Fraction { top, ..fine }));
        }
        if coarse.bottom == fine.bottom {
            return Some(Fraction::number(fine.top.checked_add(coarse.top)?, fine.bottom));
        }
        let (scale, rest) = (fine.bottom / coarse.bottom, fine.bottom % coarse.bottom);
        let (own, theirs) = match rest {
            0 => (1, scale),
            _ => {
                let common = gcd(coarse.bottom as u64, rest as u64) as i64;
                (coarse.bottom / common, fine.bottom / common)
            }
        };
        let top = fine.top.checked_mul(own)?.checked_add(coarse.top.checked_mul(theirs)?)?;
        Some(Fraction::number(top, fine.bottom.checked_mul(own)?))
    }

    #[inline(always)]
    pub fn minus(self, other: Fraction) -> Option<Number> {
        self.plus(Fraction { top: other.top.checked_neg()?, ..other })
    }

    #[inline(always)]
    pub fn times(self, other: Fraction) -> Option<Number> {
        let bottom = self.bottom.checked_mul(other.bottom)?;
        Some(Fraction::number(self.top.checked_mul(other.top)?, bottom))
    }

    #[inline(always)]
    pub fn over(self, other: Fraction) -> Option<Number> {
        let (top, bottom) = (other.bottom * other.top.signum(), other.top.checked_abs()?);
        (bottom > 0).then(|| self.times(Fraction { top, bottom }))?
    }

    #[inline(always)]
    pub fn power(self, exponent: i64) -> Option<Number> {
        let raised = |part: i64| part.checked_pow(exponent.unsigned_abs().try_into().ok()?);
        let (top, bottom) = (raised(self.top)?, raised(self.bottom)?);
        match (exponent, bottom) {
            (..0, _) => Fraction::from(bottom).over(top.into()),
            (_, 1) => Some(Number::Small(top)),
            // A power of what is not whole is not whole either.
            _ => Some(Number::Fraction(Fraction { top, bottom })),
        }
    }

    /// To the nearest multiple of one over `scale`.
    pub(super) fn rounded(self, scale: i64) -> Option<Number> {
        let scaled = self.top.checked_mul(scale)?;
        let (whole, rest) = (scaled / self.bottom, (scaled % self.bottom).abs());
        let away = if rest >= self.bottom - rest { scaled.signum() } else { 0 };
        Some(Fraction::number(whole + away, scale))
    }

    #[inline(always)]
    pub fn compare(self, other: Fraction) -> Ordering {
        let wide = |a: i64, b: i64| i128::from(a) * i128::from(b);
        wide(self.top, other.bottom).cmp(&wide(other.top, self.bottom))
    }
}
