//! CSV as the spreadsheets of any country save it.

mod cell;
mod layout;

pub use self::cell::CsvCell;
use self::cell::{DecimalMark, Numeral};
use self::layout::{CsvLayout, CsvRow};
use crate::base::encoding::BYTE_ORDER_MARK;
use crate::base::{Error, Result, Span, text};

/// A file whose rows have all been looked at once. Errors point into its text.
pub struct Spreadsheet<'a> {
    text: &'a str,
    layout: CsvLayout,
    columns: Vec<CsvColumn>,
    /// Of all the columns.
    marks: DecimalMarks,
    /// A last row that only sums up the others.
    total: Option<Span>,
}

/// What the cells of a column show, taken together.
#[derive(Default)]
struct CsvColumn {
    /// Empty for one that has neither a heading nor any cells.
    name: String,
    marks: DecimalMarks,
    /// The places of the last fraction that was seen, and whether another had a different number.
    places: Option<usize>,
    is_uneven: bool,
    has_last_zero: bool,
    /// Of its amounts, such as `12,5%`: their sign and their marks.
    sign: Option<char>,
    marks_of_amounts: DecimalMarks,
    /// Whether it has words, or amounts with several signs.
    is_mixed: bool,
}

/// The decimal marks that have been seen.
#[derive(Clone, Copy, Default)]
struct DecimalMarks {
    point: bool,
    comma: bool,
}

impl DecimalMarks {
    fn add(&mut self, mark: DecimalMark) {
        self.point |= mark == DecimalMark::Point;
        self.comma |= mark == DecimalMark::Comma;
    }

    fn only(self) -> Option<DecimalMark> {
        (self.point != self.comma).then_some(if self.point {
            DecimalMark::Point
        } else {
            DecimalMark::Comma
        })
    }
}

impl CsvColumn {
    fn observe(&mut self, cell: &str) {
        match Numeral::of(cell) {
            Numeral::Clear(number, Some(mark)) => self.observe_number(cell, &number, mark),
            Numeral::NoNumber if let Some((sign, rest)) = cell::amount(cell) => {
                self.is_mixed |= self.sign.replace(sign).is_some_and(|old| old != sign);
                if let Numeral::Clear(_, Some(mark)) = Numeral::of(&rest) {
                    self.marks_of_amounts.add(mark);
                }
            }
            Numeral::NoNumber => self.is_mixed = true,
            _ => {}
        }
    }

    fn observe_number(&mut self, cell: &str, number: &str, mark: DecimalMark) {
        self.marks.add(mark);
        if let Some((_, fraction)) = number.split_once('.').filter(|_| number == cell) {
            self.is_uneven |=
                self.places.replace(fraction.len()).is_some_and(|old| old != fraction.len());
            self.has_last_zero |= fraction.len() > 1 && fraction.ends_with('0');
        }
    }

    /// Whether it is like a column of rounds, where 1.10 is not 1.1.
    fn is_dotted(&self) -> bool {
        (self.is_uneven || self.is_of_rounds()) && self.has_last_zero && self.unit().is_none()
    }

    fn is_of_rounds(&self) -> bool {
        self.name.eq_ignore_ascii_case("round")
    }

    /// The sign that its numbers are read without.
    fn unit(&self) -> Option<char> {
        self.sign.filter(|_| !self.is_mixed)
    }
}

impl<'a> Spreadsheet<'a> {
    /// `None` for a file with nothing in it.
    pub fn parse(text: &'a str) -> Result<Option<Spreadsheet<'a>>> {
        // DOS ends a file with Ctrl-Z.
        let text = text.trim_end_matches('\u{1a}');
        let Some(layout) = CsvLayout::of(text)? else { return Ok(None) };
        let named = |name| CsvColumn { name: cell::text(name).to_owned(), ..CsvColumn::default() };
        let mut columns = Vec::from_iter(layout.heading.cells().map(named));
        let marks = DecimalMarks::default();
        let sheet = Spreadsheet { text, layout, columns: Vec::new(), marks, total: None };
        let mut last = None;
        for line in sheet.lines() {
            let line = line?;
            for (at, cell) in line.cells().enumerate().filter(|(_, cell)| !cell.is_empty()) {
                let Some(column) = columns.get_mut(at) else { return Err(sheet.too_wide(&line)) };
                if column.name.is_empty() {
                    column.name = format!("column {}", at + 1);
                }
                column.observe(cell);
            }
            last = Some(line);
        }
        let any = |has: fn(&CsvColumn) -> bool| columns.iter().any(has);
        let marks =
            DecimalMarks { point: any(|it| it.marks.point), comma: any(|it| it.marks.comma) };
        let mut sheet = Spreadsheet { columns, marks, ..sheet };
        sheet.total = last.filter(|last| sheet.is_total(last)).map(|last| last.span);
        sheet.check_heading().map_err(|error| error.at(sheet.layout.heading.span))?;
        Ok(Some(sheet))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| &*column.name).filter(|name| !name.is_empty())
    }

    /// The heading as it is written, if it has numbers and words just where the next row does.
    pub fn doubtful_heading(&self) -> Option<&str> {
        let kinds = |row: &CsvRow| Vec::from_iter(row.cells().map(Numeral::is_number));
        let (heading, next) = (&self.layout.heading, self.lines().next()?.ok()?);
        let is_alike = kinds(heading).contains(&true) && kinds(heading) == kinds(&next);
        // Years and rounds are usual names for columns.
        let numbers = Vec::from_iter(heading.cells().filter_map(|cell| cell.parse::<u16>().ok()));
        let counts_up =
            numbers.len() > 1 && numbers.is_sorted_by(|a, b| a.checked_add(1) == Some(*b));
        (is_alike && !counts_up).then(|| &self.text[heading.span.range()])
    }

    /// The rows of units and of totals that are passed over, as they are written.
    pub fn left_out(&self) -> impl Iterator<Item = &str> {
        [self.layout.units, self.total].into_iter().flatten().map(|span| &self.text[span.range()])
    }

    /// The place of each row, and its cells for the first of the [`names`](Self::names).
    pub fn rows(&self) -> impl Iterator<Item = Result<(Span, Vec<CsvCell>)>> {
        self.lines().map(|line| {
            let line = line?;
            let cells = self.columns.iter().zip(line.cells());
            let cells = cells.filter(|(column, _)| !column.name.is_empty());
            let cells: Result<_> = cells.map(|(column, cell)| self.read(cell, column)).collect();
            Ok((line.span, cells.map_err(|error| error.at(line.span))?))
        })
    }

    /// The rows below the heading, which comes again where files have been joined.
    fn lines(&self) -> impl Iterator<Item = Result<CsvRow>> {
        let CsvLayout { separator, heading, units } = &self.layout;
        let is_heading = |line: &CsvRow| {
            heading.width() > 1
                && line
                    .cells()
                    .map(|cell| cell.trim_start_matches(BYTE_ORDER_MARK))
                    .eq(heading.cells())
        };
        let end = self.total.map_or(self.text.len(), |total| total.range().start);
        // Where not every cell has quotation marks, they set a row of nothing apart from a gap.
        let is_quoted = |line: &CsvRow| {
            let written = &self.text[line.span.range()];
            written.starts_with('"') && written.ends_with('"')
        };
        let is_gap =
            move |line: &CsvRow| line.is_blank() && (is_quoted(heading) || !is_quoted(line));
        layout::all_lines(&self.text[..end], units.unwrap_or(heading.span).range().end, *separator)
            .filter(move |line| !line.as_ref().is_ok_and(|line| is_gap(line) || is_heading(line)))
    }

    /// Whether the last row is called a total, and has the sum of a column.
    fn is_total(&self, last: &CsvRow) -> bool {
        if !last.cells().any(cell::says_total) {
            return false;
        }
        let (mut sums, mut own) = (vec![0.0; self.names().count()], Vec::new());
        for (_, row) in self.rows().flatten() {
            sums.iter_mut()
                .zip(&own)
                .for_each(|(sum, number)| *sum += Option::<f64>::unwrap_or_default(*number));
            own = row.iter().map(CsvCell::to_float).collect();
        }
        let is_sum =
            |(sum, own): (f64, Option<f64>)| own.is_some_and(|own| (own - sum).abs() < 0.01);
        sums.into_iter().zip(own).any(is_sum)
    }

    fn too_wide(&self, line: &CsvRow) -> Error {
        let (cells, wanted) = (text::plural(line.width(), "cell"), self.layout.heading.width());
        let sign = char::from(self.layout.separator);
        Error::new(format!("this row has {cells}, but the heading has {wanted}"))
            .hint(format!(
                "a cell that holds `{}` goes in quotation marks, with no space before them",
                sign.escape_debug()
            ))
            .at(line.span)
    }

    fn check_heading(&self) -> Result<()> {
        let mut seen = std::collections::HashSet::new();
        if self.names().all(Numeral::is_number) {
            return Err(Error::new("the first row holds numbers, not the names of the columns")
                .hint("put a heading above it"));
        }
        self.names().find(|&name| !seen.insert(name)).map_or(Ok(()), |name| {
            Err(Error::new(format!("two columns are called `{name}`")).hint("rename one of them"))
        })
    }

    fn read(&self, cell: &str, column: &CsvColumn) -> Result<CsvCell> {
        let amount = column.unit().and_then(|_| cell::amount(cell));
        let cell = amount.as_ref().map_or(cell, |(_, rest)| rest);
        Ok(match Numeral::of(cell) {
            _ if cell.is_empty() => CsvCell::Empty,
            Numeral::NoNumber => cell::truth(cell)
                .map_or_else(|| CsvCell::Text(cell::text(cell).to_owned()), CsvCell::Truth),
            Numeral::Clear(number, _) if column.is_dotted() => match column.is_of_rounds() {
                true => CsvCell::Round(number),
                false => CsvCell::Text(number),
            },
            Numeral::Clear(number, _) => CsvCell::Number(number),
            Numeral::Unclear { point, comma } => match self.mark(cell, column) {
                Some(DecimalMark::Point) => CsvCell::Number(point),
                Some(DecimalMark::Comma) => CsvCell::Number(comma),
                None => {
                    return Err(Error::new(format!("`{cell}` could be {point} or {comma}"))
                        .hint("save the column without separators of thousands"));
                }
            },
        })
    }

    /// The decimal mark of a cell such as `1,234`: that of its column, of the file, or of the
    /// countries that part cells so.
    fn mark(&self, cell: &str, column: &CsvColumn) -> Option<DecimalMark> {
        let usual = match (self.layout.separator == b';', cell.contains(',')) {
            (true, true) => Some(DecimalMark::Comma),
            (false, false) => Some(DecimalMark::Point),
            _ => None,
        };
        // Money seldom has three places.
        let as_thousands = if cell.contains(',') { DecimalMark::Point } else { DecimalMark::Comma };
        let of_amounts =
            |sign| column.marks_of_amounts.only().or((sign != '%').then_some(as_thousands));
        column.marks.only().or(column.unit().and_then(of_amounts)).or(self.marks.only()).or(usual)
    }
}
