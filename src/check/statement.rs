//! The check of statements: each stands where it may, and each variable gets its slot.

use super::tree::{Assignment, Block, Expr, ExprKind, Pattern, Slot, Statement};
use super::{Checker, hints};
use crate::base::{Error, Span, interrupt};
use crate::runtime::Value;
use crate::syntax::ast::{self, Binding, Name, Operator, Quiz, Solution, StatementKind};
use crate::syntax::word;

impl Checker<'_> {
    pub(super) fn block(&mut self, block: ast::Block) -> Block {
        self.scoped(|checker| {
            let inner = |statement| {
                checker.refuse_inner_load(&statement);
                checker.statement(statement)
            };
            block.into_iter().filter_map(inner).collect()
        })
    }

    pub(super) fn statement(&mut self, statement: ast::Statement) -> Option<Statement> {
        interrupt::check().ok()?;
        let (span, first_fault) = (statement.span, self.faults.len());
        self.poison(&statement, "let");
        self.refuse_misplaced(&statement);
        let checked = self.resolve(statement.kind, span);
        // However many faults the words of a sentence make, what they need is quotes.
        if self.faults.len() > first_fault
            && let Some(hint) = hints::unquoted_prose(self.source.slice(span))
        {
            let first = self.faults.drain(first_fault..).next();
            self.faults.extend(first.map(|fault| fault.hint(hint)));
        }
        checked
    }

    /// Notes the names that follow this keyword in a statement that could not be read.
    pub(super) fn poison(&mut self, statement: &ast::Statement, keyword: &str) {
        if let StatementKind::Faulty(_) = statement.kind {
            let words = self.source.slice(statement.span).split(|c| !word::is_name_char(c));
            let words = words.filter(|word| !word.is_empty());
            let pairs = words.clone().zip(words.skip(1));
            for (_, name) in pairs.filter(|(before, _)| before.eq_ignore_ascii_case(keyword)) {
                self.poisoned.add(name);
            }
        }
    }

    fn refuse_misplaced(&mut self, statement: &ast::Statement) {
        let cause = match &statement.kind {
            StatementKind::Break if self.frame.loops == 0 => "this `break` is not inside a loop",
            StatementKind::Continue if self.frame.loops == 0 => {
                "this `continue` is not inside a loop"
            }
            StatementKind::Return(_) if !self.frame.is_function => {
                "this `return` is not inside a function"
            }
            StatementKind::Test(..) => "a `test` can stand only at the top level",
            StatementKind::Def(function) => {
                self.poisoned.add(&function.name.text);
                "a function can be defined only at the top level"
            }
            _ => return,
        };
        self.fault(Error::new(cause), statement.span);
    }

    /// In a `test`, a comparison on its own would only be shown, and the test pass.
    pub(super) fn refuse_unasserted(&mut self, body: &Block) {
        for statement in body {
            if let Statement::Show(Expr { kind: ExprKind::Chain(_, links), span }) = statement
                && links[0].0.binding() == Binding::Comparison
            {
                let error = Error::new("this is only shown, and cannot make the test fail");
                self.fault(error.hint("put `assert` before it"), *span);
            }
        }
    }

    fn resolve(&mut self, kind: StatementKind, span: Span) -> Option<Statement> {
        Some(match kind {
            StatementKind::Movetext => Statement::Movetext(span, self.movetext(span)),
            StatementKind::Expr(expr) => Statement::Show(self.shown(expr)),
            StatementKind::Let(pattern, value) => {
                // The value cannot see the variable that it is for.
                let value = self.expr(value);
                Statement::Let(self.pattern(pattern), value)
            }
            StatementKind::Assign { target, operator, value } => {
                Statement::Assign(self.assignment(target, operator, value)?.into())
            }
            StatementKind::If(arms, otherwise) => {
                let arms = arms.into_iter().map(|(test, body)| (self.expr(test), self.block(body)));
                Statement::If(arms.collect(), self.block(otherwise))
            }
            StatementKind::While(test, body) => {
                Statement::While(self.expr(test), self.loop_body(body))
            }
            StatementKind::For(pattern, items, body) => {
                let items = self.expr(items);
                self.scoped(|checker| {
                    Statement::For(checker.pattern(pattern), items, checker.loop_body(body))
                })
            }
            StatementKind::Aside(body) => Statement::Aside(self.block(body), span),
            StatementKind::Break => Statement::Break,
            StatementKind::Continue => Statement::Continue,
            StatementKind::Return(Some(value)) => Statement::Return(self.expr(value)),
            StatementKind::Return(None) => {
                Statement::Return(Expr { kind: ExprKind::Constant(Value::None), span })
            }
            StatementKind::Assert(claim, message) => {
                Statement::Assert(self.expr(claim), message.map(|text| self.expr(*text).into()))
            }
            StatementKind::Quiz(quiz) => {
                Statement::Quiz(self.quiz(*quiz).into(), span, self.letters_at(span))
            }
            StatementKind::Try { body, error, handler } => {
                let body = self.block(body);
                self.scoped(|checker| {
                    let error = error.map(|name| checker.declare_variable(&name));
                    Statement::Try { body, error, handler: checker.block(handler) }
                })
            }
            StatementKind::Def(_) | StatementKind::Test(..) => return None,
            StatementKind::Faulty(error) => {
                self.fault(error, span);
                return None;
            }
        })
    }

    fn pattern(&mut self, pattern: ast::Pattern) -> Pattern {
        match pattern {
            ast::Pattern::Name(name) => Pattern::Slot(self.declare_variable(&name)),
            ast::Pattern::List(parts, span) => {
                Pattern::List(parts.into_iter().map(|part| self.pattern(part)).collect(), span)
            }
        }
    }

    fn assignment(
        &mut self,
        mut target: ast::Expr,
        operator: Option<Operator>,
        value: ast::Expr,
    ) -> Option<Assignment> {
        let (whole, mut keys) = (target.span, Vec::new());
        let name = loop {
            let key;
            (target, key) = match target.kind {
                ast::ExprKind::Index(inner, key) => (*inner, self.expr(*key)),
                ast::ExprKind::Field(inner, Name { text, span }) => {
                    (*inner, Expr { kind: ExprKind::Constant(text.into()), span })
                }
                ast::ExprKind::Variable(name) => break name,
                _ => return None,
            };
            keys.insert(0, key);
        };
        let bare = Span::new(target.span.range().start + 1, target.span.range().end);
        let (variable, value) = (self.variable(&name, bare), self.expr(value));
        if self.frame.is_sealed_off(variable?) {
            let error =
                Error::new(format!("this block runs on all cores, and cannot change `${name}`"));
            self.fault(error.hint("use a `for` loop"), target.span);
        }
        Some(Assignment { variable: variable?, keys, operator, value, spans: [target.span, whole] })
    }

    fn declare_variable(&mut self, name: &Name) -> Slot {
        match self.frame.blocks {
            0 => self.names.declare(&name.text),
            _ => Slot::Local(self.frame.declare(&name.text)),
        }
    }

    fn loop_body(&mut self, body: ast::Block) -> Block {
        self.frame.loops += 1;
        let body = self.block(body);
        self.frame.loops -= 1;
        body
    }

    fn quiz(&mut self, Quiz { question, hint, solution }: Quiz<ast::Expr>) -> Quiz<Expr> {
        Quiz {
            question: self.expr(question),
            hint: hint.map(|hint| self.expr(hint)),
            solution: match solution {
                Solution::Movetext(span) => {
                    self.movetext(span);
                    Solution::Movetext(span)
                }
                Solution::Moves(moves) => Solution::Moves(self.expr(moves)),
            },
        }
    }
}
