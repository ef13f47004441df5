//! Moves as a book sets them: the main line, its comments, indented variations, and diagrams.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::markup::Html;
use crate::chess::Position;
use crate::game::{FlatNode, FlatTree};

/// Deeper variations are indented no further, to leave room for their moves.
const DEEPEST_INDENT: usize = 5;
/// A move with more glyphs than this has room for may be broken over two lines.
const LONGEST_LABEL: usize = 24;
/// A diagram that the author did not ask for comes no sooner than this many half-moves after another.
const DIAGRAM_GAP: usize = 10;

/// Paragraphs of moves that the script can step to. `diagram` gives what paper shows after a move.
pub fn movetext(tree: &FlatTree, diagram: impl Fn(usize) -> Option<Html>) -> Html {
    let mut writer = Paragraphs::default();
    for (index, node) in tree.nodes.iter().enumerate() {
        if node.opens_variation || writer.depth != node.depth {
            writer.end();
            writer.depth = node.depth;
        }
        if index > 0 {
            writer.comment(index, &node.preface());
            writer.play(index, node);
        }
        if let Some(diagram) = diagram(index) {
            writer.end();
            writer.add(diagram);
        }
        writer.comment(index, &node.comment);
    }
    writer.end();
    Html::trusted(writer.html)
}

#[derive(Default)]
struct Paragraphs {
    html: String,
    depth: usize,
    is_open: bool,
    follows_move: bool,
}

impl Paragraphs {
    fn add(&mut self, markup: impl std::fmt::Display) {
        write!(self.html, "{markup}").ok();
    }

    fn go_on(&mut self) {
        match (std::mem::replace(&mut self.is_open, true), self.depth.min(DEEPEST_INDENT)) {
            (true, _) => self.add(' '),
            (false, 0) => self.add(r#"<p class="line">"#),
            (false, depth) => {
                self.add(format_args!(r#"<p class="variation" style="--depth:{depth}">"#))
            }
        }
    }

    fn end(&mut self) {
        self.follows_move = false;
        if std::mem::take(&mut self.is_open) {
            self.add("</p>");
        }
    }

    fn play(&mut self, index: usize, node: &FlatNode) {
        let label = node.label(!self.follows_move);
        let wraps = if label.len() > LONGEST_LABEL { r#" class="wordy""# } else { "" };
        self.go_on();
        self.add(format_args!(r#"<b data-node="{index}"{wraps}>{}</b>"#, Html::escaped(&label)));
        self.follows_move = true;
    }

    /// A comment on the main line stands apart, and one in a variation runs on with its moves.
    fn comment(&mut self, index: usize, words: &str) {
        if words.is_empty() {
            return;
        }
        let paragraphs =
            Vec::from_iter(words.split("\n\n").map(|text| Html::text(text).to_string()));
        let words = paragraphs.join(r#" <span class="gap"></span>"#);
        if self.depth == 0 {
            self.end();
            self.add(format_args!(r#"<p data-said="{index}" dir="auto">{words}</p>"#));
        } else {
            self.go_on();
            self.add(format_args!(r#"<bdi data-said="{index}">{words}</bdi>"#));
            self.follows_move = false;
        }
    }
}

/// Paper cannot step, so it shows the home of a lesson's board, and all that has arrows or marks.
pub fn lesson_diagrams(tree: &FlatTree) -> BTreeSet<usize> {
    // The first position was on the slide before.
    drawn_on(tree).filter(|&node| node > 0).chain([tree.home]).collect()
}

/// A game also gets its start if that is unusual, its end, and now and then a move of note.
pub fn game_diagrams(tree: &FlatTree) -> BTreeSet<usize> {
    let mut nodes = BTreeSet::from_iter(drawn_on(tree));
    nodes.extend((*tree[0].position() != Position::START).then_some(0));
    let (line, mut last) = (Vec::from_iter(tree.line(0)), 0);
    for (ply, &node) in line.iter().enumerate() {
        let is_judged = tree[node].game.notes().glyphs.iter().any(|glyph| glyph.judges_move());
        let is_of_note = is_judged || !tree[node].comment.is_empty();
        let is_due = match line.len() - 1 - ply {
            0 => nodes.is_empty() || ply - last >= DIAGRAM_GAP / 2,
            left => is_of_note && ply - last >= DIAGRAM_GAP && left >= DIAGRAM_GAP / 2,
        };
        if is_due || nodes.contains(&node) {
            nodes.insert(node);
            last = ply;
        }
    }
    nodes
}

/// The nodes that the author drew on, or asked a diagram for.
fn drawn_on(tree: &FlatTree) -> impl Iterator<Item = usize> {
    (0..tree.nodes.len()).filter(|&node| {
        let notes = tree[node].game.notes();
        notes.shapes().next().is_some()
            || notes.glyphs.iter().any(|glyph| glyph.asks_for_diagram())
            || tree[node].comment.contains("[#]")
    })
}
