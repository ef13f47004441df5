//! A flat map whose results keep the order of its input, on one thread or on many.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::base::{Error, Result, interrupt};

/// What some items came to, faults among the rest.
pub type Outputs<U> = VecDeque<Result<U>>;

/// Whether so many results wait that work on an item with more to come should pause.
#[inline]
pub fn is_full<U>(outputs: &Outputs<U>) -> bool {
    outputs.len() >= 1024
}

/// Makes any number of results of each item.
pub trait Worker<T, U>: Send + 'static {
    /// Works through the items. It may pause, and then gives true, to be called with the rest.
    fn work(&mut self, items: impl Iterator<Item = T>, out: &mut Outputs<U>) -> bool;
}

/// A worker that makes one result of each item.
struct OneToOne<F>(F);

impl<T, U, F: Fn(T) -> Result<U> + Send + 'static> Worker<T, U> for OneToOne<F> {
    fn work(&mut self, items: impl Iterator<Item = T>, out: &mut Outputs<U>) -> bool {
        out.extend(items.map(&self.0));
        false
    }
}

/// How many items to take at one go. That grows while they are quick and shrinks when they are
/// slow, so that handing over costs little, and yet slow items are shared and their results come early.
struct Pace {
    size: usize,
    began: Instant,
}

impl Pace {
    fn new() -> Pace {
        Pace { size: 1, began: Instant::now() }
    }

    fn end_batch(&mut self, largest: usize) {
        let began = std::mem::replace(&mut self.began, Instant::now());
        let is_quick = self.began - began < Duration::from_millis(1);
        self.size = if is_quick { largest.min(self.size * 2) } else { self.size.div_ceil(2) };
    }
}

/// Who may work on items before their results are asked for.
#[derive(Clone, Copy)]
pub enum Ahead {
    Nobody,
    /// So many threads. If that is one, it is the thread that asks.
    Threads(usize),
}

/// Works on each item only when its results are asked for.
pub fn in_turn<T, U>(
    items: impl Iterator<Item = T>,
    worker: impl Worker<T, U>,
) -> impl Iterator<Item = Result<U>> {
    on_this_thread(items, worker, None)
}

fn on_this_thread<T, U>(
    items: impl Iterator<Item = T>,
    mut worker: impl Worker<T, U>,
    mut pace: Option<Pace>,
) -> impl Iterator<Item = Result<U>> {
    /// Their results are still in the processor's first cache when they are asked for.
    const LARGEST_BATCH: usize = 128;
    let (mut items, mut ready, mut has_more) = (items.fuse(), Outputs::new(), true);
    std::iter::from_fn(move || {
        while ready.is_empty() && has_more {
            // Endless items may come to nothing, and then nobody else looks.
            if let Err(interrupted) = interrupt::check() {
                return Some(Err(interrupted));
            }
            let mut left = pace.as_ref().map_or(1, |pace| pace.size);
            let batch = items.by_ref().take(left).inspect(|_| left -= 1);
            has_more = worker.work(batch, &mut ready) || left == 0;
            pace.iter_mut().for_each(|pace| pace.end_batch(LARGEST_BATCH));
        }
        ready.pop_front()
    })
}

pub type Results<U> = Box<dyn Iterator<Item = Result<U>> + Send>;

/// One result for each item.
pub fn map<T: Send + 'static, U: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    work: impl Fn(T) -> Result<U> + Clone + Send + 'static,
) -> Result<Results<U>> {
    flat_map(items, Ahead::Threads(threads), move || OneToOne(work.clone()))
}

/// Each worker is made on its own thread.
pub fn flat_map<T: Send + 'static, U: Send + 'static, W: Worker<T, U>>(
    items: impl Iterator<Item = T> + Send + 'static,
    ahead: Ahead,
    make_worker: impl Fn() -> W + Clone + Send + 'static,
) -> Result<Results<U>> {
    let Ahead::Threads(threads @ 2..) = ahead else {
        let pace = matches!(ahead, Ahead::Threads(_)).then(Pace::new);
        return Ok(Box::new(on_this_thread(items, make_worker(), pace)));
    };
    let (batches, queue) = sync_channel(4 * threads);
    let supply = Arc::new(Mutex::new(WorkQueue { items, batches }));
    let mut pool = Pool {
        queue: Some(queue),
        batch: None,
        ready: Outputs::new(),
        is_closed: Arc::default(),
        workers: Vec::new(),
    };
    for _ in 0..threads {
        let (supply, is_closed, make) =
            (supply.clone(), pool.is_closed.clone(), make_worker.clone());
        pool.spawn_worker(move || serve(&supply, &is_closed, make()))?;
    }
    Ok(Box::new(pool))
}

/// Some of the results of a batch of items.
struct Parcel<U> {
    outputs: Outputs<U>,
    is_last: bool,
}

/// Where a batch's results will arrive. These queue in the order that the batches were taken.
type BatchReceiver<U> = Receiver<Parcel<U>>;

/// How many parts a worker may be ahead with, before it waits for its batch's turn.
const PARTS_AHEAD: usize = 16;

struct WorkQueue<I, U> {
    items: I,
    batches: SyncSender<BatchReceiver<U>>,
}

/// One worker's life.
fn serve<I: Iterator, U>(
    supply: &Mutex<WorkQueue<I, U>>,
    is_closed: &AtomicBool,
    mut worker: impl Worker<I::Item, U>,
) -> Option<()> {
    let (mut pace, mut batch) = (Pace::new(), Vec::new());
    loop {
        let (sender, receiver) = sync_channel(PARTS_AHEAD);
        let mut supply = supply.lock().ok()?;
        supply.batches.send(receiver).ok()?;
        pace.began = Instant::now();
        batch.extend(supply.items.by_ref().take(pace.size));
        drop(supply);
        let (is_end, mut is_last) = (batch.len() < pace.size, false);
        let mut items = batch.drain(..).take_while(|_| !is_closed.load(Relaxed));
        while !is_last {
            let mut outputs = Outputs::new();
            is_last = !worker.work(&mut items, &mut outputs);
            sender.send(Parcel { outputs, is_last }).ok()?;
        }
        (!is_end).then(|| pace.end_batch(usize::MAX))?;
    }
}

struct Pool<U> {
    queue: Option<Receiver<BatchReceiver<U>>>,
    /// The batch whose turn it is, if more of it is to come.
    batch: Option<BatchReceiver<U>>,
    ready: Outputs<U>,
    is_closed: Arc<AtomicBool>,
    workers: Vec<JoinHandle<Option<()>>>,
}

impl<U> Pool<U> {
    fn spawn_worker(&mut self, life: impl FnOnce() -> Option<()> + Send + 'static) -> Result<()> {
        let spawned = thread::Builder::new().stack_size(8 << 20).spawn(life);
        self.workers.push(spawned.map_err(|e| Error::from(e).about("cannot start a thread"))?);
        Ok(())
    }

    fn next_part(&mut self) -> Result<Option<Outputs<U>>> {
        if self.batch.is_none() {
            self.batch = self.queue.as_ref().map_or(Ok(None), interrupt::receive)?;
        }
        let Some(batch) = &self.batch else { return Ok(None) };
        let part = interrupt::receive(batch)?;
        self.batch.take_if(|_| part.as_ref().is_none_or(|part| part.is_last));
        part.map(|part| Some(part.outputs)).ok_or_else(|| Error::new("a worker thread has died"))
    }
}

impl<U> Iterator for Pool<U> {
    type Item = Result<U>;

    fn next(&mut self) -> Option<Result<U>> {
        while self.ready.is_empty() {
            match self.next_part() {
                Ok(outputs) => self.ready = outputs?,
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.pop_front()
    }
}

impl<U> Drop for Pool<U> {
    fn drop(&mut self) {
        self.is_closed.store(true, Relaxed);
        (self.queue, self.batch) = (None, None);
        // Workers must see a Ctrl-C before it is forgotten. Otherwise nobody need wait for them.
        if interrupt::check().is_err() {
            self.workers.drain(..).for_each(|worker| drop(worker.join()));
        }
    }
}
