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

/// A contestant's laps, one for each round that it ran.
pub struct Laps {
    times: Vec<Duration>,
    pub answer: String,
}

fn median<T: PartialOrd>(mut values: Vec<T>) -> T {
    values.sort_by(|a, b| a.partial_cmp(b).expect("no time is zero"));
    values.swap_remove(values.len() / 2)
}

impl Laps {
    pub fn time(&self) -> Duration {
        median(self.times.clone())
    }

    /// How many times as long as `other` it takes. Laps are compared within their round, so that a
    /// machine whose speed drifts favours nobody. A peer too slow to run thrice meets the median.
    pub fn against(&self, other: &Laps) -> f64 {
        let rounds = self.times.iter().zip(&other.times);
        match rounds.len() {
            ..3 => self.time().div_duration_f64(other.time()),
            _ => median(rounds.map(|(own, other)| own.div_duration_f64(*other)).collect()),
        }
    }
}

/// Runs the contestants in turns, each until it has had its share of time.
pub fn rounds(contestants: &mut [Contestant]) -> Vec<io::Result<Laps>> {
    rounds_within(Duration::from_secs(8), contestants)
}

pub fn rounds_within(share: Duration, contestants: &mut [Contestant]) -> Vec<io::Result<Laps>> {
    let first =
        |run: &mut Contestant| run().map(|Lap { time, answer }| Laps { times: vec![time], answer });
    let mut all: Vec<_> = contestants.iter_mut().map(first).collect();
    let is_quick = all.iter().flatten().all(|laps| laps.time() < Duration::from_millis(5));
    for _ in 0..if is_quick { 200 } else { 60 } {
        for (run, laps) in contestants.iter_mut().zip(&mut all) {
            if let Ok(Laps { times, .. }) = laps
                && times.iter().sum::<Duration>() < share
            {
                times.extend(run().map(|lap| lap.time));
            }
        }
    }
    all
}

/// The median time of a job that has no peer.
pub fn time(contestant: Contestant) -> Duration {
    rounds(&mut [contestant]).remove(0).expect("chs runs").time()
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
    let mut laps = rounds(&mut Vec::from_iter([ours].into_iter().chain(runs))).into_iter();
    let ours = laps.next().expect("chs is the first").expect("chs runs");
    for ((name, target, answers_alike), lap) in about.into_iter().zip(laps) {
        let Ok(lap) = lap else {
            row(&[job, &shown(ours.time()), name, "not installed, or it failed", "", ""]);
            continue;
        };
        let ratio = lap.against(&ours);
        let mut note = target
            .map(|target| verdict(&format!("{target}×"), ratio >= target))
            .unwrap_or_default();
        if answers_alike && lap.answer != ours.answer {
            note += &format!(", **answers differ**: {} and {}", ours.answer, lap.answer);
        }
        let ratio = format!("{ratio:.*}×", if ratio < 10.0 { 2 } else { 0 });
        row(&[job, &shown(ours.time()), name, &shown(lap.time()), &ratio, &note]);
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
