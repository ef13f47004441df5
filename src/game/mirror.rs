//! A game's tree and result with the colours swapped and the ranks mirrored.

use super::Game;
use super::filter::{counterpart, is_result};
use crate::notation::{Comment, Outcome};

pub(super) fn mirrored_outcome(outcome: Outcome) -> Outcome {
    if let Outcome::Win(winner) = outcome { Outcome::Win(!winner) } else { outcome }
}

/// The value of a Result tag for the other side, if that is another.
pub(super) fn mirrored_result(value: &str) -> Option<&'static str> {
    let outcome = Outcome::parse(value).filter(|outcome| matches!(outcome, Outcome::Win(_)))?;
    Some(mirrored_outcome(outcome).as_str())
}

/// The whole tree mirrored, at the same place. Words and glyphs stay as they were written.
pub(super) fn mirrored_tree(game: &Game) -> Game {
    let mut root = game.clone().at_start();
    root.spread_profile();
    let mut copy = Game::new(root.position().mirrored());
    let (mut waiting, mut depth) = (vec![(root, 0)], 0);
    while let Some((place, own_depth)) = waiting.pop() {
        if let Some(step) = place.step() {
            while depth >= own_depth && copy.back() {
                depth -= 1;
            }
            copy.branch_off(step.mirrored());
        }
        if place.notes() != copy.notes() {
            let notes = copy.notes_mut();
            notes.clone_from(place.notes());
            [&mut notes.before, &mut notes.after].into_iter().for_each(Comment::mirror);
        }
        depth = own_depth;
        waiting.extend(place.branches().rev().map(|next| (next, depth + 1)));
    }
    let mut copy = copy.at_start();
    game.path().into_iter().for_each(|branch| _ = copy.enter(branch));
    for (name, value) in game.tags.iter() {
        let result = mirrored_result(value).filter(|_| is_result(name));
        copy.tags.push(counterpart(name).as_deref().unwrap_or(name), result.unwrap_or(value));
    }
    copy
}
