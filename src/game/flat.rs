//! A stretch of a game with its variations, laid out flat in the order that a book prints it.

use super::Game;
use super::movetext::{self, Element, MoveNumber};
use crate::base::{Result, interrupt};
use crate::chess::{Move, Position, Step};
use crate::notation::Letters;

/// The first node is the position before any of the moves.
#[derive(Clone, Debug)]
pub struct FlatTree {
    pub nodes: Vec<FlatNode>,
    /// The node that stands for the whole, where only one can be shown.
    pub home: usize,
}

#[derive(Clone, Debug)]
pub struct FlatNode {
    pub game: Game,
    /// The first node is its own parent.
    pub parent: usize,
    /// The ways on, the line's own first.
    pub next: Vec<usize>,
    /// How many variations it lies within.
    pub depth: usize,
    pub opens_variation: bool,
    /// What is said here, without commands for programs.
    pub comment: String,
    /// Those of its label.
    pub letters: Letters,
}

impl FlatNode {
    fn new(game: Game, parent: usize, depth: usize, opens_variation: bool) -> FlatNode {
        let comment = game.notes().after.words();
        FlatNode {
            game,
            parent,
            next: Vec::new(),
            depth,
            opens_variation,
            comment,
            letters: Letters::ENGLISH,
        }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// What is said before the move, as it may be at the head of a variation.
    pub fn preface(&self) -> String {
        self.game.notes().before.words()
    }

    /// The move that led here, as in `12. Nf3!? ±`. Black's has its number only if asked.
    pub fn label(&self, is_numbered: bool) -> String {
        let (Some(before), Some(step)) = (self.game.previous(), self.game.step()) else {
            return String::new();
        };
        let number = (is_numbered || before.turn().is_white()).then(|| MoveNumber::of(before));
        let label = movetext::label(number, self.game.san(), step, self.game.notes());
        if self.letters == Letters::ENGLISH { label } else { self.letters.show_all(&label) }
    }
}

impl FlatTree {
    /// So many half-moves are enough to recall how a position came about.
    pub const RECENT: usize = 12;

    /// All that follows the place where `game` stands, which is its home.
    pub fn of(game: Game) -> Result<FlatTree> {
        let mut tree = FlatTree::at(game);
        tree.add_lines(0)?;
        Ok(tree)
    }

    /// From `start` along `path` and no further, with its home at the end. Where the path itself
    /// turns into a variation, the lines that it leaves are no part of the tree.
    pub fn along(start: Game, path: impl Iterator<Item = Game>) -> Result<FlatTree> {
        let mut tree = FlatTree::at(start);
        for next in path {
            let (fork, has_turned) = (tree.home, next.branch() > 0);
            tree.home = tree.push(FlatNode::new(next, fork, 0, false));
            let variations = tree[fork].game.branches().skip(1).filter(|_| !has_turned);
            for variation in Vec::from_iter(variations) {
                let first = tree.push(FlatNode::new(variation, fork, 1, true));
                tree.add_lines(first)?;
            }
        }
        Ok(tree)
    }

    pub fn at(game: Game) -> FlatTree {
        FlatTree { nodes: vec![FlatNode::new(game, 0, 0, false)], home: 0 }
    }

    /// Adds all that follows a node.
    fn add_lines(&mut self, from: usize) -> Result<()> {
        let (game, depth) = (self[from].game.clone(), self[from].depth);
        let (mut at, mut suspended) = (from, Vec::new());
        for element in game.movetext() {
            interrupt::check()?;
            match element {
                Element::Open => {
                    suspended.push(at);
                    at = self[at].parent;
                }
                Element::Close => at = suspended.pop().unwrap_or(from),
                Element::Step(played) => {
                    let mut game = self[at].game.clone();
                    game.enter(played.branch);
                    at = self.push(FlatNode::new(
                        game,
                        at,
                        depth + suspended.len(),
                        played.branch > 0,
                    ));
                }
                Element::Preface(_) | Element::Comment(_) => {}
            }
        }
        Ok(())
    }

    fn push(&mut self, node: FlatNode) -> usize {
        let index = self.nodes.len();
        self.nodes[node.parent].next.push(index);
        self.nodes.push(node);
        index
    }

    /// Adds a legal move from a node, out of the order for printing.
    pub fn add(&mut self, at: usize, m: Move) -> usize {
        let (mut game, is_second) = (Game::new(*self[at].position()), !self[at].next.is_empty());
        game.play(Step::Move(m));
        self.push(FlatNode::new(game, at, self[at].depth + usize::from(is_second), is_second))
    }

    /// The same, with its moves shown in these letters.
    pub fn in_letters(mut self, letters: Letters) -> FlatTree {
        self.nodes.iter_mut().for_each(|node| node.letters = letters);
        self
    }

    pub fn has_moves(&self) -> bool {
        self.nodes.len() > 1
    }

    /// The game after each of its moves.
    pub fn played(&self) -> impl Iterator<Item = &Game> {
        self.nodes[1..].iter().map(|node| &node.game)
    }

    /// This node and those that follow it in its own line.
    pub fn line(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |&at| self[at].next.first().copied())
    }

    pub fn end_of(&self, from: usize) -> usize {
        self.line(from).last().unwrap_or(from)
    }

    /// This node and those that led to it, back to the first move.
    pub fn way_back(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |&at| Some(self[at].parent)).take_while(|&at| at > 0)
    }

    /// The node to print: a whole game's usual start tells nothing, so there it is the last.
    pub fn portrait(&self) -> usize {
        let is_telling = self.home > 0 || *self[0].position() != Position::START;
        if is_telling { self.home } else { self.end_of(0) }
    }

    /// The last few moves that lead to its home, bare of comments, which could give a quiz away.
    pub fn lead_in(&self) -> Option<String> {
        let recent: Vec<_> = self.way_back(self.home).take(FlatTree::RECENT).collect();
        let labels = recent.iter().rev().enumerate().map(|(nth, &at)| self[at].label(nth == 0));
        self.has_moves().then(|| format!("After {}", labels.collect::<Vec<_>>().join(" ")))
    }

    /// The whole tree on one line, with its comments in braces.
    pub fn told(&self) -> String {
        let braced = |words: &str| {
            (!words.is_empty()).then(|| format!("{{{}}}", words.replace("\n\n", " ")))
        };
        let (mut text, mut last) = (braced(&self[0].comment).unwrap_or_default(), &self[0]);
        for (index, node) in self.nodes.iter().enumerate().skip(1) {
            let (outside, preface) =
                (node.depth - usize::from(node.opens_variation), node.preface());
            text += &")".repeat(last.depth.saturating_sub(outside));
            text += if node.opens_variation { " (" } else { " " };
            let follows_move = index > 1 && node.parent + 1 == index && last.comment.is_empty();
            let label = node.label(!follows_move || !preface.is_empty());
            let parts = [braced(&preface), Some(label), braced(&node.comment)];
            text += &Vec::from_iter(parts.into_iter().flatten()).join(" ");
            last = node;
        }
        text.trim_start().to_owned() + &")".repeat(last.depth)
    }
}

impl std::ops::Index<usize> for FlatTree {
    type Output = FlatNode;

    fn index(&self, node: usize) -> &FlatNode {
        &self.nodes[node]
    }
}
