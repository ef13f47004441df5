//! The ops of the operators, for all but small whole numbers.

use std::cmp::Ordering;

use super::memory::{Memory, Reg};
use super::op::{Branch, Comparison};
use crate::base::Result;
use crate::runtime::{List, Value, ops};
use crate::syntax::ast::Operator;

#[inline(never)]
pub fn assign(memory: &mut Memory, dst: Reg, src: Reg) {
    memory.assign(dst, src);
}

#[inline(never)]
pub fn binary(memory: &mut Memory, operator: Operator, dst: Reg, a: Reg, b: Reg) -> Result<()> {
    let (left, right) = (memory.get(a), memory.get(b));
    if let Some(number) = ops::small(operator, left, right) {
        memory.get_mut(dst).set_number(number);
    } else if let Some(squares) = ops::squares(operator, left, right) {
        memory.release_all(&[a, b]);
        memory.get_mut(dst).set_with(|| squares.into());
    } else if let (Operator::Range, &Value::Int(first), &Value::Int(last)) = (operator, left, right)
        && let Some(span) = List::span(first, last)
    {
        memory.get_mut(dst).set_with(|| List::Span(span).into());
    } else {
        return any_binary(memory, operator, dst, a, b);
    }
    Ok(())
}

#[inline(never)]
fn any_binary(memory: &mut Memory, operator: Operator, dst: Reg, a: Reg, b: Reg) -> Result<()> {
    let grows =
        operator == Operator::Plus && matches!(memory.get(a), Value::List(_) | Value::Map(_));
    if grows && a != b && (a == dst || a.is_temporary()) {
        let (own, others) = memory.split(a);
        ops::combine_into(operator, own, others.get(b))?;
        memory.release(b);
        if a != dst {
            memory.assign(dst, a);
        }
        return Ok(());
    }
    let made = ops::binary(operator, memory.get(a), memory.get(b))?;
    memory.finish(dst, made, &[a, b])
}

#[inline(never)]
pub fn immediate(memory: &mut Memory, operator: Operator, dst: Reg, a: Reg, n: i64) -> Result<()> {
    if let Some(number) = ops::small(operator, &memory[a], &Value::Int(n)) {
        memory[dst].set_number(number);
        return Ok(());
    }
    let made = ops::binary(operator, &memory[a], &Value::Int(n))?;
    memory.finish(dst, made, &[a])
}

#[inline(never)]
pub fn is_true(memory: &mut Memory, a: Reg) -> bool {
    let truth = memory.get(a).is_true();
    memory.release(a);
    truth
}

#[inline(never)]
pub fn jumps(memory: &mut Memory, &Branch { test, a, b, .. }: &Branch) -> Result<bool> {
    let jumps = jumps_for(test, memory.get(a), memory.get(b))?;
    memory.release_all(&[a, b]);
    Ok(jumps)
}

#[inline(never)]
pub fn jumps_at(memory: &mut Memory, test: Comparison, a: Reg, n: i64) -> Result<bool> {
    let jumps = jumps_for(test, &memory[a], &Value::Int(n))?;
    memory.release(a);
    Ok(jumps)
}

#[inline(always)]
fn jumps_for(test: Comparison, a: &Value, b: &Value) -> Result<bool> {
    if let Some(jumps) = test.jumps_if_plain(a, b) {
        return Ok(jumps);
    }
    Ok(match (a.as_fraction(), test.operator, b) {
        (Some(a), ..)
            if test.orders_numbers()
                && let Some(b) = b.as_fraction() =>
        {
            test.jumps(a.compare(b), Ordering::Equal)
        }
        (_, Operator::In, Value::Map(map)) => map.get(a).is_some() == test.when,
        (_, Operator::NotIn, Value::Map(map)) => map.get(a).is_none() == test.when,
        _ => ops::holds(test.operator, a, b)? == test.when,
    })
}
