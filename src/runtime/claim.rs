//! How a command tells the planner what its answers imply.

use super::{TextKind, Value};
use crate::game::{GameFilter, Goal, TagTest};
use crate::notation::tag_value::{self, Date};
use crate::syntax::ast::Operator;

/// What a test says of a command's answer.
#[derive(Clone, Copy)]
pub enum Claim<'a> {
    IsTrue,
    /// It is not `none`.
    IsThere,
    /// It stands on the left of this operator and this value, which is not `none`.
    Compares(Operator, &'a Value),
    /// It is a list of squares, with at least and at most so many.
    Numbers(usize, usize),
}

/// What must be so wherever a claim holds, or wherever trying it is an error.
pub enum Condition {
    Game(GameFilter),
    /// One of these admits the position.
    Position(Vec<Goal>),
    /// The claim holds, too, wherever this is [clearly](GameFilter) so.
    Enough(Box<Condition>),
}

impl From<Goal> for Condition {
    fn from(goal: Goal) -> Condition {
        Condition::Position(vec![goal])
    }
}

impl Claim<'_> {
    /// The least and the most that a number can be, for the claim to hold of it.
    pub fn bounds(self) -> Option<(f64, f64)> {
        let Claim::Compares(operator, value) = self else { return None };
        let number = value.as_number()?.ok()?.to_float();
        match operator {
            Operator::Equal => Some((number, number)),
            Operator::Less | Operator::AtMost => Some((f64::NEG_INFINITY, number)),
            Operator::Greater | Operator::AtLeast => Some((number, f64::INFINITY)),
            _ => None,
        }
    }

    /// The same for a count, or for the length of a list.
    pub fn counts(self) -> Option<std::ops::RangeInclusive<usize>> {
        let (least, most) = match self {
            Claim::IsTrue => (1.0, f64::INFINITY),
            Claim::Numbers(least, most) => return Some(least..=most),
            Claim::Compares(Operator::Less, _) => {
                self.bounds().map(|(_, most)| (0.0, most.ceil() - 1.0))?
            }
            Claim::Compares(Operator::Greater, _) => {
                self.bounds().map(|(least, most)| (least.floor() + 1.0, most))?
            }
            _ => self.bounds()?,
        };
        Some(least as usize..=most as usize)
    }
}

impl Condition {
    pub fn enough(self) -> Condition {
        Condition::Enough(self.into())
    }

    /// For a claim about the tag of this name.
    pub fn of_tag(name: &str, claim: Claim) -> Option<Condition> {
        let kind = Value::tagged(name, "1972");
        let is_plain = matches!(kind, Value::Word(_));
        let test = match claim {
            Claim::Compares(Operator::Equal | Operator::Like | Operator::Contains, value)
                if is_plain
                    && let Some((TextKind::Ascii | TextKind::Unicode, part)) =
                        value.as_string() =>
            {
                TagTest::Like(part.to_string())
            }
            _ if let Some((least, most)) =
                claim.bounds().filter(|_| tag_value::is_rating(name)) =>
            {
                TagTest::Between(least, most)
            }
            Claim::Compares(operator, value)
                if matches!(kind, Value::Text(TextKind::Date, _))
                    && let Some(date) = Date::parse(&value.to_text().ok()?)
                    && !matches!(value, Value::Fraction(_))
                    && let Some((least, most)) =
                        Claim::Compares(operator, &Value::Int(date.year.into())).bounds() =>
            {
                TagTest::Year(least, most)
            }
            _ => TagTest::Present,
        };
        let is_enough =
            matches!((claim, &test), (Claim::Compares(Operator::Like, _), TagTest::Like(_)));
        let condition = Condition::Game(GameFilter::Tag(name.to_owned(), test));
        Some(if is_enough { condition.enough() } else { condition })
    }
}
