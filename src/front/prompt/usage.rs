//! Where a half-typed call has got to in the usages of its command.

use crate::chess::words;
use crate::commands;
use crate::runtime::{Body, Command, Parameter};

/// The parameters that the argument after `earlier` could be for.
pub(super) fn next_parameters(name: &str, earlier: &[&str]) -> Vec<Parameter> {
    let of_usage = |command: &Command| {
        let parameters: Vec<_> = command.params.iter().copied().collect();
        let mut places = reachable(&parameters, [0]);
        for argument in earlier {
            let filled = places.into_iter().filter(|&at| takes(parameters[at], argument));
            places = reachable(&parameters, filled.flat_map(|at| after(&parameters, at)));
        }
        places.into_iter().map(|at| parameters[at]).collect::<Vec<_>>()
    };
    usages(name).flat_map(of_usage).collect()
}

/// What the usages of a command say after its name, as a reminder.
pub(super) fn reminder(name: &str) -> Option<String> {
    let tails =
        usages(name).filter_map(|command| Some(command.usage().split_once(' ')?.1.to_owned()));
    let tails = Vec::from_iter(tails.collect::<indexmap::IndexSet<_>>());
    // More would crowd the line, and Tab lists them.
    (1..=2).contains(&tails.len()).then(|| tails.join(", or "))
}

fn usages(name: &str) -> impl Iterator<Item = &'static Command> {
    commands::called(name).filter(|command| !matches!(command.body, Body::Keyword))
}

/// The places after the one at `at` has been filled.
fn after(parameters: &[Parameter], at: usize) -> impl Iterator<Item = usize> {
    parameters[at].repeats.then_some(at).into_iter().chain([at + 1])
}

/// These places, and those beyond any parameters that may be left out.
fn reachable(parameters: &[Parameter], starts: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let starts: Vec<_> = starts.into_iter().collect();
    let leads_to = |start: usize, at: usize| {
        start <= at && parameters[start..at].iter().all(|parameter| parameter.is_optional())
    };
    (0..parameters.len()).filter(|&at| starts.iter().any(|&start| leads_to(start, at))).collect()
}

fn takes(parameter: Parameter, argument: &str) -> bool {
    let is_computed = argument.starts_with(['$', ')']);
    parameter.choices().any(|choice| match choice {
        "COLOUR" => is_computed || words::parse_colour(argument).is_some(),
        _ => choice.starts_with(char::is_uppercase) || choice.eq_ignore_ascii_case(argument),
    })
}
