//! A file as a deck of slides: a script is run, and games and positions are taken as they are.

use std::path::Path;
use std::sync::Arc;

use super::Console;
use crate::base::{Error, ErrorKind, Progress, Result, Source, file, interrupt, text};
use crate::commands;
use crate::draw::Look;
use crate::eval::Interpreter;
use crate::event::{Event, Frontend};
use crate::lesson::{Deck, Recorder};
use crate::runtime::Session;
use crate::stream::Collection;

/// Of the games that are left out, so many are reported.
const FAULTS_SHOWN: usize = 20;

/// Where there is no such file, the name may be that of a lesson that is built in.
pub fn read(
    path: &Path,
    recorder: Recorder,
    interpreter: &mut Interpreter,
    console: &mut Console,
) -> Result<Deck> {
    let built_in = path.to_str().filter(|_| !path.exists()).and_then(commands::built_in_lesson);
    let deck = if built_in.is_some() || file::is_script(path) {
        record(recorder, interpreter, console, |interpreter, recorder| {
            interpreter.run(built_in.map_or_else(|| file::read(path), Ok)?, recorder)
        })?
    } else {
        let mut games = Collection::new(vec![path.to_owned()]);
        let notices = games.notices.clone();
        match games.text_board()? {
            Some(_) => record(recorder, interpreter, console, |interpreter, recorder| {
                interpreter.load(path, recorder)?;
                interpreter.run(Source::new("", "show"), recorder)
            })?,
            None => {
                let deck = of_games(games, interpreter.session_mut(), console);
                notices.take().iter().for_each(|notice| console.note(notice));
                deck?
            }
        }
    };
    if deck.slides.is_empty() {
        return Err(Error::new(format!("{} has nothing to show", path.display())).hint(
            "a lesson is a PGN file with a game in it, or a script with `say`, `show` or `quiz`",
        ));
    }
    Ok(deck)
}

fn record(
    recorder: Recorder,
    interpreter: &mut Interpreter,
    console: &mut Console,
    run: impl FnOnce(&mut Interpreter, &mut Recording) -> Result<()>,
) -> Result<Deck> {
    let mut recording = Recording { recorder, console };
    match run(interpreter, &mut recording) {
        Err(error) if error.kind() != ErrorKind::Quit(0) => return Err(error),
        _ => {}
    }
    let session = interpreter.session();
    recording.recorder.finish(
        session.view.to_game()?,
        session.settings.below,
        session.settings.look,
    )
}

/// The front end that waits for no one.
struct Recording<'a> {
    recorder: Recorder,
    /// Gets what is no part of the lesson: notes, faults and progress.
    console: &'a mut Console,
}

impl Frontend for Recording<'_> {
    fn emit(&mut self, event: Event, look: Look) -> Result<()> {
        match event {
            Event::Note(_) | Event::Fault(_) => self.console.emit(event, look),
            event => self.recorder.record(event),
        }
    }

    fn read_line(&mut self, _prompt: &str) -> Result<Option<String>> {
        Err(Error::new("slides and exports cannot wait for `input`")
            .hint("`ask TEXT ANSWER` puts a question in a lesson"))
    }

    fn follow(&mut self, progress: &Arc<Progress>) {
        self.console.follow(progress);
    }
}

/// A faulty game is left out, as it is from any collection, unless there is no other.
fn of_games(games: Collection, session: &mut Session, console: &mut Console) -> Result<Deck> {
    let (mut deck, mut faults, mut left_out) = (Deck::default(), Vec::new(), 0);
    for record in games {
        interrupt::check()?;
        match record?.to_game() {
            Ok(game) => deck.add_chapter(game)?,
            Err(fault) if fault.kind() == ErrorKind::FaultyGame => {
                faults.extend((left_out < FAULTS_SHOWN).then_some(fault));
                left_out += 1;
            }
            Err(error) => return Err(error),
        }
    }
    if deck.slides.is_empty() && left_out > 0 {
        return Err(faults.swap_remove(0));
    }
    faults.iter().for_each(|fault| console.report(fault));
    if left_out > 0 {
        session.files.has_gaps = true;
        console.note(&format!("{} left out", text::plural(left_out, "faulty game")));
    }
    Ok(deck)
}
