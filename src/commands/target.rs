//! The file that `save` writes, and all that keeps it from being spoilt or lost.

use std::borrow::Cow;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::base::{Error, Result, bail, file, text};
use crate::runtime::{Args, Session};
use crate::stream::Collection;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Create,
    Replace,
    Append,
}

/// A file that may be written.
pub(super) struct Target {
    pub path: PathBuf,
    /// The extension, which says what is written.
    pub kind: String,
    mode: Mode,
}

impl Target {
    /// Reads `FILE [replace|append]`, where FILE must be of one of these `kinds`.
    pub fn new(session: &Session, args: &mut Args, kinds: &[&str]) -> Result<Target> {
        const MODES: [(&str, Mode); 2] = [("replace", Mode::Replace), ("append", Mode::Append)];
        let name: Cow<str> = args.take()?;
        let at_name = args.clone();
        let mode = args.peek().map_or(Ok(Mode::Create), |_| args.choose(MODES))?;
        let path = file::expand(&name);
        let target = Target { kind: file::extension(&path), path, mode };
        let refusal = target.wrong_kind(&name, kinds).or_else(|| target.clash(&name, session));
        refusal.map_or(Ok(target), |error| Err(at_name.blame(error)))
    }

    fn can_grow(&self) -> bool {
        ["pgn", "fen", "csv", "chs"].contains(&&*self.kind)
    }

    fn wrong_kind(&self, name: &str, kinds: &[&str]) -> Option<Error> {
        if !kinds.contains(&&*self.kind) {
            let kinds = text::listed(kinds.iter().map(|kind| format!(".{kind}")), "or");
            let example = self.kind.is_empty().then(|| format!(", as in `save {name}.pgn`"));
            let hint = format!("end the name in {kinds}{}", example.unwrap_or_default());
            return Some(
                Error::new(format!("`save` cannot tell what to write to {name}")).hint(hint),
            );
        }
        (self.mode == Mode::Append && !self.can_grow())
            .then(|| Error::new(format!("a .{} file cannot be added to", self.kind)))
    }

    /// Why the file that is there already must stay as it is.
    fn clash(&self, name: &str, session: &Session) -> Option<Error> {
        let is_this = |other: &PathBuf| {
            file::is_same(if other == "-" { Path::new("/dev/stdin") } else { other }, &self.path)
        };
        let in_use = |how| Error::new(format!("{name} is {how}")).hint("save under another name");
        if session.reading.iter().any(is_this) {
            Some(in_use("being read by this same pipeline"))
        } else if session.script.iter().any(is_this) {
            Some(in_use("the script that is running"))
        } else if self.mode == Mode::Create && self.path.is_file() {
            let append = self.can_grow().then(|| format!(", or `save {name} append` adds to it"));
            let hint = format!("`save {name} replace` overwrites it{}", append.unwrap_or_default());
            Some(Error::new(format!("{name} already exists")).hint(hint))
        } else {
            None
        }
    }

    /// Writes all that `fill` does, or nothing.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let Some(old) = self.added_to()? else { return file::write_whole(&self.path, fill) };
        let gap = old.gap(if self.kind == "pgn" { 2 } else { 1 });
        let added = file::spool(&self.path, fill)?;
        file::Locked::open(&self.path)?.append(gap.as_bytes().chain(added))
    }

    pub fn write_text(&self, text: &str) -> Result<()> {
        self.write(|out| Ok(writeln!(out, "{text}")?))
    }

    /// The old file, if there is one to add to. It must be text that UTF-8 can follow.
    fn added_to(&self) -> Result<Option<Ends>> {
        if self.mode != Mode::Append || !self.path.is_file() {
            return Ok(None);
        }
        let old = Ends::of(&self.path).map_err(|error| file::unreadable(&self.path, error))?;
        let name = self.path.display();
        match old.head[..] {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                bail!("{name} is in UTF-16, and what is added would be UTF-8")
            }
            _ if old.head.contains(&0) => {
                bail!("{name} is packed or binary, and cannot be added to")
            }
            _ => Ok(Some(old)),
        }
    }

    /// Fails if one game, written as this many, would replace a collection.
    pub fn ensure_no_collection_lost(&self, written: usize) -> Result<()> {
        let holds_games = ["pgn", "fen"].contains(&&*self.kind) && self.path.is_file();
        let mut games = Collection::new(vec![self.path.clone()]).flatten();
        if self.mode == Mode::Replace && holds_games && games.nth(written).is_some() {
            let name = self.path.display();
            let error =
                Error::new(format!("{name} holds several games, which one game would replace"));
            return Err(error.hint("`append` adds to it; or save under another name"));
        }
        Ok(())
    }

    /// A CSV file that is added to has its heading already, and it must be the same.
    pub fn without_heading<'a>(&self, first: &'a str) -> Result<&'a str> {
        let old = self.added_to()?.filter(|_| self.kind == "csv").map(|old| old.head);
        let old = text::decode(old.as_deref().unwrap_or_default());
        match (text::lines(&old).next(), first.split_once('\n')) {
            (Some(old), Some((heading, row))) if old == heading => Ok(row),
            (Some(_), Some((heading, _))) => {
                bail!("{} does not have the columns {heading}", self.path.display())
            }
            _ => Ok(first),
        }
    }
}

/// The first and the last few bytes of a file.
struct Ends {
    head: Vec<u8>,
    tail: Vec<u8>,
}

impl Ends {
    fn of(path: &Path) -> io::Result<Ends> {
        let (mut file, mut head, mut tail) = (std::fs::File::open(path)?, Vec::new(), Vec::new());
        (&file).take(16 << 10).read_to_end(&mut head)?;
        file.seek(SeekFrom::End(-(head.len().min(4) as i64)))?;
        file.read_to_end(&mut tail)?;
        Ok(Ends { head, tail })
    }

    /// What the file lacks of the line ends that are `wanted` before more is added.
    fn gap(&self, wanted: usize) -> String {
        let ends = self.tail.iter().rev().take_while(|byte| b"\n\r".contains(byte));
        let present = ends.filter(|&&byte| byte == b'\n').count();
        "\n".repeat(if self.head.is_empty() { 0 } else { wanted.saturating_sub(present) })
    }
}
