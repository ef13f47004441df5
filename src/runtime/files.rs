//! What a session remembers of the files that it has loaded and saved.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

use crate::base::file::{self, Stamp};
use crate::game::Game;

#[derive(Clone, Debug, Default)]
pub struct Files {
    /// The latest last.
    homes: Vec<Home>,
    /// Whether a file has been written that faulty games were left out of.
    pub has_gaps: bool,
    /// Whether a file has been written by the pipelines that are running.
    pub has_written: bool,
    /// The files whose faulty games are missing from a value that may yet be saved.
    lossy: Vec<(PathBuf, Option<Stamp>)>,
    /// Where somebody watches, a slow question mentions `index` once.
    pub index_hint: Option<Arc<Once>>,
}

/// A file that a game came from or went to, as it was then.
#[derive(Clone, Debug)]
pub struct Home {
    path: PathBuf,
    pub stamp: Stamp,
    game: Game,
    /// If so, it holds nothing but that game.
    pub was_saved: bool,
}

impl Files {
    /// Enough for one game in every format, and few enough for a loop that saves millions.
    const REMEMBERED: usize = 16;

    pub fn remember(&mut self, path: &Path, stamp: Stamp, game: &Game, was_saved: bool) {
        if self.homes.len() == Files::REMEMBERED {
            self.homes.remove(0);
        }
        self.homes.push(Home { path: path.to_owned(), stamp, game: game.clone(), was_saved });
    }

    /// A file has been written, and not all the pipelines that fed it may have ended.
    pub fn note_writing(&mut self, path: &Path, is_in_pipeline: bool) {
        // One that has been added to still has its faulty games.
        let own = self.lossy.iter_mut().filter(|own| file::is_same(&own.0, path));
        own.for_each(|own| own.1 = Stamp::of(path));
        self.has_gaps |= !self.lossy.is_empty();
        self.has_written |= is_in_pipeline;
    }

    /// The outermost pipeline has ended, having left out faulty games of these files.
    pub fn note_end(&mut self, faulty: Vec<PathBuf>, is_value_kept: bool) {
        self.has_gaps |= std::mem::take(&mut self.has_written) && !faulty.is_empty();
        for path in faulty.into_iter().filter(|_| is_value_kept) {
            self.lossy.retain(|own| own.0 != path);
            self.lossy.push((path.clone(), Stamp::of(&path)));
        }
    }

    /// Whether this file, as it still is, has games that were left out of such a value.
    pub fn has_lost_games_of(&self, path: &Path) -> bool {
        Stamp::of(path).is_some_and(|now| self.lossy.iter().any(|own| own.1 == Some(now)))
    }

    /// The last time that this game, however changed since, was loaded from or saved to `path`.
    pub fn home(&self, path: &Path, game: &Game) -> Option<&Home> {
        let mut latest_first = self.homes.iter().rev();
        latest_first.find(|home| home.game.is_same_game(game) && file::is_same(&home.path, path))
    }
}
