//! FEN as the standard has it.

use std::fmt::Write;

use crate::chess::{CastlingSide, Color, Piece, Position, Rank};

/// The whole FEN.
pub fn write(position: &Position) -> String {
    let Position { quiet_plies, move_number, .. } = position;
    format!("{} {quiet_plies} {move_number}", write_without_counters(position))
}

/// The first four fields. Chess960 rights are written as file letters, which need no Variant tag.
pub fn write_without_counters(position: &Position) -> String {
    let mut fen = String::with_capacity(90);
    for rank in Rank::ALL.into_iter().rev() {
        let mut next_file = 0;
        for square in position.board().occupied() & rank {
            let empty =
                square.file() as u8 - std::mem::replace(&mut next_file, square.file() as u8 + 1);
            fen.extend((empty > 0).then(|| char::from(b'0' + empty)));
            fen.extend(position.board().at(square).map(Piece::char));
        }
        fen.extend((next_file < 8).then(|| char::from(b'8' - next_file)));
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
