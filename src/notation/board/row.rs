//! One line of a text board, taken apart into its label and its squares.

use crate::base::text::plural;
use crate::base::{Error, Result, Span};
use crate::chess::{Piece, Rank, words};
use crate::notation::lex::{is_dash, is_space};

/// The symbol of a cell with nothing in it.
const BLANK: char = ' ';

pub type RankMen = [Option<Piece>; 8];

/// Any line can be read as a row. Its methods tell whether it is one.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub line: &'a str,
    pub label: Option<Rank>,
    /// One character for each square.
    pub symbols: Vec<char>,
    pub is_spaced: bool,
}

impl<'a> Row<'a> {
    pub fn read(line: &'a str) -> Row<'a> {
        let core = line.trim_matches(is_padding);
        let ends = [core.chars().next(), core.chars().next_back()];
        let label = ends.into_iter().flatten().find_map(Rank::from_char);
        let is_label = |c| label.is_some_and(|rank| rank.char() == c);
        let body = core.trim_matches(is_label);
        let mut symbols: Vec<_> = body.chars().filter(|&c| !is_padding(c)).collect();
        // The stop of a label such as `8.` is no square.
        if symbols.len() == 9 && core.starts_with(is_label) && body.starts_with(". ") {
            symbols.remove(0);
        }
        let cells = (symbols.len() < 8).then(|| cells(line, is_label)).flatten();
        let is_spaced = cells.is_some() || body.trim_matches(is_padding).contains(is_padding);
        Row { line, label, symbols: cells.unwrap_or(symbols), is_spaced }
    }

    /// An empty row, or a ruled line: only its neighbours can tell.
    pub fn is_hyphens(&self) -> bool {
        !self.symbols.is_empty() && self.symbols.iter().copied().all(is_dash)
    }

    /// A row of blank cells: an empty row, or a spreadsheet's empty line.
    pub fn is_blank(&self) -> bool {
        self.symbols.iter().all(|&symbol| symbol == BLANK)
    }

    /// Whether `other` is labelled, and writes an empty square, as this empty row does.
    pub fn shares_style(&self, other: &Row) -> bool {
        let is_same =
            |&symbol: &char| if self.is_blank() { symbol == BLANK } else { is_dash(symbol) };
        other.symbols.iter().any(is_same) && self.label.is_some() == other.label.is_some()
    }

    pub fn has_dots(&self) -> bool {
        self.symbols.iter().copied().any(is_dot)
    }

    pub fn is_sound(&self) -> bool {
        self.is_hyphens() || self.symbols.len() == 8 && self.strays() == 0
    }

    /// Whether it is so like a row that a fault in it is a slip, and not a sign of a title.
    pub fn is_meant(&self) -> bool {
        self.is_hyphens() || (7..=9).contains(&self.symbols.len()) && self.is_mostly_squares()
    }

    pub fn is_mostly_squares(&self) -> bool {
        self.strays() * 4 <= self.symbols.len()
    }

    pub fn strays(&self) -> usize {
        self.symbols.iter().filter(|&&symbol| square(symbol).is_none()).count()
    }

    /// Errors point into the line.
    pub fn squares(&self) -> Result<RankMen> {
        if self.is_hyphens() {
            return Ok([None; 8]);
        }
        let read = |&symbol: &char| square(symbol).ok_or_else(|| self.stray(symbol));
        let squares: Vec<_> = self.symbols.iter().map(read).collect::<Result<_>>()?;
        RankMen::try_from(squares.as_slice()).map_err(|_| {
            Error::new(format!("this row has {}, not 8", plural(squares.len(), "square")))
                .hint("write - or . for each empty square")
        })
    }

    fn stray(&self, symbol: char) -> Error {
        let at = self.line.find(symbol).unwrap_or(0);
        Error::new(format!("`{symbol}` is neither a man nor an empty square"))
            .hint("use KQRBNP for White, kqrbnp for Black, and - or . for an empty square")
            .at(Span::new(at, at + symbol.len_utf8()))
    }

    /// The eight rows, if a whole board is written on this one line.
    pub fn unfold(&self) -> Option<Vec<Row<'a>>> {
        if self.symbols.len() <= 16 || !self.is_mostly_squares() {
            return None;
        }
        let words = || self.line.split(is_padding).filter(|word| !word.is_empty());
        let row = |symbols: &[char]| Row { symbols: symbols.to_vec(), label: None, ..*self };
        match (words().count(), self.symbols.len()) {
            (8, _) => Some(words().map(Row::read).collect()),
            (_, 57..=71) => Some(self.symbols.chunks(8).map(row).collect()),
            _ => None,
        }
    }
}

/// What a symbol puts on its square, if it is a symbol at all.
fn square(symbol: char) -> Option<Option<Piece>> {
    let is_empty = is_dash(symbol) || is_dot(symbol) || symbol == BLANK;
    if is_empty { Some(None) } else { words::parse_man(symbol).map(Some) }
}

/// The eight cells of a row of a grid or a spreadsheet, where a blank one is an empty square.
fn cells(line: &str, is_label: impl Fn(char) -> bool) -> Option<Vec<char>> {
    const BARS: &[char] = &['|', '│', '┃', '║'];
    let framed = line.split_once(BARS).and_then(|(_, rest)| rest.rsplit_once(BARS));
    let (inside, dividers) = framed.map_or((line, &[',', ';', '\t'][..]), |(row, _)| (row, BARS));
    let cells = inside.split(dividers).map(|cell| cell.trim_matches(is_padding));
    let symbol = |cell: &str| if cell.is_empty() { Some(BLANK) } else { cell.parse().ok() };
    let symbols: Vec<_> =
        cells.filter(|cell| !cell.starts_with(&is_label)).map(symbol).collect::<Option<_>>()?;
    (symbols.len() == 8).then_some(symbols)
}

fn is_dot(c: char) -> bool {
    matches!(c, '.' | '·')
}

/// Spaces, punctuation, box drawing, and the selectors that keep a figurine from being an emoji.
fn is_padding(c: char) -> bool {
    is_space(c) || ('─'..='╿').contains(&c) || "|,;:[](){}'\"/\u{fe0e}\u{fe0f}".contains(c)
}
