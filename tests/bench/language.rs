//! The evaluator beside CPython, Lua and python-chess.

use crate::data::Data;
use crate::race::{
    self, Peer, RACE_COLUMNS, chs, command, heading, process, python, race, row, script, verdict,
};

const LINES: &str = "
def lines(depth) {
  if $depth == 0 { return 1 }
  let n = 0
  for m in moves { aside { play $m; $n = $n + lines($depth - 1) } }
  return $n
}
print lines 4";

const PYTHON_LINES: &str = "
import chess
board = chess.Board()
def lines(depth):
    if depth == 0: return 1
    n = 0
    for m in board.legal_moves:
        board.push(m); n = n + lines(depth - 1); board.pop()
    return n";

/// In a function, where Python's variables are fastest.
const PYTHON_LOOP: &str = "
def loop():
    total = 0
    for i in range(1, 10000001): total = total + i * i % 7
    return total";

pub fn run(_: &Data) {
    heading(&RACE_COLUMNS);
    let lua =
        |target, program| Peer::new("Lua 5.4", target, process(command("lua5.4", ["-e", program])));
    race(
        "start: `chs -e score`",
        process(chs(["-e", "score"])),
        vec![lua(Some(0.5), "print(1)").answering_otherwise()],
    );
    race(
        "recursive `fib 30`",
        process(script(
            "def fib(n) { if $n < 2 { return $n }; return fib($n - 1) + fib($n - 2) }; print fib 30",
        )),
        vec![
            Peer::new(
                "CPython",
                2.0,
                python(
                    "def fib(n):\n if n < 2: return n\n return fib(n - 1) + fib(n - 2)",
                    "fib(30)",
                    &[],
                ),
            ),
            lua(
                None,
                "local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end print(fib(30))",
            ),
        ],
    );
    race(
        "ten million turns of arithmetic",
        process(script(
            "let total = 0; for i in 1..10000000 { $total = $total + $i * $i % 7 }; print $total",
        )),
        vec![
            Peer::new("CPython", 2.0, python(PYTHON_LOOP, "loop()", &[])),
            lua(
                None,
                "local total = 0 for i = 1, 10000000 do total = total + i * i % 7 end print(total)",
            ),
        ],
    );
    race(
        "`lines 4`",
        process(script(LINES)),
        vec![Peer::new("python-chess", 20.0, python(PYTHON_LINES, "lines(4)", &[]))],
    );

    println!();
    heading(&["Job", "Memory for 100,000 turns", "For 1,000,000", "Target"]);
    let [few, many] = [100_000, 1_000_000].map(|turns| {
        race::peak_megabytes(script(&format!("for i in 1..{turns} {{ aside {{ play e4 }} }}")))
    });
    let is_flat = few.zip(many).is_none_or(|(few, many)| many < few + 1.0);
    row(&[
        "`aside { play e4 }`",
        &race::megabytes(few),
        &race::megabytes(many),
        &verdict("flat", is_flat),
    ]);
}
