//! Polyglot opening books: entries of sixteen bytes, sorted by the hash of their position.

use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use shakmaty::zobrist::{Zobrist64, ZobristValue};

use crate::base::{Error, Result, file};
use crate::chess::{CastlingSide, Color, Move, Position, Role, Square};

const ENTRY_BYTES: u64 = 16;
/// How many entries are looked at to tell a book from any other file.
const SAMPLES: u64 = 32;

pub struct BookMove {
    pub played: Move,
    pub weight: u16,
}

/// The moves that the book at `path` has for a position, heaviest first.
pub fn moves(path: &Path, position: &Position) -> Result<Vec<BookMove>> {
    let damaged =
        |cause| Error::new(format!("{} is damaged, or no Polyglot book: {cause}", path.display()));
    let unreadable = |error| file::unreadable(path, error);
    let mut book = PolyglotFile(file::open(path)?);
    let bytes = book.0.metadata().map_err(unreadable)?.len();
    let length = bytes / ENTRY_BYTES;
    if bytes == 0 || bytes % ENTRY_BYTES != 0 {
        return Err(damaged("its size is wrong"));
    }
    if !book.looks_sorted(length).map_err(unreadable)? {
        return Err(damaged("its entries are out of order"));
    }
    let (legal, mut moves) = (position.moves(), Vec::<BookMove>::new());
    for BookEntry { code, weight, .. } in book.entries(key(position), length).map_err(unreadable)? {
        // A weight of nothing marks an entry as deleted.
        if weight > 0 {
            let played = legal.iter().find(|&&m| is_written(m, code));
            let played =
                *played.ok_or_else(|| damaged("it has an illegal move for this position"))?;
            moves.push(BookMove { played, weight });
        }
    }
    moves.sort_by_key(|entry| Reverse(entry.weight));
    Ok(moves)
}

/// Polyglot's hash, whose random numbers shakmaty has.
fn key(position: &Position) -> u64 {
    let (board, turn) = (position.board(), position.turn());
    let men = board.men().map(|(square, man)| Zobrist64::zobrist_for_piece(square, man));
    let rights =
        Color::ALL.into_iter().flat_map(|colour| CastlingSide::ALL.map(|side| (colour, side)));
    let rights = rights
        .filter(|&(colour, side)| position.castling_men(colour, side).is_some())
        .map(|(colour, side)| Zobrist64::zobrist_for_castling_right(colour, side));
    // A capture en passant counts even if the pawn is pinned.
    let en_passant = position
        .skipped_square()
        .filter(|&square| board.attackers(square, turn).intersects(board.role(Role::Pawn)))
        .map(|square| Zobrist64::zobrist_for_en_passant_file(square.file()));
    let turn = turn.is_white().then(Zobrist64::zobrist_for_white_turn);
    men.chain(rights).chain(en_passant).chain(turn).fold(0, |key, part| key ^ part.0)
}

/// Castling is stored as the king going to its rook, though some books give the square it lands on.
fn is_written(m: Move, code: u16) -> bool {
    let square = |shift: u16| Square::new(u32::from(code >> shift & 63));
    let promotion = Role::ALL.get(usize::from(code >> 12)).filter(|&&role| role != Role::Pawn);
    let squares = (square(6), square(0));
    ((m.from, m.to) == squares || m.squares() == Some(squares)) && m.promotion.as_ref() == promotion
}

struct BookEntry {
    key: u64,
    code: u16,
    weight: u16,
}

struct PolyglotFile(File);

impl PolyglotFile {
    fn entry(&mut self, index: u64) -> io::Result<BookEntry> {
        let mut bytes = [0; ENTRY_BYTES as usize];
        self.0.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        self.0.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(BookEntry {
            key: (bits >> 64) as u64,
            code: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
        })
    }

    fn looks_sorted(&mut self, length: u64) -> io::Result<bool> {
        let keys = (0..=SAMPLES).map(|sample| Ok(self.entry((length - 1) * sample / SAMPLES)?.key));
        Ok(keys.collect::<io::Result<Vec<_>>>()?.is_sorted())
    }

    /// By binary search, since a book may be far too large to read.
    fn entries(&mut self, key: u64, length: u64) -> io::Result<Vec<BookEntry>> {
        let (mut low, mut high) = (0, length);
        while low < high {
            let middle = low.midpoint(high);
            if self.entry(middle)?.key < key { low = middle + 1 } else { high = middle }
        }
        let entries = (low..length).map(|index| self.entry(index));
        entries.take_while(|entry| !entry.as_ref().is_ok_and(|entry| entry.key != key)).collect()
    }
}
