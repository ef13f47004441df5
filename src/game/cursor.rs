//! A streamed game standing at one of its positions. Its main line is read a stretch at a time,
//! so that a step is only the playing of a packed move.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use triomphe::Arc as Shared;

use super::archive::Moves;
use super::replay::{Replay, Spot};
use super::{Goal, Record};
use crate::base::{Error, ErrorKind, Result, interrupt};
use crate::chess::{Move, PackedMove, Position, Step};

/// Half-moves in the first stretch. Each later one is longer than all before it.
const FIRST_STRETCH: usize = 24;
/// Room that few games outgrow.
const USUAL_LENGTH: usize = 192;
/// After so many games that never came to a goal, it is taken for a rare one.
const MISSES_OF_RARE_GOAL: usize = 8;

#[derive(Clone, Debug)]
pub struct Cursor {
    /// As it is shown, and so mirrored if the cursor is.
    pub(super) here: Spot,
    pub(super) record: Arc<Record>,
    pub(super) is_mirrored: bool,
    /// As much of the main line as has been read, which is at least as far as `here`.
    moves: Moves,
    rest: Rest,
}

/// What follows the moves that have been read.
#[derive(Clone, Debug)]
enum Rest {
    Unread(Box<Replay>),
    Nothing,
    Fault(Error),
}

thread_local! {
    /// The last one that a search was done with, so that the next search of that game need not read
    /// its moves again.
    static SPARE: RefCell<Option<Shared<Cursor>>> = const { RefCell::new(None) };
}

impl Cursor {
    #[inline]
    pub(super) fn put_by(cursor: Shared<Cursor>) {
        if cursor.record.text_at_hand().is_some() {
            SPARE.set(Some(cursor));
        }
    }

    #[inline]
    fn spare(record: &Arc<Record>) -> Result<Option<Shared<Cursor>>> {
        let is_its = |spare: &mut Shared<Cursor>| Arc::ptr_eq(&spare.record, record);
        let Some(mut spare) = SPARE.with_borrow_mut(|spare| spare.take_if(is_its)) else {
            return Ok(None);
        };
        let own = Shared::make_mut(&mut spare);
        own.is_mirrored = false;
        own.here = own.start()?;
        Ok(Some(spare))
    }

    #[inline(always)]
    fn new(record: Arc<Record>, here: Spot, moves: Moves, rest: Rest) -> Shared<Cursor> {
        Shared::new(Cursor { here, record, is_mirrored: false, moves, rest })
    }

    #[inline]
    pub(super) fn at_start(record: &Arc<Record>) -> Result<Shared<Cursor>> {
        if let Some(line) = record.stored_line() {
            let here = record.start_of(&line)?;
            return Ok(Cursor::new(record.clone(), here, line.into(), Rest::Nothing));
        }
        if let Some(spare) = Cursor::spare(record)? {
            return Ok(spare);
        }
        let record = record.opened()?;
        let replay = record.text()?.replay()?;
        Ok(Cursor::new(record, replay.spot, Moves::default(), Rest::Unread(replay.into())))
    }

    /// At the first position that the goal admits. A fault that comes before it is an error.
    #[inline]
    pub(super) fn at_first(record: &Arc<Record>, goal: &Goal) -> Result<Option<Shared<Cursor>>> {
        let Some(line) = record.stored_line() else { return Cursor::read_to_first(record, goal) };
        let mut here = record.start_of(&line)?;
        let is_found = if line.is_set_up {
            here.go_to_first(goal, line.moves())
        } else {
            here.open_to_first(goal, line.moves())
        };
        Ok(is_found.then(|| Cursor::new(record.clone(), here, line.into(), Rest::Nothing)))
    }

    #[inline(never)]
    fn read_to_first(record: &Arc<Record>, goal: &Goal) -> Result<Option<Shared<Cursor>>> {
        let Some(text) = record.text_at_hand() else {
            return Cursor::read_to_first(&record.opened()?, goal);
        };
        // On the way to a rare goal no moves are kept, and a game that gets there is read again.
        thread_local!(static MISSES: Cell<usize> = const { Cell::new(0) });
        let misses = MISSES.take();
        if misses >= MISSES_OF_RARE_GOAL && text.read_to(goal, |_| ())?.is_none() {
            MISSES.set(misses + 1);
            return Ok(None);
        }
        let mut moves = Vec::with_capacity(USUAL_LENGTH);
        let Some(replay) = text.read_to(goal, |m| moves.push(m.into()))? else {
            MISSES.set(misses + 1);
            return Ok(None);
        };
        let rest = Rest::Unread(replay.into());
        Ok(Some(Cursor::new(record.clone(), replay.spot, moves.into(), rest)))
    }

    /// The first position, as it is shown.
    pub(super) fn start(&self) -> Result<Spot> {
        let mut start = match self.record.stored_line() {
            Some(line) => self.record.start_of(&line)?,
            None => self.record.text()?.replay()?.spot,
        };
        if self.is_mirrored {
            start.mirror();
        }
        Ok(start)
    }

    pub(super) fn rewound(&self) -> Result<Cursor> {
        Ok(Cursor { here: self.start()?, ..self.clone() })
    }

    /// Visits the positions after an earlier one up to here, for as long as `visit` answers true.
    #[inline]
    pub(super) fn walk_from(
        &self,
        mut spot: Spot,
        mut visit: impl FnMut(&Position, Option<&Step>) -> bool,
    ) -> bool {
        self.moves[spot.ply as usize..self.here.ply as usize].iter().all(|&packed| {
            spot.play(self.shown(packed.into()));
            visit(&spot.position, spot.last_move.map(Step::Move).as_ref())
        })
    }

    #[inline(always)]
    fn shown(&self, played: Move) -> Move {
        if self.is_mirrored { played.mirrored() } else { played }
    }

    #[inline(always)]
    pub(super) fn mirror(&mut self) {
        self.here.mirror();
        self.is_mirrored ^= true;
    }

    /// Does `work` on the game as it was played.
    #[inline(always)]
    fn unmirrored<T>(&mut self, work: impl FnOnce(&mut Cursor) -> T) -> T {
        let was_mirrored = self.is_mirrored;
        if was_mirrored {
            self.mirror();
        }
        let made = work(self);
        if was_mirrored {
            self.mirror();
        }
        made
    }

    /// The moves that have been read, from the start.
    pub(super) fn moves(&self) -> &[PackedMove] {
        &self.moves
    }

    #[inline(always)]
    fn next_packed(&self) -> Option<PackedMove> {
        self.moves.get(self.here.ply as usize).copied()
    }

    /// Reads another stretch. False if it has no move.
    fn read_more(&mut self) -> Result<bool> {
        interrupt::check()?;
        let known = self.moves.len();
        self.read_up_to(2 * known + FIRST_STRETCH).map(|()| self.moves.len() > known)
    }

    /// Reads on until so many moves are known, or all.
    #[inline(never)]
    pub(super) fn read_up_to(&mut self, moves: usize) -> Result<()> {
        if self.moves.len() < moves {
            self.read(moves, |_, _| false)?;
        }
        Ok(())
    }

    /// Reads on until a move makes `stop` true or the `most` are known, or else until none is left.
    /// Gives where that was, and which.
    #[inline(always)]
    fn read(
        &mut self,
        most: usize,
        mut stop: impl FnMut(&Position, Move) -> bool,
    ) -> Result<Option<(Spot, bool)>> {
        let Rest::Unread(replay) = &mut self.rest else { return Ok(None) };
        let text = self.record.text()?;
        let read = self.moves.extend(|moves| {
            moves.reserve(USUAL_LENGTH.saturating_sub(moves.len()));
            text.advance(
                replay,
                #[inline(always)]
                |position, m| {
                    moves.push(m.into());
                    stop(position, m) || moves.len() == most
                },
            )
        });
        let there = replay.spot;
        self.rest = match read {
            Ok(true) => return Ok(Some((there, true))),
            Ok(false) => Rest::Nothing,
            Err(fault) if fault.kind() == ErrorKind::FaultyGame => Rest::Fault(fault),
            Err(error) => return Err(error),
        };
        Ok(Some((there, false)))
    }

    #[inline(always)]
    pub(super) fn step_forward(&mut self) -> Result<bool> {
        if self.next_packed().is_none() && !self.read_more()? {
            return Ok(false);
        }
        let Some(packed) = self.next_packed() else { return Ok(false) };
        self.here.play(self.shown(packed.into()));
        Ok(true)
    }

    #[inline]
    pub(super) fn next_move(&self) -> Result<Option<Move>> {
        match self.next_packed() {
            Some(packed) => Ok(Some(self.shown(packed.into()))),
            None => self.unread_move(),
        }
    }

    #[inline(never)]
    fn unread_move(&self) -> Result<Option<Move>> {
        let Rest::Unread(replay) = &self.rest else { return Ok(None) };
        let mut replay = **replay;
        let next = match self.record.text()?.advance(&mut replay, |_, _| true) {
            Ok(has_moved) => replay.spot.last_move.filter(|_| has_moved),
            Err(fault) if fault.kind() == ErrorKind::FaultyGame => None,
            Err(error) => return Err(error),
        };
        Ok(next.map(|m| self.shown(m)))
    }

    /// Goes on, in the game as it was played, until a move makes `stop` true or none is left.
    #[inline(always)]
    pub(super) fn run(&mut self, mut stop: impl FnMut(&Position, Move) -> bool) -> Result<bool> {
        if self.here.run(&self.moves[self.here.ply as usize..], &mut stop) {
            return Ok(true);
        }
        // From here on each move is played only once, as it is read.
        let Some((there, has_stopped)) = self.read(usize::MAX, stop)? else { return Ok(false) };
        self.here = there;
        Ok(has_stopped)
    }

    /// The same for one that is mirrored.
    #[inline(never)]
    pub(super) fn run_mirrored(
        &mut self,
        stop: &mut dyn FnMut(&Position, Move) -> bool,
    ) -> Result<bool> {
        self.unmirrored(|cursor| {
            cursor.run(
                #[inline(always)]
                |position, m| stop(&position.mirrored(), m.mirrored()),
            )
        })
    }

    pub(super) fn seek(&mut self, goal: &Goal) -> Result<bool> {
        let mirrored = self.is_mirrored.then(|| goal.mirrored());
        let goal = mirrored.as_ref().unwrap_or(goal);
        self.unmirrored(|cursor| {
            let mut chase = goal.chase(cursor.here.position.board());
            let has_ended = cursor.run(
                #[inline(always)]
                |position, m| chase.ends_at(position, m),
            )?;
            Ok(has_ended && goal.admits(cursor.here.position.board()))
        })
    }

    /// To the place after so many of the moves that have been read, unless it is there or beyond.
    #[inline]
    pub(super) fn go_on_to(&mut self, ply: usize) {
        let moves = self.here.ply as usize..ply;
        if !moves.is_empty() {
            self.unmirrored(|cursor| match &cursor.rest {
                Rest::Unread(replay) if replay.spot.ply as usize == ply => {
                    cursor.here = replay.spot
                }
                _ => cursor.here.play_all(&cursor.moves[moves]),
            });
        }
    }

    /// Whether there may be moves that have not been read.
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        matches!(self.rest, Rest::Unread(_))
    }

    /// Whether the moves that have been read end at a fault.
    #[inline]
    pub(super) fn is_faulty(&self) -> bool {
        matches!(self.rest, Rest::Fault(_))
    }

    /// The fault that keeps the line from going on from here.
    pub(super) fn fault(&self) -> Option<&Error> {
        match &self.rest {
            Rest::Fault(fault) if self.next_packed().is_none() => Some(fault),
            _ => None,
        }
    }
}
