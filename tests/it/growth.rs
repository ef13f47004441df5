//! Inputs so large in one direction that a job which grew with their square would not end.

use crate::harness::Folder;

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn a_spreadsheet_may_be_wide_or_nearly_empty() {
    let heading = numbered(40_000, |n| format!("c{n},"));
    for text in [
        format!("a,c1\n{}1,1.25\n", ",\n".repeat(100_000)),
        format!("{heading}\n{}\n", "1.250,".repeat(40_000)),
    ] {
        let folder = Folder::new().with("a.csv", text);
        assert_eq!(folder.run_capped("read a.csv | map $it.c1").ok(), "1.25");
    }
}

#[test]
fn short_rows_under_a_wide_heading_count_towards_the_limit() {
    let text = numbered(20_000, |n| format!("c{n},")) + &"\n1,2".repeat(20_000);
    Folder::new().with("a.csv", text).run_capped("read a.csv | count").fails_with(&["1 GB"]);
}

#[test]
fn json_is_read_once_however_deep_it_is() {
    let nested = |depth| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    let folder = Folder::new().with("a.json", nested(199)).with("b.json", nested(5_000_000));
    folder.run_capped("let a = read a.json; read b.json").fails_with(&["b.json:1:201", "nested"]);
}

#[test]
fn each_game_that_is_merged_may_bring_its_own_comment() {
    let games =
        numbered(30_000, |n| format!("[Round \"1\"] {{No. {}}} 1. e4 {{[%id {n}]}} *\n", n / 2));
    let script = "load (games a.pgn | merge); print length (split (pgn) '[%id')
                  goto start; let said = split (notes.text) \"\\n\\n\"; print length $said, $said[-1]";
    assert_eq!(
        Folder::new().with("a.pgn", games).run_capped(script).ok(),
        "30001\n15000 No. 14999"
    );
}

#[test]
fn a_long_game_may_be_asked_or_cut_at_each_position() {
    let script = "for i in 1..10000 { Nf3 Nf6 Ng1 Ng8 }; f3 e5 g4 Qh4
                  print positions | map result | unique
                  while ply > 4 { delete; back; cut after }; print result, ply";
    assert_eq!(Folder::new().run_capped(script).ok(), "[0-1]\n* 4");
}

#[test]
fn the_result_follows_a_change_between_two_askings() {
    let script = "f3 e5 g4 Qh4; back 3; result; next; cut after; result; undo; result
                  next; delete; result; g4; result; Qh4; result";
    assert_eq!(Folder::new().run(script).ok().replace('\n', " "), "0-1 * 0-1 * * 0-1");
}

#[test]
fn a_game_has_1000_tags() {
    let folder = Folder::new()
        .with("a.pgn", numbered(50_000, |n| format!("[T{n} \"x\"]\n")) + "\n1. e4 *")
        .with(
            "a.epd",
            "8/8/8/8/8/8/8/K6k w - - ".to_owned() + &numbered(50_000, |n| format!("c{n} x;")),
        );
    for script in [
        "for i in 1..100000 { tag \"T$i\" x }",
        "load a.pgn",
        "load a.epd",
        "games a.pgn | map tags",
        "games a.epd | map tags",
        "games a.epd a.epd | merge",
    ] {
        assert!(folder.run_capped(script).err.contains("more than 1000 tags"), "{script}");
    }
    assert_eq!(folder.run("for i in 1..1000 { tag \"T$i\" x }; length (tags)").ok(), "1000");
}

#[test]
fn one_element_of_a_large_list_or_map_is_changed_in_place() {
    let script = "let n = 100000; let list = 1..$n | map $it; let mixed = 1..$n | map [$it, 'a']
                  let groups = {}; let seen = {}
                  for i in 0..$n - 1 {
                    $list[$i] += 1; $mixed[$i][1] = $i
                    $groups[$i % 2] = ($groups[$i % 2] ?? []) + [\"no. $i\"]
                    $seen[$i] = true; $seen[-1] = true; $seen = without $seen -1
                  }
                  print $list[-1], $mixed[-1], length $groups[0], length $seen";
    assert_eq!(Folder::new().run_capped(script).ok(), "100001 [100000, 99999] 50000 100000");
}

#[test]
fn a_function_changes_in_place_what_it_gives_back() {
    let script = "def grow(xs, n) { $xs += [\"no. $n\"]; return $xs }
                  def twice(xs, n) { $xs = grow($xs, $n); return grow($xs, $n) }
                  def peek(xs, n) { return [length $xs, $n] }
                  let all = []; let shelf = {rows: [[], []]}
                  for n in 1..100000 {
                    $all = twice($all, $n); $all[0] = peek($all, $n)
                    $shelf.rows[1] = grow($shelf.rows[1], $n)
                  }
                  print $all[0], $shelf.rows[1][-1]";
    assert_eq!(Folder::new().run_capped(script).ok(), "[200000, 100000] no. 100000");
}

#[test]
fn a_long_list_of_games_or_positions_is_searched_by_hash() {
    let games = numbered(6000, |n| format!("[White \"No. {n}\"]\n\n1. e4 e5 *\n\n"));
    let script = "let all = games a.pgn; let most = $all | skip 100; let places = $most | positions
                  print length ($all - $most), length ($places - $most), length ($places & $places)";
    assert_eq!(Folder::new().with("a.pgn", games).run_capped(script).ok(), "100 17700 17700");
}

#[test]
fn games_that_have_been_edited_count_towards_the_limit_wherever_they_are_kept() {
    let game = format!("[Event \"?\"]\n\n{}*\n\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(2500));
    let folder = Folder::new().with("a.pgn", game.repeat(800));
    folder
        .run_capped("games a.pgn | edit { tag Round 1 } | group ply | count")
        .fails_with(&["1 GB"]);
}

#[test]
fn a_line_may_hold_many_games_that_open_with_no_move() {
    let folder = Folder::new().with("a.pgn", format!("e4 {}1. e4", "x * ".repeat(100_000)));
    assert_eq!(folder.run_capped("games a.pgn | count").ok(), "100001");
}
