//! One step of a game, what was said about it, and the steps that may follow.

use std::collections::HashSet;
use std::sync::Arc;

use ecow::EcoVec;

use crate::chess::Step;
use crate::notation::{Glyph, Shape, shape};

/// The annotations of a step. Comments keep their `[%commands]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The comment that introduces a variation.
    pub before: String,
    pub after: String,
    pub glyphs: Vec<Glyph>,
}

impl Notes {
    /// Adds to the comment. PGN gives no meaning to white space, so it is evened out.
    pub fn say(&mut self, comment: &str) {
        for word in comment.split_whitespace() {
            if !self.after.is_empty() {
                self.after.push(' ');
            }
            self.after.push_str(word);
        }
    }

    pub fn judge(&mut self, glyph: Glyph) {
        if !self.glyphs.contains(&glyph) {
            self.glyphs.push(glyph);
        }
    }

    /// Adds the shapes that are not there yet.
    pub fn draw(&mut self, shapes: impl Iterator<Item = Shape>) {
        let drawn: HashSet<_> = self.shapes().collect();
        let fresh: Vec<_> = shapes.filter(|shape| !drawn.contains(shape)).collect();
        self.say(&shape::write(&fresh));
    }

    pub(super) fn absorb(&mut self, other: &Notes) {
        if self.before.is_empty() {
            self.before.clone_from(&other.before);
        }
        if !self.after.contains(&other.after) {
            self.say(&other.after);
        }
        other.glyphs.iter().for_each(|&glyph| self.judge(glyph));
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        shape::all(&self.after)
    }
}

/// The first child continues the line; the others start variations.
#[derive(Clone, Default)]
pub(super) struct Node {
    /// `None` at the start of the game.
    pub step: Option<Step>,
    notes: Option<Arc<Notes>>,
    pub children: EcoVec<Node>,
}

impl Node {
    pub fn of(step: Step) -> Node {
        Node { step: Some(step), notes: None, children: EcoVec::new() }
    }

    pub fn notes(&self) -> &Notes {
        static NONE: Notes =
            Notes { before: String::new(), after: String::new(), glyphs: Vec::new() };
        self.notes.as_deref().unwrap_or(&NONE)
    }

    pub fn notes_mut(&mut self) -> &mut Notes {
        Arc::make_mut(self.notes.get_or_insert_default())
    }
}

impl Drop for Node {
    /// A long game would overflow the stack if each node dropped the next.
    fn drop(&mut self) {
        if self.children.is_empty() {
            return;
        }
        let mut doomed = vec![std::mem::take(&mut self.children)];
        while let Some(mut children) = doomed.pop() {
            if children.is_unique() {
                let children = children.make_mut().iter_mut();
                doomed.extend(children.map(|child| std::mem::take(&mut child.children)));
            }
        }
    }
}
