//! Damaged files give an answer or an error, and the same one wherever the pages end.

use std::fs;

use chs::internals::notation::{Format, board::TextBoard, fen};
use chs::internals::scan::{GameRange, Scanner};
use fastrand::Rng;

use super::Desk;
use crate::harness::{Folder, project};

fn samples() -> Vec<Vec<u8>> {
    let entries = fs::read_dir(project("tests/data/cases")).unwrap();
    let mut samples: Vec<_> = entries.flat_map(|entry| fs::read(entry.unwrap().path())).collect();
    samples.retain(|sample| sample.len() < 1000);
    samples.sort();
    let board = "8 | r | n | b | ♛ | k | . | . | r |\n".repeat(8);
    let epd = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 bm O-O; id \"a\";\n".repeat(3);
    let pgn =
        "[Event \"x\"]\n1. e4 (1. d4 1-0 $1 ; 2. c4 is next\n(1. c4 * !)) e5 0-1\n".to_owned();
    for text in [board, epd, pgn, "Title\n".to_owned() + &"rnb-k--R\n".repeat(8)] {
        samples.extend(std::iter::repeat_n(text.into_bytes(), 5));
    }
    samples
}

fn mutated(samples: &[Vec<u8>], seed: u64) -> Vec<u8> {
    const SCRAPS: &str =
        "{ } ( ) [ ] \" \\ ; % # $ * . - / 0 1 8 x N \n \r 1-0 1. -- … ½ – ♘ \u{a0} [FEN";
    let mut rng = Rng::with_seed(seed);
    let mut text = rng.choice(samples).unwrap().clone();
    for _ in 0..rng.usize(1..6) {
        let start = rng.usize(..=text.len());
        let end = text.len().min(start + [0, 0, 1, 4][rng.usize(..4)]);
        let other = rng.choice(samples).unwrap();
        let scrap = match rng.u8(..6) {
            0 => vec![rng.u8(..)],
            1 => other[rng.usize(..other.len())..].to_vec(),
            2 => b" ".to_vec(),
            _ => rng.choice(Vec::from_iter(SCRAPS.split(' '))).unwrap().into(),
        };
        text.splice(start..end, scrap);
    }
    text
}

#[test]
fn a_damaged_file_streams_as_it_loads_or_is_refused() {
    let (samples, folder) = (samples(), Folder::new());
    let path = folder.path("file").display().to_string();
    for seed in 0..1000 {
        let bytes = mutated(&samples, seed);
        fs::write(&path, &bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let rendered =
            |script: &str| Desk::new().try_run(script).map_err(|error| error.to_string());
        let loaded = rendered(&format!("load '{path}' 1; print [fen, result, tag White]"));
        let streamed = rendered(&format!(
            "print games '{path}' | first 1 | map [fen, result, tag White] | first"
        ));
        if loaded.is_ok() && !streamed.as_ref().is_err_and(|error| error.contains("text board")) {
            assert_eq!(loaded, streamed, "{text:?}");
        }
        drop(rendered(&text));
        drop(TextBoard::parse(&text).map(|board| board.position(None)));
        drop(fen::Fen::read(&text, fen::Variant::Chess960));
    }
}

/// The games of a text that becomes known `page` bytes at a time.
fn cuts(text: &[u8], format: Format, page: usize) -> Vec<GameRange> {
    let (mut cuts, mut known) = (Vec::<GameRange>::new(), 0);
    while known < text.len() {
        known = text.len().min(known + page);
        loop {
            let offset = cuts.last().map_or(0, |cut| cut.end);
            let is_complete = known == text.len();
            let cut = Scanner { text: &text[..known], format, is_complete }.next_game(offset);
            let Some(cut) = cut.filter(|cut| cut.end > offset) else { break };
            cuts.push(cut);
        }
    }
    cuts
}

#[test]
fn games_are_cut_alike_wherever_the_pages_end() {
    let samples = samples();
    for seed in 0..150 {
        let text = [mutated(&samples, 2 * seed), mutated(&samples, 2 * seed + 1)].concat();
        for format in [Format::Pgn, Format::Fen] {
            let whole = cuts(&text, format, text.len());
            assert_eq!(cuts(&text, format, 1), whole, "{:?}", String::from_utf8_lossy(&text));
        }
    }
}
