//! Outlines as SVG: a file of its own, or a small part of a page that shares its figures.

use std::fmt::{self, Display, Formatter, Write};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::board;
use super::outline::{Anchor, Figure, Outline, Paint, Picture, Primitive, Rect, Text};
use crate::chess::{Color, words};
use crate::draw::colour::Rgb;
use crate::draw::{BoardPart, Look, Scene, Theme};

/// Text was measured in the first of these, and the others are no wider.
const FONT: &str = r#" font-family="DejaVu Sans,Verdana,sans-serif""#;

impl Scene {
    /// A whole SVG file.
    pub fn to_svg(&self, look: Look) -> String {
        let picture = self.picture(look);
        let mut svg = String::with_capacity(1 << 14);
        svg +=
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
        svg += &format!("{}{FONT}>\n<defs>\n", Size(picture.view));
        let is_used = |figure| {
            picture.outlines.iter().any(|o| matches!(o, Outline::Figure(own, _) if *own == figure))
        };
        svg.extend(Figure::all().filter(|&f| is_used(f)).map(|f| definition(f, look.theme)));
        // Many editors and converters know only the older way to link.
        svg + "</defs>\n" + &Outlines(&picture.outlines, "xlink:href").to_string() + "\n</svg>\n"
    }

    /// An `<svg>` element for an HTML page that also holds [`svg_defs`]. It is hidden from screen
    /// readers, who should get [`Scene::describe`].
    ///
    /// A board has no size of its own, and says `data-below="white"` or `"black"`. A point of its
    /// own coordinates, divided by [`SQUARE`](super::SQUARE), is a column and a row from the top
    /// left.
    pub fn to_inline_svg(&self, look: Look) -> String {
        let Picture { view, outlines } = self.picture(look);
        let frame = match self {
            Scene::Board(diagram) => {
                format!(r#"{} data-below="{}""#, ViewBox(view), words::colour(diagram.below))
            }
            _ => Size(view).to_string(),
        };
        let has_text = outlines.iter().any(|outline| matches!(outline, Outline::Text(_)));
        let (font, outlines) = (if has_text { FONT } else { "" }, Outlines(&outlines, "href"));
        format!(r#"<svg{frame}{font} aria-hidden="true">{outlines}</svg>"#)
    }
}

impl BoardPart {
    /// The element that [`Scene::to_inline_svg`] has for this part.
    pub fn to_svg(self, below: Color) -> String {
        Outlines(&[board::outline(self, below)], "href").to_string()
    }
}

/// The figures that a page's inline boards share, as an `<svg>` element that takes no room. Their
/// ids are the twelve letters of the men, and names that start with `_`.
pub fn svg_defs(look: Look) -> String {
    let figures: String = Figure::all().map(|figure| definition(figure, look.theme)).collect();
    format!(
        r#"<svg width="0" height="0" style="position:absolute" aria-hidden="true"><defs>{figures}</defs></svg>"#
    )
}

/// Figures are most of a board's file, so those of a theme are written only once.
fn definition(figure: Figure, theme: Theme) -> &'static str {
    static WRITTEN: [OnceLock<FxHashMap<Figure, String>>; Theme::ALL.len()] =
        [const { OnceLock::new() }; _];
    let write = |figure: Figure| {
        let (stem, letter) = figure.id();
        let style = match figure {
            Figure::Board(_) => FONT,
            _ => r#" stroke-linejoin="round" stroke-linecap="round""#,
        };
        let outlines = Outlines(&figure.outlines(theme), "href");
        (figure, format!("<g id=\"{stem}{letter}\"{style}>{outlines}</g>\n"))
    };
    &WRITTEN[theme as usize].get_or_init(|| Figure::all().map(write).collect())[&figure]
}

struct ViewBox(Rect);

impl Display for ViewBox {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Rect { x, y, width, height } = self.0;
        write!(f, r#" viewBox="{x} {y} {width} {height}""#)
    }
}

/// A view box, shown at two units to a pixel.
struct Size(Rect);

impl Display for Size {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Rect { width, height, .. } = self.0;
        write!(f, r#"{} width="{}" height="{}""#, ViewBox(self.0), width / 2, height / 2)
    }
}

/// Outlines, and the name of the attribute that links to a figure.
struct Outlines<'a>(&'a [Outline], &'static str);

impl Display for Outlines<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Outlines(outlines, link) = self;
        outlines.iter().try_for_each(|outline| match outline {
            Outline::Painted(form, paint) => write!(f, "<{form}{paint}/>"),
            Outline::Text(text) => text.fmt(f),
            Outline::Figure(figure, (x, y)) => {
                let (stem, letter) = figure.id();
                write!(f, r##"<use {link}="#{stem}{letter}""##)?;
                for (name, offset) in [('x', x), ('y', y)].into_iter().filter(|&(_, &n)| n != 0) {
                    write!(f, r#" {name}="{offset}""#)?;
                }
                f.write_str("/>")
            }
        })
    }
}

impl Display for Primitive {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Primitive::Rect(Rect { x, y, width, height }) => {
                write!(f, r#"path d="M{x} {y}h{width}v{height}H{x}z""#)
            }
            Primitive::Circle((x, y), radius) => {
                write!(f, r#"circle cx="{x}" cy="{y}" r="{radius}""#)
            }
            Primitive::Polyline(corners) => {
                f.write_str(r#"path d="M"#)?;
                corners.iter().try_for_each(|(x, y)| write!(f, "{x} {y} "))?;
                f.write_str("\"")
            }
            Primitive::Path(data) => write!(f, r#"path d="{data}""#),
        }
    }
}

impl Display for Paint {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.fill {
            Some(colour) => write!(f, r#" fill="{}""#, Hex(colour))?,
            None => f.write_str(r#" fill="none""#)?,
        }
        if self.opacity < 100 {
            write!(f, r#" fill-opacity=".{:02}""#, self.opacity)?;
        }
        self.stroke.map_or(Ok(()), |(colour, width)| {
            write!(f, r#" stroke="{}" stroke-width="{width}""#, Hex(colour))
        })
    }
}

struct Hex(Rgb);

impl Display for Hex {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Rgb([red, green, blue]) = self.0;
        write!(f, "#{:06x}", u32::from_be_bytes([0, red, green, blue]))
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Text { words, at: (x, y), size, anchor } = self;
        let anchor = match anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        write!(f, r#"<text x="{x}" y="{y}" font-size="{size}"{anchor}>"#)?;
        words.chars().try_for_each(|sign| match sign {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            // XML has no way to hold these two.
            '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(sign),
        })?;
        f.write_str("</text>")
    }
}
