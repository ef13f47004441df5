//! Players and their results over many games: performances, standings and tie-breaks.

mod crosstable;
mod pairing;
mod performance;

pub use crosstable::{Crosstable, ResultCell};
pub use pairing::{Pairing, rating};
pub use performance::Players;
