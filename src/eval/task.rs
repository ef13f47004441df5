//! The tasks: all that changes the game, speaks, or runs other code.

use super::code::{Arguments, Site, Task};
use super::machine::{Frame, Machine, Permit, Scope};
use super::memory::Reg;
use crate::base::{Error, Result};
use crate::runtime::{Args, Body, Dependency, Flow, Past, Value};

impl<'a> Machine<'a> {
    #[inline(never)]
    pub fn perform(&mut self, task: &'a Task, frame: &mut Frame<'a>) -> Result<()> {
        match task {
            Task::Declare(global) => self.state.declared.set(*global),
            Task::Command { site, dst, is_shown } => self.command(site, *dst, *is_shown)?,
            Task::Movetext(span, letters) => {
                self.dependency |= Dependency::POSITION;
                self.editing()?.play_text(
                    frame.code.source.text(),
                    span.range().start,
                    *letters,
                )?;
                self.pass_on_notes()?;
            }
            Task::Show(src) => {
                let value = self.memory().fetch(*src);
                self.display(Flow::Value(value), false)?;
            }
            Task::Refute { sides, message } => return Err(self.refutation(*sides, *message)?),
            Task::Quiz(quiz, letters) => self.quiz(quiz, &frame.code.source, *letters)?,
            Task::EnterAside => {
                let (saved, permit) = (self.state.session.save()?, self.permit);
                self.scopes.push(Scope::Aside { saved, permit, dependency: None });
                self.permit = permit.max(Permit::Edit);
            }
            Task::Leave => self.leave()?,
            Task::Next { item, to } => {
                if let Some(Scope::Loop { items: Some(items), .. }) = self.scopes.last_mut()
                    && let Some(next) = items.next()
                {
                    self.memory()[*item].set_moved(&mut next?);
                    frame.ops = frame.code.ops[*to as usize..].iter();
                }
            }
            Task::Quantified { quantifier, count, test, dst } => {
                let holds = self.nested(|machine| machine.quantified(*quantifier, *count, test))?;
                self.memory()[*dst].set_with(|| holds.into());
            }
            Task::Pipeline(pipeline) => self.nested(|machine| machine.pipeline(pipeline))?,
        }
        Ok(())
    }

    /// Closes the innermost scope.
    #[inline]
    pub fn leave(&mut self) -> Result<()> {
        match self.scopes.pop() {
            Some(Scope::Aside { saved, permit, dependency }) => {
                self.state.session.restore(saved);
                (self.permit, self.dependency) = (
                    permit,
                    dependency.map_or(self.dependency, |then| then | self.dependency.elsewhere()),
                );
                Ok(())
            }
            Some(Scope::Loop { items, reading }) => {
                drop(items);
                self.stop_reading(reading, None)
            }
            None => Ok(()),
        }
    }

    /// Gives `body` a call's arguments, which are used up.
    #[inline(always)]
    pub fn with_args<T>(
        &mut self,
        site: &Site,
        body: impl FnOnce(&mut Self, &mut Args) -> Result<T>,
    ) -> Result<T> {
        let (mut one, several);
        let values = match site.arguments {
            Arguments::Constant(ref values) => values,
            Arguments::Run { first, count: 1 } => {
                one = [Value::None];
                self.memory().hand_over(first, &mut one[0]);
                &one[..]
            }
            Arguments::Run { first, count } => {
                several = self.memory().run(first, count).to_vec();
                site.release(&mut self.memory());
                &several[..]
            }
        };
        site.note(&self.state.session, values, &mut self.dependency);
        body(self, &mut Args::new(values, &site.spans)).map_err(|error| site.hinted(error))
    }

    #[inline(always)]
    fn command(&mut self, site: &Site, dst: Reg, is_shown: bool) -> Result<()> {
        let before = self.dependency;
        let made = self.with_args(site, |machine, args| match site.command.shown {
            // What an `edit` block does is seen in its game.
            Some(shown)
                if is_shown
                    && (machine.permit == Permit::Anything
                        || !site.command.body.changes_game()) =>
            {
                shown(&mut machine.acting()?, args).map(|()| None)
            }
            _ => machine.call(site.command.body, args),
        })?;
        self.note_replacement(site, before);
        match made {
            Some(value)
                if is_shown
                    && (self.permit == Permit::Anything || !site.command.body.changes_game()) =>
            {
                self.display(Flow::Value(value), false)
            }
            _ if is_shown => Ok(()),
            value => {
                self.memory()[dst].set(value.unwrap_or_default());
                Ok(())
            }
        }
    }

    /// Once an `aside` has set up a game from nothing, what it reads says nothing of the outer one.
    #[inline(always)]
    fn note_replacement(&mut self, site: &Site, before: Dependency) {
        if site.command.past == Past::Recalled {
            for scope in &mut self.scopes {
                if let Scope::Aside { dependency, .. } = scope {
                    *dependency = None;
                }
            }
        } else if let (Body::Edit(_), Some(Dependency::NOTHING)) =
            (site.command.body, site.dependency)
            && let Some(Scope::Aside { dependency, .. }) = self.scopes.last_mut()
        {
            dependency.get_or_insert(before);
        }
    }

    /// What a command's body gives, if it is of a kind that gives anything.
    #[inline(always)]
    pub fn call(&mut self, body: Body, args: &mut Args) -> Result<Option<Value>> {
        let made = match body {
            Body::Read(read) => read(&self.state.session, args).map(Some),
            Body::Change(change) => change(self.editing()?, args).map(Some),
            Body::Ask(ask) => ask(&mut self.acting()?, args).map(Some),
            Body::Act(act) => act(&mut self.acting()?, args).map(|()| None),
            Body::Edit(edit) => edit(self.editing()?, args).map(|()| None),
            _ => Err(Error::new("this can only be part of a pipeline")),
        };
        // A command that is refused has nothing to remark.
        let made = made.inspect_err(|_| self.state.session.notes.clear())?;
        self.pass_on_notes().map(|()| made)
    }
}
