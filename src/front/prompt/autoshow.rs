//! Redraws the board after an entry that changed it, unless the entry has shown it already.

use std::sync::Arc;

use crate::base::{Progress, Result, Source, prose};
use crate::chess::{Color, Position};
use crate::draw::{Look, Scene};
use crate::event::{Event, Frontend};
use crate::front::{Console, Tutor};
use crate::game::{FlatTree, Game};
use crate::notation::{Shape, board};
use crate::runtime::Session;

/// The console, watched for the length of one entry.
pub(super) struct Autoshow<'a> {
    pub tutor: Tutor<'a>,
    /// The board as the user last saw it.
    seen: BoardState,
    /// The latest result, which may be the board in the plain layout.
    printed: Option<String>,
    /// The position of the latest picture of a man's moves.
    dotted: Option<Position>,
}

/// All that tells one drawn board from another.
#[derive(PartialEq)]
struct BoardState {
    position: Position,
    shapes: Vec<Shape>,
    below: Color,
    look: Look,
}

impl BoardState {
    fn of(game: &Game, below: Color, look: Look) -> BoardState {
        BoardState {
            position: *game.position(),
            shapes: game.notes().shapes().collect(),
            below,
            look,
        }
    }
}

impl<'a> Autoshow<'a> {
    pub fn new(console: &'a mut Console, session: &Session) -> Result<Autoshow<'a>> {
        let (game, settings, mut tutor) =
            (session.view.to_game()?, &session.settings, Tutor::new(console));
        let seen = BoardState::of(&game, settings.below, settings.look);
        tutor.start_from(game);
        Ok(Autoshow { tutor, seen, printed: None, dotted: None })
    }

    pub fn finish(self, session: &Session) -> Result<()> {
        let (game, settings) = (session.view.to_game()?, &session.settings);
        let is_seen = self.seen == BoardState::of(&game, settings.below, settings.look)
            || self.dotted == Some(*game.position())
            || self.printed == Some(board::write_plain(game.position().board()));
        if is_seen {
            return Ok(());
        }
        board(self.tutor.console, session)?;
        match annotation(&game, settings.look)? {
            Some(said) if settings.autoshow && *game.position() != self.seen.position => {
                self.tutor.console.say(&prose::literal(&said))
            }
            _ => Ok(()),
        }
    }
}

/// The move that led here with its glyphs and comments, if it has any.
fn annotation(game: &Game, look: Look) -> Result<Option<String>> {
    let here = &FlatTree::along(game.clone(), [].into_iter())?.in_letters(look.letters)[0];
    let (before, after) = (here.preface(), &here.comment);
    let is_annotated = !(before.is_empty() && after.is_empty() && game.notes().glyphs.is_empty());
    Ok(is_annotated.then(|| format!("{before} {} {after}", here.label(true)).trim().to_owned()))
}

/// Draws the board, unless the user has asked to be spared that.
pub(super) fn board(console: &mut Console, Session { view, settings, .. }: &Session) -> Result<()> {
    if !settings.autoshow {
        return Ok(());
    }
    console.emit(Event::Board { game: view.to_game()?, below: settings.below }, settings.look)
}

impl Frontend for Autoshow<'_> {
    fn emit(&mut self, event: Event, look: Look) -> Result<()> {
        const PLAIN_LAYOUT: usize = 8 * "RNBQKBNR\n".len() - 1;
        match &event {
            Event::Board { game, below } => self.seen = BoardState::of(game, *below, look),
            // A quiz draws its own boards, and leaves its solution played.
            Event::Quiz(quiz) => {
                self.seen = BoardState::of(&quiz.solution.clone().at_end(), self.seen.below, look);
            }
            Event::Picture(scene) if let Scene::Board(diagram) = &**scene => {
                self.dotted = diagram.selected.map(|_| diagram.position);
            }
            Event::Output(text) if text.len() == PLAIN_LAYOUT => self.printed = Some(text.clone()),
            _ => {}
        }
        self.tutor.emit(event, look)
    }

    fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        self.tutor.read_line(prompt)
    }

    fn give_lesson(&mut self, script: Source, look: Look) -> Result<()> {
        self.tutor.give_lesson(script, look)
    }

    fn is_live(&self) -> bool {
        self.tutor.is_live()
    }

    fn follow(&mut self, progress: &Arc<Progress>) {
        self.tutor.follow(progress);
    }
}
