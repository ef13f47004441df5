//! What the page's script is told, so that it needs no chess: which parts of the picture each
//! move adds and takes away, and what to say to each answer.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde_json::{Map, Value, json};

use super::markup::Html;
use crate::chess::{Color, Move, Position, Role};
use crate::draw::{Diagram, Part};
use crate::game::FlatTree;
use crate::quiz::{AnswerKey, Tone};

/// What the positions of a page share, numbered.
#[derive(Default)]
pub struct Parts {
    drawn: IndexSet<Part, FxBuildHasher>,
    /// Why moves are illegal.
    objections: IndexSet<String, FxBuildHasher>,
}

impl Parts {
    /// For each part: its layer, its markup with White and with Black below, and its words.
    pub fn table(&self) -> Value {
        let row = |part: &Part| {
            json!([
                part.layer(),
                part.to_svg(Color::White),
                part.to_svg(Color::Black),
                part.describe()
            ])
        };
        self.drawn.iter().map(row).collect()
    }

    pub fn objections(&self) -> Value {
        self.objections.iter().map(String::as_str).collect()
    }

    pub fn board(&mut self, tree: &FlatTree, below: Color) -> Value {
        json!({ "flipped": below.is_black(), "home": tree.home, "stops": self.nodes(tree) })
    }

    pub fn quiz(&mut self, solution: &FlatTree, key: &AnswerKey, side: Color) -> Value {
        let mut quiz = self.board(solution, side);
        quiz["key"] = self.nodes(&key.tree).into();
        for node in key.turns() {
            let mut turn = turn(key, node);
            turn["slips"] = self.slips(key.tree[node].position()).into();
            quiz["turns"][node.to_string()] = turn;
        }
        quiz
    }

    /// Each likely illegal move as its squares, its man and the number of its objection.
    fn slips(&mut self, position: &Position) -> String {
        let slips = position.slips().map(|(from, to, objection)| {
            let man = position.board().role_at(from).map_or('P', Role::upper_char);
            format!("{from}{to}{man}{}", self.objections.insert_full(objection).0)
        });
        Vec::from_iter(slips).join(" ")
    }

    /// For each node, its parent and then the parts that only one of the two has.
    fn nodes(&mut self, tree: &FlatTree) -> String {
        let parts = |node: usize| {
            Diagram::of_game(&tree[node].game, Color::White).parts().collect::<Vec<_>>()
        };
        let (mut text, mut last) = (String::new(), Vec::new());
        for (index, node) in tree.nodes.iter().enumerate() {
            let before =
                if index == 0 || node.parent + 1 == index { last } else { parts(node.parent) };
            let now = parts(index);
            text += &format!("{}{}", if index == 0 { "" } else { "," }, node.parent);
            for (own, other) in [(&now, &before), (&before, &now)] {
                for &part in own.iter().filter(|part| !other.contains(part)) {
                    text.extend([" ", &self.drawn.insert_full(part).0.to_string()]);
                }
            }
            last = now;
        }
        text
    }
}

/// The hint; each legal move as its squares and its name; and the rulings on some of them.
fn turn(key: &AnswerKey, node: usize) -> Value {
    let position = key.tree[node].position();
    let (mut moves, mut rulings) = (Vec::new(), Map::new());
    for m in position.moves().into_iter().chain([Move::PASS]) {
        let (name, ruling) = (position.san(m).to_string(), key.rule(node, m));
        match m.squares() {
            Some((from, to)) => moves.push(format!("{from}{to}{name}")),
            None if ruling.is_some() => moves.push(format!("----{name}")),
            None => {}
        }
        rulings.extend(ruling.map(|ruling| {
            let words = Html::inline(&ruling.feedback.words).to_string();
            let is_right = ruling.feedback.tone == Tone::Right;
            (name, json!({ "right": is_right, "stop": ruling.node, "words": words }))
        }));
    }
    let hint = Html::inline(&key.hint(node)).to_string();
    json!({ "hint": hint, "moves": moves.join(" "), "rulings": rulings })
}
