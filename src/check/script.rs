//! The top level of a script: its functions, and the scripts that it loads.

use std::borrow::Cow;
use std::mem::{replace, take};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::scope::{Locals, Names};
use super::tree::{Expr, ExprKind, Function, Part, Program, Statement, Uses};
use super::{Checker, LetterChanges, Provenance};
use crate::base::{Error, Place, Result, Source, Span, bail, file, interrupt, limit};
use crate::commands;
use crate::notation::movetext;
use crate::runtime::{self, Command, Kind};
use crate::syntax::ast::{self, Definition, Name, StatementKind};
use crate::syntax::{self, Lexicon, word};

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

/// The one argument of a statement that is a `load`.
fn loaded<'a>(statement: &'a ast::Statement, names: &dyn Lexicon) -> Option<&'a ast::Expr> {
    let StatementKind::Expr(expr) = &statement.kind else { return None };
    let ast::ExprKind::Call(name, arguments) = &expr.kind else { return None };
    let loads = |usage: &Command| {
        usage.params.first().is_some_and(|file| matches!(file.kind, Kind::Loadable))
    };
    let is_load = || !names.is_function(&name.text) && commands::called(&name.text).any(loads);
    arguments.first().filter(|_| arguments.len() == 1 && is_load())
}

/// The path of the script that a statement loads, and where it is written.
pub fn loaded_script<'a>(
    statement: &'a ast::Statement,
    names: &dyn Lexicon,
) -> Option<(&'a str, Span)> {
    let what = loaded(statement, names)?;
    Some((what.literal().filter(|path| file::is_named_as_script(path))?, what.span))
}

/// Adds the functions of the scripts that these statements load, however indirectly.
fn declare_loaded(
    source: &Source,
    statements: &ast::Block,
    names: &mut Cow<Names>,
    seen: &mut FxHashSet<PathBuf>,
    depth: usize,
) {
    for statement in statements {
        let Some((path, _)) = loaded_script(statement, &**names) else { continue };
        // Any fault is for the `load` to report.
        let Ok(path) = file::locate(path, source.path()) else { continue };
        if depth == limit::NESTING || !path.canonicalize().is_ok_and(|path| seen.insert(path)) {
            continue;
        }
        let Ok(script) = file::read(&path) else { continue };
        let inner = syntax::parse(script.text(), &**names);
        declare_loaded(&script, &inner, names, seen, depth + 1);
        for statement in inner {
            if let StatementKind::Def(function) = statement.kind {
                names.to_mut().declare_function(&function.name.text, 0, true);
            }
        }
    }
}

/// Whether a function with this body ever gives a value.
fn returns_value(body: &ast::Block) -> bool {
    body.iter().any(|statement| match &statement.kind {
        StatementKind::Return(value) => value.is_some(),
        StatementKind::If(arms, last) => {
            arms.iter().map(|arm| &arm.1).chain([last]).any(returns_value)
        }
        StatementKind::While(_, body)
        | StatementKind::For(.., body)
        | StatementKind::Aside(body) => returns_value(body),
        StatementKind::Try { body, handler, .. } => returns_value(body) || returns_value(handler),
        StatementKind::Faulty(_) => true,
        _ => false,
    })
}

impl Checker<'_> {
    pub(super) fn program(&mut self, origin: Provenance) -> Program {
        let mut statements = syntax::parse(self.source.text(), self.names);
        // A function may take a name that would be read in a form of its own.
        let mut names = Cow::Borrowed(&*self.names);
        declare_loaded(&self.source, &statements, &mut names, &mut FxHashSet::default(), 0);
        if let Cow::Owned(names) = names {
            statements = syntax::parse(self.source.text(), &names);
        }
        let outer_letters =
            replace(&mut self.letters, LetterChanges::new(&self.source, self.names.letters));
        let (depth, first_fault) = (self.loading.len(), self.faults.len());
        self.loading.extend(self.source.path().map(Path::to_owned));
        // A function may be called before it stands, and sees every top-level variable.
        // So all are declared first, and their bodies are checked last.
        let (mut functions, mut others) = (Vec::new(), Vec::new());
        for statement in statements {
            self.poison(&statement, "def");
            match statement.kind {
                StatementKind::Def(function) => {
                    functions.push((self.declare(&function), function, statement.span))
                }
                _ => others.push(statement),
            }
        }
        let parts = others.into_iter().filter_map(|other| self.part(other, origin)).collect();
        for (index, definition, span) in functions {
            let function = self.function(*definition, span);
            if let Some(index) = index {
                self.names.define(index, function);
            }
        }
        self.loading.truncate(depth);
        self.letters = outer_letters;
        self.order_faults(first_fault);
        Program { source: self.source.clone(), parts, frame: self.frame.size }
    }

    /// Puts this script's faults in the order of its text, after those of the scripts it loads.
    fn order_faults(&mut self, first: usize) {
        self.faults[first..].sort_by_cached_key(|fault| {
            let own = fault.place().filter(|place| Arc::ptr_eq(&place.source, &self.source));
            own.map(|place| place.span.range().start)
        });
    }

    /// The function's place among the names, if it can have its name.
    fn declare(&mut self, Definition { name, parameters, body, .. }: &Definition) -> Option<usize> {
        if let Some(objection) = self.objection(name) {
            let error = Error::new(format!("`{}` {objection}", name.text));
            self.fault(error.hint("give the function another name"), name.span);
            self.poisoned.add(&name.text);
            return None;
        }
        let index = self.names.declare_function(&name.text, parameters.len(), returns_value(body));
        self.homes.insert(index, self.source.clone());
        Some(index)
    }

    fn objection(&self, name: &Name) -> Option<String> {
        let home = self.names.function(&name.text).and_then(|known| self.homes.get(&known.index));
        let is_this_file = |home: &Source| {
            home.path().zip(self.source.path()).is_some_and(|(a, b)| file::is_same(a, b))
        };
        Some(match home {
            _ if word::is_keyword(&name.text) => "is a keyword".into(),
            _ if movetext::starts(name.text.as_bytes()) => "would be read as a move".into(),
            Some(home) if Arc::ptr_eq(home, &self.source) => "is defined twice".into(),
            // A script may be loaded again, but two that share a name would run each other's code.
            Some(home) if !is_this_file(home) => format!("is also defined in {}", home.name()),
            _ => return None,
        })
    }

    fn function(
        &mut self,
        Definition { name, parameters, body, doc }: Definition,
        span: Span,
    ) -> Function {
        self.uses = Uses::default();
        let outer = replace(&mut self.frame, Locals::of_function());
        for Name { text, span } in &parameters {
            if self.frame.find(text).is_some() {
                self.fault(Error::new(format!("two parameters are called `{text}`")), *span);
            }
            self.frame.declare(text);
        }
        let body = self.block(body);
        let (frame, source) = (replace(&mut self.frame, outer).size, self.source.clone());
        let definition = runtime::FunctionText {
            name: name.text,
            doc,
            place: Place { source, span },
            letters: self.letters_at(span),
        };
        Function {
            definition,
            parameters: parameters.len(),
            frame,
            body,
            uses: take(&mut self.uses),
        }
    }

    fn part(&mut self, statement: ast::Statement, origin: Provenance) -> Option<(Part, Span)> {
        if let StatementKind::Test(name, body) = statement.kind {
            let (name, body) = (self.expr(name), self.block(body));
            self.refuse_unasserted(&body);
            return Some((Part::Test(name, body), statement.span));
        }
        self.uses = Uses::default();
        let span = statement.span;
        let is_late = match loaded_script(&statement, self.names) {
            Some((path, _)) if self.saved.contains(&file::expand(path)) => true,
            Some((path, at)) => return Some((self.follow(path, at)?, span)),
            None => origin == Provenance::Prompt && loaded(&statement, self.names).is_some(),
        };
        let part = match self.statement(statement)? {
            Statement::Show(Expr { kind: ExprKind::Command(call), .. }) if is_late => {
                Part::Load(*call)
            }
            statement => Part::Statement(statement),
        };
        Some((part, span))
    }

    fn follow(&mut self, path: &str, span: Span) -> Option<Part> {
        let found = interrupt::check().and_then(|()| file::locate(path, self.source.path()));
        match found.and_then(|path| read_script(&path, &self.loading)) {
            Ok(source) => {
                let outer = (replace(&mut self.source, source.into()), take(&mut self.frame));
                let program = self.program(Provenance::Script);
                (self.source, self.frame) = outer;
                Some(Part::Script(program))
            }
            Err(error) => {
                self.fault(error, span);
                self.poisoned.cover_all = true;
                None
            }
        }
    }

    /// Finds a script's `load` inside a block now, not when the run has come that far.
    pub(super) fn refuse_inner_load(&mut self, statement: &ast::Statement) {
        if let Some((_, span)) = loaded_script(statement, self.names) {
            let error = Error::new("a script can be loaded only outside any block");
            self.fault(error.hint("that is how it can be checked before anything runs"), span);
            self.poisoned.cover_all = true;
        }
    }
}
