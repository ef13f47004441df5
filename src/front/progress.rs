//! A progress bar that appears once a read has been silent for a while.

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::Progress;

const DELAY: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(100);

/// Dropping it takes it off the screen for good.
pub(super) struct Bar {
    progress: Weak<Progress>,
    showing: Arc<Mutex<Showing>>,
}

struct Showing {
    bar: Option<ProgressBar>,
    quiet_since: Instant,
}

impl Bar {
    pub fn follow(progress: &Arc<Progress>) -> Bar {
        let showing = Arc::new(Mutex::new(Showing { bar: None, quiet_since: Instant::now() }));
        let (progress, watched) = (Arc::downgrade(progress), Arc::downgrade(&showing));
        let read = progress.clone();
        let tick = move || {
            thread::sleep(TICK);
            let (showing, progress) = (watched.upgrade()?, read.upgrade());
            showing.lock().ok()?.update(progress.as_deref());
            progress.map(drop)
        };
        // Without its thread there is no bar, and the read goes on all the same.
        thread::Builder::new().spawn(move || while tick().is_some() {}).ok();
        Bar { progress, showing }
    }

    pub fn is_busy(&self) -> bool {
        self.progress.strong_count() > 0
    }

    /// Makes way for other output.
    pub fn hide(&self) {
        self.showing.lock().unwrap_or_else(PoisonError::into_inner).update(None);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.hide();
    }
}

impl Showing {
    fn update(&mut self, progress: Option<&Progress>) {
        match progress {
            Some(progress) if self.quiet_since.elapsed() >= DELAY => {
                self.bar
                    .get_or_insert_with(|| new_bar(progress.total))
                    .set_position(progress.done());
            }
            Some(_) => {}
            None => {
                self.bar.take().iter().for_each(ProgressBar::finish_and_clear);
                self.quiet_since = Instant::now();
            }
        }
    }
}

fn new_bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {percent}% of {total_bytes}"),
        None => (ProgressBar::no_length(), "{bytes} read"),
    };
    bar.with_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    )
}
