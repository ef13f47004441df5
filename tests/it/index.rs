//! The index: the same answers and reports as the collection gives, whatever becomes of either.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::write::GzEncoder;
use rustix::process::Signal;
use zip::write::SimpleFileOptions;

use crate::harness::{Folder, Ran, project, shared};
use crate::terminal::Terminal;

const CLUB: &str = r#"[White "Ash"]
[Black "Müller"]
[WhiteElo "1800"]
[Date "1972.05.01"]
[Result "1-0"]

1. e4 e5 2. Qh5 {early} Nc6 3. Bc4 Nf6 (3... g6) 4. Qxf7# 1-0

[White "Elm"]
[Black "Ash"]

1. a4 e5 2. Ke3 1-0

[White "Gum"]
[Variant "Atomic"]

1. Nf3 e5 2. Nxe5 0-1

  [White "Birch"] [Black "Ash"]
  [FEN "8/P7/8/8/8/k7/8/K7 w - - 0 9"]

  9. a8=Q+ Kb3 1/2-1/2

[White "Cedar"]
[Result "*"]

1. e4 (1. Ke2) c5 0-1

[White "Ash"]
[Black "Dale"]
[Result "0-1"]

1. e4 c5 2. Nf3 0-1

"#;

/// Questions that need no more than tags and main lines.
const PLAIN: [&str; 15] = [
    "count",
    "find tag FEN | count",
    "where side ash | count",
    r#"where tag White like "ASH" and ever has Pe4 pa7 | count"#,
    "find matches rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w | count",
    "where has Pe4 pb7 | count",
    "map [tag White, tag Black, tag Result, result, year]",
    "where side muller | map ply",
    "where tag WhiteElo > 1500 | count",
    r#"where tag Result == "0-1" | map tag White"#,
    "where ever matches rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w | map tag White",
    r#"where ever material == "KQvK" | map fen"#,
    "positions | map [status, eco, nextmove]",
    "explore",
    "tally winner",
];
const WHOLE: [&str; 4] =
    ["map pgn", "positions all | count", "sort tag White | reverse | map pgn", "skip 3 | first 1"];

fn answers(folder: &Folder, name: &str) -> Vec<Ran> {
    let asked = PLAIN.iter().chain(&WHOLE).map(|stages| format!("print games {name} | {stages}"));
    let loaded = ["", "2", "4", "6", "99"].map(|number| format!("load {name} {number}; pgn"));
    asked.chain(loaded).map(|script| folder.run(&script)).collect()
}

fn indexed(bytes: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new().with("a.pgn", bytes);
    folder.call(["index", "a.pgn"]).ok();
    folder
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn zipped(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Games numbered in their Round tags, with so many bytes of comment in each.
fn numbered(count: usize, padding: usize) -> String {
    let comment = "words ".repeat(padding / 6);
    let game = |n| format!("[Event \"?\"]\n[Round \"{n}\"]\n\n1. e4 {{{comment}{n}}} e5 *\n\n");
    (1..=count).map(game).collect()
}

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names = Vec::from_iter(entries.map(|e| e.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn answers_and_faults_are_the_same_in_every_kind_of_file() {
    let latin: Vec<_> = CLUB.chars().map(|c| c as u8).collect();
    let wide = format!("\u{feff}{CLUB}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let positions = "8/P7/8/8/8/k7/8/K7 w - - id \"one\";\n8/8 w\n";
    for bytes in [
        CLUB.into(),
        format!("\u{feff}{}", CLUB.replace('\n', "\r\n")).into(),
        format!("{CLUB}[White \"Fir\"]\n\n1. Sf3 Sf6 2. Tg1 *\n").into(),
        latin,
        wide,
        gzipped(CLUB),
        zipped(&[("x.pgn", CLUB), ("y.epd", positions), ("z/x.pgn", CLUB)]),
        Vec::new(),
    ] {
        let folder = Folder::new().with("a.pgn", bytes);
        let expected = answers(&folder, "a.pgn");
        assert!(folder.run("index a.*").err.contains(" in a.pgn.chsi"));
        for (found, expected) in answers(&folder, "a.pgn").into_iter().zip(expected) {
            assert_eq!(found, expected);
        }
        assert_eq!(folder.run("games a.* | count"), folder.run("games a.pgn | count"));
    }
}

#[test]
fn every_case_reads_the_same() {
    let (folder, cases) = (Folder::new(), project("tests/**/*.pgn"));
    let mut folder =
        glob::glob(cases.to_str().unwrap()).unwrap().zip(1..).fold(folder, |folder, (path, n)| {
            folder.with(&format!("{n}.pgn"), fs::read(path.unwrap()).unwrap())
        });
    let is_readable =
        |name: &String| folder.run(&format!("games {name} | count")).status == Some(0);
    let readable = Vec::from_iter(names(&folder).into_iter().filter(is_readable));
    assert!(readable.len() > 50);
    let tags = r#"["Event", "White", "Black", "Result", "Date", "FEN"]"#;
    let question = "| map [($tags | map tag $it), result, fen, pgn]";
    let script: String =
        readable.iter().map(|name| format!("print games {name} {question}\n")).collect();
    folder = folder.with("all.chs", format!("let tags = {tags}\n{script}"));
    let expected = folder.call(["all.chs"]);
    folder.call(["index".to_owned()].iter().chain(&readable)).ok();
    assert_eq!(folder.call(["all.chs"]), expected);
    assert_eq!(expected.status, Some(0), "{}", expected.err);
}

#[cfg(target_os = "linux")]
#[test]
fn a_question_on_tags_or_main_lines_never_opens_the_collection() {
    use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
    for bytes in [CLUB.into(), gzipped(CLUB)] {
        let folder = indexed(bytes);
        let watch = inotify::init(CreateFlags::NONBLOCK).unwrap();
        inotify::add_watch(&watch, folder.path("a.pgn"), WatchFlags::OPEN).unwrap();
        let mut events = File::from(watch);
        for stages in PLAIN {
            folder.run(&format!("print games a.pgn | {stages}")).ok();
            assert!(events.read(&mut [0; 4096]).is_err(), "`{stages}` opened it");
        }
        folder.run("games a.pgn | first 1 | map pgn").ok();
        assert!(events.read(&mut [0; 4096]).is_ok());
    }
}

#[test]
fn an_index_of_a_changed_file_is_ignored_with_a_note() {
    let edits: [fn(&Folder); 3] = [
        |folder| {
            let file = File::options().write(true).open(folder.path("a.pgn")).unwrap();
            let modified = file.metadata().unwrap().modified().unwrap();
            file.write_all_at(b"Oak", "[White \"".len() as u64).unwrap();
            file.set_modified(modified).unwrap();
        },
        |folder| _ = folder.run("tag White Oak; d4; save a.pgn append").ok(),
        |folder| {
            fs::write(folder.path("b.pgn"), CLUB.replacen("Ash", "Oak", 1)).unwrap();
            let modified = folder.path("a.pgn").metadata().unwrap().modified().unwrap();
            File::open(folder.path("b.pgn")).unwrap().set_modified(modified).unwrap();
            fs::rename(folder.path("b.pgn"), folder.path("a.pgn")).unwrap();
        },
    ];
    for edit in edits {
        let (folder, question) =
            (indexed(CLUB), r#"games a.pgn | where tag White == "Oak" | count"#);
        edit(&folder);
        let ran = folder.run(question);
        let note = "a.pgn.chsi is ignored, because a.pgn has changed since it was indexed; `index a.pgn` renews it";
        assert!(ran.err.contains(note) && folder.run("load a.pgn 1").err.contains(note), "{ran:?}");
        assert_eq!(ran.ok(), "1");
        folder.run("index a.pgn").ok();
        assert_eq!(
            folder.run(question),
            Ran { out: "1\n".into(), err: String::new(), status: Some(0) }
        );
    }
}

#[test]
fn an_unfit_index_is_ignored_with_its_cause() {
    let folder = indexed(numbered(40, 0));
    let (sound, question) =
        (fs::read(folder.path("a.pgn.chsi")).unwrap(), "games a.pgn | map ply | sum");
    let changed = |at: usize| [&sound[..at], &[sound[at] ^ 2], &sound[at + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "damaged"),
        (sound[..sound.len() - 1].to_vec(), "damaged"),
        (changed(sound.len() - 20), "damaged"),
        (changed(sound.windows(5).position(|word| word == b"Round").unwrap()), "damaged"),
        (changed("chs index\n".len()), "another version"),
        ([b"chs index\n1", &sound["chs index\n1".len()..]].concat(), "another version"),
    ] {
        fs::write(folder.path("a.pgn.chsi"), bytes).unwrap();
        let ran = folder.run(question);
        assert!(ran.err.contains(cause) && ran.err.matches("renews it").count() == 1, "{ran:?}");
        assert_eq!(ran.ok(), "80");
    }
}

#[test]
fn an_index_holds_for_one_encoding() {
    let folder = indexed(b"[White \"M\xfcller\"]\n\n1. e4 *\n");
    let ran =
        folder.call(["--encoding", "windows-1251", "-e", "print games a.pgn | map tag White"]);
    assert!(ran.err.contains("another encoding"), "{ran:?}");
    assert_eq!(ran.ok(), "[Mьller]");
}

#[test]
fn games_that_go_on_alike_are_explored_as_they_are_one_by_one() {
    let lines = [
        "1. e4 e5 2. Nf3 Nc6",
        "1. Nf3 e5 2. e4 Nc6 3. Bb5",
        "1. Nf3 e5 2. e4 d6",
        "1. e4 e5 2. Nf3",
        "1. e4 e5 2. Ke2 Nf6 3. Ke1 Ng8 4. Nf3 f5",
        "1. e3 e5 2. e4 Nf6 3. Nf3 Ng8 4. a3",
        "1. e4 e5 2. Nf3 f6 3. Nxe5 g5 4. Qh5+",
        "1. f3 e5 2. g4 Qh4#",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    let text = String::from_iter((0..300).map(|_| {
        let (name, result) =
            (rng.choice(["Ash", "Elm"]), rng.choice(["1-0", "0-1", "1/2-1/2", "*"]));
        format!(
            "[White \"{}\"]\n\n{} {}\n\n",
            name.unwrap(),
            rng.choice(lines).unwrap(),
            result.unwrap()
        )
    }));
    let script = "def ask() { games a.pgn | explore; games a.pgn | where side elm | explore }
                  ask; f3; ask; reset; e4 e5 Nf3; ask; Nc6; ask";
    let plain = Folder::new().with("a.pgn", &text).run(script).ok();
    assert!(plain.lines().count() > 20, "{plain}");
    assert_eq!(indexed(text).run(script).ok(), plain);
}

#[test]
fn games_are_found_across_blocks_in_any_order() {
    let text = numbered(360, 200_000);
    for bytes in [gzipped(&text), text.into()] {
        let folder = indexed(bytes);
        assert!(folder.run("load a.pgn 333; pgn").ok().contains("333}"));
        folder.run("load a.pgn 361").fails_with(&["only 360 games"]);
        let script =
            "let kept = (games a.pgn | where tag Round in [\"1\", \"180\", \"360\"] | reverse)
            $kept | save a.pgn replace
            print games a.pgn | map tag Round
            print $kept | map [tag Round, \"180}\" in pgn]";
        let expected = "[360, 180, 1]\n[[360, false], [180, true], [1, false]]";
        assert_eq!(folder.run(script).ok(), expected);
    }
}

#[test]
fn what_cannot_be_indexed_is_refused_and_the_old_index_stays() {
    let folder = indexed(CLUB).with("cut.pgn.gz", &gzipped(CLUB)[..100]).with("in/x", "");
    folder.pipe(["index", "-"], CLUB).fails_with(&["no ordinary file"]);
    folder.call(["index", "in"]).fails_with(&["no ordinary file"]);
    folder.run("index b.pgn").fails_with(&["cannot read b.pgn"]);
    folder.call(["index", "cut.pgn.gz"]).fails_with(&["cut short"]);
    let old = fs::read(folder.path("a.pgn.chsi")).unwrap();
    let mut full_disk = Command::new("sh");
    full_disk.args([
        "-c",
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" index a.pgn",
        env!("CARGO_BIN_EXE_chs"),
    ]);
    let output = full_disk.current_dir(folder.path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write a.pgn.chsi"));
    assert_eq!(fs::read(folder.path("a.pgn.chsi")).unwrap(), old);
    assert_eq!(names(&folder), ["a.pgn", "a.pgn.chsi", "cut.pgn.gz", "in"]);
}

#[test]
fn a_read_only_folder_keeps_its_index_in_use() {
    let folder = indexed(numbered(40, 0)).with("b.pgn", CLUB);
    let old = fs::read(folder.path("a.pgn.chsi")).unwrap();
    let call = |script: &str| {
        let mut command = folder.command(["-e", script]);
        // No folder is read-only to root. Another user may be unable to reach the program by name.
        if rustix::process::geteuid().is_root() {
            command = Command::new("/dev/stdin");
            command.stdin(File::open(env!("CARGO_BIN_EXE_chs")).unwrap()).uid(65534).gid(65534);
            command.args(["-e", script]).current_dir(folder.path(""));
        }
        let output = command.output().unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    fs::set_permissions(folder.path(""), PermissionsExt::from_mode(0o555)).unwrap();
    let [renewed, made, asked] = ["index a.pgn", "index b.pgn", "games a.pgn | count"].map(call);
    fs::set_permissions(folder.path(""), PermissionsExt::from_mode(0o700)).unwrap();
    assert!(renewed[1].contains("cannot write a.pgn.chsi"), "{renewed:?}");
    assert!(made[1].contains("cannot write b.pgn.chsi"), "{made:?}");
    assert_eq!(asked, ["40\n", ""]);
    assert_eq!(fs::read(folder.path("a.pgn.chsi")).unwrap(), old);
    assert_eq!(names(&folder), ["a.pgn", "a.pgn.chsi", "b.pgn"]);
}

#[test]
fn an_index_is_as_private_as_its_collection() {
    let folder = Folder::new().with("a.pgn", CLUB);
    fs::set_permissions(folder.path("a.pgn"), PermissionsExt::from_mode(0o400)).unwrap();
    folder.run("index a.pgn").ok();
    assert_eq!(folder.path("a.pgn.chsi").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_long_build_shows_a_bar_and_ctrl_c_leaves_nothing() {
    // Members of a gzip file may be repeated, which makes a huge collection at no cost.
    let folder =
        Folder::new().with("a.pgn.gz", gzipped(&numbered(1, 0).repeat(20_000)).repeat(1000));
    let mut terminal = Terminal::open(folder.command(["--threads", "2", "index", "a.pgn.gz"]));
    terminal.wait_for("% of").signal(Signal::INT);
    assert_eq!(terminal.finish(), Some(130));
    assert_eq!(names(&folder), ["a.pgn.gz"]);
}

#[test]
fn builders_at_once_and_a_reader_get_along() {
    let folder = indexed(numbered(20_000, 0));
    let mut reader =
        folder.command(["-e", "for g in games a.pgn { print $g.Round, \"and so on\" }"]);
    let mut reader = reader.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(reader.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "1 and so on");
    let build = || folder.command(["index", "a.pgn"]).stderr(Stdio::null()).spawn().unwrap();
    for mut builder in [build(), build(), build()] {
        assert!(builder.wait().unwrap().success());
    }
    assert!(lines.eq((2..=20_000).map(|round| format!("{round} and so on"))));
    assert_eq!(reader.wait_with_output().unwrap().stderr, b"");
    let ran = folder.run("games a.pgn | map ply | sum");
    assert_eq!((&*ran.out, &*ran.err), ("40000\n", ""));
    assert_eq!(names(&folder), ["a.pgn", "a.pgn.chsi"]);
}

#[test]
fn the_prompt_mentions_it_once_after_a_slow_question() {
    let folder = Folder::new().with("a.pgn", numbered(50, 100_000));
    let mut terminal = Terminal::open(folder.command(["--threads", "1"]));
    terminal.wait_after("> ");
    let (mut work, mut slow_ones) = (1, 0);
    for round in 1000.. {
        let began = Instant::now();
        let question =
            format!("(games a.pgn | where (1..{work} | map perft 2 | sum) > 0 | count) * {round}");
        terminal.press(format!("print {question}\r")).wait_for(&(50 * round).to_string());
        match began.elapsed() > Duration::from_millis(1100)
            && terminal.written().contains("quicker")
        {
            true if slow_ones == 1 => break,
            true => slow_ones += 1,
            false => work *= 2,
        }
    }
    assert_eq!(
        terminal.written().matches("`index a.pgn` would make such questions quicker").count(),
        1
    );
}

#[test]
#[ignore = "needs ../shared"]
fn the_known_answers_hold_with_an_index() {
    let (mut folder, table) =
        (Folder::new(), fs::read_to_string(shared("games/answers.tsv")).unwrap());
    for line in table.lines().skip(1) {
        let [name, stages, answer] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        if !folder.path(name).exists() {
            folder = folder.with(name, fs::read(shared("games").join(name)).unwrap());
            folder.call(["index", name]).ok();
        }
        assert_eq!(folder.run(&format!("print games {name} | {stages}")).ok(), answer, "{line}");
    }
}
