//! A formula's words in runs of instructions. Only a word that is wanted in several places, or only in
//! some lanes, has a run of its own, and so must be asked whether it has been done.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::formula::Formula;
use super::node::{Item, MaskId, MaskOp, WordId, WordOp};

#[derive(Clone, Copy)]
pub enum Instruction {
    /// See that a word with its own run is done.
    Need(WordId),
    Fill(WordId, WordOp),
    /// The last instruction of a mask's run.
    Compare(MaskOp),
}

#[derive(Default)]
pub struct Schedule {
    instructions: Vec<Instruction>,
    masks: Vec<Range<usize>>,
    words: Vec<Range<usize>>,
    /// They take no instruction, being filled once for all.
    pub constants: Vec<(WordId, u64)>,
    loops: FxHashMap<Item, LoopBody>,
}

/// The nodes that depend on an item, and so are to be done again for each.
pub struct LoopBody {
    pub item: WordId,
    pub masks: Vec<usize>,
    pub words: Vec<usize>,
}

/// How the nodes that count use a word.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Never,
    InRun,
    Apart,
}

/// How each word is used by what the `roots` depend on, and which masks those are.
fn uses(formula: &Formula, roots: &[MaskId]) -> (Vec<Use>, Vec<bool>) {
    let mut uses = vec![Use::Never; formula.words.len()];
    let mut is_seen = vec![false; formula.masks.len()];
    let (mut masks, mut words) = (roots.to_vec(), Vec::new());
    // What stays the same all through a loop is not done again for each turn.
    let uses_by = |operands: Vec<WordId>, items| {
        let how =
            move |own| if formula.of_word(own).items == items { Use::InRun } else { Use::Apart };
        operands.into_iter().map(move |own| (own, how(own)))
    };
    loop {
        if let Some((WordId(word), how)) = words.pop() {
            let is_first = uses[word] == Use::Never;
            uses[word] = if is_first { how } else { Use::Apart };
            match formula.words[word] {
                _ if !is_first => {}
                WordOp::Select(test, yes, no) => {
                    masks.push(test);
                    words.extend([(yes, Use::Apart), (no, Use::Apart)]);
                }
                op => {
                    if let WordOp::Filter { test, .. } = op {
                        masks.push(test);
                    }
                    words.extend(uses_by(op.operands(), formula.of_word(WordId(word)).items))
                }
            }
            continue;
        }
        let Some(MaskId(mask)) = masks.pop() else { return (uses, is_seen) };
        match formula.masks[mask] {
            _ if std::mem::replace(&mut is_seen[mask], true) => {}
            MaskOp::Not(a) => masks.push(a),
            MaskOp::And(a, b) | MaskOp::Or(a, b) => masks.extend([a, b]),
            op => words.extend(uses_by(op.compared(), formula.of_mask(MaskId(mask)).items)),
        }
    }
}

impl Schedule {
    pub fn of(formula: &Formula, roots: &[MaskId]) -> Schedule {
        let (mut own, (uses, is_used)) = (Schedule::default(), uses(formula, roots));
        for (word, &op) in formula.words.iter().enumerate() {
            let start = own.instructions.len();
            match (op, uses[word]) {
                (_, Use::Never) => {}
                (WordOp::Constant(value), _) => own.constants.push((WordId(word), value)),
                (_, Use::Apart) => {
                    own.add(formula, &uses, op.operands(), Instruction::Fill(WordId(word), op))
                }
                (_, Use::InRun) => {}
            }
            own.words.push(start..own.instructions.len());
        }
        for (word, &op) in formula.words.iter().enumerate() {
            let (WordOp::Item(item), true) = (op, uses[word] != Use::Never) else { continue };
            let masks = (0..is_used.len())
                .filter(|&at| is_used[at] && formula.of_mask(MaskId(at)).items.has(item));
            let words = (word + 1..uses.len()).filter(|&at| {
                uses[at] == Use::Apart && formula.of_word(WordId(at)).items.has(item)
            });
            let (masks, words) = (masks.collect(), words.collect());
            own.loops.insert(item, LoopBody { item: WordId(word), masks, words });
        }
        for (&op, is_used) in formula.masks.iter().zip(is_used) {
            let (start, words) = (own.instructions.len(), op.compared());
            if is_used && !words.is_empty() {
                own.add(formula, &uses, words, Instruction::Compare(op));
            }
            own.masks.push(start..own.instructions.len());
        }
        own
    }

    fn add(&mut self, formula: &Formula, uses: &[Use], wanted: Vec<WordId>, last: Instruction) {
        for word in wanted {
            match (formula.words[word.0], uses[word.0]) {
                (WordOp::Constant(_) | WordOp::Item(_), _) => {}
                (op, Use::InRun) => {
                    self.add(formula, uses, op.operands(), Instruction::Fill(word, op))
                }
                _ => self.instructions.push(Instruction::Need(word)),
            }
        }
        self.instructions.push(last);
    }

    /// A loop's test always uses its item, or it would have been made a set.
    pub fn body(&self, item: Item) -> &LoopBody {
        &self.loops[&item]
    }

    #[inline(always)]
    pub fn of_mask(&self, mask: MaskId) -> &[Instruction] {
        &self.instructions[self.masks[mask.0].clone()]
    }

    #[inline(always)]
    pub fn of_word(&self, word: WordId) -> &[Instruction] {
        &self.instructions[self.words[word.0].clone()]
    }
}
