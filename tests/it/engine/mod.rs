//! Engines, and all that is made with them.

mod arena;
mod builtin;
mod mock;
mod uci;
