//! What Tab offers: the words that could stand where the cursor is.

use std::fs;

use rustyline::completion::Pair;

use super::scan::{Known, Scan, Slot, ends_word};
use super::usage;
use crate::base::{file, text};
use crate::chess::{Color, Move, Position, Role, Square, words};
use crate::commands::{self, help};
use crate::reach::Named;
use crate::runtime::{Body, Command};
use crate::syntax::word::{self, KEYWORDS};

/// The most that is offered. Nobody reads a longer list, and rustyline cannot page one of any size.
const OFFERS: usize = 2_000;

const USUAL_TAGS: [&str; 10] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "WhiteElo",
    "BlackElo",
    "TimeControl",
];

/// Where the word at the end of `typed` starts, and what could take its place.
pub(super) fn offers(typed: &str, known: &Known) -> (usize, Vec<Pair>) {
    let whole = Scan::of(typed, known);
    let stem = typed.trim_end_matches(word::is_name_char);
    if let Some(before) = stem.strip_suffix('$') {
        let names = whole.variables.iter().chain(&["it"]).map(|name| format!("${name}"));
        return (before.len(), matching(names.collect(), &typed[before.len()..], ""));
    }
    if let Some(start) = whole.open_quote {
        let mut letters = typed[start..].chars();
        let quote = letters.next().filter(|quote| matches!(quote, '"' | '\''));
        let takes_path = quote.is_some() && kinds(&whole.slot).contains(&"FILE");
        return (start, if takes_path { paths(letters.as_str(), quote) } else { Vec::new() });
    }
    let start = word_start(typed, !matches!(whole.slot, Slot::Argument(..)));
    let (scan, word) = (Scan::of(&typed[..start], known), &typed[start..]);
    let mut offers = matching(words_for(&scan, word), word, " ");
    if kinds(&scan.slot).contains(&"FILE") {
        offers.extend(paths(word, None));
    }
    (start, offers)
}

/// A path holds dots, but a move number is no part of the move that it touches, as in `1.e4`.
fn word_start(typed: &str, ends_at_dot: bool) -> usize {
    typed.trim_end_matches(|c| !(ends_word(c) || ends_at_dot && c == '.')).len()
}

fn is_command(name: &str) -> bool {
    commands::called(name).next().is_some()
}

/// The literal words and kinds of value that an argument in this slot could be.
fn kinds(slot: &Slot) -> Vec<&'static str> {
    let Slot::Argument(name, earlier) = slot else { return Vec::new() };
    usage::next_parameters(name, earlier).into_iter().flat_map(|next| next.choices()).collect()
}

fn words_for(scan: &Scan, word: &str) -> Vec<String> {
    let moves = || scan.position.map(|position| legal_moves(&position, word)).unwrap_or_default();
    let callable = |fits: fn(&Command) -> bool| {
        let names =
            commands::all().filter(move |command| fits(command)).map(|command| command.name);
        [owned(names), owned(scan.functions.iter().copied())].concat()
    };
    match &scan.slot {
        // With nothing to go by, the moves are the short list, and `help` has the long one.
        Slot::Statement if word.is_empty() => moves(),
        Slot::Statement => [moves(), callable(|command| !command.is_stage())].concat(),
        Slot::Move => moves(),
        Slot::Stage => owned(commands::all().filter(|c| c.is_stage()).map(|command| command.name)),
        Slot::Operand => {
            let gives_value =
                |c: &Command| matches!(c.body, Body::Read(_) | Body::Ask(_) | Body::Source(_));
            let constants = ["not", "ever", "true", "false", "none", "white", "black"];
            [callable(gives_value), owned(constants)].concat()
        }
        Slot::Argument(name, _) => {
            let of_kind = |kind| match kind {
                "MOVE" => moves(),
                "NAME" if name.eq_ignore_ascii_case("tag") => owned(USUAL_TAGS),
                kind => values(kind, word),
            };
            kinds(&scan.slot).into_iter().flat_map(of_kind).collect()
        }
        Slot::Other if !word.is_empty() => {
            owned(KEYWORDS.into_iter().filter(|keyword| !is_command(keyword)))
        }
        Slot::NewVariable | Slot::NewFunction | Slot::Comment | Slot::Other => Vec::new(),
    }
}

/// The words for one kind of value in a usage.
fn values(kind: &'static str, word: &str) -> Vec<String> {
    match kind {
        "SQUARE" => Square::ALL.map(|square| square.to_string()).into(),
        "COLOUR" => owned(Color::ALL.map(words::colour)),
        "MAN" if word.is_empty() => "KQRBNPkqrbnp".chars().map(String::from).collect(),
        "MAN" => owned(Role::ALL.map(words::role)),
        "PIECE" => owned(Named::all_names()),
        "TOPIC" => owned(help::subjects()),
        literal if literal.starts_with(char::is_lowercase) => owned([literal]),
        _ => Vec::new(),
    }
}

/// In SAN, and as moves by hand once the word has named the square that they start from.
fn legal_moves(position: &Position, word: &str) -> Vec<String> {
    let by_hand = |(from, to): (Square, Square)| {
        let is_wanted = word.starts_with(&from.to_string());
        (is_wanted && position.as_ordinary_move(from, to).is_some()).then(|| format!("{from}-{to}"))
    };
    let spell =
        |m: Move| m.squares().and_then(by_hand).unwrap_or_else(|| position.san(m).to_string());
    position.moves().into_iter().map(spell).collect()
}

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(String::from).collect()
}

/// The words that start as `typed` does or, failing that, do so in another letter case.
fn matching(mut words: Vec<String>, typed: &str, ending: &str) -> Vec<Pair> {
    if words.iter().any(|word| word.starts_with(typed)) {
        words.retain(|word| word.starts_with(typed));
    } else {
        words.retain(|word| word.to_lowercase().starts_with(&typed.to_lowercase()));
    }
    words.sort_unstable();
    words.dedup();
    let offer = |word| Pair { replacement: format!("{word}{ending}"), display: word };
    words.into_iter().take(OFFERS).map(offer).collect()
}

/// The files and folders that start as `typed` does, in quotes if any of them needs those.
fn paths(typed: &str, quote: Option<char>) -> Vec<Pair> {
    let (folder, stem) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
    let entries = fs::read_dir(file::expand(if folder.is_empty() { "." } else { folder }));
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
    if names.len() > OFFERS {
        // The last name stays, so that those left have no more in common than all of them.
        names.drain(OFFERS - 1..names.len() - 1);
    }
    let is_special = |c| ends_word(c) || "$#=".contains(c) || word::quote(c).is_some();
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
        Pair { display: name, replacement }
    };
    names.into_iter().map(offer).collect()
}
