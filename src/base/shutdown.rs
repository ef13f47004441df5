//! What is put in order when a signal or a panic ends chs: drafts are removed, and a terminal is restored.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

struct Registry {
    cleanups: BTreeMap<u64, Box<dyn FnOnce() + Send>>,
    /// The key of the next cleanup, or 0 before there is a thread that waits for signals.
    next_key: u64,
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry { cleanups: BTreeMap::new(), next_key: 0 });

/// While this lives, a signal waits before it ends chs.
#[must_use]
pub struct Delay(MutexGuard<'static, Registry>);

/// While this lives, its cleanup is run before a signal ends chs.
#[must_use]
pub struct Cleanup(u64);

/// Holds off SIGTERM and its kin, for a step that must not be left half done.
pub fn delay() -> io::Result<Delay> {
    let mut registry = registry();
    if registry.next_key == 0 {
        #[cfg(unix)]
        watch_signals()?;
        if cfg!(panic = "abort") {
            clean_up_at_panic();
        }
        registry.next_key = 1;
    }
    Ok(Delay(registry))
}

impl Registry {
    fn clean_up(&mut self) {
        std::mem::take(&mut self.cleanups).into_values().for_each(|cleanup| cleanup());
    }
}

fn clean_up_at_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        REGISTRY.try_lock().iter_mut().for_each(|registry| registry.clean_up());
        report(panic);
    }));
}

impl Delay {
    /// Ends the delay, with a cleanup for what was made during it.
    pub fn then_clean(mut self, cleanup: impl FnOnce() + Send + 'static) -> Cleanup {
        let number = self.0.next_key;
        self.0.next_key += 1;
        self.0.cleanups.insert(number, Box::new(cleanup));
        Cleanup(number)
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        registry().cleanups.remove(&self.0);
    }
}

fn registry() -> MutexGuard<'static, Registry> {
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // One that `nohup` has told us to ignore, or that is caught as Ctrl-C is, ends nothing.
    let is_fatal = |&signal: &i32| {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction == libc::SIG_DFL
        }
    };
    let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(is_fatal);
    let mut signals = signal_hook::iterator::Signals::new(fatal)?;
    std::thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        // Held to the end, so that nothing new is begun.
        let mut registry = registry();
        registry.clean_up();
        signal_hook::low_level::emulate_default_handler(signal).ok();
    })?;
    Ok(())
}
