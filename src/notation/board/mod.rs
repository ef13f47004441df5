//! Text boards: eight rows of eight squares, however they are spaced, framed and labelled.

mod row;
mod sheet;

pub use row::RankMen;
use row::Row;
use sheet::Sheet;
pub(super) use sheet::is_likely;

use super::lex::is_space;
use crate::base::{Error, Result, Span};
use crate::chess::{Board, Color, File, Piece, Position, Rank, Square, words};

/// Which rank is written first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Top {
    Rank1,
    Rank8,
}

impl Top {
    const BOTH: [Top; 2] = [Top::Rank8, Top::Rank1];

    /// The ranks in the order that they are written.
    fn ranks(self) -> [Rank; 8] {
        Rank::ALL.map(|rank| if self == Top::Rank8 { rank.flip_vertical() } else { rank })
    }
}

/// The plain layout of the classic exercise: rank 1 first, `.` for an empty square.
pub fn write_plain(board: &Board) -> String {
    let square = |file, rank| board.at(Square::from_coords(file, rank)).map_or('.', Piece::char);
    Rank::ALL.map(|rank| String::from_iter(File::ALL.map(|file| square(file, rank)))).join("\n")
}

/// The board with these rows, read from the top.
pub fn from_rows(rows: &[RankMen], top: Top) -> Board {
    let mut board = Board::default();
    for (row, rank) in rows.iter().zip(top.ranks()) {
        for (&man, file) in row.iter().zip(File::ALL) {
            board.set(Square::from_coords(file, rank), man);
        }
    }
    board
}

/// One row on its own, as typed in answer to a question.
pub fn parse_row(line: &str) -> Result<RankMen> {
    let is_spaces = line.chars().all(is_space) && line.contains(' ');
    if is_spaces { Ok([None; 8]) } else { Row::read(line).squares() }
}

/// A board that has been read, but perhaps not yet turned the right way up.
pub struct TextBoard {
    rows: Vec<RankMen>,
    labelled_top: Option<Top>,
    is_unspaced_dots: bool,
    /// As a title or a caption gives it.
    turn: Color,
    fen: Option<Position>,
}

impl TextBoard {
    /// Errors point into `text`.
    pub fn parse(text: &str) -> Result<TextBoard> {
        let sheet = Sheet::read(text)?;
        let squares = |row: &Row| row.squares().map_err(|error| error.widened(row.line, text));
        let mut rows: Vec<_> = sheet.rows.iter().map(squares).collect::<Result<_>>()?;
        sheet.ensure_whole(text)?;
        if sheet.is_mirrored {
            rows.iter_mut().for_each(|row| row.reverse());
        }
        let seen_by_black = sheet.is_mirrored.then_some(Top::Rank1);
        let is_spaced = sheet.rows.iter().any(|row| row.is_spaced);
        Ok(TextBoard {
            rows,
            labelled_top: labelled_top(&sheet.rows, text)?.or(seen_by_black),
            is_unspaced_dots: !is_spaced && sheet.rows.iter().any(Row::has_dots),
            turn: stated_turn(text).unwrap_or(Color::White),
            fen: sheet.fen,
        })
    }

    /// The men, whichever way up: enough to score them.
    pub fn men(&self) -> Board {
        self.board(self.labelled_top.unwrap_or(Top::Rank8))
    }

    fn board(&self, top: Top) -> Board {
        from_rows(&self.rows, top)
    }

    /// The way up, of those that the labels allow, in which the men stand as on `board`.
    fn top_for(&self, board: &Board) -> Option<Top> {
        let is_allowed = |top| self.labelled_top.is_none_or(|labelled| labelled == top);
        Top::BOTH.into_iter().find(|&top| is_allowed(top) && self.board(top) == *board)
    }

    /// Whether these are the board's men, one way up or the other.
    pub fn holds(&self, board: &Board) -> bool {
        self.top_for(board).is_some()
    }

    /// Whether there is a FEN line with other men, which is therefore passed over.
    pub fn has_stale_fen(&self) -> bool {
        self.fen.is_some_and(|fen| !self.holds(fen.board()))
    }

    /// The position, and the way up if that had to be assumed.
    pub fn position(&self, asked: Option<Top>) -> Result<(Position, Option<Top>)> {
        if self.labelled_top.zip(asked).is_some_and(|(labelled, asked)| labelled != asked) {
            let error = Error::new("the board's own labels put the other rank at the top");
            return Err(error.hint("leave out `top`"));
        }
        let known = self.labelled_top.or(asked).or_else(|| self.top_for(self.fen?.board()));
        let top = known.map_or_else(|| self.likely_top(), Ok)?;
        let board = self.board(top);
        let bare = Position::new(board, self.turn, Position::corners_at_home(&board), None);
        let position = self.fen.filter(|fen| *fen.board() == board).unwrap_or(bare);
        Ok((position, known.is_none().then_some(top)))
    }

    /// Unspaced dots are written both ways up, so only two armies far apart can tell.
    fn likely_top(&self) -> Result<Top> {
        let board = self.board(Top::Rank8);
        if !self.is_unspaced_dots || board == self.board(Top::Rank1) {
            return Ok(Top::Rank8);
        }
        let [(whites, white_ranks), (blacks, black_ranks)] = Color::ALL.map(|colour| {
            let army = board.side(colour);
            (army.count(), army.into_iter().map(|square| square.rank().to_usize()).sum::<usize>())
        });
        // The mean ranks, each multiplied by both armies' sizes.
        let (white, black) = (white_ranks * blacks, black_ranks * whites);
        if whites.min(blacks) < 8 || white.abs_diff(black) < 3 * whites * blacks {
            return Err(Error::new("this board has no rank labels, and could be either way up")
                .hint("add `top 8` if its first row is rank 8, or `top 1` if it is rank 1"));
        }
        Ok(if white < black { Top::Rank8 } else { Top::Rank1 })
    }
}

/// As a phrase of its own, and not as in `force black to play Kd8`.
pub fn stated_turn(text: &str) -> Option<Color> {
    let text = text.to_ascii_lowercase();
    let phrases = text.split(|sign: char| !sign.is_alphabetic() && sign != ' ').map(str::trim);
    let mut sides = phrases.filter_map(|phrase| {
        let (side, verb) = phrase.split_once(" to ")?;
        words::parse_colour(side).filter(|_| verb.starts_with("move") || verb.starts_with("play"))
    });
    sides.next()
}

/// The way up that every rank label agrees with, if there are any.
fn labelled_top(rows: &[Row], text: &str) -> Result<Option<Top>> {
    let mut top = None;
    for (index, row) in rows.iter().enumerate() {
        let Some(label) = row.label else { continue };
        let says = Top::BOTH.into_iter().find(|top| top.ranks()[index] == label);
        if says.is_none_or(|says| *top.get_or_insert(says) != says) {
            let error = Error::new(format!("the rank label {label} is out of order"));
            return Err(error.at(Span::of(row.line, text)));
        }
    }
    Ok(top)
}
