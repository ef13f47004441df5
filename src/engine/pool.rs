//! Which engine answers, and the running copies of it: as many as there are threads that ask.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{env, fmt};

use super::advantage::Advantage;
use super::builtin::Builtin;
use super::history::History;
use super::searcher::{Limit, Line, Searcher};
use super::tablebase::{Probe, ProbeFailure, Tablebases};
use super::uci::{EngineOption, Uci};
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::chess::Position;

/// What the command line says about engines. A script can change none of it.
#[derive(Clone, Debug, Default)]
pub struct EngineConfig {
    /// A UCI program, or `builtin`. With none, Stockfish is looked for.
    pub program: Option<PathBuf>,
    pub options: Vec<EngineOption>,
    /// A folder of Syzygy tables.
    pub tablebases: Option<PathBuf>,
}

/// Whoever hears of the engine's work, from any thread.
pub trait Observer: Send + Sync {
    fn note(&self, note: &str);

    /// A long job has begun. It lasts until `job` is dropped.
    fn follow(&self, job: &Arc<Progress>);
}

type Idle = Mutex<Vec<Box<dyn Searcher>>>;

/// Nothing is looked for or started before its first use, and all ends with this.
#[derive(Default)]
pub struct Engine {
    config: EngineConfig,
    /// `None` for the built-in engine.
    program: OnceLock<Option<PathBuf>>,
    idle_programs: Idle,
    idle_builtins: Idle,
    tablebases: OnceLock<Result<Tablebases>>,
    observer: Option<Box<dyn Observer>>,
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Engine").field("config", &self.config).finish_non_exhaustive()
    }
}

impl Engine {
    pub fn new(config: EngineConfig, observer: impl Observer + 'static) -> Engine {
        Engine { config, observer: Some(Box::new(observer)), ..Engine::default() }
    }

    /// Announces work on so many positions.
    pub(super) fn begin_job(&self, positions: usize) -> Arc<Progress> {
        let job = Arc::new(Progress::through_positions(positions));
        self.observer.iter().for_each(|observer| observer.follow(&job));
        job
    }

    /// An engine to oneself, which remembers nothing from before.
    pub fn lease(&self) -> Lease<'_> {
        Lease { engine: self, program: None, builtin: None }
    }

    pub fn probe(&self, position: &Position) -> Result<Option<Probe>> {
        let tablebases = self.tablebases()?.ok_or_else(|| {
            Error::new("no tablebases are named")
                .hint("give a folder of Syzygy tables with --tablebases or CHS_TABLEBASES")
        })?;
        Ok(tablebases.probe(position)?)
    }

    fn tablebases(&self) -> Result<Option<&Tablebases>> {
        let open = |folder| self.tablebases.get_or_init(|| Tablebases::open(folder)).as_ref();
        self.config.tablebases.as_deref().map(open).transpose().map_err(Error::clone)
    }

    fn program(&self) -> Result<Option<&Path>> {
        self.program_or(find_stockfish)
    }

    /// The program that is named, or else the one that is found the first time.
    fn program_or(&self, find: fn() -> Option<PathBuf>) -> Result<Option<&Path>> {
        let program = self.program.get_or_init(|| match &self.config.program {
            Some(named) => (named.as_os_str() != "builtin").then(|| named.clone()),
            None => find().or_else(|| {
                let note = "Stockfish was not found, so chs uses its built-in engine";
                self.observer.as_ref()?.note(note);
                None
            }),
        });
        if program.is_none() && !self.config.options.is_empty() {
            let error = Error::new("the built-in engine takes no --engine-option");
            return Err(error.hint("name a UCI engine with --engine"));
        }
        Ok(program.as_deref())
    }
}

/// On the PATH, or where Debian keeps it. The current folder may hold anybody's files.
fn find_stockfish() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).filter(|folder| folder.is_absolute());
    let name = format!("stockfish{}", env::consts::EXE_SUFFIX);
    folders
        .chain(["/usr/games".into()])
        .map(|folder| folder.join(&name))
        .find(|file| file.is_file())
}

/// A run of searches, each of which may profit from those before it.
pub struct Lease<'a> {
    engine: &'a Engine,
    program: Option<Box<dyn Searcher>>,
    builtin: Option<Box<dyn Searcher>>,
}

impl Lease<'_> {
    /// From one to `width` lines, the best first. If there is no legal move, one line of no moves.
    pub fn search(&mut self, history: &History, limit: Limit, width: usize) -> Result<Vec<Line>> {
        let position = history.position();
        if let score @ Some(_) = Advantage::at_end(position) {
            return Ok(vec![Line { score, ..Line::default() }]);
        }
        let probe = match self.engine.tablebases()?.map(|tablebases| tablebases.probe(position)) {
            // Few people have every table, and the engine can do without.
            None | Some(Err(ProbeFailure::Missing(_))) => None,
            Some(probed) => probed?,
        };
        let lines =
            self.ask(history, |searcher, history| searcher.search(history, limit, width))?;
        Ok(match probe {
            Some(probe) => probe.correct(&lines, width),
            None => lines,
        })
    }

    pub fn best(&mut self, history: &History, limit: Limit) -> Result<Line> {
        Ok(self.search(history, limit, 1)?.into_iter().next().unwrap_or_default())
    }

    /// The name of the engine that answers for this position.
    pub fn name(&mut self, history: &History) -> Result<String> {
        self.ask(history, |searcher, _| Ok(searcher.name().to_owned()))
    }

    fn ask<T>(
        &mut self,
        history: &History,
        question: impl FnOnce(&mut dyn Searcher, &History) -> Result<T>,
    ) -> Result<T> {
        let engine = self.engine;
        let Some((program, history)) =
            engine.program()?.and_then(|program| Some((program, history.ordinary_part()?)))
        else {
            let start = || Ok(Box::<Builtin>::default() as _);
            return borrow(&mut self.builtin, &engine.idle_builtins, start, |it| {
                question(it, history)
            });
        };
        let start = || Ok(Box::new(Uci::start(program, &engine.config.options)?) as _);
        let answer =
            borrow(&mut self.program, &engine.idle_programs, start, |it| question(it, &history));
        answer.map_err(|error| match error.kind() {
            ErrorKind::Interrupted => error,
            _ => error.about(format_args!("the engine {}", program.display())),
        })
    }
}

/// Uses the searcher that is held, else an idle one, else a new one. One that fails is not kept.
fn borrow<T>(
    held: &mut Option<Box<dyn Searcher>>,
    idle: &Idle,
    start: impl FnOnce() -> Result<Box<dyn Searcher>>,
    question: impl FnOnce(&mut dyn Searcher) -> Result<T>,
) -> Result<T> {
    let mut searcher = match held.take() {
        Some(searcher) => searcher,
        None => {
            let waiting = idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let mut searcher = waiting.map_or_else(start, Ok)?;
            searcher.new_game()?;
            searcher
        }
    };
    let answer = question(&mut *searcher)?;
    *held = Some(searcher);
    Ok(answer)
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let Engine { idle_programs, idle_builtins, .. } = self.engine;
        for (held, idle) in [(&mut self.program, idle_programs), (&mut self.builtin, idle_builtins)]
        {
            idle.lock().unwrap_or_else(PoisonError::into_inner).extend(held.take());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Notices;
    use crate::notation::fen;

    impl Observer for Notices {
        fn note(&self, note: &str) {
            self.add(note.to_owned());
        }

        fn follow(&self, _: &Arc<Progress>) {}
    }

    /// No run of the binary can show this where /usr/games has Stockfish.
    #[test]
    fn without_stockfish_the_built_in_engine_answers_and_that_is_said_once() {
        let notices = Notices::default();
        let engine = Engine::new(EngineConfig::default(), notices.clone());
        assert_eq!(engine.program_or(|| None).unwrap(), None);
        let position =
            fen::parse("6k1/5ppp/8/8/8/8/8/R3K3 w", fen::Variant::Standard).unwrap().position;
        for _ in 0..2 {
            let line = engine.lease().best(&History::new(position), Limit::Depth(2)).unwrap();
            assert_eq!(position.san(line.first_move().unwrap()).to_string(), "Ra8#");
        }
        assert!(matches!(&notices.take()[..], [note] if note.contains("built-in engine")));
    }
}
