//! Adding to a file so that old and new read as one: the gap, the line ends and a CSV's heading.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::base::encoding::BYTE_ORDER_MARK;
use crate::base::file::{self, Locked};
use crate::base::{Result, bail, encoding, text};

/// What keeps the items of a file apart, or opens it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separation {
    Lines,
    /// With an empty line after each.
    Games,
    /// CSV, of which what is added may open with a byte order mark and a heading.
    Rows {
        has_heading: bool,
    },
}

/// Adds all that `fill` writes, or nothing.
pub(super) fn append(
    path: &Path,
    layout: Separation,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let ends = |old: &File| Ends::of(old).map_err(|error| file::unreadable(path, error));
    // A first look spares a long run that would be refused at its end.
    let before = if path.is_file() { ends(&file::open(path)?)? } else { Ends::default() };
    before.ensure_text(path)?;
    let line_end = before.line_end();
    let mut added = BufReader::new(file::spool(path, |out| fill(&mut LineEnds { out, line_end }))?);
    let locked = Locked::open(path)?;
    let old = ends(locked.file())?;
    let gap =
        line_end.repeat(old.line_ends_lacking(if layout == Separation::Games { 2 } else { 1 }));
    if let Separation::Rows { has_heading } = layout
        && !old.head.is_empty()
    {
        let has_accents = skip(&mut added, BYTE_ORDER_MARK)?;
        if has_heading {
            skip_heading(&mut added, &old, path)?;
        }
        if has_accents && !old.head.starts_with(BYTE_ORDER_MARK.as_bytes()) {
            let mut whole = String::from(BYTE_ORDER_MARK);
            locked.file().rewind()?;
            if locked.file().read_to_string(&mut whole).is_err() {
                bail!("{} is not in UTF-8, as the accents to be added are", path.display());
            }
            gap.as_bytes().chain(added).read_to_string(&mut whole)?;
            return locked.replace(whole.as_bytes());
        }
    }
    let is_nothing = added.fill_buf()?.is_empty();
    locked.append(if is_nothing { "" } else { &gap }.as_bytes().chain(added))
}

fn skip(bytes: &mut impl BufRead, start: &str) -> Result<bool> {
    let is_there = bytes.fill_buf()?.starts_with(start.as_bytes());
    bytes.consume(if is_there { start.len() } else { 0 });
    Ok(is_there)
}

/// Passes over the first line that is to be added, which must be the heading that is there already.
fn skip_heading(added: &mut impl BufRead, old: &Ends, path: &Path) -> Result<()> {
    let mut heading = String::new();
    added.read_line(&mut heading)?;
    let heading = heading.trim_end_matches(['\r', '\n']);
    let first_line = old.head.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    match (encoding::decode(first_line), path.display()) {
        (own, _) if own == heading => Ok(()),
        (own, name) if own.replace([';', '\t'], ",") == heading => {
            bail!("{name} does not part its cells by commas, as the rows to be added do")
        }
        (own, name) => bail!("{name} has the heading {}, not {heading}", text::abridged(&own, 80)),
    }
}

/// A writer that ends lines as the old file does.
struct LineEnds<'a> {
    out: &'a mut dyn Write,
    line_end: &'static str,
}

impl Write for LineEnds<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match memchr::memchr(b'\n', bytes) {
            Some(0) => self.out.write_all(self.line_end.as_bytes()).map(|()| 1),
            end => self.out.write(&bytes[..end.unwrap_or(bytes.len())]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The first and the last few bytes of a file.
#[derive(Default)]
struct Ends {
    head: Vec<u8>,
    tail: Vec<u8>,
}

impl Ends {
    fn of(mut file: &File) -> io::Result<Ends> {
        let Ends { mut head, mut tail } = Ends::default();
        file.take(16 << 10).read_to_end(&mut head)?;
        file.seek(SeekFrom::End(-(head.len().min(4) as i64)))?;
        file.read_to_end(&mut tail)?;
        Ok(Ends { head, tail })
    }

    /// Fails unless UTF-8 can follow it.
    fn ensure_text(&self, path: &Path) -> Result<()> {
        let name = path.display();
        match self.head[..] {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                bail!("{name} is in UTF-16, and what is added would be UTF-8")
            }
            _ if self.head.contains(&0) => {
                bail!("{name} is packed or binary, and cannot be added to")
            }
            _ => Ok(()),
        }
    }

    fn line_end(&self) -> &'static str {
        if self.head.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" }
    }

    /// How many line ends are lacking of those that are `wanted` before more is added.
    fn line_ends_lacking(&self, wanted: usize) -> usize {
        let ends = self.tail.iter().rev().take_while(|byte| b"\n\r".contains(byte));
        let present = ends.filter(|&&byte| byte == b'\n').count();
        if self.head.is_empty() { 0 } else { wanted.saturating_sub(present) }
    }
}
