//! Working out a formula for a stretch. A node is done only when some lane needs it.

use super::formula::Formula;
use super::node::{Binary, Item, MaskId, MaskOp, Unary, WordId, WordOp, entry};
use super::schedule::{Instruction, Schedule};
use crate::base::bytes::bits;
use crate::base::vector::vectorized;
use crate::game::{LANES, Lookahead};
use crate::runtime::{Batch, Lanes, Session, Value};

pub struct Traced {
    pub(super) formula: Formula,
    pub(super) schedule: Schedule,
    /// What it admits, and of that what the test may not hold for.
    pub(super) root: MaskId,
    pub(super) unsure: MaskId,
}

/// What the nodes have come to.
#[derive(Default)]
pub struct NodeValues {
    /// That of the formula whose nodes these are. Its constants are kept from stretch to stretch.
    serial: Option<u64>,
    masks: Vec<u64>,
    words: Vec<Lanes>,
    done_masks: Done,
    done_words: Done,
    facts: Vec<Value>,
    inputs: Vec<u64>,
}

impl NodeValues {
    /// Turns to the game in view. `None` if the formula can say nothing of it.
    #[inline]
    pub fn begin(&mut self, traced: &Traced, session: &mut Session) -> Option<()> {
        let formula = &traced.formula;
        if self.serial != Some(formula.serial) {
            self.make_room_for(traced);
        }
        self.inputs.clear();
        for fact in &formula.facts {
            let Some(value) = fact(session, &self.facts) else { break };
            self.facts.push(value);
        }
        let words = formula.inputs.iter().map_while(|own| (own.word)(self.facts.get(own.fact)?));
        self.inputs.extend(words);
        let has_all =
            (self.facts.len(), self.inputs.len()) == (formula.facts.len(), formula.inputs.len());
        self.facts.clear();
        has_all.then_some(())
    }

    fn make_room_for(&mut self, Traced { formula, schedule, .. }: &Traced) {
        let (masks, words) = (formula.masks.len(), formula.words.len());
        self.masks.resize(masks.max(self.masks.len()), 0);
        self.words.resize(words.max(self.words.len()), Lanes([0; LANES]));
        self.done_masks.clear(masks);
        self.done_words.clear(words);
        for &(WordId(word), value) in &schedule.constants {
            (self.words[word], self.done_words.lanes[word]) = (Lanes([value; LANES]), u64::MAX);
        }
        self.serial = Some(formula.serial);
    }
}

/// The lanes for which each node has been worked out.
#[derive(Default)]
struct Done {
    lanes: Vec<u64>,
    /// Those that have any, and are no constants. Of a large formula they are mostly few.
    begun: Vec<usize>,
}

impl Done {
    fn clear(&mut self, nodes: usize) {
        self.begun.clear();
        self.lanes.clear();
        self.lanes.resize(nodes, 0);
    }

    #[inline]
    fn reset(&mut self) {
        self.begun.drain(..).for_each(|node| self.lanes[node] = 0);
    }

    #[inline(always)]
    fn add(&mut self, node: usize, lanes: u64) {
        if self.lanes[node] == 0 {
            self.begun.push(node);
        }
        self.lanes[node] |= lanes;
    }
}

pub struct Judge<'a, 'g> {
    formula: &'a Formula,
    schedule: &'a Schedule,
    ahead: &'a mut Lookahead<'g>,
    results: &'a mut NodeValues,
}

impl<'a, 'g> Judge<'a, 'g> {
    #[inline]
    pub fn new(
        Traced { formula, schedule, .. }: &'a Traced,
        ahead: &'a mut Lookahead<'g>,
        results: &'a mut NodeValues,
    ) -> Self {
        results.done_masks.reset();
        results.done_words.reset();
        Judge { formula, schedule, ahead, results }
    }

    /// Those of the `wanted` lanes in which it is true.
    #[inline(always)]
    pub fn mask(&mut self, id: MaskId, wanted: u64) -> u64 {
        let due = wanted & !self.results.done_masks.lanes[id.0];
        if due != 0 {
            let made = self.work_out_mask(id, due);
            self.results.masks[id.0] = self.results.masks[id.0] & !due | made & due;
            self.results.done_masks.add(id.0, due);
        }
        self.results.masks[id.0] & wanted
    }

    #[inline(never)]
    fn work_out_mask(&mut self, id: MaskId, due: u64) -> u64 {
        match self.formula.masks[id.0] {
            MaskOp::Constant(truth) => u64::from(truth).wrapping_neg(),
            MaskOp::Not(a) => !self.mask(a, due),
            MaskOp::And(a, b) => {
                let first = self.mask(a, due);
                self.mask(b, first)
            }
            MaskOp::Or(a, b) => {
                let first = self.mask(a, due);
                first | self.mask(b, due & !first)
            }
            _ => self.run(self.schedule.of_mask(id), due),
        }
    }

    #[inline(always)]
    fn word(&mut self, id: WordId, wanted: u64) {
        let due = wanted & !self.results.done_words.lanes[id.0];
        if due != 0 {
            self.results.done_words.add(id.0, due);
            self.run(self.schedule.of_word(id), due);
        }
    }

    /// Gives the mask that they end in, if they do.
    #[inline(never)]
    fn run(&mut self, instructions: &[Instruction], due: u64) -> u64 {
        vectorized(
            #[inline(always)]
            move || {
                for &instruction in instructions {
                    match instruction {
                        Instruction::Need(id) => self.word(id, due),
                        Instruction::Fill(id, op) => self.fill(id, op, due),
                        Instruction::Compare(op) => {
                            return op.among_lanes(|id| &self.results.words[id.0].0);
                        }
                    }
                }
                0
            },
        )
    }

    /// Each turn takes the lowest square that is left in each lane.
    #[inline(never)]
    fn filter(&mut self, id: WordId, (set, item, test): (WordId, Item, MaskId), due: u64) {
        let body = self.schedule.body(item);
        vectorized(
            #[inline(always)]
            move || {
                let (mut left, mut kept) = (self.results.words[set.0], self.results.words[id.0]);
                for lane in 0..LANES {
                    kept.0[lane] &= !spread(due, lane);
                }
                while let open @ 1.. = due & MaskOp::Any(set).among_lanes(|_| &left.0) {
                    let NodeValues { words, done_masks, done_words, .. } = &mut *self.results;
                    for (item, &left) in words[body.item.0].0.iter_mut().zip(&left.0) {
                        *item = Unary::LowestBit.of(left);
                    }
                    body.masks.iter().for_each(|&mask| done_masks.lanes[mask] = 0);
                    body.words.iter().for_each(|&word| done_words.lanes[word] = 0);
                    let passed = self.mask(test, open);
                    for lane in 0..LANES {
                        let item = Unary::LowestBit.of(left.0[lane]);
                        left.0[lane] ^= item;
                        kept.0[lane] |= item & spread(passed, lane);
                    }
                }
                self.results.words[id.0] = kept;
            },
        )
    }

    /// What is cheap is done in all lanes. That leaves a lane that was done as it was.
    #[inline(always)]
    fn fill(&mut self, id: WordId, op: WordOp, due: u64) {
        match op {
            WordOp::Select(test, yes, no) => {
                let holds = self.mask(test, due);
                self.word(yes, holds);
                self.word(no, due & !holds);
            }
            WordOp::Filter { set, item, test } => self.filter(id, (set, item, test), due),
            _ => {}
        }
        let NodeValues { masks, words, inputs, .. } = &mut *self.results;
        let (earlier, [out, ..]) = words.split_at_mut(id.0) else { return };
        let lanes = |id: WordId| &earlier[id.0];
        macro_rules! each_lane {
            (|$lane:ident| $word:expr) => {{
                let mut made = [0; LANES];
                for $lane in 0..LANES {
                    made[$lane] = $word;
                }
                out.0 = made;
            }};
        }
        // A loop of its own for each operation.
        macro_rules! each_op {
            ($op:ident: $type:ident {$($name:ident)*}, |$lane:ident| $operands:tt) => {
                match $op {
                    $($type::$name => each_lane!(|$lane| $type::$name.of $operands),)*
                }
            };
        }
        match op {
            WordOp::Constant(_) | WordOp::Item(_) | WordOp::Filter { .. } => {}
            WordOp::Input(input) => {
                let word = inputs[input];
                each_lane!(|_lane| word)
            }
            WordOp::Unary(op, a) => {
                let a = &lanes(a).0;
                each_op!(op: Unary {CountBits LowestBit LowestPlace}, |lane| (a[lane]))
            }
            WordOp::Binary(op, a, b) => {
                let (a, b) = (&lanes(a).0, &lanes(b).0);
                each_op!(op: Binary {Add Subtract Multiply Union Intersection Difference},
                    |lane| (a[lane], b[lane]))
            }
            WordOp::Select(test, yes, no) => {
                let (test, yes, no) = (masks[test.0], &lanes(yes).0, &lanes(no).0);
                each_lane!(|lane| no[lane] ^ (yes[lane] ^ no[lane]) & spread(test, lane))
            }
            WordOp::Lookup(table, index) => {
                let (table, index) = (&self.formula.tables[table], &lanes(index).0);
                for lane in bits(due) {
                    out.0[lane] = entry(table, index[lane]);
                }
            }
            WordOp::Kernel { kernel, squares, is_mirrored } => {
                let (ahead, squares) = (&mut *self.ahead, squares.map(lanes));
                let batch = Batch { ahead, is_mirrored, wanted: due, squares, out };
                (self.formula.kernels[kernel].run)(batch)
            }
        }
    }
}

/// All ones if the mask has this lane. An `if` would be compiled as a choice of what to load, lane
/// by lane.
#[inline(always)]
fn spread(mask: u64, lane: usize) -> u64 {
    (mask >> lane & 1).wrapping_neg()
}
