//! Hints for habits that come from other languages.

use super::word;

/// What was probably meant, for the text on each side of the place where reading stopped.
pub(super) fn at(before: &str, after: &str) -> Option<&'static str> {
    let mut ahead = after.chars();
    Some(match (before.chars().next_back(), ahead.next()?, ahead.next()) {
        (Some('+' | '-' | '*' | '/' | '%' | '^' | '?' | '&'), '=', _) => {
            "`+=`, `-=`, `*=` and `/=` follow a variable at the start of a statement: `$x += 1`"
        }
        (Some('+'), '+', _) => "write `$x += 1`",
        (Some('*'), '*', _) => "a power is written with `^`",
        (Some('<'), '>', _) => "write `!=`",
        (_, '=', _) => "`==` compares, `let x = …` declares, and `$x = …` assigns",
        (_, '&', _) => "write `and`",
        (_, '|', Some('|')) => "write `or`",
        (_, '!', Some(next)) if !next.is_whitespace() => "write `not`",
        (_, '/', Some('/' | '*')) | (_, '#', _) => "a comment starts with a space and `#`",
        (_, '.', Some('0'..='9')) => "a fraction starts with a digit, as in `0.5`",
        (_, '0'..='9', Some('e')) => "a power of ten is written `10^5`",
        _ if word::name(after).is_ok_and(|(_, name)| matches!(name, "elif" | "elsif")) => {
            "write `else if`"
        }
        _ => return None,
    })
}

/// The same for a `statement` that should have ended before `next`.
pub(super) fn of_statement(statement: &str, next: &str) -> Option<String> {
    let first = word::name(statement).map_or("", |(_, name)| name);
    let hint = match (first, next.chars().next()?) {
        ("function" | "func" | "fn", _) => "a function is written `def name(a, b) { … }`",
        ("elif" | "elsif", _) => "write `else if`",
        ("var" | "const", '=') => "a variable is declared with `let`",
        ("print", '$' | '"' | '0'..='9') => "put a comma between values",
        ("catch", '{') => "a `catch` follows the block of a `try`",
        _ => return None,
    };
    Some(hint.to_owned())
}
