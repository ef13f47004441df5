//! chs beside its peers, in one run. `cargo bench -- WORD` runs the sections whose name holds WORD.
//!
//! `CHS_BENCH_PGN` names a collection to use in place of those in `../shared`, and
//! `CHS_BENCH_CASES` a folder with other `programs/` and `questions.tsv`.

#[path = "../it/engine/arena.rs"]
mod arena;
mod boards;
#[path = "../it/lsp/client.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod client;
mod collections;
mod data;
mod editing;
mod editor;
mod growth;
mod index;
mod language;
mod lessons;
mod programs;
mod prompt;
mod questions;
mod race;
mod reach;
mod reading;
mod replayer;
mod search;
mod strength;
#[path = "../it/terminal.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod terminal;

use data::Data;

type Section = (&'static str, fn(&Data));

const SECTIONS: &[Section] = &[
    ("language", language::run),
    ("programs", programs::run),
    ("search", search::run),
    ("review", strength::review),
    ("motifs", strength::motifs),
    ("reach", reach::run),
    ("lessons", lessons::run),
    ("collections", collections::against_peers),
    ("timings", collections::untuned),
    ("questions", questions::run),
    ("reading", reading::run),
    ("editing", editing::run),
    ("index", index::run),
    ("cores", collections::cores_and_memory),
    ("growth", growth::run),
    ("prompt", prompt::run),
    ("boards", boards::run),
    ("editor", editor::run),
    ("examples", prompt::examples),
];

/// These take minutes each, and run only for a WORD that starts with `strength`.
const LONG_SECTIONS: &[Section] = &[
    ("strength-tactics", strength::tactics),
    ("strength-match", strength::against_stockfish),
    ("strength-levels", strength::levels),
    ("strength-puzzles", strength::sound_puzzles),
];

fn main() {
    let arguments: Vec<_> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    // The Rust peer is this same program, so that it is built and started just as chs is.
    if let [flag, question, file] = &arguments[..]
        && flag == replayer::FLAG
    {
        return println!("{}", replayer::answer(question, file));
    }
    let data = Data::new();
    let is_named = |name: &str| arguments.iter().any(|word| name.contains(word));
    let usual = SECTIONS.iter().filter(|(name, _)| arguments.is_empty() || is_named(name));
    let long = LONG_SECTIONS
        .iter()
        .filter(|(name, _)| arguments.iter().any(|word| name.starts_with(word)));
    for (name, run) in usual.chain(long) {
        println!("\n## {name}\n");
        run(&data);
    }
}
