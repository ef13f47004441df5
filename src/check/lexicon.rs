//! Which names the parser must read in a form of their own, going by their parameters.

use super::scope::Names;
use crate::commands;
use crate::runtime::{Body, Command, Kind, Quantifier};
use crate::syntax::{Form, Lexicon};

fn form(name: &str, is_stage: bool) -> Form {
    let own = |command: &Command| match command.params.last()?.kind {
        Kind::Values => Some(Form::Values),
        Kind::Expression if is_stage => {
            Some(Form::Expression { is_key: matches!(command.body, Body::Keyed { .. }) })
        }
        Kind::Expression => Some(Form::Test {
            leading: command.params.len() - 1,
            is_of_game: matches!(command.body, Body::Quantifier(Quantifier::Ever)),
        }),
        Kind::Topic => Some(Form::Topic),
        Kind::Columns => Some(Form::Columns),
        Kind::Block => Some(Form::Block),
        _ => None,
    };
    let mut usages = commands::called(name).filter(|command| command.is_stage() == is_stage);
    usages.find_map(own).unwrap_or(Form::Arguments)
}

impl Lexicon for Names {
    fn is_function(&self, name: &str) -> bool {
        self.function(name).is_some()
    }

    fn form(&self, name: &str) -> Form {
        form(name, false)
    }

    fn stage_form(&self, name: &str) -> Form {
        form(name, true)
    }
}
