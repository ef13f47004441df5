//! A streamed game standing at one of its positions. Its main line is read a stretch at a time,
//! so that a step is only the playing of a packed move.

use std::sync::Arc;

use super::replay::{Replay, Spot};
use super::{Goal, Moves, Record};
use crate::base::{Error, ErrorKind, Result, interrupt};
use crate::chess::{Move, PackedMove, Position, Step};

/// Half-moves in the first stretch. Each later one is longer than all before it.
const FIRST_STRETCH: usize = 24;
/// Room that few games outgrow.
const USUAL_LENGTH: usize = 192;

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
    Unread(Replay),
    Nothing,
    Fault(Error),
}

impl Cursor {
    #[inline]
    pub(super) fn at_start(record: &Arc<Record>) -> Result<Cursor> {
        let (record, here, moves, rest) = match record.stored_line()? {
            Some((start, moves)) => (record.clone(), Spot::start(start), moves, Rest::Nothing),
            None => {
                let record = record.opened()?;
                let replay = record.text()?.replay()?;
                (record, replay.spot, Moves::default(), Rest::Unread(replay))
            }
        };
        Ok(Cursor { here, record, is_mirrored: false, moves, rest })
    }

    /// At the first position that the goal admits. A fault that comes before it is an error.
    #[inline]
    pub(super) fn at_first(record: &Arc<Record>, goal: &Goal) -> Result<Option<Cursor>> {
        let Some(text) = record.text_at_hand() else {
            let mut cursor = Cursor::at_start(record)?;
            if cursor.record.text_at_hand().is_some() {
                return Cursor::at_first(&cursor.record, goal);
            }
            let is_found = goal.admits(cursor.here.position.board()) || cursor.seek(goal)?;
            return Ok(is_found.then_some(cursor));
        };
        // Most games never get there, and their moves are played only once, as they are read.
        let (mut replay, mut moves) = (text.replay()?, Vec::with_capacity(USUAL_LENGTH));
        if !goal.admits(replay.spot.position.board()) {
            let mut chase = goal.chase(replay.spot.position.board());
            text.advance(
                &mut replay,
                #[inline(always)]
                |position, m| {
                    moves.push(m.into());
                    chase.ends_at(position, m)
                },
            )?;
        }
        Ok(goal.admits(replay.spot.position.board()).then(|| Cursor {
            here: replay.spot,
            record: record.clone(),
            is_mirrored: false,
            moves: moves.into(),
            rest: Rest::Unread(replay),
        }))
    }

    /// The first position, as it is shown.
    pub(super) fn start(&self) -> Result<Spot> {
        let mut start = Spot::start(match self.record.stored_line()? {
            Some((start, _)) => start,
            None => self.record.text()?.replay()?.spot.position,
        });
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
            spot.play(if self.is_mirrored { packed.mirrored() } else { packed });
            visit(&spot.position, spot.last_move.map(Step::Move).as_ref())
        })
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
    #[inline(never)]
    fn read_more(&mut self) -> Result<bool> {
        let Rest::Unread(mut replay) = self.rest else { return Ok(false) };
        interrupt::check()?;
        let (text, known) = (self.record.text()?, self.moves.len());
        let read = self.moves.extend(|moves| {
            moves.reserve(USUAL_LENGTH.saturating_sub(known));
            text.advance(
                &mut replay,
                #[inline(always)]
                |_, m| {
                    moves.push(m.into());
                    moves.len() >= 2 * known + FIRST_STRETCH
                },
            )
        });
        self.rest = match read {
            Ok(true) => Rest::Unread(replay),
            Ok(false) => Rest::Nothing,
            Err(fault) if fault.kind() == ErrorKind::FaultyGame => Rest::Fault(fault),
            Err(error) => return Err(error),
        };
        Ok(self.moves.len() > known)
    }

    #[inline(always)]
    pub(super) fn step_forward(&mut self) -> Result<bool> {
        if self.next_packed().is_none() && !self.read_more()? {
            return Ok(false);
        }
        let Some(packed) = self.next_packed() else { return Ok(false) };
        self.unmirrored(
            #[inline(always)]
            |cursor| cursor.here.play(packed),
        );
        Ok(true)
    }

    #[inline]
    pub(super) fn next_move(&self) -> Result<Option<Move>> {
        match self.next_packed() {
            Some(packed) if !self.is_mirrored => Ok(Some(self.here.position.unpack(packed))),
            Some(packed) => Ok(Some(self.here.position.unpack(packed.mirrored()))),
            None => self.unread_move(),
        }
    }

    #[inline(never)]
    fn unread_move(&self) -> Result<Option<Move>> {
        let Rest::Unread(mut replay) = self.rest else { return Ok(None) };
        let next = match self.record.text()?.advance(&mut replay, |_, _| true) {
            Ok(has_moved) => replay.spot.last_move.filter(|_| has_moved),
            Err(fault) if fault.kind() == ErrorKind::FaultyGame => None,
            Err(error) => return Err(error),
        };
        Ok(next.map(|m| if self.is_mirrored { m.mirrored() } else { m }))
    }

    /// Goes on, in the game as it was played, until a move makes `stop` true or none is left.
    #[inline(always)]
    pub(super) fn run(&mut self, mut stop: impl FnMut(&Position, Move) -> bool) -> Result<bool> {
        for &packed in &self.moves[self.here.ply as usize..] {
            let m = self.here.play(packed);
            if stop(&self.here.position, m) {
                return Ok(true);
            }
        }
        // From here on each move is played only once, as it is read.
        let Rest::Unread(replay) = &mut self.rest else { return Ok(false) };
        let text = self.record.text()?;
        let read = self.moves.extend(|moves| {
            moves.reserve(USUAL_LENGTH.saturating_sub(moves.len()));
            text.advance(replay, |position, m| {
                moves.push(m.into());
                stop(position, m)
            })
        });
        self.here = replay.spot;
        self.rest = match read {
            Ok(true) => return Ok(true),
            Ok(false) => Rest::Nothing,
            Err(fault) if fault.kind() == ErrorKind::FaultyGame => Rest::Fault(fault),
            Err(error) => return Err(error),
        };
        Ok(false)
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

    /// The fault that keeps the line from going on from here.
    pub(super) fn fault(&self) -> Option<&Error> {
        match &self.rest {
            Rest::Fault(fault) if self.next_packed().is_none() => Some(fault),
            _ => None,
        }
    }
}
