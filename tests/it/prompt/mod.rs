//! The prompt, at a pseudo-terminal.

mod kept;

use std::process::Command;

use crate::harness::Folder;
use crate::terminal::{CTRL_C, CTRL_D, RIGHT, Terminal};

const HISTORY: &str = ".local/state/chs/history";

fn chs(folder: &Folder) -> Command {
    folder.command([""; 0])
}

fn opened(command: Command) -> Terminal {
    let mut terminal = Terminal::open(command);
    terminal.wait_after("> ");
    terminal
}

impl Terminal {
    /// Presses `keys` and Enter, and gives all that is written until the next prompt.
    #[track_caller]
    pub fn enter(&mut self, keys: &str) -> String {
        // rustyline asks for pastes to be marked each time that it starts to read.
        const READS: &str = "\x1b[?2004h";
        let start = self.written().len();
        self.press(keys).press("\r").wait_until("the next prompt came", |terminal| {
            let new = &terminal.written()[start..];
            new.rsplit_once(READS).is_some_and(|(_, prompt)| prompt.contains('>'))
                && terminal.line().ends_with("> ")
        });
        self.written()[start..].to_owned()
    }

    #[track_caller]
    fn boards_after(&mut self, entry: &str) -> usize {
        let mut screen = vt100::Parser::new(200.try_into().unwrap(), 100.try_into().unwrap(), 0);
        screen.process(self.enter(entry).as_bytes());
        screen.screen().contents().replace(' ', "").matches("abcdefgh").count()
    }

    fn colour_at(&self, column: u16) -> vt100::Color {
        self.screen().cell(self.screen().cursor_position().0, column).unwrap().fgcolor()
    }
}

#[test]
fn a_first_session() {
    let folder = Folder::new();
    let mut terminal = opened(chs(&folder));
    assert!(terminal.text().contains("take a lesson") && terminal.line() == "1. white> ");
    assert!(terminal.text().replace(' ', "").contains("abcdefgh"));
    terminal.enter("e4");
    assert_eq!(terminal.line(), "1. black> ");
    assert!(terminal.enter("reach b 10").contains("possible locations: 221"));
    terminal.enter("f6 d4 g5 Qh5");
    assert_eq!(terminal.line(), "3. checkmate> ");
    assert_eq!(terminal.press(CTRL_D).finish(), Some(0));
}

#[test]
fn an_error_leaves_the_session_and_quit_ends_it() {
    let folder = Folder::new();
    let mut terminal = opened(chs(&folder));
    terminal.enter("let n = 41; def more(n) { return $n + 1 }");
    assert!(terminal.enter("shwo").contains("did you mean `show`"));
    assert!(terminal.enter("print more $n").contains("42"));
    assert_eq!(terminal.press("quit 3\r").finish(), Some(3));
}

#[test]
fn the_board_is_redrawn_once_when_it_changes() {
    let folder = Folder::new();
    let mut terminal = opened(chs(&folder));
    for (entry, boards) in [
        ("e4", 1),
        ("score", 0),
        ("e5; show", 1),
        ("show; Nf3", 2),
        ("Nc6; show plain", 0),
        ("Bb5; undo", 0),
        ("Ke3", 0),
        ("Bb5; print 1 / 0", 1),
        ("arrow a7 a6", 1),
        ("set autoshow off; a6", 0),
    ] {
        assert_eq!(terminal.boards_after(entry), boards, "after `{entry}`");
    }
}

#[test]
fn clear_mentions_undo_and_the_key_for_the_screen() {
    let folder = Folder::new();
    let mut terminal = opened(chs(&folder));
    let said = terminal.enter("clear");
    assert!(said.contains("`undo`") && said.contains("Ctrl-L"));
    terminal.press("\x0c").wait_until("the screen was clear", |t| t.text().trim() == "1. white>");
}

#[test]
fn tab_completes_and_lists() {
    let folder = Folder::new().with("my games/a b.pgn", "1. d4 *");
    let mut terminal = opened(chs(&folder));
    terminal.press("e4 e5 N\t").wait_for("Na3  Nc3  Ne2  Nf3  Nh3");
    terminal.press("f\t").wait_after("e4 e5 Nf3 ").enter("");
    terminal.enter("let total = 1; def lines { }");
    terminal.press("lin\t; print $to\t").wait_after("lines ; print $total").enter("");
    terminal.press("load m\t\t").wait_after("load \"my games/a b.pgn\" ").enter("");
    assert_eq!(terminal.line(), "1. black> ");
}

#[test]
fn input_is_coloured_and_hinted_as_it_is_typed() {
    let folder = Folder::new();
    let mut terminal = opened(chs(&folder));
    terminal.press("e5; distance ").wait_for("e5; distance PIECE X Y");
    let (red, cyan) = (vt100::Color::Idx(1), vt100::Color::Idx(6));
    assert_eq!((terminal.colour_at(10), terminal.colour_at(14)), (red, cyan));
    terminal.enter("\x15set letters de");
    terminal.press("Sf3; Sf3; distance ").wait_for("distance PIECE X Y");
    terminal.wait_until("only the second was red", |t| {
        t.colour_at(15) == red && t.colour_at(10) != red
    });
    terminal.enter("\x15reach knight 3");
    terminal
        .press("rea")
        .wait_until("the hint came", |t| t.text().matches("> reach k").count() == 2);
    assert!(terminal.enter(RIGHT).contains("possible locations: 109"));
}

#[test]
fn an_open_bracket_or_pipe_continues_on_the_next_line() {
    let folder = Folder::new();
    let mut terminal = opened(chs(&folder));
    terminal.press("for n in 6..6 {\r").wait_for("`{` is open");
    assert!(terminal.enter("print $n * 111\r}").contains("666"));
    assert!(terminal.enter("1..100 |\rsum").contains("5050"));
    assert!(terminal.enter("print \"(\", 7 * 111 # {").contains("( 777"));
    assert!(terminal.enter("say it's mate").contains("error"));
}

#[test]
fn a_continuation_line_is_indented_and_assisted() {
    let folder = Folder::new();
    let mut terminal = opened(chs(&folder));
    terminal.press("for total in 7..7 {\r").wait_after("      ...   ");
    terminal.press("if true {\r").wait_after("      ...     ").press("print 111 * $to\t");
    terminal.wait_after("$total").press("\r}").wait_after("      ...   }");
    assert!(terminal.enter("\r}").contains("777") && terminal.text().contains("      ... }\n"));
    terminal.enter("if true { let text = \"a\rb\"; assert $text == \"a\\nb\"; e4 }");
    assert_eq!(terminal.line(), "1. black> ");
}

#[test]
fn the_start_up_file_is_for_the_prompt_alone() {
    const START: &str = ".config/chs/start.chs";
    let folder = Folder::new().with(START, "def thrice(n) { return 3 * $n }\nset autoshow off");
    let mut terminal = opened(chs(&folder));
    assert!(!terminal.text().replace(' ', "").contains("abcdefgh"));
    assert!(terminal.enter("thrice 111").contains("333"));
    assert_eq!(Terminal::open(folder.command(["-e", "thrice 1"])).finish(), Some(1));
    folder.pipe([""; 0], "thrice 1").fails_with(&["no command `thrice`"]);

    let folder = folder.with(START, "shwo");
    assert!(opened(chs(&folder)).written().contains("start.chs:1:1"));
}

#[test]
fn the_last_result_and_ones_own_names_can_be_looked_at() {
    let folder = Folder::new();
    let mut terminal = opened(chs(&folder));
    terminal.enter("moves | count");
    terminal.enter("let all = 1..10^30; 1 / 0");
    assert!(terminal.enter("$_ * 111").contains("2220"));
    terminal.paste("# Makes it\n# larger.\ndef grow(n, by) { }").enter("");
    terminal.enter("vars");
    let text = terminal.text();
    terminal.enter("help GROW");
    assert!(terminal.text().contains("grow(n, by)\n  Makes it\n  larger.\n"));
    let rows =
        Vec::from_iter(text.lines().map(|row| Vec::from_iter(row.split_whitespace().take(3))));
    assert!(rows.contains(&vec!["$_", "number", "2220"]), "{text}");
    assert!(rows.contains(&vec!["grow", "function", "grow(n,"]), "{text}");
    assert!(text.contains("$all") && !text.contains("$args"), "{text}");
}

#[test]
fn a_comment_that_is_entered_before_a_function_describes_it() {
    let mut terminal = opened(chs(&Folder::new()));
    for entry in ["# Forgotten", "e4", "# Doubles it", "def twice(n) { return 2 * $n }"] {
        terminal.enter(entry);
    }
    let page = terminal.enter("help twice");
    assert!(page.contains("Doubles it") && !page.contains("Forgotten"), "{page}");
}

#[test]
fn stepping_through_a_game_shows_its_comments() {
    let folder = Folder::new().with("a.pgn", "1. e4 {[%eval 0.2] *Best* \x1b[2J} e5 2. Ke2? d5 *");
    let mut terminal = opened(chs(&folder));
    terminal.enter("set letters de; load a.pgn; goto start");
    assert!(terminal.enter("next").contains("1. e4 *Best* ␛[2J"));
    assert!(
        !terminal.enter("flip").contains("Best") && !terminal.enter("next").contains("1... e5")
    );
    assert!(terminal.enter("next").contains("2. Ke2?"));
    terminal.enter("set depth 1");
    assert!(terminal.enter("review").contains("`goto start; outline`"));
}

#[test]
fn a_paste_is_one_program() {
    let folder = Folder::new();
    let mut terminal = opened(chs(&folder));
    terminal.paste("e4\nshwo\n").enter("");
    assert_eq!(terminal.line(), "1. white> ");
    terminal.paste("[Event \"Club\"]\n[White \"A\"]\n\n1. e4 {Best\nby test.} e5\n2. Nf3 *\n");
    assert_eq!(terminal.boards_after(""), 1);
    assert_eq!(terminal.line(), "2. black> ");
    assert!(terminal.paste("1..100\n\t| sum").enter("").contains("5050"));
}

#[test]
fn lines_typed_ahead_are_all_run() {
    let folder = Folder::new();
    opened(chs(&folder)).press("e4\re5\rNf3\rhistory\r").wait_for("1. e4 e5 2. Nf3");
}

#[test]
fn a_very_long_game_can_be_pasted_and_played_on() {
    let folder = Folder::new();
    let mut terminal = opened(chs(&folder));
    terminal.paste(&"Nf3 Nf6 Ng1 Ng8 ".repeat(2_500)).press("Nc\t\r").wait_after("5001. black> ");
    terminal.press("nf\t").wait_after("> Nf6 ");
    assert!(!folder.read(HISTORY).contains("Ng1"));
}

#[test]
fn ctrl_c_drops_a_line_or_stops_a_statement() {
    let folder = Folder::new();
    let mut terminal = opened(chs(&folder));
    terminal.press("e4 (").wait_after("e4 (").press(CTRL_C).wait_after("white> ");
    terminal.press(CTRL_C).wait_for("Ctrl-D or `quit`").wait_after("white> ");
    terminal.press("d4; let n = 5; print 111 * 2; while true { }\r").wait_for("222");
    terminal.press(CTRL_C).wait_for("interrupted").wait_after("1. black> ");
    assert!(terminal.enter("print $n * 111").contains("555"));
}

#[test]
fn a_file_is_opened_at_the_prompt() {
    let folder = Folder::new().with("a.pgn", "1. e4 e5 2. Nf3 *");
    let terminal = opened(folder.command(["a.pgn"]));
    assert!(terminal.text().replace(' ', "").contains("abcdefgh"));
    assert_eq!(terminal.line(), "2. black> ");
    assert_eq!(Terminal::open(folder.command(["missing.pgn"])).finish(), Some(1));
}

#[test]
fn the_prompt_opens_after_a_script_even_one_that_fails() {
    let folder = Folder::new().with("a.chs", "let n = 4; e4\nprint 1 / 0");
    let mut terminal = opened(folder.command(["-i", "a.chs"]));
    assert!(terminal.text().contains("a.chs:2:") && terminal.line() == "1. black> ");
    assert!(terminal.enter("print $n * 111").contains("444"));
    assert_eq!(Terminal::open(folder.command(["-i", "-e", "quit 4"])).finish(), Some(4));
}

#[test]
fn setup_takes_rows_that_are_typed_or_pasted() {
    let folder = Folder::new();
    let mut terminal = opened(chs(&folder));
    terminal.press("setup\r").wait_after("8th row of the chessboard: ").press("---k\r");
    terminal.wait_for("error").wait_after("8th row of the chessboard: ").press("---k----\r-\r");
    terminal
        .wait_after("6th row of the chessboard: ")
        .paste("-\n-\n-\n-\n-\n---K---R\n")
        .press("\r");
    assert!(terminal.wait_after("white> ").enter("material").contains("KRvK"));
}

#[test]
fn a_dumb_terminal_gets_no_escape_codes() {
    let folder = Folder::new();
    let mut command = chs(&folder);
    command.env("TERM", "dumb");
    let mut terminal = opened(command);
    terminal.press("e4 (\rd4)\r").wait_after("1. black> ");
    terminal.press(b"\xe9\r").wait_for("not UTF-8").wait_after("1. black> ");
    assert_eq!(terminal.press(CTRL_D).finish(), Some(0));
    assert!(!terminal.written().contains('\x1b'));
}

#[test]
fn no_color_leaves_editing_but_no_colour_or_hint() {
    let folder = Folder::new();
    let mut command = chs(&folder);
    command.env("NO_COLOR", "1");
    let mut terminal = opened(command);
    terminal.enter("e4; shwo");
    terminal.enter("e4");
    terminal.press("dist\t").wait_after("distance ");
    let is_colour =
        |code: &str| code.trim_start_matches(|c| "0123456789;".contains(c)).starts_with('m');
    assert!(!terminal.written().split("\x1b[").any(is_colour));
    assert!(!terminal.text().contains("PIECE"));
}

#[test]
fn a_tiny_window_is_no_harm() {
    let folder = Folder::new();
    let mut terminal = Terminal::sized(chs(&folder), 7, 3);
    terminal.wait_after("e> ").press("e4; help; show reach n 3\r").wait_after("k> ");
    terminal.resize(40, 10);
    assert_eq!(terminal.press("e5\rquit 5\r").finish(), Some(5));
}
