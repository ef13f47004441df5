//! Which moves the search may pass over, or search less deeply. These are guesses, which buy depth
//! where it is likely to matter.

use super::node::{SLOWEST_MATE, SearchNode};
use super::order::{MoveOrder, exchange_wins};
use crate::chess::Move;

/// How the mover stands, before any move is searched.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    pub estimate: i32,
    /// Whether that is better than a move ago. If not, there is less to hope for.
    pub is_improving: bool,
}

/// A move that is about to be searched.
pub struct Candidate<'a> {
    pub node: &'a SearchNode,
    pub outlook: Outlook,
    pub played: Move,
    pub is_forcing: bool,
    /// How many came before it.
    pub tried: usize,
    pub depth: i32,
}

impl Candidate<'_> {
    /// Whether, this near the leaves, it is too unlikely to reach `alpha` to be worth a look.
    pub fn is_hopeless(&self, alpha: i32) -> bool {
        let Candidate { node, outlook, played, is_forcing, tried, depth } = *self;
        if node.in_check || depth > 6 || alpha >= SLOWEST_MATE {
            return false;
        }
        if is_forcing {
            return !node.position.gives_check(played)
                && !exchange_wins(&node.position, played, -110 * depth);
        }
        tried as i32 > 3 + depth * depth / if outlook.is_improving { 1 } else { 2 }
            || outlook.estimate + 90 + 90 * depth <= alpha
            || !exchange_wins(&node.position, played, -60 * depth)
    }

    /// By how many plies the first search of a late move is shortened.
    pub fn reduction(&self, order: &MoveOrder, is_principal: bool) -> i32 {
        let Candidate { node, outlook, played, is_forcing, tried, depth } = *self;
        if depth < 3 || tried < 2 || is_forcing || node.in_check {
            return 0;
        }
        let usual = 0.5 + (depth as f32).ln() * (tried as f32).ln() / 2.4;
        let merit = order.merit(node.setting(), played) / 5_000 + i32::from(is_principal);
        (usual as i32 - merit + i32::from(!outlook.is_improving)).clamp(0, depth - 2)
    }
}
