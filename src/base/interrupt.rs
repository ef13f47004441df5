//! Ctrl-C as one flag, which long jobs poll and unwind from as an ordinary error.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::{Error, ErrorKind, Result};

static PRESSED: AtomicBool = AtomicBool::new(false);

/// How long a blocked thread may go without looking at the flag.
pub const PATIENCE: Duration = Duration::from_millis(25);

/// From now on Ctrl-C sets the flag instead of killing the process.
pub fn catch() -> Result<()> {
    // SAFETY: storing to an atomic is safe in a signal handler.
    unsafe {
        signal_hook::low_level::register(signal_hook::consts::SIGINT, || {
            PRESSED.store(true, Relaxed)
        })
    }?;
    Ok(())
}

/// Forgets a Ctrl-C that has been dealt with.
pub fn clear() {
    PRESSED.store(false, Relaxed);
}

/// Fails if Ctrl-C has been pressed.
#[inline]
pub fn check() -> Result<()> {
    if PRESSED.load(Relaxed) { Err(error()) } else { Ok(()) }
}

/// The error that Ctrl-C unwinds as.
#[cold]
pub fn error() -> Error {
    Error::new("interrupted").of_kind(ErrorKind::Interrupted)
}

/// Waits for a message, or for Ctrl-C. `None` once the senders are gone.
pub fn receive<T>(channel: &Receiver<T>) -> Result<Option<T>> {
    loop {
        check()?;
        match channel.recv_timeout(PATIENCE) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}
