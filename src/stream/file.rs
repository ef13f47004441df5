//! The games of one file, read from its text, one member of an archive after another.

use std::path::Path;
use std::sync::Arc;

use super::open::{Inputs, open};
use super::records::RecordReader;
use crate::base::{Notices, Progress, Result, Source};
use crate::game::Record;
use crate::notation::Format;
use crate::scan::Prefilter;

pub(super) struct FileGames {
    inputs: Inputs,
    reader: Option<RecordReader>,
    notices: Notices,
    /// Games that it holds back may be passed over.
    pub prefilter: Prefilter,
}

impl FileGames {
    pub fn open(path: &Path, progress: &Arc<Progress>, notices: Notices) -> Result<FileGames> {
        let inputs = open(path, progress)?;
        Ok(FileGames { inputs, reader: None, notices, prefilter: Prefilter::default() })
    }

    /// Opens the next input unless one is open. False at the end.
    fn open_next(&mut self) -> Result<bool> {
        if self.reader.is_none() {
            let open = |input| RecordReader::new(input, self.notices.clone());
            self.reader = self.inputs.next().map(open).transpose()?;
        }
        Ok(self.reader.is_some())
    }

    /// All the text of the next input, if it is a text board and so has no records.
    pub fn text_board(&mut self) -> Result<Option<Source>> {
        self.open_next()?;
        let board = self.reader.take_if(|reader| reader.format == Format::Board);
        board.map(RecordReader::whole).transpose()
    }

    #[inline]
    fn next_record(&mut self) -> Result<Option<Arc<Record>>> {
        loop {
            if let Some(reader) = &mut self.reader
                && let Some(record) = reader.next(&self.prefilter)?
            {
                return Ok(Some(record));
            }
            self.reader = None;
            if !self.open_next()? {
                return Ok(None);
            }
        }
    }
}

impl Iterator for FileGames {
    type Item = Result<Arc<Record>>;

    #[inline]
    fn next(&mut self) -> Option<Result<Arc<Record>>> {
        self.next_record().transpose()
    }
}
