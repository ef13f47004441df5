//! The check before a run. It turns a script into a [`Program`], or lists all its faults.

mod call;
mod expr;
mod lexicon;
mod pipeline;
mod script;
mod statement;
mod unknown;
mod usage;

use std::path::PathBuf;
use std::sync::Arc;

use ecow::EcoString;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::script::{is_script, read_script};
pub use self::unknown::with_bracket_hint;
pub use self::usage::wrong_arity;
use super::program::{Program, Slot};
use super::scope::{Frame, Names};
use crate::base::{Error, Source, Span, interrupt};

/// Where a text comes from. In one typed at the prompt, the path of a script may be computed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Script,
    Prompt,
}

/// The program, or all its faults in order. `loading` names the scripts that are running.
pub fn check(
    source: Source,
    origin: Origin,
    names: &mut Names,
    loading: &[PathBuf],
) -> Result<Program, Vec<Error>> {
    let mut checker = Checker {
        names,
        source: source.into(),
        frame: Frame::default(),
        columns: Vec::new(),
        faults: Vec::new(),
        doubts: Doubts::default(),
        homes: FxHashMap::default(),
        loading: loading.to_vec(),
        saved: Vec::new(),
    };
    let program = checker.program(origin);
    interrupt::check().map_err(|interrupted| vec![interrupted])?;
    if checker.faults.is_empty() { Ok(program) } else { Err(checker.faults) }
}

struct Checker<'a> {
    names: &'a mut Names,
    source: Arc<Source>,
    frame: Frame,
    /// The columns of `$it`, where it is known to be a row.
    columns: Vec<EcoString>,
    faults: Vec<Error>,
    doubts: Doubts,
    /// The script that defines each function, by the function's place among the names.
    homes: FxHashMap<usize, Arc<Source>>,
    /// The scripts that are being loaded, outermost first.
    loading: Vec<PathBuf>,
    /// Scripts that the run itself will write, and which therefore cannot be followed now.
    saved: Vec<PathBuf>,
}

/// Names that faulty text may have meant to declare. Their uses are no further faults.
#[derive(Default)]
struct Doubts {
    names: FxHashSet<String>,
    /// A script could not be loaded, and any name might be in it.
    cover_all: bool,
}

impl Doubts {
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

    fn unsupported<T>(&mut self, span: Span) -> Option<T> {
        self.fault(Error::new("this cannot be run yet"), span);
        None
    }

    /// The variable that this name stands for here.
    fn slot(&self, name: &str) -> Option<Slot> {
        self.frame.find(name).map(Slot::Local).or_else(|| self.names.global(name))
    }

    /// The same, for a name that must be a variable.
    fn variable(&mut self, name: &str, span: Span) -> Option<Slot> {
        let slot = self.slot(name);
        if slot.is_none() && !self.doubts.cover(name) {
            let known = self.frame.names().chain(self.names.variables());
            self.fault(unknown::variable(name, known), span);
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
