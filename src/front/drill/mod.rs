//! `chs drill`: a repertoire or a set of puzzles, asked at longer and longer intervals.

mod agenda;
mod cards;
mod progress;

use std::path::PathBuf;
use std::time::SystemTime;

use clap::Args;
use colored::Colorize;

use self::agenda::{Agenda, Urgency};
use self::cards::{Card, Cards};
use self::progress::{DAY, ProgressFile, Seconds};
use super::Console;
use crate::base::{Error, ErrorKind, Result, prose, text};
use crate::chess::{Color, words};
use crate::draw::{Diagram, Look, Scene};
use crate::event::Frontend;
use crate::game::{Game, MoveNumber, Notes};
use crate::notation::Letters;
use crate::quiz::{Attempt, Grade};
use crate::stream::Collection;

#[derive(Args)]
pub struct Drill {
    /// A PGN file with a repertoire or with puzzles
    file: PathBuf,
    /// The side that you play [default: the side that the file is for]
    #[arg(long = "as", value_name = "COLOUR", value_parser = colour)]
    side: Option<Color>,
}

fn colour(word: &str) -> Result<Color, &'static str> {
    words::parse_colour(word).ok_or("it must be white or black")
}

fn now() -> Seconds {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}

impl Drill {
    pub fn run(&self, console: &mut Console, letters: Letters) -> Result<()> {
        let progress = ProgressFile::open()?;
        let cards = self.cards(console)?;
        let agenda = Agenda::new(&cards, &progress, now());
        let mut sitting =
            Sitting { console, letters, cards: &cards, progress, agenda, asked: 0, right: 0 };
        sitting.greet()?;
        sitting.work()?;
        sitting.take_leave()
    }

    fn cards(&self, console: &mut Console) -> Result<Cards> {
        let mut cards = Cards::default();
        // The games that do not say whose they are, taken both ways.
        let (mut as_white, mut as_black) = (Cards::default(), Cards::default());
        let mut records = Collection::new(vec![self.file.clone()]);
        for record in &mut records {
            let game = match record?.to_game() {
                Err(fault) if fault.kind() == ErrorKind::FaultyGame => {
                    console.report(&fault);
                    continue;
                }
                game => game?,
            };
            match self.side.or_else(|| cards::declared_side(&game)) {
                Some(side) => cards.add(game, side)?,
                None => {
                    as_white.add(game.clone(), Color::White)?;
                    as_black.add(game, Color::Black)?;
                }
            }
        }
        records.notices.take().iter().for_each(|notice| console.note(notice));
        if !as_white.0.is_empty() {
            // A repertoire has one move for its own side against many of the other's.
            let side = Color::from_white(as_white.choices() <= as_black.choices());
            let (player, other) = (words::player(side), words::colour(!side));
            console.note(&format!("you play {player}; `--as {other}` changes sides"));
            side.fold_wb(as_white, as_black)
                .0
                .into_values()
                .try_for_each(|card| cards.insert(card))?;
        }
        if cards.0.is_empty() {
            return Err(Error::new(format!("{} has no moves to drill", self.file.display()))
                .hint("a drill needs a PGN file with lines, or with puzzles and their solutions"));
        }
        Ok(cards)
    }
}

/// `1. e4 c5`.
fn moves_to(mut game: Game) -> String {
    let mut moves = Vec::new();
    while let (Some(before), Some(san)) = (game.previous(), game.san()) {
        moves.push((MoveNumber::of(before), san));
        game.back();
    }
    MoveNumber::line(moves.into_iter().rev())
}

/// One run of the drill.
struct Sitting<'a> {
    console: &'a mut Console,
    letters: Letters,
    cards: &'a Cards,
    progress: ProgressFile,
    agenda: Agenda,
    /// Positions, not counting those that are asked again.
    asked: usize,
    right: usize,
}

impl Sitting<'_> {
    fn greet(&mut self) -> Result<()> {
        let [missed, due, new] =
            [Urgency::Missed, Urgency::Due, Urgency::New].map(|kind| self.agenda.count(kind));
        let total = self.cards.0.len();
        let (all, resting) = (text::plural(total, "position"), total - missed - due - new);
        self.console
            .line(&format!("{all}: {missed} missed, {due} due, {new} new, {resting} resting."))
    }

    /// Asks until nothing is left, or the learner leaves.
    fn work(&mut self) -> Result<()> {
        let mut played: Option<Game> = None;
        while let Some(question) = self.agenda.next(self.cards, played.as_ref()) {
            let card = &self.cards.0[question.card];
            self.console.line("")?;
            let game = question.reply.unwrap_or_else(|| card.game.clone());
            self.show(&game)?;
            let Some((grade, answer)) = self.ask(card)? else { break };
            let is_right = grade == Grade::AtOnce;
            // A move that has just been shown is not yet known.
            let is_known = is_right && question.urgency != Urgency::Again;
            self.progress.record(&agenda::keys(card), is_known, now())?;
            self.asked += usize::from(question.urgency != Urgency::Again);
            self.right += usize::from(is_known);
            if !is_right {
                self.agenda.ask_again(question.card);
            }
            // The next board may fill the window.
            let has_news = grade == Grade::GivenUp || answer.notes().words().is_some();
            if has_news && self.console.is_live() {
                let typed = self.console.read_line("Press Enter to go on. ")?;
                match typed.as_deref().map(str::trim) {
                    Some("") => {}
                    Some(typed) if !Attempt::FAREWELLS.contains(&typed) => {
                        self.console.note("that was no answer, since no question had been put")
                    }
                    _ => break,
                }
            }
            played = answer.step().map(|step| game.after(step.clone()));
        }
        Ok(())
    }

    /// The moves so far and the board, without arrows that might give the answer away.
    fn show(&mut self, game: &Game) -> Result<()> {
        let (mut game, side) = (game.clone(), game.position().turn());
        *game.notes_mut() = Notes::default();
        let turn = format!("{} to move.", words::player(side));
        let turn = self.console.colors.paint(&turn, |turn| turn.bold());
        self.console.draw(&Scene::Board(Diagram::of_game(&game, side)), Look::default())?;
        self.console.line(format!("{} {turn}", self.letters.show_all(&moves_to(game))).trim_start())
    }

    /// The grade and the game after the right move, unless the learner leaves.
    fn ask(&mut self, card: &Card) -> Result<Option<(Grade, Game)>> {
        let mut attempt = Attempt::at_quiz(&card.quiz()?, self.letters)?;
        if self.asked == 0 {
            self.console.line(&prose::painted(attempt.instructions(), self.console.colors))?;
        }
        loop {
            let typed = self.console.read_line("move> ")?;
            let Some(typed) = typed.filter(|typed| !attempt.is_farewell(typed)) else {
                return Ok(None);
            };
            let (had_erred, feedback) = (attempt.has_erred, attempt.respond(&typed));
            if attempt.has_erred && !had_erred {
                // It counts even if the learner now leaves.
                self.progress.record(&agenda::keys(card), false, now())?;
            }
            self.console.line(&feedback.painted(self.console.colors))?;
            if let Some(grade) = attempt.grade {
                let own = attempt.node().filter(|_| grade != Grade::GivenUp);
                return Ok(Some((grade, own.map_or(&card.answers[0], |node| &node.game).clone())));
            }
        }
    }

    fn take_leave(&mut self) -> Result<()> {
        if self.asked > 0 {
            self.console.line(&format!("\nYou knew {} of {}.", self.right, self.asked))?;
        }
        let due =
            |card| self.progress.recall(&agenda::keys(card)).map_or(0, |(_, known)| known.due());
        let (dues, now) = (Vec::from_iter(self.cards.0.values().map(due)), now());
        let waiting = dues.iter().filter(|&&due| due <= now).count();
        let wait = dues.iter().min().map_or(0, |due| due.saturating_sub(now));
        self.console.line(&match wait.div_ceil(DAY) {
            0 => format!("Next time: {}.", text::plural(waiting, "position")),
            1 => "Come back tomorrow.".to_owned(),
            days => format!("Come back in {days} days."),
        })
    }
}
