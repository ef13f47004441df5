//! Files of games as streams: unpacked, cut into records, and worked on by all cores in order.

mod collection;
mod decode;
mod file;
pub mod index;
mod members;
mod open;
pub mod ordered;
mod piped;
mod records;

pub use collection::Collection;
pub use piped::Stdin;
