//! Which slides of a lesson make one game, when it is exported as PGN.

use crate::harness::Folder;

/// The White tag and the moves of each game that is exported.
fn chapters(folder: Folder, script: &str) -> Vec<String> {
    let folder = folder.with("in.chs", script);
    folder.call(["export", "in.chs", "-o", "out.pgn"]).ok();
    let games = folder.run("for g in games out.pgn { load $g; print tag White, history }");
    games.ok().lines().map(str::to_owned).collect()
}

#[test]
fn games_that_open_alike_stay_apart() {
    let games = [("A", "e4 e5 Nf3 Nc6"), ("B", "e4 c5 Nf3 d6"), ("C", "e4 c5 Nf3 d6")];
    let games = games.into_iter().chain([("D", "e4 e5 Nf3 Nf6")]);
    let (file, expected): (String, Vec<_>) = games
        .map(|(white, moves)| {
            let listed = moves.replace(' ', ", ");
            (format!("[White \"{white}\"]\n\n{moves} *\n\n"), format!("{white} [{listed}]"))
        })
        .unzip();
    for turn in ["goto 2; quiz 'Next?' (nextmove)", "show", "goto 1; show; next 3; show; show"] {
        let script = format!("for g in games in.pgn {{ load $g; {turn} }}");
        assert_eq!(chapters(Folder::new().with("in.pgn", &file), &script), expected, "{turn}");
    }
}

#[test]
fn reset_begins_another_game_and_an_aside_does_not() {
    let script = "tag White 'A'; e4 e5; show; reset; tag White 'A'; e4 c5; show
                  aside { c3; show }; Nf3; show";
    assert_eq!(chapters(Folder::new(), script), ["A [e4, e5]", "A [e4, c5, c3]"]);
}

#[test]
fn clocks_and_evaluations_are_kept() {
    let folder = Folder::new().with("in.chs", "e4 {Fine. [%eval 0.3] [%clk 0:05:00]}; show; show");
    folder.call(["export", "in.chs", "-o", "out.pgn"]).ok();
    let pgn = folder.read("out.pgn");
    assert!(pgn.contains("1. e4 {Fine. [%eval 0.3] [%clk 0:05:00]} *"), "{pgn}");
}

#[test]
fn what_is_said_becomes_no_command() {
    let folder = Folder::new().with("in.chs", "say 'Write [%eval 9] so.'; show");
    folder.call(["export", "in.chs", "-o", "out.pgn"]).ok();
    assert_eq!(
        folder.run("load out.pgn; print notes.eval, notes.text").ok(),
        "none Write [ %eval 9] so."
    );
}
