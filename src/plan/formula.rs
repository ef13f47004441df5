//! A test as a graph of operations on words, each of which is done for a whole stretch at once.
//!
//! A node comes after its operands, is there only once, and cannot fail.

use std::sync::atomic::{AtomicU64, Ordering};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::runtime::{Kernel, Session, Value};

/// A node that is true or false in each lane, and one that has a word there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MaskId(pub usize);
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct WordId(pub usize);

pub const NEVER: MaskId = MaskId(0);
pub const ALWAYS: MaskId = MaskId(1);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MaskOp {
    Constant(bool),
    Not(MaskId),
    /// The second of these two is worked out only where the first does not decide.
    And(MaskId, MaskId),
    Or(MaskId, MaskId),
    Any(WordId),
    /// The word is the place of one of these bits.
    Among(WordId, u64),
    Equal(WordId, WordId),
    /// As signed numbers.
    Less(WordId, WordId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum WordOp {
    Constant(u64),
    Unary(Unary, WordId),
    Binary(Binary, WordId, WordId),
    Select(MaskId, WordId, WordId),
    /// The numbers here are places in the formula's lists.
    Lookup(usize, WordId),
    Kernel {
        kernel: usize,
        squares: [WordId; 2],
        is_mirrored: bool,
    },
    Input(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unary {
    CountBits,
    LowestBit,
    /// 64 if there is none.
    LowestPlace,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Union,
    Intersection,
    Difference,
}

impl Unary {
    #[inline(always)]
    pub fn of(self, word: u64) -> u64 {
        match self {
            Unary::CountBits => word.count_ones().into(),
            Unary::LowestBit => word & word.wrapping_neg(),
            Unary::LowestPlace => (!word & word.wrapping_sub(1)).count_ones().into(),
        }
    }
}

impl Binary {
    #[inline(always)]
    pub fn of(self, a: u64, b: u64) -> u64 {
        match self {
            Binary::Add => a.wrapping_add(b),
            Binary::Subtract => a.wrapping_sub(b),
            Binary::Multiply => a.wrapping_mul(b),
            Binary::Union => a | b,
            Binary::Intersection => a & b,
            Binary::Difference => a & !b,
        }
    }
}

/// A value that is the same all through a game, given those of the earlier ones.
pub type GameFact = Box<dyn Fn(&mut Session, &[Value]) -> Option<Value> + Send + Sync>;

/// The word for one of those.
pub struct FactWord {
    pub fact: usize,
    pub word: fn(&Value) -> Option<u64>,
}

pub struct Formula {
    /// No other has the same.
    pub serial: u64,
    pub masks: IndexSet<MaskOp, FxBuildHasher>,
    pub words: IndexSet<WordOp, FxBuildHasher>,
    pub tables: IndexSet<Vec<u64>, FxBuildHasher>,
    pub kernels: Vec<Kernel>,
    pub facts: Vec<GameFact>,
    pub inputs: Vec<FactWord>,
    /// For each mask and each word: that of its kernels, however often each is met.
    costs: [Vec<usize>; 2],
}

impl Default for Formula {
    fn default() -> Formula {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let masks = [false, true].map(MaskOp::Constant).into_iter().collect();
        let (words, tables, kernels, facts, inputs) = Default::default();
        let (serial, costs) = (MADE.fetch_add(1, Ordering::Relaxed), [vec![0; 2], Vec::new()]);
        Formula { serial, masks, words, tables, kernels, facts, inputs, costs }
    }
}

impl Formula {
    pub fn constant(&self, word: WordId) -> Option<u64> {
        if let WordOp::Constant(constant) = self.words[word.0] { Some(constant) } else { None }
    }

    /// The node for an operation, or for a simpler one that gives the same.
    pub fn mask(&mut self, op: MaskOp) -> MaskId {
        use MaskOp::*;
        let op = match op {
            And(ALWAYS, only) | And(only, ALWAYS) | Or(NEVER, only) | Or(only, NEVER) => {
                return only;
            }
            And(a, b) | Or(a, b) if a == b => return a,
            And(NEVER, _) | And(_, NEVER) | Not(ALWAYS) => Constant(false),
            Or(ALWAYS, _) | Or(_, ALWAYS) | Not(NEVER) => Constant(true),
            Not(inner) if let Not(only) = self.masks[inner.0] => return only,
            Any(word) if let Some(word) = self.constant(word) => Constant(word != 0),
            Any(word)
                if let WordOp::Lookup(table, index) = self.words[word.0]
                    && self.tables[table].iter().skip(64).all(|&entry| entry == 0) =>
            {
                let entries = self.tables[table].iter().take(64).rev();
                Among(index, entries.fold(0, |bits, &entry| bits << 1 | u64::from(entry != 0)))
            }
            _ => op,
        };
        let cost = match op {
            Constant(_) => 0,
            Not(a) => self.cost(a),
            And(a, b) | Or(a, b) => self.cost(a).saturating_add(self.cost(b)),
            Any(a) | Among(a, _) => self.cost_of([a]),
            Equal(a, b) | Less(a, b) => self.cost_of([a, b]),
        };
        let (id, is_new) = self.masks.insert_full(op);
        self.costs[0].extend(is_new.then_some(cost));
        MaskId(id)
    }

    /// The same for a word.
    pub fn word(&mut self, op: WordOp) -> WordId {
        use self::Binary::{Add, Difference, Subtract, Union};
        use WordOp::*;
        let op = match op {
            Select(ALWAYS, only, _) | Select(NEVER, _, only) => return only,
            Select(_, a, b) if a == b => return a,
            Unary(op, a) if let Some(a) = self.constant(a) => Constant(op.of(a)),
            Binary(op, a, b) => match (op, self.constant(a), self.constant(b)) {
                (_, Some(a), Some(b)) => Constant(op.of(a, b)),
                (Add | Subtract | Union | Difference, _, Some(0)) => return a,
                (Add | Union, Some(0), _) => return b,
                _ => Binary(op, a, b),
            },
            _ => op,
        };
        let cost = match op {
            Constant(_) | Input(_) => 0,
            Unary(_, a) | Lookup(_, a) => self.cost_of([a]),
            Binary(_, a, b) => self.cost_of([a, b]),
            Select(test, a, b) => self.cost(test).saturating_add(self.cost_of([a, b])),
            Kernel { kernel, squares, .. } => {
                self.kernels[kernel].cost.saturating_add(self.cost_of(squares))
            }
        };
        let (id, is_new) = self.words.insert_full(op);
        self.costs[1].extend(is_new.then_some(cost));
        WordId(id)
    }

    fn cost(&self, mask: MaskId) -> usize {
        self.costs[0][mask.0]
    }

    fn cost_of<const N: usize>(&self, words: [WordId; N]) -> usize {
        words.into_iter().fold(0, |sum, word| sum.saturating_add(self.costs[1][word.0]))
    }

    pub fn number(&mut self, number: i64) -> WordId {
        self.word(WordOp::Constant(number as u64))
    }

    pub fn binary(&mut self, op: Binary, a: WordId, b: WordId) -> WordId {
        self.word(WordOp::Binary(op, a, b))
    }

    pub fn unary(&mut self, op: Unary, a: WordId) -> WordId {
        self.word(WordOp::Unary(op, a))
    }

    pub fn not(&mut self, a: MaskId) -> MaskId {
        self.mask(MaskOp::Not(a))
    }

    /// Since nothing fails, one that is much the quicker goes first.
    pub fn and(&mut self, a: MaskId, b: MaskId) -> MaskId {
        let is_quicker = self.cost(b) < self.cost(a) / 2;
        self.mask(if is_quicker { MaskOp::And(b, a) } else { MaskOp::And(a, b) })
    }

    pub fn or(&mut self, a: MaskId, b: MaskId) -> MaskId {
        self.mask(MaskOp::Or(a, b))
    }

    pub fn any(&mut self, word: WordId) -> MaskId {
        self.mask(MaskOp::Any(word))
    }

    pub fn select_mask(&mut self, test: MaskId, yes: MaskId, no: MaskId) -> MaskId {
        match (yes, no) {
            _ if yes == no => yes,
            (ALWAYS, _) => self.or(test, no),
            _ => {
                let (yes, fails) = (self.and(test, yes), self.not(test));
                let no = self.and(fails, no);
                self.or(yes, no)
            }
        }
    }

    /// The entry of the table at each index. One table after another is one table.
    pub fn lookup(&mut self, table: Vec<u64>, index: WordId) -> WordId {
        match (self.words[index.0], &table[..]) {
            (_, [first, rest @ ..]) if rest.iter().all(|own| own == first) => {
                self.word(WordOp::Constant(*first))
            }
            _ if table.iter().zip(0..).all(|(&own, place)| own == place) => index,
            (WordOp::Lookup(first, inner), _) => {
                let both = self.tables[first].iter().map(|&place| entry(&table, place));
                self.lookup(both.collect(), inner)
            }
            _ => {
                let table = self.tables.insert_full(table).0;
                self.word(WordOp::Lookup(table, index))
            }
        }
    }
}

/// A lane that is not wanted may hold any index at all.
#[inline(always)]
pub fn entry(table: &[u64], index: u64) -> u64 {
    table.get(index as usize).copied().unwrap_or(0)
}
