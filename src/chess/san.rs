//! A move together with all that it takes to write it in standard algebraic notation.

use std::fmt::{self, Write};
use std::ops::ControlFlow;

use shakmaty::attacks;

use super::board::union_and_overlap;
use super::{
    Bitboard, CastlingSide, Color, Intent, Move, MoveKind, Mover, Position, Role, SanMove, words,
};
use crate::base::{Result, bail};

/// A move that can be printed away from its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct San {
    pub played: Move,
    pub colour: Color,
    names_file: bool,
    names_rank: bool,
    threat: Threat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Threat {
    None,
    Check,
    Mate,
}

impl Position {
    /// How a legal move from this position is written.
    pub fn san(&self, m: Move) -> San {
        self.san_of(m, true, true)
    }

    /// The same for each legal move from these squares.
    #[inline]
    pub fn each_san(&self, from: Bitboard, mut visit: impl FnMut(San)) {
        // Found once, these spare most moves the search for a rival and for a check.
        let (board, occupied) = (&self.board, self.board.occupied());
        let mut shared = [Bitboard::EMPTY; 7];
        let (mut checking, mut unmasking) = ([Bitboard::FULL; 7], Bitboard::FULL);
        for role in &Role::ALL[1..] {
            let men = board.squares(role.of(self.turn));
            if men.more_than_one() {
                shared[*role as usize] =
                    union_and_overlap(men.into_iter().map(|at| board.attacks(at))).1;
            }
        }
        if let Some(king) = board.squares((!self.turn).king()).single_square() {
            for role in Role::ALL {
                checking[role as usize] = attacks::attacks(king, role.of(!self.turn), occupied);
            }
            let is_checked = board.attackers(king, self.turn).any();
            let lines = board.pinners(!self.turn).into_iter().map(|at| attacks::between(at, king));
            unmasking = if is_checked {
                Bitboard::FULL
            } else {
                lines.fold(Bitboard::EMPTY, Bitboard::with)
            };
        }
        let _ = self.each_move::<()>(|m| {
            if from.contains(m.from) {
                let may_check = checking[m.role as usize].contains(m.to)
                    | unmasking.contains(m.from)
                    | !m.is_plain();
                visit(self.san_of(m, shared[m.role as usize].contains(m.to), may_check));
            }
            ControlFlow::Continue(())
        });
    }

    #[inline(always)]
    fn san_of(&self, m: Move, may_have_rival: bool, may_check: bool) -> San {
        let rivals = match (m.role, m.kind) {
            _ if !may_have_rival => Bitboard::EMPTY,
            (Role::Pawn, _) | (_, MoveKind::Castle(_) | MoveKind::Pass) => Bitboard::EMPTY,
            _ if self.reaching(m.role, !Bitboard::from(m.from), m.to).is_empty() => Bitboard::EMPTY,
            _ => self.able(m.role, m.to).without(m.from),
        };
        let names_rank = rivals.intersects(m.from.file());
        let names_file = rivals.any() && (!names_rank || rivals.intersects(m.from.rank()))
            || m.role == Role::Pawn && m.captured.is_some();
        let threat = match may_check && self.gives_check(m) {
            false => Threat::None,
            true if self.after(m).is_checkmate() => Threat::Mate,
            true => Threat::Check,
        };
        San { played: m, colour: self.turn, names_file, names_rank, threat }
    }

    /// How the move that led to this position is written.
    pub fn san_of_last(&self, m: Move) -> San {
        self.before(m).san(m)
    }

    /// The move from here that does what `san` did, wherever that was found.
    #[inline]
    pub fn replay(&self, san: &San) -> Result<Move> {
        let Move { role, from, to, promotion, captured, kind } = san.played;
        let intent = match kind {
            MoveKind::Pass => Intent::Pass,
            MoveKind::Castle(side) => Intent::Castle(side),
            _ => Intent::San(SanMove {
                mover: Mover::Role(role),
                from: from.into(),
                to,
                captures: captured.is_some(),
                promotion,
            }),
        };
        if san.colour != self.turn {
            bail!("{san} is illegal: it is {}'s move", words::player(self.turn));
        }
        self.resolve(intent).ok_or_else(|| self.refusal(intent, &san.to_string()))
    }

    /// `12.` before White's move and `12...` before Black's.
    pub fn move_label(&self) -> String {
        format!("{}{}", self.move_number, self.turn.fold_wb(".", "..."))
    }
}

impl Intent {
    /// Whether the written move could be this one: `Bb5` for `Bb5+`, and `g1f3` for `Nf3`.
    #[inline]
    pub fn describes(self, m: Move) -> bool {
        let journey = match self {
            Intent::Pass => return m.kind == MoveKind::Pass,
            Intent::Castle(side) => return m.kind == MoveKind::Castle(side),
            Intent::San(journey) => journey,
        };
        let Some((from, to)) = m.squares() else { return false };
        let is_the_man = match journey.mover {
            Mover::Role(role) => role == m.role && !matches!(m.kind, MoveKind::Castle(_)),
            Mover::Whoever => true,
            Mover::PawnElseBishop | Mover::PawnOrBishop => m.role == Role::Pawn,
        };
        is_the_man
            && journey.from.contains(from)
            && (journey.to, journey.promotion) == (to, m.promotion)
            && (m.captured.is_some() || !journey.captures)
    }
}

impl San {
    /// A mate is a check too.
    pub fn checks(&self) -> bool {
        self.threat != Threat::None
    }

    pub fn mates(&self) -> bool {
        self.threat == Threat::Mate
    }

    /// Both squares: `g1-f3`, `e7-e8=Q`.
    pub fn long(&self) -> String {
        match (self.played.squares(), self.played.promotion) {
            (None, _) => self.to_string(),
            (Some((from, to)), None) => format!("{from}-{to}"),
            (Some((from, to)), Some(role)) => format!("{from}-{to}={}", role.upper_char()),
        }
    }
}

impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.spell(f)
    }
}

impl San {
    /// Writes it with no formatter in between, as whole collections need.
    #[inline]
    pub fn spell(&self, f: &mut impl Write) -> fmt::Result {
        let m = self.played;
        match m.kind {
            MoveKind::Pass => f.write_str("--")?,
            MoveKind::Castle(CastlingSide::KingSide) => f.write_str("O-O")?,
            MoveKind::Castle(CastlingSide::QueenSide) => f.write_str("O-O-O")?,
            MoveKind::Ordinary | MoveKind::EnPassant => {
                let letters = [
                    (m.role != Role::Pawn).then(|| m.role.upper_char()),
                    self.names_file.then(|| m.from.file().char()),
                    self.names_rank.then(|| m.from.rank().char()),
                    m.captured.map(|_| 'x'),
                    Some(m.to.file().char()),
                    Some(m.to.rank().char()),
                    m.promotion.map(|_| '='),
                    m.promotion.map(Role::upper_char),
                ];
                letters.into_iter().flatten().try_for_each(|letter| f.write_char(letter))?;
            }
        }
        f.write_str(match self.threat {
            Threat::None => "",
            Threat::Check => "+",
            Threat::Mate => "#",
        })
    }
}
