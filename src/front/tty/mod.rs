//! The terminal as a device: its size, whether it shows pictures, and whether a key is waiting.

#[cfg(unix)]
mod unix;

use std::time::{Duration, Instant};
use std::{env, thread};

use crossterm::terminal;

#[cfg(unix)]
use self::unix::Quiet;
use crate::base::interrupt;
use crate::draw::{Graphics, Protocol};

/// Columns and rows. A terminal that reports none is taken to be 80 by 24.
pub fn size() -> (usize, usize) {
    let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    size.map_or((80, 24), |(columns, rows)| (columns.into(), rows.into()))
}

/// What is known of the terminal's pictures.
#[derive(Clone, Copy, Default)]
pub enum Support {
    #[default]
    Unasked,
    Known(Option<Protocol>),
}

impl Support {
    /// A picture must cover whole cells, so a terminal that keeps their size to itself gets none.
    pub fn graphics(&mut self) -> Option<Graphics> {
        let window = terminal::window_size().ok()?;
        let side = |pixels: u16, cells| pixels.checked_div(cells).filter(|&side| side > 0);
        let (width, height) =
            (side(window.width, window.columns)?, side(window.height, window.rows)?);
        Some(Graphics { protocol: self.protocol()?, cell: (width.into(), height.into()) })
    }

    /// Asks the terminal, unless `CHS_GRAPHICS` tells.
    fn protocol(&mut self) -> Option<Protocol> {
        if let Support::Unasked = self {
            *self = match env::var("CHS_GRAPHICS").as_deref() {
                Ok("kitty") => Support::Known(Some(Protocol::Kitty)),
                Ok("iterm2") => Support::Known(Some(Protocol::Iterm2)),
                Ok("sixel") => Support::Known(Some(Protocol::Sixel { colours: 256 })),
                Ok("none") => Support::Known(None),
                // Keys that are waiting would be read along with the reply, so it is put off.
                #[cfg(unix)]
                _ if let Some(mut quiet) = Quiet::begin().filter(|quiet| !quiet.has_keys()) => {
                    Support::Known(quiet.protocol().unwrap_or(None))
                }
                _ => Support::Unasked,
            };
        }
        if let Support::Known(protocol) = *self { protocol } else { None }
    }
}

/// Waits so long, or until a key is pressed, which is left to be read.
pub fn nap(time: Duration) {
    #[cfg(unix)]
    let quiet = Quiet::begin();
    let end = Instant::now() + time;
    while Instant::now() < end && interrupt::check().is_ok() {
        #[cfg(unix)]
        if quiet.as_ref().is_some_and(Quiet::has_keys) {
            break;
        }
        thread::sleep(interrupt::PATIENCE);
    }
}
