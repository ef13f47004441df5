//! Where a stored line first comes to a goal. Most games come to an opening by the same moves, and
//! so each thread remembers the last route.

use std::cell::RefCell;

use super::Goal;
use super::replay::Spot;
use crate::chess::PackedMove;

struct Route {
    goal: Goal,
    moves: Vec<PackedMove>,
    end: Spot,
}

impl Spot {
    /// Plays the line on to the first position that the goal admits. False if there is none.
    #[inline(always)]
    pub fn go_to_first(&mut self, goal: &Goal, line: &[PackedMove]) -> bool {
        goal.admits(self.position.board()) || {
            let mut chase = goal.chase(self.position.board());
            self.run(
                line,
                #[inline(always)]
                |position, m| chase.ends_at(position, m),
            ) && goal.admits(self.position.board())
        }
    }

    /// The same, from the usual start.
    #[inline(always)]
    pub fn open_to_first(&mut self, goal: &Goal, line: &[PackedMove]) -> bool {
        thread_local!(static LAST: RefCell<Option<Route>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            if let Some(route) = last
                && line.starts_with(&route.moves)
                && route.goal == *goal
            {
                *self = route.end;
                return true;
            }
            let is_found = self.go_to_first(goal, line);
            if is_found {
                let mut moves = last.take().map_or_else(Vec::new, |route| route.moves);
                line[..self.ply as usize].clone_into(&mut moves);
                *last = Some(Route { goal: goal.clone(), moves, end: *self });
            }
            is_found
        })
    }
}
