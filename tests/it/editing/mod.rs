//! Changing games: notes, lines, merging, opening trees, players, and the PGN that comes out.

mod lines;
mod notes;
mod peers;
mod players;
mod properties;
mod stage;
mod writing;

use crate::harness::run;

/// The moves of some PGN, on one line.
fn movetext_of(pgn: &str) -> String {
    let (_, moves) = pgn.split_once("]\n\n").unwrap_or_else(|| panic!("no tags in:\n{pgn}"));
    Vec::from_iter(moves.split_whitespace()).join(" ")
}

/// Asserts the movetext of the game that each script leaves.
#[track_caller]
fn assert_leaves(table: &[(&str, &str)]) {
    for (script, moves) in table {
        assert_eq!(movetext_of(&run(&format!("{script}; pgn")).ok()), *moves, "{script}");
    }
}

#[track_caller]
fn assert_prints(table: &[(&str, &str)]) {
    for (script, output) in table {
        assert_eq!(run(script).ok(), *output, "{script}");
    }
}

/// A game with these tags, given as `Name=value`.
fn game(tags: &[&str], moves: &str) -> String {
    let pair = |tag: &&str| format!("[{}\"]\n", tag.replacen('=', " \"", 1));
    format!("{}\n{moves}\n\n", String::from_iter(tags.iter().map(pair)))
}
