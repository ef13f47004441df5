//! What a written move asks for, and the one legal move that answers it.

use super::attacks::is_clear;
use super::rules::PROMOTIONS;
use super::{Bitboard, CastlingSide, File, Move, MoveKind, Position, Role, Square};

/// A move as written, before it has met a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    San(SanMove),
    Castle(CastlingSide),
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SanMove {
    pub mover: Mover,
    /// The squares that the writing allows the man to come from.
    pub from: Bitboard,
    pub to: Square,
    /// A capture need not be announced, but one that is announced must be there.
    pub captures: bool,
    pub promotion: Option<Role>,
}

/// Which man a written move means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Role(Role),
    /// `g1f3`: the man on that square.
    Whoever,
    /// `bxc4`: the b-pawn if it can, else a bishop.
    PawnElseBishop,
    /// `BXC4`: the b-pawn or a bishop, with nothing to choose between them.
    PawnOrBishop,
}

impl Intent {
    /// Whatever stands on `from` goes to `to`.
    pub fn between(from: Square, to: Square) -> Intent {
        let from = from.into();
        Intent::San(SanMove { mover: Mover::Whoever, from, to, captures: false, promotion: None })
    }
}

impl Position {
    /// The legal move that `intent` means. If there is not exactly one, ask [`Position::refusal`].
    #[inline(always)]
    pub fn resolve(&self, intent: Intent) -> Option<Move> {
        match &intent {
            Intent::San(journey @ SanMove { mover: Mover::Role(role), .. }) => {
                self.resolve_journey(*role, journey)
            }
            _ => self.resolve_unusual(intent),
        }
    }

    /// Plays the move that `intent` means, if there is exactly one.
    #[inline(always)]
    pub fn follow(&mut self, intent: &Intent) -> Option<Move> {
        self.follow_then(intent, |_, m| m)
    }

    /// The same, giving what `then` makes of it.
    #[inline(always)]
    pub fn follow_then<T>(
        &mut self,
        intent: &Intent,
        then: impl FnOnce(&Position, Move) -> T,
    ) -> Option<T> {
        // Kept apart, the usual move never leaves the registers between the steps.
        let m = match intent {
            Intent::San(journey @ SanMove { mover: Mover::Role(role), promotion: None, .. })
                if !self.passed.contains(journey.to) =>
            {
                let m = self.resolve_journey(*role, journey)?;
                self.play(m);
                return Some(then(self, m));
            }
            Intent::Castle(side) => self.follow_castling(*side),
            _ => self.follow_unusual(*intent),
        }?;
        Some(then(self, m))
    }

    #[inline(never)]
    fn follow_castling(&mut self, side: CastlingSide) -> Option<Move> {
        self.castle(side).ok().inspect(|&m| self.play(m))
    }

    #[inline(never)]
    fn follow_unusual(&mut self, intent: Intent) -> Option<Move> {
        self.resolve_unusual(intent).inspect(|&m| self.play(m))
    }

    #[inline(never)]
    fn resolve_unusual(&self, intent: Intent) -> Option<Move> {
        match &self.clarify(intent) {
            Intent::San(journey @ SanMove { mover: Mover::Role(role), .. }) => {
                self.resolve_journey(*role, journey)
            }
            Intent::San(_) => None,
            Intent::Castle(side) => self.castle(*side).ok(),
            Intent::Pass => (!self.is_check()).then_some(Move::PASS),
        }
        .or_else(|| self.castle(self.castling_in_disguise(intent)?).ok())
    }

    #[inline(always)]
    fn resolve_journey(&self, role: Role, journey: &SanMove) -> Option<Move> {
        let SanMove { from, to, captures, promotion, .. } = *journey;
        let from = match (self.approaching(role, to) & from).single_square() {
            Some(only) if is_clear(only, to, self.board.occupied()) => only,
            _ => self.only_able(role, from, to)?,
        };
        let m = Move { promotion, ..self.journey(role, from, to) };
        let is_promoted_rightly = match promotion {
            None => !((role == Role::Pawn) & (to.rank() == (!self.turn).backrank())),
            Some(new) => self.promotion_squares(role).contains(to) && PROMOTIONS.contains(&new),
        };
        (is_promoted_rightly && (m.captured.is_some() || !captures) && self.is_safe(&m))
            .then_some(m)
    }

    /// The one man that is able to, or else one that only its king's safety may forbid.
    #[inline(never)]
    fn only_able(&self, role: Role, among: Bitboard, to: Square) -> Option<Square> {
        let reaching = self.reaching(role, among, to).single_square();
        reaching.or_else(|| (self.able(role, to) & among).single_square())
    }

    /// Settles which man is meant, where the board can tell.
    pub(super) fn clarify(&self, intent: Intent) -> Intent {
        let Intent::San(journey) = intent else { return intent };
        let as_role =
            |role, from| Intent::San(SanMove { mover: Mover::Role(role), from, ..journey });
        let pawn_can = || self.able(Role::Pawn, journey.to).intersects(File::B);
        let bishop_can = || self.able(Role::Bishop, journey.to).any();
        match journey.mover {
            Mover::Role(_) => intent,
            Mover::Whoever => {
                match journey.from.first().and_then(|from| self.board.role_at(from)) {
                    Some(role) => as_role(role, journey.from),
                    None => intent,
                }
            }
            Mover::PawnOrBishop if pawn_can() && bishop_can() => intent,
            _ if !pawn_can() && bishop_can() => as_role(Role::Bishop, Bitboard::FULL),
            _ => as_role(Role::Pawn, File::B.into()),
        }
    }

    /// The castling meant by `e1g1`, or by `e1h1` as Chess960 engines write it.
    pub(super) fn castling_in_disguise(&self, intent: Intent) -> Option<CastlingSide> {
        let Intent::San(SanMove { from, to, promotion: None, .. }) = intent else {
            return None;
        };
        let king =
            from.single_square().filter(|&from| self.board.at(from) == Some(self.turn.king()))?;
        let side = CastlingSide::from_king_side(king < to);
        let leaps = to == side.king_to(self.turn) && king.distance(to) > 1;
        let meets_rook = self.castling_men(self.turn, side) == Some((king, to));
        (king.rank() == to.rank() && (leaps || meets_rook)).then_some(side)
    }

    /// The legal move, if any, that does no more and no less than carry a man from `from` to `to`.
    pub fn as_ordinary_move(&self, from: Square, to: Square) -> Option<Move> {
        self.resolve(Intent::between(from, to)).filter(|m| m.kind == MoveKind::Ordinary)
    }
}
