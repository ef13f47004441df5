//! Scenes as a looping GIF. Each frame holds only the pixels that changed, in a palette of its own.

use std::cmp::Reverse;
use std::io::Write;

use gif::{DisposalMethod, Encoder, EncodingError, Extension, Frame, Repeat};
use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

use super::figure::BOARD_VIEW;
use super::outline::Rect;
use super::raster::{Raster, blank, rows, zoom_for};
use crate::base::{Error, Result, bail, limit};
use crate::draw::colour::Rgb;
use crate::draw::{Look, Scene};

/// Pixels to a unit.
const ZOOM: f32 = 0.6;
/// How long a frame and the last frame stay, in hundredths of a second.
const HOLD: u16 = 100;
const LAST_HOLD: u16 = 400;
/// The place in every palette that lets the frame before show through.
const UNCHANGED: u8 = 0;

/// The GIF has room for its first scene and for a board. A larger scene is shrunk to fit.
pub fn write_gif(
    frames: impl Iterator<Item = Scene>,
    look: Look,
    out: &mut dyn Write,
) -> Result<()> {
    let frames = Vec::from_iter(frames.take(limit::FRAMES + 1));
    if frames.len() > limit::FRAMES {
        return Err(Error::new(format!("a GIF holds at most {} pictures", limit::FRAMES))
            .hint("an .html page steps through any number"));
    }
    let mut pictures = frames
        .iter()
        .map(|scene| scene.check_picture_size().map(|()| scene.picture(look)))
        .peekable();
    let first = match pictures.peek() {
        Some(first) => first.as_ref().map_err(Error::clone)?.view,
        None => bail!("there is nothing to animate"),
    };
    let (width, height) = (first.width.max(BOARD_VIEW.width), first.height.max(BOARD_VIEW.height));
    let screen = Rect::new((0, 0), width, height);
    let zoom = zoom_for(screen, ZOOM)?;
    // Clear pixels differ from all that is drawn, so the first frame is whole.
    let (mut before, mut now) = (blank(screen, zoom)?, blank(screen, zoom)?);
    let mut raster = Raster::new(look.theme);

    let mut gif =
        Encoder::new(out, now.width() as u16, now.height() as u16, &[]).map_err(failed)?;
    gif.set_repeat(Repeat::Infinite).map_err(failed)?;
    // By this `chs export` knows a file that it may replace.
    gif.write_raw_extension(Extension::Comment.into(), &[b"Made by chs"]).map_err(failed)?;
    while let Some(picture) = pictures.next().transpose()? {
        let room = (width as f32 / picture.view.width as f32)
            .min(height as f32 / picture.view.height as f32);
        raster.draw(&picture, zoom * room.min(1.0), &mut now)?;
        let delay = if pictures.peek().is_some() { HOLD } else { LAST_HOLD };
        gif.write_frame(&Frame { delay, ..changes(&before, &now) }).map_err(failed)?;
        std::mem::swap(&mut before, &mut now);
    }
    gif.into_inner().map(drop).map_err(failed)
}

fn failed(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(error) => error.into(),
        other => Error::new(format!("cannot make a GIF: {other}")),
    }
}

/// The smallest frame that turns one picture into the next.
fn changes(before: &Pixmap, now: &Pixmap) -> Frame<'static> {
    let changed = || {
        let lines = rows(before).zip(rows(now)).enumerate().filter(|(_, (old, new))| old != new);
        lines.flat_map(|(y, (old, new))| {
            let pixels = old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new);
            pixels.map(move |(x, (_, &[red, green, blue, _]))| (x, y, Rgb([red, green, blue])))
        })
    };
    let mut counts = FxHashMap::default();
    let mut bounds = None;
    for (x, y, colour) in changed() {
        *counts.entry(colour).or_default() += 1;
        let (left, top, right, _) = bounds.unwrap_or((x, y, x, y));
        bounds = Some((left.min(x), top, right.max(x), y));
    }
    let (left, top, right, bottom) = bounds.unwrap_or_default();
    let (width, height) = (right - left + 1, bottom - top + 1);
    let (palette, places) = palette(counts);
    let mut buffer = vec![UNCHANGED; width * height];
    for (x, y, colour) in changed() {
        buffer[(y - top) * width + x - left] = places[&colour];
    }
    Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some(palette.into_iter().flat_map(|colour| colour.0).collect()),
        buffer: buffer.into(),
        ..Frame::default()
    }
}

/// A palette, and each colour's place in it. The colours of flat areas stay exact, and the rare
/// ones along edges share a place with one that looks the same.
fn palette(counts: FxHashMap<Rgb, usize>) -> (Vec<Rgb>, FxHashMap<Rgb, u8>) {
    const FLAT_AREA: usize = 200;
    const LOOKS_THE_SAME: u32 = 400;
    let mut commonest = Vec::from_iter(counts);
    commonest.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));
    let mut palette = vec![Rgb::WHITE];
    let place = |(colour, count): (Rgb, usize)| {
        let near = palette.iter().enumerate().skip(1).map(|(at, own)| (own.distance(colour), at));
        let will_do = |&(distance, _): &(u32, usize)| {
            palette.len() == 256 || count < FLAT_AREA && distance < LOOKS_THE_SAME
        };
        let shared = near.min().filter(will_do).map(|(_, at)| at);
        let at = shared.unwrap_or_else(|| {
            palette.push(colour);
            palette.len() - 1
        });
        (colour, at as u8)
    };
    let places = commonest.into_iter().map(place).collect();
    (palette, places)
}
