//! The rules, the game, and the files that hold them.

mod boards;
mod cases;
mod commands;
mod hard;
mod letters;
#[cfg(unix)]
mod mishaps;
mod mutated;
mod reading;
mod refusals;
mod round_trip;
mod rules;
mod saving;
mod wild;

use std::fmt::Write;

use chs::internals::draw::Look;
use chs::internals::game::Game;
use chs::internals::notation::fen;
use chs::{Event, Frontend, Interpreter, Result, Session, Source};

/// A session in this process, for tests that run too many scripts to start chs for each.
struct Desk(Interpreter);

#[derive(Default)]
struct Transcript(Vec<String>);

impl Frontend for Transcript {
    fn emit(&mut self, event: Event, _: Look) -> Result<()> {
        match event {
            Event::Output(text) => self.0.push(text),
            Event::Fault(error) => return Err(error),
            _ => {}
        }
        Ok(())
    }

    fn read_line(&mut self, _: &str) -> Result<Option<String>> {
        Ok(None)
    }
}

impl Desk {
    fn new() -> Desk {
        let mut session = Session::default();
        session.settings.threads = Some(1);
        Desk(Interpreter::new(session, &[]))
    }

    /// What the script prints. A faulty game counts as an error.
    fn try_run(&mut self, script: &str) -> Result<String> {
        let mut transcript = Transcript::default();
        self.0.enter(Source::new("test", script), &mut transcript)?;
        Ok(transcript.0.join("\n"))
    }

    #[track_caller]
    fn run(&mut self, script: &str) -> String {
        self.try_run(script).unwrap_or_else(|error| panic!("{script}\n{error}"))
    }

    fn game(&self) -> Game {
        self.0.session().view.to_game().unwrap()
    }
}

/// Asserts what each script prints in a new session.
#[track_caller]
fn assert_prints(table: &[(&str, &str)]) {
    for (script, output) in table {
        assert_eq!(Desk::new().run(script), *output, "{script}");
    }
}

/// Asserts the cause of each script's error.
#[track_caller]
fn assert_refused(table: &[(&str, &str)]) {
    for (script, cause) in table {
        assert_eq!(Desk::new().try_run(script).expect_err(script).message(), *cause, "{script}");
    }
}

/// Every place of a game with its step and notes, so that two games can be compared.
fn outline(game: &Game) -> String {
    game.clone().at_start().places().fold(String::new(), |mut lines, place| {
        let (fen, step, notes) = (fen::write(place.position()), place.step(), place.notes());
        writeln!(lines, "{} {} {fen} {step:?} {notes:?}", place.ply(), place.branch()).unwrap();
        lines
    })
}
