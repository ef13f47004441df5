//! From the checked tree to code. Temporaries are taken and given back as a stack.

mod assign;
mod call;
mod expr;
mod path;
mod pipeline;
mod revision;
mod statement;
mod test;

use std::sync::Arc;

use super::code::{Code, FunctionCode, Library, Task};
use super::memory::Reg;
use super::op::{Index, Op};
use crate::base::{Source, Span};
use crate::check::tree::{Expr, Function, Program, Slot, Statement};
use crate::runtime::Value;

/// The code of some of a program's statements, while there are so many top-level variables.
/// The functions are given if nothing will look at those variables after a failure.
pub fn statements(
    statements: &[Statement],
    program: &Program,
    globals: usize,
    callees: Option<Arc<Library>>,
) -> Code {
    let top = Compiler::new(&program.source, globals + program.frame, CodeUnit::Top(globals));
    let mut compiler = Compiler { callees, ..top };
    compiler.block(statements);
    compiler.finish(Op::Done(true))
}

/// The same for an expression, whose value is left in the register that comes with it.
pub fn value(expr: &Expr, program: &Program, globals: usize) -> (Code, Reg) {
    let mut compiler =
        Compiler::new(&program.source, globals + program.frame, CodeUnit::Top(globals));
    let result = compiler.copy(expr);
    (compiler.finish(Op::Done(true)), result)
}

/// A function's code, with a check at each use of a top-level variable.
pub fn guarded(function: &Function) -> Code {
    Compiler::of_function(function, CodeUnit::GuardedFunction).code
}

fn function(function: &Function) -> FunctionCode {
    let Compiler { code, globals, assigns, .. } =
        Compiler::of_function(function, CodeUnit::Function);
    let parameters = function.parameters as u32;
    FunctionCode { parameters, code: code.into(), globals, assigns, guarded: Arc::default() }
}

impl Library {
    /// The library of these functions. Only those that are new are compiled.
    pub fn with(&self, trees: &Arc<Vec<Option<Arc<Function>>>>) -> Library {
        let body = |(index, tree): (usize, &Option<Arc<Function>>)| match (
            self.trees.get(index),
            tree.as_ref()?,
        ) {
            (Some(Some(old)), new) if Arc::ptr_eq(old, new) => self.bodies[index].clone(),
            (_, new) => Some(function(new)),
        };
        let bodies = trees.iter().enumerate().map(body).collect();
        let mut callers = vec![Vec::new(); trees.len()];
        let (mut is_random, mut found) = (vec![false; trees.len()], Vec::new());
        for (index, tree) in
            trees.iter().enumerate().filter_map(|(index, tree)| Some((index, tree.as_ref()?)))
        {
            tree.uses
                .calls
                .iter()
                .filter(|&&callee| callee < trees.len())
                .for_each(|&callee| callers[callee].push(index));
            found.extend(tree.uses.is_random.then_some(index));
        }
        while let Some(index) = found.pop() {
            is_random[index] = true;
            found.append(&mut callers[index]);
        }
        Library { trees: trees.clone(), bodies, is_random }
    }
}

struct Compiler {
    code: Code,
    /// The first slot that is free.
    top: usize,
    unit: CodeUnit,
    /// Whether this is code that a task runs, under a permit of its own.
    is_inner: bool,
    /// How many of the first top-level variables a function needs, and whether it assigns to one.
    globals: usize,
    assigns: bool,
    /// How many scopes are open at run time.
    scopes: usize,
    loops: Vec<Loop>,
    /// How many `try` blocks are open, and the items of the loops that may be going through games.
    tries: usize,
    items: Vec<Reg>,
    /// Given only if a top-level variable may be handed to one of them.
    callees: Option<Arc<Library>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CodeUnit {
    /// With the number of the top-level variables, which its frame starts with.
    Top(usize),
    Function,
    GuardedFunction,
}

struct Loop {
    scopes: usize,
    breaks: Vec<Jump>,
    continues: Vec<Jump>,
}

/// An op whose target is still to be filled in.
#[must_use]
struct Jump(usize);

fn add<T>(table: &mut Vec<T>, entry: T) -> Index {
    table.push(entry);
    table.len() as Index - 1
}

impl Compiler {
    fn new(source: &Arc<Source>, top: usize, unit: CodeUnit) -> Compiler {
        let code = Code {
            ops: Vec::new(),
            spans: Vec::new(),
            constants: Default::default(),
            paths: Vec::new(),
            columns: Vec::new(),
            operands: Vec::new(),
            sites: Vec::new(),
            tasks: Vec::new(),
            handlers: Vec::new(),
            size: top,
            held: top,
            source: source.clone(),
        };
        Compiler {
            code,
            top,
            unit,
            is_inner: false,
            globals: 0,
            assigns: false,
            scopes: 0,
            loops: Vec::new(),
            tries: 0,
            items: Vec::new(),
            callees: None,
        }
    }

    fn of_function(function: &Function, unit: CodeUnit) -> Compiler {
        let mut compiler = Compiler::new(&function.definition.place.source, function.frame, unit);
        compiler.block(&function.body);
        let result = compiler.temporary();
        compiler.constant(Value::None, result, Span::default());
        compiler.emit(Op::Return { src: result }, Span::default());
        compiler
    }

    fn reg(&self, slot: Slot) -> Reg {
        match (slot, self.unit) {
            (Slot::Local(slot), CodeUnit::Top(globals)) => Reg::variable(globals + slot),
            (Slot::Local(slot), _) | (Slot::Global(slot), CodeUnit::Top(_)) => Reg::variable(slot),
            (Slot::Global(slot), _) => Reg::global(slot),
        }
    }

    /// The same for a variable that is read or assigned to here, and so must have been set.
    fn variable(&mut self, slot: Slot, span: Span, is_write: bool) -> Reg {
        let reg = self.reg(slot);
        if let (Slot::Global(global), false) = (slot, reg.is_in_frame()) {
            (self.globals, self.assigns) = (self.globals.max(global + 1), self.assigns | is_write);
            if self.unit == CodeUnit::GuardedFunction || self.is_inner && is_write {
                self.emit(Op::EnsureSet { global: global as Index, is_write }, span);
            }
        }
        reg
    }

    fn finish(mut self, last: Op) -> Code {
        self.emit(last, Span::default());
        self.code
    }

    /// Code of its own that runs in this frame, above the temporaries now in use.
    fn inner(&mut self, compile: impl FnOnce(&mut Compiler) -> Op) -> Code {
        let mut inner = Compiler::new(&self.code.source, self.top, self.unit);
        inner.is_inner = true;
        let last = compile(&mut inner);
        self.code.size = self.code.size.max(inner.code.size);
        self.globals = self.globals.max(inner.globals);
        inner.finish(last)
    }

    fn emit(&mut self, op: Op, span: Span) {
        self.code.ops.push(op);
        self.code.spans.push(span);
    }

    fn perform(&mut self, task: Task, span: Span) {
        let task = add(&mut self.code.tasks, task);
        self.emit(Op::Perform(task), span);
    }

    fn here(&self) -> usize {
        self.code.ops.len()
    }

    fn jump(&mut self, op: Op, span: Span) -> Jump {
        self.emit(op, span);
        Jump(self.here() - 1)
    }

    /// Makes the jumps come to the next op.
    fn land(&mut self, jumps: impl IntoIterator<Item = Jump>) {
        self.land_at(self.here(), jumps);
    }

    fn land_at(&mut self, place: usize, jumps: impl IntoIterator<Item = Jump>) {
        for Jump(at) in jumps {
            if let Some(to) = self.code.ops[at].target() {
                *to = place as Index;
            }
        }
    }

    fn temporary(&mut self) -> Reg {
        self.top += 1;
        self.code.size = self.code.size.max(self.top);
        Reg::temporary(self.top - 1)
    }

    /// Gives back the temporaries that `compile` takes.
    fn scoped<T>(&mut self, compile: impl FnOnce(&mut Compiler) -> T) -> T {
        let top = self.top;
        let made = compile(self);
        self.top = top;
        made
    }

    fn literal(&mut self, value: Value) -> Reg {
        Reg::constant(add(&mut self.code.constants, value) as usize)
    }

    fn constant(&mut self, value: Value, dst: Reg, span: Span) {
        let op = match value {
            Value::Int(n) => Op::Int { dst, n },
            _ => Op::Move { dst, src: self.literal(value) },
        };
        self.emit(op, span);
    }
}
