//! Exhaustive search for a forced mate.

use std::ops::ControlFlow::{Break, Continue};

use super::{Move, Position, San};
use crate::base::{Result, bail, interrupt, limit};

/// A forced mate that is known to exist, and can be asked for its moves.
pub struct Mate {
    start: Position,
    key: Move,
    /// In moves of the mating side.
    pub length: usize,
    search: MateSearch,
}

impl Position {
    /// If this move mates, the others that do.
    pub fn mates_like(&self, m: Move) -> Vec<Move> {
        let mates = |m: Move| self.after(m).is_checkmate();
        let mut others = if mates(m) { self.moves() } else { Vec::new() };
        others.retain(|&other| other != m && mates(other));
        others
    }

    /// The shortest mate that the side to move can force within `most` moves.
    pub fn mate(&self, most: usize) -> Result<Option<Mate>> {
        if most > limit::NESTING / 2 {
            bail!("`mate` looks at most {} moves ahead", limit::NESTING / 2);
        }
        let mut search = MateSearch { refutations: vec![None; most] };
        let found = search.shortest(self, most)?;
        Ok(found.map(|(key, length)| Mate { start: *self, key, length, search }))
    }
}

impl Mate {
    /// Both sides' moves, the defender holding out as long as it can.
    pub fn line(&mut self) -> Result<Vec<San>> {
        let mut line = vec![self.start.san(self.key)];
        let mut position = self.start.after(self.key);
        for left in (1..self.length).rev() {
            for defence in position.moves() {
                let defended = position.after(defence);
                if let Some((attack, length)) = self.search.shortest(&defended, left)?
                    && length == left
                {
                    line.extend([position.san(defence), defended.san(attack)]);
                    position = defended.after(attack);
                    break;
                }
            }
        }
        Ok(line)
    }

    /// Every first move that mates as fast.
    pub fn keys(&mut self) -> Result<Vec<San>> {
        let mut keys = Vec::new();
        for m in self.start.moves() {
            if self.search.is_lost(&self.start.after(m), self.length - 1)? {
                keys.push(self.start.san(m));
            }
        }
        Ok(keys)
    }
}

struct MateSearch {
    /// The defence that last worked, for each number of moves left. It usually works again.
    refutations: Vec<Option<Move>>,
}

impl MateSearch {
    fn shortest(&mut self, position: &Position, most: usize) -> Result<Option<(Move, usize)>> {
        for length in 1..=most {
            if let Some(key) = self.key(position, length)? {
                return Ok(Some((key, length)));
            }
        }
        Ok(None)
    }

    /// A move that mates within `length` moves.
    fn key(&mut self, position: &Position, length: usize) -> Result<Option<Move>> {
        if length == 1 {
            let is_mate = |m| position.gives_check(m) && position.after(m).is_checkmate();
            let mates = |m| if is_mate(m) { Break(m) } else { Continue(()) };
            return Ok(position.each_move(mates).break_value());
        }
        interrupt::check()?;
        let mut moves = position.moves();
        moves.sort_by_cached_key(|&m| (!position.gives_check(m), m.captured.is_none()));
        for m in moves {
            if self.is_lost(&position.after(m), length - 1)? {
                return Ok(Some(m));
            }
        }
        Ok(None)
    }

    /// Whether the side to move is mated, or will be within `left` more moves.
    fn is_lost(&mut self, position: &Position, left: usize) -> Result<bool> {
        let mut defences = position.moves();
        if defences.is_empty() || left == 0 {
            return Ok(defences.is_empty() && position.is_check());
        }
        defences.sort_by_key(|&m| (Some(m) != self.refutations[left], m.captured.is_none()));
        for defence in defences {
            if self.key(&position.after(defence), left)?.is_none() {
                self.refutations[left] = Some(defence);
                return Ok(false);
            }
        }
        Ok(true)
    }
}
