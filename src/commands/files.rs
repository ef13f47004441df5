//! Commands that read files: one game or board into the session, or a collection as a stream.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use super::edit::{read_board, top};
use crate::base::{Error, ErrorKind, Result, bail, file, text};
use crate::game::Game;
use crate::runtime::{Args, Body, Command, Flow, Session, Stream, Value};
use crate::stream::Collection;

pub const COMMANDS: &[Command] = &[
    Command {
        usage: "load FILE [N] [top 1|8]",
        summary: "Open a text board, or game or position N of a PGN, FEN or EPD file; run a .chs script; or take up a `$game`",
        example: "e4 e5; save open.pgn; reset; load open.pgn; history",
        body: Body::Edit(load),
        ..Command::USUAL
    },
    Command {
        usage: "games FILE…",
        summary: "Stream the games of PGN files, or the positions of FEN and EPD files: patterns, `-`, .gz, .zst, .bz2 and .zip",
        example: "e4 e5; save a.pgn; reset; d4; save b.pgn; games *.pgn | map ply",
        body: Body::Source(games),
        ..Command::USUAL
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
    let name = what
        .as_text()
        .map_or_else(|| what.as_number().map(|_| what.to_string()), |name| Some(name.into()));
    let path = session.locate(&name.ok_or_else(|| args.blame(what.is_not("a file or a game")))?)?;
    if file::extension(&path) == "chs" {
        let error =
            Error::new("a script can be loaded only by its literal path, outside any block");
        return Err(args.blame(error.hint("that is how it can be checked before anything runs")));
    }
    let number = if args.peek().is_some_and(|next| next.as_number().is_some()) {
        args.maybe()?
    } else {
        None
    };
    if number == Some(0) {
        return Err(args.blame(Error::new("games are counted from 1")));
    }
    let top = top(args)?;
    let mut contents = Collection::new(vec![path.clone()]);
    match contents.text_board().map_err(|error| at_file.blame(error))? {
        Some(_) if number.is_some_and(|number| number > 1) => {
            bail!("{} holds only one board", path.display())
        }
        Some(source) => {
            let source = Arc::new(source);
            let position =
                read_board(session, source.text(), top).map_err(|error| error.within(&source))?;
            session.board_file = Some(path);
            session.replace(Game::new(position))
        }
        None if top.is_some() => bail!("`top` is for text boards, and {} is none", path.display()),
        None => {
            // A fault in the one game that was asked for is the end of the matter.
            let game =
                choose(session, contents, &path, number).map_err(|error| match error.kind() {
                    ErrorKind::FaultyGame => error.of_kind(ErrorKind::Failure),
                    _ => error,
                });
            session.replace(game?)
        }
    }
}

fn choose(
    session: &mut Session,
    mut games: Collection,
    path: &std::path::Path,
    number: Option<usize>,
) -> Result<Game> {
    let (mut count, mut chosen) = (0, None);
    for record in games.by_ref().take(number.unwrap_or(1)) {
        (count, chosen) = (count + 1, Some(record?));
    }
    let noun = if chosen.as_ref().is_some_and(|record| record.is_position()) {
        "position"
    } else {
        "game"
    };
    let Some(record) = chosen.filter(|_| count == number.unwrap_or(1)) else {
        match count {
            0 => bail!("there is no board, FEN or game in {}", path.display()),
            _ => bail!("{} has only {}", path.display(), text::plural(count, noun)),
        }
    };
    let game = record.to_game()?;
    if number.is_none() {
        let more = games.take(MOST_COUNTED).try_fold(0, |more, record| record.map(|_| more + 1))?;
        let total =
            if more == MOST_COUNTED { format!("more than {more}") } else { (more + 1).to_string() };
        let note = || {
            format!(
                "this is the first of {total} {noun}s; `load {} 2` opens the next",
                path.display()
            )
        };
        session.notes.extend((more > 0).then(note));
    }
    Ok(game)
}

fn games(session: &mut Session, args: &mut Args) -> Result<Flow> {
    let mut paths = Vec::new();
    while let Some(value) = args.maybe::<&Value>()? {
        let one = || Stream::new([Ok(value.clone())].into_iter(), None);
        for name in Flow::Value(value.clone()).into_stream(None).unwrap_or_else(|_| one()) {
            let name = name?;
            paths.extend(matching(session, name.to_text()?).map_err(|error| args.blame(error))?);
        }
    }
    session.reading.extend(paths.iter().cloned());
    Ok(Flow::Games(Collection::new(paths).into(), session.faults.clone()))
}

/// The files that a name or a pattern stands for, in order of name. There must be one.
fn matching(session: &Session, name: Cow<str>) -> Result<Vec<PathBuf>> {
    let path = session.locate(&name)?;
    let missing = match path.metadata() {
        _ if name == "-" => return Ok(vec!["-".into()]),
        Ok(_) => return Ok(vec![path]),
        Err(error) => file::unreadable(&path, error),
    };
    if !name.contains(['*', '?', '[']) {
        return Err(missing);
    }
    let beside = session.script.as_ref().and_then(|script| script.parent());
    let beside = beside
        .map(|folder| PathBuf::from(glob::Pattern::escape(&folder.to_string_lossy())).join(&path));
    for pattern in [Some(path), beside].into_iter().flatten() {
        let options =
            glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
        let found = glob::glob_with(&pattern.to_string_lossy(), options)
            .map_err(|error| Error::new(format!("this is no pattern: {}", error.msg)))?;
        let found =
            found.map(|entry| entry.map_err(|error| file::unreadable(&pattern, error.into())));
        let files: Vec<_> = found
            .filter(|entry| !entry.as_ref().is_ok_and(|path| path.is_dir()))
            .collect::<Result<_>>()?;
        if !files.is_empty() {
            return Ok(files);
        }
    }
    bail!("no file matches `{name}`")
}
