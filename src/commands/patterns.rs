//! Commands that look for a pattern: of men, of material or of moves, here or along the game.

use shakmaty::ByColor;

use crate::base::{Error, Result};
use crate::chess::{Bitboard, Board, Color, File, Piece, Rank, Role};
use crate::game::{GameFilter, Goal, Rights, men};
use crate::notation::fen::{self, Variant};
use crate::notation::move_pattern::MovePattern;
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Claim, Command, Condition, Dependency, Kernel, Kind, Meaning, Notation, Parameter,
    PassKind, Quantifier, Reads, Session, Value,
};

const TERMS: Parameter = Parameter::parsed::<Terms>("TERM").repeated();

const fn quantifier(quantifier: Quantifier) -> Command {
    Command {
        params: &[TEST],
        returns: Kind::Truth,
        body: Body::Quantifier(quantifier),
        ..Command::USUAL
    }
}

pub const COMMANDS: &[Command] = &[
    Command {
        name: "has",
        params: &[TERMS],
        returns: Kind::Truth,
        summary: "Whether all these men stand so; `?` is any file or rank, and `.e4` an empty square",
        example: "d4 d5; has Pd4 pd? R?1 .d2",
        body: Body::Read(|session, args| each_term(session, args, true)),
        reads: Reads::Given(terms_read),
        implies: Some(|_, args, claim| imply_terms(args, claim, true)),
        kernel: Some(|_, args| kernel_of_terms(args, true)),
        ..Command::USUAL
    },
    Command {
        name: "lacks",
        params: &[TERMS],
        returns: Kind::Truth,
        summary: "Whether none of them does",
        example: "e4 d5 exd5; lacks Pe? pd?",
        body: Body::Read(|session, args| each_term(session, args, false)),
        reads: Reads::Given(terms_read),
        implies: Some(|_, args, claim| imply_terms(args, claim, false)),
        kernel: Some(|_, args| kernel_of_terms(args, false)),
        ..Command::USUAL
    },
    Command {
        name: "material",
        params: &[Parameter::parsed::<Balance>("PATTERN")],
        returns: Kind::Truth,
        summary: "Whether the men fit; after a letter, `*` is any number, `+` one or more, and `?` one or none",
        example: "setup 1r2k3/8/8/8/8/8/4PP2/R3K3 w; material KRP+vKRP*",
        body: Body::Read(|session, args| {
            Ok(args.parsed::<Balance>()?.0.admits(session.view.position()?.board()).into())
        }),
        reads: Reads::MATERIAL,
        implies: Some(|_, args, claim| {
            Some(
                args.parsed::<Balance>()
                    .ok()
                    .filter(|_| matches!(claim, Claim::IsTrue))?
                    .0
                    .clone()
                    .into(),
            )
        }),
        kernel: Some(|_, args| {
            let goal = args.parsed::<Balance>()?.0.clone();
            Ok(Kernel::of_board(
                #[inline(always)]
                move |board| goal.admits_material(board),
            ))
        }),
        ..Command::USUAL
    },
    Command {
        name: "matches",
        params: &[Parameter::parsed::<Placement>("FEN")],
        returns: Kind::Truth,
        summary: "Whether the men stand so, with that side to move if the FEN names one",
        example: "e4; matches rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR",
        always_holds_of: &["fen", "position"],
        body: Body::Read(|session, args| {
            let (placement, position) = (args.parsed::<Placement>()?, session.view.position()?);
            Ok(placement.admits(position.board(), position.turn()).into())
        }),
        implies: Some(|_, args, claim| {
            let placement =
                args.parsed::<Placement>().ok().filter(|_| matches!(claim, Claim::IsTrue))?;
            let rights = Rights { turn: placement.turn, special: None };
            Some(Condition::from(Goal::exactly(&placement.board).with_rights(rights)).enough())
        }),
        kernel: Some(|_, args| {
            let placement = *args.parsed::<Placement>()?;
            Ok(Kernel::of_squares(move |board, turn, _| placement.admits(board, turn)))
        }),
        ..Command::USUAL
    },
    Command {
        name: "follows",
        params: &[Parameter::parsed::<MovePatterns>("MOVE").repeated()],
        returns: Kind::Truth,
        summary: "Whether these are the next moves of the line; one may be `any`, or have `*` for its square",
        example: "e4 d5 exd5 Qxd5; goto start; follows e4 any x* Qx*",
        body: Body::Read(follows),
        reads: Reads::Given(|args| {
            let target = args.parsed::<MovePatterns>()?.0.first().and_then(MovePattern::target);
            Ok(target.map_or(Dependency::POSITION, |(square, _)| Dependency::next_move_to(square)))
        }),
        implies: Some(imply_moves),
        kernel: Some(|_, args| {
            let moves = all_moves(args)?;
            let glance = moves.first().map(MovePattern::glance);
            let may_follow = Kernel::of_line(move |place| {
                let next = place.move_at(0).zip(glance);
                next.is_none_or(|((m, _), glance)| glance.passes(m))
                    && moves.iter().zip(0..).all(|(pattern, ahead)| {
                        place.move_at(ahead).map_or(place.is_open, |(m, _)| pattern.admits(m))
                    })
            });
            let targets = glance.map_or(Bitboard::FULL, |glance| glance.targets());
            Ok(may_follow.only_to(0, targets).meaning(Meaning::Possibility))
        }),
        ..Command::USUAL
    },
    Command {
        name: "ever",
        summary: "Whether the test holds at some position of the main line",
        example: "e4 d5 exd5 Qxd5; ever count p == 7",
        ..quantifier(Quantifier::Ever)
    },
    Command {
        name: "later",
        summary: "Whether it holds here or at some later position",
        example: "e4 d5 exd5 Qxd5; back; print (later has qd5), (later has pd5)",
        ..quantifier(Quantifier::Later)
    },
    Command {
        name: "stays",
        params: &[N, TEST],
        summary: "Whether it holds here and after each of the next N half-moves",
        example: "e4 e5 Nf3 Nc6; goto 1; stays 3 has Pe4",
        ..quantifier(Quantifier::Stays)
    },
    Command {
        name: "either",
        summary: "Whether it holds as written, or with the colours swapped and the ranks mirrored",
        example: "Nf3 e5; either has Pe4",
        ..quantifier(Quantifier::Either)
    },
    Command {
        name: "find",
        params: &[TEST],
        summary: "Each game that has a position where the test holds, standing at the first",
        example: "e4 d5 exd5 Qxd5; game | find lastmove.captured | map lastmove",
        body: Body::Pass(PassKind::Find),
        ..Command::PURE
    },
];

/// The words of a text, or of a list as it is shown.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', '[', ']', '\n', '\t']).filter(|word| !word.is_empty())
}

/// A man, or no man, on one of some squares.
#[derive(Clone, Copy)]
struct Term {
    man: Option<Piece>,
    squares: Bitboard,
}

struct Terms(Box<[Term]>);

impl Notation for Terms {
    fn parse(text: &str) -> Result<Terms> {
        let term = |word: &str| {
            let &[man, file, rank] = &word.chars().take(4).collect::<Vec<_>>()[..] else {
                return None;
            };
            let man = if man == '.' { None } else { Some(crate::chess::words::parse_man(man)?) };
            let file = if file == '?' { Bitboard::FULL } else { File::from_char(file)?.into() };
            let rank = if rank == '?' { Bitboard::FULL } else { Rank::from_char(rank)?.into() };
            Some(Term { man, squares: file & rank })
        };
        let refuse = |word| {
            Value::from(word)
                .is_not("a man and a square")
                .hint("as in `Pd4`, `pd?`, `R?7`, `Q??`, or `.e4` for an empty square")
        };
        words(text)
            .map(|word| term(word).ok_or_else(|| refuse(word)))
            .collect::<Result<_>>()
            .map(Terms)
    }
}

#[inline]
fn each_term(session: &Session, args: &mut Args, wanted: bool) -> Result<Value> {
    let (board, mut holds) = (session.view.position()?.board(), true);
    while args.peek().is_some() {
        holds &= are_all(&args.parsed::<Terms>()?.0, board, wanted);
    }
    Ok(holds.into())
}

#[inline(always)]
fn are_all(terms: &[Term], board: &Board, wanted: bool) -> bool {
    let is_there = |term: &Term| {
        term.man.map_or(!board.occupied(), |man| board.squares(man)).intersects(term.squares)
    };
    terms.iter().fold(true, |all, term| all & (is_there(term) == wanted))
}

fn all_terms(args: &mut Args) -> Result<Vec<Term>> {
    let mut terms = Vec::new();
    while args.peek().is_some() {
        terms.extend(&args.parsed::<Terms>()?.0);
    }
    Ok(terms)
}

fn terms_read(args: &mut Args) -> Result<Dependency> {
    let dependency = |term: Term| match term.man {
        Some(man)
            if term.squares.count() > 8
                || term.squares.more_than_one() && man.role != Role::Pawn =>
        {
            Dependency::man(man)
        }
        _ => Dependency::squares(term.squares),
    };
    Ok(all_terms(args)?.into_iter().map(dependency).fold(Dependency::TAGS, |all, one| all | one))
}

fn imply_terms(args: &mut Args, claim: Claim, wanted: bool) -> Option<Condition> {
    let terms = all_terms(args).ok().filter(|_| matches!(claim, Claim::IsTrue))?;
    let narrowed = |goal: Goal, &Term { man, squares }: &Term| match (man, wanted) {
        (Some(man), true) if !squares.more_than_one() => goal.on(man, squares),
        (Some(man), true) => goal.counting(man, 1..=64),
        (Some(man), false) if squares == Bitboard::FULL => goal.counting(man, 0..=0),
        _ => goal,
    };
    let condition = Condition::from(terms.iter().fold(Goal::ANY, narrowed));
    let is_placed = |term: &Term| term.man.is_some() && !term.squares.more_than_one();
    let is_enough = wanted && terms.iter().all(is_placed);
    Some(if is_enough { condition.enough() } else { condition })
}

fn kernel_of_terms(args: &mut Args, wanted: bool) -> Result<Kernel> {
    let of_term = |Term { man, squares }| {
        let flipped = if man.is_some() { Bitboard::EMPTY } else { Bitboard::FULL };
        let colours = ByColor::new_with(|colour| man.is_none_or(|man| man.color == colour));
        Kernel::of_men(man.map(|man| man.role), colours, move |men| {
            (men ^ flipped).intersects(squares) == wanted
        })
    };
    let mut kernels = all_terms(args)?.into_iter().map(of_term);
    let first = kernels.next().ok_or_else(|| Error::new("there is no term"))?;
    Ok(Kernel { conjuncts: kernels.collect(), ..first })
}

/// `KRP*vKBP*`. If neither king is written, both are meant.
struct Balance(Goal);

impl Notation for Balance {
    fn parse(text: &str) -> Result<Balance> {
        let refuse = || {
            Value::from(text)
                .is_not("a pattern of material")
                .hint("White's men, a `v` and Black's, as in `KRP*vKBP*`")
        };
        let (white, black) = text.trim().split_once(['v', 'V']).ok_or_else(refuse)?;
        let kings = usize::from(!text.contains(['K', 'k']));
        let mut counts = Vec::from_iter(
            men().map(|man| (man, [usize::from(man.role == Role::King) * kings; 2])),
        );
        for (colour, letters) in [(Color::White, white), (Color::Black, black)] {
            let mut letters = letters.trim().chars().peekable();
            while let Some(letter) = letters.next() {
                let man = Role::from_char(letter).ok_or_else(refuse)?.of(colour);
                let (least, most) = match letters.next_if(|sign| "*+?".contains(*sign)) {
                    Some('*') => (0, 64),
                    Some('+') => (1, 64),
                    Some(_) => (0, 1),
                    None => (1, 1),
                };
                for (_, count) in counts.iter_mut().filter(|(own, _)| *own == man) {
                    *count = [count[0] + least, count[1] + most];
                }
            }
        }
        Ok(Balance(
            counts
                .into_iter()
                .fold(Goal::ANY, |goal, (man, [least, most])| goal.counting(man, least..=most)),
        ))
    }
}

#[derive(Clone, Copy)]
struct Placement {
    board: Board,
    turn: Option<Color>,
}

impl Placement {
    #[inline(always)]
    fn admits(&self, board: &Board, turn: Color) -> bool {
        *board == self.board && self.turn.is_none_or(|own| own == turn)
    }
}

impl Notation for Placement {
    fn parse(text: &str) -> Result<Placement> {
        let fen = fen::parse(text, Variant::Standard)?;
        fen.ensure_alone(text)?;
        Ok(Placement {
            board: *fen.position.board(),
            turn: fen.names_turn.then(|| fen.position.turn()),
        })
    }
}

struct MovePatterns(Box<[MovePattern]>);

impl Notation for MovePatterns {
    const IS_MOVES: bool = true;

    fn parse(text: &str) -> Result<MovePatterns> {
        let refuse = |word| -> Error {
            Value::from(word).is_not("a move").hint("as in `Bxh7+`, `Qx*`, `N*+` or `any`")
        };
        words(text)
            .map(|word| MovePattern::parse(word).ok_or_else(|| refuse(word)))
            .collect::<Result<_>>()
            .map(MovePatterns)
    }
}

fn all_moves(args: &mut Args) -> Result<Vec<MovePattern>> {
    let mut moves = Vec::new();
    while args.peek().is_some() {
        moves.extend(&args.parsed::<MovePatterns>()?.0);
    }
    Ok(moves)
}

fn follows(session: &Session, args: &mut Args) -> Result<Value> {
    // Nearly every position fails on the first move, for which nothing need be copied.
    if let Some(first) = args.clone().parsed::<MovePatterns>()?.0.first()
        && !session.view.next_move()?.is_some_and(|next| first.admits(next))
    {
        return Ok(false.into());
    }
    let mut line = session.view.clone();
    for pattern in all_moves(args)? {
        let Some(next) = line.next_move()?.filter(|&next| pattern.admits(next)) else {
            return Ok(false.into());
        };
        if !pattern.fits(&line.position()?.san(next)) || !line.step_forward()? {
            return Ok(false.into());
        }
    }
    Ok(true.into())
}

/// After each of the moves, such a man stands on its square.
fn imply_moves(_: &Session, args: &mut Args, claim: Claim) -> Option<Condition> {
    let moves = all_moves(args).ok().filter(|_| matches!(claim, Claim::IsTrue))?;
    let arrival = |pattern: MovePattern| {
        let (square, role) = pattern.target().and_then(|(square, role)| Some((square, role?)))?;
        let reaches =
            |colour| GameFilter::Reaches(Goal::ANY.on(role.of(colour), square.into()).into());
        Some(GameFilter::Or(Color::ALL.map(reaches).into()))
    };
    let game = GameFilter::And(moves.iter().copied().filter_map(arrival).collect());
    Some(Condition::Game(game))
}
