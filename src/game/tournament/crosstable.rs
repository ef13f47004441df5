//! A tournament's standings with every player's results. Tie-breaks follow FIDE's Handbook, C.07.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use ecow::EcoString;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::pairing::Pairing;
use crate::base::{Result, limit};
use crate::chess::Color;

#[derive(Default)]
pub struct Crosstable {
    players: IndexMap<EcoString, Vec<Encounter>>,
    games: usize,
    /// The first result that could not be read, with its players.
    unread: Option<String>,
}

/// A game as one of its players had it.
#[derive(Clone, Copy)]
struct Encounter {
    /// An index into the players. A bye has none.
    opponent: Option<usize>,
    colour: Color,
    half_points: Option<u32>,
    was_played: bool,
    round: Option<u32>,
    part_of_round: Option<u32>,
}

/// A row of the table.
pub struct Standing {
    pub name: EcoString,
    pub half_points: i64,
    /// Sonneborn-Berger, in quarter points.
    pub berger: i64,
    /// In half points.
    pub buchholz: i64,
    /// Each with its column, in order. Columns with no game are left out.
    pub cells: Vec<(usize, ResultCell)>,
}

pub enum ResultCell {
    HalfPoints(i64),
    Text(String),
}

impl Crosstable {
    pub fn add(&mut self, pairing: &Pairing) -> Result<()> {
        self.games += 1;
        limit::ensure_held("crosstable", self.games * 2 * size_of::<Encounter>())?;
        if let (None, Some(result)) = (&self.unread, &pairing.unread_result) {
            let [white, black] =
                pairing.seats.each_ref().map(|it| it.name.as_deref().unwrap_or("?"));
            self.unread = Some(format!("`{result}` in {white} – {black}"));
        }
        let [white, black] = pairing.seats.each_ref().map(|seat| {
            let entry = self.players.entry(seat.name.clone()?);
            let index = entry.index();
            entry.or_default();
            Some(index)
        });
        for ((colour, own, _), (player, opponent)) in
            pairing.sides().into_iter().zip([(white, black), (black, white)])
        {
            let Some(player) = player.filter(|_| player != opponent) else { continue };
            self.players[player].push(Encounter {
                opponent,
                colour,
                half_points: own.half_points,
                was_played: pairing.was_played && opponent.is_some(),
                round: pairing.round,
                part_of_round: pairing.part_of_round,
            });
        }
        Ok(())
    }

    /// What may make the table wrong, with the first case of each.
    pub fn misgivings(&self) -> impl Iterator<Item = String> {
        let repeated = self.players.iter().find_map(|(name, games)| {
            let mut seen = FxHashSet::default();
            let mut named = games
                .iter()
                .filter_map(|it| Some((it.round?, it.opponent?, it.colour, it.part_of_round)));
            let (round, opponent, ..) = named.find(|&game| !seen.insert(game))?;
            let opponent = &self.players.keys()[opponent];
            Some(format!(
                "{name} meets {opponent} twice with one colour in round {round}; \
                 if that is one game, `| unique` drops the copy"
            ))
        });
        let unread = self.unread.iter().map(|it| format!("{it} is no result, and scores nothing"));
        unread.chain(repeated)
    }

    fn is_all_play_all(&self) -> bool {
        let count = self.players.len();
        self.players.values().all(|games| {
            FxHashSet::from_iter(games.iter().filter_map(|game| game.opponent)).len() + 1 == count
        })
    }

    /// The names of the columns of results, and the rows, the winner's first.
    pub fn finish(mut self) -> (Vec<String>, Vec<Standing>) {
        let is_all_play_all = self.is_all_play_all();
        let rounds = self.number_rounds();
        let scores = Vec::from_iter(self.players.values().map(|games| half_points(games)));
        let mut rows: Vec<_> = (0..scores.len())
            .map(|player| (player, self.standing(player, &scores, is_all_play_all, rounds.len())))
            .collect();
        rows.sort_by_cached_key(|(_, Standing { name, half_points, berger, buchholz, .. })| {
            let tie_breaks =
                if is_all_play_all { [*berger, *buchholz] } else { [*buchholz, *berger] };
            (Reverse((*half_points, tie_breaks)), name.clone())
        });
        let mut places = vec![0; rows.len()];
        rows.iter().enumerate().for_each(|(place, (player, _))| places[*player] = place);
        let column = |game: &Encounter| match is_all_play_all {
            true => game.opponent.map(|opponent| places[opponent]),
            false => rounds.binary_search(&game.round?).ok(),
        };
        for (player, row) in &mut rows {
            let games = &mut self.players[*player];
            games.sort_by_key(|game| (column(game), game.round));
            for games in games.chunk_by(|a, b| column(a) == column(b)) {
                let cell = if is_all_play_all { against(games) } else { in_round(games, &places) };
                row.cells.extend(column(&games[0]).map(|column| (column, cell)));
            }
        }
        let columns = match is_all_play_all {
            true => (1..=rows.len()).map(|rank| rank.to_string()).collect(),
            false => rounds.iter().map(|round| format!("r{round}")).collect(),
        };
        (columns, rows.into_iter().map(|(_, row)| row).collect())
    }

    /// The rounds, in order. Unless all games name theirs, each player's are counted as they come.
    fn number_rounds(&mut self) -> Vec<u32> {
        if self.players.values().flatten().any(|game| game.round.is_none()) {
            for games in self.players.values_mut() {
                games.iter_mut().zip(1..).for_each(|(game, round)| game.round = Some(round));
            }
        }
        let rounds = self.players.values().flatten().filter_map(|game| game.round);
        BTreeSet::from_iter(rounds).into_iter().collect()
    }

    fn standing(
        &self,
        player: usize,
        scores: &[i64],
        is_all_play_all: bool,
        rounds: usize,
    ) -> Standing {
        let (own, mut berger, mut buchholz) = (scores[player], 0, 0);
        for game in &self.players[player] {
            let Some(won) = game.half_points else { continue };
            // In a Swiss an unplayed round is one against a dummy with the player's own score.
            let theirs = match game.opponent.map(|opponent| scores[opponent]) {
                Some(theirs) if game.was_played || is_all_play_all => theirs,
                Some(theirs) => own.min(theirs),
                None if is_all_play_all => 0,
                None => own.min(rounds as i64),
            };
            berger += theirs * i64::from(won);
            buchholz += theirs;
        }
        let name = self.players.keys()[player].clone();
        Standing { name, half_points: own, berger, buchholz, cells: Vec::new() }
    }
}

fn half_points(games: &[Encounter]) -> i64 {
    games.iter().filter_map(|game| game.half_points).map(i64::from).sum()
}

fn sign(game: &Encounter) -> &'static str {
    let signs = if game.was_played { ["0", "½", "1"] } else { ["-", "=", "+"] };
    game.half_points.map_or("*", |won| signs[won as usize])
}

/// The points from one opponent, or each game's sign if they were not all played to a result.
fn against(games: &[Encounter]) -> ResultCell {
    match games.iter().all(|game| game.was_played && game.half_points.is_some()) {
        true => ResultCell::HalfPoints(half_points(games)),
        false => ResultCell::Text(Vec::from_iter(games.iter().map(sign)).join(" ")),
    }
}

/// `4w1`: the opponent's rank, the player's colour and the result.
fn in_round(games: &[Encounter], places: &[usize]) -> ResultCell {
    let written = games.iter().map(|game| match game.opponent {
        Some(opponent) => format!("{}{}{}", places[opponent] + 1, game.colour.char(), sign(game)),
        None => format!("bye{}", sign(game)),
    });
    ResultCell::Text(Vec::from_iter(written).join(" "))
}
