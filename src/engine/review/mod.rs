//! The review of a game: an evaluation for each position of its main line, and a word on each error.

mod remark;
mod verdict;

use std::sync::Arc;

pub use verdict::SideSummary;

use super::advantage::Advantage;
use super::history::History;
use super::pool::Engine;
use super::searcher::{Limit, Line};
use crate::base::{Error, Progress, Result};
use crate::chess::{Move, Position, Step};
use crate::game::Game;
use crate::stream::ordered;
use remark::Remark;
use verdict::Swing;

/// What the first move is taken to be worth, so that every review starts from the same figure.
const FIRST_MOVE: Advantage = Advantage::Centipawns(15);
/// So many positions in a row go to one engine. Threads share out such runs, and change no answer.
const RUN: usize = 12;

/// Reviews with an engine, which a Review tag then names.
pub fn review(
    game: &mut Game,
    engine: &Arc<Engine>,
    limit: Limit,
    threads: usize,
) -> Result<[SideSummary; 2]> {
    let places = main_line(game);
    let mut lines = search(&places, engine.clone(), limit, threads)?;
    // A move that the engine chose itself is no error: it has only seen further since.
    for index in (1..places.len()).rev() {
        if let Some((played, swing)) = swing(&places, &lines, index)
            && swing.verdict().is_some()
            && lines[index - 1].first_move() == Some(played)
        {
            lines[index - 1].score = Some(swing.after.a_move_earlier());
        }
    }
    let name = engine.lease().name(&History::new(*places[0].position()))?;
    game.tags.set("Review", Some(&format!("{name}, {limit}")));
    annotate(game, &places, &lines, true)
}

/// Reviews by the evaluations that the game's comments have.
pub fn review_noted(game: &mut Game) -> Result<[SideSummary; 2]> {
    let places = main_line(game);
    if places.len() > 1 && places.iter().all(|place| place.eval().is_none()) {
        return Err(
            Error::new("the game has no evaluations").hint("`review` asks an engine; `where ever notes.eval != none` keeps the games that have some")
        );
    }
    let line = |place| Line { score: Advantage::noted(place), ..Line::default() };
    annotate(game, &places, &Vec::from_iter(places.iter().map(line)), false)
}

fn main_line(game: &Game) -> Vec<Game> {
    game.clone().at_start().onward().collect()
}

/// The best line at each place.
fn search(places: &[Game], engine: Arc<Engine>, limit: Limit, threads: usize) -> Result<Vec<Line>> {
    let histories = places.iter().scan(History::new(Position::START), |history, place| {
        history.follow(place.position(), place.step());
        Some(history.clone())
    });
    let runs = Vec::from_iter(Vec::from_iter(histories).chunks(RUN).map(<[_]>::to_vec));
    let (threads, job) = (threads.min(runs.len()), engine.begin_job(places.len()));
    let search = move |run: Vec<History>| search_backwards(&run, &engine, limit, &job);
    let lines = ordered::map(runs.into_iter(), threads, search)?;
    Ok(lines.collect::<Result<Vec<_>>>()?.concat())
}

/// From the last position to the first, so that the engine knows where each move led.
fn search_backwards(
    run: &[History],
    engine: &Engine,
    limit: Limit,
    job: &Progress,
) -> Result<Vec<Line>> {
    let (mut lease, mut lines) = (engine.lease(), Vec::new());
    for history in run.iter().rev() {
        let line = lease.best(history, limit)?;
        line.advantage()?;
        lines.push(line);
        job.add(1);
    }
    lines.reverse();
    Ok(lines)
}

/// The move that led to a place, if it was a chess move and both its ends have a score.
fn swing(places: &[Game], lines: &[Line], index: usize) -> Option<(Move, Swing)> {
    let &Step::Move(played) = places[index].step()? else { return None };
    let from = places[index - 1].position();
    let before = if *from == Position::START { FIRST_MOVE } else { lines[index - 1].score? };
    let swing = Swing { mover: from.turn(), before, after: -lines[index].score? };
    (played != Move::PASS).then_some((played, swing))
}

/// Writes the review into the game, which stays where it stands if that place is still there.
fn annotate(
    game: &mut Game,
    places: &[Game],
    lines: &[Line],
    is_fresh: bool,
) -> Result<[SideSummary; 2]> {
    let way_back: Vec<_> = game.line().filter_map(|(_, step)| step.cloned()).collect();
    let note_score = |game: &mut Game, line: &Line| {
        let position = *game.position();
        if let Some(score) = line.score.filter(|_| is_fresh && !position.is_checkmate()) {
            let score = if position == Position::START { FIRST_MOVE } else { score };
            game.notes_mut().after.set_eval(score.written(position.turn()));
        }
    };
    let mut swings = Vec::new();
    *game = game.clone().at_start();
    note_score(game, &lines[0]);
    for (index, [line, next]) in lines.array_windows().enumerate() {
        let earlier_line = remark::remove(game)?;
        game.enter(0);
        note_score(game, next);
        let Some((played, swing)) = swing(places, lines, index + 1) else { continue };
        swings.push(swing);
        if let Some(verdict) = swing.verdict() {
            let better = if is_fresh { &line.moves } else { &earlier_line };
            let better = if better.first() == Some(&played) { &[] } else { &better[..] };
            Remark { verdict, swing, better, answer: next.first_move() }.add(game);
        }
    }
    *game = game.clone().at_start();
    for step in &way_back {
        let Some(next) = game.branches().find(|next| next.step() == Some(step)) else { break };
        *game = next;
    }
    Ok(verdict::summarise(&swings))
}
