//! Games are passed over by their tags before any question is put. That must never show.

use std::io::Write;
use std::process::Stdio;

use proptest::prelude::*;
use proptest::sample::select;

use crate::harness::{Folder, seeded};

const NAMES: [&str; 4] = ["White", "Black", "white", "X"];
const WORDS: [&str; 12] =
    ["Réti", "reti", "RETI", "Tal", "a", "1-0", "o_b", "Groß", "gross", "[x", "\\\\", "?"];

fn value() -> impl Strategy<Value = String> {
    let word = prop_oneof![4 => select(&WORDS[..]).prop_map(String::from), 1 => "z{0,70}"];
    prop::collection::vec(word, 0..3).prop_map(|words| words.join(", "))
}

fn game() -> impl Strategy<Value = Vec<u8>> {
    let rating = (Just("WhiteElo"), select(&["1", "2", "Tal"][..]).prop_map(String::from));
    let tag = prop_oneof![4 => (select(&NAMES[..]), value()), 1 => rating];
    let tags = prop::collection::vec(tag, 0..5);
    let moves = select(&["1. e4 e5 1-0", "1. d4 {Tal} 1/2-1/2", "1. e5 *", "{reti} *"][..]);
    (tags, moves, select(&["\n", "\r\n"][..]), any::<bool>()).prop_map(
        |(tags, moves, end, is_old)| {
            let tags = tags.iter().map(|(name, value)| format!("[{name} \"{value}\"]\n"));
            let text = format!("[Event \"?\"]\n{}\n{moves}\n\n", String::from_iter(tags));
            let encoding = if is_old { encoding_rs::WINDOWS_1252 } else { encoding_rs::UTF_8 };
            encoding.encode(&text.replace('\n', end)).0.into_owned()
        },
    )
}

fn test() -> impl Strategy<Value = String> {
    let text = || prop_oneof![value().prop_map(|text| format!("\"{text}\"")), Just("$name".into())];
    let operator = select(&["==", "!=", "like", "contains"][..]);
    let one = prop_oneof![
        6 => (select(&NAMES[..]), operator, text()).prop_map(|(a, b, c)| format!("tag {a} {b} {c}")),
        2 => (text(), select(&["", "== white", "== none", "== winner"][..]))
            .prop_map(|(name, rest)| format!("side {name} {rest}")),
        1 => select(&["tag X", "not tag X", "ply > 1", "tag WhiteElo > 1"][..]).prop_map(String::from),
    ];
    let joint = select(&[" and ", " or ", " | where "][..]);
    (prop::collection::vec(one, 1..4), joint).prop_map(|(tests, joint)| tests.join(joint))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_answers_and_faults_are_those_of_asking_every_game(
        games in prop::collection::vec(game(), 150),
        tests in prop::collection::vec(test(), 12),
    ) {
        let folder = Folder::new().with("a.pgn", games.concat());
        let [eager, asked] = ["", "| where true"].map(|first| {
            let ask = |test| format!("games a.pgn {first} | where {test} | to pgn\n");
            folder.run(&format!("let name = \"reti\"\n{}", String::from_iter(tests.iter().map(ask))))
        });
        prop_assert_eq!(eager.status, Some(0), "{}", eager.err);
        prop_assert_eq!(eager, asked);
    }
}

#[test]
fn first_stops_the_reading_though_no_later_game_is_wanted() {
    let game = |white| format!("[Event \"?\"]\n[White \"{white}\"]\n\n1. e4 *\n\n");
    let (folder, question) = (Folder::new(), "games - | where side tal | first 6 | count");
    for threads in ["1", "3"] {
        let mut command = folder.command(["--threads", threads, "-e", question]);
        let mut chs = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut pipe = chs.stdin.take().unwrap();
        pipe.write_all(game("Tal").repeat(6).as_bytes()).unwrap();
        let others = game("Keres").repeat(1000);
        assert!((0..10_000).any(|_| pipe.write_all(others.as_bytes()).is_err()));
        assert_eq!(chs.wait_with_output().unwrap().stdout, b"6\n");
    }
}
