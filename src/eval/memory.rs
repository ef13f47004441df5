//! The machine's registers: the top-level variables, and after them the frames of the calls.
//!
//! The frame of top-level code starts at the first slot, and so holds those variables too.

use std::ops::{Index, IndexMut};

use crate::runtime::{List, Value, copy_value};

/// Where an operand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reg {
    slot: u32,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// These two are in the running frame.
    Variable,
    Temporary,
    /// A top-level variable, as a function sees it.
    Global,
    Constant,
}

impl Reg {
    pub fn variable(slot: usize) -> Reg {
        Reg { slot: slot as u32, kind: Kind::Variable }
    }

    pub fn temporary(slot: usize) -> Reg {
        Reg { slot: slot as u32, kind: Kind::Temporary }
    }

    pub fn global(slot: usize) -> Reg {
        Reg { slot: slot as u32, kind: Kind::Global }
    }

    pub fn constant(place: usize) -> Reg {
        Reg { slot: place as u32, kind: Kind::Constant }
    }

    /// The same slot of the frame, for an op that is to leave it as it is.
    pub fn kept(self) -> Reg {
        Reg { kind: Kind::Variable, ..self }
    }

    #[inline(always)]
    pub fn next(self) -> Reg {
        Reg { slot: self.slot + 1, ..self }
    }

    #[inline(always)]
    pub fn is_temporary(self) -> bool {
        self.kind == Kind::Temporary
    }

    #[inline(always)]
    pub fn is_in_frame(self) -> bool {
        matches!(self.kind, Kind::Variable | Kind::Temporary)
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        self.slot as usize
    }
}

/// All that operands can be, as one frame sees it. Indexing is for those that are in the frame.
pub struct Memory<'m> {
    /// The running frame, and the room after it.
    pub frame: &'m mut [Value],
    below: &'m mut [Value],
    constants: &'m [Value],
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

    #[inline(always)]
    pub fn get(&self, reg: Reg) -> &Value {
        match reg.kind {
            _ if reg.is_in_frame() => &self.frame[reg.slot()],
            Kind::Global => &self.below[reg.slot()],
            _ => &self.constants[reg.slot()],
        }
    }

    /// Of one that is no constant.
    #[inline(always)]
    pub fn get_mut(&mut self, reg: Reg) -> &mut Value {
        if reg.is_in_frame() { &mut self.frame[reg.slot()] } else { &mut self.below[reg.slot()] }
    }

    /// A slot, and another that is in the frame.
    #[inline(always)]
    pub fn both_mut(&mut self, any: Reg, near: Reg) -> Option<[&mut Value; 2]> {
        match any.is_in_frame() {
            true => self.frame.get_disjoint_mut([any.slot(), near.slot()]).ok(),
            false => Some([&mut self.below[any.slot()], &mut self.frame[near.slot()]]),
        }
    }

    /// One slot to write, and all the others to read.
    #[inline(always)]
    pub fn split(&mut self, dst: Reg) -> (&mut Value, Others<'_>) {
        let is_in_frame = dst.is_in_frame();
        let (split, whole) = match is_in_frame {
            true => (&mut *self.frame, &*self.below),
            false => (&mut *self.below, &*self.frame),
        };
        let (before, rest) = split.split_at_mut(dst.slot());
        let (own, after) = rest.split_at_mut(1);
        (&mut own[0], Others { before, after, whole, is_in_frame, constants: self.constants })
    }

    /// Gives `dst` the value of an operand, which a temporary gives up.
    #[inline(always)]
    pub fn assign(&mut self, dst: Reg, src: Reg) {
        if src.is_temporary() {
            self.both_mut(dst, src).into_iter().for_each(|[dst, src]| dst.set_moved(src));
        } else {
            copy_value!(self.get_mut(dst), self.get(src))
        }
    }

    /// The same for a slot that is elsewhere.
    #[inline(always)]
    pub fn hand_over(&mut self, src: Reg, slot: &mut Value) {
        match self.get(src) {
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
            *slot = std::mem::take(slot).held();
        }
    }

    /// Lets go of what a temporary holds, so that its other owner may change it in place.
    #[inline(always)]
    pub fn release(&mut self, reg: Reg) {
        if reg.is_temporary() {
            self[reg].release();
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
        self.get_mut(dst).set(made);
        Ok(())
    }

    /// The value of an operand, which a temporary gives up.
    #[inline(always)]
    pub fn fetch(&mut self, reg: Reg) -> Value {
        match self.get(reg) {
            Value::Int(n) => Value::Int(*n),
            _ if reg.is_temporary() => std::mem::take(&mut self[reg]),
            value => value.clone(),
        }
    }

    /// Of slots.
    #[inline(always)]
    pub fn run(&self, first: Reg, count: usize) -> &[Value] {
        &(if first.is_in_frame() { &*self.frame } else { &*self.below })[first.slot()..][..count]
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
        debug_assert!(reg.is_in_frame());
        &self.frame[reg.slot()]
    }
}

impl IndexMut<Reg> for Memory<'_> {
    #[inline(always)]
    fn index_mut(&mut self, reg: Reg) -> &mut Value {
        debug_assert!(reg.is_in_frame());
        &mut self.frame[reg.slot()]
    }
}

/// The operands beside the one that is being written, which itself reads as `none`.
#[derive(Clone, Copy)]
pub struct Others<'m> {
    before: &'m [Value],
    after: &'m [Value],
    /// The frame or what is below it, whichever that one is not in.
    whole: &'m [Value],
    is_in_frame: bool,
    constants: &'m [Value],
}

impl<'m> Others<'m> {
    #[inline(always)]
    pub fn get(&self, reg: Reg) -> &'m Value {
        let after = || self.after.get(reg.slot().wrapping_sub(self.before.len() + 1));
        match reg.kind {
            Kind::Constant => &self.constants[reg.slot()],
            _ if reg.is_in_frame() != self.is_in_frame => &self.whole[reg.slot()],
            _ => self.before.get(reg.slot()).or_else(after).unwrap_or(&Value::None),
        }
    }
}
