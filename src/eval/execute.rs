//! The outer loop: it runs the tasks that the inner one stops for, and unwinds after an error.

use std::cell::Cell;

use super::code::{Catches, Code, Handler};
use super::inline::InlinePass;
use super::machine::{Frame, Machine};
use super::memory::Memory;
use super::op::Op;
use super::store;
use super::vm::Exit;
use crate::base::{Error, ErrorKind, Place, Result};
use crate::runtime::Value;
use crate::runtime::ops::Update;

impl<'a> Machine<'a> {
    /// Runs code in the running frame, and gives its answer if it is a test.
    #[inline(always)]
    pub fn execute(&mut self, code: &'a Code) -> Result<bool> {
        self.execute_for(code, None)
    }

    /// The same, and after it whatever code the pass asks for.
    #[inline(never)]
    pub fn execute_for(
        &mut self,
        code: &'a Code,
        mut inline: Option<&mut InlinePass<'a, '_>>,
    ) -> Result<bool> {
        let (base, floor) = (self.base, self.callers.len());
        let mut frame = Frame { code, ops: code.ops.iter(), base, scopes: self.scopes.len() };
        self.make_room(base + code.size);
        loop {
            let resumed = match self.run(&mut frame, inline.as_deref_mut()) {
                Ok(Exit::Done(answer)) => {
                    self.base = base;
                    return Ok(answer);
                }
                Ok(Exit::Perform(task)) => {
                    self.base = frame.base;
                    self.perform(&frame.code.tasks[task as usize], &mut frame)
                }
                Ok(Exit::Grow(size)) => {
                    self.make_room(2 * size - self.state.declared.len());
                    Ok(())
                }
                Err(error) => Err(error),
            };
            if let Err(error) = resumed {
                self.unwind(error, &mut frame, floor).inspect_err(|_| self.base = base)?;
            }
        }
    }

    #[inline(always)]
    fn make_room(&mut self, size: usize) {
        if size > self.state.slots.len() {
            self.state.slots.resize(size, Value::None);
        }
    }

    /// Leaves the calls down to `floor` until one has a handler for the error, and goes there.
    #[cold]
    fn unwind(&mut self, mut error: Error, frame: &mut Frame<'a>, floor: usize) -> Result<()> {
        loop {
            let (code, at) = (frame.code, frame.code.place_before(frame.ops.as_slice()));
            error = error.at(code.spans[at]).within(&code.source);
            self.base = frame.base;
            self.give_back(code, at);
            for handler in code.handlers.iter().filter(|handler| handler.ops.contains(&at)) {
                if self.catches(handler, &error) {
                    frame.ops = code.ops[handler.to..].iter();
                    return self.leave_down_to(frame.scopes + handler.scopes);
                }
            }
            // The first error is the one to tell.
            let _ = self.leave_down_to(frame.scopes);
            let Some(caller) =
                self.callers.split_off(self.callers.len().saturating_sub(1).max(floor)).pop()
            else {
                return Err(error);
            };
            self.state.slots[frame.base..][..code.size].fill(Value::None);
            let called_at = caller.code.place_before(caller.ops.as_slice());
            if let Op::Call { function, .. } = caller.code.ops[called_at]
                && let Some(Some(function)) = self.library.trees.get(function as usize)
            {
                let call = Place {
                    source: caller.code.source.clone(),
                    span: caller.code.spans[called_at],
                };
                error = error.called(&function.definition.name, call);
            }
            *frame = caller;
        }
    }

    /// Undoes a loan to the op at this place, which has failed.
    fn give_back(&mut self, code: &Code, at: usize) {
        let mut memory = Memory::new(&mut self.state.slots, self.base, &code.constants);
        if let [.., Op::Lend { target, keys, own, is_lent }] = code.ops[..at]
            && memory[is_lent].is_true()
        {
            // It fits, since it lay there a moment ago.
            _ = store::store(&mut memory, target, &code.operands[keys as usize], Update::Set, own);
        }
    }

    fn catches(&mut self, handler: &Handler, error: &Error) -> bool {
        match (&handler.catches, error.kind()) {
            (Catches::Failure(variable), ErrorKind::Failure | ErrorKind::FaultyGame) => {
                variable
                    .iter()
                    .for_each(|&variable| self.memory()[variable] = error.message().into());
                true
            }
            (&Catches::FaultOf(item), ErrorKind::FaultyGame)
                if self.memory()[item].as_view().is_some() =>
            {
                self.faults().inspect(|faults| faults.add(error.clone())).is_some()
            }
            _ => false,
        }
    }

    fn leave_down_to(&mut self, scopes: usize) -> Result<()> {
        (scopes..self.scopes.len()).map(|_| self.leave()).fold(Ok(()), Result::and)
    }

    /// For a task that runs code of its own: gives it room on the native stack, up to a bound.
    #[inline(always)]
    pub fn nested<T>(&mut self, task: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        /// Enough for any command, even in a debug build.
        const HEADROOM: usize = 2 << 20;
        const SEGMENT: usize = 32 << 20;
        const MOST_SEGMENTS: usize = 16;
        thread_local!(static SEGMENTS: Cell<usize> = const { Cell::new(0) });

        // Without calls, the limit on nesting keeps the stack short.
        if self.callers.len() + self.outer_calls == 0 || stacker::remaining_stack() > Some(HEADROOM)
        {
            return task(self);
        }
        let used = SEGMENTS.get();
        if used == MOST_SEGMENTS {
            return Err(Error::limit("calls, with all that is nested inside them, go too deep")
                .hint("does the recursion have an end?"));
        }
        SEGMENTS.set(used + 1);
        let made = stacker::grow(SEGMENT, || task(self));
        SEGMENTS.set(used);
        made
    }
}
