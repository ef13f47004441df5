//! The shape of a command. Checks, help, completion and the reference all derive from it.

use super::{Args, Flow, Keyed, Session, Stream, Value};
use crate::base::Result;
use crate::chess::Position;
use crate::event::{Event, Frontend};

/// One way of calling a command. A name may have several, such as `score` and `score append`.
pub struct Command {
    /// The name and its parameters: `CAPITALS` for a value, `[optional]`, `repeated…`, `this|that`.
    pub usage: &'static str,
    pub alias: Option<&'static str>,
    pub summary: &'static str,
    /// A whole script, which the tests run.
    pub example: &'static str,
    pub body: Body,
    /// What a statement does in place of showing the value.
    pub shown: Option<Act>,
    pub watch: Watch,
}

pub type Act = fn(&mut Context, &mut Args) -> Result<()>;
pub type Gather = fn(Stream<Keyed>) -> Result<Flow>;

/// What a command does. The kind is its permission: a stage's expression may only read, and edit
/// inside an `aside`.
#[derive(Clone, Copy)]
pub enum Body {
    Read(fn(&Session, &mut Args) -> Result<Value>),
    /// Changes the game.
    Edit(fn(&mut Session, &mut Args) -> Result<()>),
    /// Changes anything else, or prints.
    Act(Act),
    /// Asks the user.
    Ask(fn(&mut Context, &mut Args) -> Result<Value>),
    /// Starts a pipeline.
    Source(fn(&mut Session, &mut Args) -> Result<Flow>),
    Stage(fn(&mut Session, Stream, &mut Args) -> Result<Flow>),
    /// Ends a pipeline by writing it somewhere.
    Sink(fn(&mut Context, Stream, &mut Args) -> Result<()>),
    /// A stage that goes by its expression, or else by `key` of the item and the position in view.
    Keyed {
        key: fn(&Value, &Position) -> Result<Value>,
        gather: Gather,
    },
    /// `where`, `map` and `positions`, which the evaluator fuses into one pass over each item.
    Pass,
    /// A part of the grammar, listed for `help`.
    Keyword,
}

/// What must happen in a game for a command's value to change. `ever` looks only then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watch {
    Nothing,
    /// A capture or a promotion.
    Material,
    /// The men come to stand as in the FEN that is its argument; elsewhere it is false.
    Pattern,
    AnyMove,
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

/// One word of a usage.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    spelling: &'static str,
    pub is_optional: bool,
    pub repeats: bool,
}

impl Parameter {
    /// Literal words in lower case, and kinds of value in capitals.
    pub fn choices(self) -> impl Iterator<Item = &'static str> {
        self.spelling.split('|')
    }

    /// The word that must stand here, which tells this usage from others of the same name.
    pub fn literal(self) -> Option<&'static str> {
        let is_word = self.spelling.bytes().all(|byte| byte.is_ascii_lowercase());
        (is_word && !self.is_optional).then_some(self.spelling)
    }
}

impl Command {
    /// The rest of a declaration that has nothing special about it.
    pub const USUAL: Command = Command {
        usage: "",
        alias: None,
        summary: "",
        example: "",
        body: Body::Keyword,
        shown: None,
        watch: Watch::AnyMove,
    };

    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    pub fn is_called(&self, name: &str) -> bool {
        let starts_so =
            self.usage.get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name));
        starts_so && matches!(self.usage.as_bytes().get(name.len()), None | Some(b' '))
            || self.alias.is_some_and(|alias| alias.eq_ignore_ascii_case(name))
    }

    /// Whether it stands after a `|`.
    pub fn is_stage(&self) -> bool {
        matches!(self.body, Body::Stage(_) | Body::Sink(_) | Body::Keyed { .. } | Body::Pass)
    }

    pub fn parameters(&self) -> impl Iterator<Item = Parameter> {
        self.usage.split(' ').skip(1).scan(false, |is_bracketed, word| {
            let is_optional = *is_bracketed || word.starts_with('[');
            *is_bracketed = is_optional && !word.ends_with(']');
            let spelling = word.trim_matches(['[', ']', '…', ',']);
            Some(Parameter { spelling, is_optional, repeats: word.contains('…') })
        })
    }

    pub fn takes(&self, count: usize) -> bool {
        let least = self.parameters().filter(|parameter| !parameter.is_optional).count();
        count >= least
            && (count <= self.parameters().count() || self.parameters().any(|p| p.repeats))
    }
}
