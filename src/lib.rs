//! Chess sessions, lessons and questions, written as text.
//!
//! An [`Interpreter`] runs a [`Source`] against a [`Session`], and hands each [`Event`] to a
//! [`Frontend`] such as the [`Console`]:
//!
//! ```
//! use chs::{Console, Interpreter, Session, Source};
//!
//! let mut interpreter = Interpreter::new(Session::default(), &[]);
//! interpreter.run(Source::new("demo", "f3 e5 g4 Qh4#"), &mut Console::new(None))?;
//! assert!(interpreter.session().view.position()?.is_checkmate());
//! # Ok::<(), chs::Error>(())
//! ```

mod analysis;
pub mod base;
mod check;
pub mod chess;
pub mod commands;
pub mod draw;
pub mod engine;
mod eval;
pub mod event;
pub mod front;
pub mod game;
pub mod lesson;
pub mod notation;
mod plan;
pub mod quiz;
pub mod reach;
pub mod runtime;
pub mod scan;
pub mod stream;
mod syntax;

pub use base::{Error, Result, Source};
pub use eval::{Interpreter, Narration};
pub use event::{Event, Frontend};
pub use front::Console;
pub use runtime::Session;
