//! The questions of `questions.tsv`, each measured in plain replays of the same games.

use std::path::Path;
use std::time::Duration;

use crate::data::{Data, cases};
use crate::race::{Contestant, heading, process, rounds_within, row, script, shown, verdict};

const REPLAY: &str = "print games $args[0] | map ply | sum";
/// A question that takes this many replays or more may depend on all of a game so far.
const LOOKS_BACK: f64 = 10.0;

pub fn run(data: &Data) {
    let table = std::fs::read_to_string(cases("questions.tsv")).expect("a table of questions");
    let questions = table.lines().skip(1).map(|line| match Vec::from_iter(line.split('\t'))[..] {
        [name, most, text] => (name, most.parse::<f64>().expect("a number of replays"), text),
        _ => panic!("three columns are wanted, not {line}"),
    });
    let games = &data.collections()[0].path;
    heading(&["Question", "Answer", "Time", "Replays", "Target"]);
    for (name, most, text) in questions.clone() {
        compare(name, asking(text, games), asking(REPLAY, games), most);
    }

    println!();
    heading(&["Games 50 times as long, as many moves in all", "Answer", "Time", "Ratio", "Target"]);
    let [short, long] = [20, 1000].map(|turns| {
        let game = format!("[Event \"?\"]\n\n{}*\n\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(turns));
        data.write(&format!("turns-{turns}.pgn"), game.repeat(50_000 / turns))
    });
    for (name, _, text) in questions.filter(|&(_, most, _)| most >= LOOKS_BACK) {
        compare(name, asking(text, &long), asking(text, &short), 2.0);
    }
}

fn asking<'a>(text: &str, games: &Path) -> Contestant<'a> {
    let mut command = script(text);
    command.arg(games);
    process(command)
}

/// Prints a row on how many times as long as its yardstick a question takes.
fn compare(name: &str, question: Contestant, yardstick: Contestant, most: f64) {
    match &rounds_within(Duration::from_millis(500), &mut [question, yardstick])[..] {
        [Ok(question), Ok(yardstick)] => {
            let ratio = question.against(yardstick);
            let target = verdict(&most.to_string(), ratio <= most);
            row(&[
                name,
                &question.answer,
                &shown(question.time()),
                &format!("{ratio:.2}"),
                &target,
            ]);
        }
        _ => row(&[name, "**failed**", "", "", ""]),
    }
}
