//! The three exercises that chs grew from. What they print is exact, so that `diff` can grade it.

use std::path::Path;
use std::sync::Arc;

use dashu_int::IBig;

use super::Console;
use crate::base::{Error, Result, bail, file, text};
use crate::chess::{Board, Position};
use crate::commands;
use crate::draw::Look;
use crate::event::{Event, Frontend};
use crate::notation::board::{self, TextBoard};
use crate::notation::{is_space, moves};
use crate::reach::Piece;
use crate::runtime::{Context, Param, Session, Value};
use crate::stream::Stdin;

/// Reads a count and that many moves by hand, and prints the board that they leave.
pub fn replay(console: &mut Console) -> Result<()> {
    let mut words = Words::default();
    let Some(count) = words.next(Stdin::word)? else {
        bail!("the input ended before the number of moves")
    };
    let count = usize::read(&count.into()).map_err(|error| error.about("the number of moves"))?;
    let mut men = Board::START;
    for number in 1..=count {
        let Some(word) = words.next(Stdin::word)? else {
            bail!("move {number} of {count} is missing")
        };
        let Some((from, to)) = moves::parse_hand_move(word.as_bytes()) else {
            let error = Error::new(format!(
                "move {number} is `{}`, which is not two squares and a hyphen",
                text::abridged(&word, 30)
            ));
            return Err(error.hint("a move looks like c2-c4, and squares run from a1 to h8"));
        };
        men.carry(from, to);
    }
    console.line(&board::write_plain(&men))
}

/// Scores the board in a file, or else one that is typed row by row.
pub fn score(
    console: &mut Console,
    session: &mut Session,
    path: Option<&Path>,
    appends: bool,
) -> Result<()> {
    let men = match path {
        Some(path) => {
            let source = Arc::new(file::read(path)?);
            TextBoard::parse(source.text()).map_err(|error| error.within(&source))?.men()
        }
        None => commands::ask_board(&mut Context {
            session,
            frontend: &mut Dialogue(console),
            workspace: Default::default(),
        })?,
    };
    let score = session.settings.values.score(&men)?;
    if let Some(path) = path.filter(|_| appends) {
        commands::append_score(path, &score, &Position::of(men))?;
    }
    console.line(&score.to_string())
}

/// Counts the squares that a piece can reach, asking for whatever has not been given.
pub fn reach(console: &mut Console, piece: Option<&str>, moves: Option<&str>) -> Result<()> {
    let mut words = Words::default();
    let mut answer = |given: Option<&str>, what: &str, question: &str| {
        if let Some(given) = given {
            return Ok(given.to_owned());
        }
        // An answer that came early is still asked for.
        console.prompt(question)?;
        words
            .next(Stdin::line)?
            .ok_or_else(|| Error::new(format!("the input ended before the {what}")))
    };
    let name = answer(piece, "piece", "Enter piece type (k, b, p): ")?;
    let piece =
        Piece::parse(&if matches!(&*name, "K" | "B" | "P") { name.to_lowercase() } else { name })?;
    let moves = Value::from(answer(moves, "number of moves", "Enter number of moves: ")?);
    let moves = IBig::read(&moves).map_err(|error| error.about("the number of moves"))?;
    console.line(&commands::reach_sentence(piece.count(&moves)?))
}

/// The console without its line editor, whose escape codes would be in the output.
struct Dialogue<'a>(&'a mut Console);

impl Frontend for Dialogue<'_> {
    fn emit(&mut self, event: Event, look: Look) -> Result<()> {
        self.0.emit(event, look)
    }

    fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        self.0.prompt(prompt)?;
        Stdin::line()
    }

    fn is_live(&self) -> bool {
        self.0.is_live()
    }
}

/// Words that have been read but not yet used, the next one last.
#[derive(Default)]
struct Words(Vec<String>);

impl Words {
    fn next(&mut self, mut read: impl FnMut() -> Result<Option<String>>) -> Result<Option<String>> {
        while self.0.is_empty() {
            let Some(text) = read()? else { break };
            self.0.extend(text.rsplit(is_space).filter(|word| !word.is_empty()).map(String::from));
        }
        Ok(self.0.pop())
    }
}
