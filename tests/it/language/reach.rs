//! The reach commands. The mathematics has tests of its own.

use super::{prints, refuses};

#[test]
fn a_piece_is_a_letter_a_name_betza_or_steps() {
    prints(&[
        ("print reach k 5, reach b 10, reach p 20, reach n 2, reach K 0", "121 221 21 41 1"),
        ("print reach Camel 3, reach F 10, reach F2 1, reach [[1, 2], [-2, 1]] 3", "109 221 9 10"),
        ("reach k 10^18", "possible locations: 4000000000000000004000000000000000001"),
        (
            "reach rook 1; reach queen 0",
            "possible locations: infinitely many / possible locations: 1",
        ),
        ("reach knight", "14N² − 6N + 5, for N ≥ 4"),
        ("print distance knight 7 7, distance b 1 0, distance k -3 2", "6 none 3"),
    ]);
}

#[test]
fn a_square_is_counted_on_the_real_board() {
    prints(&[
        ("print reach g1 1, reach a1 5, reach e2 1", "3 1 3"),
        ("clear; put R a1; print reach a1 1, reach a1 10^30", "15 64"),
    ]);
}

#[test]
fn what_cannot_be_counted_is_refused() {
    refuses(&[
        ("reach B 2", "`brigadier` (or `b`), or `bishop`"),
        ("reach knigt 2", "did you mean `knight`?"),
        ("reach k -1", "cannot be negative"),
        ("reach k 1.5", "expected a whole number"),
        ("reach e4 2", "there is no man on e4"),
        ("reach [1, 2] 2", "a step of two numbers"),
        ("reach [[1000, 1]] 2", "too long"),
        ("print (reach rook 1) + 1", "infinitely many"),
        ("show reach k 101", "more than 201 squares"),
    ]);
}
