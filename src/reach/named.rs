//! The pieces that have names, from chess, fairy chess, shogi and xiangqi.

use std::fmt;

/// A piece that can be asked for by name.
#[derive(Debug)]
pub struct Named {
    /// The usual name first; then any other, and its letter if it has one.
    pub names: &'static [&'static str],
    pub notation: PieceNotation,
    /// Its moves in a few words.
    pub moves: &'static str,
}

/// It displays as `WfF` or `(1,4)`.
#[derive(Clone, Copy, Debug)]
pub enum PieceNotation {
    Betza(&'static str),
    /// A leap in all its reflections, for which Betza has no letter.
    Leap(i64, i64),
}

impl fmt::Display for PieceNotation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            PieceNotation::Betza(betza) => f.pad(betza),
            PieceNotation::Leap(x, y) => f.pad(&format!("({x},{y})")),
        }
    }
}

const fn betza(names: &'static [&'static str], betza: &'static str, moves: &'static str) -> Named {
    Named { names, notation: PieceNotation::Betza(betza), moves }
}

const fn leap(names: &'static [&'static str], (x, y): (i64, i64), moves: &'static str) -> Named {
    Named { names, notation: PieceNotation::Leap(x, y), moves }
}

/// Every named piece, in the order for a list.
pub static NAMED: &[Named] = &[
    betza(&["king", "k"], "K", "one square in any direction"),
    betza(&["brigadier", "ferz", "b"], "F", "one square diagonally"),
    betza(&["pawn", "p"], "fW", "one square forward, and nothing else"),
    betza(&["knight", "n"], "N", "two squares one way and one across"),
    betza(&["wazir"], "W", "one square along a rank or file"),
    betza(&["dabbaba"], "D", "exactly two squares along a rank or file"),
    betza(&["alfil"], "A", "exactly two squares diagonally"),
    betza(&["threeleaper"], "H", "exactly three squares along a rank or file"),
    betza(&["tripper"], "G", "exactly three squares diagonally"),
    betza(&["camel"], "C", "three squares one way and one across"),
    betza(&["zebra"], "Z", "three squares one way and two across"),
    leap(&["giraffe"], (1, 4), "four squares one way and one across"),
    leap(&["antelope"], (3, 4), "four squares one way and three across"),
    leap(&["flamingo"], (1, 6), "six squares one way and one across"),
    betza(&["gold"], "WfF", "as a king, but not diagonally back"),
    betza(&["silver"], "FfW", "one square diagonally or forward"),
    betza(&["copper"], "fFvW", "one square forward, diagonally forward or back"),
    betza(&["shogi-knight"], "fN", "two squares forward and one across"),
    betza(&["soldier"], "fsW", "one square forward or sideways"),
    betza(&["drunk-elephant"], "FfsW", "as a king, but not straight back"),
    betza(&["phoenix"], "WA", "as a wazir or an alfil"),
    betza(&["kirin"], "FD", "as a brigadier or a dabbaba"),
    betza(&["alibaba"], "DA", "as a dabbaba or an alfil"),
    betza(&["frog"], "FH", "as a brigadier or a threeleaper"),
    betza(&["gnu"], "NC", "as a knight or a camel"),
    betza(&["bison"], "CZ", "as a camel or a zebra"),
    betza(&["buffalo"], "NCZ", "as a knight, a camel or a zebra"),
    betza(&["squirrel"], "NAD", "as a knight, an alfil or a dabbaba"),
    betza(&["champion"], "WAD", "as a wazir, an alfil or a dabbaba"),
    betza(&["wizard"], "FC", "as a brigadier or a camel"),
    betza(&["centaur"], "KN", "as a king or a knight"),
    betza(&["rook", "r"], "R", "any distance along a rank or file"),
    betza(&["bishop"], "B", "any distance diagonally"),
    betza(&["queen", "q"], "Q", "as a rook or a bishop"),
    betza(&["nightrider"], "NN", "any number of knight's leaps in one line"),
];

impl Named {
    /// The piece with this name, in any letter case.
    pub fn find(name: &str) -> Option<&'static Named> {
        NAMED.iter().find(|piece| piece.names.iter().any(|own| own.eq_ignore_ascii_case(name)))
    }

    /// Every name and letter, for suggestions and completion.
    pub fn all_names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().flat_map(|piece| piece.names).copied()
    }
}
