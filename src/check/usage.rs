//! Which usage of a command some arguments fit, and what to say if they fit none.

use crate::base::{Error, text};
use crate::commands::{self, help};
use crate::runtime::{Command, Kind};
use crate::syntax::ast::{Expr, ExprKind};

/// The usage, and how many of the arguments are its literal words. The most such words win.
pub fn fitting(
    usages: &[&'static Command],
    is_piped: bool,
    arguments: &[Expr],
) -> Option<(&'static Command, usize)> {
    let literals = |usage| literals(usage, if is_piped { &[] } else { arguments });
    let most = usages.iter().filter_map(|usage| literals(usage)).max()?;
    let given = arguments.len() + usize::from(is_piped);
    let fits = |usage: &&&'static Command| literals(usage) == Some(most) && usage.accepts(given);
    usages.iter().find(fits).map(|&usage| (usage, most))
}

/// How many literal words the usage starts with, if the arguments start with them too.
fn literals(usage: &Command, arguments: &[Expr]) -> Option<usize> {
    let mut words = usage.params.iter().copied().map_while(|parameter| parameter.literal());
    words.try_fold(0, |count, word| match &arguments.get(count)?.kind {
        ExprKind::Word(written) if written.eq_ignore_ascii_case(word) => Some(count + 1),
        _ => None,
    })
}

pub fn wrong_arity(function: &str, wanted: usize, given: usize) -> Error {
    Error::new(format!("`{function}` takes {}, not {given}", text::plural(wanted, "argument")))
}

/// For `arguments` that fit none of the `usages` that can stand in their place.
pub fn unfit(name: &str, usages: &[&Command], arguments: &[&str]) -> Error {
    let takes = |count| usages.iter().any(|usage| usage.accepts(count));
    let takes_text = |usage: &&Command| {
        usage
            .params
            .last()
            .is_some_and(|last| matches!(last.kind, Kind::Text | Kind::Any | Kind::TagName))
    };
    let cause = match arguments {
        [] => format!("`{name}` needs more to go on"),
        [first, ..] if takes(arguments.len()) => format!("`{name}` does not know `{first}`"),
        _ => format!("`{name}` does not take {}", text::plural(arguments.len(), "argument")),
    };
    if let ([stage], [_, ..]) = (usages, arguments)
        && stage.is_stage()
        && stage.params.is_empty()
        && matches!(stage.returns, Kind::Number | Kind::Count)
    {
        let step = if stage.is_length() { "where TEST" } else { "map VALUE" };
        return Error::new(cause).hint(format!("write `| {name}`, or `| {step} | {name}`"));
    }
    let remark = match arguments {
        [before @ .., last] if last.starts_with(['-', '+', '*', '/']) && takes(before.len()) => {
            "; an operator needs a space on both sides"
        }
        [_, _, ..] if usages.iter().any(takes_text) => "; several words go in \"quotes\"",
        _ => "",
    };
    let ways = commands::called(name).map(|usage| format!("`{}`", help::usage(usage)));
    Error::new(cause).hint(format!("write {}{remark}", text::listed(ways, "or")))
}
