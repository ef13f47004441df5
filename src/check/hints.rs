//! What to say of a name that means nothing where it stands.

use crate::base::{Error, Span, text};
use crate::chess::{Role, words};
use crate::commands;
use crate::notation::moves;
use crate::reach::Named;
use crate::runtime::ops::Field;
use crate::runtime::{Body, Command, Workspace};
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::{DESCENDING, REVERSED, python_range, word};

/// What newcomers try, and what they are after.
const GUESSES: &[(&[&str], &str)] = &[
    (&["board", "display", "view", "diagram"], "`show` draws the board"),
    (&["draw"], "`show` draws the board, and `1/2-1/2` ends the game in a draw"),
    (
        &["level", "easy", "easier", "hard", "harder"],
        "`computer 1` is the easiest, and `computer 8` the hardest",
    ),
    (&["new", "start", "restart", "newgame", "again", "rematch"], "`reset` starts a new game"),
    (&["q", "bye", "stop", "close"], "`quit` leaves, as does Ctrl-D"),
    (&["suggest", "analyze"], "`best` asks an engine for a move, and `analyse` for several"),
    (&["takeback", "unmove"], "`undo` takes back a move"),
    (&["open"], "`load FILE` opens a game, and `read FILE` gives the data in a file"),
    (
        &["import", "require", "include"],
        "`load FILE.chs` brings in a script; all the commands are there already",
    ),
    (
        &["write", "export"],
        "`save FILE` writes the game; in the shell, `chs export` writes a lesson",
    ),
    (&["chs", "present", "replay", "ls", "cd"], "that is for the shell: Ctrl-D goes back to it"),
    (&["run", "source"], "`load FILE.chs` runs a script"),
    (&["elo"], "ratings are `rating white` and `rating black`, or `tag WhiteElo`"),
    (&["player"], "`side NAME` gives a player's colour, and `tag White` a name"),
    (&["lesson", "lessons", "tutorial", "teach"], "`learn` lists the lessons"),
    (&["castle"], "castling is written `O-O` or `O-O-O`"),
    (&["len", "size"], "`length VALUE` measures a text, list or map"),
    (&["range"], "a range is written `1..10`, and has both its ends"),
    (&["random", "choice", "randint"], "`$list | pick` takes a random item, as in `1..6 | pick`"),
    (&["echo", "puts", "println", "printf"], "`print` shows a value"),
    (&["filter", "select"], "`| where TEST` keeps some items"),
    (&["dedupe", "dedup", "distinct", "uniq"], "`| unique` drops the duplicates"),
    (&["groupby"], "`| group KEY` gathers the items by a key, and `| tally KEY` counts them"),
    (&DESCENDING, REVERSED),
    (
        &["startswith", "starts_with", "endswith", "ends_with"],
        "`regex TEXT '^Ka'` looks at the start of a text, and `regex TEXT 'ov$'` at its end",
    ),
    (&["ord", "chr"], "look letters up in a text or a map: `\"abcdefgh\"[2]` is c"),
    (&["threat", "why"], "`hint` helps, and `analyse` shows what an engine sees"),
    (&["sorted"], "write `$list | sort`"),
    (&["reversed"], "write `$list | reverse`"),
    (&["enumerate"], "write `for [i, item] in $list | numbered { … }`"),
    (&["str"], "a value goes into text as in \"$n\""),
    (&["int"], "text that spells a number counts as one already, and `floor` rounds down"),
    (&["float"], "text that spells a number counts as one already"),
    (&["dict"], "a map is written `{}` or `{name: 1}`"),
    (&["pow"], "a power is written with `^`"),
    (&["mod"], "a remainder is written with `%`"),
    (&["log"], "`ln` is the natural logarithm"),
    (&["null", "nil"], "write `none`"),
    (&["pass"], "a block may be empty, and the move that passes is `--`"),
    (&["raise", "throw"], "`fail TEXT` stops with an error"),
    (&["del"], "`without MAP KEY` gives a map less one key"),
];

const TAGS: [&str; 8] =
    ["Event", "Site", "Date", "Round", "WhiteElo", "BlackElo", "TimeControl", "Termination"];

/// Suggestions come from this many names at most, so that they stay quick.
const MOST_COMPARED: usize = 1000;

/// For a name with no arguments, which may be that of something to be read.
fn fact(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    if let Some(tag) = TAGS.iter().find(|tag| tag.eq_ignore_ascii_case(&name)) {
        return Some(format!("a game's tag is read with `tag {tag}`"));
    }
    let is_field = Field::built_in().any(|own| own == name);
    is_field.then(|| format!("that is a field of a move: `$it.{name}` or `lastmove.{name}`"))
}

fn guess(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    GUESSES.iter().find(|(tries, _)| tries.contains(&&*name)).map(|&(_, hint)| hint.into())
}

/// A colour, a square, or a piece's letter or name.
pub fn stands_for_itself(word: &str) -> bool {
    words::parse_colour(word).is_some()
        || moves::parse_square(word).is_some()
        || word.parse().ok().and_then(words::parse_man).is_some()
        || Named::find(word).is_some()
}

/// For such a word as a whole statement.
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
    let hint = match text::closest(name, known.take(MOST_COMPARED)) {
        _ if name == Workspace::LAST_RESULT => {
            "`$_` is the last result, at the prompt only".to_owned()
        }
        _ if name == "it" => {
            "`$it` is the item inside a stage such as `where`, `map` or `sort`".to_owned()
        }
        Some(likely) => format!("did you mean `${likely}`?"),
        None => format!("declare it first: `let {name} = …`"),
    };
    Error::new(format!("there is no variable `${name}`")).hint(hint)
}

pub fn bare_variable(name: &str) -> Error {
    Error::new(format!("there is no command `{name}`"))
        .hint(format!("the variable is written `${name}`"))
}

/// For the name of a command or function, as an argument that may be any text.
pub fn bare_command(word: &str) -> Error {
    Error::new(format!("`{word}` could be its value or just the word"))
        .hint(format!("write `({word})` or `\"{word}\"`"))
}

/// For the name of a column of `$it`. As a command it would quietly read the session's game.
pub fn bare_column(name: &str) -> Error {
    let takes_nothing = |usage: &Command| !usage.is_stage() && usage.accepts(0);
    let (meaning, spelling) = match commands::called(name).any(takes_nothing) {
        true => ("the command", format!("{name}()")),
        false => ("just the word", format!("\"{name}\"")),
    };
    Error::new(format!("`{name}` could be the column or {meaning}"))
        .hint(format!("write `$it.{name}` for the column, or else `{spelling}`"))
}

/// For `sort points` and `sort "points"`, which would give every row the same key.
pub fn column_as_key(name: &str) -> Error {
    let is_bare = word::is_name(name);
    let part = if is_bare { format!(".{name}") } else { format!("[{}]", text::quoted(name)) };
    Error::new(format!("`{name}` is the name of a column, and not its value"))
        .hint(format!("write `$it{part}`"))
}

/// For a `call` that starts with this name, and has so many arguments.
pub fn command<'a>(
    name: &str,
    call: &str,
    given: usize,
    functions: impl Iterator<Item = &'a str>,
) -> Error {
    if let Some(command) = commands::called(name).next() {
        return out_of_place(name, command);
    }
    // Its span takes in any brackets round it.
    let mut call = call;
    while let Some(inner) = call.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        call = inner.trim();
    }
    let shown = text::abridged(name, 40);
    let is_like_move = name.len() <= 5 && name.ends_with(|c: char| c.is_ascii_digit());
    let hint = if name.eq_ignore_ascii_case("move") {
        format!("a move needs no command: `{}`", meant_move(call))
    } else if let Some(written) = spelled_out(call) {
        format!("that move is written `{written}`")
    } else if moves::parse(name).is_some() {
        format!("as a value, a move goes in quotes: \"{name}\"")
    } else if let [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9'] = name.as_bytes() {
        format!("an ECO code goes in quotes: \"{name}\"")
    } else if let Some(hint) = phrase(call).or_else(|| guess(name)) {
        hint
    } else if let Some(hint) =
        fact(name).filter(|_| given == 0).or_else(|| likely(name, given, functions))
    {
        hint
    } else if is_like_move {
        return Error::new(format!("there is no move or command `{shown}`"))
            .hint("squares run from a1 to h8, and moves look like Nf3, exd5, O-O or e2-e4");
    } else {
        "`help` lists the commands; text goes in \"quotes\"".to_owned()
    };
    Error::new(format!("there is no command `{shown}`")).hint(hint)
}

/// For `tag White == rival`, where text is likelier to be meant than a command.
pub fn compared_word<'a>(name: &str, functions: impl Iterator<Item = &'a str>) -> Error {
    let other =
        likely(name, 0, functions).map_or(String::new(), |question| format!("; or {question}"));
    Error::new(format!("there is no command `{name}`"))
        .hint(format!("text goes in quotes: \"{name}\"{other}"))
}

/// A command or function that `name` is a slip for, and that could have these arguments.
fn likely<'a>(
    name: &str,
    given: usize,
    functions: impl Iterator<Item = &'a str>,
) -> Option<String> {
    let fitting = commands::all().filter(|command| !command.is_stage() && command.accepts(given));
    let commands = fitting.map(|command| -> &str { command.name });
    slip_for(name, commands.chain(functions.take(MOST_COMPARED)))
}

/// Short words are so close together that one with another letter is more likely another word.
fn slip_for<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    let word = text::abridged(word, 40).to_lowercase();
    let is_slip = |name: &&str| {
        let name = name.to_lowercase();
        let has_its_letters = || word.chars().all(|letter| name.contains(letter));
        match (word.chars().count(), strsim::osa_distance(&word, &name)) {
            (..=4, 1) => has_its_letters(),
            (5.., 1) | (8.., 2) => true,
            _ => false,
        }
    };
    text::did_you_mean(
        &word,
        names.filter(|name| name.len().abs_diff(word.len()) <= 2).filter(is_slip),
    )
}

/// For a call that is a phrase of English or of Python.
fn phrase(call: &str) -> Option<String> {
    let words = Vec::from_iter(call.split_whitespace().take(3).map(str::to_lowercase));
    Some(match &Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["take" | "go", "back", ..] => {
            "`undo` takes back a move, and `back` steps back over one".into()
        }
        ["give", "up", ..] => "`resign` gives up the game".into(),
        ["who", "is", "winning"] => "`score` counts the men, and `eval` asks an engine".into(),
        ["how" | "what", _, ..] => "`learn` teaches the game, and `help` shows what to type".into(),
        ["from", _, "import"] => return guess("import"),
        _ if let Some(text) = call.strip_prefix("f\"") => {
            // A name needs brackets only where a letter or a field might seem to follow it.
            let needs_brackets = text
                .split('}')
                .skip(1)
                .any(|after| after.starts_with(|c| word::is_name_char(c) || c == '.'));
            let (open, close) = if needs_brackets { ("$($", ")") } else { ("$", "") };
            let text = text.replace('{', open).replace('}', close);
            let is_plain = call.split('{').skip(1).all(|part| {
                part.split_once('}').is_some_and(|(name, _)| name.chars().all(word::is_name_char))
            });
            match is_plain {
                true => format!("text holds values without an `f`: \"{text}"),
                false => "text holds values without an `f`, as in \"$name has $($n + 1)\"".into(),
            }
        }
        _ if let Some(range) = python_range(call) => {
            format!("write `{range}`: a range has both its ends")
        }
        _ => return None,
    })
}

/// For a function whose value is used, though it has none.
pub fn no_value(name: &str) -> Error {
    Error::new(format!("`{name}` gives no value"))
        .hint("a function gives one with `return VALUE`; a value on its own is only shown")
}

fn out_of_place(name: &str, command: &Command) -> Error {
    match command.body {
        Body::Keyword => Error::new(format!("`{name}` starts a statement, and cannot stand here")),
        _ => Error::new(format!("`{name}` is a stage, and needs items piped in"))
            .hint(format!("as in `{}`", command.example)),
    }
}

/// What `move e2 e4`, `move e2 to e4` or `move Nf3` is after.
fn meant_move(call: &str) -> String {
    match Vec::from_iter(call.split_whitespace().skip(1))[..] {
        [from, to] | [from, "to", to] if moves::parse_square(from).is_some() => {
            format!("{from}-{to}")
        }
        [only] if moves::parse(only).is_some() => only.to_owned(),
        _ => "Nf3".to_owned(),
    }
}

/// `Nf3` for `knight f3` or `knight to f3`.
fn spelled_out(call: &str) -> Option<String> {
    let mut parts = call.split_whitespace();
    let (name, square) = (parts.next()?, moves::parse_square(parts.last()?)?);
    match Role::ALL.into_iter().find(|&role| words::role(role).eq_ignore_ascii_case(name))? {
        Role::Pawn => Some(square.to_string()),
        role => Some(format!("{}{square}", role.upper_char())),
    }
}

/// For a file's name as a whole statement, such as `forks.chs`.
pub fn lone_file(statement: &str) -> Option<Error> {
    let (stem, extension) = statement.rsplit_once('.')?;
    let is_name = stem.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    (is_name && ["chs", "pgn", "fen", "epd", "txt"].contains(&extension)).then(|| {
        Error::new(format!("`{statement}` on its own is no command"))
            .hint(format!("`load {statement}` opens that file"))
    })
}

/// For the arguments of `load my games.pgn`.
pub fn spaced_path(arguments: &[&str]) -> Option<Error> {
    let name = &arguments[..=arguments.iter().position(|word| word.contains('.'))?];
    (name.len() > 1 && !name.iter().any(|word| word.starts_with(['"', '\'', '$', '(']))).then(
        || {
            Error::new("a space ends the name of the file")
                .hint(format!("put the name in quotes: {}", text::quoted(&name.join(" "))))
        },
    )
}

/// For when a command that is used as a stage refuses what is piped to it.
pub fn piped(command: &Command) -> Option<String> {
    let edits = command.body.changes_game().then(|| for_each_game(&format!("{} …", command.name)));
    command.if_piped.map(str::to_owned).or(edits)
}

fn for_each_game(edit: &str) -> String {
    format!("to do it to each game, write `| edit {{ {edit} }}`")
}

/// For the key of `sort tag Date desc`, which would be whole without its last word.
pub fn descending(key: &Expr, is_column: impl Fn(&str) -> bool) -> Option<(Error, Span)> {
    let ExprKind::Call(name, arguments) = &key.kind else { return None };
    let (last, others) = arguments.split_last()?;
    let ExprKind::Word(word) = &last.kind else { return None };
    let is_whole = || {
        is_column(&name.text)
            || commands::called(&name.text).any(|usage| usage.accepts(others.len()))
    };
    (word::is_among(word, &DESCENDING) && is_whole())
        .then(|| (Error::new(format!("`{word}` is no part of a key")).hint(REVERSED), last.span))
}

pub fn stage(name: &str, is_callable: bool) -> Error {
    let acts = |command: &Command| matches!(command.body, Body::Act(_));
    let stages = commands::all().filter(|command| command.is_stage()).map(|command| command.name);
    let hint = if commands::called(name).any(|command| command.body.changes_game()) {
        for_each_game(name)
    } else if commands::called(name).next().is_some_and(acts) {
        format!("to do it for each item, write `for item in … {{ {name} }}`")
    } else if is_callable {
        format!("to apply it to each item, write `| map {name}`; `$it` is the item")
    } else if word::is_among(name, &["head", "take", "limit"]) {
        "`| first N` keeps the first few".to_owned()
    } else if word::is_among(name, &["len", "size"]) {
        "`| count` counts the items".to_owned()
    } else {
        let likely = guess(name).or_else(|| slip_for(name, stages));
        likely.unwrap_or("`help stages` lists them".to_owned())
    };
    Error::new(format!("there is no stage `{name}`")).hint(hint)
}

/// The hint for a faulty `say` or `title`, if it is followed by plain words.
pub fn unquoted_prose(statement: &str) -> Option<String> {
    let (keyword, words) = statement.split_once(' ')?;
    let speaks = commands::called(keyword).flat_map(|usage| usage.params).any(|own| own.is_prose());
    let is_plain = !words.contains(['$', '"', '“', '|']) && !words.starts_with(['\'', '(']);
    (speaks && is_plain).then(|| format!("put text in quotes: \"{}\"", words.trim()))
}
