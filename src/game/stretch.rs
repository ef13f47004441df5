//! The next positions of a streamed game, side by side, so that a test can be put to all at once.

use triomphe::Arc as Shared;

use super::View;
use super::cursor::Cursor;
use crate::base::Result;
use crate::base::bytes::bits;
use crate::base::vector::vectorized;
use crate::chess::{Bitboard, Board, Boards, Color, Move, PackedMove, Position, Privileges, Role};

/// The positions in a stretch. A set of them is a word, with a bit for each lane.
pub const LANES: usize = Boards::COUNT;

/// The room for a stretch. Its boards are worked out only when one is asked for.
pub struct Stretch {
    /// As the game was played, and mirrored.
    boards: Boards,
    mirrors: Boards,
    is_played: bool,
    is_mirrored: bool,
    /// That of the first lane, if the last stretch has left it.
    opening: Option<Board>,
    /// The half-moves before its first lane.
    first: usize,
    length: usize,
}

impl Default for Stretch {
    fn default() -> Stretch {
        Stretch {
            boards: Boards::EMPTY,
            mirrors: Boards::EMPTY,
            is_played: false,
            is_mirrored: false,
            opening: None,
            first: 0,
            length: 0,
        }
    }
}

/// A stretch of a game that is in view. Nothing is asked of the lanes that the view has passed.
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
        let m = *self.line.get(self.ply.wrapping_add_signed(ahead))?;
        let shown = if self.is_mirrored { m.mirrored() } else { m };
        Some((shown.into(), self.turn() ^ (ahead % 2 != 0)))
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
        self.stretch.opening = None;
        self.read_from(self.cursor.here.ply as usize)
    }

    /// The same for the one that starts at the last lane of this.
    pub fn advance(&mut self) -> Result<()> {
        self.stretch.opening = self.stretch.is_played.then(|| self.stretch.boards.get(LANES - 1));
        self.read_from(self.stretch.first + LANES - 1)
    }

    fn read_from(&mut self, first: usize) -> Result<()> {
        (self.stretch.first, self.stretch.is_played, self.stretch.is_mirrored) =
            (first, false, false);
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

    #[inline(never)]
    fn play(&mut self) {
        let (lane, board) = match self.stretch.opening {
            Some(board) => (0, board),
            None => {
                self.go_to(0);
                let (here, is_mirrored) = (&self.cursor.here, self.cursor.is_mirrored);
                let (lane, board) = (here.ply as usize - self.stretch.first, here.position.board());
                (lane, if is_mirrored { board.mirrored() } else { *board })
            }
        };
        let turn = self.places(self.cursor.is_mirrored)(lane).turn();
        self.stretch.boards.play(
            lane,
            &board,
            turn,
            &self.cursor.moves()[self.stretch.first + lane..],
        );
        self.stretch.is_played = true;
    }

    #[inline(always)]
    pub fn boards(&mut self, is_mirrored: bool) -> &Boards {
        if !self.stretch.is_played {
            self.play();
        }
        let Stretch { boards, mirrors, is_mirrored: has_mirrors, .. } = &mut *self.stretch;
        if is_mirrored == self.cursor.is_mirrored {
            return boards;
        }
        if !std::mem::replace(has_mirrors, true) {
            vectorized(
                #[inline(always)]
                || mirrors.mirror(boards),
            );
        }
        mirrors
    }

    /// Visits the `wanted` lanes with their whole positions, which take longer to come by.
    #[inline(always)]
    pub fn each_position(
        &mut self,
        wanted: u64,
        is_mirrored: bool,
        mut visit: impl FnMut(usize, &Position),
    ) {
        self.go_to(0);
        let (mut spot, is_mirrored) = (self.cursor.here, is_mirrored != self.cursor.is_mirrored);
        if self.cursor.is_mirrored {
            spot.mirror();
        }
        let (line, mut done) =
            (&self.cursor.moves()[self.stretch.first..], spot.ply as usize - self.stretch.first);
        for lane in bits(wanted) {
            line[done..lane].iter().for_each(
                #[inline(always)]
                |&packed| spot.position.play(packed.into()),
            );
            spot.position.mend();
            let mirror = is_mirrored.then(|| spot.position.mirrored());
            visit(lane, mirror.as_ref().unwrap_or(&spot.position));
            done = lane;
        }
    }

    /// For each lane the move that is so far ahead, as it was played, and the lanes that have one.
    /// The others get [`PackedMove::NONE`], which reads as a pass by no man.
    #[inline(always)]
    pub fn moves(&self, ahead: isize) -> ([PackedMove; LANES], u64) {
        let first = self.stretch.first as isize + ahead;
        let line = self.cursor.moves().get(first.max(0) as usize..).unwrap_or_default();
        let (mut moves, before) = ([PackedMove::NONE; LANES], first.min(0).unsigned_abs());
        let known = line.len().min(LANES - before);
        moves[before..][..known].copy_from_slice(&line[..known]);
        (moves, !u64::MAX.unbounded_shl(known as u32) << before)
    }

    /// No fewer lanes than those in which the move so far ahead goes to one of these squares, or is
    /// not known. The squares are their own mirror.
    #[inline]
    pub fn moving_to(&self, ahead: isize, targets: Bitboard) -> u64 {
        let (moves, known) = self.moves(ahead);
        vectorized(
            #[inline(always)]
            || {
                (0..LANES).fold(!known, |lanes, lane| {
                    lanes | u64::from(moves[lane].target().intersects(targets)) << lane
                })
            },
        )
    }

    /// What the board of each lane does not show. It holds in the mirror too.
    #[inline(always)]
    pub fn privileges(&self) -> impl Fn(usize) -> Privileges + use<> {
        let (position, (moves, _)) = (&self.cursor.here.position, self.moves(-1));
        let rooks = position.castling();
        let men = if rooks.any() { rooks | position.board().role(Role::King) } else { rooks };
        let unmoved = men | men.flip_vertical();
        #[inline(always)]
        move |lane| {
            let (last, is_known) = (moves[lane], moves[lane] != PackedMove::NONE);
            let either_way = last.target() | last.target().flip_vertical();
            Privileges { unmoved, arrived: if is_known { either_way } else { Bitboard::FULL } }
        }
    }

    /// The side to move in each lane.
    #[inline(always)]
    pub fn turns(&self, is_mirrored: bool) -> impl Fn(usize) -> Color + use<> {
        let first = self.places(is_mirrored)(0).turn();
        #[inline(always)]
        move |lane| first ^ (lane % 2 == 1)
    }

    /// The place of each lane.
    #[inline(always)]
    pub fn places<'s>(&'s self, is_mirrored: bool) -> impl Fn(usize) -> LinePlace<'s> {
        let (here, first, line) = (&self.cursor.here, self.stretch.first, self.cursor.moves());
        let opener = here.position.turn() ^ (here.ply % 2 == 1) ^ is_mirrored;
        let (is_mirrored, is_open) =
            (is_mirrored != self.cursor.is_mirrored, self.cursor.is_open());
        #[inline(always)]
        move |lane| LinePlace { line, ply: first + lane, opener, is_mirrored, is_open }
    }

    /// Moves the view on to a lane.
    #[inline]
    pub fn go_to(&mut self, lane: usize) {
        self.cursor.go_on_to(self.stretch.first + lane);
    }

    /// Moves the view to the end of the last stretch, if a fault is to be seen there.
    #[inline]
    pub fn finish(&mut self) {
        if self.cursor.is_faulty() {
            self.go_to(self.stretch.length - 1);
        }
    }
}
