//! `chs man`.

use crate::harness::Folder;

fn calls(folder: &Folder) -> Vec<String> {
    let help = folder.call(["--help"]).ok();
    let calls = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let calls = calls.map_while(|line| line.split_whitespace().next());
    let calls = Vec::from_iter(calls.map(String::from));
    assert!(calls.iter().any(|call| call == "drill"));
    calls
}

#[test]
fn the_manual_page_has_every_call_and_command() {
    let folder = Folder::new();
    let page = folder.call(["man"]).ok();
    for call in calls(&folder) {
        assert!(page.contains(&format!("\\fBchs {call}")), "{call}");
    }
    assert!(page.is_ascii() && page.contains(r"\[u2026]") && page.contains("start.chs"));
    for part in [".TH chs 1", r"\-\-threads", r"\-\-time\-limit", r"\fBsave FILE", "EXIT STATUS"] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn help_in_the_language_has_a_page_on_every_call_or_points_to_one() {
    let folder = Folder::new();
    for call in calls(&folder) {
        let ran = folder.run(&format!("help {call}"));
        assert!(ran.status == Some(0) || ran.err.contains("`chs --help`"), "{call}");
    }
}
