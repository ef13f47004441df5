//! What passes along a pipeline, and the faulty games that are sifted out of it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Columns, List, Map, TextBuffer, Value};
use crate::base::{Error, ErrorKind, Notices, Pending, Result, interrupt, text};
use crate::event::Event;
use crate::game::{Counter, Record, View};
use crate::stream::Collection;

/// What a source or a stage gives. Only a `Value` can outlive its pipeline.
pub enum Flow {
    Value(Value),
    Items(Stream),
    /// The items of a list, each in a pair after its number.
    Numbered(List),
    /// Not yet read, so that the next stages can be handed to the threads that read it.
    Games(Box<Collection>, Faults),
    /// One text, made a piece at a time. Each piece ends a line.
    Lines(Stream<String>),
}

impl Default for Flow {
    fn default() -> Flow {
        Flow::Value(Value::None)
    }
}

impl Flow {
    /// Makes it `none`, and gives that to be overwritten.
    #[inline(always)]
    pub fn clear(&mut self) -> &mut Value {
        loop {
            match self {
                Flow::Value(value) => {
                    value.release();
                    return value;
                }
                _ => *self = Flow::default(),
            }
        }
    }

    /// Takes what a stage has made, piece by piece, and leaves nothing of it to drop.
    #[inline(always)]
    pub fn set_moved(&mut self, made: &mut Result<Flow>) -> Result<()> {
        match made {
            Ok(Flow::Value(value)) => self.clear().set_moved(value),
            _ => *self = std::mem::replace(made, Ok(Flow::default()))?,
        }
        Ok(())
    }

    pub fn into_stream(self, faults: Option<Faults>) -> Result<Stream> {
        let list = match self {
            Flow::Items(stream) => {
                return Ok(Stream { faults: stream.faults.or(faults), ..stream });
            }
            Flow::Games(games, faults) => {
                return Ok(Stream::new(games.map(|game| Ok(game?.into())), Some(faults)));
            }
            Flow::Numbered(list) => {
                return Ok(Stream::new(list.into_iter().map(Ok), faults).numbered());
            }
            Flow::Lines(lines) => {
                return Ok(lines.adapt(|lines| lines.map(|line| Ok(line?.into()))));
            }
            Flow::Value(Value::Map(map)) => {
                let (whole, pairs) = (Some(map.clone()), map.into_entries(List::pair));
                return Ok(Stream { map: whole, ..Stream::new(pairs, faults) });
            }
            Flow::Value(value) => value.into_items()?,
        };
        Ok(Stream::new(list.into_iter().map(Ok), faults))
    }

    pub fn into_value(self) -> Result<Value> {
        match self {
            Flow::Value(value) => Ok(value),
            Flow::Lines(_) => self.into_stream(None)?.join(&"\n".into()),
            _ => Ok(List::gather(self.into_stream(None)?)?.into()),
        }
    }
}

impl From<Arc<Record>> for Value {
    #[inline(always)]
    fn from(record: Arc<Record>) -> Value {
        match record.is_position() {
            true => Value::Position(View::Record(record)),
            false => Value::Game(View::Record(record)),
        }
    }
}

/// An item with what it is to be counted, sorted or told apart by.
pub struct Keyed {
    pub key: Value,
    pub item: Value,
}

/// Items made on demand. Iterating leaves out the faulty games.
pub struct Stream<T = Value> {
    items: Box<dyn Iterator<Item = Result<T>> + Send>,
    /// Without a place to report to, a fault is an error like any other.
    faults: Option<Faults>,
    /// The map whose pairs these are, which a file can hold as it is.
    pub map: Option<Map>,
    /// The columns of its rows, if the script shows them: an empty table has them too.
    pub columns: Option<Columns>,
    /// For a stage that takes only their number: how many more there were, once it has ended.
    pub counted: Option<Counter>,
}

impl<T: Send + 'static> Stream<T> {
    pub fn new(
        items: impl Iterator<Item = Result<T>> + Send + 'static,
        faults: Option<Faults>,
    ) -> Stream<T> {
        Stream::boxed(Box::new(items), faults)
    }

    pub fn boxed(
        items: Box<dyn Iterator<Item = Result<T>> + Send>,
        faults: Option<Faults>,
    ) -> Stream<T> {
        Stream { items, faults, map: None, columns: None, counted: None }
    }

    /// Makes an item that was taken the next again.
    pub fn put_back(&mut self, item: T) {
        let rest = std::mem::replace(&mut self.items, Box::new(std::iter::empty()));
        *self = Stream::new(std::iter::once(Ok(item)).chain(rest), self.faults.take());
    }

    pub fn faults(&self) -> Option<Faults> {
        self.faults.clone()
    }

    /// The stream that `make` makes of this one, with the same place for faults.
    pub fn adapt<U: Send + 'static, I>(self, make: impl FnOnce(Stream<T>) -> I) -> Stream<U>
    where
        I: Iterator<Item = Result<U>> + Send + 'static,
    {
        let faults = self.faults.clone();
        Stream::new(make(self), faults)
    }

    /// Converts each item. One that the conversion finds faulty is left out too.
    pub fn convert<U: Send + 'static>(
        self,
        mut convert: impl FnMut(T) -> Result<U> + Send + 'static,
    ) -> Stream<U> {
        self.adapt(|items| items.map(move |item| convert(item?)))
    }

    /// [`Stream::convert`], for a conversion that cannot fail.
    pub fn project<U: Send + 'static>(self, part: impl Fn(T) -> U + Send + 'static) -> Stream<U> {
        let items = self.items.map(move |item| item.map(&part));
        Stream { counted: self.counted, ..Stream::new(items, self.faults) }
    }

    /// `None` for the fault of a game, once it has been reported.
    #[inline]
    pub fn sift<U>(&self, result: Result<U>) -> Option<Result<U>> {
        match (result, &self.faults) {
            (Err(error), Some(faults)) if error.is_about_game() => {
                faults.add(error);
                None
            }
            (Err(error), None) if error.kind() == ErrorKind::CutShort => None,
            (result, _) => Some(result),
        }
    }
}

impl Stream {
    pub fn numbered(self) -> Stream {
        let mut numbers = 0usize..;
        self.convert(move |item| List::pair(&numbers.next().into(), &item))
    }
}

/// Items that can be looked at one by one, whether they are at hand or streamed.
pub trait Each: Sized {
    fn each(self, look: impl FnMut(&Value) -> Result<()>) -> Result<()>;

    fn join(self, separator: &Value) -> Result<Value> {
        let (mut draft, mut is_first) = (TextBuffer::with_room(), true);
        let has_separator = separator.as_text() != Some("");
        self.each(
            #[inline(always)]
            |item| {
                if !std::mem::take(&mut is_first) && has_separator {
                    draft.add(separator)?;
                }
                draft.add(item)
            },
        )?;
        Ok(draft.finish(|whole| whole.into()))
    }
}

impl Each for &List {
    #[inline(always)]
    fn each(self, mut look: impl FnMut(&Value) -> Result<()>) -> Result<()> {
        self.try_each(
            #[inline(always)]
            |item| interrupt::check().and_then(|()| look(item)),
        )
    }
}

impl Each for Stream {
    #[inline(always)]
    fn each(mut self, mut look: impl FnMut(&Value) -> Result<()>) -> Result<()> {
        self.try_for_each(|item| look(&item?))
    }
}

/// The same for items with keys. A streamed game that `look` finds faulty is left out.
pub trait EachKeyed {
    fn each(self, look: impl FnMut(&Value, &Value) -> Result<()>) -> Result<()>;
}

/// The keys, and the items.
impl EachKeyed for (&List, &List) {
    #[inline(always)]
    fn each(self, mut look: impl FnMut(&Value, &Value) -> Result<()>) -> Result<()> {
        let (mut places, mut unstored) = (0.., Value::None);
        self.0.each(|key| {
            let place = places.next().unwrap_or_default();
            match self.1.as_values() {
                Some(items) => look(key, &items[place]),
                None => {
                    self.1.copy_to(place, &mut unstored);
                    look(key, &unstored)
                }
            }
        })
    }
}

impl EachKeyed for Stream<Keyed> {
    #[inline(always)]
    fn each(mut self, mut look: impl FnMut(&Value, &Value) -> Result<()>) -> Result<()> {
        while let Some(entry) = &self.next().transpose()? {
            self.sift(look(&entry.key, &entry.item)).transpose()?;
        }
        Ok(())
    }
}

impl<T: Send + 'static> Iterator for Stream<T> {
    type Item = Result<T>;

    #[inline]
    fn next(&mut self) -> Option<Result<T>> {
        loop {
            if let Err(interrupted) = interrupt::check() {
                return Some(Err(interrupted));
            }
            match self.items.next() {
                Some(Err(error)) => match self.sift(Err(error)) {
                    None => {}
                    failure => return failure,
                },
                next => return next,
            }
        }
    }
}

/// What a pipeline has to tell of its games when it ends.
#[derive(Clone, Debug, Default)]
pub struct Faults {
    log: Pending<FaultLog>,
    /// How the files were read, such as in what encoding.
    pub notices: Notices,
}

#[derive(Debug, Default)]
struct FaultLog {
    first: Vec<Error>,
    left_out: usize,
    cut_short: usize,
    /// Those that games were left out of.
    files: BTreeSet<PathBuf>,
}

impl Faults {
    const SHOWN: usize = 20;

    pub fn add(&self, fault: Error) {
        let log = &mut *self.log.open();
        *(if fault.kind() == ErrorKind::CutShort {
            &mut log.cut_short
        } else {
            &mut log.left_out
        }) += 1;
        if fault.kind() != ErrorKind::CutShort {
            log.files.insert(fault.place().map(|it| it.source.name().into()).unwrap_or_default());
        }
        log.first.extend((log.first.len() < Faults::SHOWN).then_some(fault));
    }

    /// The files that games have been left out of since the last report.
    pub fn files(&self) -> Vec<PathBuf> {
        if self.log.is_empty() { Vec::new() } else { Vec::from_iter(self.log.open().files.clone()) }
    }

    #[inline]
    pub fn has_news(&self) -> bool {
        !self.log.is_empty() || !self.notices.is_empty()
    }

    /// What there is to tell since the last report.
    pub fn report(&self) -> impl Iterator<Item = Event> + use<> {
        let FaultLog { first, left_out, cut_short, .. } = self.log.take();
        let more =
            if left_out + cut_short > first.len() { "; `chs check` lists them all" } else { "" };
        let total = move |(count, fate)| {
            Event::Note(format!("{} {fate}{more}", text::plural(count, "faulty game")))
        };
        let totals = [(left_out, "left out"), (cut_short, "seen only up to the fault")];
        let notices = self.notices.take().into_iter().map(Event::Note);
        notices
            .chain(first.into_iter().map(Event::Fault))
            .chain(totals.into_iter().filter(|total| total.0 > 0).map(total))
    }
}
