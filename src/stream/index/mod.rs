//! The index of a collection: its tags and main lines by column, with summaries that rule games
//! out. It is only a shortcut: whatever it lacks, or has damaged, is read from the collection.
//!
//! The file is a header, blocks of many thousands of games, and a footer that lists them. A block
//! is a run of [`sections`], and a question reads only those that it needs. Within a block, games
//! that open alike have neighbouring slots, and all but their texts is stored by slot.

mod block;
mod build;
mod digest;
mod games;
mod header;
mod likeness;
mod lines;
mod openings;
mod pairs;
mod places;
mod query;
mod sections;
mod set;
mod source;
mod summary;
mod tags;
#[cfg(test)]
mod tests;
mod writer;

pub use build::IndexBuilder;
pub(super) use games::IndexedGames;
pub use source::{EXTENSION, command, path_of};
