//! Reads one entry, over as many lines as it takes.

use colored::Colorize;
use rustyline::history::FileHistory;
use rustyline::{Behavior, CompletionType, Config, EventHandler, KeyEvent};

use super::assistant::{Assistant, INDENT};
use super::history;
use crate::base::ColorMode;
use crate::chess::{Position, words};

pub(super) type Editor = rustyline::Editor<Assistant, FileHistory>;

pub(super) fn new(colors: ColorMode) -> rustyline::Result<Editor> {
    let config = Config::builder()
        // With the results sent to a file, the editing stays on the screen.
        .behavior(Behavior::PreferTerm)
        .color_mode(match colors {
            ColorMode::Colour => rustyline::ColorMode::Forced,
            ColorMode::Plain => rustyline::ColorMode::Disabled,
        })
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .max_history_size(history::ENTRIES)?;
    Editor::with_config(config.build())
}

/// The editor must have its [`Assistant`].
pub(super) fn read_entry(
    editor: &mut Editor,
    position: &Position,
    colors: ColorMode,
) -> rustyline::Result<String> {
    for closer in ['}', ']', ')'] {
        let Some(dedent) = editor.helper().map(|assistant| assistant.dedent.clone()) else { break };
        editor.bind_sequence(KeyEvent::from(closer), EventHandler::Conditional(Box::new(dedent)));
    }
    let first = prompt(position, colors);
    let dots = format!("{:>1$} ", "...", first.0.chars().count() - 1);
    let further = (dots.clone(), colors.paint(&dots, |dots| dots.dimmed()));
    let mut line = editor.readline(&first)?;
    loop {
        let Some(assistant) = editor.helper_mut() else { return Ok(line) };
        if assistant.analyse(&line).unfinished().is_none() {
            return Ok(std::mem::take(&mut assistant.earlier) + &line);
        }
        assistant.earlier.extend([&line, "\n"]);
        let indent = INDENT.repeat(assistant.analyse("").indentation());
        line = editor.readline_with_initial(&further, (&indent, ""))?;
    }
}

/// `12. black> `, plain and in `colors`.
fn prompt(position: &Position, colors: ColorMode) -> (String, String) {
    let turn = if position.is_checkmate() { "checkmate" } else { words::colour(position.turn()) };
    let number = format!("{}.", position.move_number);
    let styled = [
        colors.paint(&number, |n| n.dimmed()),
        colors.paint(&format!("{turn}>"), |turn| turn.bold()),
    ];
    (format!("{number} {turn}> "), styled.join(" ") + " ")
}
