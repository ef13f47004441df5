//! The collection behind an open index, for what only its text can tell.

use std::collections::VecDeque;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::header::{Flaw, Identity};
use crate::base::{Error, Notices, Progress, Result, text};
use crate::game::{GameText, Record};
use crate::stream::file::FileGames;

/// What the name of an index ends in.
pub const EXTENSION: &str = "chsi";

/// The index of a collection: `big.pgn.chsi` for `big.pgn`.
pub fn path_of(collection: &Path) -> PathBuf {
    collection.with_added_extension(EXTENSION)
}

/// What to type to index a collection, in backticks.
pub fn command(collection: &Path) -> String {
    let name = collection.to_string_lossy();
    let is_bare = name.chars().all(|c| c.is_alphanumeric() || "./_-".contains(c));
    format!("`index {}`", if is_bare { name.into_owned() } else { text::quoted(&name) })
}

/// Says why the index of a collection is not used, and how to renew it.
pub fn notice(collection: &Path, flaw: Flaw) -> String {
    let name = collection.display();
    let cause = match flaw {
        Flaw::Stale => format!("{name} has changed since it was indexed"),
        Flaw::Damaged => "it is damaged".to_owned(),
        Flaw::Unreadable => "it cannot be read".to_owned(),
        Flaw::OtherVersion => "another version of chs wrote it".to_owned(),
        Flaw::OtherReading => "it was made for another encoding".to_owned(),
    };
    format!(
        "{} is ignored, because {cause}; {} renews it",
        path_of(collection).display(),
        command(collection)
    )
}

pub struct IndexedFile {
    pub index: File,
    pub path: PathBuf,
    identity: Identity,
    notices: Notices,
    told_of_damage: Once,
    plain: OnceLock<Option<File>>,
    rereading: Mutex<Rereading>,
}

impl std::fmt::Debug for IndexedFile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Source").field("path", &self.path).finish_non_exhaustive()
    }
}

/// One pass through the collection, for games that cannot be read from their places. They are
/// asked for nearly in order, unless they have been kept.
#[derive(Default)]
struct Rereading {
    games: Option<FileGames>,
    /// The last games that were read, and the bytes of their text.
    recent: VecDeque<Arc<Record>>,
    bytes: usize,
    /// How many came before those.
    passed: usize,
    /// The games that may be asked for at any time, with each that has been passed.
    kept: FxHashMap<usize, Option<Arc<Record>>>,
    /// Set once a game was asked for too late, so that there is no third pass.
    keeps_all: bool,
}

/// Bytes of text by which the threads of a question may lag behind one another.
const RECENT_BYTES: usize = 16 << 20;

impl IndexedFile {
    pub fn new(index: File, path: &Path, identity: Identity, notices: Notices) -> IndexedFile {
        let (told_of_damage, plain, rereading) = (Once::new(), OnceLock::new(), Mutex::default());
        IndexedFile {
            index,
            path: path.into(),
            identity,
            notices,
            told_of_damage,
            plain,
            rereading,
        }
    }

    /// Tells the user, once, and gives nothing in place of what could not be read.
    #[cold]
    pub fn damaged<T>(&self) -> Option<T> {
        self.told_of_damage.call_once(|| self.notices.add(notice(&self.path, Flaw::Damaged)));
        None
    }

    /// The collection, which is opened when this is first asked.
    pub fn plain(&self) -> Option<&File> {
        self.plain
            .get_or_init(|| self.is_unchanged().then(|| File::open(&self.path).ok())?)
            .as_ref()
    }

    fn now(&self) -> Option<Identity> {
        self.path.metadata().ok().as_ref().map(Identity::of)
    }

    fn is_unchanged(&self) -> bool {
        self.now() == Some(self.identity)
    }

    fn changed(&self) -> Error {
        Error::new(format!("{} has changed since its games were found", self.path.display()))
            .hint("ask for them again")
    }

    fn rereading(&self) -> MutexGuard<'_, Rereading> {
        self.rereading.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn open_games(&self) -> Result<FileGames> {
        if !self.is_unchanged() {
            return Err(self.changed());
        }
        // What reading has to tell was told from the index.
        FileGames::open(&self.path, &Progress::towards(None).into(), Notices::default())
    }

    /// Makes sure that [`IndexedFile::reread`] can give this game later, even if another file has
    /// taken the collection's name.
    pub fn keep(&self, ordinal: usize) {
        let mut rereading = self.rereading();
        if rereading.games.is_none() {
            rereading.games = self.open_games().ok();
        }
        rereading.kept.entry(ordinal).or_default();
    }

    /// The game that has so many before it in the collection.
    pub fn reread(&self, ordinal: usize) -> Result<GameText> {
        let pass = &mut *self.rereading();
        if let Some(Some(record)) = pass.kept.get(&ordinal) {
            return Ok(record.text()?.into_owned());
        }
        if pass.games.is_none() || ordinal < pass.passed {
            pass.keeps_all = pass.passed > 0;
            (pass.games, pass.passed, pass.bytes) = (Some(self.open_games()?), 0, 0);
            pass.recent.clear();
        }
        let is_ahead = ordinal >= pass.passed + pass.recent.len();
        if is_ahead && self.now().is_some_and(|now| now.is_edit_of(&self.identity)) {
            return Err(self.changed());
        }
        while ordinal >= pass.passed + pass.recent.len() {
            let record = pass.games.as_mut().and_then(Iterator::next);
            let record = record.ok_or_else(|| self.changed()).flatten();
            let record = record.inspect_err(|_| pass.games = None)?;
            pass.add(record);
        }
        Ok(pass.recent[ordinal - pass.passed].text()?.into_owned())
    }
}

impl Rereading {
    fn add(&mut self, record: Arc<Record>) {
        while self.bytes > RECENT_BYTES
            && let Some(oldest) = self.recent.pop_front()
        {
            if self.keeps_all || self.kept.contains_key(&self.passed) {
                self.kept.insert(self.passed, Some(oldest.held()));
            }
            (self.passed, self.bytes) = (self.passed + 1, self.bytes - oldest.weight());
        }
        self.bytes += record.weight();
        self.recent.push_back(record);
    }
}
