//! The file that `save` writes, and all that keeps it from being spoilt or lost.

use std::borrow::Cow;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::append::{Layout, append};
use crate::base::file::{self, Overwrite, Stamp};
use crate::base::{Error, Result, text};
use crate::game::Game;
use crate::runtime::{Args, Session};
use crate::stream::Collection;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Write(Overwrite),
    Append,
}

/// What is to be saved.
#[derive(Clone, Copy)]
pub(super) enum Contents<'a> {
    Game(&'a Game),
    Items,
}

impl Contents<'_> {
    /// The extensions that it can be saved under, and those of files that it can be added to.
    fn kinds(self) -> (&'static [&'static str], &'static [&'static str]) {
        match self {
            Contents::Game(_) => {
                (&["txt", "fen", "pgn", "chs", "svg", "png", "gif", "html"], &["pgn", "fen", "chs"])
            }
            Contents::Items => (
                &["pgn", "fen", "csv", "json", "txt", "svg", "png", "html"],
                &["pgn", "fen", "csv", "txt"],
            ),
        }
    }
}

/// A file that may be written.
pub(super) struct Target {
    pub path: PathBuf,
    /// The extension, which says what is written.
    pub kind: String,
    mode: Mode,
}

impl Target {
    /// Reads `FILE [replace|append]`.
    pub fn new(session: &Session, args: &mut Args, contents: Contents) -> Result<Target> {
        const MODES: [(&str, Mode); 2] =
            [("replace", Mode::Write(Overwrite::Anything)), ("append", Mode::Append)];
        let name: Cow<str> = args.take()?;
        let at_name = args.clone();
        let path = file::expand(&name);
        let home = match contents {
            Contents::Game(game) => session.files.home(&path, game),
            Contents::Items => None,
        };
        let unasked = home.map_or(Overwrite::Nothing, |home| Overwrite::Only(home.stamp));
        let mode = args.peek().map_or(Ok(Mode::Write(unasked)), |_| args.choose(MODES))?;
        // A game with edits is saved as several, which are still its own.
        let is_own =
            home.is_some_and(|home| home.was_saved && Stamp::of(&path) == Some(home.stamp));
        let target = Target { kind: file::extension(&path), path, mode };
        let refusal = (target.wrong_kind(&name, contents))
            .or_else(|| target.in_use(&name, session))
            .or_else(|| target.clash(&name, contents))
            .or_else(|| target.collection_lost(&name, contents).filter(|_| !is_own));
        refusal.map_or(Ok(target), |error| Err(at_name.blame(error)))
    }

    fn wrong_kind(&self, name: &str, contents: Contents) -> Option<Error> {
        let (kinds, growing) = contents.kinds();
        if !kinds.contains(&&*self.kind) {
            let kinds = text::listed(kinds.iter().map(|kind| format!(".{kind}")), "or");
            let example = self.kind.is_empty().then(|| format!(", as in `save {name}.pgn`"));
            let hint = format!("end the name in {kinds}{}", example.unwrap_or_default());
            return Some(
                Error::new(format!("`save` cannot tell what to write to {name}")).hint(hint),
            );
        }
        (self.is_appending() && !growing.contains(&&*self.kind))
            .then(|| Error::new(format!("a .{} file cannot be added to", self.kind)))
    }

    fn in_use(&self, name: &str, session: &Session) -> Option<Error> {
        let is_this = |other: &PathBuf| {
            file::is_same(if other == "-" { Path::new("/dev/stdin") } else { other }, &self.path)
        };
        let how = if session.reading.iter().any(is_this) {
            "being read by this same pipeline"
        } else if session.script.iter().any(is_this) {
            "the script that is running"
        } else {
            return None;
        };
        Some(Error::new(format!("{name} is {how}")).hint("save under another name"))
    }

    /// Why the file that is there already needs `replace` or `append`.
    fn clash(&self, name: &str, contents: Contents) -> Option<Error> {
        let state = match (self.mode, Stamp::of(&self.path)?) {
            (Mode::Write(Overwrite::Nothing), _) => "already exists",
            (Mode::Write(Overwrite::Only(then)), now) if now != then => {
                "has changed since this game was last loaded or saved"
            }
            _ => return None,
        };
        let can_grow = contents.kinds().1.contains(&&*self.kind);
        let append = can_grow.then(|| format!(", or `save {name} append` adds to it"));
        let hint = format!("`save {name} replace` overwrites it{}", append.unwrap_or_default());
        Some(Error::new(format!("{name} {state}")).hint(hint))
    }

    /// The refusal, if the session's game would replace several.
    fn collection_lost(&self, name: &str, contents: Contents) -> Option<Error> {
        let holds_games = ["pgn", "fen"].contains(&&*self.kind);
        if !(matches!(contents, Contents::Game(_)) && holds_games && self.is_replacing()) {
            return None;
        }
        Collection::new(vec![self.path.clone()]).flatten().nth(1)?;
        let error = Error::new(format!("{name} holds several games, which one game would replace"));
        Some(error.hint("`append` adds to it; or save under another name"))
    }

    pub fn is_appending(&self) -> bool {
        self.mode == Mode::Append
    }

    pub fn is_replacing(&self) -> bool {
        !self.is_appending() && self.path.is_file()
    }

    /// Writes all that `fill` does, or nothing. Gives the stamp of a file that holds just that.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Option<Stamp>> {
        self.write_as(if self.kind == "pgn" { Layout::Games } else { Layout::Lines }, fill)
    }

    pub fn write_as(
        &self,
        layout: Layout,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Option<Stamp>> {
        match self.mode {
            Mode::Write(may) => file::write_over(&self.path, may, fill).map(Some),
            Mode::Append => append(&self.path, layout, fill).map(|()| None),
        }
    }
}
