//! Commands that read files: one game or board into the session, or a collection as a stream.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::edit::{read_board, top};
use crate::base::file::Stamp;
use crate::base::{Error, ErrorKind, Result, bail, file, text};
use crate::game::{Game, Record};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Flow, Kind, Parameter, Session, Stream, Value};
use crate::stream::{Collection, index};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "load",
        params: &[
            Parameter::new(Kind::Loadable, "FILE"),
            N.optional(),
            word(&["top"]).optional(),
            word(&["1", "8"]).with_previous(),
        ],
        summary: "Open a text board, or game or position N of a PGN, FEN or EPD file; run a .chs script; or take up a `$game`",
        example: "e4 e5; save open.pgn; reset; load open.pgn; history",
        body: Body::Edit(load),
        if_piped: Some("`| first`, with no number, gives one game"),
        ..Command::PURE
    },
    Command {
        name: "games",
        params: &[FILE.repeated()],
        returns: Kind::List,
        summary: "Stream the games of PGN files, or the positions of FEN and EPD files: patterns, `-`, .gz, .zst, .bz2 and .zip",
        example: "e4 e5; save a.pgn; reset; d4; save b.pgn; games *.pgn | map ply",
        body: Body::Source(games),
        ..Command::PURE
    },
];

/// So that opening the first game of a huge file need not read all of it.
const MOST_COUNTED: usize = 100_000;

fn load(session: &mut Session, args: &mut Args) -> Result<()> {
    let what: &Value = args.take()?;
    if let Some(view) = what.as_view() {
        args.finish()?;
        return session.replace(view.to_game()?);
    }
    let at_file = args.clone();
    let path = data_file(session, what).map_err(|error| args.blame(error))?;
    let has_number = args.peek().is_some_and(|next| next.as_number().is_some());
    let number = has_number.then(|| args.take()).transpose()?;
    if number == Some(0) {
        return Err(args.blame(Error::new("games are counted from 1")));
    }
    let top = top(args)?;
    let stamp = Stamp::of(&path);
    let mut contents = Collection::indexed(vec![path.clone()]);
    let notices = contents.notices.clone();
    let game = match contents.text_board().map_err(|error| at_file.blame(error))?.map(Arc::new) {
        Some(_) if number > Some(1) => bail!("{} holds only one board", path.display()),
        Some(source) => {
            let position =
                read_board(session, source.text(), top).map_err(|e| e.within(&source))?;
            session.board_file = Some(path.clone());
            Game::new(position)
        }
        None if top.is_some() => bail!("`top` is for text boards, and {} is none", path.display()),
        None => {
            let record = nth_record(&mut contents, number.unwrap_or(1), &path)?;
            // A wrong guess of the encoding may be the cause.
            let game =
                record.to_game().map_err(|fault| fatal(fault).maybe_hint(notices.take().pop()))?;
            if number.is_none() {
                session.notes.extend(note_on_others(contents, &record, &path)?);
            }
            game
        }
    };
    session.notes.extend(notices.take());
    if let Some(stamp) = stamp {
        session.files.remember(&path, stamp, &game, false);
    }
    session.replace(game)
}

/// The file that an argument names, which by now cannot be a script.
fn data_file(session: &Session, name: &Value) -> Result<PathBuf> {
    if name.as_text().is_none() && name.as_number().is_none() {
        return Err(name.is_not("a file or a game"));
    }
    let path = session.locate(&name.to_text()?)?;
    if name.as_number().is_some() && !path.exists() {
        return Err(Error::new(format!("there is no file called {name}"))
            .hint(format!("a game's number follows its file: `load FILE {name}`")));
    }
    if file::is_named_as_script(&path) {
        return Err(Error::new(
            "a script can be loaded only by its literal path, outside any block",
        )
        .hint("that is how it can be checked before anything runs"));
    }
    Ok(path)
}

/// A fault in the one game that was asked for is the end of the matter.
fn fatal(error: Error) -> Error {
    if error.kind() == ErrorKind::FaultyGame { error.of_kind(ErrorKind::Failure) } else { error }
}

fn nth_record(records: &mut Collection, number: usize, path: &Path) -> Result<Arc<Record>> {
    let (mut count, mut last) = (records.pass_over(number - 1)?, None);
    for record in records.take(number - count) {
        (count, last) = (count + 1, Some(record?));
    }
    match last {
        Some(record) if count == number => Ok(record),
        Some(last) => bail!("{} has only {}", path.display(), text::plural(count, last.noun())),
        None => bail!("there is no board, FEN or game in {}", path.display()),
    }
}

/// How many there are, if the first has others after it.
fn note_on_others(others: Collection, first: &Record, path: &Path) -> Result<Option<String>> {
    let total = match others.take(MOST_COUNTED).try_fold(0, |n, record| record.map(|_| n + 1))? {
        0 => return Ok(None),
        MOST_COUNTED => format!("more than {MOST_COUNTED}"),
        more => (more + 1).to_string(),
    };
    let (noun, path) = (first.noun(), path.display());
    Ok(Some(format!("this is the first of {total} {noun}s; `load {path} 2` opens the next")))
}

fn games(session: &mut Session, args: &mut Args) -> Result<Flow> {
    let paths = paths(session, args)?;
    session.reading.extend(paths.iter().cloned());
    let mut games = Collection::indexed(paths);
    games.notices = session.faults.notices.clone();
    games.index_hint = session.files.index_hint.clone();
    Ok(Flow::Games(games.into(), session.faults.clone()))
}

/// The files that the arguments name, as names, patterns or lists of them.
pub(super) fn paths(session: &Session, args: &mut Args) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    while let Some(value) = args.maybe::<&Value>()? {
        let one = || Stream::new([Ok(value.clone())].into_iter(), None);
        for name in Flow::Value(value.clone()).into_stream(None).unwrap_or_else(|_| one()) {
            let name = name?;
            paths.extend(matching(session, name.to_text()?).map_err(|error| args.blame(error))?);
        }
    }
    Ok(paths)
}

/// The files that a name or a pattern stands for, in order of name. There must be one.
fn matching(session: &Session, name: Cow<str>) -> Result<Vec<PathBuf>> {
    let path = session.locate(&name)?;
    let missing = match path.metadata() {
        _ if name == "-" => return Ok(vec!["-".into()]),
        Ok(kind) if kind.is_dir() => {
            let pattern =
                text::quoted(&(glob::Pattern::escape(name.trim_end_matches('/')) + "/*.pgn"));
            return Err(Error::new(format!("{name} is a folder"))
                .hint(format!("the PGN files in it are {pattern}")));
        }
        Ok(_) => return Ok(vec![path]),
        Err(error) => file::unreadable(&path, error),
    };
    if !name.contains(['*', '?', '[']) {
        return Err(missing);
    }
    let is_no_collection =
        |path: &PathBuf| path.is_dir() || file::extension(path) == index::EXTENSION;
    let beside = session.script.as_ref().and_then(|script| script.parent());
    let escaped = |folder: &Path| PathBuf::from(glob::Pattern::escape(&folder.to_string_lossy()));
    let beside = beside.map(|folder| escaped(folder).join(&path));
    // A folder may well be called `Open [2026]`.
    let folder = path.parent().filter(|folder| folder.is_dir()).zip(path.file_name());
    let in_folder = folder.map(|(folder, name)| escaped(folder).join(name));
    for pattern in [in_folder, Some(path), beside].into_iter().flatten() {
        let options =
            glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
        let found = glob::glob_with(&in_any_case(&pattern.to_string_lossy()), options)
            .map_err(|error| Error::new(format!("this is no pattern: {}", error.msg)))?;
        let found =
            found.map(|entry| entry.map_err(|error| file::unreadable(&pattern, error.into())));
        let files: Vec<_> = found
            .filter(|entry| !entry.as_ref().is_ok_and(is_no_collection))
            .collect::<Result<_>>()?;
        if !files.is_empty() {
            return Ok(files);
        }
    }
    bail!("no file matches `{name}`")
}

/// `*.pgn` takes in the `GAMES.PGN` that older programs write.
fn in_any_case(pattern: &str) -> String {
    let head = pattern.trim_end_matches(|sign: char| sign.is_ascii_alphanumeric() || sign == '.');
    let dot = pattern[head.len()..].find('.').map_or(pattern.len(), |dot| head.len() + dot);
    let (stem, extensions) = pattern.split_at(dot);
    let either = |sign: char| match sign {
        '.' => sign.to_string(),
        _ => format!("[{}{}]", sign.to_ascii_lowercase(), sign.to_ascii_uppercase()),
    };
    stem.to_owned() + &String::from_iter(extensions.chars().map(either))
}
