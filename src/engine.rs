//! One UCI engine, started on first use and ended with the last session that shares it.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use shakmaty::{CastlingMode, Chess, PositionErrorKinds as Flaws};

use crate::base::{Error, Result, bail, interrupt, text};
use crate::chess::{Move, Position};
use crate::notation::{fen, moves};

/// How long an engine may stay silent beyond the time that it was given.
const GRACE: Duration = Duration::from_secs(5);
/// What a forced mate is worth, in hundredths of a pawn.
const MATE: i64 = 10_000;

#[derive(Debug)]
pub struct Engine {
    program: PathBuf,
    process: Mutex<Option<Process>>,
}

pub struct Verdict {
    /// `None` when there is no legal move.
    pub best: Option<Move>,
    /// For White. An engine need not give one.
    pub centipawns: Option<i64>,
}

impl Engine {
    pub fn new(program: Option<PathBuf>) -> Engine {
        Engine { program: program.unwrap_or_else(|| "stockfish".into()), process: Mutex::new(None) }
    }

    pub fn consult(&self, position: &Position, time: Duration) -> Result<Verdict> {
        ensure_ordinary(position)?;
        let for_white = |score: i64| position.turn().fold_wb(score, score.saturating_neg());
        if position.count_moves() == 0 {
            let score = if position.is_check() { -MATE } else { 0 };
            return Ok(Verdict { best: None, centipawns: Some(for_white(score)) });
        }
        let mut slot = self.process.lock().unwrap_or_else(PoisonError::into_inner);
        let mut search = || {
            // After a failure the process is not put back, so the next use starts afresh.
            let mut process = slot.take().map_or_else(|| Process::start(&self.program), Ok)?;
            let (best, score) = process.search(position, time)?;
            *slot = Some(process);
            Ok(Verdict { best: Some(best), centipawns: score.map(for_white) })
        };
        search().map_err(|error: Error| match interrupt::check() {
            Ok(()) => error.about(format_args!("the engine {}", self.program.display())),
            Err(interrupted) => interrupted,
        })
    }
}

/// Engines crash on boards that no game can lead to.
fn ensure_ordinary(position: &Position) -> Result<()> {
    let read = fen::write(position)
        .parse::<shakmaty::fen::Fen>()
        .map_err(|error| Error::new(error.to_string()))?;
    let Err(error) = read.into_position::<Chess>(CastlingMode::Chess960) else { return Ok(()) };
    let causes = [
        (Flaws::EMPTY_BOARD | Flaws::MISSING_KING, "a king is missing"),
        (Flaws::TOO_MANY_KINGS, "a side has more than one king"),
        (Flaws::PAWNS_ON_BACKRANK, "a pawn stands on the first or last rank"),
        (Flaws::OPPOSITE_CHECK, "the side that is not to move is in check"),
        (Flaws::TOO_MUCH_MATERIAL, "a side has more men than promotions could give it"),
    ];
    let cause = causes.iter().find(|(flaws, _)| error.kinds().intersects(*flaws));
    bail!("no engine can take this board: {}", cause.map_or("no move can have led to it", |c| c.1))
}

#[derive(Debug)]
struct Process {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Process {
    fn start(program: &Path) -> Result<Process> {
        let mut command = Command::new(program);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // In a group of its own, it outlives a Ctrl-C that was meant for something else.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(|error| {
            let error = Error::from(error).about("cannot be started");
            error.hint(
                "install Stockfish on the PATH, or name a UCI engine with --engine or CHS_ENGINE",
            )
        })?;
        let (output, (sender, lines)) = (child.stdout.take(), sync_channel(256));
        let mut process = Process { input: child.stdin.take(), child, lines };
        std::thread::Builder::new().spawn(move || {
            let mut lines = BufReader::new(output?).split(b'\n').map_while(std::io::Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()).ok())
        })?;
        process.send("uci")?;
        process.await_word("uciok", GRACE, |_| {})?;
        Ok(process)
    }

    fn send(&mut self, line: &str) -> Result<()> {
        let sent = self
            .input
            .as_mut()
            .and_then(|input| input.write_all(format!("{line}\n").as_bytes()).ok());
        sent.ok_or_else(|| Error::new("it has stopped"))
    }

    /// The rest of the next line that starts with `word`. The lines before it go to `overhear`.
    fn await_word(
        &self,
        word: &str,
        time: Duration,
        mut overhear: impl FnMut(&str),
    ) -> Result<String> {
        let began = Instant::now();
        while began.elapsed() < time {
            interrupt::check()?;
            match self.lines.recv_timeout(interrupt::PATIENCE) {
                Ok(line) => match line.trim().strip_prefix(word) {
                    Some(rest) => return Ok(rest.to_owned()),
                    None => overhear(&line),
                },
                Err(RecvTimeoutError::Disconnected) => bail!("it has stopped"),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Error::new(format!("no `{word}` came within {} seconds", time.as_secs()))
            .hint("is it a UCI engine?"))
    }

    /// The best move, and the score for the side to move.
    fn search(&mut self, position: &Position, time: Duration) -> Result<(Move, Option<i64>)> {
        self.send(&format!(
            "setoption name UCI_Chess960 value {}\nisready",
            position.is_chess960()
        ))?;
        self.await_word("readyok", GRACE, |_| {})?;
        self.send(&format!(
            "position fen {}\ngo movetime {}",
            fen::write(position),
            time.as_millis()
        ))?;
        let mut score = None;
        let answer =
            self.await_word("bestmove", time + GRACE, |line| score = score_in(line).or(score))?;
        let written = answer.split_whitespace().next().unwrap_or_default();
        match moves::parse(written).and_then(|intent| position.resolve(intent)) {
            Some(best) if best != Move::PASS => Ok((best, score)),
            _ => bail!("its move `{}` is not legal", text::abridged(written, 30)),
        }
    }
}

fn score_in(line: &str) -> Option<i64> {
    let words = line.split_whitespace().take_while(|&word| word != "string");
    let mut words = words.skip_while(|&word| word != "score").skip(1);
    match (words.next()?, words.next()?.parse::<i64>().ok()?) {
        ("cp", centipawns) => Some(centipawns),
        ("mate", moves) => Some(if moves > 0 { MATE } else { -MATE }),
        _ => None,
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit").ok();
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
