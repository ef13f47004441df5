//! What the grammar must be told about names.

/// What follows a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `reach b 10`, or `reach(b, 10)`.
    Arguments,
    /// `help like`: the same, but the last may be an operator.
    Topic,
    /// `print a, b`: whole pipelines with commas, where the name starts a statement.
    Values,
    /// `ever TEST` and `stays N TEST`: so many arguments, then a test that binds as after `not`.
    /// One that `is_of_game` answers alike at all its positions.
    Test { leading: usize, is_of_game: bool },
    /// `| where TEST` and `| sort [KEY]`: an expression, if there is one.
    Expression { is_key: bool },
    /// `| map name: VALUE, …`
    Columns,
    /// `| edit { … }`
    Block,
}

/// Names come as they were written, in any letter case.
pub trait Lexicon {
    /// Whether a function has this name already. It then takes plain arguments.
    fn is_function(&self, name: &str) -> bool;
    fn form(&self, name: &str) -> Form;
    /// The same after a `|`.
    fn stage_form(&self, name: &str) -> Form;
}
