//! Cutting a collection into games without reading their moves.

use super::simd;
use crate::base::ErrorKind;
use crate::notation::lex::find_any;
use crate::notation::lex::{self, skip_space, starts_line};
use crate::notation::movetext::{Dialect, Reader};
use crate::notation::outcome::outcome;
use crate::notation::prose::{has_run_of_moves, is_prose};
use crate::notation::token::{brace_comment, token};
use crate::notation::{Format, Token, fen, tag};

/// Where one game lies in a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameRange {
    pub start: usize,
    /// The end of the tag section.
    pub moves: usize,
    pub end: usize,
    /// Whether there may be a FEN or Variant tag. Most games need not be searched for them.
    pub may_be_set_up: bool,
    pub layout: Layout,
}

/// How a game's tags are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Each has a line to itself, with nothing between them: see [`super::find_export_tag`].
    Export,
    #[default]
    Free,
    /// One of them cannot be read.
    Broken,
}

/// The next game from `offset` on. `None` if there is none, or if more text might change it.
#[inline(always)]
pub fn next_game(
    text: &[u8],
    offset: usize,
    format: Format,
    is_complete: bool,
) -> Option<GameRange> {
    let splitter = Splitter { text, is_complete };
    match format {
        Format::Fen => splitter.position(&text[offset..]),
        _ => splitter.game(&text[offset..]),
    }
}

/// How far past a game's end the text must go on, to be sure that no token is cut in two.
const LOOKAHEAD: usize = 16;

struct Splitter<'a> {
    text: &'a [u8],
    is_complete: bool,
}

impl<'a> Splitter<'a> {
    fn offset(&self, rest: &[u8]) -> usize {
        self.text.len() - rest.len()
    }

    /// `rest`, if what was read before it cannot depend on text that has yet to come.
    #[inline]
    fn settled(&self, rest: &'a [u8]) -> Option<&'a [u8]> {
        (self.is_complete || rest.len() > LOOKAHEAD).then_some(rest)
    }

    fn line(&self, input: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
        let (line, rest) = lex::line(input);
        Some((line, self.settled(rest)?))
    }

    /// What follows a comment or an escaped line. An unclosed `{` is passed over like any other
    /// byte, so that it spoils its own game and no other.
    #[inline(always)]
    fn after_comment(&self, input: &'a [u8]) -> Option<&'a [u8]> {
        match input[0] {
            b'{' => match brace_comment(input) {
                Ok((rest, _)) => Some(rest),
                Err(error) if error.is_incomplete() && !self.is_complete => None,
                Err(_) => Some(&input[1..]),
            },
            b'%' if !starts_line(self.text, input) => Some(&input[1..]),
            _ => Some(self.line(input)?.1),
        }
    }

    /// One line of a FEN or EPD list.
    #[inline(never)]
    fn position(&self, mut rest: &'a [u8]) -> Option<GameRange> {
        loop {
            let (line, after) = self.line(skip_space(rest)).filter(|(line, _)| !line.is_empty())?;
            if !line.starts_with(b"#") && (!is_prose(line) || fen::is_fragment(line)) {
                // Moves, or the end of a wrapped FEN, stay with it, to be refused rather than lost.
                let (next, after_next) = self.line(skip_space(after))?;
                let end = self.offset(if fen::is_sequel(next) { after_next } else { after });
                return Some(GameRange {
                    start: self.offset(after) - line.len(),
                    moves: end,
                    end,
                    may_be_set_up: true,
                    layout: Layout::Free,
                });
            }
            rest = after;
        }
    }

    #[inline(always)]
    fn game(&self, input: &'a [u8]) -> Option<GameRange> {
        let mut rest = input.trim_ascii_start();
        let mut start = self.offset(rest);
        if !rest.starts_with(b"[E") {
            (start, rest) = self.preamble(rest)?;
        }
        let mut cut = GameRange { start, moves: start, ..GameRange::default() };
        let rest = match tag::opens(rest) {
            true => self.tagged_moves(
                self.plain_tags(rest, &mut cut).or_else(|| self.tag_section(rest, &mut cut))?,
            ),
            false => self.untagged_moves(start),
        }?;
        cut.end = start + self.text[start..self.offset(self.settled(rest)?)].trim_ascii_end().len();
        Some(cut)
    }

    /// Passes over prose. Gives where the game starts, with any comments before it, and its body.
    #[cold]
    fn preamble(&self, mut rest: &'a [u8]) -> Option<(usize, &'a [u8])> {
        let mut comments = None;
        loop {
            rest = skip_space(rest);
            let here = self.offset(rest);
            rest = match rest.first()? {
                b'{' | b';' => match self.after_comment(rest)? {
                    after if rest[0] == b'{' && after.len() + 1 == rest.len() => {
                        return Some((here, rest));
                    }
                    after => {
                        comments.get_or_insert(here);
                        after
                    }
                },
                first if !b"%#".contains(first) && plainly_begins(rest) => {
                    return Some((comments.unwrap_or(here), rest));
                }
                first => match self.line(rest)? {
                    (line, after) if b"%#".contains(first) || is_prose(line) => {
                        comments = None;
                        after
                    }
                    _ => return Some((comments.unwrap_or(here), rest)),
                },
            };
        }
    }

    /// Passes over tags as programs write them, if that is all there is before the first move.
    #[inline(always)]
    fn plain_tags(&self, first: &'a [u8], cut: &mut GameRange) -> Option<&'a [u8]> {
        let tags = simd::plain_tags(first, |line| has_same_name(line, first))?;
        let rest = &first[first[..tags.offset].trim_ascii_end().len()..];
        rest.trim_ascii_start().first().filter(|byte| byte.is_ascii_digit())?;
        *cut = GameRange {
            moves: self.offset(rest),
            may_be_set_up: tags.may_be_set_up,
            layout: Layout::Export,
            ..*cut
        };
        Some(rest)
    }

    /// Passes over any tags. If the first one's name comes again, a game had no moves.
    #[inline(never)]
    fn tag_section(&self, mut rest: &'a [u8], cut: &mut GameRange) -> Option<&'a [u8]> {
        let first = rest;
        loop {
            cut.may_be_set_up |= may_set_up(rest[1]);
            rest = match tag::bracketed(rest) {
                Ok((rest, [.., b'"'])) => rest,
                // Where a tag with an open quote ends depends on the rest of its line.
                Ok((rest, inside)) if tag::has_open_quote(inside) => {
                    self.line(rest).and(Some(rest))?
                }
                Ok((rest, _)) => rest,
                Err(_) => {
                    cut.layout = Layout::Broken;
                    self.line(rest)?.1
                }
            };
            cut.moves = self.offset(rest);
            let mut next = skip_space(rest);
            while let [b'{' | b';' | b'%', ..] = next {
                next = skip_space(self.after_comment(next)?);
            }
            if !tag::opens(next) || has_same_name(next, first) {
                return Some(rest);
            }
            rest = next;
        }
    }

    /// Goes on to the result or the next tag. Comments are looked for only when one of those seems
    /// to have come.
    #[inline(always)]
    fn tagged_moves(&self, mut rest: &'a [u8]) -> Option<&'a [u8]> {
        let mut main_line = rest;
        while let Some(at) = simd::find_boundary(rest) {
            let here = &rest[at..];
            rest = match here[0] {
                b'{' | b';' | b'%' => self.after_comment(here)?,
                b'[' if tag::opens(here) && self.starts_game(here)? => return Some(here),
                // This game is faulty now, so the rest of the line need not be searched again.
                b'[' if tag::opens(here) => self.line(here)?.1,
                b'-' if let Some(end) = before_event(here) => return Some(end),
                _ => match self.result_around(self.offset(here)) {
                    Some(after) => match self.after_result(after)? {
                        [b')', rest @ ..] => rest,
                        end if end.trim_ascii_start().starts_with(b"[") => return Some(end),
                        end => match self.past_variation(main_line, after)? {
                            Some(rest) => {
                                main_line = rest;
                                rest
                            }
                            None => return Some(end),
                        },
                    },
                    None => &here[1..],
                },
            };
        }
        self.settled(&[])
    }

    /// If the result before `after` stands in a variation that closes: what follows that. Only
    /// reading on from a place in the `main_line` can tell.
    #[cold]
    fn past_variation(&self, main_line: &'a [u8], after: &'a [u8]) -> Option<Option<&'a [u8]>> {
        let mut reader = Reader::new(self.text, self.offset(main_line), 0, Dialect::File);
        loop {
            match reader.next_token() {
                Ok(Some(_)) if reader.depth() > 0 || reader.offset() < self.offset(after) => {}
                Ok(last) => {
                    return Some(
                        (last == Some(Token::Close)).then(|| &self.text[reader.offset()..]),
                    );
                }
                Err(fault) if fault.kind() == ErrorKind::Unfinished && !self.is_complete => {
                    return None;
                }
                // Any other fault may come of a word or a comment that the page has cut short.
                Err(_) => {
                    let fault = &self.text[reader.offset()..];
                    let rest = if fault.starts_with(b";") { lex::line(fault).1 } else { fault };
                    return self.settled(rest).map(|_| None);
                }
            }
        }
    }

    /// Whether the bracket here, among moves, is the first tag of the next game.
    #[cold]
    fn starts_game(&self, here: &'a [u8]) -> Option<bool> {
        let closed = find_any(here, [b']', b'\n', b'\r']).map_or(&[][..], |at| &here[at..]);
        self.settled(closed)?;
        Some(
            tag::is_certain(here)
                || starts_line(self.text, here) && tag::is_meant(self.line(here)?.0),
        )
    }

    /// What follows the result that has a dash or star at `offset`, if one has.
    #[inline(never)]
    fn result_around(&self, offset: usize) -> Option<&'a [u8]> {
        let is_score = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'/' | 0xc2 | 0xbd);
        let lead = self.text[..offset].iter().rev().take(4).take_while(is_score).count();
        match &self.text[offset - lead..] {
            [b'1', 0x96, b'0', rest @ ..]
            | [b'0', 0x96, b'1', rest @ ..]
            | [0xbd, _, 0xbd, rest @ ..] => Some(rest),
            _ if lead > 0
                && self.text[..offset - lead].last().is_some_and(u8::is_ascii_alphabetic) =>
            {
                None
            }
            word => outcome(word).ok().map(|(rest, _)| rest),
        }
    }

    /// Takes in the comments that follow a result with no empty line between. Stops at a `)`
    /// if the result turns out to end only a variation.
    #[inline]
    fn after_result(&self, mut rest: &'a [u8]) -> Option<&'a [u8]> {
        loop {
            let next = self.settled(rest.trim_ascii_start())?;
            match next {
                [b')', ..] => return Some(next),
                [b'{' | b';', ..] if !has_empty_line(&rest[..rest.len() - next.len()]) => {
                    rest = self.after_comment(next)?;
                }
                _ => return Some(rest),
            }
        }
    }

    /// With no tags to go by, the moves are read after all: up to a result, a tag, or a `1.`
    /// that starts a line.
    #[cold]
    fn untagged_moves(&self, start: usize) -> Option<&'a [u8]> {
        let mut reader = Reader::new(self.text, start, 0, Dialect::File);
        loop {
            match reader.next_token() {
                Ok(Some(Token::Result(_))) if reader.depth() == 0 => {
                    return self.after_result(&self.text[reader.offset()..]);
                }
                Ok(Some(Token::Tag(_))) => return Some(&self.text[reader.span().range().start..]),
                Ok(Some(_)) => {}
                Ok(None) => return self.settled(&[]),
                Err(_) => {
                    let fault = &self.text[reader.span().range().start..];
                    let restarts =
                        matches!(token(fault), Ok((_, Token::Number { is_first: true })));
                    return if restarts { Some(fault) } else { self.tagged_moves(fault) };
                }
            }
        }
    }
}

/// What follows a game's last few bytes, if the next game plainly begins there. It spares telling
/// one result from another, which the processor cannot guess.
#[inline(always)]
fn before_event(input: &[u8]) -> Option<&[u8]> {
    let length =
        find_any(input, [b'\n', b'\r', b' ', b'{', b';']).filter(|&at| at <= "-1/2".len())?;
    let rest = &input[length..];
    let next = rest.trim_ascii_start();
    (next.starts_with(b"[Event \"") && next.len() + 1 < rest.len()).then_some(rest)
}

/// Whether the first words of a line show that a game begins there. They mostly do, and a whole
/// collection may stand on the one line.
fn plainly_begins(input: &[u8]) -> bool {
    let head = lex::line(&input[..input.len().min(80)]).0;
    let words = &head[..head.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)];
    tag::is_certain(words) || has_run_of_moves(words)
}

/// Whether a tag whose name seems to start so may be FEN or Variant.
fn may_set_up(initial: u8) -> bool {
    matches!(initial | 0x20, b'f' | b'v') || !initial.is_ascii_alphabetic()
}

#[inline(always)]
fn has_same_name(a: &[u8], b: &[u8]) -> bool {
    a.first_chunk::<3>() == b.first_chunk()
        && lex::word(a).len() > 1
        && lex::word(a) == lex::word(b)
}

fn has_empty_line(space: &[u8]) -> bool {
    [b'\n', b'\r'].iter().any(|end| space.iter().filter(|&byte| byte == end).count() > 1)
}
