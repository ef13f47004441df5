//! chs beside its peers, in one run. `cargo bench -- WORD` runs the sections whose name holds WORD.
//!
//! `CHS_BENCH_PGN` names a collection to use in place of those in `../shared`, and
//! `CHS_BENCH_CASES` a folder with other `programs/` and `questions.tsv`.

mod collections;
mod data;
mod growth;
mod language;
mod lessons;
mod programs;
mod prompt;
mod questions;
mod race;
mod reach;
mod replayer;
mod search;
#[path = "../it/terminal.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod terminal;

use data::Data;

type Section = (&'static str, fn(&Data));

const SECTIONS: &[Section] = &[
    ("language", language::run),
    ("programs", programs::run),
    ("search", search::run),
    ("reach", reach::run),
    ("lessons", lessons::run),
    ("collections", collections::against_peers),
    ("timings", collections::untuned),
    ("questions", questions::run),
    ("cores", collections::cores_and_memory),
    ("growth", growth::run),
    ("prompt", prompt::run),
    ("examples", prompt::examples),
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
    for (name, run) in SECTIONS {
        if arguments.is_empty() || arguments.iter().any(|word| name.contains(word)) {
            println!("\n## {name}\n");
            run(&data);
        }
    }
}
