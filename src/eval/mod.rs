//! The one evaluator: a checked script compiled to the code of a register machine, and run.

mod build;
mod call;
mod code;
mod compile;
mod eager;
mod execute;
mod fork;
mod hot;
mod inline;
mod interpreter;
mod machine;
mod memory;
mod op;
mod operate;
mod pass;
mod pipeline;
mod plans;
mod quantifier;
mod select;
mod show;
mod store;
mod task;
mod vm;
mod walk;

pub use interpreter::{Interpreter, Narration};
