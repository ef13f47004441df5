//! What an engine's `info` lines add up to.

use crate::chess::{Move, Position};
use crate::engine::advantage::Advantage;
use crate::engine::searcher::Line;
use crate::notation::moves;

/// The lines that one search has reported so far.
pub struct SearchReport {
    position: Position,
    /// The latest full set of exact scores, the best first.
    settled: Vec<Line>,
    /// The set that is arriving.
    arriving: Vec<Line>,
    /// The latest first line, even if its score was only a bound.
    leading: Vec<Move>,
    /// The greatest depth and number of nodes.
    effort: (u32, u64),
}

impl SearchReport {
    pub fn new(position: Position) -> SearchReport {
        let (settled, arriving, leading) = Default::default();
        SearchReport { position, settled, arriving, leading, effort: (0, 0) }
    }

    /// Takes in what follows the word `info`, and tells whether the search has got any further.
    pub fn add(&mut self, info: &str) -> bool {
        let words: Vec<_> = info.split_whitespace().take_while(|&word| word != "string").collect();
        let after = |key| words.iter().copied().skip_while(move |&word| word != key).skip(1);
        let number = |key| after(key).next()?.parse::<u64>().ok();
        let depth = number("depth").and_then(|depth| depth.try_into().ok()).unwrap_or(0);
        if let Some(score) = score(after("score")) {
            let line =
                Line { moves: variation(self.position, after("pv")), score: Some(score), depth };
            let is_bound = words.iter().any(|&word| matches!(word, "lowerbound" | "upperbound"));
            self.add_line(line, number("multipv").unwrap_or(1), is_bound);
        }
        let effort = (depth.max(self.effort.0), number("nodes").unwrap_or(0).max(self.effort.1));
        std::mem::replace(&mut self.effort, effort) != effort
    }

    fn add_line(&mut self, line: Line, rank: u64, is_bound: bool) {
        if rank == 1 {
            self.arriving.clear();
            self.leading.clone_from(&line.moves);
        }
        let is_new = self.arriving.iter().all(|other| other.first_move() != line.first_move());
        if !is_bound && is_new && rank == self.arriving.len() as u64 + 1 {
            self.arriving.push(line);
            if self.arriving.len() >= self.settled.len() {
                self.settled.clone_from(&self.arriving);
            }
        }
    }

    /// The lines, led by the engine's choice, which may be newer than its last exact score.
    pub fn finish(self, best: Move) -> Vec<Line> {
        let mut first = self.settled.first().cloned().unwrap_or_default();
        if first.first_move() != Some(best) {
            first.moves =
                if self.leading.first() == Some(&best) { self.leading } else { vec![best] };
        }
        let is_another = |line: &Line| line.first_move().is_some_and(|m| m != best);
        std::iter::once(first).chain(self.settled.into_iter().filter(is_another)).collect()
    }
}

fn score<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Advantage> {
    match (words.next()?, words.next()?.parse().ok()?) {
        ("cp", centipawns) => Some(Advantage::Centipawns(centipawns)),
        ("mate", moves) if moves != 0 => Some(Advantage::mate(moves)),
        _ => None,
    }
}

/// The moves, for as long as they are legal.
fn variation<'a>(mut position: Position, words: impl Iterator<Item = &'a str>) -> Vec<Move> {
    words.map_while(|word| legal_move(&position, word).inspect(|&m| position.play(m))).collect()
}

pub fn legal_move(position: &Position, word: &str) -> Option<Move> {
    position.resolve(moves::parse(word)?).filter(|&m| m != Move::PASS)
}
