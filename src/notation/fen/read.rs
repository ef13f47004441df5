//! The position that a FEN stands for, and what may follow it on its line.

use std::borrow::Cow;

use super::castling::{self, Variant};
use super::fields::{self, Fields, find};
use super::operations::operations;
use crate::base::text::{abridged, plural};
use crate::base::{Error, Result, Span, bail};
use crate::chess::{Board, Color, File, Piece, Position, Rank, Square, words};
use crate::notation::lex::is_space;
use crate::notation::move_like::has_moves;
use crate::notation::moves::parse_square;

/// A position as written, and what stood after it.
#[derive(Clone, Copy, Debug)]
pub struct Fen<'a> {
    pub position: Position,
    pub names_turn: bool,
    fields: Fields<'a>,
}

/// Reads the FEN at the start of `text`, whatever follows it. Errors point into `text`.
pub fn parse(text: &str, variant: Variant) -> Result<Fen<'_>> {
    let fields = Fields::of(text.trim_start().trim_end_matches('\0'));
    let board = placement(fields.men).map_err(|error| error.widened(fields.men, text))?;
    let turn = Color::from_black(fields.turn.eq_ignore_ascii_case("b"));
    let rooks = castling::rooks(fields.rights, &board, variant);
    let mut position = Position::new(board, turn, rooks, parse_square(fields.passed));
    let too_large = |field| Error::new("this move counter is too large").at(Span::of(field, text));
    let counter = |field| match field {
        "" => Ok(0),
        _ => field.parse().map_err(|_| too_large(field)),
    };
    position.quiet_plies = counter(fields.quiet_plies)?;
    position.move_number = counter(fields.move_number)?.max(1);
    Ok(Fen { position, names_turn: !fields.turn.is_empty(), fields })
}

impl<'a> Fen<'a> {
    /// A playable position that is all of `text`, but for EPD operations or a remark.
    pub fn read(text: &'a str, variant: Variant) -> Result<Fen<'a>> {
        let mut fen = parse(text, variant)?;
        fen.ensure_alone(text)?;
        for (name, value) in fen.operations() {
            match (name, value.parse::<u32>()) {
                ("hmvc", Ok(plies)) => fen.position.quiet_plies = plies,
                ("fmvn", Ok(number)) => fen.position.move_number = number.max(1),
                _ => {}
            }
        }
        let whole = Span::new(0, Span::of(fen.fields.rest, text).range().start);
        fen.position.ensure_playable().map_err(|error| error.at(whole))?;
        Ok(fen)
    }

    /// Fails if what follows the FEN in `text` may be a move, a mistyped field or another FEN.
    pub fn ensure_alone(&self, text: &str) -> Result<()> {
        let rest = self.fields.rest.trim_end_matches(is_space);
        let next_line = rest.split_once(['\n', '\r']).map(|(_, line)| line);
        let rest = next_line.unwrap_or(rest).trim_start_matches(is_space);
        let first_word = rest.split(is_space).next().unwrap_or_default();
        let is_set_off = rest.starts_with([';', '#', '"', '\'', ',', ']']);
        let is_epd = self.has_operations() && next_line.is_none() && first_word != "moves";
        let error = if is_epd || rest.is_empty() {
            return Ok(());
        } else if find(rest.as_bytes()).is_some() {
            Error::new("a second FEN follows this one").hint("each stands on a line of its own")
        } else if first_word == "moves" || !is_set_off && has_moves(rest.as_bytes()) {
            Error::new("moves cannot follow a FEN here")
                .hint("in a PGN file the FEN goes in a [FEN \"…\"] tag")
        } else if self.fields.move_number.is_empty() && (!is_set_off || self.has_stray_field()) {
            Error::new(format!("`{}` does not belong in a FEN", abridged(first_word, 30))).hint(
                "the men are followed, on one line, by w or b, the castling rights, \
                 the en passant square and two counters",
            )
        } else {
            return Ok(());
        };
        Err(error.at(Span::of(first_word, text)))
    }

    /// Whether a remark seems to give the turn or the rights, which would be lost with it.
    fn has_stray_field(&self) -> bool {
        let mut words = self.fields.rest.split(|c: char| !c.is_alphanumeric());
        let is_side = |word| matches!(word, "w" | "b") || words::parse_colour(word).is_some();
        match (self.fields.turn, self.fields.rights) {
            ("", _) => words.any(is_side),
            (_, "") => words.find(|word| !word.is_empty()).is_some_and(fields::is_rights),
            _ => false,
        }
    }

    /// EPD operations follow the fourth field. Without it, only the best known can be told.
    fn has_operations(&self) -> bool {
        let Fields { passed, rest, .. } = self.fields;
        let opcode = rest.split(is_space).find(|word| !word.is_empty()).unwrap_or_default();
        ["bm", "am", "dm", "id"].contains(&opcode) || !passed.is_empty() && rest.contains(';')
    }

    /// The EPD operations after the position, such as `bm Nf3; id "x";`.
    pub fn operations(&self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> + use<'a> {
        operations(if self.has_operations() { self.fields.rest } else { "" })
    }
}

fn placement(men: &str) -> Result<Board> {
    let rows: Vec<_> = men.strip_suffix('/').unwrap_or(men).split('/').collect();
    if rows.len() == 1 {
        return Err(Error::new("this is no FEN").hint("a FEN has eight ranks, with `/` between"));
    } else if rows.len() != 8 {
        bail!("this FEN has {}, not 8", plural(rows.len(), "rank"));
    }
    let mut board = Board::default();
    for (row, rank) in rows.into_iter().zip(Rank::ALL.into_iter().rev()) {
        place_row(&mut board, row, rank).map_err(|error| error.at(Span::of(row, men)))?;
    }
    Ok(board)
}

fn place_row(board: &mut Board, row: &str, rank: Rank) -> Result<()> {
    let mut width = 0;
    for letter in row.chars() {
        if let Some(gap @ 1..) = letter.to_digit(10) {
            width += gap as usize;
            continue;
        }
        let Some(man) = Piece::from_char(letter) else {
            bail!("rank {rank} of this FEN has `{letter}`, which is no man");
        };
        if let Some(&file) = File::ALL.get(width) {
            board.set(Square::from_coords(file, rank), Some(man));
        }
        width += 1;
    }
    if width != 8 {
        bail!("rank {rank} of this FEN has {}, not 8", plural(width, "square"));
    }
    Ok(())
}
