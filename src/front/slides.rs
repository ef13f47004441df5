//! A file as a deck of slides: a script is run, and games and positions are taken as they are.

use std::path::Path;

use super::Console;
use crate::base::{Error, ErrorKind, Result, Source, file, interrupt, text};
use crate::eval::Interpreter;
use crate::lesson::{Deck, Recorder};
use crate::stream::Collection;

/// Of the games that are left out, so many are reported.
const FAULTS_SHOWN: usize = 20;

pub fn read(path: &Path, interpreter: &mut Interpreter, console: &mut Console) -> Result<Deck> {
    let deck = if file::is_script(path) {
        record(interpreter, console, |interpreter, recorder| {
            interpreter.run(file::read(path)?, recorder)
        })?
    } else {
        let mut games = Collection::new(vec![path.to_owned()]);
        match games.text_board()? {
            Some(_) => record(interpreter, console, |interpreter, recorder| {
                interpreter.load(path, recorder)?;
                interpreter.run(Source::new("", "show"), recorder)
            })?,
            None => of_games(games, console)?,
        }
    };
    if deck.slides.is_empty() {
        return Err(Error::new(format!("{} has nothing to show", path.display()))
            .hint("a lesson is a PGN file, or a script with `say`, `show` or `quiz`"));
    }
    Ok(deck)
}

fn record(
    interpreter: &mut Interpreter,
    console: &mut Console,
    run: impl FnOnce(&mut Interpreter, &mut Recorder) -> Result<()>,
) -> Result<Deck> {
    let mut recorder = Recorder::new(console);
    match run(interpreter, &mut recorder) {
        Err(error) if error.kind() != ErrorKind::Quit(0) => return Err(error),
        _ => {}
    }
    let session = interpreter.session();
    recorder.finish(session.view.to_game()?, session.settings.below, session.settings.look)
}

/// A faulty game is left out, as it is from any collection, unless there is no other.
fn of_games(games: Collection, console: &mut Console) -> Result<Deck> {
    let (mut deck, mut faults, mut left_out) = (Deck::default(), Vec::new(), 0);
    for record in games {
        interrupt::check()?;
        match record?.to_game() {
            Ok(game) => deck.add_game(game, None)?,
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
        console.note(&format!("{} left out", text::plural(left_out, "faulty game")));
    }
    Ok(deck)
}
