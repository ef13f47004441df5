//! A piece on the infinite board: how it is asked for, and the questions that it answers.

use dashu_int::IBig;

use super::betza::{self, BetzaTerm};
use super::cache;
use super::formula::{ReachCount, ReachFormula};
use super::leap::{LONGEST, Leap};
use super::map::ReachMap;
use super::named::{Named, PieceNotation};
use crate::base::{Error, Number, Result, bail, text};

/// A way of moving. It is cheap to make: the solving waits for the first question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Sorted, without repeats or [`Leap::NONE`], so that equal pieces share a solution.
    steps: Vec<Leap>,
    /// Whether it is a rider, such as the rook, and not a leaper.
    rides: bool,
}

impl Piece {
    /// Reads a letter (`k`), a name (`camel`) or Betza notation (`fW2`).
    pub fn parse(word: &str) -> Result<Piece> {
        if word == "B" {
            let error = Error::new("`B` could be the brigadier or the bishop");
            return Err(error.hint("write `brigadier` (or `b`), or `bishop`"));
        }
        match Named::find(word).map(|named| named.notation) {
            Some(PieceNotation::Leap(x, y)) => {
                Ok(Piece::new(Leap { x, y }.reflections().collect(), false))
            }
            Some(PieceNotation::Betza(betza)) => Piece::from_betza(betza),
            None => Piece::from_betza(word)
                .map_err(|error| error.maybe_hint(text::did_you_mean(word, Named::all_names()))),
        }
    }

    /// The leaper with these steps, each so many files to the right and ranks forward.
    pub fn from_steps(steps: impl IntoIterator<Item = (i64, i64)>) -> Result<Piece> {
        let fits = |length| (-LONGEST..=LONGEST).contains(&length);
        let checked = steps.into_iter().map(|(x, y)| {
            if !fits(x) || !fits(y) {
                bail!("the step [{x}, {y}] is too long: the most is {LONGEST} squares each way");
            }
            Ok(Leap { x, y })
        });
        Ok(Piece::new(checked.collect::<Result<_>>()?, false))
    }

    fn from_betza(word: &str) -> Result<Piece> {
        let Some(terms) = betza::terms(word) else {
            let error = Error::new(format!("unknown piece `{}`", text::abridged(word, 40)));
            return Err(error.hint("`help reach` lists the named pieces"));
        };
        let steps = terms.iter().map(BetzaTerm::steps).collect::<Result<Vec<_>>>()?;
        Ok(Piece::new(steps.concat(), terms.iter().any(BetzaTerm::rides)))
    }

    fn new(mut steps: Vec<Leap>, rides: bool) -> Piece {
        steps.retain(|&step| step != Leap::NONE);
        steps.sort_unstable();
        steps.dedup();
        Piece { steps, rides }
    }

    /// The squares on which the piece can stand after at most `moves` moves.
    pub fn count(&self, moves: &IBig) -> Result<ReachCount> {
        if *moves < IBig::ZERO {
            bail!("the number of moves cannot be negative");
        }
        if moves.is_zero() {
            return Ok(ReachCount::Finite(IBig::ONE));
        }
        self.formula_for(i64::try_from(moves).unwrap_or(i64::MAX))?.at(moves)
    }

    /// The formula that [`Piece::count`] settles into.
    pub fn formula(&self) -> Result<ReachFormula> {
        self.formula_for(i64::MAX)
    }

    fn formula_for(&self, moves: i64) -> Result<ReachFormula> {
        if self.rides {
            return Ok(ReachFormula::RIDER);
        }
        Ok(cache::solution(&self.steps)?.formula_for(moves))
    }

    /// The least moves that take the piece `x` files right and `y` ranks forward, if any do.
    pub fn distance(&self, x: &IBig, y: &IBig) -> Result<Option<IBig>> {
        let distance = cache::solution(self.leaps("measure distances for")?)?.distance(x, y);
        distance.map(|moves| Number::exact(moves.clone()).map(|_| moves)).transpose()
    }

    /// Each square within `moves` moves, with its least number of moves.
    pub fn map(&self, moves: usize) -> Result<ReachMap> {
        ReachMap::explore(self.leaps("draw the reach of")?, moves)
    }

    /// The steps, for a job that only a leaper can be given.
    fn leaps(&self, job: &str) -> Result<&[Leap]> {
        if self.rides {
            let error = Error::new(format!("cannot {job} a piece of unlimited range"));
            return Err(error.hint("give it a range: `R7` is a rook that goes up to 7 squares"));
        }
        Ok(&self.steps)
    }
}
