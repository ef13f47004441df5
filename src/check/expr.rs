//! The check of expressions, and of the bare words that could be meant in two ways.

use ecow::EcoString;

use super::tree::{Call, Expr, ExprKind, Slot};
use super::{Checker, hints};
use crate::base::{Error, Number, Span};
use crate::chess::{Piece, Square, words};
use crate::runtime::ops::{self, Field};
use crate::runtime::{Columns, List, Value};
use crate::syntax::ast::{self, Binding, Operator, Prefix};
use crate::syntax::word;

/// What stands in for an expression that has a fault. Such a program never runs.
pub(super) const FAULTY: ExprKind = ExprKind::Constant(Value::None);

pub(super) fn constant(name: &str) -> Option<Value> {
    let constants =
        [("true", Value::Bool(true)), ("false", Value::Bool(false)), ("none", Value::None)];
    constants.into_iter().find(|(own, _)| name.eq_ignore_ascii_case(own)).map(|(_, value)| value)
}

/// A field of a value. Where a command can give it alone, the rest of the row is never made.
fn field(whole: Expr, name: &str) -> ExprKind {
    if let ExprKind::Command(call) = &whole.kind
        && let Some(command) = call.command.fields.iter().find(|field| field.is_called(name))
    {
        let call = Call { command, arguments: Box::default(), hints: Vec::new() };
        return ExprKind::Command(call.into());
    }
    ExprKind::Field(whole.into(), Field::named(name))
}

/// A word as the square, man or colour that prints just so, or else as text.
pub(super) fn typed_word(word: EcoString) -> Value {
    let typed = match word.as_bytes() {
        [letter] => Piece::from_char(char::from(*letter)).map(Value::Man),
        [_, _] => Square::from_ascii(word.as_bytes()).ok().map(Value::Square),
        _ => words::parse_colour(&word).map(Value::Colour),
    };
    typed.filter(|typed| typed.as_text() == Some(&word)).unwrap_or_else(|| word.into())
}

/// A bare argument keeps its spelling, so it is text unless another value would print the same.
fn word_value(word: EcoString) -> Value {
    // A power is worked out only by a command that wants a number.
    let number = || Number::parse(&word)?.ok().map(Value::from);
    let value = if word.contains('^') { None } else { constant(&word).or_else(number) };
    value.filter(|value| value.to_string() == *word).unwrap_or_else(|| typed_word(word))
}

/// The value of a list or a sum of constants, where that is small and cannot fail.
fn folded(kind: &ExprKind) -> Option<Value> {
    match kind {
        ExprKind::List(items) if !items.is_empty() => {
            let items = items.iter().map(|item| item.constant().cloned());
            List::copied(items.collect::<Option<Vec<_>>>()?.iter()).ok().map(Value::from)
        }
        ExprKind::Chain(base, links) if let [(Operator::Power, exponent)] = &**links => {
            ops::small(Operator::Power, base.constant()?, exponent.constant()?).map(Value::from)
        }
        ExprKind::Chain(first, links)
            if (Binding::Sum..Binding::Power).contains(&links[0].0.binding()) =>
        {
            let is_small = |value: &&Value| {
                matches!(value, Value::List(List::Squares(_))) || value.owns_nothing()
            };
            let first = first.constant().filter(is_small)?.clone();
            links.iter().try_fold(first, |made, (operator, operand)| {
                ops::binary(*operator, &made, operand.constant().filter(is_small)?).ok()
            })
        }
        _ => None,
    }
}

impl Checker<'_> {
    /// An expression that stands as a statement.
    pub(super) fn shown(&mut self, expr: ast::Expr) -> Expr {
        if let Some(error) = hints::lone_file(self.source.slice(expr.span)) {
            self.fault(error, expr.span);
            return Expr { kind: FAULTY, span: expr.span };
        }
        if let Some(word) = self.plain_word(&expr) {
            self.fault(hints::lone_word(word), expr.span);
        }
        self.statement_span = expr.span;
        self.expr(expr)
    }

    /// The word, if the expression is just one that stands for itself.
    pub(super) fn plain_word<'e>(&self, expr: &'e ast::Expr) -> Option<&'e str> {
        let is_taken = |word| self.is_callable(word) || self.slot(word).is_some();
        expr.lone_name().filter(|word| !is_taken(word) && hints::stands_for_itself(word))
    }

    pub(super) fn exprs(&mut self, exprs: impl IntoIterator<Item = ast::Expr>) -> Box<[Expr]> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn expr(&mut self, expr: ast::Expr) -> Expr {
        let span = expr.span;
        if let Some(word) = expr.lone_name().filter(|word| self.is_column(word)) {
            self.fault(hints::bare_column(word), span);
            return Expr { kind: FAULTY, span };
        }
        let kind = match expr.kind {
            ast::ExprKind::Number(number) => ExprKind::Constant(number.into()),
            ast::ExprKind::Text(text) => ExprKind::Constant(self.literal(text.into(), span)),
            ast::ExprKind::Word(word) => {
                self.refuse_bare_variable(&word, span);
                ExprKind::Constant(self.literal(word_value(word), span))
            }
            ast::ExprKind::Variable(name) => {
                let slot = self.variable(&name, span);
                self.items_read
                    .extend(slot.filter(|slot| matches!(slot, Slot::Local(_)) && name == "it"));
                slot.map_or(FAULTY, ExprKind::Variable)
            }
            ast::ExprKind::Template(parts) => {
                parts.iter().for_each(|part| self.refuse_index_in_text(part));
                ExprKind::Template(self.exprs(parts))
            }
            ast::ExprKind::Dotted(value, name) => {
                ExprKind::Dotted(self.expr(*value).into(), Field::named(&name.text))
            }
            ast::ExprKind::List(items) => ExprKind::List(self.exprs(items)),
            ast::ExprKind::Map(entries) => self.map(entries),
            ast::ExprKind::Field(value, name) => {
                if matches!(&value.kind, ast::ExprKind::Variable(own) if own == "it") {
                    self.refuse_command_as_tag(&name.text, name.span);
                }
                field(self.expr(*value), &name.text)
            }
            ast::ExprKind::Index(value, index) => {
                ExprKind::Index([self.expr(*value), self.index(*index)].into())
            }
            ast::ExprKind::Prefix(Prefix::Not, operand) => {
                ExprKind::Not(self.expr(*operand).into())
            }
            ast::ExprKind::Prefix(Prefix::Minus, operand) => {
                let zero = Expr { kind: ExprKind::Constant(Value::Int(0)), span };
                ExprKind::Chain(zero.into(), [(Operator::Minus, self.expr(*operand))].into())
            }
            ast::ExprKind::Chain(first, links) => self.chain(*first, links),
            ast::ExprKind::Call(name, arguments) => self.call(name, None, arguments, span),
            ast::ExprKind::Pipeline(source, stages) => self.pipeline(Some(*source), stages),
        };
        let expr = Expr { kind, span };
        let value = folded(&expr.kind).or_else(|| self.fold(&expr));
        value.map_or(expr, |value| Expr { kind: ExprKind::Constant(value), span })
    }

    /// A slice that is written to end at -1 runs to the end, wherever it starts.
    fn index(&mut self, index: ast::Expr) -> Expr {
        let is_written = matches!(&index.kind, ast::ExprKind::Chain(_, links)
            if links.iter().all(|link| !matches!(link.1.kind, ast::ExprKind::Chain(..))));
        let mut index = self.expr(index);
        if let ExprKind::Chain(_, links) = &mut index.kind
            && let [(Operator::Range, Expr { kind: ExprKind::Constant(Value::Int(last @ -1)), .. })] =
                &mut **links
            && is_written
        {
            *last = i64::MAX;
        }
        index
    }

    fn map(&mut self, entries: Vec<(ast::Expr, ast::Expr)>) -> ExprKind {
        let (keys, values): (Vec<_>, Vec<_>) =
            entries.into_iter().map(|(key, value)| (self.expr(key), self.expr(value))).unzip();
        let known = keys.iter().map(|key| key.constant().cloned()).collect::<Option<Vec<_>>>();
        let Some(known) = known.filter(|known| !known.is_empty()) else {
            return ExprKind::Map(keys.into_iter().zip(values).flat_map(<[_; 2]>::from).collect());
        };
        let columns = Columns::of(known.iter().cloned());
        // The first key that is out of step with those kept is one that came before.
        if columns.len() < known.len() {
            let is_kept = |(own, key): &(&Value, &Value)| own.to_string() == key.to_string();
            let at = columns.iter().zip(&known).take_while(is_kept).count();
            self.fault(
                Error::new(format!("this map has the key `{}` twice", known[at])),
                keys[at].span,
            );
        }
        ExprKind::Row(columns, values.into(), false)
    }

    fn chain(&mut self, first: ast::Expr, links: Vec<(Operator, ast::Expr)>) -> ExprKind {
        let first = self.expr(first);
        let link = |(operator, operand): (Operator, ast::Expr)| {
            // In `$it.value == white` the colour is meant, though a tally has that column too.
            let is_colour = operand.lone_name().and_then(words::parse_colour).is_some();
            if is_colour && matches!(operator, Operator::Equal | Operator::Unequal) {
                return (operator, self.with_columns(None, |checker| checker.expr(operand)));
            }
            (operator, self.expr(operand))
        };
        let links: Box<[_]> = links.into_iter().map(link).collect();
        match &*links {
            [(operator @ (Operator::Equal | Operator::Unequal | Operator::Like), other)] => {
                self.refuse_never_equal(&first, *operator, other)
            }
            [(Operator::Contains, item)] => self.refuse_line_as_item(&first, item),
            [(Operator::In | Operator::NotIn, list)] => self.refuse_line_as_item(list, &first),
            _ => {}
        }
        if matches!(links[0].0, Operator::And | Operator::Or) {
            self.refuse_constant_operands(&first, &links);
        }
        ExprKind::Chain(first.into(), links)
    }

    /// `"$xs[0]"`: is the item meant, or the brackets?
    fn refuse_index_in_text(&mut self, part: &ast::Expr) {
        let (own, after) =
            (self.source.slice(part.span), &self.source.text()[part.span.range().end..]);
        if matches!(part.kind, ast::ExprKind::Variable(_))
            && own.starts_with('$')
            && let Some((index, _)) = after.strip_prefix('[').and_then(|rest| rest.split_once(']'))
            && (index.parse::<i64>().is_ok() || index.strip_prefix('$').is_some_and(word::is_name))
        {
            let error =
                format!("`{own}[{index}]` could be an item, or the value and then brackets");
            let hint = format!("write \"$({own}[{index}])\" or \"$({own})[{index}]\"");
            self.fault(Error::new(error).hint(hint), part.span);
        }
    }

    /// A bare word that names a variable could be meant as either.
    pub(super) fn refuse_bare_variable(&mut self, word: &str, span: Span) {
        if self.slot(word).is_some() {
            let error = Error::new(format!("`{word}` could be the variable or just the word"));
            self.fault(error.hint(format!("write `${word}` or `\"{word}\"`")), span);
        }
    }
}
