//! Real pictures in a terminal, by the protocols of kitty, iTerm2 and sixel.

use base64::prelude::{BASE64_STANDARD, Engine};
use icy_sixel::{EncodeOptions, SixelImage};

use crate::base::{Error, Result};
use crate::draw::picture::BoardBitmap;
use crate::draw::{Diagram, Theme};

/// xterm crops a picture to this many pixels a side.
const LONGEST_SIDE: usize = 1000;
/// Smaller squares are harder to read than characters.
const SMALLEST_SQUARE: usize = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Kitty,
    Iterm2,
    Sixel { colours: u16 },
}

/// How a terminal shows pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Graphics {
    pub protocol: Protocol,
    /// The width and height of a character in pixels, neither of them 0.
    pub cell: (usize, usize),
}

/// A board's picture. It is cheap to compare, and is painted only when it is sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub columns: usize,
    pub rows: usize,
    pub(super) bitmap: BoardBitmap,
    protocol: Protocol,
    diagram: Diagram,
    theme: Theme,
}

impl Image {
    /// As large as fits in so many columns and rows.
    pub(super) fn fitting(
        (columns, rows): (usize, usize),
        Graphics { protocol, cell }: Graphics,
        diagram: &Diagram,
        theme: Theme,
    ) -> Option<Image> {
        let longest = LONGEST_SIDE * if matches!(protocol, Protocol::Sixel { .. }) { 1 } else { 2 };
        let room = (columns.min(longest / cell.0), rows.min(longest / cell.1));
        let bitmap = BoardBitmap::fitting(room, cell);
        (bitmap.square >= SMALLEST_SQUARE).then(|| Image {
            columns: bitmap.width / cell.0,
            rows: bitmap.height / cell.1,
            bitmap,
            protocol,
            diagram: diagram.clone(),
            theme,
        })
    }

    /// The codes that draw it down and right from the cursor, which is left where it was.
    pub fn codes(&self) -> Result<String> {
        let Image { columns, rows, bitmap, .. } = *self;
        let pixmap = bitmap.paint(&self.diagram, self.theme)?;
        let png = || pixmap.encode_png().map_err(unencodable);
        let picture = match self.protocol {
            Protocol::Kitty => kitty(&format!("a=T,f=100,c={columns},r={rows},C=1,"), &png()?),
            Protocol::Iterm2 => {
                let png = png()?;
                let (size, data) = (png.len(), BASE64_STANDARD.encode(png));
                format!(
                    "\x1b]1337;File=inline=1;size={size};width={columns};height={rows}:{data}\x07"
                )
            }
            Protocol::Sixel { colours } => {
                let flat =
                    EncodeOptions { max_colors: colours, diffusion: 0.0, ..Default::default() };
                SixelImage::try_from_rgba(pixmap.take(), bitmap.width, bitmap.height)
                    .and_then(|image| image.encode_with(&flat))
                    .map_err(unencodable)?
            }
        };
        Ok(format!("\x1b7{picture}\x1b8"))
    }

    /// The codes that remove it when the cursor is on it. Only kitty's pictures outlast the
    /// erasing of the text.
    pub fn removal(&self) -> &'static str {
        if self.protocol == Protocol::Kitty { "\x1b_Ga=d,d=C,q=2\x1b\\" } else { "" }
    }
}

/// Data goes in chunks of 4,096 characters at most. With `q=2` the terminal does not reply.
fn kitty(keys: &str, png: &[u8]) -> String {
    let chunks = png.chunks(4096 / 4 * 3);
    let count = chunks.len();
    let command = |(index, chunk)| {
        let (keys, more) = (if index == 0 { keys } else { "" }, u8::from(index + 1 < count));
        format!("\x1b_G{keys}q=2,m={more};{}\x1b\\", BASE64_STANDARD.encode(chunk))
    };
    chunks.enumerate().map(command).collect()
}

fn unencodable(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot draw the board: {cause}"))
}
