//! Some games of a collection, read through and made into columns. Any thread can do that.

use std::sync::Arc;

use ecow::EcoString;

use super::lines::Lines;
use super::openings;
use super::places::Places;
use super::sections::TAG_NAMES;
use super::summary::{Summariser, Summary};
use super::tags::{ColumnWriter, StoredColumn};
use crate::base::vector::vectorized;
use crate::base::{ErrorKind, Result, interrupt};
use crate::chess::{PackedMove, Position};
use crate::game::{GameText, Record, TagValue};

/// Games that are all of one file, or of one member of it.
#[derive(Default)]
pub struct Group {
    pub records: Vec<Arc<Record>>,
    /// Of all their texts.
    pub length: usize,
}

/// What an index holds of some games, apart from their tags.
#[derive(Default)]
pub struct Digests {
    /// These three have an entry for each game.
    pub lines: Lines,
    pub summaries: Vec<Summary>,
    /// What it is given its slot by, unless it is kept as text.
    pub keys: Vec<Option<u64>>,
    pub places: Places,
    /// Those that the columns cannot hold, with their places among the games.
    pub verbatim: Vec<(usize, Vec<u8>)>,
}

pub struct Digest {
    pub entries: Digests,
    pub columns: Vec<(EcoString, StoredColumn)>,
    pub length: usize,
    pub file: Arc<str>,
    pub first_number: usize,
    /// Whether any game was not UTF-8.
    pub is_decoded: bool,
}

struct Digester<'a> {
    /// For the games that are not set up.
    usual: Summariser,
    /// Of the game that is being entered.
    line: Vec<PackedMove>,
    entries: Digests,
    columns: Vec<(EcoString, ColumnWriter<'a>)>,
}

pub fn digest(Group { records, length }: Group) -> Result<Digest> {
    let (first_number, mut file) = (records.first().map_or(1, |first| first.number()), None);
    let (usual, columns) =
        (Summariser::new(Position::START), vec![("Result".into(), Default::default())]);
    let mut digester = Digester { usual, line: Vec::new(), entries: Digests::default(), columns };
    let mut is_decoded = false;
    digester.entries.summaries.reserve(records.len());
    for (number, record) in records.iter().enumerate() {
        interrupt::check()?;
        let text = record.text_at_hand().expect("a file's games come with their text");
        file.get_or_insert_with(|| text.chunk.file.clone());
        is_decoded |= text.chunk.origin.is_some_and(|origin| origin.encoding.is_some());
        let is_entered = match digester.enter(number, record, text) {
            Err(fault) if fault.kind() == ErrorKind::FaultyGame => false,
            entered => entered?,
        };
        if !is_entered {
            digester.enter_verbatim(number, text);
        }
    }
    let Digester { entries, columns, .. } = digester;
    let columns = columns.into_iter().map(|(name, writer)| (name, writer.column)).collect();
    Ok(Digest {
        entries,
        columns,
        length,
        file: file.unwrap_or_default(),
        first_number,
        is_decoded,
    })
}

impl<'a> Digester<'a> {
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
        let Digests { lines, summaries, keys, places, .. } = &mut self.entries;
        let summariser = if is_set_up { Summariser::new(start) } else { self.usual.clone() };
        lines.add(&self.line, is_set_up);
        summaries.push(vectorized(
            #[inline(always)]
            || summariser.summary(&self.line),
        ));
        keys.push(Some(if is_set_up { 0 } else { openings::sort_key(&self.line) }));
        places.add(number, text);
        Ok(true)
    }

    fn enter_verbatim(&mut self, number: usize, text: &GameText) {
        let Digests { lines, summaries, keys, verbatim, .. } = &mut self.entries;
        text.encode(&mut verbatim.push_mut((number, Vec::new())).1);
        lines.add(&[], false);
        summaries.push(Summary::default());
        keys.push(None);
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
}
