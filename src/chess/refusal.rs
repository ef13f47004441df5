//! Why a move cannot be played, in a learner's words. Worked out only after it has failed.

use shakmaty::attacks;

use super::rules::{CastlingBar, PROMOTIONS};
use super::{
    Bitboard, CastlingSide, File, Intent, Move, MoveKind, Mover, Position, Rank, Role, SanMove,
    Square, words,
};
use crate::base::{Error, Result, text};

impl Position {
    /// The legal move that `written` means, or why there is none.
    pub fn find(&self, intent: Intent, written: &str) -> Result<Move> {
        self.resolve(intent).ok_or_else(|| self.refusal(intent, written))
    }

    /// The error for an `intent` that [`Position::resolve`] has turned down.
    #[cold]
    pub fn refusal(&self, intent: Intent, written: &str) -> Error {
        match self.ambiguity(self.clarify(intent)) {
            Some(choices) => Error::new(format!("{written} is ambiguous: {choices}")),
            None => Error::new(format!("{written} is illegal: {}", self.objection(intent))),
        }
    }

    /// Each illegal move that a learner is likely to try, with why it is illegal: wherever a man
    /// could go on an empty board, a pawn's captures, and castling.
    pub fn slips(&self) -> impl Iterator<Item = (Square, Square, String)> {
        let tries =
            self.board.men().filter(|(_, man)| man.color == self.turn).flat_map(|(from, man)| {
                let forward = man.color.fold_wb(8, -8);
                let strides = match man.role {
                    Role::Pawn => &[forward, 2 * forward][..],
                    Role::King if from.file() == File::E && from.rank() == man.color.backrank() => {
                        &[-2, 2]
                    }
                    _ => &[],
                };
                let strides: Bitboard =
                    strides.iter().filter_map(|&stride| from.offset(stride)).collect();
                (attacks::attacks(from, man, Bitboard::EMPTY) | strides)
                    .into_iter()
                    .map(move |to| (from, to))
            });
        let legal: Vec<_> = self.moves().into_iter().filter_map(Move::squares).collect();
        tries
            .filter(move |squares| !legal.contains(squares))
            .map(|(from, to)| (from, to, self.objection(Intent::between(from, to))))
    }

    /// Why carrying a man from `from` to `to`, and doing nothing else, is no chess move.
    pub fn hand_objection(&self, from: Square, to: Square) -> String {
        let intent = Intent::between(from, to);
        match self.resolve(intent) {
            Some(m) if m.kind == MoveKind::EnPassant => {
                format!("the other pawn stays; {} captures en passant", self.san(m))
            }
            Some(m) => format!("the rook stays; {} castles", self.san(m)),
            None if let Some(side) = self.castling_in_disguise(intent) => {
                let written = if side.is_king_side() { "O-O" } else { "O-O-O" };
                format!("{written} castles, but {}", self.objection(intent))
            }
            None => self.objection(intent),
        }
    }

    fn ambiguity(&self, intent: Intent) -> Option<String> {
        let Intent::San(SanMove { mover, from, to, .. }) = intent else { return None };
        let moves_of = |role, from: Bitboard| {
            (self.able(role, to) & from)
                .into_iter()
                .map(move |from| self.san(self.journey(role, from, to)))
        };
        let (men, choices): (_, Vec<_>) = match mover {
            Mover::Role(role) => {
                (format!("{}s", words::role(role)), moves_of(role, from).collect())
            }
            Mover::PawnOrBishop => {
                let bishops = moves_of(Role::Bishop, Bitboard::FULL);
                ("men".to_owned(), moves_of(Role::Pawn, from).chain(bishops).collect())
            }
            _ => return None,
        };
        let count = ["two", "three"].get(choices.len().checked_sub(2)?).unwrap_or(&"several");
        let mut choices: Vec<_> = choices.iter().map(ToString::to_string).collect();
        choices.sort();
        Some(format!("{count} {men} can reach {to}: {}", text::listed(choices, "or")))
    }

    fn objection(&self, intent: Intent) -> String {
        let player = words::player(self.turn);
        if self.is_checkmate() {
            return format!("the game is over, {player} is checkmated");
        }
        if self.is_stalemate() && self.board.squares(self.turn.king()).any() {
            return format!("the game is over, {player} is stalemated");
        }
        if let Some(side) = self.castling_in_disguise(intent) {
            return self.castling_objection(side);
        }
        match self.clarify(intent) {
            Intent::Pass => format!("{player} is in check and cannot pass"),
            Intent::Castle(side) => self.castling_objection(side),
            Intent::San(journey @ SanMove { mover: Mover::Role(role), .. }) => {
                let mut movers = self.reaching(role, journey.from, journey.to).into_iter();
                let able = (self.able(role, journey.to) & journey.from).first();
                let opponent = Position { turn: !self.turn, passed: Bitboard::EMPTY, ..*self };
                let is_theirs = journey.from.is_subset(self.board.side(!self.turn));
                match able.or(movers.next()) {
                    Some(from) => {
                        self.move_objection(self.journey(role, from, journey.to), journey)
                    }
                    None if is_theirs => format!("it is {player}'s move"),
                    None if opponent.resolve(intent).is_some() => {
                        format!(
                            "it is {player}'s move, and {}",
                            self.route_objection(role, journey)
                        )
                    }
                    None => self.route_objection(role, journey),
                }
            }
            Intent::San(SanMove { from, .. }) => {
                format!("there is no man{}", whereabouts(from))
            }
        }
    }

    /// What is wrong with a move whose man does reach the square.
    fn move_objection(&self, m: Move, journey: SanMove) -> String {
        let mover = self.man_on(m.from);
        if let Some((king, attackers)) = self.exposure(m) {
            let enemies = self.men_on(attackers);
            return if king == m.to {
                format!("the king would be in check on {king} from {enemies}")
            } else if attackers.intersects(self.board.attackers(king, !self.turn)) {
                format!("the king would still be in check from {enemies}")
            } else {
                format!("{mover} is pinned to the king by {enemies}")
            };
        }
        match (self.promotion_squares(m.role).contains(m.to), journey.promotion) {
            (true, None) => {
                let example = self.san(Move { promotion: Some(Role::Queen), ..m });
                format!("the promotion piece is missing, as in {example}")
            }
            (true, Some(role)) if !PROMOTIONS.contains(&role) => {
                format!("a pawn cannot become a {}", words::role(role))
            }
            (false, Some(_)) => "only a pawn on the last rank is promoted".to_owned(),
            _ => format!("there is nothing to capture on {}; {} goes there", m.to, self.san(m)),
        }
    }

    /// Why no such man reaches the square.
    fn route_objection(&self, role: Role, SanMove { from, to, .. }: SanMove) -> String {
        let (man, player, name) = (role.of(self.turn), words::player(self.turn), words::role(role));
        let men = self.board.squares(man) & from;
        if let Some(from) = men.single_square().filter(|&from| from == to) {
            return format!("{} is already there", self.man_on(from));
        }
        // On an otherwise empty board, a man's way shows what blocks it on this one.
        let alone = |from| Position {
            board: [(from, man)].into_iter().collect(),
            passed: Bitboard::EMPTY,
            ..*self
        };
        for from in
            men.into_iter().filter(|&from| alone(from).reaching(role, from.into(), to).any())
        {
            let way = attacks::between(from, to) & self.board.occupied();
            let nearest = if from < to { way.first() } else { way.last() };
            if let Some(blocker) = nearest.or((role == Role::Pawn).then_some(to)) {
                return format!("{} is blocked by {}", self.man_on(from), self.man_on(blocker));
            }
        }
        let pawn_attacks =
            role == Role::Pawn && men.intersects(self.board.attackers(to, self.turn));
        match (self.board.at(to), men.single_square()) {
            _ if men.is_empty() => format!("{player} has no {name}{}", whereabouts(from)),
            (Some(own), _) if own.color == self.turn => {
                format!("{player}'s own {} stands on {to}", words::role(own.role))
            }
            (Some(enemy), _) if enemy.role == Role::King => "a king is never captured".to_owned(),
            _ if pawn_attacks => self.diagonal_objection(to),
            (_, Some(from)) => format!("{} cannot reach {to}", self.man_on(from)),
            (_, None) => format!("no {} {name} can reach {to}", words::colour(self.turn)),
        }
    }

    /// Why a pawn may not go diagonally to an empty square.
    fn diagonal_objection(&self, to: Square) -> String {
        let beside = Square::from_coords(to.file(), self.turn.relative_rank(Rank::Fifth));
        let is_late = to.rank() == self.turn.relative_rank(Rank::Sixth)
            && self.board.at(beside) == Some((!self.turn).pawn());
        if is_late {
            format!("the pawn on {beside} can be taken en passant only right after a double step")
        } else {
            format!("a pawn goes diagonally only to capture, and {to} is empty")
        }
    }

    fn castling_objection(&self, side: CastlingSide) -> String {
        let (colour, player) = (self.turn, words::player(self.turn));
        let wing = if side.is_king_side() { "kingside" } else { "queenside" };
        let king = self.board.squares(colour.king());
        match self.castle(side) {
            Ok(m) => format!("castling is written {}", self.san(m)),
            Err(CastlingBar::NoRight) if king.is_empty() => format!("{player} has no king"),
            Err(CastlingBar::NoRight) => {
                let corner = if side.is_king_side() { File::H } else { File::A };
                let corner = Square::from_coords(corner, colour.backrank());
                let home = Square::from_coords(File::E, colour.backrank());
                let is_standard = !self.is_chess960();
                let cause = if king.more_than_one() {
                    "there is more than one king".to_owned()
                } else if is_standard && !king.contains(home) {
                    "the king has moved".to_owned()
                } else if is_standard && self.board.at(corner) != Some(colour.rook()) {
                    format!("there is no rook on {corner}")
                } else {
                    "the king or that rook has moved before".to_owned()
                };
                format!("{player} may no longer castle {wing}, as {cause}")
            }
            Err(CastlingBar::Blocked(square)) => format!("{} is in the way", self.man_on(square)),
            Err(CastlingBar::Attacked { square, attackers }) => {
                let enemies = self.men_on(attackers);
                if king.contains(square) {
                    format!("the king may not castle out of check from {enemies}")
                } else if square == side.king_to(colour) {
                    format!("the king would land in check on {square} from {enemies}")
                } else {
                    format!("the king would cross {square}, which is attacked by {enemies}")
                }
            }
        }
    }

    /// Fails if the side that has just moved is in check, which no FEN or PGN may show.
    pub fn ensure_playable(&self) -> Result<()> {
        let Some(king) = self.board.checked_kings(!self.turn).first() else { return Ok(()) };
        Err(Error::new(format!(
            "{} is in check from {} while it is {}'s turn",
            words::player(!self.turn),
            self.men_on(self.board.attackers(king, self.turn)),
            words::player(self.turn)
        )))
    }

    fn man_on(&self, square: Square) -> String {
        format!("the {} on {square}", self.board.role_at(square).map_or("man", words::role))
    }

    fn men_on(&self, squares: Bitboard) -> String {
        text::listed(squares.into_iter().map(|square| self.man_on(square)), "and")
    }
}

/// ` on e2`, ` on the b-file` or ` on rank 1`; nothing for the whole board.
fn whereabouts(squares: Bitboard) -> String {
    let file = File::ALL.into_iter().find(|&file| squares == file.into());
    let rank = Rank::ALL.into_iter().find(|&rank| squares == rank.into());
    match (squares.single_square(), file, rank) {
        (Some(square), ..) => format!(" on {square}"),
        (_, Some(file), _) => format!(" on the {file}-file"),
        (.., Some(rank)) => format!(" on rank {rank}"),
        _ => String::new(),
    }
}
