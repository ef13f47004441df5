//! The three classic exercises, to the byte.

use proptest::prelude::*;

use crate::harness::{Folder, Ran, run, seeded};

const START: &str =
    "RNBQKBNR\nPPPPPPPP\n........\n........\n........\n........\npppppppp\nrnbqkbnr\n";
const ROWS: [&str; 8] = [
    "rnbqkbnr", "pppppppp", "--------", "--------", "--------", "--------", "PPPPPPPP", "RNBQKBNR",
];
const TIE: &str = "White has a score of 40 and Black has a score of 40, so this game is a tie\n";
const PIECE: &str = "Enter piece type (k, b, p): ";
const MOVES: &str = "Enter number of moves: ";

fn exercise(name: &str, input: impl AsRef<[u8]>) -> Ran {
    Folder::new().pipe([name], input)
}

fn clean(out: impl Into<String>) -> Ran {
    Ran { out: out.into(), err: String::new(), status: Some(0) }
}

fn questions() -> [String; 8] {
    ["8th", "7th", "6th", "5th", "4th", "3rd", "2nd", "1st"]
        .map(|row| format!("Please type 8 characters for the {row} row of the chessboard: "))
}

#[test]
fn replay_prints_only_the_final_board() {
    assert_eq!(exercise("replay", "0"), clean(START));
    let board = "RNBQKBNR\nPP.P.PPP\n........\n..P.....\n........\n........\npppppp.p\nrnbqkbnr\n";
    for input in [
        "3\nc2-c4\ne2-e2\nd4-g7\n",
        "  3 c2-c4\te2-e2\r\n\r\nD4-G7",
        "\u{feff}3 c2-c4 e2-e2 d4-g7 and more",
    ] {
        assert_eq!(exercise("replay", input), clean(board), "{input:?}");
    }
}

#[test]
fn replay_names_the_move_at_fault() {
    for (input, cause) in [
        ("2 e2-e4 e7e5", "move 2 is `e7e5`"),
        ("1 i2-i4", "move 1 is `i2-i4`"),
        ("1 e2-e44", "move 1 is"),
        ("3 e2-e4 e7-e5", "move 3 of 3 is missing"),
        ("999999999999 e2-e4", "move 2 of"),
        ("", "the number of moves"),
        ("-1", "the number of moves"),
        ("1.5 e2-e4", "the number of moves"),
        ("e2-e4", "the number of moves"),
    ] {
        let ran = exercise("replay", input);
        assert_eq!(ran.out, "");
        ran.fails_with(&[cause]);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn replay_and_hand_moves_agree_with_an_array(
        moves in prop::collection::vec((0..64usize, 0..64usize), 0..150),
    ) {
        let mut board = [['.'; 8]; 8];
        for (row, line) in board.iter_mut().zip(START.lines()) {
            row.iter_mut().zip(line.chars()).for_each(|(square, man)| *square = man);
        }
        let name = |square: usize| format!("{}{}", b"abcdefgh"[square % 8] as char, square / 8 + 1);
        let mut written = String::new();
        for &(from, to) in &moves {
            board[to / 8][to % 8] = board[from / 8][from % 8];
            board[from / 8][from % 8] = '.';
            written += &format!(" {}-{}", name(from), name(to));
        }
        let wanted = board.map(|row| String::from_iter(row) + "\n").concat();
        prop_assert_eq!(exercise("replay", format!("{}{written}", moves.len())), clean(&wanted));
        prop_assert_eq!(run(&format!("{written}; show plain")).out, wanted);
    }
}

#[test]
fn score_asks_eight_times_and_answers() {
    let asked = questions().concat();
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(exercise("score", ROWS.join(end)), clean(format!("{asked}{TIE}")));
    }
    let said = |rows: &str| exercise("score", rows).ok().replace(&asked, "");
    assert_eq!(
        said("QQQQQQQQ\n---\n- - -\n-----------\n-\n-\n-\nkrbnp---\n"),
        "White has a score of 80 and Black has a score of 12, so White is winning"
    );
    assert_eq!(
        said("-------p\n-\n-\n-\n-\n-\n-\nKK------\n"),
        "White has a score of 0 and Black has a score of 1, so Black is winning"
    );
}

#[test]
fn a_bad_row_is_fatal_in_a_pipe() {
    let ran = exercise("score", "rnbqkbnr\nppp\n-\n-\n-\n-\n-\n-\n-\n");
    assert_eq!(ran.out, questions()[..2].concat());
    ran.fails_with(&["7th row", "3"]);
    exercise("score", "rnbxkbnr\n").fails_with(&["8th row", "`x`"]);
    exercise("score", "rnbqkbnrr\n").fails_with(&["8th row", "9"]);
    exercise("score", ROWS[..7].join("\n")).fails_with(&["ended before the 1st row"]);
}

#[test]
fn score_reads_a_file_and_adds_to_it() {
    let board = ROWS.join("\n");
    let folder =
        Folder::new().with("a.txt", &board).with("a.pgn", "1. e4 *\n").with("b.txt", START);
    assert_eq!(folder.call(["score", "a.txt"]), clean(TIE));
    assert_eq!(folder.call(["score", "b.txt"]), clean(TIE));
    assert_eq!(folder.read("a.txt"), board);
    assert_eq!(folder.call(["score", "a.txt", "--append"]), clean(TIE));
    assert_eq!(folder.call(["score", "--append", "a.txt"]), clean(TIE));
    assert_eq!(folder.read("a.txt"), format!("{board}\n{TIE}{TIE}"));
    folder.call(["score", "a.pgn", "--append"]).fails_with(&["a.pgn"]);
    assert_eq!(folder.read("a.pgn"), "1. e4 *\n");
    folder.call(["score", "c.txt"]).fails_with(&["c.txt", "no such file"]);
    assert_eq!(folder.call(["score", "--append"]).status, Some(2));
}

#[test]
fn reach_asks_twice_and_answers() {
    for (input, count) in [
        ("k\n5\n", "121"),
        ("K 5", "121"),
        ("\n p \r\n\r\n20\r\n", "21"),
        ("b 0", "1"),
        ("b 1", "5"),
        ("B 2", "13"),
        ("k 100000000000000000000", "40000000000000000000400000000000000000001"),
    ] {
        let wanted = format!("{PIECE}{MOVES}possible locations: {count}\n");
        assert_eq!(exercise("reach", input), clean(wanted), "{input:?}");
    }
    let answer = "possible locations: 221\n";
    assert_eq!(Folder::new().call(["reach", "b", "10"]), clean(answer));
    assert_eq!(Folder::new().pipe(["reach", "B"], "10"), clean(format!("{MOVES}{answer}")));
}

#[test]
fn reach_refuses_what_is_no_piece_or_count() {
    for input in ["k -1", "k 2.5", "k many", "k"] {
        exercise("reach", input).fails_with(&["number of moves"]);
    }
    exercise("reach", "x 1").fails_with(&["`x`"]);
    exercise("reach", "").fails_with(&["ended before the piece"]);
    Folder::new().call(["reach", "k", "-1"]).fails_with(&["number of moves"]);
}

#[cfg(unix)]
mod at_a_terminal {
    use super::*;
    use crate::terminal::{CTRL_D, Terminal};

    #[test]
    fn replay_answers_as_soon_as_it_has_the_last_move() {
        let folder = Folder::new();
        let mut terminal = Terminal::open(folder.command(["replay"]));
        assert_eq!(terminal.press("1\re4-e5\r").finish(), Some(0));
        assert_eq!(terminal.written().replace('\r', ""), format!("1\ne4-e5\n{START}"));
    }

    #[test]
    fn score_writes_only_its_questions_and_answer() {
        let folder = Folder::new();
        let (mut terminal, mut wanted) = (Terminal::open(folder.command(["score"])), String::new());
        for (question, row) in questions().iter().zip(ROWS) {
            terminal.wait_after(question).press(format!("{row}\r"));
            wanted += &format!("{question}{row}\n");
        }
        assert_eq!(terminal.finish(), Some(0));
        assert_eq!(terminal.written().replace('\r', ""), wanted + TIE);
    }

    #[test]
    fn score_asks_again_for_a_bad_row_and_takes_a_paste() {
        let (folder, first) = (Folder::new(), &questions()[0]);
        let mut terminal = Terminal::open(folder.command(["score"]));
        terminal.wait_after(first).press("rnb\r").wait_for("error: the 8th row").wait_after(first);
        assert_eq!(terminal.press(ROWS.join("\r") + "\r").finish(), Some(0));
        assert!(terminal.written().replace('\r', "").ends_with(TIE));
    }

    #[test]
    fn reach_writes_only_its_questions_and_answer() {
        let folder = Folder::new();
        let mut terminal = Terminal::open(folder.command(["reach"]));
        assert_eq!(
            terminal.wait_after(PIECE).press("k\r").wait_after(MOVES).press("5\r").finish(),
            Some(0)
        );
        assert_eq!(
            terminal.written(),
            format!("{PIECE}k\r\n{MOVES}5\r\npossible locations: 121\r\n")
        );
        let mut terminal = Terminal::open(folder.command(["reach"]));
        assert_eq!(terminal.wait_after(PIECE).press(CTRL_D).finish(), Some(1));
    }
}
