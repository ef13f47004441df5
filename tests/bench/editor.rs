//! How long the language server takes on a long script, and the parser on a very long one.

use std::time::Instant;

use crate::client::Client;
use crate::data::Data;
use crate::race::{chs, heading, process, row, shown, time, verdict};

/// Ten lines: a function, a question, and a slide with its moves.
fn section(n: usize) -> String {
    format!(
        "# Adds up to {n}.\ndef part{n}(depth) {{\n  let total = 0\n  \
         for i in 1..$depth {{ $total = $total + $i * {n} }}\n  return $total\n}}\n\
         let found{n} = moves | where $it.man == \"N\" | count\n\
         reset; e4 e5 Nf3 Nc6 Bb5\nsay \"Part {n} has $(part{n} 3).\"\narrow b5 c6\n"
    )
}

pub fn run(data: &Data) {
    let script: String = (0..500).map(section).collect();
    let mut client = Client::start(chs(["lsp"]), "file:///lesson.chs");
    heading(&["`chs lsp` on 5,000 lines", "Median of 21", "Target"]);
    let mut measure = |job: &str, work: &dyn Fn(&mut Client) -> bool| {
        let mut times = [(); 21].map(|()| {
            let began = Instant::now();
            assert!(work(&mut client), "a wrong answer for {job}");
            began.elapsed()
        });
        times.sort();
        row(&[job, &shown(times[10]), &verdict("50 ms", times[10].as_millis() < 50)]);
    };
    measure("a change, up to its faults", &|c| c.write(&format!("{script}Ke3")).len() == 1);
    measure("completion of a move", &|c| c.ask("completion", 4997, 12)["items"][0].is_object());
    measure("hover", &|c| c.ask("hover", 4998, 22).is_object());
    measure("definition", &|c| c.ask("definition", 4998, 22).is_object());
    measure("semantic tokens", &|c| c.ask("semanticTokens/full", 0, 0)["data"].is_array());

    let path = data.path("long.chs");
    std::fs::write(&path, (0..10_000).map(section).collect::<String>()).expect("room for a script");
    println!();
    heading(&["`chs check`", "Time"]);
    row(&["100,000 lines", &shown(time(process(chs(["check".as_ref(), path.as_os_str()]))))]);
}
