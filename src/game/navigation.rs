//! Ways of going about a game's tree, all made of single steps forward and back.

use super::tree::Game;
use crate::chess::{Color, Position, Step};

impl Game {
    pub fn at_start(mut self) -> Game {
        while self.back() {}
        self
    }

    /// At the end of the line that it stands in.
    pub fn at_end(mut self) -> Game {
        while self.enter(0) {}
        self
    }

    /// After `colour`'s move of this number, in the line that it stands in.
    pub fn after_move(&self, number: u32, colour: Color) -> Option<Game> {
        let is_there = |game: &Game| {
            let mover = |before: &Position| (before.move_number, before.turn());
            game.step().is_some_and(Step::is_ply)
                && game.previous().map(mover) == Some((number, colour))
        };
        let mut game = self.clone();
        let go: fn(&mut Game) -> bool =
            match (self.position().move_number, self.position().turn().is_black()) {
                here if here > (number, colour.is_black()) => Game::back,
                _ => |game| game.enter(0),
            };
        while !is_there(&game) {
            go(&mut game).then_some(())?;
        }
        Some(game)
    }

    /// The game here and at each later place of the line that it stands in.
    pub fn onward(self) -> impl Iterator<Item = Game> {
        std::iter::successors(Some(self), |game| game.branches().next())
    }

    /// The steps from here to the end of the line.
    pub fn steps_ahead(&self) -> impl Iterator<Item = Step> + use<> {
        self.clone().onward().skip(1).filter_map(|place| place.step().cloned())
    }

    /// The game here and at every place after it, each line before its variations.
    pub fn places(self) -> impl Iterator<Item = Game> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let game = waiting.pop()?;
            waiting.extend(game.branches().rev());
            Some(game)
        })
    }

    pub fn at_end_of_main_line(mut self) -> Game {
        while !self.is_in_main_line() && self.back() {}
        self.at_end()
    }
}
