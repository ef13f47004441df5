//! A comment, read once into its parts. Whatever is not changed is written back as it was spelled.

mod part;

use std::fmt;
use std::mem::{Discriminant, discriminant};
use std::time::Duration;

use ecow::{EcoString, eco_format};
use indexmap::IndexSet;
pub use part::Evaluation;
use part::{CommentPart, Gap, PartMeaning};
use rustc_hash::FxHashSet;

use super::Shape;
use crate::chess::Color;

#[derive(Clone, Default)]
pub struct Comment(Vec<CommentPart>);

/// A kind of thing that a comment holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Words,
    /// The time left and the time spent.
    Clocks,
    Evals,
    /// Arrows and marked squares.
    Shapes,
    /// Commands for other programs.
    Unknown,
}

impl Content {
    fn of(part: &CommentPart) -> Content {
        match part.meaning {
            PartMeaning::Words => Content::Words,
            PartMeaning::Clock(_) | PartMeaning::Spent(_) => Content::Clocks,
            PartMeaning::Eval(_)
            | PartMeaning::MoversEval(_)
            | PartMeaning::Profile
            | PartMeaning::Odds => Content::Evals,
            PartMeaning::Arrows | PartMeaning::Marks => Content::Shapes,
            PartMeaning::Unknown => Content::Unknown,
        }
    }
}

impl Comment {
    pub const EMPTY: Comment = Comment(Vec::new());

    pub fn parse(text: &str) -> Comment {
        let mut comment = Comment::EMPTY;
        comment.append(text);
        comment
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many runs of words and commands it is made of.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn has(&self, content: Content) -> bool {
        self.0.iter().any(|part| Content::of(part) == content)
    }

    /// What it says to people. An empty line parts its paragraphs.
    pub fn words(&self) -> String {
        let mut words = self.clone();
        words.retain(|content| content == Content::Words);
        words.to_string()
    }

    /// The time that the mover had left.
    pub fn clock(&self) -> Option<Duration> {
        self.meanings()
            .find_map(|meaning| if let PartMeaning::Clock(t) = meaning { t } else { None })
    }

    /// The time that the move took, if that is written.
    pub fn spent(&self) -> Option<Duration> {
        self.meanings()
            .find_map(|meaning| if let PartMeaning::Spent(t) = meaning { t } else { None })
    }

    /// The evaluation of its position, in which it is `turn`'s move.
    pub fn eval(&self, turn: Color) -> Option<Evaluation> {
        let mut reported = None;
        for meaning in self.meanings() {
            match meaning {
                PartMeaning::Eval(stated @ Some(_)) => return stated,
                PartMeaning::MoversEval(own) => reported = reported.or(Some(own.for_side(!turn))),
                _ => {}
            }
        }
        reported
    }

    /// The evaluation after this many half-moves, which ChessBase lists before a game's first.
    pub fn profile_at(&self, ply: usize) -> Option<Evaluation> {
        let profile = self.0.iter().find(|part| part.meaning == PartMeaning::Profile)?;
        let mut numbers = profile.argument().split(',');
        let first: usize = numbers.next()?.trim().parse().ok()?;
        Evaluation::of_chessbase(numbers.nth(ply.checked_sub(first)? + 1)?)
    }

    pub fn has_profile(&self) -> bool {
        self.meanings().any(|meaning| meaning == PartMeaning::Profile)
    }

    pub fn remove_profile(&mut self) {
        self.retain_parts(|part| part.meaning != PartMeaning::Profile);
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        let lists = self.0.iter().filter(|part| Content::of(part) == Content::Shapes);
        lists.flat_map(items).filter_map(Shape::parse)
    }

    fn meanings(&self) -> impl Iterator<Item = PartMeaning> {
        self.0.iter().map(|part| part.meaning)
    }

    /// Empties it, and keeps its room.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds text just as it stands, as when a file has one comment after another.
    pub fn append(&mut self, text: &str) {
        part::split(text, |part| self.0.push(part));
    }

    /// Adds text whose clock or evaluation replaces the one here, and whose shapes join the others.
    pub fn say(&mut self, text: &str) {
        part::split(text, |part| match Content::of(&part) {
            Content::Words | Content::Unknown => self.0.push(part),
            Content::Clocks | Content::Evals => self.set(part),
            Content::Shapes => self.list(part.meaning, part.gap, items(&part)),
        });
        self.keep_report_readable();
    }

    /// Adds what other comments have and this one lacks. New words make paragraphs of their own,
    /// so that they can be known again.
    pub fn absorb<'a>(&mut self, others: impl IntoIterator<Item = &'a Comment>) {
        let mut others = others.into_iter().filter(|other| !other.is_empty()).peekable();
        if let Some(first) = others.next_if(|_| self.is_empty()) {
            self.clone_from(first);
        }
        if others.peek().is_none() {
            return;
        }
        let own = self.paragraphs();
        let (mut last, mut said) = (own.last().cloned(), FxHashSet::from_iter(own));
        let mut commands = FxHashSet::from_iter(self.0.iter().filter_map(identity));
        for other in others {
            for paragraph in other.paragraphs().into_iter().filter(|it| said.insert(it.clone())) {
                let (gap, written) = match &last {
                    None => (Gap::Space, paragraph.clone()),
                    Some(last) if sequel(&paragraph, last).is_some() => continue,
                    Some(last) if let Some(more) = sequel(last, &paragraph) => {
                        (Gap::Space, more.into())
                    }
                    Some(_) => (Gap::Paragraph, paragraph.clone()),
                };
                self.0.push(CommentPart { gap, written, meaning: PartMeaning::Words });
                last = Some(paragraph);
            }
            for part in
                other.0.iter().filter(|it| identity(it).is_some_and(|it| commands.insert(it)))
            {
                match Content::of(part) {
                    Content::Shapes => self.list(part.meaning, Gap::Space, items(part)),
                    _ => self.0.push(CommentPart { gap: Gap::Space, ..part.clone() }),
                }
            }
        }
        self.keep_report_readable();
    }

    /// After a change, an engine match's report may no longer open the comment as it must.
    fn keep_report_readable(&mut self) {
        let is_score = |part: &CommentPart| matches!(part.meaning, PartMeaning::MoversEval(_));
        if let Some(score @ 1..) = self.0.iter().position(is_score) {
            self.0[..=score].rotate_right(1);
            self.0[1].gap = Gap::Space;
        }
        let facts = |comment: &Comment| {
            Vec::from_iter(comment.meanings().filter(|&own| own != PartMeaning::Words))
        };
        if self.0.iter().any(CommentPart::is_reported)
            && facts(&Comment::parse(&self.to_string())) != facts(self)
        {
            self.0.iter_mut().filter(|part| part.is_reported()).for_each(CommentPart::respell);
        }
    }

    fn paragraphs(&self) -> Vec<EcoString> {
        let words = if self.has(Content::Words) { self.words() } else { String::new() };
        words.split("\n\n").filter(|words| !words.is_empty()).map(EcoString::from).collect()
    }

    /// Removes every kind of content that is not wanted.
    pub fn retain(&mut self, is_wanted: impl Fn(Content) -> bool) {
        self.retain_parts(|part| is_wanted(Content::of(part)));
        self.keep_report_readable();
    }

    fn retain_parts(&mut self, mut is_wanted: impl FnMut(&CommentPart) -> bool) {
        let mut left = Gap::None;
        self.0.retain_mut(|part| {
            part.gap = part.gap.max(left);
            let is_kept = is_wanted(part);
            left = if is_kept { Gap::None } else { part.gap.max(Gap::Space) };
            is_kept
        });
    }

    /// For the game with its colours swapped and its ranks mirrored.
    pub fn mirror(&mut self) {
        let shapes = Vec::from_iter(self.shapes().map(Shape::mirrored));
        self.retain_parts(|part| Content::of(part) != Content::Shapes);
        self.draw(shapes.into_iter());
        for part in &mut self.0 {
            if let PartMeaning::Eval(Some(own)) = part.meaning {
                (part.written, part.meaning) = ((-own).command(), PartMeaning::Eval(Some(-own)));
            }
        }
    }

    pub fn set_eval(&mut self, evaluation: Evaluation) {
        let meaning = PartMeaning::Eval(Some(evaluation));
        self.set(CommentPart { gap: Gap::Space, written: evaluation.command(), meaning });
    }

    /// Puts a part in place of all that are like it, or else at the end.
    fn set(&mut self, new: CommentPart) {
        let mut is_placed = false;
        self.retain_parts(|part| !is_alike(part, &new) || !std::mem::replace(&mut is_placed, true));
        match self.0.iter_mut().find(|part| is_alike(part, &new)) {
            Some(part) => *part = CommentPart { gap: part.gap, ..new },
            None => self.0.push(new),
        }
    }

    /// Adds the shapes that are not there yet. Each takes the place of one in another colour.
    pub fn draw(&mut self, shapes: impl Iterator<Item = Shape>) {
        let (marks, arrows): (Vec<_>, Vec<_>) =
            shapes.partition(|shape| matches!(shape, Shape::Mark { .. }));
        for (meaning, shapes) in [(PartMeaning::Marks, marks), (PartMeaning::Arrows, arrows)] {
            let follows_list = self.0.last().map(Content::of) == Some(Content::Shapes);
            let written = Vec::from_iter(shapes.iter().map(Shape::to_string));
            let gap = if follows_list { Gap::None } else { Gap::Space };
            let places = FxHashSet::from_iter(written.iter().map(|item| item.get(1..)));
            let is_redrawn = |old: &str| places.contains(&old.get(1..));
            self.relist(meaning, gap, is_redrawn, written.iter().map(String::as_str));
        }
    }

    /// Makes one list of the arrows or marks here and these, since programs read only the first.
    fn list<'a>(&mut self, meaning: PartMeaning, gap: Gap, more: impl Iterator<Item = &'a str>) {
        self.relist(meaning, gap, |_| false, more);
    }

    /// The same without some of those that are here.
    fn relist<'a>(
        &mut self,
        meaning: PartMeaning,
        gap: Gap,
        goes: impl Fn(&str) -> bool,
        more: impl Iterator<Item = &'a str>,
    ) {
        let own = self.0.iter().filter(|part| part.meaning == meaning).flat_map(items);
        let known = IndexSet::<&str>::from_iter(own);
        let mut all = IndexSet::<&str>::from_iter(known.iter().copied().filter(|old| !goes(old)));
        for item in more {
            all.insert(item);
        }
        if all != known {
            let name = if meaning == PartMeaning::Marks { "csl" } else { "cal" };
            let written = eco_format!("[%{name} {}]", Vec::from_iter(all).join(","));
            self.set(CommentPart { gap, written, meaning });
        }
    }

    /// Its text in runs, each with whether it is a command, which must stay on one line.
    pub fn runs(&self) -> impl Iterator<Item = (&str, bool)> {
        let runs = self.0.iter().flat_map(|part| {
            [
                (part.gap.as_str(), false),
                (part.written.as_str(), part.meaning != PartMeaning::Words),
            ]
        });
        runs.skip(1)
    }
}

/// The sentences by which a later copy of a paragraph goes on.
fn sequel<'a>(earlier: &str, later: &'a str) -> Option<&'a str> {
    later.strip_prefix(earlier)?.strip_prefix(' ').filter(|_| earlier.ends_with(['.', '!', '?']))
}

/// What makes two commands the same. A position has just one clock or evaluation, whatever it says.
fn identity(part: &CommentPart) -> Option<(Discriminant<PartMeaning>, EcoString)> {
    let text = match Content::of(part) {
        Content::Words => return None,
        Content::Clocks | Content::Evals => EcoString::new(),
        Content::Shapes | Content::Unknown => part.written.clone(),
    };
    let is_score = matches!(part.meaning, PartMeaning::MoversEval(_));
    Some((discriminant(if is_score { &PartMeaning::Eval(None) } else { &part.meaning }), text))
}

fn is_alike(a: &CommentPart, b: &CommentPart) -> bool {
    discriminant(&a.meaning) == discriminant(&b.meaning)
}

fn items(list: &CommentPart) -> impl Iterator<Item = &str> {
    list.argument().split(',').map(str::trim).filter(|item| !item.is_empty())
}

impl fmt::Display for Comment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.runs().try_for_each(|(run, _)| f.write_str(run))
    }
}

impl fmt::Debug for Comment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", self.to_string())
    }
}

impl PartialEq for Comment {
    fn eq(&self, other: &Comment) -> bool {
        let bytes = |comment| Comment::runs(comment).flat_map(|(run, _)| run.bytes());
        bytes(self).eq(bytes(other))
    }
}

impl Eq for Comment {}
