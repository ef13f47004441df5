//! A block as it is stored: sections of bytes, each with its checksum, and a table of their starts.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;

use super::set::GameSlot;
use super::summary::{FEATURES, Feature};
use crate::base::limit;

/// The most tags of different names in a block.
pub const TAG_NAMES: usize = 96;

/// More than a block can take, though it end with the largest game, and decoding have tripled that.
pub const LARGEST_BLOCK: u64 = 8 * limit::FILE_BYTES as u64;

/// The parts of a block, in the order that they are written.
#[derive(Clone, Copy)]
pub enum Section {
    /// How many slots it has, and the names of its tags.
    Names,
    /// The texts of the games that have no slot, such as the faulty ones.
    Verbatim,
    /// Where the games lie in the collection.
    Places,
    /// For each slot, its game's place among those of the block.
    Numbers,
    /// Of a column: its values, where each ends, and which of them each slot has.
    TagText(usize),
    TagEnds(usize),
    TagIds(usize),
    Feature(Feature),
    /// The first moves, and the whole main lines. Each is a run of pages, and then their table.
    Openings,
    OpeningsTable,
    Lines,
    LinesTable,
}

impl From<Section> for usize {
    fn from(section: Section) -> usize {
        const COLUMNS_END: usize = 4 + 3 * TAG_NAMES;
        match section {
            Section::Names => 0,
            Section::Verbatim => 1,
            Section::Places => 2,
            Section::Numbers => 3,
            Section::TagText(column) => 4 + 3 * column,
            Section::TagEnds(column) => 5 + 3 * column,
            Section::TagIds(column) => 6 + 3 * column,
            Section::Feature(feature) => COLUMNS_END + feature,
            Section::Openings => COLUMNS_END + FEATURES,
            Section::OpeningsTable => COLUMNS_END + FEATURES + 1,
            Section::Lines => COLUMNS_END + FEATURES + 2,
            Section::LinesTable => COLUMNS_END + FEATURES + 3,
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
    // The allocator would page in another region for each size.
    buffer.reserve(length.next_power_of_two().saturating_sub(buffer.len()));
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

#[derive(Default)]
pub struct SectionWriter {
    bytes: Vec<u8>,
    starts: Vec<[u8; 4]>,
}

impl SectionWriter {
    /// Starts anew, with the room that it has had.
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.starts.clear();
    }

    /// For a section that has checksums of its own. Those that are passed over are empty.
    pub fn begin(&mut self, section: Section) -> &mut Vec<u8> {
        self.starts.resize(usize::from(section) + 1, (self.bytes.len() as u32).to_le_bytes());
        &mut self.bytes
    }

    pub fn add(&mut self, section: Section, write: impl FnOnce(&mut Vec<u8>)) {
        sealed(self.begin(section), write);
    }

    /// Writes a page of each item, and after that section the table of the pages.
    pub fn add_pages<T>(
        &mut self,
        [run, table]: [Section; 2],
        items: impl Iterator<Item = T>,
        mut write: impl FnMut(T, &mut Vec<u8>),
    ) {
        let out = self.begin(run);
        let (start, mut starts) = (out.len(), vec![[0; 4]]);
        for item in items {
            sealed(out, |out| write(item, out));
            starts.push(((out.len() - start) as u32).to_le_bytes());
        }
        self.add(table, |out| out.extend(starts.as_flattened()));
    }

    /// The sections followed by their table, and where that starts.
    pub fn finish(&mut self) -> (&[u8], usize) {
        let table = self.bytes.len();
        self.starts.push((table as u32).to_le_bytes());
        sealed(&mut self.bytes, |out| out.extend(self.starts.as_flattened()));
        (&self.bytes, table)
    }
}

/// Appends what `write` does, with its checksum if that is anything.
pub fn sealed(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    write(out);
    if out.len() > start {
        seal(out, start);
    }
}

/// Where the sections of a block are, or the pages of a section. Each reader gives `None` for damage.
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

    /// What [`SectionWriter::add_pages`] wrote.
    pub fn pages(&self, file: &File, [run, table]: [Section; 2]) -> Option<Sections> {
        Some(Sections { extent: self.extent(run)?, table: self.get(file, table)? })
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
    pub fn extent(&self, section: impl Into<usize>) -> Option<Range<u64>> {
        let number = section.into();
        self.bounds(number..number + 1)
    }

    #[inline]
    pub fn length(&self, section: impl Into<usize>) -> usize {
        self.extent(section).map_or(0, |extent| (extent.end - extent.start) as usize)
    }

    /// Visits each page that has any of the rising `slots`, with those.
    pub fn each_page(
        &self,
        file: &File,
        (slots, page_slots): (&[GameSlot], usize),
        visit: impl FnMut(&[u8], &[GameSlot]) -> Option<()>,
    ) -> Option<()> {
        each_page(file, (slots, page_slots), |pages| self.bounds(pages), visit)
    }

    pub fn get(&self, file: &File, section: Section) -> Option<Vec<u8>> {
        read_sealed(file, self.extent(section)?)
    }
}

/// The same for any pages, given where in the file some of them lie. Neighbours are read at one go.
#[inline]
pub fn each_page(
    file: &File,
    (slots, page_slots): (&[GameSlot], usize),
    bounds: impl Fn(Range<usize>) -> Option<Range<u64>>,
    mut visit: impl FnMut(&[u8], &[GameSlot]) -> Option<()>,
) -> Option<()> {
    /// What is read at one go stays in the processor's cache.
    const MOST_BYTES: u64 = 64 << 10;
    let end_of = |start: usize| {
        let page = usize::from(*slots.get(start)?) / page_slots;
        let own = &slots[start..slots.len().min(start + page_slots)];
        Some((page, start + own.partition_point(|&slot| usize::from(slot) / page_slots == page)))
    };
    let (mut buffer, mut held, mut done) = (Vec::new(), 0..0, 0);
    while let Some((page, end)) = end_of(done) {
        let own = bounds(page..page + 1)?;
        if own.start < held.start || own.end > held.end {
            let (mut last, mut ahead) = (page, end);
            held = own.clone();
            while let Some((next, end)) = end_of(ahead).filter(|&(next, _)| next <= last + 2)
                && let Some(more) = bounds(page..next + 1)
                && more.end - more.start <= MOST_BYTES
            {
                (held, last, ahead) = (more, next, end);
            }
            read_at(file, held.start, (held.end - held.start) as usize, &mut buffer).ok()?;
        }
        let bytes = (own.start - held.start) as usize..(own.end - held.start) as usize;
        visit(unseal(buffer.get(bytes)?)?, &slots[done..end])?;
        done = end;
    }
    Some(())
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
