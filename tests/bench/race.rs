//! Timing contestants in turns, and printing the result as a row of a table.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// One timed run, and what it answered.
pub struct Lap {
    pub time: Duration,
    pub answer: String,
}

/// Gives an error if it is not installed.
pub type Contestant<'a> = Box<dyn FnMut() -> io::Result<Lap> + 'a>;

pub fn chs(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    command(env!("CARGO_BIN_EXE_chs"), arguments)
}

/// A script run on one thread.
pub fn script(text: &str) -> Command {
    chs(["--threads", "1", "-e", text])
}

pub fn command(program: &str, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    // Looked up now, so that nobody is timed searching the PATH. Debian has chess under games.
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let mut folders = std::env::split_paths(&folders).chain([PathBuf::from("/usr/games")]);
    let found = folders.find_map(|folder| Some(folder.join(program)).filter(|path| path.is_file()));
    let mut command = Command::new(found.unwrap_or(program.into()));
    command.args(arguments).stdin(Stdio::null()).stderr(Stdio::null());
    command
}

/// A whole process, from its start to its end.
pub fn process<'a>(command: Command) -> Contestant<'a> {
    fed(command, None)
}

pub fn fed<'a>(mut command: Command, input: Option<&'a Path>) -> Contestant<'a> {
    Box::new(move || {
        if let Some(input) = input {
            command.stdin(fs::File::open(input)?);
        }
        let began = Instant::now();
        let output = command.output()?;
        let answer = String::from_utf8_lossy(&output.stdout).trim().to_owned();
        let lap = Lap { time: began.elapsed(), answer };
        if output.status.success() {
            Ok(lap)
        } else {
            Err(io::Error::other(format!("{command:?} failed")))
        }
    })
}

/// A Python program that times itself, so that its start and its imports are not held against it.
pub fn python<'a>(setup: &str, timed: &str, arguments: &[&Path]) -> Contestant<'a> {
    let program = format!(
        "import sys, time\n{setup}\nbegan = time.perf_counter()\nanswer = {timed}\nprint(time.perf_counter() - began, answer)"
    );
    let mut python = command("python3", ["-c", &program]);
    python.args(arguments);
    let mut run = process(python);
    Box::new(move || {
        let printed = run()?.answer;
        let (seconds, answer) = printed.split_once(' ').unwrap_or((&printed, ""));
        Ok(Lap {
            time: Duration::from_secs_f64(seconds.parse().map_err(io::Error::other)?),
            answer: answer.into(),
        })
    })
}

/// Some work in this process.
pub fn here<'a, T: ToString>(mut work: impl FnMut() -> T + 'a) -> Contestant<'a> {
    Box::new(move || {
        let began = Instant::now();
        let answer = work();
        Ok(Lap { time: began.elapsed(), answer: answer.to_string() })
    })
}

/// Each contestant's best lap. They take turns, so that a busy moment slows them all alike.
pub fn best_laps(contestants: &mut [Contestant]) -> Vec<io::Result<Lap>> {
    const PATIENCE: Duration = Duration::from_secs(2);
    let mut best: Vec<_> = contestants.iter_mut().map(|run| run()).collect();
    let mut spent = vec![Duration::ZERO; best.len()];
    let is_quick = best.iter().flatten().all(|lap| lap.time < Duration::from_millis(5));
    for _ in 0..if is_quick { 200 } else { 12 } {
        for ((run, best), spent) in contestants.iter_mut().zip(&mut best).zip(&mut spent) {
            if let Ok(best) = best
                && *spent + best.time < PATIENCE * 2
                && let Ok(lap) = run()
            {
                *spent += lap.time;
                best.time = best.time.min(lap.time);
            }
        }
    }
    best
}

pub fn best_lap(contestant: Contestant) -> Lap {
    best_laps(&mut [contestant]).remove(0).expect("chs runs")
}

pub fn heading(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: &[&str]) {
    println!(
        "| {} |",
        cells.iter().map(|cell| cell.replace('|', r"\|")).collect::<Vec<_>>().join(" | ")
    );
}

pub fn shown(time: Duration) -> String {
    match time.as_secs_f64() * 1e3 {
        millis if millis < 1.0 => format!("{millis:.2} ms"),
        millis if millis < 20.0 => format!("{millis:.1} ms"),
        millis if millis < 2000.0 => format!("{millis:.0} ms"),
        millis => format!("{:.1} s", millis / 1e3),
    }
}

pub fn verdict(target: &str, is_met: bool) -> String {
    format!("{target}{}", if is_met { "" } else { ", **missed**" })
}

pub struct Peer<'a> {
    pub name: &'a str,
    pub run: Contestant<'a>,
    /// How many times as fast chs should be.
    pub target: Option<f64>,
    /// Whether it must print what chs prints.
    pub answers_alike: bool,
}

impl<'a> Peer<'a> {
    pub fn new(name: &'a str, target: impl Into<Option<f64>>, run: Contestant<'a>) -> Peer<'a> {
        Peer { name, run, target: target.into(), answers_alike: true }
    }

    pub fn answering_otherwise(self) -> Peer<'a> {
        Peer { answers_alike: false, ..self }
    }
}

pub const RACE_COLUMNS: [&str; 6] = ["Job", "chs", "Peer", "Its time", "Ratio", "Target"];

/// Prints a row for each peer.
pub fn race<'a>(job: &str, ours: Contestant<'a>, peers: Vec<Peer<'a>>) {
    let (about, runs): (Vec<_>, Vec<_>) = peers
        .into_iter()
        .map(|peer| ((peer.name, peer.target, peer.answers_alike), peer.run))
        .unzip();
    let mut laps = best_laps(&mut Vec::from_iter([ours].into_iter().chain(runs))).into_iter();
    let ours = laps.next().expect("chs is the first").expect("chs runs");
    for ((name, target, answers_alike), lap) in about.into_iter().zip(laps) {
        let Ok(lap) = lap else {
            row(&[job, &shown(ours.time), name, "not installed, or it failed", "", ""]);
            continue;
        };
        let ratio = lap.time.as_secs_f64() / ours.time.as_secs_f64();
        let mut note = target
            .map(|target| verdict(&format!("{target}×"), ratio >= target))
            .unwrap_or_default();
        if answers_alike && lap.answer != ours.answer {
            note += &format!(", **answers differ**: {} and {}", ours.answer, lap.answer);
        }
        let ratio = format!("{ratio:.*}×", if ratio < 10.0 { 2 } else { 0 });
        row(&[job, &shown(ours.time), name, &shown(lap.time), &ratio, &note]);
    }
}

/// The most memory that a process holds, in MB, where Linux's `/proc` tells.
pub fn peak_megabytes(mut command: Command) -> Option<f64> {
    let mut child = command.stdout(Stdio::null()).spawn().ok()?;
    let (status, mut peak) = (format!("/proc/{}/status", child.id()), None);
    while child.try_wait().ok()?.is_none() {
        let status = fs::read_to_string(&status).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak =
            line.and_then(|line| line.trim_end_matches("kB").trim().parse::<f64>().ok()).or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    peak.map(|kilobytes| kilobytes / 1024.0)
}

pub fn megabytes(peak: Option<f64>) -> String {
    peak.map_or("unknown".into(), |peak| format!("{peak:.1} MB"))
}
