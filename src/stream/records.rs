//! One input, read a chunk at a time and cut into records.

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::decode::{self, Decoder};
use super::open::InputFile;
use crate::base::{Error, Notices, Result, Source, bail, encoding, file, interrupt, limit, text};
use crate::game::{ByteOrigin, Chunk, Record};
use crate::notation::{Format, format, lex};
use crate::scan::{GameRange, Prefilter, Scanner};

/// Small enough to stay in the processor's cache from the read to the last question.
const CHUNK_BYTES: usize = 64 << 10;
/// A chunk that is still in use after so many more have been read is not waited for.
const CHUNKS_WATCHED: usize = 64;
/// How far beyond its first byte that is not UTF-8 a file is read, to guess its encoding.
const SAMPLE_BYTES: usize = 2 << 20;

pub(super) struct RecordReader {
    input: InputFile,
    decoder: Decoder,
    pub format: Format,
    /// It starts with the bytes read but not yet cut. The rest is room, kept to save zeroing it.
    buffer: Vec<u8>,
    filled: usize,
    /// The line that the buffer starts on.
    line: usize,
    /// The bytes of the input before the buffer.
    offset: u64,
    is_complete: bool,
    /// Games with their numbers.
    ready: VecDeque<(Arc<Chunk>, GameRange, usize)>,
    count: usize,
    /// The last few that were cut.
    chunks: VecDeque<Arc<Chunk>>,
}

impl RecordReader {
    /// Reads enough of the input to tell its format.
    pub fn new(input: InputFile, notices: Notices) -> Result<RecordReader> {
        let mut reader = RecordReader {
            decoder: Decoder::new(input.name.clone(), notices),
            input,
            format: Format::Pgn,
            buffer: Vec::new(),
            filled: 0,
            line: 1,
            offset: 0,
            chunks: VecDeque::new(),
            is_complete: false,
            ready: VecDeque::new(),
            count: 0,
        };
        reader.read_more()?;
        let head = reader.uncut();
        if is_binary(head) {
            return Err(Error::new(format!("{} is not a text file", reader.input.name)).hint(
                "chs reads text that is plain or in .gz, .zst, .bz2 and .zip; \
                 UTF-16 with no byte order mark needs `--encoding utf-16le`",
            ));
        }
        if let Some((kind, hint)) = format::foreign(head) {
            return Err(Error::new(format!("{} is {kind}", reader.input.name)).hint(hint));
        }
        let is_only_prose = reader.is_complete && !head.trim_ascii().is_empty();
        reader.format =
            Format::of(head).unwrap_or(if is_only_prose { Format::Board } else { Format::Pgn });
        Ok(reader)
    }

    fn name(&self) -> &Path {
        Path::new(&*self.input.name)
    }

    fn uncut(&self) -> &[u8] {
        &self.buffer[..self.filled]
    }

    /// Reads a chunk, or as much again as has been read if that held no whole game.
    fn read_more(&mut self) -> Result<()> {
        interrupt::check()?;
        self.buffer.resize(self.filled + self.filled.clamp(CHUNK_BYTES, limit::FILE_BYTES / 8), 0);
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
        Ok(Source::of_file(&name, self.decoder.whole(&bytes)))
    }

    #[inline]
    pub fn next(&mut self, prefilter: &Prefilter) -> Result<Option<Arc<Record>>> {
        while self.ready.is_empty() && !(self.is_complete && self.filled == 0) {
            self.cut_chunk(prefilter)?;
        }
        Ok(self
            .ready
            .pop_front()
            .map(|(chunk, range, number)| Record::new(chunk, range, number).into()))
    }

    #[inline(never)]
    fn cut_chunk(&mut self, prefilter: &Prefilter) -> Result<()> {
        if self.format == Format::Board {
            return Err(Error::new(format!("{} holds no games or FEN positions", self.input.name))
                .hint("a text board is opened with `load`"));
        }
        if self.count > 0 {
            self.read_more()?;
        }
        let mut found = self.scanner(self.is_complete).games(prefilter, usize::MAX);
        while found.count == 0 && !self.is_complete {
            if self.filled > limit::FILE_BYTES {
                // A comment that never closes spoils only its own game.
                found = self.scanner(true).games(prefilter, 1);
                if found.count == 0 || found.end > limit::FILE_BYTES {
                    let (name, line, most) = (&self.input.name, self.line, limit::FILE_BYTES >> 20);
                    bail!("{name}:{line}: this game is larger than the limit of {most} MB");
                }
            } else {
                self.read_more()?;
                found = self.scanner(self.is_complete).games(prefilter, usize::MAX);
            }
        }
        let end = if self.is_complete { self.filled } else { found.end };
        let mut rest =
            self.spent_buffer().unwrap_or_else(|| Vec::with_capacity(CHUNK_BYTES * 5 / 4));
        let uncut = &self.uncut()[end..];
        rest.resize(rest.len().max(uncut.len()), 0);
        rest[..uncut.len()].copy_from_slice(uncut);
        let mut bytes = std::mem::replace(&mut self.buffer, rest);
        self.filled -= end;
        bytes.truncate(end);
        self.bind(bytes, found.wanted)?;
        self.count += found.count;
        Ok(())
    }

    /// The buffer of a chunk that no record needs any more. A new one would have to be paged in.
    fn spent_buffer(&mut self) -> Option<Vec<u8>> {
        let is_due = self.chunks.len() > CHUNKS_WATCHED;
        let oldest = self.chunks.pop_front_if(|chunk| is_due || Arc::strong_count(chunk) == 1)?;
        Some(Arc::try_unwrap(oldest).ok()?.text.into_bytes())
    }

    fn scanner(&self, is_complete: bool) -> Scanner<'_> {
        Scanner { text: self.uncut(), format: self.format, is_complete }
    }

    /// Makes records of the games in `bytes`.
    fn bind(&mut self, bytes: Vec<u8>, games: Vec<(GameRange, usize)>) -> Result<()> {
        let first_line = self.line;
        let origin = ByteOrigin { offset: self.offset, length: bytes.len(), encoding: None };
        self.offset += bytes.len() as u64;
        self.line += text::count_line_ends(&bytes);
        let (text, original) = encoding::replace_invalid_utf8(bytes);
        if let Some(bytes) = original.as_ref().filter(|_| self.decoder.encoding.is_none()) {
            self.guess_encoding(bytes)?;
        }
        let (file, format) = (&self.input.name, self.format);
        let shared = Chunk::read_from(Some(origin), file.clone(), format, text, first_line);
        let bytes = original.as_deref().unwrap_or(shared.text.as_bytes());
        self.ready.extend(games.into_iter().map(|(range, number)| {
            let number = self.count + number;
            let is_doubtful = range.may_be_foreign || original.is_some();
            match is_doubtful
                .then(|| self.decoder.game(&bytes[range.start..range.end], &range, format))
            {
                Some(Some((text, own))) => {
                    let line = shared.line_at(range.start);
                    let (offset, length) =
                        (origin.offset + range.start as u64, range.end - range.start);
                    let origin = self.decoder.encoding.map(|encoding| ByteOrigin {
                        offset,
                        length,
                        encoding: Some(encoding),
                    });
                    (Chunk::read_from(origin, file.clone(), format, text, line), own, number)
                }
                _ => (shared.clone(), range, number),
            }
        }));
        self.chunks.push_back(shared);
        Ok(())
    }

    /// Guesses from the first chunk that is not UTF-8 and from what follows.
    #[cold]
    fn guess_encoding(&mut self, chunk: &[u8]) -> Result<()> {
        let (known, room) = (
            chunk.chain(&self.buffer[..self.filled]),
            if self.is_complete { 0 } else { SAMPLE_BYTES },
        );
        let sample = self.input.look_ahead(room, |ahead| decode::sample(known.chain(ahead)));
        self.decoder.guess(&sample.map_err(|error| file::unreadable(self.name(), error))?);
        Ok(())
    }
}

/// Whether this start of a file has zeros, other than at the end of a line.
fn is_binary(head: &[u8]) -> bool {
    (0..head.len().min(64))
        .any(|at| head[at] == 0 && (at == 0 || lex::padding(&head[at..]).is_err()))
}
