//! A board with whose turn it is and what may still be done, and how a step changes it.

use std::hint::select_unpredictable;

use super::{Bitboard, Board, CastlingSide, Color, Edit, File, Move, Rank, Role, Square, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) board: Board,
    pub(super) turn: Color,
    /// The rooks that may still castle.
    pub(super) castling: Bitboard,
    /// The square that a pawn has just stepped over, whether or not it can be taken there.
    pub(super) passed: Bitboard,
    /// Half-moves since the last capture or pawn move.
    pub quiet_plies: u32,
    pub move_number: u32,
}

/// A position without its counters: what must be the same for a repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PositionKey(Board, Color, Bitboard, Option<Square>);

impl Position {
    pub const START: Position = Position {
        board: Board::START,
        turn: Color::White,
        castling: Bitboard::CORNERS,
        passed: Bitboard::EMPTY,
        quiet_plies: 0,
        move_number: 1,
    };

    /// Rights to castle or to capture en passant that these men cannot have are dropped.
    pub fn new(board: Board, turn: Color, castling: Bitboard, passed: Option<Square>) -> Position {
        let has_just_passed = |square: &Square| {
            let on_file = |rank| Square::from_coords(square.file(), turn.relative_rank(rank));
            *square == on_file(Rank::Sixth)
                && board.at(on_file(Rank::Fifth)) == Some((!turn).pawn())
                && [Rank::Sixth, Rank::Seventh]
                    .iter()
                    .all(|&rank| board.at(on_file(rank)).is_none())
        };
        let passed = passed.into_iter().filter(has_just_passed).collect();
        let claimed = Position { board, turn, castling, passed, ..Position::START };
        let rooks = Color::ALL.map(|c| CastlingSide::ALL.map(|side| claimed.castling_men(c, side)));
        let castling = rooks.as_flattened().iter().flatten().map(|&(_, rook)| rook).collect();
        Position { castling, ..claimed }
    }

    /// White to move, and castling allowed where king and rook are at home.
    pub fn of(board: Board) -> Position {
        Position::new(board, Color::White, Position::corners_at_home(&board), None)
    }

    /// The corners of each side whose king stands on its usual square.
    pub fn corners_at_home(board: &Board) -> Bitboard {
        let at_home =
            |c: &Color| board.at(Square::from_coords(File::E, c.backrank())) == Some(c.king());
        let ranks = Color::ALL.into_iter().filter(at_home).map(|c| Bitboard::from(c.backrank()));
        ranks.fold(Bitboard::EMPTY, Bitboard::with) & Bitboard::CORNERS
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The rooks that may still castle.
    pub fn castling(&self) -> Bitboard {
        self.castling
    }

    /// The square that a pawn has just stepped over, whether or not it can be taken there.
    pub fn skipped_square(&self) -> Option<Square> {
        self.passed.first()
    }

    pub fn key(&self) -> PositionKey {
        PositionKey(self.board, self.turn, self.castling, self.en_passant())
    }

    /// The king and rook of a castling that is still allowed.
    #[inline]
    pub fn castling_men(&self, colour: Color, side: CastlingSide) -> Option<(Square, Square)> {
        let rooks = self.castling & self.board.squares(colour.rook()) & colour.backrank();
        let rook = if side.is_king_side() { rooks.last() } else { rooks.first() }?;
        let king = self.board.squares(colour.king()).single_square()?;
        (king.rank() == rook.rank() && (king < rook) == side.is_king_side()).then_some((king, rook))
    }

    /// Whether someone may castle from squares that only Chess960 allows.
    pub fn is_chess960(&self) -> bool {
        !self.castling.is_subset(Position::corners_at_home(&self.board))
    }

    /// Makes a move that is known to be legal.
    #[inline(always)]
    pub fn play(&mut self, m: Move) {
        self.move_men(self.turn, m);
        let midway = Bitboard(1 << ((m.from.to_u32() + m.to.to_u32()) / 2));
        self.passed = select_unpredictable(
            (m.role == Role::Pawn) & (m.from.to_u32() ^ m.to.to_u32() == 16),
            midway,
            Bitboard::EMPTY,
        );
        self.quiet_plies =
            select_unpredictable(m.is_quiet(), self.quiet_plies.saturating_add(1), 0);
        self.end_turn_of(self.turn);
    }

    #[inline(always)]
    pub(super) fn move_men(&mut self, colour: Color, m: Move) {
        self.board.toggle_move(colour, m);
        if self.castling.any() {
            let home = select_unpredictable(
                m.role == Role::King,
                colour.backrank().into(),
                Bitboard::EMPTY,
            );
            self.castling &= !(home | m.from | m.to);
        }
    }

    #[inline]
    fn end_turn_of(&mut self, colour: Color) {
        self.move_number = self.move_number.saturating_add(colour.is_black().into());
        self.turn = !colour;
    }

    #[inline]
    pub fn after(mut self, m: Move) -> Position {
        self.play(m);
        self
    }

    /// Each move of a line from here, with the position that it is played in.
    pub fn along(self, moves: &[Move]) -> impl Iterator<Item = (Position, Move)> {
        moves
            .iter()
            .scan(self, |position, &m| Some((std::mem::replace(position, position.after(m)), m)))
    }

    #[inline(always)]
    pub fn take(&mut self, step: &Step) {
        match step {
            Step::Move(m) => self.play(*m),
            Step::Edit(edit) => *self = self.after_edit(edit),
        }
    }

    pub fn after_step(mut self, step: &Step) -> Position {
        self.take(step);
        self
    }

    #[inline(never)]
    fn after_edit(mut self, edit: &Edit) -> Position {
        match *edit {
            Edit::Hand { from, to } => {
                if let Some(man) = self.board.at(from) {
                    self.end_turn_of(man.color);
                    if man.role == Role::King {
                        self.castling.discard(man.color.backrank());
                    }
                }
                self.board.carry(from, to);
                self.castling.discard(Bitboard::from(from) | to);
            }
            Edit::Put(ref men) => {
                self.board = self.board.men().chain(men.men()).collect();
                // A king or rook that is put on its home square has not moved.
                let fresh = men.occupied() | Position::corners_at_home(men);
                self.castling |= fresh & Position::corners_at_home(&self.board);
            }
            Edit::Remove(squares) => squares.for_each(|square| self.board.set(square, None)),
            Edit::Turn(colour) => self.turn = colour,
        }
        let move_number = self.move_number;
        Position { move_number, ..Position::new(self.board, self.turn, self.castling, None) }
    }

    /// The men and the turn as they were before `m`, which led here. The rest cannot be known.
    pub(super) fn before(mut self, m: Move) -> Position {
        self.turn = !self.turn;
        self.board.toggle_move(self.turn, m);
        self.passed = Bitboard::EMPTY;
        self
    }
}
