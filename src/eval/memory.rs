//! The machine's registers: the top-level variables, and after them the frames of the calls.

use std::ops::{Index, IndexMut};

use crate::check::tree::Slot;
use crate::runtime::Value;

/// A slot's number, with flags for being counted from the running frame and for being a temporary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reg(u32);

const LOCAL: u32 = 1 << 31;
const TEMPORARY: u32 = 1 << 30;

impl Reg {
    pub fn of(slot: Slot) -> Reg {
        match slot {
            Slot::Local(slot) => Reg(slot as u32 | LOCAL),
            Slot::Global(slot) => Reg(slot as u32),
        }
    }

    pub fn temporary(slot: usize) -> Reg {
        Reg(slot as u32 | LOCAL | TEMPORARY)
    }

    /// The same slot, for an op that is to leave it as it is.
    pub fn kept(self) -> Reg {
        Reg(self.0 & !TEMPORARY)
    }

    #[inline(always)]
    pub fn next(self) -> Reg {
        Reg(self.0 + 1)
    }

    #[inline(always)]
    pub fn is_temporary(self) -> bool {
        self.0 & TEMPORARY != 0
    }

    pub fn is_global(self) -> bool {
        self.0 & LOCAL == 0
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        (self.0 & (TEMPORARY - 1)) as usize
    }
}

/// All the slots, as one frame sees them.
pub struct Memory<'m> {
    pub slots: &'m mut [Value],
    pub base: usize,
}

impl Memory<'_> {
    /// A copy to hand to a function, so that the original can stay in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Memory<'_> {
        Memory { slots: self.slots, base: self.base }
    }

    /// With no branch, so that a top-level variable is as quick as a local one.
    #[inline(always)]
    pub fn address(&self, reg: Reg) -> usize {
        reg.slot() + (self.base & (reg.0 as i32 >> 31) as usize)
    }

    #[inline(always)]
    pub fn set_int(&mut self, reg: Reg, n: i64) {
        self[reg].set(Value::Int(n));
    }

    /// Lets go of what a temporary holds, so that its other owner may change it in place.
    #[inline(always)]
    pub fn release(&mut self, reg: Reg) {
        if reg.is_temporary() && !self[reg].owns_nothing() {
            self[reg].clear();
        }
    }

    #[inline(always)]
    pub fn release_all(&mut self, regs: &[Reg]) {
        regs.iter().for_each(|&reg| self.release(reg));
    }

    /// The value of an operand, which a temporary gives up.
    #[inline(always)]
    pub fn fetch(&mut self, reg: Reg) -> Value {
        match &mut self[reg] {
            Value::Int(n) => Value::Int(*n),
            value if reg.is_temporary() => std::mem::take(value),
            value => value.clone(),
        }
    }

    #[inline(always)]
    pub fn run(&self, first: Reg, count: usize) -> &[Value] {
        &self.slots[self.address(first)..][..count]
    }

    #[inline(always)]
    pub fn release_run(&mut self, first: Reg, count: usize) {
        if first.is_temporary() {
            let start = self.address(first);
            self.slots[start..][..count].iter_mut().for_each(|slot| slot.set(Value::None));
        }
    }
}

impl Index<Reg> for Memory<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, reg: Reg) -> &Value {
        &self.slots[self.address(reg)]
    }
}

impl IndexMut<Reg> for Memory<'_> {
    #[inline(always)]
    fn index_mut(&mut self, reg: Reg) -> &mut Value {
        let address = self.address(reg);
        &mut self.slots[address]
    }
}
