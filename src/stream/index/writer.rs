//! A block in the making: digests are gathered until it is full, and then it is laid out.

use std::fs::File;
use std::mem::take;

use ecow::EcoString;

use super::digest::{Digest, Digests};
use super::header::BLOCK_GAMES;
use super::sections::{self, Section, SectionWriter, TAG_NAMES};
use super::tags::ColumnMerger;
use super::{openings, pairs, summary};
use crate::base::bytes;

/// Bytes of text after which a block is closed, so that little is held.
const BLOCK_BYTES: usize = 64 << 20;

/// One serves for block after block, and so has its room at hand.
#[derive(Default)]
pub struct BlockWriter {
    entries: Digests,
    columns: Vec<(EcoString, ColumnMerger)>,
    length: usize,
    out: SectionWriter,
}

impl BlockWriter {
    pub fn games(&self) -> usize {
        self.entries.lines.len()
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|(own, _)| own.eq_ignore_ascii_case(name))
    }

    pub fn has_room_for(&self, digest: &Digest) -> bool {
        let new = digest.columns.iter().filter(|(name, _)| self.column(name).is_none());
        self.games() + digest.entries.lines.len() <= BLOCK_GAMES
            && self.length < BLOCK_BYTES
            && self.columns.len() + new.count() <= TAG_NAMES
    }

    pub fn add(&mut self, Digest { entries: more, columns, length, .. }: Digest) {
        let before = self.games();
        for (name, column) in columns {
            let index = self.column(&name).unwrap_or(self.columns.len());
            self.columns.extend((index == self.columns.len()).then(|| (name, Default::default())));
            self.columns[index].1.append(before, &column);
        }
        let Digests { lines, summaries, keys, places, verbatim } = &mut self.entries;
        lines.append(&more.lines);
        summaries.extend(more.summaries);
        keys.extend(more.keys);
        places.append(before, more.places);
        verbatim.extend(more.verbatim.into_iter().map(|(number, text)| (before + number, text)));
        self.length += length;
    }

    /// The bytes of the block, and where the table of its sections starts. It is then empty again.
    pub fn finish(&mut self, collection: &File) -> (&[u8], usize) {
        let BlockWriter { entries, columns, length, out } = self;
        let Digests { lines, summaries, keys, places, verbatim } = entries;
        // A key leaves its low bits for the game's number.
        let numbered = keys.iter().zip(0..).filter_map(|(key, number)| Some((*key)? | number));
        let mut sorted = Vec::from_iter(numbered);
        sorted.sort_unstable();
        let order = Vec::from_iter(sorted.into_iter().map(|key| key as u16));

        out.clear();
        out.add(Section::Names, |out| {
            bytes::put_number(out, order.len() as u64);
            columns.iter().for_each(|(name, _)| bytes::put_text(out, name))
        });
        let mut texts = Vec::new();
        for (number, text) in take(verbatim) {
            bytes::put_number(&mut texts, number as u64);
            texts.extend(text);
        }
        out.add(Section::Verbatim, |out| sections::compress(&texts, out));
        out.add(Section::Places, |out| take(places).encode(collection, out));
        pairs::write(out, Section::Numbers, order.iter().copied());
        for (index, (_, ColumnMerger { column, .. })) in take(columns).into_iter().enumerate() {
            let ends = column.ends.iter().flat_map(|end| end.to_le_bytes());
            let id = |&number: &u16| column.ids.get(usize::from(number)).copied().unwrap_or(0);
            out.add(Section::TagText(index), |out| out.extend(column.text.as_bytes()));
            out.add(Section::TagEnds(index), |out| out.extend(ends));
            pairs::write(out, Section::TagIds(index), order.iter().map(id));
        }
        for (feature, set) in summary::by_feature(summaries, &order).into_iter().enumerate() {
            out.add(Section::Feature(feature), |out| out.extend(set));
        }
        openings::write(out, order.len(), |slot| {
            order.get(slot + 8).into_iter().for_each(|&later| lines.prefetch(later.into()));
            Some(lines.get(order[slot].into())).filter(|line| !line.is_set_up).map(|it| it.moves())
        });
        lines.write(out, &order);

        lines.clear();
        summaries.clear();
        keys.clear();
        *length = 0;
        out.finish()
    }
}
