//! Commands that teach. They only emit events, so one script serves every front end.

use std::borrow::Cow;

use super::language::spaced;
use crate::base::Result;
use crate::event::Event;
use crate::quiz::{Answer, Ask};
use crate::runtime::param::*;
use crate::runtime::{Body, Command, Kind, Param, Parameter, SizeBudget, Value};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "title",
        params: &[Parameter::new(Kind::Values, "TEXT").repeated()],
        summary: "A heading",
        example: "title \"Forks\"",
        body: Body::Act(|context, args| context.emit(Event::Title(spaced(context.session, args)?))),
        ..Command::PURE
    },
    Command {
        name: "say",
        params: &[Parameter::new(Kind::Values, "TEXT").optional().repeated()],
        summary: "A paragraph, with Markdown emphasis",
        example: "say \"It is $(turn) to move.\"",
        body: Body::Act(|context, args| {
            let position = *context.session.view.position()?;
            context.emit(Event::Say(spaced(context.session, args)?, position.into()))
        }),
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
            let ask = Ask::new(question, args.take()?, context.session.view.to_game()?);
            context.emit(Event::Ask(ask.into()))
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
        SizeBudget::default().add(value)?;
        Ok(match value {
            Value::Bool(truth) => Answer::Truth(*truth),
            Value::Move(san) => Answer::Move(*san),
            Value::Man(man) => Answer::Man(*man),
            Value::List(list) => {
                Answer::All(list.iter().map(|item| Answer::read(&item)).collect::<Result<_>>()?)
            }
            _ if let Some(number) = value.as_number() => Answer::Number(number?),
            _ => Answer::Text(value.to_text()?.into_owned()),
        })
    }
}
