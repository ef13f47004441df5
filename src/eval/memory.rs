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

    #[inline(always)]
    fn address(self, base: usize) -> usize {
        self.slot() + if self.kind == Kind::Global { 0 } else { base }
    }
}

/// The values that some code names.
#[derive(Default)]
pub struct Constants(Vec<Value>);

impl Constants {
    pub fn none() -> &'static Constants {
        static NONE: Constants = Constants(Vec::new());
        &NONE
    }

    pub fn add(&mut self, value: Value) -> Reg {
        self.0.push(value);
        Reg::constant(self.0.len() - 1)
    }
}

/// All that operands can be, as one frame sees it. Indexing is for those that are in the frame.
pub struct Memory<'m> {
    pub slots: &'m mut [Value],
    pub base: usize,
    pub constants: &'m Constants,
}

impl Memory<'_> {
    #[inline(always)]
    pub fn frame(&mut self) -> Window<'_> {
        let (globals, own) = self.slots.split_at_mut(self.base);
        Window { own, globals, constants: self.constants }
    }

    #[inline(always)]
    pub fn get(&self, reg: Reg) -> &Value {
        match reg.kind {
            Kind::Constant => &self.constants.0[reg.slot()],
            _ => &self.slots[reg.address(self.base)],
        }
    }

    /// Of one that is no constant.
    #[inline(always)]
    pub fn get_mut(&mut self, reg: Reg) -> &mut Value {
        &mut self.slots[reg.address(self.base)]
    }

    /// Two different operands: one to write, and one to read.
    #[inline(always)]
    pub fn pair(&mut self, dst: Reg, src: Reg) -> Option<(&mut Value, &Value)> {
        if src.kind == Kind::Constant {
            return Some((&mut self.slots[dst.address(self.base)], &self.constants.0[src.slot()]));
        }
        self.both_mut(dst, src).map(|[dst, src]| (dst, &*src))
    }

    #[inline(always)]
    pub fn both_mut(&mut self, a: Reg, b: Reg) -> Option<[&mut Value; 2]> {
        self.slots.get_disjoint_mut([a.address(self.base), b.address(self.base)]).ok()
    }

    /// One slot to write, and all the others to read.
    #[inline(always)]
    pub fn split(&mut self, dst: Reg) -> (&mut Value, Others<'_>) {
        let (base, constants) = (self.base, self.constants);
        let (below, rest) = self.slots.split_at_mut(dst.address(base));
        let (own, above) = rest.split_at_mut(1);
        (&mut own[0], Others { below, above, base, constants })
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

    /// The same for a slot that is elsewhere, and is to keep the value for long.
    #[inline(always)]
    pub fn give(&mut self, src: Reg, slot: &mut Value) {
        match src.is_temporary() && self[src].as_view().is_none() {
            true => slot.set_moved(&mut self[src]),
            false => {
                slot.set_held(self.get(src));
                self.release(src);
            }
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
        &self.slots[first.address(self.base)..][..count]
    }

    #[inline(always)]
    pub fn release_run(&mut self, first: Reg, count: usize) {
        if first.is_temporary() {
            self.slots[self.base + first.slot()..][..count].iter_mut().for_each(Value::release);
        }
    }
}

impl Index<Reg> for Memory<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, reg: Reg) -> &Value {
        debug_assert!(reg.is_in_frame());
        &self.slots[self.base + reg.slot()]
    }
}

impl IndexMut<Reg> for Memory<'_> {
    #[inline(always)]
    fn index_mut(&mut self, reg: Reg) -> &mut Value {
        debug_assert!(reg.is_in_frame());
        &mut self.slots[self.base + reg.slot()]
    }
}

/// The same for the innermost loop, with the running frame at hand and no way to panic.
pub struct Window<'m> {
    own: &'m mut [Value],
    globals: &'m mut [Value],
    constants: &'m Constants,
}

impl Window<'_> {
    #[inline(always)]
    pub fn near(&self, reg: Reg) -> Option<&Value> {
        self.own.get(reg.slot())
    }

    #[inline(always)]
    pub fn near_mut(&mut self, reg: Reg) -> Option<&mut Value> {
        self.own.get_mut(reg.slot())
    }

    #[inline(always)]
    pub fn get(&self, reg: Reg) -> Option<&Value> {
        match reg.kind {
            _ if reg.is_in_frame() => self.near(reg),
            Kind::Global => self.globals.get(reg.slot()),
            _ => self.constants.0.get(reg.slot()),
        }
    }

    /// Of one that is no constant.
    #[inline(always)]
    pub fn get_mut(&mut self, reg: Reg) -> Option<&mut Value> {
        if reg.is_in_frame() { self.near_mut(reg) } else { self.globals.get_mut(reg.slot()) }
    }

    #[inline(always)]
    pub fn loop_state(&self, state: Reg) -> Option<&[Value; 2]> {
        self.own.get(state.slot()..state.slot() + 2)?.try_into().ok()
    }
}

/// The operands beside the one that is being written, which itself reads as `none`.
#[derive(Clone, Copy)]
pub struct Others<'m> {
    below: &'m [Value],
    above: &'m [Value],
    base: usize,
    constants: &'m Constants,
}

impl<'m> Others<'m> {
    #[inline(always)]
    pub fn get(self, reg: Reg) -> &'m Value {
        if reg.kind == Kind::Constant {
            return &self.constants.0[reg.slot()];
        }
        let at = reg.address(self.base);
        let above = || self.above.get(at.wrapping_sub(self.below.len() + 1));
        self.below.get(at).or_else(above).unwrap_or(&Value::None)
    }
}
