//! A game written as a script that builds it again, edits and all.

use std::collections::HashSet;

use super::{Game, Notes, Rules, Tags};
use crate::base::text::{one_line, quoted};
use crate::chess::{Board, Edit, Position, Step, words};
use crate::notation::{Outcome, board, fen};

/// The script, which ends at the game's own place and with `rules` in force.
pub fn write(game: &Game, rules: Rules) -> String {
    let root = game.clone().at_start();
    let mut script = Script { lines: vec![opening_line(root.position())], depth: 0 };
    script.tree(root.clone());
    let Script { mut lines, .. } = script;
    lines.extend(way_to(game));
    lines.extend(tag_lines(&game.tags));
    if root.places().any(|place| matches!(place.step(), Some(Step::Edit(Edit::Hand { .. })))) {
        lines.insert(0, "rules off".to_owned());
        lines.push(format!("rules {}", rules.name()));
    }
    lines.join("\n")
}

struct Script {
    lines: Vec<String>,
    /// How many steps from the start these lines leave the game.
    depth: usize,
}

impl Script {
    fn tree(&mut self, root: Game) {
        let mut waiting = vec![(root, 0, false)];
        while let Some((place, depth, is_twin)) = waiting.pop() {
            if is_twin {
                self.back_to(depth);
                self.lines.push(variation(&place));
                continue;
            }
            self.step(&place, depth);
            let siblings = &place.node().children;
            for next in place.branches().rev() {
                let mut elders = siblings.iter().take(next.branch());
                let is_twin = elders.any(|elder| elder.step.as_ref() == next.step());
                waiting.push((next, depth + 1, is_twin));
            }
        }
    }

    /// The step to a place at this depth, and its notes.
    fn step(&mut self, place: &Game, depth: usize) {
        let Notes { before, after, glyphs } = place.notes();
        if let Some(step) = statement(place) {
            // Only movetext can put a comment before a variation's first move.
            if !before.is_empty() && place.branch() > 0 {
                self.back_to(depth);
                self.lines.push(format!("({} {step})", braced(before)));
            }
            self.back_to(depth - 1);
            self.lines.push(step);
            self.depth = depth;
        }
        self.lines.extend(glyphs.iter().map(ToString::to_string));
        self.lines.extend((!after.is_empty()).then(|| format!("comment {}", quoted(after))));
    }

    fn back_to(&mut self, depth: usize) {
        if self.depth > depth {
            self.lines.push(format!("back {}", self.depth - depth));
            self.depth = depth;
        }
    }
}

/// A variation as movetext. One that begins as an earlier line does cannot be made step by step,
/// since playing its first move would follow that line.
fn variation(first: &Game) -> String {
    let mut words = annotated(first);
    let mut place = first.clone();
    loop {
        let mut branches = place.branches().filter(|next| next.step().is_some_and(Step::is_ply));
        let Some(next) = branches.next() else { return format!("({})", words.join(" ")) };
        words.extend(annotated(&next));
        words.extend(branches.map(|other| variation(&other)));
        place = next;
    }
}

fn annotated(place: &Game) -> Vec<String> {
    let Notes { before, after, glyphs } = place.notes();
    let comment = |text: &String| (!text.is_empty()).then(|| braced(text));
    let glyphs = glyphs.iter().map(ToString::to_string);
    comment(before)
        .into_iter()
        .chain(statement(place))
        .chain(glyphs)
        .chain(comment(after))
        .collect()
}

/// A typed comment cannot hold braces.
fn braced(comment: &str) -> String {
    format!("{{{}}}", one_line(comment).replace('{', "(").replace('}', ")"))
}

/// Of tags with one name only the first counts. `setup` has stood for the FEN tag.
fn tag_lines(tags: &Tags) -> impl Iterator<Item = String> {
    let can_be_set = |name: &str, value| match name.to_ascii_lowercase().as_str() {
        "fen" => false,
        "result" => Outcome::parse(value).is_some(),
        _ => true,
    };
    let mut seen = HashSet::new();
    tags.iter()
        .filter(move |&(name, value)| {
            seen.insert(name.to_ascii_lowercase()) && can_be_set(name, value)
        })
        .map(|(name, value)| format!("tag {} {}", quoted(name), quoted(value)))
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

/// The statements that lead back to the game's place, unless writing it ends there anyway.
fn way_to(game: &Game) -> Vec<String> {
    let (mut place, mut way) = (game.clone(), Vec::new());
    let mut is_last = place.branches().len() == 0;
    while let Some(step) = statement(&place) {
        let branch = place.branch();
        place.back();
        is_last &= branch + 1 == place.branches().len();
        way.push(step);
    }
    way.push("goto start".to_owned());
    if is_last { Vec::new() } else { way.into_iter().rev().collect() }
}

/// The statement for the step that led here.
fn statement(place: &Game) -> Option<String> {
    let put = |men: &Board| {
        men.men().fold("put".to_owned(), |put, (at, man)| format!("{put} {}{at}", man.char()))
    };
    Some(match place.step()? {
        Step::Move(_) => place.san()?.to_string(),
        Step::Edit(Edit::Hand { from, to }) => format!("{from}-{to}"),
        Step::Edit(Edit::Put(men)) => put(men),
        Step::Edit(Edit::Remove(squares)) => {
            format!(
                "remove{}",
                String::from_iter(squares.into_iter().map(|square| format!(" {square}")))
            )
        }
        Step::Edit(Edit::Turn(colour)) => format!("turn {}", words::colour(*colour)),
    })
}
