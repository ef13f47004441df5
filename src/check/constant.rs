//! Tests, keys and columns that would be the same for every game, though they look as if they
//! asked something of it.

use super::Checker;
use super::tree::{Call, Expr, ExprKind};
use crate::base::{Error, Span, text};
use crate::chess::words;
use crate::commands;
use crate::game::standard_name;
use crate::notation::fen::{self, Variant};
use crate::runtime::{Body, Command, Value};
use crate::syntax::ast::{Binding, Operator};

impl Checker<'_> {
    /// For `where white` and `find "Bxh7+"`.
    pub(super) fn refuse_constant_test(&mut self, test: &Expr) {
        let Some(text) = test.constant().and_then(Value::as_text) else { return };
        let written = self.source.slice(test.span);
        let hint = if words::parse_colour(text).is_some() {
            format!("compare it: `winner == {text}`, `turn == {text}` or `side NAME == {text}`")
        } else if fen::parse(text, Variant::Standard).is_ok() {
            format!("write `matches {written}`")
        } else {
            let quoted = text::quoted(text);
            format!("compare it, or write `{quoted} in history` or `side {quoted}`")
        };
        self.fault(Error::new(format!("`{written}` on its own is no test")).hint(hint), test.span);
    }

    /// For `year == 1990 or 1991` and `side adams and white`.
    pub(super) fn refuse_constant_operands(&mut self, first: &Expr, links: &[(Operator, Expr)]) {
        let mut before = first;
        for (_, operand) in links.iter().filter(|_| first.constant().is_none()) {
            match (&before.kind, operand.constant()) {
                (_, None | Some(Value::Bool(_) | Value::None)) => before = operand,
                (ExprKind::Chain(_, compared), _)
                    if let [(operator, other)] = &**compared
                        && operator.binding() == Binding::Comparison =>
                {
                    let lead = Span::new(before.span.range().start, other.span.range().start);
                    let [lead, written] = [lead, operand.span].map(|span| self.source.slice(span));
                    let error = Error::new(format!("`{written}` on its own is no test"));
                    let lead = lead.trim_start_matches('(');
                    self.fault(error.hint(format!("write `{lead}{written}`")), operand.span);
                }
                _ => self.refuse_constant_test(operand),
            }
        }
    }

    /// For `sort White`, `tally "ECO"` and `map White, Black` on games.
    pub(super) fn refuse_tag_name(&mut self, expr: &Expr) {
        if let Some(name) = expr.constant().and_then(Value::as_text).filter(|_| self.has_games) {
            let written = self.source.slice(expr.span);
            let error = Error::new(format!("`{written}` is the same for every game"));
            let hint = format!("a game's tag is read with `tag {}`", standard_name(name));
            self.fault(error.hint(hint), expr.span);
        }
    }

    /// For `$it.year` on games, which is a tag that none has.
    pub(super) fn refuse_command_as_tag(&mut self, name: &str, span: Span) {
        let reads = |usage: &Command| {
            usage.name == name && matches!(usage.body, Body::Read(_)) && usage.accepts(0)
        };
        if self.has_games && standard_name(name) == name && commands::called(name).any(reads) {
            let error = Error::new(format!("after a game, `.{name}` would be a tag"));
            let hint = format!("write just `{name}`, or `tag {name}` for a tag of that name");
            self.fault(error.hint(hint), span);
        }
    }

    /// For `matches (fen)`, which compares each position with itself.
    pub(super) fn refuse_tautology(&mut self, Call { command, arguments, .. }: &Call) {
        if let [Expr { kind: ExprKind::Command(inner), span }] = &**arguments
            && let (test, own) = (command.name, inner.command.name)
            && command.always_holds_of.contains(&own)
        {
            let error = Error::new(format!("`{test} ({own})` is true at every position"));
            let hint = format!("keep this one first: `let here = {own}`, and then `{test} $here`");
            self.fault(error.hint(hint), *span);
        }
    }
}
