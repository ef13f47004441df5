//! The real binary, run as a user would run it, in a folder of its own.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

/// A path in the repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path in the data beside the repository, which only ignored tests may need.
pub fn shared(path: &str) -> PathBuf {
    project("../shared").join(path)
}

/// Settings for a property test that tries the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Runs `chs -e script` in an empty folder.
pub fn run(script: &str) -> Ran {
    Folder::new().run(script)
}

/// A working folder, which is also the home folder, and is removed afterwards.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Folder {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// chs with these arguments, and none of the tester's own settings.
    pub fn command(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chs"));
        command.args(arguments).current_dir(self.0.path());
        command.env("HOME", self.0.path()).env("TERM", "xterm-256color");
        for name in [
            "NO_COLOR",
            "COLORTERM",
            "XDG_STATE_HOME",
            "XDG_CONFIG_HOME",
            "CHS_HISTORY",
            "CHS_GRAPHICS",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, script: &str) -> Ran {
        self.call(["-e", script])
    }

    pub fn call(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Ran {
        self.pipe(arguments, "")
    }

    /// Runs a script, as a.chs, with 3 GB of address space and a minute of processor time.
    #[cfg(target_os = "linux")]
    pub fn run_capped(&self, script: &str) -> Ran {
        fs::write(self.path("a.chs"), script).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", "ulimit -v 3000000; ulimit -t 60; exec \"$0\" --threads 2 a.chs"]);
        shell.arg(env!("CARGO_BIN_EXE_chs")).current_dir(self.0.path()).output().unwrap().into()
    }

    /// Calls chs with `input` piped in.
    pub fn pipe(
        &self,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
        input: impl AsRef<[u8]>,
    ) -> Ran {
        let mut command = self.command(arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        std::thread::spawn(move || stdin.write_all(&input));
        child.wait_with_output().unwrap().into()
    }
}

#[derive(Debug, PartialEq, Eq)]
#[must_use]
pub struct Ran {
    pub out: String,
    pub err: String,
    /// `None` if a signal ended it.
    pub status: Option<i32>,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).expect("chs writes UTF-8");
        Ran { out: text(output.stdout), err: text(output.stderr), status: output.status.code() }
    }
}

impl Ran {
    /// The output of a run that succeeded, without its last line end.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        self.out.strip_suffix('\n').unwrap_or(&self.out).to_owned()
    }

    /// Asserts an ordinary error whose message holds each of `parts`, and gives the message.
    #[track_caller]
    pub fn fails_with(self, parts: &[&str]) -> String {
        assert_eq!(self.status, Some(1), "{}{}", self.out, self.err);
        for part in parts {
            assert!(self.err.contains(part), "no `{part}` in:\n{}", self.err);
        }
        self.err
    }
}
