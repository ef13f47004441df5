//! The check before a run: statements, definitions, and the scripts that a script loads.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::program::{Block, Expr, ExprKind, Function, Part, Program, Slot, Statement};
use super::scope::{Frame, Names};
use crate::base::{Error, Result, Source, Span, bail, file, interrupt, limit};
use crate::commands;
use crate::notation::movetext;
use crate::runtime::Value;
use crate::syntax::ast::{self, Name, Quiz, Solution, StatementKind};
use crate::syntax::{self, word};

pub struct Checker<'a> {
    pub names: &'a mut Names,
    pub frame: Frame,
    pub source: Arc<Source>,
    pub faults: Vec<Error>,
    /// The scripts that are being loaded, outermost first.
    loading: Vec<PathBuf>,
    /// Scripts that the run itself will write, and which therefore cannot be followed now.
    pub saved: Vec<PathBuf>,
    /// At the prompt, the path of a script may be computed.
    is_typed: bool,
}

/// The program, or all its faults in order.
pub fn check(
    source: Source,
    names: &mut Names,
    loading: &[PathBuf],
    is_typed: bool,
) -> Result<Program, Vec<Error>> {
    let (source, loading) = (Arc::new(source), loading.to_vec());
    let mut checker = Checker {
        names,
        frame: Frame::default(),
        source,
        faults: Vec::new(),
        loading,
        saved: Vec::new(),
        is_typed,
    };
    let program = checker.program();
    if checker.faults.is_empty() { Ok(program) } else { Err(checker.faults) }
}

/// The text of a script that is to be loaded from within those in `loading`.
pub fn read_script(path: &Path, loading: &[PathBuf]) -> Result<Source> {
    if loading.iter().any(|outer| file::is_same(outer, path)) {
        bail!("{} would load itself, in a cycle", path.display());
    }
    if loading.len() >= limit::NESTING {
        bail!("scripts load one another more than {} deep", limit::NESTING);
    }
    file::read(path)
}

pub fn is_script(path: &str) -> bool {
    file::extension(path.as_ref()) == "chs"
}

impl Checker<'_> {
    pub fn fault(&mut self, error: Error, span: Span) {
        self.faults.push(error.at(span).within(&self.source));
    }

    fn program(&mut self) -> Program {
        let statements = syntax::parse(self.source.text());
        self.loading.extend(self.source.path().map(Path::to_owned));
        let first_fault = self.faults.len();
        self.foresee(&statements);
        let (mut parts, mut definitions) = (Vec::new(), Vec::new());
        for ast::Statement { kind, span } in statements {
            match kind {
                StatementKind::Def(name, parameters, body) => {
                    definitions.push((name, parameters, body))
                }
                kind => parts.extend(self.part(kind, span).map(|part| (part, span))),
            }
        }
        // Functions come last, so that they see every top-level variable.
        for (name, parameters, body) in definitions {
            self.function(name, &parameters, body);
        }
        self.order_faults(first_fault);
        self.loading.truncate(self.loading.len() - usize::from(self.source.path().is_some()));
        Program { source: self.source.clone(), parts, frame: self.frame.size }
    }

    /// Puts this script's faults in the order of its text, after those of the scripts it loads.
    fn order_faults(&mut self, first: usize) {
        let own_place =
            |fault: &Error| fault.place().filter(|place| Arc::ptr_eq(&place.source, &self.source));
        self.faults[first..]
            .sort_by_key(|fault| own_place(fault).map(|place| place.span.range().start));
    }

    /// Declares the functions, which may be called before they stand.
    fn foresee(&mut self, statements: &[ast::Statement]) {
        let mut defined = rustc_hash::FxHashSet::default();
        for statement in statements {
            let StatementKind::Def(name, parameters, _) = &statement.kind else { continue };
            let key = name.text.to_lowercase();
            let objection = match &name.text {
                text if commands::called(text).next().is_some() => "is the name of a command",
                text if word::is_keyword(text) => "is a keyword",
                text if movetext::starts(text.as_bytes()) => "would be read as a move",
                _ if !defined.insert(key.clone()) => "is defined twice",
                _ => {
                    self.names.arities.insert(key, parameters.len());
                    continue;
                }
            };
            self.fault(
                Error::new(format!("`{}` {objection}", name.text))
                    .hint("give the function another name"),
                name.span,
            );
        }
    }

    fn function(&mut self, name: Name, parameters: &[Name], body: ast::Block) {
        let outer = std::mem::replace(&mut self.frame, Frame::of_function());
        for parameter in parameters {
            if self.frame.find(&parameter.text).is_some() {
                self.fault(
                    Error::new(format!("two parameters are called `{}`", parameter.text)),
                    parameter.span,
                );
            }
            self.frame.declare(&parameter.text);
        }
        let body = self.block(body);
        let frame = std::mem::replace(&mut self.frame, outer).size;
        if let Some(index) = self.names.arities.get_index_of(&name.text.to_lowercase()) {
            let (parameters, source) = (parameters.len(), self.source.clone());
            self.names.define(index, Function { name: name.text, parameters, frame, body, source });
        }
    }

    fn part(&mut self, kind: StatementKind, span: Span) -> Option<Part> {
        let StatementKind::Expr(ast::Expr { kind: ast::ExprKind::Call(name, arguments), .. }) =
            &kind
        else {
            return self.statement(kind, span).map(Part::Statement);
        };
        if !name.text.eq_ignore_ascii_case("load") || arguments.len() != 1 {
            return self.statement(kind, span).map(Part::Statement);
        }
        let is_deferred = match &arguments[0].kind {
            ast::ExprKind::Word(path) | ast::ExprKind::Text(path) if is_script(path) => {
                if !self.saved.contains(&file::expand(path)) {
                    let followed = self.follow(path);
                    return followed
                        .map_err(|error| self.fault(error, arguments[0].span))
                        .ok()
                        .map(Part::Script);
                }
                true
            }
            _ => self.is_typed,
        };
        match self.statement(kind, span)? {
            Statement::Show(Expr { kind: ExprKind::Command(call), .. }) if is_deferred => {
                Some(Part::Load(*call))
            }
            statement => Some(Part::Statement(statement)),
        }
    }

    fn follow(&mut self, path: &str) -> Result<Program> {
        interrupt::check()?;
        let source = read_script(&file::locate(path, self.source.path())?, &self.loading)?;
        let outer = (
            std::mem::replace(&mut self.source, source.into()),
            std::mem::take(&mut self.frame),
            self.is_typed,
        );
        self.is_typed = false;
        let program = self.program();
        (self.source, self.frame, self.is_typed) = outer;
        Ok(program)
    }

    fn block(&mut self, block: ast::Block) -> Block {
        let mark = self.frame.open();
        let block = block
            .into_iter()
            .filter_map(|statement| self.statement(statement.kind, statement.span))
            .collect();
        self.frame.close(mark);
        block
    }

    fn loop_body(&mut self, body: ast::Block) -> Block {
        self.frame.loops += 1;
        let body = self.block(body);
        self.frame.loops -= 1;
        body
    }

    fn statement(&mut self, kind: StatementKind, span: Span) -> Option<Statement> {
        let misplaced = match &kind {
            StatementKind::Break | StatementKind::Continue if self.frame.loops == 0 => {
                Some("this is not inside a loop")
            }
            StatementKind::Return(_) if !self.frame.is_function => {
                Some("this `return` is not inside a function")
            }
            StatementKind::Def(..) => Some("a function can be defined only at the top level"),
            _ => None,
        };
        if let Some(cause) = misplaced {
            self.fault(Error::new(cause), span);
        }
        Some(match kind {
            StatementKind::Movetext => Statement::Movetext(span),
            StatementKind::Expr(expr) => Statement::Show(self.shown(expr)),
            StatementKind::Let(name, value) => {
                let value = self.expr(value);
                let is_global = self.frame.blocks == 0;
                let slot = if is_global {
                    self.names.declare(&name.text)
                } else {
                    Slot::Local(self.frame.declare(&name.text))
                };
                Statement::Let(slot, value)
            }
            StatementKind::Assign(name, value) => {
                let (slot, value) = (self.variable(&name.text, name.span), self.expr(value));
                Statement::Assign(slot?, value)
            }
            StatementKind::If(arms, otherwise) => {
                let arms = arms
                    .into_iter()
                    .map(|(test, body)| (self.expr(test), self.block(body)))
                    .collect();
                Statement::If(arms, self.block(otherwise))
            }
            StatementKind::While(test, body) => {
                Statement::While(self.expr(test), self.loop_body(body))
            }
            StatementKind::For(name, items, body) => {
                let (items, mark) = (self.expr(items), self.frame.open());
                let walk = Statement::For(
                    Slot::Local(self.frame.declare(&name.text)),
                    items,
                    self.loop_body(body),
                );
                self.frame.close(mark);
                walk
            }
            StatementKind::Aside(body) => Statement::Aside(self.block(body), span),
            StatementKind::Break => Statement::Break,
            StatementKind::Continue => Statement::Continue,
            StatementKind::Return(value) => Statement::Return(
                value.map_or(Expr { kind: ExprKind::Constant(Value::None), span }, |value| {
                    self.expr(value)
                }),
            ),
            StatementKind::Assert(claim, message) => Statement::Assert(
                self.expr(claim),
                message.map(|message| self.expr(*message).into()),
            ),
            StatementKind::Quiz(quiz) => {
                let (question, hint) =
                    (self.expr(quiz.question), quiz.hint.map(|hint| self.expr(hint)));
                let solution = match quiz.solution {
                    Solution::Movetext(span) => Solution::Movetext(span),
                    Solution::Moves(moves) => Solution::Moves(self.expr(moves)),
                };
                Statement::Quiz(Box::new(Quiz { question, hint, solution }), span)
            }
            StatementKind::Def(..) => return None,
            StatementKind::Faulty(error) => {
                self.fault(error, span);
                return None;
            }
        })
    }
}
