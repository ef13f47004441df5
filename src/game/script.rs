//! A game written as a script that builds it again, edits and all.

use std::collections::HashSet;

use super::movetext::{Element, Played};
use super::pgn::unbraced;
use super::{Game, Rules, tags};
use crate::base::text::quoted;
use crate::chess::{Board, Edit, Position, San, Step, words};
use crate::notation::{Comment, Outcome, board, fen};

/// The script, which ends at the game's own place and with `rules` in force.
pub fn write(game: &Game, rules: Rules) -> String {
    let root = game.clone().at_start();
    let mut script =
        ScriptWriter { lines: vec![opening_line(root.position())], ..ScriptWriter::default() };
    script.lines.extend(root.notes().glyphs.iter().map(ToString::to_string));
    let mut movetext = root.movetext();
    while let Some(element) = movetext.next() {
        let was_inline = script.inline.is_some();
        script.take(element);
        // Movetext has no way to say `put`, `remove` or `turn`.
        match (was_inline, script.inline) {
            (false, Some(_)) => movetext = movetext.with_steps(Step::is_ply),
            (true, None) => movetext = movetext.with_steps(|_| true),
            _ => {}
        }
    }
    let is_in_place = script.owed == (0, false) && game.is_at_end_of_main_line();
    let ScriptWriter { mut lines, .. } = script;
    if !is_in_place {
        lines.extend(way_to(game));
    }
    lines.extend(tag_lines(game));
    let mut steps = root.node().descendants().filter_map(|node| node.step.as_ref());
    if steps.any(|step| matches!(step, Step::Edit(Edit::Hand { .. }))) {
        lines.insert(0, "rules off".to_owned());
        lines.push(format!("rules {}", rules.name()));
    }
    lines.join("\n")
}

#[derive(Default)]
struct ScriptWriter<'a> {
    lines: Vec<String>,
    /// The steps taken in each open variation.
    variations: Vec<usize>,
    /// How far to step back before the next step, and whether to step forward again.
    owed: (usize, bool),
    has_steps: bool,
    preface: Option<&'a Comment>,
    /// A variation that begins as an earlier line does cannot be made step by step, since playing
    /// its first move would follow that line. It is written as movetext: this is its depth.
    inline: Option<usize>,
}

impl<'a> ScriptWriter<'a> {
    fn take(&mut self, element: Element<'a>) {
        if let Some(depth) = self.inline {
            return self.take_inline(element, depth);
        }
        match element {
            Element::Open => {
                self.variations.push(0);
                self.owed = (self.owed.0 + usize::from(!self.owed.1), false);
            }
            Element::Close => {
                let steps = self.variations.pop().unwrap_or_default();
                self.owed = (self.owed.0 + steps - usize::from(self.owed.1), true);
            }
            Element::Preface(comment) => self.preface = Some(comment),
            Element::Step(played) if played.is_repeat && played.step.is_ply() => {
                self.variations.pop();
                self.owed.1 = true;
                self.catch_up();
                self.lines.push("(".to_owned());
                if let Some(preface) = self.preface.take() {
                    self.take_inline(Element::Preface(preface), 1);
                }
                self.take_inline(Element::Step(played), 1);
            }
            Element::Step(played) => self.step(&played),
            Element::Comment(comment) => self.comment(comment, ""),
        }
    }

    fn step(&mut self, played: &Played) {
        self.catch_up();
        if let Some(steps) = self.variations.last_mut() {
            *steps += 1;
        }
        // On a game with no moves an edit would only arrange the men, so a pass stands in for them.
        let is_first_edit = !played.step.is_ply() && !self.has_steps;
        self.has_steps = true;
        let step = statement(played.step, played.san);
        self.lines.push(if is_first_edit {
            format!("--; back; {step}; back; next; delete; next")
        } else {
            step
        });
        self.lines.extend(played.notes().glyphs.iter().map(ToString::to_string));
        if let Some(preface) = self.preface.take() {
            self.comment(preface, " before");
        }
    }

    fn comment(&mut self, comment: &Comment, place: &str) {
        self.lines.push(format!("comment {}{place}", quoted(&comment.to_string())));
    }

    fn catch_up(&mut self) {
        match std::mem::take(&mut self.owed) {
            (0, false) => {}
            (back, false) => self.lines.push(format!("back {back}")),
            (back, true) => self.lines.push(format!("back {back}; next")),
        }
    }

    fn take_inline(&mut self, element: Element, depth: usize) {
        let (words, depth) = match element {
            Element::Open => ("(".to_owned(), depth + 1),
            Element::Close => (")".to_owned(), depth - 1),
            Element::Preface(comment) | Element::Comment(comment) => {
                (format!("{{{}}}", unbraced(&comment.to_string())), depth)
            }
            Element::Step(played) => {
                let glyphs = played.notes().glyphs.iter().map(|glyph| format!(" {glyph}"));
                (statement(played.step, played.san) + &String::from_iter(glyphs), depth)
            }
        };
        self.inline = (depth > 0).then_some(depth);
        if let Some(line) = self.lines.last_mut() {
            line.extend([if line.ends_with('(') || words == ")" { "" } else { " " }, &words]);
        }
    }
}

/// Of tags with one name only the first counts. `setup` has stood for the FEN tag.
fn tag_lines(game: &Game) -> impl Iterator<Item = String> {
    let is_result_true = game.ensure_true_result(&Game::default()).is_ok();
    let odd = game.tags.odd_result().map(|odd| (tags::STATED_RESULT, odd));
    let is_stated = odd.is_some() || game.tags.get(tags::STATED_RESULT).is_some();
    let can_be_set = move |name: &str, value| match name.to_ascii_lowercase().as_str() {
        "fen" => false,
        // To set it would take away the result that was stated.
        "result" if game.tags.result() == Outcome::Unknown && is_stated => false,
        "result" => is_result_true && Outcome::parse(value).is_some(),
        _ => true,
    };
    let mut seen = HashSet::new();
    odd.into_iter()
        .chain(game.tags.iter())
        .filter(move |&(name, value)| {
            seen.insert(name.to_ascii_lowercase()) && can_be_set(name, value)
        })
        .map(|(name, value)| {
            format!("tag {} {}", quoted(&tags::standard_name(name)), quoted(value))
        })
}

fn opening_line(start: &Position) -> String {
    let fen = fen::write(start);
    match start.ensure_playable() {
        _ if *start == Position::START => "reset".to_owned(),
        Ok(()) => format!("setup {fen}"),
        // Only a text board may leave the waiting side in check.
        Err(_) => format!("setup '{}\n{fen}' top 1", board::write_plain(start.board())),
    }
}

/// The statements that lead to the game's place from anywhere in it.
fn way_to(game: &Game) -> Vec<String> {
    let (mut place, mut way) = (game.clone(), Vec::new());
    while let Some(step) = place.step() {
        way.push(statement(step, place.san()));
        place.back();
    }
    way.push("goto start".to_owned());
    way.into_iter().rev().collect()
}

fn statement(step: &Step, san: Option<San>) -> String {
    let put = |men: &Board| {
        men.men().fold("put".to_owned(), |put, (at, man)| format!("{put} {}{at}", man.char()))
    };
    match step {
        Step::Move(_) => san.map(|san| san.to_string()).unwrap_or_default(),
        Step::Edit(Edit::Hand { from, to }) => format!("{from}-{to}"),
        Step::Edit(Edit::Put(men)) => put(men),
        Step::Edit(Edit::Remove(squares)) => {
            format!(
                "remove{}",
                String::from_iter(squares.into_iter().map(|square| format!(" {square}")))
            )
        }
        Step::Edit(Edit::Turn(colour)) => format!("turn {}", words::colour(*colour)),
    }
}
