//! What a file of one game or board says beside it.

use super::Scanner;
use crate::base::text;
use crate::notation::{Format, board, fen};

/// After these a FEN has only numbers.
const EPD_FIELDS: usize = 4;

/// The first line, or part of one, that is no part of the first game, position or board.
pub fn prose_around(file: &str) -> Option<&str> {
    let format = Format::of(file.as_bytes())?;
    let around = match format {
        Format::Board => return text::lines(file).map(str::trim).find(|line| is_caption(line)),
        _ => {
            let game = Scanner { text: file.as_bytes(), format, is_complete: true }.next_game(0)?;
            let own = file.get(game.start..game.end)?;
            let is_bare_fen = || {
                fen::find(own.as_bytes()) == Some(0)
                    && own.split_whitespace().skip(EPD_FIELDS).all(|it| it.parse::<u32>().is_ok())
            };
            if format == Format::Fen && !is_bare_fen() {
                return Some(own.trim());
            }
            [&file[..game.start], &file[game.end..]]
        }
    };
    let lines = around.into_iter().flat_map(text::lines);
    lines.map(str::trim).find(|line| line.contains(char::is_alphanumeric))
}

/// Whether a line among a board's has a word, and is neither a row, the files' letters, a FEN
/// nor the side to move.
fn is_caption(line: &str) -> bool {
    let mut words = line.split(|sign: char| !sign.is_alphabetic());
    words.any(|word| word.chars().nth(2).is_some() && !"abcdefghgfedcba".contains(word))
        && !(line.len() <= "Black to move.".len() && board::stated_turn(line).is_some())
        && board::parse_row(line).is_err()
        && fen::find(line.as_bytes()).is_none()
}
