//! Where a half-typed call has got to in the usages of its command.

use indexmap::IndexSet;

use crate::chess::words;
use crate::runtime::{Command, Kind, Parameter};

/// The parameters that the argument after `earlier` could be for.
pub(super) fn next_parameters(usage: &Command, earlier: &[&str]) -> Vec<Parameter> {
    let parameters = usage.params;
    let mut places = reachable(parameters, [0]);
    for argument in earlier {
        let filled = places.into_iter().filter(|&at| takes(parameters[at], argument));
        places = reachable(parameters, filled.flat_map(|at| after(parameters, at)));
    }
    places.into_iter().map(|at| parameters[at]).collect()
}

/// What these usages say after their name.
pub(super) fn reminder<'a>(usages: impl Iterator<Item = &'a Command>) -> Option<String> {
    let tails = usages.filter_map(|command| Some(command.usage().split_once(' ')?.1.to_owned()));
    let tails = Vec::from_iter(tails.collect::<IndexSet<_>>());
    // More would crowd the line, and Tab lists them.
    (1..=2).contains(&tails.len()).then(|| tails.join(", or "))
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
    parameter.words.iter().any(|word| word.eq_ignore_ascii_case(argument))
        || match parameter.kind {
            Kind::Word => false,
            Kind::Colour => {
                argument.starts_with(['$', '(']) || words::parse_colour(argument).is_some()
            }
            _ => true,
        }
}
