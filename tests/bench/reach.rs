//! How long a piece takes to solve from cold, and that a loop solves it only once.

use std::time::Duration;

use chs::internals::reach::{self, Piece};
use dashu_int::IBig;
use fastrand::Rng;

use crate::data::Data;
use crate::race::{self, heading, here, process, row, script, shown, verdict};

fn from_cold(piece: &Piece) -> Duration {
    let googol = IBig::from(10).pow(100);
    let mut solve = here(|| {
        reach::forget();
        piece.count(&googol).expect("a piece within the bounds")
    });
    solve().expect("it runs here").time
}

pub fn run(_: &Data) {
    heading(&["Job", "Time", "Target"]);
    let within = |job: &str, time: Duration, millis| {
        row(&[
            job,
            &shown(time),
            &verdict(&format!("{millis} ms"), time < Duration::from_millis(millis)),
        ]);
    };
    for name in ["knight", "camel", "zebra"] {
        let piece = Piece::parse(name).expect("a named piece");
        within(
            &format!("{name} at N = 10^100"),
            (0..20).map(|_| from_cold(&piece)).min().unwrap_or_default(),
            1,
        );
    }
    let mut rng = Rng::with_seed(1);
    let mut random_piece = || {
        let steps: Vec<_> =
            (0..rng.usize(2..=32)).map(|_| (rng.i64(-8..=8), rng.i64(-8..=8))).collect();
        Piece::from_steps(steps).expect("a piece within the bounds")
    };
    let slowest = (0..1000).map(|_| from_cold(&random_piece())).max().unwrap_or_default();
    within("the slowest of 1,000 random sets of up to 32 steps, coordinates up to 8", slowest, 200);
    let piece = "[[7, 8], [-8, 3], [5, -7], [-2, -8], [8, 1], [-7, 6], [1, 2], [6, 5]]";
    let [once, often] = [1, 10_000].map(|last| {
        race::time(process(script(&format!("print 1..{last} | map reach {piece} $it | sum"))))
    });
    row(&[
        "a script that asks one piece for 1, and for 10,000 values of N",
        &format!("{}, {}", shown(once), shown(often)),
        "",
    ]);
}
