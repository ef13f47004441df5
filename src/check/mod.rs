//! The check before a run. It turns a script into a [`Program`], or lists all its faults.

mod call;
mod comparison;
mod constant;
mod expr;
mod hints;
mod letters;
mod lexicon;
mod pipeline;
mod scope;
mod script;
mod statement;
pub mod tree;
mod usage;

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::letters::LetterChanges;
use self::scope::Locals;
pub use self::scope::Names;
pub use self::script::{loaded_script, read_script};
use self::tree::{Program, Slot, Uses};
pub use self::usage::wrong_arity;
use crate::base::{Error, Source, Span, interrupt};
use crate::runtime::{Columns, Session};

/// Where a text comes from. In one typed at the prompt, the path of a script may be computed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Provenance {
    Script,
    Prompt,
}

/// The program, or all its faults in order. `loading` names the scripts that are running.
pub fn check(
    source: Source,
    origin: Provenance,
    names: &mut Names,
    loading: &[PathBuf],
) -> Result<Program, Vec<Error>> {
    let mut checker = Checker {
        names,
        source: source.into(),
        frame: Locals::default(),
        columns: None,
        item_is_game: false,
        uses: Uses::default(),
        items_read: FxHashSet::default(),
        statement_span: Span::default(),
        blank: None,
        faults: Vec::new(),
        poisoned: PoisonedNames::default(),
        homes: FxHashMap::default(),
        loading: loading.to_vec(),
        saved: Vec::new(),
        letters: LetterChanges::default(),
    };
    let program = checker.program(origin);
    interrupt::check().map_err(|interrupted| vec![interrupted])?;
    if checker.faults.is_empty() { Ok(program) } else { Err(checker.faults) }
}

struct Checker<'a> {
    names: &'a mut Names,
    source: Arc<Source>,
    frame: Locals,
    /// The columns of `$it`, where it is known to be a row.
    columns: Option<Columns>,
    /// Whether `$it` is known to be a game.
    item_is_game: bool,
    /// Of the function or the pass that is being checked.
    uses: Uses,
    /// The slots of each `$it` that has been met.
    items_read: FxHashSet<Slot>,
    /// The expression that stands as a statement, and so need have no value.
    statement_span: Span,
    /// For the commands that are worked out now, since they read none of it.
    blank: Option<Session>,
    faults: Vec<Error>,
    poisoned: PoisonedNames,
    /// The script that defines each function, by the function's place among the names.
    homes: FxHashMap<usize, Arc<Source>>,
    /// The scripts that are being loaded, outermost first.
    loading: Vec<PathBuf>,
    /// Scripts that the run itself will write, and which therefore cannot be followed now.
    saved: Vec<PathBuf>,
    letters: LetterChanges,
}

/// Names that faulty text may have meant to declare. Their uses are no further faults.
#[derive(Default)]
struct PoisonedNames {
    names: FxHashSet<String>,
    /// A script could not be loaded, and any name might be in it.
    cover_all: bool,
}

impl PoisonedNames {
    fn add(&mut self, name: &str) {
        self.names.insert(name.to_lowercase());
    }

    fn cover(&self, name: &str) -> bool {
        self.cover_all || self.names.contains(&name.to_lowercase())
    }
}

impl Checker<'_> {
    fn fault(&mut self, error: Error, span: Span) {
        self.faults.push(error.at(span).within(&self.source));
    }

    /// The variable that this name stands for here.
    fn slot(&self, name: &str) -> Option<Slot> {
        self.frame.find(name).map(Slot::Local).or_else(|| self.names.global(name))
    }

    /// The same, for a name that must be a variable.
    fn variable(&mut self, name: &str, span: Span) -> Option<Slot> {
        let slot = self.slot(name);
        if slot.is_none() && !self.poisoned.cover(name) {
            let known = self.frame.names().chain(self.names.variable_names());
            self.fault(hints::variable(name, known), span);
        }
        if let Some(Slot::Global(global)) = slot {
            self.uses.globals.push(global);
        }
        slot
    }

    /// Runs `body` in a block of its own.
    fn scoped<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.frame.open();
        let made = body(self);
        self.frame.close(mark);
        made
    }
}
