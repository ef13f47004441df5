//! A game written as a script that builds it again, edits and all.

use super::{Game, Rules};
use crate::base::text::{one_line, quoted};
use crate::chess::{Board, Edit, Position, Step, words};
use crate::notation::{board, fen};

/// The script, which ends at the game's own place and with `rules` in force.
pub fn write(game: &Game, rules: Rules) -> String {
    let root = game.clone().at_start();
    let mut lines = vec![opening_line(root.position())];
    let is_settable = |name: &str| !name.eq_ignore_ascii_case("FEN");
    let tags = root.tags.iter().filter(|(name, _)| is_settable(name));
    let tags: Vec<_> =
        tags.map(|(name, value)| format!("tag {} {}", quoted(name), quoted(value))).collect();
    // Each waiting place has its depth, so that the script knows how far to go back for it.
    let (mut waiting, mut depth, mut has_hand_moves) = (vec![(root, 0)], 0, false);
    while let Some((place, level)) = waiting.pop() {
        let notes = place.notes();
        if let Some(step) = statement(&place) {
            if !notes.before.is_empty() && place.branch() > 0 {
                lines.extend((depth > level).then(|| format!("back {}", depth - level)));
                lines.push(format!(
                    "({{{}}} {step})",
                    one_line(&notes.before).replace(['{', '}'], "|")
                ));
                depth = level;
            }
            lines.extend((depth >= level).then(|| format!("back {}", depth + 1 - level)));
            lines.push(step);
        }
        lines.extend(notes.glyphs.iter().map(ToString::to_string));
        lines
            .extend((!notes.after.is_empty()).then(|| format!("comment {}", quoted(&notes.after))));
        has_hand_moves |= matches!(place.step(), Some(Step::Edit(Edit::Hand { .. })));
        depth = level;
        waiting.extend(place.branches().rev().map(|branch| (branch, level + 1)));
    }
    lines.extend(way_to(game));
    lines.extend(tags);
    if has_hand_moves {
        lines.insert(0, "rules off".to_owned());
        lines.push(format!("rules {}", rules.name()));
    }
    lines.join("\n")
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
