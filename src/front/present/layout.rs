//! A slide fitted to the window: title above, picture beside or over its text, keys below.

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use super::show::Show;
use super::wrap::{Column, painted_width, parts};
use crate::base::ColorMode;
use crate::base::text::one_line;
use crate::draw::{Diagram, Scene, Surface};
use crate::game::FlatTree;
use crate::lesson::{Passage, SlideBody};
use crate::quiz::{Scorecard, Tone};

/// The least and the most columns of text beside a picture.
const NARROWEST: usize = 30;
const WIDEST: usize = 76;
const GUTTER: usize = 2;

pub struct Frame {
    /// One for each row of the window.
    pub lines: Vec<String>,
    /// How far the text must scroll to show what comes next.
    pub unseen: usize,
    /// Where an answer is being typed, on the last line.
    pub cursor: Option<usize>,
}

pub fn frame(show: &Show, columns: usize, rows: usize, colors: ColorMode) -> Frame {
    let height = rows.saturating_sub(2);
    let is_wide = columns >= 2 * NARROWEST;
    let room = match is_wide {
        true => (columns - NARROWEST - GUTTER - 1, height),
        false => (columns.saturating_sub(1), height * 3 / 4),
    };
    let (mut picture, width) = picture(show, room, colors).unwrap_or_default();
    // What cannot be shrunk to fit scrolls with the text.
    let oversize = (width > room.0 || picture.len() > room.1).then(|| std::mem::take(&mut picture));
    let (left, top) = match is_wide && !picture.is_empty() {
        true => (1 + width + GUTTER, 1),
        false => (1, picture.len() + 1),
    };
    let text_rows = height.saturating_sub(top);
    let blank = || Column::new(columns.saturating_sub(left + 1).min(WIDEST), colors);
    let mut text = text(show, blank, oversize, text_rows, colors);
    text.drain(..show.scrolled.min(text.len().saturating_sub(1)));
    let unseen = text.len().saturating_sub(text_rows).min(text_rows);

    let mut body = vec![String::new(); height];
    // A board's height changes with its caption, and the board should not jump.
    let has_headroom = picture.len() < room.1 && show.board().is_none();
    for (row, line) in body.iter_mut().skip(has_headroom.into()).zip(&picture) {
        *row = format!(" {line}");
    }
    for (row, line) in body.iter_mut().skip(top).zip(&text) {
        *row += &(" ".repeat(left.saturating_sub(painted_width(row))) + line);
    }
    let (footer, cursor) = footer(show, unseen, columns, colors);
    let mut lines = [vec![header(show, columns, colors)], body, vec![footer]].concat();
    lines.drain(..lines.len().saturating_sub(rows));
    Frame { lines, unseen, cursor }
}

/// The lines of the slide's picture, as large as fits in so many columns and rows, and its width.
fn picture(
    show: &Show,
    (columns, rows): (usize, usize),
    colors: ColorMode,
) -> Option<(Vec<String>, usize)> {
    let draw = |scene: &Scene, columns| {
        let text = scene.to_text(show.deck.look, Surface::new(colors, true).filling(columns, rows));
        text.lines().map(str::to_owned).collect::<Vec<_>>()
    };
    let widest = |lines: &[String]| lines.iter().map(|line| painted_width(line)).max();
    let diagram = match (show.board(), show.exhibit()?) {
        (Some((game, below)), _) => Diagram::of_game(&game, below),
        (None, SlideBody::Picture(scene)) => match &**scene {
            Scene::Board(own) => Diagram { below: own.below ^ show.is_flipped, ..own.clone() },
            scene => {
                let lines = draw(scene, columns);
                return widest(&lines).map(|width| (lines, width));
            }
        },
        (None, _) => return None,
    };
    // Measured by its top lines, and drawn again so that its caption is no wider than it is.
    let scene = Scene::Board(diagram);
    let lines = draw(&scene, columns);
    let width = columns.min(widest(&lines[..lines.len().min(8)])? + 1);
    Some((draw(&scene, width), width))
}

/// The slide's own text and then what is happening. If there is no room for both, the text gives
/// way once the first move or answer has been made.
fn text(
    show: &Show,
    blank: impl Fn() -> Column,
    oversize: Option<Vec<String>>,
    rows: usize,
    colors: ColorMode,
) -> Vec<String> {
    let (mut told, mut now) = (blank(), blank());
    let stretches = show.slide().passages.split(|passage| matches!(passage, Passage::Pause));
    stretches.take(show.pauses + 1).flatten().for_each(|passage| told.passage(passage));
    if let Some(picture) = oversize {
        told.gap();
        told.lines.extend(picture);
    }
    if show.is_paused() {
        return told.lines;
    }
    match &show.slide().body {
        SlideBody::Quiz(lead, quiz) => {
            told.prose(&lead.lead_in().unwrap_or_default(), Tone::Neutral);
            now.prose(&format!("**{}** {}", quiz.turn_in_words(), quiz.question), Tone::Neutral)
        }
        SlideBody::Ask(ask) => now.prose(&ask.question, Tone::Neutral),
        _ => {}
    }
    if let Some(tour) = &show.tour {
        moves(&mut now, tour, show.stop, colors);
        if show.stop == tour.home {
            show.slide().afterword.iter().for_each(|passage| now.passage(passage));
        }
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
fn moves(column: &mut Column, tour: &FlatTree, stop: usize, colors: ColorMode) {
    let recent: Vec<_> = tour.way_back(stop).take(FlatTree::RECENT).collect();
    if !recent.is_empty() {
        column.gap();
        column.new_line();
    }
    for (index, &at) in recent.iter().rev().enumerate() {
        let opens = tour[at].opens_variation;
        let label =
            format!("{}{}", if opens { "(" } else { "" }, tour[at].label(index == 0 || opens));
        let painted =
            colors.paint(&label, |label| if at == stop { label.bold().reversed() } else { label });
        column.word((painted, label.width()));
    }
    let here = &tour[stop];
    column.prose(&if stop > 0 { here.preface() } else { String::new() }, Tone::Neutral);
    column.prose(&here.comment, Tone::Neutral);
    if here.next.len() > 1 {
        column.gap();
        for (key, &way) in (1..=9).zip(&here.next) {
            let key = colors.paint(&format!("[{key}]"), |key| key.cyan());
            column.lines.push(format!("{key} {}", tour[way].label(true)));
        }
    } else if here.depth > 0 && here.next.is_empty() {
        column.prose("*The variation ends here.*", Tone::Neutral);
    }
}

fn header(show: &Show, columns: usize, colors: ColorMode) -> String {
    let count = format!("{}/{} ", show.number + 1, show.deck.slides.len());
    let room = columns.saturating_sub(count.len() + 2);
    let title =
        one_line(show.chapter().find_map(|slide| slide.title.as_deref()).unwrap_or_default());
    let title = parts(&title, room).next().unwrap_or_default();
    let gap = " ".repeat(room.saturating_sub(title.width()) + 1);
    format!(
        " {}{gap}{}",
        colors.paint(title, |title| title.bold()),
        colors.paint(&count, |count| count.dimmed())
    )
}

fn footer(
    show: &Show,
    unseen: usize,
    columns: usize,
    colors: ColorMode,
) -> (String, Option<usize>) {
    if let Some(typed) = &show.typed {
        let line = format!(" answer> {}", one_line(typed));
        let end = parts(&line, columns.saturating_sub(1)).last().unwrap_or_default();
        return (end.to_owned(), Some(end.width()));
    }
    let tally = Scorecard::from_iter(show.grades.values().copied());
    let is_quiz = matches!(show.slide().body, SlideBody::Quiz(..));
    let keys = match () {
        () if show.is_over && tally.is_empty() => "The end.  ← back  q quit".to_owned(),
        () if show.is_over => format!("The end. {tally}  ← back  q quit"),
        () if unseen > 0 && show.is_asking() => "→ more text  Enter answer  ↑↓ slide".to_owned(),
        () if unseen > 0 => "→ more text  ← back  ↑↓ slide  q quit".to_owned(),
        () if show.is_asking() && is_quiz => {
            "Enter answer  ? hint  → solution  ↑↓ slide  f flip  : what if  q Enter quit".to_owned()
        }
        () if show.is_asking() => {
            "Enter answer  → show it  ↑↓ slide  : what if  q Enter quit".to_owned()
        }
        () => "→ next  ← back  ↑↓ slide  f flip  : what if  q quit".to_owned(),
    };
    let keys = parts(&keys, columns.saturating_sub(2)).next().unwrap_or_default();
    (format!(" {}", colors.paint(keys, |keys| keys.dimmed())), None)
}
