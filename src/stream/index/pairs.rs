//! A column of two bytes for each slot, in pages, so that a few can be read without the rest.

use std::fs::File;

use super::sections::{self, Section, SectionWriter, Sections};
use super::set::GameSlot;

pub const PAGE_SLOTS: usize = 2048;
/// With its checksum.
const PAGE_BYTES: u64 = 2 * PAGE_SLOTS as u64 + 4;

pub fn write(sections: &mut SectionWriter, section: Section, pairs: impl Iterator<Item = u16>) {
    let (out, pairs) = (sections.begin(section), Vec::from_iter(pairs.map(u16::to_le_bytes)));
    for page in pairs.chunks(PAGE_SLOTS) {
        sections::sealed(out, |out| out.extend(page.as_flattened()));
    }
}

/// Visits each page that has any of the rising `slots`, with those.
#[inline]
pub fn each_page(
    (file, sections, section): (&File, &Sections, Section),
    slots: &[GameSlot],
    mut visit: impl FnMut(&[[u8; 2]], &[GameSlot]) -> Option<()>,
) -> Option<()> {
    let extent = sections.extent(section)?;
    let start = |page: usize| extent.end.min(extent.start + page as u64 * PAGE_BYTES);
    sections::each_page(
        file,
        (slots, PAGE_SLOTS),
        |pages| Some(start(pages.start)..start(pages.end)),
        |page, slots| visit(page.as_chunks().0, slots),
    )
}

/// Those of these slots.
pub fn read(column: (&File, &Sections, Section), slots: &[GameSlot]) -> Option<Vec<u16>> {
    let mut pairs = Vec::with_capacity(slots.len());
    each_page(column, slots, |page, slots| {
        page.get(usize::from(*slots.last()?) % PAGE_SLOTS)?;
        let pair = |&slot: &GameSlot| u16::from_le_bytes(page[usize::from(slot) % PAGE_SLOTS]);
        pairs.extend(slots.iter().map(pair));
        Some(())
    })?;
    Some(pairs)
}
