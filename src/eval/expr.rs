//! The value of an expression, and calls of commands and functions.

use ecow::EcoString;

use super::check::wrong_arity;
use super::machine::Machine;
use super::program::{Call, Expr, ExprKind, Function};
use super::quick::Quick;
use crate::base::{Error, Place, Result, Span, interrupt, limit, text};
use crate::runtime::{Args, Body, List, Row, Value, ops};
use crate::syntax::ast::{Operator, Prefix};

impl<'a> Machine<'a> {
    /// Any expression but the few that [`Machine::quick`] deals with itself.
    #[inline(never)]
    pub fn compound(&mut self, expr: &Expr) -> Quick {
        let made = match &expr.kind {
            // By far the commonest in a question about games.
            ExprKind::Command(call)
                if let (Body::Read(read), Some(constants)) =
                    (call.command.body, &call.constants) =>
            {
                read(&self.state.session, &mut Args::new(constants, &call.spans))
            }
            _ => self.rarer_value(expr),
        };
        self.park(made, expr.span)
    }

    #[inline(never)]
    fn rarer_value(&mut self, expr: &Expr) -> Result<Value> {
        match &expr.kind {
            ExprKind::Constant(value) => Ok(value.clone()),
            ExprKind::Variable(slot) => self.read(*slot, expr.span).cloned(),
            ExprKind::Command(call) => self.command(call),
            ExprKind::Chain(..) | ExprKind::Function(..) => self.eval(expr),
            ExprKind::Simple(.., chain) => self.eval(chain),
            ExprKind::Template(parts) => self.template(parts).map(Value::Text),
            ExprKind::List(items) => {
                List::gather(items.iter().map(|item| self.eval(item))).map(Value::from)
            }
            ExprKind::Row(columns, cells) => {
                Row::new(columns.clone(), cells.iter().map(|cell| self.eval(cell))).map(Value::from)
            }
            ExprKind::Field(whole, name) => self.inspect(whole, |whole| ops::field(whole, name)),
            ExprKind::Index(pair) => ops::index(&self.eval(&pair[0])?, &self.eval(&pair[1])?),
            ExprKind::Prefix(Prefix::Minus, operand) => {
                ops::binary(Operator::Minus, &Value::Int(0), &self.eval(operand)?)
            }
            ExprKind::Prefix(_, operand) => Ok((!self.test(operand)?).into()),
            ExprKind::Ever(test, vigil) => self.ever(test, vigil).map(Value::from),
            ExprKind::Pipeline(_) => self.with_flow(expr, |_, flow| flow.into_value()),
        }
    }

    pub fn template(&mut self, parts: &[Expr]) -> Result<EcoString> {
        let values = parts.iter().map(|part| self.eval(part)).collect::<Result<Vec<_>>>()?;
        text::joined(values.iter().map(Value::to_text))
    }

    /// Gives `body` the values of a call's arguments.
    #[inline]
    pub fn with_args<T>(
        &mut self,
        call: &Call,
        body: impl FnOnce(&mut Self, &mut Args) -> Result<T>,
    ) -> Result<T> {
        let (one, several): (_, Vec<_>);
        let values = match (&call.constants, &*call.arguments) {
            (Some(constants), _) => constants,
            (None, [only]) => {
                one = [match self.peek(only) {
                    Some(&Value::Move(san)) => Value::Move(san),
                    Some(value) => value.clone(),
                    None => self.eval(only)?,
                }];
                &one[..]
            }
            (None, arguments) => {
                several =
                    arguments.iter().map(|argument| self.eval(argument)).collect::<Result<_>>()?;
                &several[..]
            }
        };
        body(self, &mut Args::new(values, &call.spans))
    }

    #[inline]
    fn command(&mut self, call: &Call) -> Result<Value> {
        self.with_args(call, |machine, args| machine.perform(call.command.body, args))
    }

    #[inline]
    pub fn perform(&mut self, body: Body, args: &mut Args) -> Result<Value> {
        match body {
            Body::Read(read) => return read(&self.state.session, args),
            Body::Ask(ask) => return ask(&mut self.acting()?, args),
            Body::Act(act) => act(&mut self.acting()?, args)?,
            Body::Edit(edit) => {
                // A refused edit has nothing to remark.
                edit(self.editing()?, args).inspect_err(|_| self.state.session.notes.clear())?;
                self.pass_on_notes()?;
            }
            _ => return Err(Error::new("this can only be part of a pipeline")),
        }
        Ok(Value::None)
    }

    pub fn function(&mut self, index: usize, arguments: &[Expr], span: Span) -> Quick {
        let functions = self.functions;
        let function = match functions.get(index) {
            Some(Some(function))
                if function.parameters == arguments.len()
                    && self.calls < limit::CALLS
                    && interrupt::check().is_ok() =>
            {
                function
            }
            _ => return self.fail(self.uncallable(index, arguments.len()).at(span)),
        };
        let base = self.state.stack.len();
        let is_pushed = match arguments {
            [only] => self.push(only),
            _ => self.push_all(arguments),
        };
        let result = if is_pushed { self.enter(function, base, span) } else { Quick::Failed };
        let stack = &mut self.state.stack;
        while stack.len() > base {
            match stack.pop_if(|value| value.owns_nothing()) {
                Some(plain) => std::mem::forget(plain),
                None => stack.truncate(base),
            }
        }
        result
    }

    #[inline(never)]
    fn push_all(&mut self, arguments: &[Expr]) -> bool {
        arguments.iter().all(|argument| self.push(argument))
    }

    /// Puts an argument's value on the stack, unless it fails.
    #[inline(always)]
    fn push(&mut self, argument: &Expr) -> bool {
        match self.quick(argument) {
            Quick::Int(small) => {
                self.state.stack.extend(std::iter::once_with(|| Value::Int(small)))
            }
            Quick::Failed => return false,
            other => self.push_any(other),
        }
        true
    }

    #[inline(never)]
    fn push_any(&mut self, quick: Quick) {
        let value = self.claim(quick);
        self.state.stack.extend(value);
    }

    /// Runs a function whose arguments lie on the stack from `base`.
    #[inline(always)]
    fn enter(&mut self, function: &'a Function, base: usize, span: Span) -> Quick {
        for _ in function.parameters..function.frame {
            self.state.stack.extend(std::iter::once_with(|| Value::None));
        }
        let caller = (
            std::mem::replace(&mut self.base, base),
            std::mem::replace(&mut self.source, &function.source),
        );
        self.calls += 1;
        let result = self.body(&function.body);
        self.calls -= 1;
        (self.base, self.source) = caller;
        if let Quick::Failed = result {
            self.trace(function, span);
        }
        result
    }

    #[cold]
    #[inline(never)]
    fn trace(&mut self, function: &Function, span: Span) {
        let call = Place { source: self.source.clone(), span };
        let traced = |error: Error| error.within(&function.source).called(&function.name, call);
        self.failure = self.failure.take().map(traced);
    }

    /// The check has passed, but at the prompt a function can be defined anew after its callers.
    #[cold]
    fn uncallable(&self, index: usize, given: usize) -> Error {
        match self.functions.get(index) {
            _ if let Err(interrupted) = interrupt::check() => interrupted,
            Some(Some(function)) if function.parameters != given => {
                wrong_arity(&function.name, function.parameters, given)
            }
            _ => Error::new(format!("calls go more than {} deep", limit::CALLS))
                .hint("does the recursion have an end?"),
        }
    }
}
