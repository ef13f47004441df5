//! English for messages: numbers of things, lists, and what a slip was meant to be.

use std::fmt::Display;

use super::printing::abridged;

/// `1 game`, `2 games`.
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b or c`, with the given conjunction.
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The name that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = abridged(word, 40).to_lowercase();
    let allowed = if word.len() < 3 { 0 } else { word.chars().count().div_ceil(4) };
    let is_near = |name: &&str| name.len().abs_diff(word.len()) <= allowed;
    let slips = |name: &str| strsim::osa_distance(&word, &name.to_lowercase());
    let (distance, name) =
        names.into_iter().filter(is_near).map(|name| (slips(name), name)).min()?;
    (distance <= allowed).then_some(name)
}

/// A hint that offers the [`closest`] name.
pub fn did_you_mean<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(word, names).map(|name| format!("did you mean `{name}`?"))
}
