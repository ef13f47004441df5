//! What stands for a value at each position, and the ways in which it can be read.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::Tracer;
use crate::base::Result;
use crate::chess::{Bitboard, Square};
use crate::plan::formula::FactWord;
use crate::plan::node::{ALWAYS, Binary, MaskId, NEVER, Unary, WordId, WordOp};
use crate::plan::variables::is_small;
use crate::runtime::{Kind, List, Param, Session, Value};

#[derive(Clone)]
pub enum Symbol {
    Known(Value),
    /// One of the formula's facts, which are the same all through a game.
    OfGame(usize, Kind),
    Truth(MaskId),
    Number(Whole),
    /// A set of one, or of none for `none`.
    Square(WordId),
    /// A list: the squares of each of these sets in turn.
    Squares(Vec<WordId>),
    /// The place of one of these.
    Choice(WordId, Rc<[Value]>),
    /// A list of which only the length is known.
    Length(Whole),
    Move(LineMove),
    LegalMove(LegalMove),
}

impl Symbol {
    pub fn known(&self) -> Option<&Value> {
        if let Symbol::Known(value) = self { Some(value) } else { None }
    }
}

/// A whole number, with the least and the most that it can be.
#[derive(Clone, Copy)]
pub struct Whole {
    pub word: WordId,
    pub least: i64,
    pub most: i64,
}

impl Whole {
    /// `None` if it could be so large that the product of two might overflow.
    pub fn new(word: WordId, range: RangeInclusive<i64>) -> Option<Whole> {
        let (least, most) = range.into_inner();
        (i32::try_from(least).is_ok() && i32::try_from(most).is_ok()).then_some(Whole {
            word,
            least,
            most,
        })
    }
}

#[derive(Clone, Copy)]
pub struct LineMove {
    pub ahead: isize,
    pub is_mirrored: bool,
    pub exists: MaskId,
}

/// The stand-in for each of the legal moves, which is known by its squares.
#[derive(Clone, Copy, PartialEq)]
pub struct LegalMove {
    pub from: WordId,
    pub to: WordId,
    pub is_mirrored: bool,
}

impl Tracer<'_, '_> {
    pub(super) fn truth(&mut self, symbol: &Symbol) -> Option<MaskId> {
        let word = match symbol {
            Symbol::Known(value) => return Some(if value.is_true() { ALWAYS } else { NEVER }),
            Symbol::Truth(mask) | Symbol::Move(LineMove { exists: mask, .. }) => {
                return Some(*mask);
            }
            Symbol::LegalMove(_) => return Some(ALWAYS),
            Symbol::OfGame(fact, _) => self.input(*fact, |value| Some(value.is_true().into())),
            Symbol::Number(whole) | Symbol::Length(whole) => whole.word,
            Symbol::Square(word) => *word,
            Symbol::Squares(parts) => self.union(parts),
            Symbol::Choice(word, values) => {
                self.formula.lookup(values.iter().map(|own| own.is_true().into()).collect(), *word)
            }
        };
        Some(self.formula.any(word))
    }

    pub(super) fn input(&mut self, fact: usize, word: fn(&Value) -> Option<u64>) -> WordId {
        self.formula.inputs.push(FactWord { fact, word });
        self.formula.word(WordOp::Input(self.formula.inputs.len() - 1))
    }

    /// If it cannot be worked out, or is large, all of the game is in doubt.
    pub(super) fn fact(
        &mut self,
        kind: Kind,
        find: impl Fn(&mut Session, &[Value]) -> Result<Value> + Send + Sync + 'static,
    ) -> Symbol {
        self.formula
            .facts
            .push(Box::new(move |session, all| find(session, all).ok().filter(is_small)));
        Symbol::OfGame(self.formula.facts.len() - 1, kind)
    }

    pub(super) fn whole(&mut self, symbol: &Symbol) -> Option<Whole> {
        match *symbol {
            Symbol::Number(whole) => Some(whole),
            Symbol::Known(Value::Int(n)) => Whole::new(self.formula.number(n), n..=n),
            _ => None,
        }
    }

    pub(super) fn set(&mut self, squares: Bitboard) -> WordId {
        self.formula.word(WordOp::Constant(squares.0))
    }

    pub(super) fn union(&mut self, parts: &[WordId]) -> WordId {
        let none = self.set(Bitboard::EMPTY);
        parts.iter().fold(none, |all, &part| self.formula.binary(Binary::Union, all, part))
    }

    /// The set of a square or `none`.
    pub(super) fn square(&mut self, symbol: &Symbol) -> Option<WordId> {
        match *symbol {
            Symbol::Square(word) => Some(word),
            Symbol::Known(Value::Square(square)) => Some(self.set(square.into())),
            Symbol::Known(Value::None) => Some(self.set(Bitboard::EMPTY)),
            _ => None,
        }
    }

    /// The sets of a list of squares.
    pub(super) fn parts(&mut self, symbol: &Symbol) -> Option<Vec<WordId>> {
        let list = match symbol {
            Symbol::Squares(parts) => return Some(parts.clone()),
            Symbol::Known(Value::List(list)) => list,
            _ => return None,
        };
        let mut sets = vec![Bitboard::EMPTY];
        for item in list.iter().take(MOST_ITEMS + 1) {
            let (Value::Square(square), Some(set)) = (item, sets.last_mut()) else { return None };
            if set.last() < Some(square) { set.add(square) } else { sets.push(square.into()) }
        }
        (list.count() <= MOST_ITEMS).then(|| sets.into_iter().map(|set| self.set(set)).collect())
    }

    /// The squares that are `in` a list.
    pub(super) fn members(&mut self, symbol: &Symbol) -> Option<WordId> {
        match symbol {
            Symbol::Squares(parts) => Some(self.union(parts)),
            Symbol::Known(Value::List(List::Squares(squares))) => Some(self.set(*squares)),
            Symbol::Known(Value::List(list)) if list.count() <= MOST_ITEMS => {
                let has = |&square: &Square| list.contains(&square.into());
                Some(self.set(Square::ALL.into_iter().filter(has).collect()))
            }
            _ => None,
        }
    }

    /// The set that a parameter of this kind reads.
    pub(super) fn argument(&mut self, symbol: &Symbol, kind: Kind) -> Option<WordId> {
        let read: fn(&Value) -> Result<Bitboard> = match (symbol, kind) {
            (Symbol::Square(word), _) => return Some(*word),
            (Symbol::Squares(parts), Kind::Squares) => return Some(self.union(parts)),
            (_, Kind::Squares) => |value| Bitboard::read(value),
            _ => |value: &Value| Option::<Square>::read(value).map(Bitboard::from_iter),
        };
        let set =
            self.apply(std::slice::from_ref(symbol), move |_, it| Ok(read(&it[0])?.into()))?;
        self.members(&set)
    }

    pub(super) fn first_square(&mut self, list: &Symbol) -> Option<WordId> {
        let [only] = self.parts(list)?[..] else { return None };
        Some(self.formula.unary(Unary::LowestBit, only))
    }

    /// `[$a, $b]`, if they are squares of which some are not known.
    pub(super) fn list_of_squares(&mut self, items: &[Symbol]) -> Option<Symbol> {
        items.iter().find(|item| matches!(item, Symbol::Square(_)))?;
        let parts = items.iter().map(|item| self.square(item)).collect::<Option<Vec<_>>>()?;
        for &part in &parts {
            let is_there = self.formula.any(part);
            let is_none = self.formula.not(is_there);
            self.doubt(is_none);
        }
        Some(Symbol::Squares(parts))
    }

    /// One or the other, by a test.
    pub(super) fn select(&mut self, test: MaskId, yes: &Symbol, no: &Symbol) -> Option<Symbol> {
        let is_truth =
            |own: &Symbol| matches!(own, Symbol::Truth(_) | Symbol::Known(Value::Bool(_)));
        let select =
            |tracer: &mut Self, yes, no| tracer.formula.word(WordOp::Select(test, yes, no));
        Some(match (yes, no) {
            (Symbol::Known(a), Symbol::Known(b)) if a.is_identical(b) => yes.clone(),
            (Symbol::OfGame(a, _), Symbol::OfGame(b, _)) if a == b => yes.clone(),
            (Symbol::Move(a), Symbol::Move(b)) if a.exists == b.exists => yes.clone(),
            (Symbol::LegalMove(a), Symbol::LegalMove(b)) if a == b => yes.clone(),
            (Symbol::Length(a), Symbol::Length(b)) if a.word == b.word => yes.clone(),
            (Symbol::Choice(a, own), Symbol::Choice(b, other)) if Rc::ptr_eq(own, other) => {
                Symbol::Choice(select(self, *a, *b), own.clone())
            }
            _ if is_truth(yes) && is_truth(no) => {
                let (yes, no) = (self.truth(yes)?, self.truth(no)?);
                Symbol::Truth(self.formula.select_mask(test, yes, no))
            }
            _ if let (Some(a), Some(b)) = (self.whole(yes), self.whole(no)) => {
                let (least, most) = (a.least.min(b.least), a.most.max(b.most));
                Symbol::Number(Whole { word: select(self, a.word, b.word), least, most })
            }
            _ if let (Some(a), Some(b)) = (self.square(yes), self.square(no)) => {
                Symbol::Square(select(self, a, b))
            }
            _ if let (Some(a), Some(b)) = (self.parts(yes), self.parts(no)) => {
                let none = self.set(Bitboard::EMPTY);
                let part = |own: &[WordId], at: usize| own.get(at).copied().unwrap_or(none);
                let places = 0..a.len().max(b.len());
                Symbol::Squares(places.map(|at| select(self, part(&a, at), part(&b, at))).collect())
            }
            _ => {
                let ((a, own), (b, other)) = (self.cases(yes)?, self.cases(no)?);
                let before = self.formula.number(own.len() as i64);
                let b = self.formula.binary(Binary::Add, b, before);
                let index = select(self, a, b);
                return self
                    .tabulated(index, own.iter().chain(&*other).cloned().map(Some).collect());
            }
        })
    }
}

/// Of a list that is known, and is gone through item by item.
pub const MOST_ITEMS: usize = 64;
