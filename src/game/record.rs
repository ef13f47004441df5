//! A game of a collection. It is read only as far as a question needs, and builds no tree.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::filter::is_result;
use super::replay::Spot;
use super::shelf::{self, Share};
use super::{Archive, Chunk, Game, GameText, StoredLine, outcome, tags, text};
use crate::base::{ErrorKind, Result};
use crate::chess::Position;
use crate::notation::Outcome;
use crate::scan::GameRange;

/// A game of a PGN file, or a position of a FEN or EPD list.
#[derive(Debug)]
pub struct Record {
    body: RecordBody,
    /// The end of the main line, which is found when first asked for.
    end: OnceLock<Box<Spot>>,
    keeping: Keeping,
}

#[derive(Debug)]
enum RecordBody {
    Text(GameText),
    Stored { archive: Arc<dyn Archive>, key: usize, number: usize, is_position: bool },
}

#[derive(Debug)]
enum Keeping {
    /// It shares a chunk with others. Its copy for keeping is made once, for all its positions.
    Passing(OnceLock<Arc<Record>>),
    Kept {
        _lease: Option<Share>,
    },
}

impl From<GameText> for Record {
    #[inline]
    fn from(text: GameText) -> Record {
        Record {
            body: RecordBody::Text(text),
            end: OnceLock::new(),
            keeping: Keeping::Passing(OnceLock::new()),
        }
    }
}

impl Record {
    #[inline]
    pub fn new(chunk: Arc<Chunk>, range: GameRange, number: usize) -> Record {
        GameText { chunk, range, number }.into()
    }

    /// The game that an archive has under `key`, and that has this number in its file.
    #[inline]
    pub fn stored(archive: Arc<dyn Archive>, key: usize, number: usize) -> Record {
        Record::kept(RecordBody::Stored { archive, key, number, is_position: false }, None)
    }

    /// Makes a stored game another of the same archive.
    #[inline]
    pub fn move_to(&mut self, new_key: usize, new_number: usize) {
        if let RecordBody::Stored { key, number, .. } = &mut self.body {
            (*key, *number, self.end) = (new_key, new_number, OnceLock::new());
        }
    }

    #[inline]
    fn kept(body: RecordBody, _lease: Option<Share>) -> Record {
        Record { body, end: OnceLock::new(), keeping: Keeping::Kept { _lease } }
    }

    /// Its place among the games of its file, from 1.
    pub fn number(&self) -> usize {
        let (RecordBody::Text(GameText { number, .. }) | RecordBody::Stored { number, .. }) =
            self.body;
        number
    }

    #[inline]
    pub fn is_position(&self) -> bool {
        match &self.body {
            RecordBody::Text(text) => text.is_position(),
            RecordBody::Stored { is_position, .. } => *is_position,
        }
    }

    /// How many games it is given for. That is one, unless a question has [allowed](super::Interest) more.
    pub fn stands_for(&self) -> usize {
        let RecordBody::Stored { archive, key, .. } = &self.body else { return 1 };
        archive.stands_for(*key)
    }

    /// What it is called in messages.
    pub fn noun(&self) -> &'static str {
        text::noun(self.is_position())
    }

    #[inline]
    pub fn text_at_hand(&self) -> Option<&GameText> {
        if let RecordBody::Text(text) = &self.body { Some(text) } else { None }
    }

    /// Its text, which may have to be fetched.
    #[inline]
    pub fn text(&self) -> Result<Cow<'_, GameText>> {
        match &self.body {
            RecordBody::Text(text) => Ok(Cow::Borrowed(text)),
            RecordBody::Stored { archive, key, .. } => archive.open(*key).map(Cow::Owned),
        }
    }

    /// The game just as its file has it.
    pub fn as_written(&self) -> Result<Cow<'_, str>> {
        Ok(match self.text()? {
            Cow::Borrowed(text) => text.as_str().into(),
            Cow::Owned(text) => text.as_str().to_owned().into(),
        })
    }

    /// The same game with its text at hand.
    #[inline]
    pub(super) fn opened(self: &Arc<Record>) -> Result<Arc<Record>> {
        Ok(match self.text()? {
            Cow::Borrowed(_) => self.clone(),
            Cow::Owned(text) => Arc::new(text.into()),
        })
    }

    /// Fit to be kept for long: it has its text to itself, or has put it away.
    pub fn held(self: &Arc<Record>) -> Arc<Record> {
        if let RecordBody::Stored { archive, key, .. } = &self.body {
            archive.keep(*key);
        }
        let (RecordBody::Text(text), Keeping::Passing(copy)) = (&self.body, &self.keeping) else {
            return self.clone();
        };
        let make = || {
            let (lease, number) = (Share::of(text.as_str().len()), text.number);
            let body = match lease.is_none().then(|| shelf::shelve(text)).flatten() {
                Some((archive, key)) => {
                    RecordBody::Stored { archive, key, number, is_position: text.is_position() }
                }
                None => RecordBody::Text(text.detached()),
            };
            let end = if lease.is_some() { self.end.clone() } else { OnceLock::new() };
            Arc::new(Record { end, ..Record::kept(body, lease) })
        };
        copy.get_or_init(make).clone()
    }

    /// Roughly the bytes that keeping it costs.
    pub fn weight(&self) -> usize {
        size_of::<Record>() + self.text_at_hand().map_or(0, |text| text.as_str().len())
    }

    /// The value of a tag or an EPD operation, unless it is missing or says nothing.
    #[inline(always)]
    pub fn tag(&self, name: &str) -> Result<Option<TagValue<'_>>> {
        let written = match &self.body {
            RecordBody::Text(text) => {
                text.tag(name)?.filter(|value| tags::is_known(value)).map(TagValue)
            }
            RecordBody::Stored { archive, key, .. } => {
                return match archive.tag(*key, name) {
                    Some(value) => Ok(value.map(TagValue::from)),
                    None => self.fetched_tag(name),
                };
            }
        };
        if is_result(name) { self.result_tag(written) } else { Ok(written) }
    }

    #[inline(never)]
    fn fetched_tag(&self, name: &str) -> Result<Option<TagValue<'static>>> {
        let opened = Record::from(self.text()?.into_owned());
        Ok(opened.tag(name)?.map(|value| TagValue(value.0.into_owned().into())))
    }

    /// A result after the moves takes the place of a tag that decides nothing, as it does in a tree.
    fn result_tag<'a>(&self, written: Option<TagValue<'a>>) -> Result<Option<TagValue<'a>>> {
        let stated = written.as_ref().and_then(|written| Outcome::parse(written.as_str()));
        if stated.is_some_and(|stated| stated != Outcome::Unknown) {
            return Ok(written);
        }
        match self.text()?.end() {
            Ok(end) => {
                let tag = written.as_ref().map(TagValue::as_str);
                let marker = end.marker.filter(|marker| marker.overrules(tag));
                Ok(marker.map(|marker| marker.as_str().into()).or(written))
            }
            Err(fault) if fault.kind() == ErrorKind::FaultyGame => Ok(written),
            Err(error) => Err(error),
        }
    }

    pub(super) fn outcome(&self) -> Result<Outcome> {
        let stated = self.tag("Result")?;
        let end = || self.end().map(|end| end.position);
        outcome::decide(stated.as_ref().map(TagValue::as_str), end)
    }

    /// The main line, if it can be had without the text.
    #[inline(always)]
    pub(super) fn stored_line(&self) -> Option<StoredLine<'_>> {
        let RecordBody::Stored { archive, key, .. } = &self.body else { return None };
        archive.main_line(*key)
    }

    /// Where its stored line starts.
    #[inline(always)]
    pub(super) fn start_of(&self, line: &StoredLine) -> Result<Spot> {
        let mut start = Spot::start(Position::START);
        if line.is_set_up {
            start.position = self.set_up()?;
        }
        Ok(start)
    }

    #[inline(never)]
    fn set_up(&self) -> Result<Position> {
        let (fen, variant) = (self.tag("FEN")?, self.tag("Variant")?);
        tags::start(fen.as_ref().map(TagValue::as_str), variant.as_ref().map(TagValue::as_str))
    }

    /// The end of the main line. The first call replays it.
    #[inline]
    pub(super) fn end(&self) -> Result<&Spot> {
        match self.end.get() {
            Some(end) => Ok(end),
            None => self.find_end().map(|end| &**self.end.get_or_init(|| end)),
        }
    }

    #[inline(never)]
    fn find_end(&self) -> Result<Box<Spot>> {
        let Some(line) = self.stored_line() else { return Ok(self.text()?.end()?.spot.into()) };
        let mut spot = Box::new(self.start_of(&line)?);
        spot.play_all(line.moves());
        Ok(spot)
    }

    /// Half-moves in the main line.
    pub(super) fn length(&self) -> Result<usize> {
        match self.stored_line() {
            Some(line) => Ok(line.moves().len()),
            None => Ok(self.end()?.ply as usize),
        }
    }

    /// The whole tree, at the end of its main line.
    pub fn to_game(&self) -> Result<Game> {
        self.text()?.to_game()
    }
}

/// The value of a tag, which mostly lies where its game does.
pub struct TagValue<'a>(Cow<'a, str>);

impl<'a> TagValue<'a> {
    /// Unless it had to be put together.
    pub fn in_place(self) -> Option<&'a str> {
        if let Cow::Borrowed(value) = self.0 { Some(value) } else { None }
    }

    #[inline(always)]
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<'a> From<&'a str> for TagValue<'a> {
    #[inline(always)]
    fn from(value: &'a str) -> TagValue<'a> {
        TagValue(value.into())
    }
}
