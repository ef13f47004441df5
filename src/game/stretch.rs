//! The next positions of a streamed game, side by side, so that a test can be put to all at once.

use triomphe::Arc as Shared;

use super::View;
use super::cursor::Cursor;
use super::replay::Spot;
use crate::base::Result;
use crate::base::bytes::bits;
use crate::chess::{Color, Move, PackedMove, Position};

/// The positions in a stretch. A set of them is a word, with a bit for each lane.
pub const LANES: usize = 64;

/// The room for a stretch. A position is worked out only when it is asked for.
pub struct Stretch {
    /// The half-moves before its first lane.
    first: usize,
    length: usize,
    /// One from which that lane can be reached. This and `positions` are as the game was played.
    base: Spot,
    positions: [Position; LANES],
    /// How many of those are there.
    played: usize,
    mirrors: [Position; LANES],
    mirrored: u64,
}

impl Default for Stretch {
    fn default() -> Stretch {
        let (base, positions) = (Spot::start(Position::START), [Position::START; LANES]);
        Stretch { first: 0, length: 0, base, positions, played: 0, mirrors: positions, mirrored: 0 }
    }
}

/// A stretch of a game that is in view.
pub struct Lookahead<'a> {
    cursor: &'a mut Cursor,
    stretch: &'a mut Stretch,
}

/// A place in a line, known only by its moves.
#[derive(Clone, Copy)]
pub struct LinePlace<'a> {
    line: &'a [PackedMove],
    pub ply: usize,
    /// The side to move after an even number of half-moves.
    opener: Color,
    is_mirrored: bool,
    /// Whether more moves may come than those that have been read.
    pub is_open: bool,
}

impl LinePlace<'_> {
    #[inline(always)]
    pub fn turn(self) -> Color {
        self.opener ^ (self.ply % 2 == 1)
    }

    /// The move that is so far ahead, or with -1 the one that led here, and who plays it.
    #[inline(always)]
    pub fn move_at(self, ahead: isize) -> Option<(Move, Color)> {
        let m = Move::from(*self.line.get(self.ply.wrapping_add_signed(ahead))?);
        Some((if self.is_mirrored { m.mirrored() } else { m }, self.turn() ^ (ahead % 2 != 0)))
    }
}

impl View {
    /// `None` unless it is a streamed game that is being walked.
    #[inline]
    pub fn lookahead<'a>(&'a mut self, stretch: &'a mut Stretch) -> Option<Lookahead<'a>> {
        let View::Cursor(cursor) = self else { return None };
        Some(Lookahead { cursor: Shared::make_mut(cursor), stretch })
    }
}

impl Lookahead<'_> {
    /// Takes the stretch that starts where the view stands.
    pub fn start(&mut self) -> Result<()> {
        self.stretch.base = self.cursor.here;
        if self.cursor.is_mirrored {
            self.stretch.base.mirror();
        }
        self.read_from(self.cursor.here.ply as usize)
    }

    /// The same for the one that starts at the last lane of this.
    pub fn advance(&mut self) -> Result<()> {
        if let Some(last) = self.stretch.played.checked_sub(1) {
            self.stretch.base = self.spot(last);
        }
        self.read_from(self.stretch.first + LANES - 1)
    }

    fn read_from(&mut self, first: usize) -> Result<()> {
        (self.stretch.first, self.stretch.played, self.stretch.mirrored) = (first, 0, 0);
        self.cursor.read_up_to(first + LANES - 1)?;
        self.stretch.length = LANES.min(self.cursor.moves().len() + 1 - first);
        Ok(())
    }

    /// Whether another stretch follows.
    #[inline]
    pub fn goes_on(&self) -> bool {
        self.stretch.length == LANES
    }

    /// The half-moves before each of its lanes. One that the next stretch starts with is left to
    /// that, which knows the move after it.
    #[inline]
    pub fn plies(&self) -> std::ops::Range<usize> {
        self.stretch.first..self.stretch.first + self.stretch.length.min(LANES - 1)
    }

    /// Works out the positions of so many lanes, which are more than have been.
    fn play(&mut self, lanes: usize) {
        let (Stretch { first, base, positions, played, .. }, line) =
            (&mut *self.stretch, self.cursor.moves());
        if *played == 0 {
            base.play_all(&line[base.ply as usize..*first]);
            (positions[0], *played) = (base.position, 1);
        }
        let last = positions[*played - 1];
        last.play_into(&line[*first + *played - 1..], &mut positions[*played..lanes]);
        *played = lanes;
    }

    /// Only those of the `wanted` lanes are sure to be there.
    #[inline]
    pub fn positions(&mut self, wanted: u64, is_mirrored: bool) -> &[Position; LANES] {
        let lanes = LANES - wanted.leading_zeros() as usize;
        if lanes > self.stretch.played {
            self.play(lanes);
        }
        let Stretch { positions, mirrors, mirrored, .. } = &mut *self.stretch;
        if is_mirrored == self.cursor.is_mirrored {
            return positions;
        }
        bits(wanted & !*mirrored).for_each(|lane| mirrors[lane] = positions[lane].mirrored());
        *mirrored |= wanted;
        mirrors
    }

    /// The place of each lane.
    #[inline(always)]
    pub fn places<'s>(&'s self, is_mirrored: bool) -> impl Fn(usize) -> LinePlace<'s> {
        let (Stretch { first, base, .. }, line) = (&*self.stretch, self.cursor.moves());
        let (is_mirrored, is_open) =
            (is_mirrored != self.cursor.is_mirrored, self.cursor.is_open());
        let (first, opener) = (*first, base.position.turn() ^ (base.ply % 2 == 1) ^ is_mirrored);
        #[inline(always)]
        move |lane| LinePlace { line, ply: first + lane, opener, is_mirrored, is_open }
    }

    fn spot(&mut self, lane: usize) -> Spot {
        let (ply, line) = (self.stretch.first + lane, self.cursor.moves());
        if lane >= self.stretch.played {
            let mut spot = self.stretch.base;
            spot.play_all(&line[spot.ply as usize..ply]);
            return spot;
        }
        let last_move = line.get(ply.wrapping_sub(1)).map(|&packed| packed.into());
        let mut spot = Spot { position: self.stretch.positions[lane], last_move, ply: ply as u32 };
        spot.position.mend();
        spot
    }

    /// Moves the view to a lane.
    #[inline]
    pub fn go_to(&mut self, lane: usize) {
        self.cursor.here = self.spot(lane);
        if self.cursor.is_mirrored {
            self.cursor.here.mirror();
        }
    }

    /// Moves the view to the end of the last stretch, if a fault is to be seen there.
    #[inline]
    pub fn finish(&mut self) {
        if self.cursor.is_faulty() {
            self.go_to(self.stretch.length - 1);
        }
    }
}
