//! The ways of calling chs, and the calls that are wrong.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::base::encoding::Encoding;
use crate::base::{ColorMode, Result, file, text};
use crate::commands::{self, help};
use crate::engine::{EngineConfig, EngineOption};
use crate::eval::Narration;
use crate::front::{Drill, Export, Grading};
use crate::notation::Letters;
use clap::error::ErrorKind;
use clap::{Arg, ColorChoice, CommandFactory, Parser, Subcommand, ValueHint, value_parser};

const USAGE: &str = "\
chs [OPTIONS] [FILE [ARG]...]
       chs [OPTIONS] -e TEXT [ARG]...
       chs [OPTIONS] COMMAND";

const EXAMPLES: &str = "\
With no FILE, chs opens its prompt, where `help` lists the commands, or runs what is piped in.
Try: chs -e 'e4 e5; show; score; reach b 10'";

/// Chess sessions, lessons and questions, written as text
#[derive(Parser)]
#[command(name = "chs", version, disable_help_subcommand = true)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
pub struct Cli {
    /// A .chs script to run with its ARGs, or a board, FEN or PGN file to open at the prompt
    #[arg(value_name = "FILE", trailing_var_arg = true, value_hint = ValueHint::FilePath)]
    #[arg(allow_negative_numbers = true)]
    words: Vec<String>,
    /// Run TEXT
    #[arg(short, value_name = "TEXT", allow_hyphen_values = true)]
    execute: Option<String>,
    /// Open the prompt afterwards
    #[arg(short)]
    pub interactive: bool,
    /// Print each statement before its output
    #[arg(long)]
    echo: bool,
    /// The same with comments and functions, waiting for Enter before each statement
    #[arg(long)]
    step: bool,
    /// For tests: give the same answers the slow way
    #[arg(long, global = true, hide = true)]
    pub no_shortcuts: bool,
    /// Threads for collections [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// How to read files that are not UTF-8, such as windows-1250 [default: a guess]
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding_named)]
    pub encoding: Option<Encoding>,
    /// The language whose piece letters are typed and shown, such as de or fr
    #[arg(long, global = true, value_name = "LANGUAGE", default_value = "en", value_parser = letters_named)]
    pub letters: Letters,
    /// When to use colour
    #[arg(long, alias = "colour", global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// A UCI engine, or `builtin` [default: Stockfish if it is installed, else builtin]
    #[arg(long, global = true, value_name = "PROGRAM", env = "CHS_ENGINE")]
    #[arg(value_hint = ValueHint::CommandName)]
    engine: Option<OsString>,
    /// Set an option of the UCI engine; may be repeated
    #[arg(long, global = true, value_name = "NAME=VALUE")]
    engine_option: Vec<EngineOption>,
    /// A folder of Syzygy endgame tables
    #[arg(long, global = true, value_name = "FOLDER", env = "CHS_TABLEBASES")]
    #[arg(value_hint = ValueHint::DirPath)]
    tablebases: Option<OsString>,
    #[command(subcommand)]
    pub call: Option<CliCommand>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum CliCommand {
    /// List the lessons that are built in, or take one
    #[command(alias = "lessons")]
    Learn {
        /// Such as `pieces`, or its number in the list
        name: Option<String>,
    },
    /// List every fault in scripts and in PGN, FEN and board files
    Check {
        /// Scripts are checked without being run
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Run the `test` blocks of scripts, and count those that fail
    Test {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Write FILE.chsi beside each collection, so that questions on it are answered sooner
    Index {
        /// PGN files, packed or not
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Show a lesson or an annotated game as full-screen slides
    Present {
        /// A lesson script, or a PGN, FEN or board file
        file: PathBuf,
    },
    /// Write a lesson as a web page that prints as a worksheet, as PGN or as an animation
    Export(Export),
    /// Train a repertoire or a set of puzzles, at longer and longer intervals
    Drill(Drill),
    /// Read a count and that many moves such as c2-c4, and print the board
    Replay,
    /// Say who is winning on a board, typed row by row or read from FILE
    Score {
        /// A text board
        file: Option<PathBuf>,
        /// Add the sentence to FILE
        #[arg(long, requires = "file")]
        append: bool,
    },
    /// Count the squares that a piece can reach in N moves
    Reach {
        /// k for the king, b for the brigadier, p for the pawn, or any piece of `help reach`
        piece: Option<String>,
        /// The most moves that it may make; whatever is left out is asked for
        #[arg(value_name = "N", allow_negative_numbers = true)]
        moves: Option<String>,
    },
    /// Test a program that solves `replay`, `score` or `reach`
    Grade(Grading),
    /// Explain a call, or a command or topic of the language
    Help {
        /// Such as `export`, `quiz` or `reach`; without one, the commands are listed
        topic: Option<String>,
    },
    /// Serve an editor: faults as you type, completion, help, definitions and colours
    Lsp {
        /// Print a TextMate grammar instead
        #[arg(long)]
        textmate: bool,
        /// Some editors always pass this
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print the manual page, for `chs man | man -l -`
    Man,
    /// Print a completion script
    Completions { shell: clap_complete::Shell },
}

/// What a call without a subcommand does first.
pub enum Start<'a> {
    Nothing,
    Text(&'a str),
    Script(&'a Path),
    /// A board, FEN or PGN file.
    Game(&'a Path),
}

impl Cli {
    /// The arguments of this process. A wrong call ends it, with status 2.
    pub fn read() -> Cli {
        let cli = Cli::try_parse().unwrap_or_else(|error| match error.kind() {
            ErrorKind::DisplayHelp => {
                Cli::for_help().try_get_matches().err().unwrap_or(error).exit()
            }
            _ => error.exit(),
        });
        if cli.call.is_some()
            && (cli.execute.is_some() || cli.interactive || cli.narration() != Narration::None)
        {
            refuse("-e, -i, --echo and --step are for scripts, and go with no subcommand");
        }
        cli
    }

    /// The calls, each with only its own options: those that all share would swamp them.
    fn for_help() -> clap::Command {
        let mut cli = Cli::command();
        cli.build();
        cli.mut_subcommands(|call| {
            let hide_if_shared = |option: Arg| match option.is_global_set() {
                true => option.hide(true),
                false => option,
            };
            call.mut_args(hide_if_shared)
                .after_help("`chs --help` lists the options that all calls take.")
        })
    }

    pub fn colors(&self) -> Option<ColorMode> {
        match self.color {
            ColorChoice::Auto => None,
            ColorChoice::Always => Some(ColorMode::Colour),
            ColorChoice::Never => Some(ColorMode::Plain),
        }
    }

    pub fn engine(&self) -> EngineConfig {
        let path = |name: &Option<OsString>| {
            name.clone().filter(|name| !name.is_empty()).map(PathBuf::from)
        };
        let options = self.engine_option.clone();
        EngineConfig { program: path(&self.engine), options, tablebases: path(&self.tablebases) }
    }

    pub fn narration(&self) -> Narration {
        match (self.step, self.echo) {
            (true, _) => Narration::Step,
            (_, true) => Narration::Echo,
            _ => Narration::None,
        }
    }

    /// The start, and the words for `$args`.
    pub fn start(&self) -> (Start<'_>, &[String]) {
        let (name, arguments) = match (&self.execute, self.words.split_first()) {
            (Some(text), _) => return (Start::Text(text), &self.words),
            (None, None) => return (Start::Nothing, &[]),
            (None, Some(words)) => words,
        };
        let path = Path::new(name);
        if file::is_script(path) {
            return (Start::Script(path), arguments);
        }
        if !path.exists() && !name.contains(['.', '/']) {
            refuse_unknown(name);
        }
        if let Some(extra) = arguments.first() {
            let advice = if extra.starts_with('-') { "; options go before the file" } else { "" };
            refuse(&format!("`{extra}` follows {name}, but only a script takes arguments{advice}"));
        }
        (Start::Game(path), &[])
    }
}

/// The page for `chs help`. `check`, `score` and `reach` are both calls and commands.
pub fn help(topic: Option<&str>) -> Result<String> {
    let mut cli = Cli::for_help();
    let Some(topic) = topic else {
        return Ok(format!("{}\n`chs --help` lists the ways to call chs.", help::page(None)?));
    };
    let Some(call) = cli.find_subcommand_mut(topic) else { return help::page(Some(topic)) };
    let call = call.render_help().to_string();
    Ok(match help::subjects().any(|subject| subject == topic) {
        true => format!("{call}\nIn the language:\n\n{}", help::page(Some(topic))?),
        false => call.trim_end().to_owned(),
    })
}

fn encoding_named(name: &str) -> Result<Encoding, &'static str> {
    Encoding::named(name)
        .ok_or("try a name such as windows-1250, latin1, cp437, koi8-r, gbk or utf-16le")
}

fn letters_named(name: &str) -> Result<Letters, String> {
    name.parse()
        .map_err(|error: crate::base::Error| error.suggestion().unwrap_or_default().to_owned())
}

fn refuse_unknown(word: &str) -> ! {
    let cli = Cli::command();
    let calls = cli.get_subcommands().map(clap::Command::get_name);
    let advice = match text::closest(word, calls) {
        _ if word == "version" => "try `chs --version`".to_owned(),
        _ if commands::called(word).next().is_some() => {
            "run `chs` and type it there, or put -e before a line of chs".to_owned()
        }
        Some(call) => format!("did you mean `chs {call}`?"),
        None => "to run a line of chs, put -e before it".to_owned(),
    };
    refuse(&format!("`{word}` is neither a subcommand nor a file; {advice}"))
}

fn refuse(cause: &str) -> ! {
    Cli::command().error(ErrorKind::InvalidValue, text::printable(cause)).exit()
}
