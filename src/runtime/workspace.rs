//! The variables and functions of a session, as commands and front ends may see them.

use ecow::EcoString;

use super::Value;
use crate::base::Place;
use crate::notation::Letters;

/// A function as it was written.
pub struct FunctionText {
    pub name: EcoString,
    /// The comment above it.
    pub doc: String,
    /// The whole `def`.
    pub place: Place,
    /// Those in which its moves are written.
    pub letters: Letters,
}

pub trait Declarations {
    /// The top-level variables, each with its slot.
    fn variables(&self) -> Vec<(&str, usize)>;
    fn functions(&self) -> Vec<&FunctionText>;
}

#[derive(Clone, Copy, Default)]
pub struct Workspace<'a> {
    pub names: Option<&'a dyn Declarations>,
    /// By slot, and whether each has been given its value yet.
    pub values: &'a [Value],
    pub is_set: &'a [bool],
}

impl<'a> Workspace<'a> {
    /// The variables that hold a script's arguments, and the last result at the prompt.
    pub const ARGUMENTS: &'static str = "args";
    pub const LAST_RESULT: &'static str = "_";

    pub fn is_built_in(variable: &str) -> bool {
        [Self::ARGUMENTS, Self::LAST_RESULT].contains(&variable)
    }

    pub fn variables(self) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let declared = self.names.into_iter().flat_map(Declarations::variables);
        let set = declared.filter(move |&(_, slot)| self.is_set.get(slot) == Some(&true));
        set.map(move |(name, slot)| (name, &self.values[slot]))
    }

    pub fn functions(self) -> impl Iterator<Item = &'a FunctionText> {
        self.names.into_iter().flat_map(Declarations::functions)
    }
}
