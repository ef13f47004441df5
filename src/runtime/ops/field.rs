//! A name after a dot: a part of a move or a square, an entry of a map, or a tag of a game.

use crate::base::{Error, Result, text};
use crate::chess::{Bitboard, Board, Color, Move, Piece, Rank, Role, San, Square};
use crate::notation::moves;
use crate::runtime::kind::Kind;
use crate::runtime::value::Value;
use crate::runtime::{Kernel, Meaning, Plain, Seen};

/// The name is looked into once.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: Value,
    part: Option<FieldKind>,
}

/// The fields of moves, and then of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FieldKind {
    From,
    To,
    Man,
    Captured,
    Promotion,
    Long,
    File,
    Rank,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveEnd {
    From,
    To,
}

/// How to find a field of any of the legal moves.
pub struct LegalField {
    /// The square that tells it. Without one it is `none`.
    pub end: Option<MoveEnd>,
    /// What to look at there, unless it is the square itself.
    pub kernel: Option<Kernel>,
    /// Tells where it may be otherwise for some move.
    pub exception: Option<Kernel>,
}

const PARTS: [(&str, FieldKind); 8] = [
    ("from", FieldKind::From),
    ("to", FieldKind::To),
    ("man", FieldKind::Man),
    ("captured", FieldKind::Captured),
    ("promotion", FieldKind::Promotion),
    ("long", FieldKind::Long),
    ("file", FieldKind::File),
    ("rank", FieldKind::Rank),
];

#[inline(always)]
fn origin(m: Move, _: Color) -> Option<Square> {
    m.squares().map(|(from, _)| from)
}

#[inline(always)]
fn destination(m: Move, _: Color) -> Option<Square> {
    m.squares().map(|(_, to)| to)
}

#[inline(always)]
fn mover(m: Move, colour: Color) -> Option<Piece> {
    m.squares().map(|_| m.role.of(colour))
}

#[inline(always)]
fn victim(m: Move, colour: Color) -> Option<Piece> {
    m.captured.map(|role| role.of(!colour))
}

#[inline(always)]
fn promoted(m: Move, colour: Color) -> Option<Piece> {
    m.promotion.map(|role| role.of(colour))
}

impl Field {
    /// The fields of moves and squares.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        PARTS.iter().map(|part| part.0)
    }

    pub fn named(name: &str) -> Field {
        let part = PARTS.iter().find(|(own, _)| *own == name).map(|&(_, part)| part);
        Field { name: name.into(), part }
    }

    pub fn is_built_in(&self) -> bool {
        self.part.is_some()
    }

    /// This field of the move that is so far ahead in a line, if it is one that takes no room.
    pub fn kernel(&self, ahead: isize) -> Option<Kernel> {
        fn of<T: Plain + Default>(
            ahead: isize,
            part: impl Fn(Move, Color) -> T + Send + Sync + 'static,
        ) -> Option<Kernel> {
            Some(Kernel::of_line(move |place| {
                place.move_at(ahead).map_or_else(T::default, |(m, colour)| part(m, colour))
            }))
        }
        match self.part? {
            FieldKind::From => of(ahead, origin),
            FieldKind::To => of(ahead, destination),
            FieldKind::Man => Some(Kernel::of_shape(ahead, mover)),
            FieldKind::Captured => Some(Kernel::of_shape(ahead, victim)),
            FieldKind::Promotion => Some(Kernel::of_shape(ahead, promoted)),
            FieldKind::Long | FieldKind::File | FieldKind::Rank => None,
        }
    }

    pub fn of_legal_moves(&self) -> Option<LegalField> {
        let may_promote = |board: &Board, turn: Color, _| {
            let seventh = turn.fold_wb(Bitboard::from(Rank::Seventh), Rank::Second.into());
            board.role(Role::Pawn).intersects(seventh & board.side(turn))
        };
        let (end, kernel, exception) = match self.part? {
            FieldKind::From => (Some(MoveEnd::From), None, None),
            FieldKind::To => (Some(MoveEnd::To), None, None),
            FieldKind::Man => (Some(MoveEnd::From), Some(Kernel::of_man(Seen::AllMen)), None),
            FieldKind::Captured => (
                Some(MoveEnd::To),
                Some(Kernel::of_man(Seen::Enemies)),
                Some(Kernel::of_en_passant()),
            ),
            FieldKind::Promotion => {
                (None, None, Some(Kernel::of_sets(may_promote).meaning(Meaning::Possibility)))
            }
            FieldKind::Long | FieldKind::File | FieldKind::Rank => return None,
        };
        Some(LegalField { end, kernel, exception })
    }

    /// What it is in a move that has it.
    pub fn kind_in_move(&self) -> Option<Kind> {
        match self.part? {
            FieldKind::From | FieldKind::To => Some(Kind::Square),
            FieldKind::Man | FieldKind::Captured | FieldKind::Promotion => Some(Kind::Man),
            _ => None,
        }
    }

    /// Hands on this field of a move, if it is one that takes no room.
    #[inline(always)]
    pub fn of_move<T>(&self, san: &San, give: impl FnOnce(Value) -> T) -> Option<T> {
        let (m, colour) = (san.played, san.colour);
        Some(match self.part? {
            FieldKind::From => give(origin(m, colour).into()),
            FieldKind::To => give(destination(m, colour).into()),
            FieldKind::Man => give(mover(m, colour).into()),
            FieldKind::Captured => give(victim(m, colour).into()),
            FieldKind::Promotion => give(promoted(m, colour).into()),
            FieldKind::Long | FieldKind::File | FieldKind::Rank => return None,
        })
    }

    #[inline(always)]
    pub fn of_square(&self, square: Square) -> Option<i64> {
        match self.part? {
            FieldKind::File => Some(square.file() as i64 + 1),
            FieldKind::Rank => Some(square.rank() as i64 + 1),
            _ => None,
        }
    }

    /// A part of a move or a square, an entry of a map, or a tag of a game, if there is such a one.
    #[inline]
    pub fn lookup(&self, value: &Value) -> Result<Option<Value>> {
        Ok(match value {
            Value::Move(san) if self.part == Some(FieldKind::Long) => Some(san.long().into()),
            Value::Move(san) => self.of_move(san, |part| part),
            Value::Square(square) => self.of_square(*square).map(Value::Int),
            Value::Map(map) => map.get(&self.name).cloned(),
            Value::None | Value::Missing => Some(value.clone()),
            Value::Game(game) | Value::Position(game) => {
                Some(Value::of_tag(game, &self.name.to_text()?)?)
            }
            _ => value.as_string().and_then(|(_, text)| self.of_text(text)),
        })
    }

    /// Text may spell a square, or a move by hand.
    fn of_text(&self, text: &str) -> Option<Value> {
        if let Some(square) = moves::parse_square(text) {
            return self.of_square(square).map(Value::Int);
        }
        match (moves::parse_hand_move(text.as_bytes())?, self.part?) {
            ((square, _), FieldKind::From) | ((_, square), FieldKind::To) => Some(square.into()),
            (_, FieldKind::Long) => Some(text.into()),
            (_, FieldKind::File | FieldKind::Rank) => None,
            _ => Some(Value::None),
        }
    }

    #[inline]
    pub fn of(&self, value: &Value) -> Result<Value> {
        self.lookup(value)?.ok_or_else(|| self.lacking(value))
    }

    /// The same before a `??`, where a key that a map lacks is `none`.
    pub fn leniently_of(&self, value: &Value) -> Result<Value> {
        match value {
            Value::Map(_) => self.lookup(value).map(Option::unwrap_or_default),
            _ => self.of(value),
        }
    }

    #[cold]
    pub(super) fn lacking(&self, value: &Value) -> Error {
        let name = &self.name;
        let error = Error::new(format!("{} has no field `{name}`", value.described()));
        let has = |parts: &[(&str, FieldKind)]| {
            format!("it has {}", text::listed(parts.iter().map(|part| part.0), "and"))
        };
        error.maybe_hint(match value {
            Value::Move(_) => Some(has(&PARTS[..6])),
            Value::Square(_) => Some(has(&PARTS[6..])),
            Value::Map(map) => Some(keys_hint(map.columns().iter())),
            Value::Word(_) | Value::Text(..) => {
                Some(format!("to put a value into text, use quotes: \"$name.{name}\""))
            }
            Value::List(_) => Some("a list goes through stages, as in `$list | count`".into()),
            _ => None,
        })
    }
}

pub(super) fn keys_hint<'a>(keys: impl ExactSizeIterator<Item = &'a Value>) -> String {
    match keys.len() {
        1..=12 => format!("it has {}", text::listed(keys, "and")),
        _ => "`$map[KEY] ?? 0` gives 0 for a key that is missing".into(),
    }
}
