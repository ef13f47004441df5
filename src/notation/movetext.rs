//! Movetext as a run of tokens: where it ends, and whether its brackets and comments close.

use super::braces::brace_comment;
use super::letters::Letters;
use super::lex::{self, NO, character, is_space, leads_line, skip_space, starts_line};
use super::move_cache::MoveCache;
use super::move_number::WrittenNumber;
pub use super::movetext_start::{starts, starts_in_any_letters};
use super::outcome::{OddResult, Outcome, double_forfeit, in_words};
use super::prose::is_prose;
use super::token::{Token, is_numbered_move, line_comment, token};
use super::{fen, spelling, tag, tag_section};
use crate::base::{Error, ErrorKind, Result, Span, limit, text};
use crate::chess::{Color, Intent};

/// The one difference between a file and a typed line: what `;`, `#`, `}` and a line end mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    File,
    Typed,
}

/// Reads the tokens of one game or one typed statement. Spans count from the start of `text`.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    text: &'a [u8],
    rest: &'a [u8],
    /// The input as it was before the last token.
    mark: &'a [u8],
    /// The game from its first tag on.
    game: &'a [u8],
    dialect: Dialect,
    letters: Letters,
    /// The number of the move being read, and where it stands.
    number: Option<(WrittenNumber, Span)>,
    /// Whether that move has been read.
    is_number_spent: bool,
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
            game: if dialect == Dialect::File { text } else { rest },
            letters: Letters::ENGLISH,
            number: None,
            is_number_spent: false,
            dialect,
            plies,
            depth: 0,
            outermost_open: 0,
            has_tags,
            has_result,
        }
    }

    /// The same, with pieces in these letters.
    pub fn in_letters(self, letters: Letters) -> Reader<'a> {
        Reader { letters, ..self }
    }

    pub fn letters(&self) -> Letters {
        self.letters
    }

    /// The number that was written before the last move, and where.
    pub fn number(&self) -> Option<(WrittenNumber, Span)> {
        self.number
    }

    /// The text before the last token, and after it.
    pub(super) fn context(&self) -> (&'a [u8], &'a [u8]) {
        (&self.text[..self.text.len() - self.mark.len()], self.rest)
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
        mut turn: Color,
        mut play: impl FnMut(&Intent) -> Option<bool>,
    ) -> bool {
        while self.depth == 0 && !self.has_result {
            let input = match self.rest.trim_ascii_start() {
                // Anywhere else this number needs a closer look.
                [b'1', b'.', rest @ ..] if self.plies == 0 && turn.is_white() => rest,
                _ => self.rest,
            };
            let (plies, mut ahead) = (self.plies, cache.next_move(input, turn));
            while let Some((intent, rest)) = ahead {
                // Looking up the next move first lets the processor play this one in the meantime.
                ahead = cache.next_move(rest, !turn);
                let Some(stops) = play(intent) else { return false };
                (self.rest, self.plies, turn) = (rest, self.plies + 1, !turn);
                if stops {
                    return true;
                }
            }
            if !cache.learn(if self.plies == plies { input } else { self.rest }, turn) {
                break;
            }
        }
        false
    }

    pub fn next_token(&mut self) -> Result<Option<Token<'a>>> {
        if std::mem::take(&mut self.is_number_spent) {
            self.number = None;
        }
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
                [b'#', ..] if self.dialect == Dialect::Typed => Err(NO),
                [b'0', _, 0..=b'0' | b'2'.., ..]
                | [b'+' | b'-', b'/' | b':', ..]
                | [b'+', b'-', ..]
                | [b'-', b'+', ..]
                    if let Some(rest) = self.after_forfeit() =>
                {
                    Ok((rest, Token::Result(Outcome::Unknown)))
                }
                [b'-', b'-', b'-', ..] if let Some(rest) = self.after_rule() => {
                    Ok((rest, Token::Filler))
                }
                rest => self
                    .letters
                    .read_move(rest)
                    .map_or_else(|| token(rest), |(rest, intent)| Ok((rest, Token::Move(intent)))),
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
                Token::Move(_) if !self.has_result => {
                    self.plies += u32::from(self.depth == 0);
                    self.is_number_spent = true;
                }
                Token::Number(number) => {
                    self.ensure_same_game(number)?;
                    self.number = Some((number, self.span()));
                }
                Token::Comment(_) => {}
                Token::Filler => match self.closing_words() {
                    Some(outcome) => return Ok(Some(Token::Result(outcome))),
                    None => continue,
                },
                _ => self.follow(token)?,
            }
            return Ok(Some(token));
        }
    }

    /// Takes the rest of a file's game, if that tells its result in words.
    #[cold]
    fn closing_words(&mut self) -> Option<Outcome> {
        let is_open = self.dialect == Dialect::File && self.depth == 0 && !self.has_result;
        let outcome = in_words(self.mark).filter(|_| is_open && self.plies > 0)?;
        (self.rest, self.has_result) = (&self.text[self.text.len()..], true);
        Some(outcome)
    }

    /// What follows a `0-0` that is no castling, or a `+/-` that is no glyph: nothing comes after
    /// it, and the Result tag agrees.
    #[cold]
    fn after_forfeit(&self) -> Option<&'a [u8]> {
        let signs = self.rest.iter().take(4).take_while(|byte| b"+-/:".contains(byte)).count();
        let rest = double_forfeit(self.rest).map_or(&self.rest[signs..], |(rest, ())| rest);
        let mut next = skip_space(rest);
        while let Ok((after, Token::Comment(_))) = token(next) {
            next = skip_space(after);
        }
        let is_last = matches!(token(next), Err(_) | Ok((_, Token::Tag(_))));
        let result = is_last.then(|| tag_section::find(self.game, "Result"))??;
        let stated = OddResult::parse(&result.value())?;
        let written = str::from_utf8(&self.rest[..self.rest.len() - rest.len()]).ok()?;
        (OddResult::parse(written) == Some(stated)).then_some(rest)
    }

    /// What follows a line of hyphens, which is an ornament and no pass unless it has a number.
    #[cold]
    fn after_rule(&self) -> Option<&'a [u8]> {
        let length = self.rest.iter().take_while(|&&byte| byte == b'-').count();
        let rest = &self.rest[length..];
        let ends_line =
            rest.iter().find(|&&byte| byte != b' ').is_none_or(|&byte| lex::is_line_end(byte));
        (ends_line && self.number.is_none() && starts_line(self.text, self.rest)).then_some(rest)
    }

    /// Deals with what is no token: spaces, escaped lines, the end of a statement, or a fault.
    #[cold]
    fn between_tokens(&mut self) -> Result<Option<Token<'a>>> {
        let is_typed = self.dialect == Dialect::Typed;
        self.rest = match (self.rest[0], character(self.rest)) {
            (b';' | b'}', _) if is_typed => return Ok(None),
            (b'\n' | b'\r', _) => {
                let next = skip_space(self.rest);
                let runs_on = self.depth > 0
                    || self.has_tags && !self.has_result && starts_in_any_letters(next);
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
            (0, _) if let Ok((rest, ())) = lex::padding(self.rest) => rest,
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

    /// Fails at a `1.` that leads a line in the middle of a file's game.
    #[inline]
    fn ensure_same_game(&self, number: WrittenNumber) -> Result<()> {
        let is_under_way = self.depth == 0 && self.plies >= 2 && self.dialect == Dialect::File;
        if number.is_first() && is_under_way && leads_line(self.text, self.mark) {
            return Err(Error::new("a new game seems to start here")
                .hint("end the game before it with a result, or `*`")
                .at(self.span()));
        }
        Ok(())
    }

    /// Keeps track of variations, tags and the result.
    #[inline(never)]
    fn follow(&mut self, token: Token) -> Result<()> {
        self.is_number_spent = !matches!(token, Token::Glyph(_));
        let fault = match token {
            Token::Open if self.depth == limit::NESTING => {
                Error::new(format!("variations go more than {} deep", limit::NESTING))
            }
            Token::Close if self.depth == 0 => Error::new("this `)` closes no variation"),
            Token::Move(_) => Error::new("this move comes after the result"),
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
            _ => Err(unclosed(self.outermost_open, "(", "variation", self.rest.is_empty())),
        }
    }

    fn unreadable(&self) -> Error {
        let word = lex::word(self.rest);
        let shown = text::abridged(&String::from_utf8_lossy(word), 30);
        let error = match word[0] {
            b'{' => {
                let may_yet_close =
                    brace_comment(self.rest).is_err_and(|error| error.is_incomplete());
                return unclosed(self.offset(), "{", "comment", may_yet_close);
            }
            0 => Error::new("the file is damaged here: it has zeros in place of text"),
            b'}' => Error::new("this `}` closes no comment"),
            b'[' => no_tag_pair(),
            _ if self.dialect == Dialect::File && fen::find(word).is_some() => {
                Error::new("a FEN cannot stand among games")
                    .hint("put it in a tag before the moves: [FEN \"…\"]")
            }
            _ => Error::new(format!("`{shown}` is not a move"))
                .hint(spelling::hint(&shown, self.dialect == Dialect::Typed)),
        };
        error.at(Span::of(word, self.text))
    }
}

#[cold]
pub(super) fn unclosed(at: usize, bracket: &str, what: &str, may_yet_close: bool) -> Error {
    let error = Error::new(format!("the `{bracket}` of this {what} is never closed"))
        .at(Span::new(at, at + 1));
    if may_yet_close { error.of_kind(ErrorKind::Unfinished) } else { error }
}

fn no_tag_pair() -> Error {
    Error::new("this is no tag pair").hint("a tag pair looks like [Event \"Club night\"]")
}
