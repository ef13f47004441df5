//! `chs drill` at a terminal, over days that pass by ageing its file.

use std::fs;

use crate::harness::Folder;
use crate::terminal::Terminal;

const PROGRESS: &str = ".local/state/chs/drill.tsv";
const REPERTOIRE: &str =
    "1. e4 e5 (1... c5 2. Nf3 {The open way.} (2. Qh5? Nf6)) 2. Nf3 Nc6 3. Bb5 *";

struct Learner(Terminal);

impl Learner {
    fn opens(folder: &Folder, file: &str, agenda: &str) -> Learner {
        let mut terminal = Terminal::sized(folder.command(["drill", file]), 100, 200);
        terminal.wait_for(agenda);
        Learner(terminal)
    }

    /// Waits until the latest question follows these moves, and answers it.
    fn after(&mut self, moves: &str, answer: &str) -> &mut Learner {
        self.0.wait_until(moves, |terminal| {
            let text = terminal.text();
            let question = text.lines().rfind(|line| line.ends_with(" to move."));
            terminal.line().trim() == "move>"
                && question.and_then(|line| line.rsplitn(4, ' ').nth(3)).unwrap_or("") == moves
        });
        self.0.press(format!("{answer}\r"));
        self
    }

    fn hears(&mut self, text: &str) -> &mut Learner {
        self.0.wait_for(text);
        self
    }

    fn goes_on(&mut self) -> &mut Learner {
        self.0
            .wait_until("a pause", |terminal| terminal.line().starts_with("Press Enter"))
            .press("\r");
        self
    }

    fn leaves(&mut self, last_words: &str) {
        assert_eq!(self.hears(last_words).0.finish(), Some(0));
    }
}

fn days_pass(folder: &Folder, days: u64) {
    let aged = |line: &str| match line.rsplit_once('\t') {
        Some((rest, time)) => format!("{rest}\t{}\n", time.parse::<u64>().unwrap() - days * 86_400),
        None => format!("{line}\n"),
    };
    fs::write(folder.path(PROGRESS), String::from_iter(folder.read(PROGRESS).lines().map(aged)))
        .unwrap();
}

const OPEN: &str = "1. e4 e5";
const SPANISH: &str = "1. e4 e5 2. Nf3 Nc6";
const SICILIAN: &str = "1. e4 c5";

#[test]
fn misses_come_back_first_and_known_lines_rest() {
    let folder = Folder::new().with("a.pgn", REPERTOIRE);
    Learner::opens(&folder, "a.pgn", "4 positions: 0 missed, 0 due, 4 new, 0 resting.")
        .after("", "e4")
        .after(OPEN, "Nf3")
        .after(SPANISH, "give up")
        .goes_on()
        .after(SICILIAN, "Nf3")
        .hears("The open way.")
        .goes_on()
        .after(SPANISH, "Bb5")
        .leaves("You knew 3 of 4.");
    days_pass(&folder, 1);
    Learner::opens(&folder, "a.pgn", "1 missed, 3 due, 0 new, 0 resting")
        .after(SPANISH, "Bb5")
        .after("", "e4")
        .after(OPEN, "Nf3")
        .after(SICILIAN, "Nf3")
        .goes_on()
        .leaves("Come back tomorrow.");
    Learner::opens(&folder, "a.pgn", "0 missed, 0 due, 0 new, 4 resting").leaves("tomorrow");
    days_pass(&folder, 1);
    Learner::opens(&folder, "a.pgn", "0 missed, 1 due, 0 new, 3 resting")
        .after(SPANISH, "Bb5")
        .leaves("Come back in 2 days.");
    days_pass(&folder, 2);
    Learner::opens(&folder, "a.pgn", "3 due")
        .after("", "e4")
        .after(OPEN, "quit")
        .leaves("Next time: 2 positions.");
}

fn piped(folder: &Folder, arguments: &[&str], answers: &str) -> String {
    folder.pipe(["drill"].iter().chain(arguments), answers).ok()
}

#[test]
fn progress_survives_edits_and_transpositions() {
    let folder = Folder::new()
        .with("a.pgn", "1. d4 Nf6 2. c4 e6 3. Nc3 *")
        .with("b.pgn", "1. c4 e6 2. d4 Nf6 3. Nc3 Bb4 4. e3 *");
    assert!(piped(&folder, &["a.pgn"], "d4\nc4\nNc3\n").contains("You knew 3 of 3."));
    // The first move is another, and so has to be learnt.
    assert!(piped(&folder, &["b.pgn"], "").contains("3 new, 1 resting"));
}

#[test]
fn a_wrong_try_is_a_miss_even_if_the_learner_then_leaves() {
    let folder = Folder::new().with("a.pgn", REPERTOIRE);
    assert!(piped(&folder, &["a.pgn"], "e4\nNf3\nBb5\nQh5\nquit\n").contains("Nf6"));
    assert!(piped(&folder, &["a.pgn"], "").contains("1 missed, 0 due, 0 new, 3 resting"));
}

#[test]
fn the_side_is_the_one_that_the_file_is_for() {
    let puzzles = "[FEN \"6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1\"]\n1. Ra8# *\n\n\
                   [FEN \"r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1\"]\n1... Ra1# *";
    let folder = Folder::new().with("a.pgn", "1. e4 (1. d4 Nf6) 1... c5 *").with("b.pgn", puzzles);
    assert!(piped(&folder, &["a.pgn"], "c5\nNf6\n").contains("You knew 2 of 2."));
    assert!(piped(&folder, &["a.pgn", "--as", "white"], "d4\n").contains("You knew 1 of 1."));
    assert!(piped(&folder, &["b.pgn"], "Rb8\nRa1\n").contains("You knew 2 of 2."));
    folder
        .with("c.pgn", "[Event \"?\"]\n\n*")
        .call(["drill", "c.pgn"])
        .fails_with(&["no moves to drill"]);
}

#[test]
fn two_drills_at_once_both_count() {
    let folder = Folder::new().with("a.pgn", "1. e4 *").with("b.pgn", "1. d4 *");
    let [mut one, mut other] =
        ["a.pgn", "b.pgn"].map(|file| Learner::opens(&folder, file, "1 new"));
    one.after("", "e4").leaves("1 of 1");
    other.after("", "d4").leaves("1 of 1");
    for file in ["a.pgn", "b.pgn"] {
        assert!(piped(&folder, &[file], "").contains("1 resting"));
    }
}

#[test]
fn progress_that_a_spreadsheet_has_saved_is_read() {
    let folder = Folder::new().with("a.pgn", REPERTOIRE);
    piped(&folder, &["a.pgn"], "e4\nNf3\n");
    let padded = folder.read(PROGRESS).replacen('\n', "\t\t\t\n\n", 1);
    let saved = format!("\u{feff}{}", padded.replace('\n', "\r\n"));
    let wide = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [saved.into_bytes(), wide, padded.replace('\n', "\r").into_bytes()] {
        fs::write(folder.path(PROGRESS), bytes).unwrap();
        assert!(folder.pipe(["drill", "a.pgn"], "quit\n").ok().contains("2 resting"));
    }
}

#[test]
fn damaged_progress_is_reported_and_kept() {
    let folder = Folder::new().with("a.pgn", REPERTOIRE);
    piped(&folder, &["a.pgn"], "e4\nNf3\n");
    let sound = folder.read(PROGRESS);
    let mut learner = Learner::opens(&folder, "a.pgn", "2 resting");
    for (text, cause) in [
        (sound.replace("version 1", "version 2"), "another version"),
        (sound.replace("\t1\t", "\tx\t"), "drill.tsv:2:1"),
        (sound[30..].to_owned(), "first line"),
        (sound.replace("end\n", ""), "cut short"),
    ] {
        fs::write(folder.path(PROGRESS), &text).unwrap();
        folder.pipe(["drill", "a.pgn"], "Bb5\n").fails_with(&[cause, "kept"]);
        assert_eq!(folder.read(PROGRESS), text);
    }
    assert_eq!(learner.after(SPANISH, "Bb5").hears("cut short").0.finish(), Some(1));
    assert_eq!(folder.read(PROGRESS), sound.replace("end\n", ""));
}

#[test]
fn a_slip_of_the_keys_is_no_miss_and_a_marked_blunder_is_no_answer() {
    let folder = Folder::new().with("a.pgn", "1. f3?? (1. e4) 1... e5 *");
    let streak = |answers| {
        let said = piped(&folder, &["a.pgn", "--as", "white"], answers);
        let kept = folder.read(PROGRESS);
        days_pass(&folder, 400);
        (said, kept.lines().nth(1).unwrap().split('\t').nth(2).unwrap().to_owned())
    };
    assert_eq!(streak("e4\n").1, "1");
    assert_eq!(streak("e5\ne4\n").1, "2");
    let (said, after_blunder) = streak("f3\nquit\n");
    assert!(after_blunder == "0" && !said.contains("Right"), "{said}");
}
