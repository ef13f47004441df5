//! One input, read a page at a time and cut into records.

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::open::Input;
use crate::base::{Error, Result, Source, bail, file, interrupt, limit, text};
use crate::game::{Chunk, Record};
use crate::notation::Format;
use crate::scan::Prefilter;
use crate::scan::{GameRange, next_game};

/// Small enough to stay in the processor's cache from the read to the last question.
const PAGE_BYTES: usize = 96 << 10;
/// A page that is still in use after so many more have been read is not waited for.
const PAGES_WATCHED: usize = 64;

pub(super) struct RecordReader {
    input: Input,
    pub format: Format,
    /// It starts with the bytes read but not yet cut. The rest is room, kept to save zeroing it.
    buffer: Vec<u8>,
    filled: usize,
    /// The line that the buffer starts on.
    line: usize,
    is_complete: bool,
    /// Games with their numbers.
    ready: VecDeque<(Arc<Chunk>, GameRange, usize)>,
    count: usize,
    /// The last few that were cut.
    pages: VecDeque<Arc<Chunk>>,
}

/// The whole games at the start of the buffer.
struct Cuts {
    /// Those that are wanted, with their numbers.
    games: Vec<(GameRange, usize)>,
    count: usize,
    end: usize,
}

impl RecordReader {
    /// Reads enough of the input to tell its format.
    pub fn new(input: Input) -> Result<RecordReader> {
        let mut splitter = RecordReader {
            input,
            format: Format::Pgn,
            buffer: Vec::new(),
            filled: 0,
            line: 1,
            pages: VecDeque::new(),
            is_complete: false,
            ready: VecDeque::new(),
            count: 0,
        };
        splitter.read_more()?;
        let head = splitter.uncut();
        if head.iter().take(64).any(|&byte| byte == 0) {
            return Err(Error::new(format!("{} is not a text file", splitter.input.name)).hint(
                "chs reads UTF-8, UTF-16 with its byte order mark, and the 8-bit encodings, \
                 plain or in .gz, .zst, .bz2 and .zip",
            ));
        }
        let is_only_prose = splitter.is_complete && !head.trim_ascii().is_empty();
        splitter.format =
            Format::of(head).unwrap_or(if is_only_prose { Format::Board } else { Format::Pgn });
        Ok(splitter)
    }

    fn name(&self) -> &Path {
        Path::new(&*self.input.name)
    }

    fn uncut(&self) -> &[u8] {
        &self.buffer[..self.filled]
    }

    /// Reads a page, or as much again as has been read if that held no whole game.
    fn read_more(&mut self) -> Result<()> {
        interrupt::check()?;
        self.buffer.resize(self.filled + self.filled.clamp(PAGE_BYTES, limit::FILE_BYTES / 8), 0);
        while !self.is_complete && self.filled < self.buffer.len() {
            let count = self.input.bytes.read(&mut self.buffer[self.filled..]);
            let count = count.map_err(|error| file::unreadable(self.name(), error))?;
            (self.filled, self.is_complete) = (self.filled + count, count == 0);
        }
        Ok(())
    }

    /// All of an input that is not cut into records.
    pub fn whole(mut self) -> Result<Source> {
        let name = self.name().to_owned();
        let bytes = file::read_all(self.buffer[..self.filled].chain(&mut self.input.bytes), &name)?;
        Ok(Source::of_file(&name, text::decode(&bytes).into_owned()))
    }

    #[inline]
    pub fn next(&mut self, prefilter: &Prefilter) -> Result<Option<Arc<Record>>> {
        while self.ready.is_empty() && !(self.is_complete && self.filled == 0) {
            self.turn_page(prefilter)?;
        }
        Ok(self.ready.pop_front().map(|(page, cut, number)| Record::new(page, cut, number).into()))
    }

    #[inline(never)]
    fn turn_page(&mut self, prefilter: &Prefilter) -> Result<()> {
        if self.format == Format::Board {
            return Err(Error::new(format!("{} holds no games or FEN positions", self.input.name))
                .hint("a text board is opened with `load`"));
        }
        if self.count > 0 {
            self.read_more()?;
        }
        let mut cuts = self.cuts(prefilter, self.is_complete, usize::MAX);
        while cuts.count == 0 && !self.is_complete {
            if self.filled > limit::FILE_BYTES {
                // A comment that never closes spoils only its own game.
                cuts = self.cuts(prefilter, true, 1);
                if cuts.count == 0 || cuts.end > limit::FILE_BYTES {
                    let (name, line, most) = (&self.input.name, self.line, limit::FILE_BYTES >> 20);
                    bail!("{name}:{line}: this game is larger than the limit of {most} MB");
                }
            } else {
                self.read_more()?;
                cuts = self.cuts(prefilter, self.is_complete, usize::MAX);
            }
        }
        let end = if self.is_complete { self.filled } else { cuts.end };
        let mut rest = self.spent_buffer().unwrap_or_else(|| Vec::with_capacity(2 * PAGE_BYTES));
        rest.splice(..rest.len().min(self.filled - end), self.uncut()[end..].iter().copied());
        let mut bytes = std::mem::replace(&mut self.buffer, rest);
        self.filled -= end;
        bytes.truncate(end);
        self.count += cuts.count;
        self.bind(bytes, cuts.games);
        Ok(())
    }

    /// The buffer of a page that no record needs any more. A new one would have to be paged in.
    fn spent_buffer(&mut self) -> Option<Vec<u8>> {
        let is_due = self.pages.len() > PAGES_WATCHED;
        let oldest = self.pages.pop_front_if(|page| is_due || Arc::strong_count(page) == 1)?;
        Some(Arc::try_unwrap(oldest).ok()?.text.into_bytes())
    }

    /// The first of a page always passes the prefilter, so that whoever waits for a game can give up.
    fn cuts(&self, prefilter: &Prefilter, is_complete: bool, most: usize) -> Cuts {
        let (text, mut games, mut count, mut end) = (self.uncut(), Vec::with_capacity(256), 0, 0);
        while count < most
            && let Some(cut) = next_game(text, end, self.format, is_complete)
            && cut.end > end
        {
            (count, end) = (count + 1, cut.end);
            if count == 1 || prefilter.admits(text, &cut) {
                games.push((cut, self.count + count));
            }
        }
        Cuts { games, count, end }
    }

    /// Makes records of the games in `bytes`.
    fn bind(&mut self, bytes: Vec<u8>, games: Vec<(GameRange, usize)>) {
        let (file, format, first_line) = (&self.input.name, self.format, self.line);
        self.line += text::count_line_ends(&bytes);
        let mut foreign = Vec::new();
        let text = text::replace_invalid_utf8(bytes, |bytes| foreign = set_apart(bytes, &games));
        let shared = Chunk::new(file.clone(), format, text, first_line);
        self.ready.extend(games.into_iter().map(|(cut, number)| {
            match foreign.pop_if(|game| game.0 == cut) {
                None => (shared.clone(), cut, number),
                Some((_, text)) => {
                    let own = GameRange {
                        end: text.len(),
                        ..next_game(text.as_bytes(), 0, format, true).unwrap_or_default()
                    };
                    (Chunk::new(file.clone(), format, text, shared.line_at(cut.start)), own, number)
                }
            }
        }));
        self.pages.push_back(shared);
    }
}

/// Joined collections mix encodings, so each game that is not UTF-8 is decoded on its own. Gives
/// those games, the last first.
fn set_apart(bytes: &[u8], games: &[(GameRange, usize)]) -> Vec<(GameRange, String)> {
    let games = games.iter().rev().map(|(cut, _)| (*cut, &bytes[cut.start..cut.end]));
    let foreign = games.filter(|(_, game)| str::from_utf8(game).is_err());
    foreign.map(|(cut, game)| (cut, text::decode(game).into_owned())).collect()
}
