//! What move numbers tell. A wrong one is no fault, unless the text then has two legal readings.

use super::glyph::glyph;
use super::lex::skip_space;
use super::move_number::{WrittenNumber, move_number};
use super::moves::written_move;
use super::movetext::{Reader, unclosed};
use super::token::Token;
use crate::base::{Error, Result, Span};
use crate::chess::{Color, Intent, Position, words};

/// Fails if `token`, which `reader` has just read with `position` on the board, shows that
/// something has been lost: the other side's move, or the brace that ends a comment.
#[inline]
pub fn ensure_in_turn(reader: &Reader, token: Token, position: &Position) -> Result<()> {
    match (token, reader.number()) {
        (Token::Move(intent), Some((number, span))) if number.side == Some(!position.turn()) => {
            ensure_own_move(reader, intent, (number, span), position)
        }
        (Token::Comment(comment), _) if comment.contains(&b'{') => {
            ensure_closed(reader, comment, position)
        }
        _ => Ok(()),
    }
}

#[cold]
fn ensure_own_move(
    reader: &Reader,
    intent: Intent,
    (number, span): (WrittenNumber, Span),
    position: &Position,
) -> Result<()> {
    let passed = position.resolve(Intent::Pass).map(|pass| position.after(pass));
    let suits_both = intent != Intent::Pass
        && position.resolve(intent).is_some()
        && passed.is_some_and(|passed| passed.resolve(intent).is_some());
    let before = &reader.context().0[..span.range().start];
    if !suits_both || repeats_whites_number(number, position, before) {
        return Ok(());
    }
    let [own, other] = [position.turn(), !position.turn()].map(words::player);
    let written = String::from_utf8_lossy(reader.written());
    let cause = format!(
        "it is {own}'s move, but this number gives {written} to {other}, who can play it too"
    );
    let hint =
        format!("a move may be missing; if none is, write `{} {written}`", position.move_label());
    Err(Error::new(cause).hint(hint).at(span.to(reader.span())))
}

/// Some write `5. Nc3 5. O-O` for both sides, also where they count from another move than the FEN.
fn repeats_whites_number(number: WrittenNumber, position: &Position, before: &[u8]) -> bool {
    const NEARBY: usize = 1 << 10;
    let is_nearby = || {
        let mut words =
            before[before.len().saturating_sub(NEARBY)..].rsplit(|byte| b" \n\r(".contains(byte));
        words.any(|word| move_number(word).is_ok_and(|(_, earlier)| earlier == number))
    };
    position.turn() == Color::Black
        && match number.value.checked_sub(position.move_number) {
            Some(0) => true,
            Some(1) => false,
            _ => is_nearby(),
        }
}

/// A `{` after a move in a comment looks like the next comment, after a forgotten `}`. It is not,
/// if the game goes on with the very number that is due.
#[cold]
fn ensure_closed(reader: &Reader, comment: &[u8], position: &Position) -> Result<()> {
    let ends_in_move = |part: &[u8]| {
        let mut words = part.split(|byte| byte.is_ascii_whitespace() || b".()".contains(byte));
        let last = words.rfind(|word| !word.is_empty() && glyph(word).is_err());
        last.is_some_and(|word| written_move(word).is_ok())
    };
    let is_braced = reader.written().starts_with(b"{");
    let has_run_on = is_braced && comment.rsplit(|&byte| byte == b'{').skip(1).any(ends_in_move);
    let next = move_number(skip_space(reader.context().1)).ok().map(|(_, number)| number);
    if has_run_on && next != Some(WrittenNumber::due(position)) {
        return Err(unclosed(reader.span().range().start, "{", "comment", false));
    }
    Ok(())
}
