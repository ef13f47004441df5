//! Which names the parser must read in a form of their own.

use crate::eval::scope::Names;
use crate::syntax::word::is_among;
use crate::syntax::{Form, Lexicon};

impl Lexicon for Names {
    fn is_function(&self, name: &str) -> bool {
        self.function(name).is_some()
    }

    fn form(&self, name: &str) -> Form {
        match name {
            _ if is_among(name, &["print", "say", "title"]) => Form::Values,
            _ if is_among(name, &["ever", "either", "later"]) => Form::Test { leading: 0 },
            _ if is_among(name, &["stays"]) => Form::Test { leading: 1 },
            _ => Form::Arguments,
        }
    }

    fn stage_form(&self, name: &str) -> Form {
        let keyed = ["where", "tally", "sort", "unique", "group", "min", "max", "find"];
        match name {
            _ if is_among(name, &keyed) => Form::Expression,
            _ if is_among(name, &["map"]) => Form::Columns,
            _ if is_among(name, &["edit"]) => Form::Block,
            _ => Form::Arguments,
        }
    }
}
