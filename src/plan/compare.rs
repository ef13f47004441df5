//! What operators make of facts, and what commands say that a comparison implies.

use super::Planner;
use super::fact::{Fact, SquareSubset, Subject};
use super::need::Need;
use crate::chess::Bitboard;
use crate::runtime::{Args, Claim, Condition, Kind, List, Value, ops};
use crate::syntax::ast::{Binding, Operator};

impl Planner<'_> {
    pub(super) fn link(&mut self, left: Fact, operator: Operator, right: Fact) -> Fact {
        match (operator, &left.subject, &right.subject) {
            (Operator::And, ..) => return left.choose(right, Fact::of(false.into())),
            (Operator::Or, ..) => return left.choose(Fact::of(true.into()), right),
            _ if left.can_fail || right.can_fail => return Fact::unknown(),
            (Operator::Power | Operator::Range, ..) => {}
            (_, Subject::Value(a), Subject::Value(b)) => {
                return ops::binary(operator, a, b).map_or(Fact::unknown(), Fact::of);
            }
            (Operator::Plus, a, b) if left.is_count() && right.is_count() => {
                let sum = Subject::Sum(vec![a.clone(), b.clone()]);
                return Fact { reads_moves: true, ..Fact::certain(sum, Kind::Count) };
            }
            _ if let Some(squares) = narrowed(&left, operator, &right) => {
                let fact = Fact::certain(Subject::Squares(squares), Kind::Squares);
                return self.claimed(Fact { reads_moves: true, ..fact });
            }
            _ => {}
        }
        let is_number = |fact: &Fact| matches!(fact.kind, Kind::Number | Kind::Count);
        let is_list = |fact: &Fact| matches!(fact.kind, Kind::List | Kind::Squares);
        let is_fraction = |fact: &Fact| matches!(fact.subject, Subject::Value(Value::Fraction(_)));
        let is_text = |fact: &Fact| matches!(fact.kind, Kind::Text) || fact.tag_name().is_some();
        let are_dates = operator != Operator::Like && left.may_hold_date() && right.may_hold_date();
        let (kind, is_safe) = match operator {
            _ if are_dates && operator.binding() == Binding::Comparison => (Kind::Truth, false),
            Operator::Equal | Operator::Unequal => {
                (Kind::Truth, !is_fraction(&left) && !is_fraction(&right))
            }
            Operator::In | Operator::NotIn => (Kind::Truth, is_list(&right)),
            Operator::Like => (Kind::Truth, is_text(&left) && is_text(&right)),
            Operator::Contains => {
                (Kind::Truth, is_list(&left) || is_text(&left) && is_text(&right))
            }
            Operator::Plus | Operator::Minus if is_number(&left) => {
                (Kind::Number, is_number(&right))
            }
            Operator::Intersect | Operator::Minus => (left.kind, is_list(&left) && is_list(&right)),
            _ => (
                Kind::Truth,
                operator.binding() == Binding::Comparison && is_number(&left) && is_number(&right),
            ),
        };
        let needs = [false, true].map(|truth| match (truth, operator) {
            _ if operator.binding() != Binding::Comparison => Need::nothing(),
            (true, Operator::Unequal | Operator::NotIn) => Need::nothing(),
            (true, _) => self.compared(&left, operator, &right),
            (false, Operator::Unequal) => self.compared(&left, Operator::Equal, &right),
            (false, Operator::NotIn) => self.compared(&left, Operator::In, &right),
            (false, _)
                if left.is_count() && matches!(right.subject, Subject::Value(Value::Int(_))) =>
            {
                opposite(operator)
                    .map_or(Need::nothing(), |opposite| self.compared(&left, opposite, &right))
            }
            (false, _) => Need::nothing(),
        });
        let reads_moves = left.reads_moves || right.reads_moves;
        Fact { subject: Subject::Unknown, kind, needs, can_fail: !is_safe, reads_moves }
    }

    /// What it takes for the comparison to hold.
    fn compared(&self, left: &Fact, operator: Operator, right: &Fact) -> Need {
        match (operator, &left.subject, &right.subject) {
            (Operator::In, _, Subject::Value(Value::List(list))) if list.count() <= 64 => {
                let each =
                    list.iter().map(|item| self.compared(left, Operator::Equal, &Fact::of(item)));
                each.fold(Need::impossible(), |any, one| any.or(&one))
            }
            (Operator::In, _, Subject::Value(among))
                if ops::holds(operator, &Value::Missing, among).unwrap_or(true) =>
            {
                Need::nothing()
            }
            (Operator::Equal, _, Subject::Value(Value::Bool(truth))) => {
                left.needs[usize::from(*truth)].clone().loose()
            }
            (_, _, Subject::Value(value)) if value.is_none() => Need::nothing(),
            (_, subject, Subject::Value(value)) => {
                self.implied(subject, Claim::Compares(operator, value))
            }
            (_, Subject::Value(_), _) if let Some(turned) = turned(operator) => {
                self.compared(right, turned, left)
            }
            // Two facts are equal only if a game has both.
            (Operator::Equal, a, b) if left.is_fact() && right.is_fact() => {
                self.implied(a, Claim::IsThere).and(&self.implied(b, Claim::IsThere))
            }
            _ => Need::nothing(),
        }
    }

    fn implied(&self, subject: &Subject, claim: Claim) -> Need {
        let condition = match subject {
            // No part is more than the whole.
            Subject::Sum(parts) if let Some(counts) = claim.counts() => {
                let most = Value::Int(*counts.end().min(&(1 << 16)) as i64);
                let each = parts
                    .iter()
                    .map(|part| self.implied(part, Claim::Compares(Operator::AtMost, &most)));
                let bounded = each.filter(|_| *counts.end() < 1 << 16);
                return bounded.fold(Need::nothing(), |all, one| all.and(&one));
            }
            Subject::Tag(name) => name.as_text().and_then(|name| Condition::of_tag(name, claim)),
            Subject::Squares(squares) if matches!(claim, Claim::IsTrue) => {
                self.counted(squares, claim)
            }
            Subject::Count(squares) => self.counted(squares, claim),
            Subject::Answer(command, arguments) => command
                .implies
                .and_then(|implies| implies(self.session, &mut Args::new(arguments, &[]), claim)),
            _ => None,
        };
        condition.map_or(Need::nothing(), Need::from)
    }

    fn counted(&self, squares: &SquareSubset, claim: Claim) -> Option<Condition> {
        let counts = claim.counts()?;
        let most = if squares.is_all { *counts.end() } else { usize::MAX };
        squares.command.implies?(
            self.session,
            &mut Args::new(&squares.arguments, &[]),
            Claim::Numbers(*counts.start(), most),
        )
    }

    /// The same fact, with what its subject says of being true.
    pub(super) fn claimed(&self, mut fact: Fact) -> Fact {
        fact.needs[1] = self.implied(&fact.subject, Claim::IsTrue);
        fact
    }
}

/// A command's squares, less some that are known beforehand.
fn narrowed(left: &Fact, operator: Operator, right: &Fact) -> Option<SquareSubset> {
    let (squares, known) = match (&left.subject, operator, &right.subject) {
        (_, _, Subject::Value(known)) => (left.squares()?, known),
        (Subject::Value(known), Operator::Intersect, _)
            if matches!(known, Value::List(List::Squares(_))) =>
        {
            (right.squares()?, known)
        }
        _ => return None,
    };
    ops::squares(operator, &Bitboard::FULL.into(), known)
        .map(|_| SquareSubset { is_all: false, ..squares })
}

/// The operator that holds between two numbers just where this one does not.
fn opposite(operator: Operator) -> Option<Operator> {
    use Operator::*;
    partner(operator, &[(Less, AtLeast), (Greater, AtMost)])
}

fn partner(operator: Operator, pairs: &[(Operator, Operator)]) -> Option<Operator> {
    pairs.iter().find_map(|&(a, b)| (operator == a).then_some(b).or((operator == b).then_some(a)))
}

/// The operator that says the same with its sides changed over.
fn turned(operator: Operator) -> Option<Operator> {
    use Operator::*;
    partner(operator, &[(Equal, Equal), (Less, Greater), (AtMost, AtLeast), (In, Contains)])
}
