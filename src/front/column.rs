//! Text set in a column of a given width.

use textwrap::{Options, WordSplitter, WrapAlgorithm};
use unicode_width::UnicodeWidthChar;

use crate::base::text::printable;
use crate::base::{ColorMode, prose};
use crate::lesson::Passage;
use crate::quiz::Tone;

/// Finished lines, each of which ends the colours that it begins.
pub struct TextColumn {
    pub lines: Vec<String>,
    pub colors: ColorMode,
    width: usize,
}

impl TextColumn {
    pub fn new(width: usize, colors: ColorMode) -> TextColumn {
        TextColumn { lines: Vec::new(), width: width.max(2), colors }
    }

    /// Leaves a blank line, unless this is the top.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(String::new());
        }
    }

    /// Paragraphs with Markdown emphasis.
    pub fn prose(&mut self, text: &str, tone: Tone) {
        let (colors, width) = (self.colors, self.width);
        for paragraph in prose::paragraphs(&text.replace('\t', " ")) {
            let runs = prose::runs(&paragraph);
            let painted = runs.iter().map(|&(run, emphasis)| {
                let paint = |part| tone.paint(&emphasis.paint(part, colors), colors);
                let words = run.split(' ').map(|word| parts(word, width).map(paint).collect());
                words.collect::<Vec<String>>().join(" ")
            });
            self.paragraph(&painted.collect::<String>());
        }
    }

    /// A paragraph that is broken only between these pieces.
    pub fn unbroken(&mut self, pieces: &[String]) {
        const GLUE: &str = "\u{a0}";
        let glued: Vec<_> = pieces.iter().map(|piece| piece.replace(' ', GLUE)).collect();
        let first = self.lines.len();
        self.paragraph(&glued.join(" "));
        self.lines[first..].iter_mut().for_each(|line| *line = line.replace(GLUE, " "));
    }

    fn paragraph(&mut self, painted: &str) {
        self.gap();
        self.lines.extend(wrapped(painted, self.width));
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
            self.lines.extend(wrapped(line, self.width));
        }
    }
}

/// Broken at spaces, and never at the hyphen of `O-O` or `1-0`.
pub fn wrapped(painted: &str, width: usize) -> impl Iterator<Item = String> {
    let options = Options::new(width)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::wrap(painted, options).into_iter().map(Into::into)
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
