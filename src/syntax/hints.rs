//! Hints for habits that come from other languages. Each is given only where it is surely right.

use super::lexicon::{Form, Lexicon};
use super::word;

pub const DESCENDING: [&str; 2] = ["desc", "descending"];
pub const REVERSED: &str = "`| sort KEY | reverse` puts the greatest first";

/// What was probably meant, for the text on each side of the place where reading stopped.
pub(super) fn at(before: &str, after: &str) -> Option<String> {
    let line = before.rsplit(['\n', '\r', ';']).next().unwrap_or_default().trim_start();
    date(line, after)
        .or_else(|| python(line, after))
        .or_else(|| sign(line, after).map(String::from))
}

/// The same for a `statement` that should have ended before `next`.
pub(super) fn of_statement(statement: &str, next: &str, lexicon: &dyn Lexicon) -> Option<String> {
    let stage = last_stage(statement);
    let has_key = lexicon.stage_form(stage) == Form::Expression { is_key: true };
    let hint = match (first_name(statement), next.chars().next()?) {
        ("function" | "func" | "fn", _) => "a function is written `def name(a, b) { … }`",
        ("elif" | "elsif", _) => "write `else if`",
        ("except", _) => "write `try { … } catch e { … }`",
        ("catch", '{') => "a `catch` follows the block of a `try`",
        ("var" | "const", '=') => "a variable is declared with `let`",
        ("", '=') if statement.starts_with("[$") && !next.starts_with("==") => {
            "assign to one variable at a time; a swap is `let old = $a; $a = $b; $b = $old`"
        }
        (_, '{')
            if statement
                .split_once('=')
                .is_some_and(|(_, value)| first_name(value.trim()) == "if") =>
        {
            "`if` gives no value; write `let x = 2; if TEST { $x = 1 }`"
        }
        (name, '=')
            if !name.is_empty()
                && statement[name.len()..].starts_with('[')
                && !next.starts_with("==") =>
        {
            return Some(format!(
                "a variable starts with `$` wherever it is used: `${name}[$key] = …`"
            ));
        }
        (_, ',') if has_key => return Some(format!("several keys go in a list: `{stage} [A, B]`")),
        _ if has_key && word::is_among(first_name(next), &DESCENDING) => REVERSED,
        (name, '$' | '"' | '0'..='9') if lexicon.form(name) == Form::Values => {
            "put a comma between values"
        }
        (name, '=') if name == statement && !next.starts_with("==") => {
            return Some(format!(
                "`let {name} = …` declares a variable, and `${name} = …` assigns to it"
            ));
        }
        _ => return None,
    };
    Some(hint.to_owned())
}

fn last_stage(statement: &str) -> &str {
    statement.rsplit_once('|').map_or("", |(_, stage)| first_name(stage.trim_start()))
}

fn first_name(text: &str) -> &str {
    word::name(text).map_or("", |(_, name)| name)
}

/// For `1972.07.11`, which has been read as far as a number goes.
fn date(before: &str, after: &str) -> Option<String> {
    let is_part = |c: char| c.is_ascii_digit() || c == '.' || c == '?';
    let head = &before[before.trim_end_matches(is_part).len()..];
    let whole =
        format!("{head}{}", &after[..after.len() - after.trim_start_matches(is_part).len()]);
    let is_date = !head.is_empty() && whole.split('.').filter(|part| !part.is_empty()).count() == 3;
    let is_date = is_date && !whole.contains("..") && whole.find('.') == Some(4);
    is_date.then(|| format!("a date goes in quotes: \"{whole}\""))
}

fn python(line: &str, after: &str) -> Option<String> {
    let last = line.rsplit('}').next().unwrap_or_default().trim_start();
    let is_header =
        ["if", "else", "while", "for", "def", "try", "catch"].contains(&first_name(last));
    let is_in_index = line.rfind('[') > line.rfind(']');
    let is_key =
        line.rsplit_once("= {").is_some_and(|(_, key)| first_name(key.trim()) == key.trim());
    let method = line.rsplit_once('.').filter(|(_, name)| first_name(name) == *name);
    Some(match (word::first_char(after).1, first_name(after)) {
        (":", _) if is_in_index => "a slice is a range, with both its ends: `$list[1..2]`".into(),
        (":", _) if is_header && !last.contains('{') => {
            let header = counted_loop(last).unwrap_or_else(|| last.trim_end().to_owned());
            format!("a block goes in braces: `{header} {{ … }}`")
        }
        ("]", _) if line.ends_with("..") => {
            "a slice has both its ends, and -1 is the last: `$list[1..-1]`".into()
        }
        ("=", _) if is_key => "a key has a colon after it: `{name: 1}`".into(),
        ("(", _) => {
            let (value, name) = method?;
            let value = &value[value.rfind('$')?..];
            method_call(value, name)?
        }
        (",", _) if last.starts_with("assert(") => "write `assert TEST, \"message\"`".into(),
        (",", _) if first_name(last) == "for" && !last.contains(" in ") => {
            "several names go in square brackets: `for [k, v] in $map { … }`".into()
        }
        (",", _) if first_name(last) == "let" && !last.contains('=') => {
            "several names go in square brackets: `let [a, b] = [1, 2]`".into()
        }
        (_, "is") => "compare with `==` or `!=`, as in `$x == none`".into(),
        (_, "for") if is_in_index => "write a pipeline: `$list | where TEST | map VALUE`".into(),
        (_, "elif" | "elsif") => "write `else if`".into(),
        (_, "except") => "write `catch e { … }`".into(),
        _ => return None,
    })
}

/// `for i in 0..9`, for `for i in range(10)`.
fn counted_loop(header: &str) -> Option<String> {
    let (head, items) = header.split_once(" in ")?;
    Some(format!("{head} in {}", python_range(items.trim())?))
}

/// What Python's `range(10)` or `range(1, n)` is here.
pub fn python_range(call: &str) -> Option<String> {
    let bounds = call.strip_prefix("range(")?.strip_suffix(')')?;
    let (first, end) = bounds.split_once(',').unwrap_or(("0", bounds));
    let term = |text: &str| {
        let bare = text.trim().trim_start_matches('$');
        let is_name = !bare.is_empty() && first_name(bare) == bare;
        if is_name {
            Some(format!("${bare}"))
        } else {
            bare.parse::<i32>().ok().map(|n| n.to_string())
        }
    };
    let (first, end) = (term(first)?, term(end)?);
    Some(match end.parse::<i64>() {
        Ok(end) => format!("{first}..{}", end - 1),
        Err(_) => format!("{first}..{end} - 1"),
    })
}

fn method_call(value: &str, name: &str) -> Option<String> {
    Some(match name {
        "append" | "push" => format!("write `{value} += [ITEM]`"),
        "get" => format!("write `{value}[KEY] ?? DEFAULT`"),
        "items" => format!("write `for [k, v] in {value} {{ … }}`"),
        "strip" => format!("write `trim {value}`"),
        "keys" | "upper" | "lower" | "split" | "length" => format!("write `{name} {value}`"),
        "replace" => format!("write `replace {value} OLD NEW`"),
        "sort" | "reverse" => format!("write `{value} = {value} | {name}`"),
        _ => return None,
    })
}

fn sign(before: &str, after: &str) -> Option<&'static str> {
    let mut ahead = after.chars();
    let touches_value = before.ends_with(|c| word::is_name_char(c) || c == ')' || c == ']');
    Some(match (before.chars().next_back(), ahead.next()?, ahead.next()) {
        (Some('+' | '-' | '*' | '/' | '%' | '^' | '?' | '&'), '=', _) => {
            "`+=`, `-=`, `*=`, `/=`, `//=` and `%=` follow a variable at the start of a statement: `$x += 1`"
        }
        (Some('+'), '+', _) => "write `$x += 1`",
        (Some('*'), '*', _) => "a power is written with `^`",
        (Some('<'), '>', _) => "write `!=`",
        (_, '=', _) => "`==` compares, `let x = …` declares, and `$x = …` assigns",
        (_, '&', Some('&')) => "write `and`",
        (_, '|', Some('|')) => "write `or`",
        (_, '!', Some(next)) if !next.is_whitespace() && !touches_value => "write `not`",
        (_, '/', Some('/' | '*')) | (_, '#', _) => "a comment starts with a space and `#`",
        (_, '.', Some('0'..='9')) if !touches_value => {
            "a fraction starts with a digit, as in `0.5`"
        }
        (_, '0'..='9', Some('e')) => "a power of ten is written `10^5`",
        _ => return None,
    })
}
