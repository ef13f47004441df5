//! Commands for looking over one's own work at the prompt.

use std::fmt::{self, Write};

use crate::base::{Error, Result, text};
use crate::runtime::{
    Args, AtPrompt, Body, Columns, Command, Context, Kind, List, Map, Value, Workspace,
};

const COLUMNS: [&str; 3] = ["name", "type", "value"];

pub const COMMANDS: &[Command] = &[
    Command {
        name: "vars",
        returns: Kind::Rows(&COLUMNS),
        summary: "The variables and functions, as rows of `name`, `type` and the start of the `value`",
        example: "let n = 3; let first = moves; def twice(x) { return 2 * $x }; vars",
        body: Body::Ask(vars),
        lists_globals: true,
        ..Command::PURE
    },
    Command {
        name: "resume",
        summary: "At the prompt, bring back the game, variables, functions and settings of the last one",
        at_prompt: AtPrompt::Resumes,
        body: Body::Act(|_, _| {
            Err(Error::new("`resume` works only at the prompt, as an entry of its own"))
        }),
        ..Command::PURE
    },
];

fn vars(context: &mut Context, _: &mut Args) -> Result<Value> {
    // Those that are always there say nothing while they are empty.
    let is_own = |&(name, value): &(&str, &Value)| !Workspace::is_built_in(name) || value.is_true();
    let variables = context.workspace.variables().filter(is_own);
    let variables =
        variables.map(|(name, value)| (format!("${name}"), value.type_name(), preview(value)));
    let functions = context.workspace.functions().map(|function| {
        let written = function.place.source.slice(function.place.span);
        (function.name.to_string(), "function", preview(signature(written)))
    });
    let columns = Columns::of(COLUMNS);
    let row = |(name, kind, value): (String, &str, String)| {
        Ok(Map::row(columns.clone(), [name.into(), kind.into(), value.into()].map(Ok))?.into())
    };
    Ok(List::gather(variables.chain(functions).map(row))?.into())
}

/// The page of `help` on one of the user's functions.
pub(super) fn function_help(workspace: Workspace, name: &str) -> Option<String> {
    let function =
        workspace.functions().find(|own| own.name.to_lowercase() == name.to_lowercase())?;
    let doc = match &*function.doc {
        "" => "A comment just above its `def` would be shown here.",
        doc => doc,
    };
    let heading = signature(function.place.source.slice(function.place.span));
    Some(doc.lines().fold(heading.to_owned(), |page, line| format!("{page}\n  {line}")))
}

/// `twice(n)`, from `def twice(n) { … }`.
fn signature(definition: &str) -> &str {
    definition["def".len()..].split('{').next().unwrap_or_default().trim()
}

/// The start of what would be printed. The rest of a long list is never written out.
fn preview(value: impl fmt::Display) -> String {
    const LENGTH: usize = 50;
    struct Start(String);

    impl Write for Start {
        fn write_str(&mut self, more: &str) -> fmt::Result {
            self.0.extend(more.chars().take(2 * LENGTH));
            if self.0.chars().count() > LENGTH { Err(fmt::Error) } else { Ok(()) }
        }
    }

    let mut start = Start(String::new());
    write!(start, "{value}").ok();
    text::one_line(&text::abridged(&start.0, LENGTH)).into_owned()
}
