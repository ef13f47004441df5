//! `save`: the game or a pipeline, written in the format that the file's extension names.

use std::io::{self, Read, Write};
use std::sync::Arc;

use super::append::Separation;
use super::board::diagram;
use super::declarations::{self, WorkspaceScript};
use super::target::{Contents, Destination, FileKind};
use crate::base::encoding::BYTE_ORDER_MARK;
use crate::base::{Error, Result, bail, file, text};
use crate::draw::{self, Diagram, Look, Scene, Surface};
use crate::event::Event;
use crate::game::{Game, pgn, script};
use crate::lesson::{Deck, Handout};
use crate::notation::fen;
use crate::runtime::format::{self, OutputFormat, OutputPart, Tabulator};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Context, Stream, Value};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "save",
        params: &[NEW_FILE, word(&["replace", "append"]).optional()],
        summary: "Write the board or game as .txt, .fen, .pgn, .chs, .svg, .png, .gif or .html; a file that is not this game's own is changed only if you say how",
        example: "e4 e5; save open.fen; reset; load open.fen; fen",
        body: Body::Act(save_game),
        lists_globals: true,
        ..Command::USUAL
    },
    Command {
        name: "save",
        params: &[NEW_FILE, word(&["replace", "append"]).optional()],
        summary: "Write the items as .pgn, .fen, .csv, .json or the lines of a .txt; a picture or table as .svg or .png; or those, games or puzzles as an .html page",
        example: "e4 e5; positions | save open.fen; games open.fen | count",
        body: Body::Sink(save_items),
        prepares: Some(|args| {
            let is_pgn = FileKind::of(args.peek()?.as_text()?.as_ref())? == FileKind::Pgn;
            is_pgn.then_some(format::write_ahead)
        }),
        ..Command::PURE
    },
];

fn save_game(context: &mut Context, args: &mut Args) -> Result<()> {
    let session = &*context.session;
    let (game, settings) = (session.view.to_game()?, &session.settings);
    let target = Destination::new(session, args, Contents::Game(&game))?;
    let mut declared = WorkspaceScript::default();
    let stamp = target.write(|out| match target.kind {
        FileKind::Text => {
            let board = Scene::Board(Diagram::of(*game.position()));
            let rows = board.to_text(Look::default(), Surface::PLAIN);
            Ok(writeln!(out, "{rows}\n{}", fen::write(game.position()))?)
        }
        FileKind::Fen => Ok(writeln!(out, "{}", format::fen_line(&session.view)?)?),
        FileKind::Pgn => Ok(writeln!(out, "{}\n", pgn::write(&game)?)?),
        FileKind::Script => {
            // A script's own functions and variables are in its text already.
            if session.script.is_none() {
                declared = declarations::write(context.workspace, settings.rules)?;
            }
            // The file may have them already, and would then define a function twice.
            if target.is_appending() && !declared.script.is_empty() {
                let why = "`append` adds only the game, and no functions or variables".to_owned();
                declared = WorkspaceScript { left_out: vec![why], ..WorkspaceScript::default() };
            }
            Ok(write!(out, "{}\n{}", script::write(&game, settings.rules), declared.script)?)
        }
        FileKind::Gif => {
            let main_line = game.clone().at_start().onward();
            let frames =
                main_line.map(|game| Scene::Board(Diagram::of_game(&game, settings.below)));
            draw::write_gif(frames, settings.look, out)
        }
        FileKind::Html => {
            let mut deck = Deck::new(settings.look);
            deck.add_game(game.clone(), Some(settings.below))?;
            Handout::default().write(&deck, &target.path, out)
        }
        kind => write_picture(&Scene::Board(diagram(session)?), kind, settings.look, out),
    })?;
    if let Some(stamp) = stamp {
        context.session.files.remember(&target.path, stamp, &game, true);
    }
    let is_in_loop = !context.session.reading.is_empty();
    context.session.files.note_writing(&target.path, is_in_loop);
    declared.left_out.into_iter().try_for_each(|why| context.emit(Event::Note(why)))?;
    let is_board =
        matches!(target.kind, FileKind::Text | FileKind::Fen | FileKind::Svg | FileKind::Png);
    confirm(context, &target, if is_board { "the position" } else { "the game" })
}

fn save_items(context: &mut Context, items: Stream, args: &mut Args) -> Result<()> {
    let target = Destination::new(context.session, args, Contents::Items)?;
    let mut is_empty = false;
    let mut write = |format, items| {
        let count = write_items(&target, format, items).inspect(|&count| is_empty = count == 0);
        count.map(|count| text::plural(count, format.noun()))
    };
    let what = match target.kind {
        FileKind::Text => write(OutputFormat::Text, items)?,
        FileKind::Fen => write(OutputFormat::Fen, items)?,
        FileKind::Pgn => write(OutputFormat::Pgn, items)?,
        FileKind::Csv => write(OutputFormat::Csv, items)?,
        FileKind::Json => write(OutputFormat::Json, items)?,
        FileKind::Html => {
            let deck = deck(items, context.session.settings.look)?;
            target.write(|out| Handout::default().write(&deck, &target.path, out))?;
            "the page".to_owned()
        }
        picture => {
            let (scene, look) = (scene(items)?, context.session.settings.look);
            target.write(|out| write_picture(&scene, picture, look, out))?;
            "the picture".to_owned()
        }
    };
    context.session.files.note_writing(&target.path, true);
    if is_empty && !target.is_appending() {
        let name = target.path.display();
        return context.emit(Event::Note(format!("no item came through, so {name} holds none")));
    }
    confirm(context, &target, &what)
}

/// Gives how many there were.
fn write_items(target: &Destination, format: OutputFormat, items: Stream) -> Result<usize> {
    let (mut count, mut is_ascii, mut has_heading) = (0, true, false);
    let fill = |out: &mut dyn Write| {
        for line in format.parts(items) {
            let OutputPart { text, is_item, is_headed } = line?;
            count += usize::from(is_item);
            has_heading |= is_headed;
            is_ascii = is_ascii && text.is_ascii();
            writeln!(out, "{text}")?;
        }
        if count == 0 && target.is_replacing() {
            let name = target.path.display();
            return Err(Error::new(format!(
                "there is nothing to save, so {name} is kept as it is"
            ))
            .hint("no item came through the pipeline"));
        }
        Ok(())
    };
    if format == OutputFormat::Csv {
        // Excel needs the mark to read UTF-8. Other programs get none where it would change nothing.
        let mut rows = file::spool(&target.path, fill)?;
        let mark = if is_ascii { "" } else { BYTE_ORDER_MARK };
        target.write_as(Separation::Rows { has_heading }, |out| {
            Ok(io::copy(&mut mark.as_bytes().chain(&mut rows), out).map(drop)?)
        })?;
    } else {
        target.write(fill)?;
    }
    Ok(count)
}

/// Tells someone at the prompt what has been done.
fn confirm(context: &mut Context, target: &Destination, what: &str) -> Result<()> {
    if context.session.script.is_some() || !context.frontend.is_live() {
        return Ok(());
    }
    let done = if target.is_appending() { "added" } else { "saved" };
    context.emit(Event::Note(format!("{done} {what} to {}", target.path.display())))
}

/// A slide for each game, or else one for the picture.
fn deck(items: Stream, look: Look) -> Result<Deck> {
    let (mut deck, faults) = (Deck::new(look), items.faults());
    let mut items = items.peekable();
    if !matches!(items.peek(), Some(Ok(Value::Game(_) | Value::Position(_)))) {
        deck.add_picture(scene(items)?)?;
        return Ok(deck);
    }
    let games = Stream::new(items, faults).convert(|item| match item {
        Value::Game(game) => game.to_game(),
        Value::Position(game) => Ok(Game::new(*game.position()?)),
        _ => Err(item.is_not("games")),
    });
    for game in games {
        deck.add_chapter(game?)?;
    }
    if deck.slides.is_empty() {
        bail!("there is nothing to draw, since each game is faulty");
    }
    Ok(deck)
}

/// The one picture that was piped in, or its rows as a table.
fn scene(mut items: impl Iterator<Item = Result<Value>>) -> Result<Arc<Scene>> {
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

fn write_picture(scene: &Scene, kind: FileKind, look: Look, out: &mut dyn Write) -> Result<()> {
    scene.check_picture_size()?;
    let bytes =
        if kind == FileKind::Png { scene.to_png(look)? } else { scene.to_svg(look).into_bytes() };
    Ok(out.write_all(&bytes)?)
}
