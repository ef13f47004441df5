//! `read`: a CSV, JSON or text file as a value.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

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
    let text = source.text();
    if text.contains('\0') {
        let error = Error::new(format!("{name} is packed or binary, and no text"));
        return Err(args.blame(error.hint("a spreadsheet can be saved as CSV")));
    }
    session.notes.extend(source.notice().map(str::to_owned));
    let value = match file::extension(Path::new(&*name)).as_str() {
        "csv" | "tsv" => rows(text, &name, session),
        "json" => json(text),
        _ => List::gather(text::lines(text).map(|line| Ok(line.into()))).map(Value::from),
    };
    value.map(Flow::Value).map_err(|error| error.within(&source))
}

fn rows(text: &str, name: &str, session: &mut Session) -> Result<Value> {
    let Some(sheet) = Spreadsheet::parse(text)? else { return Ok(List::gather([])?.into()) };
    let note = |row| format!("the row `{}` of {name} is passed over", text::abridged(row, 40));
    session.notes.extend(sheet.left_out().map(note));
    let note =
        |row| format!("the row `{}` of {name} is taken for its heading", text::abridged(row, 40));
    session.notes.extend(sheet.doubtful_heading().map(note));
    let columns = Columns::of(sheet.names());
    let value = |cell| match cell {
        CsvCell::Empty => Ok(Value::None),
        CsvCell::Truth(truth) => Ok(truth.into()),
        CsvCell::Number(digits) => number(&digits),
        CsvCell::Round(round) => Ok(Value::tagged("Round", &round)),
        CsvCell::Text(text) => Ok((&*text::composed(&text)).into()),
    };
    let row = |(span, cells): (Span, Vec<_>)| {
        // The cells that a short row lacks count towards the limit on size too.
        let cells = cells.into_iter().chain(std::iter::repeat_with(|| CsvCell::Empty));
        let row = Map::row(columns.clone(), cells.map(value));
        row.map(Value::from).map_err(|error| error.at(span))
    };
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

fn json(file: &str) -> Result<Value> {
    serde_json::from_str::<&RawValue>(file).map_err(|error| json_error(&error, file))?;
    SoundJson { file, rest: file }.value(1)
}

/// A walk through JSON that serde_json has found sound. Its own values would round long numbers.
struct SoundJson<'a> {
    file: &'a str,
    rest: &'a str,
}

impl<'a> SoundJson<'a> {
    fn value(&mut self, depth: usize) -> Result<Value> {
        interrupt::check()?;
        let token = self.token();
        let value = match token.as_bytes().first() {
            _ if depth > limit::NESTING => {
                Err(Error::limit(format!("this is nested more than {} deep", limit::NESTING)))
            }
            Some(b'[') => List::gather(self.items(|json| json.value(depth + 1))).map(Value::from),
            Some(b'{') => {
                let pair = |json: &mut Self| Ok((json.value(depth)?, json.value(depth + 1)?));
                Map::gather(self.items(pair)).map(Value::from)
            }
            Some(b'"') => serde_json::from_str::<String>(token)
                .map(Value::from)
                .map_err(|error| json_error(&error, token).widened(token, self.file)),
            Some(b'n') => Ok(Value::None),
            Some(b't' | b'f') => Ok((token == "true").into()),
            _ => number(token),
        };
        value.map_err(|error| error.at(Span::of(token, self.file)))
    }

    /// What `item` reads, again and again up to the closing bracket.
    fn items<T>(&mut self, item: impl Fn(&mut Self) -> T) -> impl Iterator<Item = T> {
        std::iter::from_fn(move || {
            let Some(rest) = self.ahead().strip_prefix([']', '}']) else { return Some(item(self)) };
            self.rest = rest;
            None
        })
    }

    fn ahead(&self) -> &'a str {
        self.rest.trim_start_matches([' ', '\t', '\n', '\r', ',', ':'])
    }

    /// Takes an opening bracket, a text, a number or a word.
    fn token(&mut self) -> &'a str {
        let ahead = self.ahead();
        let length = match ahead.starts_with(['[', '{']) {
            true => 1,
            false => {
                let mut values = serde_json::Deserializer::from_str(ahead).into_iter::<&RawValue>();
                values.next().and_then(Result::ok).map_or(0, |raw| raw.get().len())
            }
        };
        let token;
        (token, self.rest) = ahead.split_at(length);
        token
    }
}

fn json_error(error: &serde_json::Error, text: &str) -> Error {
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let cause = error.to_string();
    let (before, rest) = (text[..at].trim_end(), &text[at..]);
    let cause = match cause.rsplit_once(" at line ") {
        _ if text.trim().is_empty() => "the file is empty",
        _ if error.is_eof() => "it ends too soon",
        _ if before.ends_with(',') && rest.starts_with([']', '}']) => {
            "no comma may follow the last item"
        }
        _ if rest.starts_with(['/', '#', '`']) => "it can have no comments, nor a Markdown fence",
        _ if rest.starts_with("NaN") || rest.starts_with("Inf") => "write `null` for no number",
        Some((cause, _)) => cause,
        None => &cause,
    };
    Error::new(format!("this is not JSON: {cause}"))
        .at(Span::new(at, text.ceil_char_boundary(at + 1)))
}
