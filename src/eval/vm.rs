//! The inner loop: every op that needs no more than the memory and a look at the game.

use super::code::{Arguments, Code, Library, Site};
use super::memory::{Memory, Reg};
use super::op::{Comparison, Index, Op};
use super::slow;
use crate::base::{Result, interrupt, limit};
use crate::runtime::{Args, Body, List, Session, Value, Watch, equal};
use crate::syntax::ast::Operator;

/// Where the machine is in some code, or where a call is to return to.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub code: &'a Code,
    /// The next op.
    pub pc: usize,
    pub base: usize,
    /// How many scopes were open when the code began.
    pub scopes: usize,
}

/// Why the inner loop has stopped.
pub enum Exit {
    Done(bool),
    Perform(Index),
    /// A call needs this many slots, and is to be made again.
    Grow(usize),
}

/// All that the loop touches beside the memory.
pub struct Vm<'v, 'a> {
    pub frame: &'v mut Frame<'a>,
    pub callers: &'v mut Vec<Frame<'a>>,
    /// The calls in progress that are not among the callers.
    pub outer_calls: usize,
    pub scopes: usize,
    pub library: &'a Library,
    pub session: &'v Session,
    pub watch: &'v mut Watch,
    pub is_set: &'v [bool],
    pub may_assign: bool,
    /// Where a text is put together.
    pub scratch: &'v mut String,
}

/// `dst = a OPERATOR b`, at once for small whole numbers.
macro_rules! arithmetic {
    ($memory:ident, $dst:ident = $a:ident $operator:ident $b:ident, $whole:expr) => {
        match (&$memory[$a], &$memory[$b]) {
            (&Value::Int(a), &Value::Int(b)) if let Some(n) = $whole(a, b) => {
                Ok($memory.set_int($dst, n))
            }
            _ => slow::binary($memory.reborrow(), Operator::$operator, $dst, $a, $b),
        }
    };
}

/// The same with a number that the op itself holds.
macro_rules! immediate {
    ($memory:ident, $dst:ident = $a:ident $operator:ident $n:ident, $whole:expr) => {
        match $memory[$a] {
            Value::Int(a) if let Some(n) = $whole(a, i64::from($n)) => Ok($memory.set_int($dst, n)),
            _ => slow::immediate($memory.reborrow(), Operator::$operator, $dst, $a, $n),
        }
    };
}

#[inline(always)]
fn floor_divide(a: i64, b: i64) -> Option<i64> {
    (b > 0).then(|| if b & (b - 1) == 0 { a >> b.trailing_zeros() } else { a.div_euclid(b) })
}

#[inline(always)]
fn modulo(a: i64, b: i64) -> Option<i64> {
    (b > 0).then(|| if b & (b - 1) == 0 { a & (b - 1) } else { a.rem_euclid(b) })
}

impl Comparison {
    #[inline(always)]
    fn jumps(self, a: i64, b: i64) -> bool {
        self.orders >> (u8::from(a >= b) + u8::from(a > b)) & 1 != 0
    }

    #[inline(always)]
    fn jumps_for(self, a: &Value, b: &Value) -> Result<bool> {
        match (a, b, self.operator) {
            (&Value::Int(a), &Value::Int(b), _) if self.orders != 0 => Ok(self.jumps(a, b)),
            (.., Operator::Equal | Operator::Unequal)
                if a.is_word_or_none() && b.is_word_or_none() =>
            {
                Ok((equal(a, b) == (self.operator == Operator::Equal)) == self.when)
            }
            _ => slow::holds(self.operator, a, b).map(|holds| holds == self.when),
        }
    }
}

/// The item of a plain list at a plain index.
#[inline(always)]
fn item<'v>(list: &'v Value, index: &Value) -> Option<&'v Value> {
    match (list, index) {
        (Value::List(list), &Value::Int(index)) => list.as_items()?.get(index as usize),
        _ => None,
    }
}

impl<'a> Vm<'_, 'a> {
    /// Runs until a task is due. After an error, `frame` is just past the op that failed.
    #[inline(always)]
    pub fn run(&mut self, slots: &mut [Value]) -> Result<Exit> {
        let (mut memory, mut pc) = (Memory { slots, base: self.frame.base }, self.frame.pc);
        let mut code = self.frame.code;
        let mut ops = &code.ops[..];
        macro_rules! stop {
            ($exit:expr) => {{
                (self.frame.code, self.frame.pc, self.frame.base) = (code, pc, memory.base);
                return $exit;
            }};
        }
        macro_rules! or_stop {
            ($result:expr) => {
                match $result {
                    Ok(made) => made,
                    Err(error) => stop!(Err(error)),
                }
            };
        }
        macro_rules! jump_if {
            ($jumps:expr, $to:ident) => {
                if $jumps {
                    // A predicted branch lets the next ops start, as a conditional move would not.
                    std::hint::black_box(());
                    pc = $to as usize;
                }
            };
        }
        loop {
            let op = &ops[pc];
            pc += 1;
            match *op {
                Op::Move { dst, src } => match memory.pair(dst, src) {
                    Some((dst, &Value::Int(n))) => dst.set_with(|| Value::Int(n)),
                    Some((dst, value)) => {
                        dst.set_copy(value);
                        memory.release(src);
                    }
                    None => {}
                },
                Op::Int { dst, n } => memory.set_int(dst, n.into()),
                Op::Constant { dst, constant } => {
                    memory[dst].set_copy(&code.constants[constant as usize])
                }

                Op::Add { dst, a, b } => {
                    or_stop!(arithmetic!(memory, dst = a Plus b, i64::checked_add))
                }
                Op::Subtract { dst, a, b } => {
                    or_stop!(arithmetic!(memory, dst = a Minus b, i64::checked_sub))
                }
                Op::Multiply { dst, a, b } => {
                    or_stop!(arithmetic!(memory, dst = a Times b, i64::checked_mul))
                }
                Op::Divide { dst, a, b } => {
                    or_stop!(arithmetic!(memory, dst = a Over b, |_, _| None))
                }
                Op::FloorDivide { dst, a, b } => {
                    or_stop!(arithmetic!(memory, dst = a FloorOver b, floor_divide))
                }
                Op::Modulo { dst, a, b } => or_stop!(arithmetic!(memory, dst = a Modulo b, modulo)),
                Op::AddInt { dst, a, n } => {
                    or_stop!(immediate!(memory, dst = a Plus n, i64::checked_add))
                }
                Op::SubtractInt { dst, a, n } => {
                    or_stop!(immediate!(memory, dst = a Minus n, i64::checked_sub))
                }
                Op::MultiplyInt { dst, a, n } => {
                    or_stop!(immediate!(memory, dst = a Times n, i64::checked_mul))
                }
                Op::FloorDivideInt { dst, a, n } => {
                    or_stop!(immediate!(memory, dst = a FloorOver n, floor_divide))
                }
                Op::ModuloInt { dst, a, n } => {
                    or_stop!(immediate!(memory, dst = a Modulo n, modulo))
                }
                Op::Binary { operator, dst, a, b } => {
                    or_stop!(slow::binary(memory.reborrow(), operator, dst, a, b))
                }

                Op::Jump { to } => pc = to as usize,
                Op::Repeat { to } => {
                    or_stop!(interrupt::check());
                    pc = to as usize;
                }
                Op::JumpIf { when, a, to } => {
                    let jumps = memory[a].is_true() == when;
                    memory.release(a);
                    jump_if!(jumps, to);
                }
                Op::JumpIfNone { when, a, to } => jump_if!(memory[a].is_none() == when, to),
                Op::Compare { test, a, b, to } => match (&memory[a], &memory[b]) {
                    (&Value::Int(a), &Value::Int(b)) if test.orders != 0 => {
                        jump_if!(test.jumps(a, b), to)
                    }
                    (left, right) => {
                        let jumps = or_stop!(test.jumps_for(left, right));
                        memory.release_all(&[a, b]);
                        jump_if!(jumps, to);
                    }
                },
                Op::CompareInt { test, a, n, to } => match memory[a] {
                    Value::Int(a) => jump_if!(test.jumps(a, n.into()), to),
                    _ => {
                        let holds =
                            or_stop!(slow::holds(test.operator, &memory[a], &Value::Int(n.into())));
                        memory.release(a);
                        jump_if!(holds == test.when, to);
                    }
                },
                Op::CompareConstant { test, a, constant, to } => {
                    let jumps =
                        or_stop!(test.jumps_for(&memory[a], &code.constants[constant as usize]));
                    memory.release(a);
                    jump_if!(jumps, to);
                }

                Op::Index { dst, a, key } => match item(&memory[a], &memory[key]) {
                    Some(&Value::Int(n)) if !a.is_temporary() => memory.set_int(dst, n),
                    Some(&Value::Bool(truth)) if !a.is_temporary() => {
                        memory[dst].set_with(|| Value::Bool(truth))
                    }
                    _ => or_stop!(slow::index(memory.reborrow(), dst, a, key)),
                },
                Op::IndexTwice { dst, a, outer, inner } => {
                    match item(&memory[a], &memory[outer]).and_then(|row| item(row, &memory[inner]))
                    {
                        Some(&Value::Int(n)) if !a.is_temporary() => memory.set_int(dst, n),
                        _ => or_stop!(slow::index_twice(memory.reborrow(), dst, [a, outer, inner])),
                    }
                }
                Op::Store { operator, target, keys, value } => {
                    let keys = &*code.operands[keys as usize];
                    if !store_small(&mut memory, target, keys, operator, value) {
                        or_stop!(slow::store(memory.reborrow(), target, keys, operator, value));
                    }
                }

                Op::Slice { dst, a, first, last } => {
                    or_stop!(slow::slice(memory.reborrow(), dst, [a, first, last]))
                }
                Op::List { dst, parts } => {
                    or_stop!(slow::list(memory.reborrow(), dst, &code.operands[parts as usize]))
                }
                Op::Push { list, item } => or_stop!(slow::push(memory.reborrow(), list, item)),
                Op::Unpack { src, parts } => {
                    or_stop!(slow::unpack(memory.reborrow(), src, &code.operands[parts as usize]))
                }
                Op::Lookup { dst, a, key } => {
                    or_stop!(slow::lookup(memory.reborrow(), dst, a, key))
                }
                Op::Text { dst, parts, is_appended } => {
                    or_stop!(slow::text(
                        memory.reborrow(),
                        self.scratch,
                        dst,
                        &code.operands[parts as usize],
                        is_appended
                    ))
                }
                Op::Walk { state }
                    if matches!(memory[state], Value::List(List::Items(_) | List::Few(_))) =>
                {
                    memory.set_int(state.next(), 0)
                }

                Op::Next { state, item, to } => {
                    or_stop!(interrupt::check());
                    match (&memory[state], &memory[state.next()]) {
                        (&Value::Int(next), &Value::Int(last)) => {
                            if next <= last {
                                memory.set_int(state, next + 1);
                                memory.set_int(item, next);
                                pc = to as usize;
                            }
                        }
                        (Value::List(List::Few(few)), &Value::Int(place)) => {
                            if let Some(n) = few.get(place as usize) {
                                memory.set_int(state.next(), place + 1);
                                memory.set_int(item, n);
                                pc = to as usize;
                            }
                        }
                        (Value::List(List::Items(_)), &Value::Int(place)) => {
                            memory.set_int(state.next(), place + 1);
                            if let Some((slot, Value::List(list))) = memory.pair(item, state)
                                && let Some(next) =
                                    list.as_items().and_then(|items| items.get(place as usize))
                            {
                                slot.set_copy(next);
                                pc = to as usize;
                            }
                        }
                        _ => jump_if!(or_stop!(slow::next(memory.reborrow(), state, item)), to),
                    }
                }

                Op::EnsureSet { global, is_write } => {
                    if self.is_set.get(global as usize) != Some(&true)
                        || is_write && !self.may_assign
                    {
                        stop!(Err(slow::unusable(code, pc - 1, is_write && !self.may_assign)));
                    }
                }
                Op::Call { function, first, count } => {
                    let callee = match self.library.bodies.get(function as usize) {
                        Some(Some(body))
                            if body.parameters == count
                                && self.callers.len() + self.outer_calls < limit::CALLS
                                && interrupt::check().is_ok() =>
                        {
                            &*body.code
                        }
                        _ => stop!(Err(slow::uncallable(self.library, function, count))),
                    };
                    let base = memory.base + first.slot();
                    if base + callee.size > memory.slots.len() {
                        pc -= 1;
                        stop!(Ok(Exit::Grow(base + callee.size)));
                    }
                    let scopes = std::mem::replace(&mut self.frame.scopes, self.scopes);
                    self.callers.push(Frame { code, pc, base: memory.base, scopes });
                    (code, ops, pc, memory.base) = (callee, &callee.ops[..], 0, base);
                }
                Op::Return { src } => {
                    let result = Reg::temporary(0);
                    if let Some((slot, value)) = memory.pair(result, src) {
                        slot.set_copy(value);
                        memory.release(src);
                    }
                    let locals = memory.slots[memory.base..][..code.held].iter_mut().skip(1);
                    locals.filter(|slot| !slot.owns_nothing()).for_each(Value::clear);
                    let Some(caller) = self.callers.pop() else { stop!(Ok(Exit::Done(true))) };
                    (code, ops, pc, memory.base) =
                        (caller.code, &caller.code.ops[..], caller.pc, caller.base);
                    self.frame.scopes = caller.scopes;
                }
                Op::Done(answer) => stop!(Ok(Exit::Done(answer))),
                Op::Read { dst, site } => {
                    or_stop!(self.read(memory.reborrow(), &code.sites[site as usize], dst))
                }
                Op::Perform(task) => stop!(Ok(Exit::Perform(task))),
                _ => or_stop!(slow::build(memory.reborrow(), code, op)),
            }
        }
    }

    #[inline(always)]
    fn read(&mut self, mut memory: Memory, site: &Site, dst: Reg) -> Result<()> {
        let Body::Read(read) = site.command.body else { return Ok(()) };
        let values = site.values(&memory);
        site.note(self.session, values, self.watch);
        let made = read(self.session, &mut Args::new(values, &site.spans));
        site.release(&mut memory);
        // Each kind is read as it was written: one wide load of several small stores would stall.
        match made {
            Ok(Value::Int(n)) => memory.set_int(dst, n),
            Ok(Value::Bool(truth)) => memory[dst].set_with(|| Value::Bool(truth)),
            Ok(Value::None) => memory[dst].set_with(|| Value::None),
            Ok(Value::Man(man)) => memory[dst].set_with(|| Value::Man(man)),
            Ok(Value::Square(square)) => memory[dst].set_with(|| Value::Square(square)),
            Ok(Value::Colour(colour)) => memory[dst].set_with(|| Value::Colour(colour)),
            Ok(Value::List(List::Squares(squares))) => memory[dst].set_with(|| squares.into()),
            Ok(value) => {
                memory[dst].set(value);
                return Ok(());
            }
            Err(error) => return Err(site.hinted(error)),
        }
        std::mem::forget(made);
        Ok(())
    }
}

impl Site {
    #[inline(always)]
    pub fn values<'v>(&'v self, memory: &'v Memory) -> &'v [Value] {
        match &self.arguments {
            Arguments::Constant(values) => values,
            &Arguments::Run { first, count } => memory.run(first, count),
        }
    }

    #[inline(always)]
    pub fn release(&self, memory: &mut Memory) {
        if let Arguments::Run { first, count } = self.arguments {
            memory.release_run(first, count);
        }
    }

    /// Adds what the call reads to what is watched.
    #[inline(always)]
    pub fn note(&self, session: &Session, values: &[Value], watch: &mut Watch) {
        match self.watch {
            Some(own) => *watch |= own,
            None if watch.is_everything() => {}
            None => *watch |= self.command.reads.watch_in(session, Args::new(values, &self.spans)),
        }
    }
}

/// A small value put in the place of another, in a list or a list of lists with one owner.
#[inline(always)]
fn store_small(
    memory: &mut Memory,
    target: Reg,
    keys: &[Reg],
    operator: Option<Operator>,
    value: Reg,
) -> bool {
    let index = |key: &Reg| if let Value::Int(index) = memory[*key] { Some(index) } else { None };
    let (path, new) = match (keys, &memory[value]) {
        ([key], &Value::Int(n)) => (index(key).map(|key| (None, key)), Ok(n)),
        ([key], &Value::Bool(truth)) => (index(key).map(|key| (None, key)), Err(truth)),
        ([row, key], &Value::Int(n)) => (index(row).map(Some).zip(index(key)), Ok(n)),
        ([row, key], &Value::Bool(truth)) => (index(row).map(Some).zip(index(key)), Err(truth)),
        _ => return false,
    };
    let Some((row, key)) = path else { return false };
    let list = match row {
        Some(row) => memory[target].plain_item_mut(row),
        None => Some(&mut memory[target]),
    };
    match (list.and_then(|list| list.plain_item_mut(key)), operator, new) {
        (Some(old), None, Ok(n)) if old.owns_nothing() => old.set_with(|| Value::Int(n)),
        (Some(old), None, Err(truth)) if old.owns_nothing() => old.set_with(|| Value::Bool(truth)),
        (Some(Value::Int(old)), Some(Operator::Plus), Ok(n))
            if let Some(sum) = old.checked_add(n) =>
        {
            *old = sum
        }
        _ => return false,
    }
    true
}
