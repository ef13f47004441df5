//! One input, read a page at a time and cut into records.

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::open::Input;
use crate::base::{Error, Result, Source, bail, file, interrupt, limit, text};
use crate::game::{Page, Record};
use crate::notation::Format;
use crate::notation::split::{Cut, next_game};

/// Small enough to stay in the processor's cache from the read to the last question.
const PAGE_BYTES: usize = 96 << 10;

pub(super) struct Splitter {
    input: Input,
    pub format: Format,
    /// Bytes read but not yet cut, and the line that they start on.
    uncut: Vec<u8>,
    line: usize,
    is_complete: bool,
    ready: VecDeque<(Arc<Page>, Cut)>,
    count: usize,
    /// The last few that were cut.
    pages: VecDeque<Arc<Page>>,
}

impl Splitter {
    /// Reads enough of the input to tell its format.
    pub fn new(input: Input) -> Result<Splitter> {
        let (uncut, ready) = (Vec::new(), VecDeque::new());
        let mut splitter = Splitter {
            input,
            format: Format::Pgn,
            uncut,
            line: 1,
            pages: VecDeque::new(),
            is_complete: false,
            ready,
            count: 0,
        };
        splitter.read_more()?;
        let head = &splitter.uncut;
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

    /// Reads a page, or as much again as has been read if that held no whole game.
    fn read_more(&mut self) -> Result<()> {
        interrupt::check()?;
        let wanted = self.uncut.len().clamp(PAGE_BYTES, limit::FILE_BYTES / 8);
        let had = self.uncut.len();
        self.uncut.resize(had + wanted, 0);
        let mut filled = had;
        while !self.is_complete && filled < had + wanted {
            let count = self.input.bytes.read(&mut self.uncut[filled..]);
            let count = count.map_err(|error| file::unreadable(self.name(), error))?;
            (filled, self.is_complete) = (filled + count, count == 0);
        }
        self.uncut.truncate(filled);
        Ok(())
    }

    /// All of an input that is not cut into records.
    pub fn whole(mut self) -> Result<Source> {
        let name = self.name().to_owned();
        let bytes = file::read_all(self.uncut.as_slice().chain(&mut self.input.bytes), &name)?;
        Ok(Source::of_file(&name, text::decode(&bytes).into_owned()))
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Arc<Record>>> {
        while self.ready.is_empty() && !(self.is_complete && self.uncut.is_empty()) {
            self.turn_page()?;
        }
        self.count += 1;
        Ok(self.ready.pop_front().map(|(page, cut)| Record::new(page, cut, self.count).into()))
    }

    #[inline(never)]
    fn turn_page(&mut self) -> Result<()> {
        if self.format == Format::Board {
            return Err(Error::new(format!("{} holds no games or FEN positions", self.input.name))
                .hint("a text board is opened with `load`"));
        }
        if self.count > 0 {
            self.read_more()?;
        }
        let mut cuts = self.cuts(self.is_complete, usize::MAX);
        while cuts.is_empty() && !self.is_complete {
            if self.uncut.len() > limit::FILE_BYTES {
                // A comment that never closes spoils only its own game.
                cuts = self.cuts(true, 1);
                if cuts.first().is_none_or(|cut| cut.end > limit::FILE_BYTES) {
                    let (name, line, most) = (&self.input.name, self.line, limit::FILE_BYTES >> 20);
                    bail!("{name}:{line}: this game is larger than the limit of {most} MB");
                }
            } else {
                self.read_more()?;
                cuts = self.cuts(self.is_complete, usize::MAX);
            }
        }
        let end = cuts.last().filter(|_| !self.is_complete).map_or(self.uncut.len(), |cut| cut.end);
        let mut rest = self.spent_buffer().unwrap_or_else(|| Vec::with_capacity(2 * PAGE_BYTES));
        rest.extend_from_slice(&self.uncut[end..]);
        let mut bytes = std::mem::replace(&mut self.uncut, rest);
        bytes.truncate(end);
        self.bind(bytes, cuts);
        Ok(())
    }

    /// The buffer of a page that no record needs any more. A new one would have to be paged in.
    fn spent_buffer(&mut self) -> Option<Vec<u8>> {
        let oldest = (self.pages.len() > 1).then(|| self.pages.pop_front())??;
        let mut buffer = Arc::try_unwrap(oldest).ok()?.text.into_bytes();
        buffer.clear();
        Some(buffer)
    }

    fn cuts(&self, is_complete: bool, most: usize) -> Vec<Cut> {
        let after = |offset| {
            next_game(&self.uncut, offset, self.format, is_complete).filter(|cut| cut.end > offset)
        };
        let mut cuts = Vec::with_capacity(256);
        while let Some(cut) =
            after(cuts.last().map_or(0, |last: &Cut| last.end)).filter(|_| cuts.len() < most)
        {
            cuts.push(cut);
        }
        cuts
    }

    /// Makes records of the games in `bytes`.
    fn bind(&mut self, bytes: Vec<u8>, cuts: Vec<Cut>) {
        let (file, format, first_line) = (&self.input.name, self.format, self.line);
        self.line += text::count_line_ends(&bytes);
        let (text, mut foreign) = match String::from_utf8(bytes) {
            Ok(text) => (text, Vec::new()),
            Err(error) => set_apart(error.into_bytes(), &cuts),
        };
        let shared = Page::new(file.clone(), format, text, first_line);
        self.ready.extend(cuts.into_iter().map(|cut| match foreign.pop_if(|game| game.0 == cut) {
            None => (shared.clone(), cut),
            Some((_, text)) => {
                let own = Cut {
                    end: text.len(),
                    ..next_game(text.as_bytes(), 0, format, true).unwrap_or_default()
                };
                (Page::new(file.clone(), format, text, shared.line_at(cut.start)), own)
            }
        }));
        self.pages.push_back(shared);
    }
}

/// Joined collections mix encodings, so each game that is not UTF-8 is decoded on its own. Gives
/// the text with `?` for their odd bytes, and those games, the last first.
fn set_apart(bytes: Vec<u8>, cuts: &[Cut]) -> (String, Vec<(Cut, String)>) {
    let games = cuts.iter().rev().map(|cut| (*cut, &bytes[cut.start..cut.end]));
    let foreign = games.filter(|(_, game)| str::from_utf8(game).is_err());
    let foreign = foreign.map(|(cut, game)| (cut, text::decode(game).into_owned())).collect();
    let (mut text, mut rest) = (String::with_capacity(bytes.len()), &bytes[..]);
    while !rest.is_empty() {
        let (valid, odd) = rest.split_at(encoding_rs::Encoding::utf8_valid_up_to(rest));
        text.extend([
            str::from_utf8(valid).unwrap_or_default(),
            if odd.is_empty() { "" } else { "?" },
        ]);
        rest = odd.get(1..).unwrap_or_default();
    }
    (text, foreign)
}
