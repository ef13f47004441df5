//! How a command gives its answers for many positions at once, as plain words and not as values.

use std::sync::Arc;

use shakmaty::ByColor;

use super::lanes::{Lanes, ManOn, Meaning, Plain};
use crate::base::bytes::bits;
use crate::chess::{Bitboard, Board, Color, Mobility, Move, PackedMove, Piece, Role};
use crate::game::{LANES, LinePlace, Lookahead};

/// One use of a kernel.
pub struct Batch<'a, 'g> {
    pub ahead: &'a mut Lookahead<'g>,
    pub is_mirrored: bool,
    /// The lanes to fill.
    pub wanted: u64,
    /// The command's arguments that are squares. All squares stand for one that is left out.
    pub squares: [&'a Lanes; 2],
    pub out: &'a mut Lanes,
}

impl Batch<'_, '_> {
    #[inline(never)]
    fn mobilities(&mut self) -> Lanes {
        let (turn, privileges) = (self.ahead.turns(self.is_mirrored), self.ahead.privileges());
        let (boards, [from, to]) = (self.ahead.boards(self.is_mirrored), self.squares);
        let mut counts = Lanes([0; LANES]);
        counts.fill::<true>(
            self.wanted,
            #[inline(always)]
            |lane| {
                boards
                    .get(lane)
                    .mobility(
                        turn(lane),
                        [Bitboard(from.0[lane]), Bitboard(to.0[lane])],
                        privileges(lane),
                    )
                    .0
            },
        );
        counts
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seen {
    AllMen,
    /// Of the side to move.
    Enemies,
}

/// It must agree with the command's body, and so is for those that cannot fail.
#[derive(Clone)]
pub struct Kernel {
    pub meaning: Meaning,
    /// Roughly how long a position takes, with the playing up to it. A look at a move takes 1.
    pub cost: usize,
    pub run: Arc<dyn Fn(Batch) + Send + Sync>,
    /// For a truth: others that must hold as well.
    pub conjuncts: Vec<Kernel>,
    /// For squares: whether these are not the answer itself, but those to keep of what the command
    /// gives for its squares alone. Calls that differ in the rest then share that work.
    pub narrows: bool,
    /// For one that is given just one set. From squares, or from a bit for each choice, it gives
    /// every square for which this one answers with any of those.
    pub converse: Option<Box<Kernel>>,
}

impl Kernel {
    fn new<T: Plain>(cost: usize, run: impl Fn(Batch) + Send + Sync + 'static) -> Kernel {
        Kernel {
            meaning: T::meaning(),
            cost,
            run: Arc::new(run),
            conjuncts: Vec::new(),
            narrows: false,
            converse: None,
        }
    }

    /// For one that goes by the board, the side to move and the squares that it is given.
    pub fn of_squares<T: Plain>(
        answer: impl Fn(&Board, Color, [Bitboard; 2]) -> T + Send + Sync + 'static,
    ) -> Kernel {
        Kernel::of_boards::<false, T>(4, answer)
    }

    /// The same for one that takes no branch and no table, and so is done for several at once.
    pub fn of_sets<T: Plain>(
        answer: impl Fn(&Board, Color, [Bitboard; 2]) -> T + Send + Sync + 'static,
    ) -> Kernel {
        Kernel::of_boards::<true, T>(3, answer)
    }

    /// For the man on a square.
    pub fn of_man(seen: Seen) -> Kernel {
        let hidden = u64::from(seen == Seen::Enemies).wrapping_neg();
        let seen = move |board: &Board, turn: Color| !(board.chosen_side(turn) & hidden);
        let converse = Kernel::of_sets(
            #[inline(always)]
            move |board, turn, [choices, _]| ManOn::squares(board, seen(board, turn), choices.0),
        );
        Kernel::of_sets(
            #[inline(always)]
            move |board, turn, [on, _]| ManOn(*board, on & seen(board, turn)),
        )
        .with_converse(converse)
    }

    /// For one that goes by where the men of these colours stand who have this role, or any.
    pub fn of_men<T: Plain>(
        role: Option<Role>,
        colours: ByColor<bool>,
        answer: impl Fn(Bitboard) -> T + Send + Sync + 'static,
    ) -> Kernel {
        // Each set is masked, since to choose among them would be a branch.
        let mask = |is_wanted: bool| u64::from(is_wanted).wrapping_neg();
        let (any_role, sides) = (mask(role.is_none()), colours.map(mask));
        Kernel::new::<T>(2, move |Batch { ahead, is_mirrored, out, .. }| {
            let boards = ahead.boards(is_mirrored);
            let men = boards.role(role.unwrap_or(Role::King));
            let (white, black) = (boards.side(Color::White), boards.side(Color::Black));
            out.fill_all(
                #[inline(always)]
                |lane| {
                    let own = white[lane] & sides.white | black[lane] & sides.black;
                    answer(Bitboard((men[lane] | any_role) & own)).word()
                },
            )
        })
    }

    fn of_boards<const IS_DENSE: bool, T: Plain>(
        cost: usize,
        answer: impl Fn(&Board, Color, [Bitboard; 2]) -> T + Send + Sync + 'static,
    ) -> Kernel {
        Kernel::new::<T>(cost, move |Batch { ahead, is_mirrored, wanted, squares: [a, b], out }| {
            let turn = ahead.turns(is_mirrored);
            let boards = ahead.boards(is_mirrored);
            out.fill::<IS_DENSE>(
                wanted,
                #[inline(always)]
                |lane| {
                    let squares = [Bitboard(a.0[lane]), Bitboard(b.0[lane])];
                    answer(&boards.get(lane), turn(lane), squares).word()
                },
            )
        })
    }

    pub fn of_board<T: Plain>(answer: impl Fn(&Board) -> T + Send + Sync + 'static) -> Kernel {
        Kernel::of_squares(
            #[inline(always)]
            move |board, _, _| answer(board),
        )
    }

    /// For one that goes by the legal moves from the first squares to the second, and never
    /// changes back as they grow in number.
    pub fn of_mobility<T: Plain>(answer: impl Fn(Mobility) -> T + Send + Sync + 'static) -> Kernel {
        Kernel::new::<T>(20, move |mut batch| {
            let (counts, answer) = (batch.mobilities(), |own| answer(own).word());
            let (Batch { ahead, is_mirrored, wanted, squares, out }, mut unsure) = (batch, 0);
            for lane in bits(wanted) {
                out.0[lane] = answer(Mobility(counts.0[lane]));
                unsure |= u64::from(Mobility(counts.0[lane]).may_mislead(answer)) << lane;
            }
            if unsure != 0 {
                ahead.each_position(unsure, is_mirrored, |lane, position| {
                    let ends = squares.map(|own| Bitboard(own.0[lane]));
                    out.0[lane] = answer(Mobility(counts.0[lane]).completed(position, ends))
                })
            }
        })
    }

    /// False unless the side to move may be able to take en passant.
    pub fn of_en_passant() -> Kernel {
        Kernel::new::<bool>(3, |Batch { ahead, is_mirrored, wanted, out, .. }| {
            let (turn, privileges) = (ahead.turns(is_mirrored), ahead.privileges());
            let boards = ahead.boards(is_mirrored);
            out.fill::<true>(
                wanted,
                #[inline(always)]
                |lane| boards.get(lane).passers_by(turn(lane), privileges(lane)).any().into(),
            )
        })
        .meaning(Meaning::Possibility)
    }

    /// For one that needs no move played.
    pub fn of_line<T: Plain>(answer: impl Fn(LinePlace) -> T + Send + Sync + 'static) -> Kernel {
        Kernel::of_places::<false, T>(answer)
    }

    /// The same for one that looks at no move either.
    pub fn of_ply<T: Plain>(answer: impl Fn(LinePlace) -> T + Send + Sync + 'static) -> Kernel {
        Kernel::of_places::<true, T>(answer)
    }

    fn of_places<const IS_DENSE: bool, T: Plain>(
        answer: impl Fn(LinePlace) -> T + Send + Sync + 'static,
    ) -> Kernel {
        Kernel::new::<T>(1, move |Batch { ahead, is_mirrored, wanted, out, .. }| {
            let place = ahead.places(is_mirrored);
            out.fill::<IS_DENSE>(
                wanted,
                #[inline(always)]
                |lane| answer(place(lane)).word(),
            )
        })
    }

    /// For one of the men of the move that is so far ahead, which is looked up by its shape.
    pub fn of_shape(ahead: isize, man: fn(Move, Color) -> Option<Piece>) -> Kernel {
        let of_side = |colour| -> [_; PackedMove::SHAPES] {
            std::array::from_fn(|shape| {
                man(PackedMove::of_shape(shape).into(), colour).word() as u8
            })
        };
        let words = ByColor::new_with(of_side);
        Kernel::new::<Option<Piece>>(1, move |Batch { ahead: line, is_mirrored, out, .. }| {
            let first = line.places(is_mirrored)(0).turn() ^ (ahead % 2 != 0);
            let ((moves, _), words) = (line.moves(ahead), [&words[first], &words[!first]]);
            for (out, moves) in out.0.as_chunks_mut().0.iter_mut().zip(moves.as_chunks().0) {
                let [own, reply]: [PackedMove; 2] = *moves;
                *out = [words[0][own.shape()].into(), words[1][reply.shape()].into()];
            }
        })
    }

    /// For the move that is so far ahead in the line.
    pub fn of_move(ahead: isize) -> Kernel {
        Kernel::of_ply(move |place| place.move_at(ahead).is_some()).meaning(Meaning::Move(ahead))
    }

    /// For one that is false unless that move is unknown or goes to one of the `targets`, which are
    /// their own mirror.
    pub fn only_to(self, ahead: isize, targets: Bitboard) -> Kernel {
        let inner = self.run;
        let run = move |batch: Batch| {
            let wanted = batch.wanted & batch.ahead.moving_to(ahead, targets);
            let old = *batch.out;
            batch.out.fill::<true>(batch.wanted, |lane| {
                old.0[lane] & (batch.wanted >> lane & 1).wrapping_sub(1)
            });
            if wanted != 0 {
                inner(Batch { wanted, ..batch })
            }
        };
        Kernel { run: Arc::new(run), ..self }
    }

    pub fn meaning(self, meaning: Meaning) -> Kernel {
        Kernel { meaning, ..self }
    }

    pub fn with_converse(self, converse: Kernel) -> Kernel {
        Kernel { converse: Some(converse.into()), ..self }
    }

    pub fn costing(self, cost: usize) -> Kernel {
        Kernel { cost, ..self }
    }
}
