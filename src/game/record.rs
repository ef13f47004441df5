//! A game of a collection. It is read only as far as a question needs, and builds no tree.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use ecow::EcoString;

use super::filter::is_result;
use super::replay::Spot;
use super::shelf::{self, Lease};
use super::{Archive, Chunk, Game, GameText, Moves, outcome, tags, text};
use crate::base::{ErrorKind, Result, Span};
use crate::chess::Position;
use crate::notation::Outcome;
use crate::scan::GameRange;

/// A game of a PGN file, or a position of a FEN or EPD list.
#[derive(Debug)]
pub struct Record {
    body: Body,
    /// The end of the main line, which is found when first asked for.
    end: OnceLock<Box<Spot>>,
    keeping: Keeping,
}

#[derive(Debug)]
enum Body {
    Text(GameText),
    Stored { archive: Arc<dyn Archive>, key: usize, number: usize, is_position: bool },
}

#[derive(Debug)]
enum Keeping {
    /// It shares a chunk with others. Its copy for keeping is made once, for all its positions.
    Passing(OnceLock<Arc<Record>>),
    Kept {
        _lease: Option<Lease>,
    },
}

impl From<GameText> for Record {
    #[inline]
    fn from(text: GameText) -> Record {
        Record {
            body: Body::Text(text),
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
        Record::kept(Body::Stored { archive, key, number, is_position: false }, None)
    }

    #[inline]
    fn kept(body: Body, _lease: Option<Lease>) -> Record {
        Record { body, end: OnceLock::new(), keeping: Keeping::Kept { _lease } }
    }

    /// Its place among the games of its file, from 1.
    pub fn number(&self) -> usize {
        let (Body::Text(GameText { number, .. }) | Body::Stored { number, .. }) = self.body;
        number
    }

    #[inline]
    pub fn is_position(&self) -> bool {
        match &self.body {
            Body::Text(text) => text.is_position(),
            Body::Stored { is_position, .. } => *is_position,
        }
    }

    /// What it is called in messages.
    pub fn noun(&self) -> &'static str {
        text::noun(self.is_position())
    }

    #[inline]
    pub(super) fn text_at_hand(&self) -> Option<&GameText> {
        if let Body::Text(text) = &self.body { Some(text) } else { None }
    }

    /// Its text, which may have to be fetched.
    #[inline]
    pub fn text(&self) -> Result<Cow<'_, GameText>> {
        match &self.body {
            Body::Text(text) => Ok(Cow::Borrowed(text)),
            Body::Stored { archive, key, .. } => archive.open(*key).map(Cow::Owned),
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
        if let Body::Stored { archive, key, .. } = &self.body {
            archive.keep(*key);
        }
        let (Body::Text(text), Keeping::Passing(copy)) = (&self.body, &self.keeping) else {
            return self.clone();
        };
        let make = || {
            let (lease, number) = (Lease::of(text.as_str().len()), text.number);
            let body = match lease.is_none().then(|| shelf::shelve(text)).flatten() {
                Some((archive, key)) => {
                    Body::Stored { archive, key, number, is_position: text.is_position() }
                }
                None => Body::Text(text.detached()),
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
    pub fn tag(self: &Arc<Record>, name: &str) -> Result<Option<TagValue>> {
        let value = match &self.body {
            Body::Text(text) => text.written_tag(name)?.map(|(written, value)| match value {
                Cow::Borrowed(_) => TagValue::Ref(TagRef {
                    record: self.clone(),
                    span: Span::of(written, &text.chunk.text),
                }),
                Cow::Owned(unescaped) => TagValue::Text(unescaped.into()),
            }),
            Body::Stored { archive, key, .. } => {
                return match archive.tag(*key, name) {
                    Some(value) => Ok(value.map(|value| TagValue::Text(value.into()))),
                    None => self.opened()?.fetched_tag(name),
                };
            }
        };
        let value = value.filter(|value| tags::is_known(value.as_str()));
        if is_result(name) { self.result_tag(value) } else { Ok(value) }
    }

    #[inline(never)]
    fn fetched_tag(self: &Arc<Record>, name: &str) -> Result<Option<TagValue>> {
        Ok(self.tag(name)?.map(|value| TagValue::Text(value.as_str().into())))
    }

    /// A result after the moves takes the place of a tag that decides nothing, as it does in a tree.
    fn result_tag(&self, written: Option<TagValue>) -> Result<Option<TagValue>> {
        let stated = written.as_ref().and_then(|written| Outcome::parse(written.as_str()));
        if stated.is_some_and(|stated| stated != Outcome::Unknown) {
            return Ok(written);
        }
        match self.text()?.end() {
            Ok(end) => {
                let tag = written.as_ref().map(TagValue::as_str);
                let marker = end.marker.filter(|marker| marker.overrules(tag));
                Ok(marker.map(|marker| TagValue::Text(marker.as_str().into())).or(written))
            }
            Err(fault) if fault.kind() == ErrorKind::FaultyGame => Ok(written),
            Err(error) => Err(error),
        }
    }

    pub(super) fn outcome(self: &Arc<Record>) -> Result<Outcome> {
        let stated = self.tag("Result")?;
        let end = || self.end().map(|end| end.position);
        outcome::decide(stated.as_ref().map(TagValue::as_str), end)
    }

    /// The first position and the main line, if they can be had without the text.
    #[inline]
    pub(super) fn stored_line(&self) -> Result<Option<(Position, Moves)>> {
        let Body::Stored { archive, key, .. } = &self.body else { return Ok(None) };
        match archive.main_line(*key) {
            Some((moves, false)) => Ok(Some((Position::START, moves))),
            Some((moves, true)) => match (archive.tag(*key, "FEN"), archive.tag(*key, "Variant")) {
                (Some(fen), Some(variant)) => Ok(Some((tags::start(fen, variant)?, moves))),
                _ => Ok(None),
            },
            None => Ok(None),
        }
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
        let Some((start, moves)) = self.stored_line()? else {
            return Ok(self.text()?.end()?.spot.into());
        };
        let mut spot = Spot::start(start);
        for &packed in moves.iter() {
            spot.play(packed);
        }
        Ok(spot.into())
    }

    /// Half-moves in the main line.
    pub(super) fn length(&self) -> Result<usize> {
        match self.stored_line()? {
            Some((_, moves)) => Ok(moves.len()),
            None => Ok(self.end()?.ply as usize),
        }
    }

    /// Reads everything, variations included, for its first fault.
    pub fn check(&self) -> Result<()> {
        if self.stored_line()?.is_some() { Ok(()) } else { self.text()?.check() }
    }

    /// The whole tree, at the end of its main line.
    pub fn to_game(&self) -> Result<Game> {
        self.text()?.to_game()
    }
}

/// The value of a tag.
pub enum TagValue {
    Text(EcoString),
    Ref(TagRef),
}

impl TagValue {
    #[inline]
    pub fn as_str(&self) -> &str {
        match self {
            TagValue::Text(text) => text,
            TagValue::Ref(value) => value.as_str(),
        }
    }
}

/// The value of a tag, still in the text of its file, which costs no copy.
#[derive(Clone, Debug)]
pub struct TagRef {
    record: Arc<Record>,
    /// In the record's chunk.
    span: Span,
}

impl TagRef {
    #[inline]
    pub fn as_str(&self) -> &str {
        let text = self.record.text_at_hand();
        text.and_then(|text| text.chunk.text.get(self.span.range())).unwrap_or_default()
    }
}
