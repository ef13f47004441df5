//! Which names are in force, and the slots that they stand for.

use std::sync::Arc;

use ecow::EcoString;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::program::{Function, Slot};

/// The names that last from one run to the next. A name keeps its place for good.
#[derive(Clone, Default)]
pub struct Names {
    /// Whether each top-level variable has been declared by now.
    pub globals: IndexMap<EcoString, bool>,
    /// How many parameters each function has, by its name in lower case.
    pub arities: IndexMap<EcoString, usize>,
    pub functions: Arc<Vec<Option<Arc<Function>>>>,
}

impl Names {
    pub fn declare(&mut self, name: &EcoString) -> Slot {
        Slot::Global(self.globals.insert_full(name.clone(), true).0)
    }

    pub fn define(&mut self, index: usize, function: Function) {
        let functions = Arc::make_mut(&mut self.functions);
        functions.resize(functions.len().max(index + 1), None);
        functions[index] = Some(function.into());
    }
}

/// The local variables of a function, or of the blocks at a script's top level.
#[derive(Default)]
pub struct Frame {
    /// By slot, each with the slot of any variable that it hides.
    locals: Vec<(EcoString, Option<usize>)>,
    visible: FxHashMap<EcoString, usize>,
    pub size: usize,
    pub blocks: usize,
    pub loops: usize,
    pub is_function: bool,
}

impl Frame {
    pub fn of_function() -> Frame {
        Frame { is_function: true, ..Frame::default() }
    }

    pub fn declare(&mut self, name: &EcoString) -> usize {
        let slot = self.locals.len();
        self.locals.push((name.clone(), self.visible.insert(name.clone(), slot)));
        self.size = self.size.max(slot + 1);
        slot
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.visible.get(name).copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.visible.keys().map(EcoString::as_str)
    }

    /// Opens a block, and gives the mark to close it with.
    pub fn open(&mut self) -> usize {
        self.blocks += 1;
        self.locals.len()
    }

    pub fn close(&mut self, mark: usize) {
        self.blocks -= 1;
        for (name, hidden) in self.locals.drain(mark..).rev() {
            match hidden {
                Some(slot) => self.visible.insert(name, slot),
                None => self.visible.remove(&name),
            };
        }
    }
}
