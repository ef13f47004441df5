//! Commands that show and reshape a game's tree of lines.

use crate::base::Result;
use crate::event::Event;
use crate::game::{Game, Layer, outline};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Context, Kind, List, Session, Value};

const LAYERS: [(&str, Layer); 7] = [
    ("comments", Layer::Comments),
    ("clocks", Layer::Clocks),
    ("evals", Layer::Evals),
    ("glyphs", Layer::Glyphs),
    ("arrows", Layer::Arrows),
    ("variations", Layer::Variations),
    ("tags", Layer::Tags),
];

pub const COMMANDS: &[Command] = &[
    Command {
        name: "variations",
        returns: Kind::List,
        summary: "The moves that were played from here, the main one first",
        example: "e4 (d4) (c4); goto start; print variations",
        body: Body::Read(|session, _| {
            let places = session.view.to_game()?.branches().collect::<Vec<_>>();
            let moves = places.iter().filter_map(|place| {
                let step = place.step().filter(|step| step.is_ply())?;
                Some(Ok(Value::of_step(step, place.position())))
            });
            Ok(List::gather(moves)?.into())
        }),
        ..Command::USUAL
    },
    Command {
        name: "outline",
        returns: Kind::Text,
        summary: "The game's tree from here, indented, with a line for each branch",
        example: "e4 e5 (c5 Nf3 (c3) d6) Nf3; goto start; outline",
        body: Body::Read(|session, _| outline(session).map(Value::from)),
        shown: Some(show_outline),
        ..Command::USUAL
    },
    Command {
        name: "delete",
        summary: "Remove the move that led here, with all that follows it",
        example: "e4 e5 (c5 Nf3); delete; pgn",
        body: Body::Edit(|session, _| session.change("the deletion", Game::delete)),
        ..Command::USUAL
    },
    Command {
        name: "promote",
        summary: "Make this line the main one",
        example: "e4 e5; back; c5; promote; pgn",
        body: Body::Edit(|session, _| reshape(session, "the promotion", Game::promote)),
        ..Command::USUAL
    },
    Command {
        name: "cut",
        params: &[word(&["before", "after"])],
        summary: "Start the game here, or end this line here",
        example: "e4 e5 Nf3 Nc6; back; cut after; back; cut before; pgn",
        body: Body::Edit(|session, args| {
            let cuts = [("before", Game::cut_before as fn(&mut Game)), ("after", Game::cut_after)];
            reshape(session, "the cut", args.choose(cuts)?)
        }),
        ..Command::USUAL
    },
    Command {
        name: "strip",
        params: &[word(&["comments", "clocks", "evals", "glyphs", "arrows", "variations", "tags"])
            .repeated()],
        summary: "Remove these from the whole game, and keep the rest; of the tags, the usual seven and the set-up stay",
        example: "e4! {Best by test. [%clk 0:03:00]} (d4); strip clocks variations; pgn",
        body: Body::Edit(strip),
        ..Command::USUAL
    },
];

fn reshape(session: &mut Session, what: &'static str, edit: impl FnOnce(&mut Game)) -> Result<()> {
    session.change(what, |game| {
        edit(game);
        Ok(())
    })
}

fn strip(session: &mut Session, args: &mut Args) -> Result<()> {
    let mut layers = Vec::new();
    while args.peek().is_some() {
        layers.push(args.choose(LAYERS)?);
    }
    reshape(session, "the stripping", |game| game.strip(&layers))
}

fn outline(session: &Session) -> Result<String> {
    outline::write(&session.view.to_game()?, session.settings.look.letters)
}

/// A game that has just been loaded stands at its end.
fn show_outline(context: &mut Context, _: &mut Args) -> Result<()> {
    context.print(outline(context.session)?)?;
    let game = context.session.view.to_game()?;
    if game.ply() == 0 || game.branches().len() > 0 {
        return Ok(());
    }
    context.emit(Event::Note("no move follows; after `goto start`, this shows them all".into()))
}
