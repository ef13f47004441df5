//! The instructions of the machine.

use super::memory::Reg;
use crate::runtime::ops::Update;
use crate::runtime::{Value, plainly_equal};
use crate::syntax::ast::Operator;

/// The place of an op, or of an entry in one of the tables of its code.
pub type Index = u32;

/// An operand that is a temporary is used up by the op that reads it. Ctrl-C is heard at each jump.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Op {
    Move { dst: Reg, src: Reg },
    Int { dst: Reg, n: i64 },

    Add(Operation),
    Subtract(Operation),
    Multiply(Operation),
    FloorDivide(Operation),
    Modulo(Operation),
    /// These have a constant `b`, and hold its value as well.
    AddInt(Operation, i64),
    SubtractInt(Operation, i64),
    MultiplyInt(Operation, i64),
    /// These two are for a positive one.
    FloorDivideInt(Operation, i64),
    ModuloInt(Operation, i64),
    Binary(Operation),

    Jump { to: Index },
    JumpIf { when: bool, a: Reg, to: Index },
    /// This one leaves its operand where it is.
    JumpIfNone { when: bool, a: Reg, to: Index },
    /// Each of these is named for when it jumps if both operands are whole numbers.
    Less(Branch),
    AtMost(Branch),
    Greater(Branch),
    AtLeast(Branch),
    Equal(Branch),
    Unequal(Branch),
    /// The same where `b` is a constant one.
    CompareInt { test: Comparison, a: Reg, b: Reg, to: Index, jumps: Interval },
    /// `part in whole`, however it is spelt.
    Contains { when: bool, whole: Reg, part: Reg, to: Index },
    Test(Branch),

    Select { dst: Reg, path: Index },
    /// These three are paths of one name, one index and two, from a value that is no temporary.
    Field(Lookup),
    Index(Lookup),
    IndexTwice { lookup: Lookup, outer: Reg },
    /// `a[first..last]`
    Slice { dst: Reg, a: Reg, first: Reg, last: Reg },
    /// The last step of this path must find nothing.
    RefuseField { path: Index },
    /// `target[key][key]… = value`
    Store { change: Update, target: Reg, keys: Index, value: Reg },
    /// The same with one key and with two.
    StoreAt(Store<1>),
    StoreAtTwice(Store<2>),
    /// `target[key]…` lets go of a value that is about to be replaced, unless one of the `items` of
    /// the loops around it is a game, whose fault would keep that from happening.
    Vacate { target: Reg, keys: Index, items: Index },
    /// `target[key]…` lets go of the value that `own` holds too, for the next op to change in place.
    /// If it has, it gets the value back should that op fail.
    Lend { target: Reg, keys: Index, own: Reg, is_lent: Reg },
    /// `list += [item]`
    Push { list: Reg, item: Reg },
    PushAll { list: Reg, items: Index },
    /// `dst = "$dst…"`, or without `dst` at the front.
    Text { dst: Reg, parts: Index, is_appended: bool },
    /// `target[key]… = ` a sum of lists, one of which may be the old value and grow in place.
    Concatenate { target: Reg, keys: Index, parts: Index },
    List { dst: Reg, parts: Index },
    Map { dst: Reg, parts: Index },
    Row { dst: Reg, parts: Index, columns: Index, is_row: bool },
    Unpack { src: Reg, parts: Index },

    /// These start a loop, over a value or a range. See `walk` for its `state`.
    Walk { state: Reg, items: Reg },
    Count { state: Reg },
    /// Jumps if there is another item.
    Next { state: Reg, item: Reg, to: Index },
    /// The same where `to` is an `Unpack`, whose work it may do as well.
    NextParts { state: Reg, item: Reg, parts: Index, to: Index },

    /// A function's use of a top-level variable.
    EnsureSet { global: Index, is_write: bool },
    /// The arguments start at `first`, where the result is left.
    Call { function: Index, first: Reg, count: u32 },
    Return { src: Reg },
    /// The end of code that is no function's, with its answer if it is a test.
    Done(bool),
    /// A command that only reads.
    Read { dst: Reg, site: Index },
    /// The same for one that gives the length of its one argument, which is no temporary.
    Length { dst: Reg, a: Reg, site: Index },
    /// `target = COMMAND target …`, which the command does in place.
    InPlace { target: Reg, site: Index },
    Perform(Index),
}

#[derive(Clone, Copy, Debug)]
pub struct Operation {
    pub operator: Operator,
    pub dst: Reg,
    pub a: Reg,
    pub b: Reg,
}

/// The root and the last key of a path.
#[derive(Clone, Copy, Debug)]
pub struct Lookup {
    pub dst: Reg,
    pub whole: Reg,
    pub key: Reg,
    pub path: Index,
}

#[derive(Clone, Copy, Debug)]
pub struct Store<const KEYS: usize> {
    pub change: Update,
    pub target: Reg,
    pub keys: [Reg; KEYS],
    pub value: Reg,
}

#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub test: Comparison,
    pub a: Reg,
    pub b: Reg,
    pub to: Index,
}

/// The whole numbers from one on, which may wrap round from the greatest to the least.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    first: i64,
    span: u64,
}

impl Interval {
    #[inline(always)]
    pub fn contains(&self, n: i64) -> bool {
        n.wrapping_sub(self.first) as u64 <= self.span
    }
}

impl Op {
    /// Where it jumps to, if that is filled in later.
    pub fn target(&mut self) -> Option<&mut Index> {
        use Op::*;
        match self {
            Jump { to }
            | JumpIf { to, .. }
            | JumpIfNone { to, .. }
            | CompareInt { to, .. }
            | Contains { to, .. } => Some(to),
            Less(branch) | AtMost(branch) | Greater(branch) | AtLeast(branch) | Equal(branch)
            | Unequal(branch) | Test(branch) => Some(&mut branch.to),
            _ => None,
        }
    }
}

/// When a comparison jumps.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub operator: Operator,
    pub when: bool,
    /// For numbers: a bit each for less, equal and greater.
    orders: u8,
}

impl Comparison {
    pub fn new(operator: Operator, when: bool) -> Comparison {
        let holds = match operator {
            Operator::Less => 0b001,
            Operator::Equal => 0b010,
            Operator::AtMost => 0b011,
            Operator::Greater => 0b100,
            Operator::Unequal => 0b101,
            Operator::AtLeast => 0b110,
            _ => return Comparison { operator, when, orders: 0 },
        };
        Comparison { operator, when, orders: if when { holds } else { holds ^ 0b111 } }
    }

    #[inline(always)]
    pub fn orders_numbers(self) -> bool {
        self.orders != 0
    }

    pub fn op(self) -> fn(Branch) -> Op {
        [Op::Test, Op::Less, Op::Equal, Op::AtMost, Op::Greater, Op::Unequal, Op::AtLeast]
            [usize::from(self.orders)]
    }

    /// The whole numbers for which it jumps when they are compared with `n`, if there are any.
    pub fn interval(self, n: i64) -> Option<Interval> {
        let (first, last) = match self.orders {
            0b001 => (i64::MIN, n.checked_sub(1)?),
            0b010 => (n, n),
            0b011 => (i64::MIN, n),
            0b100 => (n.checked_add(1)?, i64::MAX),
            0b101 => (n.wrapping_add(1), n.wrapping_sub(1)),
            0b110 => (n, i64::MAX),
            _ => return None,
        };
        Some(Interval { first, span: last.wrapping_sub(first) as u64 })
    }

    /// For values that own nothing and take no working out.
    #[inline(always)]
    pub fn jumps_if_plain(self, a: &Value, b: &Value) -> Option<bool> {
        match (a, b, self.operator) {
            (.., Operator::Equal) => Some(plainly_equal(a, b)? == self.when),
            (.., Operator::Unequal) => Some(plainly_equal(a, b)? != self.when),
            (Value::Float(a), Value::Float(b), _) if self.orders_numbers() => {
                Some(self.jumps(a, b))
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn jumps<T: PartialOrd>(self, a: T, b: T) -> bool {
        self.orders >> (u8::from(a >= b) + u8::from(a > b)) & 1 != 0
    }
}
