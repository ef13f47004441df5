//! The names of openings, found by position. The lines are Lichess's `chess-openings` (CC0).

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Fold, Running, View};
use crate::base::Result;
use crate::chess::{Board, Color, Position, Step};
use crate::notation::moves;

#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub eco: &'static str,
    pub name: &'static str,
}

struct OpeningNames {
    openings: FxHashMap<(Board, Color), Opening>,
    /// A game with fewer men than this has left the book for good.
    fewest_men: usize,
}

/// Each opening with its moves.
static LINES: LazyLock<Vec<(Opening, &str)>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let mut fields = line.split('\t');
        Some((Opening { eco: fields.next()?, name: fields.next()? }, fields.next()?))
    };
    include_str!("openings.tsv").lines().skip(1).filter_map(entry).collect()
});

static BOOK: LazyLock<OpeningNames> = LazyLock::new(|| {
    let entry = |&(opening, movetext): &(Opening, &str)| {
        let mut sans = movetext.split(' ').filter(|word| !word.ends_with('.'));
        let play =
            |position: Position, san| Some(position.after(position.resolve(moves::parse(san)?)?));
        let position = sans.try_fold(Position::START, play)?;
        Some(((*position.board(), position.turn()), opening))
    };
    let openings: FxHashMap<_, _> = LINES.iter().filter_map(entry).collect();
    let fewest_men = openings.keys().map(|(board, _)| board.occupied().count()).min().unwrap_or(0);
    OpeningNames { openings, fewest_men }
});

#[derive(Default)]
struct LastNamed(Option<&'static Opening>);

impl Fold for LastNamed {
    #[inline]
    fn add(&mut self, position: &Position, _: Option<&Step>) -> bool {
        let book = &*BOOK;
        self.0 = book.openings.get(&(*position.board(), position.turn())).or(self.0);
        position.board().occupied().count() >= book.fewest_men
    }
}

impl Opening {
    pub fn all() -> impl Iterator<Item = Opening> {
        LINES.iter().map(|&(opening, _)| opening)
    }

    /// The opening of the last named position on the way to where the game stands.
    pub fn of(view: &View) -> Result<Option<Opening>> {
        thread_local!(static RUNNING: Running<LastNamed> = Running::default());
        view.fold(&RUNNING, |last| last.0.copied())
    }

    /// `Sicilian Defense`, of `Sicilian Defense: Najdorf Variation`.
    pub fn family(self) -> &'static str {
        self.name.split([':', ',']).next().unwrap_or(self.name)
    }
}
