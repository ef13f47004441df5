//! Chess sessions, lessons and questions, written as text.

pub mod base;
pub mod chess;
pub mod draw;
pub mod game;
pub mod notation;
pub mod reach;
pub mod stream;
pub mod syntax;
