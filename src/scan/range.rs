//! Where a game lies in a text, and what was seen in finding that out.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameRange {
    pub start: usize,
    /// The end of the tag section.
    pub moves: usize,
    pub end: usize,
    /// Whether there may be a FEN or Variant tag. Most games need not be searched for them.
    pub may_be_set_up: bool,
    /// Whether its moves may be in another language's letters.
    pub may_be_foreign: bool,
    pub layout: Layout,
}

impl GameRange {
    /// Where the game lies once so many bytes before it are gone.
    pub fn moved_back(&self, bytes: usize) -> GameRange {
        let GameRange { start, moves, end, .. } = *self;
        GameRange { start: start - bytes, moves: moves - bytes, end: end - bytes, ..*self }
    }
}

/// How a game is written. It is a whole word, so that a range is copied just as it was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(usize)]
pub enum Layout {
    /// As programs write it: each tag has a line to itself, with nothing between them.
    Export,
    #[default]
    Free,
    /// One of its tags cannot be read.
    Broken,
}
