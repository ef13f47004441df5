//! Where squares and arrows lie on a board seen from one side, measured in squares.

use crate::chess::{Color, Square};

/// The column and row of a square, counted from the top left.
pub fn place(square: Square, below: Color) -> (usize, usize) {
    let seen = below.fold_wb(square.flip_vertical(), square.flip_horizontal());
    (seen.file().to_usize(), seen.rank().to_usize())
}

/// The square in a column and row from 0 to 7.
pub fn square_at(column: usize, row: usize, below: Color) -> Square {
    let seen = Square::ALL[row * 8 + column];
    below.fold_wb(seen.flip_vertical(), seen.flip_horizontal())
}

/// The corners of an arrow. It starts clear of the man that it leaves, its head juts out by `barb`
/// on either side of its middle, and it ends `gap` short of the middle of its target.
pub fn arrow(from: Square, to: Square, below: Color, barb: f32, gap: f32) -> [(f32, f32); 7] {
    const TAIL: f32 = 0.32;
    const SHAFT: f32 = 0.09;
    const HEAD: f32 = 0.42;
    let centre = |(column, row)| (column as f32 + 0.5, row as f32 + 0.5);
    let [(x, y), (to_x, to_y)] = [from, to].map(|square| centre(place(square, below)));
    let length = (to_x - x).hypot(to_y - y);
    let (dx, dy) = ((to_x - x) / length, (to_y - y) / length);
    let tip = length - gap;
    let neck = (tip - HEAD).max(TAIL);
    [
        (TAIL, SHAFT),
        (neck, SHAFT),
        (neck, barb),
        (tip, 0.0),
        (neck, -barb),
        (neck, -SHAFT),
        (TAIL, -SHAFT),
    ]
    .map(|(along, across)| (x + along * dx - across * dy, y + along * dy + across * dx))
}
