//! A slide fitted to the window: title above, picture beside or over its text, keys below.

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use super::show::Show;
use super::wrap::{Column, painted_width, parts};
use crate::base::Ink;
use crate::base::text::one_line;
use crate::draw::{Diagram, Scene, Surface};
use crate::lesson::{self, Exhibit, Passage, Tally, Tone, Tour};

/// The least and the most columns of text beside a picture.
const NARROWEST: usize = 30;
const WIDEST: usize = 76;
const GUTTER: usize = 3;
/// So many half-moves lead up to the one on the board.
const RECENT: usize = 12;

pub struct Frame {
    /// One for each row of the window.
    pub lines: Vec<String>,
    /// How far the text must scroll to show what comes next.
    pub unseen: usize,
    /// Where an answer is being typed, on the last line.
    pub cursor: Option<usize>,
}

pub fn frame(show: &Show, columns: usize, rows: usize, ink: Ink) -> Frame {
    let (height, surface) = (rows.saturating_sub(2), Surface::new(ink, true));
    let is_wide = columns >= 2 * NARROWEST;
    let room = match is_wide {
        true => (columns - NARROWEST - GUTTER - 1, height),
        false => (columns, height * 3 / 5),
    };
    let draw = |scene: &Scene, (columns, rows)| -> Vec<String> {
        scene
            .to_text(show.deck.look, surface.filling(columns, rows))
            .lines()
            .map(str::to_owned)
            .collect()
    };
    let mut picture = match (show.board(), show.exhibit()) {
        (Some((game, below)), _) => draw(&Scene::Board(lesson::diagram(&game, below)), room),
        (_, Some(Exhibit::Picture(scene))) => match &**scene {
            Scene::Board(diagram) => {
                let below = diagram.below ^ show.is_flipped;
                draw(&Scene::Board(Diagram { below, ..diagram.clone() }), room)
            }
            scene => draw(scene, room),
        },
        _ => Vec::new(),
    };
    // A board's caption comes and goes, and the text beside it should not move.
    let measured = if show.board().is_some() { picture.len().min(8) } else { picture.len() };
    let mut width = picture[..measured].iter().map(|line| painted_width(line)).max().unwrap_or(0);
    // What cannot be shrunk to fit scrolls with the text.
    let oversize = (width > room.0 || picture.len() > room.1).then(|| std::mem::take(&mut picture));
    if !is_wide || picture.is_empty() {
        width = 0;
    }
    let (left, above) = if width > 0 { (1 + width + GUTTER, 0) } else { (1, picture.len()) };
    let text_rows = height.saturating_sub(above + 1);
    let blank = || Column::new(columns.saturating_sub(left + 1).min(WIDEST), ink);
    let mut text = text(show, blank, oversize, text_rows, ink);
    text.drain(..show.scrolled.min(text.len().saturating_sub(1)));
    let unseen = text.len().saturating_sub(text_rows).min(text_rows);

    let mut body = vec![String::new(); height];
    for (row, line) in body.iter_mut().zip(&picture) {
        // Only a caption can be wider than its picture, and it has no colour.
        let is_cut = width > 0 && painted_width(line) > left - 2 && text.len() >= text_rows;
        let shown = if is_cut { parts(line, left - 2).next().unwrap_or_default() } else { line };
        *row = format!("{}{shown}", if width > 0 { " " } else { "" });
    }
    for (row, line) in body.iter_mut().skip(above + 1).zip(&text) {
        *row += &(" ".repeat(left.saturating_sub(painted_width(row))) + line);
    }
    let (footer, cursor) = footer(show, unseen, columns, ink);
    let mut lines =
        Vec::from_iter([header(show, columns, ink)].into_iter().chain(body).chain([footer]));
    lines.drain(..lines.len().saturating_sub(rows));
    Frame { lines, unseen, cursor }
}

/// The slide's own text and then what is happening. If there is no room for both, the text gives
/// way once the first move or answer has been made.
fn text(
    show: &Show,
    blank: impl Fn() -> Column,
    oversize: Option<Vec<String>>,
    rows: usize,
    ink: Ink,
) -> Vec<String> {
    let (mut told, mut now) = (blank(), blank());
    let stretches = show.slide().passages.split(|passage| matches!(passage, Passage::Pause));
    for passage in stretches.take(show.pauses + 1).flatten() {
        match passage {
            Passage::Said(words) => told.prose(words, Tone::Neutral),
            Passage::Printed(lines) => told.preformatted(lines),
            Passage::Pause => {}
        }
    }
    if let Some(picture) = oversize {
        told.gap();
        told.lines.extend(picture);
    }
    if show.is_paused() {
        return told.lines;
    }
    match &show.slide().exhibit {
        Exhibit::Quiz(_, quiz) => {
            now.prose(&format!("**{}** {}", quiz.turn_in_words(), quiz.question), Tone::Neutral)
        }
        Exhibit::Ask(ask) => now.prose(&ask.question, Tone::Neutral),
        _ => {}
    }
    if let Some(tour) = &show.tour {
        moves(&mut now, tour, show.stop, ink);
    }
    if let Some(feedback) = &show.feedback {
        now.prose(&feedback.words, feedback.tone);
    }
    if !now.lines.is_empty() {
        told.gap();
    }
    let has_begun = show.stop > 0 || show.feedback.is_some();
    if has_begun && told.lines.len() + now.lines.len() > rows {
        return now.lines;
    }
    told.lines.extend(now.lines);
    told.lines
}

/// The last few moves, what is said of this one, and any choice of ways on.
fn moves(column: &mut Column, tour: &Tour, stop: usize, ink: Ink) {
    let recent: Vec<_> = tour.way_back(stop).take(RECENT).collect();
    if !recent.is_empty() {
        column.gap();
        column.new_line();
    }
    for (index, &at) in recent.iter().rev().enumerate() {
        let opens = tour[at].opens_variation;
        let label =
            format!("{}{}", if opens { "(" } else { "" }, tour[at].label(index == 0 || opens));
        let painted =
            ink.paint(&label, |label| if at == stop { label.bold().reversed() } else { label });
        column.word((painted, label.width()));
    }
    let here = &tour[stop];
    column.prose(&if stop > 0 { here.preface() } else { String::new() }, Tone::Neutral);
    column.prose(&here.comment, Tone::Neutral);
    if here.next.len() > 1 {
        column.gap();
        for (key, &way) in (1..=9).zip(&here.next) {
            let key = ink.paint(&format!("[{key}]"), |key| key.cyan());
            column.lines.push(format!("{key} {}", tour[way].label(true)));
        }
    } else if here.depth > 0 && here.next.is_empty() {
        column.prose("*The variation ends here.*", Tone::Neutral);
    }
}

fn header(show: &Show, columns: usize, ink: Ink) -> String {
    let count = format!("{}/{} ", show.number + 1, show.deck.slides.len());
    let room = columns.saturating_sub(count.len() + 2);
    let title =
        one_line(show.chapter().find_map(|slide| slide.title.as_deref()).unwrap_or_default());
    let title = parts(&title, room).next().unwrap_or_default();
    let gap = " ".repeat(room.saturating_sub(title.width()) + 1);
    format!(
        " {}{gap}{}",
        ink.paint(title, |title| title.bold()),
        ink.paint(&count, |count| count.dimmed())
    )
}

fn footer(show: &Show, unseen: usize, columns: usize, ink: Ink) -> (String, Option<usize>) {
    if let Some(typed) = &show.typed {
        let line = format!(" answer> {}", one_line(typed));
        let end = parts(&line, columns.saturating_sub(1)).last().unwrap_or_default();
        return (end.to_owned(), Some(end.width()));
    }
    let tally = Tally::from_iter(show.grades.values().copied());
    let is_quiz = matches!(show.slide().exhibit, Exhibit::Quiz(..));
    let keys = match () {
        () if show.is_over && tally.is_empty() => "The end.  ← back  q quit".to_owned(),
        () if show.is_over => format!("The end. {tally}  ← back  q quit"),
        () if unseen > 0 => "→ more text  ← back  ↑↓ slide  q quit".to_owned(),
        () if show.is_asking() && is_quiz => {
            "Enter answer  ? hint  → solution  ↑↓ slide  f flip  : what if  q quit".to_owned()
        }
        () if show.is_asking() => "Enter answer  → show it  ↑↓ slide  : what if  q quit".to_owned(),
        () => "→ next  ← back  ↑↓ slide  f flip  : what if  q quit".to_owned(),
    };
    let keys = parts(&keys, columns.saturating_sub(2)).next().unwrap_or_default();
    (format!(" {}", ink.paint(keys, |keys| keys.dimmed())), None)
}
