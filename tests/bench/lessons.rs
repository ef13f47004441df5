//! Exporting lessons, and drawing diagrams beside python-chess.

use std::time::Duration;

use chs::internals::chess::Position;
use chs::internals::draw::{Diagram, Look, Scene};

use crate::data::Data;
use crate::race::{
    self, Peer, RACE_COLUMNS, chs, heading, here, process, python, race, row, shown, verdict,
};

/// Random play with words and an arrow on every diagram, and a quiz on every fifth.
pub fn lesson(diagrams: usize) -> String {
    format!(
        r#"seed 1; title "A lesson"
        for n in 1..{diagrams} {{
          if ply >= 40 or not moves {{ reset }}
          let m = moves | pick
          say "Diagram $n: it is *$(turn)* to move, and one move to think about is $m."
          if $n % 5 == 0 {{ quiz "Find it." [$m] }} else {{ arrow $m.from $m.to; show; play $m }}
        }}"#
    )
}

pub fn run(data: &Data) {
    heading(&["Export to HTML", "Time", "Size", "Target"]);
    for diagrams in [100, 1000] {
        let (script, page) = (data.write("lesson.chs", lesson(diagrams)), data.path("lesson.html"));
        let time = race::time(process(chs([
            "export".as_ref(),
            script.as_os_str(),
            "-o".as_ref(),
            page.as_os_str(),
        ])));
        let size = page.metadata().expect("the page").len() as usize;
        let is_met = time < Duration::from_millis(diagrams as u64) && size < diagrams * 10_000;
        let target = verdict(&format!("{diagrams} ms, {} MB", diagrams / 100), is_met);
        row(&[
            &format!("{diagrams} diagrams"),
            &shown(time),
            &format!("{} kB", size / 1000),
            &target,
        ]);
    }
    let (some, page) = (data.path("some.pgn"), data.path("some.html"));
    let all = data.collections()[0].path.display();
    process(chs(["-e", &format!("games '{all}' | first 1000 | save '{}'", some.display())]))()
        .expect("the games");
    let time = race::time(process(chs([
        "export".as_ref(),
        some.as_os_str(),
        "-o".as_ref(),
        page.as_os_str(),
    ])));
    let size = page.metadata().expect("the page").len();
    row(&["1000 games", &shown(time), &format!("{} kB", size / 1000), ""]);
    println!();
    heading(&RACE_COLUMNS);
    let draw = || {
        (0..1000)
            .map(|_| Scene::Board(Diagram::of(Position::START)).to_svg(Look::default()).len())
            .sum::<usize>()
    };
    let peer = python(
        "import chess.svg",
        "sum(len(chess.svg.board(chess.Board())) for _ in range(1000))",
        &[],
    );
    race(
        "1,000 SVG diagrams",
        here(draw),
        vec![Peer::new("python-chess", 10.0, peer).answering_otherwise()],
    );
}
