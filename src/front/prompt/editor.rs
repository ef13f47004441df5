//! Reads one entry, over as many lines as it takes.

use colored::Colorize;
use rustyline::history::FileHistory;
use rustyline::{
    Behavior, Cmd, CompletionType, ConditionalEventHandler, Config, Event, EventContext,
    EventHandler, KeyEvent, Movement, RepeatCount,
};

use super::assistant::Assistant;
use super::history;
use crate::base::ColorMode;
use crate::chess::{Position, words};

pub(super) type Editor = rustyline::Editor<Assistant, FileHistory>;

const INDENT: &str = "  ";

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
    let mut editor = Editor::with_config(config.build())?;
    for closer in ['}', ']', ')'] {
        let handler = EventHandler::Conditional(Box::new(Dedent(closer)));
        editor.bind_sequence(KeyEvent::from(closer), handler);
    }
    Ok(editor)
}

/// Moves a closing bracket that starts its line back by a level.
struct Dedent(char);

impl ConditionalEventHandler for Dedent {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        let outer = context.line().strip_prefix(INDENT).filter(|rest| rest.trim().is_empty())?;
        Some(Cmd::Replace(Movement::WholeLine, Some(format!("{outer}{}", self.0))))
    }
}

/// The editor must have its [`Assistant`].
pub(super) fn read_entry(
    editor: &mut Editor,
    position: &Position,
    colors: ColorMode,
) -> rustyline::Result<String> {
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
    let turn = match position.count_moves() {
        0 if position.is_check() => "checkmate",
        _ => words::colour(position.turn()),
    };
    let number = format!("{}.", position.move_number);
    let styled = [
        colors.paint(&number, |n| n.dimmed()),
        colors.paint(&format!("{turn}>"), |turn| turn.bold()),
    ];
    (format!("{number} {turn}> "), styled.join(" ") + " ")
}
