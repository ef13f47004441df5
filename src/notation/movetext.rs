//! Movetext as a run of tokens: where it ends, and whether its brackets and comments close.

use super::lex::{self, character, is_space, skip_space, starts_line};
use super::prose::{is_descriptive, is_prose};
use super::token::{brace_comment, is_numbered_move, line_comment, token};
use super::{MoveCache, Token, fen, moves, tag};
use crate::base::{Error, ErrorKind, Result, Span, limit, text};
use crate::chess::Intent;
use crate::chess::words;

/// The one difference between a file and a typed line: what `;`, `#`, `}` and a line end mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    File,
    Typed,
}

/// Whether a statement that starts so is movetext.
pub fn starts(input: &[u8]) -> bool {
    let is_move = |input| matches!(token(input), Ok((_, Token::Move(_))));
    let Ok((rest, first)) = token(input) else { return input.starts_with(b"{") };
    let written = &input[..input.len() - rest.len()];
    match first {
        Token::Move(_) | Token::Comment(_) => true,
        // `1 - 0` and `1/2` are sums.
        Token::Result(_) => !written.contains(&b' ') && written != b"1/2",
        Token::Tag(_) => tag::is_certain(input),
        Token::Glyph(_) => input.starts_with(b"$"),
        // `3.25` and `1..10` are not move numbers.
        Token::Number { .. } => {
            let (dots, rest) = rest.split_at(rest.iter().take_while(|&&byte| byte == b'.').count());
            let is_range = written.iter().chain(dots).filter(|&&byte| byte == b'.').count() == 2;
            let next = rest.trim_ascii_start();
            is_move(next) || !is_range && !rest.first().is_some_and(u8::is_ascii_digit)
        }
        Token::Open => {
            let inner = skip_space(rest);
            matches!(
                token(inner),
                Ok((_, Token::Move(_) | Token::Number { .. } | Token::Comment(_)))
            ) && starts(inner)
        }
        Token::Close | Token::Filler => false,
    }
}

/// Reads the tokens of one game or one typed statement. Spans count from the start of `text`.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    text: &'a [u8],
    rest: &'a [u8],
    /// The input as it was before the last token.
    mark: &'a [u8],
    dialect: Dialect,
    /// Moves read outside variations.
    plies: u32,
    depth: usize,
    outermost_open: usize,
    /// A typed game that has tags runs on over line ends, up to its result.
    has_tags: bool,
    has_result: bool,
}

impl<'a> Reader<'a> {
    /// Starts at `offset`, after `plies` moves of the main line.
    #[inline]
    pub fn new(text: &'a [u8], offset: usize, plies: u32, dialect: Dialect) -> Reader<'a> {
        let rest = &text[offset..];
        let (has_tags, has_result) = (false, false);
        Reader {
            text,
            rest,
            mark: rest,
            dialect,
            plies,
            depth: 0,
            outermost_open: 0,
            has_tags,
            has_result,
        }
    }

    /// How far the text has been read.
    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// How many variations are open.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The last token as it was written.
    pub fn written(&self) -> &'a [u8] {
        &self.mark[..self.mark.len() - self.rest.len()]
    }

    pub fn span(&self) -> Span {
        Span::of(self.written(), self.text)
    }

    /// Offers `play` the moves of a file's main line, for as long as only spaces, plain numbers and
    /// comments come between them. It answers whether to stop there, or `None` to leave the move
    /// unread. Gives whether it stopped; otherwise it is for [`Reader::next_token`] to go on.
    #[inline(always)]
    pub fn usual_moves(
        &mut self,
        cache: &mut MoveCache,
        mut play: impl FnMut(&Intent) -> Option<bool>,
    ) -> bool {
        while self.depth == 0 && !self.has_result {
            let mut ahead = cache.next_move(self.rest);
            while let Some((intent, rest)) = ahead {
                // Looking up the next move first lets the processor play this one in the meantime.
                ahead = cache.next_move(rest);
                let Some(stops) = play(intent) else { return false };
                (self.rest, self.plies) = (rest, self.plies + 1);
                if stops {
                    return true;
                }
            }
            if !cache.learn(self.rest) {
                break;
            }
        }
        false
    }

    pub fn next_token(&mut self) -> Result<Option<Token<'a>>> {
        loop {
            while let [b' ', rest @ ..] = self.rest {
                self.rest = rest;
            }
            self.mark = self.rest;
            let found = match self.rest {
                [] => return self.end(),
                [b'\n' | b'\r', rest @ ..] if self.dialect == Dialect::File => {
                    self.rest = rest;
                    continue;
                }
                [b'#', ..] if self.dialect == Dialect::Typed => Err(super::NO),
                rest => token(rest),
            };
            let token = match found {
                Ok((rest, token)) => {
                    self.rest = rest;
                    token
                }
                Err(_) => match self.between_tokens()? {
                    Some(token) => token,
                    None => return self.end(),
                },
            };
            match token {
                Token::Move(_) if !self.has_result => self.plies += u32::from(self.depth == 0),
                Token::Number { is_first: false } | Token::Comment(_) => {}
                Token::Filler => continue,
                _ => self.follow(token)?,
            }
            return Ok(Some(token));
        }
    }

    /// Deals with what is no token: spaces, escaped lines, the end of a statement, or a fault.
    #[cold]
    fn between_tokens(&mut self) -> Result<Option<Token<'a>>> {
        let is_typed = self.dialect == Dialect::Typed;
        self.rest = match (self.rest[0], character(self.rest)) {
            (b';' | b'}', _) if is_typed => return Ok(None),
            (b'\n' | b'\r', _) => {
                let next = skip_space(self.rest);
                let runs_on = self.depth > 0 || self.has_tags && !self.has_result && starts(next);
                if !runs_on {
                    return Ok(None);
                }
                next
            }
            (b';', _) => {
                let (rest, comment) = line_comment(self.rest);
                self.ensure_remark(comment, rest)?;
                self.rest = rest;
                return Ok(Some(Token::Comment(comment)));
            }
            (b'#', _) => lex::line(self.rest).1,
            (b'%', _) if starts_line(self.text, self.rest) => lex::line(self.rest).1,
            (_, Ok((rest, c))) if is_space(c) => rest,
            _ if self.has_result && !is_typed && is_prose(lex::line(self.rest).0) => {
                lex::line(self.rest).1
            }
            _ => return Err(self.unreadable()),
        };
        Ok(Some(Token::Filler))
    }

    /// Fails if a `;` only parts the moves of a scoresheet, as in `1. e4 e5; 2. Nf3`.
    fn ensure_remark(&self, comment: &[u8], rest: &[u8]) -> Result<()> {
        let at = self.offset();
        let touches_move = self.text[..at].last().is_some_and(|byte| !b" \t\n\r(".contains(byte));
        if (touches_move || skip_space(rest).is_empty()) && is_numbered_move(comment) {
            let error = Error::new("this `;` would make a comment of the moves after it");
            return Err(error
                .hint("part moves with spaces, and put a comment in {braces}")
                .at(Span::new(at, at + 1)));
        }
        Ok(())
    }

    /// Keeps track of variations, tags and the result.
    #[inline(never)]
    fn follow(&mut self, token: Token) -> Result<()> {
        let restarts = self.depth == 0 && self.plies >= 2 && starts_line(self.text, self.mark);
        let fault = match token {
            Token::Open if self.depth == limit::NESTING => {
                Error::new(format!("variations go more than {} deep", limit::NESTING))
            }
            Token::Close if self.depth == 0 => Error::new("this `)` closes no variation"),
            Token::Move(_) => Error::new("this move comes after the result"),
            Token::Number { is_first: true } if restarts && self.dialect == Dialect::File => {
                Error::new("a new game seems to start here")
                    .hint("end the game before it with a result, or `*`")
            }
            Token::Tag(_) if !self.is_among_tags() && !tag::is_certain(self.mark) => no_tag_pair(),
            Token::Tag(_) if self.depth > 0 => return self.end().map(drop),
            _ => {
                match token {
                    Token::Open if self.depth == 0 => {
                        (self.depth, self.outermost_open) = (1, self.offset() - 1)
                    }
                    Token::Open => self.depth += 1,
                    Token::Close => self.depth -= 1,
                    Token::Result(_) => self.has_result = self.depth == 0,
                    Token::Tag(_) => (self.has_tags, self.has_result) = (true, false),
                    _ => {}
                }
                return Ok(());
            }
        };
        Err(fault.at(self.span()))
    }

    /// Whether the last token stands where a tag is to be expected.
    fn is_among_tags(&self) -> bool {
        let before = self.text[..self.text.len() - self.mark.len()].trim_ascii_end();
        let follows_tag = matches!(before.last(), None | Some(b']' | b'}'));
        self.plies == 0 && (follows_tag || starts_line(self.text, self.mark))
    }

    #[inline]
    fn end(&self) -> Result<Option<Token<'a>>> {
        match self.depth {
            0 => Ok(None),
            _ => Err(self.unclosed(self.outermost_open, "(", "variation", self.rest.is_empty())),
        }
    }

    #[cold]
    fn unclosed(&self, at: usize, bracket: &str, what: &str, may_yet_close: bool) -> Error {
        let error = Error::new(format!("the `{bracket}` of this {what} is never closed"))
            .at(Span::new(at, at + 1));
        if may_yet_close { error.of_kind(ErrorKind::Unfinished) } else { error }
    }

    fn unreadable(&self) -> Error {
        let word = lex::word(self.rest);
        let shown = text::abridged(&String::from_utf8_lossy(word), 30);
        let error = match word[0] {
            b'{' => {
                let may_yet_close =
                    brace_comment(self.rest).is_err_and(|error| error.is_incomplete());
                return self.unclosed(self.offset(), "{", "comment", may_yet_close);
            }
            b'}' => Error::new("this `}` closes no comment"),
            b'[' => no_tag_pair(),
            _ if self.dialect == Dialect::File && fen::find(word).is_some() => {
                Error::new("a FEN cannot stand among games")
                    .hint("put it in a tag before the moves: [FEN \"…\"]")
            }
            _ => Error::new(format!("`{shown}` is not a move"))
                .hint(spelling_hint(&shown, self.dialect)),
        };
        error.at(Span::of(word, self.text))
    }
}

fn no_tag_pair() -> Error {
    Error::new("this is no tag pair")
        .hint("a tag pair stands on one line, as in [Event \"Club night\"]")
}

fn spelling_hint(word: &str, dialect: Dialect) -> &'static str {
    let mut letters = word.chars();
    let is_foreign_piece = letters.next().is_some_and(char::is_uppercase)
        && moves::parse(&format!("N{}", letters.as_str())).is_some();
    let is_short_capture =
        matches!(word.as_bytes(), [b'a'..=b'h', b'a'..=b'h'] | [b'a'..=b'h', b'x', b'a'..=b'h']);
    if is_foreign_piece {
        "pieces take their English letters: K, Q, R, B and N"
    } else if is_descriptive(word.as_bytes()) {
        "moves are read in algebraic notation, where P-K4 is e4"
    } else if word.parse().ok().and_then(words::parse_man).is_some() {
        "a move has no space in it: Nf3"
    } else if is_short_capture {
        "a capture names its square: exd5"
    } else if word.contains(|c: char| c.is_ascii_digit()) {
        "squares run from a1 to h8, and moves look like Nf3, exd5, O-O or e2-e4"
    } else if dialect == Dialect::Typed {
        "put `;` between moves and a command, and a comment in {braces}"
    } else {
        "a comment goes in {braces}"
    }
}
