//! Men and numbers as pixels, for squares that would dwarf a character.

use super::canvas::{Canvas, CellGrid};
use crate::chess::Piece;
use crate::draw::colour::Rgb;

/// The six men in the order of their roles, each as wide as it is high.
#[rustfmt::skip]
const SETS: [&[&str]; 4] = [
    &[
        "....... ...#.#. ...#... ....... #..#..# ...#...",
        "...#... ..####. ..##... .#.#.#. #..#..# ..###..",
        "..###.. .#.#### .###.#. .#####. ##.#.## ...#...",
        "..###.. ####### .#####. ..###.. .#####. ###.###",
        "...#... ##..### ..###.. ..###.. .#####. #######",
        "..###.. ...###. ...#... .#####. ..###.. .#####.",
        ".#####. .###### .#####. .#####. .#####. .#####.",
    ],
    &[
        "......... ....#.#.. ....#.... ......... ..#...#.. ....#....",
        "....#.... ...####.. ...##.... .#.###.#. ..#...#.. ...###...",
        "...###... ..######. ..###.#.. .#######. #.##.##.# ....#....",
        "...###... .##.##### ..##.##.. .#######. #.##.##.# .##.#.##.",
        "....#.... ######### ..#####.. ..#####.. ######### #########",
        "...###... ###..#### ...###... ..#####.. .#######. ##.###.##",
        "...###... ....##### ....#.... ..#####.. ..#####.. .#######.",
        "..#####.. ...#####. ..#####.. .#######. ..#####.. ..#####..",
        "..#####.. ..####### .###.###. .#######. .#######. .#######.",
    ],
    &[
        "........... .....#.#... .....#..... ........... ...#...#... .....#.....",
        "........... ....####... ....###.... .##.###.##. ...#...#... ....###....",
        "....###.... ...######.. ...###..... .##.###.##. #..##.##..# .....#.....",
        "...#####... ..##.#####. ..####.##.. .#########. #..##.##..# .###.#.###.",
        "...#####... .#########. ..###.###.. ..#######.. ##.##.##.## ###########",
        "....###.... ########### ..#######.. ...#####... .#########. ##..###..##",
        "...#####... ####..##### ...#####... ...#####... .#########. ##..###..##",
        "....###.... .#...###### ....###.... ...#####... ..#######.. .#########.",
        "....###.... ....####### ...#####... ..#######.. ...#####... ..#######..",
        "...#####... ...#######. ....###.... .#########. ..#######.. ..#######..",
        "..#######.. ..######### .#########. .#########. .#########. .#########.",
    ],
    &[
        "............. ......#.#.... ......#...... ............. ....#...#.... ......#......",
        "............. .....####.... .....###..... ..##.###.##.. ....#...#.... .....###.....",
        ".....###..... ....#######.. ....####..... ..##.###.##.. #...##.##...# ......#......",
        "....#####.... ...#########. ...####..#... ..#########.. #...##.##...# ..##..#..##..",
        "....#####.... ..###.######. ...####.##... ..#########.. ##..##.##..## .###########.",
        ".....###..... .############ ...###.###... ...#######... .##.#####.##. ###..###..###",
        "...#######... ############# ...#######... ....#####.... .###########. ##...###...##",
        ".....###..... #####..###### ....#####.... ....#####.... .###########. ###..###..###",
        ".....###..... .##...####### .....###..... ....#####.... ..#########.. .###########.",
        "....#####.... .....######## ....#####.... ...#######... ...#######... ..#########..",
        "...#######... ....########. .....###..... ...#######... ...#######... ...#######...",
        "..#########.. ...#########. ..#########.. ..#########.. ..#########.. ..#########..",
        "..#########.. ..########### .###########. .###########. .###########. ..#########..",
    ],
];

#[rustfmt::skip]
const DIGITS: &[&str] = &[
    "### .#. ### ### #.# ### ### ### ### ###",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
    "#.# .#. ### ### ### ### ### ..# ### ###",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#",
    "### ### ### ### ..# ### ### ..# ### ###",
];

/// A set of men, and how many times it is magnified.
#[derive(Clone, Copy)]
pub struct Sprites {
    set: &'static [&'static str],
    scale: usize,
    side: usize,
}

impl Sprites {
    /// The largest men that stand clear of each other on squares of this side.
    pub fn fitting(side: usize) -> Option<Sprites> {
        let room = if side > 10 { side - 2 } else { side.saturating_sub(1) };
        let sets = SETS.into_iter().map(|set| Sprites { set, scale: room / set.len(), side });
        // The coarse sets are only for want of room.
        sets.filter(|sprites| sprites.scale == 1 || sprites.scale > 1 && sprites.set.len() > 7)
            .max_by_key(|sprites| sprites.size())
    }

    fn size(self) -> usize {
        self.set.len() * self.scale
    }

    /// Draws a man in the square with this top left corner. A white one has a dark outline.
    pub fn draw(self, canvas: &mut Canvas, (left, top): (usize, usize), man: Piece) {
        let spare = self.side - self.size();
        let (x, y) = (left + spare.div_ceil(2), top + spare / 2);
        let mut draw = |corner, colour| {
            stamp(canvas, self.set, man.role as usize - 1, corner, self.scale, colour)
        };
        if man.color.is_white() {
            for corner in [(x - 1, y), (x + 1, y), (x, y.saturating_sub(1)), (x, y + 1)] {
                draw(corner, Rgb::CHARCOAL);
            }
        }
        draw((x, y), man.color.fold_wb(Rgb::WHITE, Rgb::BLACK));
    }
}

/// Puts a number in the middle of a square: in pixels if there is room, or else in characters.
pub fn number(canvas: &mut Canvas, grid: CellGrid, place: (usize, usize), digits: &str) {
    let (side, length) = (grid.square.0, digits.len());
    let (width, height) = ((4 * length).saturating_sub(1), DIGITS.len());
    let scale = side.saturating_sub(2) / width.max(height + 1);
    if scale == 0 {
        return canvas.write(grid.middle(place, length), digits, Rgb::BLACK);
    }
    let (left, top) = grid.corner(place);
    let (left, top) = (left + (side - width * scale) / 2, top + (side - height * scale) / 2);
    for (x, digit) in (left..).step_by(4 * scale).zip(digits.bytes()) {
        stamp(canvas, DIGITS, usize::from(digit - b'0'), (x, top), scale, Rgb::BLACK);
    }
}

/// Draws one of the pictures that stand side by side in `rows`.
fn stamp(
    canvas: &mut Canvas,
    rows: &[&str],
    which: usize,
    (left, top): (usize, usize),
    scale: usize,
    colour: Rgb,
) {
    for (y, row) in rows.iter().enumerate() {
        for (x, _) in row.split(' ').nth(which).unwrap_or_default().match_indices('#') {
            canvas.fill((left + x * scale, top + y * scale), (scale, scale), colour);
        }
    }
}
