//! Any operation on symbols that have few values: it is done for each case now, by the code that
//! the evaluator uses, and the formula looks the answer up.

use std::rc::Rc;

use super::Tracer;
use super::symbol::{Symbol, Whole};
use crate::base::Result;
use crate::chess::{Color, Square};
use crate::plan::node::{Binary, MaskOp, Unary, WordId, WordOp};
use crate::plan::variables::is_small;
use crate::runtime::{Kind, List, Plain, Session, Value};

const MOST_CASES: usize = 8192;
/// Of a wider range, those nearest to zero are gone through, and the rest are in doubt.
const MOST_NUMBERS: i64 = 512;
/// Of different values that are neither truths, numbers nor squares.
const MOST_CHOICES: usize = 256;
const SIDES: [Value; 3] =
    [Value::Missing, Value::Colour(Color::Black), Value::Colour(Color::White)];

impl Tracer<'_, '_> {
    /// The values that it may have, and the place among them of the one that it has.
    pub(super) fn cases(&mut self, symbol: &Symbol) -> Option<(WordId, Rc<[Value]>)> {
        let [zero, one] = [0, 1].map(|n| self.formula.number(n));
        Some(match symbol {
            Symbol::Known(value) => (zero, [value.clone()].into()),
            Symbol::Choice(word, values) => (*word, values.clone()),
            Symbol::Truth(mask) => {
                let word = self.formula.word(WordOp::Select(*mask, one, zero));
                (word, [false, true].map(Value::Bool).into())
            }
            &Symbol::Number(Whole { word, least, most }) => {
                let first = least.max(most.min(MOST_NUMBERS / 2) - MOST_NUMBERS);
                let last = most.min(first + MOST_NUMBERS);
                let [low, high] = [first, last].map(|end| self.formula.number(end));
                let below = (first > least).then_some(MaskOp::Less(word, low));
                for outside in
                    below.into_iter().chain((last < most).then_some(MaskOp::Less(high, word)))
                {
                    let outside = self.formula.mask(outside);
                    self.doubt(outside);
                }
                let place = self.formula.binary(Binary::Subtract, word, low);
                (place, (first..=last).map(Value::Int).collect())
            }
            Symbol::Square(word) => {
                let values = Square::ALL.map(Value::Square).into_iter().chain([Value::None]);
                (self.formula.unary(Unary::LowestPlace, *word), values.collect())
            }
            &Symbol::OfGame(fact, Kind::Colour) => {
                (self.input(fact, |value| Some(place_of(value)? as u64)), SIDES.into())
            }
            _ => return None,
        })
    }

    /// What `make` gives for the values of the operands.
    pub(super) fn apply(
        &mut self,
        operands: &[Symbol],
        make: impl Fn(&Session, &[Value]) -> Result<Value> + Send + Sync + 'static,
    ) -> Option<Symbol> {
        let is_known = |own: &Symbol| own.known().is_some();
        let is_of_game = |own: &Symbol| is_known(own) || matches!(own, Symbol::OfGame(..));
        if operands.iter().all(is_of_game) && !operands.iter().all(is_known) {
            let operands = Vec::from_iter(operands.iter().map(|own| match own {
                Symbol::OfGame(fact, _) => (Some(*fact), Value::None),
                own => (None, own.known().cloned().unwrap_or_default()),
            }));
            return Some(self.fact(Kind::Any, move |session, facts| {
                let value = |(fact, known): &(Option<usize>, Value)| {
                    fact.map_or(known, |at| &facts[at]).clone()
                };
                make(session, &Vec::from_iter(operands.iter().map(value)))
            }));
        }
        let (mut index, mut all, mut count) = (self.formula.number(0), Vec::new(), 1);
        for operand in operands {
            let (place, values) = self.cases(operand)?;
            if values.len() > 1 {
                let stride = self.formula.number(count as i64);
                let offset = match count {
                    1 => place,
                    _ => self.formula.binary(Binary::Multiply, place, stride),
                };
                index = self.formula.binary(Binary::Add, index, offset);
            }
            count = Some(count * values.len()).filter(|&count| count <= MOST_CASES)?;
            all.push(values);
        }
        self.cells = self.cells.checked_sub(count)?;
        let (mut values, mut results) = (Vec::new(), Vec::with_capacity(count));
        for mut case in 0..count {
            values.clear();
            for own in &all {
                values.push(own[case % own.len()].clone());
                case /= own.len();
            }
            let result = make(self.session, &values).ok();
            results.push(Some(result).filter(|result| result.as_ref().is_none_or(is_small))?);
        }
        self.tabulated(index, results)
    }

    /// The result at each index. Where there is none, the position is in doubt.
    pub(super) fn tabulated(
        &mut self,
        index: WordId,
        results: Vec<Option<Value>>,
    ) -> Option<Symbol> {
        let usual = results.iter().flatten().next()?.clone();
        let failed = results.iter().map(|result| result.is_none().into()).collect();
        let failed = self.formula.lookup(failed, index);
        let failed = self.formula.any(failed);
        self.doubt(failed);
        let values = Vec::from_iter(results.into_iter().map(|own| own.unwrap_or(usual.clone())));
        if values.iter().all(|value| value.is_identical(&usual)) {
            return Some(Symbol::Known(usual));
        }
        let mut words = |word: fn(&Value) -> Option<u64>| {
            Some(self.formula.lookup(values.iter().map(word).collect::<Option<_>>()?, index))
        };
        if let Some(word) =
            words(|it| if let Value::Bool(it) = it { Some(it.word()) } else { None })
        {
            return Some(Symbol::Truth(self.formula.any(word)));
        }
        if let Some(word) = words(|it| number(it).map(Plain::word)) {
            let numbers = || values.iter().filter_map(number);
            return Whole::new(word, numbers().min()?..=numbers().max()?).map(Symbol::Number);
        }
        if let Some(word) = words(|it| square(it).map(Plain::word)) {
            return Some(Symbol::Square(word));
        }
        let set =
            |it: &Value| if let Value::List(List::Squares(it)) = it { Some(it.0) } else { None };
        if let Some(word) = words(set) {
            return Some(Symbol::Squares(vec![word]));
        }
        let (mut choices, mut places) = (Vec::<Value>::new(), Vec::new());
        for value in values {
            let known = choices.iter().position(|own| own.is_identical(&value));
            places.push(known.unwrap_or(choices.len()) as u64);
            choices.extend(known.is_none().then_some(value));
            (choices.len() <= MOST_CHOICES).then_some(())?;
        }
        Some(Symbol::Choice(self.formula.lookup(places, index), choices.into()))
    }
}

fn place_of(side: &Value) -> Option<usize> {
    SIDES.iter().position(|own| own.is_identical(side))
}

fn number(value: &Value) -> Option<i64> {
    if let Value::Int(n) = value { Some(*n) } else { None }
}

fn square(value: &Value) -> Option<Option<Square>> {
    match value {
        Value::Square(square) => Some(Some(*square)),
        Value::None => Some(None),
        _ => None,
    }
}
