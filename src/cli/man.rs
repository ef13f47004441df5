//! `chs man`: the calls, their options and the language's commands, as one manual page.

use crate::base::Result;
use crate::commands::{TOPICS, help};
use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::calls::Cli;

/// Those that stand for no option.
const ENVIRONMENT: &[(&str, &str)] = &[
    ("CHS_HISTORY", "The file for the prompt's history, or none if it is empty"),
    ("CHS_GRAPHICS", "How the terminal shows pictures: kitty, iterm2, sixel or none"),
    ("NO_COLOR", "Turns colours off"),
    ("XDG_CONFIG_HOME, XDG_STATE_HOME", "Take the place of ~/.config and ~/.local/state"),
];
const FILES: &[(&str, &str)] = &[
    ("~/.config/chs/start.chs", "A script that the prompt runs first"),
    ("~/.local/state/chs/", "The history, the session for `resume`, and the progress of drills"),
    ("FILE.chsi", "The index of the collection FILE"),
];
const STATUSES: &[(&str, &str)] = &[
    ("0", "Success"),
    ("1", "An error, a failed test, or a fault found"),
    ("2", "A wrong call"),
    ("3", "A file was written, but faulty games were left out of it"),
    ("130", "Ctrl-C"),
];

pub fn page() -> Result<String> {
    let mut cli = Cli::command();
    cli.build();
    let (man, mut page) = (Man::new(cli.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    let mut roff = Roff::new();
    roff.control("SH", ["SYNOPSIS"]);
    for line in usage(&mut cli).lines() {
        roff.text([roman(line.trim())]).control("br", []);
    }
    roff.control("SH", ["DESCRIPTION"]);
    for line in cli.get_after_help().map(ToString::to_string).unwrap_or_default().lines() {
        roff.control("PP", []).text([roman(line)]);
    }
    roff.to_writer(&mut page)?;
    man.render_options_section(&mut page)?;

    let mut roff = Roff::new();
    roff.control("SH", ["COMMANDS"]);
    cli.get_subcommands_mut().for_each(|call| describe(call, &mut roff));
    roff.control("SH", ["THE LANGUAGE"]);
    for topic in TOPICS {
        roff.control("SS", [topic.title]);
        for command in topic.commands() {
            entry(&mut roff, &help::usage(command), &help::summary(command));
        }
    }
    for (title, entries) in
        [("ENVIRONMENT", ENVIRONMENT), ("FILES", FILES), ("EXIT STATUS", STATUSES)]
    {
        roff.control("SH", [title]);
        entries.iter().for_each(|(term, meaning)| entry(&mut roff, term, meaning));
    }
    roff.to_writer(&mut page)?;
    // groff reads Latin-1 unless it is told otherwise.
    let escaped = |c: char| if c.is_ascii() { c.into() } else { format!(r"\[u{:04X}]", c as u32) };
    Ok(String::from_utf8_lossy(&page).chars().map(escaped).collect::<Vec<String>>().concat())
}

fn usage(call: &mut clap::Command) -> String {
    call.render_usage().to_string().replacen("Usage: ", "", 1)
}

/// A subcommand, with the arguments and options that are its own.
fn describe(call: &mut clap::Command, roff: &mut Roff) {
    entry(roff, &usage(call), &call.get_about().map(ToString::to_string).unwrap_or_default());
    roff.control("RS", []);
    for argument in call.get_arguments().filter(|it| !it.is_global_set() && it.get_id() != "help") {
        if let Some(help) = argument.get_help() {
            entry(roff, &argument.to_string(), &help.to_string());
        }
    }
    roff.control("RE", []);
}

fn entry(roff: &mut Roff, term: &str, meaning: &str) {
    roff.control("TP", []).text([bold(term)]).text([roman(meaning)]);
}
