//! Finding the table in a CSV file: what parts its cells, and which row is its heading.

use csv::{ReaderBuilder, StringRecord};

use super::cell::{self, Numeral};
use crate::base::{Error, Result, Span, interrupt};
use crate::notation::lex::is_dash;

/// So many rows are enough to tell the layout by.
const SAMPLE: usize = 200;

/// A row of the file, with its place.
pub(super) struct CsvRow {
    record: StringRecord,
    pub span: Span,
    /// Whether an empty row stands above it.
    follows_gap: bool,
}

impl CsvRow {
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        // By hand, a space is often typed before the quotation mark.
        self.record.iter().map(|cell| {
            let inside = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            inside.filter(|_| cell.starts_with(' ')).unwrap_or(cell).trim()
        })
    }

    pub fn width(&self) -> usize {
        self.record.len()
    }

    fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    /// A table that was copied from a chat keeps its Markdown fences.
    pub fn is_blank(&self) -> bool {
        self.filled() == 0 || self.record.as_slice().starts_with("```")
    }

    fn has_numbers(&self) -> bool {
        self.cells().any(Numeral::is_number)
    }

    /// Whether it has just names, over a row with numbers. pandas and R leave the corner empty.
    fn heads(&self, next: &CsvRow) -> bool {
        self.width() == next.width()
            && self.cells().skip(1).all(|cell| !cell.is_empty())
            && !(next.follows_gap || self.has_numbers())
            && next.has_numbers()
    }
}

/// The rows that are not blank, from an offset on.
fn lines(text: &str, start: usize, separator: u8) -> impl Iterator<Item = Result<CsvRow>> {
    all_lines(text, start, separator).filter(|line| !line.as_ref().is_ok_and(CsvRow::is_blank))
}

pub(super) fn all_lines(
    text: &str,
    start: usize,
    separator: u8,
) -> impl Iterator<Item = Result<CsvRow>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(&text.as_bytes()[start..]);
    let (mut end, mut last_end) = (start, start);
    std::iter::from_fn(move || {
        let mut record = StringRecord::new();
        let is_more =
            reader.read_record(&mut record).map_err(|error| Error::new(error.to_string()));
        let from = std::mem::replace(&mut end, start + reader.position().byte() as usize);
        let written = text[from..end].trim_matches(['\r', '\n']);
        let (span, opens_quote) = (Span::of(written, text), written.matches('"').count() % 2 == 1);
        let ends = |text: &str| text.matches('\n').count().max(text.matches('\r').count());
        match is_more.and_then(|is_more| interrupt::check().map(|()| is_more)) {
            Ok(false) => None,
            Err(error) => Some(Err(error)),
            // A lone quotation mark inside a cell is only a character.
            _ if opens_quote
                && (ends(record.as_slice()) > 0 || is_left_open(written, separator)) =>
            {
                Some(Err(Error::new("a quotation mark in this row is never closed").at(span)))
            }
            _ => {
                let mut line = CsvRow { record, span, follows_gap: false };
                if line.filled() > 0 {
                    line.follows_gap = ends(&text[last_end..span.range().start]) > 1;
                    last_end = span.range().end;
                }
                Some(Ok(line))
            }
        }
    })
}

/// Whether the last quotation mark of a row opens a cell.
fn is_left_open(row: &str, separator: u8) -> bool {
    row.rsplit_once('"')
        .is_some_and(|(before, _)| before.bytes().last().is_none_or(|c| c == separator))
}

pub(super) struct CsvLayout {
    pub separator: u8,
    pub heading: CsvRow,
    /// A row under the heading that only gives the units of its columns.
    pub units: Option<Span>,
}

impl CsvLayout {
    /// `None` if there are no rows at all.
    pub fn of(text: &str) -> Result<Option<CsvLayout>> {
        let (separator, start) = match text.as_bytes() {
            [b's', b'e', b'p', b'=', named, b'\r' | b'\n', ..] if named.is_ascii() => (*named, 5),
            _ => (separator(text), 0),
        };
        let mut sample: Vec<_> =
            lines(text, start, separator).take(SAMPLE).collect::<Result<_>>()?;
        let remarks = sample.array_windows().take_while(|[line, next]| is_remark(line, next));
        sample.drain(..remarks.count());
        let widest = sample.iter().map(CsvRow::filled).max().unwrap_or(0);
        // A title has few cells, or stands apart from the fuller rows below.
        let is_heading = |&at: &usize| {
            let (line, next) = (&sample[at], sample.get(at + 1));
            let is_label = line.cells().next().is_some_and(|cell| cell.ends_with(':'));
            let is_apart =
                next.is_some_and(|next| next.follows_gap && next.filled() > line.filled());
            match &sample[at + 1..] {
                // `Club Open, 2024` is as wide as a table of two columns.
                [next, row, ..] if line.has_numbers() && next.follows_gap && next.heads(row) => {
                    false
                }
                [next, ..] if line.heads(next) && next.filled() == widest => true,
                _ => {
                    line.filled() == widest || line.filled() * 2 > widest && !is_label && !is_apart
                }
            }
        };
        Ok((0..sample.len()).find(is_heading).map(|at| {
            let units = sample[at + 1..].split_first().filter(|(row, below)| is_units(row, below));
            let units = units.map(|(row, _)| row.span);
            CsvLayout { separator, units, heading: sample.swap_remove(at) }
        }))
    }
}

/// Whether a line is a `# remark`, and no heading whose first column is `# games`.
fn is_remark(line: &CsvRow, next: &CsvRow) -> bool {
    let is_marked = |line: &CsvRow| line.record.as_slice().starts_with("# ");
    let is_heading = next.width() != line.width() && !next.has_numbers();
    is_marked(line) && (is_marked(next) || is_heading)
}

/// Whether a row has only units, each over a column of numbers, and dashes. A row of nothing but
/// `---` is the rule under a Markdown heading.
fn is_units(row: &CsvRow, below: &[CsvRow]) -> bool {
    let has_numbers = |at| {
        let mut cells = below.iter().filter_map(|line| line.record.get(at));
        cells.any(|cell| Numeral::is_number(cell.trim()))
    };
    let is_dashes = |cell: &str| cell.chars().all(|c| is_dash(c) || c == ':');
    let filled = || row.cells().enumerate().filter(|(_, cell)| !cell.is_empty());
    row.width() > 1
        && filled().all(|(at, cell)| is_dashes(cell) || cell::is_unit(cell) && has_numbers(at))
        && (filled().any(|(at, _)| has_numbers(at)) || filled().all(|(_, cell)| cell.len() >= 3))
}

/// The sign that parts the most rows into the same number of cells.
fn separator(text: &str) -> u8 {
    /// For a file of one column.
    const UNIT_SEPARATOR: u8 = 0x1f;
    let sample = |sign| Vec::from_iter(lines(text, 0, sign).take(SAMPLE).map_while(Result::ok));
    let evenness = |sign| {
        let rows = sample(sign);
        let alike = |row: &CsvRow| rows.iter().filter(|other| other.width() == row.width()).count();
        let most = rows.iter().filter(|row| row.width() > 1).map(alike).max()?;
        (most * 2 > rows.len() || rows[0].width() > 1 || sign != b',').then_some((most, sign))
    };
    // Of equals the last wins, and commas are the likeliest to be no more than text.
    let best = [b',', b'|', b';', b'\t'].into_iter().filter_map(evenness).max_by_key(|best| best.0);
    match best {
        Some((_, b',')) if is_one_column(text, &sample(b',')) => UNIT_SEPARATOR,
        best => best.map_or(UNIT_SEPARATOR, |(_, sign)| sign),
    }
}

/// Whether a lone heading stands over cells such as `1,5` or `Tal, Mikhail`, which a spreadsheet
/// that parts cells by semicolons does not quote.
fn is_one_column(text: &str, rows: &[CsvRow]) -> bool {
    let [first, second, ..] = rows else { return false };
    let is_one_cell = |row: &CsvRow| {
        let written = &text[row.span.range()];
        row.width() == 1
            || row.width() == 2 && written.contains(", ")
            || Numeral::is_number(written)
    };
    first.width() == 1 && !second.follows_gap && rows.iter().all(is_one_cell)
}
