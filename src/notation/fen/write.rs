//! FEN as the standard has it.

use std::fmt::Write;

use crate::chess::{CastlingSide, Color, File, Piece, Position, Rank, Square};

/// The whole FEN.
pub fn write(position: &Position) -> String {
    let Position { quiet_plies, move_number, .. } = position;
    format!("{} {quiet_plies} {move_number}", write_without_counters(position))
}

/// The first four fields. Chess960 rights are written as file letters, which need no Variant tag.
pub fn write_without_counters(position: &Position) -> String {
    let mut fen = String::with_capacity(90);
    for rank in Rank::ALL.into_iter().rev() {
        let row = File::ALL.map(|file| position.board().at(Square::from_coords(file, rank)));
        for run in row.chunk_by(|a, b| a.is_none() && b.is_none()) {
            fen.push(run[0].map_or(char::from(b'0' + run.len() as u8), Piece::char));
        }
        fen.push(if rank == Rank::First { ' ' } else { '/' });
    }
    fen.extend([position.turn().char(), ' ']);
    for colour in Color::ALL {
        for side in CastlingSide::ALL {
            let Some((_, rook)) = position.castling_men(colour, side) else { continue };
            let usual = if side.is_king_side() { 'k' } else { 'q' };
            let letter = if position.is_chess960() { rook.file().char() } else { usual };
            fen.push(colour.fold_wb(letter.to_ascii_uppercase(), letter));
        }
    }
    if fen.ends_with(' ') {
        fen.push('-');
    }
    match position.en_passant() {
        Some(square) => write!(fen, " {square}").expect("writing to a string cannot fail"),
        None => fen.push_str(" -"),
    }
    fen
}
