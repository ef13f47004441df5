//! The operators on symbols. Numbers and squares have too many values for a table.

use super::Tracer;
use super::symbol::{LineMove, MOST_ITEMS, Symbol, Whole};
use crate::check::tree::Expr;
use crate::notation::move_pattern::MovePattern;
use crate::plan::node::{Binary, MaskId, MaskOp, NEVER};
use crate::runtime::{Kernel, Meaning, Value, ops};
use crate::syntax::ast::Operator::{self, *};

impl Tracer<'_, '_> {
    pub(super) fn link(
        &mut self,
        left: Symbol,
        operator: Operator,
        right: &Expr,
    ) -> Option<Symbol> {
        if let And | Or = operator {
            let holds = self.truth(&left)?;
            return self.settled_by(holds, operator == Or, |tracer| tracer.test(right));
        }
        let right = self.expr(right)?;
        self.binary(left, operator, right)
    }

    pub(super) fn binary(&mut self, a: Symbol, operator: Operator, b: Symbol) -> Option<Symbol> {
        let direct = match (&a, operator, &b) {
            // It may be in an arm that is never taken, and must not take long.
            (_, Power, _) if !matches!(b, Symbol::Known(Value::Int(0..=64))) => return None,
            (Symbol::Known(_), _, Symbol::Known(_)) => None,
            (_, Plus | Minus | Times | Intersect, _) => match (self.whole(&a), self.whole(&b)) {
                (Some(a), Some(b)) => self.arithmetic(a, operator, b).map(Symbol::Number),
                _ => self.of_lists(&a, operator, &b),
            },
            _ => self.comparison(&a, operator, &b).map(Symbol::Truth),
        };
        direct.or_else(|| self.apply(&[a, b], move |_, it| ops::binary(operator, &it[0], &it[1])))
    }

    pub(super) fn arithmetic(&mut self, a: Whole, operator: Operator, b: Whole) -> Option<Whole> {
        let op = match operator {
            Plus => Binary::Add,
            Minus => Binary::Subtract,
            Times => Binary::Multiply,
            _ => return None,
        };
        let ends = |x: i64| [b.least, b.most].map(|y| op.of(x as u64, y as u64) as i64);
        let ends = [a.least, a.most].map(ends).into_iter().flatten();
        Whole::new(self.formula.binary(op, a.word, b.word), ends.clone().min()?..=ends.max()?)
    }

    fn of_lists(&mut self, a: &Symbol, operator: Operator, b: &Symbol) -> Option<Symbol> {
        let (parts, op) = match operator {
            Plus => {
                let both = [self.parts(a)?, self.parts(b)?].concat();
                return (both.len() <= MOST_ITEMS).then_some(Symbol::Squares(both));
            }
            Minus => (self.parts(a)?, Binary::Difference),
            Intersect => (self.parts(a)?, Binary::Intersection),
            _ => return None,
        };
        let other = self.members(b)?;
        Some(Symbol::Squares(
            parts.iter().map(|&own| self.formula.binary(op, own, other)).collect(),
        ))
    }

    fn comparison(&mut self, a: &Symbol, operator: Operator, b: &Symbol) -> Option<MaskId> {
        let (a, operator, b, is_denied) = match operator {
            Equal | Less | In => (a, operator, b, false),
            Unequal => (a, Equal, b, true),
            AtLeast => (a, Less, b, true),
            Greater => (b, Less, a, false),
            AtMost => (b, Less, a, true),
            NotIn => (a, In, b, true),
            Contains => (b, In, a, false),
            _ => return None,
        };
        let holds = match (a, operator, b) {
            (Symbol::Move(m), Equal, Symbol::Known(text))
            | (Symbol::Known(text), Equal, Symbol::Move(m)) => self.is_among(*m, [text.clone()])?,
            (Symbol::Move(m), In, Symbol::Known(Value::List(all))) => {
                self.is_among(*m, all.iter())?
            }
            (_, In, _) => {
                let (square, list) = (self.square(a)?, self.members(b)?);
                // A list that is known may hold `none` too.
                if let Symbol::Known(Value::List(all)) = b {
                    (!all.contains(&Value::None)).then_some(())?;
                }
                let both = self.formula.binary(Binary::Intersection, square, list);
                self.formula.any(both)
            }
            _ if let (Some(a), Some(b)) = (self.whole(a), self.whole(b)) => {
                let op = if operator == Less { MaskOp::Less } else { MaskOp::Equal };
                self.formula.mask(op(a.word, b.word))
            }
            (_, Less, _) => return None,
            _ if let (Some(a), Some(b)) = (self.square(a), self.square(b)) => {
                self.formula.mask(MaskOp::Equal(a, b))
            }
            _ => {
                let (&[a], &[b]) = (&self.parts(a)?[..], &self.parts(b)?[..]) else { return None };
                self.formula.mask(MaskOp::Equal(a, b))
            }
        };
        Some(if is_denied { self.formula.not(holds) } else { holds })
    }

    /// Whether one of the texts spells the move: never, but in doubt where all but its signs fit.
    fn is_among(&mut self, m: LineMove, texts: impl IntoIterator<Item = Value>) -> Option<MaskId> {
        let pattern =
            |text: Value| MovePattern::exact(&text.as_moves()?).map(|it| (it.glance(), it));
        let patterns = texts.into_iter().map(pattern).collect::<Option<Vec<_>>>()?;
        let targets = patterns.iter().flat_map(|(glance, _)| glance.targets()).collect();
        let fits = Kernel::of_line(move |place| {
            let admits =
                |(m, _)| patterns.iter().any(|(glance, it)| glance.passes(m) && it.admits(m));
            place.move_at(m.ahead).is_some_and(admits)
        });
        let fits = fits.only_to(m.ahead, targets).meaning(Meaning::Possibility);
        self.run_as(m.is_mirrored, fits, &[]).map(|_| NEVER)
    }
}
