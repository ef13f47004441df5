//! Engines that are small shell scripts, and log what they hear.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::harness::{Folder, Ran};

/// What the script does as it starts, on `go`, and on `quit`.
pub struct Mock<'a> {
    pub start: &'a str,
    pub go: &'a str,
    pub quit: &'a str,
}

impl Default for Mock<'_> {
    fn default() -> Self {
        Mock { start: ":", go: "echo bestmove e2e4", quit: "exit" }
    }
}

impl Mock<'_> {
    /// A folder that has it as `./engine`.
    pub fn install(self) -> Folder {
        let Mock { start, go, quit } = self;
        let script = format!(
            "#!/bin/sh
            echo $$ >> started; {start}
            while read -r line; do
              echo \"$line\" >> heard
              case $line in
                uci) echo id name Mock
                     echo option name MultiPV type spin default 1 min 1 max 9
                     echo option name Skill Level type spin default 20 min 0 max 20
                     echo uciok;;
                isready) echo readyok;;
                go*) {go};;
                quit) {quit};;
              esac
            done\n"
        );
        let folder = Folder::new().with("text", script);
        // Copied by another process: a file that this one has written may still be open in a fork.
        let mut install = Command::new("install");
        assert!(
            install
                .args(["text", "engine"])
                .current_dir(folder.path(""))
                .status()
                .unwrap()
                .success()
        );
        folder
    }
}

pub fn mock(go: &str) -> Folder {
    Mock { go, ..Mock::default() }.install()
}

pub fn ask(folder: &Folder, script: &str) -> Ran {
    folder.call(["--engine", "./engine", "-e", script])
}

/// An orphan that nobody has yet waited for has ended too.
pub fn all_have_ended(folder: &Folder) -> bool {
    folder.read("started").lines().all(|id| {
        let pid = rustix::process::Pid::from_raw(id.parse().unwrap()).unwrap();
        rustix::process::test_kill_process(pid).is_err()
            || std::fs::read_to_string(format!("/proc/{id}/stat"))
                .is_ok_and(|it| it.contains(") Z "))
    })
}

#[track_caller]
pub fn await_that(condition: impl Fn() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(30), "it never came about");
        std::thread::sleep(Duration::from_millis(10));
    }
}
