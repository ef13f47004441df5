//! From the checked tree to code. Temporaries are taken and given back as a stack.

mod expr;
mod pipeline;
mod statement;

use std::sync::Arc;

use super::code::{Body, Code, Library, Task};
use super::memory::Reg;
use super::op::{Index, Op};
use crate::base::{Source, Span};
use crate::check::tree::{Expr, Function, Statement};
use crate::runtime::Value;

/// The code of top-level statements, whose blocks need `frame` slots.
pub fn statements(statements: &[Statement], frame: usize, source: &Arc<Source>) -> Code {
    let mut compiler = Compiler::new(source, frame, false);
    compiler.block(statements);
    compiler.finish(Op::Done(true))
}

/// Code that leaves the value of a top-level expression in the register that comes with it.
pub fn value(expr: &Expr, frame: usize, source: &Arc<Source>) -> (Code, Reg) {
    let mut compiler = Compiler::new(source, frame, false);
    let result = compiler.temporary();
    compiler.expr(expr, result);
    (compiler.finish(Op::Done(true)), result)
}

fn function(function: &Function) -> Body {
    let mut compiler = Compiler::new(&function.definition.place.source, function.frame, true);
    compiler.block(&function.body);
    let result = compiler.temporary();
    compiler.constant(Value::None, result, Span::default());
    Body {
        code: compiler.finish(Op::Return { src: result }).into(),
        parameters: function.parameters as u32,
    }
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
    is_function: bool,
    /// The top-level variables that this function is sure, by here, to have found set.
    found_set: Vec<usize>,
    /// How many scopes are open at run time.
    scopes: usize,
    loops: Vec<Loop>,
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
    fn new(source: &Arc<Source>, top: usize, is_function: bool) -> Compiler {
        let code = Code {
            ops: Vec::new(),
            spans: Vec::new(),
            constants: Vec::new(),
            fields: Vec::new(),
            columns: Vec::new(),
            operands: Vec::new(),
            sites: Vec::new(),
            tasks: Vec::new(),
            handlers: Vec::new(),
            size: top,
            held: top,
            source: source.clone(),
        };
        Compiler { code, top, is_function, found_set: Vec::new(), scopes: 0, loops: Vec::new() }
    }

    fn finish(mut self, last: Op) -> Code {
        self.emit(last, Span::default());
        self.code
    }

    /// Code of its own that runs in this frame, above the temporaries now in use.
    fn inner(&mut self, compile: impl FnOnce(&mut Compiler) -> Op) -> Code {
        let mut inner = Compiler::new(&self.code.source, self.top, self.is_function);
        inner.found_set.clone_from(&self.found_set);
        let last = compile(&mut inner);
        self.code.size = self.code.size.max(inner.code.size);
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
        let here = self.here() as Index;
        for Jump(at) in jumps {
            if let Op::Jump { to }
            | Op::JumpIf { to, .. }
            | Op::JumpIfNone { to, .. }
            | Op::Compare { to, .. }
            | Op::CompareInt { to, .. }
            | Op::CompareConstant { to, .. } = &mut self.code.ops[at]
            {
                *to = here;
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

    /// For code that may not be run.
    fn conditional<T>(&mut self, compile: impl FnOnce(&mut Compiler) -> T) -> T {
        let sure = self.found_set.len();
        let made = compile(self);
        self.found_set.truncate(sure);
        made
    }

    fn constant(&mut self, value: Value, dst: Reg, span: Span) {
        let op = match value {
            Value::Int(n) if let Ok(n) = n.try_into() => Op::Int { dst, n },
            _ => Op::Constant { dst, constant: add(&mut self.code.constants, value) },
        };
        self.emit(op, span);
    }
}
