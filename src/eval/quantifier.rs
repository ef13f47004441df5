//! Tests that are tried at other positions, and the one search along a game that they all use.
//!
//! The search tries its test only where the answer can have changed: each try notes what it read,
//! and the planner may know what a position must show.

use std::mem::replace;
use std::sync::Arc;

use super::code::Test;
use super::machine::{Machine, Permit};
use super::memory::Reg;
use crate::base::{ErrorKind, Result, interrupt};
use crate::check::tree::Slot;
use crate::game::View;
use crate::plan::{Planner, Target};
use crate::runtime::{Param, Quantifier, Value, Watch};

impl<'a> Machine<'a> {
    /// Gives `plan` a planner that sees the variables of the running frame.
    pub fn plan<T>(&self, plan: impl FnOnce(&mut Planner) -> T) -> (T, Vec<(Slot, Value)>) {
        let variable = |slot| self.variable(slot).cloned();
        let mut planner = Planner::new(&self.state.session, &self.library.trees, &variable);
        (plan(&mut planner), planner.inputs)
    }

    fn variable(&self, slot: Slot) -> Option<&Value> {
        match slot {
            Slot::Local(slot) => self.state.slots.get(self.locals() + slot),
            Slot::Global(slot) => self.state.declared.get(slot)?.then(|| &self.state.slots[slot]),
        }
    }

    /// What a position must show for the test to hold there.
    pub fn target(&mut self, test: &Test) -> Option<Arc<Target>> {
        if !self.state.session.settings.shortcuts {
            return None;
        }
        if let Some(target) = self.state.plans.get(&test.tree, |slot| self.variable(slot)) {
            return target;
        }
        let (target, inputs) = self.plan(|planner| planner.target(&test.tree).map(Arc::new));
        self.state.plans.add(&test.tree, inputs, target.clone());
        target
    }

    pub fn quantified(
        &mut self,
        quantifier: Quantifier,
        count: Option<Reg>,
        test: &'a Test,
    ) -> Result<bool> {
        let count = count.map(|count| usize::read(&self.memory()[count])).transpose()?;
        let outer = replace(&mut self.watch, Watch::NOTHING);
        let holds = self.permitting(Permit::Read, |machine| match quantifier {
            Quantifier::Ever => machine.ever(test),
            Quantifier::Later => machine.later(test),
            Quantifier::Stays => machine.stays(count.unwrap_or(0), test),
            Quantifier::Either => machine.either(test),
        });
        self.watch |= outer;
        holds
    }

    fn ever(&mut self, test: &'a Test) -> Result<bool> {
        let found = self.first_where(test)?;
        self.watch = self.watch.over_game();
        Ok(found.map(View::put_by).is_some())
    }

    /// The game in view at the first position of its main line where the test holds.
    pub fn first_where(&mut self, test: &'a Test) -> Result<Option<View>> {
        let target = self.target(test);
        let start = match target.as_deref().and_then(Target::only_goal) {
            Some(goal) => self.state.session.view.at_first(goal),
            None => self.state.session.view.at_start().map(Some),
        };
        let start = match start {
            // A faulty game is seen as far as it goes. One with no position at all is left out.
            Err(fault)
                if fault.kind() == ErrorKind::FaultyGame
                    && self.state.session.view.at_start().is_ok() =>
            {
                self.cut_short.replace(fault).and(None)
            }
            start => start?,
        };
        let Some(start) = start else { return Ok(None) };
        let own = replace(&mut self.state.session.view, start);
        let found = self.search(test, target.as_deref());
        let there = replace(&mut self.state.session.view, own);
        if found? {
            return Ok(Some(there));
        }
        there.put_by();
        Ok(None)
    }

    /// Goes to the first position from here at which the test holds. False if there is none.
    pub fn search(&mut self, test: &'a Test, target: Option<&Target>) -> Result<bool> {
        let (mut all, mut is_admitted) = (self.watch, false);
        let found = loop {
            let view = &mut self.state.session.view;
            if let Some(target) = target
                && !is_admitted
                && !target.admits(view)?
                && !target.seek(view, Watch::POSITION)?
            {
                break false;
            }
            self.watch = Watch::NOTHING;
            let holds = self.execute(&test.code)?;
            all |= self.watch;
            let watch = self.watch;
            let target = target.filter(|target| target.looks_ahead() || !watch.looks_ahead());
            is_admitted = target.is_some();
            let goes_on = match target {
                _ if holds => false,
                Some(target) => interrupt::check()
                    .and_then(|()| target.seek(&mut self.state.session.view, watch))?,
                None => self.advance(usize::MAX)?.is_some(),
            };
            if !goes_on {
                break holds;
            }
        };
        self.watch = all;
        if let Some(fault) = self.state.session.view.fault().filter(|_| !found) {
            self.cut_short = Some(fault.clone());
        }
        Ok(found)
    }

    /// Goes on until what was last read may have changed, or for `most` steps. Gives `None` if
    /// the line ends first, and else, if there is such a bound, how many steps that took.
    #[inline(always)]
    fn advance(&mut self, most: usize) -> Result<Option<usize>> {
        interrupt::check()?;
        let watch =
            if self.state.session.settings.shortcuts { self.watch } else { Watch::POSITION };
        let view = &mut self.state.session.view;
        // Moves that are not looked at are best played as they are read.
        if !watch.is_any_move() && !watch.looks_ahead() && most == usize::MAX {
            return Ok(view
                .advance_until(|position, m| watch.notices(m, !position.turn()))?
                .then_some(0));
        }
        for steps in 1.. {
            if !view.step_forward()? {
                break;
            }
            let Some(m) = view.last_move()?.filter(|_| !watch.is_any_move() && steps < most) else {
                return Ok(Some(steps));
            };
            if watch.notices(m, !view.position()?.turn()) || watch.foresees(|| view.next_move())? {
                return Ok(Some(steps));
            }
        }
        Ok(None)
    }

    fn later(&mut self, test: &'a Test) -> Result<bool> {
        let mark = self.state.session.view.mark();
        let found = self.search(test, None);
        self.state.session.view.go_back(mark);
        // What is at no later position now will be at none from further on.
        self.watch = if matches!(found, Ok(false)) {
            self.watch.over_game()
        } else {
            self.watch | Watch::POSITION
        };
        found
    }

    fn stays(&mut self, count: usize, test: &'a Test) -> Result<bool> {
        if !self.execute(&test.code)? {
            return Ok(false);
        }
        let (mark, mut left, mut all) =
            (self.state.session.view.mark(), count, self.watch | Watch::POSITION);
        let mut holds = Ok(true);
        while left > 0 && matches!(holds, Ok(true)) {
            holds = self.advance(left).and_then(|steps| {
                let Some(steps) = steps else { return Ok(false) };
                (left, self.watch) = (left - steps, Watch::NOTHING);
                self.execute(&test.code)
            });
            all |= self.watch;
        }
        self.state.session.view.go_back(mark);
        self.watch = all;
        holds
    }

    fn either(&mut self, test: &'a Test) -> Result<bool> {
        if self.execute(&test.code)? {
            return Ok(true);
        }
        let own = replace(&mut self.watch, Watch::NOTHING);
        self.state.session.view.mirror();
        let holds = self.execute(&test.code);
        self.state.session.view.mirror();
        self.watch = own | self.watch.mirrored();
        holds
    }
}
