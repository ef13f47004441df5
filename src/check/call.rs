//! What a name calls: a function, one usage of a command, or nothing but itself.

use super::expr::{FAULTY, constant, typed_word};
use super::tree::{Call, Expr, ExprKind, Pipeline};
use super::{Checker, hints, usage};
use crate::base::{Error, Span, file, text};
use crate::commands;
use crate::runtime::ops::Field;
use crate::runtime::{Args, Body, Command, Dependency, Kind, Parameter, PassKind, Reads, Value};
use crate::syntax::ast::{self, Name};

/// Whether it can stand as a value, and needs nothing piped in.
pub(super) fn stands_alone(command: &Command) -> bool {
    !command.is_stage() && !matches!(command.body, Body::Keyword)
}

/// Whether a word here would be taken for its letters unseen, so that `length moves` gave 5, or
/// `edit { tag ECO eco }` spoilt every game.
fn takes_any_word(command: &Command, place: usize, is_in_edit: bool) -> bool {
    let is_pure = matches!(
        (command.body, command.reads),
        (Body::Read(_), Reads::Always(Dependency::NOTHING))
    );
    (is_pure || is_in_edit && command.body.changes_game())
        && command.parameter(place).is_some_and(|own| matches!(own.kind, Kind::Any | Kind::Text))
}

impl Checker<'_> {
    pub(super) fn is_callable(&self, name: &str) -> bool {
        commands::called(name).next().is_some() || self.names.function(name).is_some()
    }

    /// A call, whose first argument may have been piped in.
    pub(super) fn call(
        &mut self,
        name: Name,
        piped: Option<Expr>,
        arguments: Vec<ast::Expr>,
        span: Span,
    ) -> ExprKind {
        let (function, given) = (self.names.function(&name.text), arguments.len());
        let given = given + usize::from(piped.is_some());
        if let Some(function) = function.filter(|function| function.arity == given) {
            self.uses.calls.push(function.index);
            if !function.gives_value && self.statement_span != span {
                self.fault(hints::no_value(&name.text), span);
            }
            let arguments = piped.into_iter().chain(self.exprs(arguments));
            return ExprKind::Function(function.index, arguments.collect());
        }
        let usages = || commands::called(&name.text).filter(|_| function.is_none());
        if usages().any(stands_alone) {
            return self.command(&name, piped, arguments, span).unwrap_or(FAULTY);
        }
        if usages().any(|usage| matches!(usage.body, Body::Pass(PassKind::Positions))) {
            let arguments = arguments.into_iter().map(|argument| (None, argument)).collect();
            return self.pipeline(None, vec![ast::Stage { name, arguments, block: None, span }]);
        }
        match (function, constant(&name.text)) {
            (_, Some(value)) if given == 0 => return ExprKind::Constant(value),
            _ if given == 0 && hints::stands_for_itself(&name.text) => {
                self.refuse_bare_variable(&name.text, span);
                return ExprKind::Constant(typed_word(name.text));
            }
            _ if self.poisoned.cover(&name.text) => {}
            (Some(function), _) => {
                self.fault(usage::wrong_arity(&name.text, function.arity, given), span);
            }
            (None, _) if self.slot(&name.text).is_some() => {
                self.fault(hints::bare_variable(&name.text), name.span);
            }
            (None, _) => self.unknown(&name, given, span),
        }
        FAULTY
    }

    fn unknown(&mut self, name: &Name, given: usize, span: Span) {
        let before = self.source.text()[..span.range().start].trim_end();
        let is_compared = ["==", "!=", " like"].iter().any(|sign| before.ends_with(sign));
        let functions = self.names.function_names();
        let error = match is_compared && given == 0 {
            true => hints::compared_word(&name.text, functions),
            false => hints::command(&name.text, self.source.slice(span), given, functions),
        };
        self.fault(error, name.span);
    }

    fn command(
        &mut self,
        name: &Name,
        piped: Option<Expr>,
        mut rest: Vec<ast::Expr>,
        span: Span,
    ) -> Option<ExprKind> {
        let command = self.usage(name, piped.as_ref(), &mut rest, span, stands_alone)?;
        let call = self.bind(command, piped, rest);
        self.refuse_tautology(&call);
        Some(match command.body {
            Body::Quantifier(quantifier) => {
                let mut arguments = call.arguments.into_vec();
                let test = arguments.pop()?;
                self.refuse_constant_test(&test);
                ExprKind::Quantified(quantifier, arguments.pop().map(Box::new), test.into())
            }
            // Even alone, `games` is a pipeline, so that it streams.
            Body::Source(_) => {
                let source = Some(Expr { kind: ExprKind::Command(call.into()), span });
                ExprKind::Pipeline(Pipeline { source, stages: Vec::new(), columns: None }.into())
            }
            _ => ExprKind::Command(call.into()),
        })
    }

    /// The usage that the arguments fit. It takes from them the literal words that chose it.
    pub(super) fn usage(
        &mut self,
        name: &Name,
        piped: Option<&Expr>,
        arguments: &mut Vec<ast::Expr>,
        span: Span,
        can_stand_here: fn(&Command) -> bool,
    ) -> Option<&'static Command> {
        let usages: Vec<_> = commands::called(&name.text).filter(|c| can_stand_here(c)).collect();
        let written = || {
            let spans = piped.map(|piped| piped.span).into_iter();
            let spans = spans.chain(arguments.iter().map(|argument| argument.span));
            Vec::from_iter(spans.map(|span| self.source.slice(span)))
        };
        let takes_one_file = |usage: &&Command| {
            usage.params.first().is_some_and(|first| {
                matches!(first.kind, Kind::File | Kind::Loadable | Kind::NewFile) && !first.repeats
            })
        };
        let error = match usage::fitting(&usages, piped.is_some(), arguments) {
            _ if usages.iter().any(takes_one_file)
                && let Some(error) = hints::spaced_path(&written()) =>
            {
                error
            }
            Some((command, literals)) => {
                arguments.drain(..literals);
                return Some(command);
            }
            None if self.poisoned.names.contains(name.text.as_str()) => return None,
            None => usage::unfit(&name.text, &usages, &written()),
        };
        self.fault(error, span);
        None
    }

    pub(super) fn bind(
        &mut self,
        command: &'static Command,
        piped: Option<Expr>,
        written: Vec<ast::Expr>,
    ) -> Call {
        self.uses.is_random |=
            matches!(command.reads, Reads::Always(dependency) if dependency.is_random());
        self.uses.lists_globals |= command.lists_globals;
        let mut call = Call { command, arguments: Box::default(), hints: Vec::new() };
        call.hints
            .extend(piped.as_ref().and_then(|piped| Some((piped.span, hints::piped(command)?))));
        let mut arguments = Vec::from_iter(piped);
        for argument in written {
            let names_file =
                |own: Parameter| matches!(own.kind, Kind::File | Kind::NewFile | Kind::Topic);
            let hint = self
                .bracket_hint(&argument)
                .filter(|_| !command.parameter(arguments.len()).is_some_and(names_file));
            let span = argument.span;
            if hint.is_some() && takes_any_word(command, arguments.len(), self.frame.is_in_edit()) {
                self.fault(hints::bare_command(self.source.slice(span)), span);
            }
            let hint = self.quotes_hint(command, &arguments, &argument).or(hint);
            call.hints.extend(hint.clone().map(|hint| (span, hint)));
            let (mut argument, parameter) =
                (self.expr(argument), command.parameter(arguments.len()));
            if let (ExprKind::Constant(value), Some(parameter)) = (&mut argument.kind, parameter) {
                match parameter.prepare(value, span) {
                    Ok(prepared) => *value = prepared,
                    Err(error) => self.fault(error.maybe_hint(hint), span),
                }
                self.letters.note(value, span.range().end);
                let path = value.as_text().filter(|_| matches!(parameter.kind, Kind::NewFile));
                self.saved
                    .extend(path.filter(|path| file::is_named_as_script(path)).map(file::expand));
            }
            arguments.push(argument);
        }
        Call { arguments: arguments.into(), ..call }
    }

    /// `comment Good move` and `save my game` fail at their last word, which can only be an option.
    fn quotes_hint(&self, command: &Command, before: &[Expr], word: &ast::Expr) -> Option<String> {
        let [only] = before else { return None };
        let kinds = [command.parameter(0)?.kind, command.parameter(1)?.kind];
        let both = self.source.slice(only.span.to(word.span));
        (matches!(kinds, [Kind::Text | Kind::NewFile, Kind::Word])
            && !both.contains(['"', '\'', '$', '(', '.']))
        .then(|| format!("several words go in quotes: {}", text::quoted(both)))
    }

    /// `play best` and `at lastmove.to` fail, because a bare argument is only a word.
    fn bracket_hint(&self, argument: &ast::Expr) -> Option<String> {
        let ast::ExprKind::Word(word) = &argument.kind else { return None };
        let name = match word.split_once('.') {
            Some((name, field)) if Field::named(field).is_built_in() => name,
            _ => word,
        };
        let gives_value = |usage: &Command| matches!(usage.body, Body::Read(_)) && usage.accepts(0);
        let is_call =
            commands::called(name).any(gives_value) || self.names.function(name).is_some();
        is_call.then(|| format!("for its value, write `({word})`"))
    }

    /// The value of a call that gives the same squares whenever it is made, such as `file d`.
    pub(super) fn fold(&mut self, expr: &Expr) -> Option<Value> {
        let ExprKind::Command(call) = &expr.kind else { return None };
        let Command { body: Body::Read(read), reads: Reads::Always(Dependency::NOTHING), .. } =
            call.command
        else {
            return None;
        };
        let is_cheap = matches!(call.command.returns, Kind::Square | Kind::Squares);
        let (values, spans) = is_cheap.then(|| call.constant_arguments())??;
        let made = read(self.blank.get_or_insert_default(), &mut Args::new(&values, &spans));
        made.map_err(|error: Error| self.fault(error, expr.span)).ok()
    }
}
