//! A game written as PGN in export format. PGN has no edits, so each stretch of legal play
//! between them is a game of its own.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::fmt::{self, Display, Write};

use super::movetext::{Element, Movetext};
use super::node::Node;
use super::{Game, Tags, View};
use crate::base::{Result, bail, interrupt, limit, text};
use crate::chess::{Position, Step};
use crate::notation::{Comment, Outcome, tag};

const WIDTH: usize = 79;

/// The whole game, with no final line end.
pub fn write(game: &Game) -> Result<String> {
    let tree = game.unfolded();
    let (line, start) = (tree.line(), tree.start);
    let first =
        Segment { node: line[0], trunk: &line[1..], start, comment: Comment::EMPTY, is_main: true };
    let mut writer = PgnWriter { tags: &game.tags, waiting: [first].into(), text: String::new() };
    while let Some(stretch) = writer.waiting.pop_front() {
        writer.stretch(stretch)?;
    }
    Ok(writer.text)
}

/// A game from a PGN file as it was written there, but for its line ends. Any other is written by
/// [`write()`], and so is one with no tags or no result, which would run into its neighbours.
pub fn unchanged(view: &View) -> Result<Cow<'_, str>> {
    let Some(record) = view.record() else { return Ok(write(&view.to_game()?)?.into()) };
    let text = record.as_written()?;
    let has_result =
        ["1-0", "0-1", "1/2-1/2", "*"].iter().any(|end| text.trim_end().ends_with(end));
    if record.is_position() || !(has_result && text.starts_with('[')) {
        match view.to_game().and_then(|game| write(&game)) {
            Err(_) if !record.is_position() => interrupt::check()?,
            written => return written.map(Cow::from),
        }
    }
    Ok(match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        None => text,
    })
}

/// The play from the start, or from an edit, up to the next edits.
struct Segment<'a> {
    node: &'a Node,
    trunk: &'a [&'a Node],
    start: Position,
    /// What was said at earlier edits that no move followed.
    comment: Comment,
    /// Whether it lies in the game's main line.
    is_main: bool,
}

struct PgnWriter<'a> {
    tags: &'a Tags,
    waiting: VecDeque<Segment<'a>>,
    text: String,
}

fn is_move(step: &Step) -> bool {
    matches!(step, Step::Move(_))
}

impl<'a> PgnWriter<'a> {
    fn stretch(&mut self, stretch: Segment<'a>) -> Result<()> {
        let Segment { node, trunk, start, mut comment, mut is_main } = stretch;
        comment.absorb([&node.notes().after]);
        // A glyph must follow a move.
        node.notes().signs().for_each(|sign| comment.append(&sign));
        let mut steps = node.children.iter().filter_map(|child| child.step.as_ref());
        if !node.children.is_empty() && !steps.any(is_move) {
            self.queue_edits(node, &start, is_main, comment);
            return Ok(());
        }
        start.ensure_playable().map_err(|error| {
            error.about("PGN cannot hold this game").hint("a .chs or .txt file can")
        })?;
        self.queue_edits(node, &start, is_main, Comment::EMPTY);

        let (mut lines, mut last) = (WrappedText::with_room(trunk.len() * 8), node);
        lines.comment(&comment);
        let mut movetext = Movetext::new(node, start).along(trunk).with_steps(is_move);
        if !node.notes().after.is_empty() {
            movetext.next();
        }
        while let Some(element) = movetext.next() {
            interrupt::check()?;
            match element {
                Element::Open if movetext.depth() > limit::NESTING => {
                    bail!("the variations of this game go more than {} deep", limit::NESTING)
                }
                Element::Open => lines.open(),
                Element::Close => lines.close(),
                Element::Preface(comment) | Element::Comment(comment) => lines.comment(comment),
                Element::Step(played) => {
                    if played.needs_number {
                        lines.put(|text| played.number.spell(text));
                    }
                    played.san.iter().for_each(|san| lines.put(|text| san.spell(text)));
                    played.notes().glyphs.iter().for_each(|glyph| lines.word(glyph));
                    let is_own_line = movetext.depth() == 0;
                    if is_own_line {
                        (last, is_main) = (played.node, is_main && played.branch == 0);
                    }
                    let is_main = is_main && is_own_line;
                    if !played.node.children.is_empty() {
                        self.queue_edits(played.node, movetext.position(), is_main, Comment::EMPTY);
                    }
                }
            }
        }
        let outcome = match self.tags.result() {
            stated if stated != Outcome::Unknown && is_main && last.children.is_empty() => stated,
            _ => Outcome::of(movetext.position()),
        };
        lines.word(outcome.as_str());
        self.text.reserve(lines.text.len() + 256);
        self.text.push_str(if self.text.is_empty() { "" } else { "\n\n" });
        for (name, value) in self.tags.for_export(&start, outcome) {
            tag::write(&name, &value, &mut self.text);
        }
        self.text.extend(["\n", &lines.text]);
        Ok(())
    }

    #[inline]
    fn queue_edits(&mut self, node: &'a Node, from: &Position, is_main: bool, mut said: Comment) {
        for (branch, child) in node.children.iter().enumerate() {
            if let Some(edit @ Step::Edit(_)) = &child.step {
                self.waiting.push_back(Segment {
                    node: child,
                    trunk: &[],
                    start: from.after_step(edit),
                    comment: std::mem::take(&mut said),
                    is_main: is_main && branch == 0,
                });
            }
        }
    }
}

/// Words, filled into lines.
#[derive(Default)]
struct WrappedText {
    text: String,
    /// Where the last line starts.
    line: usize,
    /// The space at which that line may be broken, if it has one.
    space: Option<usize>,
    /// Whether the next word joins an opening bracket.
    is_open: bool,
}

impl WrappedText {
    fn with_room(bytes: usize) -> WrappedText {
        WrappedText { text: String::with_capacity(bytes + 64), ..WrappedText::default() }
    }

    fn word(&mut self, word: impl Display) {
        self.put(|text| write!(text, "{word}"));
    }

    /// Adds the word that `spell` writes, which on a string cannot fail.
    #[inline(always)]
    fn put(&mut self, spell: impl FnOnce(&mut String) -> fmt::Result) {
        self.space();
        spell(&mut self.text).ok();
        self.wrap();
    }

    #[inline]
    fn space(&mut self) {
        if !std::mem::take(&mut self.is_open) && !self.text.is_empty() {
            self.space = Some(self.text.len());
            self.text.push(' ');
        }
    }

    /// Moves the last word to a new line, if it does not fit.
    #[inline]
    fn wrap(&mut self) {
        if self.text.len() - self.line > WIDTH
            && let Some(space) = self.space
            && self.width() > WIDTH
        {
            self.text.remove(space);
            self.text.insert(space, '\n');
            (self.line, self.space) = (space + 1, None);
        }
    }

    /// Of the last line, in characters. The count may stop once it is too wide.
    fn width(&self) -> usize {
        let line = &self.text.as_bytes()[self.line..];
        bytecount::num_chars(&line[..line.len().min(4 * (WIDTH + 1))])
    }

    fn open(&mut self) {
        self.word("(");
        self.is_open = true;
    }

    fn close(&mut self) {
        if self.width() >= WIDTH {
            return self.word(")");
        }
        self.text.push(')');
    }

    fn comment(&mut self, comment: &Comment) {
        if comment.is_empty() {
            return;
        }
        self.space();
        self.text.push('{');
        let mut gap = "";
        for (run, is_command) in comment.runs() {
            if run.trim_ascii().is_empty() {
                gap = run;
                continue;
            }
            let run = unbraced(run);
            for word in run.split(|c| c == ' ' && !is_command) {
                self.comment_word(std::mem::replace(&mut gap, " "), word);
            }
        }
        self.text.push('}');
        self.wrap();
    }

    fn comment_word(&mut self, gap: &str, word: &str) {
        // A line that starts with `%` or `[` would be taken for an escape or a tag.
        let may_start_line = !word.starts_with(['%', '[']);
        match gap {
            "\n\n" => {
                self.text.push_str(gap);
                (self.line, self.space) = (self.text.len(), None);
                self.text.push_str(if may_start_line { "" } else { " " });
            }
            " " if may_start_line => self.space(),
            _ => self.text.push_str(gap),
        }
        self.text.push_str(word);
        self.wrap();
    }
}

/// Text that may stand in a comment. PGN cannot escape a brace, so it becomes a round bracket.
pub(super) fn unbraced(words: &str) -> Cow<'_, str> {
    match text::printable(words) {
        words if words.contains(['{', '}']) => words.replace('{', "(").replace('}', ")").into(),
        words => words,
    }
}
