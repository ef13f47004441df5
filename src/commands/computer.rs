//! Playing a game at the prompt: seating the computer, its answer to each entry, and the end.

use crate::base::{Error, Result, bail};
use crate::chess::{Color, words};
use crate::engine::{Builtin, History, Level, Limit, Searcher};
use crate::event::Event;
use crate::game::{Game, Rules, Status, Tags, is_known};
use crate::notation::Outcome;
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Context, Opponent, Parameter, Session, Value};

/// What the computer is called in a game's tags, before its level.
const NAME: &str = "Computer, level ";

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
    Command {
        name: "resign",
        params: &[COLOUR.optional()],
        summary: "Give up the game: for your side against the computer, else for the side to move",
        example: "f3 e5 g4; resign white; result",
        body: Body::Edit(resign),
        ..Command::USUAL
    },
];

fn resign(session: &mut Session, args: &mut Args) -> Result<()> {
    let loser = args.maybe()?.or(session.settings.opponent.map(|computer| !computer.colour));
    session.change("the resignation", |game| {
        if let outcome @ (Outcome::Win(_) | Outcome::Draw) = game.outcome() {
            bail!("the game is already over: {}", in_words(outcome));
        }
        let winner = !loser.unwrap_or(game.position().turn());
        game.tags.set("Result", Some(Outcome::Win(winner).as_str()));
        Ok(())
    })
}

fn in_words(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(winner) => format!("{}, {} wins", outcome.as_str(), words::player(winner)),
        _ => format!("{}, a draw", outcome.as_str()),
    }
}

fn start(context: &mut Context, args: &mut Args) -> Result<()> {
    let game = context.session.view.to_game()?;
    let (turn, settings) = (game.position().turn(), &mut context.session.settings);
    let names_side = args.peek().is_some_and(|first: &Value| first.as_number().is_none());
    let hint =
        |error: Error| error.hint("`computer 1` is the easiest, and `computer 8` the hardest");
    let colour = if names_side { args.maybe::<Color>().map_err(hint)? } else { None };
    let level = args.maybe()?.map(|number| {
        Level::new(number).ok_or_else(|| args.blame(Error::new("a level is from 1 to 8")))
    });
    let level = level.transpose()?;
    args.finish()?;
    let seat = signed(&game.tags).unwrap_or((!turn, Level::USUAL));
    let usual = Opponent { colour: seat.0, level: seat.1, rules_before: settings.rules };
    let old = settings.opponent.unwrap_or(usual);
    let (colour, level) = (colour.unwrap_or(old.colour), level.unwrap_or(old.level));
    settings.opponent = Some(Opponent { colour, level, ..old });
    (settings.rules, settings.below) = (Rules::On, !colour);
    let (side, number) = (words::player(colour), level.number());
    // If the computer is to move, the board follows its move.
    if settings.autoshow && colour != turn && context.frontend.is_live() {
        context.emit(Event::Board { game, below: turn })?;
    }
    context.print(format!("The computer plays {side}, at level {number} of 8."))?;
    context.emit(Event::Note(match context.frontend.is_live() {
        true => "`hint` helps, `undo` takes back, and `resign` or `computer off` ends it".into(),
        false => "the computer answers only at the prompt; in a script, use `play (best)`".into(),
    }))
}

/// How things stood before an entry at the prompt.
pub struct EntryWatch {
    opponent: Option<Opponent>,
    game: Game,
    changes: usize,
}

impl EntryWatch {
    pub fn begin(session: &Session) -> Result<EntryWatch> {
        let (opponent, game) = (session.settings.opponent, session.view.to_game()?);
        Ok(EntryWatch { opponent, game, changes: session.count_changes() })
    }

    /// Makes the computer's move if one is due, and announces the end of the game.
    pub fn answer(self, context: &mut Context) -> Result<()> {
        let (game, opponent) = (context.session.view.to_game()?, context.session.settings.opponent);
        // Stepping back and forth through the game calls for no answer.
        let has_played = context.session.count_changes() > self.changes
            && game.position() != self.game.position();
        let (is_same_game, stated) = (game.is_same_game(&self.game), game.tags.result());
        let is_conceded =
            is_same_game && stated != Outcome::Unknown && stated != self.game.tags.result();
        let has_ended = match opponent {
            _ if is_conceded => false,
            // A finished game that has just been loaded is there to be looked at.
            _ if !is_same_game && stated != Outcome::Unknown && opponent == self.opponent => false,
            Some(opponent) => {
                let is_new = self.opponent != Some(opponent);
                let is_waiting = stated == Outcome::Unknown && game.branches().len() == 0;
                reply(context, opponent, is_new || has_played || is_waiting)?
                    && (is_new || context.session.view.position()? != self.game.position())
            }
            None => is_same_game && has_played && is_mate_or_stalemate(&game),
        };
        if opponent.is_some()
            && is_same_game
            && has_played
            && !is_conceded
            && stated != Outcome::Unknown
        {
            withdraw_result(context, &self.game)?;
        }
        let ending = match (has_ended, is_conceded) {
            (true, _) => Status::of(&context.session.view)?.to_string(),
            (_, true) => in_words(stated),
            _ => return Ok(()),
        };
        context.print(format!("Game over: {ending}"))?;
        let next = "`review` finds the mistakes, and `reset` starts another game";
        opponent.map_or(Ok(()), |_| context.emit(Event::Note(next.into())))
    }
}

/// A result no longer holds once play against the computer has gone on past it.
fn withdraw_result(context: &mut Context, earlier: &Game) -> Result<()> {
    let game = context.session.view.game_mut()?;
    let [before, now] = [earlier, &*game].map(|game| game.clone().at_end_of_main_line());
    if now.ply() <= before.ply() || Outcome::of(now.position()) != Outcome::Unknown {
        return Ok(());
    }
    // It is part of the move, and `undo` takes back both.
    game.tags.set("Result", Some(Outcome::Unknown.as_str()));
    context.emit(Event::Note("play goes on, so the game has no result now".into()))
}

/// Of a game in play, and not of a teaching board that is being set up or has no king.
fn is_mate_or_stalemate(game: &Game) -> bool {
    let position = game.position();
    game.san().is_some()
        && position.board().squares(position.turn().king()).any()
        && position.count_moves() == 0
}

/// Makes the computer's move, if that is due and it has one. Says whether the game is then over.
fn reply(context: &mut Context, opponent: Opponent, is_due: bool) -> Result<bool> {
    let session = &mut *context.session;
    let mut history = History::of(&session.view)?;
    if is_due && history.position().turn() == opponent.colour && !history.is_over() {
        let limit = session.settings.limit.unwrap_or(Limit::ONE_POSITION);
        let lines = match opponent.level {
            Level::STRONGEST => session.engine.lease().search(&history, limit, 1),
            level => Builtin::at_level(level, session.rng.u64(..)).search(&history, limit, 1),
        };
        if let Some(m) = lines?.first().and_then(|line| line.first_move()) {
            let name = session.reply(m)?;
            sign(&mut session.view.game_mut()?.tags, opponent);
            history.play(m);
            context.print_moves(&format!("The computer plays {name}"))?;
        }
    }
    Ok(history.is_over())
}

/// Names the computer in a game that names nobody else. It is part of the move, for `undo`.
fn sign(tags: &mut Tags, computer: Opponent) {
    let names = [computer.colour, !computer.colour].map(words::player);
    let is_another = |name: &str| is_known(name) && !name.starts_with(NAME);
    if !names.iter().any(|side| tags.get(side).is_some_and(is_another)) {
        tags.set(names[0], Some(&format!("{NAME}{}", computer.level.number())));
        tags.set(names[1], None);
    }
}

/// Its side and level in a game that it has played in.
fn signed(tags: &Tags) -> Option<(Color, Level)> {
    Color::ALL.into_iter().find_map(|colour| {
        let level = tags.get(words::player(colour))?.strip_prefix(NAME)?;
        Some((colour, Level::new(level.parse().ok()?)?))
    })
}
