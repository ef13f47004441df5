//! A game as it lies in a file. It is read only as far as a question needs, and builds no tree.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::cursor::Cursor;
use super::{Game, Reading, tags};
use crate::base::{Error, ErrorKind, Result, Source, Span, text};
use crate::chess::{Move, Position};
use crate::notation::fen::{self, Fen, Variant};
use crate::notation::movetext::{Dialect, Reader};
use crate::notation::{Format, Outcome, Token, tag};
use crate::scan::{self, GameRange, Layout};

/// A stretch of a file, shared by the records that lie in it.
#[derive(Debug)]
pub struct Page {
    file: Arc<str>,
    format: Format,
    pub text: String,
    first_line: usize,
    /// An offset and the line ends before it, so that games asked in order are counted once.
    counted: Mutex<(usize, usize)>,
}

impl Page {
    pub fn new(file: Arc<str>, format: Format, text: String, first_line: usize) -> Arc<Page> {
        Arc::new(Page { file, format, text, first_line, counted: Mutex::default() })
    }

    pub fn line_at(&self, offset: usize) -> usize {
        let mut counted = self.counted.lock().unwrap_or_else(PoisonError::into_inner);
        let (start, before) =
            Some(*counted).filter(|&(start, _)| start <= offset).unwrap_or_default();
        *counted = (offset, before + text::count_line_ends(&self.text.as_bytes()[start..offset]));
        self.first_line + counted.1
    }
}

/// A game of a PGN file, or a position of a FEN or EPD list.
#[derive(Clone, Debug)]
pub struct Record {
    page: Arc<Page>,
    cut: GameRange,
    /// Its place among the games of its file, from 1.
    number: usize,
    standing: Standing,
}

#[derive(Clone, Debug)]
enum Standing {
    /// At the end of the main line, which is found when first asked for.
    AtEnd(OnceLock<Cursor>),
    At(Cursor),
}

impl Record {
    #[inline]
    pub fn new(page: Arc<Page>, cut: GameRange, number: usize) -> Record {
        Record { page, cut, number, standing: Standing::AtEnd(OnceLock::new()) }
    }

    fn line(&self) -> usize {
        self.page.line_at(self.cut.start)
    }

    pub fn number(&self) -> usize {
        self.number
    }

    pub fn is_position(&self) -> bool {
        self.page.format == Format::Fen
    }

    /// What it is called in messages.
    pub fn noun(&self) -> &'static str {
        if self.is_position() { "position" } else { "game" }
    }

    #[inline]
    pub fn text(&self) -> &str {
        self.page.text.get(self.cut.start..self.cut.end).unwrap_or_default()
    }

    /// A copy that owns its text, so that keeping it does not keep the whole page.
    pub(super) fn detached(&self) -> Option<Record> {
        let GameRange { start, moves, end, .. } = self.cut;
        (self.page.text.len() > end - start).then(|| {
            let Page { file, format, .. } = &*self.page;
            let page = Page::new(file.clone(), *format, self.text().to_owned(), self.line());
            let cut = GameRange { start: 0, moves: moves - start, end: end - start, ..self.cut };
            Record { page, cut, standing: self.standing.clone(), ..*self }
        })
    }

    /// Makes an error whose span lies in this game's text a fault of the game.
    #[cold]
    fn fault(&self, error: Error) -> Error {
        if error.kind() == ErrorKind::Interrupted {
            return error;
        }
        // Columns count from the start of the line, where the game may be indented.
        let before = self.page.text.get(..self.cut.start).unwrap_or_default();
        let lines = before.trim_end_matches([' ', '\t']).len()..self.cut.end;
        let lines = self.page.text.get(lines).unwrap_or_default();
        let noun = self.noun();
        let source = Source::new(&*self.page.file, lines).starting_on_line(self.line());
        let error = error.at(Span::default()).widened(self.text(), lines).within(&Arc::new(source));
        error.about(format_args!("{noun} {}", self.number)).of_kind(ErrorKind::FaultyGame)
    }

    /// The value of a tag or an EPD operation.
    #[inline(always)]
    fn tag(&self, name: &str) -> Result<Option<Cow<'_, str>>> {
        Ok(self.written_tag(name)?.map(|(_, value)| value))
    }

    /// How that value is written in the page, and what it says.
    #[inline(always)]
    pub(super) fn written_tag(&self, name: &str) -> Result<Option<(&[u8], Cow<'_, str>)>> {
        if self.cut.layout != Layout::Export {
            return self.freely_written_tag(name);
        }
        let GameRange { start, moves, .. } = self.cut;
        let found = scan::find_export_tag(&self.page.text.as_bytes()[start..], moves - start, name);
        Ok(found.and_then(|found| match found {
            Ok(place) => {
                let value = self.page.text.get(start + place.start..start + place.end)?;
                Some((value.as_bytes(), value.into()))
            }
            Err(tag) => Some((tag.raw_value, tag.value())),
        }))
    }

    fn freely_written_tag(&self, name: &str) -> Result<Option<(&[u8], Cow<'_, str>)>> {
        if self.is_position() {
            let found = self.fen()?.operations().find(|op| op.0.eq_ignore_ascii_case(name));
            return Ok(found.map(|(_, value)| (value.as_bytes(), value.into())));
        }
        if self.cut.layout == Layout::Broken {
            self.to_game()?;
        }
        Ok(tag::find(&self.page.text.as_bytes()[self.cut.start..self.cut.moves], name)
            .map(|tag| (tag.raw_value, tag.value())))
    }

    fn fen(&self) -> Result<Fen<'_>> {
        let text = self.text();
        let fen = &text[fen::find(text.as_bytes()).unwrap_or(0)..];
        Fen::read(fen, Variant::Standard).map_err(|error| self.fault(error.widened(fen, text)))
    }

    /// A cursor before the first move.
    #[inline]
    pub(super) fn start(&self) -> Result<Cursor> {
        let GameRange { start, moves, may_be_set_up, layout, .. } = self.cut;
        let is_usual = !may_be_set_up && layout != Layout::Broken && moves > start;
        Ok(Cursor::new(
            if is_usual { Position::START } else { self.unusual_start()? },
            moves - start,
        ))
    }

    fn unusual_start(&self) -> Result<Position> {
        if self.is_position() {
            return Ok(self.fen()?.position);
        }
        self.ensure_beginning()?;
        let (fen, variant) = (self.tag("FEN")?, self.tag("Variant")?);
        // Reading the whole game finds the same fault, and knows where to point.
        tags::start(fen.as_deref(), variant.as_deref())
            .map_err(|e| self.to_game().err().unwrap_or(e))
    }

    /// Moves with no tags that begin in mid-game are left over from the game before.
    fn ensure_beginning(&self) -> Result<()> {
        if self.cut.layout == Layout::Export {
            return Ok(());
        }
        let mut reader = Reader::new(self.text().as_bytes(), 0, 0, Dialect::File);
        match reader.next_token() {
            Ok(Some(Token::Number { is_first: false })) if self.number > 1 => {
                let error = Error::new("these moves come after the result of the game before");
                Err(self.fault(error.at(reader.span())))
            }
            Ok(Some(Token::Result(_))) => {
                Err(self.fault(Error::new("this result follows no game").at(reader.span())))
            }
            _ => Ok(()),
        }
    }

    /// [`Cursor::advance`] in this game, whose faults are its own.
    #[inline(always)]
    pub(super) fn advance(
        &self,
        cursor: &mut Cursor,
        stop: impl FnMut(&Position, Move) -> bool,
    ) -> Result<bool> {
        cursor.advance(self.text().as_bytes(), stop).map_err(|error| self.fault(error))
    }

    fn end(&self) -> Result<Cursor> {
        let mut cursor = self.start()?;
        self.advance(&mut cursor, |_, _| false)?;
        Ok(cursor)
    }

    /// Where it stands. The first call replays the main line.
    #[inline]
    pub(super) fn cursor(&self) -> Result<&Cursor> {
        match &self.standing {
            Standing::At(cursor) => Ok(cursor),
            Standing::AtEnd(known) if let Some(end) = known.get() => Ok(end),
            Standing::AtEnd(unknown) => self.end().map(|end| unknown.get_or_init(|| end)),
        }
    }

    /// The half-move that it stands at, unless that is simply the last.
    pub(super) fn known_ply(&self) -> Option<u32> {
        if let Standing::At(cursor) = &self.standing { Some(cursor.ply) } else { None }
    }

    #[inline]
    pub(super) fn standing_at(&self, cursor: Cursor) -> Record {
        Record { page: self.page.clone(), standing: Standing::At(cursor), ..*self }
    }

    /// Moves the record itself on, as [`Record::advance`] does a cursor.
    #[inline(always)]
    pub(super) fn move_on(&mut self, stop: impl FnMut(&Position, Move) -> bool) -> Result<bool> {
        let Standing::At(own) = &mut self.standing else { return self.cursor().map(|_| false) };
        let text = &self.page.text.as_bytes()[self.cut.start..self.cut.end];
        own.advance(text, stop).map_err(|error| self.fault(error))
    }

    /// A decided Result tag, else the result after the moves, else what the last position shows.
    pub(super) fn outcome(&self) -> Result<Outcome> {
        let stated = self.tag("Result")?.and_then(|result| Outcome::parse(&result));
        if let Some(decided) = stated.filter(|&outcome| outcome != Outcome::Unknown) {
            return Ok(decided);
        }
        let end = self.end()?;
        Ok(end.marker.or(stated).unwrap_or_else(|| Outcome::of(&end.position)))
    }

    /// Reads everything, variations included, for its first fault.
    pub fn check(&self) -> Result<()> {
        if self.end()?.has_passed_variations { self.to_game().map(drop) } else { Ok(()) }
    }

    /// The whole tree, at the place where the record stands.
    pub fn to_game(&self) -> Result<Game> {
        if self.is_position() {
            let fen = self.fen()?;
            let mut game = Game::new(fen.position);
            fen.operations().for_each(|(name, value)| game.tags.push(name, value));
            return Ok(game);
        }
        self.ensure_beginning()?;
        let mut game = Reading::file(self.text()).map_err(|error| self.fault(error))?;
        while self.known_ply().is_some_and(|ply| game.ply() > ply as usize) && game.back() {}
        Ok(game)
    }
}

/// The value of a tag, still in its record. That costs no copy, and if it should be a number but
/// is not, the fault can be laid at the right line.
#[derive(Clone, Debug)]
pub struct Quote {
    record: Arc<Record>,
    /// In the record's page.
    span: Span,
    /// What it says, if it is written with backslashes.
    unescaped: Option<Arc<String>>,
}

impl Quote {
    /// `written` is a slice of the record's text.
    #[inline]
    pub(super) fn new(record: &Arc<Record>, written: &[u8], value: Cow<str>) -> Quote {
        let unescaped = matches!(value, Cow::Owned(_)).then(|| value.into_owned().into());
        Quote { record: record.clone(), span: Span::of(written, &record.page.text), unescaped }
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        self.unescaped.as_ref().map_or_else(|| self.written(), |value| value.as_str())
    }

    #[inline]
    fn written(&self) -> &str {
        self.record.page.text.get(self.span.range()).unwrap_or_default()
    }

    /// Whether the tag is one that PGN has for a rating.
    pub fn is_rating(&self) -> bool {
        let before = &self.record.page.text[..self.span.range().start];
        before.trim_end_matches([' ', '"']).ends_with("Elo")
    }

    pub fn blame(&self, error: Error) -> Error {
        self.record.fault(error.at(Span::of(self.written(), self.record.text())))
    }
}
