//! A session with its variables and functions, which runs one script or entry after another.

use std::path::{Path, PathBuf};

use super::check::{self, Origin, is_script, read_script};
use super::machine::{Machine, State};
use super::program::{Call, Part, Program};
use super::scope::Names;
use crate::base::{Error, Result, Source, Span, file, interrupt, text};
use crate::event::{Event, Frontend};
use crate::runtime::{Args, List, Session, Value};

/// A copy goes its own way from here, as a "what if" does.
#[derive(Clone)]
pub struct Interpreter {
    state: State,
    names: Names,
    /// The scripts that are running, outermost first.
    loading: Vec<PathBuf>,
    /// Set as the failure of a loaded script unwinds, so that its functions go with it.
    has_failed_load: bool,
    /// Whether each top-level statement is printed before it runs.
    pub echo: bool,
}

impl Interpreter {
    /// `$args` lists the `arguments`.
    pub fn new(session: Session, arguments: &[String]) -> Interpreter {
        let mut names = Names::default();
        names.declare(&"args".into());
        let globals =
            ecow::eco_vec![Some(List::of_small(arguments.iter().map(String::as_str)).into())];
        Interpreter {
            state: State { session, globals, stack: Vec::new() },
            names,
            loading: Vec::new(),
            has_failed_load: false,
            echo: false,
        }
    }

    pub fn session(&self) -> &Session {
        &self.state.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.state.session
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.names.variables()
    }

    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.names.functions.iter().flatten().map(|function| function.name.as_str())
    }

    pub(crate) fn lexicon(&self) -> &dyn crate::syntax::Lexicon {
        &self.names
    }

    /// Every fault that can be found in a script without running it.
    pub fn check(&self, source: Source) -> Vec<Error> {
        check::check(source, Origin::Script, &mut self.names.clone(), &[]).err().unwrap_or_default()
    }

    /// Checks a script, and runs it up to its first error.
    pub fn run(&mut self, source: Source, frontend: &mut dyn Frontend) -> Result<()> {
        self.check_and_run(source, Origin::Script, frontend)
    }

    /// The same for an entry at the prompt.
    pub fn enter(&mut self, source: Source, frontend: &mut dyn Frontend) -> Result<()> {
        self.check_and_run(source, Origin::Prompt, frontend)
    }

    /// Does what `load` does with this file.
    pub fn load(&mut self, path: &Path, frontend: &mut dyn Frontend) -> Result<()> {
        let entry = Source::new("", format!("load {}", text::quoted(&path.to_string_lossy())));
        let is_in_entry =
            |error: &Error| error.place().is_some_and(|place| place.source.name().is_empty());
        self.run(entry, frontend)
            .map_err(|error| if is_in_entry(&error) { error.unplaced() } else { error })
    }

    fn check_and_run(
        &mut self,
        source: Source,
        origin: Origin,
        frontend: &mut dyn Frontend,
    ) -> Result<()> {
        let mut names = self.names.clone();
        let checked = check::check(source, origin, &mut names, &self.loading);
        let program = checked.map_err(|mut faults| faults.swap_remove(0))?;
        let earlier = std::mem::replace(&mut self.names, names);
        self.state.widen(self.names.slots());
        let ran = self.program(&program, frontend);
        if ran.is_err() {
            self.names.forget_unset(&self.state.globals);
        }
        if std::mem::take(&mut self.has_failed_load) {
            self.names.revert_functions(earlier);
        }
        ran.map_err(|error| check::with_bracket_hint(error, &self.names))
    }

    fn program(&mut self, program: &Program, frontend: &mut dyn Frontend) -> Result<()> {
        let (path, depth) = (program.source.path().map(Path::to_owned), self.loading.len());
        self.loading.extend(path.clone());
        let outer = (
            std::mem::replace(&mut self.state.session.script, path),
            std::mem::take(&mut self.state.stack),
        );
        self.state.stack.resize(program.frame, Value::None);
        let ran = program.parts.iter().try_for_each(|(part, span)| {
            self.part(program, part, *span, frontend)
                .map_err(|error| error.at(*span).within(&program.source))
        });
        (self.state.session.script, self.state.stack) = outer;
        self.loading.truncate(depth);
        ran
    }

    fn part(
        &mut self,
        program: &Program,
        part: &Part,
        span: Span,
        frontend: &mut dyn Frontend,
    ) -> Result<()> {
        interrupt::check()?;
        if self.echo {
            frontend.emit(
                Event::Output(format!("> {}", program.source.slice(span).trim_end())),
                self.state.session.settings.look,
            )?;
        }
        match part {
            Part::Statement(statement) => {
                self.machine(program, frontend).block(std::slice::from_ref(statement)).map(drop)
            }
            Part::Script(script) => self.as_one_change(|interpreter| match rewritten(script)? {
                Some(source) => interpreter.run(source, frontend),
                None => interpreter.program(script, frontend),
            }),
            Part::Load(call) => self.load_late(program, call, frontend),
        }
    }

    fn machine<'a>(
        &'a mut self,
        program: &'a Program,
        frontend: &'a mut dyn Frontend,
    ) -> Machine<'a> {
        Machine::new(&mut self.state, &self.names.functions, &program.source, Some(frontend))
    }

    fn load_late(
        &mut self,
        program: &Program,
        call: &Call,
        frontend: &mut dyn Frontend,
    ) -> Result<()> {
        let mut machine = self.machine(program, frontend);
        let what = [machine.eval(&call.arguments[0])?];
        let Some(path) = what[0].as_text().filter(|path| is_script(path)) else {
            return machine
                .perform(call.command.body, &mut Args::new(&what, &call.spans))
                .map(drop);
        };
        let source = read_script(&self.state.session.locate(path)?, &self.loading)?;
        self.as_one_change(|interpreter| interpreter.run(source, frontend))
    }

    /// Runs a loaded script so that one `undo` takes it back, and a failure changes nothing.
    fn as_one_change(&mut self, run: impl FnOnce(&mut Interpreter) -> Result<()>) -> Result<()> {
        let (settings, globals) = (self.state.session.settings.clone(), self.state.globals.clone());
        let (before, saved) = (self.state.session.view.to_game()?, self.state.session.save()?);
        let ran = run(self);
        let after = self.state.session.restore(saved).to_game()?;
        if ran.is_err() {
            self.has_failed_load = true;
            let declared = self.state.globals.len();
            (self.state.session.settings, self.state.globals) = (settings, globals);
            self.state.widen(declared);
        } else if !after.is(&before) || after.tags != before.tags {
            self.state.session.replace(after)?;
        }
        ran
    }
}

/// The text that a script's file now has, if the run has saved over it since the check.
fn rewritten(script: &Program) -> Result<Option<Source>> {
    let now = script.source.path().map(file::read).transpose()?;
    Ok(now.filter(|now| now.text() != script.source.text()))
}
