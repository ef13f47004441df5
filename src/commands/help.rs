//! The pages of `help`, made from the table of commands.

use textwrap::{Options, WordSplitter};

use super::guide::{self, GuideEntry};
use super::tasks::{HowTo, TASKS};
use super::{TOPICS, Topic, called};
use crate::base::{Error, Result, text};
use crate::draw::Scene;
use crate::reach::NAMED;
use crate::runtime::Command;
use crate::syntax::word;

const WIDTH: usize = 79;

const WELCOME: &str = "\
To begin:
  e4              play a move; `undo` takes it back, and `reset` starts again
  show g1         see where the man on a square can go
  computer        play against the computer; `hint` helps you
  learn           take a lesson, from how the pieces move onwards
  save game.pgn   keep the game; `load game.pgn` brings it back";

/// Pages that belong to no one command.
const NOTES: [(&str, &str); 5] = [
    (
        "pieces",
        "Each has a page with a picture: `help king`, and so for queen, rook, bishop, knight and \
         pawn. `learn pieces` teaches them all, and `set pieces letters` draws them as letters.",
    ),
    (
        "moves",
        "Moves are written as in books and PGN: e4, Nf3, exd5, O-O to castle, e8=Q to promote, \
         also e2e4 and Ng1-f3, and -- to pass. They may have numbers, {comments} and \
         (variations). Two squares with a hyphen, e2-e4, move whatever is there by hand, legal or \
         not: see `help rules`.",
    ),
    (
        "operators",
        "Loosest first: | or and not, the comparisons == != < <= > >= in contains like, then ??, \
         the range .., + -, * / // % &, the sign -, and ^. Numbers are exact. `like` finds text \
         within text, ignoring case and accents. `A ?? B` is B where A is missing. Of two lists, \
         `&` keeps what both have, and `-` what only the first has.",
    ),
    (
        "text",
        "In \"double quotes\", $name and $(a pipeline) stand for their values, and \\\" \\\\ \\$ \
         \\n \\t for characters. 'Single quotes' hold nothing special. An argument of one word \
         needs no quotes.",
    ),
    (
        "keys",
        "At the prompt, Tab completes a command, a legal move, a square, a variable or a path. Up \
         and Down walk the history, Ctrl-R searches it, and Right takes the faint hint. Ctrl-C \
         drops the line or stops what is running, Ctrl-L clears the screen, and Ctrl-D leaves.",
    ),
];

/// Everything that there is a page for.
pub fn subjects() -> impl Iterator<Item = &'static str> {
    let topics = TOPICS.iter().map(|topic| topic.name).chain(NOTES.map(|note| note.0));
    let articles = guide::all().map(|article| article.names[0]);
    let tasks = TASKS.iter().map(|task| task.names[0]);
    topics.chain(tasks).chain(articles).chain(super::all().map(|command| command.name))
}

/// What goes above the page of a piece or a rule.
pub fn picture(subject: Option<&str>) -> Result<Option<Scene>> {
    subject.and_then(guide::find).map(|article| article.diagram().map(Scene::Board)).transpose()
}

pub fn page(subject: Option<&str>) -> Result<String> {
    let Some(subject) = subject else { return Ok(overview()) };
    let is_subject = |name: &str| name.eq_ignore_ascii_case(subject);
    let is_operator =
        is_subject("not") || word::operator(subject).is_ok_and(|(rest, _)| rest.is_empty());
    let notes = NOTES
        .iter()
        .filter(|note| is_subject(note.0) || is_operator && note.0 == "operators")
        .map(|note| wrapped("", note.1, ""));
    let mut parts: Vec<_> = match TOPICS.iter().find(|topic| is_subject(topic.name)) {
        Some(topic) if is_subject("reach") => {
            topic.commands().map(entry).chain([pieces()]).collect()
        }
        Some(topic) => vec![listing(topic.title, topic.commands())],
        None => called(subject).map(entry).collect(),
    };
    parts.splice(..0, guide::find(subject).map(article));
    parts.extend(notes);
    parts.extend(TASKS.iter().filter(|own| own.names.iter().copied().any(is_subject)).map(task));
    if parts.is_empty() {
        parts = mentions(subject);
    }
    if parts.is_empty() {
        let lists = "`help` lists what there is, and in the shell `chs --help` lists its calls";
        let hint = text::did_you_mean(subject, subjects())
            .map_or(lists.into(), |close| format!("{close} {lists}"));
        return Err(Error::new(format!("there is no help on `{subject}`")).hint(hint));
    }
    Ok(parts.join("\n\n"))
}

/// For a word with no page of its own, whatever speaks of it.
fn mentions(subject: &str) -> Vec<String> {
    let stem = subject.to_lowercase();
    let stem = stem.strip_suffix('s').unwrap_or(&stem);
    let speaks = |text: &str| {
        let text = text.to_lowercase();
        let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.any(|word| word == stem || stem.len() > 3 && word.starts_with(stem))
    };
    let mut commands = super::all().filter(|c| speaks(&c.usage()) || speaks(c.summary)).peekable();
    let title = format!("Commands that mention `{subject}`");
    let listing = commands.peek().is_some().then(|| listing(&title, commands));
    let notes = NOTES.iter().filter(|note| speaks(note.1));
    let call = format!("chs {subject} ");
    let steps = TASKS.iter().flat_map(|task| task.steps).filter(|step| step.1.starts_with(&call));
    notes.map(|note| wrapped("", note.1, "")).chain(steps.map(step)).chain(listing).collect()
}

/// The usage as it is typed: a stage's after its `|`.
pub fn usage(command: &Command) -> String {
    format!("{}{}", if command.is_stage() { "| " } else { "" }, command.usage())
}

/// The summary as a sentence, with any other name.
pub fn summary(command: &Command) -> String {
    let alias = command.alias.map(|alias| format!(" Also `{alias}`.")).unwrap_or_default();
    format!("{}.{alias}", command.summary)
}

fn overview() -> String {
    let cell = |topic: &Topic| format!("  {:<13}{:<25}", topic.name, topic.title);
    let row = |pair: &[Topic]| pair.iter().map(cell).collect::<String>().trim_end().to_owned();
    let topics = TOPICS.chunks(2).map(row).collect::<Vec<_>>().join("\n");
    let rest = format!(
        "`help NAME` explains any command, piece or rule (`help undo`, `help knight`, \
         `help castling`), and also {}. For a whole job, ask for help on {}.",
        text::listed(NOTES.map(|note| note.0), "and"),
        text::listed(TASKS.iter().map(|task| task.names[0]), "or"),
    );
    let rest = wrapped("", &rest, "");
    format!("{WELCOME}\n\n`help TOPIC` lists the commands for:\n{topics}\n\n{rest}")
}

fn task(task: &HowTo) -> String {
    task.steps.iter().map(step).collect::<Vec<_>>().join("\n")
}

fn step(&(purpose, entry): &(&str, &str)) -> String {
    let lead = if entry.starts_with("chs ") { "In the shell" } else { "Try" };
    format!("{}\n  {lead}: {entry}", wrapped("", purpose, ""))
}

fn article(article: &GuideEntry) -> String {
    format!("{}\n  Try: {}", wrapped("", article.words, ""), article.example())
}

fn entry(command: &Command) -> String {
    let summary = wrapped("  ", &summary(command), "  ");
    let example = if command.example.is_empty() {
        String::new()
    } else {
        format!("\n  Try: {}", command.example)
    };
    format!("{}\n{summary}{example}", usage(command))
}

fn listing(title: &str, commands: impl Iterator<Item = &'static Command>) -> String {
    const COLUMN: usize = 32;
    let indent = " ".repeat(COLUMN);
    let line = |command| match usage(command) + "  " {
        long if long.chars().count() > COLUMN => {
            format!("{}\n{}", long.trim_end(), wrapped(&indent, command.summary, &indent))
        }
        usage => wrapped(&format!("{usage:<COLUMN$}"), command.summary, &indent),
    };
    let lines = commands.map(line).collect::<Vec<_>>().join("\n");
    format!("{title}\n\n{lines}\n\n`help NAME` gives an example of each.")
}

fn pieces() -> String {
    let line = |piece: &crate::reach::Named| {
        wrapped(
            &format!("  {:<24}{:<8}", piece.names.join(", "), piece.notation),
            piece.moves,
            &" ".repeat(34),
        )
    };
    let head = "PIECE is one of these names, Betza notation as beside them, or a list of \
                steps such as [[1, 2], [-2, 1]].";
    format!("{}\n{}", wrapped("", head, ""), NAMED.iter().map(line).collect::<Vec<_>>().join("\n"))
}

/// `words` after `lead`, in lines that fit a terminal; all but the first start with `indent`.
fn wrapped(lead: &str, words: &str, indent: &str) -> String {
    let options = Options::new(WIDTH).initial_indent(lead).subsequent_indent(indent);
    textwrap::fill(words, options.word_splitter(WordSplitter::NoHyphenation))
}
