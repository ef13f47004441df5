//! The games that `undo` and `redo` can return to.

use std::fmt;

use crate::base::{Result, bail, limit};
use crate::chess::Step;
use crate::game::{MoveNumber, View};

/// One change to the session's game.
#[derive(Clone, Debug)]
pub(super) enum Change {
    Step(Step),
    /// As it would follow "took back": `the comment`.
    Named(&'static str),
    /// A change and the computer's reply, in words.
    Answered(Box<str>),
}

/// A game as it was before a change.
#[derive(Clone, Debug)]
struct Snapshot {
    game: View,
    change: Change,
}

#[derive(Clone, Debug, Default)]
pub struct UndoLog {
    done: Stack<Snapshot>,
    /// Each with the game that `undo` left.
    undone: Stack<(Snapshot, View)>,
    /// The last `undo` or `redo`, until it has been told.
    report: Option<UndoReport>,
}

#[derive(Clone, Debug)]
struct Stack<T> {
    items: Vec<T>,
    /// The items below this belong to what an `aside` has put by.
    floor: usize,
}

/// What an `undo` or `redo` did.
#[derive(Clone, Debug)]
pub struct UndoReport {
    verb: &'static str,
    count: usize,
    /// The earliest of the changes.
    first: Snapshot,
}

/// The floors as they were before [`UndoLog::cover`].
pub(super) struct Floors([usize; 2]);

impl UndoLog {
    #[inline(always)]
    pub(super) fn remember(&mut self, game: View, change: Change) {
        let Stack { items, floor } = &mut self.done;
        if items.len() - *floor >= 2 * limit::UNDO {
            items.drain(*floor..*floor + limit::UNDO);
        }
        items.push(Snapshot { game, change });
        self.undone.clear();
    }

    /// Makes a reply, such as `1... e5`, part of the last change.
    pub(super) fn add_reply(&mut self, reply: &str) {
        if let Some(last) = self.done.items.last_mut() {
            last.change = Change::Answered(format!("{last} and {reply}").into());
        }
    }

    pub(super) fn undo(&mut self, game: &mut View, count: usize) -> Result<()> {
        for snapshot in self.done.take(count, "undo")? {
            let left = std::mem::replace(game, snapshot.game.clone());
            self.undone.items.push((snapshot, left));
        }
        let first = self.undone.items.last().filter(|_| count > 0);
        self.report = first.map(|(first, _)| UndoReport::new("took back", count, first));
        Ok(())
    }

    pub(super) fn redo(&mut self, game: &mut View, count: usize) -> Result<()> {
        let first = self.done.items.len();
        for (snapshot, left) in self.undone.take(count, "redo")? {
            *game = left;
            self.done.items.push(snapshot);
        }
        self.report =
            self.done.items.get(first).map(|first| UndoReport::new("redid", count, first));
        Ok(())
    }

    /// A copy with only the latest few changes each way.
    pub(super) fn abridged(&self) -> UndoLog {
        UndoLog { done: self.done.top(), undone: self.undone.top(), report: None }
    }

    pub(super) fn count_done(&self) -> usize {
        self.done.items.len()
    }

    pub(super) fn take_report(&mut self) -> Option<UndoReport> {
        self.report.take()
    }

    /// Puts all that has happened so far out of reach.
    #[inline]
    pub(super) fn cover(&mut self) -> Floors {
        Floors([self.done.raise_floor(), self.undone.raise_floor()])
    }

    /// Forgets all that has happened since, and brings the rest back.
    #[inline]
    pub(super) fn uncover(&mut self, Floors([done, undone]): Floors) {
        self.done.clear();
        self.undone.clear();
        (self.done.floor, self.undone.floor) = (done, undone);
        if self.report.is_some() {
            self.report = None;
        }
    }
}

impl<T> Default for Stack<T> {
    fn default() -> Stack<T> {
        Stack { items: Vec::new(), floor: 0 }
    }
}

impl<T: Clone> Stack<T> {
    fn top(&self) -> Stack<T> {
        const FEW: usize = 50;
        let start = self.items.len().saturating_sub(FEW).max(self.floor);
        Stack { items: self.items[start..].to_vec(), floor: 0 }
    }

    #[inline]
    fn clear(&mut self) {
        if self.items.len() > self.floor {
            self.items.truncate(self.floor);
        }
    }

    #[inline]
    fn raise_floor(&mut self) -> usize {
        std::mem::replace(&mut self.floor, self.items.len())
    }

    /// Removes the top `count` items, the topmost first.
    fn take(&mut self, count: usize, verb: &str) -> Result<impl Iterator<Item = T>> {
        match self.items.len() - self.floor {
            available if count <= available => {
                Ok(self.items.drain(self.items.len() - count..).rev())
            }
            0 => bail!("there is nothing to {verb}"),
            available => bail!("cannot {verb} {count} changes, only {available}"),
        }
    }
}

impl UndoReport {
    fn new(verb: &'static str, count: usize, first: &Snapshot) -> UndoReport {
        UndoReport { verb, count, first: first.clone() }
    }
}

impl fmt::Display for UndoReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            UndoReport { verb, count: 1, first } => write!(f, "{verb} {first}"),
            UndoReport { verb, count, first } => write!(f, "{verb} {count} changes, from {first}"),
        }
    }
}

/// The change that came after it.
impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Snapshot { game, change } = self;
        match change {
            Change::Named(name) => f.write_str(name),
            Change::Answered(both) => f.write_str(both),
            Change::Step(Step::Move(m)) if let Ok(position) = game.position() => {
                write!(f, "{} {}", MoveNumber::of(position), position.san(*m))
            }
            Change::Step(step) => match step.squares() {
                Some((from, to)) => write!(f, "{from}-{to}"),
                None => f.write_str("the change to the board"),
            },
        }
    }
}
