//! Items written out: as a table, CSV, JSON, PGN or FEN.

use std::iter::once;
use std::sync::LazyLock;

use super::{Columns, List, Map, SizeBudget, Stream, Value};
use crate::base::{Error, Result, interrupt, text};
use crate::draw::{Cell, Table};
use crate::game::{View, pgn};
use crate::notation::fen;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    Csv,
    Json,
    Pgn,
    Fen,
    /// As `print` shows them.
    Text,
}

/// A stretch of what is written, which ends a line.
pub struct OutputPart {
    pub text: String,
    /// As against what would be there without any items.
    pub is_item: bool,
    /// Whether its first line is the heading of a CSV file.
    pub is_headed: bool,
}

impl OutputPart {
    fn item(text: String) -> OutputPart {
        OutputPart { text, is_item: true, is_headed: false }
    }

    fn frame(text: &str) -> OutputPart {
        OutputPart { text: text.to_owned(), is_item: false, is_headed: false }
    }
}

impl OutputFormat {
    pub const NAMED: [(&str, OutputFormat); 4] = [
        ("csv", OutputFormat::Csv),
        ("json", OutputFormat::Json),
        ("pgn", OutputFormat::Pgn),
        ("fen", OutputFormat::Fen),
    ];

    /// What it holds one of for each item.
    pub fn noun(self) -> &'static str {
        match self {
            OutputFormat::Csv => "row",
            OutputFormat::Json => "item",
            OutputFormat::Pgn => "game",
            OutputFormat::Fen => "position",
            OutputFormat::Text => "line",
        }
    }

    pub fn parts(self, mut items: Stream) -> Stream<OutputPart> {
        match (self, items.map.take()) {
            (OutputFormat::Csv | OutputFormat::Json, Some(row)) if row.is_row() => {
                items = Stream::new(once(Ok(row.into())), None)
            }
            (OutputFormat::Json, Some(map)) => {
                return Stream::new(once(json(&map.into()).map(OutputPart::item)), None);
            }
            _ => {}
        }
        let each = |items: Stream, write: fn(&Value) -> Result<String>| {
            items.convert(move |item| write(&item).map(OutputPart::item))
        };
        match self {
            OutputFormat::Csv => csv_lines(items),
            OutputFormat::Json => json_lines(items),
            OutputFormat::Pgn => each(items, pgn_lines),
            OutputFormat::Fen => each(items, |item| fen_line(view(item)?)),
            OutputFormat::Text => each(items, |item| Ok(item.to_text()?.into_owned())),
        }
    }

    /// The text, in pieces that each end a line.
    pub fn lines(self, items: Stream) -> Stream<String> {
        self.parts(items).convert(|part| Ok(part.text))
    }
}

/// A game that [`write_ahead`] has written.
struct WrittenGame(String);

/// Writes a tree as PGN now, so that the thread which built it does that work, and frees it.
pub fn write_ahead(item: Value) -> Result<Value> {
    match item.as_view() {
        Some(View::Game(game)) => Ok(Value::opaque(WrittenGame(pgn::write(game)?))),
        _ => Ok(item),
    }
}

fn pgn_lines(item: &Value) -> Result<String> {
    Ok(match item.as_opaque() {
        Some(WrittenGame(text)) => [text, "\n"].concat(),
        None => [&pgn::unchanged(view(item)?)?, "\n"].concat(),
    })
}

fn view(item: &Value) -> Result<&View> {
    item.as_view().ok_or_else(|| {
        item.is_not("games or positions").hint("other items can be written as csv or json")
    })
}

pub fn fen_line(view: &View) -> Result<String> {
    let position = view.position()?;
    position
        .ensure_playable()
        .map_err(|error| error.about("FEN cannot hold this").hint("a .chs or .txt file can"))?;
    Ok(fen::write(position))
}

/// Of the row that stands for a game.
pub static GAME_COLUMNS: LazyLock<Columns> =
    LazyLock::new(|| Columns::of(["game", "white", "black", "result", "date", "event"]));

/// The row that an item is, or that stands for a game.
pub fn row(item: &Value) -> Result<Option<Map>> {
    static POSITION: LazyLock<Columns> =
        LazyLock::new(|| Columns::of(["game", "white", "black", "ply", "fen"]));
    let Some(view) = item.as_view() else {
        return Ok(if let Value::Map(row) = item { Some(row.clone()) } else { None });
    };
    let tag = |name| Value::of_tag(view, name);
    let number = view.record().map_or(Value::None, |record| record.number().into());
    let who = [Ok(number), tag("White"), tag("Black")].into_iter();
    Ok(Some(match item {
        Value::Game(_) => Map::row(
            GAME_COLUMNS.clone(),
            who.chain([Ok(view.outcome()?.as_str().into()), tag("Date"), tag("Event")]),
        ),
        _ => Map::row(
            POSITION.clone(),
            who.chain([Ok(view.ply()?.into()), Ok(fen::write(view.position()?).into())]),
        ),
    }?))
}

/// In a table and a spreadsheet, `none` is an empty cell.
fn cell_text(value: &Value) -> Result<String> {
    Ok(if value.is_none() { String::new() } else { value.to_text()?.into_owned() })
}

/// Rows that have the same columns, as they are gathered.
pub struct Tabulator {
    columns: Columns,
    pub table: Table,
    size: SizeBudget,
}

impl Tabulator {
    pub fn new(first: &Map) -> Tabulator {
        let table = Table {
            columns: first.columns().iter().map(Value::to_string).collect(),
            rows: Vec::new(),
        };
        Tabulator { columns: first.columns().clone(), table, size: SizeBudget::default() }
    }

    pub fn fits(&self, row: &Map) -> bool {
        *row.columns() == self.columns
    }

    pub fn add(&mut self, row: &Map) -> Result<()> {
        let cell = |value| {
            self.size.add_times(value, 3)?;
            Ok(Cell { text: cell_text(value)?, is_number: value.as_number().is_some() })
        };
        self.table.rows.push(row.values().map(cell).collect::<Result<_>>()?);
        Ok(())
    }
}

fn csv_lines(items: Stream) -> Stream<OutputPart> {
    let (plain, mut columns) = (Columns::of(["value"]), None);
    let foreseen = items.columns.clone();
    let rows = items.convert(move |item| {
        let row = match (row(&item)?, item) {
            (Some(row), _) => row,
            (None, Value::List(list)) => {
                List::ensure_joinable([&list])?;
                return csv_record(list.iter()).map(OutputPart::item);
            }
            (None, item) => Map::row(plain.clone(), [Ok(item)])?,
        };
        let line = csv_record(row.values().cloned())?;
        match columns.replace(row.columns().clone()) {
            None => {
                let heading = csv_record(row.columns().iter().cloned())?;
                Ok(OutputPart { is_headed: true, ..OutputPart::item(format!("{heading}\n{line}")) })
            }
            Some(earlier) if earlier == *row.columns() => Ok(OutputPart::item(line)),
            Some(_) => Err(Error::new("the rows of a CSV file must all have the same columns")
                .hint("name them, as in `| map tag White, tag ECO`; or save as JSON")),
        }
    });
    // A table with no rows keeps its heading.
    let mut lone_heading = foreseen.map(|columns| {
        Ok(OutputPart {
            is_headed: true,
            ..OutputPart::frame(&csv_record(columns.iter().cloned())?)
        })
    });
    rows.adapt(|mut rows| {
        std::iter::from_fn(move || {
            let if_empty = lone_heading.take();
            rows.next().or(if_empty)
        })
    })
}

/// Without its line end.
fn csv_record(cells: impl Iterator<Item = Value>) -> Result<String> {
    let cells = cells.map(|cell| interrupt::check().and_then(|()| spreadsheet_text(&cell)));
    let (cells, mut line) = (cells.collect::<Result<Vec<_>>>()?, Vec::new());
    // A lone cell could seem to be parted by these signs, and a row of nothing to be a gap.
    let is_unclear = matches!(&cells[..], [only] if only.contains([';', '\t', '|']))
        || cells.iter().all(String::is_empty);
    let quotes = if is_unclear { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
    csv::WriterBuilder::new()
        .buffer_capacity(256)
        .quote_style(quotes)
        .from_writer(&mut line)
        .write_record(cells)
        .map_err(|error| Error::new(error.to_string()))?;
    line.pop();
    Ok(String::from_utf8_lossy(&line).into_owned())
}

/// An apostrophe keeps a spreadsheet from running text as a formula.
fn spreadsheet_text(value: &Value) -> Result<String> {
    let text = cell_text(value)?;
    let is_signed_number = || text.parse::<f64>().is_ok() && value.as_number().is_some();
    let is_formula =
        text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '\n'])
            && !is_signed_number();
    Ok(if is_formula { format!("'{text}") } else { text })
}

fn json_lines(items: Stream) -> Stream<OutputPart> {
    items.convert(|item| json(&item)).adapt(|items| {
        let mut items = items.peekable();
        let lines = std::iter::from_fn(move || {
            let item = items.next()?;
            Some(item.map(|item| {
                OutputPart::item(format!(
                    "  {item}{}",
                    if items.peek().is_some() { "," } else { "" }
                ))
            }))
        });
        once(Ok(OutputPart::frame("["))).chain(lines).chain([Ok(OutputPart::frame("]"))])
    })
}

/// Numbers are written digit for digit, however long.
fn json(value: &Value) -> Result<String> {
    let string = |text: &str| serde_json::Value::from(text).to_string();
    let enclosed = |open: &str, parts: &mut dyn Iterator<Item = Result<String>>, close: &str| {
        let mut whole = open.to_owned();
        for part in parts {
            interrupt::check()?;
            let separator = if whole == open { "" } else { ", " };
            text::append(&mut whole, &format!("{separator}{}", part?))?;
        }
        Ok(whole + close)
    };
    SizeBudget::default().add(value)?;
    match (row(value)?, value) {
        (Some(row), _) => {
            let mut pairs = row.iter().map(|(column, cell)| {
                Ok(format!("{}: {}", string(&column.to_text()?), json(cell)?))
            });
            enclosed("{", &mut pairs, "}")
        }
        (_, Value::List(list)) => enclosed("[", &mut list.iter().map(|item| json(&item)), "]"),
        _ if value.is_none() => Ok("null".to_owned()),
        _ if value.is_number() || matches!(value, Value::Bool(_)) => Ok(value.to_string()),
        _ => Ok(string(&value.to_text()?)),
    }
}
