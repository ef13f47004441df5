//! Tests of chs as its users meet it.

#[cfg(unix)]
mod docs;
mod draw;
mod harness;
#[cfg(unix)]
mod prompt;
mod reach;
#[cfg(unix)]
mod reference;
#[cfg(unix)]
mod terminal;
