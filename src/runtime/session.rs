//! The state that commands read and change: the game, what `undo` can return to, and the settings.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use fastrand::Rng;

use super::{Faults, Settings};
use crate::base::{Result, bail, file, limit};
use crate::chess::Step;
use crate::engine::Engine;
use crate::game::{Game, Reading, View};

#[derive(Clone, Debug)]
pub struct Session {
    pub view: View,
    pub settings: Settings,
    past: Past,
    pub rng: Rng,
    pub engine: Arc<Engine>,
    pub faults: Faults,
    /// Remarks that wait for the evaluator to pass them on.
    pub notes: Vec<String>,
    /// The script that is running, beside which files are looked for.
    pub script: Option<PathBuf>,
    /// The text board that was last loaded.
    pub board_file: Option<PathBuf>,
    /// The files that running pipelines read, which must not be written.
    pub reading: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default)]
struct Past {
    undo: VecDeque<Moment>,
    redo: VecDeque<Moment>,
}

#[derive(Clone, Debug)]
struct Moment {
    game: Game,
    /// Whether another game took its place, rather than a step being taken in it.
    was_replaced: bool,
}

/// The game and its past, put by while something else is tried.
pub struct Saved(Game, Past);

impl Default for Session {
    fn default() -> Session {
        Session::new(Settings::default(), Engine::new(None))
    }
}

impl Session {
    pub fn new(settings: Settings, engine: Engine) -> Session {
        Session::sharing(
            View::Game(Game::default()),
            settings,
            Rng::new(),
            engine.into(),
            Faults::default(),
        )
    }

    fn sharing(
        view: View,
        settings: Settings,
        rng: Rng,
        engine: Arc<Engine>,
        faults: Faults,
    ) -> Session {
        let (past, notes, reading) = (Past::default(), Vec::new(), Vec::new());
        Session {
            view,
            settings,
            past,
            rng,
            engine,
            faults,
            notes,
            script: None,
            board_file: None,
            reading,
        }
    }

    /// A session for a stage to work in, on one thread and with no past.
    pub fn fork(&self) -> Session {
        let settings = Settings { threads: Some(1), ..self.settings.clone() };
        let fork = Session::sharing(
            self.view.clone(),
            settings,
            self.rng.clone(),
            self.engine.clone(),
            self.faults.clone(),
        );
        Session { script: self.script.clone(), ..fork }
    }

    /// The file to read for a path as the user wrote it.
    pub fn locate(&self, path: &str) -> Result<PathBuf> {
        file::locate(path, self.script.as_deref())
    }

    fn remember(&mut self, game: Game, was_replaced: bool) {
        if self.past.undo.len() == limit::UNDO {
            self.past.undo.pop_front();
        }
        self.past.undo.push_back(Moment { game, was_replaced });
        self.past.redo.clear();
    }

    /// Puts another game in place of this one.
    pub fn replace(&mut self, game: Game) -> Result<()> {
        let old = std::mem::replace(self.view.game_mut()?, game);
        self.remember(old, true);
        Ok(())
    }

    /// Takes a step that is known to be possible.
    pub fn play(&mut self, step: Step) -> Result<()> {
        let game = self.view.game_mut()?;
        let old = game.clone();
        game.play(step);
        game.reopen();
        self.remember(old, false);
        Ok(())
    }

    /// Plays the movetext at `offset` in `script`: all of it, or none.
    pub fn play_text(&mut self, script: &str, offset: usize) -> Result<()> {
        let old = self.view.game_mut()?.clone();
        let Reading { mut game, earlier, has_tags, objections } =
            Reading::typed(old, script, offset, self.settings.rules)?;
        self.notes.extend(objections);
        if has_tags {
            return self.replace(game);
        }
        if !earlier.is_empty() {
            game.reopen();
        }
        earlier.into_iter().for_each(|game| self.remember(game, false));
        self.view = View::Game(game);
        Ok(())
    }

    /// Plays the main line of a game that starts here, and takes over its variations and notes.
    pub fn graft(&mut self, other: &Game) -> Result<()> {
        self.view.game_mut()?.graft(other);
        let main_line = other.clone().at_start().at_end();
        main_line.line().filter_map(|(_, step)| step).try_for_each(|step| self.play(step.clone()))
    }

    pub fn undo(&mut self, count: usize) -> Result<()> {
        let Past { undo, redo } = &mut self.past;
        travel(self.view.game_mut()?, undo, redo, count, "undo")
    }

    pub fn redo(&mut self, count: usize) -> Result<()> {
        let Past { undo, redo } = &mut self.past;
        travel(self.view.game_mut()?, redo, undo, count, "redo")
    }

    /// Puts the game by. Until it is restored, `undo` goes back no further than here.
    #[inline]
    pub fn save(&mut self) -> Result<Saved> {
        Ok(Saved(self.view.game_mut()?.clone(), std::mem::take(&mut self.past)))
    }

    /// Puts the saved game back, and gives the one that stood in its place.
    #[inline]
    pub fn restore(&mut self, Saved(game, past): Saved) -> View {
        self.past = past;
        std::mem::replace(&mut self.view, View::Game(game))
    }
}

/// Goes through the last `count` moments of `ahead`, and leaves those that it passes `behind`.
fn travel(
    game: &mut Game,
    ahead: &mut VecDeque<Moment>,
    behind: &mut VecDeque<Moment>,
    count: usize,
    verb: &str,
) -> Result<()> {
    let kept = match ahead.len() {
        available if count <= available => available - count,
        0 => bail!("there is nothing to {verb}"),
        available => bail!("cannot {verb} {count} changes, only {available}"),
    };
    for Moment { game: mut other, was_replaced } in ahead.drain(kept..).rev() {
        if !was_replaced {
            // Tags set since a move are not its doing, but a result is.
            let mut tags = game.tags.clone();
            tags.set("Result", other.tags.get("Result"));
            other.tags = tags;
        }
        behind.push_back(Moment { game: std::mem::replace(game, other), was_replaced });
    }
    Ok(())
}
