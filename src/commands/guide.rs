//! The pieces and the rules of chess, for `help`: a few words and a picture each.

use crate::base::Result;
use crate::chess::Square::{self, *};
use crate::draw::Diagram;
use crate::notation::fen::{self, Variant};
use crate::notation::{Shape, Tint};

pub struct GuideEntry {
    /// The first is the one that is listed.
    pub names: &'static [&'static str],
    pub words: &'static str,
    fen: &'static str,
    /// The man whose moves are dotted.
    selected: Option<Square>,
    arrows: &'static [(Square, Square, Tint)],
    /// What to type in the position of the picture.
    entry: &'static str,
}

const BARE: GuideEntry =
    GuideEntry { names: &[], words: "", fen: "", selected: None, arrows: &[], entry: "" };

pub const PIECES: &[GuideEntry] = &[
    GuideEntry {
        names: &["king"],
        words: "The king (K) steps one square in any direction, but never onto a square that an \
                enemy attacks. He is never captured: see `help check` and `help castling`.",
        fen: "7k/8/8/8/3K4/8/8/8 w",
        selected: Some(D4),
        entry: "Ke5",
        ..BARE
    },
    GuideEntry {
        names: &["queen"],
        words: "The queen (Q) slides along a rank, a file or a diagonal, as far as the way is \
                clear, and captures the enemy that she lands on. She is the strongest piece.",
        fen: "1k6/8/5p2/8/3Q4/8/8/7K w",
        selected: Some(D4),
        entry: "Qxf6",
        ..BARE
    },
    GuideEntry {
        names: &["rook"],
        words: "The rook (R) slides along a rank or a file, as far as the way is clear, and \
                captures the enemy that it lands on. It is worth five pawns.",
        fen: "k7/8/3p4/8/3R4/8/8/7K w",
        selected: Some(D4),
        entry: "Rxd6",
        ..BARE
    },
    GuideEntry {
        names: &["bishop"],
        words: "The bishop (B) slides along the diagonals, as far as the way is clear, so it \
                stays on squares of one colour all game. It is worth three pawns.",
        fen: "k7/8/5p2/8/3B4/8/8/7K w",
        selected: Some(D4),
        entry: "Bxf6",
        ..BARE
    },
    GuideEntry {
        names: &["knight", "horse"],
        words: "The knight (N) goes two squares one way and one to the side, jumping over \
                anything between. It is worth three pawns.",
        fen: "k7/8/4p3/3P4/2PNP3/8/8/7K w",
        selected: Some(D4),
        entry: "Nxe6",
        ..BARE
    },
    GuideEntry {
        names: &["pawn"],
        words: "A pawn steps one square ahead, or two on its first move, and captures one square \
                diagonally ahead. Its moves are written with no letter: e4, exd3. See also \
                `help promotion` and `help en passant`.",
        fen: "k7/8/8/8/8/3p4/4P3/7K w",
        selected: Some(E2),
        entry: "exd3",
        ..BARE
    },
];

pub const RULES: &[GuideEntry] = &[
    GuideEntry {
        names: &["check"],
        words: "An attack on the king is check. It must be answered at once: move the king, \
                capture the attacker, or put a man between them.",
        fen: "4k3/8/2b5/8/8/8/8/K3R3 b",
        selected: Some(E8),
        arrows: &[(E1, E8, Tint::Red)],
        entry: "moves",
    },
    GuideEntry {
        names: &["checkmate"],
        words: "A check that has no answer is checkmate, and wins the game. Here the rook attacks \
                the king, whose own pawns are in his way.",
        fen: "R5k1/5ppp/8/8/8/8/8/4K3 b",
        arrows: &[(A8, G8, Tint::Red)],
        entry: "status",
        ..BARE
    },
    GuideEntry {
        names: &["stalemate"],
        words: "A player who is not in check and has no legal move is stalemated, and the game is \
                a draw. Here it is Black's turn, and the queen guards every square beside the king.",
        fen: "7k/8/6Q1/8/8/8/8/4K3 b",
        selected: Some(H8),
        entry: "status",
        ..BARE
    },
    GuideEntry {
        names: &[
            "draw",
            "repetition",
            "threefold",
            "fifty",
            "insufficient",
            "insufficient material",
        ],
        words: "No one wins after stalemate, or when too few men are left to give mate, as here. \
                A player may also claim a draw when a position comes for the third time, or after \
                fifty moves each with no capture and no pawn's move.",
        fen: "8/8/3k4/8/8/3KB3/8/8 w",
        entry: "status",
        ..BARE
    },
    GuideEntry {
        names: &["castling", "castle", "O-O", "O-O-O"],
        words: "The king goes two squares towards a rook, which hops over him: O-O on the short \
                side, O-O-O on the long. Neither may have moved, the way must be clear, and the \
                king may not be attacked where he starts, passes or lands.",
        fen: "4k3/8/8/8/8/8/PPPPPPPP/R3K2R w KQ",
        arrows: &[(E1, G1, Tint::Green), (E1, C1, Tint::Blue)],
        entry: "O-O",
        ..BARE
    },
    GuideEntry {
        names: &["en passant", "en", "passant", "enpassant", "en-passant"],
        words: "A pawn that steps two squares and lands beside an enemy pawn may be captured by \
                it as if it had stepped only one, but only on the very next move.",
        fen: "4k3/8/8/3pP3/8/8/8/4K3 w - d6",
        arrows: &[(D7, D5, Tint::Blue), (E5, D6, Tint::Red)],
        entry: "exd6",
        ..BARE
    },
    GuideEntry {
        names: &["promotion", "queening"],
        words: "A pawn that reaches the far side becomes a queen, a rook, a bishop or a knight, \
                as its player chooses: c8=Q, c8=N.",
        fen: "8/2P5/8/8/8/6k1/8/4K3 w",
        selected: Some(C7),
        entry: "c8=Q",
        ..BARE
    },
    GuideEntry {
        names: &["fork"],
        words: "One man attacks two at once, and only one of them can get away. `learn forks` \
                gives a lesson.",
        fen: "r3k3/2N5/8/8/8/8/7P/4K3 b",
        arrows: &[(C7, A8, Tint::Red), (C7, E8, Tint::Red)],
        entry: "Kd7 Nxa8",
        ..BARE
    },
    GuideEntry {
        names: &["pin"],
        words: "A man is pinned when to move it would expose a greater one. This knight shields \
                its king, and so may not move at all. `pinned` lists such men.",
        fen: "4k3/8/2n5/1B6/8/8/7P/4K3 b",
        selected: Some(C6),
        arrows: &[(B5, E8, Tint::Red)],
        entry: "pinned",
    },
];

pub fn all() -> impl Iterator<Item = &'static GuideEntry> {
    PIECES.iter().chain(RULES)
}

/// In any letter case, and in the plural.
pub fn find(subject: &str) -> Option<&'static GuideEntry> {
    let forms = [subject, subject.strip_suffix('s').unwrap_or(subject)];
    all()
        .find(|own| own.names.iter().any(|name| forms.iter().any(|f| f.eq_ignore_ascii_case(name))))
}

impl GuideEntry {
    pub fn diagram(&self) -> Result<Diagram> {
        let shapes = self.arrows.iter().map(|&(from, to, tint)| Shape::between(from, to, tint));
        let position = fen::parse(self.fen, Variant::Standard)?.position;
        Ok(Diagram { shapes: shapes.collect(), selected: self.selected, ..Diagram::of(position) })
    }

    pub fn example(&self) -> String {
        format!("setup {}; {}", self.fen, self.entry)
    }
}
