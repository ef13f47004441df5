//! Games laid over one another, so that one tree has every line and note once.

use super::node::Node;
use super::tree::Game;
use super::{View, pgn};
use crate::base::{Result, bail, limit};

/// Of a node or a part of a comment, with what the allocator adds.
const BYTES: usize = 128;

/// Many games on their way to being one.
pub struct Merger {
    game: Game,
    bytes: usize,
    /// Adding to a comment means reading it, so the larger the game, the more trees wait to go in
    /// together.
    waiting: Vec<Node>,
    waiting_bytes: usize,
}

impl Merger {
    /// With the position and the tags of a game that stands at its start, and none of its moves.
    pub fn like(first: &Game) -> Merger {
        let mut game = Game::new(*first.position());
        game.tags = first.tags.clone();
        Merger { game, bytes: 0, waiting: Vec::new(), waiting_bytes: 0 }
    }

    pub fn add(&mut self, other: &Game) -> Result<()> {
        other.ensure_length()?;
        let tree = self.game.fitting_tree(other)?;
        self.game.tags.retain_shared(&other.tags);
        self.waiting_bytes += BYTES * tree.descendants().count();
        self.waiting.push(tree);
        if self.waiting_bytes > self.bytes / 64 { self.catch_up() } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<Game> {
        self.catch_up().map(|()| self.game)
    }

    fn catch_up(&mut self) -> Result<()> {
        self.bytes += merge(self.game.node_mut(), &self.waiting);
        self.waiting.clear();
        self.waiting_bytes = 0;
        limit::ensure_held("game", self.bytes)
    }
}

impl Game {
    /// Adds all the lines and notes of a game that starts from this position, and stays here.
    pub fn merge(&mut self, other: &Game) -> Result<()> {
        let tree = self.fitting_tree(other)?;
        merge(self.node_mut(), &[tree]);
        Ok(())
    }

    fn fitting_tree(&self, other: &Game) -> Result<Node> {
        let mut other = other.clone();
        other.spread_profile();
        let (root, start) = other.root();
        if start.key() != self.position().key() {
            bail!("it starts from another position than the game that it would be merged into");
        }
        Ok(root)
    }
}

impl View {
    /// This game with the lines, notes and tags that only a copy of it has, if there are any.
    pub fn enriched_by(&self, copy: &View) -> Result<Option<Game>> {
        if let (Some(own), Some(other)) = (self.record(), copy.record())
            && own.as_written()? == other.as_written()?
        {
            return Ok(None);
        }
        let (plain, copy) = (self.to_game()?, copy.to_game()?);
        let mut both = plain.clone().at_start();
        both.merge(&copy)?;
        both.tags.fill_from(&copy.tags);
        let both = both.at_end();
        Ok((pgn::write(&both)? != pgn::write(&plain)?).then_some(both))
    }
}

/// Adds the notes and lines of nodes that stand at the same position. New lines come last. Gives
/// roughly the bytes that were added.
fn merge(node: &mut Node, others: &[Node]) -> usize {
    let mut added = 0;
    let mut waiting = vec![(node, Vec::from_iter(others))];
    while let Some((node, sources)) = waiting.pop() {
        if sources.iter().any(|source| source.has_notes()) {
            let notes = node.notes_mut();
            let parts = notes.after.len();
            notes.absorb_all(sources.iter().map(|source| source.notes()));
            added += BYTES * notes.after.len().saturating_sub(parts);
        }
        let mut next = vec![Vec::new(); node.children.len()];
        for child in sources.iter().flat_map(|source| &source.children) {
            let Some(step) = &child.step else { continue };
            let branch = node.branch_of(step).unwrap_or_else(|| {
                node.children.push(Node::of(step.clone()));
                next.push(Vec::new());
                added += BYTES;
                next.len() - 1
            });
            next[branch].push(child);
        }
        let children = node.children.make_mut().iter_mut().zip(next);
        waiting.extend(children.filter(|(_, sources)| !sources.is_empty()));
    }
    added
}
