//! The file that `save` writes, and all that keeps it from being spoilt or lost.

use std::borrow::Cow;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::append::{Separation, append};
use crate::base::file::{self, Overwrite, Stamp};
use crate::base::{Error, Result, text};
use crate::game::Game;
use crate::runtime::{Args, Session};
use crate::scan;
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

/// What a file's extension says that it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileKind {
    Text,
    Fen,
    Pgn,
    Script,
    Csv,
    Json,
    Svg,
    Png,
    Gif,
    Html,
}

impl FileKind {
    const ALL: [(&str, FileKind); 10] = [
        ("txt", FileKind::Text),
        ("fen", FileKind::Fen),
        ("pgn", FileKind::Pgn),
        ("chs", FileKind::Script),
        ("csv", FileKind::Csv),
        ("json", FileKind::Json),
        ("svg", FileKind::Svg),
        ("png", FileKind::Png),
        ("gif", FileKind::Gif),
        ("html", FileKind::Html),
    ];

    pub fn of(path: &Path) -> Option<FileKind> {
        let extension = file::extension(path);
        FileKind::ALL.into_iter().find_map(|(own, kind)| (own == extension).then_some(kind))
    }

    fn holds(self, contents: Contents) -> bool {
        match contents {
            Contents::Game(_) => !matches!(self, FileKind::Csv | FileKind::Json),
            Contents::Items => !matches!(self, FileKind::Script | FileKind::Gif),
        }
    }

    fn can_take_more(self, contents: Contents) -> bool {
        match self {
            FileKind::Pgn | FileKind::Fen | FileKind::Script | FileKind::Csv => true,
            FileKind::Text => matches!(contents, Contents::Items),
            _ => false,
        }
    }
}

fn unknown_kind(name: &str, contents: Contents) -> Error {
    let fitting = FileKind::ALL.into_iter().filter(|(_, kind)| kind.holds(contents));
    let kinds = text::listed(fitting.map(|(extension, _)| format!(".{extension}")), "or");
    let example =
        file::extension(name.as_ref()).is_empty().then(|| format!(", as in `save {name}.pgn`"));
    Error::new(format!("`save` cannot tell what to write to {name}"))
        .hint(format!("end the name in {kinds}{}", example.unwrap_or_default()))
}

/// A file that may be written.
pub(super) struct Destination {
    pub path: PathBuf,
    pub kind: FileKind,
    mode: Mode,
}

impl Destination {
    /// Reads `FILE [replace|append]`.
    pub fn new(session: &Session, args: &mut Args, contents: Contents) -> Result<Destination> {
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
        let kind = FileKind::of(&path).filter(|kind| kind.holds(contents));
        let kind = kind.ok_or_else(|| at_name.blame(unknown_kind(&name, contents)))?;
        let target = Destination { kind, path, mode };
        let refusal = (target.cannot_grow(contents))
            .or_else(|| target.in_use(&name, session))
            .or_else(|| target.clash(&name, contents))
            .or_else(|| target.faulty_games_lost(&name, session))
            .or_else(|| target.collection_lost(&name, contents).filter(|_| !is_own))
            .or_else(|| target.prose_lost(&name).filter(|_| !is_own));
        refusal.map_or(Ok(target), |error| Err(at_name.blame(error)))
    }

    fn cannot_grow(&self, contents: Contents) -> Option<Error> {
        (self.is_appending() && !self.kind.can_take_more(contents)).then(|| {
            Error::new(format!("a .{} file cannot be added to", file::extension(&self.path)))
        })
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
        let can_grow = self.kind.can_take_more(contents);
        let append = can_grow.then(|| format!(", or `save {name} append` adds to it"));
        let hint = format!("`save {name} replace` overwrites it{}", append.unwrap_or_default());
        Some(Error::new(format!("{name} {state}")).hint(hint))
    }

    /// The refusal, if the file's sound games may be about to replace all of them.
    fn faulty_games_lost(&self, name: &str, session: &Session) -> Option<Error> {
        let is_this = |path: &PathBuf| file::is_same(path, &self.path);
        let has_lost = || {
            session.files.has_lost_games_of(&self.path)
                || session.faults.files().iter().any(is_this)
        };
        (self.is_replacing() && has_lost()).then(|| {
            Error::new(format!("{name} has faulty games that were left out, and would be lost"))
                .hint("mend them first, or save under another name")
        })
    }

    /// The refusal, if the session's game would replace several.
    fn collection_lost(&self, name: &str, contents: Contents) -> Option<Error> {
        let holds_games = matches!(self.kind, FileKind::Pgn | FileKind::Fen);
        if !(matches!(contents, Contents::Game(_)) && holds_games && self.is_replacing()) {
            return None;
        }
        Collection::new(vec![self.path.clone()]).flatten().nth(1)?;
        let error = Error::new(format!("{name} holds several games, which one game would replace"));
        Some(error.hint("`append` adds to it; or save under another name"))
    }

    /// The refusal, if the file that the game came from has titles or remarks around it.
    fn prose_lost(&self, name: &str) -> Option<Error> {
        let Mode::Write(Overwrite::Only(_)) = self.mode else { return None };
        let source = file::read(&self.path).ok()?;
        let words = text::abridged(scan::prose_around(source.text())?, 40);
        let error = Error::new(format!("{name} has other text too, such as `{words}`"));
        Some(error.hint(format!("`save {name} replace` drops it; or save under another name")))
    }

    pub fn is_appending(&self) -> bool {
        self.mode == Mode::Append
    }

    pub fn is_replacing(&self) -> bool {
        !self.is_appending() && self.path.is_file()
    }

    /// Writes all that `fill` does, or nothing. Gives the stamp of a file that holds just that.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Option<Stamp>> {
        self.write_as(
            if self.kind == FileKind::Pgn { Separation::Games } else { Separation::Lines },
            fill,
        )
    }

    pub fn write_as(
        &self,
        layout: Separation,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Option<Stamp>> {
        match self.mode {
            Mode::Write(may) => file::write_over(&self.path, may, fill).map(Some),
            Mode::Append => append(&self.path, layout, fill).map(|()| None),
        }
    }
}
