//! The notes along the line that leads to a position. A streamed game gives them without a tree.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::notes::Notes;
use super::tree::{Game, REAL_GAME};
use super::{Record, View};
use crate::base::{Result, Span};
use crate::chess::Color;
use crate::notation::movetext::{Dialect, Reader};
use crate::notation::{Evaluation, Token};

pub struct Annotations(NoteSource);

/// The notes at each half-move of a main line.
type LineNotes = Vec<Notes>;

enum NoteSource {
    Tree(Game),
    /// With the half-move that is meant.
    Line(Rc<LineNotes>, usize),
}

impl View {
    pub fn annotations(&self) -> Result<Annotations> {
        let line = self.record().map(main_line).transpose()?.flatten();
        Ok(Annotations(match line {
            Some(line) => NoteSource::Line(line, self.ply()?),
            None => NoteSource::Tree(self.to_game()?),
        }))
    }
}

impl Annotations {
    pub fn here(&self) -> &Notes {
        static NONE: Notes = Notes::EMPTY;
        self.back(0).unwrap_or(&NONE)
    }

    /// The notes so many steps earlier.
    pub fn back(&self, steps: usize) -> Option<&Notes> {
        match &self.0 {
            NoteSource::Tree(game) => game.notes_back().nth(steps),
            NoteSource::Line(line, ply) => line.get(ply.checked_sub(steps)?),
        }
    }

    /// The evaluation of this position, in which it is `turn`'s move.
    pub fn eval(&self, turn: Color) -> Option<Evaluation> {
        match &self.0 {
            NoteSource::Tree(game) => game.eval(),
            NoteSource::Line(line, ply) => {
                let listed = || line.first().filter(|_| *ply < REAL_GAME)?.after.profile_at(*ply);
                self.here().after.eval(turn).or_else(listed)
            }
        }
    }
}

/// The notes of a game with no variations, up to any fault. The last game's are remembered, since
/// a walk asks at every position.
fn main_line(record: &Arc<Record>) -> Result<Option<Rc<LineNotes>>> {
    type Known = (Arc<Record>, Option<Rc<LineNotes>>);
    thread_local!(static LAST: Cell<Option<Known>> = const { Cell::new(None) });
    let known = match LAST.take() {
        Some(last) if Arc::ptr_eq(&last.0, record) => last,
        _ if record.is_position() => (record.clone(), None),
        last => {
            let room = last.and_then(|last| Rc::into_inner(last.1?)).unwrap_or_default();
            (record.clone(), read(&record.as_written()?, room).map(Rc::new))
        }
    };
    let line = known.1.clone();
    LAST.set(Some(known));
    Ok(line)
}

/// Writes over the notes of an earlier game, which saves an allocation for each comment.
fn read(text: &str, mut line: LineNotes) -> Option<LineNotes> {
    for notes in &mut line {
        notes.after.clear();
        notes.glyphs.clear();
    }
    let (mut reader, mut ply) = (Reader::new(text.as_bytes(), 0, 0, Dialect::File), 0);
    while let Ok(Some(token)) = reader.next_token() {
        if line.len() <= ply {
            line.push(Notes::EMPTY);
        }
        match token {
            Token::Move(_) => ply += 1,
            Token::Comment(comment) => line[ply].say(text.get(Span::of(comment, text).range())?),
            Token::Glyph(glyph) => line[ply].judge(glyph),
            Token::Open => return None,
            _ => {}
        }
    }
    line.resize(ply + 1, Notes::EMPTY);
    Some(line)
}
