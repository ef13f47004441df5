//! A game as a tree of steps, with a place in it. A copy is a pointer, and a move one allocation.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use triomphe::{Arc, UniqueArc};

use super::node::Node;
use super::notes::Notes;
use super::tags::Tags;
use crate::base::{Error, Result, limit};
use crate::chess::{Move, Position, San, Step};
use crate::notation::Evaluation;

/// No game that was really played has so many half-moves. Only in a shorter one is a fact about
/// each position looked for at the start, which takes a walk there.
pub(super) const REAL_GAME: usize = 2_000;

#[derive(Clone)]
pub struct Game {
    place: Arc<Zipper>,
    pub tags: Tags,
}

/// A zipper: the parent's copy of this node may be stale or missing until we go back to it.
#[derive(Clone)]
struct Zipper {
    parent: Option<Arc<Zipper>>,
    /// Which of its parent's children this is.
    branch: usize,
    node: Node,
    position: Position,
    ply: u32,
    /// Steps taken to here, edits included.
    depth: u32,
    is_in_main_line: bool,
    /// Given out by [`Game::new`], and kept through every move and edit.
    game_id: usize,
}

impl Zipper {
    #[inline(always)]
    fn child(parent: Arc<Zipper>, branch: usize, node: Node) -> Arc<Zipper> {
        let Zipper { position, ply, depth, is_in_main_line, game_id, .. } = *parent;
        let (parent, depth) = (Some(parent), depth + 1);
        let is_in_main_line = is_in_main_line && branch == 0;
        let child = Zipper { parent, branch, node, position, ply, depth, is_in_main_line, game_id };
        // To copy a position that has just been changed would stall the processor.
        let mut child = UniqueArc::new(child);
        if let Zipper { node: Node { step: Some(step), .. }, position, ply, .. } = &mut *child {
            position.take(step);
            *ply += u32::from(step.is_ply());
        }
        child.shareable()
    }

    fn root(node: Node, position: Position, game_id: usize) -> Zipper {
        let (ply, depth, is_in_main_line) = (0, 0, true);
        Zipper { parent: None, branch: 0, node, position, ply, depth, is_in_main_line, game_id }
    }
}

impl Drop for Zipper {
    /// A long game would overflow the stack if each place dropped the one before.
    fn drop(&mut self) {
        while let Some(mut parent) = self.parent.take().and_then(Arc::into_unique) {
            self.parent = parent.parent.take();
        }
    }
}

/// A whole tree, in two parts.
pub(super) struct Unfolded<'a> {
    pub start: Position,
    /// The nodes from the start that just one move follows. What they hold as children is stale.
    pub trunk: Vec<&'a Node>,
    /// The node after those, with all that follows it.
    pub crown: Node,
}

impl Unfolded<'_> {
    /// The trunk, and the crown's first node.
    pub fn line(&self) -> Vec<&Node> {
        self.trunk.iter().copied().chain([&self.crown]).collect()
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new(Position::START)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Game").field("position", self.position()).finish_non_exhaustive()
    }
}

impl Game {
    pub fn new(position: Position) -> Game {
        static GAMES_BEGUN: AtomicUsize = AtomicUsize::new(0);
        let place =
            Zipper::root(Node::default(), position, GAMES_BEGUN.fetch_add(1, Ordering::Relaxed));
        Game { place: Arc::new(place), tags: Tags::default() }
    }

    pub fn position(&self) -> &Position {
        &self.place.position
    }

    /// Half-moves played to here.
    pub fn ply(&self) -> usize {
        self.place.ply as usize
    }

    /// The step that led here.
    pub fn step(&self) -> Option<&Step> {
        self.place.node.step.as_ref()
    }

    /// The position that [`Game::step`] was taken from.
    pub fn previous(&self) -> Option<&Position> {
        Some(&self.place.parent.as_ref()?.position)
    }

    /// The step that led here, if it was a move by the rules.
    pub fn san(&self) -> Option<San> {
        match self.step()? {
            Step::Move(m) => Some(self.previous()?.san(*m)),
            Step::Edit(_) => None,
        }
    }

    pub fn notes(&self) -> &Notes {
        self.place.node.notes()
    }

    pub fn notes_mut(&mut self) -> &mut Notes {
        self.node_mut().notes_mut()
    }

    /// The evaluation that is noted for this position, here or in a list at the start.
    pub fn eval(&self) -> Option<Evaluation> {
        let listed = || self.notes_back().last()?.after.profile_at(self.ply());
        let own = self.notes().after.eval(self.position().turn());
        own.or_else(|| (self.is_in_main_line() && self.ply() < REAL_GAME).then(listed)?)
    }

    /// Which of the ways on from the previous position this is; 0 continues its line.
    pub fn branch(&self) -> usize {
        self.place.branch
    }

    /// The game at each of the positions that follow this one, the line's own first.
    pub fn branches(&self) -> impl DoubleEndedIterator<Item = Game> + ExactSizeIterator {
        (0..self.place.node.children.len()).map(|branch| {
            let mut game = self.clone();
            game.enter(branch);
            game
        })
    }

    pub(super) fn node(&self) -> &Node {
        &self.place.node
    }

    /// Whether the game is nothing but its first position.
    pub fn is_bare(&self) -> bool {
        self.step().is_none() && self.place.node.children.is_empty()
    }

    /// The game after a step that is known to be possible. One that the tree has is followed.
    #[inline(always)]
    pub fn after(&self, step: Step) -> Game {
        Game { place: self.place_after(step), tags: self.tags.clone() }
    }

    #[inline(always)]
    fn place_after(&self, step: Step) -> Arc<Zipper> {
        let children = &self.place.node.children;
        match self.place.node.branch_of(&step) {
            Some(branch) => self.child(branch, children[branch].clone()),
            // Arranging the men before the first move is no part of the game.
            None if !step.is_ply() && self.is_bare() => {
                let mut place = Zipper::clone(&self.place);
                place.position.take(&step);
                place.into()
            }
            None => self.child(children.len(), Node::of(step)),
        }
    }

    #[inline]
    pub fn play(&mut self, step: Step) {
        self.place = self.place_after(step);
    }

    /// Fails if it has more half-moves to here, or more tags, than a game may.
    #[inline]
    pub fn ensure_length(&self) -> Result<()> {
        if self.place.depth as usize > limit::PLIES {
            return Err(Error::limit(format!(
                "a game cannot go on for more than {} half-moves",
                limit::PLIES
            )));
        }
        if self.tags.iter().nth(limit::TAGS).is_some() {
            return Err(Error::limit(format!("a game cannot have more than {} tags", limit::TAGS)));
        }
        Ok(())
    }

    pub fn is_in_main_line(&self) -> bool {
        self.place.is_in_main_line
    }

    #[inline]
    pub fn is_at_end_of_main_line(&self) -> bool {
        self.place.is_in_main_line && self.place.node.children.is_empty()
    }

    pub(super) fn node_mut(&mut self) -> &mut Node {
        &mut Arc::make_mut(&mut self.place).node
    }

    /// The whole tree, and the position that it starts from.
    pub(super) fn root(&self) -> (Node, Position) {
        let (root, start) = self.tree_at(0);
        (root, start.position)
    }

    /// The tree from the place on the way here that lies so many steps from the start.
    fn tree_at(&self, depth: u32) -> (Node, &Zipper) {
        let (mut place, mut node) = (&*self.place, self.place.node.clone());
        while let Some(parent) = place.parent.as_ref().filter(|_| place.depth > depth) {
            let child = std::mem::replace(&mut node, parent.node.clone());
            node.put(place.branch, child);
            place = parent;
        }
        (node, place)
    }

    /// The whole tree, for reading. Most of most games is trunk, which needs no copy.
    pub(super) fn unfolded(&self) -> Unfolded<'_> {
        let mut places = Vec::with_capacity(self.place.depth as usize + 1);
        places.extend(self.places_back());
        places.reverse();
        let is_only_move = |[parent, child]: &[&Zipper; 2]| {
            child.branch == 0
                && parent.node.children.len() <= 1
                && matches!(child.node.step, Some(Step::Move(_)))
        };
        let length = places.array_windows().take_while(|pair| is_only_move(pair)).count();
        Unfolded {
            start: places[0].position,
            trunk: places[..length].iter().map(|place| &place.node).collect(),
            crown: self.tree_at(length as u32).0,
        }
    }

    /// Stands at the start of another tree, as the same game with the same tags.
    pub(super) fn replant(&mut self, root: Node, start: Position) {
        self.place = Arc::new(Zipper::root(root, start, self.place.game_id));
    }

    /// The branches that lead here from the start.
    pub(super) fn path(&self) -> Vec<usize> {
        let mut path = Vec::from_iter(self.places_back().map(|place| place.branch));
        path.pop();
        path.reverse();
        path
    }

    fn places_back(&self) -> impl Iterator<Item = &Zipper> {
        std::iter::successors(Some(&*self.place), |place| place.parent.as_deref())
    }

    /// Roughly the bytes of the places on the way here that no other copy of the game shares.
    pub(super) fn weight(&self) -> usize {
        let places = std::iter::successors(Some(&self.place), |place| place.parent.as_ref());
        let own = places.take_while(|place| place.is_unique());
        size_of::<Zipper>() * own.count().max(1)
    }

    /// The notes here and at each place before, back to the start.
    pub fn notes_back(&self) -> impl Iterator<Item = &Notes> {
        self.places_back().map(|place| place.node.notes())
    }

    /// Changes the position of a bare game.
    pub(super) fn start_from(&mut self, position: Position) {
        Arc::make_mut(&mut self.place).position = position;
    }

    /// Takes a step as a new branch, even if another has the same one.
    pub(super) fn branch_off(&mut self, step: Step) {
        self.place = self.child(self.place.node.children.len(), Node::of(step));
    }

    /// Plays moves that are known to be legal, from the end of a line.
    pub(super) fn extend(&mut self, moves: &[Move]) {
        let grow = |place, &m| Zipper::child(place, 0, Node::of(Step::Move(m)));
        self.place = moves.iter().fold(self.place.clone(), grow);
    }

    #[inline(always)]
    fn child(&self, branch: usize, node: Node) -> Arc<Zipper> {
        Zipper::child(self.place.clone(), branch, node)
    }

    /// Goes forward along a branch, if there is such a one.
    pub fn enter(&mut self, branch: usize) -> bool {
        let node = self.place.node.children.get(branch).cloned();
        node.map(|node| self.place = self.child(branch, node)).is_some()
    }

    /// Goes back a step, unless this is the start.
    pub fn back(&mut self) -> bool {
        let Some(parent) = self.place.parent.clone() else { return false };
        let (branch, node) = (self.place.branch, self.place.node.clone());
        self.place = parent;
        self.node_mut().put(branch, node);
        true
    }

    /// The positions from the start to here, each with the step that led to it.
    pub fn line(&self) -> impl Iterator<Item = (&Position, Option<&Step>)> {
        let places: Vec<_> = self.places_back().collect();
        places.into_iter().rev().map(|place| (&place.position, place.node.step.as_ref()))
    }

    /// The part of [`Game::line`] that comes after `earlier`, if this very game went through it.
    pub(super) fn line_since(
        &self,
        earlier: &Game,
    ) -> Option<impl Iterator<Item = (&Position, Option<&Step>)> + use<'_>> {
        let (mut place, mut places) = (&self.place, Vec::new());
        while !Arc::ptr_eq(place, &earlier.place) {
            places.push(place);
            place = place.parent.as_ref().filter(|parent| parent.depth >= earlier.place.depth)?;
        }
        Some(places.into_iter().rev().map(|place| (&place.position, place.node.step.as_ref())))
    }

    /// Whether both grew from one beginning. Two games that merely open alike did not.
    pub fn is_same_game(&self, other: &Game) -> bool {
        self.id() == other.id()
    }

    /// What those have in common that are the same game.
    pub fn id(&self) -> usize {
        self.place.game_id
    }

    /// Whether it is `earlier` a step further along a line that it had, with nothing changed.
    pub(super) fn is_next_of(&self, earlier: &Game) -> bool {
        let is_own = |child: &Node| std::ptr::eq(&*child.children, &*self.node().children);
        self.place.parent.as_ref().is_some_and(|parent| Arc::ptr_eq(parent, &earlier.place))
            && earlier.node().children.get(self.branch()).is_some_and(is_own)
    }

    /// Whether both are copies of one game at one place.
    pub fn is(&self, other: &Game) -> bool {
        Arc::ptr_eq(&self.place, &other.place)
    }
}
