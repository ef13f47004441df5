//! `chs man`.

use crate::harness::Folder;

#[test]
fn the_manual_page_has_every_call_and_command() {
    let folder = Folder::new();
    let (page, help) = (folder.call(["man"]).ok(), folder.call(["--help"]).ok());
    let calls = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let calls = Vec::from_iter(calls.map_while(|line| line.split_whitespace().next()));
    assert!(calls.contains(&"drill"));
    for call in calls {
        assert!(page.contains(&format!("\\fBchs {call}")), "{call}");
    }
    for part in [".TH chs 1", r"\-\-threads", r"\-\-time\-limit", r"\fBsave FILE", "EXIT STATUS"] {
        assert!(page.contains(part), "{part}");
    }
}
