//! Named text, and places in it that an error can point at.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use unicode_width::UnicodeWidthStr;

use super::{encoding, printing};

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// Sources are far smaller than 4 GB: see [`super::limit::FILE_BYTES`].
    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    /// Where `part`, a slice of `whole`, lies in it.
    pub fn of(part: impl AsRef<[u8]>, whole: impl AsRef<[u8]>) -> Span {
        let (part, whole) = (part.as_ref(), whole.as_ref());
        let start = part.as_ptr().addr().saturating_sub(whole.as_ptr().addr());
        Span::new(start, start + part.len())
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A script, a typed entry, or a stretch of a data file.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: String,
    path: Option<PathBuf>,
    is_typed: bool,
    notice: Option<String>,
    first_line: usize,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        let (name, text) = (name.into(), text.into());
        Source {
            name,
            text,
            path: None,
            is_typed: false,
            notice: None,
            first_line: 1,
            line_starts: OnceLock::new(),
        }
    }

    /// What the user has typed or piped in, as against a script that is kept.
    pub fn typed(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source { is_typed: true, ..Source::new(name, text) }
    }

    pub fn is_typed(&self) -> bool {
        self.is_typed
    }

    /// The text of the file at `path`.
    pub fn of_file(path: &Path, text: String) -> Source {
        Source { path: Some(path.to_owned()), ..Source::new(path.to_string_lossy(), text) }
    }

    /// The same with these bytes for its text, in whatever encoding they are.
    pub fn decoding(self, bytes: &[u8]) -> Source {
        let encoding = encoding::of(bytes);
        let (text, notice) = (encoding.decode(bytes), encoding::notice(&self.name, encoding));
        Source { text: text.into_owned(), notice, line_starts: OnceLock::new(), ..self }
    }

    /// What the user should be told, if the encoding had to be guessed.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// The same text as an excerpt that begins on this line of its file.
    pub fn starting_on_line(self, first_line: usize) -> Source {
        Source { first_line, ..self }
    }

    /// Other text under the same name.
    pub fn with_text(&self, text: &str) -> Source {
        Source { path: self.path.clone(), is_typed: self.is_typed, ..Source::new(&self.name, text) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The number of the line that holds `offset`, and that line's bytes.
    fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| {
            printing::lines(&self.text)
                .map(|line| Span::of(line, &self.text).range().start)
                .collect()
        });
        let index = starts.partition_point(|&start| start <= offset).saturating_sub(1);
        let start = starts.get(index).copied().unwrap_or(0);
        let line = printing::lines(&self.text[start..]).next().unwrap_or_default();
        (self.first_line + index, start..start + line.len())
    }
}

/// A span together with its source. It displays as `file:line:column`.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Span,
}

/// The line of a place, cut to a readable length, and what to underline in it.
pub(super) struct Excerpt {
    pub line: usize,
    pub text: String,
    pub indent: usize,
    pub width: usize,
}

impl Place {
    /// The line's number, and its text before, in and after the span.
    fn split_line(&self) -> (usize, [&str; 3]) {
        let (text, span) = (self.source.text(), self.span.range());
        let (number, line) = self.source.line_at(span.start);
        let clamp = |offset: usize| text.floor_char_boundary(offset.clamp(line.start, line.end));
        let (start, end) = (clamp(span.start), clamp(span.end.max(span.start)));
        (number, [&text[line.start..start], &text[start..end], &text[end..line.end]])
    }

    pub(super) fn excerpt(&self) -> Excerpt {
        const CONTEXT: usize = 60;
        let (line, [before, inside, after]) = self.split_line();
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("…{}", &before[cut..]),
            None => before.to_owned(),
        };
        let [before, inside, after] =
            [before, printing::abridged(inside, CONTEXT), printing::abridged(after, CONTEXT)]
                .map(|part| printing::one_line(&part).into_owned());
        let (indent, width) = (before.width(), inside.width().max(1));
        Excerpt { line, text: before + &inside + &after, indent, width }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (line, [before, ..]) = self.split_line();
        write!(
            f,
            "{}:{line}:{}",
            printing::one_line(self.source.name()),
            before.chars().count() + 1
        )
    }
}
