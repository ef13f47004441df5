//! Writing the index of a collection.

use std::fs::Metadata;
use std::io::Write;
use std::iter::Peekable;
use std::path::Path;
use std::sync::Arc;

use super::digest::{Digest, Group, digest};
use super::header::{self, BLOCK_GAMES, BlockShape, Directory, Identity};
use super::source::path_of;
use super::writer::BlockWriter;
use crate::base::file::Overwrite;
use crate::base::{Error, Notices, Progress, Result, bail, file};
use crate::game::Record;
use crate::stream::file::FileGames;
use crate::stream::ordered;

/// What a thread takes at one go: a seventeenth of a block's games, or so many bytes of text.
const GROUP_GAMES: usize = BLOCK_GAMES / 17;
const GROUP_BYTES: usize = 3 << 20;

/// An index that is about to be written.
pub struct IndexBuilder<'a> {
    path: &'a Path,
    metadata: Metadata,
    pub progress: Arc<Progress>,
    /// What reading the collection has had to tell.
    pub notices: Notices,
}

impl IndexBuilder<'_> {
    pub fn new(path: &Path) -> Result<IndexBuilder<'_>> {
        let refusal = || {
            Error::new(format!("{} is no ordinary file, so it cannot be indexed", path.display()))
                .hint("save its games to a file first")
        };
        let metadata = match path.metadata() {
            _ if path == Path::new("-") => return Err(refusal()),
            Ok(metadata) if metadata.is_file() => metadata,
            Ok(_) => return Err(refusal()),
            Err(error) => return Err(file::unreadable(path, error)),
        };
        Ok(IndexBuilder {
            path,
            progress: Progress::towards(Some(metadata.len())).into(),
            metadata,
            notices: Notices::default(),
        })
    }

    /// Writes the index beside the collection, whole or not at all. Gives the number of games.
    pub fn write(&self, threads: usize) -> Result<usize> {
        let (identity, index) = (Identity::of(&self.metadata), path_of(self.path));
        std::thread::sleep(identity.unsettled_for());
        let mut count = 0;
        file::write_over(&index, Overwrite::Cache, |out| {
            let contents = self.write_blocks(out, threads)?;
            if self.path.metadata().ok().as_ref().map(Identity::of) != Some(identity) {
                bail!("{} changed while it was being indexed", self.path.display());
            }
            count = contents.games();
            Ok(out.write_all(&contents.footer(&identity))?)
        })?;
        // The index tells the games, so nobody may read it who may not read them.
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let mode = self.metadata.permissions().mode() & 0o666 | 0o600;
            std::fs::set_permissions(&index, PermissionsExt::from_mode(mode)).ok();
        }
        Ok(count)
    }

    fn write_blocks(&self, out: &mut dyn Write, threads: usize) -> Result<Directory> {
        let mut games =
            FileGames::open(self.path, &self.progress, self.notices.clone())?.peekable();
        let collection = file::open(self.path)?;
        let groups = std::iter::from_fn(move || next_group(&mut games).transpose());
        let (header, name) = (header::header(), self.path.to_string_lossy());
        out.write_all(header.as_bytes())?;
        let (mut contents, mut block) = (Directory::default(), BlockWriter::default());
        let mut digests = ordered::map(groups, threads, |group| digest(group?))?.peekable();
        while let Some(first) = digests.next().transpose()? {
            let member = first.file.strip_prefix(&*name).unwrap_or_default().to_owned();
            let (first_number, mut next) = (first.first_number, Some(first));
            while let Some(digest) = next {
                contents.is_decoded |= digest.is_decoded;
                block.add(digest);
                let joins = |own: &Digest| own.first_number > 1 && block.has_room_for(own);
                next = digests.next_if(|own| own.as_ref().is_ok_and(joins)).transpose()?;
            }
            let (games, (bytes, table)) = (block.games(), block.finish(&collection));
            out.write_all(bytes)?;
            contents.add(BlockShape { table, length: bytes.len(), first_number, games, member });
        }
        for notice in self.notices.take() {
            contents.notices.extend(notice.strip_prefix(&*name).map(str::to_owned));
            self.notices.add(notice);
        }
        Ok(contents)
    }
}

fn next_group(games: &mut Peekable<FileGames>) -> Result<Option<Group>> {
    let Group { mut records, mut length } = Group::default();
    let is_first = |game: &Result<Arc<Record>>| game.as_ref().is_ok_and(|game| game.number() == 1);
    while records.len() < GROUP_GAMES
        && length < GROUP_BYTES
        && let Some(game) =
            games.next_if(|game| records.is_empty() || !is_first(game)).transpose()?
    {
        length += game.text()?.as_str().len();
        records.push(game);
    }
    Ok((!records.is_empty()).then_some(Group { records, length }))
}
