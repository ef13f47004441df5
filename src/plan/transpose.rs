//! From a test of one square to the set of those that pass it, found for all squares at once.
//!
//! The squares that a white man attacks are those whose attackers have a white man among them. A
//! test that cannot be turned round in such ways is left to a loop.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::formula::Formula;
use super::node::{ALWAYS, Binary, Item, MaskId, MaskOp, Unary, WordId, WordOp, entry};
use crate::game::LANES;
use crate::runtime::Meaning;

/// A set that costs so much is worked out only where there are squares to choose among.
const COSTLY: usize = 7;
/// Within one another. More could go on for long, and a stretch is never broken off.
const MOST_LOOPS: u8 = 2;
/// Beyond so much work a loop will do.
const MOST_CELLS: usize = 10_000;
/// What [`Unary::LowestPlace`] can be.
const PLACES: u64 = 65;

/// A word for each square that the item may be, of which there are as many as lanes.
type BySquare = [u64; LANES];

pub struct Transposer<'a> {
    formula: &'a mut Formula,
    item: Item,
    sets: FxHashMap<MaskId, Option<WordId>>,
    pruned: FxHashMap<MaskId, MaskId>,
    /// The work that it has done, in entries of tables.
    pub cells: usize,
}

impl<'a> Transposer<'a> {
    pub fn new(formula: &'a mut Formula, item: Item) -> Transposer<'a> {
        let (sets, pruned) = Default::default();
        Transposer { formula, item, sets, pruned, cells: 0 }
    }

    /// The squares of `set` that pass.
    pub fn passing(&mut self, set: WordId, test: MaskId) -> Option<WordId> {
        match self.narrowed(set, test) {
            (set, ALWAYS) => Some(set),
            (set, test) => {
                let kept = self.formula.word(WordOp::Filter { set, item: self.item, test });
                (self.formula.of_word(kept).loops <= MOST_LOOPS).then_some(kept)
            }
        }
    }

    /// No fewer than those, and what is left to ask of each.
    pub fn narrowed(&mut self, mut set: WordId, test: MaskId) -> (WordId, MaskId) {
        let (mut left, mut parts) = (ALWAYS, vec![self.prune(test)]);
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(part) = parts.pop() {
            match self.formula.masks[part.0] {
                _ if !seen.insert(part) => {}
                MaskOp::And(first, second) => parts.extend([second, first]),
                _ => match self.set_of(part) {
                    Some(passing) => set = self.within(set, passing),
                    None => left = self.formula.mask(MaskOp::And(left, part)),
                },
            }
        }
        (set, left)
    }

    fn within(&mut self, set: WordId, passing: WordId) -> WordId {
        let both = self.formula.binary(Binary::Intersection, set, passing);
        if self.formula.of_word(passing).cost < COSTLY {
            return both;
        }
        let (has_any, none) = (self.formula.any(set), self.formula.number(0));
        self.formula.word(WordOp::Select(has_any, both, none))
    }

    /// The same test without the parts that no square passes, as when they ask if it is `none`.
    fn prune(&mut self, test: MaskId) -> MaskId {
        if !self.formula.of_mask(test).items.has(self.item) {
            return test;
        }
        if let Some(&known) = self.pruned.get(&test) {
            return known;
        }
        let op = match self.formula.masks[test.0] {
            MaskOp::Not(a) => MaskOp::Not(self.prune(a)),
            MaskOp::And(a, b) => MaskOp::And(self.prune(a), self.prune(b)),
            MaskOp::Or(a, b) => MaskOp::Or(self.prune(a), self.prune(b)),
            op => match self.set_of(test).and_then(|set| self.formula.constant(set)) {
                Some(all @ (0 | u64::MAX)) => MaskOp::Constant(all != 0),
                _ => op,
            },
        };
        let pruned = self.formula.mask(op);
        self.pruned.insert(test, pruned);
        pruned
    }

    /// All the squares that pass.
    fn set_of(&mut self, test: MaskId) -> Option<WordId> {
        if let Some(&known) = self.sets.get(&test) {
            return known;
        }
        let set = self.find_set_of(test);
        self.sets.insert(test, set);
        set
    }

    fn find_set_of(&mut self, test: MaskId) -> Option<WordId> {
        let (all, none) = (self.formula.number(-1), self.formula.number(0));
        let items = self.formula.of_mask(test).items;
        let (op, a, b) = match self.formula.masks[test.0] {
            _ if !items.has(self.item) => {
                let is_settled = !items.has_later_than(self.item);
                return is_settled.then(|| self.formula.word(WordOp::Select(test, all, none)));
            }
            _ if items.has_later_than(self.item) => return None,
            MaskOp::Not(a) => (Binary::Difference, all, self.set_of(a)?),
            MaskOp::And(a, b) => (Binary::Intersection, self.set_of(a)?, self.set_of(b)?),
            MaskOp::Or(a, b) => (Binary::Union, self.set_of(a)?, self.set_of(b)?),
            op => return self.tabulated(op).or_else(|| self.by_converse(op)),
        };
        Some(self.formula.binary(op, a, b))
    }

    fn depends(&self, word: WordId) -> bool {
        self.formula.of_word(word).items.has(self.item)
    }

    fn by_converse(&mut self, test: MaskOp) -> Option<WordId> {
        match test {
            MaskOp::Any(set) => {
                let all = self.formula.number(-1);
                self.meeting(set, all)
            }
            MaskOp::Among(answer, choices) => {
                let WordOp::Kernel { kernel, squares: [on, _], .. } = self.formula.words[answer.0]
                else {
                    return None;
                };
                let is_choice = matches!(self.formula.kernels[kernel].meaning, Meaning::Choice(_));
                (is_choice && self.formula.words[on.0] == WordOp::Item(self.item)).then_some(())?;
                let choices = self.formula.word(WordOp::Constant(choices));
                self.formula.converse(answer, choices)
            }
            _ => None,
        }
    }

    /// The squares for which `set` has any of the `others`.
    fn meeting(&mut self, set: WordId, others: WordId) -> Option<WordId> {
        // Choices may share their arms, and so be met again and again.
        self.cells += 1;
        match self.formula.words[set.0] {
            _ if self.cells > MOST_CELLS => None,
            WordOp::Item(own) if own == self.item => Some(others),
            WordOp::Binary(op @ (Binary::Intersection | Binary::Difference), own, fixed)
            | WordOp::Binary(op @ Binary::Intersection, fixed, own)
                if !self.depends(fixed) =>
            {
                let others = self.formula.binary(op, others, fixed);
                self.meeting(own, others)
            }
            WordOp::Select(test, yes, no) if !self.formula.of_mask(test).items.has(self.item) => {
                let (yes, no) = (self.meeting(yes, others)?, self.meeting(no, others)?);
                Some(self.formula.word(WordOp::Select(test, yes, no)))
            }
            WordOp::Kernel { kernel, squares: [own, _], .. }
                if let Meaning::Squares = self.formula.kernels[kernel].meaning =>
            {
                let others = self.formula.converse(set, others)?;
                self.meeting(own, others)
            }
            _ => None,
        }
    }

    /// For a test that goes only by where the item is, and by where one other square is.
    fn tabulated(&mut self, test: MaskOp) -> Option<WordId> {
        let (mut nodes, mut other) = (BTreeMap::<usize, BySquare>::new(), None);
        let mut waiting = test.compared();
        while let Some(word) = waiting.pop() {
            match self.formula.words[word.0] {
                _ if nodes.insert(word.0, [0; LANES]).is_some() => {}
                WordOp::Unary(Unary::LowestPlace, _) if !self.depends(word) => {
                    other.replace(word).is_none().then_some(())?
                }
                WordOp::Item(own) if own == self.item => {}
                op @ (WordOp::Constant(_) | WordOp::Unary(..) | WordOp::Binary(..))
                | op @ WordOp::Lookup(..) => waiting.extend(op.operands()),
                _ => return None,
            }
        }
        let order = Vec::from_iter(nodes.keys().copied());
        let set_with = |place: u64| {
            for &node in &order {
                let of = |word: WordId| &nodes[&word.0];
                let words = match self.formula.words[node] {
                    _ if other == Some(WordId(node)) => [place; LANES],
                    WordOp::Constant(word) => [word; LANES],
                    WordOp::Unary(op, a) => of(a).map(|a| op.of(a)),
                    WordOp::Binary(op, a, b) => {
                        let (a, b) = (of(a), of(b));
                        std::array::from_fn(|at| op.of(a[at], b[at]))
                    }
                    WordOp::Lookup(table, a) => {
                        of(a).map(|a| entry(&self.formula.tables[table], a))
                    }
                    _ => std::array::from_fn(|square| 1 << square),
                };
                nodes.insert(node, words);
            }
            test.among_lanes(|word| &nodes[&word.0])
        };
        let table = Vec::from_iter((0..other.map_or(1, |_| PLACES)).map(set_with));
        self.cells += table.len() * order.len();
        let none = self.formula.number(0);
        Some(self.formula.lookup(table, other.unwrap_or(none)))
    }
}
