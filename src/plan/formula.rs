//! A test as a graph of operations on words, each of which is done for a whole stretch at once.
//!
//! A node comes after its operands, is there only once, and cannot fail.

use std::sync::atomic::{AtomicU64, Ordering};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::node::{
    ALWAYS, Binary, Item, ItemSet, MaskId, MaskOp, NEVER, Unary, WordId, WordOp, entry,
};
use crate::runtime::{Kernel, Session, Value};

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
    mask_traits: Vec<Traits>,
    word_traits: Vec<Traits>,
    /// For a kernel, the place of its converse.
    converses: FxHashMap<usize, usize>,
    items_made: u32,
}

/// What a node takes from all that it is made of.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    /// That of its kernels, however often each is met.
    pub cost: usize,
    pub items: ItemSet,
    /// How many loops it has within one another.
    pub loops: u8,
}

impl Traits {
    fn with(self, other: Traits) -> Traits {
        let items = ItemSet(self.items.0 | other.items.0);
        Traits {
            cost: self.cost.saturating_add(other.cost),
            items,
            loops: self.loops.max(other.loops),
        }
    }
}

impl Default for Formula {
    fn default() -> Formula {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let masks = [false, true].map(MaskOp::Constant).into_iter().collect();
        let (words, tables, kernels, facts, inputs, converses, word_traits) = Default::default();
        let serial = MADE.fetch_add(1, Ordering::Relaxed);
        let (mask_traits, items_made) = (vec![Traits::default(); 2], 0);
        Formula {
            serial,
            masks,
            words,
            tables,
            kernels,
            facts,
            inputs,
            mask_traits,
            word_traits,
            converses,
            items_made,
        }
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
            Any(word) if let WordOp::Unary(Unary::CountBits, set) = self.words[word.0] => {
                return self.any(set);
            }
            Equal(a, b) if let Some(same) = self.with_constant(a, b, |a, b| a == b) => return same,
            Less(a, b) if let Some(same) = self.with_constant(a, b, |a, b| a < b) => return same,
            _ => op,
        };
        let traits = match op {
            Constant(_) => Traits::default(),
            Not(a) => self.mask_traits[a.0],
            And(a, b) | Or(a, b) => self.mask_traits[a.0].with(self.mask_traits[b.0]),
            Any(a) | Among(a, _) => self.traits_of([a]),
            Equal(a, b) | Less(a, b) => self.traits_of([a, b]),
        };
        let (id, is_new) = self.masks.insert_full(op);
        self.mask_traits.extend(is_new.then_some(traits));
        MaskId(id)
    }

    /// A comparison with a constant that only asks whether a set is empty, or is made part of the
    /// table that the other word comes from.
    fn with_constant(
        &mut self,
        a: WordId,
        b: WordId,
        holds: fn(i64, i64) -> bool,
    ) -> Option<MaskId> {
        let (left, right) = (self.constant(a), self.constant(b));
        let own = left.map(|_| b).or(right.map(|_| a))?;
        let holds = |own: u64| holds(left.unwrap_or(own) as i64, right.unwrap_or(own) as i64);
        match self.words[own.0] {
            WordOp::Unary(Unary::CountBits, set) if (1..=64).all(|n| holds(n) != holds(0)) => {
                let has_any = self.any(set);
                Some(if holds(0) { self.not(has_any) } else { has_any })
            }
            WordOp::Lookup(table, index) => {
                let truths = self.tables[table].iter().map(|&entry| holds(entry).into());
                let truth = self.lookup(truths.collect(), index);
                Some(self.any(truth))
            }
            _ => None,
        }
    }

    /// The same for a word.
    pub fn word(&mut self, op: WordOp) -> WordId {
        use super::node::Binary::{Add, Difference, Intersection, Subtract, Union};
        use WordOp::*;
        let op = match op {
            Select(ALWAYS, only, _) | Select(NEVER, _, only) => return only,
            Select(_, a, b) if a == b => return a,
            Filter { set, .. } if self.constant(set) == Some(0) => return set,
            Unary(op, a) if let Some(a) = self.constant(a) => Constant(op.of(a)),
            Binary(op, a, b) => match (op, self.constant(a), self.constant(b)) {
                (_, Some(a), Some(b)) => Constant(op.of(a, b)),
                (Add | Subtract | Union | Difference, _, Some(0)) => return a,
                (Intersection | Difference, Some(0), _) | (Intersection, _, Some(u64::MAX)) => {
                    return a;
                }
                (Add | Union, Some(0), _)
                | (Intersection, _, Some(0))
                | (Intersection, Some(u64::MAX), _) => return b,
                _ => Binary(op, a, b),
            },
            _ => op,
        };
        let traits = match op {
            Constant(_) | Input(_) => Traits::default(),
            Item(item) => Traits { items: ItemSet(1 << item.0), ..Traits::default() },
            Unary(_, a) | Lookup(_, a) => self.traits_of([a]),
            Binary(_, a, b) => self.traits_of([a, b]),
            Select(test, a, b) => self.mask_traits[test.0].with(self.traits_of([a, b])),
            Kernel { kernel, squares, .. } => {
                Traits { cost: self.kernels[kernel].cost, ..Traits::default() }
                    .with(self.traits_of(squares))
            }
            Filter { set, item, test } => {
                /// The squares that a set is taken to have, if it is not known.
                const TURNS: u32 = 8;
                let turns = self.constant(set).map_or(TURNS, u64::count_ones) as usize;
                let Traits { cost, items, loops } = self.mask_traits[test.0];
                let (cost, items) =
                    (cost.max(1).saturating_mul(turns), ItemSet(items.0 & !(1 << item.0)));
                Traits { cost, items, loops: loops.saturating_add(1) }.with(self.traits_of([set]))
            }
        };
        let (id, is_new) = self.words.insert_full(op);
        self.word_traits.extend(is_new.then_some(traits));
        WordId(id)
    }

    fn traits_of<const N: usize>(&self, words: [WordId; N]) -> Traits {
        words.into_iter().fold(Traits::default(), |sum, word| sum.with(self.word_traits[word.0]))
    }

    pub fn of_mask(&self, mask: MaskId) -> Traits {
        self.mask_traits[mask.0]
    }

    pub fn of_word(&self, word: WordId) -> Traits {
        self.word_traits[word.0]
    }

    pub fn new_item(&mut self) -> Option<Item> {
        self.items_made += 1;
        (self.items_made <= u128::BITS).then(|| Item(self.items_made - 1))
    }

    /// What [the converse](Kernel::converse) of this use of a kernel gives for `answers`.
    pub fn converse(&mut self, own: WordId, answers: WordId) -> Option<WordId> {
        let WordOp::Kernel { kernel, is_mirrored, .. } = self.words[own.0] else { return None };
        let converse = self.kernels[kernel].converse.clone()?;
        let kernel = *self.converses.entry(kernel).or_insert_with(|| {
            self.kernels.push(*converse);
            self.kernels.len() - 1
        });
        let squares = [answers, self.number(-1)];
        Some(self.word(WordOp::Kernel { kernel, squares, is_mirrored }))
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
        let is_quicker = self.of_mask(b).cost < self.of_mask(a).cost / 2;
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
