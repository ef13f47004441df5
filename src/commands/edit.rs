//! Commands that set the men up.

use std::borrow::Cow;

use crate::base::{Error, Result, bail};
use crate::chess::{Bitboard, Board, Color, Edit, Piece, Position, Rank, Role, Step, words};
use crate::event::Event;
use crate::game::Game;
use crate::notation::board::{self, TextBoard, Top};
use crate::notation::fen::{self, Fen, Variant};
use crate::notation::{Format, moves};
use crate::runtime::param::*;
use crate::runtime::{Args, AtPrompt, Body, Command, Context, Param, Past, Session, Value};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "reset",
        summary: "Start a new game from the usual position",
        example: "e4 e5; reset; fen",
        body: Body::Edit(|session, _| session.replace(Game::default())),
        past: Past::Dropped,
        ..Command::PURE
    },
    Command {
        name: "clear",
        summary: "Start a new game from an empty board",
        example: "clear; put K e1; fen",
        body: Body::Edit(|session, _| session.replace(Game::new(Position::of(Board::default())))),
        past: Past::Dropped,
        at_prompt: AtPrompt::Explains(
            "the board is empty: `undo` brings it back, and Ctrl-L clears the screen",
        ),
        ..Command::PURE
    },
    Command {
        name: "setup",
        params: &[TEXT, word(&["top"]).optional(), word(&["1", "8"]).with_previous()],
        summary: "Start a new game from a FEN or a text board; a FEN on its own does the same",
        example: "setup 4k3/8/8/8/8/8/4P3/4K3 b; status",
        body: Body::Edit(setup),
        past: Past::Dropped,
        ..Command::PURE
    },
    Command {
        name: "setup",
        summary: "Ask for the eight rows of a board, rank 8 first",
        body: Body::Act(|context, _| {
            let men = ask_board(context)?;
            context.session.replace(Game::new(Position::of(men)))
        }),
        ..Command::PURE
    },
    Command {
        name: "put",
        params: &[COLOUR.optional(), MAN.named("MAN|SQUARE").repeated()],
        summary: "Put men on the board: `put white Kg1 Qd1 a2`, or `put q d8` with the letter's own colour",
        example: "clear; put white Kg1 Qd1 a2; put k g8; fen",
        body: Body::Edit(put),
        ..Command::USUAL
    },
    Command {
        name: "remove",
        params: &[SQUARES.repeated()],
        summary: "Take men off the board",
        example: "remove d8 (squares p); material",
        body: Body::Edit(|session, args| {
            let mut squares = Bitboard::EMPTY;
            while let Some(more) = args.maybe::<Bitboard>()? {
                squares |= more;
            }
            edit(session, Edit::Remove(squares))
        }),
        ..Command::USUAL
    },
    Command {
        name: "turn",
        params: &[COLOUR],
        summary: "Give the move to a side",
        example: "turn black; e5; history",
        body: Body::Edit(|session, args| edit(session, Edit::Turn(args.take()?))),
        ..Command::USUAL
    },
];

/// Records an edit, unless it changes nothing.
fn edit(session: &mut Session, edit: Edit) -> Result<()> {
    let (before, step) = (*session.view.position()?, Step::Edit(edit));
    let after = before.after_step(&step);
    if (after.board(), after.turn()) == (before.board(), before.turn()) {
        Ok(())
    } else {
        session.play(step)
    }
}

fn setup(session: &mut Session, args: &mut Args) -> Result<()> {
    let text: Cow<str> = args.take()?;
    let at_text = args.clone();
    let top = top(args)?;
    let position = match (Format::of(text.as_bytes()), fen::find(text.as_bytes())) {
        (Some(Format::Fen), _) if top.is_some() => bail!("`top` is for text boards, not for a FEN"),
        (Some(Format::Fen), Some(at)) => Fen::read(&text[at..], Variant::Standard)
            .map(|fen| fen.position)
            .map_err(|e| e.widened(&text[at..], &text)),
        _ => read_board(session, &text, top),
    };
    session.replace(Game::new(position.map_err(|error| at_text.blame_within(error, &text))?))
}

/// `top 1` or `top 8`, which can only be the last arguments.
pub(super) fn top(args: &mut Args) -> Result<Option<Top>> {
    let top = args
        .flag("top")?
        .then(|| args.choose([("1", Top::Rank1), ("8", Top::Rank8)]))
        .transpose()?;
    args.finish().map(|()| top)
}

/// The position of a text board, with a note if its way up had to be assumed.
pub(super) fn read_board(session: &mut Session, text: &str, top: Option<Top>) -> Result<Position> {
    let board = TextBoard::parse(text)?;
    let (position, assumed) = board.position(top)?;
    if board.has_stale_fen() {
        session.notes.push("the FEN line has other men than the board, so it was not used".into());
    }
    if let Some(top) = assumed {
        let [read, other] = if top == Top::Rank8 { [8, 1] } else { [1, 8] };
        session.notes.push(format!(
            "the board has no labels, so its first row was read as rank {read}; \
             `top {other}` turns it over"
        ));
    }
    Ok(position)
}

/// The dialogue of the classic exercise. A bad row is asked for again if someone is there.
pub fn ask_board(context: &mut Context) -> Result<Board> {
    let mut rows = Vec::new();
    while let Some(rank) = Rank::ALL.iter().rev().nth(rows.len()) {
        let row = format!("{rank}{} row", ["st", "nd", "rd"].get(rank.to_usize()).unwrap_or(&"th"));
        let prompt = format!("Please type 8 characters for the {row} of the chessboard: ");
        let Some(line) = context.frontend.read_line(&prompt)? else {
            bail!("the input ended before the {row}");
        };
        match board::parse_row(&line)
            .map_err(|error| error.unplaced().about(format_args!("the {row}")))
        {
            Ok(squares) => rows.push(squares),
            Err(error) if context.frontend.is_live() => context.emit(Event::Fault(error))?,
            Err(error) => return Err(error),
        }
    }
    Ok(board::from_rows(&rows, Top::Rank8))
}

/// Reads the words of `put` from the left: each colour and man holds for the squares after it.
#[derive(Default)]
struct Putting {
    men: Board,
    colour: Option<Color>,
    man: Option<Piece>,
    has_square: bool,
}

fn put(session: &mut Session, args: &mut Args) -> Result<()> {
    let mut putting = Putting::default();
    while let Some(word) = args.maybe()? {
        putting.read(word).map_err(|error| args.blame(error))?;
    }
    if !putting.has_square {
        return Err(args.blame(Error::new("a square should follow this").hint("as in `put q d8`")));
    }
    edit(session, Edit::Put(putting.men.into()))
}

impl Putting {
    fn read(&mut self, value: &Value) -> Result<()> {
        let word = value.as_text().unwrap_or_default();
        let mut letters = word.chars();
        let lettered = letters.next().and_then(words::parse_man);
        self.has_square = false;
        match (words::parse_colour(word), words::parse_role(word), lettered) {
            (Some(colour), ..) => (self.colour, self.man) = (Some(colour), None),
            (_, Some(role), _) => self.man = Some(role.of(self.named_colour()?)),
            (.., Some(man)) if letters.as_str().is_empty() => self.man = Some(man),
            (.., Some(man)) if let Some(square) = moves::parse_square(letters.as_str()) => {
                self.place(man, square.into())
            }
            _ => {
                let squares = Bitboard::read(value).map_err(|_| {
                    value
                        .is_not("a colour, a man or a square")
                        .hint("as in `put white Kg1 a2` or `put q d8`")
                })?;
                let man = self
                    .man
                    .map_or_else(|| self.named_colour().map(|colour| Role::Pawn.of(colour)), Ok)?;
                self.place(man, squares);
            }
        }
        Ok(())
    }

    fn named_colour(&self) -> Result<Color> {
        self.colour.ok_or_else(|| {
            Error::new("whose man is this?")
                .hint("say `put white …` or `put black …`, or use a letter: `put q d8`")
        })
    }

    fn place(&mut self, man: Piece, squares: Bitboard) {
        let man = man.role.of(self.colour.unwrap_or(man.color));
        squares.for_each(|square| self.men.set(square, Some(man)));
        self.has_square = true;
    }
}
