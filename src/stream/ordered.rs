//! A flat map whose results keep the order of its input, on one thread or on many.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::base::{Error, Result, interrupt};

/// What the items of a batch came to, faults among the rest.
pub type Outputs<U> = VecDeque<Result<U>>;

/// Works on each item only when its results are asked for.
pub fn in_turn<T, U>(
    mut items: impl Iterator<Item = T>,
    mut work: impl FnMut(T, &mut Outputs<U>),
) -> impl Iterator<Item = Result<U>> {
    let mut ready = Outputs::new();
    std::iter::from_fn(move || {
        while ready.is_empty() {
            work(items.next()?, &mut ready);
        }
        ready.pop_front()
    })
}

/// The same results, from workers that run a little ahead. `hire` makes each on its own thread.
pub fn flat_map<T: 'static, U: Send + 'static, W: FnMut(T, &mut Outputs<U>) + Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    hire: impl Fn() -> W + Clone + Send + 'static,
) -> Result<Box<dyn Iterator<Item = Result<U>> + Send>> {
    if threads == 1 {
        return Ok(Box::new(in_turn(items, hire())));
    }
    let (tickets, queue) = sync_channel(4 * threads);
    let counter = Arc::new(Mutex::new(Counter { items, tickets }));
    let mut crew = Crew {
        queue: Some(queue),
        ready: Outputs::new(),
        dismissed: Arc::default(),
        workers: Vec::new(),
    };
    for _ in 0..threads {
        let (counter, dismissed, hire) = (counter.clone(), crew.dismissed.clone(), hire.clone());
        let thread = thread::Builder::new().stack_size(8 << 20);
        let spawned = thread.spawn(move || serve(&counter, &dismissed, hire()));
        crew.workers
            .push(spawned.map_err(|error| Error::from(error).about("cannot start a thread"))?);
    }
    Ok(Box::new(crew))
}

/// Where a batch's results will arrive. Tickets queue in the order that the batches were taken.
type Ticket<U> = Receiver<Outputs<U>>;

struct Counter<I, U> {
    items: I,
    tickets: SyncSender<Ticket<U>>,
}

/// One worker's life. Its batches grow while items are quick and shrink when they are slow, so
/// that handing over costs little, and yet slow items are shared and their results come early.
fn serve<I: Iterator, U>(
    counter: &Mutex<Counter<I, U>>,
    dismissed: &AtomicBool,
    mut work: impl FnMut(I::Item, &mut Outputs<U>),
) -> Option<()> {
    const PACE: Duration = Duration::from_millis(1);
    let (mut size, mut batch) = (1, Vec::new());
    loop {
        let (sender, ticket) = sync_channel(1);
        let mut counter = counter.lock().ok()?;
        counter.tickets.send(ticket).ok()?;
        let began = Instant::now();
        batch.extend(counter.items.by_ref().take(size));
        drop(counter);
        let (is_last, mut outputs) = (batch.len() < size, Outputs::new());
        for item in batch.drain(..).take_while(|_| !dismissed.load(Relaxed)) {
            work(item, &mut outputs);
        }
        sender.send(outputs).ok().filter(|()| !is_last)?;
        size = if began.elapsed() < PACE { size * 2 } else { size.div_ceil(2) };
    }
}

struct Crew<U> {
    queue: Option<Receiver<Ticket<U>>>,
    ready: Outputs<U>,
    dismissed: Arc<AtomicBool>,
    workers: Vec<JoinHandle<Option<()>>>,
}

impl<U> Crew<U> {
    fn next_batch(&self) -> Result<Option<Outputs<U>>> {
        let Some(ticket) = self.queue.as_ref().map_or(Ok(None), interrupt::receive)? else {
            return Ok(None);
        };
        interrupt::receive(&ticket)?.map(Some).ok_or_else(|| Error::new("a worker thread has died"))
    }
}

impl<U> Iterator for Crew<U> {
    type Item = Result<U>;

    fn next(&mut self) -> Option<Result<U>> {
        while self.ready.is_empty() {
            match self.next_batch() {
                Ok(batch) => self.ready = batch?,
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.pop_front()
    }
}

impl<U> Drop for Crew<U> {
    fn drop(&mut self) {
        self.dismissed.store(true, Relaxed);
        self.queue = None;
        // Workers must see a Ctrl-C before it is forgotten. Otherwise nobody need wait for them.
        if interrupt::check().is_err() {
            self.workers.drain(..).for_each(|worker| drop(worker.join()));
        }
    }
}
