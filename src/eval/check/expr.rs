//! The check of expressions, and of the bare words that could be meant in two ways.

use ecow::EcoString;

use super::{Checker, unknown};
use crate::base::{Error, Number, Span, text};
use crate::chess::{Color, words};
use crate::eval::program::{Expr, ExprKind};
use crate::runtime::Value;
use crate::syntax::ast::{self, Operator};

/// What stands in for an expression that has a fault. Such a program never runs.
pub(super) const FAULTY: ExprKind = ExprKind::Constant(Value::None);

pub(super) fn constant(name: &str) -> Option<Value> {
    match name.to_ascii_lowercase().as_str() {
        "true" => Some(Value::Bool(true)),
        "false" => Some(Value::Bool(false)),
        "none" => Some(Value::None),
        _ => None,
    }
}

/// A bare argument keeps its spelling, so it is text unless another value would print the same.
fn word_value(word: EcoString) -> Value {
    // A power is worked out only by a command that wants a number.
    let number = || Number::parse(&word)?.ok().map(Value::from);
    let value = if word.contains('^') { None } else { constant(&word).or_else(number) };
    value.filter(|value| value.to_string() == *word).unwrap_or(Value::Text(word))
}

fn simplified(chain: ExprKind, span: Span) -> ExprKind {
    if let ExprKind::Chain(first, links) = &chain
        && let ExprKind::Variable(slot) = first.kind
        && let [(operator, Expr { kind: ExprKind::Constant(Value::Int(small)), .. })] = **links
    {
        return ExprKind::Simple(operator, slot, small, Expr { kind: chain, span }.into());
    }
    chain
}

fn can_be_colour(operator: Operator, other: &str) -> bool {
    match operator {
        Operator::Like => Color::ALL.iter().any(|&side| text::is_like(words::colour(side), other)),
        _ => words::parse_colour(other).is_some(),
    }
}

impl Checker<'_> {
    /// An expression that stands as a statement.
    pub(super) fn shown(&mut self, expr: ast::Expr) -> Expr {
        if let Some(error) = unknown::lone_file(self.source.slice(expr.span)) {
            self.fault(error, expr.span);
            return Expr { kind: FAULTY, span: expr.span };
        }
        if let Some(word) = self.plain_word(&expr) {
            self.fault(unknown::lone_word(word), expr.span);
        }
        self.expr(expr)
    }

    /// The word, if the expression is just one that stands for itself.
    pub(super) fn plain_word<'e>(&self, expr: &'e ast::Expr) -> Option<&'e str> {
        let is_taken = |word| self.is_callable(word) || self.slot(word).is_some();
        expr.lone_name().filter(|word| !is_taken(word) && unknown::stands_for_itself(word))
    }

    pub(super) fn exprs(&mut self, exprs: impl IntoIterator<Item = ast::Expr>) -> Box<[Expr]> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn expr(&mut self, expr: ast::Expr) -> Expr {
        let span = expr.span;
        if let Some(word) = expr.lone_name().filter(|word| self.is_column(word)) {
            self.fault(unknown::bare_column(word), span);
            return Expr { kind: FAULTY, span };
        }
        let kind = match expr.kind {
            ast::ExprKind::Number(number) => ExprKind::Constant(number.into()),
            ast::ExprKind::Text(text) => ExprKind::Constant(Value::Text(text)),
            ast::ExprKind::Word(word) => {
                self.refuse_bare_variable(&word, span);
                ExprKind::Constant(word_value(word))
            }
            ast::ExprKind::Variable(name) => {
                self.variable(&name, span).map_or(FAULTY, ExprKind::Variable)
            }
            ast::ExprKind::Template(parts) => ExprKind::Template(self.exprs(parts)),
            ast::ExprKind::List(items) => ExprKind::List(self.exprs(items)),
            ast::ExprKind::Field(value, name) => {
                ExprKind::Field(self.expr(*value).into(), name.text)
            }
            ast::ExprKind::Index(value, index) => {
                ExprKind::Index([self.expr(*value), self.expr(*index)].into())
            }
            ast::ExprKind::Prefix(prefix, operand) => {
                ExprKind::Prefix(prefix, self.expr(*operand).into())
            }
            ast::ExprKind::Dotted(variable, _) => return self.expr(*variable),
            ast::ExprKind::Map(_) => self.unsupported(span).unwrap_or(FAULTY),
            ast::ExprKind::Chain(first, links) => simplified(self.chain(*first, links), span),
            ast::ExprKind::Call(name, arguments) => self.call(name, arguments, span),
            ast::ExprKind::Pipeline(source, stages) => self.pipeline(Some(*source), stages),
        };
        Expr { kind, span }
    }

    fn chain(&mut self, first: ast::Expr, links: Vec<(Operator, ast::Expr)>) -> ExprKind {
        if let [(operator @ (Operator::Equal | Operator::Unequal | Operator::Like), other)] =
            &links[..]
            && let ast::ExprKind::Text(text) = &other.kind
            && !can_be_colour(*operator, text)
            && self.gives_colour(&first)
        {
            let subject = self.source.slice(first.span);
            self.fault(unknown::never_a_colour(subject, text), first.span);
        }
        let first = self.expr(first).into();
        let link = |(operator, operand): (Operator, ast::Expr)| {
            // In `$it.value == white` the colour is meant, though a tally has that column too.
            let is_colour = operand.lone_name().and_then(words::parse_colour).is_some();
            if is_colour && matches!(operator, Operator::Equal | Operator::Unequal) {
                return (operator, self.with_columns(Vec::new(), |checker| checker.expr(operand)));
            }
            (operator, self.expr(operand))
        };
        ExprKind::Chain(first, links.into_iter().map(link).collect())
    }

    fn gives_colour(&self, expr: &ast::Expr) -> bool {
        let ast::ExprKind::Call(name, _) = &expr.kind else { return false };
        let is_colour = words::parse_colour(&name.text).is_some()
            || ["winner", "turn", "side"].iter().any(|command| name.is(command));
        is_colour && !self.is_column(&name.text)
    }

    /// A bare word that names a variable could be meant as either.
    pub(super) fn refuse_bare_variable(&mut self, word: &str, span: Span) {
        if self.slot(word).is_some() {
            let error = Error::new(format!("`{word}` could be the variable or just the word"));
            self.fault(error.hint(format!("write `${word}` or `\"{word}\"`")), span);
        }
    }
}
