//! One move in any spelling: `Nf3`, `nf3`, `♘f3`, `Ng1-f3`, `g1f3`, `e8=Q`, `0-0`, `--`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::one_of;
use nom::combinator::{all_consuming, not, opt, peek, value};
use nom::sequence::{delimited, preceded, terminated};

use super::lex::{self, NO, Parsed, character, dash, word_end};
use super::outcome::outcome;
use crate::chess::{
    Bitboard, CastlingSide, File, Intent, Mover, Rank, Role, SanMove, Square, words,
};

/// The move that all of `text` spells, with any `+`, `#`, `!` and `?` after it.
pub fn parse(text: &str) -> Option<Intent> {
    judged_move(text.trim().as_bytes())
}

#[cold]
pub(super) fn judged_move(word: &[u8]) -> Option<Intent> {
    let (rest, intent) = written_move(word).ok()?;
    rest.iter().all(|mark| b"!?".contains(mark)).then_some(intent)
}

/// A square's name, in either case.
pub fn parse_square(text: &str) -> Option<Square> {
    all_consuming(square_in_any_case).parse(text.as_bytes()).ok().map(|(_, square)| square)
}

/// The squares of a move by hand: two of them, a hyphen, and nothing else but check marks.
pub fn parse_hand_move(text: &[u8]) -> Option<(Square, Square)> {
    let (rest, (from, (), to)) = (square_in_any_case, dash, square_in_any_case).parse(text).ok()?;
    check_marks(rest).is_empty().then_some((from, to))
}

#[inline(always)]
pub(super) fn written_move(input: &[u8]) -> Parsed<'_, Intent> {
    let (rest, intent) = match journey(input) {
        Ok((rest, journey)) => (rest, Intent::San(journey)),
        Err(_) => unusual_move(input)?,
    };
    Ok((check_marks(rest), intent))
}

#[inline(never)]
fn unusual_move(input: &[u8]) -> Parsed<'_, Intent> {
    terminated(alt((castling, pass, capitals)), move_end).parse(input)
}

/// Succeeds at the end of a word, or at a result with no space before it, as in `Nc61-0`.
fn move_end(input: &[u8]) -> Parsed<'_, ()> {
    alt((word_end, value((), peek(outcome)))).parse(input)
}

#[inline(always)]
fn journey(input: &[u8]) -> Parsed<'_, SanMove> {
    let (rest, letter) = opt(piece_letter).parse(input)?;
    // The first square is the target, unless another follows.
    let (rest, first) = (opt(file), opt(rank)).parse(rest)?;
    let (rest, (origin, captures, to)) = match (first, rest) {
        ((Some(file), Some(rank)), [b' ' | b'\n' | b'+', ..]) => {
            (rest, ((None, None), false, Square::from_coords(file, rank)))
        }
        _ => match ((joint, square).parse(rest), first) {
            (Ok((rest, (captures, to))), _) => (rest, (first, captures, to)),
            (_, (Some(file), Some(rank))) => {
                (rest, ((None, None), false, Square::from_coords(file, rank)))
            }
            _ => return Err(NO),
        },
    };
    let (rest, promotion) = match rest {
        [b' ' | b'\n' | b'+', ..] => (rest, None),
        _ => ending(rest)?,
    };
    let from = origin.0.map_or(Bitboard::FULL, Bitboard::from)
        & origin.1.map_or(Bitboard::FULL, Bitboard::from);
    let (mover, from) = match (letter, origin) {
        (Some(role), _) => (Mover::Role(role), from),
        (None, (None, None)) if input[0].is_ascii_lowercase() && !captures => {
            (Mover::Role(Role::Pawn), to.file().into())
        }
        (None, (Some(File::B), None)) if to.file().distance(File::B) == 1 => {
            (Mover::PawnElseBishop, from)
        }
        (None, (Some(File::B), None)) => (Mover::Role(Role::Bishop), Bitboard::FULL),
        (None, (Some(file), None)) if to.file().distance(file) == 1 => {
            (Mover::Role(Role::Pawn), from)
        }
        (None, (Some(_), Some(_))) => (Mover::Whoever, from),
        (None, _) => return Err(NO),
    };
    Ok((rest, SanMove { mover, from, to, captures, promotion }))
}

/// A letter or figurine. A small `b` is a file, unless only a bishop makes sense of what follows.
#[inline(always)]
fn piece_letter(input: &[u8]) -> Parsed<'_, Role> {
    const ROLES: [Option<Role>; 256] = {
        let (mut roles, mut byte) = ([None; 256], 0u8);
        while byte < 128 {
            roles[byte as usize] = if byte == b'b' { None } else { Role::from_char(byte as char) };
            byte += 1;
        }
        roles
    };
    match input {
        [letter, rest @ ..] if let Some(role) = ROLES[usize::from(*letter)] => Ok((rest, role)),
        [b'b', b'a'..=b'h', b'a'..=b'h' | b'x', ..]
        | [
            b'b',
            b'a'..=b'h',
            b'1'..=b'8',
            b'a'..=b'h' | b'x' | b'-',
            b'a'..=b'h' | b'1'..=b'8',
            ..,
        ] => Ok((&input[1..], Role::Bishop)),
        [0xe2, ..] => any_piece(input),
        _ => Err(NO),
    }
}

fn any_piece(input: &[u8]) -> Parsed<'_, Role> {
    let (rest, letter) = character(input)?;
    // Some keyboards follow a figurine with a selector for its text or emoji form.
    let (rest, _) = opt(alt((tag("\u{fe0e}"), tag("\u{fe0f}")))).parse(rest)?;
    Ok((rest, words::parse_man(letter).ok_or(NO)?.role))
}

#[inline(always)]
fn file(input: &[u8]) -> Parsed<'_, File> {
    match input {
        [letter @ b'a'..=b'h', rest @ ..] => Ok((rest, File::new(u32::from(letter - b'a')))),
        _ => Err(NO),
    }
}

#[inline(always)]
fn rank(input: &[u8]) -> Parsed<'_, Rank> {
    match input {
        [digit @ b'1'..=b'8', rest @ ..] => Ok((rest, Rank::new(u32::from(digit - b'1')))),
        _ => Err(NO),
    }
}

#[inline(always)]
fn square(input: &[u8]) -> Parsed<'_, Square> {
    (file, rank).map(Square::from).parse(input)
}

fn square_in_any_case(input: &[u8]) -> Parsed<'_, Square> {
    let (name, rest) = input.split_first_chunk::<2>().ok_or(NO)?;
    Ok((rest, square(&name.map(|byte| byte.to_ascii_lowercase()))?.1))
}

/// What may stand before the target square; gives whether it announces a capture.
#[inline(always)]
fn joint(input: &[u8]) -> Parsed<'_, bool> {
    match input {
        [b'x' | b'X' | b':', rest @ ..] | [0xc3, 0x97, rest @ ..] => Ok((rest, true)),
        [b'-' | 0xe2, ..] => value(false, dash).parse(input),
        _ => Ok((input, false)),
    }
}

/// What may be attached to the target square: a promotion, or a note that it is en passant.
#[inline(never)]
fn ending(input: &[u8]) -> Parsed<'_, Option<Role>> {
    let promotion =
        alt((delimited(tag("("), any_piece, tag(")")), preceded(opt(one_of("=/")), any_piece)));
    let en_passant = value(None, alt((tag("e.p."), tag("e.p"), tag("ep"), tag(":"))));
    let (rest, promotion) = opt(alt((en_passant, promotion.map(Some)))).parse(input)?;
    move_end(rest).map(|(rest, ())| (rest, promotion.flatten()))
}

/// Skips `+` and `#`, but not the start of a sign such as `+-`.
#[inline(always)]
fn check_marks(mut input: &[u8]) -> &[u8] {
    while let [b'+' | b'#', rest @ ..] = input {
        match (input[0], rest) {
            (b'+', [b'-' | b'/' | b'=', ..]) => break,
            (b'+', [0xe2, ..]) if dash(rest).is_ok() => break,
            _ => {}
        }
        input = rest;
    }
    input
}

fn castling(input: &[u8]) -> Parsed<'_, Intent> {
    let next = || preceded(opt(dash), one_of("Oo0"));
    let (rest, (_, _, third)) = (one_of("Oo0"), next(), opt(next())).parse(input)?;
    move_end(rest)?;
    Ok((rest, Intent::Castle(CastlingSide::from_queen_side(third.is_some()))))
}

fn pass(input: &[u8]) -> Parsed<'_, Intent> {
    let dashes = (dash, dash, opt(dash), not(dash));
    let spelled = alt((tag("Z0"), tag("0000"), tag("@@@@")));
    value(Intent::Pass, alt((value((), dashes), value((), spelled)))).parse(input)
}

/// `NF3` and `E2-e4`. A capital file is not taken in `Dxe5`, which may be another language's piece.
fn capitals(input: &[u8]) -> Parsed<'_, Intent> {
    let word = lex::word(&input[..input.len().min(16)]);
    let lowered = word.to_ascii_lowercase();
    let (rest, mut journey) = journey(&lowered).map_err(|_| NO)?;
    let (written, rest) = input.split_at(word.len() - rest.len());
    let has_small_file = written.iter().any(|byte| (b'a'..=b'h').contains(byte));
    match journey.mover {
        Mover::Whoever => {}
        _ if has_small_file => return Err(NO),
        Mover::PawnElseBishop => journey.mover = Mover::PawnOrBishop,
        _ => {}
    }
    Ok((rest, Intent::San(journey)))
}
