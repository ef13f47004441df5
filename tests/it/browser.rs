//! Exported pages in Chromium and Firefox. The tests themselves are in `tests/browser`.

use std::process::Command;

use crate::harness::project;

#[test]
#[ignore = "needs Chromium, Firefox, pdftotext, Node and the packages of .ci"]
fn pages_work_in_browsers() {
    let mut node = Command::new("node");
    node.arg(project("tests/browser/main.mjs")).env("CHS", env!("CARGO_BIN_EXE_chs"));
    let ran = node.output().expect("node is on the PATH");
    let [out, err] = [&ran.stdout, &ran.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(ran.status.success(), "{out}{err}");
}
