//! One input, read a page at a time and cut into records.

use std::collections::VecDeque;
use std::io::{self, Read};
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
    line_end: u8,
    is_complete: bool,
    ready: VecDeque<(Arc<Page>, Cut, usize)>,
    count: usize,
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
            line_end: b'\n',
            is_complete: false,
            ready,
            count: 0,
        };
        splitter.read_more()?;
        let head = &splitter.uncut;
        if head.iter().take(64).any(|&byte| byte == 0) {
            return Err(Error::new(format!("{} is not a text file", splitter.input.name))
                .hint("chs reads UTF-8, UTF-16 with its byte order mark, and the 8-bit encodings, plain or in .gz, .zst, .bz2 and .zip"));
        }
        let is_only_prose = splitter.is_complete && !head.trim_ascii().is_empty();
        splitter.format =
            Format::of(head).unwrap_or(if is_only_prose { Format::Board } else { Format::Pgn });
        if !head.contains(&b'\n') && head.contains(&b'\r') {
            splitter.line_end = b'\r';
        }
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
            let count =
                self.input.bytes.read(&mut self.uncut[filled..]).map_err(|error| {
                    match error.kind() {
                        io::ErrorKind::UnexpectedEof => {
                            io::Error::other("the archive is cut short")
                        }
                        _ => error,
                    }
                });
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
    pub fn next(&mut self) -> Result<Option<Record>> {
        while self.ready.is_empty() && !(self.is_complete && self.uncut.is_empty()) {
            self.turn_page()?;
        }
        self.count += 1;
        Ok(self.ready.pop_front().map(|(page, cut, line)| Record::new(page, cut, self.count, line)))
    }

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
        let mut rest = Vec::with_capacity(self.uncut.len() - end + PAGE_BYTES);
        rest.extend_from_slice(&self.uncut[end..]);
        let mut bytes = std::mem::replace(&mut self.uncut, rest);
        bytes.truncate(end);
        self.bind(bytes, cuts);
        Ok(())
    }

    fn cuts(&self, is_complete: bool, most: usize) -> Vec<Cut> {
        let after = |offset| {
            next_game(&self.uncut, offset, self.format, is_complete).filter(|cut| cut.end > offset)
        };
        std::iter::successors(after(0), |cut| after(cut.end)).take(most).collect()
    }

    /// Makes records of the games in `bytes`.
    fn bind(&mut self, bytes: Vec<u8>, cuts: Vec<Cut>) {
        let (file, format) = (self.input.name.clone(), self.format);
        let page = |text| Arc::new(Page { file: file.clone(), format, text });
        let shared = String::from_utf8(bytes).map(page);
        let bytes =
            shared.as_ref().map_or_else(|error| error.as_bytes(), |page| page.text.as_bytes());
        let mut counted = 0;
        for cut in cuts {
            self.line += memchr::memchr_iter(self.line_end, &bytes[counted..cut.start]).count();
            counted = cut.start;
            self.ready.push_back(match &shared {
                Ok(page) => (page.clone(), cut, self.line),
                // Joined collections mix encodings, so each game is decoded on its own.
                Err(_) => {
                    let page = page(text::decode(&bytes[cut.start..cut.end]).into_owned());
                    let again =
                        next_game(page.text.as_bytes(), 0, format, true).unwrap_or_default();
                    let cut = Cut { end: page.text.len(), ..again };
                    (page, cut, self.line)
                }
            });
        }
        self.line += memchr::memchr_iter(self.line_end, &bytes[counted..]).count();
    }
}
