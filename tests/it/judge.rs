//! The one judge of tries. `tests/browser` holds the page to the same table.

use chs::internals::chess::{Move, Position, Step};
use chs::internals::game::Game;
use chs::internals::notation::Letters;
use chs::internals::notation::fen::{self, Variant};
use chs::internals::notation::moves;
use chs::internals::quiz::{Answer, Ask, Quiz, Tone, Turn};

#[test]
fn a_question_takes_its_answer_as_pupils_type_it() {
    let mut game = Game::default();
    let mates = fen::parse("6k1/5ppp/8/8/8/8/8/R3R1K1 w", Variant::Standard).unwrap().position;
    for (answer, right, wrong) in [
        ("Nf3", &["g1f3", "1. Nf3", "1.nf3", "Ng1-f3"][..], &["Nc3", "f3", "1nf3"][..]),
        ("e4", &["E4"], &["5 e4"]),
        ("back-rank mate", &["Back rank mate", "the back-rank mate"], &["mate"]),
        ("Ra8#", &["Re8", "e1e8"], &["Ra7", "Ra8 Re8"]),
    ] {
        if answer.ends_with('#') {
            game = Game::new(mates);
        }
        let ask = Ask::new("?".into(), Answer::Text(answer.into()), game.clone());
        assert_eq!(ask.answer.to_string(), answer);
        right.iter().for_each(|typed| assert!(ask.accepts(typed), "{typed}"));
        wrong.iter().for_each(|typed| assert!(!ask.accepts(typed), "{typed}"));
    }
    let takers = fen::parse("4k3/8/8/8/2p5/1P6/8/4KB2 w", Variant::Standard).unwrap().position;
    let ask = Ask::new("?".into(), Answer::Text("f1c4".into()), Game::new(takers));
    assert!(ask.accepts("Bxc4") && !ask.accepts("bxc4"));
}

#[cfg(unix)]
#[test]
fn tries_at_a_terminal_get_the_replies_of_the_table() {
    use crate::harness::Folder;
    use crate::terminal::Terminal;

    let folder = Folder::new().with("tries.chs", include_str!("../data/lessons/tries.chs"));
    let mut terminal = Terminal::sized(folder.command(["--color", "never", "tries.chs"]), 120, 16);
    for row in include_str!("../data/lessons/tries.tsv").lines().skip(1) {
        let [_, typed, _, reply] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let is_prompt = |line: String| line.ends_with("> ") || line.ends_with("go on. ");
        if !terminal.wait_until("it read", |own| is_prompt(own.line())).line().ends_with("> ") {
            terminal.press("\r").wait_after("> ");
        }
        let before = terminal.written().len();
        terminal.press(format!("{typed}\r")).wait_until(reply, |terminal| {
            let written = terminal.written();
            let beside_board = written[before..].lines().filter_map(|line| line.get(20..));
            Vec::from_iter(beside_board.flat_map(str::split_whitespace)).join(" ").contains(reply)
        });
    }
    assert_eq!(terminal.wait_for("You solved 13 of 13, 5 at the first try.").finish(), Some(0));
}

/// Ways to write a move, some of which are ambiguous or mean another.
fn spellings(position: &Position, m: Move) -> Vec<String> {
    let (san, (from, to)) = (position.san(m), m.squares().unwrap());
    let (short, man) = (san.to_string(), m.role.upper_char());
    let crown = String::from_iter(m.promotion.map(|role| role.char()));
    let origins =
        [String::new(), from.file().to_string(), from.rank().to_string(), from.to_string()];
    let mut all = Vec::from(origins.map(|origin| format!("{man}{origin}{to}{crown}")));
    all.extend([format!("{from}{}{crown}", m.to), san.long(), san.long().to_uppercase()]);
    all.extend([short.to_lowercase(), short.to_uppercase(), short.replace(['x', '+', '='], "")]);
    all.extend([short.replace('N', "♞").replace('x', "×").replace('O', "0") + "!?", short]);
    all
}

#[test]
fn the_judge_takes_every_move_as_the_reader_of_games_does() {
    let (mut dice, mut compared) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..4 {
        let mut position = Position::START;
        for ply in 0..160 {
            let Some(played) = dice.choice(position.moves()) else { break };
            if ply % 8 == 7 {
                let game = Game::new(position);
                let quiz =
                    Quiz::new("?".into(), None, game.clone(), game.after(Step::Move(played)));
                let turn = Turn::new(&quiz.unwrap().key().unwrap(), 0);
                for typed in position.moves().into_iter().flat_map(|m| spellings(&position, m)) {
                    let read = moves::parse(&typed).and_then(|intent| position.resolve(intent));
                    let Some(read) = read else { continue };
                    let (reply, is_move) = turn.judge(&typed, Letters::ENGLISH);
                    let name = position.san(read).to_string();
                    let is_named = match reply.tone {
                        Tone::Right => reply.words.contains(&format!(" {name}.")),
                        _ => reply.words.starts_with(&format!("{name} is not the answer")),
                    };
                    assert!(is_move && is_named, "{typed} is {name}, not: {}", reply.words);
                    compared += 1;
                }
            }
            position.play(played);
        }
    }
    assert!(compared > 10_000, "{compared}");
}
