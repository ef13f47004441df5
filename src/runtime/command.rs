//! The shape of a command. Checks, help, completion and the reference all derive from it.

use std::fmt::Write;

use super::{Args, Flow, Keyed, Kind, Parameter, Presence, Session, Stream, Value, Watch};
use crate::base::Result;
use crate::event::{Event, Frontend};

/// One way of calling a command. A name may have several, such as `score` and `score append`.
pub struct Command {
    pub name: &'static str,
    pub alias: Option<&'static str>,
    pub params: &'static [Parameter],
    pub returns: Kind,
    pub summary: &'static str,
    /// A whole script, which the tests run.
    pub example: &'static str,
    pub body: Body,
    /// What a statement does in place of showing the value.
    pub shown: Option<Act>,
    pub reads: Reads,
}

pub type Act = fn(&mut Context, &mut Args) -> Result<()>;
pub type Gather = fn(&mut Session, Stream<Keyed>, &mut Args) -> Result<Flow>;
pub type KeyOf = fn(&Session, &Value, &mut Args) -> Result<Value>;

/// What a command does. The kind is its permission: a stage's expression may only read, and edit
/// inside an `aside`.
#[derive(Clone, Copy)]
pub enum Body {
    Read(fn(&Session, &mut Args) -> Result<Value>),
    /// Changes the game.
    Edit(fn(&mut Session, &mut Args) -> Result<()>),
    /// Changes anything else, or prints.
    Act(Act),
    /// Changes anything or asks the user, and gives a value.
    Ask(fn(&mut Context, &mut Args) -> Result<Value>),
    /// Starts a pipeline.
    Source(fn(&mut Session, &mut Args) -> Result<Flow>),
    Stage(fn(&mut Session, Stream, &mut Args) -> Result<Flow>),
    /// Ends a pipeline by writing it somewhere.
    Sink(fn(&mut Context, Stream, &mut Args) -> Result<()>),
    /// A stage in two halves. Each item gets a key on any thread: from the stage's expression if
    /// it has one, else from `key`, which sees the session as the pipeline found it. `gather`
    /// then has them in order.
    Keyed {
        key: KeyOf,
        gather: Gather,
    },
    /// `where`, `map` and `positions`, which the evaluator fuses into one pass over each item.
    Pass,
    /// A part of the grammar, listed for `help`.
    Keyword,
}

/// What a command's answer depends on, beside its arguments.
#[derive(Clone, Copy)]
pub enum Reads {
    Always(Watch),
    /// What its arguments point to, such as the square of `at e4`.
    Given(fn(&mut Args) -> Result<Watch>),
}

impl Reads {
    pub const NOTHING: Reads = Reads::Always(Watch::NOTHING);
    pub const TAGS: Reads = Reads::Always(Watch::TAGS);
    pub const MATERIAL: Reads = Reads::Always(Watch::MATERIAL);
    pub const POSITION: Reads = Reads::Always(Watch::POSITION);
}

/// What a command that acts is given.
pub struct Context<'a> {
    pub session: &'a mut Session,
    pub frontend: &'a mut dyn Frontend,
}

impl Context<'_> {
    pub fn emit(&mut self, event: Event) -> Result<()> {
        self.frontend.emit(event, self.session.settings.look)
    }

    pub fn print(&mut self, text: impl Into<String>) -> Result<()> {
        self.emit(Event::Output(text.into()))
    }
}

impl Command {
    /// The rest of a declaration, for a command that may read all of the game in view.
    pub const USUAL: Command = Command {
        name: "",
        alias: None,
        params: &[],
        returns: Kind::Any,
        summary: "",
        example: "",
        body: Body::Keyword,
        shown: None,
        reads: Reads::POSITION,
    };

    /// The same for one that reads none of it, as most stages.
    pub const PURE: Command = Command { reads: Reads::NOTHING, ..Command::USUAL };

    pub fn is_called(&self, name: &str) -> bool {
        [self.name].into_iter().chain(self.alias).any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Whether it stands after a `|`.
    pub fn is_stage(&self) -> bool {
        matches!(self.body, Body::Stage(_) | Body::Sink(_) | Body::Keyed { .. } | Body::Pass)
    }

    pub fn takes(&self, count: usize) -> bool {
        let least = self.params.iter().filter(|param| !param.is_optional()).count();
        count >= least && (count <= self.params.len() || self.params.iter().any(|p| p.repeats))
    }

    /// The name and its parameters: `CAPITALS` for a value, `[optional]`, `repeated…`, `this|that`.
    pub fn usage(&self) -> String {
        let mut usage = self.name.to_owned();
        for param in self.params {
            let _ = match param.presence {
                Presence::Required => write!(usage, " {param}"),
                Presence::Optional => write!(usage, " [{param}]"),
                Presence::WithPrevious => {
                    usage.pop();
                    write!(usage, " {param}]")
                }
            };
        }
        usage
    }
}
