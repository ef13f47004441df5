//! What the page's script is told, so that it needs no chess: which parts of the picture each
//! move adds and takes away, and the judge's rules and replies. `script/data.js` has the types.

use std::fmt::Write;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde_json::{Map, Value, json};

use super::markup::Html;
use crate::base::{Result, interrupt};
use crate::chess::Color;
use crate::draw::{self, BoardPart, Diagram};
use crate::game::FlatTree;
use crate::quiz::{self, Answer, Ask, Choice, Entry, Quiz, Reply, RewriteRule, Tone, Turn};

#[derive(Default)]
pub struct ScriptData {
    /// What the positions of the page share, numbered.
    parts: IndexSet<BoardPart, FxBuildHasher>,
    replies: IndexSet<Reply, FxBuildHasher>,
    /// Of the tables of turns, many of which recur.
    entries: IndexSet<String, FxBuildHasher>,
    /// For each section that responds.
    widgets: Vec<Value>,
    has_asks: bool,
}

impl ScriptData {
    /// Each of these three gives the number of the widget that it adds.
    pub fn add_board(&mut self, tree: &FlatTree, below: Color) -> usize {
        let board = self.board(tree, tree.portrait(), below);
        self.add(board)
    }

    pub fn add_quiz(&mut self, quiz: &Quiz, solution: &FlatTree, id: &str) -> Result<usize> {
        let (key, mut turns) = (quiz.key()?, Map::new());
        for node in key.turns() {
            interrupt::check()?;
            let hint = Html::inline(&key.hint(node)).to_string();
            let entries = self.entries(Turn::new(&key, node));
            turns.insert(node.to_string(), json!({ "hint": hint, "entries": entries }));
        }
        // The key begins with the nodes of the solution. Past them lie the other mates.
        let mut widget = self.board(&key.tree, 0, quiz.side());
        widget["solution"] = solution.nodes.len().into();
        (widget["id"], widget["turns"]) = (id.into(), turns.into());
        Ok(self.add(widget))
    }

    pub fn add_ask(&mut self, Ask { answer, lookalikes, .. }: &Ask, id: &str) -> usize {
        self.has_asks = true;
        self.add(json!({ "id": id, "patterns": answer.patterns(), "lookalikes": lookalikes }))
    }

    fn add(&mut self, widget: Value) -> usize {
        self.widgets.push(widget);
        self.widgets.len() - 1
    }

    fn board(&mut self, tree: &FlatTree, drawn: usize, below: Color) -> Value {
        let nodes = self.nodes(tree);
        json!({ "flipped": below.is_black(), "home": tree.home, "drawn": drawn, "nodes": nodes })
    }

    /// For each node, its parent and then the parts that only one of the two has.
    fn nodes(&mut self, tree: &FlatTree) -> String {
        let parts =
            |node: usize| Vec::from_iter(Diagram::of_game(&tree[node].game, Color::White).parts());
        let (mut text, mut last) = (String::new(), Vec::new());
        for (index, node) in tree.nodes.iter().enumerate() {
            let before =
                if index == 0 || node.parent + 1 == index { last } else { parts(node.parent) };
            let now = parts(index);
            write!(text, "{}{}", if index == 0 { "" } else { "," }, node.parent).ok();
            for (own, other) in [(&now, &before), (&before, &now)] {
                for &part in own.iter().filter(|part| !other.contains(part)) {
                    write!(text, " {}", self.parts.insert_full(part).0).ok();
                }
            }
            last = now;
        }
        text
    }

    /// The numbers of its entries. Each is a code, the number of a reply, and a legal move's name.
    fn entries(&mut self, turn: Turn) -> Value {
        let entry = |Entry { code, legal, reply }| {
            let reply = self.replies.insert_full(reply).0;
            let name = legal.map(|san| format!(" {san}")).unwrap_or_default();
            self.entries.insert_full(format!("{code}{reply}{name}")).0
        };
        turn.entries.into_iter().map(entry).collect()
    }

    /// JSON that cannot end its `<script>`, whatever its strings hold.
    pub fn into_html(self) -> Html {
        let rules =
            |rules: &[RewriteRule]| Vec::from_iter(rules.iter().map(RewriteRule::for_script));
        let mut data = json!({
            "square": draw::SQUARE,
            "parts": Value::from_iter(self.parts.iter().map(part)),
            "replies": Value::from_iter(self.replies.iter().map(reply)),
            "entries": Value::from_iter(self.entries),
            "pleas": { "hint": quiz::HINT_PLEAS, "giveUp": quiz::GIVE_UP_PLEAS },
        });
        if !self.replies.is_empty() {
            data["moves"] = json!({ "rules": rules(&quiz::MOVE_RULES), "claims": quiz::CLAIMS });
        }
        if self.has_asks {
            data["words"] = json!({
                "letters": *quiz::PLAIN_LETTERS,
                "rules": rules(&*quiz::WORD_RULES),
                "filler": Answer::FILLER,
                "right": Answer::RIGHT,
                "wrong": Answer::WRONG,
                "noHint": quiz::NO_HINT,
            });
        }
        data["widgets"] = self.widgets.into();
        Html::trusted(data.to_string().replace('<', r"\u003c"))
    }
}

fn part(&part: &BoardPart) -> Value {
    let man = if let BoardPart::Man(square, _) = part { Some(square.to_string()) } else { None };
    let [white, black] = Color::ALL.map(|below| part.to_svg(below));
    json!([part.layer(), white, black, part.describe(), man])
}

fn reply(Reply { tone, words, line, choices }: &Reply) -> Value {
    let tone = match tone {
        Tone::Right => "right",
        Tone::Wrong => "wrong",
        Tone::Neutral => "neutral",
    };
    let mut reply = json!({ "tone": tone, "words": Html::inline(words).to_string() });
    if !line.is_empty() {
        reply["line"] = json!(line);
    }
    if !choices.is_empty() {
        let choice = |Choice { label, shortcut, typed }: &Choice| json!({ "label": label, "shortcut": shortcut, "typed": typed });
        reply["choices"] = choices.iter().map(choice).collect();
    }
    reply
}
