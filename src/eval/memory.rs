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

    /// With no branch, so that a top-level variable is as quick as a local one.
    #[inline(always)]
    fn address(self, base: usize) -> usize {
        self.slot() + (base & (self.0 as i32 >> 31) as usize)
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

    #[inline(always)]
    fn address(&self, reg: Reg) -> usize {
        reg.address(self.base)
    }

    #[inline(always)]
    pub fn set_int(&mut self, reg: Reg, n: i64) {
        match &mut self[reg] {
            Value::Int(old) => *old = n,
            slot => slot.set_with(|| Value::Int(n)),
        }
    }

    /// Two different slots: one to write, and one to read.
    #[inline(always)]
    pub fn pair(&mut self, dst: Reg, src: Reg) -> Option<(&mut Value, &Value)> {
        let [dst, src] =
            self.slots.get_disjoint_mut([self.address(dst), self.address(src)]).ok()?;
        Some((dst, src))
    }

    /// One slot to write, and all the others to read.
    #[inline(always)]
    pub fn split(&mut self, dst: Reg) -> (&mut Value, Others<'_>) {
        let (at, base) = (self.address(dst), self.base);
        let (below, rest) = self.slots.split_at_mut(at);
        let (own, above) = rest.split_at_mut(1);
        (&mut own[0], Others { below, above, base })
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
            self.slots[start..][..count].iter_mut().for_each(|slot| {
                if !slot.owns_nothing() {
                    slot.clear()
                }
            });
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

/// The slots beside the one that is being written, which itself reads as `none`.
#[derive(Clone, Copy)]
pub struct Others<'m> {
    below: &'m [Value],
    above: &'m [Value],
    base: usize,
}

impl<'m> Others<'m> {
    #[inline(always)]
    pub fn get(self, reg: Reg) -> &'m Value {
        let at = reg.address(self.base);
        let above = || self.above.get(at.wrapping_sub(self.below.len() + 1));
        self.below.get(at).or_else(above).unwrap_or(&Value::None)
    }
}
