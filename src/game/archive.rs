//! Somewhere that keeps games in place of their text in memory: an index, or a temporary file.

use std::fmt::Debug;
use std::ops::{Deref, Range};

use triomphe::Arc;

use super::GameText;
use crate::base::Result;
use crate::chess::PackedMove;

/// Games by a key. Whatever it cannot tell about one is read from the game's text.
pub trait Archive: Debug + Send + Sync {
    /// The game with its text.
    fn open(&self, key: usize) -> Result<GameText>;

    /// Hears that a game may be opened at any later time.
    fn keep(&self, _key: usize) {}

    /// The value of a game's tag, if the archive can tell whether there is one.
    fn tag(&self, _key: usize, _name: &str) -> Option<Option<&str>> {
        None
    }

    /// How many games this one is given for, itself among them.
    fn stands_for(&self, _key: usize) -> usize {
        1
    }

    /// The main line of a sound game.
    fn main_line(&self, _key: usize) -> Option<StoredLine<'_>> {
        None
    }
}

/// The main line of a game, among those of others.
pub struct StoredLine<'a> {
    pub all: &'a Arc<Vec<PackedMove>>,
    pub own: Range<usize>,
    /// Whether the game's tags set up its first position.
    pub is_set_up: bool,
}

impl<'a> StoredLine<'a> {
    #[inline(always)]
    pub fn moves(&self) -> &'a [PackedMove] {
        self.all.get(self.own.clone()).unwrap_or_default()
    }
}

/// The moves of one game, which may lie among those of others. A copy is a pointer.
#[derive(Clone, Debug, Default)]
pub(super) struct Moves {
    all: Option<Arc<Vec<PackedMove>>>,
    own: Range<usize>,
}

impl Moves {
    /// Lets `add` push more, onto moves that lie among no others.
    #[inline(always)]
    pub(super) fn extend<T>(&mut self, add: impl FnOnce(&mut Vec<PackedMove>) -> T) -> T {
        let place = Arc::make_mut(self.all.get_or_insert_default());
        // As a local, it need not be looked up for each push.
        let mut moves = std::mem::take(place);
        let made = add(&mut moves);
        (self.own, *place) = (0..moves.len(), moves);
        made
    }
}

impl From<StoredLine<'_>> for Moves {
    #[inline(always)]
    fn from(line: StoredLine) -> Moves {
        Moves { all: Some(line.all.clone()), own: line.own }
    }
}

impl From<Vec<PackedMove>> for Moves {
    fn from(moves: Vec<PackedMove>) -> Moves {
        Moves { own: 0..moves.len(), all: Some(moves.into()) }
    }
}

impl Deref for Moves {
    type Target = [PackedMove];

    #[inline(always)]
    fn deref(&self) -> &[PackedMove] {
        self.all.as_ref().and_then(|all| all.get(self.own.clone())).unwrap_or_default()
    }
}
