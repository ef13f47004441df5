//! The command that writes the indexes of collections.

use std::path::Path;

use super::files::paths;
use crate::base::{Result, text};
use crate::event::{Event, Frontend};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Context, Session};
use crate::stream::index::{self, IndexBuilder};

pub const COMMANDS: &[Command] = &[Command {
    name: "index",
    params: &[FILE.repeated()],
    summary: "Write FILE.chsi beside a collection, from which `games` and `load` give the same answers sooner",
    example: "e4 e5; save club.pgn; index club.pgn; games club.pgn | map ply",
    body: Body::Act(index),
    ..Command::PURE
}];

fn index(context: &mut Context, args: &mut Args) -> Result<()> {
    paths(context.session, args)?
        .iter()
        .try_for_each(|path| write(context.session, context.frontend, path))
}

/// Indexes one collection, and says so.
pub fn write(session: &Session, frontend: &mut dyn Frontend, path: &Path) -> Result<()> {
    let builder = IndexBuilder::new(path)?;
    frontend.follow(&builder.progress);
    let games = text::plural(builder.write(session.settings.threads())?, "game");
    let mut notes = builder.notices.take();
    notes.push(format!("indexed {games} in {}", index::path_of(path).display()));
    notes.into_iter().try_for_each(|note| frontend.emit(Event::Note(note), session.settings.look))
}
