//! A block as it is stored: sections of bytes, each with its checksum, and a table of their starts.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;

use super::summary::{FEATURES, Feature};
use crate::base::bytes::Bytes;
use crate::base::limit;

/// The most tags of different names in a block.
pub const TAG_NAMES: usize = 96;

/// More than a block can take, though it end with the largest game, and decoding have tripled that.
pub const LARGEST_BLOCK: u64 = 8 * limit::FILE_BYTES as u64;

/// The parts of a block, in the order that they are written.
#[derive(Clone, Copy)]
pub enum Section {
    /// The names of its tags.
    Names,
    /// The texts of the games that the columns cannot hold, such as the faulty ones.
    Verbatim,
    /// Where the games lie in the collection.
    Places,
    /// Of a column: its values, where each ends, and which of them each game has.
    TagText(usize),
    TagEnds(usize),
    TagIds(usize),
    Feature(Feature),
    /// For each game, its place in the order of the pages.
    Slots,
    /// The main lines of a few games.
    Page(usize),
}

impl Section {
    fn number(self) -> usize {
        const COLUMNS_END: usize = 3 + 3 * TAG_NAMES;
        match self {
            Section::Names => 0,
            Section::Verbatim => 1,
            Section::Places => 2,
            Section::TagText(column) => 3 + 3 * column,
            Section::TagEnds(column) => 4 + 3 * column,
            Section::TagIds(column) => 5 + 3 * column,
            Section::Feature(feature) => COLUMNS_END + feature,
            Section::Slots => COLUMNS_END + FEATURES,
            Section::Page(page) => COLUMNS_END + FEATURES + 1 + page,
        }
    }
}

/// Appends the checksum of the bytes from `start` on.
pub fn seal(out: &mut Vec<u8>, start: usize) {
    let checksum = crc32fast::hash(&out[start..]);
    out.extend(checksum.to_le_bytes());
}

/// The bytes before their checksum, if it is right. Nothing needs none.
fn unseal(sealed: &[u8]) -> Option<&[u8]> {
    let Some((bytes, checksum)) = sealed.split_last_chunk() else {
        return sealed.is_empty().then_some(sealed);
    };
    (!bytes.is_empty() && crc32fast::hash(bytes).to_le_bytes() == *checksum).then_some(bytes)
}

/// Reads from an offset, whatever other threads read meanwhile. The buffer only ever grows.
pub fn read_at<'a>(
    file: &File,
    offset: u64,
    length: usize,
    buffer: &'a mut Vec<u8>,
) -> io::Result<&'a [u8]> {
    buffer.resize(length.max(buffer.len()), 0);
    let bytes = &mut buffer[..length];
    #[cfg(unix)]
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)?;
    #[cfg(windows)]
    if std::os::windows::fs::FileExt::seek_read(file, bytes, offset)? < length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(bytes)
}

pub struct SectionWriter {
    bytes: Vec<u8>,
    starts: Vec<[u8; 4]>,
}

impl SectionWriter {
    pub fn with_capacity(bytes: usize) -> SectionWriter {
        SectionWriter { bytes: Vec::with_capacity(bytes), starts: Vec::new() }
    }

    /// Those that are passed over are empty.
    pub fn add(&mut self, section: Section, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        self.starts.resize(section.number() + 1, (start as u32).to_le_bytes());
        write(&mut self.bytes);
        if self.bytes.len() > start {
            seal(&mut self.bytes, start);
        }
    }

    /// The sections followed by their table, and where that starts.
    pub fn finish(mut self) -> (Vec<u8>, usize) {
        let table = self.bytes.len();
        self.starts.push((table as u32).to_le_bytes());
        self.bytes.extend(self.starts.as_flattened());
        seal(&mut self.bytes, table);
        (self.bytes, table)
    }
}

/// Where the sections of a block are. Each reader gives `None` for damage.
#[derive(Debug)]
pub struct Sections {
    /// The part of the file that they fill.
    extent: Range<u64>,
    /// Four bytes for the start of each in that, and for the end of the last.
    table: Vec<u8>,
}

impl Sections {
    /// Of the block at `start` in the file, in which `table` is the table.
    pub fn read(file: &File, start: u64, table: Range<usize>) -> Option<Sections> {
        let table = start + table.start as u64..start + table.end as u64;
        Some(Sections { extent: start..table.start, table: read_sealed(file, table)? })
    }

    /// Where the sections from one number up to another lie in the file.
    #[inline]
    fn bounds(&self, numbers: Range<usize>) -> Option<Range<u64>> {
        let start = |number: usize| {
            let &offset = self.table.as_chunks().0.get(number)?;
            Some(self.extent.start + u64::from(u32::from_le_bytes(offset)))
        };
        let (start, end) = (start(numbers.start)?, start(numbers.end)?);
        (start <= end && end <= self.extent.end).then_some(start..end)
    }

    #[inline]
    pub fn length(&self, section: Section) -> usize {
        let bounds = self.bounds(section.number()..section.number() + 1);
        bounds.map_or(0, |bounds| (bounds.end - bounds.start) as usize)
    }

    /// Visits `count` sections from `first` on, which are read at one go.
    pub fn each(
        &self,
        file: &File,
        (first, count): (Section, usize),
        buffer: &mut Vec<u8>,
        mut visit: impl FnMut(&[u8]) -> Option<()>,
    ) -> Option<()> {
        let mut numbers = first.number()..first.number() + count;
        let all = self.bounds(numbers.clone())?;
        let mut input =
            Bytes(read_at(file, all.start, (all.end - all.start) as usize, buffer).ok()?);
        numbers.try_for_each(|number| {
            let own = self.bounds(number..number + 1)?;
            visit(unseal(input.take((own.end - own.start) as usize)?)?)
        })
    }

    pub fn get(&self, file: &File, section: Section) -> Option<Vec<u8>> {
        read_sealed(file, self.bounds(section.number()..section.number() + 1)?)
    }
}

/// The bytes in this part of a file, without the checksum that it ends with.
pub fn read_sealed(file: &File, extent: Range<u64>) -> Option<Vec<u8>> {
    let length = extent.end.checked_sub(extent.start).filter(|&length| length <= LARGEST_BLOCK)?;
    let mut buffer = Vec::new();
    let length = unseal(read_at(file, extent.start, length as usize, &mut buffer).ok()?)?.len();
    buffer.truncate(length);
    Some(buffer)
}

/// Bytes that are seldom read or mostly alike, made smaller.
pub fn compress(plain: &[u8], out: &mut Vec<u8>) {
    if !plain.is_empty() {
        zstd::stream::copy_encode(plain, out, 1).expect("a vector takes any bytes");
    }
}

pub fn decompress(stored: &[u8]) -> Option<Vec<u8>> {
    let mut plain = Vec::new();
    if !stored.is_empty() {
        zstd::Decoder::with_buffer(stored)
            .ok()?
            .take(LARGEST_BLOCK)
            .read_to_end(&mut plain)
            .ok()?;
    }
    Some(plain)
}
