//! Where the games of a block lie in a collection that is not packed, so that one can be read alone.

use std::fs::File;
use std::sync::Arc;

use super::sections::read_at;
use crate::base::bytes::{self, Bytes};
use crate::base::encoding::{BYTE_ORDER_MARK, Encoding};
use crate::base::limit;
use crate::game::{GameText, TextHead};

#[derive(Debug)]
struct GamePlace {
    /// Among the games of its block.
    number: u16,
    offset: u64,
    length: u32,
    /// Of its text, so that no other is ever taken for it.
    checksum: u32,
    head: TextHead,
}

/// In the order of the file.
#[derive(Debug, Default)]
pub struct Places {
    places: Vec<GamePlace>,
    /// Of the games that are not UTF-8.
    encoding: Option<Encoding>,
}

impl Places {
    pub fn add(&mut self, number: usize, text: &GameText) {
        let Some(extent) = text.extent() else { return };
        self.encoding = self.encoding.or(text.chunk.origin.and_then(|origin| origin.encoding));
        self.places.push(GamePlace {
            number: number as u16,
            offset: extent.start,
            length: (extent.end - extent.start) as u32,
            checksum: crc32fast::hash(text.with_indent().as_bytes()),
            head: text.head(),
        });
    }

    /// Adds those of some games that come after so many.
    pub fn append(&mut self, before: usize, more: Places) {
        let moved = |own: GamePlace| GamePlace { number: before as u16 + own.number, ..own };
        self.places.extend(more.places.into_iter().map(moved));
        self.encoding = self.encoding.or(more.encoding);
    }

    /// Writes nothing unless the games can be read from their places in `file`.
    pub fn encode(mut self, file: &File, out: &mut Vec<u8>) {
        let mut start = Vec::new();
        if read_at(file, 0, BYTE_ORDER_MARK.len(), &mut start).is_ok()
            && start == BYTE_ORDER_MARK.as_bytes()
        {
            self.places.iter_mut().for_each(|place| place.offset += start.len() as u64);
        }
        if !self.places.iter().take(8).any(|place| self.fetch(place, file).is_some()) {
            return;
        }
        bytes::put_text(out, self.encoding.map_or("", Encoding::name));
        // Each number is written as its step from the last, which takes a byte or two.
        let mut last = [0; 4];
        for GamePlace { number, offset, length, checksum, head } in &self.places {
            let [in_file, line, rest @ ..] = *head;
            let rising = [u64::from(*number), *offset, in_file, line];
            let steps = rising.iter().zip(last).map(|(own, last)| own.wrapping_sub(last));
            steps.chain(rest).for_each(|number| bytes::put_number(out, number));
            bytes::put_number(out, u64::from(*length) ^ head[head.len() - 1]);
            out.extend(checksum.to_le_bytes());
            last = [rising[0], offset + u64::from(*length), in_file, line];
        }
    }

    pub fn decode(stored: &[u8]) -> Option<Places> {
        let (mut input, mut places, mut last) = (Bytes(stored), Vec::new(), [0u64; 4]);
        let encoding = input.text().and_then(Encoding::named);
        while !input.0.is_empty() {
            for own in &mut last {
                *own = own.wrapping_add(input.number()?);
            }
            let [number, offset, in_file, line] = last;
            let head =
                [in_file, line, input.number()?, input.number()?, input.number()?, input.number()?];
            let length = u32::try_from(input.number()? ^ head[head.len() - 1]).ok()?;
            let checksum = u32::from_le_bytes(*input.take(4)?.first_chunk()?);
            places.push(GamePlace {
                number: number.try_into().ok()?,
                offset,
                length,
                checksum,
                head,
            });
            last[1] = offset.checked_add(length.into())?;
        }
        Some(Places { places, encoding })
    }

    fn fetch(&self, place: &GamePlace, file: &File) -> Option<String> {
        let mut bytes = Vec::new();
        let length =
            Some(place.length as usize).filter(|&length| length <= 2 * limit::FILE_BYTES)?;
        read_at(file, place.offset, length, &mut bytes).ok()?;
        let text = String::from_utf8(bytes).map_or_else(
            |other| Some(self.encoding?.decode_part(other.as_bytes()).into_owned()),
            Some,
        );
        text.filter(|text| crc32fast::hash(text.as_bytes()) == place.checksum)
    }

    /// A game of the block, if it is still in its place in `file`, which is called `name`.
    pub fn read<'a>(
        &self,
        number: usize,
        file: impl FnOnce() -> Option<&'a File>,
        name: &Arc<str>,
    ) -> Option<GameText> {
        let index = self.places.binary_search_by_key(&number, |place| place.number.into()).ok()?;
        let place = &self.places[index];
        GameText::from_head(name, place.head, self.fetch(place, file()?)?)
    }
}
