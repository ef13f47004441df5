//! A block as it is stored: sections of bytes, each with its checksum, and their lengths.

use std::fs::File;
use std::io;
use std::ops::Range;

use super::summary::{FEATURES, Feature};
use crate::base::bytes::{self, Bytes};

/// The most tags of different names in a block.
pub const TAG_NAMES: usize = 96;

/// The parts of a block, in the order that they are written.
#[derive(Clone, Copy)]
pub enum Section {
    /// The names of its tags.
    Names,
    /// For each slot, its game's place in the order of the file.
    Order,
    /// The texts of the games that are not in slots, such as the faulty ones.
    Verbatim,
    /// Where the games lie in the collection.
    Places,
    TagValues(usize),
    TagIds(usize),
    Feature(Feature),
    /// The main lines of a few slots.
    Page(usize),
}

impl Section {
    fn number(self) -> usize {
        match self {
            Section::Names => 0,
            Section::Order => 1,
            Section::Verbatim => 2,
            Section::Places => 3,
            Section::TagValues(column) => 4 + 2 * column,
            Section::TagIds(column) => 5 + 2 * column,
            Section::Feature(feature) => 4 + 2 * TAG_NAMES + feature,
            Section::Page(page) => 4 + 2 * TAG_NAMES + FEATURES + page,
        }
    }
}

/// Appends the checksum of the bytes from `start` on.
pub fn seal(out: &mut Vec<u8>, start: usize) {
    let checksum = crc32fast::hash(&out[start..]);
    out.extend(checksum.to_le_bytes());
}

/// The bytes before their checksum, if it is right. Nothing needs none.
pub fn unseal(sealed: &[u8]) -> Option<&[u8]> {
    let Some((bytes, checksum)) = sealed.split_last_chunk() else {
        return sealed.is_empty().then_some(sealed);
    };
    (!bytes.is_empty() && crc32fast::hash(bytes).to_le_bytes() == *checksum).then_some(bytes)
}

/// Fills `buffer` from an offset, whatever other threads read meanwhile.
pub fn read_at(file: &File, offset: u64, length: usize, buffer: &mut Vec<u8>) -> io::Result<()> {
    buffer.resize(length, 0);
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset);
    #[cfg(windows)]
    match std::os::windows::fs::FileExt::seek_read(file, buffer, offset)? == length {
        true => Ok(()),
        false => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}

#[derive(Default)]
pub struct SectionWriter {
    bytes: Vec<u8>,
    lengths: Vec<usize>,
}

impl SectionWriter {
    /// Those that are passed over are empty.
    pub fn add(&mut self, section: Section, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        write(&mut self.bytes);
        if self.bytes.len() > start {
            seal(&mut self.bytes, start);
        }
        self.lengths.resize(section.number(), 0);
        self.lengths.push(self.bytes.len() - start);
    }

    /// The sections followed by their lengths, and where those start.
    pub fn finish(mut self) -> (Vec<u8>, usize) {
        let start = self.bytes.len();
        self.lengths.iter().for_each(|&length| bytes::put_number(&mut self.bytes, length as u64));
        seal(&mut self.bytes, start);
        (self.bytes, start)
    }
}

/// Where the sections of a block are. Each reader gives `None` for damage.
#[derive(Debug)]
pub struct Sections {
    /// The offset of each, and of the end of the last.
    starts: Vec<u64>,
}

impl Sections {
    /// Of the block that fills `extent` of the file, with its lengths from the offset `lengths` on.
    pub fn read(file: &File, extent: &Range<u64>, lengths: u64) -> Option<Sections> {
        let mut buffer = Vec::new();
        read_at(file, lengths, extent.end.checked_sub(lengths)?.try_into().ok()?, &mut buffer)
            .ok()?;
        let (mut input, mut end) = (Bytes(unseal(&buffer)?), extent.start);
        let mut starts = Vec::with_capacity(buffer.len());
        starts.push(end);
        while !input.0.is_empty() {
            end = end.checked_add(input.number()?)?;
            starts.push(end);
        }
        (end == lengths).then_some(Sections { starts })
    }

    pub fn length(&self, section: Section) -> usize {
        let bounds = self.starts.get(section.number()..section.number() + 2);
        bounds.map_or(0, |bounds| (bounds[1] - bounds[0]) as usize)
    }

    /// Visits `count` sections from `first` on, which are read at one go.
    pub fn each(
        &self,
        file: &File,
        (first, count): (Section, usize),
        buffer: &mut Vec<u8>,
        mut visit: impl FnMut(&[u8]) -> Option<()>,
    ) -> Option<()> {
        let starts = self.starts.get(first.number()..=first.number() + count)?;
        read_at(file, starts[0], (starts[count] - starts[0]) as usize, buffer).ok()?;
        let mut input = Bytes(buffer);
        starts
            .windows(2)
            .try_for_each(|ends| visit(unseal(input.take((ends[1] - ends[0]) as usize)?)?))
    }

    pub fn get(&self, file: &File, section: Section) -> Option<Vec<u8>> {
        let (mut buffer, mut length) = (Vec::new(), 0);
        if self.length(section) > 0 {
            self.each(file, (section, 1), &mut buffer, |bytes| {
                length = bytes.len();
                Some(())
            })?;
        }
        buffer.truncate(length);
        Some(buffer)
    }
}

/// Bytes that are seldom read or mostly alike, made smaller.
pub fn compress(plain: &[u8], out: &mut Vec<u8>) {
    if !plain.is_empty() {
        zstd::stream::copy_encode(plain, out, 1).expect("a vector takes any bytes");
    }
}

pub fn decompress(stored: &[u8]) -> Option<Vec<u8>> {
    if stored.is_empty() { Some(Vec::new()) } else { zstd::decode_all(stored).ok() }
}
