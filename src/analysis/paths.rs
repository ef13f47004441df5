//! The completion of paths.

use std::fs;
use std::path::Path;

use crate::base::{file, text};
use crate::syntax::word;

/// Nobody reads a longer list, and rustyline cannot page one of any size.
pub(super) const MOST_OFFERS: usize = 2_000;

/// The files and folders that start as `typed` does, each with what to write for it: in quotes,
/// if any of them needs those.
pub(super) fn starting_with(
    typed: &str,
    quote: Option<char>,
    base: &Path,
) -> Vec<(String, String)> {
    let (folder, stem) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
    let entries = fs::read_dir(base.join(file::expand(folder)));
    let name = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_hidden = name.starts_with('.') && stem.is_empty();
        let is_typable = text::one_line(&name) == name;
        (name.starts_with(stem) && is_typable && !is_hidden)
            .then(|| if entry.path().is_dir() { name + "/" } else { name })
    };
    let names = entries.into_iter().flatten().flatten().filter_map(name);
    let mut names: Vec<_> = names.collect();
    names.sort_unstable();
    if names.len() > MOST_OFFERS {
        // The last name stays, so that those left have no more in common than all of them.
        names.drain(MOST_OFFERS - 1..names.len() - 1);
    }
    let is_special = |c| word::ends_bare(c) || "$#=[".contains(c) || word::quote(c).is_some();
    let quote = quote.or(names.iter().any(|name| name.contains(is_special)).then_some('"'));
    let offer = |name: String| {
        let path = format!("{folder}{name}");
        let mut replacement = match quote {
            Some('"') => text::quoted(&path),
            Some(quote) => format!("{quote}{path}{quote}"),
            None => path,
        };
        match (name.ends_with('/'), quote) {
            (true, Some(_)) => drop(replacement.pop()),
            (true, None) => {}
            (false, _) => replacement.push(' '),
        }
        (name, replacement)
    };
    names.into_iter().map(offer).collect()
}
