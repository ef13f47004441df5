//! Text boards: eight rows of eight squares, however they are spaced, framed and labelled.

use super::fen::{self, Variant};
use super::scan::{is_dash, is_space};
use crate::base::text::{self, plural};
use crate::base::{Error, Result, Span};
use crate::chess::{Board, Color, File, Piece, Position, Rank, Score, Square, words};

/// Which rank is written first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Top {
    Rank1,
    Rank8,
}

pub type Squares = [Option<Piece>; 8];

/// The plain layout of the classic exercise: rank 1 first, `.` for an empty square.
pub fn write_plain(board: &Board) -> String {
    let square = |file, rank| board.at(Square::from_coords(file, rank)).map_or('.', Piece::char);
    Rank::ALL.map(|rank| String::from_iter(File::ALL.map(|file| square(file, rank)))).join("\n")
}

/// The board with these rows, read from the top.
pub fn from_rows(rows: &[Squares], top: Top) -> Board {
    let ranks = Rank::ALL.map(|rank| if top == Top::Rank8 { rank.flip_vertical() } else { rank });
    let men = rows.iter().zip(ranks).flat_map(|(row, rank)| {
        row.iter()
            .zip(File::ALL)
            .filter_map(move |(man, file)| Some((Square::from_coords(file, rank), (*man)?)))
    });
    men.collect()
}

/// One row on its own, as typed in answer to a question.
pub fn parse_row(line: &str) -> Result<Squares> {
    if line.chars().all(is_space) && line.contains(' ') {
        return Ok([None; 8]);
    }
    Row::read(line).squares()
}

fn is_rule(c: char) -> bool {
    matches!(c, '|' | '\u{2500}'..='\u{257f}')
}

fn is_padding(c: char) -> bool {
    is_space(c) || is_rule(c) || ",;:[]()'\"/\u{fe0e}\u{fe0f}".contains(c)
}

/// A line taken apart as if it were a row.
struct Row<'a> {
    line: &'a str,
    label: Option<Rank>,
    symbols: Vec<char>,
    is_spaced: bool,
}

impl<'a> Row<'a> {
    fn read(line: &'a str) -> Row<'a> {
        let core = line.trim_matches(is_padding);
        let label = [core.chars().next(), core.chars().next_back()]
            .into_iter()
            .flatten()
            .find_map(Rank::from_char);
        let is_label = |c| label.is_some_and(|rank| rank.char() == c);
        let mut symbols: Vec<_> =
            core.trim_matches(is_label).chars().filter(|&c| !is_padding(c)).collect();
        if symbols.len() == 9 && label.is_some() && core[1..].starts_with(". ") {
            symbols.remove(0);
        }
        // In a grid or a spreadsheet, a blank cell is an empty square.
        for divider in ['|', '│', '║', ',', ';', '\t'] {
            let cells = line.split(divider).map(|cell| cell.trim_matches(is_padding));
            let mut cells: Vec<_> = cells.filter(|cell| !cell.starts_with(is_label)).collect();
            if is_rule(divider) && cells.len() > 8 {
                cells = line
                    .split(divider)
                    .skip(1)
                    .take(8)
                    .map(|cell| cell.trim_matches(is_padding))
                    .collect();
            }
            if symbols.len() < 8
                && cells.len() == 8
                && cells.iter().all(|cell| cell.chars().count() <= 1)
            {
                symbols = cells.iter().map(|cell| cell.chars().next().unwrap_or('-')).collect();
            }
        }
        let is_spaced = core.trim_matches(is_label).trim_matches(is_padding).contains(is_padding);
        Row { line, label, symbols, is_spaced }
    }

    fn is_hyphens(&self) -> bool {
        !self.symbols.is_empty() && self.symbols.iter().copied().all(is_dash)
    }

    fn has_dots(&self) -> bool {
        self.symbols.iter().any(|c| ".·".contains(*c))
    }

    fn square(symbol: char) -> Option<Option<Piece>> {
        if is_dash(symbol) || ".·".contains(symbol) {
            Some(None)
        } else {
            words::parse_man(symbol).map(Some)
        }
    }

    /// Whether it is close enough to a row for a fault in it to be a slip, not a title.
    fn is_meant(&self) -> bool {
        let sound = self.symbols.iter().filter(|&&symbol| Row::square(symbol).is_some()).count();
        sound > 0 && sound * 4 >= self.symbols.len() * 3
    }

    fn squares(&self) -> Result<Squares> {
        if self.is_hyphens() {
            return Ok([None; 8]);
        }
        let square = |&symbol: &char| {
            Row::square(symbol).ok_or_else(|| {
                let at = self.line.find(symbol).unwrap_or(0);
                Error::new(format!("`{symbol}` is neither a man nor an empty square"))
                    .hint("use KQRBNP for White, kqrbnp for Black, and - or . for an empty square")
                    .at(Span::new(at, at + symbol.len_utf8()))
            })
        };
        let squares: Vec<_> = self.symbols.iter().map(square).collect::<Result<_>>()?;
        Squares::try_from(squares.as_slice()).map_err(|_| {
            Error::new(format!("this row has {}, not 8", plural(squares.len(), "square")))
                .hint("write - or . for each empty square")
        })
    }

    /// The eight rows of a board that is written on this one line.
    fn unfold(&self) -> Option<Vec<Row<'a>>> {
        let words: Vec<_> =
            self.line.split(is_padding).filter(|word| !word.is_empty()).map(Row::read).collect();
        let rows = match self.symbols.len() {
            _ if words.len() == 8 && self.symbols.len() > 16 && self.is_meant() => words,
            64 if self.is_meant() => {
                let row =
                    |symbols: &[char]| Row { symbols: symbols.to_vec(), label: None, ..*self };
                self.symbols.chunks(8).map(row).collect()
            }
            _ => return None,
        };
        Some(rows)
    }
}

/// Whether the text is more likely a board than anything else.
pub(super) fn is_likely(text: &str) -> bool {
    let rows = text::lines(text).filter(|line| fen::find(line.as_bytes()).is_none()).map(Row::read);
    let weight = |row: Row| match row.symbols.len() {
        _ if !row.is_meant() => 0,
        _ if !row.is_hyphens() && row.unfold().is_some() => 8,
        length => usize::from(length <= 10),
    };
    rows.map(weight).sum::<usize>() >= 5
}

/// A board that has been read, but perhaps not yet turned the right way up.
pub struct TextBoard {
    rows: Vec<Squares>,
    labelled_top: Option<Top>,
    is_unspaced_dots: bool,
    fen: Option<Position>,
}

impl TextBoard {
    /// Errors point into `text`.
    pub fn parse(text: &str) -> Result<TextBoard> {
        let (mut lines, mut fen, mut is_mirrored) = (Vec::new(), None, false);
        for line in text::lines(text)
            .filter(|line| !line.trim_start_matches(is_space).starts_with(Score::OPENING))
        {
            let row = Row::read(line);
            let letters = String::from_iter(&row.symbols).to_lowercase();
            let is_frame =
                letters.chars().all(|c| "+=_*#".contains(c) || is_dash(c)) && !row.is_hyphens();
            match fen::find(line.as_bytes()).filter(|_| {
                row.unfold().is_none_or(|rows| rows.iter().any(|row| row.squares().is_err()))
            }) {
                Some(at) => {
                    let read = fen::parse(&line[at..], Variant::Standard);
                    fen = Some(read.map_err(|error| error.widened(&line[at..], text))?.position);
                }
                None if letters == "hgfedcba" => is_mirrored = true,
                None if letters == "abcdefgh" || is_frame || line.starts_with('#') => {}
                None => lines.push(row),
            }
        }
        let rows = select_rows(lines, text)?;
        let squares = |row: &Row| {
            let mut squares = row.squares().map_err(|error| error.widened(row.line, text))?;
            if is_mirrored {
                squares.reverse();
            }
            Ok(squares)
        };
        let squares: Vec<_> = rows.iter().map(squares).collect::<Result<_>>()?;
        if let Some(blamed) = rows.get(8).or(rows.last()).filter(|_| rows.len() != 8) {
            let error = Error::new(format!("this board has {}, not 8", plural(rows.len(), "row")));
            return Err(error.at(Span::of(blamed.line, text)));
        }
        Ok(TextBoard {
            rows: squares,
            labelled_top: labelled_top(&rows, text)?.or(is_mirrored.then_some(Top::Rank1)),
            is_unspaced_dots: rows.iter().any(Row::has_dots)
                && !rows.iter().any(|row| row.is_spaced),
            fen,
        })
    }

    /// The men, whichever way up: enough to score them.
    pub fn men(&self) -> Board {
        from_rows(&self.rows, Top::Rank8)
    }

    /// Whether these are the board's men, one way up or the other.
    pub fn holds(&self, board: &Board) -> bool {
        let tops = [Top::Rank8, Top::Rank1].into_iter();
        tops.filter(|&top| self.labelled_top.is_none_or(|labelled| labelled == top))
            .any(|top| from_rows(&self.rows, top) == *board)
    }

    /// The position, and the way up if that had to be assumed.
    pub fn position(&self, asked: Option<Top>) -> Result<(Position, Option<Top>)> {
        if asked.is_some() && self.labelled_top.is_some_and(|top| Some(top) != asked) {
            return Err(Error::new("the board's own labels put the other rank at the top")
                .hint("leave out `top`"));
        }
        let agrees = |top| self.fen.filter(|fen| *fen.board() == from_rows(&self.rows, top));
        let by_fen = [Top::Rank8, Top::Rank1].into_iter().find(|&top| agrees(top).is_some());
        let known = self.labelled_top.or(asked).or(by_fen);
        let top = known.map_or_else(|| self.likely_top(), Ok)?;
        let position = agrees(top).unwrap_or_else(|| Position::of(from_rows(&self.rows, top)));
        Ok((position, known.is_none().then_some(top)))
    }

    /// Unspaced dots are written both ways up, so only two armies far apart can tell.
    fn likely_top(&self) -> Result<Top> {
        let board = self.men();
        if !self.is_unspaced_dots || board == from_rows(&self.rows, Top::Rank1) {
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

/// Picks the rows out from among titles, remarks and ruled lines.
fn select_rows<'a>(mut lines: Vec<Row<'a>>, text: &str) -> Result<Vec<Row<'a>>> {
    let is_row = |row: &Row| row.squares().is_ok();
    let count = |lines: &[Row]| lines.iter().filter(|row| is_row(row)).count();
    if count(&lines) < 4
        && let Some(rows) = lines.iter().find_map(Row::unfold)
    {
        return Ok(rows);
    }
    // Hyphens are empty rows unless there are too many rows. Then the likeliest rules go first.
    let has_dots = lines.iter().any(|row| is_row(row) && row.has_dots());
    let has_labels = lines.iter().any(|row| is_row(row) && row.label.is_some());
    let under_title = |lines: &[Row], at: usize| at > 0 && !lines[at - 1].is_meant();
    type IsRuled<'r> = &'r dyn Fn(&[Row], usize) -> bool;
    let rules: [IsRuled; 4] = [
        &|lines, at| lines[at].label.is_none() && (has_dots || has_labels),
        &|lines, at| lines[at].symbols.len() > 9,
        &|lines, at| count(lines) == 9 && under_title(lines, at),
        &|lines, at| count(lines) == 10 && (count(&lines[..at]) == 0 || count(&lines[at..]) == 1),
    ];
    for is_ruled in rules {
        if (9..=30).contains(&count(&lines)) {
            let ruled: Vec<_> =
                (0..lines.len()).map(|at| lines[at].is_hyphens() && is_ruled(&lines, at)).collect();
            let mut ruled = ruled.into_iter();
            lines.retain(|_| ruled.next() == Some(false));
        }
    }
    let belongs: fn(&Row) -> bool = if count(&lines) >= 8 {
        |row| row.squares().is_ok()
    } else {
        |row| {
            row.is_meant()
                || row.symbols.len() == 8
                    && row.symbols.iter().any(|&c| Row::square(c) == Some(None))
        }
    };
    let (Some(first), Some(last)) =
        (lines.iter().position(belongs), lines.iter().rposition(belongs))
    else {
        let error = Error::new("there is no board, FEN or game here");
        return Err(error
            .hint("a board is eight rows of eight squares")
            .at(Span::of(&text[..0], text)));
    };
    Ok(lines.drain(first..=last).collect())
}

fn labelled_top(rows: &[Row], text: &str) -> Result<Option<Top>> {
    let mut top = None;
    for (row, rank) in rows.iter().zip(Rank::ALL) {
        let Some(label) = row.label else { continue };
        let says = [(rank, Top::Rank1), (rank.flip_vertical(), Top::Rank8)]
            .into_iter()
            .find(|way| way.0 == label);
        match says {
            Some((_, way)) if *top.get_or_insert(way) == way => {}
            _ => {
                let error = Error::new(format!("the rank label {label} is out of order"));
                return Err(error.at(Span::of(row.line, text)));
            }
        }
    }
    Ok(top)
}
