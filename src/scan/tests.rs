//! The fast path against the plain splitter, with each kind of vector that this processor has.

use fastrand::Rng;
use fearless_simd::{Level, dispatch};

use super::export::{self, find_export_tag};
use super::range::{GameRange, Layout};
use super::simd::{self, Letter};
use super::split::Splitter;
use crate::base::vector::levels;
use crate::notation::{tag, tag_section};

/// A game in export format, with a few scraps of anything put in, and the start of the next.
fn nearly_exported(rng: &mut Rng) -> Vec<u8> {
    const TAGS: &str = "[Site \"Pier\"]|[White \"Ash, B\"]|[WhiteElo \"1500\"]|[Black \"a \\\"b\\\"\"]|\
                        [EventDate \"?\"]|[FEN \"?\"]|[variant \"Standard\"]|[white \"Élm\"]";
    const WORDS: &str = "1.|12...|e4|Nxf3+|O-O-O|0-0|e8=Q#|Ng1-f3|$1|!?|+-|--|(|)|{ok}|{ [%clk 0:03:00] }|\
                         {a long remark, of the sort that runs over the end of a block: 1-0; * ½}";
    const SCRAPS: &str = "{|}|[|]|\"|\\|;|%|*|-|/|:|0|1|5|.| |\n|\r|\n\n|1-0|1 - 0|1/2|½|S|p|\0|\n1. |\
                          [Event \"y\"]|\n[Event \"y\"]\n|[pgn]|[#]";
    let pick =
        |rng: &mut Rng, list: &'static str| rng.choice(Vec::from_iter(list.split('|'))).unwrap();
    let mut text = "[Event \"x\"]\n".to_owned();
    (0..rng.usize(..9)).for_each(|_| text.extend([pick(rng, TAGS), "\n"]));
    text += "\n";
    (0..rng.usize(..50)).for_each(|_| text.extend([pick(rng, WORDS), pick(rng, " | | |\n")]));
    text.extend([pick(rng, "1-0|0-1|1/2-1/2|*"), "\n\n[Event \"z\"]\n\n1. d4 *"]);
    let mut text = text.replace('\n', pick(rng, "\n|\r\n")).into_bytes();
    for _ in 0..rng.usize(..3) {
        let at = rng.usize(..text.len());
        text.splice(at..at + rng.usize(..2), pick(rng, SCRAPS).bytes());
    }
    text
}

/// The games that the fast path answers for, at every level, with their texts.
fn exported() -> impl Iterator<Item = (Vec<u8>, GameRange)> {
    (0..4000).filter_map(|seed| {
        let text = nearly_exported(&mut Rng::with_seed(seed));
        let game = |level| dispatch!(level, simd => export::game(simd, &text, 0));
        let answers = Vec::from_iter(levels().into_iter().map(game));
        assert!(answers.iter().all(|answer| *answer == answers[0]), "{}", text.escape_ascii());
        Some((text, answers[0]?))
    })
}

#[test]
fn the_fast_path_gives_the_plain_answer_or_none() {
    let mut answered = 0;
    for (text, fast) in exported() {
        let plain = Splitter { text: &text, is_complete: true }.game(&text, |_| None).unwrap();
        let ends = |range: GameRange| (range.start, range.moves, range.end);
        assert_eq!(ends(fast), ends(plain), "{}", text.escape_ascii());
        assert!(plain.layout != Layout::Broken && plain.may_be_set_up <= fast.may_be_set_up);
        answered += 1;
    }
    assert!((1500..3500).contains(&answered), "{answered}");
}

#[test]
fn after_tags_of_any_layout_the_fast_path_finds_the_plain_end() {
    let mut answered = 0;
    for seed in 0..4000 {
        let text = nearly_exported(&mut Rng::with_seed(seed));
        let text =
            String::from_utf8_lossy(&text).replacen(']', ["] ", "]{c}", "]"][seed as usize % 3], 2);
        let text = text.as_bytes();
        let splitter = Splitter { text, is_complete: true };
        let fast = |moves| {
            dispatch!(Level::new(), simd => export::end_of_moves(simd, text, moves))
                .inspect(|_| answered += 1)
        };
        // A faulty word in English letters is no sign of another language.
        let [fast, plain] = [splitter.game(text, fast), splitter.game(text, |_| None)]
            .map(|range| GameRange { may_be_foreign: false, ..range.unwrap() });
        assert_eq!(fast, plain, "{}", text.escape_ascii());
        for rest in (0..text.len()).map(|at| &text[at..]) {
            let plain = tag::plain_pair(rest);
            assert!(
                plain.is_none() || plain == tag::tag_pair(rest).ok(),
                "{}",
                rest.escape_ascii()
            );
        }
    }
    assert!(answered > 1500, "{answered}");
}

#[test]
fn tags_are_found_and_let_through_as_the_plain_reader_has_them() {
    for (text, range) in exported() {
        let (game, moves) = (&text[range.start..], range.moves - range.start);
        for name in ["White", "Black", "EventDate", "Round"] {
            let plain = tag_section::find(&game[..moves], name).map(|tag| tag.raw_value);
            let fast = find_export_tag(game, moves, name);
            let fast = fast.map(|found| found.map_or_else(|tag| tag.raw_value, |at| &game[at]));
            assert_eq!(fast, plain, "{name} in {}", text.escape_ascii());
            let first = (0..moves).find(|&at| game[at] == b'[' && game[at + 1] | 0x20 == b'w');
            let part =
                String::from_utf8_lossy(plain.and_then(|value| value.get(1..)).unwrap_or_default());
            for level in levels() {
                let found =
                    dispatch!(level, simd => simd::find_tag(simd, game, moves, b'W', |_| true));
                assert_eq!(found, first);
                let may_hold = |name, part| {
                    let (name, part) = (Letter::spelling(name), Letter::spelling(part));
                    dispatch!(level, simd => simd::may_hold(simd, game, moves, name, part))
                };
                assert!(
                    may_hold(name, &part) || plain.is_none(),
                    "{name} in {}",
                    text.escape_ascii()
                );
                assert!(!may_hold("Qq", ""));
            }
        }
    }
}
