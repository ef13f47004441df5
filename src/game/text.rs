//! A game as it is written in a file, and what can be read from that without building a tree.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::replay::Replay;
use super::{ByteOrigin, Chunk, Game, Goal, Reading, tags};
use crate::base::bytes::{self, Bytes};
use crate::base::{Error, ErrorKind, Result, Source, Span, limit};
use crate::chess::{Move, Position};
use crate::notation::fen::{self, Fen, Variant};
use crate::notation::movetext::{Dialect, Reader};
use crate::notation::tag::Tag;
use crate::notation::tag_section::TagSection;
use crate::notation::{Format, Outcome, Token};
use crate::scan::{self, GameRange, Layout};

/// The text of a game of a PGN file, or of a position of a FEN or EPD list.
#[derive(Clone, Debug)]
pub struct GameText {
    pub chunk: Arc<Chunk>,
    pub range: GameRange,
    /// Its place among the games of its file, from 1.
    pub number: usize,
}

/// All of a game but its text and its file: its number, its line, how it is written, and its range.
pub type TextHead = [u64; 6];

const LAYOUTS: [Layout; 3] = [Layout::Export, Layout::Free, Layout::Broken];

/// What a record is called in messages.
pub(super) fn noun(is_position: bool) -> &'static str {
    if is_position { "position" } else { "game" }
}

impl GameText {
    pub fn line(&self) -> usize {
        self.chunk.line_at(self.range.start)
    }

    #[inline]
    pub fn is_position(&self) -> bool {
        self.chunk.format == Format::Fen
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        self.chunk.text.get(self.range.start..self.range.end).unwrap_or_default()
    }

    /// With the spaces that indent it, from which columns are counted.
    pub fn with_indent(&self) -> &str {
        let before = self.chunk.text.get(..self.range.start).unwrap_or_default();
        let lines = before.trim_end_matches([' ', '\t']).len()..self.range.end;
        self.chunk.text.get(lines).unwrap_or_default()
    }

    /// Where the game lies in [`GameText::with_indent`].
    fn own_range(&self) -> GameRange {
        self.range.moved_back(self.range.end - self.with_indent().len())
    }

    /// A copy that owns its text, so that keeping it does not keep the whole chunk.
    pub(super) fn detached(&self) -> GameText {
        let Chunk { file, format, .. } = &*self.chunk;
        let chunk = Chunk::new(file.clone(), *format, self.with_indent().to_owned(), self.line());
        GameText { chunk, range: self.own_range(), number: self.number }
    }

    /// The bytes of the input that its lines were made from.
    pub fn extent(&self) -> Option<Range<u64>> {
        let ByteOrigin { offset, length, encoding } = self.chunk.origin?;
        let (length, end) = if encoding.is_some() {
            (length, length)
        } else {
            (self.with_indent().len(), self.range.end)
        };
        Some(offset + (end - length) as u64..offset + end as u64)
    }

    pub fn head(&self) -> TextHead {
        let GameRange { start, moves, end, may_be_set_up, layout, .. } = self.own_range();
        let layout = LAYOUTS.iter().take_while(|&&known| known != layout).count();
        let flags = layout << 2 | usize::from(may_be_set_up) << 1 | usize::from(self.is_position());
        [self.number, self.line(), flags, start, moves, end].map(|number| number as u64)
    }

    /// The game that has this head and this text, with its indent, if they fit together.
    pub fn from_head(file: &Arc<str>, head: TextHead, lines: String) -> Option<GameText> {
        let [number, line, flags, start, moves, end] = head.map(|number| number as usize);
        let format = if flags & 1 == 1 { Format::Fen } else { Format::Pgn };
        let (may_be_set_up, layout) = (flags & 2 == 2, *LAYOUTS.get(flags >> 2)?);
        let range = GameRange { start, moves, end, may_be_set_up, layout, ..GameRange::default() };
        let is_in_order = start <= moves && moves <= end && end == lines.len();
        let is_countable = number.max(line) < usize::MAX / 2;
        (is_in_order && is_countable && lines.get(start..moves).is_some()).then(|| GameText {
            chunk: Chunk::new(file.clone(), format, lines, line),
            range,
            number,
        })
    }

    /// Writes all but the name of its file, for [`GameText::decode`].
    pub fn encode(&self, out: &mut Vec<u8>) {
        self.head().into_iter().for_each(|number| bytes::put_number(out, number));
        bytes::put_text(out, self.with_indent());
    }

    pub fn decode(file: &Arc<str>, input: &mut Bytes) -> Option<GameText> {
        let head = input.sizes()?.map(|number| number as u64);
        GameText::from_head(file, head, input.text()?.into())
    }

    /// Makes an error whose span lies in this game's text a fault of the game.
    #[cold]
    pub(super) fn fault(&self, error: Error) -> Error {
        if error.kind() == ErrorKind::Interrupted {
            return error;
        }
        let (lines, noun) = (self.with_indent(), noun(self.is_position()));
        let source = Source::new(&*self.chunk.file, lines).starting_on_line(self.line());
        let error =
            error.at(Span::default()).widened(self.as_str(), lines).within(&Arc::new(source));
        error.about(format_args!("{noun} {}", self.number)).of_kind(ErrorKind::FaultyGame)
    }

    /// The value of a tag or an EPD operation.
    #[inline(always)]
    pub(super) fn tag(&self, name: &str) -> Result<Option<Cow<'_, str>>> {
        if self.range.layout != Layout::Export {
            return self.freely_written_tag(name);
        }
        let GameRange { start, moves, .. } = self.range;
        let found =
            scan::find_export_tag(&self.chunk.text.as_bytes()[start..], moves - start, name);
        Ok(found.and_then(|found| match found {
            Ok(place) => Some(self.chunk.text.get(start + place.start..start + place.end)?.into()),
            Err(tag) => Some(tag.value()),
        }))
    }

    fn freely_written_tag(&self, name: &str) -> Result<Option<Cow<'_, str>>> {
        if self.is_position() {
            let found = self.fen()?.operations().find(|op| op.0.eq_ignore_ascii_case(name));
            return Ok(found.map(|(_, value)| value));
        }
        if self.range.layout == Layout::Broken {
            self.to_game()?;
        }
        Ok(self.tags().find(|tag| tag.is(name)).map(|tag| tag.value()))
    }

    fn fen(&self) -> Result<Fen<'_>> {
        let text = self.as_str();
        let fen = &text[fen::find(text.as_bytes()).unwrap_or(0)..];
        Fen::read(fen, Variant::Standard).map_err(|error| self.fault(error.widened(fen, text)))
    }

    /// Before the first move.
    #[inline]
    pub(super) fn replay(&self) -> Result<Replay> {
        let GameRange { start, moves, may_be_set_up, layout, .. } = self.range;
        let is_usual = !may_be_set_up && layout != Layout::Broken && moves > start;
        let position = if is_usual { Position::START } else { self.unusual_start()? };
        Ok(Replay::new(position, moves - start))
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
        if self.range.layout == Layout::Export {
            return Ok(());
        }
        let mut reader = Reader::new(self.as_str().as_bytes(), 0, 0, Dialect::File);
        match reader.next_token() {
            Ok(Some(Token::Number(number))) if !number.is_first() && self.number > 1 => {
                let error = Error::new("these moves come after the result of the game before");
                Err(self.fault(error.at(reader.span())))
            }
            Ok(Some(Token::Result(_))) => {
                Err(self.fault(Error::new("this result follows no game").at(reader.span())))
            }
            _ => Ok(()),
        }
    }

    /// [`Replay::advance`] in this game, whose faults are its own.
    #[inline(always)]
    pub(super) fn advance(
        &self,
        replay: &mut Replay,
        stop: impl FnMut(&Position, Move) -> bool,
    ) -> Result<bool> {
        replay.advance(self.as_str().as_bytes(), stop).map_err(|error| self.fault(error))
    }

    /// At the first position that the goal admits, having visited the moves that lead there.
    #[inline(never)]
    pub(super) fn read_to(
        &self,
        goal: &Goal,
        mut visit: impl FnMut(Move),
    ) -> Result<Option<Replay>> {
        let mut replay = self.replay()?;
        if !goal.admits(replay.spot.position.board()) {
            let mut chase = goal.chase(replay.spot.position.board());
            self.advance(
                &mut replay,
                #[inline(always)]
                |position, m| {
                    visit(m);
                    chase.ends_at(position, m)
                },
            )?;
        }
        Ok(goal.admits(replay.spot.position.board()).then_some(replay))
    }

    /// After the last move.
    pub(super) fn end(&self) -> Result<Replay> {
        let mut replay = self.replay()?;
        self.advance(&mut replay, |_, _| false)?;
        Ok(replay)
    }

    pub fn start(&self) -> Result<Position> {
        Ok(self.replay()?.spot.position)
    }

    /// Reads everything, variations included, for its first fault. Gives a remark on a sound game
    /// that tells its result in two ways.
    pub fn check(&self) -> Result<Option<String>> {
        let end = self.end()?;
        self.check_rest(&end)?;
        let decided = |outcome: Option<Outcome>| outcome.filter(|&it| it != Outcome::Unknown);
        let tag = decided(self.tag("Result")?.and_then(|tag| Outcome::parse(&tag)));
        let Some(stated) = decided(tag.or(end.marker)) else { return Ok(None) };
        let others = [
            ("its moves end with", end.marker),
            ("its board shows", Some(Outcome::of(&end.spot.position))),
        ];
        Ok(others.into_iter().find_map(|(source, other)| {
            let (other, stated) =
                (decided(other).filter(|&it| it != stated)?.as_str(), stated.as_str());
            let (file, line) = (&self.chunk.file, self.line());
            Some(format!("{file}:{line}: this game counts as {stated}, but {source} {other}"))
        }))
    }

    /// The same with no remark, visiting each move of the main line.
    #[inline(always)]
    pub fn check_with(&self, mut visit: impl FnMut(Move)) -> Result<()> {
        let mut replay = self.replay()?;
        self.advance(
            &mut replay,
            #[inline(always)]
            |_, m| {
                visit(m);
                false
            },
        )?;
        self.check_rest(&replay)
    }

    /// Checks what playing the main line to its `end` has not.
    fn check_rest(&self, end: &Replay) -> Result<()> {
        let is_plain = self.range.layout == Layout::Export && !end.has_passed_variations;
        // No tag takes fewer than six bytes.
        let has_few_tags = self.range.moves - self.range.start <= 6 * limit::TAGS;
        if is_plain && has_few_tags && end.spot.ply as usize <= limit::PLIES {
            Ok(())
        } else {
            self.to_game().map(drop)
        }
    }

    /// The tags that can be read, as they are written.
    #[inline]
    pub fn tags(&self) -> impl Iterator<Item = Tag<'_>> {
        // With the moves behind them, the last tags too can be searched many bytes at a time.
        let (mut section, moves) =
            (TagSection::of(self.as_str().as_bytes()), self.range.end - self.range.moves);
        std::iter::from_fn(move || if section.rest().len() > moves { section.next() } else { None })
            .flatten()
    }

    /// The whole tree, at the end of its main line.
    pub fn to_game(&self) -> Result<Game> {
        if self.is_position() {
            let fen = self.fen()?;
            let mut game = Game::new(fen.position);
            fen.operations().for_each(|(name, value)| game.tags.push(name, &value));
            return Ok(game);
        }
        self.ensure_beginning()?;
        Reading::file(self.as_str()).map_err(|error| self.fault(error))
    }
}
