//! UCI, with engines that are small shell scripts, and with Stockfish.

use rustix::process::{Pid, Signal, kill_process};

use super::mock::{Mock, all_have_ended, ask, await_that, mock};
use crate::harness::Folder;
use crate::terminal::{CTRL_C, Terminal};

#[test]
fn one_engine_starts_on_first_use_and_ends_with_chs() {
    let folder = mock("echo bestmove g1f3 ponder g8f6");
    assert_eq!(ask(&folder, "ply").ok(), "0");
    assert!(!folder.path("started").exists());
    assert_eq!(
        ask(&folder, "set movetime 25; best; print best.from; play (best); ply").ok(),
        "Nf3\ng1\n1"
    );
    assert!(folder.read("heard").contains("position startpos\ngo movetime 25\n"));
    assert_eq!(folder.read("started").lines().count(), 1);
    assert!(all_have_ended(&folder));
}

#[test]
fn the_last_score_counts_and_is_given_for_white() {
    let folder = mock(
        "echo info score cp 10; printf 'info depth 2 score cp 35 pv e7e5\\r\\n'; \
         echo info string score cp 999; printf 'bestmove e7e5\\r\\n'",
    );
    assert_eq!(ask(&folder, "e4; eval").ok(), "-0.35");
    assert_eq!(ask(&mock("echo info score mate -2; echo bestmove e2e4"), "eval").ok(), "-100");
    ask(&mock("echo bestmove e2e4"), "eval").fails_with(&["engine"]);
}

#[test]
fn bounds_and_second_lines_are_not_the_score() {
    let folder = mock(
        "echo info depth 5 multipv 1 score cp 30 pv e2e4 e7e5; \
         echo info depth 5 multipv 2 score cp -80 pv g2g4; \
         echo info depth 6 multipv 1 score cp 500 lowerbound pv d2d4 d7d5; \
         echo info depth 6 multipv 2 score cp 25 pv e2e4; \
         echo info depth 6 score cp -500 upperbound nodes 9; echo bestmove e2e4",
    );
    assert_eq!(ask(&folder, "eval").ok(), "0.3");
    let rows =
        ask(&folder, "analyse | map [$it.move, $it.eval, $it.depth, $it.line] | join \"; \"");
    assert_eq!(rows.ok(), "[e4, 0.3, 5, [e4, e5]]; [g4, -0.8, 5, [g4]]");
    let only_a_bound = mock("echo info score cp 500 lowerbound; echo bestmove e2e4");
    ask(&only_a_bound, "eval").fails_with(&["no score"]);
}

#[test]
fn a_choice_that_is_newer_than_the_score_leads_the_lines() {
    let folder = mock(
        "echo info depth 5 score cp 30 pv e2e4 e7e5; \
         echo info depth 6 score cp 90 lowerbound pv d2d4 d7d5 d4d5; echo bestmove d2d4",
    );
    assert_eq!(ask(&folder, "print best, eval, (analyse 1)[0].line").ok(), "d4 0.3 [d4, d5]");
}

#[test]
fn an_engine_hears_of_a_new_game_and_its_moves_and_the_limit() {
    let folder = mock("echo bestmove a7a6");
    let castled = "e4 e5 Nf3 Nf6 Be2 Be7 O-O";
    ask(&folder, &format!("{castled}; set nodes 7; set depth 9; best; set nodes 50; best")).ok();
    let position = "position startpos moves e2e4 e7e5 g1f3 g8f6 f1e2 f8e7 e1g1";
    let heard = folder.read("heard");
    assert!(heard.starts_with("uci\nucinewgame\nisready\n"), "{heard}");
    let end =
        format!("{position}\ngo depth 9\nucinewgame\nisready\n{position}\ngo nodes 50\nquit\n");
    assert!(heard.ends_with(&end), "{heard}");
}

#[test]
fn moves_before_a_pass_or_an_edit_are_left_out_and_chess960_castles_onto_the_rook() {
    for (script, wanted) in [
        ("e4 -- d4", "/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2 moves d2d4\n"),
        ("e4; remove h7", "ppppppp1/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\ngo"),
        ("setup 4k3/p7/8/8/8/8/8/RK6 w A; O-O-O", "w A - 0 1 moves b1a1\n"),
    ] {
        let folder = mock("echo bestmove a7a6");
        ask(&folder, &format!("{script}; best")).ok();
        let heard = folder.read("heard");
        assert!(heard.contains(wanted), "{heard}");
        assert_eq!(heard.contains("UCI_Chess960 value true"), script.contains("O-O-O"));
    }
}

#[test]
fn best_eval_hint_and_analyse_share_a_search() {
    let folder = mock("echo info score mate 2 pv g1f3; echo bestmove g1f3");
    let script = "print (analyse)[0].mate, (analyse 1)[0].eval, best; hint; eval; hint";
    assert_eq!(ask(&folder, script).ok(), "2 none Nf3\nMove the knight on g1.\n100\nPlay Nf3.");
    assert_eq!(folder.read("heard").matches("go ").count(), 1);
    assert!(folder.read("heard").contains("setoption name MultiPV value 3\n"));
}

#[test]
fn options_come_from_the_command_line_and_are_checked() {
    let folder = mock("echo bestmove e2e4");
    let with =
        |option| folder.call(["--engine", "./engine", "--engine-option", option, "-e", "best"]);
    with("skill level=3").ok();
    assert!(folder.read("heard").contains("setoption name skill level value 3\n"));
    with("Skil Level=3").fails_with(&["no option `Skil Level`", "`Skill Level`"]);
    with("Skill Level=21").fails_with(&["from 0 to 20"]);
    assert_eq!([with("Hash").status, with("Skill Level=3\nquit").status], [Some(2); 2]);
    let builtin = ["--engine", "builtin", "--engine-option", "Hash=1", "-e", "best"];
    folder.call(builtin).fails_with(&["built-in engine takes no"]);
}

#[test]
fn an_engine_has_time_to_quit() {
    let folder = Mock { quit: "sleep 0.3; : > saved; exit", ..Mock::default() }.install();
    ask(&folder, "best").ok();
    assert!(folder.path("saved").exists());
}

#[test]
#[ignore = "takes ten seconds"]
fn an_engine_may_be_slow_to_load() {
    let folder = Mock { start: "sleep 10", ..Mock::default() }.install();
    assert_eq!(ask(&folder, "best").ok(), "e4");
}

#[test]
fn the_last_words_of_an_engine_are_passed_on() {
    let failing = Mock { start: "echo no weights found >&2; exit 3", ..Mock::default() };
    ask(&failing.install(), "best").fails_with(&["has stopped", "3", "no weights found"]);
    let folder = mock("printf 'info string bad \\033[2J net\\ninfo depth 1\\n'; exit");
    assert!(!ask(&folder, "best").fails_with(&["last words were: bad", "net"]).contains('\x1b'));
}

#[test]
fn a_finished_game_or_a_teaching_board_never_reaches_the_engine() {
    let folder = mock("exit");
    assert_eq!(ask(&folder, "f3 e5 g4 Qh4#; print best, eval").ok(), "none -100");
    assert_eq!(ask(&folder, "setup 7k/5Q2/6K1/8/8/8/8/8 b; print best, eval").ok(), "none 0");
    for edit in ["remove e8", "put K e4", "put P a8", "put Q e4", "rules off; d1-e7; turn white"] {
        let script = format!("set depth 2; {edit}; print best in moves");
        assert_eq!(ask(&folder, &script).ok(), "true");
    }
    assert!(!folder.path("started").exists());
}

#[test]
fn a_pipeline_has_an_engine_for_each_thread() {
    // No search ends until two engines have started.
    let wait = "until [ $(wc -l < started) = 2 ]; do sleep 0.05; done";
    let folder = mock(&format!("{wait}; echo info score cp 1; echo bestmove a2a3"));
    let folder = folder.with("games.pgn", "1. e4 e5 *\n\n1. d4 d5 *\n\n".repeat(3));
    let script = "games games.pgn | map eval | sum";
    assert_eq!(folder.call(["--engine", "./engine", "--threads", "2", "-e", script]).ok(), "0.06");
    assert_eq!(folder.read("started").lines().count(), 2);
    await_that(|| all_have_ended(&folder));
}

#[test]
#[cfg(target_os = "linux")]
fn not_even_a_hung_engine_outlives_a_killed_chs() {
    let folder = mock(": > searching; exec sleep 600");
    let mut command = folder.command(["--engine", "./engine", "-e", "set movetime 600000; best"]);
    let mut chs = command.spawn().unwrap();
    await_that(|| folder.path("searching").exists());
    kill_process(Pid::from_child(&chs), Signal::KILL).unwrap();
    chs.wait().unwrap();
    await_that(|| all_have_ended(&folder));
}

#[test]
fn with_no_stockfish_the_built_in_engine_stands_in_and_says_so_once() {
    let folder = Folder::new();
    let mut command = folder.command(["-e", "set depth 2; f3 e5; eval; g4; best"]);
    let ran = command.env("PATH", "").env_remove("CHS_ENGINE").output().unwrap();
    assert!(ran.stdout.ends_with(b"Qh4#\n"), "{ran:?}");
    let notes = String::from_utf8_lossy(&ran.stderr).matches("built-in engine").count();
    assert_eq!(notes, usize::from(!std::path::Path::new("/usr/games/stockfish").exists()));
}

#[test]
fn the_engine_is_named_by_the_option_or_else_the_environment() {
    let folder = mock("echo bestmove e2e4");
    let status = |arguments: &[&str], named: &str| {
        folder.command(arguments).env("CHS_ENGINE", named).output().unwrap().status.code()
    };
    assert_eq!(status(&["-e", "best"], "./engine"), Some(0));
    assert_eq!(status(&["--engine", "./engine", "-e", "best"], "./missing"), Some(0));
    folder.call(["--engine", "./missing", "-e", "best"]).fails_with(&["./missing", "CHS_ENGINE"]);
}

#[test]
fn a_dying_or_cheating_engine_is_an_error() {
    ask(&mock("exit 1"), "best").fails_with(&["./engine", "has stopped"]);
    for answer in ["e2e5", "0000", "'(none)'", ""] {
        ask(&mock(&format!("echo bestmove {answer}")), "best").fails_with(&["is not legal"]);
    }
}

#[test]
fn a_silent_engine_is_given_up_on() {
    let folder = mock(":");
    ask(&folder, "set movetime 1; best").fails_with(&["no `bestmove` came"]);
    assert!(all_have_ended(&folder));
}

#[test]
fn ctrl_c_stops_a_search_and_the_next_starts_afresh() {
    let folder =
        mock("if [ -e once ]; then echo bestmove d2d4; else : >once; echo deep >/dev/tty; fi");
    let mut terminal = Terminal::open(folder.command(["--engine", "./engine"]));
    terminal.wait_after("white> ").press("set movetime 600000; best\r").wait_for("deep");
    terminal.press(CTRL_C).wait_for("interrupted").wait_after("white> ");
    assert!(all_have_ended(&folder));
    terminal.press("best\r").wait_for("d4");
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_is_understood() {
    for (script, wanted) in [
        ("f3 e5 g4; print best, eval", "Qh4# -100"),
        ("remove d8; print eval > 4; turn black; print eval > 4", "true\ntrue"),
        ("setup 6br/5Ppk/6pp/8/8/8/8/K7 w; best", "f8=N#"),
        ("setup 4rkr1/4p1p1/8/8/8/8/8/4K2R w K; play (best); checkmate", "true"),
        ("setup 2rkr3/2p1p3/8/8/8/8/8/RK6 w A; best; reset; print best in moves", "O-O-O#\ntrue"),
        ("setup 8/8/8/8/k2Pp2Q/8/8/3K4 b - d3; print best in moves", "true"),
        ("setup 4k3/8/8/8/8/8/4P3/4K3 w - - 150 900; print best in moves", "true"),
        ("e4 e5 Nf3; positions | where eval < 2 | count", "4"),
    ] {
        let folder = Folder::new();
        let mut command = folder.command(["-e", &format!("set movetime 200; {script}")]);
        let ended = command.env_remove("CHS_ENGINE").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&ended.stdout).trim_end(), wanted, "{ended:?}");
    }
}
