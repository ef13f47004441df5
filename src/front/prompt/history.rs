//! The file that keeps entries across runs. Prompts that are open at once all add to it.

use std::fs::{self, OpenOptions};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use rustyline::error::ReadlineError;
use rustyline::history::{FileHistory, History};

use crate::base::Error;
use crate::front::Console;

pub(super) const ENTRIES: usize = 10_000;
/// A longer entry was pasted, and would slow every later start and every walk through the history.
const ENTRY_BYTES: usize = 16 << 10;

/// Without a path, the history lasts only as long as the prompt.
pub(super) struct Journal(Option<PathBuf>);

impl Journal {
    pub fn open(history: &mut FileHistory, console: &mut Console) -> Journal {
        // rustyline sets the mode of whatever it writes to, which must not be /dev/null.
        let is_device = |path: &PathBuf| path.exists() && !path.is_file() && !path.is_dir();
        let mut journal = Journal(path().filter(|path| !is_device(path)));
        journal.attempt(console, |path| {
            path.parent().map(fs::create_dir_all).transpose()?;
            // Made now, so that two first runs do not each write it afresh.
            OpenOptions::new().create(true).append(true).open(path)?;
            history.load(path)
        });
        journal
    }

    pub fn record(&mut self, entry: &str, history: &mut FileHistory, console: &mut Console) {
        if entry.len() <= ENTRY_BYTES && history.add(entry.trim_end()).is_ok() {
            self.attempt(console, |path| history.append(path));
        }
    }

    /// After a failure, which is mentioned once, the file is left alone.
    fn attempt(
        &mut self,
        console: &mut Console,
        work: impl FnOnce(&Path) -> rustyline::Result<()>,
    ) {
        let Some(path) = &self.0 else { return };
        let cause = match work(path) {
            Ok(()) => return,
            Err(ReadlineError::Io(error)) => Error::from(error).message().to_owned(),
            Err(error) => error.to_string(),
        };
        console.note(&format!("the history will not be kept in {}: {cause}", path.display()));
        self.0 = None;
    }
}

fn path() -> Option<PathBuf> {
    if let Some(path) = std::env::var_os("CHS_HISTORY") {
        return (!path.is_empty()).then(|| path.into());
    }
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("chs").join("history"))
}
