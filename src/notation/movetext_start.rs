//! Telling movetext from the other statements of a script, by how it starts.

use super::letters::Letters;
use super::lex::{self, skip_space};
use super::outcome::Outcome;
use super::tag;
use super::token::{Token, token};

/// Whether a statement that starts so is movetext, or would be in another language's letters.
pub fn starts_in_any_letters(input: &[u8]) -> bool {
    starts(input) || Letters::ANY.read_move(input).is_some()
}

/// Whether a statement that starts so is movetext.
pub fn starts(input: &[u8]) -> bool {
    let is_move = |input| {
        matches!(token(input), Ok((_, Token::Move(_)))) || Letters::ANY.read_move(input).is_some()
    };
    let Ok((rest, first)) = token(input) else { return input.starts_with(b"{") };
    let written = &input[..input.len() - rest.len()];
    match first {
        Token::Move(_) | Token::Comment(_) => true,
        // `1 - 0`, `1/2` and `1-1` are sums.
        Token::Result(Outcome::Unknown) => written == b"*",
        Token::Result(_) => !written.contains(&b' ') && written != b"1/2",
        Token::Tag(_) => tag::is_certain(input),
        Token::Glyph(_) => input.starts_with(b"$"),
        // `3.25` and `1..10` are not move numbers.
        Token::Number(_) => {
            let (dots, rest) = rest.split_at(rest.iter().take_while(|&&byte| byte == b'.').count());
            let is_range = written.iter().chain(dots).filter(|&&byte| byte == b'.').count() == 2;
            let next = rest.trim_ascii_start();
            is_move(next) || !is_range && !rest.first().is_some_and(u8::is_ascii_digit)
        }
        Token::Open => {
            let inner = skip_space(rest);
            let is_lead = matches!(token(inner), Ok((_, Token::Number(_) | Token::Comment(_))));
            is_move(inner) || is_lead && starts(inner)
        }
        Token::Filler => lex::forum_mark(input).is_ok(),
        Token::Close => false,
    }
}
