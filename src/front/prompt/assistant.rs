//! What rustyline asks at each key: colours, hints and completions.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::{Arc, Mutex};

use colored::{ColoredString, Colorize};
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter, HistoryHinter};
use rustyline::validate::Validator;
use rustyline::{
    Cmd, ConditionalEventHandler, Context, Event, EventContext, Helper, KeyCode, KeyEvent,
    RepeatCount,
};

use crate::analysis::{Analysis, Offer, TokenClass};
use crate::base::{ColorMode, Source};
use crate::eval::Interpreter;

/// A change of colour redraws the whole line, so a longer one is not recoloured at each key.
const LIVELY_BYTES: usize = 500;
/// A longer entry is not coloured at all.
const COLOURED_BYTES: usize = 20_000;

pub(super) const INDENT: &str = "  ";

/// Moves a closing bracket that starts its line back by a level. rustyline lets a key do one thing,
/// and only a completion both removes and types, so this holds the new line for the completer.
#[derive(Clone, Default)]
pub(super) struct Dedent(Arc<Mutex<Option<String>>>);

impl ConditionalEventHandler for Dedent {
    fn handle(&self, keys: &Event, _: RepeatCount, _: bool, at: &EventContext) -> Option<Cmd> {
        let KeyEvent(KeyCode::Char(closer), _) = keys.get(0)? else { return None };
        let outer = at.line()[..at.pos()].strip_prefix(INDENT).filter(|it| it.trim().is_empty())?;
        *self.0.lock().ok()? = Some(format!("{outer}{closer}"));
        Some(Cmd::Complete)
    }
}

pub(super) struct Assistant {
    /// A copy of the interpreter, as the entry found it.
    context: Interpreter,
    /// The lines of the entry before the one that is being edited.
    pub earlier: String,
    pub dedent: Dedent,
    colors: ColorMode,
    was_empty: Cell<bool>,
}

impl Assistant {
    pub fn new(context: Interpreter, colors: ColorMode) -> Assistant {
        Assistant {
            context,
            earlier: String::new(),
            dedent: Dedent::default(),
            colors,
            was_empty: Cell::new(true),
        }
    }

    /// Whether nothing had been typed when the line was last drawn.
    pub fn was_empty(&self) -> bool {
        self.was_empty.get() && self.earlier.is_empty()
    }

    /// Of the entry that would end with this line.
    pub fn analyse(&self, line: &str) -> Analysis<'_> {
        Analysis::new(Source::typed("<prompt>", [&self.earlier, line].concat()), &self.context)
    }

    /// What the first continuation line is waiting for.
    fn awaited(&self) -> Option<String> {
        let analysis = self.analyse("");
        let open = self.earlier.get(analysis.unfinished()?.span()?.range())?;
        let wait =
            if open.is_empty() { "more should follow".into() } else { format!("`{open}` is open") };
        Some(format!("  ({wait}: go on, or Ctrl-C drops the entry)"))
    }
}

impl Helper for Assistant {}

impl Validator for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        if let Some(replacement) = self.dedent.0.lock().ok().and_then(|mut line| line.take()) {
            return Ok((0, vec![Pair { display: String::new(), replacement }]));
        }
        let found = self.analyse(line).completions(self.earlier.len() + at);
        let pair = |Offer { label, replacement, .. }| Pair { display: label, replacement };
        Ok(match found.start.checked_sub(self.earlier.len()) {
            Some(start) => (start, found.offers.into_iter().map(pair).collect()),
            None => (at, Vec::new()),
        })
    }
}

/// Faint text after the cursor.
pub(super) enum InlineHint {
    /// The rest of an earlier entry, which the right arrow takes.
    History(String),
    Advice(String),
}

impl Hint for InlineHint {
    fn display(&self) -> &str {
        let (InlineHint::History(text) | InlineHint::Advice(text)) = self;
        text
    }

    fn completion(&self) -> Option<&str> {
        matches!(self, InlineHint::History(_)).then(|| self.display())
    }
}

impl Hinter for Assistant {
    type Hint = InlineHint;

    fn hint(&self, line: &str, at: usize, context: &Context) -> Option<InlineHint> {
        self.was_empty.set(line.is_empty());
        if at < line.len() || line.len() > LIVELY_BYTES || self.earlier.len() > COLOURED_BYTES {
            return None;
        }
        if line.trim().is_empty() {
            let is_second = self.earlier.lines().count() == 1;
            return is_second.then(|| self.awaited()).flatten().map(InlineHint::Advice);
        }
        // Without colour, a hint could not be told from what was typed.
        if self.colors == ColorMode::Plain {
            return None;
        }
        let fits = |rest: &String| rest.len() <= LIVELY_BYTES && !rest.contains(char::is_control);
        match HistoryHinter::new().hint(line, at, context).filter(fits) {
            Some(rest) => Some(InlineHint::History(rest)),
            None if line.ends_with(' ') => self.analyse(line).reminder().map(InlineHint::Advice),
            None => None,
        }
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if self.earlier.len() + line.len() > COLOURED_BYTES {
            return line.into();
        }
        let (mut painted, mut done) = (String::new(), 0);
        for (span, class) in self.analyse(line).judged_tokens() {
            let in_line = |offset: usize| offset.saturating_sub(self.earlier.len());
            let range = in_line(span.range().start)..in_line(span.range().end);
            // A word that is still being typed is not wrong yet.
            let is_early = class == TokenClass::Wrong && range.end == cursor;
            if let (Some(gap), Some(word), false) =
                (line.get(done..range.start), line.get(range.clone()), is_early || range.is_empty())
            {
                painted.extend([gap, &self.colors.paint(word, |word| styled(word, class))]);
                done = range.end;
            }
        }
        (painted + &line[done..]).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.colors.paint(hint, |hint| hint.dimmed()).into()
    }

    fn highlight_char(&self, entry: &str, _: usize, cause: CmdKind) -> bool {
        cause != CmdKind::MoveCursor && entry.len() <= LIVELY_BYTES
    }
}

/// Only the terminal's own colours, which suit its background.
fn styled(word: ColoredString, class: TokenClass) -> ColoredString {
    match class {
        TokenClass::Command | TokenClass::Function => word.cyan(),
        TokenClass::Keyword => word.magenta(),
        TokenClass::Move => word.bold(),
        TokenClass::Text => word.green(),
        TokenClass::Variable => word.yellow(),
        TokenClass::Comment => word.dimmed(),
        TokenClass::Wrong => word.red(),
        TokenClass::Field | TokenClass::Number | TokenClass::Word => word,
    }
}
