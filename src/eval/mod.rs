//! A script checked, its names resolved to slots, and the one tree walker that runs it.

mod check;
mod ever;
mod expr;
mod interpreter;
mod machine;
mod pipeline;
mod program;
mod quick;
mod scope;
mod show;
mod sieve;
mod stack;
mod statement;

pub use interpreter::Interpreter;
