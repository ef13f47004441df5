//! What an index file begins and ends with: its version, the file that it is of, and its blocks.

use std::fs::{File, Metadata};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::sections::{LARGEST_BLOCK, read_at, read_sealed, seal};
use crate::base::bytes::{self, Bytes};
use crate::base::encoding;

const MAGIC: &str = "chs index\n";
/// Of the format. Another release may read a game otherwise, and so counts as another version too.
const VERSION: &str = concat!("5 ", env!("CARGO_PKG_VERSION"), "\n");

/// The most games in a block, which are counted in two bytes, as the values of a tag are from 1.
pub const BLOCK_GAMES: usize = u16::MAX as usize;

/// Why an index cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Stale,
    Damaged,
    Unreadable,
    OtherVersion,
    OtherReading,
}

/// Tells a file from itself after any change. No program can put back the time of a change of
/// status, as it can the time of a modification.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    length: u64,
    inode: u64,
    modified: Duration,
    changed: Duration,
}

impl Identity {
    pub fn of(file: &Metadata) -> Identity {
        let since_epoch = |time: SystemTime| time.duration_since(UNIX_EPOCH).ok();
        let modified = file.modified().ok().and_then(since_epoch).unwrap_or_default();
        #[cfg(unix)]
        let (inode, changed) = {
            use std::os::unix::fs::MetadataExt;
            (file.ino(), Duration::new(file.ctime().unsigned_abs(), file.ctime_nsec() as u32))
        };
        #[cfg(not(unix))]
        let (inode, changed) = (0, modified);
        Identity { length: file.len(), inode, modified, changed }
    }

    /// How long until the file system's clock has surely ticked, so that a change would show.
    pub fn unsettled_for(&self) -> Duration {
        let is_coarse = self.changed.subsec_nanos() == 0;
        let tick = Duration::from_millis(if is_coarse { 2000 } else { 20 });
        let age = UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(self.changed);
        tick.saturating_sub(age)
    }

    /// Whether this is the same file as `earlier`, with other bytes.
    pub fn is_edit_of(&self, earlier: &Identity) -> bool {
        self.inode == earlier.inode && self != earlier
    }

    fn numbers(&self) -> [u64; 4] {
        [self.length, self.inode, self.modified.as_nanos() as u64, self.changed.as_nanos() as u64]
    }
}

/// A block in its place.
#[derive(Debug)]
pub struct BlockEntry {
    pub start: u64,
    /// The games of the collection before it.
    pub first: usize,
    pub shape: BlockShape,
}

/// What the footer says of a block.
#[derive(Debug)]
pub struct BlockShape {
    /// Where in it the table of its sections starts.
    pub table: usize,
    pub length: usize,
    /// The number in its own file of its first game.
    pub first_number: usize,
    pub games: usize,
    /// What follows the collection's name in that of the games' file: the member of an archive.
    pub member: String,
}

#[derive(Default)]
pub struct Directory {
    pub blocks: Vec<BlockEntry>,
    /// What reading the collection had to tell, each without the name that it begins with.
    pub notices: Vec<String>,
    /// Whether any game was not UTF-8.
    pub is_decoded: bool,
}

pub fn header() -> String {
    [MAGIC, VERSION].concat()
}

/// What settles how this process reads a file, which may or may not be all UTF-8.
fn reading(is_decoded: bool) -> String {
    match encoding::chosen() {
        Some(chosen) if is_decoded || !chosen.is_ascii_compatible() => chosen.name().to_owned(),
        None if is_decoded => encoding::hint(),
        _ => String::new(),
    }
}

impl Directory {
    /// The end of an index of this file.
    pub fn footer(&self, file: &Identity) -> Vec<u8> {
        let mut out = Vec::new();
        file.numbers().into_iter().for_each(|number| bytes::put_number(&mut out, number));
        bytes::put_number(&mut out, self.is_decoded.into());
        bytes::put_text(&mut out, &reading(self.is_decoded));
        bytes::put_number(&mut out, self.notices.len() as u64);
        self.notices.iter().for_each(|notice| bytes::put_text(&mut out, notice));
        for BlockEntry { shape, .. } in &self.blocks {
            for number in [shape.table, shape.length, shape.first_number, shape.games] {
                bytes::put_number(&mut out, number as u64);
            }
            bytes::put_text(&mut out, &shape.member);
        }
        seal(&mut out, 0);
        out.extend((out.len() as u64).to_le_bytes());
        out
    }

    pub fn read(index: &File, file: &Identity) -> Result<Directory, Flaw> {
        let (header, mut buffer) = (header(), Vec::new());
        read_at(index, 0, header.len(), &mut buffer).map_err(|_| Flaw::Damaged)?;
        if buffer != header.as_bytes() {
            let is_index = buffer.starts_with(MAGIC.as_bytes());
            return Err(if is_index { Flaw::OtherVersion } else { Flaw::Damaged });
        }
        let (end, footer) = read_footer(index).ok_or(Flaw::Damaged)?;
        let mut input = Bytes(&footer);
        if file.numbers().into_iter().any(|number| input.number() != Some(number)) {
            return Err(Flaw::Stale);
        }
        let is_decoded = input.number() == Some(1);
        if input.text() != Some(&reading(is_decoded)) {
            return Err(Flaw::OtherReading);
        }
        Directory::decode(input, is_decoded, end).ok_or(Flaw::Damaged)
    }

    /// The blocks must fill the file up to `end`.
    fn decode(mut input: Bytes, is_decoded: bool, end: u64) -> Option<Directory> {
        let notices = (0..input.size()?).map(|_| input.text().map(str::to_owned));
        let notices = notices.collect::<Option<_>>()?;
        let mut contents = Directory { blocks: Vec::new(), notices, is_decoded };
        while !input.0.is_empty() {
            let [table, length, first_number, games] = input.sizes()?;
            let shape =
                BlockShape { table, length, first_number, games, member: input.text()?.into() };
            let is_sound = table < length && length as u64 <= LARGEST_BLOCK && games <= BLOCK_GAMES;
            (is_sound && first_number <= contents.games() + 1).then(|| contents.add(shape))?;
        }
        (contents.end() == end).then_some(contents)
    }

    /// Of the block that follows those so far.
    pub fn add(&mut self, shape: BlockShape) {
        self.blocks.push(BlockEntry { start: self.end(), first: self.games(), shape });
    }

    pub fn games(&self) -> usize {
        self.blocks.last().map_or(0, |last| last.first + last.shape.games)
    }

    /// The offset at which the blocks end.
    fn end(&self) -> u64 {
        let start = (MAGIC.len() + VERSION.len()) as u64;
        self.blocks.last().map_or(start, |last| last.start + last.shape.length as u64)
    }
}

/// The offset of the footer, and its bytes.
fn read_footer(index: &File) -> Option<(u64, Vec<u8>)> {
    let end = index.metadata().ok()?.len().checked_sub(size_of::<u64>() as u64)?;
    let length = *read_at(index, end, size_of::<u64>(), &mut Vec::new()).ok()?.first_chunk()?;
    let start = end.checked_sub(u64::from_le_bytes(length))?;
    Some((start, read_sealed(index, start..end)?))
}
