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

/// Works on each item only when its results are asked for. `work` may pause by giving back what is
/// left of the item, which it is handed again before any other.
pub fn in_turn<T, U>(
    mut items: impl Iterator<Item = T>,
    mut work: impl FnMut(T, &mut Outputs<U>) -> Option<T>,
) -> impl Iterator<Item = Result<U>> {
    let (mut ready, mut paused) = (Outputs::new(), None);
    std::iter::from_fn(move || {
        while ready.is_empty() {
            // Endless items may come to nothing, and then nobody else looks.
            if let Err(interrupted) = interrupt::check() {
                return Some(Err(interrupted));
            }
            paused = work(paused.take().or_else(|| items.next())?, &mut ready);
        }
        ready.pop_front()
    })
}

/// The same results, from workers that run a little ahead. Each is made on its own thread.
pub fn flat_map<T: Send + 'static, U: Send + 'static, W>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    make_worker: impl Fn() -> W + Clone + Send + 'static,
) -> Result<Box<dyn Iterator<Item = Result<U>> + Send>>
where
    W: FnMut(T, &mut Outputs<U>) -> Option<T> + Send + 'static,
{
    if threads == 1 {
        return Ok(Box::new(in_turn(items, make_worker())));
    }
    let (batches, queue) = sync_channel(4 * threads);
    let supply = Arc::new(Mutex::new(Supply { items, batches }));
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
struct Part<U> {
    outputs: Outputs<U>,
    is_last: bool,
}

/// Where a batch's results will arrive. These queue in the order that the batches were taken.
type BatchReceiver<U> = Receiver<Part<U>>;

/// How many parts a worker may be ahead with, before it waits for its batch's turn.
const PARTS_AHEAD: usize = 16;

struct Supply<I, U> {
    items: I,
    batches: SyncSender<BatchReceiver<U>>,
}

/// One worker's life. Its batches grow while items are quick and shrink when they are slow, so
/// that handing over costs little, and yet slow items are shared and their results come early.
fn serve<I: Iterator, U>(
    supply: &Mutex<Supply<I, U>>,
    is_closed: &AtomicBool,
    mut work: impl FnMut(I::Item, &mut Outputs<U>) -> Option<I::Item>,
) -> Option<()> {
    const PACE: Duration = Duration::from_millis(1);
    let (mut size, mut batch) = (1, Vec::new());
    loop {
        let (sender, receiver) = sync_channel(PARTS_AHEAD);
        let mut supply = supply.lock().ok()?;
        supply.batches.send(receiver).ok()?;
        let began = Instant::now();
        batch.extend(supply.items.by_ref().take(size));
        drop(supply);
        let (is_end, mut outputs) = (batch.len() < size, Outputs::new());
        for item in batch.drain(..) {
            let mut left = Some(item);
            while let Some(item) = left.filter(|_| !is_closed.load(Relaxed)) {
                left = work(item, &mut outputs);
                if is_full(&outputs) {
                    sender
                        .send(Part { outputs: std::mem::take(&mut outputs), is_last: false })
                        .ok()?;
                }
            }
        }
        sender.send(Part { outputs, is_last: true }).ok().filter(|()| !is_end)?;
        size = if began.elapsed() < PACE { size * 2 } else { size.div_ceil(2) };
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
