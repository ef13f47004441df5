//! Telling what a file holds from how it begins.

use super::lex::skip_space;
use super::prose::is_prose;
use super::{board, fen, tag};
use crate::base::encoding;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pgn,
    /// FEN or EPD, one position to a line.
    Fen,
    Board,
}

impl Format {
    /// `None` if the text is all prose.
    pub fn of(head: &[u8]) -> Option<Format> {
        const ENOUGH: usize = 16 << 10;
        let lines = || head.split(|byte| b"\n\r".contains(byte)).map(skip_space);
        if lines().take(100).any(tag::is_certain) {
            return Some(Format::Pgn);
        }
        if board::is_likely(&encoding::decode(&head[..head.len().min(ENOUGH)])) {
            return Some(Format::Board);
        }
        let line = lines().find(|line| !line.starts_with(b"#") && !is_prose(line))?;
        Some(if fen::find(line).is_some() && !tag::opens(line) { Format::Fen } else { Format::Pgn })
    }
}
