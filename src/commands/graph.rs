//! The stage that draws a graph.

use crate::base::Result;
use crate::draw::{Graph, Scene};
use crate::engine::Advantage;
use crate::runtime::param::*;
use crate::runtime::{Body, Command, Flow, SizeBudget, Stream, Value};

pub const COMMANDS: &[Command] = &[Command {
    name: "chart",
    params: &[word(&["line"])],
    summary: "A graph from left to right, of numbers, of rows of a label and a number, or of positions' noted evaluations",
    example: "[0, 1, 3, 2, -1, -2] | chart line",
    body: Body::Stage(|_, items, _| graph(items)),
    ..Command::PURE
}];

fn graph(items: Stream) -> Result<Flow> {
    let (mut index, mut size) = (0usize, SizeBudget::default());
    let points = items.convert(move |item| {
        let (label, height) = point(&item)?;
        let label = label.unwrap_or_else(|| index.to_string());
        index += 1;
        size.add_times(&label.as_str().into(), 2)?;
        Ok((label, height))
    });
    Ok(Flow::Value(Scene::Graph(Graph { points: points.collect::<Result<_>>()? }).into()))
}

/// What an item's point is called, if the item says, and how high it lies.
fn point(item: &Value) -> Result<(Option<String>, Option<f64>)> {
    if let Some(view) = item.as_view() {
        let (game, turn) = (view.to_game()?, view.position()?.turn());
        let pawns = |it: Advantage| f64::from(it.relative_to(turn).capped()) / 100.0;
        return Ok((
            Some(game.previous().unwrap_or(game.position()).move_number.to_string()),
            Advantage::noted(&game).map(pawns),
        ));
    }
    let cells = if let Value::Map(row) = item { row.values().collect() } else { vec![item] };
    let (label, height) = match cells[..] {
        [label, height, ..] => (Some(label), height),
        [height] => (None, height),
        [] => (None, item),
    };
    let height = (!height.is_none()).then(|| height.to_number()).transpose()?;
    Ok((label.map(Value::to_string), height.map(|number| number.to_float())))
}
