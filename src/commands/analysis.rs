//! Commands that put one position to an engine, a tablebase or a book.

use std::borrow::Cow;
use std::cell::RefCell;
use std::time::Duration;

use crate::base::{Error, Number, Result};
use crate::chess::{Move, Position, words};
use crate::engine::{History, Limit, Line, book};
use crate::game::Tags;
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Columns, Command, Context, Kind, List, Map, Session, Value};

const LINE_COLUMNS: &[&str] = &["move", "eval", "mate", "depth", "line"];
const BOOK_COLUMNS: &[&str] = &["move", "weight"];

pub const COMMANDS: &[Command] = &[
    Command {
        name: "best",
        returns: Kind::Move,
        summary: "The engine's choice of move",
        example: "f3 e5 g4; best",
        body: Body::Read(|session, _| {
            let position = session.view.position()?;
            Ok(search(session, 1)?[0].first_move().map(|best| position.san(best)).into())
        }),
        ..Command::USUAL
    },
    Command {
        name: "eval",
        returns: Kind::Number,
        summary: "The engine's opinion in pawns, for White; a forced mate counts as 100",
        example: "f3 e5 g4; eval",
        body: Body::Read(|session, _| {
            let for_mover = search(session, 1)?[0].advantage()?;
            decimal(for_mover.relative_to(session.view.position()?.turn()).centipawns_or(10_000))
        }),
        ..Command::USUAL
    },
    Command {
        name: "analyse",
        alias: Some("analyze"),
        params: &[N.optional()],
        returns: Kind::Rows(LINE_COLUMNS),
        summary: "The N best moves (3), each with its worth to White, in pawns or in moves to mate, and the play expected",
        example: "f3 e5 g4; analyse 1 | map $it.mate",
        body: Body::Read(analyse),
        ..Command::USUAL
    },
    Command {
        name: "hint",
        summary: "Name the man that the engine would move; asked again, the move",
        example: "f3 e5 g4; hint; hint",
        body: Body::Act(hint),
        ..Command::USUAL
    },
    Command {
        name: "set",
        params: &[word(&["movetime"]), N],
        summary: "Limit each search to N milliseconds",
        example: "set movetime 1000",
        body: Body::Act(|context, args| {
            let millis = within(args, 86_400_000, "a move's time is from 1 millisecond to a day")?;
            set_limit(context, Limit::Time(Duration::from_millis(millis)))
        }),
        ..Command::PURE
    },
    Command {
        name: "set",
        params: &[word(&["depth"]), N],
        summary: "Limit each search to N half-moves ahead, which always gives the same answer",
        example: "set depth 12",
        body: Body::Act(|context, args| {
            set_limit(context, Limit::Depth(within(args, 100, "a depth is from 1 to 100")? as u32))
        }),
        ..Command::PURE
    },
    Command {
        name: "set",
        params: &[word(&["nodes"]), N],
        summary: "Limit each search to N positions, which always gives the same answer",
        example: "set nodes 100000",
        body: Body::Act(|context, args| {
            let nodes = within(args, 10u64.pow(12), "a number of nodes is from 1 to 10 ^ 12")?;
            set_limit(context, Limit::Nodes(nodes))
        }),
        ..Command::PURE
    },
    Command {
        name: "tablebase",
        returns: Kind::Any,
        summary: "An ending's true `result` for the side to move, its `dtz`, and the `moves` that keep that result; `none` with too many men",
        example: "setup 4k3/8/8/8/8/8/8/R3K3 w; tablebase.result",
        body: Body::Read(|session, _| {
            let position = session.view.position()?;
            let Some(probe) = session.engine.probe(position)? else { return Ok(Value::None) };
            let moves = List::of_small(probe.good_moves().map(|m| position.san(m)));
            let cells = [probe.result.to_string().into(), whole(probe.dtz), moves.into()];
            Ok(Map::row(Columns::of(["result", "dtz", "moves"]), cells.map(Ok))?.into())
        }),
        ..Command::USUAL
    },
    Command {
        name: "book",
        params: &[FILE],
        returns: Kind::Rows(BOOK_COLUMNS),
        summary: "The moves of a Polyglot opening book here, the heaviest first",
        example: "book openings.bin",
        body: Body::Read(|session, args| {
            let (position, name) = (session.view.position()?, args.take::<Cow<str>>()?);
            let entries = session.locate(&name).and_then(|path| book::moves(&path, position));
            let entries = entries.map_err(|error| args.blame(error))?.into_iter();
            rows(
                BOOK_COLUMNS,
                entries.map(|it| Ok([position.san(it.played).into(), whole(it.weight)])),
            )
        }),
        ..Command::USUAL
    },
];

fn within(args: &mut Args, most: u64, rule: &str) -> Result<u64> {
    let count = args.take::<usize>()? as u64;
    (1..=most).contains(&count).then_some(count).ok_or_else(|| args.blame(Error::new(rule)))
}

fn set_limit(context: &mut Context, limit: Limit) -> Result<()> {
    context.session.settings.limit = Some(limit);
    Ok(())
}

/// A search, kept so that `best`, `eval` and `hint` agree with it and need no other.
struct LastSearch {
    /// The tags keep apart the games of a collection, however the threads share them out.
    question: (History, Limit, Option<Tags>),
    width: usize,
    lines: Vec<Line>,
    has_hinted: bool,
}

thread_local! {
    static LAST_SEARCH: RefCell<Option<LastSearch>> = const { RefCell::new(None) };
}

fn with_search<T>(
    session: &Session,
    width: usize,
    read: impl FnOnce(&mut LastSearch) -> T,
) -> Result<T> {
    let limit = session.settings.limit.unwrap_or(Limit::ONE_POSITION);
    let question =
        (History::of(&session.view)?, limit, session.view.to_game().ok().map(|game| game.tags));
    // A wider search sees otherwise, and only a limit of time lets an answer vary.
    let serves = |own: usize| own == width || own > width && matches!(limit, Limit::Time(_));
    LAST_SEARCH.with_borrow_mut(|last| {
        let search = match last.take() {
            Some(known) if known.question == question && serves(known.width) => known,
            _ => {
                let lines = session.engine.lease().search(&question.0, limit, width)?;
                LastSearch { question, width, lines, has_hinted: false }
            }
        };
        Ok(read(last.insert(search)))
    })
}

/// At least one line.
fn search(session: &Session, width: usize) -> Result<Vec<Line>> {
    with_search(session, width, |search| search.lines.iter().take(width).cloned().collect())
}

fn analyse(session: &Session, args: &mut Args) -> Result<Value> {
    let position = session.view.position()?;
    let lines = match args.maybe::<usize>()?.unwrap_or(3).min(position.count_moves()) {
        0 => Vec::new(),
        width => search(session, width)?,
    };
    let cells = |line: Line| {
        let for_white = line.advantage()?.relative_to(position.turn());
        Ok([
            line.first_move().map(|m| position.san(m)).into(),
            for_white.centipawns().map(decimal).transpose()?.into(),
            for_white.moves_to_mate().map(whole).into(),
            whole(line.depth),
            written(position, &line.moves).into(),
        ])
    };
    rows(LINE_COLUMNS, lines.into_iter().map(cells))
}

fn hint(context: &mut Context, _: &mut Args) -> Result<()> {
    let (best, has_hinted) = with_search(context.session, 1, |search| {
        (search.lines[0].first_move(), std::mem::replace(&mut search.has_hinted, true))
    })?;
    let position = context.session.view.position()?;
    context.print_moves(&match best {
        None => "There is no move to make.".to_owned(),
        Some(m) if has_hinted => format!("Play {}.", position.san(m)),
        Some(m) => format!("Move the {} on {}.", words::role(m.role), m.from),
    })
}

fn written(position: &Position, line: &[Move]) -> List {
    List::of_small(position.along(line).map(|(position, m)| position.san(m)))
}

pub(super) fn decimal(hundredths: i32) -> Result<Value> {
    Ok(Number::Small(hundredths.into()).over(&Number::Small(100))?.into())
}

fn whole(number: impl Into<i64>) -> Value {
    Number::Small(number.into()).into()
}

pub(super) fn rows<const N: usize>(
    columns: &[&str],
    cells: impl IntoIterator<Item = Result<[Value; N]>>,
) -> Result<Value> {
    let columns = Columns::of(columns.iter().copied());
    let row = |cells: Result<[Value; N]>| Ok(Map::row(columns.clone(), cells?.map(Ok))?.into());
    Ok(List::gather(cells.into_iter().map(row))?.into())
}
