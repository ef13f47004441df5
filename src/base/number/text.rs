//! Numbers as they are read and shown.

use std::fmt;

use dashu_base::UnsignedAbs;
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::{Fraction, Number, ten_to, too_long};
use crate::base::{Result, limit};

/// Places shown of a number whose digits never end.
const PLACES: usize = 6;
/// A decimal whose denominator divides this is shown with no long arithmetic.
const SHORT_SCALE: u64 = 10u64.pow(18);

impl Number {
    /// Reads `12`, `-3`, `3.25` or `10^18`. `None` if the text spells no number.
    #[inline]
    pub fn parse(text: &str) -> Option<Result<Number>> {
        match text.as_bytes().first()? {
            b'A'..=b'z' => None,
            _ if let Ok(small) = text.parse() => Some(Ok(Number::Small(small))),
            _ => Number::parse_long(text.trim()),
        }
    }

    /// Rounded to just so many places, with any zeros that end them.
    pub fn fixed(&self, places: usize) -> Result<String> {
        if places > limit::DIGITS {
            return Err(too_long());
        }
        Ok(with_places(self.rounded(places)?.to_ratio(), places))
    }

    fn parse_long(text: &str) -> Option<Result<Number>> {
        if !text.ends_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let negative = text.strip_prefix(['-', '−']);
        let unsigned = negative.or(text.strip_prefix('+')).unwrap_or(text);
        if !unsigned.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'^')) {
            return None;
        }
        let size = match unsigned.split_once(['^']) {
            Some((base, power)) => {
                let (base, power) = (Number::decimal(base)?, Number::decimal(power)?);
                base.and_then(|base| base.power(&power?))
            }
            None => Number::decimal(unsigned)?,
        };
        Some(if negative.is_some() { size.and_then(|size| size.negated()) } else { size })
    }

    fn decimal(text: &str) -> Option<Result<Number>> {
        let (whole, fraction) = text.split_once(['.']).unwrap_or((text, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        if !is_digits(whole) || !is_digits(fraction) {
            return None;
        }
        if whole.len().max(fraction.len()) > limit::DIGITS {
            return Some(Err(too_long()));
        }
        if whole.len() + fraction.len() <= 18 {
            let top = whole
                .bytes()
                .chain(fraction.bytes())
                .fold(0, |top, digit| 10 * top + i64::from(digit - b'0'));
            return Some(Ok(Fraction::number(top, 10i64.pow(fraction.len() as u32))));
        }
        let digits = [whole, fraction].concat().parse().ok()?;
        Some(Number::exact(RBig::from_parts(digits, ten_to(fraction.len()))))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ratio = match self {
            Number::Small(small) => return small.fmt(f),
            Number::Big(ratio) if ratio.is_int() => return ratio.numerator().fmt(f),
            &Number::Fraction(Fraction { top, bottom })
                if SHORT_SCALE.is_multiple_of(bottom as u64) =>
            {
                let (size, bottom) = (top.unsigned_abs(), bottom as u64);
                let (sign, mut digits) = (if top < 0 { "-" } else { "" }, itoa::Buffer::new());
                // The leading one holds the zeros after the point in their places.
                let fraction = digits.format(SHORT_SCALE + size % bottom * (SHORT_SCALE / bottom));
                return write!(
                    f,
                    "{sign}{}.{}",
                    size / bottom,
                    fraction[1..].trim_end_matches('0')
                );
            }
            _ => self.to_ratio(),
        };
        // A decimal ends if its denominator is made of twos and fives.
        let mut rest = ratio.denominator().clone();
        let [twos, fives] = [2u8, 5].map(|factor| rest.remove(&factor.into()).unwrap_or(0));
        let ends = rest.is_one() && !matches!(self, Number::Float(_));
        f.write_str(&with_places(ratio, if ends { twos.max(fives) } else { PLACES }))
    }
}

fn with_places(ratio: RBig, places: usize) -> String {
    let scaled = (ratio * ten_to(places)).round();
    let sign = if scaled < IBig::ZERO { "-" } else { "" };
    let digits = scaled.unsigned_abs().to_string();
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
    let (whole, fraction) = digits.split_at(digits.len() - places);
    [sign, whole, if places > 0 { "." } else { "" }, fraction].concat()
}
