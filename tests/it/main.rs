//! Tests of chs as its users meet it.

mod draw;
mod harness;
mod reach;
