//! The one table of commands. Each is declared beside its body.

mod about;
mod analysis;
mod annotate;
mod append;
mod board;
mod combine;
pub mod computer;
mod containers;
pub mod declarations;
mod edit;
mod files;
mod game;
mod graph;
mod guide;
pub mod help;
pub mod index;
mod language;
mod learn;
mod lesson;
mod lines;
mod math;
mod notes;
mod order;
mod patterns;
mod players;
mod prompt;
mod reach;
mod read;
mod review;
mod rules;
mod save;
mod score;
mod session;
mod squares;
mod stages;
mod tallies;
mod target;
pub mod tasks;
mod text;

pub use edit::ask_board;
pub use game::steps;
pub use learn::{built_in_lesson, learn, lesson_names};
pub use reach::sentence as reach_sentence;
pub use score::append as append_score;

use std::sync::OnceLock;

use crate::runtime::Command;

/// A section of `help` and of the reference.
pub struct Topic {
    pub name: &'static str,
    pub title: &'static str,
    tables: &'static [&'static [Command]],
}

impl Topic {
    pub fn commands(&self) -> impl Iterator<Item = &'static Command> + use<> {
        self.tables.iter().copied().flatten()
    }

    /// Each once, however many usages it has.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        indexmap::IndexSet::<_>::from_iter(self.commands().map(|command| command.name)).into_iter()
    }
}

pub static TOPICS: &[Topic] = &[
    Topic {
        name: "board",
        title: "The board",
        tables: &[edit::COMMANDS, board::COMMANDS, score::COMMANDS],
    },
    Topic { name: "game", title: "The game", tables: &[game::COMMANDS, about::COMMANDS] },
    Topic {
        name: "editing",
        title: "Changing games",
        tables: &[notes::COMMANDS, annotate::COMMANDS, lines::COMMANDS, combine::COMMANDS],
    },
    Topic { name: "tournaments", title: "Players and tournaments", tables: &[players::COMMANDS] },
    Topic { name: "chess", title: "Rules and tactics", tables: &[rules::COMMANDS] },
    Topic { name: "patterns", title: "Patterns", tables: &[patterns::COMMANDS, squares::COMMANDS] },
    Topic {
        name: "engines",
        title: "Engines",
        tables: &[analysis::COMMANDS, review::COMMANDS, computer::COMMANDS],
    },
    Topic { name: "reach", title: "Reach", tables: &[reach::COMMANDS] },
    Topic {
        name: "session",
        title: "Files and the session",
        tables: &[
            files::COMMANDS,
            index::COMMANDS,
            read::COMMANDS,
            save::COMMANDS,
            session::COMMANDS,
            prompt::COMMANDS,
        ],
    },
    Topic { name: "language", title: "Programs", tables: &[language::COMMANDS] },
    Topic {
        name: "data",
        title: "Maps, text and numbers",
        tables: &[containers::COMMANDS, text::COMMANDS, math::COMMANDS, order::FUNCTIONS],
    },
    Topic { name: "lessons", title: "Lessons", tables: &[learn::COMMANDS, lesson::COMMANDS] },
    Topic {
        name: "stages",
        title: "Pipelines and collections",
        tables: &[stages::COMMANDS, order::COMMANDS, tallies::COMMANDS, graph::COMMANDS],
    },
];

pub fn all() -> impl Iterator<Item = &'static Command> {
    TOPICS.iter().flat_map(Topic::commands)
}

/// Every usage of the command with this name, in any letter case.
pub fn called(name: &str) -> impl Iterator<Item = &'static Command> {
    const SHELVES: usize = 256;
    /// A long script asks for millions of names, and a short one fills only a few shelves.
    static SHELVED: [OnceLock<Vec<&Command>>; SHELVES] = [const { OnceLock::new() }; SHELVES];
    let shelf = |word: &str| {
        word.bytes().fold(0, |shelf, byte| (31 * shelf + usize::from(byte | 0x20)) % SHELVES)
    };
    let own = shelf(name);
    let is_alike = |command: &&Command| {
        [command.name].into_iter().chain(command.alias).any(|name| shelf(name) == own)
    };
    let alike = SHELVED[own].get_or_init(|| all().filter(is_alike).collect());
    alike.iter().copied().filter(move |command| command.is_called(name))
}
