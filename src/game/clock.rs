//! Time controls, the speed of play that they make, and the time that a move took.

use std::time::Duration;

use super::tree::REAL_GAME;
use super::{Annotations, View};
use crate::base::Result;

/// The value of a TimeControl tag: `180+2`, or `40/5400+30:1800+30` for several periods.
#[derive(Clone, Copy, Debug)]
pub struct TimeControl<'a> {
    first: Period,
    written: &'a str,
}

#[derive(Clone, Copy, Debug)]
struct Period {
    /// `None` for the rest of the game.
    moves: Option<u32>,
    base: Duration,
    increment: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Daily,
}

impl Speed {
    pub const NAMES: [&str; 5] = ["bullet", "blitz", "rapid", "classical", "daily"];

    pub fn name(self) -> &'static str {
        Speed::NAMES[self as usize]
    }
}

impl Period {
    fn parse(text: &str) -> Option<Period> {
        let time = |text: &str| {
            let seconds = text.trim().parse::<f64>().ok().filter(|&seconds| seconds < 1e9)?;
            Duration::try_from_secs_f64(seconds).ok()
        };
        let (moves, times) = match text.split_once('/') {
            Some((moves, times)) => (Some(moves.trim().parse().ok().filter(|&n| n > 0)?), times),
            None => (None, text),
        };
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        Some(Period { moves, base: time(base)?, increment: time(increment)? })
    }
}

impl<'a> TimeControl<'a> {
    pub fn parse(written: &'a str) -> Option<TimeControl<'a>> {
        let mut periods = written.split(':').map(Period::parse);
        let first = periods.next()??;
        // `1:30:00` is a time, and not three periods.
        let is_time = written.split_once(':').is_some_and(|(hours, rest)| {
            !hours.contains(['/', '+'])
                && rest.split([':', '+']).next().is_some_and(|it| it.len() == 2)
        });
        (!is_time && periods.all(|period| period.is_some()))
            .then_some(TimeControl { first, written })
    }

    /// By the time that a player has for 40 moves.
    pub fn speed(self) -> Speed {
        const DAY: u64 = 24 * 60 * 60;
        match (self.first.base + 40 * self.first.increment).as_secs() {
            ..180 => Speed::Bullet,
            180..480 => Speed::Blitz,
            480..1500 => Speed::Rapid,
            1500..DAY => Speed::Classical,
            DAY.. => Speed::Daily,
        }
    }

    /// The time that a player gains by making the move of this number.
    fn gain(self, mut number: u32) -> Duration {
        let mut later = self.written.split(':').skip(1).filter_map(Period::parse);
        let mut period = self.first;
        while let Some(moves) = period.moves.filter(|&moves| moves <= number) {
            // The last period comes again and again.
            let next = later.next();
            number = if next.is_some() { number - moves } else { number % moves };
            if number == 0 {
                return period.increment + next.unwrap_or(period).base;
            }
            period = next.unwrap_or(period);
        }
        period.increment
    }
}

impl View {
    /// The time that the move which led here took: as it is written, or else from the clocks.
    pub fn spent(&self, noted: &Annotations) -> Result<Option<Duration>> {
        /// Clocks are written rounded, so one may seem to have gained this much.
        const ROUNDING: Duration = Duration::from_secs(1);
        let (comment, ply) = (&noted.here().after, self.ply()?);
        let (None, Some(left), 1..) = (comment.spent(), comment.clock(), ply) else {
            return Ok(comment.spent());
        };
        let tag = self.tag("TimeControl")?;
        let control = tag.as_ref().and_then(|tag| TimeControl::parse(tag.as_str()));
        let Some(control) = control.filter(|control| control.speed() != Speed::Daily) else {
            return Ok(None);
        };
        let (base, position) = (control.first.base, self.position()?);
        let number = position.move_number.saturating_sub(position.turn().is_white().into());
        let (clock_back, gain) = (|steps| noted.back(steps)?.after.clock(), control.gain(number));
        // On Lichess a player may give up half the time and all of the increment.
        let is_berserk = (ply <= 2 || !gain.is_zero() && ply < REAL_GAME)
            && clock_back((ply - 1) / 2 * 2) == Some(base / 2)
            && self.tag("Site")?.is_some_and(|site| site.as_str().contains("lichess"));
        let had = match ply {
            // There the clocks do not run for the first moves.
            ..=2 if left == base || is_berserk => return Ok(Some(Duration::ZERO)),
            ..=2 => Some(base).filter(|_| number == 1),
            _ => clock_back(2),
        };
        let most = had.map(|had| if is_berserk { had } else { had + gain });
        Ok(most.filter(|&most| left <= most + ROUNDING).map(|most| most.saturating_sub(left)))
    }
}
