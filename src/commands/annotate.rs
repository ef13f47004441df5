//! Commands that write on a game: its tags, comments, glyphs, arrows and marks.

use std::borrow::Cow;

use crate::base::{Error, Result, bail, limit};
use crate::chess::Bitboard;
use crate::game::Notes;
use crate::notation::fen::Variant;
use crate::notation::{Content, Glyph, OddResult, Outcome, Shape, Tint};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Param, Parameter, Session, Value};

const TINT: Parameter = word(&["green", "red", "blue", "yellow"]).optional();

pub const COMMANDS: &[Command] = &[
    Command {
        name: "tag",
        params: &[TAG, VALUE],
        summary: "Set a tag; `none` removes it",
        example: "tag Event \"Club night\"; tag Event",
        body: Body::Edit(set_tag),
        ..Command::USUAL
    },
    Command {
        name: "comment",
        params: &[TEXT],
        summary: "Add to the comment on this position; `none` removes its text",
        example: "e4; comment \"Best by test.\"; pgn",
        body: Body::Edit(comment),
        ..Command::USUAL
    },
    Command {
        name: "comment",
        params: &[TEXT, word(&["before"])],
        summary: "The same for the comment that introduces this move",
        example: "e4; back; d4; comment \"Also good is\" before; pgn",
        body: Body::Edit(comment),
        ..Command::USUAL
    },
    Command {
        name: "glyph",
        params: &[VALUE.named("SIGN")],
        summary: "Judge this move, as in `!?`, or its position, as in `+-`, in place of an earlier verdict; `none` removes all",
        example: "f3?!; glyph \"?\"; glyph \"=+\"; pgn",
        body: Body::Edit(glyph),
        ..Command::USUAL
    },
    Command {
        name: "arrow",
        params: &[SQUARES, SQUARES, TINT],
        summary: "Draw an arrow on this position; lists of squares work",
        example: "arrow g1 f3 red; show",
        body: Body::Edit(|session, args| {
            let (origins, targets): (Bitboard, Bitboard) = (args.take()?, args.take()?);
            let tint = args.maybe()?.unwrap_or_default();
            let arrows = |from| targets.into_iter().map(move |to| Shape::between(from, to, tint));
            annotate(session, "the arrow", |notes| notes.draw(origins.into_iter().flat_map(arrows)))
        }),
        ..Command::USUAL
    },
    Command {
        name: "mark",
        params: &[SQUARES.repeated(), TINT],
        summary: "Mark squares of this position; lists of squares work",
        example: "mark (attacks g1) blue; show",
        body: Body::Edit(mark),
        ..Command::USUAL
    },
];

fn annotate(
    session: &mut Session,
    what: &'static str,
    write: impl FnOnce(&mut Notes),
) -> Result<()> {
    session.change(what, |game| {
        write(game.notes_mut());
        Ok(())
    })
}

fn set_tag(session: &mut Session, args: &mut Args) -> Result<()> {
    let name: Cow<str> = args.take()?;
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_';
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_allowed) {
        let error = Error::new("a tag's name is a letter and then letters, digits or `_`");
        // One that a file brought can still be removed.
        if session.view.tag(&name)?.is_none() || !matches!(args.peek(), Some(Value::None)) {
            return Err(args.blame(error));
        }
    }
    let value = args.take::<Option<Cow<str>>>()?;
    let value = value.map(|value| fit_tag(&name, value)).transpose().map_err(|e| args.blame(e))?;
    session.change("the tag", |game| {
        let earlier = game.clone();
        game.tags.restate(&name, value.as_deref());
        game.ensure_true_result(&earlier)
    })
}

/// The value as it is kept, unless a saved game could not be read back with it.
fn fit_tag<'a>(name: &str, value: Cow<'a, str>) -> Result<Cow<'a, str>> {
    match name.to_ascii_lowercase().as_str() {
        "fen" => {
            Err(Error::new("the FEN tag follows from the game")
                .hint("`setup` starts from a position"))
        }
        "variant" => Variant::parse(&value).map(|_| value),
        "result" => match Outcome::parse(&value) {
            _ if OddResult::parse(&value).is_some() => Ok(value),
            Some(outcome) => Ok(outcome.as_str().into()),
            None => {
                Err(Value::from(&*value).is_not("1-0, 0-1, 1/2-1/2, * or a forfeit such as +/-"))
            }
        },
        _ => Ok(value),
    }
}

fn comment(session: &mut Session, args: &mut Args) -> Result<()> {
    let (text, is_before) = (args.take::<Option<Cow<str>>>()?, args.flag("before")?);
    session.change("the comment", |game| {
        if is_before && game.step().is_none() {
            bail!("no move led here");
        }
        let Notes { before, after, .. } = game.notes_mut();
        if text.is_none() {
            before.retain(|content| content != Content::Words);
        }
        let comment = if is_before { before } else { after };
        match text {
            Some(_) if comment.len() >= limit::COMMENTS => {
                bail!("a position cannot have more than {} comments", limit::COMMENTS)
            }
            Some(text) => comment.say(&text),
            None => comment.retain(|content| content != Content::Words),
        }
        Ok(())
    })
}

impl Param<'_> for Glyph {
    fn read(value: &Value) -> Result<Glyph> {
        let text = value.to_text()?;
        Glyph::parse(&text).or_else(|| text.parse().ok().map(Glyph)).ok_or_else(|| {
            value
                .is_not("a glyph")
                .hint("such as \"!\", \"?!\", \"+-\", \"=\" or a number up to 255")
        })
    }
}

fn glyph(session: &mut Session, args: &mut Args) -> Result<()> {
    let glyph: Option<Glyph> = args.take()?;
    if glyph.is_some() && session.view.step()?.is_none() {
        bail!("a glyph follows a move, and no move led here");
    }
    annotate(session, "the glyph", |notes| match glyph {
        Some(glyph) => notes.set_glyph(glyph),
        None => notes.glyphs.clear(),
    })
}

fn mark(session: &mut Session, args: &mut Args) -> Result<()> {
    let mut squares: Bitboard = args.take()?;
    while args.peek().is_some_and(|next| next.as_text().is_none_or(|word| word.len() <= 2)) {
        squares |= args.take::<Bitboard>()?;
    }
    let tint: Tint = args.maybe()?.unwrap_or_default();
    args.finish()?;
    let marks = squares.into_iter().map(|square| Shape::Mark { square, tint });
    annotate(session, "the mark", |notes| notes.draw(marks))
}
