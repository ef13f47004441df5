//! Lessons at a pseudo-terminal, `learn`, and help for a newcomer.

use crate::harness::{Folder, project, run};
use crate::lesson::SHORT;
use crate::terminal::{CTRL_C, CTRL_D, Terminal};

const GO_ON: &str = "Press Enter to go on. ";

/// In letters, so that the board can be read off the screen.
fn live(folder: &Folder, script: &str) -> Terminal {
    Terminal::sized(folder.command(["--color", "never", "-e", script]), 80, 16)
}

impl Terminal {
    /// Types a line at `prompt`, and waits for whatever asks next, or for the end.
    #[track_caller]
    fn reply(&mut self, prompt: &str, typed: &str) -> &mut Terminal {
        // rustyline turns the marking of pastes off each time that it has read a line.
        let lines_read = |terminal: &Terminal| terminal.written().matches("\x1b[?2004l").count();
        let before = lines_read(self.wait_after(prompt));
        self.press(format!("{typed}\r")).wait_until("it was read", |terminal| {
            lines_read(terminal) > before && !terminal.line().ends_with(&format!("{prompt}{typed}"))
                || terminal.written().matches("\x1b[?2004h").count() > before + 1
        })
    }

    /// Waits for a prompt under a page that has `text`.
    #[track_caller]
    fn page(&mut self, text: &str, prompt: &str) -> &mut Terminal {
        self.wait_until(text, |own| own.text().contains(text) && own.line().ends_with(prompt))
    }
}

#[test]
fn a_lesson_shows_its_moves_comments_and_variations_and_goes_back() {
    let folder = Folder::new();
    let mut terminal = live(&folder, SHORT);
    assert!(!terminal.page("Watch closely.", GO_ON).text().contains("attacks"));
    for (typed, shown) in [
        ("", "[2] 1... c5"),
        ("2", "Sharp."),
        ("", "The variation ends here."),
        ("", "[1] 1... e5"),
        ("", "Solid."),
        ("", "The knight attacks e5."),
        ("b", "Solid."),
        ("flip", "h g f e d c b a"),
        ("skip", "The knight attacks e5."),
    ] {
        terminal.reply(GO_ON, typed).page(shown, GO_ON);
        assert_eq!(terminal.text().matches("Short").count(), 1, "it is redrawn in place");
    }
    terminal.reply(GO_ON, "").page("Win the rook.", "move> ");
    terminal.reply("move> ", "back").page("The knight attacks e5.", GO_ON);
    terminal.reply(GO_ON, "").page("Win the rook.", "move> ");
    assert_eq!(terminal.press("quit\r").finish(), Some(0));
}

#[test]
fn a_lesson_takes_answers_and_ends_with_a_tally() {
    let folder = Folder::new();
    let mut terminal = live(&folder, &format!("{SHORT}\npause; title 'End'; ask 'Last?' 1"));
    for (prompt, typed, told) in [
        (GO_ON, "s", "The knight attacks e5."),
        (GO_ON, "", "Win the rook."),
        ("move> ", "Nf6+", "nothing more."),
        ("move> ", "Ke3", "Ke3 is illegal"),
        ("move> ", "hint", "Give check."),
        ("move> ", "Nc7", "replies"),
        ("move> ", "Nxa8", "Solved!"),
        (GO_ON, "", "How many squares?"),
        ("answer> ", "25", "Right!"),
        (GO_ON, "", "Last?"),
        ("answer> ", "give up", "Answer: 1"),
    ] {
        terminal.reply(prompt, typed).wait_for(told);
    }
    assert_eq!(terminal.wait_for("You solved 2 of 3, 1 at the first try.").finish(), Some(0));
}

#[test]
fn a_refutation_is_played_and_taken_back_and_a_solution_stepped_through() {
    let folder = Folder::new();
    let mut terminal =
        live(&folder, "setup r3k3/p7/8/3N4/8/8/8/4K3 w; quiz 'Go.' Nc7+ (Nb6? axb6) Kd8");
    terminal.reply("move> ", "Nb6").page("Try again.", "move> ");
    assert!(terminal.has_shown(&["6  . N . .", "6  . p . .", "5  . . . N"]));
    terminal.wait_after("move> ").press(CTRL_D).page("Solution:", GO_ON).press("\r");
    assert_eq!(terminal.wait_for("8  r . . k").wait_for("You solved 0 of 1.").finish(), Some(0));
}

#[test]
fn no_page_of_a_built_in_lesson_scrolls_away_or_breaks_a_word() {
    for (columns, rows) in [(80, 24), (120, 40)] {
        let folder = Folder::new();
        let mut terminal = Terminal::sized(folder.command(["learn", "opera-game"]), columns, rows);
        terminal.page("opera in", GO_ON).reply(GO_ON, "").page("The first moves", GO_ON);
        terminal.reply(GO_ON, "skip").page("pinning", GO_ON).reply(GO_ON, "");
        terminal.page("A lead in development", GO_ON).reply(GO_ON, "skip").page("defends.", GO_ON);
        let text = terminal.text();
        assert!(text.contains("A lead in development") && text.contains("6. Bc4"), "{text}");
        let words: Vec<_> = text.split_whitespace().collect();
        let said = "Two white pieces are out, and both aim at f7, which only the king defends.";
        assert!(said.split(' ').all(|word| words.contains(&word)), "{text}");
        assert_eq!(terminal.press(CTRL_C).finish(), Some(130));
    }
}

#[test]
fn only_a_lesson_waits_and_never_after_its_last_picture() {
    let folder = Folder::new();
    for script in [
        "e4; show; e5; show; 1..3 | chart; print 'done'",
        "title 'A'; print 1; title 'B'; print 'done'",
        "say 'done'; show",
        "title 'Long'; 1..500 | map n: $it; print 'done'",
    ] {
        assert_eq!(live(&folder, script).wait_for("done").finish(), Some(0));
    }
    let mut terminal = live(&folder, "say 'Look.'; show; print 'later'; e4 e5");
    assert!(!terminal.wait_after(GO_ON).text().contains("later"));
    terminal.reply(GO_ON, "").page("later", GO_ON).reply(GO_ON, "skip").wait_for("1. e4 e5");
    assert_eq!(terminal.finish(), Some(0));
}

#[test]
fn text_comes_at_once_wrapped_at_words_and_input_still_works() {
    let folder = Folder::new();
    let script = format!("say '{}'; print input 'name? '; while true {{ }}", "castles ".repeat(12));
    let mut terminal = live(&folder, &script);
    terminal.reply("name? ", "Ada").wait_for("name? Ada\nAda");
    assert!(terminal.text().starts_with(&format!("{}castles\n", "castles ".repeat(9))));
}

#[test]
fn learn_lists_every_lesson_and_each_runs_away_from_its_file() {
    let list = Folder::new().call(["learn"]).ok();
    assert_eq!(list, run("learn").ok());
    for file in std::fs::read_dir(project("scripts/lessons")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(list.contains(name), "{name}");
        assert_eq!(Folder::new().call(["learn", name]).ok(), Folder::new().call([&path]).ok());
    }
    assert_eq!(run("learn 3").ok(), run("learn Forks").ok());
    run("learn peices").fails_with(&["no lesson called `peices`", "`pieces`"]);
    run("learn ma").fails_with(&["material", "mate-in-two"]);
}

#[test]
fn a_lesson_at_the_prompt_leaves_the_game_as_it_was() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.command([""; 0]));
    terminal.reply("1. white> ", "e4").reply("1. black> ", "learn mate-in-two");
    terminal.reply("move> ", "Re8").page("replies", "move> ").reply("move> ", "Rxe8");
    terminal.reply(GO_ON, "quit").page("You solved 1 of 1", "1. black> ");
}

#[test]
fn show_dots_the_legal_moves_of_either_sides_man() {
    let shown = run("e4 d5; show e4").ok();
    assert!(
        shown.contains("5  . . . p * . . .") && shown.ends_with("e4 can go to d5 or e5"),
        "{shown}"
    );
    assert!(run("show g8").ok().ends_with("The knight on g8 can go to f6 or h6"));
    assert!(run("e4 e5 Nf3 d6 Bb5+ Nc6; show c6").ok().ends_with("cannot move"));
    assert!(run("setup 4k3/8/8/8/8/8/3PPP2/3QK2R w K; show e1").ok().ends_with("f1 or g1"));
    run("show e4").fails_with(&["no man on e4"]);
}

#[test]
fn each_piece_and_rule_has_a_picture_and_an_example_that_runs() {
    let rules = "check checkmate stalemate draw castling promotion fork pin";
    let subjects = "king queen rook bishop Knights pawn".split(' ').chain(rules.split(' '));
    for subject in subjects.chain(["en passant"]) {
        let page = run(&format!("help {subject}")).ok();
        assert!(page.starts_with("8  ") && page.contains("a b c d e f g h"), "{page}");
        let example = page.lines().find_map(|line| line.strip_prefix("  Try: setup")).unwrap();
        assert_eq!(run(&format!("setup{example}")).err, "", "{subject}");
    }
    assert_eq!(Folder::new().call(["help", "knight"]).ok(), run("help knight").ok());
    assert_eq!(run("help knight").ok().matches('*').count(), 7);
}

#[test]
fn the_steps_of_each_job_in_help_run_in_turn() {
    let club = std::fs::read(project("scripts/data/club.pgn")).unwrap();
    for task in chs::internals::commands::tasks::TASKS {
        let (folder, page) =
            (Folder::new().with("club.pgn", &club), run(&format!("help {}", task.names[0])).ok());
        let mut typed = String::new();
        for (_, entry) in task.steps {
            assert!(page.contains(entry), "{page}");
            let own = |word| if word == "chs" { env!("CARGO_BIN_EXE_chs") } else { word };
            match entry.strip_prefix("chs ") {
                // A drill needs a terminal, which its own tests give it.
                Some(call) if call.starts_with("drill") => {
                    assert!(folder.path("repertoire.pgn").exists())
                }
                Some(call) => drop(folder.call(call.split(' ').map(own)).ok()),
                None => typed = format!("{typed}\n{entry}"),
            }
            if entry.contains("save") {
                let script = format!("set depth 3{}", std::mem::take(&mut typed));
                folder.call(["--engine", "builtin", "-e", &script]).ok();
            }
        }
    }
}

#[test]
fn a_file_wins_over_the_built_in_lesson_of_its_name() {
    assert!(Folder::new().call(["present", "pieces"]).ok().starts_with("How the pieces move"));
    let own = Folder::new().with("pieces", "1. e4 {Mine.} *").call(["present", "pieces"]).ok();
    assert!(own.contains("Mine."), "{own}");
}

#[test]
fn a_lesson_survives_any_window_and_anything_typed() {
    const LINES: [&str; 12] =
        ["", "", "", "back", "b", "2", "9", "flip", "skip", "give up", "Nf6", "日本\t0"];
    let (folder, mut dice) = (Folder::new(), fastrand::Rng::with_seed(1));
    for (columns, rows) in [(2, 2), (9, 4), (30, 40), (61, 9), (250, 70)] {
        let script =
            format!("title 'T'; say 'Hi.'\n{SHORT}\nshow reach n 3; 1..9 | chart; ask 'A' 1");
        let mut terminal = Terminal::sized(folder.command(["-e", &script]), columns, rows);
        let typed: Vec<_> = (0..60).filter_map(|_| dice.choice(LINES)).collect();
        terminal.wait_until("it read", |own| own.written().contains("\x1b[?2004h"));
        terminal.paste(&(typed.join("\n") + "\nquit")).press("\r");
        assert_eq!(terminal.finish(), Some(0), "{columns}x{rows}: {}", terminal.text());
    }
}

#[test]
fn the_prompt_does_not_draw_again_a_board_that_show_has_dotted() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.command(["--color", "never"]));
    let text = terminal.reply("1. white> ", "e4; show g8").wait_after("1. black> ").text();
    assert_eq!(text.matches("a b c d e f g h").count(), 2, "{text}");
}
