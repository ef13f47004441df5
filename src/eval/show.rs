//! Statements that speak: a result shown, a quiz set, a failed assertion explained.

use super::machine::Machine;
use super::memory::Reg;
use crate::base::{Error, Number, Result, Source, Span, text};
use crate::commands;
use crate::draw::Scene;
use crate::event::Event;
use crate::game::{Game, Reading, Rules};
use crate::notation::Letters;
use crate::runtime::format::{self, Tabulator};
use crate::runtime::{Columns, Flow, List, Map, Stream, Value};
use crate::syntax::ast::{Quiz, Solution};

/// A longer result is not kept for `$_`.
const MOST_KEPT: usize = 100_000;

/// Whether two numbers differ only in places that are not shown.
fn differ_unseen(a: &Value, b: &Value) -> bool {
    let shown = |value: &Value| Number::parse(&value.to_string())?.ok();
    a.is_number()
        && b.is_number()
        && a.to_number().ok() != b.to_number().ok()
        && shown(a) == shown(b)
}

impl Machine<'_> {
    /// The error of an `assert`.
    pub fn refutation(&mut self, sides: Option<[Reg; 2]>, message: Option<Reg>) -> Result<Error> {
        let values = sides.map(|regs| regs.map(|reg| self.memory().fetch(reg).clone()));
        let side = |value: &Value| {
            let shown = value
                .to_text()
                .map_or_else(|_| value.described(), |shown| text::abridged(&shown, 200));
            if value.as_text().is_some() { text::quoted(&shown) } else { shown }
        };
        let sides = values.as_ref().map(|[a, b]| {
            format!("the left side is {}, and the right side is {}", side(a), side(b))
        });
        let hint = values
            .filter(|[a, b]| differ_unseen(a, b))
            .map(|_| "only six places are shown; `round X 6` drops the rest".to_owned());
        let message = message.map(|reg| self.words(reg)).transpose()?;
        let cause = ["assertion failed".to_owned()].into_iter().chain(message).chain(sides);
        Ok(Error::new(Vec::from_iter(cause).join(": ")).maybe_hint(hint))
    }

    fn words(&mut self, reg: Reg) -> Result<String> {
        Ok(self.memory().fetch(reg).to_text()?.into_owned())
    }

    pub fn quiz(
        &mut self,
        Quiz { question, hint, solution }: &Quiz<(Reg, Span)>,
        source: &Source,
        letters: Letters,
    ) -> Result<()> {
        let (question, hint) =
            (self.words(question.0)?, hint.map(|(hint, _)| self.words(hint)).transpose()?);
        let mut game = self.state.session.view.to_game()?;
        let mut own = Game::new(*game.position());
        match solution {
            Solution::Movetext(span) => {
                let read =
                    Reading::typed(own, source.text(), span.range().start, Rules::On, letters)?;
                self.state.session.notes.extend(read.false_signs);
                own = read.game;
            }
            &Solution::Moves((moves, span)) => {
                let (value, mut position) = (self.memory().fetch(moves), *game.position());
                if let Some(puzzle) = value.as_view() {
                    own = puzzle.to_game()?.at_start();
                    if *own.position() != position {
                        game = Game::new(*own.position());
                        self.acting()?.session.replace(game.clone())?;
                    }
                } else {
                    let mut play = |step, _| own.play(step);
                    commands::steps(&value, &mut position, Rules::On, &mut Vec::new(), &mut play)
                        .map_err(|error| error.at(span))?;
                }
            }
        }
        let quiz = crate::quiz::Quiz::new(question, hint, game, own)?;
        let solution = quiz.solution.clone();
        let mut context = self.acting()?;
        context.emit(Event::Quiz(quiz.into()))?;
        context.session.graft(&solution)
    }

    /// One item a line, and rows and games as a table. A question with no answer says so.
    pub fn display(&mut self, flow: Flow, is_question: bool) -> Result<()> {
        let keeps = self.caller.as_ref().is_some_and(|caller| caller.keeps_result)
            && self.callers.is_empty();
        let whole = if let (Flow::Value(value), true) = (&flow, keeps) {
            Some(value.clone())
        } else {
            None
        };
        let mut kept = (keeps && whole.is_none()).then(Vec::new);
        let (faults, mut context) = (self.faults(), self.acting()?);
        let items = match flow {
            Flow::Lines(mut lines) => return lines.try_for_each(|line| context.print(line?)),
            Flow::Value(Value::Map(map)) if !fits_one_row(&map) => entries(map),
            Flow::Value(one) if !matches!(one, Value::List(_)) => {
                Stream::new([Ok(one)].into_iter(), None)
            }
            flow => flow.into_stream(faults)?,
        };
        let letters = context.session.settings.look.letters;
        let mut table: Option<Tabulator> = None;
        let finished = |table: Tabulator| Event::Picture(Scene::Table(table.table).into());
        let mut entries = items
            .convert(move |item| {
                let shown = item.in_letters(letters)?;
                Ok((format::row(&shown)?, shown.into_owned(), item))
            })
            .peekable();
        if is_question && entries.peek().is_none() && context.frontend.is_live() {
            context.emit(Event::Note("the pipeline gave no items".into()))?;
        }
        for entry in entries {
            let (row, shown, item) = entry?;
            kept.take_if(|kept| kept.len() == MOST_KEPT);
            kept.iter_mut().for_each(|kept| kept.push(Ok(item.clone().held())));
            let row = row.filter(|row| !row.is_empty());
            if let Some(table) =
                table.take_if(|table| !row.as_ref().is_some_and(|row| table.fits(row)))
            {
                context.emit(finished(table))?;
            }
            match (row, shown) {
                (Some(row), _) => table.get_or_insert_with(|| Tabulator::new(&row)).add(&row)?,
                (_, Value::Picture(scene)) => context.emit(Event::Picture(scene))?,
                (_, item) => context.print(item.to_text()?)?,
            }
        }
        table.map_or(Ok(()), |table| context.emit(finished(table)))?;
        if let Some(caller) = self.caller.as_mut().filter(|_| keeps) {
            caller.result = whole.or_else(|| List::gather(kept?).ok().map(Value::from));
        }
        Ok(())
    }
}

fn fits_one_row(map: &Map) -> bool {
    map.is_row() || map.len() <= 8 && map.columns().iter().all(|key| key.as_text().is_some())
}

/// A map as rows of `key` and `value`.
fn entries(map: Map) -> Stream {
    let columns = Columns::of(["key", "value"]);
    let row = move |key: &Value, value: &Value| {
        Map::row(columns.clone(), [Ok(key.clone()), Ok(value.clone())]).map(Value::from)
    };
    Stream::new(map.into_entries(row), None)
}
