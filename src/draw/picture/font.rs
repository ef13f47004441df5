//! The built-in typeface, DejaVu Sans: it measures all text, and draws it in PNG and GIF.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is sound"));

/// How far a character moves the pen, in ems. One that the font lacks is given a whole em, which
/// is what a browser's own font is likely to need.
fn advance(sign: char) -> f32 {
    let advance = FACE.glyph_index(sign).and_then(|glyph| FACE.glyph_hor_advance(glyph));
    advance.map_or(1.0, |advance| f32::from(advance) / f32::from(FACE.units_per_em()))
}

pub fn width(text: &str, size: i32) -> i32 {
    (text.chars().map(advance).sum::<f32>() * size as f32).ceil() as i32
}

/// The outline of a line of text that starts at 0, 0.
pub fn path(text: &str, size: i32) -> Option<Path> {
    let scale = size as f32 / f32::from(FACE.units_per_em());
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0, scale };
    for sign in text.chars() {
        // Glyph 0 is the box that stands for a missing character.
        FACE.outline_glyph(FACE.glyph_index(sign).unwrap_or(GlyphId(0)), &mut pen);
        pen.left += advance(sign) * size as f32;
    }
    pen.path.finish()
}

struct Pen {
    path: PathBuilder,
    left: f32,
    scale: f32,
}

impl Pen {
    /// In a font, y points up.
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.left + x * self.scale, -y * self.scale)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2), (x, y)) =
            (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
