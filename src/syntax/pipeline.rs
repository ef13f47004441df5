//! Pipelines, and the forms that their stages take.

use nom::Parser;
use nom::character::complete::char;
use nom::combinator::{cond, not, opt};
use nom::sequence::terminated;

use super::ast::{Binding, Expr, ExprKind, Name, Operator, Stage};
use super::combinator::{comma_list, expect, lines, marked, name};
use super::input::{Enclosure, Input, MOST_LEVELS, Parsed, failure, too_deep};
use super::lexicon::Form;
use super::trace::{Expected, Mark};
use super::word;
use crate::base::{Error, ErrorKind};

type Column = (Option<Name>, Expr);

impl<'a> Input<'a> {
    /// A whole pipeline, which must be there.
    pub(super) fn pipeline(self) -> Parsed<'a, Expr> {
        let (rest, source) = self.expression()?;
        rest.stages(source)
    }

    pub(super) fn pipelines(self) -> Parsed<'a, Vec<Expr>> {
        self.skip_space().expecting(|| Expected::Value);
        comma_list(Self::pipeline).parse(self)
    }

    /// The rest of a pipeline whose first operand has been read up to here.
    pub(super) fn pipeline_after(self, operand: Expr) -> Parsed<'a, Expr> {
        let (rest, source) = self.operators(operand, Binding::Or)?;
        rest.stages(source)
    }

    fn stages(self, mut source: Expr) -> Parsed<'a, Expr> {
        let mut input = self;
        loop {
            let mut stages = Vec::new();
            while let Ok((rest, _)) = (lines, char('|'), not(char('|'))).parse(input) {
                let stage;
                (input, stage) = rest.deeper()?.skip_lines().stage()?;
                stages.push(stage);
            }
            let Some(last) = stages.last() else { break };
            let span = source.span.to(last.span);
            // An operator after a plain stage applies to the pipeline so far.
            let piped = Expr { kind: ExprKind::Pipeline(source.into(), stages), span };
            (input, source) = input.operators(piped, Binding::Or)?;
        }
        // Fields, stages and operators pile up to the right of a bracket too.
        if source.span.range().len() > MOST_LEVELS && source.height() > MOST_LEVELS {
            return Err(too_deep(source.span));
        }
        Ok((self.at(input.text), source))
    }

    fn stage(self) -> Parsed<'a, Stage> {
        const WANTED: &str = "a stage after `|`";
        self.expecting(|| Expected::Stage);
        if self.text.is_empty() {
            return Err(failure(self.expected(WANTED).of_kind(ErrorKind::Unfinished)));
        }
        let (rest, name) = expect(WANTED, marked(Mark::Stage, name)).parse(self)?;
        let form = self.form_of(&name.text, self.script.lexicon.stage_form(&name.text));
        let unnamed = |argument| (None, argument);
        let (rest, arguments) = match form {
            Form::Block => (rest, Vec::new()),
            Form::Columns => rest.columns()?,
            Form::Expression { .. } => cond(rest.has_key(), Self::expression)
                .map(|key| key.into_iter().map(unnamed).collect())
                .parse(rest)?,
            Form::Arguments | Form::Topic | Form::Values | Form::Test { .. } => {
                let (rest, arguments) = rest.arguments(&name)?;
                (rest, arguments.into_iter().map(unnamed).collect())
            }
        };
        let (rest, block) = cond(form == Form::Block, Self::block).parse(rest)?;
        Ok((rest, Stage { name, arguments, block, span: self.span_to(rest) }))
    }

    /// `| sort -$it` has a key, but in `| max - 1` and `| max > 5` the operator is the pipeline's.
    fn has_key(self) -> bool {
        let next = self.skip_space();
        next.expecting(|| Expected::Value);
        match word::operator(next.text) {
            Ok((rest, Operator::Minus)) => {
                self.text.starts_with(word::is_space) && !rest.starts_with(word::is_space)
            }
            Ok(_) => false,
            Err(_) => !next.is_end_of_values() && !next.text.starts_with(','),
        }
    }

    fn columns(self) -> Parsed<'a, Vec<Column>> {
        self.skip_space().expecting(|| Expected::Value);
        let (rest, columns) = comma_list(Self::column).parse(self)?;
        if let ([first, _, ..], Enclosure::Map) = (&columns[..], self.nesting.enclosure) {
            let comma = self.at(&self.script.text[first.1.span.range().end..]).skip_space();
            let error = Error::new("this `,` could start another column or the map's next key")
                .hint("put the pipeline in brackets, up to its last column");
            return Err(failure(error.at(self.span_of(word::first_char(comma.text).1))));
        }
        Ok((rest, columns))
    }

    fn column(self) -> Parsed<'a, Column> {
        let label = opt(marked(Mark::Field, terminated(name, char(':'))));
        let (rest, (label, value)) = (label, Self::expression).parse(self)?;
        match (&label, value.literal(), rest.text.strip_prefix(':')) {
            // What was read as the value turns out to be a label in quotes.
            (None, Some(text), Some(after)) => {
                let label = Some(Name { text: text.into(), span: value.span });
                rest.at(after).expression().map(|(rest, value)| (rest, (label, value)))
            }
            _ => Ok((rest, (label, value))),
        }
    }
}
