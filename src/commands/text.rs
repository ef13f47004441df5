//! Commands on text. Each gives `none` for `none`, so that a missing tag passes through.

use std::borrow::Cow;
use std::mem::ManuallyDrop;

use regex::Regex;
use unicode_width::UnicodeWidthStr;

use crate::base::{Error, Number, Result, interrupt, text};
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Command, Items, Kind, List, Notation, Param, Parameter, Value, Word,
};

const OF_TEXT: Command = Command { params: &[TEXT], returns: Kind::Text, ..Command::PURE };

pub const COMMANDS: &[Command] = &[
    Command {
        name: "chars",
        returns: Kind::List,
        summary: "The characters of a text, as a list",
        example: "print \"Réti\" | chars",
        body: Body::Read(|_, args| match args.peek().and_then(Value::as_ascii) {
            Some(text) => List::of_ascii(text).map(Value::from),
            None => with_text(args, |text, _| {
                pieces(text.char_indices().map(|(at, c)| &text[at..at + c.len_utf8()]))
            }),
        }),
        ..OF_TEXT
    },
    Command {
        name: "split",
        params: &[TEXT, TEXT.named("AT").optional()],
        returns: Kind::List,
        summary: "The parts of a text between white space, or between each AT",
        example: "print split \"Morphy, Paul\" \", \"",
        body: Body::Read(|_, args| {
            with_text(args, |text, args| match args.maybe()?.map(|Fragment(at)| at) {
                None => {
                    if text
                        .bytes()
                        .fold(true, |is_plain, byte| is_plain & (byte < 128) & (byte != 0x0b))
                    {
                        pieces(text.split_ascii_whitespace())
                    } else {
                        pieces(text.split_whitespace())
                    }
                }
                Some(at) if at.is_empty() => Err(args.blame(
                    Error::new("there is nothing to split at").hint("`chars` gives the characters"),
                )),
                Some(at) if let &[letter] = at.as_bytes() => {
                    let ends = memchr::memchr_iter(letter, text.as_bytes()).chain([text.len()]);
                    pieces(
                        ends.scan(0, |start, end| {
                            Some(&text[std::mem::replace(start, end + 1)..end])
                        }),
                    )
                }
                Some(at) => pieces(text.split(&*at)),
            })
        }),
        ..OF_TEXT
    },
    Command {
        name: "trim",
        summary: "Without the white space at its ends",
        example: "trim \"  Tal \"",
        body: Body::Read(|_, args| match args.peek() {
            Some(Value::Word(word)) => Ok(Value::Word(word.trimmed())),
            _ => with_text(args, |text, _| Ok(text.trim().into())),
        }),
        ..OF_TEXT
    },
    Command {
        name: "upper",
        summary: "In capitals",
        example: "upper \"Réti\"",
        body: Body::Read(|_, args| recased(args, b'a', str::to_uppercase)),
        ..OF_TEXT
    },
    Command {
        name: "lower",
        summary: "In small letters",
        example: "lower \"RNBQ\"",
        body: Body::Read(|_, args| recased(args, b'A', str::to_lowercase)),
        ..OF_TEXT
    },
    Command {
        name: "replace",
        params: &[TEXT, TEXT.named("OLD"), TEXT.named("NEW")],
        summary: "With NEW in the place of each OLD",
        example: "replace \"1858.11.02\" \".\" \"-\"",
        body: Body::Read(|_, args| {
            with_text(args, |text, args| {
                let (Fragment(old), Fragment(new)) = (args.take()?, args.take()?);
                if text.len().saturating_mul(new.len()) >= 1 << 20 {
                    text::ensure_fits(text.matches(&*old).count().saturating_mul(new.len()))?;
                }
                Ok(text.replace(&*old, &new).into())
            })
        }),
        ..OF_TEXT
    },
    Command {
        name: "pad",
        params: &[TEXT, NUMBER.named("WIDTH")],
        summary: "With spaces after it up to that width; a negative one puts them in front",
        example: "print \"[$(pad Tal 6)][$(pad 42 -6)]\"",
        body: Body::Read(|_, args| pad(args)),
        ..OF_TEXT
    },
    Command {
        name: "regex",
        params: &[TEXT, Parameter::parsed::<Regex>("PATTERN")],
        returns: Kind::List,
        summary: "The first match of a regular expression and then its groups, or `none`",
        example: "print regex \"300+3\" '(\\d+)\\+(\\d+)'",
        body: Body::Read(|_, args| {
            with_text(args, |text, args| {
                let Some(groups) = args.parsed::<Regex>()?.captures(text) else {
                    return Ok(Value::None);
                };
                Ok(List::gather(
                    groups.iter().map(|group| Ok(group.map(|group| group.as_str()).into())),
                )?
                .into())
            })
        }),
        ..OF_TEXT
    },
];

impl Notation for Regex {
    fn parse(text: &str) -> Result<Regex> {
        let built = Regex::new(text);
        built.map_err(|error| {
            Error::new(format!(
                "this is no regular expression: {}",
                error.to_string().lines().last().unwrap_or_default().trim_start_matches("error: ")
            ))
            .hint("as in '(\\d+)-(\\d+)', in single quotes")
        })
    }
}

/// A text to work on. A list's own spelling is never what is meant.
struct Fragment<'a>(Cow<'a, str>);

impl<'a> Param<'a> for Fragment<'a> {
    #[inline]
    fn read(value: &'a Value) -> Result<Fragment<'a>> {
        match value {
            Value::List(_) | Value::Map(_) => Err(value.is_not("text")),
            _ => value.to_text().map(Fragment),
        }
    }
}

#[inline(always)]
fn with_text(
    args: &mut Args,
    make: impl FnOnce(&str, &mut Args) -> Result<Value>,
) -> Result<Value> {
    match args.take::<&Value>()? {
        none if none.is_none() => Ok(none.clone()),
        value => {
            let hinted = |error: Error| error.hint("for each item, write `| map COMMAND $it`");
            make(&Fragment::read(value).map_err(|error| args.blame(hinted(error)))?.0, args)
        }
    }
}

#[inline(always)]
fn recased(args: &mut Args, changed: u8, unicode: fn(&str) -> String) -> Result<Value> {
    match args.peek() {
        Some(Value::Word(word)) => Ok(Value::Word(word.recased(changed))),
        Some(Value::Man(man)) => Ok(Value::Word(Word::letter(man.char() as u8).recased(changed))),
        _ => with_text(args, |text, _| Ok(unicode(text).into())),
    }
}

#[inline(always)]
fn pieces<'a>(pieces: impl Iterator<Item = &'a str>) -> Result<Value> {
    let mut items = Items::fit_for([].into_iter(), 8);
    for piece in pieces {
        interrupt::check()?;
        match Word::of(piece.as_bytes()) {
            Some(word) => items.push(&ManuallyDrop::new(Value::Word(word)))?,
            None => items.push_moved(&mut piece.into())?,
        }
    }
    Ok(List::from(items).into())
}

/// Here `none` is an empty cell, so that a table stays in line.
fn pad(args: &mut Args) -> Result<Value> {
    let text = args.take::<Option<Cow<str>>>()?.unwrap_or_default();
    let width = args.take::<&Value>()?.to_whole().map_err(|error| args.blame(error))?;
    let size =
        if let Number::Small(width) = width { width.unsigned_abs() as usize } else { usize::MAX };
    text::ensure_fits(size)?;
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    let spaces = std::iter::repeat_n(
        ' ',
        size.saturating_sub(if is_plain { text.len() } else { text.width() }),
    );
    let mut padded = String::with_capacity(text.len() + spaces.len());
    let before = if width.is_negative() { spaces.len() } else { 0 };
    padded.extend(spaces.clone().take(before));
    padded.push_str(&text);
    padded.extend(spaces.skip(before));
    Ok(padded.into())
}
