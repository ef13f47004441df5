//! `where` on symbols. Its tests are traced just once, with a stand-in for the item.

use std::mem::replace;

use super::symbol::{LegalMove, Symbol, Whole};
use super::{Steps, Tracer};
use crate::plan::node::{ALWAYS, Item, MaskId, NEVER, WordOp};
use crate::plan::transpose::Transposer;
use crate::runtime::ops::{Field, LegalField, MoveEnd};
use crate::runtime::{Meaning, Value};

impl Tracer<'_, '_> {
    /// The items of a list that pass all these steps, each of which is a `where`.
    pub(super) fn chosen(&mut self, list: &Symbol, steps: Steps) -> Option<Symbol> {
        match list {
            Symbol::Length(count) => self.chosen_moves(*count, steps),
            _ => {
                let (parts, item) = (self.parts(list)?, self.formula.new_item()?);
                let square = Symbol::Square(self.formula.word(WordOp::Item(item)));
                let (passes, doubt) = self.tried(square, steps)?;
                let all = self.union(&parts);
                let doubtful = self.transposing(item, |own| own.passing(all, doubt))??;
                let doubt = self.formula.any(doubtful);
                self.doubt(doubt);
                let each = |own: &mut Transposer| {
                    parts.iter().map(|&set| own.passing(set, passes)).collect::<Option<_>>()
                };
                self.transposing(item, each)?.map(Symbol::Squares)
            }
        }
    }

    /// Where an item passes, and where that is in doubt.
    fn tried(&mut self, item: Symbol, steps: Steps) -> Option<(MaskId, MaskId)> {
        let outer = replace(&mut self.doubt, NEVER);
        let [fails, passes] = [false, true].map(|truth| Symbol::Known(truth.into()));
        let passes = self.send(steps, (fails, item), &|_, _, _| Some(passes.clone()));
        let doubt = replace(&mut self.doubt, outer);
        Some((self.truth(&passes?)?, doubt))
    }

    fn transposing<T>(&mut self, item: Item, work: impl FnOnce(&mut Transposer) -> T) -> Option<T> {
        let mut transposer = Transposer::new(&mut self.formula, item);
        let made = work(&mut transposer);
        self.cells = self.cells.checked_sub(transposer.cells)?;
        Some(made)
    }

    /// Moves are counted from a set to a set, so each test must be of just one of their ends.
    fn chosen_moves(&mut self, count: Whole, steps: Steps) -> Option<Symbol> {
        let WordOp::Kernel { kernel, squares, is_mirrored } = self.formula.words[count.word.0]
        else {
            return None;
        };
        let Meaning::Moves(_) = self.formula.kernels[kernel].meaning else { return None };
        let items = [self.formula.new_item()?, self.formula.new_item()?];
        let [from, to] = items.map(|item| self.formula.word(WordOp::Item(item)));
        let m = Symbol::LegalMove(LegalMove { from, to, is_mirrored });
        let (passes, doubt) = self.tried(m, steps)?;
        let mut between = |test| {
            let (from, left) = self.transposing(items[0], |own| own.narrowed(squares[0], test))?;
            let (to, left) = self.transposing(items[1], |own| own.narrowed(squares[1], left))?;
            let is_apart = !self.formula.of_word(to).items.has(items[0]);
            let is_exact = is_apart && left == ALWAYS;
            Some(([from, if is_apart { to } else { squares[1] }], is_exact))
        };
        let ((squares, true), (doubtful, _)) = (between(passes)?, between(doubt)?) else {
            return None;
        };
        let [from, to] = doubtful.map(|set| self.formula.any(set));
        let doubt = self.formula.and(from, to);
        self.doubt(doubt);
        let word = self.formula.word(WordOp::Kernel { kernel, squares, is_mirrored });
        Some(Symbol::Length(Whole { word, ..count }))
    }

    /// A field of the stand-in for a move.
    pub(super) fn of_legal_move(&mut self, m: LegalMove, field: &Field) -> Option<Symbol> {
        let LegalField { end, kernel, exception } = field.of_legal_moves()?;
        if let Some(exception) = exception {
            self.run_as(m.is_mirrored, exception, &[])?;
        }
        let Some(end) = end else { return Some(Symbol::Known(Value::None)) };
        let square = if end == MoveEnd::From { m.from } else { m.to };
        match kernel {
            Some(kernel) => self.run_as(m.is_mirrored, kernel, &[square]),
            None => Some(Symbol::Square(square)),
        }
    }
}
