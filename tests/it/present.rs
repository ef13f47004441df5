//! `chs present` at a pseudo-terminal.

use rustix::process::Signal;

use crate::harness::{Folder, shared};
use crate::lesson::{SHORT, hostile};
use crate::terminal::{CTRL_C, CTRL_D, RIGHT, Terminal, UP};

const LEFT: &str = "\x1b[D";
const DOWN: &str = "\x1b[B";
const END: &str = "\x1b[F";

/// In letters and without colour, so that the board can be read off the screen.
fn present(folder: &Folder, file: &str) -> Terminal {
    let mut terminal =
        Terminal::sized(folder.command(["--color", "never", "present", file]), 100, 14);
    terminal.wait_for("q quit");
    terminal
}

fn short() -> (Folder, Terminal) {
    let folder = Folder::new().with("short.chs", SHORT);
    let terminal = present(&folder, "short.chs");
    (folder, terminal)
}

#[track_caller]
fn assert_restored(terminal: &Terminal) {
    let screen = terminal.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && terminal.is_cooked());
}

#[test]
fn steps_through_moves_and_variations() {
    let (_folder, mut terminal) = short();
    terminal.wait_for("Watch closely.").press(RIGHT).wait_for("[2] 1... c5");
    terminal.press("2").wait_for("Sharp.").wait_for("5  . . p . . . . .");
    terminal.press(RIGHT).wait_for("The variation ends here.").press(RIGHT).wait_for("[1] 1... e5");
    terminal.press(RIGHT).wait_for("Solid.").press(RIGHT).wait_for("The knight attacks e5.");
    terminal.press("f").wait_for("h g f e d c b a").press(LEFT).wait_for("Solid.");
    assert_eq!(terminal.press("q").finish(), Some(0));
    assert_restored(&terminal);
}

#[test]
fn a_quiz_is_answered_wrongly_and_then_rightly() {
    let (_folder, mut terminal) = short();
    terminal.press(DOWN).wait_for("White to move. Win the rook.");
    assert!(!terminal.text().contains("Nc7"));
    terminal.press("Nf6\r").wait_for("Check, and nothing more.");
    terminal.press("f4\r").wait_for("f4 is illegal").wait_for("a b c d e f g h");
    terminal.press("?").wait_for("Give check.").press("\rNc7\r").wait_for("Black replies");
    terminal.press("Nxa8\r").wait_for("Solved!").press(RIGHT).wait_for("How many squares?");
    terminal.press("25\r").wait_for("Right!").press(RIGHT).wait_for("The end.");
    assert_eq!(terminal.press("q").finish(), Some(0));
    assert!(terminal.text().contains("You solved 2 of 2, 1 at the first try."));
}

#[test]
fn at_a_question_q_begins_an_answer_and_quits_only_alone() {
    let (_folder, mut terminal) = short();
    terminal.press(DOWN).wait_for("q Enter quit").press("qh5\r").wait_for("White has no queen");
    assert_eq!(terminal.press("q\r").finish(), Some(0));
    assert_restored(&terminal);
}

#[test]
fn a_dumb_terminal_gets_the_slides_in_turn_and_can_leave_a_quiz() {
    let folder = Folder::new().with("short.chs", SHORT);
    let mut command = folder.command(["present", "short.chs"]);
    command.env("TERM", "dumb");
    let mut terminal = Terminal::open(command);
    terminal.wait_after("go on. ").press("skip\r\r").wait_for("The knight attacks e5.");
    assert_eq!(terminal.wait_after("move> ").press("quit\r").finish(), Some(0));
    assert!(!terminal.written().contains('\x1b') && !terminal.text().contains("Nxa8"));
}

#[test]
fn going_forward_reveals_a_solution() {
    let (_folder, mut terminal) = short();
    terminal.press(DOWN).press(RIGHT).wait_for("A fork!").press(LEFT).wait_for("Enter answer");
    terminal.press(UP).wait_for("The knight attacks e5.");
}

#[test]
fn a_what_if_changes_nothing() {
    let (_folder, mut terminal) = short();
    terminal.press(RIGHT).wait_for("[2]").press(":").wait_after("1. black> ");
    assert!(!terminal.screen().alternate_screen());
    terminal.press("d5 exd5\r").wait_after("2. black> ").press(CTRL_D);
    terminal.wait_for("[2] 1... c5").wait_for("4  . . . . P . . .");
    terminal.press(":").wait_after("1. black> ").press("quit\r").wait_for("q quit");
}

#[test]
fn the_board_grows_with_the_window_and_survives_any_size() {
    let (_folder, mut terminal) = short();
    let height = |terminal: &Terminal| {
        let row =
            |rank| terminal.text().lines().position(|line| line.trim_start().starts_with(rank));
        row("1 ").zip(row("8 ")).map_or(0, |(bottom, top)| bottom.saturating_sub(top))
    };
    assert_eq!(height(&terminal), 7);
    terminal.resize(200, 60);
    terminal.wait_until("the board grew", |terminal| height(terminal) >= 40);
    for (columns, rows) in [(2, 2), (20, 5), (40, 40), (300, 3)] {
        terminal.resize(columns, rows);
        terminal.press("ff");
    }
    terminal.resize(100, 14);
    terminal.press(END).wait_for("The knight attacks e5.");
}

#[test]
fn long_text_scrolls_and_pause_waits() {
    let script = "say 'First.'; pause; say 'Second.'; for n in 1..15 { print \"line $n\" }; show";
    let folder = Folder::new().with("long.chs", script);
    let mut terminal = present(&folder, "long.chs");
    assert!(!terminal.text().contains("Second."));
    terminal.press(" ").wait_for("more text").press(" ").wait_for("line 15");
}

#[test]
fn the_terminal_is_restored_however_it_ends() {
    let (_folder, mut terminal) = short();
    assert_eq!(terminal.press(CTRL_C).finish(), Some(130));
    assert_restored(&terminal);
    for (signal, keys, shown) in [
        (Signal::TERM, "", "q quit"),
        (Signal::HUP, "", "q quit"),
        (Signal::INT, "", "q quit"),
        (Signal::TERM, ":", "1. white>"),
    ] {
        let (_folder, mut terminal) = short();
        terminal.press(keys).wait_for(shown).signal(signal);
        assert_ne!(terminal.finish(), Some(0));
        assert_restored(&terminal);
    }
}

#[test]
fn a_faulty_lesson_never_takes_the_screen() {
    let folder = Folder::new().with("bad.chs", "show\nprint input");
    let mut terminal = Terminal::open(folder.command(["present", "bad.chs"]));
    assert_eq!(terminal.wait_for("bad.chs:2:").finish(), Some(1));
    assert!(!terminal.written().contains("\x1b[?1049h"));
}

#[test]
fn escape_codes_stay_text() {
    let folder = Folder::new().with("hostile.chs", hostile());
    let mut terminal = present(&folder, "hostile.chs");
    assert_eq!(terminal.press(RIGHT.repeat(20)).wait_for("The end.").press("q").finish(), Some(0));
    assert!(terminal.written().contains("␛]0;") && !terminal.written().contains("\x1b]"));
}

#[test]
#[ignore = "needs ../shared"]
fn annotated_games_present() {
    for file in std::fs::read_dir(shared("games/annotated")).unwrap() {
        let folder = Folder::new();
        let mut terminal = present(&folder, file.unwrap().path().to_str().unwrap());
        let keys = [RIGHT, RIGHT, "2", END, RIGHT, LEFT, DOWN].concat().repeat(30);
        assert_eq!(terminal.press(keys).press("q").finish(), Some(0));
    }
}

const FORK: &str = "setup r3k3/p1P5/8/3N4/8/8/8/4K2R w K\n\
                    quiz 'Go.' Nf6+ (Nb6? axb6) (O-O) (c8=N) Kf7 Ng4";

fn fork() -> (Folder, Terminal) {
    let folder = Folder::new().with("fork.chs", FORK);
    let mut terminal =
        Terminal::sized(folder.command(["--color", "never", "present", "fork.chs"]), 100, 14);
    terminal.wait_for("? hint");
    (folder, terminal)
}

/// The left button goes down on one square of a board in letters, and comes up on another.
fn drag(from: &str, to: &str) -> String {
    let cell = |square: &str| {
        let [file, rank] = square.as_bytes().try_into().unwrap();
        format!("\x1b[<0;{};{}", 5 + 2 * (file - b'a'), 2 + (b'8' - rank))
    };
    format!("{}M{}m", cell(from), cell(to))
}

fn click(square: &str) -> String {
    drag(square, square)
}

#[test]
fn a_refutation_is_played_and_a_right_move_is_seen_before_its_reply() {
    let (_folder, mut terminal) = fork();
    terminal.press("Nb6\r").wait_for("6  . p .").wait_for("5  . . . N");
    terminal.press("Nf6\r").wait_for("replies");
    assert!(terminal.has_shown(&["6  . N .", "6  . p .", "Right!", "7  p . P . . k"]));
}

#[test]
fn moves_are_made_by_clicking_or_dragging() {
    let (_folder, mut terminal) = fork();
    terminal
        .press(click("d5"))
        .wait_for("6  . * . . . * . .")
        .press(click("f6"))
        .wait_for("replies");
    terminal.press(drag("f6", "g4")).wait_for("Solved!");

    let (_folder, mut terminal) = fork();
    terminal.press(click("e1") + &click("h1")).wait_for("1  . . . . . R K .").wait_for("Solved!");

    let (_folder, mut terminal) = fork();
    let text = terminal.press(drag("c7", "c8")).wait_for("[n] Knight").text();
    let row = text.lines().position(|line| line.contains("[n] Knight")).unwrap();
    terminal.press(format!("\x1b[<0;30;{}M", row + 1)).wait_for("8  r . N . k");
    assert_eq!(terminal.wait_for("Solved!").press("q").finish(), Some(0));
    assert_eq!(terminal.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

#[test]
fn a_move_by_mouse_enters_its_variation() {
    let (_folder, mut terminal) = short();
    terminal.press(drag("d2", "d4")).wait_for("no such move").press(drag("e2", "e4"));
    terminal.wait_for("[2]").press(drag("c7", "c5")).wait_for("Sharp.");
}

#[test]
fn a_title_slide_is_centred_under_a_row_of_men() {
    let folder =
        Folder::new().with("a.chs", "title 'Forks'; say 'Two at once.'; title 'One'; show");
    let mut terminal = Terminal::sized(folder.command(["present", "a.chs"]), 80, 24);
    let text = terminal.wait_for("q quit").text();
    let (above, _) = text.split_once(&format!("\n{:37}Forks\n", "")).expect(&text);
    assert!(above.contains('▄'), "{text}");
}

#[test]
fn an_arrow_hides_no_man_and_white_men_have_an_outline() {
    let pixels = |script: &str, colour: u8| {
        let folder = Folder::new().with("a.chs", script);
        let mut terminal = Terminal::sized(folder.command(["present", "a.chs"]), 120, 40);
        let (screen, colour) = (terminal.wait_for("q quit").screen(), vt100::Color::Idx(colour));
        let cells = (1..37).flat_map(|row| (4..76).filter_map(move |at| screen.cell(row, at)));
        let lower =
            |own: &vt100::Cell| if own.contents() == "▄" { own.fgcolor() } else { own.bgcolor() };
        cells.flat_map(|own| [own.bgcolor(), lower(own)]).filter(|&own| own == colour).count()
    };
    let (black, charcoal) = (16, 236);
    let bare = "clear; put white Qf3; put black Nf7; show";
    assert_eq!(pixels(&bare.replace("show", "arrow f3 f7; show"), black), pixels(bare, black));
    assert!(pixels(bare, black) > 20 && pixels(bare, charcoal) > 20);
}
