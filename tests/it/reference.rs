//! docs/reference.md is the table of commands, with what each example really prints.

use std::fmt::Write;
use std::{env, fs};

use chs::internals::commands::{TOPICS, help};
use chs::internals::runtime::Command;

use crate::docs::transcript;
use crate::harness::{Folder, project, run};

const HEAD: &str = "\
# Command reference

`help NAME` shows the same at the prompt. In a usage, `CAPITALS` stand for a value, `[x]` is optional,
`x…` may be repeated, `x|y` is a choice, and a leading `|` marks a stage of a pipeline.

This page is made from the table of commands: `CHS_REWRITE=1 cargo test reference` makes it again.
";

/// What an engine answers differs from one to the next, and tables and books are the user's own.
fn needs_engine(command: &Command) -> bool {
    let engines = TOPICS.iter().filter(|topic| topic.name == "engines");
    engines.flat_map(|topic| topic.commands()).any(|own| own.usage() == command.usage())
}

#[track_caller]
fn printed(command: &Command) -> String {
    let (succeeded, printed) = transcript(&Folder::new(), command.example);
    assert!(succeeded, "the example of `{}` fails:\n{printed}", command.usage());
    printed
}

fn entry(command: &Command) -> String {
    let mut entry = format!("\n### `{}`\n\n{}\n", help::usage(command), help::summary(command));
    if !command.example.is_empty() {
        write!(entry, "\n```chs\n{}\n```\n", command.example).unwrap();
        let output = if needs_engine(command) { String::new() } else { printed(command) };
        if !output.is_empty() {
            write!(entry, "```output\n{output}```\n").unwrap();
        }
    }
    entry
}

fn page() -> String {
    let mut page = format!("{HEAD}\n| Section | Commands |\n|---|---|\n");
    for topic in TOPICS {
        let anchor = topic.title.to_lowercase().replace(',', "").replace(' ', "-");
        let names = Vec::from_iter(topic.names().map(|name| format!("`{name}`"))).join(" ");
        writeln!(page, "| [{}](#{anchor}) | {names} |", topic.title).unwrap();
    }
    for topic in TOPICS {
        write!(page, "\n## {}\n", topic.title).unwrap();
        page.extend(topic.commands().map(entry));
    }
    page
}

#[test]
fn the_reference_is_up_to_date() {
    let (path, page) = (project("docs/reference.md"), page());
    if env::var_os("CHS_REWRITE").is_some() {
        fs::write(&path, &page).unwrap();
    }
    let kept = fs::read_to_string(path).unwrap();
    let change = kept.lines().zip(page.lines()).find(|(kept, made)| kept != made);
    assert!(kept == page, "stale: run `CHS_REWRITE=1 cargo test reference`\n{change:#?}");
}

#[test]
fn every_subject_has_a_page_that_fits_a_terminal() {
    for subject in help::subjects().map(Some).chain([None]) {
        let page = help::page(subject).unwrap();
        // An example is left whole, so that it can be copied.
        let mut lines = page.lines().filter(|line| !line.starts_with("  Try: "));
        assert_eq!(lines.find(|line| line.chars().count() > 80), None);
    }
    assert!(help::page(None).unwrap().lines().count() <= 30);
}

#[test]
fn help_is_found_however_it_is_asked_for() {
    let page = run("help flip").ok();
    assert!(page.starts_with("flip [COLOUR]"));
    for call in ["? flip", "HELP Flip", "help \"flip\""] {
        assert_eq!(run(call).ok(), page);
    }
    assert_eq!(run("help exit").ok(), run("help quit").ok());
    run("help flpi").fails_with(&["no help on `flpi`", "flip"]);
}
