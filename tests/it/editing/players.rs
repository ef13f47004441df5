//! Scores, performances and crosstables, against figures worked out by hand.

use super::{assert_prints, game};
use crate::harness::Folder;

/// A file of games, each given as `round white:rating black:rating result`.
fn event(games: &[&str]) -> Folder {
    let written = games.iter().map(|row| {
        let [round, white, black, result] = Vec::from_iter(row.split(' '))[..] else { panic!() };
        let mut tags = vec![format!("Round={round}"), format!("Result={result}")];
        for (side, player) in [("White", white), ("Black", black)] {
            let (name, rating) = player.split_once(':').unwrap_or((player, "?"));
            tags.extend([format!("{side}={name}"), format!("{side}Elo={rating}")]);
        }
        let end = if result.contains('+') { "*" } else { result };
        game(&Vec::from_iter(tags.iter().map(String::as_str)), end)
    });
    Folder::new().with("a.pgn", String::from_iter(written))
}

fn rows(folder: &Folder, stage: &str) -> Vec<String> {
    let rows = folder.run(&format!("for row in games a.pgn | {stage} {{ print $row }}")).ok();
    let cells = |row: &str| {
        let pairs = row.trim_matches(['{', '}']).split(", ");
        Vec::from_iter(pairs.map(|pair| pair.split_once(": ").unwrap().1)).join(" ")
    };
    rows.lines().map(cells).collect()
}

#[test]
fn a_game_tells_of_its_players() {
    let folder =
        event(&["1 Ash:1500? Elm:0 0-1", "2 Oak Ash 1/2-1/2", "3 Ash Yew *", "4 Oak Elm +/-"]);
    let asked = |what| folder.run(&format!("print (games a.pgn | map {what} | join \" \")")).ok();
    assert_eq!(asked("points ash"), "0 0.5 none none");
    assert_eq!(asked("points oak"), "none 0.5 none 1");
    assert_eq!(asked("opponent ash"), "Elm Oak Yew none");
    assert_eq!(asked("rating ash"), "1500 none none none");
    assert_eq!(asked("rating black"), "none none none none");
}

#[test]
fn an_initial_stands_for_a_name_that_is_not_given_in_full() {
    for (white, black, wanted, side) in [
        ("Adams, Michael", "Adams, Weaver", "Adams, M", "white"),
        ("Adams, Michael", "Weaver Adams", "W. Adams", "black"),
        ("Adams, Michael", "Adams, M", "Adams, M", "black"),
        ("Ivanov, Alexander", "Ivanov, Igor", "Ivanov,I.", "black"),
        ("Bacrot, Étienne", "Tal", "Bacrot, E", "white"),
        ("Smith, J A", "Smith, John", "Smith, J", "white"),
        ("Team Alpha", "Team B", "Team A", "none"),
    ] {
        let folder =
            Folder::new().with("a.pgn", format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n*"));
        let asked =
            format!("print (games a.pgn | where side '{wanted}' | map side '{wanted}' | first)");
        assert_eq!(
            folder.run(&format!("{asked}; index a.pgn; {asked}")).ok(),
            [side; 2].join("\n")
        );
    }
}

#[test]
fn speed_goes_by_the_time_for_forty_moves() {
    for (control, speed) in [
        ("120+1", "bullet"),
        ("179", "bullet"),
        ("100+2", "blitz"),
        ("480", "rapid"),
        ("900+15", "classical"),
        ("40/7200:3600", "classical"),
        ("1/259200", "daily"),
        ("fast", "none"),
        ("1e400", "none"),
    ] {
        assert_prints(&[(&format!("tag TimeControl \"{control}\"; print speed"), speed)]);
    }
}

#[test]
fn a_performance_counts_only_finished_games_against_rated_players() {
    let played = ["1 Ash Elm:1800 1-0", "2 Oak:1901 Ash 1/2-1/2"];
    assert_eq!(rows(&event(&played), "players | first 1"), ["Ash 2 1.5 75 1851 2044"]);
    let others = ["3 Ash Yew 0-1", "4 Ash Fir:2500 *", "5 Ash Box:2500 +/-", "6 Ash BYE:1000 1-0"];
    assert_eq!(
        rows(&event(&[&played[..], &others].concat()), "players"),
        [
            "Ash 3 1.5 50 1851 2044",
            "Yew 1 1 100 none none",
            "Oak 1 0.5 50 none none",
            "Elm 1 0 0 none none"
        ]
    );
}

#[test]
fn an_all_play_all_has_a_column_for_each_opponent() {
    let folder = event(&[
        "1 Ash Elm 1-0",
        "1 Oak Yew 1-0",
        "2 Ash Oak 0-1",
        "2 Elm Yew 1/2-1/2",
        "3 Ash Yew +/-",
        "3 Elm Oak 1-0",
    ]);
    assert_eq!(
        rows(&folder, "crosstable"),
        [
            "1 Oak 2 2.5 4 none 1 0 1",
            "2 Ash 2 2 4 0 none 1 +",
            "3 Elm 1.5 2.25 4.5 1 0 none 0.5",
            "4 Yew 0.5 0.75 5.5 0 - 0.5 none"
        ]
    );
}

#[test]
fn a_swiss_has_a_column_for_each_round_and_a_bye_is_no_player() {
    let folder = event(&[
        "1.1 Ash Elm 1-0",
        "1.2 Oak Yew 1/2-1/2",
        "1.3 Fir bye 1-0",
        "2.1 Fir Ash 0-1",
        "2.2 Elm Oak *",
    ]);
    assert_eq!(
        rows(&folder, "crosstable"),
        [
            "1 Ash 2 1 1 5w1 2b1",
            "2 Fir 1 1 3 bye+ 1w0",
            "3 Oak 0.5 0.25 0.5 4w½ 5b*",
            "4 Yew 0.5 0.25 0.5 3b½ none",
            "5 Elm 0 0 2 1b0 3w*"
        ]
    );
}

#[test]
fn results_are_read_as_arbiters_write_them_or_are_named() {
    for (result, points) in [
        ("Remis", "0.5 0.5"),
        ("0,5:0,5", "0.5 0.5"),
        ("(1-0)", "1 0"),
        ("1-0 (forfeit)", "1 0"),
        ("- - +", "0 1"),
        ("½-0", "0.5 0"),
    ] {
        let folder = Folder::new()
            .with("a.pgn", format!("[White \"Ash\"]\n[Black \"Elm\"]\n[Result \"{result}\"]\n\n*"));
        let script = "load a.pgn; print points ash, points elm; save b.pgn; load b.pgn; print points ash, points elm";
        assert_eq!(folder.run(script).ok(), [points; 2].join("\n"), "{result}");
    }
    let table = event(&["2 Elm Ash 0-1", "2 Elm Ash 0-1", "3 Ash Freilos 1-0"])
        .with("b.pgn", "[White \"Ash\"]\n[Black \"Elm\"]\n[Round \"1\"]\n[Result \"1-O\"]\n\n*")
        .run("games b.pgn a.pgn | crosstable | count");
    assert!(table.err.contains("`1-O` in Ash – Elm is no result"), "{}", table.err);
    assert!(table.err.contains("Ash meets Elm twice with one colour in round 2"), "{}", table.err);
    assert_eq!(table.ok(), "2");
}

#[test]
fn a_forfeit_can_be_entered_and_taken_back_and_is_no_copy_of_another_result() {
    let game =
        |result| format!("[White \"Ash\"]\n[Black \"Elm\"]\n[Result \"{result}\"]\n\n{result}\n\n");
    let folder = Folder::new().with("a.pgn", ["+/-", "*", "-/+", "+:-"].map(game).concat());
    let ran = folder.run("print (games a.pgn | unique | map points ash | join ' ')");
    assert_eq!(ran.ok(), "1 none 0");
    let ran = folder.run("print (games a.pgn | merge copies | map points ash | join ' ')");
    assert_eq!(ran.ok(), "1 0");
    assert!(!folder.run("load a.pgn; pgn").ok().contains('{'));
    let script = "load a.pgn 2; tag Result '-/+'; save b.pgn; load b.pgn; print points elm
                  tag Result '*'; print points elm";
    assert_eq!(folder.run(script).ok(), "1\nnone");
}

#[test]
fn a_forfeit_is_still_one_after_it_has_been_saved() {
    let folder = event(&["1 Ash Elm +/-"]);
    let saved = folder.run("load a.pgn; save b.pgn; games b.pgn | map points ash | sum");
    assert_eq!(saved.ok(), "1");
    assert!(folder.read("b.pgn").contains("[Result \"*\"]"));
}

#[test]
fn a_forfeit_counts_the_same_after_any_saving() {
    for (result, points) in [("0-0", "0"), ("+/-", "1"), ("-/+", "0")] {
        let folder =
            Folder::new().with("a.pgn", game(&["White=Ash", &format!("Result={result}")], "*"));
        let script =
            "load a.pgn; save b.pgn; save c.chs; load b.pgn; points Ash; strip tags; points Ash";
        assert_eq!(folder.run(script).ok(), format!("{points}\n{points}"), "{result}");
        assert_eq!(folder.run("load c.chs; points Ash").ok(), points, "{result}");
    }
}

#[test]
fn the_winners_name_in_a_termination_makes_no_forfeit_and_hides_none() {
    for (winner, cause, played) in [("DefaultUser", "checkmate", "2"), ("Mortimer", "forfeit", "0")]
    {
        let (white, ending) =
            (format!("White={winner}"), format!("Termination={winner} won by {cause}"));
        let folder =
            Folder::new().with("a.pgn", game(&[&white, "Black=Elm", &ending], "1. e4 1-0"));
        assert_eq!(folder.run("games a.pgn | players | count").ok(), played, "{winner}");
    }
}

#[test]
fn copies_that_contradict_each_other_are_told_of() {
    let folder = event(&["1 Ash:1500 Elm 0-1", "1 Ash:1510 Elm:1600 0-1", "2 Oak Ash 1-0"]);
    let merged = folder.run("print (games a.pgn | merge copies | map rating ash | join ' ')");
    assert_eq!(merged.err, "note: some copies differ in WhiteElo; the first copy's was kept\n");
    assert_eq!(merged.ok(), "1500 none");
}

#[test]
fn a_later_copy_may_bring_a_forfeit_but_replaces_no_true_zero() {
    let copies = [["White=Ash", "Result=*", "Fine=0"], ["White=Ash", "Result=+/-", "Fine=5"]];
    let folder = Folder::new().with("a.pgn", copies.map(|tags| game(&tags, "*")).concat());
    assert_eq!(
        folder.run("games a.pgn | merge copies | map [points Ash, tag Fine]").ok(),
        "[1, 0]"
    );
}
