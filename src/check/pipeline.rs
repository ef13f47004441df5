//! The check of pipelines. Adjacent stages that take expressions are fused into one pass.

use std::mem::{replace, take};
use std::sync::Arc;

use ecow::EcoString;
use indexmap::IndexSet;

use super::call::stands_alone;
use super::expr::FAULTY;
use super::tree::{Action, Call, Expr, ExprKind, Pass, PassStep, Pipeline, Slot, Stage, Uses};
use super::{Checker, hints};
use crate::base::{Error, Span, text};
use crate::commands;
use crate::runtime::{Body, Columns, Command, Kind, PassKind, format};
use crate::syntax::ast::{self, Name, Operator};

type Stages = Vec<(Stage, Span)>;

/// The last stage, taken off the list, if it is a pass that more steps can join.
fn open_pass(stages: &mut Stages) -> Option<Pass> {
    match stages.pop_if(|(last, _)| matches!(last, Stage::Pass(pass) if pass.ending.is_none())) {
        Some((Stage::Pass(pass), _)) => Arc::into_inner(pass),
        _ => None,
    }
}

/// `where a | where b` is `where a and b`, and so one search along a game.
fn add_step(steps: &mut Vec<PassStep>, step: PassStep) {
    let is_search = |own: &PassStep| matches!(own.action, Action::Where(_)) && !own.reads_it;
    let Some(last) = steps.pop_if(|last| is_search(last) && is_search(&step)) else {
        return steps.push(step);
    };
    let span = last.span.to(step.span);
    let [first, second] = [last, step].map(|own| match own.action {
        Action::Where(test) => Arc::into_inner(test),
        _ => None,
    });
    let both = |(first, second): (Expr, Expr)| {
        let kind = ExprKind::Chain(first.into(), [(Operator::And, second)].into());
        PassStep { action: Action::Where(Expr { kind, span }.into()), reads_it: false, span }
    };
    steps.extend(first.zip(second).map(both));
}

/// `(a | b) | c` is one pipeline, and so stays lazy.
fn continued(source: Option<Expr>) -> Pipeline {
    match source {
        Some(Expr { kind: ExprKind::Pipeline(pipeline), .. }) => *pipeline,
        source => Pipeline { source, stages: Vec::new(), columns: None },
    }
}

impl Checker<'_> {
    /// With no source, the stages are given the game in view.
    pub(super) fn pipeline(
        &mut self,
        source: Option<ast::Expr>,
        stages: Vec<ast::Stage>,
    ) -> ExprKind {
        let start = source.as_ref().map(|source| source.span);
        let mut so_far = source.map(|source| self.expr(source));
        for stage in stages {
            let span = start.unwrap_or(stage.span).to(stage.span);
            so_far = Some(Expr { kind: self.piped(so_far, stage, span), span });
        }
        so_far.map_or(FAULTY, |whole| whole.kind)
    }

    /// Any command or function is a stage too, and gets what is piped as its first argument.
    fn piped(&mut self, source: Option<Expr>, stage: ast::Stage, span: Span) -> ExprKind {
        let (name, function) = (&stage.name.text, self.names.function(&stage.name.text));
        if function.is_none() && commands::called(name).any(Command::is_stage) {
            return self.stage(continued(source), stage);
        }
        let takes_it = |usage: &Command| {
            stands_alone(usage) && usage.parameter(0).is_some() && usage.literals() == 0
        };
        if !function.map_or_else(|| commands::called(name).any(takes_it), |own| own.arity > 0) {
            if !self.poisoned.cover(name) {
                self.fault(hints::stage(name, self.is_callable(name)), stage.name.span);
            }
            return FAULTY;
        }
        let arguments = stage.arguments.into_iter().map(|(_, argument)| argument).collect();
        self.call(stage.name, source, arguments, span)
    }

    pub(super) fn with_columns<T>(
        &mut self,
        columns: Option<Columns>,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = replace(&mut self.columns, columns);
        let made = body(self);
        self.columns = outer;
        made
    }

    pub(super) fn is_column(&self, word: &str) -> bool {
        self.columns.iter().flat_map(Columns::iter).any(|column| column.as_text() == Some(word))
    }

    fn stage(&mut self, mut pipeline: Pipeline, stage: ast::Stage) -> ExprKind {
        let ast::Stage { name, arguments, block, span } = stage;
        let (labels, mut arguments): (Vec<_>, Vec<_>) = arguments.into_iter().unzip();
        let by_block =
            commands::called(&name.text).find(|usage| usage.is_stage() && block.is_some());
        let Some(command) =
            by_block.or_else(|| self.usage(&name, None, &mut arguments, span, Command::is_stage))
        else {
            return FAULTY;
        };
        if let (Some(shortcut), [], [], Some(_)) =
            (command.of_value, &arguments[..], &pipeline.stages[..], &pipeline.source)
            && pipeline.opener().is_none()
        {
            return ExprKind::Command(self.bind(shortcut, pipeline.source, arguments).into());
        }
        let outer = replace(&mut self.columns, pipeline.columns.take());
        let was_game = replace(&mut self.item_is_game, pipeline.gives_games());
        let stage = match command.body {
            Body::Pass(kind) => self.pass(&mut pipeline.stages, span, |checker| {
                (checker.action(kind, labels, arguments, block, span), None)
            }),
            Body::Keyed { .. } => self.pass(&mut pipeline.stages, span, |checker| {
                let is_keyed =
                    command.params.iter().any(|own| matches!(own.kind, Kind::Expression));
                let key = arguments.pop_if(|_| is_keyed).map(|key| Action::Key(checker.key(key)));
                (key, Some(checker.bind(command, None, arguments)))
            }),
            _ => {
                let of_games = || self.item_is_game.then(|| format::GAME_COLUMNS.clone());
                let columns = self.columns.clone().or_else(of_games);
                Stage::Command(self.bind(command, None, arguments), columns)
            }
        };
        self.item_is_game = was_game;
        pipeline.stages.push((stage, span));
        pipeline.columns = match (replace(&mut self.columns, outer), command.returns) {
            (_, Kind::Rows(columns)) => Some(Columns::of(columns.iter().copied())),
            (columns, Kind::Any) => columns,
            _ => None,
        };
        ExprKind::Pipeline(pipeline.into())
    }

    /// The open pass or a new one, with the step and the ending that `check` finds in a stage.
    fn pass(
        &mut self,
        stages: &mut Stages,
        span: Span,
        check: impl FnOnce(&mut Self) -> (Option<Action>, Option<Call>),
    ) -> Stage {
        self.scoped(|checker| {
            let it = checker.frame.declare(&"it".into());
            let fresh = || Pass { it, steps: Vec::new(), ending: None, uses: Uses::default() };
            let mut pass = open_pass(stages).unwrap_or_else(fresh);
            let outer = replace(&mut checker.uses, take(&mut pass.uses));
            checker.items_read.remove(&Slot::Local(it));
            let (action, ending) = check(checker);
            let reads_it = checker.items_read.remove(&Slot::Local(it));
            if let Some(action) = action {
                add_step(&mut pass.steps, PassStep { action, reads_it, span });
            }
            (pass.ending, pass.uses) = (ending, replace(&mut checker.uses, outer));
            checker.uses.add(&pass.uses);
            Stage::Pass(pass.into())
        })
    }

    fn action(
        &mut self,
        kind: PassKind,
        labels: Vec<Option<Name>>,
        mut arguments: Vec<ast::Expr>,
        block: Option<ast::Block>,
        span: Span,
    ) -> Option<Action> {
        Some(match (kind, &labels[..]) {
            (PassKind::Positions, _) => {
                Action::Positions { with_variations: self.is_all(arguments.first()) }
            }
            (PassKind::Where, _) => Action::Where(self.test(arguments.pop()?).into()),
            (PassKind::Find, _) => Action::Find(self.test(arguments.pop()?).into()),
            (PassKind::Edit, _) => {
                let outer = self.frame.seal();
                let body = self.block(block.unwrap_or_default());
                self.frame.unseal(outer);
                Action::Edit(body)
            }
            (PassKind::Map, [None]) => {
                let value = self.cell(arguments.pop()?);
                self.columns = None;
                Action::Map(value)
            }
            (PassKind::Map, _) => Action::Map(Expr { kind: self.row(labels, arguments), span }),
        })
    }

    fn test(&mut self, test: ast::Expr) -> Expr {
        let test = self.expr(test);
        self.refuse_constant_test(&test);
        test
    }

    fn key(&mut self, key: ast::Expr) -> Expr {
        let name = if let ast::ExprKind::Text(text) = &key.kind { Some(&**text) } else { None };
        let column = name.or(key.lone_name()).filter(|name| self.is_column(name));
        let (error, span) = match (column, hints::descending(&key, |name| self.is_column(name))) {
            (Some(column), _) => (hints::column_as_key(column), key.span),
            (_, Some(fault)) => fault,
            _ => {
                let key = self.expr(key);
                self.refuse_tag_name(&key);
                return key;
            }
        };
        self.fault(error, span);
        Expr { kind: FAULTY, span }
    }

    /// A column with no label, which may have been meant as a tag if it is a bare word.
    fn cell(&mut self, cell: ast::Expr) -> Expr {
        let (is_bare, cell) = (self.plain_word(&cell).is_some(), self.expr(cell));
        if is_bare {
            self.refuse_tag_name(&cell);
        }
        cell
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
        let (mut names, mut checked) = (IndexSet::<EcoString>::new(), Vec::new());
        for (label, cell) in labels.into_iter().zip(cells) {
            let has_label = label.is_some();
            let name = match (label, &cell.kind) {
                (Some(label), _) => label.text,
                (None, ast::ExprKind::Field(_, field)) => field.text.clone(),
                (None, _) => text::one_line(self.source.slice(cell.span)).as_ref().into(),
            };
            if let Some(name) = names.replace(name) {
                let error = Error::new(format!("two columns are called `{name}`"));
                self.fault(error.hint("give one a name of its own: `name: …`"), cell.span);
            }
            checked.push(if has_label { self.expr(cell) } else { self.cell(cell) });
        }
        let columns = Columns::of(names);
        self.columns = Some(columns.clone());
        ExprKind::Row(columns, checked.into(), true)
    }
}
