//! Which names are in force, and the slots that they stand for.

use std::sync::Arc;

use ecow::EcoString;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::tree::{Function, Slot};
use crate::notation::Letters;
use crate::runtime::{Declarations, FunctionText};

/// The names that last from one run to the next. A name keeps its place for good.
#[derive(Clone, Default)]
pub struct Names {
    /// Whether each top-level variable has been declared by now.
    globals: IndexMap<EcoString, bool>,
    /// By the function's name in lower case.
    signatures: IndexMap<EcoString, Signature>,
    pub functions: Arc<Vec<Option<Arc<Function>>>>,
    /// Those that typed text begins in.
    pub letters: Letters,
}

/// What a call must know of a function.
#[derive(Clone, Copy)]
pub struct Signature {
    /// Its place among the functions.
    pub index: usize,
    pub arity: usize,
    pub gives_value: bool,
}

impl Declarations for Names {
    fn variables(&self) -> Vec<(&str, usize)> {
        let declared =
            self.globals.iter().enumerate().filter(|(_, (_, is_declared))| **is_declared);
        declared.map(|(slot, (name, _))| (name.as_str(), slot)).collect()
    }

    fn functions(&self) -> Vec<&FunctionText> {
        self.functions.iter().flatten().map(|function| &function.definition).collect()
    }
}

impl Names {
    pub fn declare(&mut self, name: &EcoString) -> Slot {
        Slot::Global(self.globals.insert_full(name.clone(), true).0)
    }

    pub fn global(&self, name: &str) -> Option<Slot> {
        let (slot, _, &is_declared) = self.globals.get_full(name)?;
        is_declared.then_some(Slot::Global(slot))
    }

    pub fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.globals.iter().filter(|(_, is_declared)| **is_declared).map(|(name, _)| name.as_str())
    }

    /// How many slots the top-level variables need.
    pub fn slots(&self) -> usize {
        self.globals.len()
    }

    /// A variable whose `let` did not get to run is not declared after all.
    pub fn forget_unset(&mut self, is_set: &[bool]) {
        self.globals
            .values_mut()
            .zip(is_set)
            .for_each(|(is_declared, is_set)| *is_declared = *is_set);
    }

    pub fn function(&self, name: &str) -> Option<Signature> {
        let has_capitals = !self.signatures.is_empty() && name.contains(char::is_uppercase);
        match has_capitals {
            true => self.signatures.get(name.to_lowercase().as_str()).copied(),
            false => self.signatures.get(name).copied(),
        }
    }

    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        self.signatures.keys().map(EcoString::as_str)
    }

    pub fn declare_function(&mut self, name: &EcoString, arity: usize, gives_value: bool) -> usize {
        let index = self.function(name).map_or(self.signatures.len(), |known| known.index);
        self.signatures.insert(name.to_lowercase(), Signature { index, arity, gives_value });
        index
    }

    /// Goes back to the functions that there were.
    pub fn revert_functions(&mut self, earlier: Names) {
        (self.signatures, self.functions) = (earlier.signatures, earlier.functions);
    }

    pub fn define(&mut self, index: usize, function: Function) {
        let functions = Arc::make_mut(&mut self.functions);
        functions.resize(functions.len().max(index + 1), None);
        functions[index] = Some(function.into());
    }
}

/// The local variables of a function, or of the blocks at a script's top level.
#[derive(Default)]
pub struct Locals {
    /// By slot, each with the slot of any variable that it hides.
    locals: Vec<(EcoString, Option<usize>)>,
    visible: FxHashMap<EcoString, usize>,
    pub size: usize,
    pub blocks: usize,
    pub loops: usize,
    pub is_function: bool,
    /// In a block that runs on any thread, the slots below this belong to what is around it.
    sealed: Option<usize>,
}

/// What [`Locals::seal`] put by.
pub struct Surroundings(Option<usize>, usize, bool);

impl Locals {
    pub fn of_function() -> Locals {
        Locals { is_function: true, ..Locals::default() }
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

    /// Starts a block that can neither change a variable around it nor jump out.
    pub fn seal(&mut self) -> Surroundings {
        let sealed = self.sealed.replace(self.locals.len());
        Surroundings(sealed, std::mem::take(&mut self.loops), std::mem::take(&mut self.is_function))
    }

    pub fn unseal(&mut self, Surroundings(sealed, loops, is_function): Surroundings) {
        (self.sealed, self.loops, self.is_function) = (sealed, loops, is_function);
    }

    pub fn is_in_edit(&self) -> bool {
        self.sealed.is_some()
    }

    pub fn is_sealed_off(&self, slot: Slot) -> bool {
        self.sealed.is_some_and(|first| !matches!(slot, Slot::Local(slot) if slot >= first))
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
