//! The instructions of the machine.

use super::memory::Reg;
use crate::syntax::ast::Operator;

/// The place of an op, or of an entry in one of the tables of its code.
pub type Index = u32;

/// An operand that is a temporary is used up by the op that reads it.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Op {
    Move { dst: Reg, src: Reg },
    Int { dst: Reg, n: i32 },
    Constant { dst: Reg, constant: Index },

    Add { dst: Reg, a: Reg, b: Reg },
    Subtract { dst: Reg, a: Reg, b: Reg },
    Multiply { dst: Reg, a: Reg, b: Reg },
    Divide { dst: Reg, a: Reg, b: Reg },
    FloorDivide { dst: Reg, a: Reg, b: Reg },
    Modulo { dst: Reg, a: Reg, b: Reg },
    AddInt { dst: Reg, a: Reg, n: i32 },
    SubtractInt { dst: Reg, a: Reg, n: i32 },
    MultiplyInt { dst: Reg, a: Reg, n: i32 },
    /// These two are for a positive `n`.
    FloorDivideInt { dst: Reg, a: Reg, n: i32 },
    ModuloInt { dst: Reg, a: Reg, n: i32 },
    Binary { operator: Operator, dst: Reg, a: Reg, b: Reg },

    Jump { to: Index },
    /// A jump back, at which Ctrl-C is heard.
    Repeat { to: Index },
    JumpIf { when: bool, a: Reg, to: Index },
    /// This one leaves its operand where it is.
    JumpIfNone { when: bool, a: Reg, to: Index },
    Compare { test: Comparison, a: Reg, b: Reg, to: Index },
    CompareInt { test: Comparison, a: Reg, n: i32, to: Index },
    CompareConstant { test: Comparison, a: Reg, constant: Index, to: Index },

    Index { dst: Reg, a: Reg, key: Reg },
    /// `a[outer][inner]`, with no hold taken on the row.
    IndexTwice { dst: Reg, a: Reg, outer: Reg, inner: Reg },
    /// `a[first..last]`
    Slice { dst: Reg, a: Reg, first: Reg, last: Reg },
    /// As `Index` and `Field` before a `??`: what is not there is `none`.
    Lookup { dst: Reg, a: Reg, key: Reg },
    Field { dst: Reg, a: Reg, field: Index, is_lenient: bool },
    RefuseField { a: Reg, field: Index },
    Store { operator: Option<Operator>, target: Reg, keys: Index, value: Reg },
    /// `list += [item]`
    Push { list: Reg, item: Reg },
    /// `dst = "$dst…"`, or without `dst` at the front.
    Text { dst: Reg, parts: Index, is_appended: bool },
    /// A sum of lists, one of which is `dst`'s own and may grow in place.
    Concatenate { dst: Reg, parts: Index },
    List { dst: Reg, parts: Index },
    Map { dst: Reg, parts: Index },
    Row { dst: Reg, parts: Index, columns: Index, is_row: bool },
    Unpack { src: Reg, parts: Index },

    /// `state` and the slot after it hold a loop's list and place, or its next number and its last.
    Walk { state: Reg },
    Count { state: Reg },
    /// Jumps if there is another item.
    Next { state: Reg, item: Reg, to: Index },

    /// A function's use of a top-level variable.
    EnsureSet { global: Index, is_write: bool },
    /// The arguments start at `first`, where the result is left.
    Call { function: Index, first: Reg, count: u32 },
    Return { src: Reg },
    /// The end of code that is no function's, with its answer if it is a test.
    Done(bool),
    /// A command that only reads.
    Read { dst: Reg, site: Index },
    Perform(Index),
}

/// When a comparison jumps.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub operator: Operator,
    pub when: bool,
    /// For whole numbers: a bit each for less, equal and greater.
    pub orders: u8,
}
