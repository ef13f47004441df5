//! The full screen, which is given back as it was found however the presentation ends.

use std::io::{self, Write};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyEvent};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use super::layout::Frame;
use crate::base::{Error, Result, interrupt};

pub struct Screen {
    /// The lines that are on it, so that only changes need be sent.
    lines: Vec<String>,
}

impl Screen {
    pub fn open() -> Result<Screen> {
        #[cfg(unix)]
        restore_on_signals()?;
        let mut screen = Screen { lines: Vec::new() };
        screen.take()?;
        Ok(screen)
    }

    fn take(&mut self) -> Result<()> {
        self.forget();
        terminal::enable_raw_mode().map_err(unusable)?;
        // Without wrapping, a line that is too long cannot push the others about.
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide).map_err(unusable)
    }

    /// Has the next frame drawn in full.
    pub fn forget(&mut self) {
        self.lines.clear();
    }

    /// Columns and rows. A terminal that reports none is taken to be 80 by 24.
    pub fn size(&self) -> (usize, usize) {
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        size.map_or((80, 24), |(columns, rows)| (columns.into(), rows.into()))
    }

    pub fn draw(&mut self, frame: &Frame) -> Result<()> {
        let mut out = Vec::new();
        queue!(out, Hide)?;
        for (row, line) in (0..).zip(&frame.lines) {
            if self.lines.get(usize::from(row)) != Some(line) {
                queue!(out, MoveTo(0, row), Clear(ClearType::UntilNewLine))?;
                out.extend(line.as_bytes());
            }
        }
        if let Some(column) = frame.cursor {
            queue!(out, MoveTo(column as u16, frame.lines.len() as u16 - 1), Show)?;
        }
        self.lines.clone_from(&frame.lines);
        let mut stdout = io::stdout().lock();
        stdout.write_all(&out).and_then(|()| stdout.flush()).map_err(unusable)
    }

    /// Waits for a key. `None` if the window is no longer of this size, which is checked here
    /// because the signal that says so may come before anyone listens.
    pub fn next_key(&mut self, size: (usize, usize)) -> Result<Option<KeyEvent>> {
        while self.size() == size {
            interrupt::check()?;
            if event::poll(4 * interrupt::PATIENCE).map_err(unusable)? {
                match event::read().map_err(unusable)? {
                    Event::Key(key) if !key.is_release() => return Ok(Some(key)),
                    Event::Resize(..) => break,
                    _ => {}
                }
            }
        }
        self.forget();
        Ok(None)
    }

    /// Does something on the ordinary screen.
    pub fn away(&mut self, errand: impl FnOnce() -> Result<()>) -> Result<()> {
        give_back();
        errand()?;
        self.take()
    }

    /// Ctrl-Z, which a terminal in raw mode does not act on itself.
    pub fn suspend(&mut self) -> Result<()> {
        #[cfg(unix)]
        self.away(|| Ok(signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?))?;
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

/// There is nothing to be done about a failure: the terminal may be gone.
fn give_back() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        execute!(io::stdout(), Show, EnableLineWrap, LeaveAlternateScreen).ok();
        terminal::disable_raw_mode().ok();
    }
}

fn unusable(error: io::Error) -> Error {
    Error::from(error).about("cannot use the terminal")
}

/// Lets a signal end chs as it would have, but after the terminal is restored. That takes the
/// modes as they are now, because the signal may come while the prompt has set its own.
#[cfg(unix)]
fn restore_on_signals() -> Result<()> {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

    let modes = tcgetattr(io::stdin()).map_err(|error| unusable(error.into()))?;
    let cleanup = crate::base::shutdown::delay()?.then_clean(move || {
        // Held to the end, so that no frame follows.
        let stdout = io::stdout().lock();
        give_back();
        tcsetattr(io::stdin(), OptionalActions::Now, &modes).ok();
        std::mem::forget(stdout);
    });
    // It is needed for as long as chs runs.
    std::mem::forget(cleanup);
    Ok(())
}
