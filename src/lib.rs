//! Chess sessions, lessons and questions, written as text.

pub mod base;
pub mod chess;
pub mod draw;
pub mod engine;
pub mod game;
pub mod lesson;
pub mod notation;
pub mod reach;
pub mod runtime;
pub mod stream;
pub mod syntax;
