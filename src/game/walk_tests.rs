//! A streamed game, however it is walked, mirrored or kept, against its tree.

use std::sync::Arc;

use fastrand::Rng;

use super::opening::Opening;
use super::{Chunk, Game, Goal, Record, Status, View, men, pgn};
use crate::base::ErrorKind;
use crate::chess::{Move, MoveKind, Position, Step};
use crate::notation::{Format, fen};
use crate::scan::Scanner;

fn streamed(text: &str) -> View {
    let scanner = Scanner { text: text.as_bytes(), format: Format::Pgn, is_complete: true };
    let range = scanner.next_game(0).unwrap();
    let chunk = Chunk::new("test.pgn".into(), Format::Pgn, text.into(), 1);
    View::Record(Arc::new(Record::new(chunk, range, 1)))
}

/// Random games, some of Chess960, with passes, and with many castlings and captures en passant.
fn games() -> impl Iterator<Item = View> {
    const CHESS960: &str = "1rk3r1/pppppppp/8/8/8/8/PPPPPPPP/1RK3R1 w GBgb - 0 1";
    let mut rng = Rng::with_seed(1);
    (0..40).map(move |number| {
        let chess960 = fen::parse(CHESS960, fen::Variant::Chess960).unwrap().position;
        let mut game = Game::new(if number % 4 == 0 { chess960 } else { Position::START });
        for _ in 0..rng.usize(..300) {
            let mut moves = game.position().moves();
            moves.extend((!game.position().is_check()).then_some(Move::PASS));
            let rare =
                moves.iter().find(|m| !matches!(m.kind, MoveKind::Ordinary | MoveKind::Pass));
            let Some(m) = rare.copied().or_else(|| rng.choice(moves)) else { break };
            game.play(Step::Move(m));
        }
        streamed(&format!("[WhiteTeam \"Ash\"]\n{}", pgn::write(&game).unwrap()))
    })
}

/// All that can be asked of a view without moving it.
fn facts(view: &View) -> String {
    let tag = |name| view.tag(name).unwrap().map(|value| value.as_str().to_owned());
    let position = view.position().unwrap();
    format!(
        "{:?}",
        (
            (position.key(), view.ply().unwrap(), view.outcome().unwrap()),
            (view.last_move().unwrap(), view.next_move().unwrap()),
            (Status::of(view).unwrap().to_string(), Opening::of(view).unwrap().map(|o| o.name)),
            ["WhiteTeam", "blackteam", "Result"].map(tag),
        )
    )
}

fn along(view: &View) -> Vec<String> {
    let mut view = view.at_start().unwrap();
    let mut all = vec![facts(&view)];
    while view.step_forward().unwrap() {
        all.push(facts(&view));
    }
    all
}

fn tree(view: &View) -> View {
    View::Game(view.to_game().unwrap())
}

#[test]
fn a_walk_sees_what_the_tree_holds() {
    for game in games() {
        assert_eq!(along(&game), along(&tree(&game)));
        assert_eq!(along(&game).last(), Some(&facts(&game.held())));
    }
}

#[test]
fn a_mirrored_walk_sees_the_mirrored_tree() {
    for game in games().take(12) {
        let expected = along(&tree(&game.clone().mirrored()));
        assert_ne!(expected, along(&game));
        assert_eq!(along(&game.at_start().unwrap().mirrored()), expected);
        assert_eq!(along(&tree(&game).mirrored()), expected);
        assert_eq!(facts(&game.clone().mirrored().mirrored()), facts(&game));
    }
}

#[test]
fn seeking_stops_just_where_the_goal_holds() {
    let mut rng = Rng::with_seed(2);
    for game in games() {
        let boards: Vec<_> = game.to_game().unwrap().line().map(|(at, _)| *at.board()).collect();
        for _ in 0..20 {
            let board = rng.choice(&boards).unwrap();
            let goal = men().fold(Goal::ANY, |goal, man| match rng.u8(..6) {
                0 => goal.on(man, board.squares(man)),
                1 => goal.counting(man, board.squares(man).count()..=rng.usize(1..12)),
                _ => goal,
            });
            let expected: Vec<_> = (0..boards.len()).filter(|&n| goal.admits(&boards[n])).collect();
            for (view, goal) in
                [(game.clone(), goal.clone()), (game.clone().mirrored(), goal.mirrored())]
            {
                let mut found = Vec::new();
                if let Some(mut view) = view.at_first(&goal).unwrap() {
                    found.push(view.ply().unwrap());
                    while view.seek(&goal).unwrap() {
                        found.push(view.ply().unwrap());
                    }
                }
                assert_eq!(found, expected);
            }
        }
    }
}

#[test]
fn playing_on_needs_no_tree_and_changes_no_answer() {
    let mut rng = Rng::with_seed(3);
    for game in games().take(10) {
        let mut view = game.at_start().unwrap();
        (0..rng.usize(..30)).for_each(|_| _ = view.step_forward());
        let mut expected = tree(&view);
        for _ in 0..80 {
            let Some(m) = rng.choice(view.position().unwrap().moves()) else { break };
            [view, expected] = [view, expected].map(|view| view.after(Step::Move(m)).unwrap());
            assert_eq!(facts(&view), facts(&expected));
        }
    }
}

#[test]
fn a_walk_ends_at_a_fault() {
    let game = streamed("[White \"Elm\"]\n\n1. a4 e5 2. Ke3 1-0");
    assert_eq!(game.position().unwrap_err().kind(), ErrorKind::FaultyGame);
    let mut view = game.at_start().unwrap();
    let start = view.mark();
    while view.step_forward().unwrap() {}
    assert_eq!((view.ply().unwrap(), view.next_move().unwrap()), (2, None));
    assert_eq!(view.fault().unwrap().kind(), ErrorKind::FaultyGame);
    view.go_back(start);
    assert!(view.fault().is_none() && view.ply().unwrap() == 0);
}

#[test]
fn games_beyond_the_allowance_are_read_back_from_disk() {
    let comment = "words ".repeat(200_000);
    let text = |number| format!("[Round \"{number}\"]\n\n1. e4 {{{comment}}} e5 2. Nf3 1-0");
    let kept: Vec<_> = (0..60).map(|number| streamed(&text(number)).held()).collect();
    assert!(kept.iter().map(View::weight).sum::<usize>() < 33 << 20);
    for (number, view) in kept.iter().enumerate() {
        assert_eq!(view.tag("Round").unwrap().unwrap().as_str(), number.to_string());
        assert_eq!(view.record().unwrap().as_written().unwrap(), text(number));
        assert_eq!(view.ply().unwrap(), 3);
    }
}
