//! `save`: the game or a pipeline written whole, and never over a file by surprise.

use std::borrow::Cow;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use super::board::diagram;
use crate::base::{Error, Result, bail, file, text};
use crate::draw::{self, Diagram, Look, Scene, Surface};
use crate::game::{pgn, script};
use crate::lesson;
use crate::notation::fen;
use crate::runtime::format::{self, Format, Tabulator};
use crate::runtime::{Args, Body, Command, Context, Session, Stream, Value};
use crate::stream::Collection;

pub const COMMANDS: &[Command] = &[
    Command {
        usage: "save FILE [replace|append]",
        summary: "Write the board or game as .txt, .fen, .pgn, .chs, .svg, .png, .gif or .html; a file that exists is changed only if you say how",
        example: "e4 e5; save open.fen; reset; load open.fen; fen",
        body: Body::Act(save_game),
        ..Command::USUAL
    },
    Command {
        usage: "save FILE [replace|append]",
        summary: "Write the items as .pgn, .fen, .csv or .json, or a picture or table as .svg or .png",
        example: "e4 e5; positions | save open.fen; games open.fen | count",
        body: Body::Sink(save_items),
        ..Command::USUAL
    },
];

const GAME_KINDS: [&str; 8] = ["txt", "fen", "pgn", "chs", "svg", "png", "gif", "html"];
const ITEM_KINDS: [&str; 6] = ["pgn", "fen", "csv", "json", "svg", "png"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Create,
    Replace,
    Append,
}

/// A file that may be written.
struct Target {
    path: PathBuf,
    kind: String,
    mode: Mode,
}

impl Target {
    fn new(session: &Session, args: &mut Args, kinds: &[&str]) -> Result<Target> {
        let name: Cow<str> = args.take()?;
        let (path, at_name) = (file::expand(&name), args.clone());
        let kind = file::extension(&path);
        let asked = args
            .peek()
            .map(|_| args.choose([("replace", Mode::Replace), ("append", Mode::Append)]))
            .transpose()?;
        let can_grow = ["pgn", "fen", "csv", "chs"].contains(&&*kind);
        let refusal = match asked {
            _ if !kinds.contains(&&*kind) => {
                let kinds = text::listed(kinds.iter().map(|kind| format!(".{kind}")), "or");
                let example = if kind.is_empty() {
                    format!(", as in `save {name}.pgn`")
                } else {
                    String::new()
                };
                Error::new(format!("`save` cannot tell what to write to {name}"))
                    .hint(format!("end the name in {kinds}{example}"))
            }
            Some(Mode::Append) if !can_grow => {
                Error::new(format!("a .{kind} file cannot be added to"))
            }
            _ if !path.exists() => return Ok(Target { path, kind, mode: Mode::Create }),
            _ if session.reading.iter().any(|read| file::is_same(read, &path)) => {
                Error::new(format!("{name} is being read by this same pipeline"))
                    .hint("save under another name")
            }
            _ if session.script.as_ref().is_some_and(|script| file::is_same(script, &path)) => {
                Error::new(format!("{name} is the script that is running"))
                    .hint("save under another name")
            }
            Some(mode) => return Ok(Target { path, kind, mode }),
            None => {
                let append = if can_grow {
                    format!(", or `save {name} append` adds to it")
                } else {
                    String::new()
                };
                Error::new(format!("{name} already exists"))
                    .hint(format!("`save {name} replace` overwrites it{append}"))
            }
        };
        Err(at_name.blame(refusal))
    }

    fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        if self.mode != Mode::Append {
            return file::write_whole(&self.path, fill);
        }
        let (head, tail) = self.ends()?;
        if head.starts_with(&[0xff, 0xfe]) || head.starts_with(&[0xfe, 0xff]) {
            bail!("{} is in UTF-16, and what is added would be UTF-8", self.path.display());
        }
        let wanted = if self.kind == "pgn" { 2 } else { 1 };
        let line_ends = tail
            .iter()
            .rev()
            .take_while(|byte| b"\n\r".contains(byte))
            .filter(|&&byte| byte == b'\n')
            .count();
        let missing = if head.is_empty() { 0 } else { wanted - line_ends.min(wanted) };
        file::append_whole(&self.path, |out| {
            out.write_all(&b"\n\n"[..missing]).map_err(Error::from).and_then(|()| fill(out))
        })
    }

    fn write_text(&self, text: &str) -> Result<()> {
        self.write(|out| Ok(writeln!(out, "{text}")?))
    }

    /// The first and the last few bytes of the old file.
    fn ends(&self) -> Result<(Vec<u8>, Vec<u8>)> {
        let (mut old, mut head, mut tail) = (file::open(&self.path)?, Vec::new(), Vec::new());
        let mut read = || {
            (&old).take(16 << 10).read_to_end(&mut head)?;
            old.seek(SeekFrom::End(-(head.len().min(4) as i64)))?;
            old.read_to_end(&mut tail)
        };
        read().map_err(|error| file::unreadable(&self.path, error))?;
        Ok((head, tail))
    }

    /// Fails if one game, written as this many, would replace a collection.
    fn ensure_no_collection_lost(&self, written: usize) -> Result<()> {
        let holds_games = self.mode == Mode::Replace && ["pgn", "fen"].contains(&&*self.kind);
        if holds_games && Collection::new(vec![self.path.clone()]).flatten().nth(written).is_some()
        {
            let error = Error::new(format!(
                "{} holds several games, which one game would replace",
                self.path.display()
            ));
            return Err(error.hint("`append` adds to it; or save under another name"));
        }
        Ok(())
    }

    /// A CSV file that is added to has its heading already, and it must be the same.
    fn without_heading<'a>(&self, first: &'a str) -> Result<&'a str> {
        let old = if self.mode == Mode::Append && self.kind == "csv" {
            self.ends()?.0
        } else {
            Vec::new()
        };
        match (text::lines(&text::decode(&old)).next(), first.split_once('\n')) {
            (Some(old), Some((heading, row))) if old == heading => Ok(row),
            (Some(_), Some((heading, _))) => {
                bail!("{} does not have the columns {heading}", self.path.display())
            }
            _ => Ok(first),
        }
    }

    fn draw(&self, scene: &Scene, look: Look) -> Result<()> {
        scene.check_picture_size()?;
        let bytes =
            if self.kind == "png" { scene.to_png(look)? } else { scene.to_svg(look).into_bytes() };
        self.write(|out| Ok(out.write_all(&bytes)?))
    }
}

fn save_game(context: &mut Context, args: &mut Args) -> Result<()> {
    let session = &*context.session;
    let (target, game, settings) =
        (Target::new(session, args, &GAME_KINDS)?, session.view.to_game()?, &session.settings);
    match target.kind.as_str() {
        "txt" => {
            let rows = Scene::Board(Diagram::of(*game.position()))
                .to_text(Look::default(), Surface::PLAIN);
            target.write_text(&format!("{rows}\n{}", fen::write(game.position())))
        }
        "fen" => {
            target.ensure_no_collection_lost(1)?;
            target.write_text(&format::fen_line(&session.view)?)
        }
        "pgn" => {
            let text = pgn::write(&game)?;
            target.ensure_no_collection_lost(
                text.lines().filter(|line| line.starts_with("[Event ")).count(),
            )?;
            target.write_text(&format!("{text}\n"))
        }
        "chs" => target.write_text(&script::write(&game, settings.rules)),
        "gif" => {
            let main_line =
                std::iter::successors(Some(game.at_start()), |game| game.branches().next());
            let frames = main_line.map(|game| Scene::Board(lesson::diagram(&game, settings.below)));
            target.write(|out| draw::write_gif(frames, settings.look, out))
        }
        "html" => bail!("pages are not written yet"),
        _ => target.draw(&Scene::Board(diagram(session)?), settings.look),
    }
}

fn save_items(context: &mut Context, items: Stream, args: &mut Args) -> Result<()> {
    let target = Target::new(context.session, args, &ITEM_KINDS)?;
    let Some((_, format)) = Format::NAMED.into_iter().find(|(kind, _)| *kind == target.kind) else {
        return target.draw(&*scene(items)?, context.session.settings.look);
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
fn scene(items: Stream) -> Result<std::sync::Arc<Scene>> {
    let mut table: Option<Tabulator> = None;
    for item in items {
        let item = item?;
        match (format::row(&item)?, item) {
            (_, Value::Picture(scene)) if table.is_none() => return Ok(scene),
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
    table
        .map(|table| Scene::Table(table.table).into())
        .ok_or_else(|| Error::new("there is nothing to draw"))
}
