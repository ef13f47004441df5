//! A scene in words, for screen readers and for whatever a surface cannot draw.

use std::collections::BTreeMap;

use super::{Chart, Diagram, ReachGrid, Scene, Table};
use crate::base::text::{listed, one_line, plural};
use crate::chess::{Color, Role, words};

impl Scene {
    /// The scene in sentences, on one line. It is text, not markup.
    pub fn describe(&self) -> String {
        let sentences = match self {
            Scene::Board(diagram) => diagram.sentences(),
            Scene::Reach(grid) => grid.sentences(),
            Scene::Table(table) => table.sentences(),
            Scene::Chart(chart) => chart.sentences(),
            Scene::Graph(graph) => graph.sentences(),
        };
        one_line(&(sentences.join(". ") + ".")).into_owned()
    }
}

impl Diagram {
    pub(super) fn sentences(&self) -> Vec<String> {
        let mut sentences = vec![self.turn_in_words()];
        sentences.extend(Color::ALL.map(|colour| self.army_in_words(colour)));
        sentences.extend(self.check_in_words());
        sentences.extend(self.last_move_in_words());
        sentences.extend(self.shapes_in_words());
        let rings = self.rings.iter().enumerate().skip(1).filter(|(_, ring)| ring.any());
        sentences.extend(rings.map(|(moves, &ring)| {
            format!("In {}: {}", plural(moves, "move"), listed(ring, "and"))
        }));
        sentences
    }

    pub(super) fn turn_in_words(&self) -> String {
        format!("{} to move", words::player(self.position.turn()))
    }

    fn army_in_words(&self, colour: Color) -> String {
        let kinds = Role::ALL.into_iter().rev().filter_map(|role| {
            let squares = self.position.board().squares(role.of(colour));
            let ending = if squares.more_than_one() { "s" } else { "" };
            let names: Vec<_> = squares.into_iter().map(|square| square.to_string()).collect();
            squares.any().then(|| format!("{}{ending} {}", words::role(role), names.join(" ")))
        });
        let kinds = kinds.collect::<Vec<_>>().join(", ");
        format!("{}: {}", words::player(colour), if kinds.is_empty() { "no men" } else { &kinds })
    }

    pub(super) fn check_in_words(&self) -> Option<String> {
        let kings = self.checked_kings();
        kings.any().then(|| format!("Check on {}", listed(kings, "and")))
    }

    pub(super) fn last_move_in_words(&self) -> Option<String> {
        self.last_move.map(|(from, to)| format!("Last move: {from} to {to}"))
    }

    pub(super) fn shapes_in_words(&self) -> impl Iterator<Item = String> {
        [self.arrows_in_words(), self.marks_in_words(), self.dots_in_words()].into_iter().flatten()
    }

    pub(super) fn arrows_in_words(&self) -> Option<String> {
        let arrows =
            self.arrows().map(|(from, to, tint)| format!("{from} to {to} ({})", tint.name()));
        headed("Arrow", arrows.collect())
    }

    fn dots_in_words(&self) -> Option<String> {
        let from = self.selected?;
        let man = words::role(self.position.board().at(from)?.role);
        Some(match self.dots() {
            dots if dots.is_empty() => format!("The {man} on {from} cannot move"),
            dots => format!("The {man} on {from} can go to {}", listed(dots, "or")),
        })
    }

    fn marks_in_words(&self) -> Option<String> {
        let marks = self.marks().map(|(square, tint)| format!("{square} ({})", tint.name()));
        headed("Mark", marks.collect())
    }
}

fn headed(noun: &str, items: Vec<String>) -> Option<String> {
    let ending = if items.len() > 1 { "s" } else { "" };
    (!items.is_empty()).then(|| format!("{noun}{ending}: {}", items.join(", ")))
}

impl ReachGrid {
    fn sentences(&self) -> Vec<String> {
        let mut rings = BTreeMap::new();
        for &moves in self.moves.iter().flatten().filter(|&&moves| moves > 0) {
            *rings.entry(moves).or_default() += 1;
        }
        let size = format!("A reach picture of {} by {} squares", self.width, self.rows().len());
        let ring = |(moves, count)| {
            format!("In {}: {}", plural(moves, "move"), plural(count, "new square"))
        };
        [size].into_iter().chain(rings.into_iter().map(ring)).collect()
    }
}

impl Table {
    fn sentences(&self) -> Vec<String> {
        let rows = self.rows.iter().map(|row| {
            let cells = row.iter().enumerate().map(|(column, cell)| {
                labelled(self.columns.get(column).map_or("", String::as_str), &cell.text)
            });
            cells.collect::<Vec<_>>().join(", ")
        });
        [format!("A table of {}", plural(self.rows.len(), "row"))].into_iter().chain(rows).collect()
    }
}

impl Chart {
    fn sentences(&self) -> Vec<String> {
        let bars = self.bars.iter().map(|bar| labelled(&bar.label, &bar.shown));
        [format!("A chart of {}", plural(self.bars.len(), "bar"))].into_iter().chain(bars).collect()
    }
}

fn labelled(label: &str, value: &str) -> String {
    if label.is_empty() { value.to_owned() } else { format!("{label}: {value}") }
}
