//! The prompt: read an entry, run it, and show what it did to the board.

mod assistant;
mod autoshow;
mod editor;
mod history;
mod resume;

use std::io::{self, IsTerminal};
use std::sync::Once;

use colored::Colorize;
use etcetera::BaseStrategy;
use rustyline::error::ReadlineError;

use self::assistant::Assistant;
use self::autoshow::Autoshow;
use self::history::Journal;
use self::resume::SessionFile;
use super::Console;
use super::answers::unreadable;
use crate::base::{ColorMode, Error, ErrorKind, Result, Source, file, interrupt};
use crate::commands::{self, computer};
use crate::eval::Interpreter;
use crate::event::Frontend;
use crate::runtime::{AtPrompt, Context, Value, Workspace};

const THINGS_TO_TRY: [(&str, &str); 4] = [
    ("e4 e5 Nf3", "play moves; Tab lists the legal ones"),
    ("computer", "play against the computer"),
    ("learn", "take a lesson"),
    ("help", "see everything else; Ctrl-D leaves"),
];

fn banner(console: &mut Console, can_resume: bool) -> Result<()> {
    let colors = console.colors;
    let name = colors.paint("chs", |name| name.bold());
    console.line(&format!("{name} {}. Try:", env!("CARGO_PKG_VERSION")))?;
    let resume = can_resume.then_some(("resume", "go on with the last session"));
    resume.iter().chain(&THINGS_TO_TRY).try_for_each(|(entry, effect)| {
        console.line(&format!("  {}{effect}", colors.paint(&format!("{entry:<12}"), |e| e.bold())))
    })
}

/// Runs the user's `chs/start.chs`, if there is one. A fault in it keeps no prompt from opening.
pub fn start_up(interpreter: &mut Interpreter, console: &mut Console) -> Result<()> {
    let folders = etcetera::choose_base_strategy().ok();
    let path = folders.map(|folders| folders.config_dir().join("chs").join("start.chs"));
    let Some(path) = path.filter(|path| path.exists()) else { return Ok(()) };
    match file::read(&path).and_then(|script| interpreter.run(script, console)) {
        Err(error) if !matches!(error.kind(), ErrorKind::Quit(_)) => console.report(&error),
        ran => ran?,
    }
    interrupt::clear();
    Ok(())
}

/// Shows the board, greets the user, and then does as [`run`], keeping the session for `resume`.
pub fn open(interpreter: &mut Interpreter, console: &mut Console) -> Result<()> {
    // A Ctrl-C that stopped whatever ran before is no part of this.
    interrupt::clear();
    interpreter.session_mut().files.index_hint = Some(Once::new().into());
    let mut kept = SessionFile::new(interpreter);
    if io::stdout().is_terminal() {
        autoshow::board(console, interpreter.session())?;
        banner(console, kept.as_ref().is_some_and(SessionFile::exists))?;
    }
    let ran = run_keeping(interpreter, console, kept.as_mut());
    mention_unkept(kept.as_mut().map(SessionFile::finish), console);
    ran
}

fn mention_unkept(outcome: Option<Result<()>>, console: &mut Console) {
    if let Some(Err(error)) = outcome {
        console.note(&format!("this session is not kept for `resume`: {}", error.message()));
    }
}

/// Runs entries until Ctrl-D. `quit` comes back as the error that it is.
pub fn run(interpreter: &mut Interpreter, console: &mut Console) -> Result<()> {
    run_keeping(interpreter, console, None)
}

fn run_keeping(
    interpreter: &mut Interpreter,
    console: &mut Console,
    mut kept: Option<&mut SessionFile>,
) -> Result<()> {
    interpreter.set_variable(Workspace::LAST_RESULT, Value::None);
    let mut editor = editor::new(console.colors).map_err(unreadable)?;
    let mut journal = Journal::open(editor.history_mut(), console);
    // Comments that were entered on their own, which describe a function if one comes next.
    let mut remarks = String::new();
    loop {
        console.settle()?;
        let position = *interpreter.session().view.position()?;
        editor.set_helper(Some(Assistant::new(snapshot(interpreter), console.colors)));
        let read = editor::read_entry(&mut editor, &position, console.colors);
        // While the copy lives, a change to one item of a list would copy the whole list.
        let was_empty = editor.helper().is_some_and(Assistant::was_empty);
        editor.set_helper(None);
        interrupt::clear();
        match read {
            Ok(entry) if entry.trim().is_empty() => remarks.clear(),
            Ok(mut entry) => {
                journal.record(&entry, editor.history_mut(), console);
                if entry.lines().all(|line| line.starts_with('#')) {
                    remarks.extend([&entry, "\n"]);
                    continue;
                }
                let above = std::mem::take(&mut remarks);
                entry.insert_str(0, if entry.starts_with("def ") { &above } else { "" });
                let entered = enter(&entry, interpreter, console, kept.as_deref_mut());
                mention_unkept(kept.as_mut().map(|kept| kept.keep(snapshot(interpreter))), console);
                entered?;
            }
            // Elsewhere the editor ends the line itself.
            Err(ReadlineError::Eof) if ColorMode::is_terminal_dumb() => return console.line(""),
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Interrupted) => {
                if was_empty {
                    console.note("Ctrl-D or `quit` leaves chs");
                }
            }
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                console.report(&Error::new("what was typed is not UTF-8"));
            }
            Err(error) => return Err(unreadable(error)),
        }
    }
}

/// A copy to look at, without the thousands of changes that `undo` may hold.
fn snapshot(interpreter: &mut Interpreter) -> Interpreter {
    let log = interpreter.session_mut().abridge_log();
    let copy = interpreter.clone();
    interpreter.session_mut().restore_log(log);
    copy
}

/// Runs one entry. Only `quit` and lost output end the prompt.
fn enter(
    entry: &str,
    interpreter: &mut Interpreter,
    console: &mut Console,
    kept: Option<&mut SessionFile>,
) -> Result<()> {
    let mut autoshow = Autoshow::new(console, interpreter.session())?;
    let name = Some(entry.trim()).filter(|name| !interpreter.lexicon().is_function(name));
    let usage = name.and_then(|name| commands::called(name).find(|usage| usage.accepts(0)));
    let manner = usage.map_or(AtPrompt::Usual, |usage| usage.at_prompt);
    let ran = match (manner, kept) {
        // The computer may have been left with a move to make.
        (AtPrompt::Resumes, Some(kept)) => kept
            .resume(interpreter, &mut autoshow)
            .and_then(|()| evaluate("", interpreter, &mut autoshow)),
        (AtPrompt::Resumes, None) => {
            Err(Error::new("no session is kept for this prompt to resume"))
        }
        _ => evaluate(entry, interpreter, &mut autoshow),
    };
    interrupt::clear();
    match ran.as_ref().map_err(Error::kind) {
        Err(ErrorKind::Quit(_)) => return ran,
        // The terminal has echoed `^C`.
        Err(ErrorKind::Interrupted) => autoshow.tutor.console.line("")?,
        _ => {}
    }
    autoshow.finish(interpreter.session())?;
    if let Some(report) = interpreter.session_mut().take_undo_report() {
        console.note(&interpreter.session().settings.look.letters.show_all(&report.to_string()));
    }
    match (ran, manner) {
        (Err(error), _) => console.report(&error),
        (_, AtPrompt::Explains(afterword)) => console.note(afterword),
        _ => {}
    }
    Ok(())
}

/// Runs an entry, and lets the computer answer any move in it.
fn evaluate(entry: &str, interpreter: &mut Interpreter, frontend: &mut dyn Frontend) -> Result<()> {
    let watch = computer::EntryWatch::begin(interpreter.session())?;
    if let Some(result) = interpreter.enter(Source::typed("<prompt>", entry), frontend)? {
        interpreter.set_variable(Workspace::LAST_RESULT, result);
    }
    let session = interpreter.session_mut();
    watch.answer(&mut Context { session, frontend, workspace: Default::default() })
}
