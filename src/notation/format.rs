//! Telling what a file holds from how it begins.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag as literal};
use nom::character::complete::{char, multispace0, one_of};
use nom::combinator::{opt, recognize};

use super::lex::skip_space;
use super::prose::is_prose;
use super::{board, fen, tag};
use crate::base::encoding;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pgn,
    /// FEN or EPD, one position to a line.
    Fen,
    Board,
}

/// What a text is, and what to do about it, if it would only be misread as games.
pub fn foreign(head: &[u8]) -> Option<(&'static str, &'static str)> {
    let sign = |sign| (multispace0::<_, ()>, char(sign));
    let key = (sign('"'), is_not("\" "), sign('"'), sign(':'), multispace0);
    let word = (alt(["true", "false", "null"].map(literal)), multispace0, one_of(",}"));
    let value = alt((recognize(one_of("\"[{-0123456789")), recognize(word)));
    let mut json = (opt(sign('[')), sign('{'), key, value);
    if head.starts_with(br"{\rtf") {
        return Some(("rich text (RTF)", "save it as plain text"));
    }
    let is_page = head.get(..9).is_some_and(|start| start.eq_ignore_ascii_case(b"<!doctype"));
    if is_page && !head.split(|&byte| byte == b'\n').map(skip_space).any(tag::is_certain) {
        return Some(("a web page", "save or download the games as PGN"));
    }
    let unquoted = |line| skip_space(line).strip_prefix(b">").map(skip_space);
    let mut lines = head.split(|&byte| byte == b'\n').take(100);
    if lines.clone().filter_map(unquoted).any(tag::is_certain)
        && !lines.any(|line| tag::is_certain(skip_space(line)))
    {
        return Some(("quoted mail", "take the `>` off the start of each line"));
    }
    let hint = "download the games as PGN; `read` opens JSON as data";
    json.parse(head).is_ok().then_some(("JSON", hint))
}

impl Format {
    /// `None` if the text is all prose.
    pub fn of(head: &[u8]) -> Option<Format> {
        const ENOUGH: usize = 16 << 10;
        let lines = || head.split(|byte| b"\n\r".contains(byte)).map(skip_space);
        if lines().take(100).any(tag::is_certain) {
            return Some(Format::Pgn);
        }
        if board::is_likely(&encoding::decode(&head[..head.len().min(ENOUGH)])) {
            return Some(Format::Board);
        }
        let line = lines().find(|line| !line.starts_with(b"#") && !is_prose(line))?;
        Some(if fen::find(line).is_some() && !tag::opens(line) { Format::Fen } else { Format::Pgn })
    }
}
