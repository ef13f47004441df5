//! Games that come to a position by the same moves, go on alike and end alike. One can stand for all.

use std::fs::File;

use rustc_hash::FxHashMap;

use super::query::{Prospect, judge};
use super::sections::{Section, Sections};
use super::set::{GameSet, GameSlot};
use super::tags::Id;
use super::{openings, pairs};
use crate::chess::PackedMove;
use crate::game::Goal;

/// The first of some games in their file, and how many they are.
struct Lookalikes {
    number: u16,
    slot: GameSlot,
    games: usize,
}

/// Takes out of `games` those of the `clear` ones that another can stand for, and gives how many
/// each such other then is. The result is in this column, and these of its values decide.
pub fn merge(
    (file, sections): (&File, &Sections),
    (games, clear): (&mut GameSet, &GameSet),
    goal: &Goal,
    (column, decided): (usize, &[Id]),
) -> Option<FxHashMap<GameSlot, usize>> {
    let slots = clear.members();
    let [numbers, results] = [Section::Numbers, Section::TagIds(column)]
        .map(|column| pairs::read((file, sections, column), &slots));
    let mut facts = numbers?.into_iter().zip(results?);
    // Each line that is judged anew begins a class for each result.
    let mut lines = 0..;
    let judge = |line: Option<&[PackedMove]>| {
        let (verdict, ply) = judge(goal, line);
        let goes_on = verdict == Prospect::Surely && line.is_some_and(|line| ply < line.len());
        (lines.next().filter(|_| goes_on), ply.saturating_add(1))
    };
    let mut classes = FxHashMap::<(u32, Id), Lookalikes>::default();
    openings::each((file, sections), &slots, judge, |slot, line| {
        let fact = facts.next().filter(|(_, result)| decided.contains(result));
        let Some((line, (number, result))) = line.zip(fact) else { return };
        let class = classes.entry((line, result)).or_insert(Lookalikes { number, slot, games: 0 });
        (class.number, class.slot) = (class.number, class.slot).min((number, slot));
        class.games += 1;
        games.set(slot.into(), false);
    })?;
    let stand_in =
        |class: Lookalikes| games.set(class.slot.into(), true).map(|()| (class.slot, class.games));
    classes.into_values().map(stand_in).collect()
}
