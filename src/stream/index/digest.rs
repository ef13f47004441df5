//! Some games of a collection, read through and made into the bytes of a block.

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use ecow::EcoString;

use super::lines::{self, Line};
use super::places::Places;
use super::sections::{self, Section, SectionWriter, TAG_NAMES};
use super::set::{Slot, SlotSet};
use super::summary::{FEATURES, Summary};
use super::tags::ColumnWriter;
use crate::base::{ErrorKind, Result, bytes, interrupt};
use crate::chess::{PackedMove, Position};
use crate::game::{GameText, Record, TagValue};

/// A block that is ready to be written.
pub struct Digest {
    pub bytes: Vec<u8>,
    /// Where the lengths of its sections start.
    pub lengths: usize,
    pub games: usize,
    pub slots: usize,
    pub file: Arc<str>,
    pub first_number: usize,
    /// Whether any game was not UTF-8.
    pub is_decoded: bool,
}

/// A sound game.
struct Entry {
    /// Among the games of the block.
    number: usize,
    moves: Range<usize>,
    is_set_up: bool,
    summary: Summary,
}

#[derive(Default)]
struct BlockWriter {
    entries: Vec<Entry>,
    moves: Vec<PackedMove>,
    columns: Vec<(EcoString, ColumnWriter)>,
    places: Places,
    verbatim: Vec<u8>,
}

/// The games must be of one file, or of one member of it.
pub fn digest(records: Vec<Arc<Record>>, collection: &File) -> Result<Digest> {
    let (mut block, games, mut file) = (BlockWriter::default(), records.len(), None);
    let (first_number, mut is_decoded) = (records.first().map_or(1, |first| first.number()), false);
    for (number, record) in records.into_iter().enumerate() {
        interrupt::check()?;
        let text = record.text()?;
        file.get_or_insert_with(|| text.chunk.file.clone());
        is_decoded |= text.chunk.origin.is_some_and(|origin| origin.encoding.is_some());
        let is_entered = match block.enter(number, &record, &text) {
            Err(fault) if fault.kind() == ErrorKind::FaultyGame => false,
            entered => entered?,
        };
        if is_entered {
            block.places.add(number, &text);
        } else {
            bytes::put_number(&mut block.verbatim, number as u64);
            text.encode(&mut block.verbatim);
        }
    }
    let slots = block.entries.len();
    let (bytes, lengths) = block.finish(collection);
    Ok(Digest {
        bytes,
        lengths,
        games,
        slots,
        file: file.unwrap_or_default(),
        first_number,
        is_decoded,
    })
}

/// The first sixteen moves, as numbers that sort as they do.
fn opening(moves: &[PackedMove]) -> [u64; 4] {
    let bits = |ply: usize| moves.get(ply).map_or(0, |packed| u64::from(packed.0));
    std::array::from_fn(|word| (0..4).fold(0, |key, ply| key << 16 | bits(4 * word + ply)))
}

impl BlockWriter {
    /// False if the columns cannot hold the game.
    fn enter(&mut self, number: usize, record: &Arc<Record>, text: &GameText) -> Result<bool> {
        if text.is_position() {
            return Ok(false);
        }
        let (start, first) = (text.start()?, self.entries.last().map_or(0, |last| last.moves.end));
        let mut summary = Summary::of_start(start.board());
        self.moves.truncate(first);
        text.check_with(
            #[inline(always)]
            |position, m| {
                self.moves.push(m.into());
                summary.see(position, m);
            },
        )?;
        for (name, value) in text.tags().filter(|(name, _)| !name.eq_ignore_ascii_case(b"Result")) {
            let Some(column) = self.column(name) else { return Ok(false) };
            column.set(number, value.as_deref());
        }
        // The result may be written only after the moves.
        let Some(column) = self.column(b"Result") else { return Ok(false) };
        column.set(number, record.tag("Result")?.as_ref().map(TagValue::as_str));
        let (moves, is_set_up) = (first..self.moves.len(), start != Position::START);
        self.entries.push(Entry { number, moves, is_set_up, summary });
        Ok(true)
    }

    /// The column for a tag, if there is room for it.
    fn column(&mut self, name: &[u8]) -> Option<&mut ColumnWriter> {
        let known =
            self.columns.iter().position(|(own, _)| own.as_bytes().eq_ignore_ascii_case(name));
        let index = known.unwrap_or(self.columns.len());
        if known.is_none() && index < TAG_NAMES {
            self.columns.push((str::from_utf8(name).ok()?.into(), ColumnWriter::default()));
        }
        self.columns.get_mut(index).map(|(_, column)| column)
    }

    fn finish(self, collection: &File) -> (Vec<u8>, usize) {
        let BlockWriter { entries, moves, columns, places, verbatim } = self;
        let line = |entry: &Entry| -> Line { (&moves[entry.moves.clone()], entry.is_set_up) };
        let mut entries = Vec::from_iter(&entries);
        entries.sort_by_cached_key(|entry| (entry.is_set_up, opening(line(entry).0)));
        let numbers = || entries.iter().map(|entry| entry.number);
        let mut out = SectionWriter::default();
        out.add(Section::Names, |out| {
            columns.iter().for_each(|(name, _)| bytes::put_text(out, name))
        });
        out.add(Section::Order, |out| out.extend(numbers().flat_map(|n| (n as u16).to_le_bytes())));
        out.add(Section::Verbatim, |out| sections::compress(&verbatim, out));
        out.add(Section::Places, |out| places.encode(collection, out));
        for (index, (_, column)) in columns.into_iter().enumerate() {
            let [values, ids] = column.finish(numbers());
            out.add(Section::TagValues(index), |out| out.extend(values));
            out.add(Section::TagIds(index), |out| out.extend(ids));
        }
        let mut features = vec![Vec::new(); FEATURES];
        for (slot, entry) in entries.iter().enumerate() {
            entry.summary.features().for_each(|feature| features[feature].push(slot as Slot));
        }
        for (feature, slots) in features.iter().enumerate().filter(|(_, slots)| !slots.is_empty()) {
            out.add(Section::Feature(feature), |out| SlotSet::encode(slots, entries.len(), out));
        }
        lines::write(&Vec::from_iter(entries.iter().copied().map(line)), &mut out);
        out.finish()
    }
}
