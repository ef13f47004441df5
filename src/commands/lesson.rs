//! Commands that teach. They only emit events, so one script serves every front end.

use std::borrow::Cow;

use super::language::spaced;
use crate::base::Result;
use crate::chess::Bitboard;
use crate::lesson::{Answer, Ask, Event};
use crate::notation::{Shape, Tint};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Kind, Param, Parameter, Scales, Session, Value};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "title",
        params: &[Parameter::new(Kind::Values, "TEXT").repeated()],
        summary: "A heading",
        example: "title \"Forks\"",
        body: Body::Act(|context, args| context.emit(Event::Title(spaced(args)?))),
        ..Command::PURE
    },
    Command {
        name: "say",
        params: &[Parameter::new(Kind::Values, "TEXT").optional().repeated()],
        summary: "A paragraph, with Markdown emphasis",
        example: "say \"It is $(turn) to move.\"",
        body: Body::Act(|context, args| {
            let position = *context.session.view.position()?;
            context.emit(Event::Say(spaced(args)?, position.into()))
        }),
        ..Command::USUAL
    },
    Command {
        name: "arrow",
        params: &[SQUARES, SQUARES, word(&["green", "red", "blue", "yellow"]).optional()],
        summary: "Draw an arrow on this position; lists of squares work",
        example: "arrow g1 f3 red; show",
        body: Body::Edit(|session, args| {
            let (origins, targets): (Bitboard, Bitboard) = (args.take()?, args.take()?);
            let tint = args.maybe()?.unwrap_or_default();
            let arrows = |from| targets.into_iter().map(move |to| Shape::between(from, to, tint));
            draw(session, origins.into_iter().flat_map(arrows))
        }),
        ..Command::USUAL
    },
    Command {
        name: "mark",
        params: &[SQUARES.repeated(), word(&["green", "red", "blue", "yellow"]).optional()],
        summary: "Mark squares of this position; lists of squares work",
        example: "mark (attacks g1) blue; show",
        body: Body::Edit(mark),
        ..Command::USUAL
    },
    Command {
        name: "quiz",
        params: &[Parameter::new(Kind::Syntax, "TEXT [hint TEXT] MOVES")],
        summary: "The learner finds one side's moves; a variation marked `?` is a wrong try that its comment explains",
        example: "setup r3k3/8/8/3N4/8/8/8/4K3 w; quiz \"Win the rook.\" Nc7+ {A fork!} Kd8 Nxa8",
        body: Body::Keyword,
        ..Command::USUAL
    },
    Command {
        name: "ask",
        params: &[TEXT, VALUE.named("ANSWER")],
        summary: "A question with a typed answer",
        example: "ask \"How many squares does a king reach in two moves?\" (reach k 2)",
        body: Body::Act(|context, args| {
            let question = args.take::<Cow<str>>()?.into_owned();
            context.emit(Event::Ask(Ask { question, answer: args.take()? }))
        }),
        ..Command::USUAL
    },
    Command {
        name: "pause",
        summary: "Wait for Enter, at a terminal",
        example: "say \"Think first.\"; pause",
        body: Body::Act(|context, _| context.emit(Event::Pause)),
        ..Command::PURE
    },
];

impl Param<'_> for Answer {
    fn read(value: &Value) -> Result<Answer> {
        Scales::default().add(value)?;
        Ok(match value {
            Value::Bool(truth) => Answer::Truth(*truth),
            Value::Move(san) => Answer::Move(*san),
            Value::List(list) => {
                Answer::All(list.iter().map(|item| Answer::read(&item)).collect::<Result<_>>()?)
            }
            _ if let Some(number) = value.as_number() => Answer::Number(number?),
            _ => Answer::Text(value.to_text()?.into_owned()),
        })
    }
}

fn mark(session: &mut Session, args: &mut Args) -> Result<()> {
    let mut squares: Bitboard = args.take()?;
    while args.peek().is_some_and(|next| next.as_text().is_none_or(|word| word.len() <= 2)) {
        squares |= args.take::<Bitboard>()?;
    }
    let tint: Tint = args.maybe()?.unwrap_or_default();
    args.finish()?;
    draw(session, squares.into_iter().map(|square| Shape::Mark { square, tint }))
}

fn draw(session: &mut Session, shapes: impl Iterator<Item = Shape>) -> Result<()> {
    session.view.game_mut().map(|game| game.notes_mut().draw(shapes))
}
