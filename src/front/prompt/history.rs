//! The file that keeps entries across runs. Prompts that are open at once all add to it.

use std::io::Read;
use std::path::{Path, PathBuf};

use rustyline::error::ReadlineError;
use rustyline::history::{FileHistory, History};

use crate::base::encoding::BYTE_ORDER_MARK;
use crate::base::file::{self, Locked};
use crate::base::{Error, Result};
use crate::front::Console;

pub(super) const ENTRIES: usize = 10_000;
/// So many more may gather, so that a full file is not written afresh at every start.
const SLACK: usize = 500;
/// The version of rustyline's format.
const HEADER: &str = "#V2\n";
/// A longer entry was pasted, and would slow every later start and every walk through the history.
const ENTRY_BYTES: usize = 16 << 10;

/// Without a path, the history lasts only as long as the prompt.
pub(super) struct Journal(Option<PathBuf>);

impl Journal {
    pub fn open(history: &mut FileHistory, console: &mut Console) -> Journal {
        // `CHS_HISTORY=/dev/null` is a usual way to keep none.
        let is_device = |path: &PathBuf| path.exists() && !path.is_file() && !path.is_dir();
        let mut journal = Journal(path().filter(|path| !is_device(path)));
        journal.attempt(console, |path| {
            tidy(path)?;
            history.load(path).map_err(|error| match error {
                ReadlineError::Io(error) => error.into(),
                error => Error::new(error.to_string()),
            })
        });
        journal
    }

    pub fn record(&mut self, entry: &str, history: &mut FileHistory, console: &mut Console) {
        let entry = entry.trim_end();
        if entry.len() <= ENTRY_BYTES && history.add(entry).is_ok_and(|is_new| is_new) {
            self.attempt(console, |path| Locked::open(path)?.append(line(entry).as_bytes()));
        }
    }

    /// After a failure, which is mentioned once, the file is left alone.
    fn attempt(&mut self, console: &mut Console, work: impl FnOnce(&Path) -> Result<()>) {
        if let Some(path) = &self.0
            && let Err(error) = work(path)
        {
            let (path, cause) = (path.display(), error.message());
            let cause = cause.strip_prefix(&format!("cannot write {path}: ")).unwrap_or(cause);
            console.note(&format!("the history will not be kept in {path}: {cause}"));
            self.0 = None;
        }
    }
}

/// An entry as rustyline reads it. Its own writer empties the file first, and may then fail.
fn line(entry: &str) -> String {
    entry.replace('\\', r"\\").replace('\n', r"\n") + "\n"
}

/// Makes the file one that lines can be added to, with no more entries than are kept.
fn tidy(path: &Path) -> Result<()> {
    let locked = Locked::open(path)?;
    let mut bytes = Vec::new();
    locked.file().read_to_end(&mut bytes)?;
    // An editor may have saved it otherwise, or a crash have cut it inside a character.
    let old = String::from_utf8_lossy(&bytes);
    #[cfg(unix)]
    if old.is_empty() {
        use std::os::unix::fs::PermissionsExt;
        locked.file().set_permissions(PermissionsExt::from_mode(0o600))?;
    }
    let is_sound = old.starts_with(HEADER) && old.ends_with('\n') && old.as_bytes() == bytes;
    let mut lines = old.trim_start_matches(BYTE_ORDER_MARK).lines().peekable();
    let lines: Vec<_> = match lines.next_if_eq(&HEADER.trim_end()) {
        Some(_) if is_sound && lines.clone().count() <= ENTRIES + SLACK => return Ok(()),
        Some(_) => lines.map(|line| format!("{line}\n")).collect(),
        None => lines.map(line).collect(),
    };
    let kept = lines[lines.len().saturating_sub(ENTRIES)..].concat();
    locked.replace(format!("{HEADER}{kept}").as_bytes())
}

fn path() -> Option<PathBuf> {
    match std::env::var_os("CHS_HISTORY") {
        Some(path) => (!path.is_empty()).then(|| path.into()),
        None => Some(file::state_folder()?.join("history")),
    }
}
