//! What rustyline asks at each key: colours, hints, completions, and whether the entry is whole.

use std::borrow::Cow;
use std::cell::Cell;

use colored::{ColoredString, Colorize};
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter, HistoryHinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};

use super::scan::{Kind, Known, Scan, Slot};
use super::{complete, usage};
use crate::base::{ColorMode, Error, ErrorKind};
use crate::syntax::{self, ast::StatementKind};

/// A change of colour redraws the whole entry, so a longer one is not recoloured at each key.
const LIVELY_BYTES: usize = 500;
/// A longer entry is not scanned at all until it is entered.
const SCANNED_BYTES: usize = 20_000;

pub(super) struct Assistant {
    known: Known,
    colors: ColorMode,
    was_empty: Cell<bool>,
}

impl Assistant {
    pub fn new(known: Known, colors: ColorMode) -> Assistant {
        Assistant { known, colors, was_empty: Cell::new(true) }
    }

    /// Whether there was nothing on the line when it was last drawn.
    pub fn was_empty(&self) -> bool {
        self.was_empty.get()
    }
}

impl Helper for Assistant {}

/// The fault of an entry that more lines could mend.
fn unfinished(entry: &str) -> Option<Error> {
    let StatementKind::Faulty(fault) =
        syntax::parse(entry, &crate::eval::Names::default()).pop()?.kind
    else {
        return None;
    };
    let (before, open) = entry.split_at_checked(fault.span()?.range().start)?;
    // Whoever types `say it's mate` is not about to close that quote.
    let is_apostrophe = open.starts_with(['\'', '’']) && before.ends_with(char::is_alphabetic);
    (fault.kind() == ErrorKind::Unfinished && !is_apostrophe).then_some(fault)
}

impl Validator for Assistant {
    /// Any other fault is for the interpreter to report.
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(match unfinished(context.input()) {
            Some(_) => ValidationResult::Incomplete,
            None => ValidationResult::Valid(None),
        })
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        entry: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        Ok(complete::offers(&entry[..at], &self.known))
    }
}

/// Faint text after the cursor.
pub(super) enum Whisper {
    /// The rest of an earlier entry, which the right arrow takes.
    Recollection(String),
    Advice(String),
}

impl Hint for Whisper {
    fn display(&self) -> &str {
        let (Whisper::Recollection(text) | Whisper::Advice(text)) = self;
        text
    }

    fn completion(&self) -> Option<&str> {
        matches!(self, Whisper::Recollection(_)).then(|| self.display())
    }
}

impl Hinter for Assistant {
    type Hint = Whisper;

    fn hint(&self, entry: &str, at: usize, context: &Context) -> Option<Whisper> {
        self.was_empty.set(entry.is_empty());
        if at < entry.len() || entry.len() > SCANNED_BYTES {
            return None;
        }
        // rustyline draws no prompt on a continuation line, so this says what is being waited for.
        if entry.ends_with('\n') {
            let fault = unfinished(entry)?;
            let open = entry.get(fault.span()?.range()).filter(|open| !open.is_empty());
            let wait =
                open.map_or("a stage should follow".into(), |open| format!("`{open}` is open"));
            return Some(Whisper::Advice(format!("  ({wait}: go on, or Ctrl-C drops the entry)")));
        }
        // Without colour, a hint could not be told from what was typed.
        if self.colors == ColorMode::Plain || entry.len() > LIVELY_BYTES {
            return None;
        }
        let recollection = HistoryHinter::new().hint(entry, at, context);
        match recollection
            .filter(|rest| rest.len() <= LIVELY_BYTES && !rest.contains(char::is_control))
        {
            Some(rest) => Some(Whisper::Recollection(rest)),
            None => match Scan::of(entry, &self.known) {
                Scan { slot: Slot::Argument(name, earlier), open_quote: None, .. }
                    if earlier.is_empty() && entry.ends_with(' ') =>
                {
                    usage::reminder(name).map(Whisper::Advice)
                }
                _ => None,
            },
        }
    }
}

impl Highlighter for Assistant {
    fn highlight<'e>(&self, entry: &'e str, cursor: usize) -> Cow<'e, str> {
        if entry.len() > SCANNED_BYTES {
            return entry.into();
        }
        let (mut painted, mut done) = (String::new(), 0);
        for (range, kind) in Scan::of(entry, &self.known).words {
            // A word that is still being typed is not wrong yet.
            let is_early = kind == Kind::Wrong && range.end == cursor;
            if let (Some(gap), Some(word), false) =
                (entry.get(done..range.start), entry.get(range.clone()), is_early)
            {
                painted.extend([gap, &self.colors.paint(word, |word| styled(word, kind))]);
                done = range.end;
            }
        }
        (painted + &entry[done..]).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.colors.paint(hint, |hint| hint.dimmed()).into()
    }

    fn highlight_char(&self, entry: &str, _: usize, cause: CmdKind) -> bool {
        cause != CmdKind::MoveCursor && entry.len() <= LIVELY_BYTES
    }
}

/// Only the terminal's own colours, which suit its background.
fn styled(word: ColoredString, kind: Kind) -> ColoredString {
    match kind {
        Kind::Command => word.cyan(),
        Kind::Keyword => word.magenta(),
        Kind::Move => word.bold(),
        Kind::Text => word.green(),
        Kind::Variable => word.yellow(),
        Kind::Comment => word.dimmed(),
        Kind::Wrong => word.red(),
    }
}
