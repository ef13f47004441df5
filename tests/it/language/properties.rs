//! Arithmetic against a model, and scripts made of random pieces.

use chs::Source;
use proptest::prelude::*;
use proptest::sample::select;

use super::Desk;
use crate::harness::seeded;

#[derive(Clone, Debug)]
enum Sum {
    Whole(i128),
    Minus(Box<Sum>),
    Power(Box<Sum>, i8),
    Pair(Box<Sum>, &'static str, Box<Sum>),
}

/// A numerator, and a positive denominator with no factor in common with it.
type Fraction = (i128, i128);

#[derive(Debug)]
enum Trouble {
    ByZero,
    TooBigForTheModel,
}

fn fraction(top: Option<i128>, bottom: Option<i128>) -> Result<Fraction, Trouble> {
    let (top, bottom) = top.zip(bottom).ok_or(Trouble::TooBigForTheModel)?;
    let (mut a, mut b) = (top.abs(), bottom.abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    if bottom == 0 {
        Err(Trouble::ByZero)
    } else {
        Ok((top / a * bottom.signum(), bottom.abs() / a))
    }
}

fn apply(x @ (a, b): Fraction, sign: &str, y @ (c, d): Fraction) -> Result<Fraction, Trouble> {
    let (ad, bc, bd) = (a.checked_mul(d), b.checked_mul(c), b.checked_mul(d));
    match sign {
        "+" => fraction(ad.zip(bc).and_then(|(ad, bc)| ad.checked_add(bc)), bd),
        "-" => apply(x, "+", (-c, d)),
        "*" => fraction(a.checked_mul(c), bd),
        "/" => fraction(ad, bc),
        "//" => apply(x, "/", y).map(|(top, bottom)| (top.div_euclid(bottom), 1)),
        _ => apply(x, "-", apply(apply(x, "//", y)?, "*", y)?),
    }
}

impl Sum {
    fn value(&self) -> Result<Fraction, Trouble> {
        match self {
            Sum::Whole(whole) => Ok((*whole, 1)),
            Sum::Minus(inner) => apply((0, 1), "-", inner.value()?),
            Sum::Power(base, power) => {
                let (base, sign) = (base.value()?, if *power < 0 { "/" } else { "*" });
                (0..power.abs()).try_fold((1, 1), |product, _| apply(product, sign, base))
            }
            Sum::Pair(left, sign, right) => apply(left.value()?, sign, right.value()?),
        }
    }

    /// With brackets only where it binds more loosely than its place needs.
    fn written(&self, needed: u8) -> String {
        let (binding, text) = match self {
            Sum::Whole(whole) => (4, whole.to_string()),
            Sum::Power(base, power) => (3, format!("{}^{power}", base.written(4))),
            Sum::Minus(inner) => (2, format!("-{}", inner.written(2))),
            Sum::Pair(left, sign, right) => {
                let own = u8::from(!["+", "-"].contains(sign));
                (own, format!("{} {sign} {}", left.written(own), right.written(own + 1)))
            }
        };
        if binding < needed { format!("({text})") } else { text }
    }
}

fn sums() -> impl Strategy<Value = Sum> {
    let edge = i128::from(i64::MAX);
    let whole = prop_oneof![6 => 0..12i128, 1 => edge - 1..edge + 3].prop_map(Sum::Whole);
    whole.prop_recursive(5, 24, 2, |sum| {
        let pair = (sum.clone(), select(&["+", "-", "*", "/", "//", "%"][..]), sum.clone());
        prop_oneof![
            1 => sum.clone().prop_map(|inner| Sum::Minus(inner.into())),
            1 => (sum, -2..4i8).prop_map(|(base, power)| Sum::Power(base.into(), power)),
            6 => pair.prop_map(|(left, sign, right)| Sum::Pair(left.into(), sign, right.into())),
        ]
    })
}

/// No piece can loop for ever, or touch a file.
const PIECES: &str = "let x =|$x|$x =|$it|if|else|for i in|def f(a)|f|f(|return|break|aside|assert|quiz|\
    print|say|not|ever|and|or|in|like|where|map|a:|sort|tally|first|count|positions|moves|play|at|reach|\
    lastmove|.to|e4|Nf3|1.|1-0|k|white|none|0|2|1..3|2.5|[1, 2]|+|-|*|/|%|==|<|=|,|;|\n|#|$|\\|\
    (|)|[|]|{|}|\"|'|“|”|\"$(|é|♘|8/8/8/8/8/8/8/8";

fn scripts() -> impl Strategy<Value = String> {
    let pieces = Vec::from_iter(PIECES.split('|').chain(["|"; 4]));
    let spaced = (select(pieces), select(&[" ", " ", ""][..]));
    let spaced = spaced.prop_map(|(piece, space)| format!("{piece}{space}"));
    prop::collection::vec(spaced, 1..9).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn arithmetic_agrees_with_fractions(sum in sums()) {
        let written = sum.written(0);
        match sum.value() {
            Ok((top, bottom)) => {
                let scaled = Desk::new().enter(&format!("let x = {written}; $x * {bottom}"));
                prop_assert_eq!(scaled.unwrap(), top.to_string(), "{}", written);
            }
            Err(Trouble::ByZero) => {
                let error = Desk::new().enter(&format!("print {written}")).unwrap_err();
                prop_assert_eq!(error.message(), "cannot divide by zero");
            }
            Err(Trouble::TooBigForTheModel) => {}
        }
    }

    #[test]
    fn any_text_runs_or_fails_at_a_place(script in scripts()) {
        let mut desk = Desk::new();
        desk.enter("let x = [1]").unwrap();
        let faults = desk.0.check(Source::new("entry", &script));
        let failure = desk.enter(&script).err().map(|error| error.to_string());
        prop_assert!(failure.iter().all(|report| report.starts_with("entry:")), "{failure:?}");
        if let Some(first) = faults.first() {
            prop_assert_eq!(Some(first.to_string()), failure);
        }
    }
}
