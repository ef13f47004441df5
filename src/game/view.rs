//! All that a reading command sees: a game's tags, its steps, and the position where it stands.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

use triomphe::{Arc as Shared, UniqueArc};

use super::cursor::Cursor;
use super::filter::{counterpart, is_result};
use super::mirror::{mirrored_outcome, mirrored_result, mirrored_tree};
use super::outcome::is_about_ending;
use super::{Game, Record, TagValue, tags};
use crate::base::Result;
use crate::chess::{Move, Position, Step};
use crate::notation::Outcome;

/// A game standing at one of its positions. Reading a streamed one may find it faulty.
#[derive(Clone, Debug)]
pub enum View {
    Game(Game),
    /// A streamed game, at the end of its main line.
    Record(Arc<Record>),
    Cursor(Shared<Cursor>),
    Detour(Shared<Detour>),
    Mirror(Arc<Mirror>),
}

/// A streamed game with a move played from where it stood.
#[derive(Debug)]
pub struct Detour {
    pub(super) from: View,
    pub(super) played: Move,
    pub(super) position: Position,
    ply: usize,
    /// The moves since the streamed game, this one included.
    depth: usize,
    tree: OnceLock<Game>,
}

impl Detour {
    /// Dropping a longer chain, or building its tree, would recurse too deep.
    const DEEPEST: usize = 64;

    pub(super) fn tree(&self) -> Result<&Game> {
        if let Some(tree) = self.tree.get() {
            return Ok(tree);
        }
        let view = View::Game(self.from.to_game()?).after(Step::Move(self.played))?;
        view.to_game().map(|tree| self.tree.get_or_init(|| tree))
    }
}

/// A game with the colours swapped and the ranks mirrored.
#[derive(Debug)]
pub struct Mirror {
    pub(super) of: View,
    /// Found when first asked for, since tags need none.
    position: OnceLock<Position>,
}

impl View {
    #[inline(always)]
    pub fn position(&self) -> Result<&Position> {
        match self {
            View::Cursor(cursor) => Ok(&cursor.here.position),
            View::Game(game) => Ok(game.position()),
            _ => self.other_position(),
        }
    }

    fn other_position(&self) -> Result<&Position> {
        match self {
            View::Record(record) => Ok(&record.end()?.position),
            View::Detour(detour) => Ok(&detour.position),
            View::Mirror(mirror) => {
                let position = mirror.of.position()?;
                Ok(mirror.position.get_or_init(|| position.mirrored()))
            }
            View::Cursor(_) | View::Game(_) => self.position(),
        }
    }

    #[inline]
    pub fn ply(&self) -> Result<usize> {
        match self {
            View::Cursor(cursor) => Ok(cursor.here.ply as usize),
            View::Game(game) => Ok(game.ply()),
            View::Record(record) => record.length(),
            View::Detour(detour) => Ok(detour.ply),
            View::Mirror(mirror) => mirror.of.ply(),
        }
    }

    /// The step that led here.
    #[inline]
    pub fn step(&self) -> Result<Option<Step>> {
        Ok(match self {
            View::Cursor(cursor) => cursor.here.last_move.map(Step::Move),
            View::Game(game) => game.step().cloned(),
            View::Record(record) => record.end()?.last_move.map(Step::Move),
            View::Detour(detour) => Some(Step::Move(detour.played)),
            View::Mirror(mirror) => mirror.of.step()?.as_ref().map(Step::mirrored),
        })
    }

    /// The step that led here, if it was a move by the rules.
    #[inline(always)]
    pub fn last_move(&self) -> Result<Option<Move>> {
        match self {
            View::Cursor(cursor) => Ok(cursor.here.last_move),
            _ => Ok(self.step()?.as_ref().and_then(Step::as_move)),
        }
    }

    /// The streamed game that this is, just as its file has it.
    #[inline]
    pub fn record(&self) -> Option<&Arc<Record>> {
        match self {
            View::Record(record) => Some(record),
            View::Cursor(cursor) if !cursor.is_mirrored => Some(&cursor.record),
            _ => None,
        }
    }

    /// Whether it is certain that no edit led here.
    pub fn is_by_the_rules(&self) -> bool {
        match self {
            View::Game(_) => false,
            View::Record(_) | View::Cursor(_) => true,
            View::Detour(detour) => detour.from.is_by_the_rules(),
            View::Mirror(mirror) => mirror.of.is_by_the_rules(),
        }
    }

    /// A tag's value, unless it is missing or says nothing.
    #[inline(always)]
    pub fn tag(&self, name: &str) -> Result<Option<TagValue<'_>>> {
        match self.record() {
            Some(record) => record.tag(name),
            None => self.other_tag(name),
        }
    }

    fn other_tag(&self, name: &str) -> Result<Option<TagValue<'_>>> {
        fn of_tree<'a>(game: &'a Game, name: &str) -> Result<Option<TagValue<'a>>> {
            Ok(game.tags.get(name).filter(|value| tags::is_known(value)).map(TagValue::from))
        }
        let swapped = || counterpart(name);
        let value = match self {
            View::Game(game) => return of_tree(game, name),
            View::Record(record) => return record.tag(name),
            View::Detour(detour) if is_about_ending(name) => return of_tree(detour.tree()?, name),
            View::Detour(detour) => return detour.from.tag(name),
            View::Cursor(cursor) => cursor.record.tag(swapped().as_deref().unwrap_or(name))?,
            View::Mirror(mirror) => mirror.of.tag(swapped().as_deref().unwrap_or(name))?,
        };
        let result = value.as_ref().filter(|_| is_result(name));
        let result = result.and_then(|result| mirrored_result(result.as_str()));
        Ok(result.map(TagValue::from).or(value))
    }

    pub fn outcome(&self) -> Result<Outcome> {
        match self {
            View::Game(game) => Ok(game.outcome()),
            View::Record(record) => record.outcome(),
            View::Cursor(cursor) if !cursor.is_mirrored => cursor.record.outcome(),
            View::Cursor(cursor) => cursor.record.outcome().map(mirrored_outcome),
            View::Detour(detour) => Ok(detour.tree()?.outcome()),
            View::Mirror(mirror) => mirror.of.outcome().map(mirrored_outcome),
        }
    }

    /// Swaps the colours and mirrors the ranks: of the men, the moves, the turn, the result and the
    /// players' tags. Doing so again undoes it.
    #[inline(always)]
    pub fn mirror(&mut self) {
        match self {
            View::Cursor(cursor) => Shared::make_mut(cursor).mirror(),
            View::Mirror(mirror) => *self = mirror.of.clone(),
            _ => {
                *self = View::Mirror(Mirror { of: self.clone(), position: OnceLock::new() }.into())
            }
        }
    }

    pub fn mirrored(mut self) -> View {
        self.mirror();
        self
    }

    /// The game after a step that is known to be possible. A streamed one needs no tree for a move.
    #[inline(always)]
    pub fn after(&self, step: Step) -> Result<View> {
        let View::Game(game) = self else { return self.streamed_after(step) };
        let mut later = game.after(step);
        later.mend_after(game);
        later.ensure_length().map(|()| View::Game(later))
    }

    #[inline(always)]
    fn streamed_after(&self, step: Step) -> Result<View> {
        let depth = 1 + if let View::Detour(detour) = self { detour.depth } else { 0 };
        match step {
            Step::Move(played) if depth <= Detour::DEEPEST => {
                let (position, ply) = (*self.position()?, self.ply()? + 1);
                let (from, tree) = (self.clone(), OnceLock::new());
                let mut detour =
                    UniqueArc::new(Detour { from, played, position, ply, depth, tree });
                detour.position.play(played);
                Ok(View::Detour(detour.shareable()))
            }
            step => View::Game(self.to_game()?).after(step),
        }
    }

    /// The whole tree, at the place where the view stands.
    pub fn to_game(&self) -> Result<Game> {
        match self {
            View::Game(game) => Ok(game.clone()),
            View::Record(record) => record.to_game(),
            View::Cursor(cursor) => tree_at(cursor),
            View::Detour(detour) => detour.tree().cloned(),
            View::Mirror(mirror) => Ok(mirrored_tree(&mirror.of.to_game()?)),
        }
    }

    /// The game, to be changed. Any other view becomes a tree for that.
    #[inline]
    pub fn game_mut(&mut self) -> Result<&mut Game> {
        match self {
            View::Game(game) => Ok(game),
            _ => {
                *self = View::Game(self.to_game()?);
                self.game_mut()
            }
        }
    }

    /// Fit to be kept for long: it shares no chunk with games that are not, and once many are
    /// kept, its text waits in a temporary file.
    pub fn held(self) -> View {
        match self {
            View::Game(_) => self,
            View::Record(record) => View::Record(record.held()),
            View::Cursor(mut cursor) => {
                let own = Shared::make_mut(&mut cursor);
                own.record = own.record.clone().held();
                View::Cursor(cursor)
            }
            View::Detour(detour) => {
                let (from, tree) = (detour.from.clone().held(), OnceLock::new());
                View::Detour(Detour { from, tree, ..*detour }.into())
            }
            View::Mirror(mirror) => mirror.of.clone().held().mirrored(),
        }
    }

    /// Roughly the bytes that keeping it costs. The positions of a game share the cost of its text.
    pub fn weight(&self) -> usize {
        match self {
            View::Game(game) => game.weight(),
            View::Record(record) => record.weight(),
            View::Cursor(cursor) => {
                let shared = cursor.record.weight() + size_of_val(cursor.moves());
                size_of::<Cursor>() + shared / Arc::strong_count(&cursor.record)
            }
            View::Detour(detour) => size_of::<Detour>() + detour.from.weight(),
            View::Mirror(mirror) => size_of::<Mirror>() + mirror.of.weight(),
        }
    }
}

/// The tree where a cursor stands. The last is remembered, as played and mirrored, so that asking
/// at every position of a walk reads the text once.
fn tree_at(cursor: &Cursor) -> Result<Game> {
    type Known = Cell<Option<(Arc<Record>, Game)>>;
    thread_local!(static LAST: [Known; 2] = const { [Cell::new(None), Cell::new(None)] });
    let (slot, ply) = (usize::from(cursor.is_mirrored), cursor.here.ply as usize);
    let mut game = match LAST.with(|last| last[slot].take()) {
        Some((record, game)) if Arc::ptr_eq(&record, &cursor.record) => game,
        _ if cursor.is_mirrored => mirrored_tree(&cursor.record.to_game()?),
        _ => cursor.record.to_game()?,
    };
    while game.ply() > ply && game.back() {}
    while game.ply() < ply && game.enter(0) {}
    LAST.with(|last| last[slot].set(Some((cursor.record.clone(), game.clone()))));
    Ok(game)
}
