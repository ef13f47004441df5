//! Some games of a collection, read through and made into the bytes of a block.

use std::fs::File;
use std::sync::Arc;

use ecow::EcoString;

use super::lines::LinesWriter;
use super::places::Places;
use super::sections::{self, Section, SectionWriter, TAG_NAMES};
use super::summary::{self, Summariser, Summary};
use super::tags::ColumnWriter;
use crate::base::{ErrorKind, Result, bytes, interrupt};
use crate::chess::{PackedMove, Position};
use crate::game::{GameText, Record, TagValue};

/// The games of a block, which are all of one file, or of one member of it.
#[derive(Default)]
pub struct Group {
    pub records: Vec<Arc<Record>>,
    /// Of all their texts.
    pub length: usize,
}

/// A block that is ready to be written.
pub struct Digest {
    pub bytes: Vec<u8>,
    /// Where the table of its sections starts.
    pub table: usize,
    pub games: usize,
    pub file: Arc<str>,
    pub first_number: usize,
    /// Whether any game was not UTF-8.
    pub is_decoded: bool,
}

struct BlockWriter<'a> {
    /// For the games that are not set up.
    usual: Summariser,
    /// Of the game that is being entered.
    line: Vec<PackedMove>,
    summaries: Vec<Summary>,
    lines: LinesWriter,
    columns: Vec<(EcoString, ColumnWriter<'a>)>,
    places: Places,
    verbatim: Vec<u8>,
}

pub fn digest(Group { records, length }: Group, collection: &File) -> Result<Digest> {
    let (games, mut file) = (records.len(), None);
    let (first_number, mut is_decoded) = (records.first().map_or(1, |first| first.number()), false);
    let mut block = BlockWriter::new(games, length);
    for (number, record) in records.iter().enumerate() {
        interrupt::check()?;
        let text = record.text_at_hand().expect("a file's games come with their text");
        file.get_or_insert_with(|| text.chunk.file.clone());
        is_decoded |= text.chunk.origin.is_some_and(|origin| origin.encoding.is_some());
        let is_entered = match block.enter(number, record, text) {
            Err(fault) if fault.kind() == ErrorKind::FaultyGame => false,
            entered => entered?,
        };
        if !is_entered {
            block.enter_verbatim(number, text);
        }
    }
    let (bytes, table) = block.finish(SectionWriter::with_capacity(length / 2), collection);
    Ok(Digest { bytes, table, games, file: file.unwrap_or_default(), first_number, is_decoded })
}

impl<'a> BlockWriter<'a> {
    /// For games that have so many bytes in all.
    fn new(games: usize, length: usize) -> BlockWriter<'a> {
        BlockWriter {
            usual: Summariser::new(Position::START),
            line: Vec::new(),
            summaries: Vec::with_capacity(games.next_multiple_of(64)),
            lines: LinesWriter::with_capacity(games, length / 4),
            columns: vec![("Result".into(), ColumnWriter::default())],
            places: Places::default(),
            verbatim: Vec::new(),
        }
    }

    /// False if the columns cannot hold the game.
    fn enter(&mut self, number: usize, record: &'a Record, text: &'a GameText) -> Result<bool> {
        if text.is_position() {
            return Ok(false);
        }
        let start = text.start()?;
        let is_set_up = start != Position::START;
        self.line.clear();
        text.check_with(
            #[inline(always)]
            |m| self.line.push(m.into()),
        )?;
        // The moves may end in a result that takes the place of the tag, and so goes in first.
        if let Some(result) = record.tag("Result")?.and_then(TagValue::in_place) {
            self.columns[0].1.set(number, result.as_bytes(), || result.into());
        }
        let mut last = 0;
        for tag in text.tags() {
            let Some(index) = self.column(tag.name, last + 1) else { return Ok(false) };
            self.columns[index].1.set(number, tag.raw_value, || tag.value());
            last = if index == 0 { last } else { index };
        }
        self.lines.add(&self.line, is_set_up);
        let summariser = if is_set_up { Summariser::new(start) } else { self.usual.clone() };
        self.summaries.push(summariser.summary(&self.line));
        self.places.add(number, text);
        Ok(true)
    }

    fn enter_verbatim(&mut self, number: usize, text: &GameText) {
        bytes::put_number(&mut self.verbatim, number as u64);
        text.encode(&mut self.verbatim);
        self.lines.add(&[], false);
        self.summaries.push(Summary::default());
    }

    /// The column for a tag, if there is room for it. Most games have their tags in one order.
    #[inline]
    fn column(&mut self, name: &[u8], likely: usize) -> Option<usize> {
        if self.columns.get(likely).is_some_and(|(own, _)| own.as_bytes() == name) {
            return Some(likely);
        }
        let known =
            self.columns.iter().position(|(own, _)| own.as_bytes().eq_ignore_ascii_case(name));
        let index = known.unwrap_or(self.columns.len());
        if known.is_none() && index < TAG_NAMES {
            self.columns.push((str::from_utf8(name).ok()?.into(), ColumnWriter::default()));
        }
        (index < TAG_NAMES).then_some(index)
    }

    fn finish(self, mut out: SectionWriter, collection: &File) -> (Vec<u8>, usize) {
        let BlockWriter { summaries, lines, columns, places, verbatim, .. } = self;
        out.add(Section::Names, |out| {
            columns.iter().for_each(|(name, _)| bytes::put_text(out, name))
        });
        out.add(Section::Verbatim, |out| sections::compress(&verbatim, out));
        out.add(Section::Places, |out| places.encode(collection, out));
        for (index, (_, column)) in columns.iter().enumerate() {
            out.add(Section::TagText(index), |out| out.extend(column.text.as_bytes()));
            out.add(Section::TagEnds(index), |out| out.extend(column.ends.as_flattened()));
            out.add(Section::TagIds(index), |out| out.extend(column.ids.as_flattened()));
        }
        for (feature, games) in summary::by_feature(summaries).enumerate() {
            out.add(Section::Feature(feature), |out| games.encode(out));
        }
        lines.write(&mut out);
        out.finish()
    }
}
