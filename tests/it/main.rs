//! Tests of chs as its users meet it.

mod draw;
mod harness;
#[cfg(unix)]
mod prompt;
mod reach;
#[cfg(unix)]
mod terminal;
