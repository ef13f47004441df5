//! The prompt, at a pseudo-terminal.

use crate::harness::Folder;
use crate::terminal::{CTRL_D, Terminal};

#[test]
fn a_first_session() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.command([""; 0]));
    terminal.wait_for("reach knight 3").wait_after("1. white> ").press("e4\r");
    terminal.wait_after("1. black> ").press("reach b 10\r").wait_for("possible locations: 221");
    terminal.wait_after("1. black> ").press(CTRL_D);
    assert_eq!(terminal.finish(), Some(0));
}
