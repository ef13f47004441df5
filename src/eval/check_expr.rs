//! The check of expressions: each name becomes a slot, a function or one usage of a command.

use std::sync::Arc;

use ecow::EcoString;

use super::check::{Checker, is_script};
use super::program::{Call, Expr, ExprKind, KeySource, Pass, Pipeline, Slot, Stage, Step};
use super::{ever, unknown};
use crate::base::{Error, Number, Span, file, text};
use crate::commands;
use crate::runtime::{Body, Command, Value};
use crate::syntax::ast::{self, Name, Prefix};

const NOTHING: ExprKind = ExprKind::Constant(Value::None);

/// A bare word keeps its spelling, so it is a number only if it would print the same.
fn word_value(word: EcoString) -> Value {
    match (Number::parse(&word), constant(&word)) {
        (Some(Ok(number)), _) if number.to_string() == *word => number.into(),
        (_, Some(value)) if word.chars().all(char::is_lowercase) => value,
        _ => Value::Text(word),
    }
}

fn constant(name: &str) -> Option<Value> {
    let constants =
        [("true", Value::Bool(true)), ("false", Value::Bool(false)), ("none", Value::None)];
    constants
        .into_iter()
        .find(|constant| name.eq_ignore_ascii_case(constant.0))
        .map(|constant| constant.1)
}

impl Checker<'_> {
    fn slot(&self, name: &str) -> Option<Slot> {
        let global =
            || self.names.globals.get_full(name).filter(|global| *global.2).map(|global| global.0);
        self.frame.find(name).map(Slot::Local).or_else(|| global().map(Slot::Global))
    }

    pub fn variable(&mut self, name: &str, span: Span) -> Option<Slot> {
        let slot = self.slot(name);
        if slot.is_none() {
            let globals = self
                .names
                .globals
                .iter()
                .filter(|global| *global.1)
                .map(|global| global.0.as_str());
            self.fault(unknown::variable(name, self.frame.names().chain(globals)), span);
        }
        slot
    }

    /// An expression that stands as a statement.
    pub fn shown(&mut self, expr: ast::Expr) -> Expr {
        if let ast::ExprKind::Call(name, arguments) = &expr.kind
            && arguments.is_empty()
            && !self.is_callable(&name.text)
            && self.slot(&name.text).is_none()
            && unknown::stands_for_itself(&name.text)
        {
            self.fault(unknown::lone_word(&name.text), expr.span);
        }
        self.expr(expr)
    }

    fn is_callable(&self, name: &str) -> bool {
        commands::called(name).next().is_some()
            || self.names.arities.contains_key(name.to_lowercase().as_str())
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = ast::Expr>) -> Box<[Expr]> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    pub fn expr(&mut self, ast::Expr { kind, span }: ast::Expr) -> Expr {
        let kind = match kind {
            ast::ExprKind::Number(number) => ExprKind::Constant(number.into()),
            ast::ExprKind::Text(text) => ExprKind::Constant(Value::Text(text)),
            ast::ExprKind::Word(word) => {
                self.refuse_variable(&word, span);
                ExprKind::Constant(word_value(word))
            }
            ast::ExprKind::Template(parts) => ExprKind::Template(self.exprs(parts)),
            ast::ExprKind::Variable(name) => {
                self.variable(&name, span).map_or(NOTHING, ExprKind::Variable)
            }
            ast::ExprKind::List(items) => ExprKind::List(self.exprs(items)),
            ast::ExprKind::Call(name, arguments) => self.call(name, arguments, span),
            ast::ExprKind::Field(value, field) => {
                ExprKind::Field(self.expr(*value).into(), field.text)
            }
            ast::ExprKind::Index(value, index) => {
                ExprKind::Index([self.expr(*value), self.expr(*index)].into())
            }
            ast::ExprKind::Prefix(Prefix::Ever, test) => {
                let test = self.expr(*test);
                let vigil = ever::vigil(&test);
                ExprKind::Ever(test.into(), vigil)
            }
            ast::ExprKind::Prefix(prefix, operand) => {
                ExprKind::Prefix(prefix, self.expr(*operand).into())
            }
            ast::ExprKind::Chain(first, links) => {
                let first = self.expr(*first).into();
                ExprKind::Chain(
                    first,
                    links
                        .into_iter()
                        .map(|(operator, operand)| (operator, self.expr(operand)))
                        .collect(),
                )
            }
            ast::ExprKind::Pipeline(source, stages) => {
                // `(a | b) | c` is one pipeline, and so stays lazy.
                let pipeline = match self.expr(*source) {
                    Expr { kind: ExprKind::Pipeline(pipeline), .. } => *pipeline,
                    source => Pipeline { source: Some(source), stages: Vec::new() },
                };
                self.pipeline(pipeline, stages)
            }
        };
        Expr { kind, span }
    }

    /// A bare word that names a variable could be meant as either.
    fn refuse_variable(&mut self, word: &str, span: Span) {
        if self.slot(word).is_some() {
            let error = Error::new(format!("`{word}` could be the variable or just the word"));
            self.fault(error.hint(format!("write `${word}` or `\"{word}\"`")), span);
        }
    }

    fn call(&mut self, name: Name, arguments: Vec<ast::Expr>, span: Span) -> ExprKind {
        let is_usable =
            |command: &&Command| !command.is_stage() && !matches!(command.body, Body::Keyword);
        if commands::called(&name.text).any(|command| is_usable(&command)) {
            let Some(call) = self.command(&name, arguments, span, is_usable) else {
                return NOTHING;
            };
            let (is_source, kind) =
                (matches!(call.command.body, Body::Source(_)), ExprKind::Command(call.into()));
            let piped = |kind| Pipeline { source: Some(Expr { kind, span }), stages: Vec::new() };
            return if is_source { ExprKind::Pipeline(piped(kind).into()) } else { kind };
        }
        if name.text.eq_ignore_ascii_case("positions") {
            let arguments = arguments.into_iter().map(|argument| (None, argument)).collect();
            return self.pipeline(
                Pipeline { source: None, stages: Vec::new() },
                vec![ast::Stage { name, arguments, span }],
            );
        }
        if let Some((index, _, &arity)) =
            self.names.arities.get_full(name.text.to_lowercase().as_str())
        {
            if arity != arguments.len() {
                self.fault(unknown::arity(&name.text, arity, arguments.len()), span);
            }
            return ExprKind::Function(index, self.exprs(arguments));
        }
        match constant(&name.text) {
            Some(value) if arguments.is_empty() => return ExprKind::Constant(value),
            _ if arguments.is_empty() && unknown::stands_for_itself(&name.text) => {
                self.refuse_variable(&name.text, span);
                return ExprKind::Constant(Value::Text(name.text));
            }
            _ => {}
        }
        let functions = self.names.arities.keys().map(EcoString::as_str);
        let error = unknown::command(
            &name,
            span,
            self.source.text(),
            self.slot(&name.text).is_some(),
            functions,
        );
        self.fault(error, name.span);
        NOTHING
    }

    /// The usage that the arguments fit, less the literal words that chose it.
    fn usage(
        &mut self,
        name: &Name,
        arguments: &mut Vec<ast::Expr>,
        span: Span,
        is_usable: impl Fn(&&Command) -> bool,
    ) -> Option<&'static Command> {
        let literals = |command: &Command| {
            command.parameters().map_while(|parameter| parameter.literal()).collect::<Vec<_>>()
        };
        let is_word = |(argument, word): (&ast::Expr, &&str)| matches!(&argument.kind, ast::ExprKind::Word(written) if written.eq_ignore_ascii_case(word));
        let named = commands::called(&name.text)
            .filter(&is_usable)
            .map(|command| (command, literals(command)));
        let named: Vec<_> = named
            .filter(|(_, words)| {
                words.len() <= arguments.len() && arguments.iter().zip(words).all(is_word)
            })
            .collect();
        let most = named.iter().map(|(_, words)| words.len()).max().unwrap_or(0);
        let fitting = named
            .iter()
            .find(|(command, words)| words.len() == most && command.takes(arguments.len()));
        let Some(&(command, _)) = fitting else {
            let usages = commands::called(&name.text).filter(is_usable);
            let written =
                Vec::from_iter(arguments.iter().map(|argument| self.source.slice(argument.span)));
            let error = unknown::usage(&name.text, usages, &written);
            self.fault(error, span);
            return None;
        };
        arguments.drain(..most);
        Some(command)
    }

    fn command(
        &mut self,
        name: &Name,
        mut arguments: Vec<ast::Expr>,
        span: Span,
        is_usable: impl Fn(&&Command) -> bool,
    ) -> Option<Call> {
        let command = self.usage(name, &mut arguments, span, is_usable)?;
        Some(self.bind(command, arguments))
    }

    fn bind(&mut self, command: &'static Command, arguments: Vec<ast::Expr>) -> Call {
        let arguments = self.exprs(arguments);
        let known = |argument: &Expr| {
            if let ExprKind::Constant(value) = &argument.kind { Some(value.clone()) } else { None }
        };
        let constants: Option<Box<[Value]>> = arguments.iter().map(known).collect();
        if command.name() == "save" {
            let path = constants.iter().flatten().next().and_then(Value::as_text);
            self.saved.extend(path.filter(|path| is_script(path)).map(file::expand));
        }
        Call {
            command,
            spans: arguments.iter().map(|argument| argument.span).collect(),
            arguments,
            constants,
        }
    }

    fn pipeline(&mut self, mut pipeline: Pipeline, stages: Vec<ast::Stage>) -> ExprKind {
        for ast::Stage { name, arguments, span } in stages {
            if !commands::called(&name.text).any(Command::is_stage) {
                self.fault(unknown::stage(&name.text, self.is_callable(&name.text)), name.span);
                continue;
            }
            let (labels, mut arguments): (Vec<_>, Vec<_>) = arguments.into_iter().unzip();
            let Some(command) =
                self.usage(&name, &mut arguments, span, |command| command.is_stage())
            else {
                continue;
            };
            if !matches!(command.body, Body::Pass | Body::Keyed { .. }) {
                pipeline.stages.push((Stage::Command(self.bind(command, arguments)), span));
                continue;
            }
            let mark = self.frame.open();
            let fresh =
                Pass { it: self.frame.declare(&"it".into()), steps: Vec::new(), ending: None };
            let is_open = |stage: &mut (Stage, Span)| matches!(&stage.0, Stage::Pass(pass) if pass.ending.is_none());
            let mut pass = match pipeline.stages.pop_if(is_open) {
                Some((Stage::Pass(pass), _)) => Arc::into_inner(pass).unwrap_or(fresh),
                _ => fresh,
            };
            match command.body {
                Body::Keyed { key, gather } => {
                    pass.ending = Some((
                        arguments
                            .pop()
                            .map_or(KeySource::Own(key), |key| KeySource::Expr(self.expr(key))),
                        gather,
                    ));
                }
                _ => pass.steps.push((self.step(command, labels, arguments, span), span)),
            }
            self.frame.close(mark);
            pipeline.stages.push((Stage::Pass(pass.into()), span));
        }
        ExprKind::Pipeline(pipeline.into())
    }

    fn step(
        &mut self,
        command: &Command,
        labels: Vec<Option<Name>>,
        mut arguments: Vec<ast::Expr>,
        span: Span,
    ) -> Step {
        if command.name() == "positions" {
            let is_all =
                |argument: &ast::Expr| self.source.slice(argument.span).eq_ignore_ascii_case("all");
            if let Some(other) = arguments.iter().find(|argument| !is_all(argument)) {
                self.fault(Error::new("only `all` can follow `positions`"), other.span);
            }
            return Step::Positions { with_variations: !arguments.is_empty() };
        }
        if let [None] = labels[..]
            && let Some(only) = arguments.pop()
        {
            return if command.name() == "where" {
                Step::Where(self.expr(only))
            } else {
                Step::Map(self.expr(only))
            };
        }
        let mut columns = indexmap::IndexSet::new();
        for (label, cell) in labels.into_iter().zip(&arguments) {
            let column = label.map_or_else(
                || text::one_line(self.source.slice(cell.span)).as_ref().into(),
                |label| label.text,
            );
            if !columns.insert(EcoString::clone(&column)) {
                self.fault(Error::new(format!("two columns are called `{column}`")), cell.span);
            }
        }
        Step::Map(Expr {
            kind: ExprKind::Row(columns.into_iter().collect(), self.exprs(arguments)),
            span,
        })
    }
}
