//! Commands for the material score, its values, and the line that it adds to a board file.

use std::borrow::Cow;
use std::path::Path;

use super::board::men;
use crate::base::{Error, Number, Result, file, text};
use crate::chess::{Board, Color, Position, Role, Score, words};
use crate::notation::board::TextBoard;
use crate::notation::{Format, fen};
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Columns, Command, Context, Kernel, Map, Meaning, Reads, Session, Value,
};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "score",
        summary: "Say who is ahead in material; as a value, White's score minus Black's",
        example: "e4 d5 exd5; score",
        body: Body::Read(|session, _| {
            let Score { white, black } = score(session)?;
            Ok(white.minus(&black)?.into())
        }),
        shown: Some(|context, _| context.print(score(context.session)?.to_string())),
        reads: Reads::MATERIAL,
        kernel: Some(|session, _| kernel(session, |colour| colour.fold_wb(1, -1))),
        ..Command::USUAL
    },
    Command {
        name: "score",
        params: &[COLOUR],
        summary: "One side's score",
        example: "score black",
        body: Body::Read(|session, args| {
            Ok(session.settings.values.total(men(session)?, args.take()?)?.into())
        }),
        reads: Reads::MATERIAL,
        kernel: Some(|session, args| {
            args.take().and_then(|own: Color| kernel(session, |colour| (colour == own).into()))
        }),
        ..Command::USUAL
    },
    Command {
        name: "score",
        params: &[word(&["append"]), FILE.optional()],
        summary: "Add that sentence to the board file last loaded, or to FILE",
        example: "save start.txt; load start.txt; score append",
        body: Body::Act(score_append),
        ..Command::USUAL
    },
    Command {
        name: "values",
        summary: "What each man is worth; as a value, a row",
        example: "values",
        body: Body::Read(|session, _| {
            let worth = strongest_first()
                .map(|role| Ok(session.settings.values.0.get(role).clone().into()));
            Ok(Map::row(Columns::of(strongest_first().map(|role| role.of(Color::White))), worth)?
                .into())
        }),
        shown: Some(|context, _| {
            let worth = |role: Role| {
                format!("{} {}", role.upper_char(), context.session.settings.values.0.get(role))
            };
            context.print(Vec::from_iter(strongest_first().map(worth)).join(", "))
        }),

        ..Command::PURE
    },
    Command {
        name: "values",
        params: &[MAN, NUMBER.repeated()],
        summary: "Change what men are worth, for the rest of the session",
        example: "values q 9 b 3.25; score white",
        body: Body::Act(set_values),
        ..Command::PURE
    },
];

fn strongest_first() -> impl Iterator<Item = Role> {
    Role::ALL.into_iter().rev()
}

fn score(session: &Session) -> Result<Score> {
    session.settings.values.score(men(session)?)
}

/// For the sum of each side's score times its `sign`, if the men are worth small whole numbers.
fn kernel(session: &Session, sign: impl Fn(Color) -> i64) -> Result<Kernel> {
    let mut values = [0; 6];
    for (own, role) in values.iter_mut().zip(Role::ALL) {
        let &Number::Small(value @ -9999..=9999) = session.settings.values.0.get(role) else {
            return Err(Error::new("these values have no kernel"));
        };
        *own = value;
    }
    let most = 64 * values.iter().map(|value| value.abs()).max().unwrap_or(0);
    let (white, black) = (sign(Color::White), sign(Color::Black));
    let total = move |board: &Board| {
        let mut total = 0;
        for (role, value) in Role::ALL.into_iter().zip(values) {
            let count = |colour| board.squares(role.of(colour)).count() as i64;
            total += value * (white * count(Color::White) + black * count(Color::Black));
        }
        total
    };
    Ok(Kernel::of_sets(
        #[inline(always)]
        move |board, _, _| total(board),
    )
    .meaning(Meaning::Number(-most..=most)))
}

fn set_values(context: &mut Context, args: &mut Args) -> Result<()> {
    let mut values = context.session.settings.values.clone();
    while let Some(man) = args.maybe::<&Value>()? {
        let word = man.as_text().unwrap_or_default();
        let by_letter = word.parse().ok().and_then(words::parse_man).map(|man| man.role);
        let role = by_letter
            .or(words::parse_role(word))
            .ok_or_else(|| args.blame(man.is_not("a man, such as q or queen")))?;
        *values.0.get_mut(role) = args.take::<Number>()?;
    }
    context.session.settings.values = values;
    Ok(())
}

fn score_append(context: &mut Context, args: &mut Args) -> Result<()> {
    let session = &*context.session;
    let path = match args.maybe::<Cow<str>>()? {
        Some(path) => session.locate(&path)?,
        None => session.board_file.clone().ok_or_else(|| {
            Error::new("no board file has been loaded")
                .hint("name the file: `score append board.txt`")
        })?,
    };
    append(&path, &score(session)?, session.view.position()?).map_err(|error| args.blame(error))
}

/// Adds the sentence for `position` to a text file, which then loads as it did before.
pub fn append(path: &Path, score: &Score, position: &Position) -> Result<()> {
    let source = file::read(path)?;
    if is_other_kind(path, source.text()) {
        let cause = format!("a sentence would spoil {}, which is no text board", path.display());
        return Err(Error::new(cause).hint("`save board.txt` writes one"));
    }
    match TextBoard::parse(source.text()) {
        Ok(board) if board.holds(position.board()) => file::append_line(path, &score.to_string()),
        _ => file::append_line(path, &format!("{score}, in the position {}", fen::write(position))),
    }
}

/// Whether a file holds games, positions, a script or no text at all.
fn is_other_kind(path: &Path, text: &str) -> bool {
    const KINDS: &str = "pgn fen epd chs json svg html gz zst bz2 zip";
    let unscored = text::lines(text).filter(|line| !line.trim_start().starts_with(Score::OPENING));
    let format = Format::of(Vec::from_iter(unscored).join("\n").as_bytes());
    let is_named_so = KINDS.split(' ').any(|kind| kind == file::extension(path));
    let is_script_or_binary = text.starts_with("#!") || text.contains('\0');
    is_named_so || is_script_or_binary || matches!(format, Some(Format::Pgn | Format::Fen))
}
