//! Engines, and all that is made with them.

mod arena;
mod builtin;
mod computer;
mod mock;
mod puzzles;
mod review;
mod tables;
mod uci;
