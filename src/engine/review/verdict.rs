//! Lichess's measures of play: how bad a move was, and how accurate a player.

use crate::chess::Color;
use crate::engine::advantage::Advantage;
use crate::notation::Glyph;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub const ALL: [Verdict; 3] = [Verdict::Inaccuracy, Verdict::Mistake, Verdict::Blunder];

    /// On a move that took its maker from `before` to `after`.
    pub fn on(before: Advantage, after: Advantage) -> Option<Verdict> {
        use Advantage::{Centipawns, Mated, Mates};
        // A mate that comes or goes matters less where the game is decided anyway.
        let by_lead = |lead| match lead {
            1_000.. => Verdict::Inaccuracy,
            701.. => Verdict::Mistake,
            _ => Verdict::Blunder,
        };
        match (before, after) {
            (Centipawns(_), Centipawns(_)) => {
                match before.winning_chances() - after.winning_chances() {
                    0.3.. => Some(Verdict::Blunder),
                    0.2.. => Some(Verdict::Mistake),
                    0.1.. => Some(Verdict::Inaccuracy),
                    _ => None,
                }
            }
            (Centipawns(lead), Mated(_)) => Some(by_lead(lead.saturating_neg())),
            (Mates(_), Centipawns(lead)) => Some(by_lead(lead)),
            (Mates(_), Mated(_)) => Some(Verdict::Blunder),
            (Mated(_), _) | (_, Mates(_)) => None,
        }
    }

    pub fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    pub fn glyph(self) -> Glyph {
        Glyph([6, 2, 4][self as usize])
    }
}

/// How one side played. The means are `None` if none of its moves could be judged.
#[derive(Debug)]
pub struct SideSummary {
    pub side: Color,
    /// From 0 to 100.
    pub accuracy: Option<f64>,
    /// In centipawns a move.
    pub loss: Option<f64>,
    /// How many of each [`Verdict`].
    pub errors: [usize; 3],
}

/// A move, by what its maker had before and after it.
#[derive(Clone, Copy)]
pub struct Swing {
    pub mover: Color,
    pub before: Advantage,
    pub after: Advantage,
}

impl Swing {
    pub fn verdict(self) -> Option<Verdict> {
        Verdict::on(self.before, self.after)
    }

    fn loss(self) -> f64 {
        (self.before.capped() - self.after.capped()).max(0).into()
    }

    fn accuracy(self) -> f64 {
        let fall = (win_percent(self.before) - win_percent(self.after)).max(0.0);
        let fitted = 103.166_810_071_164_9 * (-0.043_544_153_867_539_51 * fall).exp()
            - 3.166_924_740_191_411;
        // The extra point allows for the engine's own uncertainty.
        (fitted + 1.0).clamp(0.0, 100.0)
    }
}

pub fn win_percent(advantage: Advantage) -> f64 {
    50.0 + 50.0 * Advantage::Centipawns(advantage.capped()).winning_chances()
}

pub fn summarise(swings: &[Swing]) -> [SideSummary; 2] {
    let weights = weights(swings);
    [Color::White, Color::Black].map(|side| {
        let own = || swings.iter().zip(&weights).filter(|(swing, _)| swing.mover == side);
        let sum = |term: fn(Swing, f64) -> f64| {
            own().map(|(&swing, &weight)| term(swing, weight)).sum::<f64>()
        };
        let moves = Some(own().count() as f64).filter(|&moves| moves > 0.0);
        let weighted = sum(|swing, weight| swing.accuracy() * weight) / sum(|_, weight| weight);
        let harmonic = |moves| moves / sum(|swing, _| swing.accuracy().max(1.0).recip());
        SideSummary {
            side,
            accuracy: moves.map(|moves| weighted.midpoint(harmonic(moves))),
            loss: moves.map(|moves| sum(|swing, _| swing.loss()) / moves),
            errors: Verdict::ALL
                .map(|it| own().filter(|(swing, _)| swing.verdict() == Some(it)).count()),
        }
    })
}

/// A move counts for more where the game was swinging: by the spread of the chances up to it.
fn weights(swings: &[Swing]) -> Vec<f64> {
    let start = swings.first().map(|swing| swing.before.relative_to(swing.mover));
    let later = swings.iter().map(|swing| swing.after.relative_to(swing.mover));
    let percents: Vec<_> = start.into_iter().chain(later).map(win_percent).collect();
    let width = (swings.len() / 10).clamp(2, 8);
    let spread = |ply: usize| {
        let window = &percents[(ply + 2).saturating_sub(width)..][..width];
        let mean = window.iter().sum::<f64>() / width as f64;
        (window.iter().map(|percent| (percent - mean).powi(2)).sum::<f64>() / width as f64).sqrt()
    };
    (0..swings.len()).map(|ply| spread(ply).clamp(0.5, 12.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_thresholds_are_lichesss() {
        use Advantage::Centipawns as Cp;
        let (mates, mated) = (Advantage::mate(3), Advantage::mate(-3));
        let [inaccuracy, mistake, blunder] = Verdict::ALL.map(Some);
        for (before, after, verdict) in [
            (Cp(0), Cp(-54), None),
            (Cp(0), Cp(-55), inaccuracy),
            (Cp(0), Cp(-111), mistake),
            (Cp(0), Cp(-168), mistake),
            (Cp(0), Cp(-169), blunder),
            (Cp(-1000), mated, inaccuracy),
            (Cp(-701), mated, mistake),
            (Cp(-700), mated, blunder),
            (mates, Cp(1000), inaccuracy),
            (mates, Cp(701), mistake),
            (mates, Cp(700), blunder),
            (mates, mated, blunder),
            (mates, Advantage::mate(9), None),
            (mated, Advantage::mate(-1), None),
        ] {
            assert_eq!(Verdict::on(before, after), verdict, "{before:?} to {after:?}");
        }
    }
}
