//! Chess sessions, lessons and questions, written as text.

pub mod base;
