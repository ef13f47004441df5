//! Judging positions: engines, tablebases and books, and the reviews and puzzles made with them.

pub mod book;
mod builtin;
mod evaluation;
mod history;
mod pool;
mod searcher;
mod tablebase;
mod uci;

pub use builtin::{Builtin, Level};
pub use evaluation::Evaluation;
pub use history::History;
pub use pool::{Engine, EngineConfig, Lease};
pub use searcher::{Limit, Line, Searcher};
pub use tablebase::{Probe, Wdl};
pub use uci::{EngineOption, Uci};
