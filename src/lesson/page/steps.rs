//! What the page's script is told, so that it needs no chess: which parts of the picture each
//! move adds and takes away, and what to say to each answer.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde_json::{Map, Value, json};

use super::markup::Html;
use crate::chess::{Color, Move, Position, Role};
use crate::draw::Part;
use crate::lesson::{Key, Tone, Tour};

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

    pub fn board(&mut self, tour: &Tour, below: Color) -> Value {
        json!({ "flipped": below.is_black(), "home": tour.home, "stops": self.stops(tour) })
    }

    pub fn quiz(&mut self, solution: &Tour, key: &Key, side: Color) -> Value {
        let mut quiz = self.board(solution, side);
        quiz["key"] = self.stops(&key.tour).into();
        for stop in key.turns() {
            let mut turn = turn(key, stop);
            turn["slips"] = self.slips(key.tour[stop].position()).into();
            quiz["turns"][stop.to_string()] = turn;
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

    /// For each stop, its parent and then the parts that only one of the two has.
    fn stops(&mut self, tour: &Tour) -> String {
        let parts = |stop: usize| tour[stop].diagram(Color::White).parts().collect::<Vec<_>>();
        let (mut text, mut last) = (String::new(), Vec::new());
        for (index, stop) in tour.stops.iter().enumerate() {
            let before =
                if index == 0 || stop.parent + 1 == index { last } else { parts(stop.parent) };
            let now = parts(index);
            text += &format!("{}{}", if index == 0 { "" } else { "," }, stop.parent);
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
fn turn(key: &Key, stop: usize) -> Value {
    let position = key.tour[stop].position();
    let (mut moves, mut rulings) = (Vec::new(), Map::new());
    for m in position.moves().into_iter().chain([Move::PASS]) {
        let (name, ruling) = (position.san(m).to_string(), key.rule(stop, m));
        match m.squares() {
            Some((from, to)) => moves.push(format!("{from}{to}{name}")),
            None if ruling.is_some() => moves.push(format!("----{name}")),
            None => {}
        }
        rulings.extend(ruling.map(|ruling| {
            let words = Html::inline(&ruling.feedback.words).to_string();
            let is_right = ruling.feedback.tone == Tone::Right;
            (name, json!({ "right": is_right, "stop": ruling.stop, "words": words }))
        }));
    }
    let hint = Html::inline(&key.hint(stop)).to_string();
    json!({ "hint": hint, "moves": moves.join(" "), "rulings": rulings })
}
