//! Picking the rows of a board out from among its titles, frames, labels and remarks.

use super::row::Row;
use crate::base::text::{self, plural};
use crate::base::{Error, Result, Span};
use crate::chess::{Position, Score};
use crate::notation::fen::{self, Variant};
use crate::notation::lex::{is_dash, is_space};

/// Far more lines of text than anyone writes around a board.
const MOST_LINES: usize = 10_000;

enum SheetLine<'a> {
    /// A row, or a title or remark.
    Row(Row<'a>),
    /// A whole board on one line.
    Rows(Vec<Row<'a>>),
    Fen(&'a str),
    /// The letters `h` to `a`, as Black sees them.
    MirroredFiles,
    /// A blank line, a frame, the letters `a` to `h`, a `#` comment or an appended score.
    Trimming,
}

impl<'a> SheetLine<'a> {
    fn read(line: &'a str) -> SheetLine<'a> {
        if line.starts_with('#') || line.trim_start_matches(is_space).starts_with(Score::OPENING) {
            return SheetLine::Trimming;
        }
        let row = Row::read(line);
        let spells = |word: &str| row.symbols.iter().map(char::to_ascii_lowercase).eq(word.chars());
        let is_frame = row.symbols.iter().all(|&c| "+=_*#`".contains(c) || is_dash(c));
        match (row.unfold(), fen::find(line.as_bytes())) {
            _ if spells("abcdefgh") || is_frame && !row.is_hyphens() => SheetLine::Trimming,
            _ if spells("hgfedcba") => SheetLine::MirroredFiles,
            (Some(rows), _) if rows.iter().all(Row::is_sound) => SheetLine::Rows(rows),
            (_, Some(at)) => SheetLine::Fen(&line[at..]),
            (Some(rows), None) => SheetLine::Rows(rows),
            (None, None) => SheetLine::Row(row),
        }
    }
}

/// Whether the text is more likely a board than anything else: half of one is enough.
pub fn is_likely(text: &str) -> bool {
    let mut run = 0;
    text::lines(text).any(|line| {
        run = match SheetLine::read(line) {
            SheetLine::Row(row) if row.is_meant() => run + 1,
            SheetLine::Rows(rows) if is_board(&rows) => rows.len(),
            SheetLine::Rows(_) | SheetLine::Trimming | SheetLine::MirroredFiles => run,
            _ => 0,
        };
        run >= 4
    })
}

/// What a text says about its board.
#[derive(Default)]
pub(super) struct Sheet<'a> {
    /// The lines from the first row to the last, sound or not.
    pub rows: Vec<Row<'a>>,
    pub fen: Option<Position>,
    pub is_mirrored: bool,
}

impl<'a> Sheet<'a> {
    /// Errors point into `text`.
    pub fn read(text: &'a str) -> Result<Sheet<'a>> {
        let (mut sheet, mut folded) = (Sheet::default(), Vec::new());
        for line in text::lines(text) {
            match SheetLine::read(line) {
                SheetLine::Row(row) => sheet.rows.push(row),
                SheetLine::Rows(rows) => folded.extend(rows),
                SheetLine::Fen(fen) => {
                    let read = fen::parse(fen, Variant::Standard);
                    sheet.fen = Some(read.map_err(|error| error.widened(fen, text))?.position);
                }
                SheetLine::MirroredFiles => sheet.is_mirrored = true,
                SheetLine::Trimming => {}
            }
            if sheet.rows.len() + folded.len() > MOST_LINES {
                let error = Error::new("there are too many lines here for a board");
                return Err(error.at(Span::of(line, text)));
            }
        }
        if is_board(&folded) || !folded.is_empty() && count(&sheet.rows) < 4 {
            sheet.rows.retain(|row| row.is_sound() && !row.is_hyphens());
            sheet.rows.extend(folded);
        } else {
            drop_ruled_lines(&mut sheet.rows);
            drop_titles(&mut sheet.rows);
        }
        Ok(sheet)
    }

    /// Fails unless there are eight rows.
    pub fn ensure_whole(&self, text: &str) -> Result<()> {
        match self.rows.get(8).or(self.rows.last()) {
            _ if self.rows.len() == 8 => Ok(()),
            Some(blamed) => {
                let cause = format!("this board has {}, not 8", plural(self.rows.len(), "row"));
                Err(Error::new(cause).at(Span::of(blamed.line, text)))
            }
            None if self.fen.is_some() => {
                Err(Error::new("this is a FEN, and no text board").at(Span::default()))
            }
            None => Err(Error::new("there is no board, FEN or game here")
                .hint("a board is eight rows of eight squares")
                .at(Span::default())),
        }
    }
}

/// Whether what one line unfolds into is a board, and not a ruled line or an ornate title.
fn is_board(rows: &[Row]) -> bool {
    rows.iter().all(Row::is_sound) && !rows.iter().all(Row::is_hyphens)
}

fn count(lines: &[Row]) -> usize {
    lines.iter().filter(|line| line.is_meant()).count()
}

/// Where the first and the last of the lines that `is_row` are.
fn ends<'a>(lines: &[Row<'a>], is_row: impl Fn(&Row<'a>) -> bool) -> Option<(usize, usize)> {
    lines.iter().position(&is_row).zip(lines.iter().rposition(&is_row))
}

/// A line of hyphens or of blank cells is an empty row, unless that would make too many.
fn drop_ruled_lines(lines: &mut Vec<Row>) {
    let is_long = |row: &Row| row.is_hyphens() && row.symbols.len() > 9;
    if count(lines) > 8 {
        drop_other_styles(lines);
    }
    if count(lines) > 8 {
        lines.retain(|row| !is_long(row));
    }
    let Some((first, last)) = ends(lines, Row::is_meant) else { return };
    let (top, bottom) = (lines[first].is_hyphens(), lines[last].is_hyphens());
    let is_frame = count(lines) == 10 && top && bottom;
    let is_underline = count(lines) == 9 && top && first > 0;
    // A long line at the edge must not stand in for a row that has been lost.
    if is_frame || is_long(&lines[last]) && last > first {
        lines.remove(last);
    }
    if is_frame || is_underline || is_long(&lines[first]) {
        lines.remove(first);
    }
}

/// Drops the empty lines that are not written as the rows with men are.
fn drop_other_styles(lines: &mut Vec<Row>) {
    let is_empty = |row: &Row| row.is_hyphens() || row.is_blank();
    let has_gap = |row: &Row| row.squares().is_ok_and(|squares| squares.contains(&None));
    let models: Vec<_> =
        lines.iter().filter(|row| !is_empty(row) && has_gap(row)).take(8).cloned().collect();
    let fits = |row: &Row| models.is_empty() || models.iter().any(|model| row.shares_style(model));
    lines.retain(|row| !is_empty(row) || row.label.is_some() || fits(row));
}

/// Drops what stands before and after the rows. If they are too few, a bad one is looked for.
fn drop_titles(lines: &mut Vec<Row>) {
    let is_short = (1..8).contains(&count(lines));
    let may_be_row = |row: &Row| row.is_mostly_squares() || row.symbols.len() == 8;
    let Some((first, last)) = ends(lines, |row| row.is_meant() || is_short && may_be_row(row))
    else {
        return lines.clear();
    };
    // Nor must a title's underline make up for a last row that was cut short.
    let is_underlined = first > 0 && lines[first].is_hyphens();
    let has_stump = is_underlined && lines.get(last + 1).is_some_and(|row| row.strays() == 0);
    lines.truncate(last + 1 + usize::from(has_stump));
    lines.drain(..first);
}
