//! The sizes past which chs refuses a job instead of crashing or hanging on it.

use super::{Error, Result};

/// Brackets, blocks, variations or lists, one inside another.
pub const NESTING: usize = 200;
/// Function calls, one inside another.
pub const CALLS: usize = 5_000;
/// Decimal digits in a number.
pub const DIGITS: usize = 100_000;
/// Bytes in one text or list, or held by one stage.
pub const HELD_BYTES: usize = 1 << 30;
/// Bytes in a script, a board file or a single game.
pub const FILE_BYTES: usize = 64 << 20;
/// Squares along one side of a reach picture.
pub const PICTURE_SIDE: usize = 201;
/// Pictures in one GIF, which are a quarter of an hour to watch.
pub const FRAMES: usize = 1_000;
/// Half-moves in one line of a game.
pub const PLIES: usize = 500_000;
/// Tags of one game.
pub const TAGS: usize = 1_000;
/// Comments that `comment` adds to one position.
pub const COMMENTS: usize = 1_000;
/// Changes that `undo` can always take back.
pub const UNDO: usize = 10_000;

/// Fails if `what` is past [`HELD_BYTES`].
pub fn ensure_held(what: &str, bytes: usize) -> Result<()> {
    if bytes > HELD_BYTES {
        let most = HELD_BYTES >> 30;
        return Err(Error::limit(format!(
            "this {what} would hold more than the limit of {most} GB"
        )));
    }
    Ok(())
}
