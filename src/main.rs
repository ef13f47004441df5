//! The command line: arguments, the choice of front end, and the exit status.

use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use chs::base::{ErrorKind, Ink, file, interrupt, text};
use chs::engine::Engine;
use chs::front::{check, classic, prompt};
use chs::runtime::Settings;
use chs::stream::Stdin;
use chs::{Console, Error, Interpreter, Result, Session, Source};
use clap::{ColorChoice, CommandFactory, Parser, Subcommand, ValueHint};

/// Chess sessions, lessons and questions, written as text
#[derive(Parser)]
#[command(name = "chs", version, disable_help_subcommand = true, after_help = EXAMPLES)]
struct Cli {
    /// A .chs script to run with its ARGs, or a board, FEN or PGN file to open at the prompt
    #[arg(value_name = "FILE [ARG]", trailing_var_arg = true, value_hint = ValueHint::FilePath)]
    words: Vec<String>,
    /// Run TEXT
    #[arg(short, value_name = "TEXT", allow_hyphen_values = true)]
    execute: Option<String>,
    /// Open the prompt afterwards
    #[arg(short)]
    interactive: bool,
    /// Print each statement before its output
    #[arg(long)]
    echo: bool,
    /// Threads for collections [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// The UCI engine for `best` and `eval` [default: stockfish]
    #[arg(long, global = true, value_name = "PROGRAM", env = "CHS_ENGINE")]
    engine: Option<std::ffi::OsString>,
    #[command(subcommand)]
    call: Option<Call>,
}

const EXAMPLES: &str = "\
With no FILE, chs opens its prompt, where `help` lists the commands, or runs what is piped in.
Try: chs -e 'e4 e5; show; score; reach b 10'";

#[derive(Subcommand)]
enum Call {
    /// List every fault in scripts and in PGN, FEN and board files
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Read a count and that many moves such as c2-c4, and print the board
    Replay,
    /// Say who is winning on a board, typed row by row or read from FILE
    Score {
        file: Option<PathBuf>,
        /// Add the sentence to FILE
        #[arg(long, requires = "file")]
        append: bool,
    },
    /// Count the squares that a piece can reach in N moves
    Reach {
        #[arg(num_args = 0..=2, value_names = ["PIECE", "N"], allow_negative_numbers = true)]
        answers: Vec<String>,
    },
    /// Print a completion script
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut console = Console::new(match cli.color {
        ColorChoice::Auto => None,
        ColorChoice::Always => Some(Ink::Colour),
        ColorChoice::Never => Some(Ink::Plain),
    });
    let ran = run(cli, &mut console);
    let Err(error) = (match (ran, console.settle()) {
        (Err(error), Ok(())) => Err(error),
        (Err(error), Err(_)) if !matches!(error.kind(), ErrorKind::Quit(_)) => Err(error),
        (_, flushed) => flushed,
    }) else {
        return ExitCode::SUCCESS;
    };
    match error.kind() {
        ErrorKind::Quit(status) => status.into(),
        kind => {
            console.report(&error);
            // A shell tells Ctrl-C from failure by this status.
            if kind == ErrorKind::Interrupted { 130.into() } else { ExitCode::FAILURE }
        }
    }
}

fn run(cli: Cli, console: &mut Console) -> Result<()> {
    let settings = Settings { threads: cli.threads.map(usize::from), ..Settings::default() };
    let engine =
        Engine::new(cli.engine.clone().filter(|program| !program.is_empty()).map(PathBuf::from));
    let mut session = Session::new(settings, engine);
    match cli.call {
        None => run_script(cli, session, console),
        Some(Call::Check { files }) => {
            match check::run(console, &Interpreter::new(session, &[]), &files)? {
                0 => Ok(()),
                _ => Err(Error::quit(1)),
            }
        }
        Some(Call::Replay) => classic::replay(console),
        Some(Call::Score { file, append }) => {
            classic::score(console, &mut session, file.as_deref(), append)
        }
        Some(Call::Reach { answers }) => classic::reach(console, &answers),
        Some(Call::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "chs", &mut script);
            console.line(String::from_utf8_lossy(&script).trim_end())
        }
    }
}

fn run_script(cli: Cli, session: Session, console: &mut Console) -> Result<()> {
    interrupt::catch()?;
    let (file, arguments) = match cli.words.split_first() {
        Some((file, arguments)) if cli.execute.is_none() => (Some(Path::new(file)), arguments),
        _ => (None, &cli.words[..]),
    };
    let mut interpreter = Interpreter::new(session, arguments);
    interpreter.echo = cli.echo;
    let is_script = file.is_some_and(is_script);
    let ran = match (&cli.execute, file) {
        (Some(text), _) => interpreter.run(Source::new("-e", text), console),
        (_, Some(path)) if is_script => {
            file::read(path).and_then(|script| interpreter.run(script, console))
        }
        (_, Some(path)) if !arguments.is_empty() => {
            let cause = format!("only a script takes arguments, and {} is none", path.display());
            Cli::command().error(clap::error::ErrorKind::TooManyValues, cause).exit()
        }
        (_, Some(path)) => interpreter.load(path, console),
        _ => Ok(()),
    };
    if !cli.interactive && (is_script || cli.execute.is_some()) {
        return ran;
    }
    if io::stdin().is_terminal() {
        match ran {
            Err(error) if !cli.interactive || matches!(error.kind(), ErrorKind::Quit(_)) => {
                return Err(error);
            }
            Err(error) => console.report(&error),
            Ok(()) => {}
        }
        prompt::banner(console)?;
        return prompt::run(&mut interpreter, console);
    }
    ran?;
    let piped = file::read_all(Stdin, Path::new("<stdin>"))?;
    interpreter.run(Source::new("<stdin>", text::decode(&piped)), console)
}

/// By its extension, or by the `#!` line of one that has been made a command.
fn is_script(path: &Path) -> bool {
    let first_two = || {
        File::open(path)
            .map(|file| BufReader::new(file).bytes().take(2).flatten().collect::<Vec<_>>())
    };
    file::extension(path) == "chs"
        || path.is_file() && first_two().is_ok_and(|start| start == b"#!")
}
