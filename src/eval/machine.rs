//! The state of a run, and what the code that is running may do to it.

use std::sync::Arc;

use ecow::EcoVec;

use super::program::{Function, Slot};
use super::quick::Quick;
use crate::base::{Error, Result, Source, Span};
use crate::event::{Event, Frontend};
use crate::runtime::{Context, Session, Value};

/// What a run changes.
#[derive(Clone)]
pub struct State {
    pub session: Session,
    /// `None` until the variable's `let` has run.
    /// Forks share them until one is assigned.
    pub globals: EcoVec<Option<Value>>,
    /// The frames of the calls in progress, end to end.
    pub stack: Vec<Value>,
}

impl State {
    /// Makes room for this many top-level variables.
    pub fn widen(&mut self, count: usize) {
        self.globals.extend(std::iter::repeat_n(None, count.saturating_sub(self.globals.len())));
    }
}

pub type Functions = Arc<Vec<Option<Arc<Function>>>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Permit {
    /// In the expression of a stage or an `ever`.
    Read,
    /// In an `aside` inside one of those.
    Edit,
    Anything,
}

pub struct Machine<'a> {
    pub state: &'a mut State,
    pub functions: &'a Functions,
    /// A fork has none.
    pub frontend: Option<&'a mut dyn Frontend>,
    /// The text of the code that is running.
    pub source: &'a Arc<Source>,
    pub permit: Permit,
    /// Where the running frame starts on the stack.
    pub base: usize,
    pub calls: usize,
    /// The address of the native stack above which a call is known to have room.
    pub stack_floor: usize,
    /// What the last [`Quick`] stands for, if it could not hold that itself.
    pub parked: Option<Value>,
    pub failure: Option<Error>,
    /// What the last `return` gave.
    pub returned: Quick,
}

#[cold]
fn forbidden(what: &str) -> Error {
    Error::new(format!("the expression of a stage or an `ever` cannot {what}"))
}

impl<'a> Machine<'a> {
    /// Without a front end it is a fork, and may only read.
    #[inline]
    pub fn new(
        state: &'a mut State,
        functions: &'a Functions,
        source: &'a Arc<Source>,
        frontend: Option<&'a mut dyn Frontend>,
    ) -> Machine<'a> {
        let permit = if frontend.is_some() { Permit::Anything } else { Permit::Read };
        let (parked, failure, returned) = (None, None, Quick::False);
        Machine {
            state,
            functions,
            frontend,
            source,
            permit,
            base: 0,
            calls: 0,
            stack_floor: usize::MAX,
            parked,
            failure,
            returned,
        }
    }

    #[inline(always)]
    pub fn read(&self, slot: Slot, span: Span) -> Result<&Value> {
        match slot {
            Slot::Local(slot) => Ok(&self.state.stack[self.base + slot]),
            Slot::Global(slot) => self.state.globals[slot].as_ref().ok_or_else(|| self.unset(span)),
        }
    }

    #[cold]
    fn unset(&self, span: Span) -> Error {
        Error::new(format!("`{}` has no value yet", self.source.slice(span)))
            .hint("its `let` has not run")
            .at(span)
    }

    #[inline(always)]
    pub fn place(&mut self, slot: Slot) -> Result<&mut Value> {
        match slot {
            Slot::Local(slot) => Ok(&mut self.state.stack[self.base + slot]),
            Slot::Global(slot) if self.permit == Permit::Anything => {
                Ok(self.state.globals.make_mut()[slot].get_or_insert_default())
            }
            Slot::Global(_) => {
                Err(forbidden("change a top-level variable").hint("use a `for` loop"))
            }
        }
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
        match &mut self.frontend {
            Some(frontend) if self.permit == Permit::Anything => {
                Ok(Context { session: &mut self.state.session, frontend: &mut **frontend })
            }
            _ => Err(forbidden("print, write or change settings")
                .hint("use a `for` loop; and in a function, `return` the value")),
        }
    }

    /// Passes on what an edit had to remark, if anyone is listening.
    #[inline]
    pub fn pass_on_notes(&mut self) -> Result<()> {
        if self.state.session.notes.is_empty() {
            return Ok(());
        }
        let notes = std::mem::take(&mut self.state.session.notes);
        self.tell(notes.into_iter().map(Event::Note))
    }

    pub fn tell(&mut self, mut events: impl Iterator<Item = Event>) -> Result<()> {
        let (Some(frontend), look) = (&mut self.frontend, self.state.session.settings.look) else {
            return Ok(());
        };
        events.try_for_each(|event| frontend.emit(event, look))
    }

    /// Runs `body` under another permit.
    #[inline]
    pub fn permitting<T>(&mut self, permit: Permit, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.permit, permit);
        let made = body(self);
        self.permit = outer;
        made
    }
}
