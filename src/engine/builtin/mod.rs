//! chs's own engine. To read it, start here, and go on to `search` and `evaluate`.

mod evaluate;
mod level;
mod node;
mod order;
mod pruning;
mod search;
mod table;
mod weights;

use std::cmp::Reverse;

pub use level::Level;

use super::advantage::Advantage;
use super::history::History;
use super::searcher::{Limit, Line, Searcher};
use crate::base::{Result, interrupt};
use level::Handicap;
use node::{MATE, MAX_PLY, SLOWEST_MATE};
use order::MoveOrder;
use search::Search;
use table::TranspositionTable;

/// Checks make some lines longer than the depth, so this leaves room below [`MAX_PLY`].
const DEEPEST: u32 = 100;

pub struct Builtin {
    table: TranspositionTable,
    order: MoveOrder,
    /// How far it looks and how it errs, whatever it is asked, if it plays below its strength.
    handicap: Option<(Limit, Handicap)>,
    /// The positions visited by all its searches.
    pub nodes: u64,
}

impl Default for Builtin {
    fn default() -> Builtin {
        Builtin::at_level(Level::STRONGEST, 0)
    }
}

impl Builtin {
    /// The seed chooses what a weaker level overlooks.
    pub fn at_level(level: Level, seed: u64) -> Builtin {
        let handicap = level.handicap(seed);
        Builtin {
            table: TranspositionTable::new(),
            order: MoveOrder::new(MAX_PLY),
            handicap,
            nodes: 0,
        }
    }
}

impl Searcher for Builtin {
    fn name(&self) -> &str {
        concat!("chs ", env!("CARGO_PKG_VERSION"))
    }

    fn new_game(&mut self) -> Result<()> {
        self.table.clear();
        self.order = MoveOrder::new(MAX_PLY);
        Ok(())
    }

    /// Iterative deepening: each search is a ply deeper than the last, whose best moves it tries
    /// first. That is faster than going deep at once, and there is always an answer to give.
    fn search(&mut self, history: &History, limit: Limit, width: usize) -> Result<Vec<Line>> {
        let (limit, handicap) = self.handicap.unwrap_or((limit, Handicap::default()));
        let deepest =
            if let Limit::Depth(plies) = limit { plies.clamp(1, DEEPEST) } else { DEEPEST };
        let width = width.min(history.position().count_moves());
        let mut search = Search::new(&mut self.table, &mut self.order, history, limit, handicap);
        let mut lines: Vec<(i32, Line)> = Vec::new();
        for depth in 1..=deepest {
            let is_complete = deepen(&mut search, &mut lines, depth, width);
            // Twice as deep as a mate, a faster one would have shown.
            let is_final = |(value, _): &(i32, Line)| 2 * (MATE - value.abs()) + 4 < depth as i32;
            if !is_complete || lines.iter().all(is_final) {
                break;
            }
        }
        self.nodes += search.nodes;
        interrupt::check()?;
        Ok(lines.into_iter().map(|(_, line)| line).collect())
    }
}

/// Searches the best move, then the best of the rest, and so on. False if it was cut short.
fn deepen(search: &mut Search, lines: &mut Vec<(i32, Line)>, depth: u32, width: usize) -> bool {
    let (mut deeper, mut is_complete) = (Vec::new(), true);
    search.excluded.clear();
    while is_complete && deeper.len() < width {
        let guess = lines.get(deeper.len()).map_or(0, |(value, _)| *value);
        is_complete = search.aspire(depth as i32, guess).is_ok();
        // A search that was cut short may still have found a better move.
        if let Some((value, moves)) = search.best.take() {
            search.excluded.extend(moves.first());
            deeper.push((value, Line { moves, score: Some(advantage(value)), depth }));
        }
    }
    lines.retain(|(_, line)| line.first_move().is_some_and(|m| !search.excluded.contains(&m)));
    // An older line was beaten by the first of the deeper ones, whatever its value was then.
    let ceiling = deeper.iter().map(|(value, _)| *value).max().unwrap_or(MATE);
    for (value, line) in lines.iter_mut().filter(|(value, _)| *value > ceiling) {
        (*value, line.score) = (ceiling, Some(advantage(ceiling)));
    }
    lines.splice(..0, deeper);
    lines.truncate(width);
    lines.sort_by_key(|(value, _)| Reverse(*value));
    is_complete
}

fn advantage(value: i32) -> Advantage {
    match value.abs() >= SLOWEST_MATE {
        true => Advantage::mate((MATE - value.abs() + 1) / 2 * value.signum()),
        false => Advantage::Centipawns(value),
    }
}
