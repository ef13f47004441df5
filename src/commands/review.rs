//! Commands that go through a whole game or line: its review, its puzzles and its motifs.

use std::sync::Arc;

use super::analysis::{decimal, rows};
use super::game::steps;
use crate::base::{Result, bail};
use crate::chess::Step;
use crate::engine::review::{self, SideSummary};
use crate::engine::{Limit, motif, puzzle};
use crate::game::{Rules, View};
use crate::runtime::param::*;
use crate::runtime::{
    Args, AtPrompt, Body, Command, Flow, Keyed, Keying, Kind, List, Session, Stream, Value,
};

const COLUMNS: &[&str] = &["side", "accuracy", "loss", "inaccuracies", "mistakes", "blunders"];

pub const COMMANDS: &[Command] = &[
    Command {
        name: "review",
        returns: Kind::Rows(COLUMNS),
        summary: "Annotate the main line with an engine's evaluations, errors and better lines, and sum up each side's play",
        example: "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#; set depth 4; review",
        at_prompt: AtPrompt::Explains(
            "`back` and `next` show its comments; `goto start; outline` lists them",
        ),
        body: Body::Change(|session, _| {
            let (engine, threads) = (Arc::clone(&session.engine), session.settings.threads());
            let limit = session.settings.limit.unwrap_or(Limit::WHOLE_GAME);
            if !session.view.to_game()?.is_in_main_line() {
                session
                    .notes
                    .push("this reviews the main line; `promote` makes your line that".into());
            }
            table(
                session
                    .change("the review", |game| review::review(game, &engine, limit, threads))?,
            )
        }),
        ..Command::USUAL
    },
    Command {
        name: "review",
        params: &[word(&["noted"])],
        returns: Kind::Rows(COLUMNS),
        summary: "The same, by the evaluations that the game already has",
        example: "e4 {[%eval 0.2]} f6 {[%eval 1.4]}; review noted",
        body: Body::Change(|session, _| table(session.change("the review", review::review_noted)?)),
        ..Command::USUAL
    },
    Command {
        name: "puzzles",
        summary: "The positions of games in which one move alone wins or mates, as games with the solution for their main line",
        example: "e4 e5 Qh5 Nc6 Bc4 Nf6; set depth 4; [game] | puzzles | map tag Themes",
        body: Body::Keyed { key: Keying::By(puzzles_of), gather: flatten },
        ..Command::PURE
    },
    Command {
        name: "motifs",
        params: &[MOVE.optional().repeated()],
        returns: Kind::List,
        summary: "The tactical ideas of the side to move, in these moves or in the line from here, by Lichess's names",
        example: "setup r3k3/8/8/3N4/8/8/8/4K3 w; print motifs Nc7+ Kd7 Nxa8",
        body: Body::Read(motifs),
        ..Command::USUAL
    },
];

fn table(summaries: [SideSummary; 2]) -> Result<Value> {
    let cells = |SideSummary { side, accuracy, loss, errors }| {
        let [inaccuracies, mistakes, blunders] = errors.map(Value::from);
        let accuracy =
            accuracy.map(|percent| decimal((percent * 100.0).round() as i32)).transpose()?;
        let loss = loss.map(|centipawns| centipawns.round() as usize);
        Ok([side.into(), accuracy.into(), loss.into(), inaccuracies, mistakes, blunders])
    };
    rows(COLUMNS, summaries.map(cells))
}

fn puzzles_of(session: &Session, item: &Value, _: &mut Args) -> Result<Value> {
    let game = item.as_view().ok_or_else(|| item.is_not("a game"))?.to_game()?;
    let limit = session.settings.limit.unwrap_or(Limit::WHOLE_GAME);
    let puzzles = puzzle::puzzles(&game, &session.engine, limit)?;
    Ok(Value::opaque(Vec::from_iter(puzzles.into_iter().map(View::Game))))
}

fn flatten(_: &mut Session, found: Stream<Keyed>, _: &mut Args) -> Result<Flow> {
    let games = |found: Result<Keyed>| match found {
        Ok(Keyed { key, .. }) => {
            let views = key.as_opaque::<Vec<View>>().into_iter().flatten();
            views.map(|view| Ok(Value::Game(view.clone()))).collect()
        }
        Err(error) => vec![Err(error)],
    };
    Ok(Flow::Items(found.adapt(move |found| found.flat_map(games))))
}

fn motifs(session: &Session, args: &mut Args) -> Result<Value> {
    let position = session.view.position()?;
    let mut line = Vec::new();
    if args.peek().is_none() {
        line.extend(session.view.to_game()?.steps_ahead());
    }
    let mut reached = *position;
    while let Some(value) = args.maybe::<&Value>()? {
        let found =
            steps(value, &mut reached, Rules::On, &mut Vec::new(), &mut |step, _| line.push(step));
        found.map_err(|error| args.blame(error))?;
    }
    let moves: Option<Vec<_>> = line.iter().map(Step::as_move).collect();
    let Some(moves) = moves else { bail!("a line with a move by hand or an edit has no motifs") };
    let previous = session.view.last_move()?;
    Ok(List::of_small(motif::motifs(position, previous, &moves)).into())
}
