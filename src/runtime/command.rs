//! The shape of a command. Checks, help, completion and the reference all derive from it.

use std::borrow::Cow;
use std::fmt::Write;

use super::{
    Args, Claim, Condition, Dependency, Flow, Kernel, Keyed, Kind, List, Parameter, Presence,
    Session, Stream, Value, Workspace,
};
use crate::base::Result;
use crate::event::{Event, Frontend};

/// One way of calling a command. A name may have several, such as `score` and `score append`.
pub struct Command {
    pub name: &'static str,
    pub alias: Option<&'static str>,
    pub params: &'static [Parameter],
    pub returns: Kind,
    /// For the check of a comparison with a text: all its answers to these arguments that could be
    /// meant by that text. It fails if it cannot tell.
    pub answers: Option<Answers>,
    pub summary: &'static str,
    /// A whole script, which the tests run.
    pub example: &'static str,
    pub body: Body,
    /// What a statement does in place of showing the value.
    pub shown: Option<Act>,
    pub reads: Reads,
    pub past: Past,
    pub at_prompt: AtPrompt,
    /// What to do instead, if it refuses what is piped to it.
    pub if_piped: Option<&'static str>,
    /// For a test: the commands whose answer, as its argument, makes it true at every position.
    pub always_holds_of: &'static [&'static str],
    /// Whether it looks at top-level variables that it is not given.
    pub lists_globals: bool,
    /// For the planner: what must be so if this is said of its answer.
    pub implies: Option<Implies>,
    /// For the planner: the same as its body, for many positions at once. It is given the
    /// arguments that are not squares.
    pub kernel: Option<fn(&Session, &mut Args) -> Result<Kernel>>,
    /// For the planner: what it makes of a list, if it has no other argument.
    pub reduces: Option<Reduction>,
    pub takes: Takes,
    /// For a stage with no argument: the command that gives the same, of a value that is at hand.
    pub of_value: Option<&'static Command>,
    /// For one that gives its first argument or its items with a change: makes that change, given the others.
    pub in_place: Option<InPlace>,
    /// For a stage: the same for items that are at hand, with their keys or else themselves.
    pub of_list: Option<OfList>,
    /// For one that gives a row and takes no argument: commands that each give one of its fields.
    pub fields: &'static [Command],
    /// For a sink: what a pass just before it can do to each item, on any thread.
    pub prepares: Option<fn(&mut Args) -> Option<Prepare>>,
}

pub type Act = fn(&mut Context, &mut Args) -> Result<()>;
pub type Answers = fn(&mut Args, &str) -> Result<Vec<Cow<'static, str>>>;
pub type Gather = fn(&mut Session, Stream<Keyed>, &mut Args) -> Result<Flow>;
pub type InPlace = fn(&mut Value, &mut Args) -> Result<()>;
pub type OfList = fn(&mut Session, &List, &List, &mut Args) -> Result<Flow>;
pub type Prepare = fn(Value) -> Result<Value>;
pub type Implies = fn(&Session, &mut Args, Claim) -> Option<Condition>;

/// How the game after an edit depends on what came before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Past {
    /// Only on the game as it stands.
    Kept,
    /// On the log of changes, which can bring back a game that another has replaced.
    Recalled,
    Dropped,
}

/// What the prompt does with an entry that is just this command.
#[derive(Clone, Copy)]
pub enum AtPrompt {
    Usual,
    /// It says this afterwards, since a newcomer may not see the effect.
    Explains(&'static str),
    /// It brings back the last session itself, which must be checked before it is used.
    Resumes,
}

/// The key that a stage with no expression gives an item.
#[derive(Clone, Copy)]
pub enum Keying {
    Itself,
    /// The same, but for a game something that is quick to compare.
    Identity,
    /// Made with the session as the pipeline found it.
    By(fn(&Session, &Value, &mut Args) -> Result<Value>),
}

/// What a command does. The kind is its permission: a stage's expression may only read, and edit
/// inside an `aside`.
#[derive(Clone, Copy)]
pub enum Body {
    Read(fn(&Session, &mut Args) -> Result<Value>),
    /// Changes the game.
    Edit(fn(&mut Session, &mut Args) -> Result<()>),
    /// Changes the game, and gives a value.
    Change(fn(&mut Session, &mut Args) -> Result<Value>),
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
    /// it has one, else by `key`. `gather` then has them in order.
    Keyed {
        key: Keying,
        gather: Gather,
    },
    /// A stage that the evaluator fuses with its neighbours, into one pass over each item.
    Pass(PassKind),
    /// Tries its test at other positions.
    Quantifier(Quantifier),
    /// A part of the grammar, listed for `help`.
    Keyword,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reduction {
    Count,
    Sum,
    Least,
    Greatest,
    First,
    /// The list without its repeats.
    Distinct,
}

/// How many of its items a stage takes.
#[derive(Clone, Copy)]
pub enum Takes {
    AsAsked,
    All,
    /// All, but it looks at none, and heeds [`Stream::counted`].
    Number,
    /// All, but of each game only its result, and the move from the goal that the stage implies.
    Continuations,
    First(fn(&mut Args) -> Result<usize>),
}

impl Body {
    pub fn changes_game(self) -> bool {
        matches!(self, Body::Edit(_) | Body::Change(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassKind {
    Where,
    Find,
    Map,
    Positions,
    Edit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Ever,
    Later,
    Stays,
    Either,
}

/// What a command's answer depends on, beside its arguments.
#[derive(Clone, Copy)]
pub enum Reads {
    Always(Dependency),
    /// What its arguments point to, such as the square of `at e4`.
    Given(fn(&mut Args) -> Result<Dependency>),
    /// The same, where that also depends on how the men stand now.
    Here(fn(&Session, &mut Args) -> Result<Dependency>),
}

impl Reads {
    pub const NOTHING: Reads = Reads::Always(Dependency::NOTHING);
    pub const TAGS: Reads = Reads::Always(Dependency::TAGS);
    pub const MATERIAL: Reads = Reads::Always(Dependency::MATERIAL);
    pub const POSITION: Reads = Reads::Always(Dependency::POSITION);

    /// `None` if that is not known until the call is made.
    pub fn dependency(self, args: Option<Args>) -> Option<Dependency> {
        match self {
            Reads::Always(dependency) => Some(dependency),
            Reads::Given(dependency) => {
                Some(dependency(&mut args?).unwrap_or(Dependency::POSITION))
            }
            Reads::Here(_) => None,
        }
    }

    pub fn dependency_in(self, session: &Session, mut args: Args) -> Dependency {
        match self {
            Reads::Always(dependency) => Ok(dependency),
            Reads::Given(dependency) => dependency(&mut args),
            Reads::Here(dependency) => dependency(session, &mut args),
        }
        .unwrap_or(Dependency::POSITION)
    }
}

/// What a command that acts is given.
pub struct Context<'a> {
    pub session: &'a mut Session,
    pub frontend: &'a mut dyn Frontend,
    pub workspace: Workspace<'a>,
}

impl Context<'_> {
    pub fn emit(&mut self, event: Event) -> Result<()> {
        self.frontend.emit(event, self.session.settings.look)
    }

    /// Prints words of chs's own, with their moves in the user's letters.
    pub fn print_moves(&mut self, text: &str) -> Result<()> {
        self.print(self.session.settings.look.letters.show_all(text))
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
        answers: None,
        summary: "",
        example: "",
        body: Body::Keyword,
        shown: None,
        reads: Reads::POSITION,
        past: Past::Kept,
        at_prompt: AtPrompt::Usual,
        if_piped: None,
        always_holds_of: &[],
        lists_globals: false,
        implies: None,
        kernel: None,
        reduces: None,
        takes: Takes::AsAsked,
        of_value: None,
        in_place: None,
        of_list: None,
        fields: &[],
        prepares: None,
    };

    /// The same for one that reads none of it, as most stages.
    pub const PURE: Command = Command { reads: Reads::NOTHING, ..Command::USUAL };

    /// The same for a stage that gives nothing until it has had all its items.
    pub const GATHERING: Command = Command { takes: Takes::All, ..Command::PURE };

    pub fn is_called(&self, name: &str) -> bool {
        [self.name].into_iter().chain(self.alias).any(|own| own.eq_ignore_ascii_case(name))
    }

    pub fn is_length(&self) -> bool {
        self.reduces == Some(Reduction::Count)
    }

    /// Whether it stands after a `|`.
    pub fn is_stage(&self) -> bool {
        matches!(self.body, Body::Stage(_) | Body::Sink(_) | Body::Keyed { .. } | Body::Pass(_))
    }

    /// How many words its usage starts with, which no body sees.
    pub fn literals(&self) -> usize {
        self.params.iter().map_while(|param| param.literal()).count()
    }

    /// The parameter that the body's argument at this place is for, unless it could be for two.
    pub fn parameter(&self, place: usize) -> Option<Parameter> {
        let (last, others) = self.params[self.literals()..].split_last()?;
        let sure = others.iter().take_while(|param| !param.is_optional() && !param.repeats).count();
        match others.get(place) {
            Some(param) => (place < sure).then_some(*param),
            None => (sure == others.len() && (place == sure || last.repeats)).then_some(*last),
        }
    }

    pub fn accepts(&self, count: usize) -> bool {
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
