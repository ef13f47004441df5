//! What the tests and the benchmark reach inside the library. It may change at any time.

pub mod base {
    pub use crate::base::{ColorMode, ErrorKind, Number, Result, encoding, limit, prose, text};
}

pub mod chess {
    pub use crate::chess::{Bitboard, Board, Color, Move, Piece, Position, Role, Square, Step};
}

pub mod commands {
    pub use crate::commands::{TOPICS, all, help, tasks};
}

pub mod draw {
    pub use crate::draw::{
        Bar, Cell, Chart, Diagram, Look, Pieces, ReachGrid, SQUARE, Scene, Surface, Table, Theme,
        svg_defs, write_gif,
    };
}

pub mod engine {
    pub use crate::engine::{
        Advantage, Builtin, Engine, History, Level, Limit, Searcher, Uci, motif,
    };
}

pub mod game {
    pub use crate::game::{Game, Reading, Rules, pgn};
}

pub mod notation {
    pub use crate::notation::{Format, Letters, Shape, Tint, board, fen, moves};
}

pub mod quiz {
    pub use crate::quiz::{Answer, Ask, Attempt, Grade, Quiz, Tone, Turn};
}

pub mod reach {
    pub use crate::reach::{NAMED, Piece, ReachCount, forget};
}

pub mod runtime {
    pub use crate::runtime::{Command, Settings};
}

pub mod scan {
    pub use crate::scan::{GameRange, Scanner};
}
