//! The state that commands read and change: the game, what `undo` can return to, and the settings.

use std::path::PathBuf;
use std::sync::Arc;

use fastrand::Rng;

use super::files::Files;
use super::past::{Floors, Past};
use super::{Faults, Settings};
use crate::base::{Result, file};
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
    pub files: Files,
}

/// The game and its past, put by while something else is tried.
pub struct Saved(Game, Floors);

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
            files: Files::default(),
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

    /// Puts another game in place of this one.
    pub fn replace(&mut self, game: Game) -> Result<()> {
        let old = std::mem::replace(self.view.game_mut()?, game);
        self.past.remember(old, true);
        Ok(())
    }

    /// Takes a step that is known to be possible.
    #[inline]
    pub fn play(&mut self, step: Step) -> Result<()> {
        let game = self.view.game_mut()?;
        let old = std::mem::replace(game, game.after(step));
        game.reopen();
        self.past.remember(old, false);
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
        earlier.into_iter().for_each(|game| self.past.remember(game, false));
        self.view = View::Game(game);
        Ok(())
    }

    /// Plays the main line of a game that starts here, and takes over its variations and notes.
    pub fn graft(&mut self, other: &Game) -> Result<()> {
        self.view.game_mut()?.graft(other);
        other.clone().at_start().steps_ahead().try_for_each(|step| self.play(step))
    }

    pub fn undo(&mut self, count: usize) -> Result<()> {
        self.past.undo(self.view.game_mut()?, count)
    }

    pub fn redo(&mut self, count: usize) -> Result<()> {
        self.past.redo(self.view.game_mut()?, count)
    }

    /// Puts the game by. Until it is restored, `undo` goes back no further than here.
    #[inline]
    pub fn save(&mut self) -> Result<Saved> {
        Ok(Saved(self.view.game_mut()?.clone(), self.past.cover()))
    }

    /// Puts the saved game back, and gives the one that stood in its place.
    #[inline]
    pub fn restore(&mut self, Saved(game, floors): Saved) -> View {
        self.past.uncover(floors);
        std::mem::replace(&mut self.view, View::Game(game))
    }
}
