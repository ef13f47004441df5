//! The class of each word, for colouring.

use super::document::Analysis;
use crate::base::{ErrorKind, Span};
use crate::commands;
use crate::notation::movetext::{Dialect, Reader};
use crate::notation::{Letters, Token};
use crate::syntax::trace::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenClass {
    Keyword,
    Command,
    Function,
    Variable,
    Field,
    Move,
    Number,
    Text,
    Comment,
    /// A bare argument, or a word that stands for itself.
    Word,
    /// An illegal move, or a name that means nothing.
    Wrong,
}

impl Analysis<'_> {
    /// The words of the text, in order.
    pub fn tokens(&self) -> Vec<(Span, TokenClass)> {
        let mut tokens = Vec::with_capacity(self.trace.marks.len());
        for &(span, mark) in &self.trace.marks {
            let class = match mark {
                Mark::Movetext => {
                    self.add_movetext(span, &mut tokens);
                    continue;
                }
                Mark::Call | Mark::Stage => match self.source.slice(span) {
                    name if self.is_function(name) => TokenClass::Function,
                    name if commands::called(name).next().is_some() => TokenClass::Command,
                    _ => TokenClass::Word,
                },
                Mark::Keyword => TokenClass::Keyword,
                Mark::NewFunction => TokenClass::Function,
                Mark::Variable | Mark::NewVariable => TokenClass::Variable,
                Mark::Field => TokenClass::Field,
                Mark::Word => TokenClass::Word,
                Mark::Number => TokenClass::Number,
                Mark::Text | Mark::OpenText(_) | Mark::Fen => TokenClass::Text,
                Mark::Comment => TokenClass::Comment,
            };
            tokens.push((span, class));
        }
        tokens
    }

    /// The same, with unknown names and illegal moves as [`TokenClass::Wrong`].
    pub fn judged_tokens(&self) -> Vec<(Span, TokenClass)> {
        let mut tokens = self.tokens();
        for fault in self.faults().iter().filter_map(|fault| self.span_of(fault)) {
            let found = tokens.binary_search_by_key(&fault.range().end, |(s, _)| s.range().end);
            if let Ok(index) = found
                && let (span, class @ (TokenClass::Word | TokenClass::Variable | TokenClass::Move)) =
                    &mut tokens[index]
                && span.range().start <= fault.range().start
            {
                *class = TokenClass::Wrong;
            }
        }
        tokens
    }

    fn add_movetext(&self, span: Span, tokens: &mut Vec<(Span, TokenClass)>) {
        let text = &self.text()[..span.range().end];
        let mut reader = Reader::new(text.as_bytes(), span.range().start, 0, Dialect::Typed)
            .in_letters(Letters::ANY);
        loop {
            let class = match reader.next_token() {
                Ok(Some(Token::Move(_))) => TokenClass::Move,
                Ok(Some(Token::Comment(_))) => TokenClass::Comment,
                Ok(Some(Token::Tag(_))) => TokenClass::Text,
                Ok(Some(Token::Number { .. } | Token::Result(_))) => TokenClass::Number,
                Ok(Some(Token::Glyph(_))) => TokenClass::Word,
                Ok(Some(Token::Open | Token::Close | Token::Filler)) => continue,
                Ok(None) => return,
                Err(fault) => {
                    let at = fault.span().filter(|at| at.range().start >= reader.offset());
                    return tokens.extend(at.map(|at| match fault.kind() {
                        ErrorKind::Unfinished => (at.to(span), TokenClass::Comment),
                        _ => (at, TokenClass::Word),
                    }));
                }
            };
            tokens.push((reader.span(), class));
        }
    }

    /// How many levels the next line should be indented by: none, where that would change a text.
    pub fn indentation(&self) -> usize {
        let (mut signs, mut done) = (String::new(), 0);
        for (span, class) in self.tokens() {
            signs.extend([&self.text()[done..span.range().start], " "]);
            done = span.range().end;
            let is_remark =
                class == TokenClass::Comment && self.source.slice(span).starts_with('#');
            if done == self.text().len() && self.text().ends_with('\n') && !is_remark {
                return 0;
            }
            signs.extend((!is_remark).then_some('_'));
        }
        signs.push_str(&self.text()[done..]);
        let count = |brackets: [char; 3]| signs.matches(brackets).count();
        count(['{', '(', '[']).saturating_sub(count(['}', ')', ']']))
            + usize::from(signs.trim_end().ends_with('|'))
    }
}
