//! What a name calls: one usage of a command, a function, or nothing but itself.

use super::expr::{FAULTY, constant};
use super::{Checker, is_script, unknown, usage};
use crate::base::{Span, file};
use crate::commands;
use crate::eval::program::{Call, Expr, ExprKind, Pipeline};
use crate::runtime::{Body, Command, Value};
use crate::syntax::ast::{self, Name};

/// Whether it can stand as a value, and needs nothing piped in.
fn stands_alone(command: &Command) -> bool {
    !command.is_stage() && !matches!(command.body, Body::Keyword)
}

impl Checker<'_> {
    pub(super) fn is_callable(&self, name: &str) -> bool {
        commands::called(name).next().is_some() || self.names.function(name).is_some()
    }

    pub(super) fn call(&mut self, name: Name, arguments: Vec<ast::Expr>, span: Span) -> ExprKind {
        if name.is("ever") && arguments.len() == 1 {
            let test = Box::new(self.exprs(arguments).into_vec().remove(0));
            let vigil = crate::eval::ever::vigil(&test);
            return ExprKind::Ever(test, vigil);
        }
        if commands::called(&name.text).any(stands_alone) {
            return self.command(&name, arguments, span).unwrap_or(FAULTY);
        }
        if name.is("positions") {
            let arguments = arguments.into_iter().map(|argument| (None, argument)).collect();
            return self.pipeline(None, vec![ast::Stage { name, arguments, block: None, span }]);
        }
        let is_word = arguments.is_empty() && unknown::stands_for_itself(&name.text);
        match (self.names.function(&name.text), constant(&name.text)) {
            (Some((index, arity)), _) if arity == arguments.len() => {
                return ExprKind::Function(index, self.exprs(arguments));
            }
            (_, Some(value)) if arguments.is_empty() => return ExprKind::Constant(value),
            _ if is_word => {
                self.refuse_bare_variable(&name.text, span);
                return ExprKind::Constant(Value::Text(name.text));
            }
            _ if self.doubts.cover(&name.text) => {}
            (Some((_, arity)), _) => {
                self.fault(usage::wrong_arity(&name.text, arity, arguments.len()), span);
            }
            (None, _) if self.slot(&name.text).is_some() => {
                self.fault(unknown::bare_variable(&name.text), name.span);
            }
            (None, _) => {
                let before = self.source.text()[..span.range().start].trim_end();
                let is_compared = ["==", "!=", " like"].iter().any(|sign| before.ends_with(sign));
                let functions = self.names.function_names();
                let error = match is_compared && arguments.is_empty() {
                    true => unknown::compared_word(&name.text, functions),
                    false => unknown::command(&name.text, self.source.slice(span), functions),
                };
                self.fault(error, name.span);
            }
        }
        FAULTY
    }

    fn command(&mut self, name: &Name, mut rest: Vec<ast::Expr>, span: Span) -> Option<ExprKind> {
        let command = self.usage(name, &mut rest, span, stands_alone)?;
        let kind = ExprKind::Command(self.bind(command, rest).into());
        Some(match command.body {
            // Even alone, `games` is a pipeline, so that it streams.
            Body::Source(_) => {
                let source = Some(Expr { kind, span });
                ExprKind::Pipeline(Pipeline { source, stages: Vec::new() }.into())
            }
            _ => kind,
        })
    }

    /// The usage that the arguments fit. It takes from them the literal words that chose it.
    pub(super) fn usage(
        &mut self,
        name: &Name,
        arguments: &mut Vec<ast::Expr>,
        span: Span,
        can_stand_here: fn(&Command) -> bool,
    ) -> Option<&'static Command> {
        let usages: Vec<_> = commands::called(&name.text).filter(|c| can_stand_here(c)).collect();
        if name.is("load") || name.is("save") {
            let written = arguments.iter().map(|argument| self.source.slice(argument.span));
            if let Some(error) = unknown::spaced_path(&Vec::from_iter(written)) {
                self.fault(error, span);
                return None;
            }
        }
        if let Some((command, literals)) = usage::fitting(&usages, arguments) {
            arguments.drain(..literals);
            return Some(command);
        }
        if !self.doubts.names.contains(name.text.as_str()) {
            let written = arguments.iter().map(|argument| self.source.slice(argument.span));
            self.fault(usage::unfit(&name.text, &usages, &Vec::from_iter(written)), span);
        }
        None
    }

    pub(super) fn bind(&mut self, command: &'static Command, arguments: Vec<ast::Expr>) -> Call {
        if command.name == "save" {
            let path = arguments.first().and_then(ast::Expr::literal);
            self.saved.extend(path.filter(|path| is_script(path)).map(file::expand));
        }
        let arguments = self.exprs(arguments);
        let known = |argument: &Expr| match &argument.kind {
            ExprKind::Constant(value) => Some(value.clone()),
            _ => None,
        };
        Call {
            command,
            spans: arguments.iter().map(|argument| argument.span).collect(),
            constants: arguments.iter().map(known).collect(),
            arguments,
        }
    }
}
