//! The ops of the operators, for all but small whole numbers.

use std::cmp::Ordering;

use super::memory::{Memory, Reg};
use super::op::{Comparison, Operation};
use crate::base::Result;
use crate::runtime::{List, Value, ops};
use crate::syntax::ast::Operator;

#[inline(never)]
pub fn assign(memory: &mut Memory, dst: Reg, src: Reg) {
    memory.assign(dst, src);
}

#[inline(never)]
pub fn binary(memory: &mut Memory, operation: &Operation) -> Result<()> {
    let &Operation { operator, dst, a, b } = operation;
    let (left, right) = (&memory[a], &memory[b]);
    let Some(number) = ops::small(operator, left, right) else {
        return plain_binary(memory, operation);
    };
    memory[dst].set_number(number);
    Ok(())
}

#[inline(never)]
fn plain_binary(memory: &mut Memory, operation: &Operation) -> Result<()> {
    let &Operation { operator, dst, a, b } = operation;
    let (left, right) = (&memory[a], &memory[b]);
    if let Some(squares) = ops::squares(operator, left, right) {
        memory.release_all(&[a, b]);
        memory[dst].set_with(|| squares.into());
    } else if let (Operator::Range, &Value::Int(first), &Value::Int(last)) = (operator, left, right)
        && let Some(span) = List::span(first, last)
    {
        memory[dst].set_with(|| List::Span(span).into());
    } else if let (Value::Word(word), Value::Int(_)) | (Value::Int(_), Value::Word(word)) =
        (left, right)
        && let Some(spelt) = word.as_digits().map(Value::Int)
        && let [a, b] = [left, right].map(|side| if side.is_number() { side } else { &spelt })
        && let Some(number) = ops::small(operator, a, b)
    {
        memory[dst].set_number(number);
    } else {
        return any_binary(memory, operator, dst, a, b);
    }
    Ok(())
}

#[inline(never)]
fn any_binary(memory: &mut Memory, operator: Operator, dst: Reg, a: Reg, b: Reg) -> Result<()> {
    let grows = operator == Operator::Plus && matches!(&memory[a], Value::List(_) | Value::Map(_));
    if grows && a != b && (a == dst || a.is_temporary()) {
        memory.change(a, |own, others| ops::combine_into(operator, own, &others[b]))?;
        memory.release(b);
        if a != dst {
            memory.assign(dst, a);
        }
        return Ok(());
    }
    let made = ops::binary(operator, &memory[a], &memory[b])?;
    memory.finish(dst, made, &[a, b])
}

#[inline(never)]
pub fn is_true(memory: &mut Memory, a: Reg) -> bool {
    let truth = memory[a].is_true();
    memory.release(a);
    truth
}

#[inline(never)]
pub fn contains(memory: &mut Memory, whole: Reg, part: Reg) -> Result<bool> {
    let contains = ops::contains(&memory[whole], &memory[part])?;
    memory.release_all(&[whole, part]);
    Ok(contains)
}

#[inline(never)]
pub fn jumps(memory: &mut Memory, test: Comparison, a: Reg, b: Reg) -> Result<bool> {
    let jumps = jumps_for(test, &memory[a], &memory[b])?;
    memory.release_all(&[a, b]);
    Ok(jumps)
}

#[inline(always)]
fn jumps_for(test: Comparison, a: &Value, b: &Value) -> Result<bool> {
    if let Some(jumps) = test.jumps_if_plain(a, b) {
        return Ok(jumps);
    }
    Ok(match (a.as_fraction(), b.as_fraction()) {
        (Some(a), Some(b)) if test.orders_numbers() => test.jumps(a.compare(b), Ordering::Equal),
        _ => ops::holds(test.operator, a, b)? == test.when,
    })
}
