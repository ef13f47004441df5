//! What threads have to tell, kept until somebody can tell the user.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Clones share one. Asking whether there is anything takes no lock.
#[derive(Debug, Default)]
pub struct Pending<T>(Arc<(Mutex<T>, AtomicBool)>);

impl<T> Clone for Pending<T> {
    fn clone(&self) -> Pending<T> {
        Pending(self.0.clone())
    }
}

impl<T: Default> Pending<T> {
    /// To be added to.
    pub fn open(&self) -> MutexGuard<'_, T> {
        let news = self.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        self.0.1.store(true, Relaxed);
        news
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.0.1.load(Relaxed)
    }

    /// What has come since it was last taken.
    pub fn take(&self) -> T {
        let mut news = self.open();
        self.0.1.store(false, Relaxed);
        std::mem::take(&mut news)
    }
}

/// What a reader has had to assume about a file.
pub type Notices = Pending<Vec<String>>;

impl Notices {
    pub fn add(&self, notice: String) {
        self.open().push(notice);
    }
}
