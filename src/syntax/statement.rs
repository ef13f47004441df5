//! One statement. Its first token decides which kind it is, with no going back.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::{not, opt, value, verify};
use nom::multi::separated_list1;
use nom::sequence::{preceded, separated_pair, terminated};

use super::ast::{
    Block, Definition, Expr, ExprKind, Name, Operator, Pattern, Quiz, Solution,
    StatementKind as Kind,
};
use super::combinator::{
    Rule, bracketed, comma_list, expect, keyword, lines, marked, name, nested, sign, space,
};
use super::input::{Enclosure, Input, Parsed, failure};
use super::lexicon::Form;
use super::trace::{Expected, Mark};
use super::word;
use crate::base::{Error, ErrorKind, Span};
use crate::notation::Letters;
use crate::notation::movetext::{self, Dialect, Reader};

/// `=`, but not `==`.
fn equals<'a>() -> impl Rule<'a, char> {
    terminated(char('='), not(char('=')))
}

/// Makes what `rule` reads the scope of the variables that are declared in it.
fn scope<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    move |input: Input<'a>| input.scoped(rule.parse(input))
}

impl<'a> Input<'a> {
    pub(super) fn statement(self) -> Parsed<'a, Kind> {
        let (rest, first) = word::name(self.text).unwrap_or_else(|_| word::first_char(self.text));
        let rest = self.at(rest);
        if let Some(form) = rest.keyword_form(first) {
            self.mark(self.span_to(rest), Mark::Keyword);
            return form(rest);
        }
        if let Ok((rest, variable)) = self.variable() {
            return rest.assignment(variable);
        }
        if let Ok((rest, fen)) = self.fen() {
            return rest.command(self.implied("setup", self), vec![fen]);
        }
        let starts = if self.is_function(first) {
            movetext::starts
        } else {
            movetext::starts_in_any_letters
        };
        if starts(self.text.as_bytes()) {
            return Self::movetext.map(|_| Kind::Movetext).parse(self);
        }
        let refuse = |cause: &str| Err(failure(Error::new(cause).at(self.span_to(rest))));
        match first {
            "?" => rest.help(self.implied(first, rest)),
            ")" | "]" | "}" => refuse(&format!("this `{first}` closes nothing")),
            _ if first.eq_ignore_ascii_case("else") => refuse("this `else` follows no `if`"),
            _ if first.eq_ignore_ascii_case("test") && !self.is_function(first) => self.test_case(),
            _ if self.form_of(first, self.script.lexicon.form(first)) == Form::Values => {
                rest.values(self.implied(first, rest))
            }
            _ => Self::pipeline.map(Kind::Expr).parse(self),
        }
    }

    /// The rule for what follows this word, if it is a keyword that starts a statement.
    fn keyword_form(self, word: &str) -> Option<fn(Self) -> Parsed<'a, Kind>> {
        let mut lowered = [0; "continue".len()];
        let lowered = lowered.get_mut(..word.len())?;
        lowered.copy_from_slice(word.as_bytes());
        lowered.make_ascii_lowercase();
        let is_free = || !self.is_function(word);
        Some(match &*lowered {
            b"let" => Self::declaration,
            b"if" => Self::conditional,
            b"while" => Self::while_loop,
            b"for" => |input| scope(Self::for_loop).parse(input),
            b"def" => Self::definition,
            b"break" => |input| Ok((input, Kind::Break)),
            b"continue" => |input| Ok((input, Kind::Continue)),
            b"return" => Self::return_value,
            b"aside" if is_free() => |input| Self::block.map(Kind::Aside).parse(input),
            b"assert" if is_free() => Self::assertion,
            b"quiz" if is_free() => Self::quiz,
            // Without a block it may be a function that a loaded script defines.
            b"try" if is_free() && self.is_before_block() => Self::try_catch,
            _ => return None,
        })
    }

    fn is_before_block(self) -> bool {
        self.skip_lines().text.starts_with('{')
    }

    /// The command that the text from here to `rest` stands for.
    fn implied(self, command: &str, rest: Self) -> Name {
        Name { text: command.into(), span: self.span_to(rest) }
    }

    fn command(self, name: Name, arguments: Vec<Expr>) -> Parsed<'a, Kind> {
        Ok((self, Kind::Expr(self.called(name, arguments).1)))
    }

    fn help(self, name: Name) -> Parsed<'a, Kind> {
        self.mark(name.span, Mark::Call);
        let (rest, topic) = self.arguments(&name)?;
        rest.command(name, topic)
    }

    /// `print 1, 2` and `print(1, 2)`, but also `print(1 + 2) * 3, 4`.
    fn values(self, name: Name) -> Parsed<'a, Kind> {
        self.mark(name.span, Mark::Call);
        let (rest, values) = match opt(bracketed(['(', ')'], Self::pipelines)).parse(self)? {
            (_, None) => self.pipelines()?,
            (rest, Some(values)) => match <[Expr; 1]>::try_from(values) {
                Ok([group]) => rest.values_after(Expr { span: self.span_to(rest), ..group })?,
                Err(values) => (rest, values),
            },
        };
        rest.command(name, values)
    }

    fn values_after(self, group: Expr) -> Parsed<'a, Vec<Expr>> {
        let (rest, operand) = self.selectors(group)?;
        let (rest, first) = rest.pipeline_after(operand)?;
        let (rest, others) = opt(preceded(sign(','), Self::pipelines)).parse(rest)?;
        Ok((rest, [first].into_iter().chain(others.into_iter().flatten()).collect()))
    }

    fn movetext(self) -> Parsed<'a, Span> {
        let script = self.script.text;
        let mut reader = Reader::new(script.as_bytes(), self.offset(), 0, Dialect::Typed)
            .in_letters(Letters::ANY);
        let mut end = reader.offset();
        let outcome = loop {
            match reader.next_token() {
                Ok(Some(_)) => end = reader.offset(),
                outcome => break outcome,
            }
        };
        let (span, rest) = (Span::new(self.offset(), end), &script[end..]);
        // The trace takes in whatever the reader stumbled over.
        let traced = match &outcome {
            Err(fault) if fault.kind() == ErrorKind::Unfinished => script.len(),
            Err(fault) => fault.span().map_or(end, |span| span.range().end.max(end)),
            Ok(_) => end,
        };
        self.mark(Span::new(self.offset(), traced), Mark::Movetext);
        self.at(rest).skip_space().expecting(|| Expected::Move);
        outcome.map_err(failure)?;
        Ok((self.at(&script[reader.offset()..]), span))
    }

    /// What follows a variable at the start of a statement: an assignment, or more of a pipeline.
    fn assignment(self, variable: Expr) -> Parsed<'a, Kind> {
        let (rest, target) = self.selectors(variable)?;
        let operator = alt((
            value(Operator::Plus, char('+')),
            value(Operator::Minus, char('-')),
            value(Operator::Times, char('*')),
            value(Operator::FloorOver, (char('/'), char('/'))),
            value(Operator::Over, char('/')),
            value(Operator::Modulo, char('%')),
        ));
        match opt(((space, opt(operator), equals()), Self::pipeline)).parse(rest)? {
            (rest, Some(((_, operator, _), value))) => {
                Ok((rest, Kind::Assign { target, operator, value }))
            }
            _ => rest.pipeline_after(target).map(|(rest, value)| (rest, Kind::Expr(value))),
        }
    }

    /// The name that a variable is given. A `$` before it does no harm.
    fn new_variable(self) -> Parsed<'a, Name> {
        preceded(opt(char('$')), marked(Mark::NewVariable, name)).parse(self)
    }

    fn pattern(self) -> Parsed<'a, Pattern> {
        let list = |input: Self| {
            let (rest, parts) = bracketed(['[', ']'], comma_list(Self::pattern)).parse(input)?;
            Ok((rest, Pattern::List(parts, input.span_to(rest))))
        };
        expect("a name", alt((Self::new_variable.map(Pattern::Name), list))).parse(self)
    }

    fn declaration(self) -> Parsed<'a, Kind> {
        separated_pair(Self::pattern, expect("`=`", equals()), Self::pipeline)
            .map(|(pattern, value)| Kind::Let(pattern, value))
            .parse(self)
    }

    /// A pipeline that a block follows.
    fn header(self) -> Parsed<'a, Expr> {
        nested(|input| Ok(input.inside(Enclosure::Header)), Self::pipeline).parse(self)
    }

    fn conditional(self) -> Parsed<'a, Kind> {
        let otherwise = || (lines, keyword("else"));
        let arms =
            separated_list1((otherwise(), space, keyword("if")), (Self::header, Self::block));
        (arms, opt(preceded(otherwise(), Self::block)))
            .map(|(arms, last)| Kind::If(arms, last.unwrap_or_else(Block::new)))
            .parse(self)
    }

    fn while_loop(self) -> Parsed<'a, Kind> {
        (Self::header, Self::block).map(|(test, body)| Kind::While(test, body)).parse(self)
    }

    fn for_loop(self) -> Parsed<'a, Kind> {
        (Self::pattern, expect("`in`", keyword("in")), Self::header, Self::block)
            .map(|(pattern, _, items, body)| Kind::For(pattern, items, body))
            .parse(self)
    }

    fn definition(self) -> Parsed<'a, Kind> {
        let parameters = bracketed(['(', ')'], comma_list(expect("a name", Self::new_variable)));
        let parameters = opt(preceded(space, parameters)).map(Option::unwrap_or_default);
        (expect("a name", marked(Mark::NewFunction, name)), scope((parameters, Self::block)))
            .map(|(name, (parameters, body))| {
                Kind::Def(Definition { name, parameters, body, doc: String::new() }.into())
            })
            .parse(self)
    }

    fn return_value(self) -> Parsed<'a, Kind> {
        self.skip_space().expecting(|| Expected::Value);
        opt(preceded(not(Self::end_of_values), Self::pipeline)).map(Kind::Return).parse(self)
    }

    fn try_catch(self) -> Parsed<'a, Kind> {
        let catch = alt((preceded(lines, keyword("catch")), expect("`catch`", keyword("catch"))));
        let handler = scope((opt(preceded(space, Self::new_variable)), Self::block));
        separated_pair(Self::block, catch, handler)
            .map(|(body, (error, handler))| Kind::Try { body, error, handler })
            .parse(self)
    }

    /// `test "name" { … }`. Without a block it may be a function that a loaded script defines.
    fn test_case(self) -> Parsed<'a, Kind> {
        match self.header()? {
            (rest, Expr { kind: ExprKind::Call(keyword, mut arguments), .. })
                if rest.is_before_block() && arguments.len() <= 1 =>
            {
                self.mark(keyword.span, Mark::Keyword);
                let unnamed = || failure(rest.skip_space().expected("the test's name in quotes"));
                let name = arguments.pop().ok_or_else(unnamed)?;
                rest.block().map(|(rest, body)| (rest, Kind::Test(name, body)))
            }
            (rest, call) => Ok((rest, Kind::Expr(call))),
        }
    }

    fn assertion(self) -> Parsed<'a, Kind> {
        (Self::pipeline, opt(preceded(sign(','), Self::pipeline)))
            .map(|(claim, message)| Kind::Assert(claim, message.map(Box::new)))
            .parse(self)
    }

    fn quiz(self) -> Parsed<'a, Kind> {
        let hint = opt(preceded((space, keyword("hint")), Self::quiz_text));
        (Self::quiz_text, hint, preceded(space, Self::solution))
            .map(|(question, hint, solution)| Kind::Quiz(Quiz { question, hint, solution }.into()))
            .parse(self)
    }

    /// Any argument but a bare word or braces, which might be the start of the solution.
    fn quiz_text(self) -> Parsed<'a, Expr> {
        let is_no_word = |text: &Expr| !matches!(text.kind, ExprKind::Word(_));
        let text = preceded(not(char('{')), verify(Self::argument, is_no_word));
        expect("text in quotes", text).parse(self)
    }

    fn solution(self) -> Parsed<'a, Solution<Expr>> {
        self.expecting(|| Expected::Move);
        if !movetext::starts(self.text.as_bytes()) && self.text.starts_with(['(', '[', '$']) {
            Self::argument.map(Solution::Moves).parse(self)
        } else if self.is_end_of_values() && !self.text.starts_with('{') {
            Err(failure(self.expected("the moves of the solution")))
        } else {
            Self::movetext.map(Solution::Movetext).parse(self)
        }
    }
}
