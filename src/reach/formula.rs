//! A count of squares, and the formula in N that gives it.

use std::f32::consts::LOG10_2;
use std::fmt;

use dashu_base::EstimatedLog2;
use dashu_int::IBig;

use crate::base::{Number, Result, bail, limit};

/// How many squares a piece can reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReachCount {
    Finite(IBig),
    Infinite,
}

impl fmt::Display for ReachCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ReachCount::Finite(squares) => squares.fmt(f),
            ReachCount::Infinite => f.write_str("infinitely many"),
        }
    }
}

/// `(square·N² + linear·N) / 2 + constant`, which is whole for every whole N.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quadratic {
    square: i128,
    linear: i128,
    constant: i128,
}

impl Quadratic {
    /// Adds `triangles` times (N − start + 1)(N − start + 2) / 2.
    pub fn add_triangles(&mut self, start: i64, triangles: i64) {
        let (start, triangles) = (i128::from(start), i128::from(triangles));
        self.square += triangles;
        self.linear += triangles * (3 - 2 * start);
        self.constant += triangles * (start - 1) * (start - 2) / 2;
    }

    fn at(&self, n: &IBig) -> Result<IBig> {
        let degree = if self.square != 0 { 2.0 } else { f32::from(self.linear != 0) };
        // A rough size spares the work on a huge N; `Number` then draws the line exactly.
        if degree * n.log2_bounds().0 * LOG10_2 > (limit::DIGITS + 1) as f32 {
            bail!("this count would have more than {} digits", limit::DIGITS);
        }
        let value = (n * self.square + self.linear) * n / 2u8 + self.constant;
        Number::exact(IBig::clone(&value)).map(|_| value)
    }
}

impl fmt::Display for Quadratic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Quadratic { square, linear, constant } = *self;
        // The values are whole, so `square` and `linear` are both even or both odd.
        f.write_str(&if square % 2 == 0 {
            sum(&[(square / 2, "N²"), (linear / 2, "N"), (constant, "")])
        } else {
            let halved = format!("({})/2", sum(&[(square, "N²"), (linear, "N")]));
            sum(&[(1, &halved), (constant, "")])
        })
    }
}

/// Multiples of things, without the terms, signs and ones that nobody would write.
fn sum(terms: &[(i128, &str)]) -> String {
    let terms = terms.iter().filter(|&&(factor, _)| factor != 0);
    let signed = terms.map(|&(factor, thing)| {
        let sign = if factor < 0 { '−' } else { '+' };
        match factor.abs() {
            1 if !thing.is_empty() => format!(" {sign} {thing}"),
            size => format!(" {sign} {size}{thing}"),
        }
    });
    signed.collect::<String>().trim_start_matches(" + ").to_owned()
}

/// A piece's count after N moves, and the least N from which it is right.
/// It displays as `14N² − 6N + 5, for N ≥ 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReachFormula {
    /// `None` for infinitely many.
    squares: Option<Quadratic>,
    from: i64,
}

impl ReachFormula {
    pub(super) const RIDER: ReachFormula = ReachFormula { squares: None, from: 1 };

    pub(super) fn finite(squares: Quadratic, from: i64) -> ReachFormula {
        ReachFormula { squares: Some(squares), from }
    }

    /// The least N from which the formula always holds.
    pub fn holds_from(&self) -> i64 {
        self.from
    }

    /// What the formula gives at `n`, whether or not it holds there.
    pub fn at(&self, n: &IBig) -> Result<ReachCount> {
        self.squares
            .map_or(Ok(ReachCount::Infinite), |squares| squares.at(n).map(ReachCount::Finite))
    }
}

impl fmt::Display for ReachFormula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.squares {
            Some(squares) => squares.fmt(f),
            None => ReachCount::Infinite.fmt(f),
        }?;
        write!(f, ", for N ≥ {}", self.from)
    }
}
