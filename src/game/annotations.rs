//! The notes along the line that leads to a position. A streamed game gives them without a tree.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::notes::Notes;
use super::tree::{Game, REAL_GAME};
use super::{Record, View};
use crate::base::Result;
use crate::chess::Color;
use crate::notation::movetext::{Dialect, Reader};
use crate::notation::{Evaluation, Token};

pub struct Annotations(Source);

enum Source {
    Tree(Game),
    /// The notes at each half-move of the main line, and the half-move that is meant.
    Line(Rc<[Notes]>, usize),
}

impl View {
    pub fn annotations(&self) -> Result<Annotations> {
        let line = self.record().map(main_line).transpose()?.flatten();
        Ok(Annotations(match line {
            Some(line) => Source::Line(line, self.ply()?),
            None => Source::Tree(self.to_game()?),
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
            Source::Tree(game) => game.notes_back().nth(steps),
            Source::Line(line, ply) => line.get(ply.checked_sub(steps)?),
        }
    }

    /// The evaluation of this position, in which it is `turn`'s move.
    pub fn eval(&self, turn: Color) -> Option<Evaluation> {
        match &self.0 {
            Source::Tree(game) => game.eval(),
            Source::Line(line, ply) => {
                let listed = || line.first().filter(|_| *ply < REAL_GAME)?.after.profile_at(*ply);
                self.here().after.eval(turn).or_else(listed)
            }
        }
    }
}

/// The notes of a game with no variations, up to any fault. The last game's are remembered, since
/// a walk asks at every position.
fn main_line(record: &Arc<Record>) -> Result<Option<Rc<[Notes]>>> {
    type Known = (Arc<Record>, Option<Rc<[Notes]>>);
    thread_local!(static LAST: Cell<Option<Known>> = const { Cell::new(None) });
    let known = match LAST.take() {
        Some(last) if Arc::ptr_eq(&last.0, record) => last,
        _ if record.is_position() => (record.clone(), None),
        _ => (record.clone(), read(&record.as_written()?)),
    };
    let line = known.1.clone();
    LAST.set(Some(known));
    Ok(line)
}

fn read(text: &str) -> Option<Rc<[Notes]>> {
    let mut reader = Reader::new(text.as_bytes(), 0, 0, Dialect::File);
    let (mut line, mut notes) = (Vec::new(), Notes::EMPTY);
    while let Ok(Some(token)) = reader.next_token() {
        match token {
            Token::Move(_) => line.push(std::mem::take(&mut notes)),
            Token::Comment(comment) => notes.say(&String::from_utf8_lossy(comment)),
            Token::Glyph(glyph) => notes.judge(glyph),
            Token::Open => return None,
            _ => {}
        }
    }
    line.push(notes);
    Some(line.into())
}
