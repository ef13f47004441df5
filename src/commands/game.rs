//! Commands that play moves, take them back, and walk through the game.

use crate::base::{Error, Result, bail, limit, text};
use crate::chess::{Color, Position, Step, words};
use crate::game::{Fold, Game, MoveNumber, Rules, Running, View};
use crate::notation::{Glyph, moves};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Kernel, Kind, List, Meaning, Past, Session, Value};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "play",
        params: &[MOVE.repeated()],
        summary: "Play moves that were computed, or lists of them",
        example: "let line = [\"e4\", \"e5\"]; play $line Nf3; history",
        body: Body::Edit(play),
        ..Command::USUAL
    },
    Command {
        name: "undo",
        params: &[N.optional()],
        summary: "Take back the last change to the game, of whatever kind",
        example: "e4 e5 Ke2; undo; history",
        body: Body::Edit(|session, args| session.undo(args.maybe()?.unwrap_or(1))),
        past: Past::Recalled,
        ..Command::USUAL
    },
    Command {
        name: "redo",
        params: &[N.optional()],
        summary: "Do again what `undo` took back",
        example: "e4 e5; undo 2; redo; history",
        body: Body::Edit(|session, args| session.redo(args.maybe()?.unwrap_or(1))),
        past: Past::Recalled,
        ..Command::USUAL
    },
    Command {
        name: "back",
        params: &[N.optional()],
        summary: "Step back without changing the game; another move there starts a variation",
        example: "e4 e5; back; c5; history",
        body: Body::Edit(|session, args| step(session, args, "back", Game::back)),
        ..Command::USUAL
    },
    Command {
        name: "next",
        params: &[N.optional()],
        summary: "Step forward",
        example: "e4 e5 Nf3; goto start; next 2; history",
        body: Body::Edit(|session, args| step(session, args, "forward", |game| game.enter(0))),
        ..Command::USUAL
    },
    Command {
        name: "goto",
        params: &[N.or(&["start", "end"]), COLOUR.optional()],
        summary: "Go to the start, to the end of this line, or to just after White's (or Black's) move N",
        example: "e4 e5 Nf3 Nc6 Bb5; goto 2 black; lastmove",
        body: Body::Edit(goto),
        ..Command::USUAL
    },
    Command {
        name: "history",
        returns: Kind::List,
        summary: "The moves that led here",
        example: "e4 e5 Nf3; history",
        body: Body::Read(|session, _| {
            thread_local!(static RUNNING: Running<MoveList> = Running::default());
            session.view.fold(&RUNNING, |played| played.0.clone().into())
        }),
        shown: Some(|context, _| match MoveNumber::line(history(&context.session.view)?) {
            line if line.is_empty() => Ok(()),
            line => context.print_moves(&line),
        }),
        ..Command::USUAL
    },
    Command {
        name: "lastmove",
        returns: Kind::Move,
        summary: "The move that led here, with the fields `from`, `to`, `man`, `captured`, `promotion` and `long`",
        example: "e4 d5 exd5; print lastmove, lastmove.from, lastmove.captured",
        body: Body::Read(|session, _| last_move(&session.view)),
        kernel: Some(|_, _| Ok(Kernel::of_move(-1))),
        ..Command::USUAL
    },
    Command {
        name: "nextmove",
        returns: Kind::Move,
        summary: "The move that was played from here",
        example: "e4 e5; back; nextmove",
        body: Body::Read(|session, _| next_move(&session.view)),
        kernel: Some(|_, _| Ok(Kernel::of_move(0))),
        ..Command::USUAL
    },
    Command {
        name: "ply",
        returns: Kind::Count,
        summary: "How many half-moves were played to here",
        example: "e4 e5 Nf3; ply",
        body: Body::Read(|session, _| Ok(session.view.ply()?.into())),
        kernel: Some(|_, _| {
            let plies = Meaning::Number(0..=limit::FILE_BYTES as i64);
            Ok(Kernel::of_ply(|place| place.ply as i64).meaning(plies))
        }),
        ..Command::USUAL
    },
];

/// All of the moves, or none.
fn play(session: &mut Session, args: &mut Args) -> Result<()> {
    // A search plays one computed move at a time, which needs no rehearsal.
    if let [Value::Move(san)] = args.rest() {
        return session.play(Step::Move(session.view.position()?.replay(san)?));
    }
    let (mut position, mut found) = (*session.view.position()?, Vec::new());
    let (rules, mut objections) = (session.settings.rules, Vec::new());
    while let Some(moves) = args.maybe()? {
        steps(moves, &mut position, rules, &mut objections, &mut |step, glyph| {
            found.push((step, glyph))
        })
        .map_err(|error| args.blame(error))?;
    }
    session.object(objections);
    found.into_iter().try_for_each(|(step, glyph)| session.play_judged(step, glyph))
}

/// Finds the steps that a move, its text, or a list of those takes from `position`, each with
/// any `!` or `?` that was written on it.
pub fn steps(
    moves: &Value,
    position: &mut Position,
    rules: Rules,
    objections: &mut Vec<String>,
    found: &mut impl FnMut(Step, Option<Glyph>),
) -> Result<()> {
    let (step, glyph) = match moves {
        Value::List(list) => {
            return list
                .iter()
                .try_for_each(|item| steps(&item, position, rules, objections, found));
        }
        Value::Move(san) => (Step::Move(position.replay(san)?), None),
        _ => {
            let written = moves.as_text().unwrap_or_default();
            let intent = moves.as_moves().and_then(|english| moves::parse(&english));
            let intent = intent.ok_or_else(|| moves.is_not("a move"))?;
            let (bare, sign) = written.split_at(written.trim_end_matches(['!', '?', ' ']).len());
            (
                rules.step_in(moves.letters(), position, intent, bare.as_bytes(), objections)?,
                (!sign.is_empty()).then(|| Glyph::parse(sign)).flatten(),
            )
        }
    };
    *position = position.after_step(&step);
    found(step, glyph);
    Ok(())
}

fn step(
    session: &mut Session,
    args: &mut Args,
    way: &str,
    go: fn(&mut Game) -> bool,
) -> Result<()> {
    let (wanted, game) = (args.maybe()?.unwrap_or(1), session.view.game_mut()?);
    let mut moved = game.clone();
    match (0..wanted).take_while(|_| go(&mut moved)).count() {
        gone if gone == wanted => *game = moved,
        0 => bail!("the game goes no further {way}"),
        gone => bail!("the game goes only {} {way}", text::plural(gone, "step")),
    }
    Ok(())
}

fn goto(session: &mut Session, args: &mut Args) -> Result<()> {
    let game = session.view.game_mut()?;
    let there = if args.accept("start") {
        game.clone().at_start()
    } else if args.accept("end") {
        game.clone().at_end()
    } else {
        let number: usize = args
            .take()
            .map_err(|error| error.hint("`goto` takes `start`, `end` or a move number"))?;
        let colour = args.maybe()?.unwrap_or(Color::White);
        let there = u32::try_from(number).ok().and_then(|number| game.after_move(number, colour));
        there.ok_or_else(|| {
            Error::new(format!("this line has no move {number} by {}", words::player(colour)))
        })?
    };
    args.finish().map(|()| *game = there)
}

/// The moves so far.
#[derive(Default)]
struct MoveList(List);

impl Fold for MoveList {
    fn add(&mut self, position: &Position, step: Option<&Step>) -> bool {
        // No game is so long that a list cannot hold its moves.
        step.filter(|step| step.is_ply())
            .is_none_or(|step| self.0.push(&Value::of_step(step, position)).is_ok())
    }
}

fn history(view: &View) -> Result<Vec<(MoveNumber, Value)>> {
    let (mut moves, mut number) = (Vec::new(), MoveNumber::of(&Position::START));
    view.walk(|position, step| {
        let played = step.filter(|step| step.is_ply());
        moves.extend(played.map(|step| (number, Value::of_step(step, position))));
        number = MoveNumber::of(position);
        true
    })?;
    Ok(moves)
}

#[inline]
fn last_move(view: &View) -> Result<Value> {
    if let Some(m) = view.last_move()? {
        return Ok(Value::Move(view.position()?.san_of_last(m)));
    }
    let position = view.position()?;
    view.step()?.map_or(Ok(Value::None), |step| Ok(Value::of_step(&step, position)))
}

#[inline]
pub(super) fn next_move(view: &View) -> Result<Value> {
    match view.next_move()? {
        Some(m) => Ok(Value::Move(view.position()?.san(m))),
        None => view.after_next()?.as_ref().map_or(Ok(Value::None), last_move),
    }
}
