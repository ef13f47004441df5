//! The one evaluator: a checked script compiled to the code of a register machine, and run.

mod code;
mod compile;
mod execute;
mod interpreter;
mod machine;
mod memory;
mod op;
mod pass;
mod pipeline;
mod quantifier;
mod show;
mod sift;
mod slow;
mod task;
mod vm;

pub use interpreter::{Interpreter, Narration};
