//! The program: the choice of front end, and the exit status.

mod calls;
mod man;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use crate::base::{Error, ErrorKind, Result, Source, encoding, file, interrupt};
use crate::commands::{self, help};
use crate::draw::Look;
use crate::engine::Engine;
use crate::eval::{Interpreter, Narration};
use crate::front::{Console, Sidelines, Tutor, check, classic, lsp, present, prompt, test};
use crate::runtime::{Session, Settings};
use crate::stream::Stdin;
use clap::CommandFactory;

use calls::{Cli, CliCommand, Start};

/// By this status a shell tells Ctrl-C from failure.
const INTERRUPTED: u8 = 130;
/// A file was written, but faulty games were left out of it.
const GAMES_LEFT_OUT: u8 = 3;

/// Does what the process was called to do.
pub fn main() -> ExitCode {
    let cli = Cli::read();
    let mut console = Console::new(cli.colors());
    let ran = run(&cli, &mut console);
    // Output that is lost at the last moment is a failure, even after `quit`.
    let ended = match (ran, console.settle()) {
        (Err(error), Err(lost)) if is_quit(&error) && !is_quit(&lost) => Err(lost),
        (ran, settled) => ran.and(settled),
    };
    let Err(error) = ended else { return ExitCode::SUCCESS };
    let status = match error.kind() {
        ErrorKind::Quit(status) => return status.into(),
        ErrorKind::Interrupted => INTERRUPTED.into(),
        _ => ExitCode::FAILURE,
    };
    console.report(&error);
    status
}

fn is_quit(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Quit(_))
}

/// A success is none if a file that was written lacks some games.
fn unless_incomplete(ran: Result<()>, interpreter: Interpreter) -> Result<()> {
    let has_gaps = interpreter.session().files.has_gaps;
    interpreter.abandon();
    let is_success = ran.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::Quit(0));
    if is_success && has_gaps {
        return Err(Error::quit(GAMES_LEFT_OUT));
    }
    ran
}

fn run(cli: &Cli, console: &mut Console) -> Result<()> {
    cli.encoding.into_iter().for_each(encoding::choose);
    let settings = Settings {
        threads: cli.threads.map(usize::from),
        look: Look { letters: cli.letters, ..Look::default() },
        shortcuts: !cli.no_shortcuts,
        ..Settings::default()
    };
    let mut session = Session::new(settings, Engine::new(cli.engine(), Sidelines(cli.colors())));
    match &cli.call {
        None => interpret(cli, session, console),
        Some(CliCommand::Check { files }) => {
            match check::run(console, &Interpreter::new(session, &[]), files)? {
                0 => Ok(()),
                _ => Err(Error::quit(1)),
            }
        }
        Some(CliCommand::Test { files }) => {
            interrupt::catch()?;
            test::run(console, &Interpreter::new(session, &[]), files)
        }
        Some(CliCommand::Index { files }) => {
            interrupt::catch()?;
            files.iter().try_for_each(|path| commands::index::write(&session, console, path))
        }
        Some(CliCommand::Present { file }) => {
            interrupt::catch()?;
            present::run(file, &mut Interpreter::new(session, &[]), console)
        }
        Some(CliCommand::Export(export)) => {
            interrupt::catch()?;
            let mut interpreter = Interpreter::new(session, &[]);
            let ran = export.run(&mut interpreter, console);
            unless_incomplete(ran, interpreter)
        }
        Some(CliCommand::Drill(drill)) => {
            interrupt::catch().and_then(|()| drill.run(console, cli.letters))
        }
        Some(CliCommand::Grade(grade)) => interrupt::catch().and_then(|()| grade.run(console)),
        Some(CliCommand::Man) => console.line(man::page()?.trim_end()),
        Some(CliCommand::Replay) => classic::replay(console),
        Some(CliCommand::Score { file, append }) => {
            classic::score(console, &mut session, file.as_deref(), *append)
        }
        Some(CliCommand::Reach { piece, moves }) => {
            classic::reach(console, piece.as_deref(), moves.as_deref())
        }
        Some(CliCommand::Learn { name }) => {
            interrupt::catch()?;
            commands::learn(name.as_deref(), &mut Tutor::new(console), session.settings.look)
        }
        Some(CliCommand::Help { topic }) => {
            if let Some(picture) = help::picture(topic.as_deref())? {
                console.draw(&picture, session.settings.look)?;
            }
            console.line(&calls::help(topic.as_deref())?)
        }
        Some(CliCommand::Lsp { textmate: true, .. }) => console.line(&lsp::textmate_grammar()),
        Some(CliCommand::Lsp { .. }) => lsp::serve(&Interpreter::new(session, &[])),
        Some(CliCommand::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "chs", &mut script);
            console.line(String::from_utf8_lossy(&script).trim_end())
        }
    }
}

/// Runs what the call names, and then what is typed or piped in, unless that was a whole program.
fn interpret(cli: &Cli, session: Session, console: &mut Console) -> Result<()> {
    let (start, arguments) = cli.start();
    let mut interpreter = Interpreter::new(session, arguments);
    interrupt::catch()?;
    let is_whole = matches!(start, Start::Text(_) | Start::Script(_)) && !cli.interactive;
    if !is_whole && io::stdin().is_terminal() {
        prompt::start_up(&mut interpreter, console)?;
    }
    interpreter.narration = cli.narration();
    interpreter.is_last_run = is_whole || !io::stdin().is_terminal();
    let ran = match start {
        Start::Nothing => Ok(()),
        Start::Text(text) => Tutor::new(console).run(Source::typed("-e", text), &mut interpreter),
        Start::Script(path) => {
            file::read(path).and_then(|script| Tutor::new(console).run(script, &mut interpreter))
        }
        Start::Game(path) => interpreter.load(path, console),
    };
    if is_whole {
        return unless_incomplete(ran, interpreter);
    }
    if !io::stdin().is_terminal() {
        ran?;
        let piped = file::read_all(Stdin, Path::new("<stdin>"))?;
        let ran = Tutor::new(console)
            .run(Source::typed("<stdin>", "").decoding(&piped), &mut interpreter);
        return unless_incomplete(ran, interpreter);
    }
    match ran {
        Err(error) if cli.interactive && !is_quit(&error) => console.report(&error),
        ran => ran?,
    }
    interpreter.narration = Narration::None;
    prompt::open(&mut interpreter, console)
}
