//! The full screen, which is given back as it was found however the presentation ends.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyEvent, MouseEventKind,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, DisableLineWrap, EnableLineWrap,
    EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use crate::base::{Error, Result, interrupt};
use crate::front::slideshow::SlideFrame;
use crate::front::tty;

pub struct Screen {
    /// What is on it, so that only changes need be sent.
    shown: Option<SlideFrame>,
}

pub enum ScreenEvent {
    Key(KeyEvent),
    /// At a column and row.
    Mouse(MouseEventKind, (usize, usize)),
    Resize,
    Timeout,
}

impl Screen {
    pub fn open() -> Result<Screen> {
        #[cfg(unix)]
        restore_on_signals()?;
        let mut screen = Screen { shown: None };
        screen.take()?;
        Ok(screen)
    }

    fn take(&mut self) -> Result<()> {
        self.forget();
        terminal::enable_raw_mode().map_err(unusable)?;
        // Without wrapping, a line that is too long cannot push the others about.
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide, EnableMouseCapture)
            .map_err(unusable)
    }

    /// Has the next frame drawn in full.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// `cursor` is a column of the last line.
    pub fn draw(&mut self, frame: &SlideFrame, cursor: Option<usize>) -> Result<()> {
        let mut out = Vec::new();
        queue!(out, BeginSynchronizedUpdate, Hide)?;
        let old = match self.shown.replace(frame.clone()) {
            Some(old) => old,
            None => queue!(out, Clear(ClearType::All)).map(|()| SlideFrame::default())?,
        };
        let move_to = |(column, row): (usize, usize)| MoveTo(column as u16, row as u16);
        let is_new_image = old.image() != frame.image();
        if let Some((image, corner)) = old.image().filter(|_| is_new_image) {
            queue!(out, move_to(corner))?;
            out.extend(image.removal().as_bytes());
        }
        for (row, line) in frame.lines.iter().enumerate() {
            // The spaces under a picture that stays are not sent: they would erase it.
            let (was_covered, covered) = (old.columns_covered(row), frame.columns_covered(row));
            let kept = if is_new_image { 0 } else { covered };
            if old.lines.get(row) != Some(line) || was_covered != kept {
                queue!(out, move_to((kept, row)), Clear(ClearType::UntilNewLine))?;
                out.extend(line.get(kept..).unwrap_or_default().as_bytes());
            }
        }
        if let Some((image, corner)) = frame.image().filter(|_| is_new_image) {
            queue!(out, move_to(corner))?;
            out.extend(image.codes()?.as_bytes());
        }
        if let Some(column) = cursor {
            queue!(out, move_to((column, frame.lines.len() - 1)), Show)?;
        }
        queue!(out, EndSynchronizedUpdate)?;
        let mut stdout = io::stdout().lock();
        stdout.write_all(&out).and_then(|()| stdout.flush()).map_err(unusable)
    }

    /// Waits for a key or a click, or for so long. The window's size is checked here because the
    /// signal that tells of a change may come before anyone listens.
    pub fn next(
        &mut self,
        size: (usize, usize),
        patience: Option<Duration>,
    ) -> Result<ScreenEvent> {
        let start = Instant::now();
        while tty::size() == size {
            interrupt::check()?;
            if event::poll(2 * interrupt::PATIENCE).map_err(unusable)? {
                match event::read().map_err(unusable)? {
                    Event::Key(key) if !key.is_release() => return Ok(ScreenEvent::Key(key)),
                    Event::Mouse(mouse)
                        if !matches!(
                            mouse.kind,
                            MouseEventKind::Moved | MouseEventKind::Drag(_)
                        ) =>
                    {
                        return Ok(ScreenEvent::Mouse(
                            mouse.kind,
                            (mouse.column.into(), mouse.row.into()),
                        ));
                    }
                    Event::Resize(..) => break,
                    _ => {}
                }
            }
            if patience.is_some_and(|patience| start.elapsed() >= patience) {
                return Ok(ScreenEvent::Timeout);
            }
        }
        self.forget();
        Ok(ScreenEvent::Resize)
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
        execute!(io::stdout(), DisableMouseCapture, Show, EnableLineWrap, LeaveAlternateScreen)
            .ok();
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
