//! Where each variable and function of a script is declared, and where it can be seen.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::{Place, Source, Span, file, limit, text};
use crate::check::loaded_script;
use crate::syntax::ast::{Block, StatementKind};
use crate::syntax::trace::{Mark, Trace};
use crate::syntax::{self, Lexicon};

pub struct DefinitionSite {
    /// Of its name.
    pub place: Place,
    /// The block that a variable is local to.
    scope: Option<Span>,
    /// A function's name with its parameters.
    signature: Option<String>,
    pub doc: String,
}

impl DefinitionSite {
    pub fn name(&self) -> &str {
        self.place.source.slice(self.place.span)
    }

    /// The declaration, in a line.
    pub fn heading(&self) -> String {
        if let Some(signature) = &self.signature {
            return format!("def {signature}");
        }
        let (before, after) = self.place.source.text().split_at(self.place.span.range().start);
        let start = before.rfind(['\n', '\r', ';']).map_or(0, |end| end + 1);
        let after = text::lines(after).next().unwrap_or_default();
        text::abridged(&format!("{}{after}", before[start..].trim_start()), 100)
    }

    /// A top-level variable is seen by functions that stand before it.
    fn is_seen_at(&self, offset: usize) -> bool {
        let is_after = self.place.span.range().start < offset;
        self.scope.is_none_or(|scope| is_after && offset < scope.range().end)
    }
}

#[derive(Default)]
pub(super) struct Definitions {
    /// In the order of the text, after those of the scripts that it loads.
    variables: Vec<DefinitionSite>,
    /// By name, in lower case.
    functions: FxHashMap<String, DefinitionSite>,
}

impl Definitions {
    pub fn of(source: &Arc<Source>, tree: &Block, trace: &Trace, lexicon: &dyn Lexicon) -> Self {
        let mut definitions = Definitions::default();
        let mut seen = Vec::from_iter(source.path().map(PathBuf::from));
        definitions.add_loaded(source, tree, lexicon, &mut seen);
        definitions.add(source, tree, trace);
        definitions
    }

    fn add_loaded(
        &mut self,
        source: &Source,
        tree: &Block,
        lexicon: &dyn Lexicon,
        seen: &mut Vec<PathBuf>,
    ) {
        for (path, _) in tree.iter().filter_map(|statement| loaded_script(statement, lexicon)) {
            if let Ok(path) = file::locate(path, source.path())
                && path.is_file()
                && seen.len() < limit::NESTING
                && !seen.iter().any(|other| file::is_same(other, &path))
                && let Ok(source) = file::read(&path).map(Arc::new)
            {
                seen.push(path);
                let (tree, trace) = syntax::parse_traced(source.text(), lexicon);
                self.add_loaded(&source, &tree, lexicon, seen);
                let earlier = self.variables.len();
                self.add(&source, &tree, &trace);
                self.variables.extract_if(earlier.., |local| local.scope.is_some()).for_each(drop);
            }
        }
    }

    fn add(&mut self, source: &Arc<Source>, tree: &Block, trace: &Trace) {
        let definition = |span, scope| {
            let place = Place { source: source.clone(), span };
            DefinitionSite { place, scope, signature: None, doc: String::new() }
        };
        let mut scopes = trace.scopes.clone();
        scopes.sort_by_key(|scope| scope.range().start);
        let (mut scopes, mut open) = (scopes.into_iter().peekable(), Vec::new());
        // The trace has them even where the statement is faulty or unfinished.
        for &(span, mark) in &trace.marks {
            let at = span.range().start;
            if mark == Mark::NewVariable {
                open.extend(std::iter::from_fn(|| scopes.next_if(|s| s.range().start <= at)));
                while open.pop_if(|scope| scope.range().end <= at).is_some() {}
                self.variables.push(definition(span, open.last().copied()));
            } else if mark == Mark::NewFunction {
                self.functions.insert(source.slice(span).to_lowercase(), definition(span, None));
            }
        }
        for statement in tree {
            if let StatementKind::Def(function) = &statement.kind
                && let Some(known) =
                    self.functions.get_mut(function.name.text.to_lowercase().as_str())
            {
                let parameters = Vec::from_iter(function.parameters.iter().map(|p| &*p.text));
                known.signature =
                    Some(format!("{}({})", function.name.text, parameters.join(", ")));
                known.doc.clone_from(&function.doc);
            }
        }
    }

    pub fn function(&self, name: &str) -> Option<&DefinitionSite> {
        self.functions.get(&name.to_lowercase())
    }

    pub fn functions(&self) -> impl Iterator<Item = &DefinitionSite> {
        self.functions.values()
    }

    pub fn variables_at(&self, offset: usize) -> impl Iterator<Item = &DefinitionSite> {
        self.variables.iter().filter(move |variable| variable.is_seen_at(offset))
    }

    /// The innermost and latest with this name, in the script at `offset`.
    pub fn variable(
        &self,
        name: &str,
        source: &Arc<Source>,
        offset: usize,
    ) -> Option<&DefinitionSite> {
        let namesakes = self.variables_at(offset).filter(|variable| variable.name() == name);
        namesakes.max_by_key(|DefinitionSite { place, .. }| {
            !Arc::ptr_eq(&place.source, source) || place.span.range().start < offset
        })
    }
}
