//! Scripts that once gave a wrong answer or refusal, each with what it must give.

use std::fs;

use crate::harness::{Folder, project};

#[test]
fn every_script_gives_its_status_and_output() {
    let data = project("tests/data/faults");
    let table = fs::read_to_string(data.join("expected.tsv")).unwrap();
    let mut wrong = Vec::new();
    for row in table.lines().skip(1) {
        let [case, script, status, output] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}")
        };
        let files = fs::read_dir(&data).unwrap().map(Result::unwrap);
        let folder = files.fold(Folder::new(), |folder, file| {
            folder.with(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap())
        });
        let ran = folder.run(script);
        if ran.status != status.parse().ok() || status == "0" && ran.out.trim_end() != output {
            wrong.push(format!("{case}: {ran:?}"));
        }
    }
    assert_eq!(table.lines().count(), 51);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
