//! A session with its variables and functions, which runs one script or entry after another.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::code::Library;
use super::compile;
use super::machine::{Caller, Machine, State};
use crate::base::{Error, ErrorKind, Result, Source, Span, file, interrupt, text};
use crate::check::tree::{Block, Call, Expr, Part, Program, Slot, Statement};
use crate::check::{self, Names, Provenance, read_script};
use crate::event::{Event, Frontend};
use crate::game::{Game, View};
use crate::runtime::{Args, List, Session, Value, Workspace};
use crate::syntax::Lexicon;

/// What is told of a script as it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Narration {
    #[default]
    None,
    /// Each top-level statement is printed before it runs.
    Echo,
    /// So are the comments and functions before it, and Enter is waited for.
    Step,
}

/// A copy goes its own way from here, as a "what if" does.
#[derive(Clone)]
pub struct Interpreter {
    state: State,
    names: Names,
    library: Arc<Library>,
    /// The scripts that are running, outermost first.
    loading: Vec<PathBuf>,
    /// Set as the failure of a loaded script unwinds, so that its functions go with it.
    has_failed_load: bool,
    /// While an entry at the prompt runs: the last thing that it has shown.
    result: Option<Option<Value>>,
    /// While tests are run: the name and the outcome of each so far.
    verdicts: Option<Vec<(String, Result<()>)>>,
    pub narration: Narration,
    /// Whether a failure is the end of it, so that variables need not be fit to be looked at then.
    pub(crate) is_last_run: bool,
}

impl Interpreter {
    /// `$args` lists the `arguments`.
    pub fn new(session: Session, arguments: &[String]) -> Interpreter {
        let mut interpreter = Interpreter {
            state: State {
                session,
                slots: Vec::new(),
                declared: Default::default(),
                plans: Default::default(),
                draft: Default::default(),
            },
            names: Names::default(),
            library: Arc::default(),
            loading: Vec::new(),
            has_failed_load: false,
            result: None,
            verdicts: None,
            narration: Narration::None,
            is_last_run: false,
        };
        let arguments = List::of_small(arguments.iter().map(String::as_str));
        interpreter.set_variable(Workspace::ARGUMENTS, arguments.into());
        interpreter
    }

    /// For the end of the process, which frees the values sooner than a walk through them would.
    pub fn abandon(mut self) {
        std::mem::forget(std::mem::take(&mut self.state.slots));
    }

    pub fn session(&self) -> &Session {
        &self.state.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.state.session
    }

    pub(crate) fn lexicon(&self) -> &dyn Lexicon {
        &self.names
    }

    pub fn workspace(&self) -> Workspace<'_> {
        self.state.workspace(Some(&self.names))
    }

    /// Gives a top-level variable its value, declaring it if need be.
    pub fn set_variable(&mut self, name: &str, value: Value) {
        if let Slot::Global(slot) = self.names.declare(&name.into()) {
            self.state.widen(self.names.slots());
            self.state.slots[slot] = value;
            self.state.declared.set(slot);
        }
    }

    /// Every fault that can be found in a script without running it.
    pub fn check(&self, source: Source) -> Vec<Error> {
        check::check(source, Provenance::Script, &mut self.names_to_check(), &[])
            .err()
            .unwrap_or_default()
    }

    /// Checks a script, and runs it up to its first error.
    pub fn run(&mut self, source: Source, frontend: &mut dyn Frontend) -> Result<()> {
        self.check_and_run(source, Provenance::Script, frontend)
    }

    /// The same, so that one `undo` takes it back and a failure changes nothing.
    pub(crate) fn run_as_one_change(
        &mut self,
        source: Source,
        frontend: &mut dyn Frontend,
    ) -> Result<()> {
        let earlier = self.clone();
        let ran = self.as_one_change(|interpreter| interpreter.run(source, frontend));
        ran.inspect_err(|_| *self = earlier)
    }

    /// The same for an entry at the prompt. Gives the last result that it showed.
    pub fn enter(&mut self, source: Source, frontend: &mut dyn Frontend) -> Result<Option<Value>> {
        self.result = Some(None);
        let ran = self.check_and_run(source, Provenance::Prompt, frontend);
        let result = self.result.take().flatten();
        ran.map(|()| result)
    }

    /// Runs a script with its `test` blocks. Gives the name and the outcome of each that was
    /// reached, and the outcome of the rest.
    pub fn test(
        &mut self,
        source: Source,
        frontend: &mut dyn Frontend,
    ) -> (Vec<(String, Result<()>)>, Result<()>) {
        self.verdicts = Some(Vec::new());
        let ran = self.run(source, frontend);
        (self.verdicts.take().unwrap_or_default(), ran)
    }

    /// Does what `load` does with this file.
    pub fn load(&mut self, path: &Path, frontend: &mut dyn Frontend) -> Result<()> {
        let entry = Source::new("", format!("load {}", text::quoted(&path.to_string_lossy())));
        let is_in_entry =
            |error: &Error| error.place().is_some_and(|place| place.source.name().is_empty());
        self.run(entry, frontend)
            .map_err(|error| if is_in_entry(&error) { error.unplaced() } else { error })
    }

    fn names_to_check(&self) -> Names {
        let mut names = self.names.clone();
        names.letters = self.state.session.settings.look.letters;
        names
    }

    fn check_and_run(
        &mut self,
        source: Source,
        origin: Provenance,
        frontend: &mut dyn Frontend,
    ) -> Result<()> {
        let mut names = self.names_to_check();
        let checked = check::check(source, origin, &mut names, &self.loading);
        let program = checked.map_err(|mut faults| faults.swap_remove(0))?;
        let earlier = std::mem::replace(&mut self.names, names);
        self.link();
        let ran = self.program(&program, frontend);
        if ran.is_err() {
            self.names.forget_unset(&self.state.declared);
        }
        if std::mem::take(&mut self.has_failed_load) {
            self.names.revert_functions(earlier);
        }
        self.link();
        ran
    }

    /// Brings the slots and the compiled functions into step with the names.
    fn link(&mut self) {
        self.state.widen(self.names.slots());
        if !Arc::ptr_eq(&self.library.trees, &self.names.functions) {
            (self.library, self.state.plans) =
                (self.library.with(&self.names.functions).into(), Default::default());
        }
    }

    fn program(&mut self, program: &Program, frontend: &mut dyn Frontend) -> Result<()> {
        if let Some(notice) = program.source.notice() {
            frontend.emit(Event::Note(notice.into()), self.state.session.settings.look)?;
        }
        let (path, depth) = (program.source.path().map(Path::to_owned), self.loading.len());
        self.loading.extend(path.clone());
        let outer = std::mem::replace(&mut self.state.session.script, path);
        let mut told = 0;
        let ran = program.parts.iter().try_for_each(|(part, span)| {
            if !matches!(part, Part::Test(..)) {
                self.narrate(
                    &program.source,
                    std::mem::replace(&mut told, span.range().end),
                    *span,
                    frontend,
                )?;
            }
            self.part(program, part, frontend)
                .map_err(|error| error.at(*span).within(&program.source))
        });
        self.state.session.script = outer;
        self.loading.truncate(depth);
        ran
    }

    fn narrate(
        &self,
        source: &Source,
        told: usize,
        span: Span,
        frontend: &mut dyn Frontend,
    ) -> Result<()> {
        let (statement, look) = (source.slice(span).trim_end(), self.state.session.settings.look);
        match self.narration {
            Narration::None => Ok(()),
            Narration::Echo => frontend.emit(Event::Output(format!("> {statement}")), look),
            Narration::Step => {
                let before = source.slice(Span::new(told, span.range().start));
                let before = text::lines(before).filter(|line| !line.starts_with("#!"));
                let before = Vec::from_iter(before).join("\n");
                let before = before.trim_matches([';', ' ', '\t', '\n']);
                let gap = if before.is_empty() { "" } else { "\n" };
                frontend.emit(Event::Output(format!("{before}{gap}> {statement}")), look)?;
                if frontend.is_live() {
                    frontend.read_line("")?.map(drop).ok_or(Error::quit(0))
                } else {
                    Ok(())
                }
            }
        }
    }

    fn part(&mut self, program: &Program, part: &Part, frontend: &mut dyn Frontend) -> Result<()> {
        interrupt::check()?;
        match part {
            Part::Statement(statement) => {
                self.statements(program, std::slice::from_ref(statement), frontend)
            }
            Part::Script(script) => self.as_one_change(|interpreter| match rewritten(script)? {
                Some(source) => interpreter.run(source, frontend),
                None => interpreter.program(script, frontend),
            }),
            Part::Load(call) => self.load_late(program, call, frontend),
            Part::Test(name, body) if self.verdicts.is_some() && self.loading.len() <= 1 => {
                self.run_test(program, name, body, frontend)
            }
            Part::Test(..) => Ok(()),
        }
    }

    fn with_machine<'a, T>(
        &'a mut self,
        frontend: &'a mut dyn Frontend,
        body: impl FnOnce(&mut Machine<'a>) -> Result<T>,
    ) -> Result<T> {
        let caller = Caller {
            frontend,
            names: &self.names,
            keeps_result: self.result.is_some(),
            result: None,
        };
        let mut machine = Machine::new(&mut self.state, &self.library, Some(caller));
        let made = body(&mut machine);
        if let Some(shown) = machine.caller.as_mut().and_then(|caller| caller.result.take()) {
            self.result = Some(Some(shown));
        }
        let told = machine.pass_on_notes().and_then(|()| machine.stop_reading(0, None));
        made.and_then(|made| told.map(|()| made))
    }

    fn statements(
        &mut self,
        program: &Program,
        statements: &[Statement],
        frontend: &mut dyn Frontend,
    ) -> Result<()> {
        let callees = self.is_last_run.then(|| self.library.clone());
        let code = compile::statements(statements, program, self.state.declared.len(), callees);
        let ran = self.with_machine(frontend, |machine| machine.execute(&code).map(drop));
        self.state.widen(0);
        ran
    }

    fn value(
        &mut self,
        program: &Program,
        expr: &Expr,
        frontend: &mut dyn Frontend,
    ) -> Result<Value> {
        let (code, result) = compile::value(expr, program, self.state.declared.len());
        self.with_machine(frontend, |machine| {
            machine.execute(&code).map(|_| machine.memory().fetch(result))
        })
    }

    /// From a fresh game, and with nothing kept of what it does.
    fn run_test(
        &mut self,
        program: &Program,
        name: &Expr,
        body: &Block,
        frontend: &mut dyn Frontend,
    ) -> Result<()> {
        let name = self.value(program, name, frontend)?.to_text()?.into_owned();
        let outer = self.state.clone();
        self.state.session.save()?;
        self.state.session.view = View::Game(Game::default());
        let ran = self.statements(program, body, frontend);
        self.state = outer;
        let verdict = match ran {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) if matches!(error.kind(), ErrorKind::Quit(_)) => {
                Err(Error::new("`quit` ended this test before its end"))
            }
            ran => ran,
        };
        self.verdicts.get_or_insert_default().push((name, verdict));
        Ok(())
    }

    fn load_late(
        &mut self,
        program: &Program,
        call: &Call,
        frontend: &mut dyn Frontend,
    ) -> Result<()> {
        let (what, span) =
            ([self.value(program, &call.arguments[0], frontend)?], [call.arguments[0].span]);
        let Some(path) = what[0].as_text().filter(|path| file::is_named_as_script(path)) else {
            let load = |machine: &mut Machine| {
                machine.call(call.command.body, &mut Args::new(&what, &span))
            };
            return self.with_machine(frontend, load).map(drop);
        };
        let source = read_script(&self.state.session.locate(path)?, &self.loading)?;
        self.as_one_change(|interpreter| interpreter.run(source, frontend))
    }

    /// Runs a loaded script so that one `undo` takes it back, and a failure changes nothing.
    fn as_one_change(&mut self, run: impl FnOnce(&mut Interpreter) -> Result<()>) -> Result<()> {
        let letters = self.state.session.settings.look.letters;
        let State { session, slots, declared, .. } = &mut self.state;
        let (settings, slots, declared) =
            (session.settings.clone(), slots.clone(), declared.clone());
        let (before, saved) = (session.view.to_game()?, session.save()?);
        let ran = run(self);
        // A script's letters are its own, and must not change what its user types next.
        self.state.session.settings.look.letters = letters;
        let after = self.state.session.restore(saved).to_game()?;
        if ran.is_err() {
            self.has_failed_load = true;
            (self.state.session.settings, self.state.slots, self.state.declared) =
                (settings, slots, declared);
            self.state.widen(self.names.slots());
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
