//! Commands on symbols: by their kernels, or by their bodies if they read no position.

use std::ops::Range;

use super::Tracer;
use super::symbol::{LineMove, Symbol, Whole};
use crate::chess::Bitboard;
use crate::plan::node::{MaskOp, WordId, WordOp};
use crate::plan::variables::is_large;
use crate::runtime::{
    Args, Body, Command, Dependency, Kernel, Kind, Meaning, Reads, Session, Value,
};
use crate::syntax::ast::Operator;

/// An argument that a kernel must know is gone through case by case, if it has no more than these.
const MOST_KERNELS: usize = 16;

impl Tracer<'_, '_> {
    pub(super) fn command(
        &mut self,
        command: &'static Command,
        arguments: Vec<Symbol>,
    ) -> Option<Symbol> {
        let Body::Read(read) = command.body else { return None };
        let known: Option<Vec<_>> = arguments.iter().map(|own| own.known().cloned()).collect();
        // The leapers of `reach` may take long, and a command with no argument may tell a setting.
        let is_pure = matches!(command.reads, Reads::Always(Dependency::NOTHING))
            && !arguments.is_empty()
            && !command.params.iter().any(|param| matches!(param.kind, Kind::Leaper));
        let body = move |session: &Session, values: &[Value]| match values
            .iter()
            .find(|value| is_large(value))
        {
            Some(large) => Err(large.is_not("a small number")),
            None => read(session, &mut Args::new(values, &[])),
        };
        match (command.reduces, &arguments[..]) {
            _ if is_pure && known.is_some() => self.apply(&arguments, body),
            (Some(how), [list @ (Symbol::Squares(_) | Symbol::Length(_))]) => {
                self.reduce(how, list, &[], 0)
            }
            (Some(how), [first, rest @ ..])
                if !rest.is_empty() && arguments.iter().all(|own| self.whole(own).is_some()) =>
            {
                rest.iter().try_fold(first.clone(), |best, next| self.extreme(how, &best, next))
            }
            _ if command.kernel.is_some() => self.by_kernel(command, arguments),
            _ if is_pure => self.apply(&arguments, body),
            _ if matches!(command.reads, Reads::Always(Dependency::TAGS)) => {
                let (values, is_mirrored) = (known?, self.is_mirrored);
                Some(self.fact(command.returns, move |session, _| {
                    let flip = |session: &mut Session| is_mirrored.then(|| session.view.mirror());
                    flip(session);
                    let answer = body(session, &values);
                    flip(session);
                    answer
                }))
            }
            _ => None,
        }
    }

    fn by_kernel(&mut self, command: &'static Command, arguments: Vec<Symbol>) -> Option<Symbol> {
        let (mut squares, mut values) = (Vec::new(), Vec::new());
        for (at, argument) in arguments.iter().enumerate() {
            match (command.parameter(at)?.kind, argument) {
                (kind @ (Kind::Square | Kind::Squares), _) => {
                    squares.push(self.argument(argument, kind)?)
                }
                (_, Symbol::Known(value)) => values.push(value.clone()),
                _ => {
                    let (place, cases) = self.cases(argument)?;
                    (cases.len() <= MOST_KERNELS).then_some(())?;
                    return self.by_cases(place, &cases, &|tracer, value| {
                        let mut arguments = arguments.clone();
                        arguments[at] = Symbol::Known(value.clone());
                        tracer.by_kernel(command, arguments)
                    });
                }
            }
        }
        self.kernel_answer(command, values, &squares)
    }

    fn kernel_answer(
        &mut self,
        command: &'static Command,
        values: Vec<Value>,
        squares: &[WordId],
    ) -> Option<Symbol> {
        let kernels = self.kernels_for(command, values)?;
        if !self.formula.kernels[kernels.start].narrows {
            return self.answer_of_all(kernels, squares);
        }
        let all = self.kernel_answer(command, Vec::new(), squares)?;
        let kept = self.answer(kernels.start, &[])?;
        self.binary(all, Operator::Intersect, kept)
    }

    /// The places of the kernel and its conjuncts, which are made only once.
    fn kernels_for(
        &mut self,
        command: &'static Command,
        values: Vec<Value>,
    ) -> Option<Range<usize>> {
        let is_it = |(own, given, _): &&(&Command, Vec<Value>, _)| {
            std::ptr::eq(*own, command)
                && given.len() == values.len()
                && given.iter().zip(&values).all(|(a, b)| a.is_identical(b))
        };
        if let Some((.., kernels)) = self.calls.iter().find(is_it) {
            return Some(kernels.clone());
        }
        let mut kernel = command.kernel?(self.session, &mut Args::new(&values, &[])).ok()?;
        let (first, conjuncts) =
            (self.formula.kernels.len(), std::mem::take(&mut kernel.conjuncts));
        self.formula.kernels.extend([kernel].into_iter().chain(conjuncts));
        self.calls.push((command, values, first..self.formula.kernels.len()));
        Some(first..self.formula.kernels.len())
    }

    fn answer_of_all(&mut self, mut kernels: Range<usize>, squares: &[WordId]) -> Option<Symbol> {
        let first = self.answer(kernels.next()?, squares)?;
        kernels.try_fold(first, |so_far, kernel| {
            let next = self.answer(kernel, squares)?;
            let both = (self.truth(&so_far)?, self.truth(&next)?);
            Some(Symbol::Truth(self.formula.and(both.0, both.1)))
        })
    }

    /// What `trace` finds for the case that is at this place.
    fn by_cases(
        &mut self,
        place: WordId,
        cases: &[Value],
        trace: &dyn Fn(&mut Self, &Value) -> Option<Symbol>,
    ) -> Option<Symbol> {
        let (last, others) = cases.split_last()?;
        let number = self.formula.number(others.len() as i64);
        let is_last = self.formula.mask(MaskOp::Equal(place, number));
        self.deeper(|tracer| match others {
            [] => trace(tracer, last),
            _ => tracer.branch(
                is_last,
                |own| trace(own, last),
                |own| own.by_cases(place, others, trace),
            ),
        })
    }

    pub(super) fn run(&mut self, kernel: Kernel, squares: &[WordId]) -> Option<Symbol> {
        self.formula.kernels.push(kernel);
        self.answer(self.formula.kernels.len() - 1, squares)
    }

    /// For a kernel that looks at a move, which is seen as it was when it was asked for.
    pub(super) fn run_as(
        &mut self,
        is_mirrored: bool,
        kernel: Kernel,
        squares: &[WordId],
    ) -> Option<Symbol> {
        let outer = std::mem::replace(&mut self.is_mirrored, is_mirrored);
        let answer = self.run(kernel, squares);
        self.is_mirrored = outer;
        answer
    }

    fn answer(&mut self, kernel: usize, squares: &[WordId]) -> Option<Symbol> {
        let (all, is_mirrored) = (self.set(Bitboard::FULL), self.is_mirrored);
        let squares = [0, 1].map(|at| squares.get(at).copied().unwrap_or(all));
        let word = self.formula.word(WordOp::Kernel { kernel, squares, is_mirrored });
        let is_true = self.formula.any(word);
        Some(match self.formula.kernels[kernel].meaning.clone() {
            Meaning::Truth => Symbol::Truth(is_true),
            Meaning::Possibility => {
                self.doubt(is_true);
                Symbol::Known(false.into())
            }
            Meaning::Number(range) => Symbol::Number(Whole::new(word, range)?),
            Meaning::Square => Symbol::Square(word),
            Meaning::Squares => Symbol::Squares(vec![word]),
            Meaning::Choice(values) => Symbol::Choice(word, values.into()),
            Meaning::Moves(most) => Symbol::Length(Whole::new(word, 0..=most)?),
            Meaning::Move(ahead) => Symbol::Move(LineMove { ahead, is_mirrored, exists: is_true }),
        })
    }
}
