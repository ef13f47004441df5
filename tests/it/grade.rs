//! `chs grade`, on solutions that are right, wrong, slow, loud and broken.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::{Folder, Ran, project};

const CHS: &str = env!("CARGO_BIN_EXE_chs");

/// Grades a shell script, in which `$0` is chs.
fn grade(folder: &Folder, options: &str, script: &str) -> Ran {
    let options = options.split(' ').chain(["--", "sh", "-c", script, CHS]);
    folder.call(["grade"].into_iter().chain(options))
}

#[track_caller]
fn failure(options: &str, script: &str, parts: &[&str]) {
    let ran = grade(&Folder::new(), options, script);
    assert_eq!(ran.status, Some(1), "{ran:?}");
    for part in parts {
        assert!(ran.out.contains(part), "no `{part}` in:\n{}", ran.out);
    }
}

#[test]
fn a_right_solution_passes_with_any_line_ends() {
    for exercise in ["replay", "score", "reach"] {
        let script =
            format!(r#""$0" {exercise} | awk '{{ printf "%s \r\n", $0 }}'; echo debug >&2"#);
        let out =
            grade(&Folder::new(), &format!("{exercise} --cases 3 --time-limit 60"), &script).ok();
        let words = Vec::from_iter(out.split(' '));
        assert!(words[0] == words[2] && words[2].parse::<u8>().unwrap() > 10, "{out}");
    }
}

#[test]
fn the_smallest_failing_input_is_shown() {
    // No edge case has a move from the f-file, so this one is found at random and cut down.
    let ran =
        grade(&Folder::new(), "replay --cases 5 --time-limit 60", r#"sed 's/^f/g/' | "$0" replay"#);
    let input = ran.out.split("fails:\n").nth(1).unwrap().split("The right").next().unwrap();
    assert!(input.starts_with("  1\n  f") && input.lines().count() == 2, "{}", ran.out);
    failure(
        "score --cases 0 --time-limit 60",
        r#""$0" score | sed 's/of 10 /of 9 /'"#,
        &["15 of 16 cases", "a score of 10", "a score of 9", "first differ at line 1"],
    );
    failure(
        "reach --cases 0 --time-limit 60",
        r#"sed 's/^[3-9]$/2/' | "$0" reach"#,
        &["fails:\n  b\n  3\n", "possible locations: 25", "possible locations: 13"],
    );
}

#[test]
fn a_crash_a_flood_and_silence_each_fail() {
    let options = "reach --cases 0 --time-limit 60";
    failure(options, r#""$0" reach; echo 'Oh no' >&2; exit 7"#, &["0 of 18", "Oh no", "status: 7"]);
    failure(options, "kill -KILL $$", &["SIGKILL"]);
    failure(options, "yes", &["more lines", "after printing 1 MB"]);
    failure(options, "yes >&2", &["after printing 1 MB"]);
    failure(options, "true", &["(nothing)", "It printed 0 lines, not 1."]);
    failure(options, r"printf '\033[2J'", &["␛[2J"]);
}

/// A solution whose child holds a pipe open for as long as it lives.
const HANGS: &str = "(echo alive; exec sleep 600) > pipe & wait";

fn with_pipe() -> Folder {
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    folder
}

#[test]
fn a_hang_is_ended() {
    failure("replay --time-limit 0.05", "sleep 600", &["stopped after 0.05 s", "went untried"]);
}

#[test]
fn nothing_that_a_solution_started_outlives_a_stopped_grading() {
    for signal in [Signal::INT, Signal::TERM] {
        let folder = with_pipe();
        let mut command =
            folder.command(["grade", "reach", "--time-limit", "600", "--", "sh", "-c", HANGS]);
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let pipe = std::fs::File::open(folder.path("pipe")).unwrap();
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert!(!child.wait().unwrap().success());
        // This ends only when nothing has the pipe open any more.
        assert!("alive\n".contains(&std::io::read_to_string(pipe).unwrap()));
    }
}

#[test]
fn a_program_that_cannot_start_is_an_error() {
    let folder = Folder::new().with("reach", "").with("reach.c", "").with("a.py", "");
    for (words, said) in [
        (&["--", "reach"][..], "write `./reach`"),
        (&["reach.c"], "compile it"),
        (&["b.py"], "cannot read b.py"),
        (&["python3 a.py"], "without quotes"),
        (&["python3", "a.py", "a.py"], "goes after `--`"),
        (&["."], "folder"),
    ] {
        folder.call(["grade", "reach"].iter().chain(words)).fails_with(&[said]);
    }
    assert_eq!(folder.call(["grade", "reach"]).status, Some(2));
}

#[test]
fn source_files_are_run_and_a_class_gets_a_line_each() {
    let right = std::fs::read(project("scripts/solutions/reach.chs")).unwrap();
    let folder = Folder::new().with("-a.chs", right).with("b.chs", "print 1");
    let grade = |files: &str| {
        folder.call(format!("grade reach --cases 0 --time-limit 60 {files}").split(' '))
    };
    assert_eq!(grade("./-a.chs").ok(), "18 of 18 cases passed.");
    assert!(grade("b.chs").out.contains("The smallest input that fails"));
    let class = grade("b.chs ./-a.chs");
    assert_eq!(class.out, "b.chs: 0 of 18 cases passed.\n./-a.chs: 18 of 18 cases passed.\n");
    assert_eq!(class.status, Some(1));
}

#[test]
fn compiled_programs_are_a_class_and_never_the_arguments_of_the_first() {
    let right = format!("#!/bin/sh\nexec '{CHS}' reach");
    let folder = Folder::new().with("ben", right).with("ida", "#!/bin/sh\nexit 3").with("eve", "");
    for name in ["ben", "ida"] {
        std::fs::set_permissions(folder.path(name), Permissions::from_mode(0o755)).unwrap();
    }
    let grade = |words: &str| {
        folder.call(format!("grade reach --cases 0 --time-limit 60 {words}").split(' '))
    };
    let class = grade("ben eve ida");
    let marks = "ben: 18 of 18 cases passed.\n\
                 eve: cannot run ./eve: permission denied\n\
                 ida: 0 of 18 cases passed. It ended with exit status: 3.\n";
    assert_eq!((&*class.out, class.status), (marks, Some(1)));
    assert_eq!(grade("-- /bin/sh ben").ok(), "18 of 18 cases passed.");
}

#[test]
fn the_solutions_in_chs_pass() {
    for exercise in ["replay", "score", "reach"] {
        let solution = project(&format!("scripts/solutions/{exercise}.chs"));
        let call = [
            "grade",
            exercise,
            "--cases",
            "10",
            "--time-limit",
            "60",
            "--",
            CHS,
            solution.to_str().unwrap(),
        ];
        assert!(Folder::new().call(call).ok().ends_with("cases passed."));
    }
}
