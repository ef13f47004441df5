//! Changes to the shape of a game: lines deleted, promoted and cut, and notes stripped.

use super::node::Node;
use super::notes::Notes;
use super::tree::{Game, REAL_GAME};
use crate::base::{Error, Result};
use crate::notation::{Content, fen};

/// What `strip` can remove from a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Comments,
    Clocks,
    Evals,
    Glyphs,
    Arrows,
    Variations,
    Tags,
}

impl Layer {
    fn of(content: Content) -> Layer {
        match content {
            Content::Words | Content::Unknown => Layer::Comments,
            Content::Clocks => Layer::Clocks,
            Content::Evals => Layer::Evals,
            Content::Shapes => Layer::Arrows,
        }
    }
}

impl Game {
    /// Removes the step that led here, with all that follows it, and stands where it was taken.
    pub fn delete(&mut self) -> Result<()> {
        let (branch, was_main) = (self.branch(), self.is_in_main_line());
        if was_main && self.ply() <= REAL_GAME {
            self.spread_profile();
        }
        if !self.back() {
            return Err(Error::new("no move led here").hint("`cut after` removes all that follows"));
        }
        self.node_mut().delete(branch);
        if was_main {
            self.mend_ending();
        }
        Ok(())
    }

    /// Makes the line that leads here the main one.
    pub fn promote(&mut self) {
        self.spread_profile();
        let mut steps = 0;
        while !self.is_in_main_line() {
            let branch = self.branch();
            self.back();
            self.node_mut().promote(branch);
            steps += 1;
        }
        if steps > 0 {
            self.follow(std::iter::repeat_n(0, steps));
            self.mend_ending();
        }
    }

    /// Ends this line here.
    pub fn cut_after(&mut self) {
        if !self.node().children.is_empty() {
            if self.ply() < REAL_GAME {
                self.spread_profile();
            }
            self.node_mut().children.clear();
            if self.is_in_main_line() {
                self.mend_ending();
            }
        }
    }

    /// Starts the game here. The comment stays, and the glyphs go with the move that they judged.
    pub fn cut_before(&mut self) {
        if self.step().is_none() {
            return;
        }
        self.spread_profile();
        let mut root = Node::default();
        root.children.clone_from(&self.node().children);
        root.notes_mut().after.clone_from(&self.notes().after);
        self.replant(root, *self.position());
        let fen = fen::write(self.position());
        self.tags.update("FEN", || fen);
        self.mend_ending();
    }

    /// Removes these layers. From a variation that goes, it steps back to the main line.
    pub fn strip(&mut self, layers: &[Layer]) {
        let goes = |layer| layers.contains(&layer);
        if goes(Layer::Tags) {
            self.tags.strip();
        }
        while goes(Layer::Variations) && !self.is_in_main_line() && self.back() {}
        let is_touched =
            |node: &Node| node.has_notes() || goes(Layer::Variations) && node.children.len() > 1;
        let tree = self.unfolded();
        if !tree.trunk.into_iter().chain(tree.crown.descendants()).any(is_touched) {
            return;
        }
        let strip_notes = |notes: &mut Notes| {
            notes.before.retain(|content| !goes(Layer::of(content)));
            notes.after.retain(|content| !goes(Layer::of(content)));
            notes.glyphs.retain(|_| !goes(Layer::Glyphs));
        };
        let strip_node = |node: &mut Node| {
            if goes(Layer::Variations) {
                node.children.truncate(1);
            }
            if node.has_notes() {
                strip_notes(node.notes_mut());
            }
        };
        self.rebuild(|root| root.map(strip_node));
    }

    /// Gives each move its own evaluation, if they are listed at the start by half-move: such a
    /// list would be wrong once another line is the main one.
    pub(super) fn spread_profile(&mut self) {
        let first = self.notes_back().last().filter(|notes| notes.after.has_profile());
        let Some(profile) = first.map(|notes| notes.after.clone()) else { return };
        self.rebuild(|root| {
            root.notes_mut().after.remove_profile();
            let mut line = Some(root);
            for ply in 0..REAL_GAME {
                let Some(node) = line else { break };
                let is_unsaid = !node.notes().after.has(Content::Evals);
                if let Some(evaluation) = profile.profile_at(ply).filter(|_| is_unsaid) {
                    node.notes_mut().after.set_eval(evaluation);
                }
                line = node.children.make_mut().first_mut();
            }
        });
    }

    /// Changes the whole tree, and comes back here.
    fn rebuild(&mut self, change: impl FnOnce(&mut Node)) {
        let (path, (mut root, start)) = (self.path(), self.root());
        change(&mut root);
        self.replant(root, start);
        self.follow(path);
    }

    fn follow(&mut self, path: impl IntoIterator<Item = usize>) {
        for branch in path {
            self.enter(branch);
        }
    }
}
