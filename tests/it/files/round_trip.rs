//! What is saved loads back the same, and every way of reading a text agrees.

use chs::internals::base::text::quoted;
use chs::internals::chess::Square;
use fastrand::Rng;

use super::{Desk, outline};
use crate::harness::Folder;

/// Text that PGN or a script might take for its own.
fn awkward_text(rng: &mut Rng, has_braces: bool) -> String {
    let words =
        "good é 2. Nf3 e4 1-0 * % [%clk [Event \"x\"] ] [ ; ( ) \\ \" $1 # ' unquestionably";
    let words: Vec<_> =
        words.split(' ').chain(["{", "}"].into_iter().filter(|_| has_braces)).collect();
    Vec::from_iter((0..rng.usize(1..14)).map(|_| words[rng.usize(..words.len())])).join(" ")
}

/// A session whose game has variations, comments, glyphs and tags, and edits if they are wanted.
fn random_session(seed: u64, has_edits: bool, has_braces: bool) -> Desk {
    let (mut desk, mut rng) = (Desk::new(), Rng::with_seed(seed));
    let starts =
        ["reset", "1r2k1r1/1P4p1/8/3pP3/8/8/p6P/1R2K1R1 w GBgb d6 0 9", "8/p7/8/8/8/8/P6N/8 b"];
    desk.run(&format!("seed {seed}; {}", starts[rng.usize(..3)]));
    for _ in 0..rng.usize(..60) {
        let [from, to] = [(); 2].map(|()| Square::new(rng.u32(..64)));
        let statement = match rng.u8(..if has_edits { 24 } else { 20 }) {
            0..=1 => format!("back {}", rng.usize(1..5)),
            2..=3 => format!("comment {}", quoted(&awkward_text(&mut rng, has_braces))),
            4 => format!("glyph {}", rng.u8(..)),
            5 => {
                let name = ["Event", "White", "Annotator", "My_tag"][rng.usize(..4)];
                format!("tag {name} {}", quoted(&awkward_text(&mut rng, true)))
            }
            6 => ["1-0", "1/2-1/2", "--"][rng.usize(..3)].to_owned(),
            // A variation that has a comment first, and may begin as its line does.
            7 => {
                let line =
                    "aside { back; play (moves | first); print lastmove; print moves | last }";
                let moves = desk.try_run(line).unwrap_or_default().replace('\n', " ");
                format!("({{{}}} {moves})", awkward_text(&mut rng, false))
            }
            20 => format!("{from}-{to}"),
            21 => format!("put {} {to}", rng.choice(['K', 'Q', 'P', 'k', 'r', 'p']).unwrap()),
            22 => format!("remove {from} {to}"),
            23 => format!("turn {}", ["white", "black"][rng.usize(..2)]),
            _ => "play (moves | pick)".to_owned(),
        };
        desk.try_run(&statement).ok();
    }
    desk
}

const FACTS: &str = "print result, tag Event, tag White, tag Annotator, tag My_tag";

/// A new session that has loaded what this one saved.
fn reloaded(desk: &mut Desk, name: &str) -> chs::Result<Desk> {
    let (folder, mut other) = (Folder::new(), Desk::new());
    let path = folder.path(name).display().to_string();
    desk.try_run(&format!("save '{path}'"))?;
    if let Err(error) = other.try_run(&format!("load '{path}'")) {
        panic!("{}\n{error}", folder.read(name));
    }
    Ok(other)
}

#[test]
fn a_script_rebuilds_the_game_with_its_edits_and_its_place() {
    for seed in 0..150 {
        let mut desk = random_session(seed, true, true);
        let mut other = reloaded(&mut desk, "a.chs").unwrap();
        assert_eq!(outline(&other.game()), outline(&desk.game()), "seed {seed}");
        let questions = format!("{FACTS}, fen, history, nextmove");
        assert_eq!(other.run(&questions), desk.run(&questions), "seed {seed}");
    }
}

#[test]
fn pgn_keeps_every_variation_comment_glyph_and_tag() {
    for seed in 0..150 {
        let mut desk = random_session(seed, false, false);
        let mut other = reloaded(&mut desk, "a.pgn").unwrap();
        assert_eq!(outline(&other.game()), outline(&desk.game()), "seed {seed}");
        assert_eq!(other.run(FACTS), desk.run(FACTS), "seed {seed}");
    }
}

#[test]
fn a_board_and_a_fen_keep_the_position() {
    for seed in 0..150 {
        let mut desk = random_session(seed, true, false);
        let (fen, is_playable) =
            (desk.run("fen"), desk.game().position().ensure_playable().is_ok());
        assert_eq!(reloaded(&mut desk, "a.txt").unwrap().run("fen"), fen);
        let from_fen = reloaded(&mut desk, "a.fen").ok().map(|mut other| other.run("fen"));
        assert_eq!(from_fen, is_playable.then_some(fen));
    }
}

#[test]
fn the_pgn_of_a_game_with_edits_has_no_fault() {
    let texts = (0..150).filter_map(|seed| random_session(seed, true, true).try_run("pgn").ok());
    let folder = Folder::new().with("a.pgn", Vec::from_iter(texts).join("\n"));
    assert_eq!(folder.call(["check", "a.pgn"]).ok(), "");
}

#[test]
fn typed_streamed_and_loaded_readings_agree() {
    for seed in 0..150 {
        let text = random_session(seed, false, false).run("pgn");
        let folder = Folder::new().with("a.pgn", &text);
        let path = folder.path("a.pgn").display().to_string();
        let [mut typed, mut loaded] = [(); 2].map(|()| Desk::new());
        typed.run(&text);
        loaded.run(&format!("load '{path}'"));
        assert_eq!(outline(&typed.game()), outline(&loaded.game()), "{text}");
        let facts = "[fen, history, result, tag White, tag My_tag]";
        let streamed = Desk::new().run(&format!("print games '{path}' | map {facts} | first"));
        assert_eq!(typed.run(&format!("print {facts}")), streamed, "{text}");
        assert_eq!(loaded.run(&format!("print {facts}")), streamed, "{text}");
    }
}
