//! `read`: a CSV, JSON or text file as a value.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::value::RawValue;

use crate::base::{Error, Number, Result, Span, file, interrupt, limit, text};
use crate::notation::spreadsheet::{CsvCell, Spreadsheet};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Columns, Command, Flow, List, Map, Session, Value};

pub const COMMANDS: &[Command] = &[Command {
    name: "read",
    params: &[FILE],
    summary: "The rows of a .csv file, the value of a .json file, or the lines of any other",
    example: "1..3 | map n: $it, king: reach k $it | save reach.csv; read reach.csv | map $it.king",
    body: Body::Source(read),
    ..Command::PURE
}];

fn read(session: &mut Session, args: &mut Args) -> Result<Flow> {
    let name: Cow<str> = args.take()?;
    let source = session.locate(&name).and_then(|path| file::read(&path));
    let source = Arc::new(source.map_err(|error| args.blame(error))?);
    session.notes.extend(source.notice().map(str::to_owned));
    let text = source.text();
    if text.contains('\0') {
        let error = Error::new(format!("{name} is packed or binary, and no text"));
        return Err(args.blame(error.hint("a spreadsheet can be saved as CSV")));
    }
    let value = match file::extension(Path::new(&*name)).as_str() {
        "csv" | "tsv" => rows(text),
        "json" => json(text, text, 0),
        _ => List::gather(text::lines(text).map(|line| Ok(line.into()))).map(Value::from),
    };
    value.map(Flow::Value).map_err(|error| error.within(&source))
}

fn rows(text: &str) -> Result<Value> {
    let Some(sheet) = Spreadsheet::parse(text)? else { return Ok(List::gather([])?.into()) };
    let columns = Columns::of(sheet.names());
    let value = |cell| match cell {
        CsvCell::Empty => Ok(Value::None),
        CsvCell::Truth(truth) => Ok(truth.into()),
        CsvCell::Number(digits) => number(&digits),
        CsvCell::Text(text) => Ok(text.into()),
    };
    let row = |cells: Vec<_>| Ok(Map::row(columns.clone(), cells.into_iter().map(value))?.into());
    Ok(List::gather(sheet.rows().map(|cells| row(cells?)))?.into())
}

/// Digit for digit, with any exponent.
fn number(written: &str) -> Result<Value> {
    let parse = |digits: &str| {
        let number = Number::parse(digits.trim_start_matches('+'));
        number.unwrap_or_else(|| Err(Value::from(written).is_not("a number")))
    };
    Ok(Value::from(match written.split_once(['e', 'E']) {
        Some((digits, exponent)) => {
            parse(digits)?.times(&parse("10")?.power(&parse(exponent)?)?)?
        }
        None => parse(written)?,
    }))
}

/// The value of a `part` of the file. Each level is parsed apart, which keeps long numbers exact.
fn json(part: &str, file: &str, depth: usize) -> Result<Value> {
    interrupt::check()?;
    let misread = |error| json_error(&error, part).widened(part, file);
    let inner = |raw: &RawValue| json(raw.get(), file, depth + 1);
    let value = match part.as_bytes().first() {
        _ if depth == 0 => inner(serde_json::from_str(part).map_err(misread)?),
        _ if depth > limit::NESTING => {
            Err(Error::limit(format!("this is nested more than {} deep", limit::NESTING)))
        }
        Some(b'[') => {
            let items: Vec<&RawValue> = serde_json::from_str(part).map_err(misread)?;
            List::gather(items.into_iter().map(inner)).map(Value::from)
        }
        Some(b'{') => {
            let pairs: IndexMap<String, &RawValue> = serde_json::from_str(part).map_err(misread)?;
            let keys = Columns::of(pairs.keys().map(String::as_str));
            Map::with_keys(keys, pairs.values().copied().map(inner), false).map(Value::from)
        }
        Some(b'"') => serde_json::from_str::<String>(part).map(Value::from).map_err(misread),
        Some(b'n') => Ok(Value::None),
        Some(b't' | b'f') => Ok((part == "true").into()),
        _ => number(part),
    };
    value.map_err(|error| error.at(Span::of(part, file)))
}

fn json_error(error: &serde_json::Error, text: &str) -> Error {
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let cause = error.to_string();
    let cause = match cause.rsplit_once(" at line ") {
        _ if error.is_eof() => "it ends too soon",
        Some((cause, _)) => cause,
        None => &cause,
    };
    Error::new(format!("this is not JSON: {cause}"))
        .at(Span::new(at, text.ceil_char_boundary(at + 1)))
}
