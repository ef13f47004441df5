//! The index of a collection: its tags and main lines by column, with summaries that rule games
//! out. It is only a shortcut: whatever it lacks, or has damaged, is read from the collection.
//!
//! The file is a header, blocks of some thousands of games, and a footer that lists them. A block
//! is a run of [`sections`], and a question reads only those that it needs.

mod block;
mod build;
mod digest;
mod games;
mod header;
mod lines;
mod places;
mod query;
mod sections;
mod set;
mod source;
mod summary;
mod tags;
#[cfg(test)]
mod tests;

pub use build::Builder;
pub(super) use games::IndexedGames;
pub use source::{EXTENSION, command, path_of};
