//! The one interface behind which the built-in engine and UCI programs stand.

use std::fmt;
use std::time::Duration;

use super::advantage::Advantage;
use super::history::History;
use crate::base::{Error, Result};
use crate::chess::Move;

pub trait Searcher: Send {
    fn name(&self) -> &str;

    /// Forgets earlier searches, so that the next does not depend on them.
    fn new_game(&mut self) -> Result<()>;

    /// From one to `width` lines, the best first, for a position that has a legal move.
    fn search(&mut self, history: &History, limit: Limit, width: usize) -> Result<Vec<Line>>;
}

/// When a search ends. Only a time lets its answer differ from run to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Depth(u32),
    Nodes(u64),
    Time(Duration),
}

impl Limit {
    /// For a question about one position, unless the user has set a limit.
    pub const ONE_POSITION: Limit = Limit::Time(Duration::from_millis(300));
    /// For work on whole games, which should come out the same each time.
    pub const WHOLE_GAME: Limit = Limit::Nodes(200_000);

    /// About a twentieth of the work, to tell whether a position deserves the rest.
    pub fn glance(self) -> Limit {
        match self {
            Limit::Depth(plies) => Limit::Depth(plies.div_ceil(2).max(plies.min(6))),
            Limit::Nodes(nodes) => Limit::Nodes((nodes / 20).max(nodes.min(2_000))),
            Limit::Time(time) => Limit::Time((time / 20).max(time.min(Duration::from_millis(5)))),
        }
    }
}

/// As both `set` and UCI's `go` spell it.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Limit::Depth(plies) => write!(f, "depth {plies}"),
            Limit::Nodes(nodes) => write!(f, "nodes {nodes}"),
            Limit::Time(time) => write!(f, "movetime {}", time.as_millis()),
        }
    }
}

/// A principal variation: a move, and the play that the engine expects after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// Empty only if there is no legal move.
    pub moves: Vec<Move>,
    /// For the side to move. A UCI engine need not give one.
    pub score: Option<Advantage>,
    pub depth: u32,
}

impl Line {
    pub fn first_move(&self) -> Option<Move> {
        self.moves.first().copied()
    }

    pub fn advantage(&self) -> Result<Advantage> {
        self.score.ok_or_else(|| Error::new("the engine gave no score"))
    }
}
