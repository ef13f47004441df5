//! The value of an expression, and calls of commands and functions.

use super::check::wrong_arity;
use super::machine::Machine;
use super::program::{Call, Expr, ExprKind, Slot};
use super::stack;
use super::statement::Exit;
use crate::base::{Error, Place, Result, Span, interrupt, limit, text};
use crate::runtime::{Args, Body, List, Row, Value, ops};
use crate::syntax::ast::{Operator, Prefix};

impl Machine<'_> {
    /// The commonest kinds are dealt with in the caller, which saves most calls.
    #[inline(always)]
    pub fn eval(&mut self, expr: &Expr) -> Result<Value> {
        match (self.peek(expr), &expr.kind) {
            (Some(&Value::Int(small)), _) => Ok(Value::Int(small)),
            (_, ExprKind::Chain(first, links)) => self.chain(first, links, expr.span),
            (_, ExprKind::Function(index, arguments)) => {
                self.function(*index, arguments, expr.span)
            }
            _ => self.compound(expr),
        }
    }

    /// The value of a constant or a variable, where it lies.
    #[inline(always)]
    fn peek<'v>(&'v self, expr: &'v Expr) -> Option<&'v Value> {
        match &expr.kind {
            ExprKind::Constant(value) => Some(value),
            ExprKind::Variable(Slot::Local(slot)) => self.state.stack.get(self.base + slot),
            ExprKind::Variable(Slot::Global(slot)) => self.state.globals.get(*slot)?.as_ref(),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn test(&mut self, expr: &Expr) -> Result<bool> {
        match self.eval(expr)? {
            Value::Bool(truth) => Ok(truth),
            value => Ok(value.is_true()),
        }
    }

    #[inline(never)]
    fn compound(&mut self, expr: &Expr) -> Result<Value> {
        let value = match &expr.kind {
            ExprKind::Constant(value) => return Ok(value.clone()),
            ExprKind::Variable(slot) => return self.read(*slot, expr.span).cloned(),
            ExprKind::Command(call) => self.command(call),
            ExprKind::Chain(..) | ExprKind::Function(..) => self.eval(expr),
            ExprKind::Template(parts) => self.template(parts),
            ExprKind::List(items) => {
                List::gather(items.iter().map(|item| self.eval(item))).map(Value::from)
            }
            ExprKind::Row(columns, cells) => {
                Row::new(columns.clone(), cells.iter().map(|cell| self.eval(cell))).map(Value::from)
            }
            ExprKind::Field(value, name) => ops::field(&self.eval(value)?, name),
            ExprKind::Index(pair) => ops::index(&self.eval(&pair[0])?, &self.eval(&pair[1])?),
            ExprKind::Prefix(Prefix::Minus, operand) => {
                ops::binary(Operator::Minus, &Value::Int(0), &self.eval(operand)?)
            }
            ExprKind::Prefix(_, operand) => Ok((!self.test(operand)?).into()),
            ExprKind::Ever(test, vigil) => self.ever(test, vigil).map(Value::from),
            ExprKind::Pipeline(_) => self.with_flow(expr, |_, flow| flow.into_value()),
        };
        value.map_err(|error| error.at(expr.span))
    }

    fn template(&mut self, parts: &[Expr]) -> Result<Value> {
        let values = parts.iter().map(|part| self.eval(part)).collect::<Result<Vec<_>>>()?;
        text::joined(values.iter().map(Value::to_text)).map(Value::Text)
    }

    fn chain(&mut self, first: &Expr, links: &[(Operator, Expr)], span: Span) -> Result<Value> {
        let mut left = self.eval(first)?;
        for (operator, operand) in links {
            if matches!(operator, Operator::And | Operator::Or)
                && left.is_true() == (*operator == Operator::Or)
            {
                return Ok(Value::Bool(*operator == Operator::Or));
            }
            let right = self.eval(operand)?;
            if let (Value::Int(a), Value::Int(b)) = (&left, &right)
                && let Some(result) = ops::on_ints(*operator, *a, *b)
            {
                // Small numbers own nothing, and looking for what to drop is half the cost of a sum.
                std::mem::forget((std::mem::replace(&mut left, result), right));
                continue;
            }
            left = ops::binary(*operator, &left, &right)
                .map_err(|error| error.at(span.to(operand.span)))?;
        }
        Ok(left)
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
                one = [self.eval(only)?];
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

    fn function(&mut self, index: usize, arguments: &[Expr], span: Span) -> Result<Value> {
        let functions = self.functions;
        let function = match functions.get(index) {
            Some(Some(function))
                if function.parameters == arguments.len() && self.calls < limit::CALLS =>
            {
                function
            }
            _ => return Err(self.uncallable(index, arguments.len()).at(span)),
        };
        interrupt::check().map_err(|error| error.at(span))?;
        let base = self.state.stack.len();
        for argument in arguments {
            let value = self.eval(argument).inspect_err(|_| self.state.stack.truncate(base))?;
            self.state.stack.push(value);
        }
        if function.frame > arguments.len() {
            self.state.stack.resize(base + function.frame, Value::None);
        }
        let caller = (
            std::mem::replace(&mut self.base, base),
            std::mem::replace(&mut self.source, &function.source),
        );
        self.calls += 1;
        let exit = stack::with_room(|| self.block(&function.body));
        self.calls -= 1;
        (self.base, self.source) = caller;
        self.state.stack.truncate(base);
        match exit {
            Ok(Exit::Return) => Ok(std::mem::take(&mut self.returned)),
            Ok(_) => Ok(Value::None),
            Err(error) => Err(error
                .within(&function.source)
                .called(&function.name, Place { source: self.source.clone(), span })),
        }
    }

    /// The check has passed, but at the prompt a function can be defined anew after its callers.
    #[cold]
    fn uncallable(&self, index: usize, given: usize) -> Error {
        match self.functions.get(index) {
            Some(Some(function)) if function.parameters != given => {
                wrong_arity(&function.name, function.parameters, given)
            }
            _ => Error::new(format!("calls go more than {} deep", limit::CALLS))
                .hint("does the recursion have an end?"),
        }
    }
}
