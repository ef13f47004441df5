//! A block of an index, open for a question. Each column is read when it is first asked for.

use std::sync::{Arc, OnceLock};

use super::header::BlockEntry;
use super::lines::Lines;
use super::places::Places;
use super::query::{Columns, Query};
use super::sections::{self, Section, Sections};
use super::set::{Slot, SlotSet};
use super::source::Source;
use super::summary::Feature;
use super::tags::{Ids, Values};
use crate::base::Result;
use crate::base::bytes::{self, Bytes};
use crate::game::{Archive, GameText, Moves, Record, TagTest};

/// A part that is `None` once it has been found damaged.
type Lazy<T> = OnceLock<Option<T>>;

#[derive(Debug)]
struct Column {
    name: String,
    values: Lazy<Values>,
    ids: Lazy<Ids>,
}

/// As an archive, its keys are places in `wanted`.
#[derive(Debug)]
pub struct Block {
    source: Arc<Source>,
    /// The name of its games' file.
    file: Arc<str>,
    /// The games of the collection before it.
    first: usize,
    slots: usize,
    sections: Sections,
    columns: Vec<Column>,
    /// The slots that the columns have not ruled out.
    wanted: Vec<Slot>,
    /// For each of those, its game's place in the block.
    numbers: Vec<u16>,
    lines: Lazy<Lines>,
    places: Lazy<Places>,
}

/// The games of a block that a question may want, in the order of their file.
pub struct BlockGames {
    block: Arc<Block>,
    /// The number in its file of the block's first game.
    first_number: usize,
    /// Each game's place in the block and its key, the last first.
    keys: Vec<(u16, u16)>,
    verbatim: Vec<(usize, GameText)>,
}

impl BlockGames {
    /// `None` if the block is damaged.
    pub fn open(source: &Arc<Source>, entry: &BlockEntry, query: &Query) -> Option<BlockGames> {
        let mut block = Block::open(source, entry)?;
        let mut slots = SlotSet::all(entry.slots);
        query.narrow(&mut slots, &block)?;
        block.want(slots.slots())?;
        let mut keys: Vec<_> = block.numbers.iter().copied().zip(0..).collect();
        if query.reads_openings() {
            let (lines, mut may_be_wanted) = (block.lines()?, query.judge());
            keys.retain(|&(_, key)| may_be_wanted(lines.get(key.into())));
        }
        keys.sort_unstable_by_key(|&(number, _)| std::cmp::Reverse(number));
        Some(BlockGames {
            verbatim: block.verbatim()?,
            block: block.into(),
            first_number: entry.first_number,
            keys,
        })
    }
}

impl Iterator for BlockGames {
    type Item = Arc<Record>;

    #[inline]
    fn next(&mut self) -> Option<Arc<Record>> {
        let next = self.keys.last().map_or(usize::MAX, |&(number, _)| number.into());
        if let Some((_, text)) = self.verbatim.pop_if(|(number, _)| *number < next) {
            return Some(Arc::new(text.into()));
        }
        let (_, key) = self.keys.pop()?;
        Some(Record::stored(self.block.clone(), key.into(), self.first_number + next).into())
    }
}

impl Block {
    fn open(source: &Arc<Source>, entry: &BlockEntry) -> Option<Block> {
        let sections = Sections::read(&source.index, &entry.extent, entry.lengths)?;
        let names = sections.get(&source.index, Section::Names)?;
        let (mut names, mut columns) = (Bytes(&names), Vec::new());
        while !names.0.is_empty() {
            columns.push(Column {
                name: names.text()?.into(),
                values: Lazy::new(),
                ids: Lazy::new(),
            });
        }
        Some(Block {
            source: source.clone(),
            file: format!("{}{}", source.path.to_string_lossy(), entry.member).into(),
            first: entry.first,
            slots: entry.slots,
            sections,
            columns,
            wanted: Vec::new(),
            numbers: Vec::new(),
            lines: Lazy::new(),
            places: Lazy::new(),
        })
    }

    fn section(&self, section: Section) -> Option<Vec<u8>> {
        self.sections.get(&self.source.index, section)
    }

    fn want(&mut self, slots: Vec<Slot>) -> Option<()> {
        if !slots.is_empty() {
            let order = self.section(Section::Order)?;
            let number = |&slot: &Slot| bytes::pairs(order.get(2 * usize::from(slot)..)?).next();
            self.numbers = slots.iter().map(number).collect::<Option<_>>()?;
        }
        self.wanted = slots;
        Some(())
    }

    /// The games that are kept as text, with their places in the block, the last first.
    fn verbatim(&self) -> Option<Vec<(usize, GameText)>> {
        let stored = sections::decompress(&self.section(Section::Verbatim)?)?;
        let (mut input, mut games) = (Bytes(&stored), Vec::new());
        while !input.0.is_empty() {
            games.push((input.size()?, GameText::decode(&self.file, &mut input)?));
        }
        games.reverse();
        Some(games)
    }

    #[inline]
    fn load<'a, T>(&self, part: &'a Lazy<T>, read: impl FnOnce() -> Option<T>) -> Option<&'a T> {
        part.get_or_init(|| read().or_else(|| self.source.damaged())).as_ref()
    }

    #[inline]
    fn lines(&self) -> Option<&Lines> {
        self.load(&self.lines, || Lines::read(&self.source.index, &self.sections, &self.wanted))
    }

    #[inline]
    fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name.eq_ignore_ascii_case(name))
    }

    #[inline]
    fn values(&self, column: usize) -> Option<&Values> {
        let read = || Values::decode(&self.section(Section::TagValues(column))?);
        self.load(&self.columns[column].values, read)
    }

    #[inline]
    fn ids(&self, column: usize) -> Option<&Ids> {
        let read = || Ids::decode(&self.section(Section::TagIds(column))?, self.slots);
        self.load(&self.columns[column].ids, read)
    }
}

impl Columns for Block {
    fn with_feature(&self, feature: Feature) -> Option<SlotSet> {
        SlotSet::decode(&self.section(Section::Feature(feature))?, self.slots)
    }

    fn with_tag(&self, name: &str, test: &TagTest) -> Option<SlotSet> {
        let Some(column) = self.column(name) else { return Some(SlotSet::none(self.slots)) };
        let marks = self.values(column)?.passing(test);
        Some(if marks.contains(&true) {
            self.ids(column)?.having(&marks)
        } else {
            SlotSet::none(self.slots)
        })
    }
}

impl Archive for Block {
    fn open(&self, key: usize) -> Result<GameText> {
        let number = usize::from(self.numbers[key]);
        let places = self.load(&self.places, || Places::decode(&self.section(Section::Places)?));
        let read = |places: &Places| places.read(number, || self.source.plain(), &self.file);
        let placed = places.and_then(read);
        placed.map_or_else(|| self.source.reread(self.first + number), Ok)
    }

    fn keep(&self, key: usize) {
        // An open file stays what it is, whichever other takes its name.
        if self.sections.length(Section::Places) == 0 || self.source.plain().is_none() {
            self.source.keep(self.first + usize::from(self.numbers[key]));
        }
    }

    fn tag(&self, key: usize, name: &str) -> Option<Option<&str>> {
        let Some(column) = self.column(name) else { return Some(None) };
        Some(self.values(column)?.of(self.ids(column)?, self.wanted[key]))
    }

    fn main_line(&self, key: usize) -> Option<(Moves, bool)> {
        Some(self.lines()?.shared(key))
    }
}
