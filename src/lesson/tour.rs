//! A stretch of a game with its variations, laid out flat in the order that a book prints it.

use super::diagram;
use crate::base::{Result, interrupt};
use crate::chess::{Color, Move, Position, Step};
use crate::draw::Diagram;
use crate::game::Game;
use crate::notation::shape;

/// The first stop is the position before any of the moves.
#[derive(Clone, Debug)]
pub struct Tour {
    pub stops: Vec<Stop>,
    /// The stop that stands for the whole, where only one can be shown.
    pub home: usize,
}

#[derive(Clone, Debug)]
pub struct Stop {
    pub game: Game,
    /// The first stop is its own parent.
    pub parent: usize,
    /// The ways on, the line's own first.
    pub next: Vec<usize>,
    /// How many variations it lies within.
    pub depth: usize,
    pub opens_variation: bool,
    /// What is said here, without commands for programs.
    pub comment: String,
}

/// A piece of a tour as it is printed.
pub enum Token {
    Open,
    Close,
    Move { stop: usize, label: String },
    Comment { stop: usize, words: String },
}

impl Stop {
    fn new(game: Game, parent: usize, depth: usize, opens_variation: bool) -> Stop {
        let comment = shape::words(&game.notes().after);
        Stop { game, parent, next: Vec::new(), depth, opens_variation, comment }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn diagram(&self, below: Color) -> Diagram {
        diagram(&self.game, below)
    }

    /// What is said before the move, as it may be at the head of a variation.
    pub fn preface(&self) -> String {
        shape::words(&self.game.notes().before)
    }

    /// The move that led here, as in `12. Nf3!? ±`. Black's has its number only if asked.
    pub fn label(&self, is_numbered: bool) -> String {
        let Some(before) = self.game.previous() else { return String::new() };
        let mut label = match (self.game.san(), self.game.step().and_then(Step::squares)) {
            (Some(san), _) if is_numbered || before.turn().is_white() => {
                format!("{} {san}", before.move_label())
            }
            (Some(san), _) => san.to_string(),
            (None, Some((from, to))) => format!("{from}-{to}"),
            (None, None) => "(board changed)".to_owned(),
        };
        for glyph in &self.game.notes().glyphs {
            let gap = if glyph.judges_move() { "" } else { " " };
            label.extend(glyph.sign().into_iter().flat_map(|sign| [gap, sign]));
        }
        label
    }
}

impl Tour {
    /// So many half-moves are enough to recall how a position came about.
    pub const RECENT: usize = 12;

    /// All that follows the place where `game` stands, which is its home.
    pub fn of(game: Game) -> Result<Tour> {
        Tour::lay_out(game, |stop| stop.game.branches().collect())
    }

    /// From `start` along `path` and no further, with its home at the end. Where the path itself
    /// turns into a variation, the lines that it leaves are no part of the tour.
    pub(super) fn along(start: Game, mut path: impl Iterator<Item = Game>) -> Result<Tour> {
        let mut tour = Tour::lay_out(start, |stop| match stop.depth {
            0 => match path.next() {
                Some(next) if next.branch() > 0 => vec![next],
                Some(_) => stop.game.branches().collect(),
                None => Vec::new(),
            },
            _ => stop.game.branches().collect(),
        })?;
        tour.home = tour.end_of(0);
        Ok(tour)
    }

    fn lay_out(start: Game, mut ways_on: impl FnMut(&Stop) -> Vec<Game>) -> Result<Tour> {
        enum Job {
            GoOn(usize),
            Open(Stop),
        }
        let mut tour = Tour { stops: vec![Stop::new(start, 0, 0, false)], home: 0 };
        let mut jobs = vec![Job::GoOn(0)];
        while let Some(job) = jobs.pop() {
            interrupt::check()?;
            match job {
                Job::Open(stop) => jobs.push(Job::GoOn(tour.push(stop))),
                Job::GoOn(at) => {
                    let (mut ways, depth) = (ways_on(&tour[at]).into_iter(), tour[at].depth);
                    let Some(own) = ways.next() else { continue };
                    jobs.push(Job::GoOn(tour.push(Stop::new(own, at, depth, false))));
                    jobs.extend(
                        ways.rev().map(|way| Job::Open(Stop::new(way, at, depth + 1, true))),
                    );
                }
            }
        }
        Ok(tour)
    }

    fn push(&mut self, stop: Stop) -> usize {
        let index = self.stops.len();
        self.stops[stop.parent].next.push(index);
        self.stops.push(stop);
        index
    }

    /// Adds a legal move from a stop, out of the order for printing.
    pub(super) fn add(&mut self, at: usize, m: Move) -> usize {
        let (mut game, is_second) = (Game::new(*self[at].position()), !self[at].next.is_empty());
        game.play(Step::Move(m));
        self.push(Stop::new(game, at, self[at].depth + usize::from(is_second), is_second))
    }

    pub fn has_moves(&self) -> bool {
        self.stops.len() > 1
    }

    /// This stop and those that follow it in its own line.
    pub fn line(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |&at| self[at].next.first().copied())
    }

    pub fn end_of(&self, from: usize) -> usize {
        self.line(from).last().unwrap_or(from)
    }

    /// This stop and those that led to it, back to the first move.
    pub fn way_back(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |&at| Some(self[at].parent)).take_while(|&at| at > 0)
    }

    /// The stop to print: a whole game's usual start tells nothing, so there it is the last.
    pub fn portrait(&self) -> usize {
        let is_telling = self.home > 0 || *self[0].position() != Position::START;
        if is_telling { self.home } else { self.end_of(0) }
    }

    /// The last few moves that lead to its home, bare of comments, which could give a quiz away.
    pub fn lead_in(&self) -> Option<String> {
        let recent: Vec<_> = self.way_back(self.home).take(Tour::RECENT).collect();
        let labels = recent.iter().rev().enumerate().map(|(nth, &at)| self[at].label(nth == 0));
        self.has_moves().then(|| format!("After {}", labels.collect::<Vec<_>>().join(" ")))
    }

    pub(super) fn tokens(&self) -> Vec<Token> {
        let (mut tokens, mut depth) = (Vec::new(), 0);
        let comment =
            |stop, words: String| (!words.is_empty()).then_some(Token::Comment { stop, words });
        for (index, stop) in self.stops.iter().enumerate() {
            let outside = stop.depth - usize::from(stop.opens_variation);
            tokens.extend((outside..depth).map(|_| Token::Close));
            tokens.extend(stop.opens_variation.then_some(Token::Open));
            depth = stop.depth;
            if index > 0 {
                tokens.extend(comment(index, stop.preface()));
                let label = stop.label(!matches!(tokens.last(), Some(Token::Move { .. })));
                tokens.push(Token::Move { stop: index, label });
            }
            tokens.extend(comment(index, stop.comment.clone()));
        }
        tokens.extend((0..depth).map(|_| Token::Close));
        tokens
    }

    /// The whole tour on one line, with its comments in braces.
    pub fn told(&self) -> String {
        let mut text = String::new();
        for token in self.tokens() {
            if !text.is_empty() && !text.ends_with('(') && !matches!(token, Token::Close) {
                text.push(' ');
            }
            match token {
                Token::Open => text.push('('),
                Token::Close => text.push(')'),
                Token::Move { label, .. } => text += &label,
                Token::Comment { words, .. } => text.extend(["{", &words, "}"]),
            }
        }
        text
    }
}

impl std::ops::Index<usize> for Tour {
    type Output = Stop;

    fn index(&self, stop: usize) -> &Stop {
        &self.stops[stop]
    }
}
