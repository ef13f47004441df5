//! Judging positions: engines, tablebases and books, and the reviews and puzzles made with them.

mod advantage;
pub mod book;
mod builtin;
mod history;
pub mod motif;
mod pool;
pub mod puzzle;
pub mod review;
mod searcher;
mod tablebase;
mod uci;

pub use advantage::Advantage;
pub use builtin::{Builtin, Level};
pub use history::History;
pub use pool::{Engine, EngineConfig, Observer};
pub use searcher::{Limit, Line, Searcher};
pub use uci::{EngineOption, Uci};
