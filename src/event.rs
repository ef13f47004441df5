//! All that the evaluator emits. Each front end draws the same events in its own way.

use std::sync::Arc;

use crate::base::{Error, Progress, Result, Source};
use crate::chess::{Color, Position};
use crate::draw::{Look, Scene};
use crate::game::Game;
use crate::quiz::{Ask, Quiz};

/// Text in an event is the user's own, and may hold anything.
#[derive(Clone, Debug)]
pub enum Event {
    /// A result, of one line or several, with no final line end.
    Output(String),
    /// A remark that is no part of the results.
    Note(String),
    /// An error that the run goes on after, such as a game left out of a collection.
    Fault(Error),
    Title(String),
    /// A paragraph, with Markdown emphasis, and the position in which it is said.
    Say(String, Box<Position>),
    Board {
        game: Game,
        below: Color,
    },
    /// A reach picture, a table or a chart.
    Picture(Arc<Scene>),
    Quiz(Box<Quiz>),
    Ask(Box<Ask>),
    Pause,
}

/// Where events go, and typed answers come from.
pub trait Frontend {
    fn emit(&mut self, event: Event, look: Look) -> Result<()>;

    /// A line typed in answer to `prompt`, or `None` at the end of the input.
    fn read_line(&mut self, prompt: &str) -> Result<Option<String>>;

    /// Runs a script apart from the one that is running, as `learn` does.
    fn give_lesson(&mut self, _script: Source, _look: Look) -> Result<()> {
        Err(Error::new("a lesson cannot be given here").hint("`chs learn NAME` gives one"))
    }

    /// Whether someone is there to be asked again.
    fn is_live(&self) -> bool {
        false
    }

    /// Hears that a long read has begun. It lasts until `progress` is dropped.
    fn follow(&mut self, _progress: &Arc<Progress>) {}
}
