//! A formula's words in runs of instructions. Only a word that is wanted in several places, or only in
//! some lanes, has a run of its own, and so must be asked whether it has been done.

use std::ops::Range;

use super::formula::{Formula, MaskId, MaskOp, WordId, WordOp};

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
}

/// How the nodes that count use a word.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Never,
    InRun,
    Apart,
}

fn compared(op: MaskOp) -> Vec<WordId> {
    match op {
        MaskOp::Any(a) | MaskOp::Among(a, _) => vec![a],
        MaskOp::Equal(a, b) | MaskOp::Less(a, b) => vec![a, b],
        _ => Vec::new(),
    }
}

/// Those that it wants in all its lanes.
fn operands(op: WordOp) -> Vec<WordId> {
    match op {
        WordOp::Unary(_, a) | WordOp::Lookup(_, a) => vec![a],
        WordOp::Binary(_, a, b) | WordOp::Kernel { squares: [a, b], .. } => vec![a, b],
        _ => Vec::new(),
    }
}

/// How each word is used by what the `roots` depend on, and which masks those are.
fn uses(formula: &Formula, roots: &[MaskId]) -> (Vec<Use>, Vec<bool>) {
    let mut uses = vec![Use::Never; formula.words.len()];
    let mut is_seen = vec![false; formula.masks.len()];
    let (mut masks, mut words) = (roots.to_vec(), Vec::new());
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
                op => words.extend(operands(op).into_iter().map(|own| (own, Use::InRun))),
            }
            continue;
        }
        let Some(MaskId(mask)) = masks.pop() else { return (uses, is_seen) };
        match formula.masks[mask] {
            _ if std::mem::replace(&mut is_seen[mask], true) => {}
            MaskOp::Not(a) => masks.push(a),
            MaskOp::And(a, b) | MaskOp::Or(a, b) => masks.extend([a, b]),
            op => words.extend(compared(op).into_iter().map(|own| (own, Use::InRun))),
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
                    own.add(formula, &uses, operands(op), Instruction::Fill(WordId(word), op))
                }
                (_, Use::InRun) => {}
            }
            own.words.push(start..own.instructions.len());
        }
        for (&op, is_used) in formula.masks.iter().zip(is_used) {
            let (start, words) = (own.instructions.len(), compared(op));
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
                (WordOp::Constant(_), _) => {}
                (op, Use::InRun) => {
                    self.add(formula, uses, operands(op), Instruction::Fill(word, op))
                }
                _ => self.instructions.push(Instruction::Need(word)),
            }
        }
        self.instructions.push(last);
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
