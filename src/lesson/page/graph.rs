//! The evaluations of a game's main line, as a graph that leads to its moves.

use std::fmt::Write;

use super::markup::Html;
use crate::engine::Advantage;
use crate::game::{FlatNode, FlatTree, Notes};
use crate::notation::Content;

/// Fewer evaluations make no graph.
const FEWEST: usize = 4;
const HEIGHT: f64 = 100.0;

/// White's share of each column is its chance to win. A move with no evaluation keeps the last.
pub fn of(tree: &FlatTree) -> Option<Html> {
    // ChessBase lists them all before the first move. Looking there from every move is slow.
    let has_evals = |notes: &Notes| notes.after.has(Content::Evals);
    let are_listed = tree[0].game.notes_back().last().is_some_and(has_evals);
    let share = |FlatNode { game, next, .. }: &FlatNode| {
        let is_known = are_listed || next.is_empty() || has_evals(game.notes());
        let advantage = is_known.then(|| Advantage::noted(game))??;
        Some(advantage.relative_to(game.position().turn()).winning_chances().midpoint(1.0))
    };
    let line = Vec::from_iter(tree.line(0).map(|node| (node, share(&tree[node]))));
    line.iter().filter_map(|(_, share)| *share).nth(FEWEST - 1)?;
    let (mut edge, mut columns, mut share) = (String::new(), String::new(), 0.5);
    for (ply, (node, own)) in line.iter().enumerate() {
        share = own.unwrap_or(share);
        write!(edge, " {ply} {:.0}", HEIGHT * (1.0 - share)).ok();
        write!(columns, r#"<path data-node="{node}" d="M{ply} 0v{HEIGHT}"/>"#).ok();
    }
    let (width, middle) = (line.len() - 1, HEIGHT / 2.0);
    let words = format!("A graph of White's chances, which end at {:.0}%", 100.0 * share);
    Some(Html::trusted(format!(
        r#"<svg class="graph" viewBox="0 0 {width} {HEIGHT}" preserveAspectRatio="none" role="img" aria-label="{words}"><path class="white" d="M0 {HEIGHT}{edge}V{HEIGHT}z"/><path class="level" d="M0 {middle}H{width}"/>{columns}</svg>"#
    )))
}
