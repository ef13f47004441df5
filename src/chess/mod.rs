//! The only rules of chess in chs. They hold on any board: kings may be missing, men too many.

mod attacks;
mod board;
mod boards;
mod facts;
mod fill;
mod intent;
mod mate;
mod material;
mod mirror;
mod moves;
mod packed;
mod pawns;
mod perft;
mod position;
mod refusal;
mod rules;
mod san;
mod score;
mod step;
pub mod words;

pub use board::Board;
pub use boards::Boards;
pub use facts::DrawRule;
pub use fill::{around, beside};
pub use intent::{Intent, Mover, SanMove};
pub use mate::Mate;
pub use material::Material;
pub use moves::{Move, MoveKind};
pub use packed::PackedMove;
pub use pawns::ahead;
pub use position::{Position, PositionKey};
pub use san::San;
pub use score::{PieceValues, Score};
pub use shakmaty::{Bitboard, CastlingSide, Color, File, Piece, Rank, Role, Square};
pub use step::{Edit, Step};
