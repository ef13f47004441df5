//! A program that is spoken to in lines, and that ends when chs has done with it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::{Error, Result, interrupt, text};

/// How long a program has to put its affairs in order after `quit`.
const TIME_TO_QUIT: Duration = Duration::from_secs(3);
/// How long to wait for one that has failed, or that the user is tired of.
const MOMENT: Duration = Duration::from_millis(200);
/// Longer lines are cut up, so that no program can fill the memory.
const LONGEST_LINE: u64 = 1 << 16;

enum Output {
    Stdout(String),
    Stderr(String),
    Closed,
}

pub struct Process {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<Output>,
    /// The last thing that it said outside the protocol, which may be why it failed.
    last_words: String,
    /// Dropping this ends the thread that started the program.
    _parent: SyncSender<()>,
}

impl Process {
    pub fn start(program: &Path) -> io::Result<Process> {
        let mut command = Command::new(program);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        tie_to_chs(&mut command);
        // Linux ties a program to the thread that started it, so that thread must last as long.
        let ((started, child), (_parent, dropped)) = (channel(), sync_channel(0));
        thread::Builder::new().spawn(move || {
            started.send(command.spawn()).ok();
            dropped.recv().ok();
        })?;
        let mut child = child.recv().map_err(io::Error::other)??;
        let (sender, output) = sync_channel(256);
        let (input, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let process = Process { child, input, output, last_words: String::new(), _parent };
        let for_stderr = sender.clone();
        thread::Builder::new().spawn(move || forward(stderr?, Output::Stderr, &for_stderr))?;
        thread::Builder::new().spawn(move || {
            forward(stdout?, Output::Stdout, &sender);
            sender.send(Output::Closed).ok()
        })?;
        Ok(process)
    }

    /// A program that has gone is noticed by the next [`Process::receive`], with its last words.
    pub fn send(&mut self, line: &str) {
        if let Some(input) = &mut self.input {
            input.write_all(format!("{line}\n").as_bytes()).ok();
        }
    }

    /// The next line of its standard output, if one comes within a moment.
    pub fn receive(&mut self) -> Result<Option<String>> {
        interrupt::check()?;
        match self.output.recv_timeout(interrupt::PATIENCE) {
            Ok(Output::Stdout(line)) => return Ok(Some(line)),
            Ok(Output::Stderr(line)) => self.overhear(&line),
            Err(RecvTimeoutError::Timeout) => {}
            Ok(Output::Closed) | Err(RecvTimeoutError::Disconnected) => {
                self.await_end(MOMENT * 5);
                let status = self.child.try_wait().ok().flatten();
                let status = status.map_or(String::new(), |status| format!(" ({status})"));
                return Err(self.failure(&format!("it has stopped{status}")));
            }
        }
        Ok(None)
    }

    pub fn overhear(&mut self, line: &str) {
        if !line.trim().is_empty() {
            self.last_words = text::abridged(line.trim(), 200);
        }
    }

    pub fn failure(&self, cause: &str) -> Error {
        match self.last_words.as_str() {
            "" => Error::new(cause),
            words => Error::new(format!("{cause}; its last words were: {words}")),
        }
    }

    /// Waits until the program has ended and been heard out, for at most `patience`.
    fn await_end(&mut self, patience: Duration) {
        const POLL: Duration = Duration::from_millis(1);
        let began = Instant::now();
        while began.elapsed() < if interrupt::check().is_ok() { patience } else { MOMENT } {
            match self.output.recv_timeout(POLL) {
                Ok(Output::Stderr(line)) => self.overhear(&line),
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => match self.child.try_wait() {
                    Ok(None) => thread::sleep(POLL),
                    _ => return,
                },
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.input = None;
        self.await_end(TIME_TO_QUIT);
        // The program may be a script, with the engine itself as its child.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&self.child), Signal::KILL).ok();
        }
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn forward(pipe: impl Read, wrap: fn(String) -> Output, sender: &SyncSender<Output>) -> Option<()> {
    let mut pipe = BufReader::new(pipe);
    loop {
        let mut line = Vec::new();
        pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|&n| n > 0)?;
        sender.send(wrap(String::from_utf8_lossy(&line).into_owned())).ok()?;
    }
}

/// The program outlives a Ctrl-C that was meant for something else, but not chs itself.
#[cfg_attr(not(unix), expect(unused_variables))]
fn tie_to_chs(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Signal, set_parent_process_death_signal};
        let die_with_parent = || Ok(set_parent_process_death_signal(Some(Signal::KILL))?);
        // SAFETY: one system call, which neither allocates nor locks.
        unsafe { std::os::unix::process::CommandExt::pre_exec(command, die_with_parent) };
    }
}
