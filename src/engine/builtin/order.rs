//! Which move to try first. Alpha-beta is fast only if the best one usually comes early.

use crate::chess::{Color, Move, Position, Role};

/// Beyond any count of the history table.
const TIER: i32 = 1 << 20;
const HISTORY_CEILING: i32 = 1 << 13;
/// Twelve men on 64 squares.
const DESTINATIONS: usize = 12 * 64;

/// Rough values, for counting up an exchange.
pub fn price(role: Role) -> i32 {
    [100, 320, 320, 500, 950, 20_000][role as usize - 1]
}

/// What a move wins at once.
pub fn gain(m: Move) -> i32 {
    m.captured.map_or(0, price) + m.promotion.map_or(0, |role| price(role) - price(Role::Pawn))
}

/// Static exchange evaluation: whether `m` wins at least `threshold`, if both sides go on taking
/// on its square with their cheapest man for as long as it pays.
pub fn exchange_wins(position: &Position, m: Move, threshold: i32) -> bool {
    let board = position.board();
    let (mut side, mut occupied) = (position.turn(), board.occupied().without(m.from));
    // For `side`, which has just moved, and whose man is now at stake.
    let (mut balance, mut at_stake) = (gain(m) - threshold, m.promotion.unwrap_or(m.role));
    while (0..price(at_stake)).contains(&balance) {
        let takers = board.attackers_past(m.to, !side, occupied) & occupied;
        let cheapest = |role| Some((role, (takers & board.role(role)).first()?));
        let Some((role, from)) = Role::ALL.into_iter().find_map(cheapest) else { break };
        (side, balance, at_stake) = (!side, price(at_stake) - balance - 1, role);
        occupied.discard(from);
    }
    (balance >= 0) == (side == position.turn())
}

/// What the search has learnt about quiet moves: one that was good elsewhere may be good here.
pub struct MoveOrder {
    /// For each ply, the quiet move that last refuted a line.
    killers: Vec<Option<Move>>,
    /// How well a man has done on a square: in all, and in answer to each move.
    history: Vec<i16>,
    answers: Vec<[i16; DESTINATIONS]>,
}

/// Where in the tree a move is tried.
#[derive(Clone, Copy)]
pub struct Setting {
    pub ply: usize,
    pub turn: Color,
    pub previous: Move,
}

fn destination(colour: Color, m: Move) -> usize {
    (colour as usize * 6 + m.role as usize - 1) * 64 + m.to.to_usize()
}

impl MoveOrder {
    pub fn new(plies: usize) -> MoveOrder {
        let (history, answers) = (vec![0; DESTINATIONS], vec![[0; DESTINATIONS]; DESTINATIONS]);
        MoveOrder { killers: vec![None; plies], history, answers }
    }

    /// Sound captures, the dearest victim first; the killer; quiet moves; then losing captures.
    pub fn priority(&self, position: &Position, at: Setting, m: Move) -> i32 {
        if m.changes_material() {
            let is_sound =
                m.promotion.is_none_or(|role| role == Role::Queen) && exchange_wins(position, m, 0);
            (if is_sound { 2 * TIER } else { -TIER }) + 8 * gain(m) - m.role as i32
        } else if self.killers[at.ply] == Some(m) {
            TIER
        } else {
            self.merit(at, m)
        }
    }

    pub fn merit(&self, at: Setting, m: Move) -> i32 {
        let (this, previous) = (destination(at.turn, m), destination(!at.turn, at.previous));
        i32::from(self.history[this]) + i32::from(self.answers[previous][this])
    }

    /// Rewards a quiet move that refuted a line, at the cost of those that were tried before it.
    pub fn reward(
        &mut self,
        at: Setting,
        depth: i32,
        best: Move,
        tried: impl Iterator<Item = Move>,
    ) {
        self.killers[at.ply] = Some(best);
        let bonus = (120 * depth - 60).min(1200);
        let failures = tried.filter(|m| !m.changes_material()).map(|m| (m, -bonus));
        for (m, change) in failures.chain([(best, bonus)]) {
            let (this, previous) = (destination(at.turn, m), destination(!at.turn, at.previous));
            for count in [&mut self.history[this], &mut self.answers[previous][this]] {
                // Old results fade, and no count passes the ceiling.
                *count += (change - i32::from(*count) * bonus / HISTORY_CEILING) as i16;
            }
        }
    }
}
