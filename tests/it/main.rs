//! Tests of chs as its users meet it.

mod draw;
mod reach;
