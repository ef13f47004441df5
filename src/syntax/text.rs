//! Quoted text, with its escapes and the values put into it.

use nom::Parser;
use nom::character::complete::anychar;
use nom::combinator::map_opt;

use super::ast::{Expr, ExprKind};
use super::grammar::{Grammar, Parsed};
use super::word;

impl<'a> Grammar<'a> {
    pub(super) fn text(self, input: &'a str) -> Parsed<'a, Expr> {
        let (mut rest, (closers, is_active)) = map_opt(anychar, word::quote).parse(input)?;
        let (mut parts, mut letters) = (Vec::new(), String::new());
        let literal = |letters: &str, rest| Expr {
            kind: ExprKind::Text(letters.into()),
            span: self.span(input, rest),
        };
        loop {
            let mut chars = rest.chars();
            let letter = chars.next().ok_or_else(|| self.unclosed(input))?;
            let after = chars.as_str();
            rest = match (letter, chars.next().and_then(escaped)) {
                _ if closers.contains(&letter) => break rest = after,
                ('\\', Some(meant)) if is_active => {
                    letters.push(meant);
                    chars.as_str()
                }
                ('$', _) if is_active && (after.starts_with('(') || word::name(after).is_ok()) => {
                    let (after, value) = if after.starts_with('(') {
                        self.group(after)
                    } else {
                        self.variable(rest)
                    }?;
                    parts.extend((!letters.is_empty()).then(|| literal(&letters, rest)));
                    parts.push(value);
                    letters.clear();
                    after
                }
                // A script means the same whatever its line ends.
                ('\r', _) => {
                    letters.push('\n');
                    after.strip_prefix('\n').unwrap_or(after)
                }
                _ => {
                    letters.push(letter);
                    after
                }
            };
        }
        let last = literal(&letters, rest);
        if parts.is_empty() {
            return Ok((rest, last));
        }
        parts.extend((!letters.is_empty()).then_some(last));
        Ok((rest, Expr { kind: ExprKind::Template(parts), span: self.span(input, rest) }))
    }
}

/// What a backslash makes of the character after it, if anything.
fn escaped(letter: char) -> Option<char> {
    match letter {
        'n' => Some('\n'),
        't' => Some('\t'),
        '"' | '\\' | '$' => Some(letter),
        _ => None,
    }
}
