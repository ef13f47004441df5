//! What to say of a name that means nothing, or of a command that is called wrongly.

use crate::base::{Error, Span, text};
use crate::chess::words;
use crate::commands::{self, help};
use crate::notation::moves;
use crate::reach::Named;
use crate::runtime::{Body, Command};
use crate::syntax::ast::Name;

/// What newcomers try, and what they are after.
const GUESSES: [(&str, &str); 12] = [
    ("board display draw view diagram", "`show` draws the board"),
    ("new start restart newgame", "`reset` starts a new game"),
    ("q bye stop close", "`quit` leaves, as does Ctrl-D"),
    (
        "hint suggest analyse analyze",
        "`best` asks an engine for a move, `moves` lists the legal ones, and `mate 2` looks for a mate",
    ),
    ("takeback unmove", "`undo` takes back a move"),
    ("open read import", "`load FILE` opens a file"),
    ("write export", "`save FILE` writes the game, and `chs export` a lesson"),
    ("castle", "castling is written `O-O` or `O-O-O`"),
    ("len length size", "`$list | count` counts the items"),
    ("echo puts", "`print` shows a value"),
    ("filter select", "`| where TEST` keeps some items"),
    ("elif elsif", "write `else if`"),
];

fn guess(name: &str) -> Option<String> {
    let is_meant = |names: &str| names.split(' ').any(|guessed| guessed.eq_ignore_ascii_case(name));
    GUESSES.iter().find(|guess| is_meant(guess.0)).map(|guess| guess.1.to_owned())
}

/// A colour, a square, or a piece's letter or name.
pub fn stands_for_itself(word: &str) -> bool {
    words::parse_colour(word).is_some()
        || moves::parse_square(word).is_some()
        || word.parse().ok().and_then(words::parse_man).is_some()
        || Named::find(word).is_some()
}

pub fn lone_word(word: &str) -> Error {
    let usual = match words::parse_colour(word) {
        Some(_) => {
            format!("`turn {word}` gives that side the move, and `flip {word}` puts it below")
        }
        None => format!("a move names its square, as in `Nf3`; or try `reach {word} 2`"),
    };
    Error::new(format!("`{word}` on its own is no command")).hint(guess(word).unwrap_or(usual))
}

pub fn variable<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let hint = match text::closest(name, known.take(1000)) {
        _ if name == "it" => {
            "`$it` is the item inside `where`, `map`, `sort`, `unique` and `tally`".to_owned()
        }
        Some(likely) => format!("did you mean `${likely}`?"),
        None => format!("declare it first: `let {name} = …`"),
    };
    Error::new(format!("there is no variable `${name}`")).hint(hint)
}

/// For the call at `span` in `script`.
pub fn command<'a>(
    name: &Name,
    span: Span,
    script: &str,
    is_variable: bool,
    functions: impl Iterator<Item = &'a str>,
) -> Error {
    let (word, call) = (name.text.as_str(), script.get(span.range()).unwrap_or_default());
    let before = script[..name.span.range().start].trim_end_matches([' ', '\t']);
    let is_after = |keyword: &str| {
        before
            .len()
            .checked_sub(keyword.len())
            .and_then(|at| before.get(at..))
            .is_some_and(|last| last.eq_ignore_ascii_case(keyword))
    };
    let rest: Vec<_> = call.split_whitespace().skip(1).filter(|&word| word != "to").collect();
    if let Some(command) = commands::called(word).next() {
        return match command.body {
            Body::Keyword => {
                Error::new(format!("`{word}` starts a statement, and cannot stand here"))
            }
            _ => Error::new(format!("`{word}` is a stage, and needs items piped in"))
                .hint(format!("as in `{}`", command.example)),
        };
    }
    let known =
        commands::all().map(Command::name).map(|name| -> &str { name }).chain(functions.take(1000));
    let hint = match rest[..] {
        _ if is_variable => format!("the variable is written `${word}`"),
        _ if ["say", "title", "print"].into_iter().any(is_after)
            && text::closest(word, commands::all().map(Command::name))
                .is_none_or(|_| !is_after("print")) =>
        {
            format!("put text in quotes: \"{call}\"")
        }
        [from, to] if word.eq_ignore_ascii_case("move") => {
            format!("a move needs no command: `{from}-{to}`")
        }
        _ if word.eq_ignore_ascii_case("move") => {
            format!("a move needs no command: `{}`", rest.first().unwrap_or(&"e4"))
        }
        _ if moves::parse(word).is_some() => {
            format!("as a value, a move goes in quotes: \"{word}\"")
        }
        _ if is_like_move(word) => {
            "squares run from a1 to h8, and moves look like Nf3, exd5, O-O or e2-e4".to_owned()
        }
        _ => guess(word)
            .or_else(|| text::did_you_mean(word, known))
            .unwrap_or("`help` lists the commands; text goes in \"quotes\"".into()),
    };
    let what = if is_like_move(word) && moves::parse(word).is_none() {
        "move or command"
    } else {
        "command"
    };
    Error::new(format!("there is no {what} `{}`", text::abridged(word, 40))).hint(hint)
}

fn is_like_move(word: &str) -> bool {
    word.len() <= 5 && word.ends_with(|c: char| c.is_ascii_digit())
}

pub fn stage(name: &str, is_callable: bool) -> Error {
    let stages = commands::all().filter(|command| command.is_stage()).map(Command::name);
    let hint = match is_callable {
        true => format!("to apply it to each item, write `| map {name}`; `$it` is the item"),
        false => guess(name)
            .or_else(|| text::did_you_mean(name, stages))
            .unwrap_or("`help stages` lists them".into()),
    };
    Error::new(format!("there is no stage `{name}`")).hint(hint)
}

pub fn arity(function: &str, wanted: usize, given: usize) -> Error {
    Error::new(format!("`{function}` takes {}, not {given}", text::plural(wanted, "argument")))
}

/// For `arguments` that fit none of the `usages`.
pub fn usage(
    name: &str,
    usages: impl Iterator<Item = &'static Command>,
    arguments: &[&str],
) -> Error {
    let usages: Vec<_> = usages.collect();
    let ways =
        text::listed(usages.iter().map(|command| format!("`{}`", help::usage(command))), "or");
    let is_sum = |argument: &&str| {
        argument.starts_with(['-', '+'])
            && usages.iter().any(|command| command.takes(arguments.len() - 1))
    };
    let takes_text = usages.iter().any(|command| {
        command.usage.ends_with("TEXT")
            || command.usage.ends_with("VALUE")
            || command.usage.ends_with("NAME")
    });
    let cause = match arguments.len() {
        0 => format!("`{name}` needs more to go on"),
        count if usages.iter().any(|command| command.takes(count)) => {
            format!("`{name}` does not know `{}`", arguments[0])
        }
        count => format!("`{name}` does not take {}", text::plural(count, "argument")),
    };
    let remark = match arguments {
        [.., last] if is_sum(last) => "; an operator needs a space on both sides",
        [_, _, ..] if takes_text => "; several words go in \"quotes\"",
        _ => "",
    };
    Error::new(cause).hint(format!("write {ways}{remark}"))
}
