//! Tests, keys and columns that would be the same for every game, though they look as if they
//! asked something of it.

use super::Checker;
use super::tree::{Call, Expr, ExprKind};
use crate::base::{Error, Span, text};
use crate::chess::words;
use crate::commands;
use crate::game::usual_name;
use crate::notation::fen::{self, Variant};
use crate::runtime::{Body, Command, Value};
use crate::syntax::ast::Operator;

impl Checker<'_> {
    /// For `where white` and `find "Bxh7+"`.
    pub(super) fn refuse_constant_test(&mut self, test: &Expr) {
        if let Some(text) = test.constant().and_then(Value::as_text) {
            self.refuse_as_test(test, as_test(text, self.source.slice(test.span)));
        }
    }

    /// For `year == 1990 or 1991` and `side adams and white`.
    pub(super) fn refuse_constant_operands(&mut self, first: &Expr, links: &[(Operator, Expr)]) {
        let mut before = first;
        for (joint, operand) in links.iter().filter(|_| first.constant().is_none()) {
            let written = self.source.slice(operand.span);
            match operand.constant() {
                None | Some(Value::Bool(_) | Value::None) => before = operand,
                _ if let Some(start) = self.start_of_comparison(before) => {
                    self.refuse_as_test(operand, format!("write `{start}{written}`"))
                }
                Some(value) if *joint == Operator::Or && value.as_string().is_some() => {
                    let hint = format!("compare it; or, for what is missing, write `?? {written}`");
                    self.refuse_as_test(operand, hint)
                }
                _ => self.refuse_constant_test(operand),
            }
        }
    }

    fn refuse_as_test(&mut self, constant: &Expr, hint: String) {
        let error = format!("`{}` on its own is no test", self.source.slice(constant.span));
        self.fault(Error::new(error).hint(hint), constant.span);
    }

    /// The `year == ` of `year == 1990`, where another value could stand in the place of the last.
    fn start_of_comparison(&self, expr: &Expr) -> Option<String> {
        use Operator::{Contains, Equal, Like, Unequal};
        let ExprKind::Chain(subject, links) = &expr.kind else { return None };
        let [(Equal | Unequal | Like | Contains, other)] = &**links else { return None };
        Some(self.source.text()[subject.span.range().start..other.span.range().start].to_owned())
    }

    /// For `sort White`, `tally "ECO"`, `unique "year"` and `map White, Black` on games.
    pub(super) fn refuse_tag_name(&mut self, expr: &Expr) {
        let name = expr.constant().and_then(Value::as_text).filter(|_| self.item_is_game);
        let Some(name) = name else { return };
        let hint = match usual_name(name) {
            Some(tag) => format!("a game's tag is read with `tag {tag}`"),
            None if name.split(' ').take(1).flat_map(commands::called).next().is_some() => {
                format!("leave out the quotes: `{name}`")
            }
            None => return,
        };
        let error = format!("`{}` is the same for every game", self.source.slice(expr.span));
        self.fault(Error::new(error).hint(hint), expr.span);
    }

    /// For `$it.year` on games, which is a tag that none has.
    pub(super) fn refuse_command_as_tag(&mut self, name: &str, span: Span) {
        let reads = |usage: &Command| {
            usage.name == name && matches!(usage.body, Body::Read(_)) && usage.accepts(0)
        };
        if self.item_is_game && usual_name(name).is_none() && commands::called(name).any(reads) {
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

/// What may have been meant by a text that stands as a test.
fn as_test(text: &str, written: &str) -> String {
    if words::parse_colour(text).is_some() {
        format!("compare it: `winner == {text}`, `turn == {text}` or `side NAME == {text}`")
    } else if fen::parse(text, Variant::Standard).is_ok() {
        format!("write `matches {written}`")
    } else {
        let quoted = text::quoted(text);
        format!("compare it, or write `{quoted} in history` or `side {quoted}`")
    }
}
