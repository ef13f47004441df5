//! The lessons that are built in.

use std::borrow::Cow;

use crate::base::{Error, Result, Source, text};
use crate::draw::Look;
use crate::event::{Event, Frontend};
use crate::runtime::{Body, Command, Kind, Parameter};

pub const COMMANDS: &[Command] = &[Command {
    name: "learn",
    params: &[Parameter::new(Kind::Lesson, "LESSON").optional()],
    summary: "List the lessons, or take one; your own game is left as it is",
    example: "learn",
    body: Body::Act(|context, args| {
        let (name, look) = (args.maybe::<Cow<str>>()?, context.session.settings.look);
        learn(name.as_deref(), context.frontend, look).map_err(|error| args.blame(error))
    }),
    ..Command::PURE
}];

struct Lesson {
    name: &'static str,
    summary: &'static str,
    script: &'static str,
}

impl Lesson {
    fn source(&self) -> Source {
        Source::new(self.name, self.script)
    }
}

macro_rules! lesson {
    ($name:literal, $summary:literal) => {
        Lesson {
            name: $name,
            summary: $summary,
            script: include_str!(concat!("../../scripts/lessons/", $name, ".chs")),
        }
    };
}

/// The easiest first.
const LESSONS: &[Lesson] = &[
    lesson!("pieces", "How the pieces move, up to castling and checkmate"),
    lesson!("material", "What the men are worth, and when an exchange pays"),
    lesson!("forks-and-pins", "The two tactics that decide most beginners' games"),
    lesson!("mate-in-two", "Six puzzles"),
    lesson!("opera-game", "Bringing out the pieces, as Morphy did"),
    lesson!("brigadier", "Mathematics: from 1, 5, 13 to a formula"),
];

pub fn lesson_names() -> impl Iterator<Item = &'static str> {
    LESSONS.iter().map(|lesson| lesson.name)
}

pub fn built_in_lesson(name: &str) -> Option<Source> {
    LESSONS.iter().find(|lesson| lesson.name == name).map(Lesson::source)
}

/// A lesson goes by its name, by the start of that, or by its number.
fn find(wanted: &str) -> Result<Source> {
    let start = wanted.to_lowercase();
    let is_meant = |&(number, lesson): &(usize, &Lesson)| {
        lesson.name.starts_with(&start) || number.to_string() == start
    };
    let meant: Vec<_> = (1..).zip(LESSONS).filter(is_meant).collect();
    if let [(_, lesson)] = meant[..] {
        return Ok(lesson.source());
    }
    let hint = text::did_you_mean(wanted, lesson_names())
        .unwrap_or_else(|| format!("the lessons are {}", text::listed(lesson_names(), "and")));
    Err(Error::new(format!("there is no lesson called `{wanted}`")).hint(hint))
}

/// Gives a lesson, or lists them all.
pub fn learn(name: Option<&str>, frontend: &mut dyn Frontend, look: Look) -> Result<()> {
    if let Some(name) = name {
        return frontend.give_lesson(find(name)?, look);
    }
    let line =
        |(number, own): (usize, &Lesson)| format!("{number}  {:<16}{}\n", own.name, own.summary);
    let list: String = (1..).zip(LESSONS).map(line).collect();
    frontend.emit(Event::Output(list + "\n`learn pieces` or `learn 1` starts the first."), look)
}
