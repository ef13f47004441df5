//! A position in which the learner finds one side's moves.

use crate::base::{Result, bail};
use crate::game::Game;

#[derive(Clone, Debug)]
pub struct Quiz {
    pub question: String,
    pub hint: Option<String>,
    /// The lesson's game, where the quiz is set.
    pub game: Game,
    /// A game of its own that starts there, standing at its start.
    pub solution: Game,
}

impl Quiz {
    pub fn new(question: String, hint: Option<String>, game: Game, solution: Game) -> Result<Quiz> {
        if solution.is_bare() {
            bail!("this quiz has no moves in its solution");
        }
        Ok(Quiz { question, hint, game, solution: solution.at_start() })
    }
}
