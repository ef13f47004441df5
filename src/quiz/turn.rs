//! The one judge of moves: a table of every try at a turn, with its reply. The terminal looks a try
//! up in it, and a page is given the table.

use super::code::{ANY, CodePart, MoveCode, UNSAID};
use super::{AnswerKey, Choice, Reply, Tone};
use crate::base::text::listed;
use crate::chess::{CastlingSide, Intent, Move, MoveKind, Position, Role, San, Square, words};
use crate::notation::Letters;

/// Signs that must be true of a legal move: those that are typed, those of which the move's name
/// must then have one, and the reply if it has none.
pub const CLAIMS: [[&str; 3]; 3] = [
    ["xX×:", "x", "That captures nothing: the move is written {move}."],
    ["#", "#", "That is not checkmate: the move is written {move}."],
    ["+", "+#", "That gives no check: the move is written {move}."],
];

const NO_MOVE: &str = "That is no move. Write one like Nf3, exd5 or e8=Q.";

/// The first entry that fits a try has its reply, and one always does.
pub struct Turn {
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub code: MoveCode,
    /// The move, if the try is one. Anything else is a slip, which costs nothing.
    pub legal: Option<San>,
    /// Unless it has a line, its words may hold `{typed}`, `{move}`, `{from}` and `{to}`.
    pub reply: Reply,
}

impl Turn {
    pub fn new(key: &AnswerKey, node: usize) -> Turn {
        let (position, mut turn) = (key.tree[node].position(), Turn { entries: Vec::new() });
        let (castlings, moves): (Vec<_>, Vec<_>) =
            position.moves().into_iter().partition(|m| matches!(m.kind, MoveKind::Castle(_)));
        turn.add_questions(&moves);
        let pass = position.resolve(Intent::Pass);
        // An ordinary move of the king comes before castling to the same square.
        for m in moves.into_iter().chain(castlings).chain(pass) {
            let (legal, reply) = (Some(position.san(m)), key.reply(node, m));
            let entry = |code| Entry { code, legal, reply: reply.clone() };
            turn.entries.extend(codes(m).into_iter().map(entry));
        }
        turn.add_slips(position);
        turn.add_strays(position);
        turn.add(MoveCode::SEVERAL_MOVES, "One move at a time: the reply is played for you.");
        turn.add(MoveCode::NO_MOVE, NO_MOVE);
        turn
    }

    /// The reply to a try, and whether the try was a move.
    pub fn judge(&self, typed: &str, letters: Letters) -> (Reply, bool) {
        let found =
            MoveCode::read(&letters.all_to_english(typed)).into_iter().filter_map(|tried| {
                Some((tried, self.entries.iter().find(|entry| entry.code.fits(tried))?))
            });
        let Some((tried, entry)) = found.min_by_key(|(_, entry)| entry.is_illegal()) else {
            return (Tone::Neutral.replies(NO_MOVE), false);
        };
        let name = entry.legal.map(|san| san.to_string()).unwrap_or_default();
        let is_false =
            |[said, shown, _]: &&[&str; 3]| has_any(typed, said) && !has_any(&name, shown);
        let false_claim = entry.legal.and_then(|_| CLAIMS.iter().find(is_false));
        let mut reply =
            false_claim.map_or(entry.reply.clone(), |claim| Tone::Neutral.replies(claim[2]));
        if reply.line.is_empty() {
            // Such words are all chs's own.
            let name = letters.show(&name);
            reply.words = letters.show_all(&reply.words);
            let tried = tried.to_string();
            let blanks = [
                ("{from}", &tried[1..3]),
                ("{to}", &tried[3..5]),
                ("{move}", &name),
                ("{typed}", typed),
            ];
            for (blank, filling) in blanks {
                reply.words = reply.words.replace(blank, filling);
            }
        }
        (reply, entry.legal.is_some() && false_claim.is_none())
    }

    fn add(&mut self, code: MoveCode, words: &str) {
        self.entries.push(Entry { code, legal: None, reply: Tone::Neutral.replies(words) });
    }

    fn refuse(&mut self, code: MoveCode, objection: &str) {
        let reply = Tone::Wrong.replies(format!("{{typed}} is illegal: {objection}."));
        self.entries.push(Entry { code, legal: None, reply });
    }

    fn ask(&mut self, code: MoveCode, words: String, choices: Vec<Choice>) {
        if self.entries.iter().all(|entry| entry.code != code) {
            let reply = Reply { choices, ..Tone::Neutral.replies(words) };
            self.entries.push(Entry { code, legal: None, reply });
        }
    }

    /// For tries that leave out which man moves, or what a pawn becomes.
    fn add_questions(&mut self, moves: &[Move]) {
        use CodePart::{FromFile, FromRank, Promotion};
        for m in moves {
            let code = MoveCode::of(m.role, m.from, m.to);
            if m.promotion.is_some() {
                let roles = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
                let words = format!(
                    "What does the pawn become: a {}?",
                    listed(roles.map(words::role), "or")
                );
                let choices = roles.map(|role| Choice::of_promotion(m.from, m.to, role));
                self.ask(code.with(&[Promotion], UNSAID), words, choices.into());
            } else if moves
                .iter()
                .any(|rival| (rival.role, rival.to) == (m.role, m.to) && rival != m)
            {
                for unsaid in [&[FromFile, FromRank][..], &[FromRank], &[FromFile]] {
                    let code = code.with(unsaid, UNSAID);
                    let tried = code.with(&[Promotion], UNSAID);
                    let rivals =
                        moves.iter().filter(|m| MoveCode::of(m.role, m.from, m.to).fits(tried));
                    if rivals.clone().nth(1).is_some() {
                        let men = rivals.clone().map(|m| man_on(m.role, m.from));
                        let words = format!("{{typed}} is ambiguous: {}?", listed(men, "or"));
                        self.ask(code, words, rivals.map(Choice::of_man).collect());
                    }
                }
            }
        }
    }

    /// Illegal moves that have a cause of their own.
    fn add_slips(&mut self, position: &Position) {
        let (board, side) = (position.board(), position.turn());
        let mut slips: Vec<_> = position.slips().collect();
        // Of two rooks, the one with a clear way is meant.
        slips.sort_by_key(|&(from, to, _)| !board.attacks(from).contains(to));
        for (from, to, objection) in slips {
            let role = board.role_at(from).unwrap_or(Role::Pawn);
            self.refuse(MoveCode::of(role, from, to), &objection);
        }
        let promotions =
            self.entries.iter().filter(|entry| entry.code.0[CodePart::Promotion as usize] == b'Q');
        for code in Vec::from_iter(promotions.map(|entry| entry.code)) {
            self.refuse(
                code.with(&[CodePart::Promotion], ANY),
                "a pawn becomes a queen, rook, bishop or knight",
            );
        }
        let unusual = CastlingSide::ALL.map(|wing| (castling(wing), Intent::Castle(wing)));
        let kings = board.squares(side.king()).into_iter();
        let onto_rooks = kings.flat_map(|king| {
            let rooks = board.squares(side.rook()) & side.backrank();
            rooks.into_iter().map(move |rook| (onto_rook(king, rook), Intent::between(king, rook)))
        });
        for (code, intent) in
            unusual.into_iter().chain(onto_rooks).chain([(MoveCode::PASS, Intent::Pass)])
        {
            if let Err(refusal) = position.find(intent, "{typed}") {
                let reply = Tone::Wrong.replies(format!("{}.", refusal.message()));
                self.entries.push(Entry { code, legal: None, reply });
            }
        }
    }

    /// All other tries, where no such man moves that way.
    fn add_strays(&mut self, position: &Position) {
        use CodePart::{FromFile, FromRank, Man, ToFile, ToRank};
        let (board, side) = (position.board(), position.turn());
        let (player, anything) = (words::player(side), MoveCode([ANY; 6]));
        let any_move_of = |role: Role| anything.with(&[Man], role.upper_char() as u8);
        for role in
            Role::ALL.into_iter().filter(|&role| board.squares(role.of(side)).more_than_one())
        {
            let objection =
                format!("no {} {} can reach {{to}}", words::colour(side), words::role(role));
            self.refuse(any_move_of(role).with(&[FromFile, FromRank], UNSAID), &objection);
        }
        for (from, man) in board.men().filter(|(_, man)| man.color == side) {
            let code = MoveCode::of(man.role, from, from).with(&[ToFile, ToRank], ANY);
            self.refuse(code, &format!("{} cannot reach {{to}}", man_on(man.role, from)));
        }
        self.refuse(anything.with(&[Man], UNSAID), &format!("{player} has no man on {{from}}"));
        for role in Role::ALL {
            let such = if board.squares(role.of(side)).any() { "such " } else { "" };
            self.refuse(any_move_of(role), &format!("{player} has no {such}{}", words::role(role)));
        }
    }
}

impl Entry {
    fn is_illegal(&self) -> bool {
        self.legal.is_none() && self.reply.tone == Tone::Wrong
    }
}

fn has_any(text: &str, signs: &str) -> bool {
    text.contains(|sign| signs.contains(sign))
}

/// The ways to try a legal move.
fn codes(m: Move) -> Vec<MoveCode> {
    let Some((from, to)) = m.squares() else { return vec![MoveCode::PASS] };
    let code = MoveCode::of(m.role, from, to);
    match (m.kind, m.promotion) {
        (MoveKind::Castle(wing), _) => vec![castling(wing), onto_rook(from, m.to), code],
        (_, Some(role)) => vec![code.with(&[CodePart::Promotion], role.upper_char() as u8)],
        _ => vec![code],
    }
}

fn castling(wing: CastlingSide) -> MoveCode {
    if wing.is_king_side() { MoveCode::SHORT_CASTLING } else { MoveCode::LONG_CASTLING }
}

/// `e1h1` castles, but `Kh1` does not.
fn onto_rook(king: Square, rook: Square) -> MoveCode {
    MoveCode::of(Role::King, king, rook).with(&[CodePart::Man], UNSAID)
}

fn man_on(role: Role, square: Square) -> String {
    format!("the {} on {square}", words::role(role))
}
