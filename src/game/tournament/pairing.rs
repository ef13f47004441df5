//! Who met whom in one game, and what came of it, as its tags tell.

use ecow::EcoString;

use crate::base::{Error, Result, text};
use crate::chess::{Color, words};
use crate::game::{TagValue, View};
use crate::notation::tag_value;

#[derive(Clone, Debug)]
pub struct Pairing {
    /// White's, then Black's.
    pub(super) seats: [Seat; 2],
    /// False for a forfeit or a bye.
    pub(super) was_played: bool,
    pub(super) round: Option<u32>,
    /// The 2 of round 1.2: a board, or a game of a match.
    pub(super) part_of_round: Option<u32>,
    /// What stands for the result, if it gives nobody any points and is not `*`.
    pub(super) unread_result: Option<EcoString>,
}

#[derive(Clone, Debug)]
pub(super) struct Seat {
    /// `None` if it is unknown, or stands for a bye.
    pub name: Option<EcoString>,
    pub rating: Option<u32>,
    /// `None` until the game is finished.
    pub half_points: Option<u32>,
}

/// A player's rating. `1500?` is 1500, and `0` or a word is none.
pub fn rating(view: &View, colour: Color) -> Result<Option<u32>> {
    let tag = view.tag(colour.fold_wb("WhiteElo", "BlackElo"))?;
    Ok(tag.and_then(|tag| tag_value::rating(tag.as_str())?.try_into().ok()))
}

impl Pairing {
    pub fn of(view: &View) -> Result<Pairing> {
        let plain = |tag: TagValue| EcoString::from(&*text::composed(tag.as_str().trim()));
        let text = |name| Ok::<_, Error>(view.tag(name)?.map(plain));
        let (half_points, is_forfeit) = scores(view)?;
        let mut has_bye = false;
        let mut seat = |colour: Color, half_points| -> Result<Seat> {
            let name = text(words::player(colour))?;
            let is_bye = name.as_deref().is_some_and(is_bye);
            has_bye |= is_bye;
            Ok(Seat { name: name.filter(|_| !is_bye), rating: rating(view, colour)?, half_points })
        };
        let seats = [seat(Color::White, half_points[0])?, seat(Color::Black, half_points[1])?];
        let is_unplayed = match text("Termination")?.map(|cause| cause.to_ascii_lowercase()) {
            Some(cause) if cause == "abandoned" => view.at_start()?.after_next()?.is_none(),
            Some(cause) => {
                // chess.com begins it with the winner's name.
                let mut names = seats.iter().flat_map(|seat| &seat.name);
                let after = |name: &EcoString| {
                    cause.strip_prefix(&*format!("{} ", name.to_ascii_lowercase()))
                };
                let cause = names.find_map(after).unwrap_or(&cause);
                let signs = ["forfeit", "unplayed", "default", "no show", "walkover"];
                signs.iter().any(|sign| cause.contains(sign)) && !cause.contains("time")
            }
            None => false,
        };
        let round = text("Round")?;
        let [round, part_of_round] =
            [0, 1].map(|at| round.as_ref()?.split('.').nth(at)?.parse().ok());
        let was_played = !(is_forfeit || has_bye || is_unplayed);
        let unread_result = match half_points {
            [None, _] => view.stated_result()?.map(plain),
            _ => None,
        };
        Ok(Pairing { seats, was_played, round, part_of_round, unread_result })
    }

    /// What a side scored, in halves, if the game is finished.
    pub fn half_points(view: &View, colour: Color) -> Result<Option<u32>> {
        Ok(scores(view)?.0[colour.fold_wb(0, 1)])
    }

    /// Each side with its colour and its opponent.
    pub(super) fn sides(&self) -> [(Color, &Seat, &Seat); 2] {
        let [white, black] = &self.seats;
        [(Color::White, white, black), (Color::Black, black, white)]
    }
}

/// `Bye`, `BYE 2` or `Half point bye`, but not `Bye, Anna`.
fn is_bye(name: &str) -> bool {
    #[rustfmt::skip]
    const NAMES: [&str; 10] = [
        "bye", "halfpointbye", "fullpointbye", "zeropointbye", "notpaired",
        "spielfrei", "freilos", "exempt", "vrij", "descansa",
    ];
    let letters = || name.chars().filter(|c| c.is_alphabetic()).map(|c| c.to_ascii_lowercase());
    NAMES.iter().any(|bye| letters().eq(bye.chars()))
}

/// Both sides' half points, and whether the result is written as a forfeit's.
fn scores(view: &View) -> Result<([Option<u32>; 2], bool)> {
    if let Some(odd) = view.odd_result()? {
        return Ok((odd.half_points.map(Some), odd.is_forfeit));
    }
    let outcome = view.outcome()?;
    Ok(([Color::White, Color::Black].map(|side| outcome.half_points(side)), false))
}
