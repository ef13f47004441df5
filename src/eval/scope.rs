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
    globals: IndexMap<EcoString, bool>,
    /// How many parameters each function has, by its name in lower case.
    arities: IndexMap<EcoString, usize>,
    pub functions: Arc<Vec<Option<Arc<Function>>>>,
}

impl Names {
    pub fn declare(&mut self, name: &EcoString) -> Slot {
        Slot::Global(self.globals.insert_full(name.clone(), true).0)
    }

    pub fn global(&self, name: &str) -> Option<Slot> {
        let (slot, _, &is_declared) = self.globals.get_full(name)?;
        is_declared.then_some(Slot::Global(slot))
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.globals.iter().filter(|(_, is_declared)| **is_declared).map(|(name, _)| name.as_str())
    }

    /// How many slots the top-level variables need.
    pub fn slots(&self) -> usize {
        self.globals.len()
    }

    /// A variable whose `let` did not get to run is not declared after all.
    pub fn forget_unset<T>(&mut self, values: &[Option<T>]) {
        for (is_declared, value) in self.globals.values_mut().zip(values) {
            *is_declared = value.is_some();
        }
    }

    /// A function's place, and how many parameters it has.
    pub fn function(&self, name: &str) -> Option<(usize, usize)> {
        self.arities.get_full(name.to_lowercase().as_str()).map(|(index, _, &arity)| (index, arity))
    }

    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        self.arities.keys().map(EcoString::as_str)
    }

    pub fn declare_function(&mut self, name: &EcoString, arity: usize) -> usize {
        self.arities.insert_full(name.to_lowercase(), arity).0
    }

    /// Goes back to the functions that there were.
    pub fn revert_functions(&mut self, earlier: Names) {
        (self.arities, self.functions) = (earlier.arities, earlier.functions);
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
