//! Each search of docs/patterns.md finds in real games what python-chess does.

use std::collections::BTreeMap;
use std::process::Command;

use crate::harness::{Folder, project, shared};

/// The page's searches by name. Each is a comment, and the lines up to a blank one or a fence.
fn searches(page: &str) -> BTreeMap<&str, &str> {
    let paragraphs = page.split("```").filter_map(|fence| fence.strip_prefix("chs\n"));
    let paragraphs = paragraphs.flat_map(|fence| fence.trim_end().split("\n\n"));
    paragraphs.filter_map(|paragraph| paragraph.strip_prefix("# ")?.split_once('\n')).collect()
}

#[test]
#[ignore = "needs ../shared and python-chess"]
fn the_searches_agree_with_python_chess() {
    let (folder, mut python) = (Folder::new(), Command::new("python3"));
    python.arg(project("tests/it/language/patterns.py")).arg(shared("games/masters.pgn.gz"));
    let python = python.arg(folder.path("games.pgn")).output().unwrap();
    assert!(python.status.success(), "{}", String::from_utf8_lossy(&python.stderr));
    let answers = String::from_utf8(python.stdout).unwrap();
    let answers = BTreeMap::from_iter(answers.lines().filter_map(|line| line.split_once('\t')));

    let page = std::fs::read_to_string(project("docs/patterns.md")).unwrap();
    let searches = searches(&page);
    assert_eq!(Vec::from_iter(searches.keys()), Vec::from_iter(answers.keys()));
    for is_indexed in [false, true] {
        if is_indexed {
            folder.run("index games.pgn").ok();
        }
        for (name, search) in &searches {
            let listing = match search.contains("| tally") {
                true => r#"sort $it.value | map "$($it.value):$($it.count)""#,
                false => r#"map "$(tag Id):$(ply)""#,
            };
            assert_ne!(answers[name], "", "the sample has no case of: {name}");
            let found = folder.run(&format!("{search} | {listing} | join ' '")).ok();
            assert_eq!(found, answers[name], "{name}, indexed: {is_indexed}");
        }
    }
}
