//! What it costs to replay games that are not in export format, against the same games that are.

use std::fs;
use std::time::Duration;

use chs::internals::base::encoding;
use chs::internals::notation::Letters;

use crate::data::Data;
use crate::race::{heading, process, rounds_within, row, script, shown};

const BYTES: usize = 2 << 20;

pub fn run(data: &Data) {
    let bytes = fs::read(&data.collections()[0].path).expect("a collection");
    let head = encoding::decode(&bytes[..BYTES.min(bytes.len())]);
    let exported = &head[..head.rfind("[Event ").unwrap_or(head.len())];
    let in_german = |line: &str| match line.starts_with('[') {
        true => line.to_owned(),
        false => {
            let german: Letters = "de".parse().expect("a language");
            line.split_inclusive('.').map(|moves| german.show_all(moves)).collect()
        }
    };
    let forms = [
        ("Export format", exported.to_owned()),
        ("A space after each tag", exported.replace("\"]", "\"] ")),
        ("German letters", exported.split_inclusive('\n').map(in_german).collect()),
    ];
    let mut replays = Vec::from_iter(forms.iter().enumerate().map(|(index, (_, text))| {
        let path = data.write(&format!("form-{index}.pgn"), text);
        process(script(&format!("games '{}' | map ply | sum", path.display())))
    }));
    let laps = rounds_within(Duration::from_secs(1), &mut replays);
    let laps = Vec::from_iter(laps.into_iter().map(|laps| laps.expect("chs runs")));
    heading(&["Games written with", "Half-moves", "Time", "Replays"]);
    for ((form, _), own) in forms.iter().zip(&laps) {
        row(&[form, &own.answer, &shown(own.time()), &format!("{:.1}", own.against(&laps[0]))]);
    }
}
