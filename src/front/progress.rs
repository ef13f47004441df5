//! The progress bar, which appears once a job has been silent for a while.
//!
//! There is one for the process, as there is one standard error, and any thread may give it a job.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};

use crate::base::{Progress, Unit};

const DELAY: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(100);

struct Meter {
    /// The oldest first, which is the one that the others are part of.
    jobs: Vec<Weak<Progress>>,
    bar: Option<ProgressBar>,
    quiet_since: Instant,
}

/// It is there for as long as the thread that draws it.
fn meter() -> MutexGuard<'static, Option<Meter>> {
    static METER: Mutex<Option<Meter>> = Mutex::new(None);
    METER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows a job until its `progress` is dropped.
pub(super) fn follow(progress: &Arc<Progress>) {
    if !io::stderr().is_terminal() {
        return;
    }
    let mut meter = meter();
    // Without its thread there is no bar, and the job goes on all the same.
    if meter.is_none() && thread::Builder::new().spawn(draw_until_done).is_ok() {
        *meter = Some(Meter { jobs: Vec::new(), bar: None, quiet_since: Instant::now() });
    }
    if let Some(Meter { jobs, .. }) = &mut *meter {
        jobs.retain(|job| job.strong_count() > 0);
        jobs.push(Arc::downgrade(progress));
    }
}

/// Makes way for other output.
pub(super) fn hide() {
    meter().iter_mut().for_each(Meter::hide);
}

/// Takes the jobs so far off the screen for good.
pub(super) fn dismiss() {
    if let Some(meter) = &mut *meter() {
        meter.jobs.clear();
        meter.hide();
    }
}

fn draw_until_done() {
    loop {
        thread::sleep(TICK);
        if meter().take_if(|meter| !meter.draw()).is_some() {
            return;
        }
    }
}

impl Meter {
    fn hide(&mut self) {
        self.bar.take().iter().for_each(ProgressBar::finish_and_clear);
        self.quiet_since = Instant::now();
    }

    /// The bar is the oldest job's, and the words tell of the next too. False if there is none.
    fn draw(&mut self) -> bool {
        let jobs = Vec::from_iter(self.jobs.iter().filter_map(Weak::upgrade).take(2));
        let Some(oldest) = jobs.first() else {
            self.hide();
            return false;
        };
        if self.quiet_since.elapsed() >= DELAY {
            let bar = self.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{wide_bar} {msg}");
                ProgressBar::no_length().with_style(style.unwrap_or(ProgressStyle::default_bar()))
            });
            bar.update(|state| {
                state.set_len(oldest.total.unwrap_or(u64::MAX));
                state.set_pos(oldest.done());
            });
            bar.set_message(Vec::from_iter(jobs.iter().map(|job| in_words(job))).join(", "));
            // At the end of the line, the echo of Ctrl-C would open another and strand the bar.
            io::stderr().write_all(b"\r").ok();
        }
        true
    }
}

fn in_words(job: &Progress) -> String {
    let done = job.done();
    match (job.unit, job.total) {
        (Unit::Bytes, None) => format!("{} read", HumanBytes(done)),
        (Unit::Bytes, Some(total)) => {
            format!("{}% of {}", 100 * done.min(total) / total.max(1), HumanBytes(total))
        }
        (Unit::Positions, total) => format!("{done} of {} positions", total.unwrap_or(done)),
    }
}
