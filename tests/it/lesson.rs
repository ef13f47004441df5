//! Lessons at the console, and the marking of answers.

use chs::internals::base::{Number, prose};
use chs::internals::chess::{Color, Position, Role};
use chs::internals::game::{Game, Reading, Rules};
use chs::internals::notation::Letters;
use chs::internals::notation::fen::{Fen, Variant};
use chs::internals::quiz::{Answer, Ask, Attempt, Grade, Quiz, Tone};

use crate::harness::{Folder, run};

pub const SHORT: &str = include_str!("../data/lessons/short.chs");

/// Markup, a link, a brace and the code that sets a terminal's title, wherever text can stand.
pub fn hostile() -> String {
    let text = "<script>alert(1)</script> [x](javascript:alert(2)) } <!-- \x1b]0;owned\x07 \" &";
    format!(
        "let t = '{text}'\ntag White $t; title $t; say $t; print $t; e4; comment $t; show\n\
         quiz $t hint $t e5 {{<img src=x onerror=alert(3)> \x1b]0;owned\x07}}\n\
         ask $t $t\n[$t] | map name: $it"
    )
}

fn position(fen: &str) -> Position {
    Fen::read(fen, Variant::parse("").unwrap()).unwrap().position
}

fn attempt(fen: &str, solution: &str) -> Attempt {
    let game = Game::new(position(fen));
    let solution =
        Reading::typed(game.clone(), solution, 0, Rules::On, Letters::ENGLISH).unwrap().game;
    Attempt::at_quiz(&Quiz::new("?".into(), None, game, solution).unwrap(), Letters::ENGLISH)
        .unwrap()
}

fn tones(attempt: &mut Attempt, moves: &str) -> Vec<Tone> {
    moves.split(' ').map(|typed| attempt.respond(typed).tone).collect()
}

#[test]
fn in_a_pipe_nothing_waits_or_reads() {
    let script = format!("{SHORT}\npause; print history; print input");
    let out = Folder::new().pipe(["-e", &script], "unread\n").ok();
    let solution =
        "Solution: 1. Nc7+ {A fork!} (1. Nf6+? {Check, and nothing more.}) 1... Kd8 2. Nxa8";
    for part in ["White to move. Win the rook.\n8  r . . . k", solution, "Answer: 25"] {
        assert!(out.contains(part), "{out}");
    }
    assert!(out.ends_with("[Nc7+, Kd8, Nxa8]\nunread"), "{out}");
}

#[test]
fn a_quiz_faces_the_side_to_move() {
    let out = run("e4; quiz \"Reply.\" e5").ok();
    assert!(out.starts_with("Black to move. Reply.\n1  R N B K Q"), "{out}");
}

#[test]
fn a_solution_must_be_legal_and_have_moves() {
    run("say \"a\"\nquiz \"?\" e4 e4").fails_with(&["-e:2:13", "illegal"]);
    run("quiz \"?\" (mate 1)").fails_with(&["-e:1:"]);
    run("quiz \"?\" {Only words.}").fails_with(&["no moves"]);
}

#[test]
fn tries_are_explained() {
    let mut fork = attempt("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7+ (Nf6+? {Idle.}) (Nb6) Kd8 Nxa8");
    for (typed, told) in [
        ("Nf6", "No: 1. Nf6+? — Idle. Try again."),
        ("Kd2", "Kd2 is not the answer"),
        ("Nd7", "Nd7 is illegal: "),
        ("dunno", "is no move"),
        ("1. Nc7+ Kd8 2. Nxa8", "One move at a time"),
        ("e1 e2", "Ke2 is not the answer"),
        ("hint", "the knight on d5"),
        ("1. d5-c7", "Black replies 1... Kd8"),
        ("nxa8", "Solved"),
    ] {
        assert_eq!(fork.grade, None);
        let words = fork.respond(typed).words;
        assert!(words.contains(told), "{typed}: {words}");
    }
    assert_eq!(fork.grade, Some(Grade::Solved));
}

#[test]
fn an_unmarked_variation_is_right() {
    let mut either = attempt("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7+ (Nb6 Ra1+ Kd2) Kd8 Nxa8");
    assert_eq!(tones(&mut either, "Nb6 Kd2"), [Tone::Right; 2]);
    assert_eq!(either.grade, Some(Grade::AtOnce));
}

#[test]
fn any_mate_as_fast_is_right_and_must_be_finished() {
    const LADDER: &str = "7k/8/8/8/8/8/R7/1R2K3 w";
    let mut other = attempt(LADDER, "Ra7 Kg8 Rb8#");
    let expected = [Tone::Wrong, Tone::Right, Tone::Wrong, Tone::Right];
    assert_eq!(tones(&mut other, "Rb6 Rb7 Raa7 Ra8"), expected);
    assert_eq!(other.grade, Some(Grade::Solved));

    let mut last = attempt("6k1/5ppp/8/8/8/8/8/RR2K3 w", "Ra8#");
    assert_eq!(tones(&mut last, "Rb8"), [Tone::Right]);
    assert_eq!(tones(&mut attempt(LADDER, "Ra7 (Rb7?) Kg8 Rb8#"), "Rb7"), [Tone::Wrong]);
}

#[test]
fn answers_are_taken_as_people_type_them() {
    let number = |text| Answer::Number(Number::parse(text).unwrap().unwrap());
    let text = |text: &str| Answer::Text(text.into());
    let position = position("4k3/8/8/8/p1p5/1P6/8/4KB2 w");
    for (answer, right, wrong) in [
        (
            number("20201"),
            &["20201", " 20,201 ", "20201.0"][..],
            &["2020", "-20201", "20201 1"][..],
        ),
        (number("0.5"), &["0.50", "1/2", "0,5"], &["5"]),
        (number("2.5"), &["2,5"], &["25", "2 5"]),
        (text("bxc4"), &["bxc4", "bc4"], &["Bxc4", "♗xc4"]),
        (text("Bxc4"), &["Bxc4", "Bc4"], &["bxc4"]),
        (text("bxa4"), &["bxa4", "Bxa4"], &[]),
        (Answer::All(vec![text("bxc4"), text("Bxc4")]), &["Bxc4 bxc4"], &["Bxc4"]),
        (
            Answer::Man(Role::Queen.of(Color::White)),
            &["Q", "the white queen"],
            &["black queen", "k"],
        ),
        (Answer::Truth(false), &["No", "false."], &["yes", "yes no"]),
        (text("King's Gambit"), &["kings gambit", "King’s Gambit"], &["king gambit"]),
        (text("knight"), &["N", "Knight", "a knight"], &["K"]),
        (text("Réti"), &["reti"], &["ret", ""]),
        (Answer::All(vec![text("d1"), text("f1")]), &["f1, d1", "D1 and f1"], &["d1", "d1 d1 f1"]),
    ] {
        let ask = Ask::new(String::new(), answer, Game::new(position));
        right.iter().for_each(|typed| assert!(ask.accepts(typed), "{typed}"));
        wrong.iter().for_each(|typed| assert!(!ask.accepts(typed), "{typed}"));
    }
}

#[test]
fn only_emphasis_is_markdown() {
    let bare = |text| prose::runs(text).iter().map(|run| run.0).collect::<String>();
    assert_eq!(bare(r"1. e4 *is* **a `b`** \* 2 * 3"), "1. e4 is a b * 2 * 3");
    assert_eq!(bare("# <b>[a](b)</b> snake_case_name"), "# <b>[a](b)</b> snake_case_name");
    assert_eq!(bare("2*3*4 is *less* than (2*n+1)*(2*n+1)"), "2*3*4 is less than (2*n+1)*(2*n+1)");
    assert_eq!(bare("*see 2*3*4* and N**b**d2"), "see 2*3*4 and Nbd2");
    let coloured = Folder::new().call(["--color", "always", "-e", "say 'a **b**'"]).ok();
    assert_eq!(coloured, "a \x1b[1mb\x1b[0m");
}

#[test]
fn escape_codes_stay_text() {
    let out = run(&hostile()).ok();
    assert!(out.contains("␛]0;owned") && !out.contains('\x1b'), "{out}");
}
