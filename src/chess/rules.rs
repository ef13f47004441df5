//! Which moves are legal: the men that reach a square, less those that would expose a king.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use shakmaty::attacks;

use super::attacks::{attacking, is_clear, unobstructed, walking};
use super::{Bitboard, CastlingSide, File, Move, MoveKind, Position, Rank, Role, Square};

pub(super) const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// Moves of one kind of man, to a set of squares.
#[derive(Clone, Copy)]
struct MoveGroup {
    role: Role,
    origin: MoveOrigin,
    targets: Bitboard,
}

#[derive(Clone, Copy)]
enum MoveOrigin {
    Square(Square),
    /// Pawns go in a body, each by this many squares.
    Stride(i32),
}

impl MoveGroup {
    #[inline(always)]
    fn origin_of(self, to: Square) -> Square {
        match self.origin {
            MoveOrigin::Square(from) => from,
            MoveOrigin::Stride(stride) => Square::new(to.to_u32().wrapping_sub(stride as u32) & 63),
        }
    }
}

/// Why a side may not castle now.
pub(super) enum CastlingBar {
    NoRight,
    Blocked(Square),
    /// The king stands on, crosses or lands on `square`.
    Attacked {
        square: Square,
        attackers: Bitboard,
    },
}

impl Position {
    /// For each way that a pawn goes: its stride, and where these pawns get to by it.
    #[inline(always)]
    fn pawn_strides(&self, pawns: Bitboard) -> [(i32, Bitboard); 4] {
        let (empty, is_white) = (!self.board.occupied(), self.turn.is_white());
        let forward = if is_white { 8 } else { -8 };
        let prey = self.board.side(!self.turn) | self.passed;
        let advance = |men: Bitboard| Bitboard(if is_white { men.0 << 8 } else { men.0 >> 8 });
        let ahead = advance(pawns);
        let third_rank = self.turn.relative_rank(Rank::Third);
        [
            (forward, ahead & empty),
            (2 * forward, advance(ahead & empty & third_rank) & empty),
            (forward - 1, ahead.without(File::A).shift(-1) & prey),
            (forward + 1, ahead.without(File::H).shift(1) & prey),
        ]
    }

    /// Where the side to move may land: not on its own men, and a king is never taken.
    #[inline(always)]
    fn open_squares(&self) -> Bitboard {
        !(self.board.side(self.turn) | self.board.role(Role::King))
    }

    /// Which of the men of this role `among` some squares reach `to`, safely or not. Working back
    /// from the target reads a written move without listing all the others.
    #[inline(always)]
    pub(super) fn reaching(&self, role: Role, among: Bitboard, to: Square) -> Bitboard {
        unobstructed(self.approaching(role, to) & among, to, self.board.occupied())
    }

    /// The men of this role that would reach `to` if nothing stood in their way.
    #[inline(always)]
    pub(super) fn approaching(&self, role: Role, to: Square) -> Bitboard {
        let man = role.of(self.turn);
        let origins = match self.board.occupied().contains(to) {
            true if self.open_squares().contains(to) => attacking(man, to),
            true => Bitboard::EMPTY,
            false if self.passed.contains(to) => attacking(man, to) | walking(man, to),
            false => walking(man, to),
        };
        self.board.squares(man) & origins
    }

    /// The move of a man that reaches `to`, before any promotion is chosen.
    #[inline(always)]
    pub(super) fn journey(&self, role: Role, from: Square, to: Square) -> Move {
        let (captured, kind) = if self.passed.contains(to) && role == Role::Pawn {
            (Some(Role::Pawn), MoveKind::EnPassant)
        } else {
            (self.board.role_at(to), MoveKind::Ordinary)
        };
        Move { role, from, to, captured, promotion: None, kind }
    }

    /// The squares on which a man of this role must be promoted.
    #[inline(always)]
    pub(super) fn promotion_squares(&self, role: Role) -> Bitboard {
        select_unpredictable(role == Role::Pawn, (!self.turn).backrank().into(), Bitboard::EMPTY)
    }

    /// Where the man on `king` would stand after `m`, and who would attack it there.
    #[inline(always)]
    fn threat_to(&self, king: Square, m: &Move) -> (Square, Bitboard) {
        let (king, victim) = (select_unpredictable(king == m.from, m.to, king), m.victim_square());
        let occupied = self.board.occupied().without(m.from).without(victim).with(m.to);
        (king, self.board.attackers_past(king, !self.turn, occupied).without(victim))
    }

    /// A king that `m` would leave attacked, and its attackers.
    #[cold]
    pub(super) fn exposure(&self, m: Move) -> Option<(Square, Bitboard)> {
        let kings = self.board.squares(self.turn.king()).into_iter();
        kings.map(|king| self.threat_to(king, &m)).find(|(_, attackers)| attackers.any())
    }

    #[inline(always)]
    pub(super) fn is_safe(&self, m: &Move) -> bool {
        match self.board.squares(self.turn.king()).single_square() {
            Some(king) => self.threat_to(king, m).1.is_empty(),
            None => self.exposure(*m).is_none(),
        }
    }

    /// The men of this role that can legally go to `to`.
    pub(super) fn able(&self, role: Role, to: Square) -> Bitboard {
        let men = self.reaching(role, Bitboard::FULL, to).into_iter();
        men.filter(|&from| self.is_safe(&self.journey(role, from, to))).collect()
    }

    #[inline(always)]
    pub(super) fn castle(&self, side: CastlingSide) -> Result<Move, CastlingBar> {
        let (king, rook) = self.castling_men(self.turn, side).ok_or(CastlingBar::NoRight)?;
        let (king_to, rook_to) = (side.king_to(self.turn), side.rook_to(self.turn));
        let path = |from, to| attacks::between(from, to).with(to);
        let others = self.board.occupied().without(king).without(rook);
        if let Some(square) = (others & (path(king, king_to) | path(rook, rook_to))).first() {
            return Err(CastlingBar::Blocked(square));
        }
        self.ensure_unattacked(king, others.with(rook))?;
        for crossed in attacks::between(king, king_to) {
            self.ensure_unattacked(crossed, others.with(rook))?;
        }
        self.ensure_unattacked(king_to, others.with(rook_to))?;
        Ok(Move::quiet(Role::King, king, rook, MoveKind::Castle(side)))
    }

    #[inline(always)]
    fn ensure_unattacked(&self, square: Square, occupied: Bitboard) -> Result<(), CastlingBar> {
        match self.board.attackers_past(square, !self.turn, occupied) {
            Bitboard::EMPTY => Ok(()),
            attackers => Err(CastlingBar::Attacked { square, attackers }),
        }
    }

    /// Visits all legal moves but castling, in groups, the king's first.
    #[inline(always)]
    fn each_group<B>(&self, mut visit: impl FnMut(MoveGroup) -> ControlFlow<B>) -> ControlFlow<B> {
        // Only these men, and a capture en passant, can expose a king.
        let suspects = match self.is_check() {
            true => Bitboard::FULL,
            false => self.board.pinned(self.turn) | self.board.role(Role::King),
        };
        let (open, occupied) = (self.open_squares(), self.board.occupied());
        let mut offer = |role, origin, targets: Bitboard, suspect: Bitboard| {
            let mut group = MoveGroup { role, origin, targets: targets & open };
            if (group.targets & suspect).any() {
                group.targets ^= self.unsafe_targets(group, suspect);
            }
            visit(group)
        };
        macro_rules! offer_pieces {
            // Unrolled, so that each kind of piece gets its own attack code.
            ($($role:expr),*) => {$(
                for from in self.board.squares($role.of(self.turn)) {
                    let targets = attacks::attacks(from, $role.of(self.turn), occupied);
                    let suspect = if suspects.contains(from) { targets } else { Bitboard::EMPTY };
                    offer($role, MoveOrigin::Square(from), targets, suspect)?;
                }
            )*};
        }
        offer_pieces!(Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight);
        for (stride, targets) in self.pawn_strides(self.board.squares(self.turn.pawn())) {
            let suspect = Bitboard(suspects.0.rotate_left(stride as u32)) | self.passed;
            offer(Role::Pawn, MoveOrigin::Stride(stride), targets, suspect)?;
        }
        Continue(())
    }

    fn unsafe_targets(&self, group: MoveGroup, suspect: Bitboard) -> Bitboard {
        let mut exposing = Bitboard::EMPTY;
        for to in group.targets & suspect {
            // What a move captures has no bearing on its safety, but en passant empties another square.
            let m = match self.passed.contains(to) {
                true => self.journey(group.role, group.origin_of(to), to),
                false => Move::quiet(group.role, group.origin_of(to), to, MoveKind::Ordinary),
            };
            exposing.set(to, !self.is_safe(&m));
        }
        exposing
    }

    #[inline]
    fn castlings(&self) -> impl Iterator<Item = Move> {
        let sides: &[_] = if self.castling.any() { &CastlingSide::ALL } else { &[] };
        sides.iter().filter_map(|&side| self.castle(side).ok())
    }

    /// Visits the legal moves until the visitor breaks off.
    #[inline]
    pub fn each_move<B>(&self, mut visit: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B> {
        self.each_move_to(|_| Bitboard::FULL, &mut visit)?;
        self.castlings().try_for_each(visit)
    }

    /// The same, for the moves that change the material.
    #[inline]
    pub fn each_capture_or_promotion<B>(
        &self,
        visit: impl FnMut(Move) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let targets = |role| {
            let en_passant = if role == Role::Pawn { self.passed } else { Bitboard::EMPTY };
            self.board.side(!self.turn) | en_passant | self.promotion_squares(role)
        };
        self.each_move_to(targets, visit)
    }

    #[inline(always)]
    fn each_move_to<B>(
        &self,
        targets: impl Fn(Role) -> Bitboard,
        mut visit: impl FnMut(Move) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.each_group(|group| {
            (group.targets & targets(group.role)).into_iter().try_for_each(|to| {
                let m = self.journey(group.role, group.origin_of(to), to);
                match self.promotion_squares(m.role).contains(to) {
                    true => {
                        PROMOTIONS.iter().try_for_each(|&r| visit(Move { promotion: Some(r), ..m }))
                    }
                    false => visit(m),
                }
            })
        })
    }

    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        let _ = self.each_move::<()>(|m| {
            moves.push(m);
            Continue(())
        });
        moves
    }

    /// The length of [`Position::moves`], without making them.
    #[inline(always)]
    pub fn count_moves(&self) -> usize {
        let mut count = 0;
        if self.castling.intersects(self.turn.backrank()) {
            count += usize::from(self.castle(CastlingSide::KingSide).is_ok())
                + usize::from(self.castle(CastlingSide::QueenSide).is_ok());
        }
        let _ = self.each_group::<()>(|MoveGroup { role, targets, .. }| {
            let promoting = targets & self.promotion_squares(role);
            count += targets.count();
            if promoting.any() {
                count += promoting.count() * (PROMOTIONS.len() - 1);
            }
            Continue(())
        });
        count
    }

    /// The same for the moves from the first of these squares to the second.
    pub fn count_moves_between(&self, ends: [Bitboard; 2]) -> usize {
        if ends == [Bitboard::FULL; 2] {
            return self.count_moves();
        }
        let mut count = 0;
        let _ = self.each_move::<()>(|m| {
            count += usize::from(m.is_between(ends));
            Continue(())
        });
        count
    }

    /// Of those, the castlings and the captures en passant.
    pub(super) fn count_special_moves_between(&self, ends @ [from, to]: [Bitboard; 2]) -> usize {
        let takers = (self.passed & to).first().map(|to| self.able(Role::Pawn, to) & from);
        self.castlings().filter(|m| m.is_between(ends)).count() + takers.map_or(0, Bitboard::count)
    }

    /// Whether a pawn that cannot be pinned can step forward, as one nearly always can.
    #[inline(always)]
    fn has_free_step(&self) -> bool {
        self.board.squares(self.turn.king()).single_square().is_some_and(|king| {
            let pawns = self.board.squares(self.turn.pawn());
            let [(_, steps), ..] =
                self.pawn_strides(pawns.without(attacking(self.turn.queen(), king)));
            steps.any() && !self.is_check()
        })
    }

    fn has_moves(&self) -> bool {
        self.has_free_step()
            || self
                .each_group(|group| if group.targets.any() { Break(()) } else { Continue(()) })
                .is_break()
            || self.castlings().next().is_some()
    }

    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.board.is_in_check(self.turn)
    }

    /// Whether the other side is in check after `m`.
    #[inline(always)]
    pub fn gives_check(&self, m: Move) -> bool {
        let (board, colour) = (&self.board, self.turn);
        match board.squares((!colour).king()).single_square() {
            // The usual move need not be made to tell.
            Some(king) if m.kind == MoveKind::Ordinary && m.promotion.is_none() => {
                let occupied = board.occupied().without(m.from).with(m.to);
                board.attackers_past(king, colour, occupied).without(m.from).any()
                    || attacking(m.role.of(colour), king).contains(m.to)
                        && is_clear(m.to, king, occupied)
            }
            _ => self.after(m).is_check(),
        }
    }

    #[inline]
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_moves()
    }

    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.has_moves() && self.board.side(self.turn).any()
    }

    /// The square on which a pawn can legally be taken en passant.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        self.passed.first().filter(|&square| self.able(Role::Pawn, square).any())
    }
}
