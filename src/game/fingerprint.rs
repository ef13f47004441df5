//! What makes two games the same game.

use super::{View, pgn};
use crate::base::{ErrorKind, Result, text};
use crate::chess::{Position, Step};
use crate::notation::{OddResult, fen};

const ESSENTIAL_TAGS: [&str; 4] = ["White", "Black", "Date", "Round"];

/// Who played when, with what result, from where, and the moves, in a few letters each. A game
/// with no players, or that cannot be played, has only its text to go by.
pub fn of(game: &View) -> Result<String> {
    or_text(game, || {
        let Some(mut print) = of_play(game)? else { return Ok(None) };
        for detail in details(game)? {
            print.extend(["\n", detail.as_deref().unwrap_or_default()]);
        }
        Ok(Some(print))
    })
}

/// The same without the time of day and any forfeit, which a copy may have lost.
pub fn essentials(game: &View) -> Result<String> {
    or_text(game, || of_play(game))
}

/// What that leaves out, where the game has it.
pub(super) fn details(game: &View) -> Result<[Option<String>; 3]> {
    let told = |name| {
        let mut print = String::new();
        add_tags(game, &[name], &mut print).map(|()| (print != "\n").then_some(print))
    };
    let points = |odd: OddResult| odd.half_points.map(|halves| halves.to_string()).concat();
    Ok([told("UTCDate")?, told("UTCTime")?, game.odd_result()?.map(points)])
}

fn or_text(game: &View, print: impl FnOnce() -> Result<Option<String>>) -> Result<String> {
    match print() {
        Ok(Some(print)) => Ok(print),
        Err(error) if error.kind() != ErrorKind::FaultyGame => Err(error),
        _ => match game.record() {
            Some(record) => Ok(format!("\0{}", record.as_written()?.trim())),
            None => Ok(format!("\0{}", pgn::write(&game.to_game()?)?)),
        },
    }
}

fn add_tags(game: &View, names: &[&str], print: &mut String) -> Result<()> {
    for name in names {
        let value = game.tag(name)?;
        let known = value.as_ref().map(|value| value.as_str().trim());
        let known = known.filter(|&date| date != "????.??.??").unwrap_or_default();
        print.extend([&*text::composed(known), "\n"]);
    }
    Ok(())
}

fn of_play(game: &View) -> Result<Option<String>> {
    let mut print = String::with_capacity(256);
    add_tags(game, &ESSENTIAL_TAGS, &mut print)?;
    if print.starts_with("\n\n") {
        return Ok(None);
    }
    print += game.outcome()?.as_str();
    let mut line = game.at_start()?;
    if *line.position()? != Position::START {
        print += &fen::write(line.position()?);
    }
    line.advance(|position, step| {
        match step {
            Step::Move(m) => {
                print.extend([m.from, m.to].map(|square| char::from(b'0' + square as u8)));
                print.extend(m.promotion.map(|role| char::from(role as u8)));
            }
            Step::Edit(_) => print += &fen::write(position),
        }
        false
    })?;
    Ok(Some(print))
}
