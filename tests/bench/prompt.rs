//! How long the prompt takes to answer a key, and each command to run its example.

use std::time::Instant;

use crate::data::Data;
use crate::race::{chs, heading, process, row, script, shown};
use crate::terminal::Terminal;

fn open(data: &Data) -> Terminal {
    let mut command = chs([""; 0]);
    command.env("CHS_HISTORY", data.path("history")).env("TERM", "xterm-256color");
    command.env("XDG_STATE_HOME", data.path("state")).env("XDG_CONFIG_HOME", data.path("config"));
    let mut terminal = Terminal::open(command);
    terminal.wait_after("1. white> ");
    terminal
}

/// Presses keys, and waits for the cursor to stand after `answer`.
fn time(terminal: &mut Terminal, job: &str, keys: &str, answer: &str) {
    let began = Instant::now();
    terminal.press(keys).wait_after(answer);
    row(&[job, &shown(began.elapsed())]);
}

pub fn run(data: &Data) {
    heading(&["At a pseudo-terminal", "Time"]);
    let mut terminal = open(data);
    time(&mut terminal, "a move, and the board redrawn", "e4\r", "1. black> ");
    time(&mut terminal, "Tab on a move", "Nf\t", "Nf6 ");

    let mut terminal = open(data);
    let line = format!("\x1b[200~{}e4 \x1b[201~", "Nf3 Nf6 Ng1 Ng8 ".repeat(1000));
    time(&mut terminal, "pasting a line of 16 KB, coloured", &line, "e4 ");
    time(&mut terminal, "a key at its end", "N", "e4 N");
    time(&mut terminal, "Tab there", "f\t", "Nf6 ");

    let mut terminal = open(data);
    let game = "for i in 1..50000 { Nf3 Nf6 Ng1 Ng8 }\r";
    time(&mut terminal, "playing a game of 100,000 moves", game, "100001. white> ");
    time(&mut terminal, "a move in it", "e4\r", "100001. black> ");
    time(&mut terminal, "`undo` in it", "undo\r", "100001. white> ");
    time(&mut terminal, "`history | count` in it", "history | count; e4\r", "100001. black> ");
    time(&mut terminal, "`goto start` in it", "goto start; e4 e5\r", "2. white> ");
}

/// Every example in `help`, as a whole process.
pub fn examples(data: &Data) {
    let timed = chs::internals::commands::all().enumerate().filter_map(|(index, command)| {
        let folder = data.path(&format!("example{index}"));
        std::fs::create_dir(&folder).expect("a folder to save in");
        let mut example = script(command.example);
        example.current_dir(folder);
        Some((process(example)().ok()?.time, command.name))
    });
    let mut times: Vec<_> = timed.collect();
    times.sort();
    heading(&[&format!("Of {} examples", times.len()), "Time"]);
    row(&["the median", &shown(times[times.len() / 2].0)]);
    for (time, name) in times.iter().rev().take(5) {
        row(&[&format!("`{name}`"), &shown(*time)]);
    }
}
