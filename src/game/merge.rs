//! Games laid over one another, so that one tree has every line and note once.

use std::iter::repeat;

use indexmap::IndexMap;

use super::node::Node;
use super::tree::Game;
use super::{View, fingerprint, pgn};
use crate::base::{ErrorKind, Result, bail, interrupt, limit};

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
        self.bytes += merge(self.game.node_mut(), &self.waiting, Repeats::Joined);
        self.waiting.clear();
        self.waiting_bytes = 0;
        limit::ensure_held("game", self.bytes)
    }
}

impl Game {
    /// Adds all the lines and notes of a game that starts from this position, and stays here.
    pub fn merge(&mut self, other: &Game) -> Result<()> {
        let tree = self.fitting_tree(other)?;
        merge(self.node_mut(), &[tree], Repeats::Joined);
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

/// Parts numbered games that are alike by when they were played and by any forfeit, and gives each
/// lot the number of its first. A copy that does not tell goes with the first that does.
pub fn part_by_details(games: Vec<(usize, View)>) -> Result<Vec<(usize, Vec<View>)>> {
    if games.len() == 1 {
        return Ok(games.into_iter().map(|(number, game)| (number, vec![game])).collect());
    }
    let details =
        games.iter().map(|own| fingerprint::details(&own.1)).collect::<Result<Vec<_>>>()?;
    let first = [0, 1, 2].map(|part| details.iter().find_map(|own| own[part].as_ref()));
    let mut lots = IndexMap::new();
    for ((number, game), own) in games.into_iter().zip(&details) {
        let lot = [0, 1, 2].map(|part| own[part].as_ref().or(first[part]));
        lots.entry(lot).or_insert((number, Vec::new())).1.push(game);
    }
    Ok(lots.into_values().collect())
}

/// One game of the copies of a game, where the first stands: with the lines, notes and tags of all.
/// Those whose notes cannot be read come after it as they are. The names of the tags in which the
/// copies contradict each other are added to `disputed`.
pub fn merge_copies(copies: Vec<View>, disputed: &mut Vec<String>) -> Result<Vec<View>> {
    let copies = distinct(copies)?;
    if copies.len() == 1 {
        return Ok(copies);
    }
    let (mut sound, mut faulty) = (Vec::new(), Vec::new());
    for copy in copies {
        match copy.to_game() {
            Ok(game) => sound.push((copy, game)),
            Err(fault) if fault.kind() == ErrorKind::FaultyGame => faulty.push(copy),
            Err(error) => return Err(error),
        }
    }
    let Some(((view, first), others)) = sound.split_first() else { return Ok(faulty) };
    let mut first = first.clone();
    first.spread_profile();
    let mut all = first.clone().at_start();
    let trees = others.iter().map(|(_, other)| all.fitting_tree(other));
    let trees = trees.collect::<Result<Vec<_>>>()?;
    merge(all.node_mut(), &trees, Repeats::Apart);
    others.iter().for_each(|(_, other)| disputed.extend(all.tags.fill_from(&other.tags)));
    first.path().into_iter().for_each(|branch| _ = all.enter(branch));
    // A game that gains nothing is still saved just as it was written.
    let has_gained = pgn::write(&all)? != pgn::write(&first)?;
    let merged = if has_gained { View::Game(all) } else { view.clone() };
    Ok([merged].into_iter().chain(faulty).collect())
}

/// Without those that are written just as an earlier one is.
fn distinct(copies: Vec<View>) -> Result<Vec<View>> {
    if copies.len() == 1 {
        return Ok(copies);
    }
    let mut by_text = IndexMap::new();
    for copy in copies {
        interrupt::check()?;
        by_text.entry(pgn::unchanged(&copy)?.into_owned()).or_insert(copy);
    }
    Ok(by_text.into_values().collect())
}

/// What becomes of a variation that starts with the move that it replaces.
#[derive(Clone, Copy, PartialEq)]
enum Repeats {
    Joined,
    /// Annotators show so what would have followed, which is no part of the game.
    Apart,
}

/// Adds the notes and lines of nodes that stand at the same position. New lines come last. Gives
/// roughly the bytes that were added.
fn merge<'n>(node: &mut Node, others: &'n [Node], repeats: Repeats) -> usize {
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
        let places = |source: &&'n Node| (0..source.children.len()).zip(repeat(&source.children));
        for (at, siblings) in sources.iter().flat_map(places) {
            let child = &siblings[at];
            let Some(step) = &child.step else { continue };
            let is_alike = |other: &Node| other.step == child.step;
            let is_apart = repeats == Repeats::Apart && at > 0 && is_alike(&siblings[0]);
            let mut alike = (0..node.children.len()).filter(|&at| is_alike(&node.children[at]));
            let branch = alike.nth(is_apart.into()).unwrap_or_else(|| {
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
