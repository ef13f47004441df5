//! Outlines as pixels, and those as PNG.

use std::array::from_fn;

use rustc_hash::FxHashMap;
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::font;
use super::outline::{Anchor, Figure, Outline, Paint, Picture, Primitive, Rect, Text};
use crate::base::{Error, Result, interrupt};
use crate::draw::colour::Rgb;
use crate::draw::{Look, Scene, Theme};

/// At four bytes each.
const MOST_PIXELS: f32 = 20e6;
const LONGEST_SIDE: f32 = 30e3;

impl Scene {
    pub fn to_png(&self, look: Look) -> Result<Vec<u8>> {
        self.check_picture_size()?;
        let picture = self.picture(look);
        let zoom = zoom_for(picture.view, 1.0)?;
        let mut pixmap = blank(picture.view, zoom)?;
        Raster::new(look.theme).draw(&picture, zoom, &mut pixmap)?;
        pixmap.encode_png().map_err(|cause| Error::new(format!("cannot make a PNG: {cause}")))
    }
}

/// Pixels to a unit: as many as `wanted`, or fewer if the picture is large but can still be read.
pub fn zoom_for(view: Rect, wanted: f32) -> Result<f32> {
    let (width, height) = (view.width as f32, view.height as f32);
    let fits = |zoom: &f32| {
        width * height * zoom * zoom <= MOST_PIXELS && width.max(height) * zoom <= LONGEST_SIDE
    };
    let zoom = [wanted, 0.5, 0.4].into_iter().find(fits);
    zoom.ok_or_else(|| too_large().hint("keep fewer rows or columns, or save it as .svg"))
}

fn too_large() -> Error {
    Error::new("this picture would have too many pixels")
}

/// Clear pixels to cover a view.
pub fn blank(view: Rect, zoom: f32) -> Result<Pixmap> {
    let [width, height] = [view.width, view.height].map(|side| (side as f32 * zoom).round() as u32);
    Pixmap::new(width.max(1), height.max(1)).ok_or_else(too_large)
}

/// A painter that keeps each figure's pixels for the next time.
pub struct Raster {
    theme: Theme,
    /// The zoom that the stamps were made at.
    zoom: f32,
    stamps: FxHashMap<Figure, Pixmap>,
}

impl Raster {
    pub fn new(theme: Theme) -> Raster {
        Raster { theme, zoom: 1.0, stamps: FxHashMap::default() }
    }

    /// Paints the pixmap white, with the picture in its middle.
    pub fn draw(&mut self, picture: &Picture, zoom: f32, pixmap: &mut Pixmap) -> Result<()> {
        if zoom != self.zoom {
            *self = Raster { zoom, ..Raster::new(self.theme) };
        }
        pixmap.fill(Color::WHITE);
        self.draw_view(&picture.outlines, picture.view, pixmap)
    }

    fn draw_view(&mut self, outlines: &[Outline], view: Rect, pixmap: &mut Pixmap) -> Result<()> {
        let zoom = self.zoom;
        let offset = |pixels: u32, start: i32, length: i32| {
            ((pixels as f32 - length as f32 * zoom) / 2.0 - start as f32 * zoom).round()
        };
        let left = offset(pixmap.width(), view.x, view.width);
        let top = offset(pixmap.height(), view.y, view.height);
        let to_pixels = Transform::from_scale(zoom, zoom).post_translate(left, top);
        for outline in outlines {
            interrupt::check()?;
            match *outline {
                Outline::Painted(ref form, paint) => {
                    paint_path(path(form), paint, to_pixels, pixmap)
                }
                Outline::Text(ref text) => write(text, to_pixels, pixmap),
                Outline::Figure(figure, (x, y)) => {
                    let bounds = figure.bounds();
                    let x = (left + (x + bounds.x) as f32 * zoom).round() as usize;
                    let y = (top + (y + bounds.y) as f32 * zoom).round() as usize;
                    press(self.stamp(figure)?, (x, y), pixmap);
                }
            }
        }
        Ok(())
    }

    fn stamp(&mut self, figure: Figure) -> Result<&Pixmap> {
        if !self.stamps.contains_key(&figure) {
            let mut stamp = blank(figure.bounds(), self.zoom)?;
            self.draw_view(&figure.outlines(self.theme), figure.bounds(), &mut stamp)?;
            self.stamps.insert(figure, stamp);
        }
        Ok(&self.stamps[&figure])
    }
}

/// Lays a stamp over the pixmap. `draw_pixmap` would resample it, at many times the cost.
fn press(stamp: &Pixmap, (left, top): (usize, usize), pixmap: &mut Pixmap) {
    let width = pixmap.width() as usize;
    let lines = pixmap.data_mut().as_chunks_mut::<4>().0.chunks_mut(width).skip(top);
    for (line, stamp_line) in lines.zip(rows(stamp)) {
        for (under, &over) in line.iter_mut().skip(left).zip(stamp_line) {
            // The channels are already multiplied by their alpha.
            match u16::from(u8::MAX - over[3]) {
                0 => *under = over,
                255 => {}
                clear => {
                    *under = from_fn(|c| {
                        over[c].saturating_add((u16::from(under[c]) * clear / 255) as u8)
                    })
                }
            }
        }
    }
}

/// The lines of RGBA pixels, from the top.
pub fn rows(pixmap: &Pixmap) -> impl Iterator<Item = &[[u8; 4]]> {
    pixmap.data().as_chunks().0.chunks(pixmap.width() as usize)
}

fn write(text: &Text, to_pixels: Transform, pixmap: &mut Pixmap) {
    let width = font::width(&text.words, text.size) as f32;
    let before = match text.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => width / 2.0,
        Anchor::End => width,
    };
    let to_pixels = to_pixels.pre_translate(text.at.0 as f32 - before, text.at.1 as f32);
    paint_path(font::path(&text.words, text.size), Paint::fill(Rgb::BLACK), to_pixels, pixmap);
}

fn paint_path(path: Option<Path>, paint: Paint, to_pixels: Transform, pixmap: &mut Pixmap) {
    let Some(path) = path else { return };
    let brush = |Rgb([red, green, blue]), opacity: u8| {
        let mut brush = tiny_skia::Paint::default();
        brush.set_color_rgba8(red, green, blue, (u16::from(opacity) * 255 / 100) as u8);
        brush
    };
    if let Some(colour) = paint.fill {
        pixmap.fill_path(&path, &brush(colour, paint.opacity), FillRule::Winding, to_pixels, None);
    }
    if let Some((colour, width)) = paint.stroke {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: width as f32, line_cap, line_join, ..Stroke::default() };
        pixmap.stroke_path(&path, &brush(colour, 100), &stroke, to_pixels, None);
    }
}

/// `None` if the form is empty.
fn path(form: &Primitive) -> Option<Path> {
    let mut path = PathBuilder::new();
    match *form {
        Primitive::Rect(Rect { x, y, width, height }) => {
            path.push_rect(tiny_skia::Rect::from_xywh(
                x as f32,
                y as f32,
                width as f32,
                height as f32,
            )?);
        }
        Primitive::Circle((x, y), radius) => path.push_circle(x as f32, y as f32, radius as f32),
        Primitive::Polyline(ref points) => {
            let (&(x, y), rest) = points.split_first()?;
            path.move_to(x as f32, y as f32);
            rest.iter().for_each(|&(x, y)| path.line_to(x as f32, y as f32));
        }
        Primitive::Path(data) => {
            let is_command = |c: char| c.is_ascii_uppercase();
            for (command, numbers) in data.matches(is_command).zip(data.split(is_command).skip(1)) {
                let numbers: Vec<f32> = numbers.split_whitespace().flat_map(str::parse).collect();
                match (command, &numbers[..]) {
                    ("M", &[x, y]) => path.move_to(x, y),
                    ("L", &[x, y]) => path.line_to(x, y),
                    ("C", &[x1, y1, x2, y2, x, y]) => path.cubic_to(x1, y1, x2, y2, x, y),
                    _ => path.close(),
                }
            }
        }
    }
    path.finish()
}
