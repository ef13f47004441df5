//! The scripting language, from single words to pipelines over collections of games.

mod collections;
mod data;
mod eager;
mod entries;
mod faults;
mod formulas;
mod hints;
#[cfg(target_os = "linux")]
mod limits;
mod loading;
mod messages;
mod models;
mod oracle;
mod patterns;
mod programs;
mod properties;
mod reach;
mod shortcuts;
mod spellings;
mod stages;
mod words;

use chs::internals::draw::{Look, Surface};
use chs::internals::engine::Engine;
use chs::internals::runtime::Settings;
use chs::{Event, Frontend, Interpreter, Result, Session, Source};

use crate::harness::run;

/// Asserts what each script prints, with ` / ` for a line end.
#[track_caller]
fn prints(cases: &[(&str, &str)]) {
    for (script, wanted) in cases {
        assert_eq!(run(script).ok().replace('\n', " / "), *wanted, "{script}");
    }
}

/// Asserts that each script fails with a place, and with a message that holds these words.
#[track_caller]
fn refuses(cases: &[(&str, &str)]) {
    for (script, wanted) in cases {
        run(script).fails_with(&["-e:", wanted]);
    }
}

/// An interpreter in this process, given one entry after another as at the prompt.
struct Desk(Interpreter);

impl Desk {
    fn new() -> Desk {
        Desk(Interpreter::new(Session::new(Settings::default(), Engine::default()), &[]))
    }

    fn enter(&mut self, entry: &str) -> Result<String> {
        let mut lines = Lines(Vec::new());
        self.0.enter(Source::new("entry", entry), &mut lines).map(|_| lines.0.join("\n"))
    }
}

struct Lines(Vec<String>);

impl Frontend for Lines {
    fn emit(&mut self, event: Event, look: Look) -> Result<()> {
        match event {
            Event::Output(line) => self.0.push(line),
            Event::Picture(scene) => self.0.push(scene.to_text(look, Surface::PLAIN)),
            _ => {}
        }
        Ok(())
    }

    fn read_line(&mut self, _: &str) -> Result<Option<String>> {
        Ok(None)
    }
}
