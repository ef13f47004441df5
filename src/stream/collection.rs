//! The games of several files, one after another, each from its text or from its index.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use super::file::FileGames;
use super::index::{self, IndexedGames};
use crate::base::{Notices, Progress, Result, Source};
use crate::game::{GameFilter, Interest, Record};

/// A question that takes so long, on a file of so many bytes, would gain from an index.
const SLOW: Duration = Duration::from_secs(1);
const LARGE_BYTES: u64 = 4 << 20;

/// An iterator of records, which ends after its first error.
pub struct Collection {
    paths: std::vec::IntoIter<PathBuf>,
    file: Option<OpenFile>,
    filter: GameFilter,
    /// As the filter is, this is for the files not yet opened.
    pub interest: Interest,
    uses_indexes: bool,
    /// If there is one, `index` is mentioned after a slow read, but only that once.
    pub index_hint: Option<Arc<Once>>,
    pub progress: Arc<Progress>,
    /// Where it tells of the encodings and letters that it had to guess, and of unfit indexes.
    pub notices: Notices,
}

enum OpenFile {
    Text { games: Box<FileGames>, path: PathBuf, since: Instant },
    Indexed(Box<IndexedGames>),
}

impl Collection {
    /// No file is opened before it is needed.
    pub fn new(paths: Vec<PathBuf>) -> Collection {
        let progress = Progress::towards(paths.iter().map(size).sum());
        Collection {
            paths: paths.into_iter(),
            file: None,
            filter: GameFilter::All,
            interest: Interest::Everything,
            uses_indexes: false,
            index_hint: None,
            progress: progress.into(),
            notices: Notices::default(),
        }
    }

    /// The same games, from the index of each file that has one.
    pub fn indexed(paths: Vec<PathBuf>) -> Collection {
        Collection { uses_indexes: true, ..Collection::new(paths) }
    }

    /// In the files not yet opened, the games that fail the filter may be passed over.
    pub fn set_filter(&mut self, filter: GameFilter) {
        self.filter = filter;
    }

    /// The file that is open, or else the next. `None` at the end.
    fn open(&mut self) -> Result<Option<&mut OpenFile>> {
        if self.file.is_none()
            && let Some(path) = self.paths.next()
        {
            let Collection { filter, interest, progress, notices, .. } = self;
            let indexed = || IndexedGames::open(&path, (filter, interest), progress, notices);
            self.file = Some(match self.uses_indexes.then(indexed).flatten() {
                Some(games) => OpenFile::Indexed(games.into()),
                None => {
                    let mut games = Box::new(FileGames::open(&path, progress, notices.clone())?);
                    games.prefilter = filter.prefilter();
                    OpenFile::Text { games, path, since: Instant::now() }
                }
            });
        }
        Ok(self.file.as_mut())
    }

    /// All the text of the next file, if it is a text board and so has no records.
    pub fn text_board(&mut self) -> Result<Option<Source>> {
        match self.open()? {
            Some(OpenFile::Text { games, .. }) => games.text_board(),
            _ => Ok(None),
        }
    }

    /// Before any game is asked for, passes over as many of the first `count` as an index can
    /// without reading them, but never over all. Gives how many that was.
    pub fn pass_over(&mut self, count: usize) -> Result<usize> {
        match self.open()? {
            Some(OpenFile::Indexed(games)) => Ok(games.pass_over(count)),
            _ => Ok(0),
        }
    }

    #[inline]
    fn next_of_open_file(&mut self) -> Option<Result<Arc<Record>>> {
        match self.file.as_mut()? {
            OpenFile::Text { games, .. } => games.next(),
            OpenFile::Indexed(games) => games.next(),
        }
    }

    #[inline(never)]
    fn next_of_later_file(&mut self) -> Result<Option<Arc<Record>>> {
        loop {
            if let Some(OpenFile::Text { path, since, .. }) = self.file.take()
                && let Some(hint) = &self.index_hint
                && since.elapsed() >= SLOW
                && size(&path) >= Some(LARGE_BYTES)
                && !index::path_of(&path).exists()
            {
                let notice = format!("{} would make such questions quicker", index::command(&path));
                hint.call_once(|| self.notices.add(notice));
            }
            if self.open()?.is_none() {
                return Ok(None);
            }
            if let Some(record) = self.next_of_open_file() {
                return record.map(Some);
            }
        }
    }
}

/// Of an ordinary file.
fn size(path: impl AsRef<Path>) -> Option<u64> {
    path.as_ref().metadata().ok().filter(|kind| kind.is_file()).map(|kind| kind.len())
}

impl Iterator for Collection {
    type Item = Result<Arc<Record>>;

    #[inline]
    fn next(&mut self) -> Option<Result<Arc<Record>>> {
        let next = self.next_of_open_file().or_else(|| self.next_of_later_file().transpose());
        if let Some(Err(_)) = next {
            (self.paths, self.file) = Default::default();
        }
        next
    }
}
