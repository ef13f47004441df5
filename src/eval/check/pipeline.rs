//! The check of pipelines. Adjacent stages that take expressions are fused into one pass.

use std::sync::Arc;

use ecow::EcoString;
use indexmap::IndexSet;

use super::{Checker, unknown};
use crate::base::{Error, Span, text};
use crate::commands::{self, TALLY_COLUMNS};
use crate::eval::program::{Expr, ExprKind, KeySource, Pass, Pipeline, Stage, Step};
use crate::runtime::{Body, Command};
use crate::syntax::ast::{self, Name};

type Stages = Vec<(Stage, Span)>;

/// The last stage, taken off the list, if it is a pass that more steps can join.
fn open_pass(stages: &mut Stages) -> Option<Pass> {
    match stages.pop_if(|(last, _)| matches!(last, Stage::Pass(pass) if pass.ending.is_none())) {
        Some((Stage::Pass(pass), _)) => Arc::into_inner(pass),
        _ => None,
    }
}

impl Checker<'_> {
    /// With no source, the stages are given the game in view.
    pub(super) fn pipeline(
        &mut self,
        source: Option<ast::Expr>,
        stages: Vec<ast::Stage>,
    ) -> ExprKind {
        let mut pipeline = match source.map(|source| self.expr(source)) {
            // `(a | b) | c` is one pipeline, and so stays lazy.
            Some(Expr { kind: ExprKind::Pipeline(pipeline), .. }) => *pipeline,
            source => Pipeline { source, stages: Vec::new() },
        };
        self.with_columns(Vec::new(), |checker| {
            stages.into_iter().for_each(|stage| checker.stage(stage, &mut pipeline.stages));
        });
        ExprKind::Pipeline(pipeline.into())
    }

    pub(super) fn with_columns<T>(
        &mut self,
        columns: Vec<EcoString>,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.columns, columns);
        let made = body(self);
        self.columns = outer;
        made
    }

    pub(super) fn is_column(&self, word: &str) -> bool {
        self.columns.iter().any(|column| column == word)
    }

    fn stage(&mut self, ast::Stage { name, arguments, span, .. }: ast::Stage, stages: &mut Stages) {
        if !commands::called(&name.text).any(Command::is_stage) {
            return self.fault(unknown::stage(&name.text, self.is_callable(&name.text)), name.span);
        }
        let (labels, mut arguments): (Vec<_>, Vec<_>) = arguments.into_iter().unzip();
        let Some(command) = self.usage(&name, &mut arguments, span, Command::is_stage) else {
            return;
        };
        let stage = match command.body {
            Body::Pass => self.pass(stages, |checker, pass| {
                pass.steps.push((checker.step(command, labels, arguments, span), span));
            }),
            Body::Keyed { key: own, gather } => self.pass(stages, |checker, pass| {
                let is_keyed = command
                    .params
                    .iter()
                    .any(|p| matches!(p.kind, crate::runtime::Kind::Expression));
                let key =
                    arguments.pop_if(|_| is_keyed).map(|key| KeySource::Expr(checker.expr(key)));
                pass.call = Some(checker.bind(command, arguments));
                pass.ending = Some((key.unwrap_or(KeySource::Own(own)), gather));
            }),
            _ => Stage::Command(self.bind(command, arguments)),
        };
        if name.is("tally") || name.is("explore") {
            self.columns = TALLY_COLUMNS.map(EcoString::from).into();
        }
        stages.push((stage, span));
    }

    /// The open pass or a new one, after `extend` has added to it with `$it` in scope.
    fn pass(&mut self, stages: &mut Stages, extend: impl FnOnce(&mut Self, &mut Pass)) -> Stage {
        self.scoped(|checker| {
            let it = checker.frame.declare(&"it".into());
            let mut pass =
                open_pass(stages).unwrap_or(Pass { it, steps: vec![], ending: None, call: None });
            extend(checker, &mut pass);
            Stage::Pass(pass.into())
        })
    }

    fn step(
        &mut self,
        command: &Command,
        labels: Vec<Option<Name>>,
        mut arguments: Vec<ast::Expr>,
        span: Span,
    ) -> Step {
        match (command.name, &labels[..]) {
            ("positions", _) => Step::Positions { with_variations: self.is_all(arguments.first()) },
            ("where", _) => Step::Where(self.test(arguments.remove(0))),
            (_, [None]) => {
                let value = self.expr(arguments.remove(0));
                self.columns.clear();
                Step::Map(value)
            }
            _ => Step::Map(Expr { kind: self.row(labels, arguments), span }),
        }
    }

    fn test(&mut self, test: ast::Expr) -> Expr {
        if let Some(word) = self.plain_word(&test).filter(|word| !self.is_column(word)) {
            self.fault(unknown::no_test(word), test.span);
        }
        self.expr(test)
    }

    fn is_all(&mut self, argument: Option<&ast::Expr>) -> bool {
        let Some(argument) = argument else { return false };
        if !argument.literal().is_some_and(|word| word.eq_ignore_ascii_case("all")) {
            self.fault(Error::new("only `all` can follow `positions`"), argument.span);
        }
        true
    }

    /// A column with no label is named after its field, or else by its expression.
    fn row(&mut self, labels: Vec<Option<Name>>, cells: Vec<ast::Expr>) -> ExprKind {
        let mut columns = IndexSet::<EcoString>::new();
        for (label, cell) in labels.into_iter().zip(&cells) {
            let column = match (label, &cell.kind) {
                (Some(label), _) => label.text,
                (None, ast::ExprKind::Field(_, field)) => field.text.clone(),
                (None, _) => text::one_line(self.source.slice(cell.span)).as_ref().into(),
            };
            if let Some(column) = columns.replace(column) {
                let error = Error::new(format!("two columns are called `{column}`"));
                self.fault(error.hint("give one a name of its own: `name: …`"), cell.span);
            }
        }
        let cells = self.exprs(cells);
        self.columns = columns.into_iter().collect();
        ExprKind::Row(self.columns.as_slice().into(), cells)
    }
}
