//! The words of a slide, as far as the slideshow has come.

use colored::Colorize;

use super::state::{Link, Slideshow};
use crate::base::text::one_line;
use crate::base::{ColorMode, prose};
use crate::front::column::TextColumn;
use crate::game::FlatTree;
use crate::lesson::{Passage, SlideBody};
use crate::quiz::Tone;

pub struct SlideText {
    pub column: TextColumn,
    /// The lines that can be clicked.
    pub links: Vec<(usize, Link)>,
}

impl SlideText {
    /// The slide's own text and then what is happening. If there is no room for both, the text
    /// gives way once the first move or answer has been made. `oversize` is a picture that has to
    /// scroll with it.
    pub fn of(
        show: &Slideshow,
        (width, rows): (usize, usize),
        oversize: Vec<String>,
        colors: ColorMode,
    ) -> SlideText {
        let (slide, visit) = (show.slide(), &show.visit);
        let mut told = TextColumn::new(width, colors);
        // A bare question about a picture has the picture's text to go by, if there is room.
        let is_bare = slide.passages.is_empty() && matches!(slide.body, SlideBody::Ask(_));
        let borrowed = show.pictured().filter(|_| is_bare && oversize.is_empty());
        let borrowed = borrowed.filter(|own| !matches!(own.body, SlideBody::Quiz(..)));
        for earlier in borrowed.iter() {
            earlier.passages.iter().chain(&earlier.afterword).for_each(|said| told.passage(said));
        }
        let stretches = slide.passages.split(|passage| matches!(passage, Passage::Pause));
        stretches.take(visit.pauses + 1).flatten().for_each(|passage| told.passage(passage));
        if !oversize.is_empty() {
            told.gap();
            told.lines.extend(oversize);
        }
        let mut now = SlideText { column: TextColumn::new(width, colors), links: Vec::new() };
        if !show.is_paused() {
            if let SlideBody::Quiz(lead, _) = &slide.body {
                told.prose(&lead.lead_in().unwrap_or_default(), Tone::Neutral);
            }
            now.events(show);
        }
        if !now.column.lines.is_empty() {
            told.gap();
        }
        let may_give_way = visit.node > 0 || visit.feedback.is_some() || borrowed.is_some();
        if !may_give_way || told.lines.len() + now.column.lines.len() <= rows {
            now.links.iter_mut().for_each(|(line, _)| *line += told.lines.len());
            now.column.lines.splice(..0, told.lines);
        }
        now
    }

    /// The question, the moves, and the reply to the last try.
    fn events(&mut self, show: &Slideshow) {
        let (slide, visit) = (show.slide(), &show.visit);
        match &slide.body {
            SlideBody::Quiz(_, quiz) => {
                self.say(&format!("**{}** {}", quiz.turn_in_words(), quiz.question));
                self.say(if visit.tree.is_some() { "Solution:" } else { "" });
            }
            SlideBody::Ask(ask) => self.say(&ask.question),
            _ => {}
        }
        if let Some(tree) = &visit.tree {
            self.moves(tree, visit.node);
            if visit.node == tree.home {
                slide.afterword.iter().for_each(|passage| self.column.passage(passage));
            }
        }
        match &visit.feedback {
            // The words tell of the reply, which has not yet been played.
            Some(feedback) if feedback.tone == Tone::Right && !visit.replay.is_empty() => {
                self.column.prose("Right!", Tone::Right);
            }
            Some(feedback) => {
                self.column.prose(&feedback.words, feedback.tone);
                self.menu(feedback.choices.iter().map(|own| {
                    (own.shortcut.clone(), own.label.clone(), Link::Answer(own.typed.clone()))
                }));
            }
            None => {}
        }
    }

    fn say(&mut self, words: &str) {
        self.column.prose(words, Tone::Neutral);
    }

    /// The last few moves, what is said of this one, and any choice of ways on.
    fn moves(&mut self, tree: &FlatTree, node: usize) {
        let recent: Vec<_> = tree.way_back(node).take(FlatTree::RECENT).collect();
        let label = |(index, &at): (usize, &usize)| {
            let opens = tree[at].opens_variation;
            let label = tree[at].label(index == 0 || opens);
            let label = if opens { format!("({label}") } else { label };
            self.column
                .colors
                .paint(&label, |own| if at == node { own.bold().reversed() } else { own })
        };
        let labels: Vec<_> = recent.iter().rev().enumerate().map(label).collect();
        let here = &tree[node];
        if !labels.is_empty() {
            self.column.unbroken(&labels);
            self.say(&prose::literal(&here.preface()));
        }
        self.say(&prose::literal(&here.comment));
        if here.next.len() > 1 {
            let way = |(way, &next): (usize, &usize)| {
                ((way + 1).to_string(), tree[next].label(true), Link::Way(way))
            };
            self.menu(here.next.iter().enumerate().map(way));
        } else if here.depth > 0 && here.next.is_empty() {
            self.say("*The variation ends here.*");
        }
    }

    /// A line for each key, with its label and what it does.
    fn menu(&mut self, items: impl Iterator<Item = (String, String, Link)>) {
        for (index, (key, label, link)) in items.enumerate() {
            if index == 0 {
                self.column.gap();
            }
            let key = self.column.colors.paint(&format!("[{key}]"), |key| key.cyan());
            self.links.push((self.column.lines.len(), link));
            self.column.lines.push(format!("{key} {}", one_line(&label)));
        }
    }
}
