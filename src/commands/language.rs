//! The commands that programs need, and the keywords, which are listed here for `help`.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::base::{Error, Number, Result, text};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Context, Kind, Parameter, Session, Value};

const fn syntax(form: &'static str) -> Parameter {
    Parameter::new(Kind::Syntax, form)
}

const fn keyword(
    name: &'static str,
    params: &'static [Parameter],
    summary: &'static str,
    example: &'static str,
) -> Command {
    Command { name, params, summary, example, ..Command::PURE }
}

pub const COMMANDS: &[Command] = &[
    Command {
        name: "print",
        params: &[Parameter::new(Kind::Values, "VALUE").optional().repeated()],
        summary: "Show values, with a space between them",
        example: "print \"a third is\", 1 / 3, [1, 2] + [3]",
        body: Body::Act(|context, args| context.print(spaced(context.session, args)?)),
        ..Command::PURE
    },
    keyword(
        "let",
        &[syntax("NAME = VALUE")],
        "Declare a variable in this block; `$name = …` assigns to it",
        "let n = 2; $n = $n ^ 64; print \"n is $n\"",
    ),
    keyword(
        "if",
        &[syntax("TEST { … } [else { … }]")],
        "Choose; `false`, `none`, `0`, `\"\"`, `[]` and `{}` are false",
        "if check { print \"check\" } else if moves { print \"quiet\" }",
    ),
    keyword(
        "for",
        &[syntax("NAME in ITEMS { … }")],
        "Walk a list, a range or a pipeline",
        "for n in 0..2 { reach b $n }",
    ),
    keyword(
        "while",
        &[syntax("TEST { … }")],
        "Repeat",
        "while ply < 3 { play (moves | first) }; ply",
    ),
    keyword("break", &[], "Leave a loop", "for n in 1..9 { if $n > 2 { break }; print $n }"),
    keyword(
        "continue",
        &[],
        "Go on to a loop's next turn",
        "for n in 1..3 { if $n == 2 { continue }; print $n }",
    ),
    keyword(
        "def",
        &[syntax("NAME(PARAMETERS) { … }")],
        "Define a function, which is called like a command",
        "def twice(n) { return 2 * $n }; twice 12",
    ),
    keyword(
        "return",
        &[syntax("[VALUE]")],
        "Leave a function with a value",
        "def mover() { return turn }; mover",
    ),
    keyword(
        "aside",
        &[syntax("{ … }")],
        "Run a block, then put the game back as it was",
        "aside { e4; ply }; ply",
    ),
    keyword(
        "assert",
        &[syntax("TEST[, TEXT]")],
        "Stop with an error unless the test holds",
        "assert perft 2 == 400, \"twenty moves each\"",
    ),
    keyword(
        "try",
        &[syntax("{ … } catch NAME { … }")],
        "Run the first block, and after an error in it the second, with the message in NAME",
        "try { play Ke2 } catch e { print $e }",
    ),
    Command {
        name: "fail",
        params: &[Parameter::new(Kind::Values, "TEXT").repeated()],
        summary: "Stop with an error, which `try` can catch",
        example: "try { fail \"no moves left\" } catch e { print $e }",
        body: Body::Read(|session, args| Err(Error::new(spaced(session, args)?))),
        ..Command::PURE
    },
    keyword(
        "test",
        &[syntax("TEXT { … }")],
        "A block that `chs test` runs from a fresh game, and a plain run passes over",
        "test \"twenty first moves\" { assert (moves | count) == 20 }",
    ),
    Command {
        name: "input",
        params: &[TEXT.optional()],
        summary: "Read a line; `none` at the end of the input",
        example: "print input",
        body: Body::Ask(input),
        ..Command::PURE
    },
    Command {
        name: "seed",
        params: &[N],
        summary: "Make `pick` repeatable",
        example: "seed 7; 1..100 | pick",
        body: Body::Act(|context, args| {
            let seed = match args.take()? {
                Number::Small(seed) => seed as u64,
                big => {
                    let mut hasher = DefaultHasher::new();
                    big.hash(&mut hasher);
                    hasher.finish()
                }
            };
            context.session.rng.seed(seed);
            Ok(())
        }),
        ..Command::PURE
    },
];

/// All the arguments as text, with a space between them.
pub(super) fn spaced(session: &Session, args: &mut Args) -> Result<String> {
    let (mut line, mut gap) = (String::new(), "");
    while let Some(value) = args.maybe::<&Value>()? {
        let shown = value.in_letters(session.settings.look.letters)?;
        text::append(&mut line, std::mem::replace(&mut gap, " "))?;
        text::append(&mut line, &shown.to_text().map_err(|error| args.blame(error))?)?;
    }
    Ok(line)
}

fn input(context: &mut Context, args: &mut Args) -> Result<Value> {
    let prompt = args.maybe::<Cow<str>>()?.unwrap_or_default();
    Ok(context.frontend.read_line(&prompt)?.into())
}
