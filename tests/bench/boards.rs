//! How long a terminal waits for a board, in characters and by each protocol for pictures.

use std::time::Instant;

use crate::data::Data;
use crate::race::{chs, heading, row, shown};
use crate::terminal::Terminal;

pub fn run(data: &Data) {
    heading(&["A move at the prompt, in 120 by 40", "Time", "Bytes sent"]);
    for graphics in ["none", "kitty", "iterm2", "sixel"] {
        let mut command = chs([""; 0]);
        command.env("CHS_HISTORY", data.path("history")).env("TERM", "xterm-256color");
        command.env("CHS_GRAPHICS", graphics).env_remove("NO_COLOR");
        let mut terminal = Terminal::with_pixels(command, 120, 40);
        let before = terminal.wait_after("1. white> ").written().len();
        let began = Instant::now();
        terminal.press("e4\r").wait_after("1. black> ");
        let time = shown(began.elapsed());
        let kind = if graphics == "none" { "characters" } else { graphics };
        row(&[kind, &time, &(terminal.written().len() - before).to_string()]);
    }
}
