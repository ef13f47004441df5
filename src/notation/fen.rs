//! FEN and EPD, read as people write them and written as the standard has them.

use std::fmt::Write;

use super::moves::parse_square;
use super::prose::is_prose;
use super::scan::{is_dash, is_space};
use crate::base::{Error, Result, Span, text};
use crate::chess::{Bitboard, Board, CastlingSide, Color, File, Piece, Position, Rank, Square};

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
        match letters.collect::<String>().to_lowercase().as_str() {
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
    pub rest: &'a str,
}

fn is_separator(c: char) -> bool {
    is_space(c) || c == '_'
}

/// The next field and the text after it.
fn field(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(|c| is_separator(c) && c != '\n' && c != '\r');
    text.split_at(
        text.find(|c: char| !c.is_alphanumeric() && c != '/' && !is_dash(c)).unwrap_or(text.len()),
    )
}

/// Whether a word is meant as the men of a FEN, even if a rank or a letter is wrong.
fn is_placement(word: &[u8]) -> bool {
    let strays = word.iter().filter(|byte| !b"/12345678KQRBNPkqrbnp".contains(byte)).count();
    word.iter().filter(|&&byte| byte == b'/').count() >= 5 && strays <= 2 && word[0] != b'/'
}

/// The offset of a FEN in a line, which may have a label before it.
pub fn find(line: &[u8]) -> Option<usize> {
    let mut words = line.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'/');
    words.find(|word| is_placement(word)).map(|word| Span::of(word, line).range().start)
}

/// The fields of the FEN that `text` starts with, as far as they have the right shape.
fn fields(text: &str) -> ([&str; 6], &str) {
    let is_none = |field: &str| field.chars().all(is_dash);
    let is_count = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
    let shapes: [&dyn Fn(&str) -> bool; 6] = [
        &|_| true,
        &|turn| matches!(turn, "w" | "b" | "W" | "B"),
        &|rights| {
            is_none(rights)
                || rights.len() <= 4 && rights.chars().all(|c| "KQkqABCDEFGHabcdefgh".contains(c))
        },
        &|passed| {
            is_none(passed) || parse_square(passed).is_some_and(|_| passed.ends_with(['3', '6']))
        },
        &is_count,
        &is_count,
    ];
    let (mut fields, mut rest) = ([""; 6], text);
    for (index, fits) in shapes.into_iter().enumerate() {
        match field(rest) {
            (word, after) if !word.is_empty() && fits(word) => {
                (fields[index], rest) = (word, after)
            }
            _ if index == 1 => break,
            _ => {}
        }
    }
    (fields, rest)
}

/// The length of the FEN that `text` starts with, if it starts with one.
pub fn length(text: &str) -> Option<usize> {
    let starts = !text.starts_with(is_separator) && is_placement(field(text).0.as_bytes());
    starts.then(|| text.len() - fields(text).1.len())
}

/// Reads the FEN at the start of `text`. Errors point into `text`.
pub fn parse(text: &str, variant: Variant) -> Result<Fen<'_>> {
    let ([men, turn, rights, passed, quiet_plies, move_number], rest) = fields(text.trim_start());
    let board = placement(men).map_err(|error| error.widened(men, text))?;
    let colour = Color::from_black(turn.eq_ignore_ascii_case("b"));
    let mut position =
        Position::new(board, colour, castling(rights, &board, variant), parse_square(passed));
    let counter = |field: &str| match field {
        "" => Ok(0),
        _ => field
            .parse()
            .map_err(|_| Error::new("this move counter is too large").at(Span::of(field, text))),
    };
    position.quiet_plies = counter(quiet_plies)?;
    position.move_number = counter(move_number)?.max(1);
    Ok(Fen { position, names_turn: !turn.is_empty(), rest })
}

impl<'a> Fen<'a> {
    /// The position of a FEN that must be all of `text` but for EPD operations, and playable.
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
        fen.position
            .ensure_playable()
            .map_err(|error| error.at(Span::new(0, text.len() - fen.rest.len())))?;
        Ok(fen)
    }

    /// Fails if what follows the FEN in `text` may be a move or a mistyped field.
    pub fn ensure_alone(&self, text: &str) -> Result<()> {
        let rest = self.rest.trim_matches(is_space);
        let first_word = rest.split(is_space).next().unwrap_or_default();
        let is_operation = first_word.starts_with([';', '#', '"', ','])
            || rest.contains(';')
            || first_word == "bm";
        let stray = match rest {
            "" => None,
            _ if is_operation && first_word != "moves" => None,
            _ if !is_prose(rest.as_bytes()) || first_word == "moves" => Some(
                Error::new("moves cannot follow a FEN here").hint("in a PGN file the FEN goes in a [FEN \"…\"] tag"),
            ),
            // A wrong field must not pass for a remark, or the turn and the rights are lost.
            _ if !text[..text.len() - self.rest.len()].ends_with(|c: char| c.is_ascii_digit()) || !self.names_turn => Some(
                Error::new(format!("`{}` does not belong in a FEN", text::abridged(first_word, 30)))
                    .hint("after the men come w or b, the castling rights, the en passant square and two counters"),
            ),
            _ => None,
        };
        stray.map_or(Ok(()), |error| Err(error.at(Span::of(first_word, text))))
    }

    /// The EPD operations after the position, such as `bm Nf3; id "x";`.
    pub fn operations(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let mut quoted = false;
        let operations = self.rest.split(move |c| {
            quoted ^= c == '"';
            c == ';' && !quoted
        });
        let is_epd = self.rest.contains(';') || self.rest.trim_start().starts_with("bm ");
        operations.filter_map(move |operation| {
            let (name, value) = operation.trim().split_once(' ')?;
            (is_epd && super::tag::is_name(name)).then_some((name, value.trim().trim_matches('"')))
        })
    }
}

fn placement(men: &str) -> Result<Board> {
    let rows: Vec<_> = men.strip_suffix('/').unwrap_or(men).split('/').collect();
    if rows.len() != 8 {
        return Err(Error::new(format!(
            "this FEN has {}, not 8",
            text::plural(rows.len(), "rank")
        )));
    }
    let mut board = Board::default();
    for (row, rank) in rows.into_iter().zip(Rank::ALL.into_iter().rev()) {
        let fault = |cause| {
            Error::new(format!("rank {rank} of this FEN has {cause}")).at(Span::of(row, men))
        };
        let mut width = 0;
        for letter in row.chars() {
            match (letter.to_digit(10), Piece::from_char(letter), File::ALL.get(width)) {
                (Some(gap @ 1..), ..) => width += gap as usize - 1,
                (_, Some(man), Some(&file)) => {
                    board.set(Square::from_coords(file, rank), Some(man))
                }
                (_, Some(_), None) => {}
                _ => return Err(fault(format!("`{letter}`, which is no man"))),
            }
            width += 1;
        }
        if width != 8 {
            return Err(fault(format!("{}, not 8", text::plural(width, "square"))));
        }
    }
    Ok(board)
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

/// The whole FEN.
pub fn write(position: &Position) -> String {
    format!(
        "{} {} {}",
        write_without_counters(position),
        position.quiet_plies,
        position.move_number
    )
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
