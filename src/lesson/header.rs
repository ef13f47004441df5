//! What a game's tags say of it, for a heading or a list.

use crate::game::Game;
use crate::notation::Outcome;

pub struct GameHeader {
    /// The players that are known, or else the event.
    pub names: Vec<String>,
    /// Where and when it was played.
    occasion: Vec<String>,
    pub outcome: Outcome,
}

impl GameHeader {
    pub fn of(game: &Game) -> GameHeader {
        let tag = |name| game.tags.get(name).filter(|value| value.contains(char::is_alphanumeric));
        let mut event = tag("Event").or(tag("id"));
        let site = tag("Site").filter(|&site| !site.contains("://") && event != Some(site));
        let mut names = Vec::from_iter([tag("White"), tag("Black")].into_iter().flatten());
        if names.is_empty() {
            names.extend(event.take());
        }
        let round = tag("Round").map(|round| format!("round {round}"));
        let date = tag("Date").or(tag("UTCDate")).map(|date| date.trim_end_matches(['.', '?']));
        let occasion = [event, site, round.as_deref(), date].into_iter().flatten();
        GameHeader {
            names: names.into_iter().map(str::to_owned).collect(),
            occasion: occasion.map(str::to_owned).collect(),
            outcome: game.outcome(),
        }
    }

    pub fn details(&self) -> impl Iterator<Item = &str> {
        let result = (self.outcome != Outcome::Unknown).then(|| self.outcome.as_str());
        self.occasion.iter().map(String::as_str).chain(result)
    }
}
