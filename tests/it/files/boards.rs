//! Text boards in every form, and the score that is added to them.

use std::fs;

use chs::internals::notation::board::TextBoard;
use chs::internals::notation::{Format, fen};

use crate::harness::Folder;

const ROWS: [&str; 8] = [
    "r-bqk--r", "pppp-ppp", "--n--n--", "--b-p---", "--------", "-----N--", "PPPP-PPP", "RNBQK--R",
];
const POSITION: &str = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/8/5N2/PPPP1PPP/RNBQK2R w KQkq -";
const SENTENCE: &str = "White has a score of 36 and Black has a score of 40, so Black is winning";

/// The board, with each row written by `write` from its rank and its squares parted by `gap`.
fn board(gap: &str, write: impl Fn(usize, String) -> String) -> String {
    let spaced = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(gap);
    ROWS.iter().zip((1..=8).rev()).map(|(row, rank)| write(rank, spaced(row)) + "\n").collect()
}

fn plain() -> String {
    board("", |_, row| row)
}

fn upside_down(text: &str) -> String {
    Vec::from_iter(text.lines().rev()).join("\n")
}

fn read(text: &str) -> Result<String, String> {
    let read = TextBoard::parse(text).and_then(|board| board.position(None));
    read.map(|(position, _)| fen::write_without_counters(&position)).map_err(|e| e.message().into())
}

#[test]
fn every_form_gives_the_same_position() {
    let labelled = board(" ", |rank, row| format!("{rank} {}", row.replace('-', ".")));
    let grid =
        |rank, row: String| format!("{}+\n| {} | {rank}", "+---".repeat(8), row.replace('-', " "));
    let figurine =
        |c| "KQRBNPkqrbnp.".chars().zip("♔♕♖♗♘♙♚♛♜♝♞♟·".chars()).find(|pair| pair.0 == c);
    let (rule, short) = ("-".repeat(64), plain().replace("--------", "--"));
    let forms = [
        plain(),
        plain().replace('-', "."),
        upside_down(&plain().replace('-', ".")),
        plain().replace('\n', "\r\n\r\n"),
        plain().replace('\n', ""),
        plain().replace('\n', "/"),
        short.replace('\n', " "),
        short,
        format!("My board\n--------\n{}White to play\n{SENTENCE}", plain()),
        format!("After 1. e4 e5\n{rule}\n{}{rule}", plain()),
        format!("{0} Board {0}\n{1}", &rule[..29], plain()),
        format!("--------\n{}--------", plain()),
        format!("+--------+\n{}+--------+", board("", |_, row| format!("|{row}|"))),
        format!("```\n{}```", board("", |rank, row| format!("{rank}. {row}"))),
        format!("{labelled}  a b c d e f g h"),
        upside_down(&labelled),
        labelled.chars().map(|c| figurine(c).map_or(c, |pair| pair.1)).collect(),
        board(" | ", grid),
        board(" │ ", |_, row| format!("║ {} ║\n╟───┼───╢", row.replace('-', " "))),
        board(",", |rank, row| format!("{rank},{}", row.replace('-', ""))),
        format!("Title,,,,,,,\n,,,,,,,\n{}", board(",", |_, row| row)),
        board(",", |_, row| row + "\n,,,,,,,"),
        board(" | ", |_, row| format!("{rule}\n| {} |", row.replace('-', " "))),
        board("\t", |_, row| row.replace('-', "")),
        board("', '", |_, row| format!("{{'{row}'}},")),
        upside_down(&board(" ", |_, row| row.chars().rev().collect())) + "\nh g f e d c b a",
    ];
    for form in forms {
        assert_eq!(Format::of(form.as_bytes()), Some(Format::Board), "{form}");
        assert_eq!(read(&form).as_deref(), Ok(POSITION), "{form}");
    }
}

#[test]
fn a_slip_is_named_and_never_read_past() {
    let (plain, one_line) = (plain(), plain().replace('\n', ""));
    let slips = [
        (plain.replace("-N--", "-X--"), "`X` is neither a man nor an empty square"),
        (plain[1..].to_owned(), "this row has 7 squares, not 8"),
        (format!("{}--------", &plain[1..]), "this row has 7 squares, not 8"),
        (format!("Title\n--------\n{}", &plain[..67]), "this row has 4 squares, not 8"),
        (format!("{}\n{}", "-".repeat(20), &plain[9..]), "this board has 7 rows, not 8"),
        (plain.repeat(2), "this board has 16 rows, not 8"),
        (format!("{one_line}\n{one_line}"), "this board has 16 rows, not 8"),
        (one_line[1..].to_owned(), "this row has 7 squares, not 8"),
        (
            board("", |rank, row| format!("{} {row}", rank.max(2))),
            "the rank label 2 is out of order",
        ),
        ("Dear diary".to_owned(), "there is no board, FEN or game here"),
    ];
    for (text, cause) in slips {
        assert_eq!(read(&text), Err(cause.to_owned()), "{text}");
    }
}

#[test]
fn unspaced_dots_with_few_men_must_be_told_their_top() {
    let folder = Folder::new().with("b.txt", format!("K.......\n{}", "........\n".repeat(7)));
    folder.run("load b.txt").fails_with(&["either way up", "`top 8`", "`top 1`"]);
    assert_eq!(
        folder.run("load b.txt top 1; squares K; load b.txt top 8; squares K").ok(),
        "a1\na8"
    );
    assert!(folder.call(["score", "b.txt"]).ok().ends_with("a tie"));
}

#[test]
fn notes_say_what_was_assumed_or_passed_over() {
    let folder = Folder::new()
        .with("bare.txt", plain())
        .with("fen.txt", plain() + &POSITION.replace(" w KQkq", " b Kq"))
        .with("stale.txt", plain() + "8/8/8/8/8/8/8/8 b");
    assert!(folder.run("load bare.txt").err.contains("first row was read as rank 8"));
    let loaded = folder.run("load fen.txt; position");
    assert!(loaded.err.is_empty() && loaded.out.ends_with(" b Kq -\n"), "{loaded:?}");
    let loaded = folder.run("load stale.txt; turn");
    assert!(loaded.err.contains("it was not used") && loaded.out == "white\n", "{loaded:?}");
}

#[test]
fn score_append_adds_one_line_in_the_files_own_encoding_and_ending() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        for (ending, last) in [("\n", "\n"), ("\r\n", ""), ("\r", "\r")] {
            let text = format!("Échiquier\n{}", plain().trim_end()).replace('\n', ending);
            let folder = Folder::new().with("b.txt", encode(&(text.clone() + last)));
            assert_eq!(folder.run("load b.txt; score append; load b.txt; position").ok(), POSITION);
            let expected = encode(&format!("{text}{ending}{SENTENCE}{ending}"));
            assert_eq!(fs::read(folder.path("b.txt")).unwrap(), expected);
        }
    }
}

#[test]
fn score_append_names_a_position_that_is_not_the_files() {
    let folder = Folder::new().with("b.txt", plain());
    let printed = folder.run("load b.txt; a3; score append; fen; load b.txt; position").ok();
    let (scored, loaded) = printed.split_once('\n').unwrap();
    assert_eq!(folder.read("b.txt"), format!("{}{SENTENCE}, in the position {scored}\n", plain()));
    assert_eq!(loaded, POSITION);
}

#[test]
fn score_append_refuses_what_a_sentence_would_spoil() {
    let files = [
        ("a.pgn", ""),
        ("a.chs", "e4"),
        ("game.txt", "1. e4 e5"),
        ("fen.txt", POSITION),
        ("tool", "#!/bin/chs\nshow"),
    ];
    for (name, text) in files {
        let folder = Folder::new().with(name, text);
        folder.run(&format!("score append {name}")).fails_with(&["would spoil"]);
        assert_eq!(folder.read(name), text);
    }
    Folder::new().run("score append").fails_with(&["no board file has been loaded"]);
}

#[test]
fn a_caption_may_give_black_the_move() {
    for (caption, turn) in
        [("Black to move", " b "), ("Mate in 2. Hint: force black to play Kd8", " w ")]
    {
        assert_eq!(read(&(plain() + caption)), Ok(POSITION.replace(" w ", turn)));
    }
    assert_eq!(read(&format!("BLACK TO PLAY\n{}{POSITION}", plain())), Ok(POSITION.into()));
}

#[test]
fn a_fen_whose_ranks_are_parted_in_another_way_is_refused_and_not_passed_over() {
    for between in [" / ", "\\"] {
        let text = format!("{}\n{POSITION}\n", POSITION.replace('/', between));
        let ran = Folder::new().with("a.fen", text).call(["check", "a.fen"]);
        assert!(ran.status == Some(1) && ran.out.contains("a.fen:1:"), "{between}: {}", ran.out);
    }
}
