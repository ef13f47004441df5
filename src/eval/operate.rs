//! The ops of the operators, for all but small whole numbers.

use std::mem::take;

use super::memory::{Memory, Reg};
use super::op::Comparison;
use crate::base::Result;
use crate::runtime::{Value, equal, ops};
use crate::syntax::ast::Operator;

#[inline(never)]
pub fn assign(mut memory: Memory, dst: Reg, src: Reg) {
    memory.assign(dst, src);
}

#[inline(never)]
pub fn binary(mut memory: Memory, operator: Operator, dst: Reg, a: Reg, b: Reg) -> Result<()> {
    let (left, right) = (memory.get(a), memory.get(b));
    if let Some(number) = ops::small(operator, left, right) {
        memory.get_mut(dst).set_number(number);
    } else if let Some(squares) = ops::squares(operator, left, right) {
        memory.release_all(&[a, b]);
        memory.get_mut(dst).set_with(|| squares.into());
    } else {
        return any_binary(memory, operator, dst, a, b);
    }
    Ok(())
}

#[inline(never)]
fn any_binary(mut memory: Memory, operator: Operator, dst: Reg, a: Reg, b: Reg) -> Result<()> {
    let grows =
        operator == Operator::Plus && matches!(memory.get(a), Value::List(_) | Value::Map(_));
    if grows && a != b && (a == dst || a.is_temporary()) {
        let (own, others) = memory.split(a);
        ops::combine_into(operator, own, others.get(b))?;
        let made = take(own);
        return memory.finish(dst, made, &[b]);
    }
    let made = ops::binary(operator, memory.get(a), memory.get(b))?;
    memory.finish(dst, made, &[a, b])
}

#[inline(never)]
pub fn immediate(mut memory: Memory, operator: Operator, dst: Reg, a: Reg, n: i64) -> Result<()> {
    if let Some(number) = ops::small(operator, &memory[a], &Value::Int(n)) {
        memory[dst].set_number(number);
        return Ok(());
    }
    let made = ops::binary(operator, &memory[a], &Value::Int(n))?;
    memory.finish(dst, made, &[a])
}

#[inline(never)]
pub fn is_true(mut memory: Memory, a: Reg) -> bool {
    let truth = memory.get(a).is_true();
    memory.release(a);
    truth
}

#[inline(never)]
pub fn jumps(mut memory: Memory, test: Comparison, a: Reg, b: Reg) -> Result<bool> {
    let jumps = jumps_for(test, memory.get(a), memory.get(b))?;
    memory.release_all(&[a, b]);
    Ok(jumps)
}

#[inline(never)]
pub fn jumps_at(mut memory: Memory, test: Comparison, a: Reg, n: i64) -> Result<bool> {
    let jumps = jumps_for(test, &memory[a], &Value::Int(n))?;
    memory.release(a);
    Ok(jumps)
}

#[inline(always)]
fn jumps_for(test: Comparison, a: &Value, b: &Value) -> Result<bool> {
    #[inline(never)]
    fn holds(operator: Operator, a: &Value, b: &Value) -> Result<bool> {
        ops::holds(operator, a, b)
    }
    let is_fraction = |value: &Value| matches!(value, Value::Fraction(_));
    let holds = match (a, b, test.operator) {
        (.., Operator::Equal | Operator::Unequal) if !is_fraction(a) && !is_fraction(b) => {
            equal(a, b) == (test.operator == Operator::Equal)
        }
        (Value::Float(a), Value::Float(b), _) if test.orders_numbers() => {
            return Ok(test.jumps(a, b));
        }
        _ => holds(test.operator, a, b)?,
    };
    Ok(holds == test.when)
}
