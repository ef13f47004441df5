//! A stretch of a game with its variations, laid out flat in the order that a book prints it.

use super::Game;
use super::movetext::{self, MoveNumber};
use crate::base::{Result, interrupt};
use crate::chess::{Move, Position, Step};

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
}

/// A piece of a tree as it is printed.
pub enum FlatToken {
    Open,
    Close,
    Move { node: usize, label: String },
    Comment { node: usize, words: String },
}

impl FlatNode {
    fn new(game: Game, parent: usize, depth: usize, opens_variation: bool) -> FlatNode {
        let comment = game.notes().after.words();
        FlatNode { game, parent, next: Vec::new(), depth, opens_variation, comment }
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
        movetext::label(number, self.game.san(), step, self.game.notes())
    }
}

impl FlatTree {
    /// So many half-moves are enough to recall how a position came about.
    pub const RECENT: usize = 12;

    /// All that follows the place where `game` stands, which is its home.
    pub fn of(game: Game) -> Result<FlatTree> {
        FlatTree::lay_out(game, |node| node.game.branches().collect())
    }

    /// From `start` along `path` and no further, with its home at the end. Where the path itself
    /// turns into a variation, the lines that it leaves are no part of the tree.
    pub fn along(start: Game, mut path: impl Iterator<Item = Game>) -> Result<FlatTree> {
        let mut tree = FlatTree::lay_out(start, |node| match node.depth {
            0 => match path.next() {
                Some(next) if next.branch() > 0 => vec![next],
                Some(_) => node.game.branches().collect(),
                None => Vec::new(),
            },
            _ => node.game.branches().collect(),
        })?;
        tree.home = tree.end_of(0);
        Ok(tree)
    }

    fn lay_out(start: Game, mut ways_on: impl FnMut(&FlatNode) -> Vec<Game>) -> Result<FlatTree> {
        enum Job {
            GoOn(usize),
            Open(FlatNode),
        }
        let mut tree = FlatTree { nodes: vec![FlatNode::new(start, 0, 0, false)], home: 0 };
        let mut jobs = vec![Job::GoOn(0)];
        while let Some(job) = jobs.pop() {
            interrupt::check()?;
            match job {
                Job::Open(node) => jobs.push(Job::GoOn(tree.push(node))),
                Job::GoOn(at) => {
                    let (mut ways, depth) = (ways_on(&tree[at]).into_iter(), tree[at].depth);
                    let Some(own) = ways.next() else { continue };
                    jobs.push(Job::GoOn(tree.push(FlatNode::new(own, at, depth, false))));
                    jobs.extend(
                        ways.rev().map(|way| Job::Open(FlatNode::new(way, at, depth + 1, true))),
                    );
                }
            }
        }
        Ok(tree)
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

    pub fn has_moves(&self) -> bool {
        self.nodes.len() > 1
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

    pub fn tokens(&self) -> Vec<FlatToken> {
        let (mut tokens, mut depth) = (Vec::new(), 0);
        let comment =
            |node, words: String| (!words.is_empty()).then_some(FlatToken::Comment { node, words });
        for (index, node) in self.nodes.iter().enumerate() {
            let outside = node.depth - usize::from(node.opens_variation);
            tokens.extend((outside..depth).map(|_| FlatToken::Close));
            tokens.extend(node.opens_variation.then_some(FlatToken::Open));
            depth = node.depth;
            if index > 0 {
                tokens.extend(comment(index, node.preface()));
                let label = node.label(!matches!(tokens.last(), Some(FlatToken::Move { .. })));
                tokens.push(FlatToken::Move { node: index, label });
            }
            tokens.extend(comment(index, node.comment.clone()));
        }
        tokens.extend((0..depth).map(|_| FlatToken::Close));
        tokens
    }

    /// The whole tree on one line, with its comments in braces.
    pub fn told(&self) -> String {
        let mut text = String::new();
        for token in self.tokens() {
            if !text.is_empty() && !text.ends_with('(') && !matches!(token, FlatToken::Close) {
                text.push(' ');
            }
            match token {
                FlatToken::Open => text.push('('),
                FlatToken::Close => text.push(')'),
                FlatToken::Move { label, .. } => text += &label,
                FlatToken::Comment { words, .. } => text.extend(["{", &words, "}"]),
            }
        }
        text
    }
}

impl std::ops::Index<usize> for FlatTree {
    type Output = FlatNode;

    fn index(&self, node: usize) -> &FlatNode {
        &self.nodes[node]
    }
}
