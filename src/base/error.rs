//! The one error type: a cause in the user's words, its place, and a likely fix.

use std::fmt::{self, Write};
use std::io;
use std::sync::Arc;

use colored::Colorize;

use super::printing::printable;
use super::wording::plural;
use super::{ColorMode, Place, Source, Span};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns an [`Error`] with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::base::Error::new(format!($($message)*))) };
}
pub(crate) use bail;

/// What the code that catches an error should do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// Report it and stop.
    Failure,
    /// One game of a collection is at fault: report it and go on to the next.
    FaultyGame,
    /// The same, but the game has been seen as far as its fault, and so is not left out.
    CutShort,
    /// As a failure, but `try` does not catch it.
    Limit,
    /// The text stops inside a bracket or quote: a prompt can ask for more.
    Unfinished,
    Interrupted,
    /// Leave quietly with this status: `quit`, or nobody reads the output any more.
    Quit(u8),
}

/// Boxed, so that a `Result` is no bigger than its value.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
    span: Option<Span>,
    source: Option<Arc<Source>>,
    /// The calls that led here, innermost first.
    calls: Vec<(String, Place)>,
}

impl Error {
    #[cold]
    pub fn new(message: impl Into<String>) -> Error {
        Error(Box::new(Details {
            kind: ErrorKind::Failure,
            message: message.into(),
            hint: None,
            span: None,
            source: None,
            calls: Vec::new(),
        }))
    }

    #[cold]
    pub fn limit(message: impl Into<String>) -> Error {
        Error::new(message).of_kind(ErrorKind::Limit)
    }

    /// Whether a pipeline goes on to its next game after it.
    pub fn is_about_game(&self) -> bool {
        matches!(self.kind(), ErrorKind::FaultyGame | ErrorKind::CutShort)
    }

    pub fn quit(status: u8) -> Error {
        Error::new("quit").of_kind(ErrorKind::Quit(status))
    }

    pub fn of_kind(mut self, kind: ErrorKind) -> Error {
        self.0.kind = kind;
        self
    }

    /// Suggests a fix.
    pub fn hint(self, hint: impl Into<String>) -> Error {
        self.maybe_hint(Some(hint.into()))
    }

    /// Suggests a fix, if there is one.
    pub fn maybe_hint(mut self, hint: Option<String>) -> Error {
        self.0.hint = hint.or(self.0.hint);
        self
    }

    /// Puts `context` and a colon before the cause.
    pub fn about(mut self, context: impl fmt::Display) -> Error {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// Rewrites the cause and the hint.
    pub fn reworded(mut self, reword: impl Fn(&str) -> String) -> Error {
        self.0.message = reword(&self.0.message);
        self.0.hint = self.0.hint.as_deref().map(reword);
        self
    }

    /// Points at `span`, unless the error already has a more exact place.
    #[cold]
    pub fn at(mut self, span: Span) -> Error {
        self.0.span.get_or_insert(span);
        self
    }

    /// Drops the place, which was in a text that the user never sees as a file.
    pub fn unplaced(mut self) -> Error {
        (self.0.span, self.0.source) = (None, None);
        self
    }

    /// Turns a span within `part` into one within `whole`, of which `part` is a slice.
    pub fn widened(mut self, part: &str, whole: &str) -> Error {
        let start = Span::of(part, whole).range().start;
        let inner = self.0.span.map_or(0..part.len(), Span::range);
        self.0.span = Some(Span::new(start + inner.start, start + inner.end));
        self
    }

    /// Names the source that the span lies in, unless it is already named.
    #[cold]
    pub fn within(mut self, source: &Arc<Source>) -> Error {
        if self.0.span.is_some() {
            self.0.source.get_or_insert_with(|| source.clone());
        }
        self
    }

    /// Records that the error came out of a call of `function` at `place`.
    #[cold]
    pub fn called(mut self, function: &str, place: Place) -> Error {
        self.0.calls.push((function.to_owned(), place));
        self
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The fix that [`Error::hint`] suggested.
    pub fn suggestion(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    pub fn span(&self) -> Option<Span> {
        self.0.span
    }

    pub fn place(&self) -> Option<Place> {
        Some(Place { source: self.0.source.clone()?, span: self.0.span? })
    }

    /// The whole report: place and cause, the line with a caret, the hint and the calls.
    pub fn render(&self, colors: ColorMode) -> String {
        let mut report = String::new();
        self.write_report(&mut report, colors).expect("writing to a string cannot fail");
        report
    }

    fn write_report(&self, out: &mut String, colors: ColorMode) -> fmt::Result {
        let alarm = |text: &str| colors.paint(text, |text| text.red().bold());
        let aside = |text: &str| colors.paint(text, |text| text.cyan());
        let place = self.place();
        if let Some(place) = &place {
            write!(out, "{place}: ")?;
        }
        let cause = colors.paint(&printable(self.message()), |text| text.bold());
        writeln!(out, "{} {cause}", alarm("error:"))?;
        if let Some(excerpt) = place.as_ref().map(Place::excerpt) {
            let number = format!("{:>4}", excerpt.line);
            let (margin, indent) = (" ".repeat(number.len()), " ".repeat(excerpt.indent));
            writeln!(out, "{} {}", aside(&format!("{number} |")), excerpt.text)?;
            let carets = alarm(&"^".repeat(excerpt.width));
            writeln!(out, "{} {indent}{carets}", aside(&format!("{margin} |")))?;
        }
        if let Some(hint) = &self.0.hint {
            writeln!(out, "  {} {}", aside("hint:"), printable(hint))?;
        }
        // Recursion repeats its calls, and the two ends tell the story.
        const ENDS: usize = 4;
        let calls = &self.0.calls;
        for (depth, (function, place)) in calls.iter().enumerate() {
            if depth < ENDS || depth + ENDS >= calls.len() {
                writeln!(out, "  in `{function}`, called at {place}")?;
            } else if depth == ENDS {
                writeln!(out, "  … {} …", plural(calls.len() - 2 * ENDS, "more call"))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.render(ColorMode::Plain).trim_end())
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        match error.downcast::<Error>() {
            Ok(ours) => ours,
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Error::quit(0),
            Err(error) => {
                let cause = error.to_string();
                Error::new(cause.split(" (os error").next().unwrap_or_default().to_lowercase())
            }
        }
    }
}
