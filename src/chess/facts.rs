//! What can be seen on a board: its material, and where it can still lead.

use super::{Bitboard, Board, Color, Position, Role, Square};

/// When play that goes nowhere is a draw.
pub struct DrawRule {
    /// How often a position has stood on the board.
    pub occurrences: usize,
    pub quiet_plies: u32,
}

impl DrawRule {
    pub const CLAIMED: DrawRule = DrawRule { occurrences: 3, quiet_plies: 100 };
    pub const AUTOMATIC: DrawRule = DrawRule { occurrences: 5, quiet_plies: 150 };
}

impl Board {
    /// Whether two kings are left with too little for either to be mated.
    pub fn is_dead(&self) -> bool {
        let rest = self.occupied() ^ self.role(Role::King);
        let bishops = self.role(Role::Bishop);
        Color::ALL.iter().all(|colour| self.squares(colour.king()).count() == 1)
            && (rest == self.role(Role::Knight) && rest.count() == 1
                || rest.is_subset(bishops & Bitboard::LIGHT_SQUARES)
                || rest.is_subset(bishops & Bitboard::DARK_SQUARES))
    }
}

impl Position {
    /// For the man on `start` moving alone among the others: the squares it first stands on after
    /// 0, 1, 2… moves. It may capture, and then goes on as if the others were all still there.
    pub fn rings(&self, start: Square) -> Vec<Bitboard> {
        let Some(man) = self.board.at(start) else { return Vec::new() };
        let targets = |from: Square| {
            let mut board = self.board;
            board.set(start, None);
            board.set(from, Some(man));
            let alone = Position::new(board, man.color, Bitboard::EMPTY, None);
            Square::ALL
                .into_iter()
                .filter(move |&to| alone.reaching(man.role, from.into(), to).any())
        };
        let mut seen = Bitboard::from(start);
        let next_ring = |ring: &Bitboard| {
            let next = ring.into_iter().flat_map(targets).collect::<Bitboard>().without(seen);
            seen |= next;
            next.any().then_some(next)
        };
        std::iter::successors(Some(start.into()), next_ring).collect()
    }
}
