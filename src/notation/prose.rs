//! Telling the titles and remarks between games from anything that a game may depend on.

use super::lex::skip_space;
use super::move_like::has_moves;
use super::{fen, tag};

/// Whether a line can be passed over: it holds no comment, tag, FEN or run of moves.
pub(crate) fn is_prose(line: &[u8]) -> bool {
    let line = skip_space(line);
    !(line.starts_with(b"{") || tag::is_meant(line) || fen::find(line).is_some() || has_moves(line))
}
