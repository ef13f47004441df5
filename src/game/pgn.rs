//! A game written as PGN in export format. PGN has no edits, so each stretch of legal play
//! between them is a game of its own.

use std::collections::VecDeque;

use super::node::Node;
use super::{Game, Tags, View};
use crate::base::{Result, bail, interrupt, limit, text};
use crate::chess::{Move, Position, Step};
use crate::notation::{Outcome, fen, tag};

const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];
/// The tags that follow from the moves and the first position.
const DERIVED: [&str; 3] = ["Result", "SetUp", "FEN"];
const WIDTH: usize = 79;

/// The whole game, with no final line end.
pub fn write(game: &Game) -> Result<String> {
    let root = game.clone().at_start();
    let first = Stretch {
        node: root.node(),
        start: *root.position(),
        comment: String::new(),
        is_main: true,
    };
    let mut writer = Writer {
        tags: &root.tags,
        waiting: [first].into(),
        text: String::new(),
        column: 0,
        glued: "",
    };
    while let Some(stretch) = writer.waiting.pop_front() {
        writer.stretch(stretch)?;
    }
    Ok(writer.text.trim_end().to_owned())
}

/// A game from a PGN file as it was written there, and any other by [`write()`].
pub fn unchanged(view: &View) -> Result<std::borrow::Cow<'_, str>> {
    match view {
        View::Record(record) if !record.is_position() => Ok(record.text().into()),
        _ => Ok(write(&view.to_game()?)?.into()),
    }
}

/// The play from the start, or from an edit, up to the next edits.
struct Stretch<'a> {
    node: &'a Node,
    start: Position,
    /// What was said at earlier edits that no move followed.
    comment: String,
    is_main: bool,
}

struct Writer<'a> {
    tags: &'a Tags,
    waiting: VecDeque<Stretch<'a>>,
    text: String,
    column: usize,
    /// An opening bracket that waits to be joined to the next word.
    glued: &'static str,
}

fn moves(node: &Node) -> impl Iterator<Item = (Move, &Node)> {
    node.children.iter().filter_map(|child| match child.step {
        Some(Step::Move(m)) => Some((m, child)),
        _ => None,
    })
}

impl<'a> Writer<'a> {
    fn stretch(&mut self, Stretch { node, start, comment, is_main }: Stretch<'a>) -> Result<()> {
        let comment = [comment.as_str(), &node.notes().after].join(" ").trim().to_owned();
        if moves(node).next().is_none() && !node.children.is_empty() {
            self.queue_edits(node, start, is_main, &comment);
            return Ok(());
        }
        start.ensure_playable().map_err(|error| {
            error.about("PGN cannot hold this game").hint("a .chs or .txt file can")
        })?;
        let (mut last, mut end, mut ends_game) = (node, start, is_main);
        while let Some((m, next)) = moves(last).next() {
            ends_game &= std::ptr::eq(next, &last.children[0]);
            (last, end) = (next, end.after(m));
        }
        let stated = self.tags.get("Result").filter(|_| ends_game && last.children.is_empty());
        let outcome = stated.and_then(Outcome::parse).unwrap_or_else(|| Outcome::of(&end));
        self.tag_section(&start, outcome);
        node.notes().glyphs.iter().for_each(|glyph| self.word(&glyph.to_string()));
        self.comment(&comment);
        self.line(node, start, true, is_main, 0)?;
        self.word(outcome.as_str());
        self.text.push_str("\n\n");
        self.column = 0;
        Ok(())
    }

    fn queue_edits(
        &mut self,
        node: &'a Node,
        position: Position,
        is_main: bool,
        mut comment: &str,
    ) {
        for (branch, child) in node.children.iter().enumerate() {
            if let Some(edit @ Step::Edit(_)) = &child.step {
                let (start, comment) =
                    (position.after_step(edit), std::mem::take(&mut comment).to_owned());
                self.waiting.push_back(Stretch {
                    node: child,
                    start,
                    comment,
                    is_main: is_main && branch == 0,
                });
            }
        }
    }

    fn tag_section(&mut self, start: &Position, outcome: Outcome) {
        let (tags, fen) = (self.tags, fen::write(start));
        let roster = ROSTER.map(|(name, unknown)| (name, tags.get(name).unwrap_or(unknown)));
        let is_other = |name: &str| {
            !ROSTER
                .map(|tag| tag.0)
                .iter()
                .chain(&DERIVED)
                .any(|known| known.eq_ignore_ascii_case(name))
        };
        let mut pairs = Vec::from(roster);
        pairs.push(("Result", outcome.as_str()));
        pairs.extend(tags.iter().filter(|(name, _)| is_other(name)));
        if start.is_chess960() && tags.get("Variant").is_none() {
            pairs.push(("Variant", "Chess960"));
        }
        if *start != Position::START || tags.get("FEN").is_some() {
            pairs.extend([("SetUp", "1"), ("FEN", &fen)]);
        }
        self.text.extend(pairs.into_iter().map(|(name, value)| tag::write(name, value) + "\n"));
        self.text.push('\n');
    }

    /// The moves that follow `node`, with their variations.
    fn line(
        &mut self,
        mut node: &'a Node,
        mut position: Position,
        mut needs_number: bool,
        mut is_main: bool,
        depth: usize,
    ) -> Result<()> {
        if depth > limit::NESTING {
            bail!("the variations of this game go more than {} deep", limit::NESTING);
        }
        loop {
            interrupt::check()?;
            self.queue_edits(node, position, is_main, "");
            let mut choices = moves(node);
            let Some((m, next)) = choices.next() else { return Ok(()) };
            needs_number = self.annotated_move(&position, m, next, needs_number);
            for (m, variation) in choices {
                self.glued = "(";
                let is_interrupted = self.annotated_move(&position, m, variation, true);
                self.line(variation, position.after(m), is_interrupted, false, depth + 1)?;
                self.close();
                needs_number = true;
            }
            is_main &= std::ptr::eq(next, &node.children[0]);
            (node, position) = (next, position.after(m));
        }
    }

    /// Gives whether a comment follows, after which Black's move needs its number.
    fn annotated_move(
        &mut self,
        position: &Position,
        m: Move,
        node: &Node,
        needs_number: bool,
    ) -> bool {
        let notes = node.notes();
        self.comment(&notes.before);
        if needs_number || position.turn().is_white() {
            self.word(&position.move_label());
        }
        self.word(&position.san(m).to_string());
        notes.glyphs.iter().for_each(|glyph| self.word(&glyph.to_string()));
        self.comment(&notes.after);
        !notes.after.is_empty()
    }

    fn comment(&mut self, comment: &str) {
        let comment = text::one_line(comment.trim());
        if comment.contains(['{', '}']) {
            // Braces cannot be escaped, but a comment that runs to the end of the line holds them.
            self.word(&format!("; {comment}"));
            self.text.push('\n');
            self.column = 0;
        } else if !comment.is_empty() {
            // A line that starts with `%` or `[` would be taken for an escape or a tag.
            let comment = format!("{{{comment}}}");
            let is_break = |&(at, _): &(usize, _)| !comment[at + 1..].starts_with(['%', '[']);
            let mut start = 0;
            for end in
                comment.match_indices(' ').filter(is_break).map(|(at, _)| at).chain([comment.len()])
            {
                self.word(&comment[start..end]);
                start = end + 1;
            }
        }
    }

    fn word(&mut self, word: &str) {
        let bracket = std::mem::take(&mut self.glued);
        let length = bracket.len() + word.chars().count();
        if self.column > 0 {
            let fits = self.column + 1 + length <= WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text.extend([bracket, word]);
        self.column += length;
    }

    fn close(&mut self) {
        if self.column >= WIDTH {
            return self.word(")");
        }
        self.text.push(')');
        self.column += 1;
    }
}
