//! What is said about a step: its comments and its glyphs.

use crate::notation::{Comment, Content, Glyph, Shape};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The comment that introduces the move, as at the head of a variation.
    pub before: Comment,
    /// The comment on the move and the position that it leads to.
    pub after: Comment,
    pub glyphs: Vec<Glyph>,
}

impl Notes {
    pub(super) const EMPTY: Notes =
        Notes { before: Comment::EMPTY, after: Comment::EMPTY, glyphs: Vec::new() };

    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty() && self.glyphs.is_empty()
    }

    /// What both comments say to people, if anything.
    pub fn words(&self) -> Option<String> {
        let said = [&self.before, &self.after].into_iter().filter(|said| said.has(Content::Words));
        said.map(Comment::words).reduce(|before, after| before + "\n\n" + &after)
    }

    /// Each glyph's own sign, or else its number: `!?`, `$138`.
    pub fn signs(&self) -> impl Iterator<Item = String> {
        self.glyphs
            .iter()
            .map(|glyph| glyph.sign().map_or_else(|| glyph.to_string(), str::to_owned))
    }

    /// Whether the move is marked `?`, `??` or `?!`.
    pub fn marks_mistake(&self) -> bool {
        self.glyphs.iter().any(|glyph| glyph.is_mistake())
    }

    /// Adds to the comment, as a file's next comment does.
    pub fn say(&mut self, comment: &str) {
        self.after.append(comment);
    }

    /// Adds a glyph beside the others.
    pub fn judge(&mut self, glyph: Glyph) {
        if !self.glyphs.contains(&glyph) {
            self.glyphs.push(glyph);
        }
    }

    /// Sets a glyph in place of any of its class. The move's own sign comes first.
    pub fn set_glyph(&mut self, glyph: Glyph) {
        self.glyphs.retain(|&other| !glyph.excludes(other));
        self.glyphs.insert(if glyph.judges_move() { 0 } else { self.glyphs.len() }, glyph);
    }

    pub fn draw(&mut self, shapes: impl Iterator<Item = Shape>) {
        self.after.draw(shapes);
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.before.shapes().chain(self.after.shapes())
    }

    /// Adds all that the other has and this lacks.
    pub fn absorb(&mut self, other: &Notes) {
        self.absorb_all([other].into_iter());
    }

    /// The same for many, in one pass over what is here.
    pub(super) fn absorb_all<'a>(&mut self, others: impl Iterator<Item = &'a Notes> + Clone) {
        self.before.absorb(others.clone().map(|other| &other.before));
        self.after.absorb(others.clone().map(|other| &other.after));
        others.flat_map(|other| &other.glyphs).for_each(|&glyph| self.judge(glyph));
    }
}
