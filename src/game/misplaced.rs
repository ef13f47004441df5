//! A variation whose number puts it at another place than its brackets do.

use super::tree::Game;
use crate::base::{Error, Result};
use crate::chess::{Color, Intent, Position};
use crate::notation::movetext::Reader;
use crate::notation::{Token, WrittenNumber};

/// No variation is looked for further away, in half-moves.
const FURTHEST: i64 = 100;
/// Nor are more tokens read ahead for it, so that the time stays in step with the text.
const MOST_TOKENS: usize = 1_000;

/// The first move of a variation, just read.
pub(super) struct VariationStart<'a, 'b> {
    /// Where the variation branches off, and the branch that it is an alternative to.
    pub game: &'b Game,
    pub replaced: usize,
    pub intent: Intent,
    pub reader: &'b Reader<'a>,
    /// By how much the written numbers of this line run ahead of the true ones.
    pub drift: i64,
}

impl VariationStart<'_, '_> {
    /// Fails if the variation is legal at the place that its number names, too.
    pub fn ensure_in_place(&self) -> Result<()> {
        let Some((number, span)) = self.reader.number() else { return Ok(()) };
        let here = self.game.position();
        let due = WrittenNumber::due(here);
        let is_right = [0, self.drift].contains(&(i64::from(number.value) - i64::from(due.value)))
            && (number.side != Some(Color::Black) || here.turn().is_black());
        let distance = number.ply() - 2 * self.drift - due.ply();
        if is_right || distance.abs() > FURTHEST || here.resolve(self.intent).is_none() {
            return Ok(());
        }
        let mut reader = self.reader.clone();
        let moves: Vec<_> = [self.intent].into_iter().chain(rest_of_line(&mut reader)).collect();
        let named =
            if distance < 0 { self.earlier(-distance) } else { self.later(distance, reader) };
        if named.and_then(|named| played(named, moves)).is_none() {
            return Ok(());
        }
        let (label, written) = (here.move_label(), String::from_utf8_lossy(self.reader.written()));
        Err(Error::new(
            "this variation stands at one move and is numbered for another, and is legal at both",
        )
        .hint(format!("put it after the move that it replaces, or write `{label} {written}`"))
        .at(span.to(self.reader.span())))
    }

    fn earlier(&self, plies: i64) -> Option<Position> {
        let mut game = self.game.clone();
        (0..plies).all(|_| game.back()).then(|| *game.position())
    }

    /// `reader` stands after the variation, where the line that it interrupts goes on.
    fn later(&self, plies: i64, mut reader: Reader) -> Option<Position> {
        let (mut game, more) = (self.game.clone(), usize::try_from(plies - 1).ok()?);
        let moves: Vec<_> = rest_of_line(&mut reader).take(more).collect();
        (game.enter(self.replaced) && moves.len() == more)
            .then(|| played(*game.position(), moves))?
    }
}

/// The moves of the line that the reader is in, up to its closing bracket.
fn rest_of_line(reader: &mut Reader) -> impl Iterator<Item = Intent> {
    let depth = reader.depth();
    let tokens = std::iter::from_fn(move || Some((reader.next_token().ok()??, reader.depth())));
    tokens.take(MOST_TOKENS).take_while(move |&(_, now)| now >= depth).filter_map(move |token| {
        match token {
            (Token::Move(intent), now) if now == depth => Some(intent),
            _ => None,
        }
    })
}

fn played(mut position: Position, moves: Vec<Intent>) -> Option<Position> {
    moves.iter().all(|intent| position.follow(intent).is_some()).then_some(position)
}
