//! A forgiving pass over a half-typed entry: what each word is, and what could come next.
//!
//! The parser gives up at a fault, and an entry that is being typed nearly always has one.

use std::mem;
use std::ops::Range;

use crate::base::{ErrorKind, Result};
use crate::chess::Position;
use crate::commands;
use crate::eval::Interpreter;
use crate::game::Rules;
use crate::notation::movetext::{self, Dialect, Reader};
use crate::notation::{Token, fen, is_space};
use crate::runtime::Body;
use crate::syntax::word;

/// What the session holds as an entry begins.
pub(super) struct Known {
    pub position: Position,
    pub rules: Rules,
    pub variables: Vec<String>,
    pub functions: Vec<String>,
}

impl Known {
    pub fn of(interpreter: &Interpreter) -> Result<Known> {
        Ok(Known {
            position: *interpreter.session().view.position()?,
            rules: interpreter.session().settings.rules,
            variables: interpreter.variables().map(String::from).collect(),
            functions: interpreter.functions().map(String::from).collect(),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Command,
    Keyword,
    Move,
    Text,
    Variable,
    Comment,
    /// An illegal move, or a name that means nothing.
    Wrong,
}

/// What may stand at a place in an entry.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Slot<'a> {
    Statement,
    Operand,
    Stage,
    Move,
    /// An argument of this command, after these others.
    Argument(&'a str, Vec<&'a str>),
    /// The name that `let` or `for` gives.
    NewVariable,
    NewFunction,
    Comment,
    /// An operator, or anything else that is no use to guess at.
    Other,
}

pub(super) struct Scan<'a> {
    known: &'a Known,
    entry: &'a str,
    at: usize,
    /// The slot that each open bracket stands in.
    outer: Vec<Slot<'a>>,
    /// The words that have a colour, in order.
    pub words: Vec<(Range<usize>, Kind)>,
    /// What could follow the entry.
    pub slot: Slot<'a>,
    /// The position at its end, if that can be told without running it.
    pub position: Option<Position>,
    pub variables: Vec<&'a str>,
    pub functions: Vec<&'a str>,
    /// Where the text starts that the entry ends inside. `slot` is then the slot of that text.
    pub open_quote: Option<usize>,
}

impl<'a> Scan<'a> {
    pub fn of(entry: &'a str, known: &'a Known) -> Scan<'a> {
        let mut scan = Scan {
            known,
            entry,
            at: 0,
            outer: Vec::new(),
            words: Vec::new(),
            slot: Slot::Statement,
            position: Some(known.position),
            variables: known.variables.iter().map(String::as_str).collect(),
            functions: known.functions.iter().map(String::as_str).collect(),
            open_quote: None,
        };
        while let Some(first) = scan.rest().chars().next() {
            scan.step(first);
        }
        scan
    }

    fn rest(&self) -> &'a str {
        &self.entry[self.at..]
    }

    /// The length of the text before the next character that `ends` it, the first aside.
    fn until(&self, ends: impl Fn(char) -> bool) -> usize {
        let mut later = self.rest().char_indices().skip(1);
        later.find(|&(_, c)| ends(c)).map_or(self.rest().len(), |(at, _)| at)
    }

    fn take(&mut self, length: usize, kind: Option<Kind>) -> &'a str {
        let range = self.at..self.at + length;
        self.words.extend(kind.map(|kind| (range.clone(), kind)));
        self.at = range.end;
        &self.entry[range]
    }

    /// Takes a value, which is an argument if a command is waiting for one.
    fn value(&mut self, length: usize, kind: Option<Kind>) {
        let written = self.take(length, kind);
        match &mut self.slot {
            Slot::Argument(_, earlier) => earlier.push(written),
            slot => *slot = Slot::Other,
        }
    }

    fn sign(&mut self, sign: char, then: Slot<'a>) {
        self.at += sign.len_utf8();
        self.slot = then;
    }

    fn step(&mut self, first: char) {
        let is_argument = matches!(self.slot, Slot::Argument(..));
        let takes_moves = matches!(self.slot, Slot::Statement | Slot::Argument("quiz", _));
        match first {
            '\n' if self.outer.is_empty() && self.slot != Slot::Stage => {
                self.sign(first, Slot::Statement);
            }
            _ if is_space(first) => self.at += first.len_utf8(),
            '#' => {
                self.take(self.until(|c| c == '\n'), Some(Kind::Comment));
                if self.rest().is_empty() {
                    self.slot = Slot::Comment;
                }
            }
            _ if let Some(length) = fen::length(self.rest()) => {
                self.position = None;
                self.value(length, Some(Kind::Text));
            }
            _ if takes_moves && movetext::starts(self.rest().as_bytes()) => self.moves(),
            ';' => self.sign(first, Slot::Statement),
            '{' | '}' => {
                // A block may run any number of times.
                self.position = None;
                self.sign(first, Slot::Statement);
            }
            '|' => self.sign(first, Slot::Stage),
            '(' | '[' => {
                self.outer.push(mem::replace(&mut self.slot, Slot::Operand));
                self.at += 1;
            }
            ')' | ']' => {
                self.slot = self.outer.pop().unwrap_or(Slot::Other);
                self.value(1, None);
            }
            '?' if self.slot == Slot::Statement => {
                self.take(1, Some(Kind::Command));
                self.slot = Slot::Argument("help", Vec::new());
            }
            '$' => self.value(self.until(|c| !word::is_name_char(c)), Some(Kind::Variable)),
            _ if let Some((closers, has_escapes)) = word::quote(first) => {
                self.text(closers, has_escapes);
            }
            ',' | '<' | '>' | '=' => self.sign(first, Slot::Operand),
            _ if is_argument => self.argument(),
            _ if first.is_ascii_digit() => self.value(self.until(|c| !c.is_ascii_digit()), None),
            _ if word::is_name_char(first) => self.name(),
            '.' if !self.rest().starts_with("..") && !self.entry[..self.at].ends_with('.') => {
                self.value(self.until(|c| !word::is_name_char(c)), None);
            }
            _ => self.sign(first, Slot::Operand),
        }
    }

    fn text(&mut self, closers: &[char], has_escapes: bool) {
        let mut letters = self.rest().char_indices().skip(1);
        while let Some((at, letter)) = letters.next() {
            if closers.contains(&letter) {
                return self.value(at + letter.len_utf8(), Some(Kind::Text));
            } else if letter == '\\' && has_escapes {
                letters.next();
            }
        }
        self.open_quote = Some(self.at);
        self.take(self.rest().len(), Some(Kind::Text));
    }

    fn argument(&mut self) {
        let length = self.until(ends_word);
        let (written, after) = self.rest().split_at(length);
        let is_sign = written.chars().all(|c| "+-*/%^!".contains(c)) && written != "*";
        if matches!(written, "and" | "or" | "in" | "contains" | "like") {
            self.name();
        } else if is_sign && !after.trim_start().starts_with('|') {
            self.at += length;
            self.slot = Slot::Operand;
        } else {
            self.value(length, None);
        }
    }

    fn name(&mut self) {
        let name = &self.rest()[..self.until(|c| !word::is_name_char(c))];
        let is = |words: &[&str]| words.iter().any(|word| name.eq_ignore_ascii_case(word));
        let command = commands::called(name).next();
        let (kind, then) = match self.slot {
            Slot::NewVariable => {
                self.variables.push(name);
                (Some(Kind::Variable), Slot::Other)
            }
            Slot::NewFunction => {
                self.functions.push(name);
                (Some(Kind::Command), Slot::Other)
            }
            _ if is(&["let", "for"]) => (Some(Kind::Keyword), Slot::NewVariable),
            _ if is(&["def"]) => (Some(Kind::Keyword), Slot::NewFunction),
            _ if is(&["quiz"]) => (Some(Kind::Keyword), Slot::Argument("quiz", Vec::new())),
            _ if is(&["true", "false", "none"]) => (Some(Kind::Keyword), Slot::Other),
            _ if word::is_keyword(name) || is(&["aside", "assert", "ever"]) => {
                (Some(Kind::Keyword), Slot::Operand)
            }
            _ if is(&["where", "map", "tally", "sort", "unique"])
                || is(&["print", "say", "title"]) =>
            {
                (Some(Kind::Command), Slot::Operand)
            }
            _ if command.is_some() || self.functions.contains(&name) => {
                (Some(Kind::Command), Slot::Argument(name, Vec::new()))
            }
            Slot::Statement | Slot::Stage => (Some(Kind::Wrong), Slot::Other),
            _ => (None, Slot::Other),
        };
        // An edit takes effect at the end of its statement, so `play` still has moves to offer.
        let may_edit = is(&["load", "quiz"])
            || self.functions.contains(&name)
            || commands::called(name).any(|command| matches!(command.body, Body::Edit(_)));
        if is(&["reset"]) {
            self.position = Some(Position::START);
        } else if may_edit && self.rest().contains([';', '\n']) {
            self.position = None;
        }
        self.take(name.len(), kind);
        self.slot = then;
    }

    /// Reads a statement of moves, playing them for as long as they are legal.
    fn moves(&mut self) {
        let mut reader = Reader::new(self.entry.as_bytes(), self.at, 0, Dialect::Typed);
        let (mut rules, mut before, mut variations) = (self.known.rules, None, Vec::new());
        let fault = loop {
            let token = match reader.next_token() {
                Ok(Some(token)) => token,
                Ok(None) => break None,
                Err(fault) => break Some(fault),
            };
            let mut kind = None;
            match token {
                Token::Move(intent) => {
                    before = self.position;
                    self.position = before.and_then(|position| {
                        let step = rules.step(&position, intent, reader.written(), &mut Vec::new());
                        Some(position.after_step(&step.ok()?))
                    });
                    let is_illegal = before.is_some() && self.position.is_none();
                    kind = Some(if is_illegal { Kind::Wrong } else { Kind::Move });
                }
                Token::Open => {
                    variations.push((before, self.position));
                    self.position = before;
                }
                Token::Close => (before, self.position) = variations.pop().unwrap_or_default(),
                Token::Number { .. } => rules = Rules::On,
                Token::Comment(_) => kind = Some(Kind::Comment),
                Token::Tag(_) => (self.position, kind) = (None, Some(Kind::Text)),
                Token::Glyph(_) | Token::Result(_) | Token::Filler => {}
            }
            self.words.extend(kind.map(|kind| (reader.span().range(), kind)));
        };
        self.at = self.entry.ceil_char_boundary(reader.offset().max(self.at + 1));
        self.slot = Slot::Move;
        match fault {
            _ if self.rest().is_empty() => return,
            Some(fault) if fault.kind() == ErrorKind::Unfinished => {
                self.take(self.rest().len(), Some(Kind::Comment));
                return self.slot = Slot::Comment;
            }
            Some(_) if !self.rest().starts_with([';', '\n']) => {
                self.take(self.until(|c| is_space(c) || c == ';'), Some(Kind::Wrong));
                self.position = None;
            }
            _ => {}
        }
        self.slot = Slot::Other;
    }
}

/// Whether a bare word stops at this character.
pub(super) fn ends_word(c: char) -> bool {
    is_space(c) || "|,;()[]{}<>\"".contains(c)
}
