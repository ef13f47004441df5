//! The tactical ideas in a line of play, by the names and meanings that Lichess gives them.

use shakmaty::attacks;

use crate::chess::{Bitboard, Board, Color, Move, MoveKind, Position, Rank, Role, Square};

type MotifTest = fn(&Combination) -> bool;

/// In the order in which they are listed.
const MOTIFS: [(&str, MotifTest); 21] = [
    ("advancedPawn", |line| {
        line.any(|ply| ply.m.role == Role::Pawn && ply.rank() >= Rank::Seventh)
    }),
    ("attraction", attraction),
    ("backRankMate", back_rank_mate),
    ("deflection", |line| line.any_sequence(deflection)),
    ("discoveredAttack", discovered_attack),
    ("doubleCheck", |line| line.any(|ply| ply.checkers().more_than_one())),
    ("enPassant", |line| line.any(|ply| ply.m.kind == MoveKind::EnPassant)),
    ("fork", |line| line.own().rev().skip(1).any(fork)),
    ("hangingPiece", hanging_piece),
    ("mate", |line| line.mate().is_some()),
    ("mateIn1", |line| line.mate_length() == 1),
    ("mateIn2", |line| line.mate_length() == 2),
    ("mateIn3", |line| line.mate_length() == 3),
    ("mateIn4", |line| line.mate_length() == 4),
    ("mateIn5", |line| line.mate_length() >= 5),
    ("pin", |line| line.any(pin)),
    ("promotion", |line| line.any(|ply| ply.m.promotion.is_some())),
    ("sacrifice", sacrifice),
    ("skewer", |line| line.any_sequence(skewer)),
    ("smotheredMate", smothered_mate),
    ("underPromotion", under_promotion),
];

/// Every name that [`motifs`] can give.
pub fn names() -> impl Iterator<Item = &'static str> {
    MOTIFS.iter().map(|&(name, _)| name)
}

/// The motifs of the side to move in `moves`. `previous` is the move that led to `start`.
pub fn motifs(start: &Position, previous: Option<Move>, moves: &[Move]) -> Vec<&'static str> {
    let ply = |(before, m): (Position, Move)| Ply { before, m, after: before.after(m) };
    let line = Combination { previous, plies: start.along(moves).map(ply).collect() };
    MOTIFS.iter().filter(|(_, test)| test(&line)).map(|&(name, _)| name).collect()
}

/// How far `colour` is ahead, in pawns.
fn balance(board: &Board, colour: Color) -> i32 {
    let men = board.men().filter(|(_, man)| man.role != Role::King);
    men.map(|(_, man)| if man.color == colour { worth(man.role) } else { -worth(man.role) }).sum()
}

fn worth(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 99][role as usize - 1]
}

/// The attacker's moves and the defender's, in turn.
struct Combination {
    previous: Option<Move>,
    plies: Vec<Ply>,
}

struct Ply {
    before: Position,
    m: Move,
    after: Position,
}

impl Combination {
    /// The attacker's moves.
    fn own(&self) -> impl DoubleEndedIterator<Item = &Ply> {
        self.plies.iter().step_by(2)
    }

    fn any(&self, test: impl Fn(&Ply) -> bool) -> bool {
        self.own().any(test)
    }

    /// Whether the test holds of some move of the attacker's, its answer, and the next.
    fn any_sequence(&self, test: impl Fn(&[Ply; 3]) -> bool) -> bool {
        self.plies.array_windows().step_by(2).any(test)
    }

    /// The attacker's mating move, and the square of the mated king.
    fn mate(&self) -> Option<(&Ply, Square)> {
        let last = self.own().next_back().filter(|last| last.after.is_checkmate())?;
        Some((last, last.after.board().checked_kings(!last.mover()).first()?))
    }

    fn mate_length(&self) -> usize {
        self.mate().map_or(0, |_| self.own().count())
    }
}

impl Ply {
    fn mover(&self) -> Color {
        self.before.turn()
    }

    /// The rank that the move goes to, as its maker counts.
    fn rank(&self) -> Rank {
        self.mover().relative_rank(self.m.to.rank())
    }

    fn checkers(&self) -> Bitboard {
        let board = self.after.board();
        let kings = board.squares((!self.mover()).king()).into_iter();
        kings.flat_map(|king| board.attackers(king, self.mover())).collect()
    }

    /// Whether the move passes over a square.
    fn crosses(&self, square: Square) -> bool {
        attacks::between(self.m.from, self.m.to).contains(square)
    }

    fn balance(&self, colour: Color) -> i32 {
        balance(self.after.board(), colour)
    }
}

/// The men on some squares.
fn roles(board: &Board, squares: Bitboard) -> impl Iterator<Item = (Square, Role)> {
    squares.into_iter().filter_map(|square| Some((square, board.role_at(square)?)))
}

/// Whether the man has no defender, not even one behind an attacker.
fn is_loose(board: &Board, square: Square) -> bool {
    board.at(square).is_some_and(|man| {
        let occupied = board.occupied() ^ board.attackers(square, !man.color);
        board.attackers_past(square, man.color, occupied).is_empty()
    })
}

/// Whether the man is attacked, and either loose or worth more than an attacker.
fn is_exposed(board: &Board, square: Square) -> bool {
    board.at(square).is_some_and(|man| {
        let mut attackers = roles(board, board.attackers(square, !man.color));
        attackers.any(|(_, role)| worth(role) < worth(man.role) || is_loose(board, square))
    })
}

/// A man that is safe itself attacks two pieces that cannot be left so.
fn fork(ply: &Ply) -> bool {
    let (board, Move { role, to, .. }) = (ply.after.board(), ply.m);
    let pieces = board.attacks(to) & board.side(!ply.mover()) & !board.role(Role::Pawn);
    let targets = roles(board, pieces).filter(|&(square, target)| {
        worth(target) > worth(role)
            || is_loose(board, square) && !board.attacks(square).contains(to)
    });
    role != Role::King && !is_exposed(board, to) && targets.count() > 1
}

/// A man that is pinned to its king cannot take what it attacks, or cannot run from the pinner.
fn pin(ply: &Ply) -> bool {
    let (board, attacker) = (ply.after.board(), ply.mover());
    let Some(king) = board.squares((!attacker).king()).first() else { return false };
    roles(board, board.pinned(!attacker)).any(|(square, pinned)| {
        let (line, attacked) = (attacks::ray(king, square), board.attacks(square));
        let mut prey = roles(board, attacked & board.side(attacker) & !line);
        let mut pinners = roles(board, board.attackers(square, attacker) & line);
        let ways_out = match pinned {
            Role::Pawn => {
                let step =
                    square.offset(attacker.fold_wb(-8, 8)).map_or(Bitboard::EMPTY, Bitboard::from);
                attacked & board.side(attacker) | step & !board.occupied()
            }
            _ => attacked & !board.side(!attacker),
        };
        prey.any(|(at, role)| worth(role) > worth(pinned) || is_loose(board, at))
            || pinners.any(|(at, role)| {
                worth(role) < worth(pinned)
                    || is_loose(board, square) && !attacked.contains(at) && (ways_out & !line).any()
            })
    })
}

/// A dearer man steps aside, and the one behind it is taken.
fn skewer([_, answer, blow]: &[Ply; 3]) -> bool {
    blow.m.captured.is_some_and(|victim| worth(answer.m.role) > worth(victim))
        && blow.crosses(answer.m.from)
        && answer.m.to != blow.m.to
        && is_exposed(blow.before.board(), blow.m.to)
        && !blow.after.is_checkmate()
}

/// A man steps out of the way of another, which then checks or captures.
fn discovered_attack(line: &Combination) -> bool {
    let is_ordinary = |ply: &Ply| !matches!(ply.m.kind, MoveKind::Castle(_));
    line.any(|ply| is_ordinary(ply) && ply.checkers().any() && !ply.checkers().contains(ply.m.to))
        || line.any_sequence(|[first, answer, blow]| {
            blow.m.captured.is_some()
                && blow.crosses(first.m.from)
                && is_ordinary(first)
                && ![first.m.to, answer.m.to].contains(&blow.m.to)
                && blow.m.from != first.m.to
        })
}

/// The first move takes a loose piece, is no mere recapture, and gives nothing back.
fn hanging_piece(line: &Combination) -> bool {
    let Some(first) = line.plies.first() else { return false };
    let Some(victim) = first.m.captured.filter(|&role| role != Role::Pawn) else { return false };
    let traded = line.previous.filter(|m| m.to == first.m.to).and_then(|m| m.captured);
    let keeps = |next: &Ply| next.balance(first.mover()) >= first.balance(first.mover());
    is_loose(first.before.board(), first.m.to)
        && traded.is_none_or(|role| worth(role) < worth(victim))
        && line.plies.get(2).is_none_or(keeps)
}

/// The attacker is two pawns poorer than at the start, even after a move of their own.
fn sacrifice(line: &Combination) -> bool {
    let Some(first) = line.plies.first() else { return false };
    let at_first = balance(first.before.board(), first.mover());
    line.own().skip(1).any(|ply| ply.balance(first.mover()) <= at_first - 2)
        && line.plies.iter().skip(1).step_by(2).all(|ply| ply.m.promotion.is_none())
}

/// A king, queen or rook is drawn to a square, and is there checked, or attacked and won.
fn attraction(line: &Combination) -> bool {
    line.plies.array_windows().enumerate().step_by(2).any(|(index, [bait, answer, blow])| {
        let is_won = line.plies.get(index + 4).is_some_and(|ply| ply.m.to == bait.m.to);
        answer.m.to == bait.m.to
            && blow.after.board().attacks(blow.m.to).contains(bait.m.to)
            && (answer.m.role == Role::King || answer.m.role >= Role::Rook && is_won)
    })
}

/// A guard is drawn off by an offer or a check, and what it guarded is taken or promoted on.
fn deflection([bait, answer, blow]: &[Ply; 3]) -> bool {
    let (target, guarded) = (blow.m.to, answer.before.board().attacks(answer.m.from));
    let held_the_pawn = blow.m.promotion.is_some()
        && answer.m.from.file() == target.file()
        && guarded.contains(blow.m.from);
    blow.m.changes_material()
        && blow.m.captured.is_none_or(|victim| worth(victim) <= worth(blow.m.role))
        && bait.m.captured.is_none_or(|victim| worth(victim) < worth(bait.m.role))
        && (answer.m.to == bait.m.to || bait.after.is_check())
        && ![bait.m.to, answer.m.to].contains(&target)
        && (guarded.contains(target) || held_the_pawn)
        && !answer.after.board().attacks(answer.m.to).contains(target)
}

/// Mate along the home rank, with the king shut in by its own men alone.
fn back_rank_mate(line: &Combination) -> bool {
    line.mate().is_some_and(|(last, king)| {
        let (board, home) = (last.after.board(), (!last.mover()).backrank());
        let is_wall = |square| {
            board.side(!last.mover()).contains(square)
                && board.attackers(square, last.mover()).is_empty()
        };
        king.rank() == home
            && last.checkers().intersects(home)
            && attacks::king_attacks(king).without(home).into_iter().all(is_wall)
    })
}

fn smothered_mate(line: &Combination) -> bool {
    line.mate().is_some_and(|(last, king)| {
        let board = last.after.board();
        last.checkers().intersects(board.role(Role::Knight))
            && attacks::king_attacks(king).is_subset(board.side(!last.mover()))
    })
}

/// A rook or bishop that mates does nothing that a queen would not.
fn under_promotion(line: &Combination) -> bool {
    line.any(|ply| match ply.m.promotion {
        None | Some(Role::Queen) => false,
        Some(role) => role == Role::Knight || !ply.after.is_checkmate(),
    })
}
