//! Tests of chs as its users meet it.

mod reach;
