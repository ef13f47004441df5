//! The lines that many games play from one position, counted, as one annotated game.

use std::cell::RefCell;
use std::cmp::Reverse;

use super::node::Node;
use super::tree::Game;
use super::{Goal, View};
use crate::base::{Result, interrupt, limit, text};
use crate::chess::{Board, Color, Move, Position, Step};
use crate::notation::Outcome;

/// The games' lines lie end to end, and only those that enough games play ever become a tree.
#[derive(Default)]
pub struct OpeningTree {
    moves: Vec<Move>,
    lines: Vec<GameLine>,
}

/// One game's moves.
#[derive(Clone, Copy)]
struct GameLine {
    start: u32,
    end: u32,
    outcome: Outcome,
}

impl OpeningTree {
    pub fn add(&mut self, moves: &[Move], outcome: Outcome) -> Result<()> {
        let start = self.moves.len() as u32;
        self.moves.extend_from_slice(moves);
        self.lines.push(GameLine { start, end: self.moves.len() as u32, outcome });
        limit::ensure_held("tree", size_of_val(&*self.moves) + size_of_val(&*self.lines))
    }

    /// Grows the lines that at least `least` games play on `game`, from where it stands.
    pub fn grow(mut self, mut game: Game, least: usize) -> Result<Game> {
        /// Roughly the bytes of a node with its comment.
        const NODE: usize = 400;
        let (moves, mut size) = (&self.moves, 0);
        let next = |line: &GameLine| (line.start < line.end).then(|| moves[line.start as usize]);
        let mut waiting = vec![(game.node_mut(), &mut self.lines[..])];
        while let Some((node, lines)) = waiting.pop() {
            size += NODE;
            limit::ensure_held("tree", size).and_then(|()| interrupt::check())?;
            node.notes_mut().say(&summary(lines));
            // The sort is stable, so the first of each group is its earliest game.
            lines.sort_by_key(|line| next(line).map(|m| (m.from, m.to, m.promotion)));
            let groups = lines.chunk_by_mut(|a, b| next(a) == next(b));
            let mut groups: Vec<_> = groups
                .filter(|group| group.len() >= least)
                .filter_map(|group| Some((next(&group[0])?, group)))
                .collect();
            groups.sort_by_key(|(_, group)| (Reverse(group.len()), group[0].start));
            node.children.extend(groups.iter().map(|(m, _)| Node::of(Step::Move(*m))));
            for (child, (_, group)) in node.children.make_mut().iter_mut().zip(groups) {
                group.iter_mut().for_each(|line| line.start += 1);
                waiting.push((child, group));
            }
        }
        Ok(game)
    }
}

impl View {
    /// The same game where it first comes to this position, by whatever move order.
    pub fn arrival_at(&self, position: &Position) -> Result<Option<View>> {
        // Every game of a collection is asked about the same position.
        thread_local!(static LAST: RefCell<Option<(Board, Goal)>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|(board, _)| board != position.board());
            let fresh = || (*position.board(), Goal::exactly(position.board()));
            self.arrival_by(&last.get_or_insert_with(fresh).1, position)
        })
    }

    fn arrival_by(&self, goal: &Goal, position: &Position) -> Result<Option<View>> {
        let Some(mut view) = self.at_first(goal)? else { return Ok(None) };
        while view.position()?.key() != position.key() {
            if !view.seek(goal)? {
                return Ok(None);
            }
        }
        Ok(Some(view))
    }
}

/// `41 games, White scores 54%`. Unfinished games count towards no score.
fn summary(lines: &[GameLine]) -> String {
    let scores = lines.iter().filter_map(|line| line.outcome.half_points(Color::White));
    let (finished, halves) = scores.fold((0, 0), |(n, sum), halves| (n + 1, sum + halves as usize));
    let games = text::plural(lines.len(), "game");
    match (100 * halves + finished).checked_div(2 * finished) {
        Some(percent) => format!("{games}, White scores {percent}%"),
        None => games,
    }
}
