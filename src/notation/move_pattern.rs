//! Moves as a question writes them: `Qxf7#`, and with wild cards `Qx*`, `N*+` and `any`.

use nom::Parser;
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;

use super::moves;
use crate::chess::{Bitboard, File, Intent, Move, MoveKind, Mover, Role, San, SanMove, Square};

/// A sign that is written must be true of the move, and one that is left out says nothing.
#[derive(Clone, Copy, Debug)]
pub struct MovePattern {
    shape: MoveShape,
    checks: bool,
    mates: bool,
}

#[derive(Clone, Copy, Debug)]
enum MoveShape {
    Any,
    Written(Intent),
    /// To any square.
    Wild {
        role: Role,
        from: Bitboard,
        captures: bool,
        promotion: Option<Role>,
    },
}

/// What a move must be like to fit a pattern or its mirror image, which is told with no branch.
#[derive(Clone, Copy)]
pub struct Glance {
    /// A bit for each.
    roles: u8,
    to: Bitboard,
    captures: bool,
}

impl Glance {
    /// They are their own mirror.
    pub fn targets(self) -> Bitboard {
        self.to
    }

    #[inline(always)]
    pub fn passes(self, m: Move) -> bool {
        (self.roles >> m.role as u8 & 1 != 0)
            & self.to.contains(m.to)
            & (m.captured.is_some() | !self.captures)
    }
}

fn wild(text: &str) -> Option<MoveShape> {
    let letter = |letters| one_of::<_, _, ()>(letters).map_opt(Role::from_char);
    let file = one_of("abcdefgh").map_opt(File::from_char);
    let promotion = preceded(opt(char('=')), letter("QRBN"));
    let mut all = all_consuming((
        opt(letter("KQRBNP")),
        opt(file),
        opt(char('x')),
        char('*'),
        opt(promotion),
    ));
    let (_, (role, file, capture, _, promotion)) = all.parse(text).ok()?;
    let from = file.map_or(Bitboard::FULL, Bitboard::from);
    Some(MoveShape::Wild {
        role: role.unwrap_or(Role::Pawn),
        from,
        captures: capture.is_some(),
        promotion,
    })
}

impl MovePattern {
    fn signed(text: &str, shape: impl FnOnce(&str) -> Option<MoveShape>) -> Option<MovePattern> {
        let bare = text.trim().trim_end_matches(['!', '?', '+', '#']);
        let signs = &text.trim()[bare.len()..];
        Some(MovePattern {
            shape: shape(bare)?,
            checks: signs.contains('+'),
            mates: signs.contains('#'),
        })
    }

    /// One with no wild card.
    pub fn exact(text: &str) -> Option<MovePattern> {
        MovePattern::signed(text, |bare| moves::parse(bare).map(MoveShape::Written))
    }

    pub fn parse(text: &str) -> Option<MovePattern> {
        let any = |bare: &str| bare.eq_ignore_ascii_case("any").then_some(MoveShape::Any);
        MovePattern::exact(text)
            .or_else(|| MovePattern::signed(text, |bare| any(bare).or_else(|| wild(bare))))
    }

    /// False if a glance shows that the text lacks the square that the move goes to.
    #[inline]
    pub fn may_spell(text: &str, m: Move) -> bool {
        let (file, rank) = (m.to.file().char() as u8, m.to.rank().char() as u8);
        matches!(m.kind, MoveKind::Castle(_) | MoveKind::Pass)
            || text.as_bytes().windows(2).any(|pair| (pair[1] == rank) & (pair[0] | 0x20 == file))
    }

    /// The square that the man must land on, and what stands there afterwards if that is said.
    pub fn target(&self) -> Option<(Square, Option<Role>)> {
        let MoveShape::Written(Intent::San(written)) = self.shape else { return None };
        let role = if let Mover::Role(role) = written.mover { Some(role) } else { None };
        Some((written.to, written.promotion.or(role)))
    }

    pub fn glance(&self) -> Glance {
        let (role, to, captures) = match self.shape {
            MoveShape::Written(Intent::Castle(_)) => (Some(Role::King), None, false),
            MoveShape::Written(Intent::San(SanMove {
                mover: Mover::Role(role),
                to,
                captures,
                ..
            })) if role != Role::King => (Some(role), Some(to), captures),
            MoveShape::Wild { role, captures, .. } => (Some(role), None, captures),
            _ => (None, None, false),
        };
        let to = to.map_or(Bitboard::FULL, |to| Bitboard::from(to) | to.flip_vertical());
        Glance { roles: role.map_or(u8::MAX, |role| 1 << role as u8), to, captures }
    }

    /// Whether the move fits, but for any check.
    #[inline]
    pub fn admits(&self, m: Move) -> bool {
        match self.shape {
            MoveShape::Any => true,
            MoveShape::Written(intent) => intent.describes(m),
            MoveShape::Wild { role, from, captures, promotion } => {
                (m.role == role && from.contains(m.from))
                    && matches!(m.kind, MoveKind::Ordinary | MoveKind::EnPassant)
                    && (m.captured.is_some() || !captures)
                    && (promotion.is_none() || m.promotion == promotion)
            }
        }
    }

    pub fn fits(&self, san: &San) -> bool {
        self.admits(san.played) && (san.checks() || !self.checks) && (san.mates() || !self.mates)
    }
}
