//! The games of several files, one after another.

use std::path::PathBuf;
use std::sync::Arc;

use super::open::{Inputs, open};
use super::records::RecordReader;
use crate::base::{Notices, Progress, Result, Source};
use crate::game::{GameFilter, Record};
use crate::notation::Format;
use crate::scan::Prefilter;

/// An iterator of records, which ends after its first error.
pub struct Collection {
    paths: std::vec::IntoIter<PathBuf>,
    inputs: Option<Inputs>,
    splitter: Option<RecordReader>,
    prefilter: Prefilter,
    pub progress: Arc<Progress>,
    /// Where it tells of the encodings and letters that it had to guess.
    pub notices: Notices,
}

impl Collection {
    /// No file is opened before it is needed.
    pub fn new(paths: Vec<PathBuf>) -> Collection {
        let size = |path: &PathBuf| {
            path.metadata().ok().filter(|kind| kind.is_file()).map(|kind| kind.len())
        };
        let progress = Progress::towards(paths.iter().map(size).sum());
        Collection {
            paths: paths.into_iter(),
            inputs: None,
            splitter: None,
            prefilter: Prefilter::default(),
            progress: progress.into(),
            notices: Notices::default(),
        }
    }

    /// From now on, the games that fail the filter may be passed over.
    pub fn set_filter(&mut self, filter: GameFilter) {
        self.prefilter = filter.prefilter();
    }

    /// Opens the next input unless one is open. False at the end.
    fn open_next(&mut self) -> Result<bool> {
        while self.splitter.is_none() {
            match self.inputs.as_mut().and_then(Iterator::next) {
                Some(input) => {
                    self.splitter = Some(RecordReader::new(input, self.notices.clone())?)
                }
                None => match self.paths.next() {
                    Some(path) => self.inputs = Some(open(&path, &self.progress)?),
                    None => return Ok(false),
                },
            }
        }
        Ok(true)
    }

    /// All the text of the next file, if it is a text board and so has no records.
    pub fn text_board(&mut self) -> Result<Option<Source>> {
        self.open_next()?;
        self.splitter
            .take_if(|splitter| splitter.format == Format::Board)
            .map(RecordReader::whole)
            .transpose()
    }

    #[inline]
    fn next_record(&mut self) -> Result<Option<Arc<Record>>> {
        loop {
            if let Some(splitter) = &mut self.splitter
                && let Some(record) = splitter.next(&self.prefilter)?
            {
                return Ok(Some(record));
            }
            self.splitter = None;
            if !self.open_next()? {
                return Ok(None);
            }
        }
    }
}

impl Iterator for Collection {
    type Item = Result<Arc<Record>>;

    #[inline]
    fn next(&mut self) -> Option<Result<Arc<Record>>> {
        self.next_record().inspect_err(|_| *self = Collection::new(Vec::new())).transpose()
    }
}
