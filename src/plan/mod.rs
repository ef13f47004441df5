//! The one planner. From a test and the values of its variables it works out what a game or a
//! position must be like to pass, so that the storage and a walk can pass over the rest.
//!
//! It looks through variables and functions, and learns of commands only what they declare. A
//! test that may fail ends what it draws from the tests after it, so no error is ever hidden.

mod need;

use std::sync::Arc;

use need::Need;
pub use need::Target;
use rustc_hash::FxHashMap;

use crate::check::tree::{Action, Call, Expr, ExprKind, Function, Pass, Pattern, Slot, Statement};
use crate::game::GameFilter;
use crate::runtime::ops::Field;
use crate::runtime::{
    Args, Body, Claim, Command, Condition, Kind, List, Quantifier, Reads, Session, Value, Watch,
    ops,
};
use crate::syntax::ast::{Binding, Operator};

/// What is known of an expression without its game.
#[derive(Clone)]
struct Fact {
    subject: Subject,
    kind: Kind,
    /// What its being false, and its being true, takes.
    needs: [Need; 2],
    can_fail: bool,
    /// Whether it may come upon a fault in the game's moves.
    reads_moves: bool,
}

#[derive(Clone)]
enum Subject {
    Unknown,
    Value(Value),
    /// The answer of a command to these arguments.
    Answer(&'static Command, Vec<Value>),
    /// A field of the answer of a command that takes no argument.
    Part(&'static Command, Field),
    /// The game that is being asked about, and a tag of it.
    Item,
    Tag(Value),
}

impl Fact {
    fn unknown() -> Fact {
        let needs = [Need::nothing(), Need::nothing()];
        Fact {
            subject: Subject::Unknown,
            kind: Kind::Any,
            needs,
            can_fail: true,
            reads_moves: true,
        }
    }

    fn certain(subject: Subject, kind: Kind) -> Fact {
        Fact { subject, kind, can_fail: false, reads_moves: false, ..Fact::unknown() }
    }

    fn of(value: Value) -> Fact {
        let (kind, truth) = (Kind::of(&value), value.is_true());
        let mut fact = Fact::certain(Subject::Value(value), kind);
        fact.needs[usize::from(!truth)] = Need::impossible();
        fact
    }

    /// What is known of `next`, when it is worked out only after this and if this `needs` so much.
    fn then(&self, needs: &Need, next: Fact) -> Fact {
        let after = |need: &Need| match self.can_fail {
            true => needs.clone(),
            false => needs.and(&if self.reads_moves { need.or_faulty() } else { need.clone() }),
        };
        // Where `next` fails, neither answer is given, and yet the game must not be passed over.
        let needs = [after(&next.needs[0]), after(&next.needs[1])];
        let (can_fail, reads_moves) =
            (self.can_fail || next.can_fail, self.reads_moves || next.reads_moves);
        Fact { needs, can_fail, reads_moves, ..next }
    }

    /// `if self { yes } else { no }`, as far as its truth goes.
    fn choose(&self, yes: Fact, no: Fact) -> Fact {
        // What it takes to be true covers its failures too.
        let (yes, no) = (
            self.then(&self.needs[1], yes),
            Fact { can_fail: false, ..self.clone() }.then(&self.needs[0], no),
        );
        Fact {
            needs: [0, 1].map(|truth| yes.needs[truth].or(&no.needs[truth])),
            can_fail: yes.can_fail || no.can_fail,
            reads_moves: yes.reads_moves || no.reads_moves,
            ..Fact::unknown()
        }
    }
}

pub struct Planner<'a> {
    session: &'a Session,
    functions: &'a [Option<Arc<Function>>],
    /// The value of a variable where the test stands.
    variable: &'a dyn Fn(Slot) -> Option<Value>,
    /// The variables that the plan rests on.
    pub inputs: Vec<(Slot, Value)>,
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
        variable: &'a dyn Fn(Slot) -> Option<Value>,
    ) -> Planner<'a> {
        Planner {
            session,
            functions,
            variable,
            inputs: Vec::new(),
            locals: FxHashMap::default(),
            depth: 0,
            fuel: 500,
        }
    }

    /// What a position must show for the test to hold there.
    pub fn target(&mut self, test: &Expr) -> Option<Target> {
        self.expr(test).needs[1].target()
    }

    /// What a game must be like for the pass to make anything of it.
    pub fn filter(&mut self, pass: &Pass, ending: Option<&[Value]>) -> GameFilter {
        self.locals.insert(pass.it, Fact::certain(Subject::Item, Kind::Game));
        let mut passed = Fact::of(true.into());
        for step in &pass.steps {
            let next = match &step.action {
                Action::Where(test) => self.expr(test),
                Action::Find(test) => self.quantified(Quantifier::Ever, test),
                Action::Positions { with_variations: false } => {
                    Fact { reads_moves: true, ..Fact::of(true.into()) }
                }
                _ => return passed.needs[1].filter(),
            };
            let next = Fact { needs: next.needs.each_ref().map(Need::somewhere), ..next };
            passed = passed.then(&passed.needs[1], next);
        }
        if let (Some(call), Some(arguments)) = (&pass.ending, ending) {
            passed = passed.then(&passed.needs[1], self.answer(call.command, arguments.to_vec()));
        }
        passed.needs[1].filter()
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
                    subject: Subject::Answer(command, arguments),
                    kind: Kind::Move,
                    can_fail: false,
                    ..
                } if arguments.is_empty()
                    && let Some(kind) = field.kind_in_move() =>
                {
                    self.claimed(Fact {
                        reads_moves: true,
                        ..Fact::certain(Subject::Part(command, field.clone()), kind)
                    })
                }
                _ => Fact::unknown(),
            },
            ExprKind::Index(pair) => {
                self.computed(&**pair, |pair| ops::index(&pair[0], &pair[1]).ok())
            }
            ExprKind::List(items) => self.computed(items, |items| {
                Some(List::gather(items.into_iter().map(Ok)).ok()?.into())
            }),
            ExprKind::Template(parts) => self.computed(parts, |parts| {
                let mut text = String::new();
                parts
                    .iter()
                    .try_for_each(|part| ops::write_text(&mut text, part))
                    .ok()
                    .map(|()| text.into())
            }),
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
        let value = match slot {
            Slot::Local(slot) if let Some(known) = self.locals.get(&slot) => return known.clone(),
            Slot::Local(_) if self.depth > 0 => None,
            _ => (self.variable)(slot),
        };
        // A long list is of no use here, and to hold it would keep it from being changed in place.
        let is_plain =
            |value: &Value| !value.is_none() && (value.owns_nothing() || value.as_text().is_some());
        match value {
            Some(value)
                if is_plain(&value)
                    || matches!(&value, Value::List(list) if list.count() <= 64 && list.iter().all(|item| is_plain(&item))) =>
            {
                self.inputs.push((slot, value.clone()));
                Fact::of(value)
            }
            value => Fact { can_fail: value.is_none(), reads_moves: false, ..Fact::unknown() },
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

    fn link(&mut self, left: Fact, operator: Operator, right: Fact) -> Fact {
        match (operator, &left.subject, &right.subject) {
            (Operator::And, ..) => return left.choose(right, Fact::of(false.into())),
            (Operator::Or, ..) => return left.choose(Fact::of(true.into()), right),
            _ if left.can_fail || right.can_fail => return Fact::unknown(),
            (Operator::Power | Operator::Range, ..) => {}
            (_, Subject::Value(a), Subject::Value(b)) => {
                return ops::binary(operator, a, b).map_or(Fact::unknown(), Fact::of);
            }
            _ => {}
        }
        let is_number = |fact: &Fact| matches!(fact.kind, Kind::Number | Kind::Count);
        let is_list = |fact: &Fact| matches!(fact.kind, Kind::List | Kind::Squares);
        let is_fraction = |fact: &Fact| matches!(fact.subject, Subject::Value(Value::Fraction(_)));
        let is_text = |fact: &Fact| matches!(fact.kind, Kind::Text) || fact.tag_name().is_some();
        let (kind, is_safe) = match operator {
            Operator::Equal | Operator::Unequal => {
                (Kind::Truth, !is_fraction(&left) && !is_fraction(&right))
            }
            Operator::In | Operator::NotIn => (Kind::Truth, is_list(&right)),
            Operator::Like => (Kind::Truth, is_text(&left) && is_text(&right)),
            Operator::Contains => {
                (Kind::Truth, is_list(&left) || is_text(&left) && is_text(&right))
            }
            Operator::Plus | Operator::Minus if is_number(&left) => {
                (Kind::Number, is_number(&right))
            }
            Operator::Intersect | Operator::Minus => (left.kind, is_list(&left) && is_list(&right)),
            _ => (
                Kind::Truth,
                operator.binding() == Binding::Comparison && is_number(&left) && is_number(&right),
            ),
        };
        let needs = [false, true].map(|truth| match (truth, operator) {
            (true, Operator::Unequal | Operator::NotIn) => Need::nothing(),
            (true, _) => self.compared(&left, operator, &right),
            (false, Operator::Unequal) => self.compared(&left, Operator::Equal, &right),
            (false, Operator::NotIn) => self.compared(&left, Operator::In, &right),
            (false, _) => Need::nothing(),
        });
        let reads_moves = left.reads_moves || right.reads_moves;
        Fact { subject: Subject::Unknown, kind, needs, can_fail: !is_safe, reads_moves }
    }

    /// What it takes for the comparison to hold.
    fn compared(&self, left: &Fact, operator: Operator, right: &Fact) -> Need {
        match (operator, &left.subject, &right.subject) {
            (Operator::In, _, Subject::Value(Value::List(list))) if list.count() <= 64 => {
                let each =
                    list.iter().map(|item| self.compared(left, Operator::Equal, &Fact::of(item)));
                each.fold(Need::impossible(), |any, one| any.or(&one))
            }
            (Operator::Equal, _, Subject::Value(Value::Bool(truth))) => {
                left.needs[usize::from(*truth)].clone()
            }
            (_, _, Subject::Value(value)) if value.is_none() => Need::nothing(),
            (_, subject, Subject::Value(value)) => {
                self.implied(subject, Claim::Compares(operator, value))
            }
            (_, Subject::Value(_), _) if let Some(turned) = turned(operator) => {
                self.compared(right, turned, left)
            }
            // Two facts are equal only if a game has both.
            (Operator::Equal, a, b) if left.is_fact() && right.is_fact() => {
                self.implied(a, Claim::IsThere).and(&self.implied(b, Claim::IsThere))
            }
            _ => Need::nothing(),
        }
    }

    fn implied(&self, subject: &Subject, claim: Claim) -> Need {
        let passes = |value: &Value| match claim {
            Claim::Compares(operator, other) => ops::holds(operator, value, other).unwrap_or(true),
            Claim::IsTrue => value.is_true(),
            _ => true,
        };
        let condition = match subject {
            Subject::Part(command, field) => {
                field.moves_where(&passes).zip(command.implies).and_then(|(moves, implies)| {
                    implies(self.session, &mut Args::new(&[], &[]), Claim::IsAmong(moves))
                })
            }
            Subject::Tag(name) => name.as_text().and_then(|name| Condition::of_tag(name, claim)),
            Subject::Answer(command, arguments) => command
                .implies
                .and_then(|implies| implies(self.session, &mut Args::new(arguments, &[]), claim)),
            _ => None,
        };
        condition.map_or(Need::nothing(), Need::from)
    }

    /// The same fact, with what its subject says of being true.
    fn claimed(&self, mut fact: Fact) -> Fact {
        fact.needs[1] = self.implied(&fact.subject, Claim::IsTrue);
        fact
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
        match arguments.iter().enumerate().map(prepared).collect::<Option<Vec<_>>>() {
            // Bad arguments fail in any game at all, and so in the session's.
            Some(values)
                if call.command.implies.is_some()
                    && read(self.session, &mut Args::new(&values, &[]))
                        .is_err_and(|error| !error.is_about_game()) =>
            {
                Fact::unknown()
            }
            Some(values) => self.answer(call.command, values),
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
            command.implies.is_none() || !matches!(command.reads, Reads::Always(Watch::TAGS));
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
            Quantifier::Ever | Quantifier::Later => need.somewhere(),
            Quantifier::Stays => need,
            Quantifier::Either => need.or(&need.mirrored()),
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
        Fact { reads_moves, ..Fact::of(true.into()) }.then(&Need::nothing(), given)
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
                value.then(&Need::nothing(), self.block(&rest))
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

impl Fact {
    /// The name of the tag that it is.
    fn tag_name(&self) -> Option<&str> {
        match &self.subject {
            Subject::Tag(name) => name.as_text(),
            Subject::Answer(command, arguments)
                if matches!(command.parameter(0)?.kind, Kind::TagName) =>
            {
                arguments.first()?.as_text()
            }
            _ => None,
        }
    }

    /// Whether it is a fact about a game, which is missing where the game lacks it.
    fn is_fact(&self) -> bool {
        match &self.subject {
            Subject::Answer(command, _) => {
                (command.implies.is_some() || matches!(command.returns, Kind::Colour))
                    && matches!(command.reads, Reads::Always(Watch::TAGS))
            }
            subject => matches!(subject, Subject::Tag(_)),
        }
    }
}

/// The operator that says the same with its sides changed over.
fn turned(operator: Operator) -> Option<Operator> {
    use Operator::*;
    [(Equal, Equal), (Less, Greater), (AtMost, AtLeast), (In, Contains)]
        .into_iter()
        .find_map(|(a, b)| (operator == a).then_some(b).or((operator == b).then_some(a)))
}
