//! Finding the positions of a game in which one move alone wins. The test of that is Lichess's.

use std::cmp::Reverse;

use super::advantage::Advantage;
use super::history::History;
use super::motif::motifs;
use super::pool::{Engine, Lease};
use super::searcher::Limit;
use crate::base::{Result, bail};
use crate::chess::{Move, Position, Step};
use crate::game::Game;

/// The least that counts as winning.
const WINNING: Advantage = Advantage::Centipawns(200);
const SLOWEST_MATE: Advantage = Advantage::Mates(Reverse(14));
/// By how much the opponent's error must raise the winning chances, as a glance sees them.
const SWING: f64 = 0.3;
/// By how much the chances after the only move must pass those after the second best.
const ONLY_MOVE: f64 = 0.7;
/// Asked for on top of that, since a longer search would move both a little.
const MARGIN: f64 = 0.05;
/// The most chances that a move may keep, if it misses a mate in one.
const BESIDE_MATE: f64 = 0.6;
/// The tags that tell which game a puzzle is from.
const SOURCE_TAGS: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Variant"];

/// Each puzzle is a game that stands at its start, with the solution as its main line.
pub fn puzzles(game: &Game, engine: &Engine, limit: Limit) -> Result<Vec<Game>> {
    let mut finder = Finder { lease: engine.lease(), limit };
    let (mut history, mut puzzles) = (History::new(Position::START), Vec::new());
    // The positions of earlier solutions, whose tails are no new puzzles.
    let mut used = Vec::new();
    // A game may be set up at the very moment of its win.
    let mut before = Advantage::Mated(0);
    let places = Vec::from_iter(game.clone().at_start().onward());
    let job = engine.begin_job(places.len());
    for place in places {
        history.follow(place.position(), place.step());
        let now = finder.lease.best(&history, limit.glance())?.advantage()?;
        if is_promising(place.position(), before, now)
            && !used.contains(&place.position().key())
            && history.repetitions() == 0
            && let Some(solution) = finder.solve(history.clone())?
        {
            used.extend(place.position().along(&solution).map(|(it, _)| it.key()));
            puzzles.push(puzzle(&place, history.moves().last().copied(), &solution));
        }
        before = -now;
        job.add(1);
    }
    Ok(puzzles)
}

/// Whether the mover has a mate, or has just been handed a win.
fn is_promising(position: &Position, before: Advantage, now: Advantage) -> bool {
    let is_new_win = now >= WINNING && now.winning_chances() > before.winning_chances() + SWING;
    position.count_moves() > 1 && (now >= SLOWEST_MATE || is_new_win)
}

fn puzzle(source: &Game, previous: Option<Move>, solution: &[Move]) -> Game {
    let mut game = Game::new(*source.position());
    solution.iter().for_each(|&m| game.play(Step::Move(m)));
    for name in SOURCE_TAGS {
        game.tags.set(name, source.tags.get(name));
    }
    let mut themes = motifs(source.position(), previous, solution);
    if !game.position().is_checkmate() {
        themes.insert(0, "advantage");
    }
    game.tags.set("Themes", Some(&themes.join(" ")));
    game.at_start()
}

struct Finder<'a> {
    lease: Lease<'a>,
    limit: Limit,
}

impl Finder<'_> {
    /// Both sides' moves, for as long as the solver has only one. A mate must be followed to its end.
    fn solve(&mut self, mut history: History) -> Result<Option<Vec<Move>>> {
        // Most candidates have a second win that even a glance sees.
        if self.only_win(&history, self.limit.glance(), ONLY_MOVE / 2.0)?.is_none() {
            return Ok(None);
        }
        let (mut solution, mut length, mut is_mating) = (Vec::new(), 0, false);
        while !history.is_over() && history.repetitions() == 0 {
            let found = match mates_in_one(history.position()) {
                mates @ 1.. if !solution.is_empty() => self.final_mate(&history, mates)?,
                _ => self.only_win(&history, self.limit, ONLY_MOVE + MARGIN)?,
            };
            let Some((m, advantage)) = found else {
                // To win in one move is too easy, and a forced move is no place to end.
                return Ok((!is_mating && length > 1).then(|| solution[..length].to_vec()));
            };
            is_mating |= advantage >= SLOWEST_MATE;
            solution.push(m);
            if history.position().count_moves() > 1 {
                length = solution.len();
            }
            history.play(m);
            if history.position().is_checkmate() {
                return Ok(Some(solution));
            }
            let Some(defence) = self.lease.best(&history, self.limit)?.first_move() else { break };
            solution.push(defence);
            history.play(defence);
        }
        Ok(None)
    }

    /// The best move, if it wins and is `gap` ahead of the next.
    fn only_win(
        &mut self,
        history: &History,
        limit: Limit,
        gap: f64,
    ) -> Result<Option<(Move, Advantage)>> {
        let (m, advantage, second) = self.best_and_next(history, limit, 1)?;
        let is_alone = second + gap < advantage.winning_chances();
        Ok(m.filter(|_| is_alone && advantage >= WINNING).map(|m| (m, advantage)))
    }

    /// One of the mates in one, if no slower move wins too. To end a solution, any mate will do.
    fn final_mate(&mut self, history: &History, mates: usize) -> Result<Option<(Move, Advantage)>> {
        let (m, advantage, other) = self.best_and_next(history, self.limit, mates)?;
        Ok(m.filter(|_| other + MARGIN <= BESIDE_MATE).map(|m| (m, advantage)))
    }

    /// The best move, its worth, and the winning chances of the move that follows the best `count`.
    fn best_and_next(
        &mut self,
        history: &History,
        limit: Limit,
        count: usize,
    ) -> Result<(Option<Move>, Advantage, f64)> {
        let lines = self.lease.search(history, limit, count + 1)?;
        let next = match lines.get(count) {
            Some(line) => line.advantage()?.winning_chances(),
            None if history.position().count_moves() <= count => -1.0,
            None if lines.len() == 1 => {
                bail!("the engine gives only one line, and a puzzle needs two (MultiPV)")
            }
            // The engine gave too few lines to rule the other moves out.
            None => 1.0,
        };
        Ok((lines[0].first_move(), lines[0].advantage()?, next))
    }
}

fn mates_in_one(position: &Position) -> usize {
    position.moves().into_iter().filter(|&m| position.after(m).is_checkmate()).count()
}
