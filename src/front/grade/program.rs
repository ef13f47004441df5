//! One run of someone else's program, which is ended if it hangs or floods its output.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::base::shutdown::{self, Cleanup};
use crate::base::{Error, Result, encoding, file, interrupt};

/// A thousand times as much as any right answer.
pub(super) const OUTPUT_BYTES: usize = 1 << 20;

pub(super) struct Executable {
    pub name: OsString,
    pub arguments: Vec<OsString>,
    pub time_limit: Duration,
}

pub(super) struct Run {
    pub ending: Ending,
    pub output: String,
    pub errors: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

impl Run {
    pub fn has_succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }
}

/// What runs a source file that needs no compiling, by its extension.
fn runner(source: &Path) -> Result<Option<OsString>> {
    Ok(Some(match file::extension(source).as_str() {
        "py" => if cfg!(windows) { "py" } else { "python3" }.into(),
        "java" => "java".into(),
        "js" => "node".into(),
        "chs" => std::env::current_exe()?.into(),
        _ => return Ok(None),
    }))
}

impl Executable {
    /// For a source file, or a compiled program.
    pub fn of(solution: &Path, time_limit: Duration) -> Result<Executable> {
        if solution.is_dir() {
            let error = Error::new(format!("{} is a folder", solution.display()));
            return Err(error.hint("name the solutions in it, as in `class/*/reach.py`"));
        }
        file::open(solution).map_err(|error| {
            let is_command = !solution.exists()
                && (solution.extension().is_none() || solution.to_string_lossy().contains(' '));
            let hint = "a command goes after `--`, without quotes: `-- python3 reach.py`";
            error.maybe_hint(is_command.then(|| hint.to_owned()))
        })?;
        // A student names the file, and the name must not be taken for an option or a command.
        let path = OsString::from(Path::new(".").join(solution));
        Ok(match runner(solution)? {
            Some(name) => Executable { name, arguments: vec![path], time_limit },
            None => Executable { name: path, arguments: Vec::new(), time_limit },
        })
    }

    /// The input must fit in a pipe, which it does by far.
    pub fn run(&self, input: &str) -> Result<Run> {
        let mut process = self.start().map_err(|error| self.unstartable(error))?;
        let deadline = Instant::now() + self.time_limit;
        let output = Capture::of(process.child.stdout.take())?;
        let errors = Capture::of(process.child.stderr.take())?;
        // It is free to end without reading.
        process.child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
        let is_flooded = || output.is_flooded() || errors.is_flooded();
        let ending = wait_for(deadline, || match process.child.try_wait()? {
            _ if is_flooded() => Ok(Some(Ending::Flooded)),
            status => Ok(status.map(Ending::Exited)),
        })?;
        drop(process);
        // Something that has left its group may hold the pipes open.
        let is_read = || output.reader.is_finished() && errors.reader.is_finished();
        wait_for(Instant::now() + self.time_limit, || Ok(is_read().then_some(())))?;
        let ending =
            if is_flooded() { Ending::Flooded } else { ending.unwrap_or(Ending::TimedOut) };
        Ok(Run { ending, output: output.text(), errors: errors.text() })
    }

    fn start(&self) -> io::Result<ProcessGroup> {
        let mut command = Command::new(&self.name);
        command.args(&self.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let delay = shutdown::delay()?;
        let child = command.spawn()?;
        let id = child.id();
        Ok(ProcessGroup { child, _on_signal: delay.then_clean(move || kill_group(id)) })
    }

    fn unstartable(&self, error: io::Error) -> Error {
        let path = Path::new(&self.name);
        let hint = match error.kind() {
            _ if !path.is_file() => None,
            io::ErrorKind::NotFound if path.parent() == Some(Path::new("")) => {
                Some(format!("write `./{}`, or put what runs it first", path.display()))
            }
            _ => Some("compile it, or give the command that runs it after `--`".to_owned()),
        };
        Error::from(error).about(format_args!("cannot run {}", path.display())).maybe_hint(hint)
    }
}

/// What `poll` comes to give, unless the deadline passes first.
fn wait_for<T>(
    deadline: Instant,
    mut poll: impl FnMut() -> Result<Option<T>>,
) -> Result<Option<T>> {
    loop {
        interrupt::check()?;
        match poll()? {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
            polled => return Ok(polled),
        }
    }
}

/// Dropping it ends the program and all that it has started.
struct ProcessGroup {
    child: Child,
    _on_signal: Cleanup,
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        kill_group(self.child.id());
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = leader.try_into().ok().and_then(Pid::from_raw) {
        kill_process_group(group, Signal::KILL).ok();
    }
}

#[cfg(not(unix))]
fn kill_group(_: u32) {}

/// What has come through a pipe so far, up to just past the limit.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    fn of(pipe: Option<impl Read + Send + 'static>) -> Result<Capture> {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = bytes.clone();
        let reader = thread::Builder::new().spawn(move || {
            let Some(pipe) = pipe else { return };
            let (mut pipe, mut chunk) = (pipe.take(OUTPUT_BYTES as u64 + 1), [0; 8 << 10]);
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                shared.lock().unwrap_or_else(PoisonError::into_inner).extend(&chunk[..length]);
            }
        })?;
        Ok(Capture { bytes, reader })
    }

    fn is_flooded(&self) -> bool {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner).len() > OUTPUT_BYTES
    }

    fn text(&self) -> String {
        encoding::decode(&self.bytes.lock().unwrap_or_else(PoisonError::into_inner)).into_owned()
    }
}
