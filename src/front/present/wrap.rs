//! Text set in a column of a given width.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::base::text::printable;
use crate::base::{ColorMode, prose};
use crate::lesson::Passage;
use crate::quiz::Tone;

/// Finished lines, with their colours.
pub struct Column {
    pub lines: Vec<String>,
    width: usize,
    colors: ColorMode,
    /// How much of the last line is taken.
    taken: usize,
}

impl Column {
    pub fn new(width: usize, colors: ColorMode) -> Column {
        Column { lines: Vec::new(), width: width.max(2), colors, taken: 0 }
    }

    /// Leaves a blank line, unless this is the top.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(String::new());
        }
    }

    pub fn new_line(&mut self) {
        self.lines.push(String::new());
        self.taken = 0;
    }

    /// Paragraphs with Markdown emphasis.
    pub fn prose(&mut self, text: &str, tone: Tone) {
        let colors = self.colors;
        for paragraph in prose::paragraphs(text) {
            self.gap();
            self.new_line();
            let mut word = (String::new(), 0);
            for (run, emphasis) in prose::runs(&paragraph) {
                for piece in run.split_inclusive([' ', '\t']) {
                    for part in parts(piece.trim_end(), self.width) {
                        if word.1 + part.width() > self.width {
                            self.word(std::mem::take(&mut word));
                        }
                        word.0 += &tone.paint(&emphasis.paint(part, colors), colors);
                        word.1 += part.width();
                    }
                    if piece.ends_with([' ', '\t']) {
                        self.word(std::mem::take(&mut word));
                    }
                }
            }
            self.word(word);
        }
    }

    pub fn passage(&mut self, passage: &Passage) {
        match passage {
            Passage::Said(words) => self.prose(words, Tone::Neutral),
            Passage::Printed(lines) => self.preformatted(lines),
            Passage::Pause => {}
        }
    }

    /// Lines whose spaces matter. One that is too long runs on.
    fn preformatted(&mut self, text: &str) {
        self.gap();
        for line in printable(text).replace('\t', "    ").split('\n') {
            self.lines.extend(parts(line, self.width).map(str::to_owned));
            self.lines.extend(line.is_empty().then(String::new));
        }
    }

    /// Adds painted text of this width, which is not to be broken.
    pub fn word(&mut self, (painted, width): (String, usize)) {
        if width == 0 {
            return;
        }
        if self.taken > 0 && self.taken + 1 + width > self.width {
            self.new_line();
        }
        let space = if self.taken > 0 { " " } else { "" };
        self.taken += space.len() + width;
        if let Some(line) = self.lines.last_mut() {
            line.extend([space, &painted]);
        }
    }
}

/// `text` cut into parts that are no wider than `width`, or else of one character.
pub fn parts(mut text: &str, width: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut taken = 0;
        let overflows = |&(at, sign): &(usize, char)| {
            taken += sign.width().unwrap_or(0);
            at > 0 && taken > width
        };
        let cut = text.char_indices().find(overflows).map_or(text.len(), |(at, _)| at);
        let part;
        (part, text) = text.split_at(cut);
        (!part.is_empty()).then_some(part)
    })
}

/// The columns that a line takes, which may hold the codes of colours.
pub fn painted_width(line: &str) -> usize {
    let mut pieces = line.split('\x1b');
    let first = pieces.next().map_or(0, str::width);
    first
        + pieces
            .map(|piece| piece.split_once('m').map_or(0, |(_, text)| text.width()))
            .sum::<usize>()
}
