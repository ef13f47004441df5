//! A block of an index, open for a question. Each column is read when it is first asked for.

use std::sync::{Arc, OnceLock};

use super::header::BlockEntry;
use super::lines::Lines;
use super::places::Places;
use super::query::{Columns, Query};
use super::sections::{self, Section, Sections, TAG_NAMES};
use super::set::{GameNumber, GameSet};
use super::source::Source;
use super::summary::Feature;
use super::tags::{Ids, Values};
use crate::base::Result;
use crate::base::bytes::Bytes;
use crate::game::{Archive, GameText, Record, StoredLine, TagTest};

/// A part that is `None` once it has been found damaged.
type Lazy<T> = OnceLock<Option<T>>;

#[derive(Debug)]
struct TagColumn {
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
    sections: Sections,
    columns: Vec<TagColumn>,
    /// The games that the columns have not ruled out.
    wanted: Vec<GameNumber>,
    lines: Lazy<Lines>,
    places: Lazy<Places>,
}

/// The games of a block that a question may want, in the order of their file.
pub struct BlockGames {
    block: Arc<Block>,
    /// The number in its file of the block's first game.
    first_number: usize,
    keys: std::vec::IntoIter<usize>,
    /// With their places in the block, the last first.
    verbatim: Vec<(usize, GameText)>,
    /// The last two records that were given. One that nobody has kept serves for the next game.
    given: [Option<Arc<Record>>; 2],
}

impl BlockGames {
    /// `None` if the block is damaged.
    pub fn open(source: &Arc<Source>, entry: &BlockEntry, query: &Query) -> Option<BlockGames> {
        let mut block = Block::open(source, entry)?;
        let (mut games, verbatim) = (GameSet::all(entry.shape.games), block.verbatim()?);
        verbatim.iter().try_for_each(|&(number, _)| games.set(number, false))?;
        query.narrow(&mut games, &block)?;
        block.wanted = games.members();
        let mut keys = Vec::from_iter(0..block.wanted.len());
        if query.reads_openings() && !keys.is_empty() {
            let lines = Lines::read(&source.index, &block.sections, &block.wanted, query.judge())?;
            keys.retain(|&key| lines.get(key).is_some());
            block.lines = Some(lines).into();
        }
        let (first_number, keys) = (entry.shape.first_number, keys.into_iter());
        Some(BlockGames { block: block.into(), first_number, keys, verbatim, given: [None, None] })
    }
}

impl Iterator for BlockGames {
    type Item = Arc<Record>;

    #[inline]
    fn next(&mut self) -> Option<Arc<Record>> {
        let next = self.keys.as_slice().first().map_or(usize::MAX, |&key| self.block.number(key));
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

impl Block {
    fn open(source: &Arc<Source>, entry: &BlockEntry) -> Option<Block> {
        let sections =
            Sections::read(&source.index, entry.start, entry.shape.table..entry.shape.length)?;
        let names = sections.get(&source.index, Section::Names)?;
        let (mut names, mut columns) = (Bytes(&names), Vec::new());
        while !names.0.is_empty() && columns.len() < TAG_NAMES {
            columns.push(TagColumn {
                name: names.text()?.into(),
                values: Lazy::new(),
                ids: Lazy::new(),
            });
        }
        Some(Block {
            source: source.clone(),
            file: format!("{}{}", source.path.to_string_lossy(), entry.shape.member).into(),
            first: entry.first,
            sections,
            columns,
            wanted: Vec::new(),
            lines: Lazy::new(),
            places: Lazy::new(),
        })
    }

    fn section(&self, section: Section) -> Option<Vec<u8>> {
        self.sections.get(&self.source.index, section)
    }

    #[inline(always)]
    fn number(&self, key: usize) -> usize {
        self.wanted[key].into()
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
            Lines::read(&self.source.index, &self.sections, &self.wanted, |_| true)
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
    fn ids(&self, column: usize) -> Option<&Ids> {
        let read = || self.section(Section::TagIds(column)).map(Ids);
        self.load(&self.columns[column].ids, read)
    }
}

impl Columns for Block {
    fn commonness(&self, feature: Feature) -> usize {
        self.sections.length(Section::Feature(feature))
    }

    fn with_feature(&self, feature: Feature) -> Option<GameSet> {
        GameSet::decode(&self.section(Section::Feature(feature))?)
    }

    fn with_tag(&self, name: &str, test: &TagTest) -> Option<GameSet> {
        let Some(column) = self.column(name) else { return Some(GameSet::none(0)) };
        match &self.values(column)?.passing(test)[..] {
            [] => Some(GameSet::none(0)),
            passing => Some(self.ids(column)?.having(passing)),
        }
    }
}

impl Archive for Block {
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
        Some(self.values(column)?.get(self.ids(column)?.of(self.wanted[key])))
    }

    fn main_line(&self, key: usize) -> Option<StoredLine<'_>> {
        self.lines()?.get(key)
    }
}
