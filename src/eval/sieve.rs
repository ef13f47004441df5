//! The clues that the first `where` of a pass gives, so that most games need never be asked.

use super::machine::Machine;
use super::program::{Expr, ExprKind, Pass, Slot, Step};
use crate::chess::{Color, words};
use crate::game::{GameFilter, TagTest};
use crate::syntax::ast::Operator;

/// The operands of a run of `joint`, or else the expression alone.
fn operands(expr: &Expr, joint: Operator) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Chain(first, links) if links.iter().all(|link| link.0 == joint) => {
            [&**first].into_iter().chain(links.iter().map(|link| &link.1)).collect()
        }
        _ => vec![expr],
    }
}

impl Machine<'_> {
    /// It ends before the first test that gives no clue, since that one might find a game faulty.
    pub fn sieve(&self, pass: &Pass) -> GameFilter {
        let tests = pass.steps.iter().map_while(|(step, _)| match step {
            Step::Where(test) => Some(test),
            _ => None,
        });
        let group = |test| {
            let choices = operands(test, Operator::Or).into_iter();
            let clues: Option<Vec<_>> = choices.map(|choice| self.clues(choice, pass)).collect();
            Some(GameFilter::Or(clues?.concat()))
        };
        GameFilter::And(
            tests.flat_map(|test| operands(test, Operator::And)).map_while(group).collect(),
        )
    }

    /// A game that shows none of these fails the test.
    fn clues(&self, test: &Expr, pass: &Pass) -> Option<Vec<GameFilter>> {
        let text = |expr: &'_ Expr| match expr.kind {
            ExprKind::Variable(Slot::Local(slot)) if slot >= pass.it => None,
            _ => self.peek(expr)?.as_text().map(str::to_owned),
        };
        let (subject, compared) = match &test.kind {
            ExprKind::Chain(subject, links) => match &**links {
                [(Operator::Equal | Operator::Like | Operator::Contains, value)] => {
                    (&**subject, Some(text(value)?))
                }
                _ => return None,
            },
            _ => (test, None),
        };
        let ExprKind::Command(call) = &subject.kind else { return None };
        match (call.command.usage().as_str(), text(call.arguments.first()?)?) {
            ("tag NAME", name) => {
                Some(vec![GameFilter::Tag(name, TagTest::Like(compared.unwrap_or_default()))])
            }
            ("side NAME", name) if name.is_ascii() => {
                let word =
                    name.split(|c: char| !c.is_alphanumeric()).max_by_key(|word| word.len())?;
                Color::ALL
                    .iter()
                    .map(|&colour| {
                        Some(GameFilter::Tag(
                            words::player(colour).into(),
                            TagTest::Like(word.into()),
                        ))
                    })
                    .collect()
            }
            _ => None,
        }
    }
}
