//! The state of a run, and what the code that is running may do to it.

use std::sync::Arc;

use ecow::EcoVec;

use super::code::{Code, Library};
use super::memory::Memory;
use super::op::Op;
use super::plans::Plans;
use crate::base::{Error, Result};
use crate::event::{Event, Frontend};
use crate::runtime::{
    Context, Declarations, Dependency, Saved, Session, Stream, TextBuffer, Value, Workspace,
};

/// What a run changes.
#[derive(Clone)]
pub struct State {
    pub session: Session,
    /// The top-level variables, and then the frames of the calls in progress.
    pub slots: Vec<Value>,
    pub declared: Declared,
    pub plans: Plans,
    pub draft: TextBuffer,
}

/// For each top-level variable, whether its `let` has run.
#[derive(Clone, Default)]
pub struct Declared {
    is_set: EcoVec<bool>,
    leading: usize,
}

impl Declared {
    pub fn set(&mut self, global: usize) {
        self.is_set.make_mut()[global] = true;
        self.leading += self.is_set[self.leading..].iter().take_while(|&&is_set| is_set).count();
    }

    /// How many of the first are all set.
    #[inline(always)]
    pub fn leading(&self) -> usize {
        self.leading
    }
}

impl std::ops::Deref for Declared {
    type Target = [bool];

    #[inline(always)]
    fn deref(&self) -> &[bool] {
        &self.is_set
    }
}

impl State {
    /// Makes room for this many top-level variables, and forgets all that lay beyond them.
    pub fn widen(&mut self, count: usize) {
        self.slots.truncate(self.declared.len());
        self.slots.resize(count.max(self.slots.len()), Value::None);
        let new = count.saturating_sub(self.declared.len());
        self.declared.is_set.extend(std::iter::repeat_n(false, new));
    }

    pub fn workspace<'a>(&'a self, names: Option<&'a dyn Declarations>) -> Workspace<'a> {
        Workspace { names, values: &self.slots, is_set: &self.declared }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Permit {
    /// In the expression of a stage or an `ever`.
    Read,
    /// In an `aside` inside one of those, or in an `edit`.
    Edit,
    Anything,
}

/// What must be closed when its block ends, however it ends.
pub enum Scope {
    Aside {
        saved: Saved,
        permit: Permit,
        /// What had been read of the game when another took its place.
        dependency: Option<Dependency>,
    },
    Loop {
        /// Unless they are at hand, in the loop's own state.
        items: Option<Box<Stream>>,
        /// How many files were being read before.
        reading: usize,
    },
}

/// Where the machine is in some code, or where a call is to return to.
pub struct Frame<'a> {
    pub code: &'a Code,
    /// From the next op on.
    pub ops: std::slice::Iter<'a, Op>,
    pub base: usize,
    /// How many scopes were open when the code began.
    pub scopes: usize,
}

/// Whoever started the run. A fork has none.
pub struct Caller<'a> {
    pub frontend: &'a mut dyn Frontend,
    pub names: &'a dyn Declarations,
    /// Whether what a statement shows is to be kept, and if so the last of it.
    pub keeps_result: bool,
    pub result: Option<Value>,
}

pub struct Machine<'a> {
    pub state: &'a mut State,
    pub library: &'a Arc<Library>,
    pub caller: Option<Caller<'a>>,
    pub permit: Permit,
    /// Where the running frame starts among the slots.
    pub base: usize,
    pub callers: Vec<Frame<'a>>,
    /// The calls that were in progress when this machine was forked.
    pub outer_calls: usize,
    pub scopes: Vec<Scope>,
    /// What has been read of the game in view, since someone last cared to know.
    pub dependency: Dependency,
    /// The fault at which a walk found its game to end.
    pub cut_short: Option<Error>,
}

#[cold]
pub fn forbidden(what: &str) -> Error {
    Error::new(format!("the expression of a stage or an `ever` cannot {what}"))
}

impl<'a> Machine<'a> {
    /// Without a caller it is a fork, and may only read.
    #[inline]
    pub fn new(
        state: &'a mut State,
        library: &'a Arc<Library>,
        caller: Option<Caller<'a>>,
    ) -> Machine<'a> {
        Machine {
            permit: if caller.is_some() { Permit::Anything } else { Permit::Read },
            base: 0,
            state,
            library,
            caller,
            callers: Vec::new(),
            outer_calls: 0,
            scopes: Vec::new(),
            dependency: Dependency::POSITION,
            cut_short: None,
        }
    }

    #[inline(always)]
    pub fn memory(&mut self) -> Memory<'_> {
        Memory::new(&mut self.state.slots, self.base, &[])
    }

    /// Where the running frame's own variables start.
    pub fn locals(&self) -> usize {
        self.base.max(self.state.declared.len())
    }

    /// The session, for a change to its game.
    #[inline]
    pub fn editing(&mut self) -> Result<&mut Session> {
        match self.permit {
            Permit::Read => {
                Err(forbidden("change the game").hint("except inside `aside { … }`, in a function"))
            }
            _ => Ok(&mut self.state.session),
        }
    }

    pub fn acting(&mut self) -> Result<Context<'_>> {
        let State { session, slots, declared, .. } = &mut *self.state;
        match &mut self.caller {
            Some(Caller { frontend, names, .. }) if self.permit == Permit::Anything => {
                let workspace = Workspace { names: Some(*names), values: slots, is_set: declared };
                Ok(Context { session, frontend: &mut **frontend, workspace })
            }
            _ => Err(forbidden("print, write or change settings").hint(
                "do it before the pipeline or in a `for` loop; in a function, `return` the value",
            )),
        }
    }

    /// Passes on what a command had to remark, if anyone is listening.
    #[inline]
    pub fn pass_on_notes(&mut self) -> Result<()> {
        if self.state.session.notes.is_empty() {
            return Ok(());
        }
        let notes = std::mem::take(&mut self.state.session.notes);
        self.tell(notes.into_iter().map(Event::Note))
    }

    pub fn tell(&mut self, mut events: impl Iterator<Item = Event>) -> Result<()> {
        let (Some(caller), look) = (&mut self.caller, self.state.session.settings.look) else {
            return Ok(());
        };
        events.try_for_each(|event| caller.frontend.emit(event, look))
    }

    /// Runs `body` under another permit.
    #[inline(always)]
    pub fn permitting<T>(&mut self, permit: Permit, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.permit, permit);
        let made = body(self);
        self.permit = outer;
        made
    }
}
