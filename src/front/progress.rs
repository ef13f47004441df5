//! The progress bar, which appears once a job has been silent for a while.
//!
//! There is one for the process, as there is one standard error, and any thread may give it a job.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::terminal::{Clear, ClearType};

use super::tty;
use crate::base::{ColorMode, Progress, Unit};

const DELAY: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(100);
/// Left free, since the echo of Ctrl-C would wrap at the end of the line, and strand the bar.
const MARGIN: usize = 4;

struct Meter {
    /// The oldest first, which is the one that the others are part of.
    jobs: Vec<Weak<Progress>>,
    is_shown: bool,
    quiet_since: Instant,
}

/// It is there for as long as the thread that draws it.
fn meter() -> MutexGuard<'static, Option<Meter>> {
    static METER: Mutex<Option<Meter>> = Mutex::new(None);
    METER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows a job until its `progress` is dropped.
pub(super) fn follow(progress: &Arc<Progress>) {
    if !io::stderr().is_terminal() || ColorMode::is_terminal_dumb() {
        return;
    }
    let mut meter = meter();
    // Without its thread there is no bar, and the job goes on all the same.
    if meter.is_none() && thread::Builder::new().spawn(draw_until_done).is_ok() {
        *meter = Some(Meter { jobs: Vec::new(), is_shown: false, quiet_since: Instant::now() });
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
        if std::mem::take(&mut self.is_shown) {
            overwrite("");
        }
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
            let words = Vec::from_iter(jobs.iter().map(|job| in_words(job))).join(", ");
            let room = tty::size().0.saturating_sub(MARGIN);
            let cells = room.saturating_sub(words.len() + 1);
            let share = oldest.done() as f64 / oldest.total.unwrap_or(u64::MAX).max(1) as f64;
            let full = cells.min((share * cells as f64) as usize);
            let line = format!("{}{} {words}", "█".repeat(full), "░".repeat(cells - full));
            overwrite(&format!("{line:.room$}"));
            self.is_shown = true;
        }
        true
    }
}

/// In one write, which leaves the cursor at the start of the line.
fn overwrite(line: &str) {
    io::stderr().write_all(format!("\r{line}{}\r", Clear(ClearType::UntilNewLine)).as_bytes()).ok();
}

fn in_words(job: &Progress) -> String {
    let (done, megabytes) = (job.done(), |bytes: u64| format!("{:.1} MB", bytes as f64 / 1e6));
    match (job.unit, job.total) {
        (Unit::Bytes, None) => format!("{} read", megabytes(done)),
        (Unit::Bytes, Some(total)) => {
            format!("{}% of {}", 100 * done.min(total) / total.max(1), megabytes(total))
        }
        (Unit::Positions, total) => format!("{done} of {} positions", total.unwrap_or(done)),
    }
}
