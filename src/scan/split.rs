//! The plain splitter, which goes token by token, and defines where each game begins and ends.
//!
//! A game is any comments, any tags, and its moves. It ends at a result outside variations, with
//! the comments that hang on to that, or else where the next game plainly begins. Whatever else is
//! wrong with it is for its reader to find, so that a fault spoils no other game.

use super::range::{GameRange, Layout};
use crate::notation::braces::brace_comment;
use crate::notation::lex::{self, find_any, forum_mark, has_empty_line, leads_line, skip_space};
use crate::notation::move_like::has_run_of_moves;
use crate::notation::outcome::outcome;
use crate::notation::prose::is_prose;
use crate::notation::tag_section::TagSection;
use crate::notation::token::token;
use crate::notation::{Outcome, Token, fen, tag};

/// How far past a game's end the text must go on, to be sure that no token is cut in two.
const LOOKAHEAD: usize = 16;
/// A longer line is taken for games, or else it would be searched again after each that it holds.
const LONGEST_PROSE: usize = 8 << 10;

/// Each method gives `None` if text that has yet to come might change its answer.
pub(super) struct Splitter<'a> {
    pub text: &'a [u8],
    pub is_complete: bool,
}

/// What the splitter keeps count of among a game's moves.
#[derive(Default)]
struct Passed<'a> {
    depth: usize,
    moves: usize,
    /// The last token but comments.
    last: Option<Token<'a>>,
    /// The text from an empty line on, if only comments have come since.
    paragraph: Option<&'a [u8]>,
}

impl<'a> Splitter<'a> {
    fn offset(&self, rest: &[u8]) -> usize {
        self.text.len() - rest.len()
    }

    /// `rest`, if what was read before it cannot depend on text that has yet to come.
    fn settled(&self, rest: &'a [u8]) -> Option<&'a [u8]> {
        (self.is_complete || rest.len() > LOOKAHEAD).then_some(rest)
    }

    fn line(&self, input: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
        let (line, rest) = lex::line(input);
        Some((line, self.settled(rest)?))
    }

    /// One line of a FEN or EPD list.
    pub fn position(&self, mut rest: &'a [u8]) -> Option<GameRange> {
        loop {
            let (line, after) = self.line(skip_space(rest)).filter(|(line, _)| !line.is_empty())?;
            if !line.starts_with(b"#") && (!is_prose(line) || fen::is_fragment(line)) {
                // Moves, or the end of a wrapped FEN, stay with it, to be refused rather than lost.
                let (next, after_next) = self.line(skip_space(after))?;
                let start = self.offset(after) - line.len();
                let end = self.offset(if fen::is_sequel(next) { after_next } else { after });
                let may_be_set_up = true;
                return Some(GameRange {
                    start,
                    moves: end,
                    end,
                    may_be_set_up,
                    ..GameRange::default()
                });
            }
            rest = after;
        }
    }

    /// Given the end of sound tags, `shortcut` may know the end of the game.
    #[inline(never)]
    pub fn game(
        &self,
        input: &'a [u8],
        shortcut: impl FnOnce(usize) -> Option<usize>,
    ) -> Option<GameRange> {
        let (start, body) = self.preamble(input)?;
        let mut range = GameRange { start, moves: start, ..GameRange::default() };
        let rest = if tag::opens(body) { self.tags(body, &mut range)? } else { body };
        let has_sound_tags = range.moves > start && range.layout != Layout::Broken;
        if let Some(end) = has_sound_tags.then(|| shortcut(range.moves)).flatten() {
            return Some(GameRange { end, ..range });
        }
        let end = self.offset(self.movetext(rest, &mut range)?);
        range.end = start + self.text[start..end].trim_ascii_end().len();
        range.moves = range.moves.min(range.end);
        Some(range)
    }

    /// Passes over prose. Gives where the game starts, with any comments before it, and its body.
    fn preamble(&self, mut rest: &'a [u8]) -> Option<(usize, &'a [u8])> {
        let mut comments = None;
        loop {
            rest = self.settled(skip_space(rest))?;
            let here = self.offset(rest);
            if let b'{' | b';' = rest.first()? {
                match self.after_comment(rest)? {
                    Some(after) => rest = after,
                    None => return Some((here, rest)),
                }
                comments.get_or_insert(here);
                continue;
            }
            match self.after_prose(rest)? {
                Some(after) => (rest, comments) = (after, None),
                None => return Some((comments.unwrap_or(here), rest)),
            }
        }
    }

    /// What follows the prose on this line, unless a game begins here.
    fn after_prose(&self, input: &'a [u8]) -> Option<Option<&'a [u8]>> {
        if let Ok((rest, _)) = forum_mark(input) {
            return Some(Some(rest));
        }
        let is_escaped = matches!(input, [b'%' | b'#', ..]);
        if !is_escaped && plainly_begins(input) {
            return Some(None);
        }
        if tag::opens(input) && self.whole_tag(input).map(|_| tag::is_certain(input))? {
            return Some(None);
        }
        let head = input.get(..LONGEST_PROSE).filter(|_| !is_escaped);
        if head.is_some_and(|head| lex::line(head).1.is_empty()) {
            return Some(None);
        }
        let (line, after) = self.line(input)?;
        let mut marks = memchr::memchr_iter(b'[', line).map(|at| line.split_at(at));
        Some(match marks.find(|(_, mark)| matches!(forum_mark(mark), Ok((_, true)))) {
            _ if is_escaped => Some(after),
            Some((words, _)) if is_prose(words) => Some(&input[words.len()..]),
            _ => is_prose(line).then_some(after),
        })
    }

    /// What follows the comment or escaped line here, unless it is a `{` that is never closed.
    fn after_comment(&self, input: &'a [u8]) -> Option<Option<&'a [u8]>> {
        if !input.starts_with(b"{") {
            return Some(Some(self.line(input)?.1));
        }
        match brace_comment(input) {
            Err(error) if error.is_incomplete() && !self.is_complete => None,
            comment => Some(comment.ok().map(|(rest, _)| rest)),
        }
    }

    /// What follows the tags.
    fn tags(&self, first: &'a [u8], range: &mut GameRange) -> Option<&'a [u8]> {
        let mut section = TagSection::of(first);
        while let Some(tag) = section.next() {
            range.moves = self.offset(section.rest());
            if tag.is_none() || !self.text[..range.moves].ends_with(b"\"]") {
                self.whole_tag(section.rest())?;
            }
            match tag {
                Some(tag) => range.may_be_set_up |= tag.is("FEN") || tag.is("Variant"),
                None => range.layout = Layout::Broken,
            }
        }
        Some(section.rest())
    }

    /// Makes sure of all the lines that an odd tag pair may depend on.
    fn whole_tag(&self, input: &'a [u8]) -> Option<&'a [u8]> {
        (0..tag::MOST_LINES + 2)
            .try_fold(input, |rest, _| Some(self.line(rest.trim_ascii_start())?.1))
    }

    /// What follows the game's moves, its result, and the comments on that.
    fn movetext(&self, mut rest: &'a [u8], range: &mut GameRange) -> Option<&'a [u8]> {
        let has_tags = range.moves > range.start;
        let mut passed = Passed::default();
        loop {
            let here = self.settled(skip_space(rest))?;
            if has_empty_line(&rest[..rest.len() - here.len()]) {
                passed.paragraph.get_or_insert(rest);
            }
            if here.is_empty() || here[0] == b'[' && self.ends_game(here, &passed, has_tags)? {
                return Some(rest);
            }
            let (after, token) = self.token(here)?;
            match token {
                Some(Token::Comment(_)) => {
                    rest = after;
                    continue;
                }
                Some(Token::Number(number)) if number.is_first() => {
                    let is_over = matches!(passed.last, Some(Token::Result(_)))
                        || !has_tags && passed.depth == 0 && passed.moves >= 2;
                    if is_over && (passed.paragraph.is_some() || leads_line(self.text, here)) {
                        return self.settled(after).map(|_| passed.paragraph.unwrap_or(rest));
                    }
                }
                Some(Token::Result(_)) if passed.depth == 0 => {
                    let end = self.after_result(after)?;
                    if !skip_space(end).starts_with(b")") {
                        return Some(end);
                    }
                }
                Some(Token::Open) => passed.depth += 1,
                Some(Token::Close) => passed.depth = passed.depth.saturating_sub(1),
                Some(Token::Move(_)) => passed.moves += usize::from(passed.depth == 0),
                Some(_) => {}
                None => {
                    range.may_be_foreign = true;
                    let word = &here[..here.len() - after.len()];
                    passed.moves +=
                        usize::from(!has_tags && passed.depth == 0 && has_run_of_moves(word));
                }
            }
            (rest, passed.last, passed.paragraph) = (after, token.or(Some(Token::Filler)), None);
        }
    }

    /// The token here, or a word that is none, and what follows it. Comments come back empty.
    fn token(&self, input: &'a [u8]) -> Option<(&'a [u8], Option<Token<'a>>)> {
        let is_comment = match input[0] {
            b'%' => lex::starts_line(self.text, input),
            first => first == b'{' || first == b';',
        };
        if is_comment {
            let after = self.after_comment(input)?;
            return Some((after.unwrap_or(&input[1..]), after.map(|_| Token::Comment(b""))));
        }
        if tag::opens(input) {
            // This game is faulty now, so the rest of the line need not be searched again.
            return Some((self.line(input)?.1, None));
        }
        Some(match token(input) {
            Ok((rest, token)) => (rest, Some(token)),
            Err(_) => {
                let ends = |byte: &u8| byte.is_ascii_whitespace() || b"(){};[".contains(byte);
                let length = 1 + input[1..].iter().take_while(|byte| !ends(byte)).count();
                (&input[length..], legacy_result(&input[..length]).map(Token::Result))
            }
        })
    }

    /// Whether the bracket here, among moves, belongs to what comes after the game.
    fn ends_game(&self, here: &'a [u8], passed: &Passed, has_tags: bool) -> Option<bool> {
        let close = find_any(here, [b']', b'\n', b'\r']).unwrap_or(here.len());
        self.settled(&here[close..])?;
        if forum_mark(here).is_ok() || matches!(passed.last, Some(Token::Result(_))) {
            return Some(true);
        }
        if !tag::opens(here) {
            return Some(false);
        }
        if has_tags && passed.last.is_none() || tag::is_certain(here) {
            return Some(true);
        }
        self.whole_tag(here)?;
        Some(leads_line(self.text, here) && tag::is_meant(lex::line(here).0))
    }

    /// Takes in the comments and further results that follow a result with no empty line between.
    fn after_result(&self, mut rest: &'a [u8]) -> Option<&'a [u8]> {
        loop {
            let next = self.settled(skip_space(rest))?;
            rest = match next {
                _ if has_empty_line(&rest[..rest.len() - next.len()]) => return Some(rest),
                [b'{' | b';', ..] => self.after_comment(next)?.unwrap_or(&next[1..]),
                _ if let Ok((after, _)) = outcome(next) => after,
                _ => return Some(rest),
            };
        }
    }
}

/// Games are cut apart before they are decoded, and Windows writes `1–0` and `½-½` in single bytes.
fn legacy_result(word: &[u8]) -> Option<Outcome> {
    let is_likely = word.len() == 3 && !word.is_ascii();
    Outcome::parse(&is_likely.then(|| encoding_rs::WINDOWS_1252.decode(word).0)?)
}

/// Whether the first words of a line show that a game begins there. They mostly do, and a whole
/// collection may stand on the one line.
fn plainly_begins(input: &[u8]) -> bool {
    let head = lex::line(&input[..input.len().min(80)]).0;
    let words = &head[..head.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)];
    let unbracketed = &words[..find_any(words, [b'[']).unwrap_or(words.len())];
    tag::is_certain(words) || has_run_of_moves(unbracketed)
}
