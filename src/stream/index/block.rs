//! A block of an index, open for a question. Each column is read when it is first asked for.

use std::fs::File;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::header::BlockEntry;
use super::lines::Lines;
use super::places::Places;
use super::query::{BlockColumns, Query};
use super::sections::{self, Section, Sections, TAG_NAMES};
use super::set::{GameSet, GameSlot};
use super::source::IndexedFile;
use super::summary::Feature;
use super::tags::{Id, IdSet, Values};
use super::{likeness, pairs};
use crate::base::Result;
use crate::base::bytes::Bytes;
use crate::game::{Archive, GameText, Interest, Record, StoredLine, TagTest};

/// A part that is `None` once it has been found damaged.
type Lazy<T> = OnceLock<Option<T>>;

#[derive(Debug)]
struct TagColumn {
    name: String,
    values: Lazy<Values>,
    /// For each of the wanted slots.
    ids: Lazy<Vec<Id>>,
}

#[derive(Clone, Copy, Debug)]
struct WantedGame {
    /// Its place among the games of the block, and among the wanted slots.
    number: u16,
    rank: u16,
}

/// As an archive, its keys are places in `wanted`.
#[derive(Debug)]
pub struct IndexBlock {
    source: Arc<IndexedFile>,
    /// The name of its games' file.
    file: Arc<str>,
    /// The games of the collection before it.
    first: usize,
    sections: Sections,
    columns: Vec<TagColumn>,
    /// The games that the columns have not ruled out: by their slots, and in the order of the file.
    slots: Vec<GameSlot>,
    wanted: Vec<WantedGame>,
    /// Those of them that stand for others too, with how many games each is.
    stand_ins: FxHashMap<GameSlot, usize>,
    lines: Lazy<Lines>,
    places: Lazy<Places>,
}

/// The games of a block that a question may want, in the order of their file.
pub struct BlockGames {
    block: Arc<IndexBlock>,
    /// The number in its file of the block's first game.
    first_number: usize,
    keys: std::ops::Range<usize>,
    /// With their places in the block, the last first.
    verbatim: Vec<(usize, GameText)>,
    /// The last two records that were given. One that nobody has kept serves for the next game.
    given: [Option<Arc<Record>>; 2],
}

impl BlockGames {
    /// `None` if the block is damaged.
    pub fn open(
        source: &Arc<IndexedFile>,
        entry: &BlockEntry,
        (query, interest): (&Query, &Interest),
    ) -> Option<BlockGames> {
        let (mut block, slots) = IndexBlock::open(source, entry)?;
        let (mut games, verbatim) = (GameSet::all(slots), block.verbatim()?);
        let clear = query.narrow(&mut games, &block)?;
        match interest {
            Interest::Number(_) => games.combine(&clear, |all, clear| all & !clear),
            Interest::Continuation(goal) if !clear.is_empty() => {
                let column = block.column("Result")?;
                let results = (column, &block.values(column)?.decided_results()[..]);
                block.stand_ins =
                    likeness::merge(block.openings(), (&mut games, &clear), goal, results)?;
            }
            _ => {}
        }
        block.want(games.members(), entry.shape.games)?;
        if let Interest::Number(counter) = interest {
            counter.fetch_add(clear.len(), Relaxed);
        }
        Some(BlockGames {
            keys: 0..block.wanted.len(),
            block: block.into(),
            first_number: entry.shape.first_number,
            verbatim,
            given: [None, None],
        })
    }
}

impl Iterator for BlockGames {
    type Item = Arc<Record>;

    #[inline]
    fn next(&mut self) -> Option<Arc<Record>> {
        let next = self.keys.clone().next().map_or(usize::MAX, |key| self.block.number(key));
        if let Some((_, text)) = self.verbatim.pop_if(|(number, _)| *number < next) {
            return Some(Arc::new(text.into()));
        }
        let (key, number) = (self.keys.next()?, self.first_number + next);
        self.given.swap(0, 1);
        match self.given[0].as_mut().and_then(Arc::get_mut) {
            Some(spent) => spent.move_to(key, number),
            None => self.given[0] = Some(Record::stored(self.block.clone(), key, number).into()),
        }
        self.given[0].clone()
    }
}

impl IndexBlock {
    /// With how many slots it has.
    fn open(source: &Arc<IndexedFile>, entry: &BlockEntry) -> Option<(IndexBlock, usize)> {
        let sections =
            Sections::read(&source.index, entry.start, entry.shape.table..entry.shape.length)?;
        let names = sections.get(&source.index, Section::Names)?;
        let (mut names, mut columns) = (Bytes(&names), Vec::new());
        let slots = names.size().filter(|&slots| slots <= entry.shape.games)?;
        while !names.0.is_empty() && columns.len() < TAG_NAMES {
            columns.push(TagColumn {
                name: names.text()?.into(),
                values: Lazy::new(),
                ids: Lazy::new(),
            });
        }
        let block = IndexBlock {
            source: source.clone(),
            file: format!("{}{}", source.path.to_string_lossy(), entry.shape.member).into(),
            first: entry.first,
            sections,
            columns,
            slots: Vec::new(),
            wanted: Vec::new(),
            stand_ins: FxHashMap::default(),
            lines: Lazy::new(),
            places: Lazy::new(),
        };
        Some((block, slots))
    }

    /// Puts these slots in the order of their games, of which the block has so many.
    fn want(&mut self, slots: Vec<GameSlot>, games: usize) -> Option<()> {
        let numbers = pairs::read(self.pairs(Section::Numbers), &slots)?;
        let mut set = GameSet::none(games);
        numbers.iter().try_for_each(|&number| set.set(number.into(), true))?;
        let count = |before: &mut usize, word: &u64| {
            Some(std::mem::replace(before, *before + word.count_ones() as usize))
        };
        let before = Vec::from_iter(set.0.iter().scan(0, count));
        self.wanted = vec![WantedGame { number: 0, rank: 0 }; numbers.len()];
        for (rank, &number) in numbers.iter().enumerate() {
            let (word, bit) = (usize::from(number) / 64, number % 64);
            let key = before[word] + (set.0[word] & !(u64::MAX << bit)).count_ones() as usize;
            self.wanted[key] = WantedGame { number, rank: rank as u16 };
        }
        self.slots = slots;
        Some(())
    }

    fn pairs(&self, section: Section) -> (&File, &Sections, Section) {
        (&self.source.index, &self.sections, section)
    }

    fn section(&self, section: Section) -> Option<Vec<u8>> {
        self.sections.get(&self.source.index, section)
    }

    #[inline(always)]
    fn number(&self, key: usize) -> usize {
        self.wanted[key].number.into()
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
        self.load(&self.lines, || {
            let lines = Lines::read(&self.source.index, &self.sections, &self.slots)?;
            Some(lines.reordered(self.wanted.iter().map(|game| game.rank.into())))
        })
    }

    #[inline]
    fn column(&self, name: &str) -> Option<usize> {
        let glance = |name: &str| (name.len(), name.bytes().next().map(|initial| initial | 0x20));
        let is_it = |own: &str| {
            glance(own) == glance(name) && (own == name || own.eq_ignore_ascii_case(name))
        };
        self.columns.iter().position(|column| is_it(&column.name))
    }

    #[inline]
    fn values(&self, column: usize) -> Option<&Values> {
        let read = || {
            Values::new(
                self.section(Section::TagText(column))?,
                self.section(Section::TagEnds(column))?,
            )
        };
        self.load(&self.columns[column].values, read)
    }

    #[inline]
    fn ids(&self, column: usize) -> Option<&Vec<Id>> {
        let read = || pairs::read(self.pairs(Section::TagIds(column)), &self.slots);
        self.load(&self.columns[column].ids, read)
    }
}

impl BlockColumns for IndexBlock {
    fn commonness(&self, feature: Feature) -> usize {
        self.sections.length(Section::Feature(feature))
    }

    fn keep_feature(&self, games: &mut GameSet, feature: Feature) -> Option<()> {
        games.keep_stored(&self.section(Section::Feature(feature))?)
    }

    fn keep_tag(&self, games: &mut GameSet, name: &str, test: &TagTest) -> Option<()> {
        const PAGE_WORDS: usize = pairs::PAGE_SLOTS / 64;
        let column = self.column(name);
        let passing =
            column.map_or(Some(Vec::new()), |own| Some(self.values(own)?.passing(test)))?;
        let Some(column) = column.filter(|_| !passing.is_empty()) else {
            *games = games.emptied();
            return Some(());
        };
        let pages = games.0.chunks(PAGE_WORDS).zip((0..=GameSlot::MAX).step_by(pairs::PAGE_SLOTS));
        let pages = pages.filter(|(words, _)| words.iter().any(|&word| word != 0));
        let (firsts, passing) = (Vec::from_iter(pages.map(|page| page.1)), IdSet::of(passing));
        pairs::each_page(self.pairs(Section::TagIds(column)), &firsts, |page, first| {
            let words =
                games.0.chunks_mut(PAGE_WORDS).nth(usize::from(first[0]) / pairs::PAGE_SLOTS)?;
            passing.keep(words, page);
            Some(())
        })
    }

    fn openings(&self) -> (&File, &Sections) {
        (&self.source.index, &self.sections)
    }
}

impl Archive for IndexBlock {
    fn open(&self, key: usize) -> Result<GameText> {
        let number = self.number(key);
        let places = self.load(&self.places, || Places::decode(&self.section(Section::Places)?));
        let read = |places: &Places| places.read(number, || self.source.plain(), &self.file);
        let placed = places.and_then(read);
        placed.map_or_else(|| self.source.reread(self.first + number), Ok)
    }

    fn keep(&self, key: usize) {
        // An open file stays what it is, whichever other takes its name.
        if self.sections.length(Section::Places) == 0 || self.source.plain().is_none() {
            self.source.keep(self.first + self.number(key));
        }
    }

    fn tag(&self, key: usize, name: &str) -> Option<Option<&str>> {
        let Some(column) = self.column(name) else { return Some(None) };
        let id = self.ids(column)?[usize::from(self.wanted[key].rank)];
        Some(self.values(column)?.get(id.into()))
    }

    fn main_line(&self, key: usize) -> Option<StoredLine<'_>> {
        let lines = self.lines()?;
        lines.prefetch(key + 2);
        Some(lines.get(key))
    }

    fn stands_for(&self, key: usize) -> usize {
        self.stand_ins.get(&self.slots[usize::from(self.wanted[key].rank)]).map_or(1, |&all| all)
    }
}
