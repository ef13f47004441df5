//! A game's tree as a run of movetext elements, in the order that a book prints them.

use std::fmt;

use super::node::Node;
use super::notes::Notes;
use super::tree::Game;
use crate::chess::{Color, Position, San, Step};
use crate::notation::Comment;

/// `12.` before White's move and `12...` before Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveNumber {
    pub number: u32,
    pub colour: Color,
}

impl MoveNumber {
    /// Of the move that is to be made.
    pub fn of(position: &Position) -> MoveNumber {
        MoveNumber { number: position.move_number, colour: position.turn() }
    }

    /// Whether it is written, when `last` is the move that was written just before.
    pub fn is_needed_after(self, last: Option<MoveNumber>) -> bool {
        self.colour.is_white() || last != Some(MoveNumber { colour: Color::White, ..self })
    }

    #[inline]
    pub(super) fn spell(self, out: &mut impl fmt::Write) -> fmt::Result {
        out.write_str(itoa::Buffer::new().format(self.number))?;
        out.write_str(self.colour.fold_wb(".", "..."))
    }

    /// A line with no notes: `1. e4 e5 2. Nf3`.
    pub fn line(moves: impl IntoIterator<Item = (MoveNumber, impl ToString)>) -> String {
        let (mut words, mut last) = (Vec::new(), None);
        for (number, played) in moves {
            words.extend(number.is_needed_after(last.replace(number)).then(|| number.to_string()));
            words.push(played.to_string());
        }
        words.join(" ")
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.spell(f)
    }
}

pub enum Element<'a> {
    /// A variation begins, in place of the last step.
    Open,
    Close,
    /// The comment that introduces the next step.
    Preface(&'a Comment),
    Step(Played<'a>),
    /// The comment on the last step, or on the first position.
    Comment(&'a Comment),
}

/// A step with all that it takes to write it.
pub struct Played<'a> {
    pub step: &'a Step,
    /// If it is a move by the rules.
    pub san: Option<San>,
    pub number: MoveNumber,
    /// False where Black's move directly follows White's.
    pub needs_number: bool,
    /// Which of the ways on from the position before it is: what [`Game::enter`] takes.
    pub branch: usize,
    /// Whether there are other ways on.
    pub is_at_fork: bool,
    /// Whether an earlier way on begins with the same step.
    pub is_repeat: bool,
    pub(super) node: &'a Node,
}

impl<'a> Played<'a> {
    pub fn notes(&self) -> &'a Notes {
        self.node.notes()
    }

    /// As a book prints it: `12. Nf3!? ±`.
    pub fn label(&self) -> String {
        let number = self.needs_number.then_some(self.number);
        label(number, self.san, self.step, self.notes())
    }
}

/// A step as a book prints it, with its glyphs' signs.
pub(super) fn label(
    number: Option<MoveNumber>,
    san: Option<San>,
    step: &Step,
    notes: &Notes,
) -> String {
    let mut label = match (san, number, step.squares()) {
        (Some(san), Some(number), _) => format!("{number} {san}"),
        (Some(san), None, _) => san.to_string(),
        (None, _, Some((from, to))) => format!("{from}-{to}"),
        (None, _, None) => "(board changed)".to_owned(),
    };
    for glyph in notes.glyphs.iter().filter(|glyph| !glyph.asks_for_diagram()) {
        match glyph.printed() {
            // `!` and `?` from two sources are not `!?`.
            sign if glyph.judges_move() && !label.ends_with(['!', '?']) => label += &sign,
            sign if glyph.precedes_move() => label = format!("{sign} {label}"),
            sign => label.extend([" ", &sign]),
        }
    }
    label
}

/// All that follows a position. A step's variations come between it and the rest of its line.
pub struct Movetext<'a> {
    /// What is still to come, the next last.
    jobs: Vec<Unwritten<'a>>,
    /// Nodes that are the only ways on, to be taken before any that the tree gives.
    trunk: &'a [&'a Node],
    /// The positions before and after the last step.
    positions: [Position; 2],
    /// Those of each line that waits for a variation to close.
    suspended: Vec<[Position; 2]>,
    last_written: Option<MoveNumber>,
    shows_step: fn(&Step) -> bool,
    shows_comment: fn(&Comment) -> bool,
}

enum Unwritten<'a> {
    GoOn(&'a Node),
    Open,
    Close,
    Preface(&'a Comment),
    Step { ways: &'a [Node], branch: usize },
    Comment(&'a Comment),
}

impl Game {
    /// The comment here, and the lines that go on from here.
    pub fn movetext(&self) -> Movetext<'_> {
        Movetext::new(self.node(), *self.position())
    }
}

impl<'a> Movetext<'a> {
    pub(super) fn new(node: &'a Node, position: Position) -> Movetext<'a> {
        Movetext {
            jobs: vec![Unwritten::GoOn(node), Unwritten::Comment(&node.notes().after)],
            trunk: &[],
            positions: [position; 2],
            suspended: Vec::new(),
            last_written: None,
            shows_step: |_| true,
            shows_comment: |_| true,
        }
    }

    pub(super) fn along(self, trunk: &'a [&'a Node]) -> Movetext<'a> {
        Movetext { trunk, ..self }
    }

    /// Leaves out the other edits, and all that follows them.
    pub fn with_steps(self, shows_step: fn(&Step) -> bool) -> Movetext<'a> {
        Movetext { shows_step, ..self }
    }

    /// Leaves out the other comments, which then do not part Black's move from White's.
    pub fn with_comments(self, shows_comment: fn(&Comment) -> bool) -> Movetext<'a> {
        Movetext { shows_comment, ..self }
    }

    /// The position that the elements so far have led to.
    pub fn position(&self) -> &Position {
        &self.positions[1]
    }

    /// How many variations are open.
    pub fn depth(&self) -> usize {
        self.suspended.len()
    }

    #[inline]
    fn ways_on(&mut self, node: &'a Node) -> &'a [Node] {
        self.trunk.split_off_first().map_or(&node.children, |next| std::slice::from_ref(next))
    }

    fn plan(&mut self, ways: &'a [Node]) {
        let shows_step = self.shows_step;
        let mut shown =
            ways.iter().enumerate().filter(|way| way.1.step.as_ref().is_some_and(shows_step));
        let Some((own, next)) = shown.next() else { return };
        self.jobs.push(Unwritten::GoOn(next));
        for (branch, variation) in shown.rev() {
            self.jobs.extend([Unwritten::Close, Unwritten::GoOn(variation)]);
            self.plan_step(ways, branch);
            self.jobs.push(Unwritten::Open);
        }
        self.plan_step(ways, own);
    }

    #[inline(always)]
    fn plan_step(&mut self, ways: &'a [Node], branch: usize) {
        let Notes { before, after, .. } = ways[branch].notes();
        if !after.is_empty() {
            self.jobs.push(Unwritten::Comment(after));
        }
        self.jobs.push(Unwritten::Step { ways, branch });
        if !before.is_empty() {
            self.jobs.push(Unwritten::Preface(before));
        }
    }

    #[inline(always)]
    fn play(&mut self, ways: &'a [Node], branch: usize) -> Option<Played<'a>> {
        let (node, [before, after]) = (&ways[branch], &mut self.positions);
        let step = node.step.as_ref()?;
        *before = *after;
        after.take(step);
        let san = step.as_move().map(|m| before.san(m));
        let number = MoveNumber::of(before);
        let last = std::mem::replace(&mut self.last_written, san.map(|_| number));
        let is_repeat = ways[..branch].iter().any(|elder| elder.step == node.step);
        let needs_number = number.is_needed_after(last);
        let is_at_fork = ways.len() > 1;
        Some(Played { step, san, number, needs_number, branch, is_at_fork, is_repeat, node })
    }
}

impl<'a> Iterator for Movetext<'a> {
    type Item = Element<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Element<'a>> {
        let interruption = loop {
            match self.jobs.pop()? {
                Unwritten::GoOn(node) => match self.ways_on(node) {
                    // Most moves are the only way on, and have nothing said about them.
                    ways @ [only] if only.is_plain_move() => {
                        self.jobs.push(Unwritten::GoOn(only));
                        return self.play(ways, 0).map(Element::Step);
                    }
                    ways => self.plan(ways),
                },
                Unwritten::Step { ways, branch } => {
                    return self.play(ways, branch).map(Element::Step);
                }
                Unwritten::Open => {
                    self.suspended.push(self.positions);
                    self.positions[1] = self.positions[0];
                    break Element::Open;
                }
                Unwritten::Close => {
                    self.positions = self.suspended.pop()?;
                    break Element::Close;
                }
                Unwritten::Preface(comment) | Unwritten::Comment(comment)
                    if comment.is_empty() || !(self.shows_comment)(comment) => {}
                Unwritten::Preface(comment) => break Element::Preface(comment),
                Unwritten::Comment(comment) => break Element::Comment(comment),
            }
        };
        self.last_written = None;
        Some(interruption)
    }
}
