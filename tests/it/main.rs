//! Tests of chs as its users meet it.

mod classic;
#[cfg(unix)]
mod command_line;
#[cfg(unix)]
mod docs;
mod draw;
#[cfg(unix)]
mod engine;
mod files;
mod harness;
mod language;
#[cfg(unix)]
mod prompt;
mod reach;
#[cfg(unix)]
mod reference;
#[cfg(unix)]
mod terminal;
