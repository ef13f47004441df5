//! How each player did in the games that were played to a result.

use std::cmp::Reverse;

use ecow::EcoString;
use rustc_hash::FxHashMap;

use super::pairing::Pairing;

/// FIDE's rating difference for each score from 50% to 100% (Handbook B.02, table 8.1.1).
const DIFFERENCES: [i64; 51] = [
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158,
    166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366,
    383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
];

#[derive(Default)]
pub struct Players(FxHashMap<EcoString, Performance>);

#[derive(Clone, Copy, Debug, Default)]
pub struct Performance {
    pub games: i64,
    pub half_points: i64,
    /// The same two, and the sum of the ratings, against rated opponents only.
    rated_games: i64,
    rated_half_points: i64,
    ratings: i64,
}

impl Players {
    pub fn add(&mut self, pairing: &Pairing) {
        for (_, own, other) in pairing.sides().into_iter().filter(|_| pairing.was_played) {
            let (Some(name), Some(half_points)) = (&own.name, own.half_points) else { continue };
            let player = self.0.entry(name.clone()).or_default();
            player.games += 1;
            player.half_points += i64::from(half_points);
            if let Some(rating) = other.rating {
                player.rated_games += 1;
                player.rated_half_points += i64::from(half_points);
                player.ratings += i64::from(rating);
            }
        }
    }

    /// Most games first, then most points, then by name.
    pub fn ranked(self) -> Vec<(EcoString, Performance)> {
        let mut players = Vec::from_iter(self.0);
        players.sort_by_cached_key(|(name, own)| {
            (Reverse((own.games, own.half_points)), name.clone())
        });
        players
    }
}

impl Performance {
    /// The mean rating of the opponents who have one.
    pub fn opponents(&self) -> Option<i64> {
        rounded(self.ratings, self.rated_games)
    }

    /// The rating at which the score against them is the expected one.
    pub fn rating(&self) -> Option<i64> {
        let lead = rounded(50 * self.rated_half_points, self.rated_games)? - 50;
        Some(self.opponents()? + lead.signum() * DIFFERENCES[lead.unsigned_abs() as usize])
    }
}

/// The quotient, with halves rounded up.
fn rounded(sum: i64, count: i64) -> Option<i64> {
    (2 * sum + count).checked_div(2 * count)
}
