//! A Unix terminal that is being asked what it can do.

use std::fs::File;
use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

use crate::draw::Protocol;

/// A terminal replies at once; this allows for a slow network.
const PATIENCE: Duration = Duration::from_secs(2);

const ASK_NAME: &str = "\x1b[>0q";
const ASK_KITTY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
const ASK_COLOURS: &str = "\x1b[?1;1;0S";
/// Every terminal replies to this, so it comes last, and its reply ends the wait.
const ASK_ATTRIBUTES: &str = "\x1b[c";

/// The keyboard without echo or lines, until this is dropped.
pub struct Quiet {
    tty: File,
    before: Termios,
}

impl Quiet {
    /// `None` in the background, where to change the modes would stop the process.
    pub fn begin() -> Option<Quiet> {
        let tty = File::options().read(true).write(true).open("/dev/tty").ok()?;
        let before = termios::tcgetattr(&tty).ok()?;
        if termios::tcgetpgrp(&tty).ok()? != rustix::process::getpgrp() {
            return None;
        }
        let mut modes = before.clone();
        modes.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
        // A read gives up after a tenth of a second.
        modes.special_codes[SpecialCodeIndex::VMIN] = 0;
        modes.special_codes[SpecialCodeIndex::VTIME] = 1;
        termios::tcsetattr(&tty, OptionalActions::Now, &modes).ok()?;
        Some(Quiet { tty, before })
    }

    pub fn has_keys(&self) -> bool {
        rustix::io::ioctl_fionread(&self.tty).is_ok_and(|waiting| waiting > 0)
    }

    /// The replies to `questions`. They are read a byte at a time, to leave later keys alone.
    fn ask(&mut self, questions: &str) -> io::Result<String> {
        self.tty.write_all([questions, ASK_ATTRIBUTES].concat().as_bytes())?;
        let (deadline, mut replies, mut byte) = (Instant::now() + PATIENCE, String::new(), [0]);
        while numbers(&replies, 'c').is_none() {
            if Instant::now() > deadline {
                return Err(io::ErrorKind::TimedOut.into());
            }
            replies.extend((self.tty.read(&mut byte)? == 1).then_some(char::from(byte[0])));
        }
        Ok(replies)
    }

    /// Only a terminal that gives its name is asked about kitty: old ones print the question.
    pub fn protocol(&mut self) -> io::Result<Option<Protocol>> {
        let replies = self.ask(ASK_NAME)?;
        let name = replies.split_once("\x1bP>|").map(|(_, name)| name);
        let has_sixel = numbers(&replies, 'c').is_some_and(|own| own[1..].contains(&4));
        Ok(match name {
            // It claims sixel whether or not the terminal around it has any.
            Some(name) if name.starts_with("tmux") => None,
            Some(name) if name.starts_with("iTerm2") || name.starts_with("WezTerm") => {
                Some(Protocol::Iterm2)
            }
            Some(_) if self.ask(ASK_KITTY)?.contains("_Gi=31;OK") => Some(Protocol::Kitty),
            _ if has_sixel => Some(match numbers(&self.ask(ASK_COLOURS)?, 'S').as_deref() {
                Some(&[1, 0, colours]) => Protocol::Sixel { colours: colours.min(256) as u16 },
                _ => Protocol::Sixel { colours: 256 },
            }),
            _ => None,
        })
    }
}

impl Drop for Quiet {
    fn drop(&mut self) {
        termios::tcsetattr(&self.tty, OptionalActions::Now, &self.before).ok();
    }
}

/// The numbers of the reply that ends in this letter, such as `ESC [ ? 62 ; 4 c`.
fn numbers(replies: &str, letter: char) -> Option<Vec<u32>> {
    replies.split("\x1b[?").skip(1).find_map(|reply| {
        let end = reply.find(|sign: char| !sign.is_ascii_digit() && sign != ';')?;
        let numbers = reply[..end].split(';').map(|number| number.parse().unwrap_or(0));
        reply[end..].starts_with(letter).then(|| numbers.collect())
    })
}
