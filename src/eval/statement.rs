//! Statements: control flow and assignment.

use super::machine::{Machine, Permit};
use super::program::{Block, Expr, ExprKind, Slot, Statement};
use super::quick::Quick;
use crate::base::{Number, Result, Span, interrupt, text};
use crate::runtime::{Flow, List, Value, ops};
use crate::syntax::ast::Operator;

/// How a statement ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Normal,
    Break,
    Continue,
    Return,
}

impl Machine<'_> {
    /// Runs the body of a function. Its own `if` and `return` are dealt with in the caller's frame,
    /// and the result never leaves the registers.
    #[inline(always)]
    pub fn result_of(&mut self, body: &[Statement]) -> Quick {
        for statement in body {
            let block = match statement {
                Statement::If(arms, otherwise) => match self.choose(arms, otherwise) {
                    Ok(chosen) => chosen,
                    Err(error) => return self.fail(error),
                },
                _ => std::slice::from_ref(statement),
            };
            match block {
                [] => {}
                [Statement::Return(value)] => return self.quick(value),
                _ => match self.block(block) {
                    Ok(Exit::Return) => return self.returned,
                    Ok(_) => {}
                    Err(error) => return self.fail(error),
                },
            }
        }
        self.park(Ok(Value::None), Span::default())
    }

    #[inline(never)]
    pub fn block(&mut self, block: &[Statement]) -> Result<Exit> {
        for statement in block {
            match statement {
                Statement::Let(slot, value) | Statement::Assign(slot, value) => {
                    self.assign(*slot, value)?
                }
                Statement::If(arms, otherwise) => match self.choose(arms, otherwise)? {
                    [] => {}
                    chosen => match self.block(chosen)? {
                        Exit::Normal => {}
                        exit => return Ok(exit),
                    },
                },
                Statement::Return(value) => return self.give(value),
                Statement::Aside(body, span) => {
                    match self.aside(body).map_err(|error| error.at(*span))? {
                        Exit::Normal => {}
                        exit => return Ok(exit),
                    }
                }
                Statement::Show(expr) => self.show(expr).map_err(|error| error.at(expr.span))?,
                Statement::Break => return Ok(Exit::Break),
                Statement::Continue => return Ok(Exit::Continue),
                other => match self.rarer(other)? {
                    Exit::Normal => {}
                    exit => return Ok(exit),
                },
            }
        }
        Ok(Exit::Normal)
    }

    /// Apart from [`Machine::block`], so that every call of a function has a small frame.
    #[inline(never)]
    fn rarer(&mut self, statement: &Statement) -> Result<Exit> {
        match statement {
            Statement::While(test, body) => return self.repeat(test, body),
            Statement::For(slot, items, body) => {
                return self.with_flow(items, |machine, flow| {
                    machine.walk(*slot, flow, body).map_err(|error| error.at(items.span))
                });
            }
            Statement::Movetext(span) => self.movetext(*span).map_err(|error| error.at(*span))?,
            Statement::Assert(claim, message) => self.assert(claim, message.as_deref())?,
            Statement::Quiz(quiz, span) => self.quiz(quiz).map_err(|error| error.at(*span))?,
            _ => return self.block(std::slice::from_ref(statement)),
        }
        Ok(Exit::Normal)
    }

    #[inline(always)]
    fn give(&mut self, value: &Expr) -> Result<Exit> {
        self.returned = self.quick(value);
        match self.returned {
            Quick::Failed => self.claim(Quick::Failed).map(|_| Exit::Return),
            _ => Ok(Exit::Return),
        }
    }

    #[inline(always)]
    fn choose<'b>(
        &mut self,
        arms: &'b [(Expr, Block)],
        otherwise: &'b Block,
    ) -> Result<&'b [Statement]> {
        for (test, body) in arms {
            if self.test(test)? {
                return Ok(body);
            }
        }
        Ok(otherwise)
    }

    #[inline(always)]
    fn assign(&mut self, slot: Slot, expr: &Expr) -> Result<()> {
        let quick = match &expr.kind {
            ExprKind::Chain(first, links) if self.holds_list(slot) => {
                let grown = self.grow(slot, expr, first, links);
                self.park(grown, expr.span)
            }
            ExprKind::Template(parts) => self.lengthen(slot, expr, parts),
            _ => self.quick(expr),
        };
        self.store(slot, quick).map_err(|error| error.at(expr.span))
    }

    #[inline(always)]
    fn store(&mut self, slot: Slot, quick: Quick) -> Result<()> {
        if let Quick::Int(new) = quick
            && let Value::Int(old) = self.place(slot)?
        {
            *old = new;
            return Ok(());
        }
        self.store_any(slot, quick)
    }

    #[inline(never)]
    fn store_any(&mut self, slot: Slot, quick: Quick) -> Result<()> {
        *self.place(slot)? = self.claim(quick)?;
        Ok(())
    }

    #[inline(always)]
    fn holds_list(&self, slot: Slot) -> bool {
        match slot {
            Slot::Local(slot) => matches!(self.state.stack[self.base + slot], Value::List(_)),
            Slot::Global(slot) => matches!(self.state.globals[slot], Some(Value::List(_))),
        }
    }

    /// `$list = $list + [$item]`. The variable lets go of its list, so that it grows in place.
    #[inline(never)]
    fn grow(
        &mut self,
        slot: Slot,
        sum: &Expr,
        first: &Expr,
        links: &[(Operator, Expr)],
    ) -> Result<Value> {
        if links.iter().any(|(operator, _)| *operator != Operator::Plus) {
            return self.eval(sum);
        }
        let terms = std::iter::once(first).chain(links.iter().map(|(_, term)| term));
        let terms = terms.map(|term| self.eval(term)).collect::<Result<Vec<_>>>()?;
        let lists: Option<Vec<_>> = terms
            .iter()
            .map(|term| if let Value::List(list) = term { Some(list.clone()) } else { None })
            .collect();
        let joined = match lists {
            None => terms[1..]
                .iter()
                .try_fold(terms[0].clone(), |sum, term| ops::binary(Operator::Plus, &sum, term)),
            Some(lists) => List::ensure_joinable(&lists).and_then(|()| {
                drop(terms);
                *self.place(slot)? = Value::None;
                lists.into_iter().try_fold(List::gather([])?, List::join).map(Value::from)
            }),
        };
        joined.map_err(|error| error.at(sum.span))
    }

    /// The same for `$text = "$text…"`.
    #[inline(never)]
    fn lengthen(&mut self, slot: Slot, template: &Expr, parts: &[Expr]) -> Quick {
        let (mut whole, rest) = match parts {
            [first @ Expr { kind: ExprKind::Variable(own), .. }, rest @ ..]
                if *own == slot
                    && let Some(Value::Text(old)) = self.peek(first) =>
            {
                (old.clone(), rest)
            }
            _ => return self.compound(template),
        };
        let made = self.template(rest).and_then(|more| {
            text::ensure_fits(whole.len() + more.len())?;
            *self.place(slot)? = Value::None;
            whole.push_str(&more);
            Ok(Value::Text(whole))
        });
        self.park(made, template.span)
    }

    fn repeat(&mut self, test: &Expr, body: &Block) -> Result<Exit> {
        while self.test(test)? {
            if let Some(exit) = self.turn(body).map_err(|error| error.at(test.span))? {
                return Ok(exit);
            }
        }
        Ok(Exit::Normal)
    }

    /// One turn of a loop. Gives how the loop ends, if this turn ends it.
    #[inline(always)]
    fn turn(&mut self, body: &Block) -> Result<Option<Exit>> {
        interrupt::check()?;
        Ok(match self.block(body)? {
            Exit::Normal | Exit::Continue => None,
            Exit::Break => Some(Exit::Normal),
            Exit::Return => Some(Exit::Return),
        })
    }

    fn walk(&mut self, slot: Slot, flow: Flow, body: &Block) -> Result<Exit> {
        match &flow {
            Flow::Value(Value::List(list))
                if let Some(items) = list.as_items()
                    && items.front().and_then(Value::as_view).is_none() =>
            {
                return self.each(items, body, |machine, item| {
                    machine.place(slot).map(|place| place.clone_from(item))
                });
            }
            Flow::Value(Value::List(list))
                if let Some((Number::Small(first), Number::Small(last))) = list.bounds() =>
            {
                return self.each(first..=last, body, |machine, number| {
                    machine.store(slot, Quick::Int(number))
                });
            }
            _ => {}
        }
        let mut items = flow.into_stream(self.faults())?;
        while let Some(item) = items.next().transpose()? {
            let is_game = item.as_view().is_some();
            *self.place(slot)? = item;
            let turned = self.turn(body);
            // A game that the body finds faulty is left out, as it would be by a stage.
            if let Some(exit) =
                if is_game { items.sift(turned).unwrap_or(Ok(None)) } else { turned }?
            {
                return Ok(exit);
            }
        }
        Ok(Exit::Normal)
    }

    /// A loop over plain items, which needs none of a stream's machinery.
    #[inline(never)]
    fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        body: &Block,
        bind: impl Fn(&mut Self, T) -> Result<()>,
    ) -> Result<Exit> {
        for item in items {
            bind(self, item)?;
            if let Some(exit) = self.turn(body)? {
                return Ok(exit);
            }
        }
        Ok(Exit::Normal)
    }

    #[inline(never)]
    fn aside(&mut self, body: &Block) -> Result<Exit> {
        let saved = self.state.session.save()?;
        let exit = self.permitting(self.permit.max(Permit::Edit), |machine| machine.block(body));
        self.state.session.restore(saved);
        exit
    }

    fn movetext(&mut self, span: Span) -> Result<()> {
        let source = self.source;
        self.editing()?.play_text(source.text(), span.range().start)?;
        self.pass_on_notes()
    }
}
