//! FEN and EPD, read as people write them.

mod fields;
mod write;

use ecow::EcoString;

use fields::Fields;
pub use fields::{find, length};
pub(crate) use fields::{is_fragment, is_sequel};
pub use write::{write, write_without_counters};

use super::lex::is_space;
use super::moves::parse_square;
use super::prose::has_moves;
use super::tag;
use crate::base::text::{abridged, plural};
use crate::base::{Error, Result, Span, bail};
use crate::chess::{Bitboard, Board, Color, File, Piece, Position, Rank, Square, words};

/// What `KQkq` means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variant {
    #[default]
    Standard,
    /// The outermost rook on each side of the king, wherever it stands.
    Chess960,
}

impl Variant {
    /// The value of a Variant tag.
    pub fn parse(name: &str) -> Result<Variant> {
        let letters = name.chars().filter(|c| c.is_alphanumeric());
        match letters.map(|c| c.to_ascii_lowercase()).collect::<EcoString>().as_str() {
            "" | "standard" | "chess" | "normal" | "classical" | "orthodox" | "fromposition"
            | "oddschess" => Ok(Variant::Standard),
            "chess960" | "960" | "frc" | "fischerandom" | "fischerrandom"
            | "fischerrandomchess" | "freestyle" | "freestylechess" | "wildfr" => {
                Ok(Variant::Chess960)
            }
            _ => Err(Error::new(format!("the variant {name} is not chess or Chess960"))),
        }
    }
}

/// A position as written, and what stood after it.
#[derive(Clone, Copy, Debug)]
pub struct Fen<'a> {
    pub position: Position,
    pub names_turn: bool,
    fields: Fields<'a>,
}

/// Reads the FEN at the start of `text`, whatever follows it. Errors point into `text`.
pub fn parse(text: &str, variant: Variant) -> Result<Fen<'_>> {
    let fields = Fields::of(text.trim_start());
    let board = placement(fields.men).map_err(|error| error.widened(fields.men, text))?;
    let turn = Color::from_black(fields.turn.eq_ignore_ascii_case("b"));
    let rooks = castling(fields.rights, &board, variant);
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
        let whole = Span::new(0, text.len() - fen.fields.rest.len());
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
    pub fn operations(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let rest = if self.has_operations() { self.fields.rest } else { "" };
        let mut is_quoted = false;
        let operations = rest.split(move |c| {
            is_quoted ^= c == '"';
            c == ';' && !is_quoted
        });
        operations
            .filter_map(|operation| operation.trim().split_once(' '))
            .filter(|(name, _)| tag::is_name(name))
            .map(|(name, value)| (name, value.trim().trim_matches('"')))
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

/// The rooks that a castling field claims rights for.
fn castling(rights: &str, board: &Board, variant: Variant) -> Bitboard {
    let names_files = rights.contains(|c: char| File::from_char(c.to_ascii_lowercase()).is_some());
    let is_chess960 = names_files || variant == Variant::Chess960;
    let rook = |letter: char| {
        let colour = Color::from_white(letter.is_ascii_uppercase());
        let mut rooks = board.squares(colour.rook()) & colour.backrank();
        if !is_chess960 {
            rooks &= Position::corners_at_home(board);
        }
        let king = board.squares(colour.king()).first()?;
        match letter.to_ascii_lowercase() {
            'k' => rooks.last().filter(|&rook| rook > king),
            'q' => rooks.first().filter(|&rook| rook < king),
            file => (rooks & File::from_char(file)?).first(),
        }
    };
    rights.chars().filter_map(rook).collect()
}
