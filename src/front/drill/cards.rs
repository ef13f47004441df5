//! The questions in a repertoire or a set of puzzles: one for each position, however it is reached.

use indexmap::IndexMap;

use crate::base::{Error, Result, interrupt};
use crate::chess::{Color, Position, Step, words};
use crate::game::{Game, Notes};
use crate::notation::{Glyph, fen};
use crate::quiz::Quiz;

/// More than anyone could learn: such a file is a collection of games.
const MOST_CARDS: usize = 100_000;
/// Half-moves that are looked at after a move: of its refutation, or for a mate.
const LOOK_AHEAD: usize = 5;

/// By their positions' keys, in the order of the file.
#[derive(Default)]
pub(super) struct Cards(pub IndexMap<String, Card>);

/// A position in which the learner is to move.
pub(super) struct Card {
    /// Where it is first met.
    pub game: Game,
    /// The game after each right move, the main one first. There is at least one.
    pub answers: Vec<Game>,
    /// The same for the moves that the author marks as mistakes.
    wrong_tries: Vec<Game>,
}

pub(super) fn key(position: &Position) -> String {
    fen::write_without_counters(position)
}

impl Cards {
    /// Adds the positions of a game, with all its variations, in which `side` has a move.
    pub fn add(&mut self, game: Game, side: Color) -> Result<()> {
        let mut waiting = vec![game.at_start()];
        while let Some(place) = waiting.pop() {
            interrupt::check()?;
            let mut ways = Vec::from_iter(place.branches());
            if place.position().turn() == side {
                let has = |way: &Game, is_it: fn(Glyph) -> bool| {
                    way.notes().glyphs.iter().copied().any(is_it)
                };
                let is_wrong = |way: &mut Game| way.branch() > 0 && has(way, Glyph::is_mistake);
                let mut wrong_tries = Vec::from_iter(ways.extract_if(.., is_wrong));
                let mut answers = ways.clone();
                answers.retain(|way| matches!(way.step(), Some(Step::Move(_))));
                // A reviewed game goes on with its blunder, and has the better move beside it.
                if answers.len() > 1 && has(&answers[0], Glyph::is_bad) {
                    wrong_tries.push(answers.remove(0));
                }
                if !answers.is_empty() {
                    self.insert(Card { game: place, answers, wrong_tries })?;
                }
            }
            waiting.extend(ways.into_iter().rev());
        }
        Ok(())
    }

    /// How many moves there are beyond one in each position.
    pub fn choices(&self) -> usize {
        self.0.values().map(|card| card.answers.len() - 1).sum()
    }

    /// One for a position that has a card already adds its answers to that.
    pub fn insert(&mut self, mut card: Card) -> Result<()> {
        let answers = std::mem::take(&mut card.answers);
        let card = self.0.entry(key(card.game.position())).or_insert(card);
        for way in answers {
            if card.answers.iter().all(|known| known.step() != way.step()) {
                card.answers.push(way);
            }
        }
        if self.0.len() > MOST_CARDS {
            return Err(Error::new(format!("a drill holds at most {MOST_CARDS} positions"))
                .hint("`| tree` makes a repertoire of the commonest lines of a collection"));
        }
        Ok(())
    }
}

impl Card {
    /// The question for one move, so that it is judged as in any lesson.
    pub fn quiz(&self) -> Result<Quiz> {
        let start = Game::new(*self.game.position());
        let quiz = |solution| Quiz::new(String::new(), None, start.clone(), solution);
        let ahead = |way: &Game| way.clone().onward().take(LOOK_AHEAD);
        let answers = self.answers.iter().map(|way| vec![way.clone()]);
        let mut solution = answers.fold(start.clone(), with_line);
        // Any other move that mates as fast is right too.
        let mates = quiz(with_line(start.clone(), ahead(&self.answers[0])))?.key()?.tree;
        for other in &mates[0].next[1..] {
            solution = with_line(solution, [mates[*other].game.clone()]);
        }
        quiz(self.wrong_tries.iter().map(ahead).fold(solution, with_line))
    }
}

/// A game at its start, with one more line from there. Moves that it has keep their own notes.
fn with_line(mut game: Game, line: impl IntoIterator<Item = Game>) -> Game {
    for place in line {
        let Some(step) = place.step().cloned() else { break };
        let is_new = game.branches().all(|known| known.step() != Some(&step));
        game.play(step);
        if is_new {
            *game.notes_mut() = Notes::clone(place.notes());
        }
    }
    game.at_start()
}

/// The side that a game says it is for: that of a Lichess chapter, or the one to move in a puzzle.
pub(super) fn declared_side(game: &Game) -> Option<Color> {
    let start = *game.clone().at_start().position();
    let orientation = game.tags.get("Orientation").and_then(words::parse_colour);
    orientation.or((start.board() != Position::START.board()).then(|| start.turn()))
}
