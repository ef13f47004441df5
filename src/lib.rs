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
mod base;
mod check;
mod chess;
mod cli;
mod commands;
mod draw;
mod engine;
mod eval;
mod event;
mod front;
mod game;
#[doc(hidden)]
pub mod internals;
mod lesson;
mod notation;
mod plan;
mod quiz;
mod reach;
mod runtime;
mod scan;
mod stream;
mod syntax;

pub use base::{Error, Result, Source};
pub use cli::main;
pub use eval::{Interpreter, Narration};
pub use event::{Event, Frontend};
pub use front::Console;
pub use runtime::Session;
