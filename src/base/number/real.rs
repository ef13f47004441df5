//! Powers, roots, logarithms and rounding: exact wherever the answer can be.

use dashu_base::{EstimatedLog2, NthRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{Fraction, MAX_BITS, Number, float_power, ten_to, too_long};
use crate::base::{Result, bail, limit};

const ONE: Number = Number::Small(1);

impl Number {
    pub fn power(&self, exponent: &Number) -> Result<Number> {
        match (self, exponent) {
            (_, &Number::Small(power))
                if let Some(made) = self.as_fraction().and_then(|base| base.power(power)) =>
            {
                Ok(made)
            }
            (Number::Small(0), _) if exponent.is_negative() => ONE.over(self),
            _ if self.is_negative() && !exponent.is_whole() => {
                bail!("a negative number has no root, and so no power {exponent}")
            }
            (Number::Float(base), _) => Number::float(float_power(*base, exponent.to_float())),
            (_, Number::Fraction(fraction))
                if let Fraction { top, bottom } = fraction.reduced()
                    && let Some(root) = self.exact_root(bottom) =>
            {
                root.power(&Number::Small(top))
            }
            (_, Number::Small(_) | Number::Big(_)) if let Some(whole) = exponent.to_whole() => {
                self.whole_power(whole)
            }
            _ => Number::float(match self.to_float() {
                base if base.is_normal() || self.is_zero() => base.powf(exponent.to_float()),
                _ => (self.ln()?.to_float() * exponent.to_float()).exp(),
            }),
        }
    }

    fn whole_power(&self, exponent: IBig) -> Result<Number> {
        let base = if exponent < IBig::ZERO { ONE.over(self)? } else { self.clone() };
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

    /// The root of an exact number that is not negative, if that is exact too.
    fn exact_root(&self, degree: i64) -> Option<Number> {
        if let Some(fraction) = self.as_fraction() {
            let root = |part: i64| {
                let near = match degree {
                    2 => (part as f64).sqrt(),
                    // No power of 2 or more is so small.
                    _ if part >> degree.min(63) == 0 => return (part <= 1).then_some(part),
                    _ => (part as f64).powf(1.0 / degree as f64),
                };
                let near = (near + 0.5) as i64;
                (near.checked_pow(degree.min(64) as u32)? == part).then_some(near)
            };
            let Fraction { top, bottom } =
                if fraction.bottom == 1 { fraction } else { fraction.reduced() };
            return Some(Fraction::number(root(top)?, root(bottom)?));
        }
        let degree = usize::try_from(degree).ok().filter(|&degree| degree <= 1000)?;
        let root = |part: UBig| {
            Some(NthRoot::nth_root(&part, degree)).filter(|root| root.pow(degree) == part)
        };
        let (top, bottom) = self.to_ratio().into_parts();
        Number::exact(RBig::from_parts(root(top.unsigned_abs())?.into(), root(bottom)?)).ok()
    }

    #[inline(always)]
    pub fn sqrt(&self) -> Result<Number> {
        match self {
            _ if self.is_negative() => bail!("a negative number has no square root: {self}"),
            Number::Float(float) => Number::float(float.sqrt()),
            Number::Big(_) => self.power(&Fraction::number(1, 2)),
            // A fraction has an exact root if the product of its parts has, which needs no reducing.
            _ if let Some(Fraction { top, bottom }) = self.as_fraction()
                && let Some(product) = top.checked_mul(bottom) =>
            {
                let near = ((product as f64).sqrt() + 0.5) as i64;
                Ok(match near.checked_mul(near) == Some(product) {
                    true => Fraction::number(near, bottom),
                    false => Number::Float(self.to_float().sqrt()),
                })
            }
            _ => self.exact_root(2).map_or_else(|| Number::float(self.to_float().sqrt()), Ok),
        }
    }

    pub fn exp(&self) -> Result<Number> {
        if let Number::Small(0) = self { Ok(ONE) } else { Number::float(self.to_float().exp()) }
    }

    pub fn ln(&self) -> Result<Number> {
        match self {
            _ if self.is_negative() || self.is_zero() => {
                bail!("only a number above 0 has a logarithm, and {self} is not")
            }
            Number::Small(1) => Ok(Number::Small(0)),
            _ if self.to_float().is_normal() => Number::float(self.to_float().ln()),
            // Too large or small for a float, until a power of two is taken out of it.
            _ => {
                let twos = self.to_ratio().log2_bounds().0 as i64;
                let rest = self.times(&Number::Small(2).whole_power((-twos).into())?)?;
                Number::float(rest.to_float().ln() + twos as f64 * std::f64::consts::LN_2)
            }
        }
    }

    #[inline(always)]
    pub fn abs(&self) -> Result<Number> {
        if self.is_negative() { self.negated() } else { Ok(self.clone()) }
    }

    #[inline(always)]
    pub fn floor(&self) -> Result<Number> {
        match self {
            Number::Small(_) => Ok(self.clone()),
            Number::Fraction(Fraction { top, bottom }) => {
                Ok(Number::Small(top.div_euclid(*bottom)))
            }
            Number::Float(float) if float.abs() < 1e18 => Ok(Number::Small(float.floor() as i64)),
            _ => Number::exact(self.to_ratio().floor()),
        }
    }

    #[inline(always)]
    pub fn ceil(&self) -> Result<Number> {
        self.negated()?.floor()?.negated()
    }

    /// The nearest number with this many decimal places; halves go away from zero.
    pub fn rounded(&self, places: usize) -> Result<Number> {
        if let (Some(fraction), Some(scale)) =
            (self.as_fraction(), 10i64.checked_pow(places.min(64) as u32))
            && let Some(rounded) = fraction.rounded(scale)
        {
            return Ok(rounded);
        }
        if let (&Number::Float(float @ -1e18..1e18), 0) = (self, places) {
            return Ok(Number::Small(float.round() as i64));
        }
        let scale = Number::Small(10).power(&places.min(limit::DIGITS - 1).into())?;
        let small = self.abs()?.times(&scale).and_then(|size| size.plus(&Fraction::number(1, 2)));
        let size = match small {
            Ok(size) => size.floor()?.over(&scale)?,
            Err(_) => {
                let scale = ten_to(places.min(limit::DIGITS));
                Number::exact(RBig::from_parts((self.abs()?.to_ratio() * &scale).round(), scale))?
            }
        };
        if self.is_negative() { size.negated() } else { Ok(size) }
    }
}
