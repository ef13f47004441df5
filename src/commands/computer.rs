//! Playing against the computer: the command that seats it, and its answer to each entry.

use crate::base::{Error, Result};
use crate::chess::{Color, Position, Step, words};
use crate::engine::{Builtin, History, Level, Limit, Searcher};
use crate::event::Event;
use crate::game::{MoveNumber, Rules, Status};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Context, Opponent, Parameter, Session, Value};

const SIDE: Parameter = VALUE.named("COLOUR").optional();
const LEVEL: Parameter = N.named("LEVEL").optional();

pub const COMMANDS: &[Command] = &[
    Command {
        name: "computer",
        params: &[SIDE, LEVEL],
        summary: "Have the computer take a side and answer your moves at the prompt, at a level from 1 to 8 (3)",
        example: "computer black 2",
        body: Body::Act(start),
        ..Command::USUAL
    },
    Command {
        name: "computer",
        params: &[word(&["off"])],
        summary: "Move both sides yourself again",
        example: "computer off",
        body: Body::Act(|context, _| {
            let settings = &mut context.session.settings;
            settings.rules = settings.opponent.take().map_or(settings.rules, |it| it.rules_before);
            Ok(())
        }),
        ..Command::PURE
    },
    Command {
        name: "play",
        params: &[word(&["computer"]), SIDE, LEVEL],
        summary: "The same as `computer`",
        example: "play computer",
        body: Body::Act(start),
        ..Command::USUAL
    },
];

fn start(context: &mut Context, args: &mut Args) -> Result<()> {
    let (turn, settings) = (context.session.view.position()?.turn(), &mut context.session.settings);
    let names_side = args.peek().is_some_and(|first: &Value| first.as_number().is_none());
    let colour = if names_side { args.maybe::<Color>()? } else { None };
    let level = args.maybe()?.map(|number| {
        Level::new(number).ok_or_else(|| args.blame(Error::new("a level is from 1 to 8")))
    });
    let level = level.transpose()?;
    args.finish()?;
    let usual = Opponent { colour: !turn, level: Level::USUAL, rules_before: settings.rules };
    let old = settings.opponent.unwrap_or(usual);
    let (colour, level) = (colour.unwrap_or(old.colour), level.unwrap_or(old.level));
    settings.opponent = Some(Opponent { colour, level, ..old });
    (settings.rules, settings.below) = (Rules::On, !colour);
    let (side, number) = (words::player(colour), level.number());
    // If the computer is to move, the board follows its move.
    if settings.autoshow && colour != turn && context.frontend.is_live() {
        let game = context.session.view.to_game()?;
        context.emit(Event::Board { game, below: turn })?;
    }
    context.print(format!("The computer plays {side}, at level {number} of 8."))?;
    context.emit(Event::Note(match context.frontend.is_live() {
        true => "`hint` helps, `undo` takes back a move, and `computer off` ends it".into(),
        false => "the computer answers only at the prompt; in a script, use `play (best)`".into(),
    }))
}

/// How things stood before an entry at the prompt.
pub struct Turn {
    opponent: Option<Opponent>,
    position: Position,
    changes: usize,
}

impl Turn {
    pub fn begin(session: &Session) -> Result<Turn> {
        let (opponent, position) = (session.settings.opponent, *session.view.position()?);
        Ok(Turn { opponent, position, changes: session.count_changes() })
    }

    /// Makes the computer's move if one is due, and announces the end of the game.
    pub fn answer(self, context: &mut Context) -> Result<()> {
        let session = &mut *context.session;
        let Some(opponent) = session.settings.opponent else { return Ok(()) };
        let mut history = History::of(&session.view)?;
        let (position, is_new) = (*history.position(), self.opponent != Some(opponent));
        // Stepping back and forth through the game calls for no answer.
        let has_played = session.count_changes() > self.changes && position != self.position;
        let is_due = is_new || has_played || session.view.next_move()?.is_none();
        if is_due && position.turn() == opponent.colour && !history.is_over() {
            let limit = session.settings.limit.unwrap_or(Limit::ONE_POSITION);
            let lines = match opponent.level {
                Level::STRONGEST => session.engine.lease().search(&history, limit, 1),
                level => Builtin::at_level(level, session.rng.u64(..)).search(&history, limit, 1),
            };
            let Some(m) = lines?.first().and_then(|line| line.first_move()) else { return Ok(()) };
            // This is no change of its own, so that `undo` takes it back with the user's move.
            session.view = session.view.after(Step::Move(m))?;
            history.play(m);
            let (number, san) = (MoveNumber::of(&position), position.san(m));
            context.print_moves(&format!("The computer plays {number} {san}"))?;
        }
        if history.is_over() && (is_new || *history.position() != self.position) {
            context.print(format!("Game over: {}", Status::of(&context.session.view)?))?;
        }
        Ok(())
    }
}
