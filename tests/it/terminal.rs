//! The real binary at a pseudo-terminal, and the screen that its user would see.
//!
//! Nothing here sleeps: each wait ends when the screen meets a condition, and fails, showing the
//! screen, if it never does.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, Winsize};
use vt100::{Parser, Screen};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// In pixels.
pub const CELL: (u16, u16) = (10, 20);

pub const CTRL_C: &str = "\x03";
pub const CTRL_D: &str = "\x04";
pub const UP: &str = "\x1b[A";
pub const RIGHT: &str = "\x1b[C";

pub struct Terminal {
    child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    written: Vec<u8>,
}

impl Terminal {
    /// Starts `command` in a window of 100 columns and 60 rows.
    pub fn open(command: Command) -> Terminal {
        Terminal::sized(command, 100, 60)
    }

    pub fn sized(command: Command, columns: u16, rows: u16) -> Terminal {
        Terminal::start(command, window(columns, rows))
    }

    /// One that tells the size of its cells, as those that show pictures do.
    pub fn with_pixels(command: Command, columns: u16, rows: u16) -> Terminal {
        let (ws_xpixel, ws_ypixel) = (columns * CELL.0, rows * CELL.1);
        Terminal::start(command, Winsize { ws_xpixel, ws_ypixel, ..window(columns, rows) })
    }

    fn start(mut command: Command, size: Winsize) -> Terminal {
        let ((keyboard, device), (columns, rows)) = (open_pty(), (size.ws_col, size.ws_row));
        termios::tcsetwinsize(&keyboard, size).unwrap();
        let stream = || Stdio::from(device.try_clone().unwrap());
        command.stdin(stream()).stdout(stream()).stderr(stream());
        // SAFETY: two system calls, which take no lock and allocate nothing.
        unsafe {
            command.pre_exec(|| {
                rustix::process::setsid()?;
                Ok(rustix::process::ioctl_tiocsctty(std::os::fd::BorrowedFd::borrow_raw(0))?)
            });
        }
        let child = command.spawn().unwrap();
        let (mut display, (sender, output)) = (keyboard.try_clone().unwrap(), channel());
        thread::spawn(move || {
            let mut chunk = [0; 8192];
            // Linux may report the end just before the last bytes arrive. A second read has them.
            while let Ok(length @ 1..) =
                display.read(&mut chunk).or_else(|_| display.read(&mut chunk))
                && sender.send(chunk[..length].to_vec()).is_ok()
            {}
        });
        let parser = Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
        Terminal { child, keyboard, output, parser, written: Vec::new() }
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        termios::tcsetwinsize(&self.keyboard, window(columns, rows)).unwrap();
    }

    pub fn signal(&mut self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.child), signal)
            .unwrap();
    }

    /// Whether the terminal echoes and reads whole lines, as a shell expects to find it.
    pub fn is_cooked(&self) -> bool {
        let modes = termios::tcgetattr(&self.keyboard).unwrap().local_modes;
        modes.contains(termios::LocalModes::ECHO | termios::LocalModes::ICANON)
    }

    /// Presses keys; Enter is `\r`. Wait first for whatever is to read them.
    pub fn press(&mut self, keys: impl AsRef<[u8]>) -> &mut Terminal {
        self.keyboard.write_all(keys.as_ref()).unwrap();
        self
    }

    /// Pastes as a terminal does, between the marks that say so.
    pub fn paste(&mut self, text: &str) -> &mut Terminal {
        self.press(format!("\x1b[200~{}\x1b[201~", text.replace('\n', "\r")))
    }

    /// The screen as the last wait left it.
    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    /// The same as text, with no spaces at the ends of lines.
    pub fn text(&self) -> String {
        self.screen().contents().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    }

    /// The cursor's row, up to the cursor.
    pub fn line(&self) -> String {
        let (row, column) = self.screen().cursor_position();
        format!("{:1$}", self.screen().contents_between(row, 0, row, column), column.into())
    }

    /// Everything written up to the last wait, with its escape codes.
    pub fn written(&self) -> String {
        String::from_utf8_lossy(&self.written).into_owned()
    }

    /// Whether each of `texts` has been on the screen, however briefly, and in this order.
    pub fn has_shown(&self, texts: &[&str]) -> bool {
        let (rows, columns) = self.screen().size();
        let (mut parser, mut texts) = (Parser::new(rows, columns, 0), texts.iter().peekable());
        for piece in self.written.split_inclusive(|&byte| byte == 0x1b) {
            parser.process(piece);
            texts.next_if(|text| parser.screen().contents().contains(**text));
        }
        texts.peek().is_none()
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Terminal) -> bool) -> &mut Terminal {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(self.read(deadline), "it ended before {what}:\n{}", self.text());
        }
        self
    }

    /// Waits for `text` anywhere on the screen.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Terminal {
        self.wait_until(&format!("`{text}` was shown"), |terminal| terminal.text().contains(text))
    }

    /// Waits for the cursor to stand just after `text`.
    #[track_caller]
    pub fn wait_after(&mut self, text: &str) -> &mut Terminal {
        let what = format!("the cursor followed `{text}`");
        self.wait_until(&what, |terminal| terminal.line().ends_with(text))
    }

    /// Waits for the end, and gives the exit status: `None` if a signal ended it.
    #[track_caller]
    pub fn finish(&mut self) -> Option<i32> {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        self.child.wait().unwrap().code()
    }

    /// Takes in more output, unless there will be none.
    #[track_caller]
    fn read(&mut self, deadline: Instant) -> bool {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
        match left.and_then(|left| self.output.recv_timeout(left)) {
            Ok(chunk) => {
                self.parser.process(&chunk);
                self.written.extend(chunk);
                true
            }
            Err(RecvTimeoutError::Disconnected) => false,
            Err(RecvTimeoutError::Timeout) => panic!("waited in vain at:\n{}", self.text()),
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// The user's end and the program's. Neither leaks into the children of other tests.
fn open_pty() -> (File, OwnedFd) {
    let user = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    rustix::io::fcntl_setfd(&user, rustix::io::FdFlags::CLOEXEC).unwrap();
    pty::grantpt(&user).and_then(|()| pty::unlockpt(&user)).unwrap();
    let name = pty::ptsname(&user, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    (user.into(), rustix::fs::open(name, flags, Mode::empty()).unwrap())
}

fn window(columns: u16, rows: u16) -> Winsize {
    Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 }
}
