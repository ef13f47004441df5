//! Quoted text, with its escapes and the values put into it.

use ecow::EcoString;
use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{anychar, char};
use nom::combinator::{map_opt, opt, peek};
use nom::sequence::preceded;

use super::ast::{Expr, ExprKind, Name};
use super::combinator::name;
use super::input::{Input, Parsed};
use super::trace::Mark;
use super::word;

impl<'a> Input<'a> {
    pub(super) fn text(self) -> Parsed<'a, Expr> {
        let (mut rest, (closers, is_active)) = map_opt(anychar, word::quote).parse(self)?;
        let (mut parts, mut piece) = (Vec::new(), self);
        loop {
            let letters;
            (rest, letters) = rest.letters(closers, is_active);
            if rest.text.is_empty() {
                self.mark(piece.span_to(rest), Mark::OpenText(self.offset()));
                return Err(self.unclosed());
            }
            let is_closed = rest.text.starts_with(closers);
            if is_closed {
                rest = anychar(rest)?.0;
            }
            self.mark(piece.span_to(rest), Mark::Text);
            let (is_blank, span) = (letters.is_empty(), self.span_to(rest));
            let literal = Expr { kind: ExprKind::Text(letters), span };
            if is_closed && parts.is_empty() {
                return Ok((rest, literal));
            }
            parts.extend((!is_blank).then_some(literal));
            if is_closed {
                return Ok((rest, Expr { kind: ExprKind::Template(parts), span }));
            }
            let value;
            (rest, value) = alt((preceded(char('$'), Self::group), Self::inserted)).parse(rest)?;
            parts.push(value);
            piece = rest;
        }
    }

    /// What is meant by the text up to its closing quote, or to a value that is put into it.
    fn letters(self, closers: &[char], is_active: bool) -> (Self, EcoString) {
        let (mut rest, mut letters) = (self.text, EcoString::new());
        loop {
            let is_special = |c| matches!(c, '\\' | '$' | '\r') || closers.contains(&c);
            let (plain, special) = rest.split_at(rest.find(is_special).unwrap_or(rest.len()));
            letters.push_str(plain);
            let (after, first) = word::first_char(special);
            let (meant, after) = match first {
                "\\" if is_active && let Some(meant) = escaped(after) => (meant, &after[1..]),
                "$" if is_active && (after.starts_with('(') || word::name(after).is_ok()) => {
                    return (self.at(special), letters);
                }
                "\\" | "$" => (first, after),
                // A script means the same whatever its line ends.
                "\r" => ("\n", after.strip_prefix('\n').unwrap_or(after)),
                _ => return (self.at(special), letters),
            };
            letters.push_str(meant);
            rest = after;
        }
    }

    /// A variable in a text. What looks like a field after it is only noted.
    fn inserted(self) -> Parsed<'a, Expr> {
        let field = opt(peek(preceded(char('.'), name)));
        let dotted = |(variable, field): (Expr, Option<Name>)| match field {
            Some(field) => {
                let span = variable.span.to(field.span);
                Expr { kind: ExprKind::Dotted(variable.into(), field), span }
            }
            None => variable,
        };
        (Self::variable, field).map(dotted).parse(self)
    }
}

/// What a backslash makes of the character after it, if anything.
fn escaped(after: &str) -> Option<&str> {
    match word::first_char(after).1 {
        "n" => Some("\n"),
        "t" => Some("\t"),
        sign @ ("\"" | "\\" | "$") => Some(sign),
        _ => None,
    }
}
