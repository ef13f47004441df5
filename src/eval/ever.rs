//! `ever`: a test tried along a game, but only at the positions where its answer can change.

use super::machine::{Machine, Permit};
use super::program::{Call, Expr, ExprKind, Vigil};
use crate::base::{Result, interrupt};
use crate::chess::{Board, Step};
use crate::game::{Goal, View};
use crate::notation::fen::{self, Variant};
use crate::syntax::ast::Operator;

/// Where `test` has to be tried, going by what its commands say that they watch.
pub fn vigil(test: &Expr) -> Vigil {
    match &test.kind {
        ExprKind::Command(call) if let Some(pattern) = pattern(call) => pattern,
        ExprKind::Chain(first, links) if let Some(men) = men_in_material(first, &links[0]) => {
            Vigil::Men(men)
        }
        // A pattern that must hold decides where to look, whatever else is asked there.
        ExprKind::Chain(first, links)
            if links[0].0 == Operator::And
                && let pattern @ Vigil::Pattern(_) = vigil(first) =>
        {
            pattern
        }
        _ => Vigil::Always,
    }
}

fn pattern(call: &Call) -> Option<Vigil> {
    let text =
        call.constants.as_ref().filter(|_| call.command.name == "matches")?.first()?.as_text()?;
    let fen =
        fen::parse(text, Variant::Standard).ok().filter(|fen| fen.ensure_alone(text).is_ok())?;
    Some(Vigil::Pattern(Box::new(*fen.position.board())))
}

/// How many men there are wherever `material == "KRPvKR"` holds.
fn men_in_material(left: &Expr, (operator, right): &(Operator, Expr)) -> Option<usize> {
    match (&left.kind, operator, &right.kind) {
        (ExprKind::Command(call), Operator::Equal, ExprKind::Constant(letters))
            if call.command.name == "material" =>
        {
            letters.as_text()?.len().checked_sub("v".len())
        }
        _ => None,
    }
}

impl Vigil {
    /// Whether the test can hold on this board at all.
    #[inline(always)]
    fn admits(&self, board: &Board) -> bool {
        match self {
            Vigil::Always => true,
            Vigil::Men(count) => board.occupied().count() == *count,
            Vigil::Pattern(goal) => board == &**goal,
        }
    }
}

impl Machine<'_> {
    pub fn ever(&mut self, test: &Expr, vigil: &Vigil) -> Result<bool> {
        let view = &self.state.session.view;
        let start = if let Vigil::Pattern(goal) = vigil {
            view.at_first(&Goal::exactly(goal))?
        } else {
            Some(view.at_start()?)
        };
        let Some(start) = start else { return Ok(false) };
        let own = std::mem::replace(&mut self.state.session.view, start);
        let found = self.permitting(Permit::Read, |machine| machine.search(test, vigil));
        self.state.session.view = own;
        found
    }

    fn search(&mut self, test: &Expr, vigil: &Vigil) -> Result<bool> {
        if vigil.admits(self.state.session.view.position()?.board()) && self.test(test)? {
            return Ok(true);
        }
        while advance(&mut self.state.session.view, vigil)? {
            interrupt::check()?;
            if self.test(test)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Goes on to the next position worth a test. False if there is none.
fn advance(view: &mut View, vigil: &Vigil) -> Result<bool> {
    match vigil {
        Vigil::Always => view.advance(|_, _| true),
        Vigil::Men(_) => view.advance(|position, step| {
            !matches!(step, Step::Move(m) if !m.changes_material())
                && vigil.admits(position.board())
        }),
        Vigil::Pattern(goal) => view.seek(&Goal::exactly(goal)),
    }
}
