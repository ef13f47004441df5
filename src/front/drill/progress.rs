//! What the learner knows, kept by position and move in one file for all repertoires.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::file::{self, Locked};
use crate::base::{Error, Result, Source, Span, encoding, text};

const HEADER: &str = "chs drill progress, version ";
const VERSION: &str = "1";
/// The last line, whose lack shows that a file has been cut short.
const END: &str = "end";

/// Since 1970.
pub(super) type Seconds = u64;
pub(super) const DAY: Seconds = 24 * 60 * 60;
/// The days of rest after each right answer in a row.
const LADDER: [Seconds; 7] = [1, 3, 7, 14, 30, 90, 180];
/// So that what was learnt one evening is due the next morning, in any time zone.
const EARLY: Seconds = DAY / 2;

/// A position's key, and a move in it.
pub(super) type MoveKey = (String, String);

#[derive(Clone, Copy)]
pub(super) struct Repetition {
    /// Right answers in a row, each after its rest. It is 0 after a miss.
    pub streak: usize,
    pub asked: Seconds,
}

impl Repetition {
    pub fn due(self) -> Seconds {
        let days = LADDER.iter().take(self.streak).next_back();
        days.map_or(0, |days| self.asked.saturating_add(days * DAY - EARLY))
    }

    /// What becomes of it, if there was one, with an answer. An early one shows nothing new.
    fn after(before: Option<Repetition>, is_right: bool, now: Seconds) -> Repetition {
        match before {
            _ if !is_right => Repetition { streak: 0, asked: now },
            Some(resting) if resting.due() > now => resting,
            _ => Repetition {
                streak: before.map_or(1, |old| old.streak.saturating_add(1)),
                asked: now,
            },
        }
    }
}

pub(super) struct ProgressFile {
    path: PathBuf,
    memories: BTreeMap<MoveKey, Repetition>,
}

impl ProgressFile {
    pub fn open() -> Result<ProgressFile> {
        let folder = file::state_folder();
        let path =
            folder.ok_or_else(|| Error::new("there is no home folder to keep progress in"))?;
        let path = path.join("drill.tsv");
        let memories =
            if path.exists() { read(file::open(&path)?, &path)? } else { BTreeMap::new() };
        Ok(ProgressFile { path, memories })
    }

    /// Of a position's right moves, the one that was last asked, and what is known of it.
    pub fn recall<'a>(&self, keys: &'a [MoveKey]) -> Option<(&'a MoveKey, Repetition)> {
        let known = keys.iter().filter_map(|key| Some((key, *self.memories.get(key)?)));
        known.max_by_key(|(_, memory)| memory.asked)
    }

    /// Adds an answer to what the file holds by now, for another drill may be running.
    pub fn record(&mut self, keys: &[MoveKey], is_right: bool, now: Seconds) -> Result<()> {
        let path = self.path.clone();
        let locked = Locked::open(&path)?;
        self.memories = read(locked.file(), &path)?;
        let (key, before) = self.recall(keys).unzip();
        if let Some(key) = key.or(keys.first()) {
            self.memories.insert(key.clone(), Repetition::after(before, is_right, now));
        }
        let mut text = format!("{HEADER}{VERSION}\n");
        for ((position, played), Repetition { streak, asked }) in &self.memories {
            let _ = writeln!(text, "{position}\t{played}\t{streak}\t{asked}");
        }
        locked.replace(format!("{text}{END}\n").as_bytes())
    }
}

fn read(bytes: impl Read, path: &Path) -> Result<BTreeMap<MoveKey, Repetition>> {
    let text = encoding::decode(&file::read_all(bytes, path)?).into_owned();
    let source = Arc::new(Source::of_file(path, text));
    parse(source.text()).map_err(|error| error.within(&source))
}

fn parse(text: &str) -> Result<BTreeMap<MoveKey, Repetition>> {
    let damaged = |line: &str, how: &str| {
        Error::new(format!("the drill's progress is damaged: {how}"))
            .hint("the file is kept as it is; mend it, or move it away to start afresh")
            .at(Span::of(line, text))
    };
    // A spreadsheet pads the short lines with tabs.
    let lines = text::lines(text).map(str::trim_end).filter(|line| !line.is_empty());
    let mut lines = Vec::from_iter(lines).into_iter();
    // An empty file is one that another drill has just made.
    let Some(first) = lines.next() else { return Ok(BTreeMap::new()) };
    match first.strip_prefix(HEADER) {
        Some(VERSION) => {}
        Some(_) => {
            let error = Error::new("the drill's progress was written by another version of chs");
            return Err(error.hint("the file is kept as it is").at(Span::of(first, text)));
        }
        None => return Err(damaged(first, "its first line is missing")),
    }
    match lines.next_back().unwrap_or(first) {
        END => {}
        last => return Err(damaged(last, "it is cut short")),
    }
    let entry = |line: &str| {
        let [position, played, streak, asked] = Vec::from_iter(line.split('\t'))[..] else {
            return None;
        };
        let memory = Repetition { streak: streak.parse().ok()?, asked: asked.parse().ok()? };
        let is_plain = line.bytes().all(|byte| byte.is_ascii_graphic() || b" \t".contains(&byte));
        is_plain.then(|| ((position.to_owned(), played.to_owned()), memory))
    };
    lines.map(|line| entry(line).ok_or_else(|| damaged(line, "this line cannot be read"))).collect()
}
