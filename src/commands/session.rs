//! Commands for settings, help and leaving.

use std::borrow::Cow;

use super::help;
use crate::base::Error;
use crate::draw::{Pieces, Theme};
use crate::engine::Limit;
use crate::event::Event;
use crate::game::Rules;
use crate::notation::Letters;
use crate::runtime::param::*;
use crate::runtime::{Body, Command, Kind, Parameter, Settings};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "rules",
        params: &[word(&["warn", "on", "off"])],
        summary: "What becomes of a move by hand, such as `e2-e5`, that is no chess move: a note, a refusal, or nothing",
        example: "rules off; e2-e5; at e5",
        body: Body::Act(|context, args| {
            context.session.settings.rules =
                args.choose(Rules::ALL.map(|rules| (rules.name(), rules)))?;
            Ok(())
        }),
        ..Command::PURE
    },
    Command {
        name: "rules",
        summary: "Which of those is in force",
        example: "rules",
        body: Body::Read(|session, _| Ok(session.settings.rules.name().into())),
        ..Command::PURE
    },
    Command {
        name: "set",
        summary: "List the settings",
        example: "set",
        body: Body::Read(|session, _| Ok(settings(&session.settings).into())),
        ..Command::PURE
    },
    Command {
        name: "set",
        params: &[word(&["pieces"]), word(&["unicode", "letters"])],
        summary: "How men are drawn at a terminal",
        example: "set pieces letters",
        body: Body::Act(|context, args| {
            context.session.settings.look.pieces =
                args.choose(Pieces::ALL.map(|pieces| (pieces.name(), pieces)))?;
            Ok(())
        }),
        ..Command::PURE
    },
    Command {
        name: "set",
        params: &[word(&["theme"]), word(&["wood", "green", "blue", "grey"])],
        summary: "The colours of the board, in pictures too",
        example: "set theme green",
        body: Body::Act(|context, args| {
            context.session.settings.look.theme =
                args.choose(Theme::ALL.map(|theme| (theme.name(), theme)))?;
            Ok(())
        }),
        ..Command::PURE
    },
    Command {
        name: "set",
        params: &[word(&["letters"]), Parameter::parsed::<Letters>("LANGUAGE")],
        summary: "The piece letters in which moves are typed and shown: en de fr es it pt nl sv da no ro pl cs fi hu tr et is ru uk",
        example: "set letters de; e4 e5 Sf3; history",
        body: Body::Act(|context, args| {
            context.session.settings.look.letters = *args.parsed::<Letters>()?;
            Ok(())
        }),
        ..Command::PURE
    },
    Command {
        name: "set",
        params: &[word(&["autoshow"]), word(&["on", "off"])],
        summary: "Whether the prompt redraws the board after an entry that changed it",
        example: "set autoshow off",
        body: Body::Act(|context, args| {
            context.session.settings.autoshow = args.choose([("on", true), ("off", false)])?;
            Ok(())
        }),
        ..Command::PURE
    },
    Command {
        name: "help",
        alias: Some("?"),
        params: &[Parameter::new(Kind::Topic, "TOPIC").optional().repeated()],
        summary: "Explain a command or a topic, or find the commands that mention a word",
        example: "help flip",
        body: Body::Read(|_, args| {
            // Later words need no reading: `score append` is on the page for `score`.
            let topic = args.maybe::<Cow<str>>()?;
            Ok(help::page(topic.as_deref()).map_err(|error| args.blame(error))?.into())
        }),
        shown: Some(|context, args| {
            let topic = args.maybe::<Cow<str>>()?;
            let own = |name| super::prompt::function_help(context.workspace, name);
            if let Some(page) = topic.as_deref().and_then(own) {
                return context.print(page);
            }
            let page = help::page(topic.as_deref()).map_err(|error| args.blame(error))?;
            if let Some(picture) = help::picture(topic.as_deref())? {
                context.emit(Event::Picture(picture.into()))?;
            }
            context.print(page)
        }),
        ..Command::PURE
    },
    Command {
        name: "quit",
        params: &[N.named("STATUS").optional()],
        alias: Some("exit"),
        summary: "Leave chs",
        example: "print \"bye\"; quit; print \"unheard\"",
        body: Body::Act(|_, args| {
            let status = u8::try_from(args.maybe::<usize>()?.unwrap_or(0));
            Err(status
                .map_or_else(|_| args.blame(Error::new("a status is from 0 to 255")), Error::quit))
        }),
        ..Command::PURE
    },
];

fn settings(settings: &Settings) -> String {
    let Settings { look, autoshow, limit, .. } = settings;
    let (pieces, theme, autoshow) =
        (look.pieces.name(), look.theme.name(), if *autoshow { "on" } else { "off" });
    let letters = match look.letters {
        Letters::ENGLISH => String::new(),
        other => format!("letters {}\n", other.code()),
    };
    format!(
        "pieces {pieces}\ntheme {theme}\n{letters}autoshow {autoshow}\n{}",
        limit.unwrap_or(Limit::ONE_POSITION)
    )
}
