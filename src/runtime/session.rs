//! The state that commands read and change: the game, what `undo` can return to, and the settings.

use std::path::PathBuf;
use std::sync::Arc;

use fastrand::Rng;

use super::files::Files;
use super::undo::{Change, Floors, UndoLog, UndoReport};
use super::{Faults, Settings};
use crate::base::{Result, file};
use crate::chess::{Move, Step};
use crate::engine::Engine;
use crate::game::{Game, MoveNumber, Reading, View};
use crate::notation::{Glyph, Letters};

#[derive(Clone, Debug)]
pub struct Session {
    pub view: View,
    pub settings: Settings,
    log: UndoLog,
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

/// The game and its changes, put by while something else is tried.
pub struct Saved(View, Floors);

impl Default for Session {
    fn default() -> Session {
        Session::new(Settings::default(), Engine::default())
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
        let (log, notes, reading) = (UndoLog::default(), Vec::new(), Vec::new());
        Session {
            view,
            settings,
            log,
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

    /// A session for a stage to work in, on one thread and with nothing to undo.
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

    /// The door for every change to the game: `edit` is done whole or not at all, and one `undo`
    /// takes it back. `what` names it there, as in "took back the comment".
    pub fn change<T>(
        &mut self,
        what: &'static str,
        edit: impl FnOnce(&mut Game) -> Result<T>,
    ) -> Result<T> {
        let mut game = self.view.game_mut()?.clone();
        let made = edit(&mut game)?;
        self.commit(game, Change::Named(what)).map(|()| made)
    }

    #[inline(always)]
    fn commit(&mut self, game: Game, change: Change) -> Result<()> {
        game.ensure_length()?;
        self.log.remember(std::mem::replace(&mut self.view, View::Game(game)), change);
        Ok(())
    }

    /// Puts another game in place of this one.
    pub fn replace(&mut self, game: Game) -> Result<()> {
        self.commit(game, Change::Named("the new game"))
    }

    /// Takes a step that is known to be possible.
    #[inline(always)]
    pub fn play(&mut self, step: Step) -> Result<()> {
        self.play_judged(step, None)
    }

    /// The same, with a verdict on the move.
    #[inline(always)]
    pub fn play_judged(&mut self, step: Step, glyph: Option<Glyph>) -> Result<()> {
        let mut later = self.view.after(step.clone())?;
        if let Some(glyph) = glyph {
            later.game_mut()?.notes_mut().set_glyph(glyph);
        }
        self.log.remember(std::mem::replace(&mut self.view, later), Change::Step(step));
        Ok(())
    }

    /// Plays the computer's move, which `undo` takes back with the last change. Gives its name.
    pub fn reply(&mut self, m: Move) -> Result<String> {
        let position = self.view.position()?;
        let name = format!("{} {}", MoveNumber::of(position), position.san(m));
        self.view = self.view.after(Step::Move(m))?;
        self.log.add_reply(&name);
        Ok(name)
    }

    /// Plays the movetext at `offset` in `script`: all of it, or none. Each move is a change, with
    /// the notes and variations that follow it.
    pub fn play_text(&mut self, script: &str, offset: usize, letters: Letters) -> Result<()> {
        let old = self.view.game_mut()?.clone();
        let Reading { game, earlier, has_tags, objections, false_signs } =
            Reading::typed(old.clone(), script, offset, self.settings.rules, letters)?;
        game.ensure_length()?;
        self.notes.extend(false_signs);
        if has_tags {
            self.object(objections);
            return self.replace(game);
        }
        game.ensure_true_result(&old)?;
        self.object(objections);
        let mut stages = earlier.into_iter().chain([game]);
        if let Some(first) = stages.next().filter(|first| !first.is(&old) || first.tags != old.tags)
        {
            self.commit(first, Change::Named("the annotation"))?;
        }
        for mut stage in stages {
            // Moves that follow tags typed on their own are the game that those describe.
            if !old.is_bare() {
                stage.mend_after(self.view.game_mut()?);
            }
            let change = stage.step().cloned().map_or(Change::Named("the move"), Change::Step);
            self.commit(stage, change)?;
        }
        Ok(())
    }

    /// Remarks on moves by hand that were played though they are no chess moves.
    pub fn object(&mut self, objections: Vec<String>) {
        let remark = |objection| format!("{objection}; it was played, and `undo` takes it back");
        self.notes.extend(objections.into_iter().map(remark));
    }

    /// Plays the main line of a game that starts here, and takes over its variations and notes.
    pub fn graft(&mut self, other: &Game) -> Result<()> {
        self.change("the solution", |game| {
            let earlier = game.clone();
            game.merge(other)?;
            other.clone().at_start().steps_ahead().for_each(|step| game.play(step));
            game.mend_after(&earlier);
            Ok(())
        })
    }

    /// What the last `undo` or `redo` did, unless that has been asked before.
    pub fn take_undo_report(&mut self) -> Option<UndoReport> {
        self.log.take_report()
    }

    /// Keeps only the latest changes for `undo`, so that a copy is cheap. Gives the whole log.
    pub fn abridge_log(&mut self) -> UndoLog {
        let abridged = self.log.abridged();
        std::mem::replace(&mut self.log, abridged)
    }

    pub fn restore_log(&mut self, whole: UndoLog) {
        self.log = whole;
    }

    /// How many changes `undo` could take back.
    pub fn count_changes(&self) -> usize {
        self.log.count_done()
    }

    pub fn undo(&mut self, count: usize) -> Result<()> {
        self.log.undo(&mut self.view, count)
    }

    pub fn redo(&mut self, count: usize) -> Result<()> {
        self.log.redo(&mut self.view, count)
    }

    /// Puts the game by. Until it is restored, `undo` goes back no further than here.
    #[inline]
    pub fn save(&mut self) -> Result<Saved> {
        Ok(Saved(self.view.clone(), self.log.cover()))
    }

    /// Puts the saved game back, and gives the one that stood in its place.
    #[inline]
    pub fn restore(&mut self, Saved(view, floors): Saved) -> View {
        self.log.uncover(floors);
        std::mem::replace(&mut self.view, view)
    }
}
