//! Another program as the engine, through the Universal Chess Interface.

mod info;
mod option;
mod process;

use std::path::Path;
use std::time::{Duration, Instant};

pub use option::EngineOption;

use super::history::History;
use super::searcher::{Limit, Line, Searcher};
use crate::base::{Error, Result, text};
use crate::chess::{Move, Position, Role};
use crate::notation::fen;
use info::SearchReport;
use option::DeclaredOptions;
use process::Process;

/// How long an engine may take to load its network, or to clear its tables.
const LOADING: Duration = Duration::from_secs(60);
/// How long it may run over the time that it was given.
const GRACE: Duration = Duration::from_secs(5);

pub struct Uci {
    process: Process,
    name: String,
    declarations: DeclaredOptions,
    /// What `UCI_Chess960` and `MultiPV` were last set to.
    mode: Option<(bool, usize)>,
}

impl Uci {
    pub fn start(program: &Path, options: &[EngineOption]) -> Result<Uci> {
        let process = Process::start(program).map_err(|error| {
            let hint = "--engine and CHS_ENGINE take a UCI program, or `builtin`";
            Error::from(error).about("cannot be started").hint(hint)
        })?;
        let name = program.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut uci = Uci { process, name, declarations: DeclaredOptions::default(), mode: None };
        uci.process.send("uci");
        await_word(&mut uci.process, "uciok", LOADING, |word, rest| {
            match (word, rest.strip_prefix("name ")) {
                ("id", Some(name)) => uci.name = text::abridged(&text::printable(name.trim()), 60),
                ("option", _) => uci.declarations.add(rest),
                _ => {}
            }
            None
        })?;
        for option in options {
            uci.declarations.ensure_valid(option)?;
            uci.set(&option.name, &option.value);
        }
        Ok(uci)
    }

    fn set(&mut self, name: &str, value: impl std::fmt::Display) {
        self.process.send(format!("setoption name {name} value {value}").trim_end());
    }

    fn await_ready(&mut self) -> Result<()> {
        self.process.send("isready");
        await_word(&mut self.process, "readyok", LOADING, |_, _| None).map(drop)
    }

    fn set_mode(&mut self, is_chess960: bool, width: usize) -> Result<()> {
        if self.mode.replace((is_chess960, width)) == self.mode {
            return Ok(());
        }
        self.set("UCI_Chess960", is_chess960);
        if let Some(most) = self.declarations.most_lines() {
            self.set("MultiPV", width.min(most));
        }
        self.await_ready()
    }
}

impl Searcher for Uci {
    fn name(&self) -> &str {
        &self.name
    }

    fn new_game(&mut self) -> Result<()> {
        self.process.send("ucinewgame");
        self.await_ready()
    }

    fn search(&mut self, history: &History, limit: Limit, width: usize) -> Result<Vec<Line>> {
        self.set_mode(history.start().is_chess960(), width)?;
        self.process.send(&format!("{}\ngo {limit}", position_command(history)));
        // A search by depth or nodes takes as long as it takes, provided that it shows progress.
        let patience = |elapsed: Duration| match limit {
            Limit::Time(time) => time + GRACE,
            _ => elapsed * 10 + GRACE * 2,
        };
        let (began, mut report) = (Instant::now(), SearchReport::new(*history.position()));
        let answer =
            await_word(&mut self.process, "bestmove", patience(Duration::ZERO), |word, rest| {
                (word == "info" && report.add(rest)).then(|| patience(began.elapsed()))
            })?;
        let written = answer.split_whitespace().next().unwrap_or_default();
        let best = info::legal_move(history.position(), written).ok_or_else(|| {
            Error::new(format!("its move `{}` is not legal", text::abridged(written, 30)))
        })?;
        Ok(report.finish(best).into_iter().take(width).collect())
    }
}

/// The rest of the next line that starts with `wanted`. The lines before it go to `hear`, as their
/// first word and the rest, which may allow more time in all.
fn await_word(
    process: &mut Process,
    wanted: &str,
    mut allowed: Duration,
    mut hear: impl FnMut(&str, &str) -> Option<Duration>,
) -> Result<String> {
    // Time in which chs itself stood still, as after Ctrl-Z, is not held against the engine.
    let (mut waited, mut last_look) = (Duration::ZERO, Instant::now());
    while waited < allowed {
        if let Some(line) = process.receive()? {
            let (word, rest) =
                line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
            if word == wanted {
                return Ok(rest.to_owned());
            }
            if !matches!(word, "id" | "option" | "info") || rest.starts_with("string") {
                process.overhear(line.trim().trim_start_matches("info string"));
            }
            allowed = hear(word, rest.trim_start()).unwrap_or(allowed);
        }
        waited += std::mem::replace(&mut last_look, Instant::now()).elapsed().min(GRACE / 5);
    }
    let cause = format!("no `{wanted}` came within {} seconds", allowed.as_secs());
    Err(process
        .failure(&cause)
        .maybe_hint((wanted == "uciok").then(|| "is it a UCI engine?".into())))
}

fn position_command(history: &History) -> String {
    let mut words = vec![match history.start() {
        &Position::START => "position startpos".to_owned(),
        start => format!("position fen {}", fen::write(start)),
    }];
    words.extend((!history.moves().is_empty()).then(|| "moves".to_owned()));
    words.extend(history.moves().iter().map(|&m| move_text(m, history.start().is_chess960())));
    words.join(" ")
}

/// In Chess960, castling is written as the king going to its rook.
fn move_text(m: Move, is_chess960: bool) -> String {
    let (from, to) = m.squares().filter(|_| !is_chess960).unwrap_or((m.from, m.to));
    format!("{from}{to}{}", String::from_iter(m.promotion.map(Role::char)))
}
