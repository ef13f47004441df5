//! No answer depends on how a question is written, planned or run.
//!
//! In a question, each constant stands between backquotes, so that it can be put in a variable.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position};

use crate::harness::{Folder, seeded};

const NAMES: &[&str] = &["Tal, M", "Tal", "Réti, R", "Keres", "?", ""];
const RATINGS: &[&str] = &["2700", "2400", "1500?", "0", "?", "-", ""];
const DATES: &[&str] = &["1972.07.11", "1972.??.??", "1960.03.15", "2001.01.01", "????.??.??", ""];
const RESULTS: &[&str] = &["1-0", "0-1", "1/2-1/2", "*"];
const STARTS: &[&str] = &[
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/pp3ppp/2n2n2/2bpp3/2BPP3/2N2N2/PP3PPP/R3K2R b KQkq - 0 12",
    "4k2r/1P3pp1/8/3pP3/8/8/p4PP1/4K2R w Kk d6 0 40",
    "6k1/5ppp/2b5/8/8/4B3/1q3PPP/3R2K1 w - - 0 30",
];

/// What a word in capitals may stand for.
const CHOICES: &[(&str, &str)] = &[
    ("SQUARE", "e4|d5|d4|e5|f3|c6|g1|g8|f7|b8|a1|d6|h1"),
    ("MAN", "P|p|N|n|B|b|R|r|Q|q|K|k"),
    ("ROLE", "pawn|knight|bishop|rook|queen|king"),
    ("COLOUR", "white|black"),
    ("FEW", "0|1|2|3"),
    ("PLAYER", "White|Black"),
    ("ELO", "WhiteElo|BlackElo"),
    ("NAME", "\"tal\"|\"Tal\"|\"reti\"|\"Keres\"|\"nobody\""),
    ("RATING", "0|1500|2400|2500"),
    ("DATE", "1972|\"1972\"|\"1972.07\"|\"1960.03.15\""),
    ("TERM", "Pd4|pd5|Pe?|pc?|R?1|r?8|Q??|q??|.e2|.e8|Kg1|ke8|Nf3|P?7|b??|.?4"),
    ("BALANCE", "KRP*vKRP*|KQ*R*B*N*P*vKR*B*N*P*|KQ?R+P*vKQ*R*P*|KR?B?P+vKQB?P+|KP*vKQ*R*B*N*P*"),
    (
        "PLACEMENT",
        "\"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\"|\"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b\"",
    ),
    ("MOVE", "O-O|O-O-O|exd5|dxe4|exd6|Nxd5|Nxe4|Rd8+|Rd8#|b8=Q+|a1=Q|Kf8|Kf1|e4|Nf3|Bxf2+"),
    ("WILD", "any|any+|x*|N*|Qx*|R*+|K*|*=Q"),
    ("COMPARES", "==|!=|<|<=|>|>="),
    ("IS", "==|==|!="),
];

const OF_TAGS: &[&str] = &[
    "tag PLAYER IS `NAME`",
    "tag PLAYER like `NAME`",
    "tag ELO COMPARES `RATING`",
    "`RATING` COMPARES tag ELO",
    "tag WhiteElo COMPARES tag BlackElo",
    "tag ELO",
    "tag ELO IS none",
    "tag Date COMPARES `DATE`",
    "year COMPARES `1972`",
    "year in `[1960, 2001]`",
    "side `NAME`",
    "side `NAME` IS `COLOUR`",
    "side `NAME` IS winner",
    "winner IS `COLOUR`",
    "winner IS none",
    "result IS `\"1-0\"`",
];

const OF_POSITIONS: &[&str] = &[
    "at `SQUARE` IS `MAN`",
    "at `SQUARE` IS `ROLE`",
    "at `SQUARE` IS none",
    "at `SQUARE` in `[N, p, R]`",
    "at `SQUARE` IS at `SQUARE`",
    "colour `SQUARE` IS `COLOUR`",
    "count `MAN` COMPARES `FEW`",
    "`FEW` COMPARES count `MAN`",
    "(count `MAN`) - (count `MAN`) COMPARES `FEW`",
    "score COMPARES `FEW`",
    "ply COMPARES `12`",
    "turn IS `COLOUR`",
    "check",
    "checkmate",
    "material IS `\"KRPPvKRPPP\"`",
    "material `BALANCE`",
    "`SQUARE` in squares `MAN`",
    "squares `MAN` & rank `4`",
    "squares `MAN` & light",
    "around (squares `MAN`) & squares `MAN`",
    "(attackers `SQUARE` `COLOUR` | count) COMPARES `FEW`",
    "attacks (squares `MAN`) & squares `MAN`",
    "passed `COLOUR`",
    "isolated `COLOUR` & file `d`",
    "pinned `COLOUR`",
    "length(pinned) COMPARES `FEW`",
    "(hanging `COLOUR` | count) COMPARES `FEW`",
    "((squares `MAN`) - rank `2` | count) COMPARES `FEW`",
    "squares `COLOUR` & `[d4, e4, d5, e5]`",
    "(count `MAN`) + (count `ROLE`) COMPARES `FEW`",
    "(squares `MAN` | where $it.rank COMPARES `4` | count) > 1",
    "lastmove IS `\"MOVE\"`",
    "nextmove IS `\"MOVE\"`",
    "lastmove.to IS `SQUARE`",
    "lastmove.from IS `SQUARE`",
    "lastmove.man IS `ROLE`",
    "lastmove.captured IS `MAN`",
    "lastmove.captured",
    "lastmove.promotion",
    "has `TERM`",
    "has `TERM` `TERM`",
    "lacks `TERM` `TERM`",
    "has `Pa2` `TERM`",
    "matches `PLACEMENT`",
    "follows `MOVE`",
    "follows `WILD` `MOVE`",
    "follows `WILD` `WILD`",
    "follows `WILD`",
];

/// One of the forms, with a choice made for each word in capitals.
fn filled(forms: &'static [&str]) -> impl Strategy<Value = String> {
    (select(forms), any::<[Index; 6]>()).prop_map(|(form, picks)| {
        let (mut text, mut picks) = (form.to_owned(), picks.into_iter());
        for (word, choices) in CHOICES {
            while text.contains(word) {
                let choices = Vec::from_iter(choices.split('|'));
                text = text.replacen(word, picks.next().unwrap().get::<&str>(&choices), 1);
            }
        }
        text
    })
}

fn joined(part: BoxedStrategy<String>) -> impl Strategy<Value = String> {
    let pair = (part.clone(), select(&["and", "and", "or"][..]), part.clone());
    prop_oneof![
        3 => pair.prop_map(|(left, joint, right)| format!("({left}) {joint} ({right})")),
        1 => part.prop_map(|part| format!("not ({part})")),
    ]
}

fn position_test() -> impl Strategy<Value = String> {
    let plain = prop_oneof![6 => filled(OF_POSITIONS), 1 => filled(OF_TAGS)];
    plain.prop_recursive(2, 4, 2, |part| {
        let word = select(&["either", "either", "later", "stays `1`", "stays `4`"][..]);
        let quantified = (word, part.clone()).prop_map(|(word, test)| format!("{word} ({test})"));
        prop_oneof![2 => joined(part), 1 => quantified]
    })
}

/// In it, `«TEST»` is true if the test holds at some position.
fn game_test() -> impl Strategy<Value = String> {
    let ever = position_test().prop_map(|test| format!("«{test}»"));
    prop_oneof![3 => ever, 2 => filled(OF_TAGS), 1 => position_test()]
        .prop_recursive(2, 3, 2, joined)
}

#[derive(Clone, Debug)]
struct Game {
    names: [&'static str; 2],
    ratings: [&'static str; 2],
    date: &'static str,
    result: &'static str,
    start: &'static str,
    picks: Vec<Index>,
    flaw: Option<Flaw>,
}

#[derive(Clone, Copy, Debug)]
enum Flaw {
    IllegalMove,
    OtherVariant,
}

fn game(longest: usize) -> impl Strategy<Value = Game> {
    let flaw = prop_oneof![3 => Just(Flaw::IllegalMove), 1 => Just(Flaw::OtherVariant)];
    let tags = ([select(NAMES), select(NAMES)], [select(RATINGS), select(RATINGS)], select(DATES));
    let picks = prop::collection::vec(any::<Index>(), 0..longest);
    (tags, select(RESULTS), select(STARTS), picks, prop::option::weighted(0.25, flaw)).prop_map(
        |((names, ratings, date), result, start, picks, flaw)| Game {
            names,
            ratings,
            date,
            result,
            start,
            picks,
            flaw,
        },
    )
}

impl Game {
    /// Captures, castling and promotions are favoured, so that things happen.
    fn moves(&self) -> Vec<String> {
        let fen: shakmaty::fen::Fen = self.start.parse().unwrap();
        let mut position: Chess = fen.into_position(shakmaty::CastlingMode::Standard).unwrap();
        let play = |pick: &Index| {
            let weighted = position.legal_moves().into_iter().flat_map(|m| {
                vec![m; if m.is_capture() || m.is_castle() || m.is_promotion() { 12 } else { 1 }]
            });
            let moves = Some(Vec::from_iter(weighted)).filter(|moves| !moves.is_empty())?;
            let chosen = *pick.get(&moves);
            Some(SanPlus::from_move_and_play_unchecked(&mut position, chosen).to_string())
        };
        self.picks.iter().map_while(play).collect()
    }

    fn pgn(&self, id: usize) -> String {
        let tags = [
            ("White", self.names[0]),
            ("Black", self.names[1]),
            ("WhiteElo", self.ratings[0]),
            ("BlackElo", self.ratings[1]),
            ("Date", self.date),
            ("Result", self.result),
            ("FEN", if self.start == STARTS[0] { "" } else { self.start }),
            ("Variant", if let Some(Flaw::OtherVariant) = self.flaw { "Atomic" } else { "" }),
        ];
        let tags = tags.iter().filter(|(_, value)| !value.is_empty());
        let tags = String::from_iter(tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")));
        let fault = if let Some(Flaw::IllegalMove) = self.flaw { "Ka1-h8 e4" } else { "" };
        let (moves, result) = (self.moves().join(" "), self.result);
        format!("[Event \"{id}\"]\n{tags}\n{moves} {fault} {result}\n\n")
    }
}

/// Some games as PGN, which are the same each time.
pub fn collection(count: usize, longest: usize, with_flaws: bool) -> String {
    let games = prop::collection::vec(game(longest), count);
    let games = games.new_tree(&mut TestRunner::new(seeded(1))).unwrap().current();
    let pgn =
        |(id, game): (usize, Game)| Game { flaw: game.flaw.filter(|_| with_flaws), ..game }.pgn(id);
    games.into_iter().enumerate().map(pgn).collect()
}

/// The three ways to give a test its constants: in place, in variables, and as a function's
/// arguments. Each is what must be declared first, and then the test. `name` keeps them apart.
fn with_constants(test: &str, name: &str) -> [(String, String); 3] {
    let (mut body, mut names, mut values) = (String::new(), Vec::new(), Vec::new());
    for (index, piece) in test.split('`').enumerate() {
        if index % 2 == 0 {
            body += piece;
            continue;
        }
        let is_word = !piece.starts_with(|c: char| c.is_ascii_digit() || "\"[".contains(c));
        values.push(if is_word { format!("\"{piece}\"") } else { piece.to_owned() });
        names.push(format!("{name}_{index}"));
        body += &format!("${name}_{index}");
    }
    let lets = names.iter().zip(&values).map(|(name, value)| format!("let {name} = {value}\n"));
    let function = format!("def {name}({}) {{ return {body} }}\n", names.join(", "));
    [
        (String::new(), test.replace('`', "")),
        (lets.collect(), body),
        (function, format!("{name}({})", values.join(", "))),
    ]
}

/// Scripts that should each print the same line; the last reads only the sound games.
type Spellings = Vec<String>;

fn listed(declared: &str, stages: &str) -> String {
    format!("{declared}print games all.pgn | {stages} | join ' '\n")
}

/// The hits, and nothing after them if `count` finds just so many.
fn counted(stage: &str, hit: &str) -> String {
    format!(
        "$hits = games all.pgn | {stage} | map {hit}
         print $hits + (1..abs((games all.pgn | {stage} | count) - length $hits)) | join ' '\n"
    )
}

fn looped(body: &str) -> String {
    format!("$hits = []; for g in games sound.pgn {{ load $g; {body} }}; print $hits | join ' '\n")
}

fn spell_where(test: &str, name: &str) -> Spellings {
    let with = |open, close| test.replace('«', open).replace('»', close);
    let ever = with_constants(&with("ever (", ")"), name);
    let literal = &ever[0].1;
    let others = [with("(positions | where (", ") | count) > 0"), with("ever not not (", ")")];
    let others = others.map(|test| (String::new(), test.replace('`', "")));
    let asked = |(declared, test): &(String, String)| {
        listed(declared, &format!("where ({test}) | map tag Event"))
    };
    let rest = [
        listed("", &format!("map [tag Event, ({literal})] | where $it[1] | map $it[0]")),
        counted(&format!("where ({literal})"), "tag Event"),
        looped(&format!("if ({literal}) {{ $hits += [tag Event] }}")),
    ];
    ever.iter().chain(&others).map(asked).chain(rest).collect()
}

fn spell_find(test: &str, name: &str) -> Spellings {
    const HIT: &str = "\"$(tag Event):$(ply)\"";
    let tests = with_constants(test, name);
    let literal = &tests[0].1;
    let found = |(declared, test): &(String, String)| {
        listed(declared, &format!("find ({test}) | map {HIT}"))
    };
    let hit = format!("if ({literal}) {{ $hits += [{HIT}]; break }}");
    let rest = [
        counted(&format!("find ({literal})"), HIT),
        listed(
            "",
            &format!(
                "positions | where ply >= 0 | where ({literal}) | unique tag Event | map {HIT}"
            ),
        ),
        listed("", &format!("positions | where ({literal}) | unique tag Event | map {HIT}")),
        listed("", &format!("map (positions | where ({literal}) | map {HIT} | first) | where $it")),
        looped(&format!("goto start; while true {{ {hit}; if not nextmove {{ break }}; next }}")),
    ];
    tests.iter().map(found).chain(rest).collect()
}

fn assert_agreement(games: &[Game], wheres: &[String], finds: &[String]) {
    let text = |keeps: fn(&Game) -> bool| {
        let kept = games.iter().enumerate().filter(|(_, game)| keeps(game));
        String::from_iter(kept.map(|(id, game)| game.pgn(id)))
    };
    let wheres = wheres.iter().enumerate().map(|(n, test)| spell_where(test, &format!("test{n}")));
    let finds = finds.iter().enumerate().map(|(n, test)| spell_find(test, &format!("spot{n}")));
    let questions = Vec::from_iter(wheres.chain(finds));
    let folder = Folder::new()
        .with("all.pgn", text(|_| true))
        .with("sound.pgn", text(|game| game.flaw.is_none()))
        .with("ask.chs", format!("let hits = []\n{}", questions.concat().concat()));
    let ask = |options: &[&str]| folder.call([options, &["ask.chs"]].concat()).ok();

    let plain = ask(&["--no-shortcuts", "--threads", "1"]);
    let mut runs = vec![("no shortcuts", plain.clone()), ("one thread", ask(&["--threads", "1"]))];
    folder.run("index all.pgn sound.pgn").ok();
    runs.push(("an index", ask(&[])));
    // A long tag cuts the file in two, so that each thread gets a part.
    let long = format!("[Event \"20\"]\n[Site \"{}\"]", "x".repeat(100_000));
    let cut = folder.read("all.pgn").replace("[Event \"20\"]", &long);
    std::fs::remove_file(folder.path("all.pgn.chsi")).unwrap();
    std::fs::write(folder.path("all.pgn"), cut).unwrap();
    runs.push(("two threads", ask(&["--threads", "2"])));

    let is_sound = |hit: &&str| {
        let id = hit.split(':').next().and_then(|id| id.parse::<usize>().ok());
        id.is_some_and(|id| games[id].flaw.is_none())
    };
    let (plain, mut faults) = (Vec::from_iter(plain.split('\n')), Vec::new());
    for (how, run) in &runs {
        let (lines, mut at) = (Vec::from_iter(run.split('\n')), 0);
        for spellings in &questions {
            let all = plain[at];
            let sound = Vec::from_iter(all.split(' ').filter(is_sound)).join(" ");
            let mut wanted = vec![all; spellings.len() - 1];
            wanted.push(&sound);
            let wrong = (0..spellings.len()).find(|&n| lines[at + n] != wanted[n]);
            faults.extend(wrong.map(|n| {
                let (script, got) = (&spellings[n], lines[at + n]);
                format!("with {how}: {script}   gives {got}\n   and not {}", wanted[n])
            }));
            at += spellings.len();
        }
        assert_eq!(at, lines.len(), "{how}");
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let different = BTreeSet::from_iter(plain).len();
    assert!(different > questions.len() / 2, "the questions hardly tell games apart");
}

fn check(rounds: u32, questions: usize) {
    use prop::collection::vec;
    // The message names each question that went wrong, so nothing need be shrunk.
    let mut runner = TestRunner::new(seeded(rounds));
    let cases =
        (vec(game(40), 40), vec(game_test(), questions), vec(position_test(), questions / 2));
    for _ in 0..rounds {
        let (games, wheres, finds) = cases.new_tree(&mut runner).unwrap().current();
        assert_agreement(&games, &wheres, &finds);
    }
}

#[test]
fn every_spelling_of_a_question_has_the_same_answer() {
    check(1, 20);
}

#[test]
#[ignore = "takes a while"]
fn so_it_has_for_many_more_questions() {
    check(4, 60);
}
