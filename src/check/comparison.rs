//! Comparisons that could only be false, such as `turn == "Tal"` and `result == 1-0`. They would
//! find no game, and say nothing of why.

use super::Checker;
use super::tree::{Call, Expr, ExprKind};
use crate::base::{Error, text};
use crate::chess::{Color, words};
use crate::commands;
use crate::game::TimeControl;
use crate::notation::Outcome;
use crate::runtime::{Args, Command, Kind, Value};
use crate::syntax::ast::Operator;

/// More answers than this are too many to list.
const FEW_ANSWERS: usize = 8;

impl Checker<'_> {
    pub(super) fn refuse_never_equal(&mut self, left: &Expr, operator: Operator, right: &Expr) {
        for (subject, other) in [(left, right), (right, left)] {
            let Some(value) = other.constant() else { continue };
            let [asked, written] = [subject, other].map(|side| self.source.slice(side.span));
            if let Some((_, text)) = value.as_string()
                && is_colour(subject, asked)
                && !can_be_colour(operator, text)
            {
                self.fault(never_a_colour(asked, text), subject.span);
            } else if let Some(error) = match (value.as_text(), &subject.kind) {
                (None, _) => unquoted(asked, written),
                (Some(text), ExprKind::Command(call)) if operator != Operator::Like => {
                    never_the_answer(call, asked, text)
                        .or_else(|| test_as_answer(call.command, text))
                }
                _ => None,
            } {
                self.fault(error, other.span);
            }
        }
    }
}

fn is_colour(expr: &Expr, written: &str) -> bool {
    matches!(expr.known_kind(), Kind::Colour)
        || expr.constant().and_then(Value::as_text).and_then(words::parse_colour).is_some()
            && !written.starts_with(['"', '\''])
}

fn can_be_colour(operator: Operator, other: &str) -> bool {
    match operator {
        Operator::Like => Color::ALL.iter().any(|&side| text::is_like(words::colour(side), other)),
        _ => words::parse_colour(other).is_some(),
    }
}

/// For `White == "Tal"`.
fn never_a_colour(colour: &str, other: &str) -> Error {
    let hint = match words::parse_colour(colour) {
        Some(side) => format!("the player's name is `tag {}`", words::player(side)),
        None if other.eq_ignore_ascii_case("draw") => "a draw is `result == \"1/2-1/2\"`".into(),
        None if other.len() < 2 => "the colours are `white` and `black`".into(),
        None => format!("a player's colour is `side {}`", text::quoted(other)),
    };
    Error::new(format!("`{colour}` is a colour, and so never {}", text::quoted(other))).hint(hint)
}

/// For `result == 1-0` and `tag TimeControl == 180+2`.
fn unquoted(asked: &str, written: &str) -> Option<Error> {
    let meant = match written {
        _ if written.contains(' ') => return None,
        _ if written.contains('-') && Outcome::parse(written).is_some() => "result",
        _ if written.contains('+')
            && TimeControl::parse(written).is_some()
            && text::is_like(asked, "TimeControl") =>
        {
            "time control"
        }
        _ => return None,
    };
    let error = Error::new(format!("`{written}` is a sum here, and not a {meant}"));
    Some(error.hint(format!("put it in quotes: \"{written}\"")))
}

/// For `result == "draw"` and `opening == "Sicilian"`.
fn never_the_answer(call: &Call, asked: &str, wanted: &str) -> Option<Error> {
    let list_answers = call.command.answers?;
    let (values, spans) = call.constant_arguments()?;
    let answers = list_answers(&mut Args::new(&values, &spans)).ok()?;
    if answers.contains(&wanted) {
        return None;
    }
    let quoted = text::quoted(wanted);
    let hint = match text::closest(wanted, answers.iter().copied()) {
        _ if answers.len() <= FEW_ANSWERS => format!("it is one of {}", answers.join(", ")),
        Some(close) if close.eq_ignore_ascii_case(wanted) => offered(close),
        _ if !wanted.is_empty() && answers.iter().any(|answer| text::is_like(answer, wanted)) => {
            format!("for a part of it, write `{asked} like {quoted}`")
        }
        Some(close) => offered(close),
        None => format!("`| tally {asked}` shows what some games have"),
    };
    Some(Error::new(format!("`{asked}` is never {quoted}")).hint(hint))
}

fn offered(answer: &str) -> String {
    format!("did you mean {}?", text::quoted(answer))
}

/// For `status == "checkmate"`, where a sentence is compared with the name of a test.
fn test_as_answer(asked: &Command, text: &str) -> Option<Error> {
    let is_test = |own: &Command| matches!(own.returns, Kind::Truth) && own.params.is_empty();
    let is_sentence = matches!(asked.returns, Kind::Text) && asked.params.is_empty();
    (is_sentence && commands::called(text).any(is_test)).then(|| {
        Error::new(format!("`{}` is never just {}", asked.name, text::quoted(text)))
            .hint(format!("`{text}` is a test of its own"))
    })
}
