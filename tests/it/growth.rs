//! Inputs so large in one direction that a job which grew with their square would not end.

use crate::harness::Folder;

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn a_spreadsheet_may_be_wide_or_nearly_empty() {
    let heading = numbered(40_000, |n| format!("c{n},"));
    for text in [
        format!("a,c1\n{}1,1.25\n", ",\n".repeat(100_000)),
        format!("{heading}\n{}\n", "1.250,".repeat(40_000)),
    ] {
        let folder = Folder::new().with("a.csv", text);
        assert_eq!(folder.run_capped("read a.csv | map $it.c1").ok(), "1.25");
    }
}

#[test]
fn json_is_read_once_however_deep_it_is() {
    let nested = |depth| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    let folder = Folder::new().with("a.json", nested(199)).with("b.json", nested(5_000_000));
    folder.run_capped("let a = read a.json; read b.json").fails_with(&["b.json:1:201", "nested"]);
}
