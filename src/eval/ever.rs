//! `ever`: a test tried along a game, but only at the positions where its answer can change.

use super::machine::{Machine, Permit};
use super::program::{Call, Expr, ExprKind, Vigil};
use crate::base::{Result, interrupt};
use crate::chess::Step;
use crate::game::View;
use crate::notation::fen::{self, Variant};
use crate::runtime::Watch;
use crate::syntax::ast::Operator;

/// Where `test` has to be tried, going by what its commands say that they watch.
pub fn vigil(test: &Expr) -> Vigil {
    match &test.kind {
        ExprKind::Command(call) if let Some(pattern) = pattern(call) => pattern,
        // A pattern that must hold decides where to look, whatever else is asked there.
        ExprKind::Chain(first, links)
            if links[0].0 == Operator::And
                && let pattern @ Vigil::Pattern(_) = vigil(first) =>
        {
            pattern
        }
        _ if watch(test) <= Watch::Material => Vigil::Material,
        _ => Vigil::Always,
    }
}

fn pattern(call: &Call) -> Option<Vigil> {
    let text = call
        .constants
        .as_ref()
        .filter(|_| call.command.watch == Watch::Pattern)?
        .first()?
        .as_text()?;
    let fen =
        fen::parse(text, Variant::Standard).ok().filter(|fen| fen.ensure_alone(text).is_ok())?;
    Some(Vigil::Pattern(Box::new(*fen.position.board())))
}

fn watch(expr: &Expr) -> Watch {
    let most = |own: Watch, parts: &[Expr]| parts.iter().map(watch).fold(own, Watch::max);
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Variable(_) => Watch::Nothing,
        ExprKind::Template(parts) | ExprKind::List(parts) | ExprKind::Row(_, parts) => {
            most(Watch::Nothing, parts)
        }
        ExprKind::Index(pair) => most(Watch::Nothing, &**pair),
        ExprKind::Field(part, _) | ExprKind::Prefix(_, part) => watch(part),
        ExprKind::Chain(first, links) => {
            links.iter().map(|(_, operand)| watch(operand)).fold(watch(first), Watch::max)
        }
        ExprKind::Command(call) => most(call.command.watch, &call.arguments),
        ExprKind::Ever(..) | ExprKind::Function(..) | ExprKind::Pipeline(_) => Watch::AnyMove,
    }
}

impl Machine<'_> {
    pub fn ever(&mut self, test: &Expr, vigil: &Vigil) -> Result<bool> {
        let start = self.state.session.view.at_start()?;
        let own = std::mem::replace(&mut self.state.session.view, start);
        let found = self.permitting(Permit::Read, |machine| machine.search(test, vigil));
        self.state.session.view = own;
        found
    }

    fn search(&mut self, test: &Expr, vigil: &Vigil) -> Result<bool> {
        let is_ruled_out = matches!(vigil, Vigil::Pattern(goal) if self.state.session.view.position()?.board() != &**goal);
        if !is_ruled_out && self.test(test)? {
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
        Vigil::Material => {
            view.advance(|_, step| !matches!(step, Step::Move(m) if !m.changes_material()))
        }
        Vigil::Pattern(goal) => view.advance_to(goal),
    }
}
