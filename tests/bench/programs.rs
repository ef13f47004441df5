//! Ordinary programs, each written in chs, Python and Lua, that the evaluator was not tuned to.

use std::path::Path;
use std::time::Duration;

use crate::data::{Data, cases};
use crate::race::{
    Laps, chs, command, heading, process, python, rounds_within, row, shown, verdict,
};

const PYTHON_RUNNER: &str = "
import contextlib, io
code = compile(open(sys.argv[1]).read(), sys.argv[1], 'exec')
def run():
    with contextlib.redirect_stdout(io.StringIO()) as out: exec(code, {})
    return out.getvalue()";

pub fn run(_: &Data) {
    heading(&["Program", "chs", "Against CPython", "Against Lua 5.4", "Target"]);
    let entries = cases("programs").read_dir().expect("a folder of programs").flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "chs"));
    paths.sort();
    let ratios: Vec<_> = paths.iter().map(|path| race(path)).collect();
    // A mean that left out what failed would flatter.
    let [python, lua] = [0, 1].map(|peer| {
        let logarithms: Option<f64> = ratios.iter().map(|ratios| ratios[peer].map(f64::ln)).sum();
        logarithms.map(|sum| (sum / ratios.len() as f64).exp())
    });
    let target = verdict("2×", python >= Some(2.0));
    row(&["geometric mean", "", &times(python), &times(lua), &target]);
}

/// Prints a row, and gives how many times as fast chs is as each peer that answers alike.
fn race(path: &Path) -> [Option<f64>; 2] {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut contestants = [
        process(chs(["--threads".as_ref(), "1".as_ref(), path])),
        python(PYTHON_RUNNER, "run()", &[&path.with_extension("py")]),
        process(command("lua5.4", [path.with_extension("lua")])),
    ];
    let laps = rounds_within(Duration::from_millis(600), &mut contestants);
    let Ok(ours) = &laps[0] else {
        row(&[&name, "**failed**", "", "", ""]);
        return [None; 2];
    };
    let peers = [&laps[1], &laps[2]].map(|peer| peer.as_ref().ok());
    let agrees = |peer: &&Laps| peer.answer == ours.answer;
    let ratios = peers.map(|peer| Some(peer.filter(agrees)?.against(ours)));
    let mut target = verdict("1×", ratios[0] >= Some(1.0));
    if !peers.into_iter().flatten().all(|peer| agrees(&peer)) {
        target += ", **answers differ**";
    }
    row(&[&name, &shown(ours.time()), &times(ratios[0]), &times(ratios[1]), &target]);
    ratios
}

fn times(ratio: Option<f64>) -> String {
    ratio.map_or("none".into(), |ratio| format!("{ratio:.2}×"))
}
