//! An open script, and the protocol's way of naming files and the places in them.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value as Json, json};

use crate::analysis::Analysis;
use crate::base::{Place, Source, Span, text};
use crate::eval::Interpreter;

pub(super) struct Document<'a> {
    pub uri: String,
    pub version: Json,
    pub analysis: Analysis<'a>,
    lines: LineIndex,
    pub is_diagnosed: bool,
}

impl<'a> Document<'a> {
    pub fn new(uri: &str, version: Json, text: &str, context: &'a Interpreter) -> Document<'a> {
        let source = match path_of(uri) {
            Some(path) => Source::of_file(&path, text.into()),
            None => Source::new(uri, text),
        };
        let (analysis, lines) = (Analysis::new(source, context), LineIndex::of(text));
        Document { uri: uri.into(), version, analysis, lines, is_diagnosed: false }
    }

    /// Reads again the scripts that it loads.
    pub fn refresh(&mut self, context: &'a Interpreter) {
        *self = Document::new(&self.uri, self.version.clone(), self.analysis.text(), context);
    }

    /// The offset for a line and a column. One past the end of either means that end.
    pub fn offset(&self, position: &Json) -> Option<usize> {
        let number = |name| position[name].as_u64().and_then(|n| usize::try_from(n).ok());
        let (line, column, text) = (number("line")?, number("character")?, self.analysis.text());
        let start = self.lines.0.get(line).copied().unwrap_or(text.len());
        let mut units = 0;
        let line = text::lines(&text[start..]).next().unwrap_or_default();
        let found = line.find(|c: char| {
            units += c.len_utf16();
            units > column
        });
        Some(start + found.unwrap_or(line.len()))
    }

    pub fn range(&self, span: Span) -> Json {
        self.lines.range(self.analysis.text(), span)
    }

    /// A place in this script, or in one that it loads.
    pub fn location(&self, place: &Place) -> Option<Json> {
        if self.analysis.is_at_home(place) {
            return Some(json!({ "uri": self.uri, "range": self.range(place.span) }));
        }
        let (uri, text) = (uri_of(place.source.path()?)?, place.source.text());
        Some(json!({ "uri": uri, "range": LineIndex::of(text).range(text, place.span) }))
    }
}

/// The offset at which each line starts.
struct LineIndex(Vec<usize>);

impl LineIndex {
    fn of(text: &str) -> LineIndex {
        let starts = text::lines(text).map(|line| Span::of(line, text).range().start);
        let is_last_empty = text.is_empty() || text.ends_with(['\n', '\r']);
        LineIndex(starts.chain(is_last_empty.then_some(text.len())).collect())
    }

    /// Columns count UTF-16 units.
    fn range(&self, text: &str, span: Span) -> Json {
        let position = |offset| {
            let offset = text.floor_char_boundary(offset);
            let line = self.0.partition_point(|&start| start <= offset) - 1;
            json!({ "line": line, "character": text[self.0[line]..offset].encode_utf16().count() })
        };
        json!({ "start": position(span.range().start), "end": position(span.range().end) })
    }
}

fn path_of(uri: &str) -> Option<PathBuf> {
    let path = percent_decode_str(uri.strip_prefix("file://")?).decode_utf8().ok()?;
    // Windows has `file:///C:/…`.
    Some(path.strip_prefix(if cfg!(windows) { "/" } else { "" })?.into())
}

fn uri_of(path: &Path) -> Option<String> {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let path = std::path::absolute(path).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    Some(format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)))
}
