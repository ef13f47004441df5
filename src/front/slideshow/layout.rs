//! A slide fitted to a space: title above, and picture beside or over its text.

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use super::state::{Link, Slideshow};
use super::text::SlideText;
use crate::base::ColorMode;
use crate::base::text::one_line;
use crate::chess::Square;
use crate::draw::{self, Diagram, Drawing, HitMap, Image, Scene, Surface, painted_width};
use crate::front::Console;
use crate::front::column::{parts, wrapped};
use crate::lesson::SlideBody;

/// The least and the most columns of text beside a picture.
const NARROWEST: usize = 30;
const WIDEST: usize = 76;
const GUTTER: usize = 2;
/// The column and row of a picture's top left corner.
const PICTURE: (usize, usize) = (1, 1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// It has the window to itself.
    FullScreen,
    /// It is among other text, and takes no more rows than it needs.
    Inline,
}

#[derive(Clone, Default)]
pub struct SlideFrame {
    pub lines: Vec<String>,
    image: Option<Image>,
    squares: Option<HitMap>,
    /// The column where the text begins, and its rows that can be clicked.
    links: (usize, Vec<(usize, Link)>),
}

impl SlideFrame {
    /// Tells the slideshow how much of its text found no room.
    pub fn of(
        show: &mut Slideshow,
        size: (usize, usize),
        style: Style,
        console: &mut Console,
    ) -> SlideFrame {
        let has_board = show.board().is_some() || picture_board(show).is_some();
        let (colors, surface) = (console.colors, console.surface(has_board));
        let layout = SlideLayout { show, size, style, colors, surface };
        let (mut frame, unseen) = layout.cover().map_or_else(|| layout.slide(), |own| (own, 0));
        show.visit.unseen = unseen;
        match style {
            Style::FullScreen => frame.lines.resize(size.1, String::new()),
            Style::Inline => {
                let covered = frame.image.as_ref().map_or(0, |image| PICTURE.1 + image.rows);
                let written = frame.lines.iter().rposition(|line| !line.trim().is_empty());
                frame.lines.truncate(covered.max(written.map_or(0, |last| last + 1)));
                frame.lines.extend((frame.lines.len() < size.1).then(String::new));
            }
        }
        frame
    }

    /// The real picture, with its column and row.
    pub fn image(&self) -> Option<(&Image, (usize, usize))> {
        self.image.as_ref().map(|image| (image, PICTURE))
    }

    /// How far along a row the real picture reaches. So far, the row's line is spaces.
    pub fn columns_covered(&self, row: usize) -> usize {
        let image =
            self.image.as_ref().filter(|own| (PICTURE.1..PICTURE.1 + own.rows).contains(&row));
        image.map_or(0, |image| PICTURE.0 + image.columns)
    }

    pub fn square_at(&self, (column, row): (usize, usize)) -> Option<Square> {
        self.squares?.at((column.checked_sub(PICTURE.0)?, row.checked_sub(PICTURE.1)?))
    }

    pub fn link_at(&self, (column, row): (usize, usize)) -> Option<&Link> {
        let (left, links) = &self.links;
        links.iter().find(|link| link.0 == row && column >= *left).map(|link| &link.1)
    }
}

/// A board that is a picture of its own, such as the reach of a man, and no part of a game.
fn picture_board(show: &Slideshow) -> Option<&Diagram> {
    match &show.pictured()?.body {
        SlideBody::Picture(scene) if let Scene::Board(diagram) = &**scene => Some(diagram),
        _ => None,
    }
}

struct SlideLayout<'a> {
    show: &'a Slideshow,
    /// Columns and rows.
    size: (usize, usize),
    style: Style,
    colors: ColorMode,
    surface: Surface,
}

impl SlideLayout<'_> {
    /// The frame, and how far its text must scroll to show what comes next.
    fn slide(&self) -> (SlideFrame, usize) {
        let (columns, height) = (self.size.0, self.size.1.saturating_sub(1));
        let is_wide = columns >= 2 * NARROWEST;
        let room = match is_wide {
            true => (columns - NARROWEST - GUTTER - PICTURE.0, height),
            false => (columns.saturating_sub(PICTURE.0), height * 3 / 4),
        };
        let mut picture = self.picture(room).unwrap_or_default();
        // What cannot be shrunk to fit scrolls with the text.
        let is_oversize = picture.width() > room.0 || picture.lines.len() > room.1;
        let oversize = if is_oversize { std::mem::take(&mut picture).lines } else { Vec::new() };
        // A board's height changes with its caption, and the board should not jump.
        if picture.squares.is_none() && (1..room.1).contains(&picture.lines.len()) {
            picture.lines.insert(0, String::new());
        }
        let (left, top) = match is_wide && !picture.lines.is_empty() {
            true => (PICTURE.0 + picture.width() + GUTTER, 1),
            false => (1, picture.lines.len() + 1),
        };
        let (width, rows) =
            (columns.saturating_sub(left + 1).min(WIDEST), height.saturating_sub(top));
        let SlideText { column, links } =
            SlideText::of(self.show, (width, rows), oversize, self.colors);
        let scrolled = self.show.visit.scrolled.min(column.lines.len().saturating_sub(1));
        let text = &column.lines[scrolled..];

        let mut body: Vec<_> = picture.lines.iter().map(|line| format!(" {line}")).collect();
        body.resize(height, String::new());
        for (row, line) in body.iter_mut().skip(top).zip(text).filter(|(_, own)| !own.is_empty()) {
            *row += &(" ".repeat(left.saturating_sub(painted_width(row))) + line);
        }
        let shown = links.into_iter().filter(|link| (scrolled..scrolled + rows).contains(&link.0));
        let links = (left, shown.map(|(line, link)| (1 + top + line - scrolled, link)).collect());
        let lines = [self.header()].into_iter().chain(body).collect();
        let frame = SlideFrame { lines, image: picture.image, squares: picture.squares, links };
        (frame, text.len().saturating_sub(rows).min(rows))
    }

    /// As large as fits in so many columns and rows.
    fn picture(&self, (columns, rows): (usize, usize)) -> Option<Drawing> {
        let show = self.show;
        let draw = |scene: &Scene| scene.to_drawing(show.look, self.surface.filling(columns, rows));
        let diagram = match (show.board(), picture_board(show), &show.pictured()?.body) {
            (Some((game, below)), ..) => {
                Diagram { selected: show.visit.selected, ..Diagram::of_game(&game, below) }
            }
            (_, Some(own), _) => Diagram { below: own.below ^ show.is_flipped, ..own.clone() },
            (.., SlideBody::Picture(scene)) => return Some(draw(scene)),
            _ => return None,
        };
        Some(draw(&Scene::Board(diagram)))
    }

    /// A slide that has only a title and a few words: centred, under a row of men.
    fn cover(&self) -> Option<SlideFrame> {
        let (slide, (columns, rows)) = (self.show.slide(), self.size);
        let title = slide.title.as_deref().filter(|_| matches!(slide.body, SlideBody::Nothing))?;
        let width = columns.saturating_sub(4).clamp(2, 60);
        let text = SlideText::of(self.show, (width, rows), Vec::new(), self.colors).column.lines;
        let title: Vec<_> = wrapped(&one_line(title), width).collect();
        let rule = "─".repeat(title.iter().map(|line| line.width() + 4).max()?.min(width));
        let spare = rows.checked_sub(title.len() + text.len() + 5)?;
        let frieze = draw::frieze(self.show.look, self.surface.filling(columns, spare));
        let title = title.iter().map(|line| self.colors.paint(line, |line| line.bold()));

        let centred = |line: &str, width: usize| match line {
            "" => String::new(),
            line => " ".repeat(columns.saturating_sub(width) / 2) + line,
        };
        let head = frieze.lines.into_iter().chain([String::new()]).chain(title);
        let head = head.chain([self.colors.paint(&rule, |rule| rule.dimmed()), String::new()]);
        let mut lines: Vec<_> = head.map(|line| centred(&line, painted_width(&line))).collect();
        let widest = text.iter().map(|line| painted_width(line)).max().unwrap_or(0);
        lines.extend(text.iter().map(|line| centred(line, widest)));
        if self.style == Style::FullScreen {
            lines.splice(..0, vec![String::new(); (rows - lines.len()) * 2 / 5]);
            lines[0] = self.heading("");
        }
        Some(SlideFrame { lines, ..SlideFrame::default() })
    }

    fn header(&self) -> String {
        let title = self.show.chapter().find_map(|slide| slide.title.as_deref());
        self.heading(&one_line(title.unwrap_or_default()))
    }

    /// A live lesson does not know how many slides are to come.
    fn heading(&self, title: &str) -> String {
        let count = match self.style {
            Style::FullScreen => format!("{}/{} ", self.show.number + 1, self.show.slides.len()),
            Style::Inline => String::new(),
        };
        let room = self.size.0.saturating_sub(count.len() + 2);
        let title = parts(title, room).next().unwrap_or_default();
        let mut line = format!(" {}", self.colors.paint(title, |title| title.bold()));
        if !count.is_empty() {
            line += &" ".repeat(room.saturating_sub(title.width()) + 1);
            line += &self.colors.paint(&count, |count| count.dimmed());
        }
        line
    }
}
