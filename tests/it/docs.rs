//! Every example in the manual, in `help` and in scripts/ runs, and prints what the page says.
//!
//! - A `chs` fence is run by `chs -e`. An `output` fence straight after it holds all that it prints,
//!   on both streams; without one it need only succeed.
//! - In a `console` fence, each `$ command` is run by `sh`, and the lines below are what it prints.
//! - `engine` after either word leaves the fence to a test that needs Stockfish.
//!
//! The fences of one page share a folder, which starts with a copy of scripts/.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::harness::{Folder, project};

#[derive(Default)]
struct Fence {
    info: String,
    text: String,
    line: usize,
}

fn fences(page: &str) -> Vec<Fence> {
    let (mut fences, mut open) = (Vec::new(), None);
    for (event, range) in Parser::new(page).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                let line = page[..range.start].matches('\n').count() + 1;
                open = Some(Fence { info: info.into_string(), line, ..Fence::default() });
            }
            (Event::Text(text), Some(fence)) => fence.text += &text,
            (Event::End(TagEnd::CodeBlock), _) => fences.extend(open.take()),
            _ => {}
        }
    }
    fences
}

/// The files under a folder of the repository, by their paths from its root.
pub fn files(folder: &str) -> Vec<PathBuf> {
    let pattern = format!("{}/**/*", glob::Pattern::escape(project(folder).to_str().unwrap()));
    let paths = glob::glob(&pattern).unwrap().map(Result::unwrap).filter(|path| path.is_file());
    paths.map(|path| path.strip_prefix(project("")).unwrap().to_owned()).collect()
}

fn with_scripts() -> Folder {
    files("scripts").iter().fold(Folder::new(), |folder, path| {
        let name = path.to_str().unwrap();
        folder.with(name, fs::read(project(name)).unwrap())
    })
}

/// Whether a shell command succeeded, and both of its streams in the order that they were written.
fn shell(folder: &Folder, line: &str, argument: &str) -> (bool, String) {
    let chs = folder.command([""; 0]);
    let mut sh = Command::new("sh");
    sh.args(["-c", &format!("exec 2>&1\n{line}"), "sh", argument]).current_dir(folder.path(""));
    for (name, value) in chs.get_envs() {
        match value {
            Some(value) => sh.env(name, value),
            None => sh.env_remove(name),
        };
    }
    let home = Path::new(chs.get_program()).parent().unwrap();
    sh.env("PATH", format!("{}:{}:/usr/games", home.display(), env::var("PATH").unwrap()));
    let output = sh.stdin(Stdio::null()).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

/// The same for `chs -e script`.
pub fn transcript(folder: &Folder, script: &str) -> (bool, String) {
    shell(folder, "chs -e \"$1\"", script)
}

/// A failure is in order only where the page shows its message.
fn mismatch((succeeded, printed): (bool, String), wanted: Option<&str>) -> Option<String> {
    let lines =
        |text: &str| Vec::from_iter(text.trim_end().lines().map(|l| l.trim_end().to_owned()));
    match wanted {
        Some(wanted) if lines(wanted) != lines(&printed) => {
            Some(format!("the page says\n{wanted}but it prints\n{printed}"))
        }
        Some(wanted) if wanted.contains("error:") => None,
        _ => (!succeeded).then(|| format!("it fails, printing\n{printed}")),
    }
}

/// Each command of a `console` fence, with the lines below it.
fn commands(fence: &str) -> Vec<(String, String)> {
    let mut commands: Vec<(String, String)> = Vec::new();
    for line in fence.split_inclusive('\n') {
        match (line.strip_prefix("$ "), commands.last_mut()) {
            (Some(command), _) => commands.push((command.into(), String::new())),
            (None, Some((command, _))) if command.ends_with("\\\n") => *command += line,
            (None, Some((_, output))) => *output += line,
            (None, None) => panic!("a console fence starts with `$ `, not with {line}"),
        }
    }
    commands
}

/// Where the examples of one page run.
#[derive(PartialEq)]
pub enum Folders {
    Shared,
    OneEach,
}

pub fn faults_in(path: &Path, has_engine: bool, folders: Folders) -> Vec<String> {
    let fences = fences(&fs::read_to_string(project("").join(path)).unwrap());
    let (mut folder, mut faults) = (with_scripts(), Vec::new());
    for (index, fence) in fences.iter().enumerate() {
        if folders == Folders::OneEach {
            folder = Folder::new();
        }
        let output = fences.get(index + 1).filter(|next| next.info == "output");
        let found = match fence.info.split_once(' ').unwrap_or((&fence.info, "")) {
            (_, "engine") if !has_engine => continue,
            ("chs", _) => {
                vec![mismatch(transcript(&folder, &fence.text), output.map(|next| &*next.text))]
            }
            ("console", _) => commands(&fence.text)
                .iter()
                .map(|(command, wanted)| mismatch(shell(&folder, command, ""), Some(wanted)))
                .collect(),
            _ => continue,
        };
        let placed = |fault| format!("{}:{}: {fault}", path.display(), fence.line);
        faults.extend(found.into_iter().flatten().map(placed));
    }
    faults
}

fn check_pages(has_engine: bool) {
    let pages = files("docs").into_iter().chain(["README.md".into()]);
    // The reference is made by running its examples, and has a test of its own.
    let pages = pages.filter(|path| {
        path.extension().is_some_and(|extension| extension == "md")
            && !path.ends_with("reference.md")
            && project("").join(path).exists()
    });
    let faults: Vec<_> =
        pages.flat_map(|page| faults_in(&page, has_engine, Folders::Shared)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_manual_shows_what_its_examples_print() {
    check_pages(false);
}

#[test]
#[ignore = "needs Stockfish"]
fn so_it_does_with_an_engine() {
    check_pages(true);
}

#[test]
fn every_script_runs() {
    let is_demo = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "chs")
            && !path.starts_with("scripts/data")
    };
    for path in files("scripts").into_iter().filter(is_demo) {
        let ran = with_scripts().call([&path]);
        assert_eq!(ran.status, Some(0), "{}: {}", path.display(), ran.err);
    }
}

#[test]
fn a_wrong_example_is_caught() {
    let ran = |script| transcript(&Folder::new(), script);
    assert_eq!(mismatch(ran("print 1 + 1"), Some("2\n")), None);
    assert!(mismatch(ran("print 1 + 1"), Some("3\n")).is_some());
    assert!(mismatch(ran("print 1 / 0"), None).is_some());
}
