//! `chs export`, and `save` to a page.

use std::fs;

use crate::harness::{Folder, project, shared};
use crate::lesson::{SHORT, hostile};

fn exported(script: &str, name: &str, flags: &[&str]) -> String {
    let folder = Folder::new().with("in.chs", script);
    assert_eq!(folder.call(["export", "in.chs", "-o", name].iter().chain(flags)).ok(), "");
    folder.read(name)
}

fn unwrapped(pgn: &str) -> String {
    pgn.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_page_has_text_forms_and_its_solutions_last() {
    let page = exported(SHORT, "out.html", &[]);
    let order = [
        "<title>Short<",
        "<strong>closely<",
        "Sharp.",
        "attacks e5",
        "Win the rook",
        "Solutions",
        "Nxa8",
    ];
    let places = order.map(|part| page.find(part).unwrap_or_else(|| panic!("no {part}")));
    assert!(places.is_sorted(), "{places:?}");
    assert!(page.contains("aria-label=\"White to move. White: king e1, knight d5. Black: king e8"));
    assert!(!page.contains("://") && !page.contains("src="));
}

#[test]
fn without_solutions_no_answer_is_in_the_file() {
    for name in ["out.html", "out.pgn"] {
        let text = unwrapped(&exported(SHORT, name, &["--no-solutions"]));
        assert!(text.contains("Win the rook.") && text.contains("How many squares?"));
        assert!(
            !["Nc7", "Nxa8", "Answer: 25", "\"25\""].iter().any(|answer| text.contains(answer))
        );
    }
}

#[test]
fn a_board_that_shows_a_solution_goes_with_the_solutions() {
    let opera = include_str!("../../scripts/lessons/opera-game.chs");
    let (mate, praise) = ("rook d8, bishop g5", "both take part in the mate");
    for name in ["out.html", "out.pgn"] {
        let text = unwrapped(&exported(opera, name, &["--no-solutions"]));
        assert!(text.contains("Mate in two.") && text.contains("ahead at the end?"));
        assert!(![mate, praise, "Rd8#", "1n1Rkb1r"].iter().any(|secret| text.contains(secret)));
    }
    let page = exported(opera, "out.html", &[]);
    assert!(page.contains(mate) && page.split_once("<h2>Solutions").unwrap().1.contains(praise));

    let later = "quiz '?' e4; reset; d4; show; reset; e4; say 'Another day.'; show";
    assert!(exported(later, "out.html", &["--no-solutions"]).contains("Another day."));
}

#[test]
fn nothing_round_a_question_gives_its_answer_away() {
    const FORK: &str = "setup r3k3/8/8/3N4/8/8/8/4K3 w";
    for lesson in [
        "Nc7+ {Secret} Kd8; show; goto start; quiz 'Win.' (nextmove)",
        "Nc7+ {Secret} Kd8; quiz 'Take.' Nxa8; goto start; quiz 'Win.' Nc7+",
        "show; ask 'Win.' Nc7; Nc7+; say 'Secret'; show",
        "quiz 'Win.' Nc7+ Kd8 Nxa8; show; say 'Secret: Nc7+ forks.'",
        "quiz 'Win.' Nc7+; say 'Secret: 1.Nc7+!'; say 'Kept'; reset; quiz 'Open.' e4",
        "quiz 'Win.' Nc7+; back; arrow d5 c7; say 'Secret'; show",
        "Nc7+ {Secret}; show; goto start; ask 'Win.' Nc7",
        "show; ask 'Win.' Nc7; arrow d5 c7; say 'Secret'; show",
        "quiz 'Win.' Nc7+; ask 'Reply?' Kd7; say 'Secret: Nc7+ forks.'",
        "quiz 'Win.' Nc7+; say 'Kept'; say 'Secret: Sc7+ gabelt.'",
        "quiz 'Win.' Nc7+; say 'Secret (d5-c7)'; title 'Kept'; say 'Secret: **♘c7**'",
        "quiz 'Win.' Nc7+ Kd8 Nxa8; say 'Secret: then Na8.'; title 'Kept'; history",
        "quiz 'Win.' Nc7+; title 'Why Nc7+ wins'; say 'Kept'",
        "comment 'Secret: Nc7+'; arrow d5 c7; Nc7+; back; show; quiz 'Win.' Nc7+",
        "ask 'Win.' 20; say 'Secret: 20.'; say 'Kept for 20 years'",
        "ask 'Win.' [f3, h3]; say 'Secret: h3 or f3'",
        "ask 'Win.' 1; say 'Kept, for one thing: 1. e4'; ask '?' knight; say 'Kept knight'",
        "quiz 'Win.' Nc7+; reset; title 'Kept: Nf3, and no Nd5'; show; print 'Kept d5-c7'",
    ] {
        for name in ["out.html", "out.pgn"] {
            let text = exported(&format!("{FORK}; {lesson}"), name, &["--no-solutions"]);
            let kept = |text: &str| text.matches("Kept").count();
            assert!(text.contains("Win.") && kept(&text) >= kept(lesson), "{lesson}");
            assert!(!["Secret", "Nc7", "d5c7"].iter().any(|it| text.contains(it)), "{lesson}");
        }
    }
    let headed = exported("quiz '?' Nf3; title 'After Nf3'; d5; show", "out.html", &[]);
    assert!(headed.contains("After Nf3</bdi></h"), "{headed}");
    let guided = format!("{FORK}; arrow d5 c7; quiz 'Follow the arrow.' Nc7+");
    assert!(exported(&guided, "out.pgn", &["--no-solutions"]).contains("d5c7"));
    let lesson = format!("{FORK}; quiz 'Win.' Nc7+; ask 'How many?' 777; say 'Nc7+ forks.'");
    let page = exported(&lesson, "out.html", &[]);
    let solutions = page.split_once("<h2>Solutions").unwrap().1;
    assert!(solutions.split_once("777").unwrap().0.contains("forks."));
    assert!(page.contains("data-reveals=\"question-1\""));
    assert!(
        !exported("quiz 'Open.' e4!; e5; show", "out.pgn", &["--no-solutions"]).contains("{!}")
    );
}

#[test]
fn a_glyph_with_no_sign_of_its_own_is_still_shown() {
    let page = exported("e4 $11 e5 $71 Nf3 $142 Nc6 $250; show", "out.html", &[]);
    for label in [">1. e4 =<", ">e5 (Black: exposed king)<", ">⌓ 2. Nf3<", ">Nc6 $250<"] {
        assert!(page.contains(label), "{label}");
    }
}

#[test]
fn moves_among_arabic_words_run_from_the_left() {
    let page = exported("e4 {بعد 1... e5 2. Nf3 النتيجة 1-0}; show", "out.html", &[]);
    assert!(
        page.contains(r#"<bdi dir="ltr">1... e5 2. Nf3</bdi> النتيجة <bdi dir="ltr">1-0</bdi>"#)
    );
}

#[test]
fn sheets_break_after_so_many_diagrams() {
    let page = exported("for n in 1..9 { reset; quiz \"?\" e4 }", "out.html", &["--per-page", "4"]);
    assert_eq!(page.matches("class=\"sheet\"").count(), 3);
}

#[test]
fn a_picture_and_the_questions_about_it_are_one_exercise() {
    let script = "ask 'Alone?' 1; show; ask 'One?' 1; ask 'Two?' 2; title 'Next'; ask 'Apart?' 3";
    let page = exported(script, "out.html", &[]);
    let (_, rest) = page.split_once("<section class=\"board\">").unwrap();
    let (exercise, _) = rest.split_once("</article>").unwrap();
    assert_eq!(exercise.matches("<section class=\"ask\"").count(), 2);
    assert_eq!(page.matches("<div").count(), page.matches("</div>").count());
}

#[test]
fn pgn_keeps_text_arrows_and_variations() {
    let folder = Folder::new().with("out.pgn", exported(SHORT, "out.pgn", &[]));
    let game = |number| unwrapped(&folder.run(&format!("load out.pgn {number}; pgn")).ok());
    let (first, second) = (game(1), game(2));
    let moves = "{Watch **closely**.} 1. e4 e5 {Solid.} (1... c5 {Sharp.} 2. Nf3) \
                 2. Nf3 {[%cal Rf3e5] The knight attacks e5.} *";
    assert!(first.starts_with("[Event \"Short\"]") && first.ends_with(moves), "{first}");
    let quiz = "{Win the rook. Hint: Give check.} 1. Nc7+ {A fork!} (1. Nf6+ $2 {Check, and";
    assert!(second.contains(quiz) && second.contains("Answer: 25"), "{second}");

    folder.call(["export", "out.pgn", "-o", "again.pgn"]).ok();
    assert_eq!(folder.read("again.pgn"), folder.read("out.pgn"));
}

#[test]
fn going_back_makes_a_variation_and_reset_another_game() {
    let pgn = unwrapped(&exported("e4 e5; show; back; c5; show; reset; d4; show", "out.pgn", &[]));
    assert!(pgn.contains("1. e4 e5 (1... c5) *") && pgn.ends_with("] 1. d4 *"), "{pgn}");
}

#[test]
fn a_gif_has_a_frame_for_each_position() {
    let folder = Folder::new().with("in.chs", "e4; show; e5; show; quiz \"?\" Nf3; show reach k 1");
    folder.call(["export", "in.chs", "-o", "out.gif"]).ok();
    let gif = gif::Decoder::new(fs::File::open(folder.path("out.gif")).unwrap()).unwrap();
    assert_eq!(gif.into_iter().count(), 5);
}

#[test]
fn a_long_gif_has_each_games_last_position_and_an_endless_one_is_refused() {
    let game = format!("[Event \"?\"]\n{} *\n\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(100));
    let folder =
        Folder::new().with("in.pgn", game.repeat(3)).with("many.pgn", "1. e4 *\n\n".repeat(1001));
    let ran = folder.call(["export", "in.pgn", "-o", "out.gif"]);
    assert!(ran.err.contains("only the last of each game"), "{ran:?}");
    let gif = gif::Decoder::new(fs::File::open(folder.path("out.gif")).unwrap()).unwrap();
    assert_eq!(gif.into_iter().count(), 3);
    folder.call(["export", "many.pgn", "-o", "no.gif"]).fails_with(&["at most 1000 pictures"]);
    folder.run("for n in 1..250 { Nf3 Nf6 Ng1 Ng8 }; save no.gif").fails_with(&["at most 1000"]);
    assert!(!folder.path("no.gif").exists());
}

#[test]
fn a_users_text_stays_text() {
    let page = exported(&hostile(), "out.html", &[]);
    assert_eq!((page.matches("<script").count(), page.matches("</script").count()), (2, 2));
    assert!(!["<a ", "<img", "<!--", "\x1b"].iter().any(|markup| page.contains(markup)));

    let folder = Folder::new().with("out.pgn", exported(&hostile(), "out.pgn", &[]));
    assert!(!folder.read("out.pgn").contains('\x1b'));
    let loaded = folder.run("load out.pgn; print history; print tag White; pgn").ok();
    assert!(loaded.starts_with("[e4, e5]\n<script>") && loaded.contains("(2)) } <!--"), "{loaded}");
}

#[test]
fn a_failed_export_leaves_the_old_file_whole() {
    for (script, cause) in [
        ("show\nquiz \"?\" e4 Ke7 Ke3", "in.chs:2:13"),
        ("show; let name = input", "`input`"),
        ("show; quit 1", ""),
        ("# nothing", "nothing to show"),
        ("show; 1..2000 | map n: $it", "at most 1000 rows"),
    ] {
        let folder = Folder::new().with("in.chs", script).with("out.html", "old");
        folder.call(["export", "in.chs", "-o", "out.html", "--force"]).fails_with(&[cause]);
        assert_eq!(folder.read("out.html"), "old");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
    }
}

#[test]
fn games_and_the_input_are_not_overwritten() {
    let folder =
        Folder::new().with("in.pgn", "1. e4 *").with("old.pgn", "1. d4 *").with("old.html", "");
    let export = |more: &[&str]| folder.call(["export", "in.pgn", "-o"].iter().chain(more));
    export(&["./in.pgn", "--force"]).fails_with(&["the lesson itself"]);
    export(&["old.pgn"]).fails_with(&["already exists", "--force"]);
    export(&["out.pdf"]).fails_with(&["print that to PDF"]);
    export(&["out.gif", "--per-page", "2"]).fails_with(&["--per-page"]);
    assert_eq!(export(&["out.html", "--per-page", "0"]).status, Some(2));
    assert_eq!([folder.read("in.pgn"), folder.read("old.pgn")], ["1. e4 *", "1. d4 *"]);
    for name in ["old.pgn", "old.html"] {
        export(&[name, "--force"]).ok();
        assert!(folder.read(name).contains("1. e4"));
    }
}

#[test]
fn only_what_chs_exported_is_replaced_unasked() {
    for (name, own) in [("index.html", "<h1>Our club</h1>"), ("logo.gif", "GIF89a")] {
        let folder = Folder::new().with("in.pgn", "1. e4 *").with(name, own);
        let export =
            |more: &[&str]| folder.call(["export", "in.pgn", "-o", name].iter().chain(more));
        export(&[]).fails_with(&["chs did not export it", "--force"]);
        assert_eq!(folder.read(name), own);
        export(&["--force"]).ok();
        let first = fs::read(folder.path(name)).unwrap();
        fs::write(folder.path("in.pgn"), "1. d4 *").unwrap();
        export(&[]).ok();
        assert_ne!(fs::read(folder.path(name)).unwrap(), first);
    }
}

#[test]
fn every_sound_game_of_a_file_is_taken() {
    let games =
        "[Event \"One\"]\n1. e4 *\n\n[Event \"Bad\"]\n1. e5 *\n\n[Event \"Three\"]\n1. d4 *";
    let folder = Folder::new().with("in.pgn", games);
    let ran = folder.call(["export", "in.pgn", "-o", "out.html"]);
    assert!(
        ran.err.contains("in.pgn:5:4") && ran.err.contains("1 faulty game left out"),
        "{ran:?}"
    );
    let page = folder.read("out.html");
    assert!(page.contains(">One<") && page.contains(">Three<") && !page.contains("Bad"));
}

#[test]
fn save_writes_the_game_as_a_page() {
    let folder = Folder::new();
    folder.run("e4 {Best by test.} e5; save game.html").ok();
    assert!(folder.read("game.html").contains("Best by test."));
}

#[test]
fn size_is_in_proportion_to_the_lesson() {
    let size = |count: usize, turn: &str| {
        exported(&format!("for n in 1..{count} {{ {turn} }}"), "out.html", &[]).len()
    };
    for turn in ["Nf3 Nf6 Ng1 Ng8; show", "reset; quiz \"?\" e4 e5 Nf3"] {
        let (hundred, thousand) = (size(100, turn), size(1000, turn));
        assert!(hundred < 500_000 && thousand < 10 * hundred, "{hundred} {thousand}");
    }
    assert!(size(25_000, "Nf3 Nf6 Ng1 Ng8") < 100_000 * 100);
}

fn export_all(folder: &std::path::Path) {
    let files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 6);
    for file in &files {
        let (folder, file) = (Folder::new(), file.to_str().unwrap());
        assert!(!folder.call(["present", file]).ok().is_empty());
        for kind in ["html", "pgn"] {
            let ran = folder.call(["export", file, "-o", &format!("out.{kind}")]);
            assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{file}");
        }
        folder.call(["check", "out.pgn"]).ok();
    }
}

#[test]
fn the_lessons_that_come_with_chs_export() {
    export_all(&project("scripts/lessons"));
}

#[test]
#[ignore = "needs ../shared"]
fn annotated_games_export() {
    export_all(&shared("games/annotated"));
}

#[test]
fn puzzles_are_exported_as_questions() {
    let puzzle =
        "[White \"*A*\"]\n[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w\"]\n[Themes \"backRankMate\"]\n1. Ra8#";
    let folder =
        Folder::new().with("a.pgn", puzzle).with("b.pgn", puzzle.replace("Themes", "Other"));
    let page = |call: &str| {
        folder.call(format!("export -o out.html {call}").split(' ')).ok();
        folder.read("out.html")
    };
    let whole = page("a.pgn");
    assert!(whole.contains("Mate in 1. (*A*)") && whole.find("Solutions") < whole.find("Ra8#"));
    let sheet = page("a.pgn --no-solutions");
    assert!(!sheet.contains("Ra8") && !sheet.contains("backRank"));
    assert!(!page("b.pgn").contains("Mate in 1"));
}

#[test]
fn any_right_answer_is_withheld_also_in_words() {
    let mates = "setup 6k1/5ppp/8/8/8/8/8/R3R1K1 w; quiz '?' Ra8#";
    for (question, words, is_told) in [
        ("quiz '?' Nf3 (Nc3)", "Nc3 is fine too.", true),
        ("quiz '?' Nf3 (Nh3?)", "Nh3 is poor.", false),
        ("ask '?' 2", "There are two.", true),
        (mates, "Re8# also mates.", true),
        (mates, "The rook goes to a8.", true),
        (&format!("{mates}; say 'Good.'"), "A rook or a king may stand on a8.", false),
        (mates, "A rook likes open files.", false),
    ] {
        let folder =
            Folder::new().with("a.chs", format!("{question}; say '{words}'; reset; quiz '!' d4"));
        folder.call("export a.chs -o a.html --no-solutions".split(' ')).ok();
        assert_eq!(folder.read("a.html").contains(words), !is_told, "{words}");
    }
}

#[test]
fn each_paragraph_that_is_withheld_is_named() {
    let folder = Folder::new().with("a.chs", "say 'Kept'; quiz '?' e4; say 'One'; say 'Two'; show");
    let ran = folder.call("export a.chs -o a.html --no-solutions".split(' '));
    let named = ran.err.lines().filter_map(|line| line.split_once("with the solutions: "));
    assert_eq!(Vec::from_iter(named.map(|(_, words)| words)), ["\"One\"", "\"Two\""]);
}
