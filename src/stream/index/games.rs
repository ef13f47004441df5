//! The games of a collection, as its index has them.

use std::collections::VecDeque;
use std::fs::File;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::block::BlockGames;
use super::header::{BlockEntry, Directory, Flaw, Identity};
use super::query::Query;
use super::source::{self, IndexedFile};
use crate::base::{Notices, Progress, Result, interrupt};
use crate::game::{GameFilter, Interest, Record};

pub struct IndexedGames {
    source: Arc<IndexedFile>,
    /// Those that have not been opened.
    blocks: VecDeque<BlockEntry>,
    block: Option<BlockGames>,
    /// The games of a damaged block, which are read from the collection.
    unindexed: Range<usize>,
    query: Query,
    interest: Interest,
    progress: Arc<Progress>,
    /// The bytes of the collection that a game stands for.
    game_bytes: f64,
}

impl IndexedGames {
    /// `None` unless the collection has an index that is fit for use. Notices tell of any other.
    pub fn open(
        path: &Path,
        (filter, interest): (&GameFilter, &Interest),
        progress: &Arc<Progress>,
        notices: &Notices,
    ) -> Option<IndexedGames> {
        let name = source::path_of(path);
        let index = match name.metadata() {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename) =>
            {
                return None;
            }
            // Opening a pipe would wait for its writer.
            Ok(kind) if kind.is_file() => File::open(&name).map_err(|_| Flaw::Unreadable),
            _ => Err(Flaw::Unreadable),
        };
        let metadata = path.metadata().ok().filter(|kind| kind.is_file() && path != "-")?;
        let identity = Identity::of(&metadata);
        let read = index.and_then(|index| Ok((Directory::read(&index, &identity)?, index)));
        let (contents, index) =
            read.map_err(|flaw| notices.add(source::notice(path, flaw))).ok()?;
        for notice in &contents.notices {
            notices.add(format!("{}{notice}", path.display()));
        }
        Some(IndexedGames {
            source: IndexedFile::new(index, path, identity, notices.clone()).into(),
            game_bytes: metadata.len() as f64 / contents.games() as f64,
            blocks: contents.blocks.into(),
            block: None,
            unindexed: 0..0,
            query: filter.into(),
            interest: interest.clone(),
            progress: progress.clone(),
        })
    }

    /// Before any game is asked for, passes over whole blocks of at most `count` games in all, but
    /// never over the last. Gives how many games that was.
    pub fn pass_over(&mut self, count: usize) -> usize {
        while self.blocks.get(1).is_some_and(|next| next.first <= count) {
            self.blocks.pop_front();
        }
        self.blocks.front().map_or(0, |block| block.first)
    }

    #[inline(never)]
    fn next_of_another_block(&mut self) -> Result<Option<Arc<Record>>> {
        loop {
            interrupt::check()?;
            self.block = None;
            if let Some(ordinal) = self.unindexed.next() {
                return Ok(Some(Arc::new(self.source.reread(ordinal)?.into())));
            }
            let Some(entry) = self.blocks.pop_front() else { return Ok(None) };
            self.progress.add((self.game_bytes * entry.shape.games as f64) as usize);
            let wanted = (&self.query, &self.interest);
            self.block = BlockGames::open(&self.source, &entry, wanted).or_else(|| {
                self.unindexed = entry.first..entry.first + entry.shape.games;
                self.source.damaged()
            });
            if let Some(record) = self.block.as_mut().and_then(Iterator::next) {
                return Ok(Some(record));
            }
        }
    }
}

impl Iterator for IndexedGames {
    type Item = Result<Arc<Record>>;

    #[inline]
    fn next(&mut self) -> Option<Result<Arc<Record>>> {
        let record = self.block.as_mut().and_then(Iterator::next);
        record.map(Ok).or_else(|| self.next_of_another_block().transpose())
    }
}
