//! Tests that are tried at other positions, and the one search along a game that they all use.
//!
//! The search tries its test only where the answer can have changed: each try notes what it read,
//! and the planner may know what a position must show.

use std::mem::replace;
use std::sync::Arc;

use super::code::Test;
use super::machine::{Machine, Permit, State};
use super::memory::Reg;
use super::plans::Plan;
use crate::base::{ErrorKind, Result, interrupt};
use crate::check::tree::Slot;
use crate::game::View;
use crate::plan::{Planner, Scan, Target, Variables};
use crate::runtime::{Dependency, Param, Quantifier, Settings, Value};

#[inline]
fn variable<'v>(
    slots: &'v [Value],
    is_set: &[bool],
    locals: usize,
    slot: Slot,
) -> Option<&'v Value> {
    match slot {
        Slot::Local(slot) => slots.get(locals + slot),
        Slot::Global(slot) => is_set.get(slot)?.then(|| &slots[slot]),
    }
}

impl<'a> Machine<'a> {
    /// Gives `plan` a planner that sees the variables of the running frame.
    pub fn plan<T>(&self, plan: impl FnOnce(&mut Planner) -> T) -> (T, Vec<(Slot, Value)>) {
        let State { session, slots, declared, .. } = &*self.state;
        let value = |slot| variable(slots, declared, self.locals(), slot).cloned();
        let mut planner = Planner::new(session, &self.library.trees, Variables::new(&value));
        (plan(&mut planner), planner.variables.used)
    }

    /// What a position must show for the test to hold there.
    pub fn target(&mut self, test: &Test) -> Option<Arc<Target>> {
        let locals = self.locals();
        let State { session, slots, declared, plans, .. } = &mut *self.state;
        let Settings { shortcuts: true, values, .. } = &session.settings else { return None };
        let known = plans.get(&test.tree, values, |slot| variable(slots, declared, locals, slot));
        let effort = match known {
            Some(plan) if session.view.is_by_the_rules() => {
                plan.games += 1;
                if !plan.is_outgrown() {
                    return plan.target.clone();
                }
                plan.games
            }
            Some(plan) => return plan.target.clone(),
            None => 0,
        };
        let (values, test) = (values.clone(), test.tree.clone());
        let (target, variables) = self.plan(|planner| planner.target(&test, effort).map(Arc::new));
        let games = effort.max(1);
        self.state.plans.add(Plan {
            test,
            variables,
            values,
            target: target.clone(),
            effort,
            games,
        });
        target
    }

    pub fn quantified(
        &mut self,
        quantifier: Quantifier,
        count: Option<Reg>,
        test: &'a Test,
    ) -> Result<bool> {
        let count = count.map(|count| usize::read(&self.memory()[count])).transpose()?;
        let outer = replace(&mut self.dependency, Dependency::NOTHING);
        let holds = self.permitting(Permit::Read, |machine| match quantifier {
            Quantifier::Ever => machine.ever(test),
            Quantifier::Later => machine.later(test),
            Quantifier::Stays => machine.stays(count.unwrap_or(0), test),
            Quantifier::Either => machine.either(test),
        });
        self.dependency |= outer;
        holds
    }

    fn ever(&mut self, test: &'a Test) -> Result<bool> {
        let found = self.first_where(test)?;
        self.dependency = self.dependency.over_game();
        Ok(found.map(View::put_by).is_some())
    }

    /// The game in view at the first position of its main line where the test holds.
    pub fn first_where(&mut self, test: &'a Test) -> Result<Option<View>> {
        let target = self.target(test);
        let start = match target.as_ref().and_then(|target| target.goal.as_ref()) {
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
        // A goal that took some moves to come to is mostly all that the test asks.
        let is_likely = start.ply()? > 0;
        let own = replace(&mut self.state.session.view, start);
        let found = self.search(test, &mut target.as_deref().map(Target::scan), is_likely);
        let there = replace(&mut self.state.session.view, own);
        if found? {
            return Ok(Some(there));
        }
        there.put_by();
        Ok(None)
    }

    /// Goes to the first position from here at which the test holds. False if there is none.
    /// If that `is_likely` to be this one, the test is tried here before the scan is asked.
    pub fn search(
        &mut self,
        test: &'a Test,
        scan: &mut Option<Scan>,
        mut is_likely: bool,
    ) -> Result<bool> {
        let mut all = self.dependency;
        let found = loop {
            if let Some(scan) = scan.as_mut().filter(|_| !std::mem::take(&mut is_likely))
                && !scan.seek(&mut self.state.session)?
            {
                break false;
            }
            self.dependency = Dependency::NOTHING;
            let holds = self.execute(&test.code)?;
            all |= self.dependency;
            if holds || self.advance(usize::MAX)?.is_none() {
                break holds;
            }
        };
        self.dependency = all;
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
        let dependency = if self.state.session.settings.shortcuts {
            self.dependency
        } else {
            Dependency::POSITION
        };
        let view = &mut self.state.session.view;
        // Moves that are not looked at are best played as they are read.
        if !dependency.is_any_move() && !dependency.looks_ahead() && most == usize::MAX {
            return Ok(view
                .advance_until(|position, m| dependency.notices(m, !position.turn()))?
                .then_some(0));
        }
        for steps in 1.. {
            if !view.step_forward()? {
                break;
            }
            let Some(m) = view.last_move()?.filter(|_| !dependency.is_any_move() && steps < most)
            else {
                return Ok(Some(steps));
            };
            if dependency.notices(m, !view.position()?.turn())
                || dependency.foresees(|| view.next_move())?
            {
                return Ok(Some(steps));
            }
        }
        Ok(None)
    }

    fn later(&mut self, test: &'a Test) -> Result<bool> {
        let (mark, target) = (self.state.session.view.mark(), self.target(test));
        let found = self.search(test, &mut target.as_deref().map(Target::scan), true);
        self.state.session.view.go_back(mark);
        // What is at no later position now will be at none from further on.
        self.dependency = if matches!(found, Ok(false)) {
            self.dependency.over_game()
        } else {
            self.dependency | Dependency::POSITION
        };
        found
    }

    fn stays(&mut self, count: usize, test: &'a Test) -> Result<bool> {
        if !self.execute(&test.code)? {
            return Ok(false);
        }
        let (mark, mut left, mut all) =
            (self.state.session.view.mark(), count, self.dependency | Dependency::POSITION);
        let mut holds = Ok(true);
        while left > 0 && matches!(holds, Ok(true)) {
            holds = self.advance(left).and_then(|steps| {
                let Some(steps) = steps else { return Ok(false) };
                (left, self.dependency) = (left - steps, Dependency::NOTHING);
                self.execute(&test.code)
            });
            all |= self.dependency;
        }
        self.state.session.view.go_back(mark);
        self.dependency = all;
        holds
    }

    fn either(&mut self, test: &'a Test) -> Result<bool> {
        if self.execute(&test.code)? {
            return Ok(true);
        }
        let own = replace(&mut self.dependency, Dependency::NOTHING);
        self.state.session.view.mirror();
        let holds = self.execute(&test.code);
        self.state.session.view.mirror();
        self.dependency = own | self.dependency.mirrored();
        holds
    }
}
