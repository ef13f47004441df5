//! Comparisons that could only be false, such as `turn == "Tal"` and `result == 1-0`. They would
//! find no game, and say nothing of why.

use std::borrow::Cow;

use super::Checker;
use super::tree::{Call, Expr, ExprKind};
use crate::base::{Error, text};
use crate::chess::{Color, words};
use crate::commands;
use crate::game::TimeControl;
use crate::notation::{Outcome, move_like};
use crate::runtime::{Args, Command, Kind, Value};
use crate::syntax::ast::Operator::{self, Like};

/// More answers than this are too many to list.
const FEW_ANSWERS: usize = 8;
/// No answer has so many characters.
const LONGEST_ANSWER: usize = 200;

impl Checker<'_> {
    pub(super) fn refuse_never_equal(&mut self, left: &Expr, operator: Operator, right: &Expr) {
        for (subject, other) in [(left, right), (right, left)] {
            let Some(value) = other.constant() else { continue };
            let [asked, written] = [subject, other].map(|side| self.source.slice(side.span));
            if let Some((_, text)) = value.as_string()
                && is_colour(subject, asked)
                && !can_be_colour(operator, text)
            {
                return self.fault(never_a_colour(asked, text), subject.span);
            }
            let sum = value.is_number().then(|| unquoted(asked, written)).flatten();
            let unequal = || (operator != Like).then(|| never_equal(subject, asked, value))?;
            if let Some(error) = sum.or_else(unequal) {
                return self.fault(error, other.span);
            }
        }
        if let (Like, Some(part)) = (operator, right.constant().and_then(Value::as_text))
            && let Some(error) = never_like(left, self.source.slice(left.span), part)
        {
            self.fault(error, right.span);
        }
    }

    /// For `history contains "e4 e5"`.
    pub(super) fn refuse_line_as_item(&mut self, list: &Expr, item: &Expr) {
        let ExprKind::Command(call) = &list.kind else { return };
        let Some(line) = item.constant().and_then(Value::as_text) else { return };
        let is_move = |word: &&str| move_like::has_run_of_moves(word.as_bytes());
        let moves = Vec::from_iter(line.split([' ', '.']).filter(is_move));
        if matches!(call.command.returns, Kind::List)
            && call.arguments.is_empty()
            && moves.len() > 1
        {
            let asked = self.source.slice(list.span);
            let error = Error::new(format!("no one item of `{asked}` is several moves"));
            let hint = format!("to look for a line, write `ever follows {}`", moves.join(" "));
            self.fault(error.hint(hint), item.span);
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
        Like => Color::ALL.iter().any(|&side| text::is_like(words::colour(side), other)),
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

fn answers(call: &Call, near: &str) -> Option<Vec<Cow<'static, str>>> {
    let (list, (values, spans)) = (call.command.answers?, call.constant_arguments()?);
    list(&mut Args::new(&values, &spans), near).ok()
}

/// For `result == 0.5`, `opening == "Sicilian"` and `notes.glyphs == "??"`.
fn never_equal(subject: &Expr, asked: &str, value: &Value) -> Option<Error> {
    let ExprKind::Command(call) = &subject.kind else { return None };
    let wanted = (value.is_number() || value.as_text().is_some()).then(|| value.to_string())?;
    let wanted = text::abridged(&wanted, LONGEST_ANSWER);
    let shown = if value.is_number() { wanted.clone() } else { text::quoted(&wanted) };
    if matches!(call.command.returns, Kind::List | Kind::Squares) {
        let hint = match value.is_number() {
            true => format!("its length is `({asked} | count)`"),
            false => format!("to look for an item, write `{asked} contains {shown}`"),
        };
        return Some(Error::new(format!("`{asked}` is a list, and so never {shown}")).hint(hint));
    }
    let Some(answers) = answers(call, &wanted) else {
        return test_as_answer(call.command, &wanted);
    };
    let answers = Vec::from_iter(answers.iter().map(Cow::as_ref));
    if answers.contains(&&*wanted) {
        return None;
    }
    let is_part = !wanted.is_empty() && answers.iter().any(|own| text::is_like(own, &wanted));
    let hint = match (&answers[..], text::closest(&wanted, answers.iter().copied())) {
        ([only], _) => offered(only),
        _ if answers.len() <= FEW_ANSWERS => format!("it is one of {}", answers.join(", ")),
        (_, Some(close)) if !is_part || close.eq_ignore_ascii_case(&wanted) => offered(close),
        _ if is_part => format!("for a part of it, write `{asked} like {shown}`"),
        _ => tallied(asked),
    };
    Some(Error::new(format!("`{asked}` is never {shown}")).hint(hint))
}

/// For `opening like "Kings Indian"`.
fn never_like(subject: &Expr, asked: &str, part: &str) -> Option<Error> {
    let ExprKind::Command(call) = &subject.kind else { return None };
    let part = &text::abridged(part, LONGEST_ANSWER);
    let answers = answers(call, part)?;
    if answers.iter().any(|answer| text::is_like(answer, part)) {
        return None;
    }
    let close = text::closest(part, answers.iter().flat_map(|answer| phrases(answer)));
    let error = Error::new(format!("`{asked}` never has {} in it", text::quoted(part)));
    Some(error.hint(close.map_or_else(|| tallied(asked), offered)))
}

/// Each run of whole words.
fn phrases(text: &str) -> impl Iterator<Item = &str> {
    let starts = [0].into_iter().chain(text.match_indices(' ').map(|(at, _)| at + 1));
    starts.flat_map(|start| {
        let rest = &text[start..];
        rest.match_indices([' ', ':', ',']).map(|(end, _)| &rest[..end]).chain([rest])
    })
}

fn offered(answer: &str) -> String {
    format!("did you mean {}?", text::quoted(answer))
}

fn tallied(asked: &str) -> String {
    format!("`| tally {asked}` shows what some games have")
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
