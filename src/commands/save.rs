//! `save`: the game or a pipeline, written in the format that the file's extension names.

use std::sync::Arc;

use super::board::diagram;
use super::target::Target;
use crate::base::{Error, Result};
use crate::draw::{self, Diagram, Look, Scene, Surface};
use crate::game::{pgn, script};
use crate::lesson::{self, Deck, Handout};
use crate::notation::fen;
use crate::runtime::format::{self, Format, Tabulator};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Context, Stream, Value};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "save",
        params: &[NEW_FILE, word(&["replace", "append"]).optional()],
        summary: "Write the board or game as .txt, .fen, .pgn, .chs, .svg, .png, .gif or .html; a file that exists is changed only if you say how",
        example: "e4 e5; save open.fen; reset; load open.fen; fen",
        body: Body::Act(save_game),
        ..Command::USUAL
    },
    Command {
        name: "save",
        params: &[NEW_FILE, word(&["replace", "append"]).optional()],
        summary: "Write the items as .pgn, .fen, .csv or .json, or a picture or table as .svg or .png",
        example: "e4 e5; positions | save open.fen; games open.fen | count",
        body: Body::Sink(save_items),
        ..Command::PURE
    },
];

const GAME_KINDS: [&str; 8] = ["txt", "fen", "pgn", "chs", "svg", "png", "gif", "html"];
const ITEM_KINDS: [&str; 6] = ["pgn", "fen", "csv", "json", "svg", "png"];

fn save_game(context: &mut Context, args: &mut Args) -> Result<()> {
    let session = &*context.session;
    let target = Target::new(session, args, &GAME_KINDS)?;
    let (game, settings) = (session.view.to_game()?, &session.settings);
    match target.kind.as_str() {
        "txt" => {
            let board = Scene::Board(Diagram::of(*game.position()));
            let rows = board.to_text(Look::default(), Surface::PLAIN);
            target.write_text(&format!("{rows}\n{}", fen::write(game.position())))
        }
        "fen" => {
            target.ensure_no_collection_lost(1)?;
            target.write_text(&format::fen_line(&session.view)?)
        }
        "pgn" => {
            let text = pgn::write(&game)?;
            let stretches = text.lines().filter(|line| line.starts_with("[Event ")).count();
            target.ensure_no_collection_lost(stretches)?;
            target.write_text(&format!("{text}\n"))
        }
        "chs" => target.write_text(&script::write(&game, settings.rules)),
        "gif" => {
            let main_line = game.at_start().onward();
            let frames = main_line.map(|game| Scene::Board(lesson::diagram(&game, settings.below)));
            target.write(|out| draw::write_gif(frames, settings.look, out))
        }
        "html" => {
            let mut deck = Deck::new(settings.look);
            deck.add_game(game, Some(settings.below))?;
            target.write(|out| Handout::default().write(&deck, &target.path, out))
        }
        _ => save_picture(&target, &Scene::Board(diagram(session)?), settings.look),
    }
}

fn save_items(context: &mut Context, items: Stream, args: &mut Args) -> Result<()> {
    let target = Target::new(context.session, args, &ITEM_KINDS)?;
    let Some((_, format)) = Format::NAMED.into_iter().find(|(kind, _)| *kind == target.kind) else {
        return save_picture(&target, &*scene(items)?, context.session.settings.look);
    };
    target.write(|out| {
        let mut count = 0;
        for line in format.lines(items) {
            let line = line?;
            writeln!(out, "{}", if count == 0 { target.without_heading(&line)? } else { &line })?;
            count += 1;
        }
        if count == 1 { target.ensure_no_collection_lost(1) } else { Ok(()) }
    })
}

/// The one picture that was piped in, or its rows as a table.
fn scene(mut items: Stream) -> Result<Arc<Scene>> {
    let mut table: Option<Tabulator> = None;
    while let Some(item) = items.next() {
        let item = item?;
        match (format::row(&item)?, item) {
            (_, Value::Picture(scene)) if table.is_none() => {
                return match items.next().transpose()? {
                    None => Ok(scene),
                    Some(_) => Err(Error::new("this file can hold only one picture")
                        .hint("choose one with `first`, or save each in a `for` loop")),
                };
            }
            (Some(row), _) if table.as_ref().is_none_or(|table| table.fits(&row)) => {
                table.get_or_insert_with(|| Tabulator::new(&row)).add(&row)?;
            }
            (_, item) => {
                return Err(item
                    .is_not("a picture, or rows of one kind")
                    .hint("`chart` makes a picture of numbers"));
            }
        }
    }
    let table = table.ok_or_else(|| Error::new("there is nothing to draw"))?.table;
    Ok(Scene::Table(table).into())
}

fn save_picture(target: &Target, scene: &Scene, look: Look) -> Result<()> {
    scene.check_picture_size()?;
    let bytes =
        if target.kind == "png" { scene.to_png(look)? } else { scene.to_svg(look).into_bytes() };
    target.write(|out| Ok(out.write_all(&bytes)?))
}
