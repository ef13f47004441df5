//! The machine's registers: the top-level variables, and after them the frames of the calls.
//!
//! The frame of top-level code starts at the first slot, and so holds those variables too.

use std::mem::{ManuallyDrop, forget, replace, take};
use std::ops::{Index, IndexMut};

use crate::runtime::{List, Value, copy_value};

/// Where an operand is: its place, and in the lowest bit whether it is a temporary.
///
/// The places of constants, and of top-level variables as a function sees them, lie past the end of
/// any frame. So the check of bounds is all that it takes to find a slot of the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reg(u32);

const GLOBALS: usize = 1 << 29;
const CONSTANTS: usize = 1 << 30;

impl Reg {
    pub fn variable(slot: usize) -> Reg {
        Reg((slot as u32) << 1)
    }

    pub fn temporary(slot: usize) -> Reg {
        Reg((slot as u32) << 1 | 1)
    }

    pub fn global(slot: usize) -> Reg {
        Reg::variable(GLOBALS + slot)
    }

    pub fn constant(place: usize) -> Reg {
        Reg::variable(CONSTANTS + place)
    }

    /// The same slot, for an op that is to leave it as it is.
    pub fn kept(self) -> Reg {
        Reg::variable(self.slot())
    }

    #[inline(always)]
    pub fn next(self) -> Reg {
        Reg(self.0 + 2)
    }

    #[inline(always)]
    pub fn is_temporary(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn is_in_frame(self) -> bool {
        self.slot() < GLOBALS
    }

    /// Of one that is in the frame.
    #[inline(always)]
    pub fn slot(self) -> usize {
        self.0 as usize >> 1
    }
}

/// All that operands can be, as one frame sees it.
pub struct Memory<'m> {
    /// The running frame, and the room after it.
    pub frame: &'m mut [Value],
    below: &'m mut [Value],
    pub constants: &'m [Value],
}

impl<'m> Memory<'m> {
    #[inline(always)]
    pub fn new(slots: &'m mut [Value], base: usize, constants: &'m [Value]) -> Memory<'m> {
        let (below, frame) = slots.split_at_mut(base);
        Memory { frame, below, constants }
    }

    /// Where the frame starts among the slots.
    #[inline(always)]
    pub fn base(&self) -> usize {
        self.below.len()
    }

    /// A slot, and another that is in the frame.
    #[inline(always)]
    pub fn both_mut(&mut self, any: Reg, near: Reg) -> Option<[&mut Value; 2]> {
        match any.slot().checked_sub(GLOBALS) {
            None => self.frame.get_disjoint_mut([any.slot(), near.slot()]).ok(),
            Some(global) => Some([&mut self.below[global], &mut self.frame[near.slot()]]),
        }
    }

    /// Lets `change` have one slot, and read all the others. That one reads as `none` meanwhile.
    #[inline(always)]
    pub fn change<T>(&mut self, reg: Reg, change: impl FnOnce(&mut Value, &Memory) -> T) -> T {
        let mut own = ManuallyDrop::new(take(&mut self[reg]));
        let made = change(&mut own, self);
        forget(replace(&mut self[reg], ManuallyDrop::into_inner(own)));
        made
    }

    /// Gives `dst` the value of an operand, which a temporary gives up.
    #[inline(always)]
    pub fn assign(&mut self, dst: Reg, src: Reg) {
        if src.is_temporary() {
            self.both_mut(dst, src).into_iter().for_each(|[dst, src]| dst.set_moved(src));
        } else {
            copy_value!(self[dst], &self[src])
        }
    }

    /// The same for a slot that is elsewhere.
    #[inline(always)]
    pub fn hand_over(&mut self, src: Reg, slot: &mut Value) {
        match &self[src] {
            &Value::Move(san) => slot.set_with(|| Value::Move(san)),
            _ if src.is_temporary() => slot.set_moved(&mut self[src]),
            value => slot.set_copy(value),
        }
    }

    /// The same for one that is to keep the value for long.
    #[inline(always)]
    pub fn give(&mut self, src: Reg, slot: &mut Value) {
        self.hand_over(src, slot);
        if slot.as_view().is_some() {
            *slot = take(slot).held();
        }
    }

    /// Lets go of what a temporary holds, so that its other owner may change it in place.
    #[inline(always)]
    pub fn release(&mut self, reg: Reg) {
        if reg.is_temporary() {
            self.frame[reg.slot()].release();
        }
    }

    #[inline(always)]
    pub fn release_all(&mut self, regs: &[Reg]) {
        regs.iter().for_each(|&reg| self.release(reg));
    }

    /// The end of an op that has made a value of these operands.
    #[inline(always)]
    pub fn finish<E>(&mut self, dst: Reg, made: Value, operands: &[Reg]) -> Result<(), E> {
        self.release_all(operands);
        self[dst].set(made);
        Ok(())
    }

    /// The value of an operand, which a temporary gives up.
    #[inline(always)]
    pub fn fetch(&mut self, reg: Reg) -> Value {
        match &self[reg] {
            Value::Int(n) => Value::Int(*n),
            _ if reg.is_temporary() => take(&mut self[reg]),
            value => value.clone(),
        }
    }

    /// One operand, or so many slots of the frame.
    #[inline(always)]
    pub fn run(&self, first: Reg, count: usize) -> &[Value] {
        match count {
            1 => std::slice::from_ref(&self[first]),
            _ => &self.frame[first.slot()..][..count],
        }
    }

    #[inline(always)]
    pub fn release_run(&mut self, first: Reg, count: usize) {
        if first.is_temporary() {
            self.frame[first.slot()..][..count].iter_mut().for_each(Value::release);
        }
    }
}

impl Index<Reg> for Memory<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, reg: Reg) -> &Value {
        match reg.slot() {
            slot if slot < self.frame.len() => &self.frame[slot],
            place => {
                std::hint::cold_path();
                match place.checked_sub(CONSTANTS) {
                    Some(place) => &self.constants[place],
                    None => &self.below[place.wrapping_sub(GLOBALS)],
                }
            }
        }
    }
}

impl IndexMut<Reg> for Memory<'_> {
    #[inline(always)]
    fn index_mut(&mut self, reg: Reg) -> &mut Value {
        match reg.slot() {
            slot if slot < self.frame.len() => &mut self.frame[slot],
            place => {
                std::hint::cold_path();
                &mut self.below[place.wrapping_sub(GLOBALS)]
            }
        }
    }
}
