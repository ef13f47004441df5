//! What is worked out along a game, kept so that asking at every position costs one step each.

use std::cell::Cell;
use std::sync::Arc;
use std::thread::LocalKey;

use super::replay::Spot;
use super::{Game, Record, View};
use crate::base::Result;
use crate::chess::{Position, Step};

/// A fold over the positions of a game, from its start to where it stands.
pub trait Fold: Default + 'static {
    /// Takes in a position and the step that led to it. False if no later one can matter.
    fn add(&mut self, position: &Position, step: Option<&Step>) -> bool;
}

/// Where a thread last left a [`Fold`]: in a game as it was played, and in a mirrored one.
pub struct Running<F>([Cell<Option<Box<PartialFold<F>>>>; 2]);

struct PartialFold<F> {
    fold: F,
    is_settled: bool,
    place: Bookmark,
}

enum Bookmark {
    Streamed(Arc<Record>, Spot),
    Tree(Game),
}

impl<F> Default for Running<F> {
    fn default() -> Running<F> {
        Running([Cell::new(None), Cell::new(None)])
    }
}

impl View {
    /// Reads the fold of the line up to here. It goes on from where `running` was left, if that
    /// was on the way.
    pub fn fold<F: Fold, T>(
        &self,
        running: &'static LocalKey<Running<F>>,
        read: impl FnOnce(&F) -> T,
    ) -> Result<T> {
        let slot = usize::from(matches!(self, View::Cursor(cursor) if cursor.is_mirrored));
        let progress = match self {
            View::Cursor(_) | View::Game(_) => running.with(|running| running.0[slot].take()),
            _ => return Ok(read(&self.fold_anew()?.0)),
        };
        let progress = match progress.and_then(|progress| self.catch_up(progress)) {
            Some(progress) => progress,
            None => {
                let (fold, is_settled) = self.fold_anew()?;
                let place = match self {
                    View::Cursor(cursor) => Bookmark::Streamed(cursor.record.clone(), cursor.here),
                    _ => Bookmark::Tree(self.to_game()?),
                };
                Box::new(PartialFold { fold, is_settled, place })
            }
        };
        let answer = read(&progress.fold);
        running.with(|running| running.0[slot].set(Some(progress)));
        Ok(answer)
    }

    fn fold_anew<F: Fold>(&self) -> Result<(F, bool)> {
        let (mut fold, mut is_settled) = (F::default(), false);
        self.walk(|position, step| {
            is_settled = !fold.add(position, step);
            !is_settled
        })?;
        Ok((fold, is_settled))
    }

    /// `None` unless it was left on the way to here.
    fn catch_up<F: Fold>(&self, mut progress: Box<PartialFold<F>>) -> Option<Box<PartialFold<F>>> {
        let PartialFold { fold, is_settled, place } = &mut *progress;
        match (self, place) {
            (View::Cursor(cursor), Bookmark::Streamed(record, spot))
                if Arc::ptr_eq(record, &cursor.record) && spot.ply <= cursor.here.ply =>
            {
                let add = |position: &Position, step: Option<&Step>| fold.add(position, step);
                *is_settled = *is_settled || !cursor.walk_from(*spot, add);
                *spot = cursor.here;
            }
            (View::Game(game), Bookmark::Tree(earlier)) => {
                let mut line = game.line_since(earlier)?;
                *is_settled = *is_settled || !line.all(|(position, step)| fold.add(position, step));
                *earlier = game.clone();
            }
            _ => return None,
        }
        Some(progress)
    }
}
