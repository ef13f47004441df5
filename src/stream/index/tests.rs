//! An index against the text that it was made from, under random filters and under damage.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use tempfile::TempDir;

use super::header::header;
use super::{IndexBuilder, path_of};
use crate::chess::{Board, Position, Step};
use crate::game::{Counter, Game, GameFilter, Goal, Interest, Record, TagTest, View, men, pgn};
use crate::notation::fen;
use crate::stream::Collection;

const NAMES: [&str; 6] = ["Tal, M", "Réti, R", "Stal", "?", "TALE", "Kortschnoj \"V\""];
const ODD_GAMES: &str = "[White \"Tal\"]\n\n1. a4 e5 2. Ke3 1-0\n\n\
    [Variant \"Atomic\"]\n\n1. Nf3 e5 0-1\n\n\
    [White \"Tal\"]\n\n1. e4 (1. Ke2) e5 *\n\n\
    [white \"Stal\"]\n[FEN \"8/P7/8/8/8/k7/8/K7 w - - 0 9\"]\n\n9. a8=Q+ 1/2-1/2\n\n\
    1. f3 e5 2. g4 Qh4# *\n\n";

/// Games that open in few ways, and that capture whenever they feel like it.
fn collection(rng: &mut Rng, count: usize) -> (TempDir, PathBuf, Vec<Board>) {
    let (mut text, mut boards) = (String::from(ODD_GAMES), Vec::new());
    for _ in 0..count {
        let mut game = Game::new(Position::START);
        for ply in 0..rng.usize(..160) {
            let mut moves = game.position().moves();
            moves.sort_by_key(|m| !m.changes_material());
            moves.truncate(if ply < 6 || rng.bool() { 2 } else { usize::MAX });
            let Some(m) = rng.choice(moves) else { break };
            game.play(Step::Move(m));
            boards.push(*game.position().board());
        }
        game.tags.set("White", rng.choice(NAMES));
        game.tags.set("WhiteElo", rng.choice(["1500", "1700?", "2100.5", "", "high"]));
        text += &(pgn::write(&game).unwrap() + "\n\n");
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.pgn");
    fs::write(&path, text).unwrap();
    IndexBuilder::new(&path).unwrap().write(2).unwrap();
    (folder, path, boards)
}

fn random_filter(rng: &mut Rng, boards: &[Board], depth: usize) -> GameFilter {
    let board = if rng.bool() { rng.choice(boards) } else { rng.choice(&boards[..8]) }.unwrap();
    let count = |man| board.squares(man).count();
    let reaches = |goal: Goal| GameFilter::Reaches(goal.into());
    let tag = |name: &str, test| GameFilter::Tag(name.into(), test);
    match rng.u8(..if depth == 0 { 7 } else { 10 }) {
        0 => reaches(Goal::exactly(board)),
        1 => {
            reaches(men().fold(Goal::ANY, |goal, man| goal.counting(man, count(man)..=count(man))))
        }
        2 | 3 => reaches(men().fold(Goal::ANY, |goal, man| match rng.u8(..8) {
            0 => goal.on(man, board.squares(man)),
            1 => goal.counting(man, 0..=count(man)),
            2 => goal.counting(man, count(man)..=64),
            _ => goal,
        })),
        4 => tag(
            "WHITE",
            TagTest::Like(rng.choice(["tal", "RETI", "é", "", "\"v", "ms"]).unwrap().into()),
        ),
        5 if rng.bool() => {
            tag("White", TagTest::Names(rng.choice(["tal", "r reti", ""]).unwrap().into()))
        }
        5 => tag("WhiteElo", TagTest::Between(rng.f64() * 3000.0, 2100.7)),
        6 => tag(rng.choice(["Result", "FEN", "Opening"]).unwrap(), TagTest::Present),
        7 => random_filter(rng, boards, 0).mirrored(),
        joint => [GameFilter::And, GameFilter::Or][usize::from(joint % 2)](
            (0..2).map(|_| random_filter(rng, boards, depth - 1)).collect(),
        ),
    }
}

/// The filter's meaning, from the tree of a sound game.
fn passes(filter: &GameFilter, game: &Game) -> bool {
    match filter {
        GameFilter::All => true,
        GameFilter::And(parts) => parts.iter().all(|part| passes(part, game)),
        GameFilter::Or(parts) => parts.iter().any(|part| passes(part, game)),
        GameFilter::Tag(name, test) => {
            let view = View::Game(game.clone());
            view.tag(name).unwrap().is_some_and(|value| test.admits(value.as_str()))
        }
        GameFilter::Reaches(goal) => game.line().any(|(position, _)| goal.admits(position.board())),
        GameFilter::OrFaulty(inner) => passes(inner, game),
    }
}

fn indexed(path: &Path, filter: &GameFilter) -> (Vec<String>, Vec<usize>, Vec<String>) {
    let mut games = Collection::indexed(vec![path.into()]);
    games.set_filter(filter.clone());
    let records: Vec<_> = games.by_ref().map(Result::unwrap).collect();
    let numbers = records.iter().map(|record| record.number()).collect();
    (records.into_iter().map(facts).collect(), numbers, games.notices.take())
}

fn facts(record: Arc<Record>) -> String {
    let view = View::Record(record.clone());
    let tag = |name| view.tag(name).map(|value| value.map(|value| value.as_str().to_owned()));
    let text = record.text().unwrap();
    let place = (record.number(), text.line(), &text.chunk.file, text.as_str());
    let end = view.position().map(fen::write).map_err(|fault| fault.to_string());
    format!("{:?}", (place, end, view.outcome().ok(), ["White", "WhiteElo", "Result"].map(tag)))
}

#[test]
fn no_filter_loses_a_game_and_most_save_some() {
    let mut rng = Rng::with_seed(1);
    let (_folder, path, boards) = collection(&mut rng, 150);
    let records: Vec<_> = Collection::new(vec![path.clone()]).map(Result::unwrap).collect();
    let trees: Vec<_> = records.iter().map(|record| record.to_game().ok()).collect();
    let all: Vec<_> = records.into_iter().map(facts).collect();
    assert_eq!(indexed(&path, &GameFilter::All).0, all);
    let stored: Vec<_> = Collection::indexed(vec![path.clone()]).map(Result::unwrap).collect();
    let (mut needless, mut unwanted, mut counted) = (0, 0, 0);
    for _ in 0..200 {
        let filter = random_filter(&mut rng, &boards, 2);
        let (found, numbers, notices) = indexed(&path, &filter);
        assert!(numbers.is_sorted() && notices.is_empty());
        assert!(found.iter().eq(numbers.iter().map(|number| &all[number - 1])));
        let mut games = Collection::indexed(vec![path.clone()]);
        games.set_filter(filter.clone());
        let counter = Counter::default();
        games.interest = Interest::Number(counter.clone());
        let unclear = Vec::from_iter(games.map(|game| game.unwrap().number()));
        assert_eq!(unclear.len() + counter.load(Relaxed), numbers.len());
        counted += counter.load(Relaxed);
        for (tree, number) in trees.iter().zip(1..) {
            let is_clear = numbers.contains(&number) && !unclear.contains(&number);
            assert!(
                !is_clear || passes(&filter, tree.as_ref().unwrap()),
                "{filter:?} counted {number}"
            );
            let is_wanted = tree.as_ref().is_none_or(|tree| passes(&filter, tree));
            assert!(!is_wanted || numbers.contains(&number), "{filter:?} lost game {number}");
            if let (GameFilter::Reaches(goal), Some(tree)) = (&filter, tree) {
                let first = View::Record(stored[number - 1].clone()).at_first(goal).unwrap();
                let first = first.map(|view| *view.position().unwrap());
                assert_eq!(
                    first,
                    tree.line().map(|(at, _)| *at).find(|at| goal.admits(at.board()))
                );
            }
            unwanted += usize::from(!is_wanted);
            needless += usize::from(!is_wanted && numbers.contains(&number));
        }
    }
    assert!(needless < unwanted / 5, "{needless} of {unwanted} were not ruled out");
    assert!(counted > 1000, "only {counted} were counted");
}

#[test]
fn no_damage_changes_an_answer() {
    let mut rng = Rng::with_seed(2);
    let (_folder, path, boards) = collection(&mut rng, 6);
    let (sound, all) = (fs::read(path_of(&path)).unwrap(), indexed(&path, &GameFilter::All).0);
    let mut noticed = 0;
    for round in 0..600 {
        let filter =
            if round % 2 == 0 { GameFilter::All } else { random_filter(&mut rng, &boards, 1) };
        fs::write(path_of(&path), &sound).unwrap();
        let wanted = indexed(&path, &filter).1;
        let (mut damaged, at) = (sound.clone(), rng.usize(..sound.len()));
        match round % 7 {
            0 => damaged.truncate(at),
            1 => damaged[at..].iter_mut().take(64).for_each(|byte| *byte = 0),
            _ => damaged[at] ^= 1 << rng.u8(..8),
        }
        fs::write(path_of(&path), damaged).unwrap();
        let (found, numbers, notices) = indexed(&path, &filter);
        assert!(found.iter().eq(numbers.iter().map(|number| &all[number - 1])));
        assert!(numbers.is_sorted() && notices.len() <= 1);
        assert!(numbers == wanted || notices[0].contains("renews it"), "byte {at} went unnoticed");
        assert!(filter != GameFilter::All || found == all);
        noticed += notices.len();
    }
    assert!(noticed > 150, "only {noticed} were noticed");
}

/// The stretches that each end with their own checksum.
fn sealed_parts(index: &[u8]) -> Vec<Range<usize>> {
    let (mut parts, mut start, mut sum) = (Vec::new(), header().len(), crc32fast::Hasher::new());
    for end in start + 1..index.len() - 4 {
        if end > start {
            sum.update(&index[end - 1..end]);
            if index[end..end + 4] == sum.clone().finalize().to_le_bytes() {
                parts.push(start..end);
                (start, sum) = (end + 4, crc32fast::Hasher::new());
            }
        }
    }
    parts
}

#[test]
fn no_forgery_causes_a_panic() {
    let mut rng = Rng::with_seed(3);
    let (_folder, path, boards) = collection(&mut rng, 6);
    let (sound, all) = (fs::read(path_of(&path)).unwrap(), indexed(&path, &GameFilter::All).0);
    let (parts, mut believed) = (sealed_parts(&sound), 0);
    for round in 0..600 {
        // Most parts are features, and the last few are the moves, the tables and the footer.
        let among = [&parts[..16], &parts[parts.len() - 6..], &parts][round % 3];
        let (mut forged, part) = (sound.clone(), rng.choice(among).unwrap().clone());
        (0..rng.u8(1..4)).for_each(|_| forged[rng.usize(part.clone())] = rng.u8(..));
        let sum = crc32fast::hash(&forged[part.clone()]);
        forged[part.end..][..4].copy_from_slice(&sum.to_le_bytes());
        fs::write(path_of(&path), forged).unwrap();
        let mut games = Collection::indexed(vec![path.clone()]);
        games.set_filter(if rng.bool() {
            GameFilter::All
        } else {
            random_filter(&mut rng, &boards, 1)
        });
        let found = Vec::from_iter(games.flatten().filter(|game| game.text().is_ok()).map(facts));
        believed += usize::from(found.iter().any(|game| !all.contains(game)));
    }
    assert!(believed > 30, "only {believed} got past the checksums");
}
