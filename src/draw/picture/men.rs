//! The artwork of the six men, each in a square of 100 units.

use super::outline::Primitive::{self, Circle, Path};
use super::outline::{Outline, Paint};
use crate::chess::{Piece, Role};
use crate::draw::colour::Rgb;

struct Artwork {
    /// From the back to the front, in the man's colour with a black edge.
    parts: &'static [Primitive],
    /// Lines in the opposite colour.
    carving: &'static [Primitive],
    /// Where parts meet. On a black man their edges would not show.
    seams: &'static str,
}

const PLINTH: Primitive =
    Path("M22 89 L78 89 L78 85 C78 81 75 79 71 79 L29 79 C25 79 22 81 22 85 Z");
const BAND: Primitive = Path("M30 69 L70 69 C73 72 73 76 71 79 L29 79 C27 76 27 72 30 69 Z");
const BAND_SEAMS: &str = "M33 69 L67 69 M32 79 L68 79";

const PAWN: Artwork = Artwork {
    parts: &[
        Path("M43 50 C43 63 40 72 33 79 L67 79 C60 72 57 63 57 50 Z"),
        Circle((50, 33), 13),
        Path("M39 44 L61 44 C66 44 66 52 61 52 L39 52 C34 52 34 44 39 44 Z"),
        Path("M27 89 L73 89 L73 85 C73 81 70 79 66 79 L34 79 C30 79 27 81 27 85 Z"),
    ],
    carving: &[],
    seams: "M37 79 L63 79",
};

const KNIGHT: Artwork = Artwork {
    parts: &[
        Path(
            "M30 79 C30 66 45 62 48 48 C44 52 39 53 35 55 C32 58 30 63 25 62 C20 61 14 57 14 52 \
             C14 47 22 40 25 32 C27 27 30 24 34 22 L33 11 L43 19 L48 10 L53 20 C73 24 79 50 74 79 Z",
        ),
        PLINTH,
    ],
    carving: &[Circle((35, 34), 1), Path("M21 52 L22 50 M55 29 C65 35 69 52 67 70")],
    seams: "M33 79 L70 79",
};

const BISHOP: Artwork = Artwork {
    parts: &[
        Path("M41 68 C41 73 38 77 33 79 L67 79 C62 77 59 73 59 68 Z"),
        Path(
            "M50 19 C39 27 31 37 31 47 C31 54 35 59 39 62 L61 62 C65 59 69 54 69 47 C69 37 61 27 50 19 Z",
        ),
        Circle((50, 14), 5),
        Path("M37 61 L63 61 C68 61 68 69 63 69 L37 69 C32 69 32 61 37 61 Z"),
        PLINTH,
    ],
    carving: &[Path("M58 32 L49 46")],
    seams: "M41 61 L59 61 M35 79 L65 79",
};

const ROOK: Artwork = Artwork {
    parts: &[
        Path("M35 39 L65 39 L67 70 L33 70 Z"),
        Path(
            "M26 16 L37 16 L37 24 L44 24 L44 16 L56 16 L56 24 L63 24 L63 16 L74 16 L74 32 L65 40 L35 40 L26 32 Z",
        ),
        Path("M33 69 L67 69 L72 79 L28 79 Z"),
        PLINTH,
    ],
    carving: &[],
    seams: "M38 40 L62 40 M36 69 L64 69 M32 79 L68 79",
};

const QUEEN: Artwork = Artwork {
    parts: &[
        Path("M30 69 L14 33 L33 52 L31 22 L44 49 L50 17 L56 49 L69 22 L67 52 L86 33 L70 69 Z"),
        Circle((13, 30), 5),
        Circle((30, 19), 5),
        Circle((50, 14), 5),
        Circle((70, 19), 5),
        Circle((87, 30), 5),
        BAND,
        PLINTH,
    ],
    carving: &[],
    seams: BAND_SEAMS,
};

const KING: Artwork = Artwork {
    parts: &[
        Path("M47 7 L53 7 L53 13 L60 13 L60 19 L53 19 L53 30 L47 30 L47 19 L40 19 L40 13 L47 13 Z"),
        Path("M50 27 C42 27 39 34 42 42 L50 58 L58 42 C61 34 58 27 50 27 Z"),
        Path(
            "M30 69 C28 61 14 57 14 45 C14 31 39 28 50 50 C61 28 86 31 86 45 C86 57 72 61 70 69 Z",
        ),
        BAND,
        PLINTH,
    ],
    carving: &[Path("M50 51 L50 68")],
    seams: "M33 69 L67 69 M32 79 L68 79 M39 39 C44 42 48 46 50 51 C52 46 56 42 61 39",
};

pub fn outlines(man: Piece) -> Vec<Outline> {
    const LINE: i32 = 3;
    let artwork = match man.role {
        Role::Pawn => PAWN,
        Role::Knight => KNIGHT,
        Role::Bishop => BISHOP,
        Role::Rook => ROOK,
        Role::Queen => QUEEN,
        Role::King => KING,
    };
    let body = Paint::fill(man.color.fold_wb(Rgb::WHITE, Rgb::CHARCOAL)).edged(Rgb::BLACK, LINE);
    let contrast = man.color.fold_wb(Rgb::BLACK, Rgb::hex(0xdcdcdc));
    let parts = artwork.parts.iter().map(|part| Outline::Painted(part.clone(), body));
    let carving = artwork.carving.iter().map(|line| line.stroked(contrast, LINE));
    let seams = man.color.is_black().then(|| Path(artwork.seams).stroked(contrast, LINE - 1));
    parts.chain(carving).chain(seams).collect()
}
