//! Keeps the prompt's game, variables, functions and settings after every entry, for `resume`.
//!
//! They are kept as a script. It is written on another thread, so that no entry waits for it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::base::file::{self, Locked};
use crate::base::{Error, ErrorKind, Result, Source, bail, limit};
use crate::commands::declarations::{self, WorkspaceScript};
use crate::eval::Interpreter;
use crate::event::{Event, Frontend};
use crate::game::{Game, script};

const HEADER: &str = "# chs session, version 1\n";
/// Starts each line after the header that names a variable which could not be kept.
const LEFT_OUT: &str = "#! ";
/// Opens the last part, which has the settings that were changed at the prompt.
const SETTINGS: &str = "\n#! settings\n";

pub(super) struct SessionFile {
    path: PathBuf,
    /// As the prompt opened, until the first entry has been run.
    opening: Option<Interpreter>,
    /// What the last prompt left, read before this one writes.
    earlier: Option<Result<Source>>,
    writer: Option<(Sender<Interpreter>, JoinHandle<Result<()>>)>,
}

impl SessionFile {
    /// `None` where the user wants no history kept, or there is nowhere to keep it.
    pub fn new(opening: &Interpreter) -> Option<SessionFile> {
        let keeps_none =
            |path: PathBuf| path.as_os_str().is_empty() || path.exists() && !path.is_file();
        if std::env::var_os("CHS_HISTORY").map(PathBuf::from).is_some_and(keeps_none) {
            return None;
        }
        let path = file::state_folder()?.join("session.chs");
        Some(SessionFile { path, opening: Some(opening.clone()), earlier: None, writer: None })
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    fn earlier(&mut self) -> &Result<Source> {
        self.earlier.get_or_insert_with(|| {
            if !self.path.exists() {
                bail!("there is no earlier session to resume");
            }
            let script = file::read(&self.path)?;
            if script.text().lines().next() != HEADER.lines().next() {
                bail!("{} is not a session of this version of chs", self.path.display());
            }
            Ok(script)
        })
    }

    pub fn resume(
        &mut self,
        interpreter: &mut Interpreter,
        frontend: &mut dyn Frontend,
    ) -> Result<()> {
        let script = self.earlier().as_ref().map_err(Error::clone)?;
        let (work, settings) = script.text().rsplit_once(SETTINGS).unwrap_or((script.text(), ""));
        interpreter.run_as_one_change(script.with_text(work), frontend)?;
        // These come apart from the rest, whose letters end with it.
        interpreter.run(script.with_text(settings), frontend)?;
        let mut notes = work.lines().skip(1).map_while(|line| line.strip_prefix(LEFT_OUT));
        notes.try_for_each(|note| {
            frontend.emit(Event::Note(note.into()), interpreter.session().settings.look)
        })
    }

    /// Fails, once, if an earlier state could not be written.
    pub fn keep(&mut self, state: Interpreter) -> Result<()> {
        if let Some(opening) = self.opening.take() {
            self.earlier();
            let (path, (sender, states)) = (self.path.clone(), mpsc::channel());
            let writer = thread::Builder::new()
                .stack_size(STACK)
                .spawn(move || write_each(&path, opening, &states))?;
            self.writer = Some((sender, writer));
        }
        match &self.writer {
            Some((sender, _)) if sender.send(state).is_err() => self.finish(),
            _ => Ok(()),
        }
    }

    /// Waits until the last state has been written.
    pub fn finish(&mut self) -> Result<()> {
        let Some((sender, writer)) = self.writer.take() else { return Ok(()) };
        drop(sender);
        writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// As much as the main thread has, for values that nest as deeply as they may.
const STACK: usize = 8 << 20;

fn write_each(path: &Path, opening: Interpreter, states: &Receiver<Interpreter>) -> Result<()> {
    // A prompt at which nothing is done does not take the place of the last one.
    let blank = as_script(&opening, &Game::default()).unwrap_or_default();
    let (usual, mut written) = (opening.session().settings.clone(), String::new());
    drop(opening);
    while let Ok(first) = states.recv() {
        let state = settled(first, states, written.len());
        let kept = state.session().view.to_game().and_then(|game| {
            let work = as_script(&state, &game)?;
            let settings = declarations::settings(&state.session().settings, &usual);
            let script = [&work, SETTINGS, &settings].concat();
            if script != written && !(written.is_empty() && work == blank) {
                write_private(path, &script)?;
                written = script;
            }
            Ok(())
        });
        // Ctrl-C is meant for the entry that is running, after which a newer state comes.
        kept.or_else(
            |error| if error.kind() == ErrorKind::Interrupted { Ok(()) } else { Err(error) },
        )?;
    }
    Ok(())
}

/// The state at which the user pauses. The more `bytes` there are to write, the longer a pause is
/// waited for, so that the writing does not hold up the next entry.
fn settled(
    mut state: Interpreter,
    states: &Receiver<Interpreter>,
    mut bytes: usize,
) -> Interpreter {
    const BYTES_PER_PLY: usize = 4;
    const LONGEST_WAIT: Duration = Duration::from_secs(2);
    loop {
        bytes = bytes.max(BYTES_PER_PLY * state.session().view.ply().unwrap_or_default());
        match states.recv_timeout(Duration::from_micros(bytes as u64).min(LONGEST_WAIT)) {
            Ok(newer) => state = newer,
            Err(_) => return state,
        }
    }
}

fn as_script(state: &Interpreter, game: &Game) -> Result<String> {
    let rules = state.session().settings.rules;
    let WorkspaceScript { script, left_out } = declarations::write(state.workspace(), rules)?;
    let notes: String = left_out.iter().map(|note| format!("{LEFT_OUT}{note}\n")).collect();
    // A function that names a missing variable would keep all the rest from being resumed.
    let names = left_out.iter().filter_map(|note| note.split(' ').next());
    let blanks: String = names.map(|name| format!("let {name} = none\n")).collect();
    let whole = format!("{HEADER}{notes}\n{blanks}{script}{}\n", script::write(game, rules));
    if whole.len() > limit::FILE_BYTES {
        bail!("it is too large for a script");
    }
    Ok(whole)
}

/// For its owner alone to read, as the history is.
fn write_private(path: &Path, script: &str) -> Result<()> {
    let locked = Locked::open(path)?;
    #[cfg(unix)]
    locked.file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    locked.replace(script.as_bytes())
}
