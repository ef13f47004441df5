//! The one planner. From a test and the values of its variables it works out what a game or a
//! position must be like to pass, so that the storage and a walk can pass over the rest.
//!
//! It looks through variables and functions, and learns of commands only what they declare. A
//! test that may fail ends what it draws from the tests after it, so no error is ever hidden.
//! Here it finds the men and the tags that a test needs, and in [`trace`] a formula for the rest.

mod compare;
mod fact;
mod formula;
mod judge;
mod need;
mod node;
mod schedule;
mod target;
mod trace;
mod transpose;
mod variables;

use std::sync::Arc;

use fact::{Fact, Subject};
use need::Need;
use rustc_hash::FxHashMap;
pub use target::{Scan, Target};
pub use trace::FULL_EFFORT;
pub use variables::Variables;

use crate::check::tree::{Action, Call, Expr, ExprKind, Function, Pass, Pattern, Slot, Statement};
use crate::game::{GameFilter, Goal};
use crate::runtime::{
    Args, Body, Command, Dependency, Kind, List, Quantifier, Reads, Session, TextBuffer, Value, ops,
};

/// What a game must be like for a pass to make anything of it.
pub struct Selection {
    pub filter: GameFilter,
    /// Whether each game that clearly passes the filter comes out of the pass, once.
    pub is_enough: bool,
    /// That of the stage which ends the pass.
    pub goal: Option<Goal>,
}

pub struct Planner<'a> {
    session: &'a Session,
    functions: &'a [Option<Arc<Function>>],
    pub variables: Variables<'a>,
    /// What is known of the locals in the call that is being looked through, and how deep that is.
    locals: FxHashMap<usize, Fact>,
    depth: usize,
    fuel: usize,
}

impl<'a> Planner<'a> {
    const DEEPEST: usize = 40;

    pub fn new(
        session: &'a Session,
        functions: &'a [Option<Arc<Function>>],
        variables: Variables<'a>,
    ) -> Planner<'a> {
        Planner { session, functions, variables, locals: FxHashMap::default(), depth: 0, fuel: 500 }
    }

    /// What a position must show for the test to hold there. The more `games` it has been put to,
    /// the more is spent on a formula.
    pub fn target(&mut self, test: &Expr, games: usize) -> Option<Target> {
        let [_, need] = self.expr(test).needs;
        let goal = need.only_goal();
        let formula = (games > 0).then(|| trace::formula(self, test, need.goals, games)).flatten();
        (goal.is_some() || formula.is_some()).then_some(Target { goal, formula })
    }

    /// Whether it is sure not to fail, whatever the locals of a function may hold.
    fn cannot_fail(&mut self, expr: &Expr, is_in_function: bool) -> bool {
        let outer = (
            std::mem::take(&mut self.locals),
            std::mem::replace(&mut self.depth, is_in_function.into()),
        );
        let can_fail = self.expr(expr).can_fail;
        (self.locals, self.depth) = outer;
        !can_fail
    }

    pub fn select(&mut self, pass: &Pass, ending: Option<&[Value]>) -> Selection {
        self.locals.insert(pass.it, Fact::certain(Subject::Item, Kind::Game));
        let mut passed = Fact::of(true.into());
        for step in &pass.steps {
            let next = match &step.action {
                Action::Where(test) => self.expr(test),
                Action::Find(test) => self.quantified(Quantifier::Ever, test),
                Action::Positions { with_variations: false } => {
                    let needs = [Need::impossible(), Need::nothing()];
                    Fact { needs, reads_moves: true, ..Fact::of(true.into()) }
                }
                _ => {
                    return Selection {
                        filter: passed.needs[1].filter(),
                        is_enough: false,
                        goal: None,
                    };
                }
            };
            let next = Fact { needs: next.needs.each_ref().map(Need::at_some_place), ..next };
            passed = passed.then(&passed.needs[1], next);
        }
        if let (Some(call), Some(arguments)) = (&pass.ending, ending) {
            passed = passed.then(&passed.needs[1], self.answer(call.command, arguments.to_vec()));
        }
        let [_, need] = passed.needs;
        Selection { filter: need.filter(), is_enough: need.is_enough, goal: need.only_goal() }
    }

    fn expr(&mut self, expr: &Expr) -> Fact {
        let Some(fuel) = self.fuel.checked_sub(1) else { return Fact::unknown() };
        self.fuel = fuel;
        match &expr.kind {
            ExprKind::Constant(value) => Fact::of(value.clone()),
            ExprKind::Variable(slot) => self.variable(*slot),
            ExprKind::Not(operand) => {
                let Fact { needs: [no, yes], can_fail, reads_moves, .. } = self.expr(operand);
                let needs = if can_fail { [Need::nothing(), Need::nothing()] } else { [yes, no] };
                Fact { needs, can_fail, reads_moves, kind: Kind::Truth, subject: Subject::Unknown }
            }
            ExprKind::Chain(first, links) => {
                let first = self.expr(first);
                links.iter().fold(first, |left, (operator, right)| {
                    let right = self.expr(right);
                    self.link(left, *operator, right)
                })
            }
            ExprKind::Field(whole, field) => match self.expr(whole) {
                Fact { subject: Subject::Item, .. } => {
                    self.claimed(Fact::certain(Subject::Tag(field.name.clone()), Kind::Any))
                }
                Fact { subject: Subject::Value(value), .. } => {
                    field.of(&value).map_or(Fact::unknown(), Fact::of)
                }
                Fact {
                    subject: Subject::Answer(..), kind: Kind::Move, can_fail: false, ..
                } if let Some(kind) = field.kind_in_move() => {
                    Fact { reads_moves: true, ..Fact::certain(Subject::Unknown, kind) }
                }
                _ => Fact::unknown(),
            },
            ExprKind::Index(pair) => {
                self.computed(&**pair, |pair| ops::index(&pair[0], &pair[1]).ok())
            }
            ExprKind::List(items) => self.computed(items, |items| {
                Some(List::gather(items.into_iter().map(Ok)).ok()?.into())
            }),
            ExprKind::Template(parts) => {
                self.computed(parts, |parts| TextBuffer::joined(&parts).ok())
            }
            ExprKind::Command(call) => self.command(call),
            ExprKind::Quantified(quantifier, count, test) => {
                let is_sound = count.as_deref().is_none_or(|count| {
                    matches!(self.expr(count).subject, Subject::Value(Value::Int(0..)))
                });
                if is_sound { self.quantified(*quantifier, test) } else { Fact::unknown() }
            }
            ExprKind::Function(index, arguments) => self.function(*index, arguments),
            _ => Fact::unknown(),
        }
    }

    fn variable(&mut self, slot: Slot) -> Fact {
        match slot {
            Slot::Local(slot) if let Some(known) = self.locals.get(&slot) => known.clone(),
            Slot::Local(_) if self.depth > 0 => Fact { reads_moves: false, ..Fact::unknown() },
            _ if let Some(value) = self.variables.small(slot) => Fact::of(value),
            _ => Fact {
                can_fail: !self.variables.is_set(slot),
                reads_moves: false,
                ..Fact::unknown()
            },
        }
    }

    /// The value that `make` gives, if all the parts have known values.
    fn computed(&mut self, parts: &[Expr], make: impl FnOnce(Vec<Value>) -> Option<Value>) -> Fact {
        let value = |part| match self.expr(part) {
            Fact { subject: Subject::Value(value), can_fail: false, .. } => Some(value),
            _ => None,
        };
        parts
            .iter()
            .map(value)
            .collect::<Option<_>>()
            .and_then(make)
            .map_or(Fact::unknown(), Fact::of)
    }

    fn command(&mut self, call: &Call) -> Fact {
        let arguments = Vec::from_iter(call.arguments.iter().map(|argument| self.expr(argument)));
        let Body::Read(read) = call.command.body else { return Fact::unknown() };
        if arguments.iter().any(|argument| argument.can_fail) {
            return Fact::unknown();
        }
        let prepared = |(at, argument): (usize, &Fact)| match (
            &argument.subject,
            call.command.parameter(at),
        ) {
            (Subject::Value(value), Some(parameter)) => {
                parameter.prepare(value, Default::default()).ok()
            }
            (Subject::Value(value), None) => Some(value.clone()),
            _ => None,
        };
        let is_pure = matches!(call.command.reads, Reads::Always(Dependency::NOTHING));
        match arguments.iter().enumerate().map(prepared).collect::<Option<Vec<_>>>() {
            Some(values) if is_pure && values.iter().any(variables::is_large) => Fact::unknown(),
            Some(values)
                if is_pure && matches!(call.command.returns, Kind::Squares | Kind::Square) =>
            {
                read(self.session, &mut Args::new(&values, &[])).map_or(Fact::unknown(), Fact::of)
            }
            // Bad arguments fail in any game at all, and so in the session's.
            Some(values)
                if (call.command.implies.is_some() || is_pure)
                    && read(self.session, &mut Args::new(&values, &[]))
                        .is_err_and(|error| !error.is_about_game()) =>
            {
                Fact::unknown()
            }
            Some(values) => self.answer(call.command, values),
            None if let ([list], true) = (&arguments[..], call.command.is_length())
                && let Some(squares) = list.squares() =>
            {
                self.claimed(Fact {
                    reads_moves: true,
                    ..Fact::certain(Subject::Count(squares), Kind::Count)
                })
            }
            None => {
                let fits = |(at, argument): (usize, &Fact)| {
                    call.command
                        .parameter(at)
                        .is_some_and(|parameter| parameter.kind.surely_takes(argument.kind))
                };
                Fact {
                    kind: call.command.returns,
                    can_fail: !arguments.iter().enumerate().all(fits),
                    ..Fact::unknown()
                }
            }
        }
    }

    fn answer(&self, command: &'static Command, arguments: Vec<Value>) -> Fact {
        let subject = Subject::Answer(command, arguments);
        let mut fact = Fact::certain(subject, command.returns);
        fact.reads_moves =
            command.implies.is_none() || !matches!(command.reads, Reads::Always(Dependency::TAGS));
        fact.can_fail = command.implies.is_none() && matches!(command.returns, Kind::Any);
        if let Some(name) = fact.tag_name() {
            fact.kind = Kind::of(&Value::tagged(name, "1"));
        }
        self.claimed(fact)
    }

    fn quantified(&mut self, quantifier: Quantifier, test: &Expr) -> Fact {
        // What a variable has learnt of this position says nothing of another.
        let outer = self.locals.clone();
        for known in
            self.locals.values_mut().filter(|known| !matches!(known.subject, Subject::Value(_)))
        {
            *known = Fact { kind: known.kind, can_fail: false, ..Fact::unknown() };
        }
        let Fact { needs: [_, need], can_fail, .. } = self.expr(test);
        self.locals = outer;
        let need = match quantifier {
            // A search reads on to any fault, whatever the tags are.
            Quantifier::Ever => need.or_faulty().somewhere(),
            Quantifier::Later => need.or_faulty().somewhere().loose(),
            Quantifier::Stays => need.loose(),
            Quantifier::Either => need.or(&need.mirrored()).loose(),
        };
        Fact { needs: [Need::nothing(), need], can_fail, kind: Kind::Truth, ..Fact::unknown() }
    }

    fn function(&mut self, index: usize, arguments: &[Expr]) -> Fact {
        let functions = self.functions;
        let arguments: FxHashMap<_, _> =
            arguments.iter().map(|argument| self.expr(argument)).enumerate().collect();
        let function = functions.get(index).and_then(Option::as_ref);
        let Some(function) = function.filter(|function| function.parameters == arguments.len())
        else {
            return Fact::unknown();
        };
        if self.depth >= Self::DEEPEST || arguments.values().any(|argument| argument.can_fail) {
            return Fact::unknown();
        }
        let reads_moves = arguments.values().any(|argument| argument.reads_moves);
        let outer = std::mem::replace(&mut self.locals, arguments);
        self.depth += 1;
        let given = self.block(&[&function.body]);
        self.depth -= 1;
        self.locals = outer;
        Fact { reads_moves, ..Fact::of(true.into()) }.then(&Need::met(), given)
    }

    /// What a function gives, from these runs of statements, one after another.
    fn block(&mut self, runs: &[&[Statement]]) -> Fact {
        let Some((first, later)) = runs.split_first() else { return Fact::of(Value::None) };
        let Some((statement, rest)) = first.split_first() else { return self.block(later) };
        let rest = [&[rest], later].concat();
        match statement {
            _ if self.fuel == 0 => Fact::unknown(),
            Statement::Return(value) => self.expr(value),
            Statement::Let(Pattern::Slot(Slot::Local(slot)), value) => {
                let value = self.expr(value);
                self.locals.insert(*slot, value.clone());
                value.then(&Need::met(), self.block(&rest))
            }
            Statement::If(arms, otherwise) => self.arms(arms, otherwise, &rest),
            _ => Fact::unknown(),
        }
    }

    fn arms(
        &mut self,
        arms: &[(Expr, Box<[Statement]>)],
        otherwise: &[Statement],
        rest: &[&[Statement]],
    ) -> Fact {
        let Some(((test, body), others)) = arms.split_first().filter(|_| self.fuel > 0) else {
            return self.block(&[&[otherwise], rest].concat());
        };
        let (test, before) = (self.expr(test), self.locals.clone());
        let yes = self.block(&[&[&**body], rest].concat());
        self.locals = before;
        test.choose(yes, self.arms(others, otherwise, rest))
    }
}
