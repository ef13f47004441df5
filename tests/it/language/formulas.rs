//! A test that is put to many positions at once finds just those that the evaluator finds.

use fastrand::Rng;

use super::spellings::collection;
use crate::harness::Folder;

const FUNCTIONS: &str = "
let worth = {P: 1, N: 3, B: 3, R: 5, Q: 9}
let [seen, n] = [[], 0]
let centre = [e4, d5, d4, e5]
def gap(a, b) { return max(abs($a.file - $b.file), abs($a.rank - $b.rank)) }
def islands(man) {
  let n = 0; let before = false
  for f in 1..8 {
    let here = length(file $f & squares $man) > 0
    if $here and not $before { $n += 1 }
    $before = $here
  }
  return $n
}
def most_attacked(all) { for s in $all { if length(attackers $s) > 2 { return $s } } }
def shade(man) { let own = dark; if squares $man & light { $own = light }; return $own }
def grade(n) { if $n > 2 { return 'many' } else if $n > 0 { return $n }; return none }
def is_checked(test) { return status contains 'check' and $test }
def near(s, all) { return $all | where abs($it.file - $s.file) == 1 and $it.rank > $s.rank }
def second(a, b) { return $b }
def loose(all) {
  let n = 0
  for s in $all { for t in attackers $s { if colour $t == colour $s { $n -= 1 } else { $n += 2 } } }
  return $n
}
";

/// What a word in capitals may stand for. The first few of each have no others within them.
const RULES: &[(&str, &str)] = &[
    ("SIDE", "white;black;(turn);(colour SQ);(winner);(side 'Tal')"),
    ("MAN", "P;p;N;b;R;q;K;k;'knights';'rooks';white;black;(at SQ);(lastmove.man)"),
    ("ORDER", "==;!=;<;<=;>;>="),
    ("PART", "man;captured;promotion"),
    (
        "SQ",
        "e4;d5;f7;a1;(lastmove.to);(lastmove.from);(nextmove.to);((squares K)[0]);(SET | first);\
         ((SET)[0] ?? h8);(square (second(0, NUM)) (second(0, NUM)));(most_attacked(SET))",
    ),
    (
        "SET",
        "(squares MAN);$centre;(light);(rank 7);(pinned);(hanging SIDE);(passed SIDE);(doubled);\
         (attackers SQ SIDE);(attackers SET);(attacks SQ);(around SET);(between SQ (second(0, SQ)));[SQ, SQ];\
         (SET & SET);(SET - SET);(SET + SET);(file (SQ.file));(shade(MAN));\
         (SET | where $it.rank ORDER 4);(SET | where attackers $it SIDE);(SET | where at $it == MAN);\
         (SET | where OFIT);(SET | where OFIT);(SET | where OFIT | where OFIT);(SET | unique);near(SQ, SET)",
    ),
    (
        "OFIT",
        "($it in light);(at $it);(attacks $it & SET);((around $it) - SET);(attackers (around $it) SIDE);\
         (length(attackers $it SIDE) ORDER NUM);(at $it != MAN);(gap($it, SQ) ORDER 2);($it == SQ);\
         (OFIT and OFIT);(OFIT or OFIT);(not OFIT);(OFIT and TEST);(9 // ($it.file - 3) > 1);near($it, SET);\
         (($worth[upper(at $it ?? '')] ?? 0) ORDER 3);(attacks $it | where OFIT);(moves $it | where OFMOVE)",
    ),
    (
        "OFMOVE",
        "$it.captured;($it.to in light);$it.PART;($it.PART == MAN);($it.from in SET);($it.to in SET);\
         (attackers ($it.to) SIDE);($it.to.rank ORDER 5);($it.from.file ORDER $it.to.file);$it;\
         (OFMOVE and OFMOVE);(OFMOVE and OFMOVE);(OFMOVE or OFMOVE);(not OFMOVE);(OFMOVE and TEST);\
         ($worth[upper($it.PART)] > 2);(9 // ($it.to.file - 3) > 1);(either OFMOVE)",
    ),
    (
        "NUM",
        "1;2;3;(count MAN);score;(score SIDE);ply;(ply % 4);(SET | count);length(SET);(NUM + NUM);\
         (NUM - NUM);(NUM * NUM);(NUM // NUM);(NUM / 2);abs(NUM);max(NUM, NUM);min(NUM, NUM, 2);\
         (SQ.rank);(moves | count);length(moves SQ);(moves | where OFMOVE | count);(moves SET | where OFMOVE | where OFMOVE | count);\
         (SET | where OFIT | map $it.file | sum);gap(SQ, SQ);islands(MAN);loose(SET);\
         (SET | map $it.rank | max);(SET | map $it.file | min);(SET | map length(attacks $it) | sum);\
         $worth[upper(lastmove.PART)];($worth[at SQ] ?? 0);(1..4 | where count MAN > $it | count)",
    ),
    (
        "TEST",
        "check;lastmove.PART;checkmate;(not stalemate);(follows x* any+);(lastmove == 'O-O');(nextmove in ['Kf8', 'Kd1']);\
         (has P?4 .e2);(material KRP*vKRP*);(NUM ORDER NUM);(NUM ORDER NUM);(NUM ORDER NUM);SET;(SET | first);\
         (SQ in SET);(SQ not in [e4, none]);(SET contains SQ);(SQ == SQ);(SET == SET);(SIDE == SIDE);\
         (at SQ == at SQ);(nextmove.PART in [N, q, rook]);(grade(NUM) == 'many');(year > 1970);second(year + tag White, TEST);(tag Foo ?? 1);\
         (\"$(at SQ)$(turn)\" like 'pw');(TEST and TEST);(TEST and TEST);(TEST or TEST);(not TEST);\
         ((history | count) > 9 and TEST);(status contains 'check' and TEST and TEST);\
         is_checked(TEST);(either TEST);(stays 2 TEST);(later TEST)",
    ),
];

fn expanded(form: &str, depth: usize, rng: &mut Rng) -> String {
    let next = RULES.iter().filter_map(|rule| Some((form.find(rule.0)?, rule))).min();
    let Some((at, (name, choices))) = next else { return form.to_owned() };
    let choices = Vec::from_iter(choices.split(';'));
    let choice = choices[rng.usize(..if depth == 0 { 2 } else { choices.len() })];
    let [own, rest] = [(choice, depth.saturating_sub(1)), (&form[at + name.len()..], depth)]
        .map(|(form, depth)| expanded(form, depth, rng));
    format!("{}{own}{rest}", &form[..at])
}

fn check(seed: u64, tests: usize) {
    let mut rng = Rng::with_seed(seed);
    let tests = Vec::from_iter((0..tests).map(|_| expanded("TEST", rng.usize(2..5), &mut rng)));
    // A failure is an answer too. The first games are there to earn the test its formula.
    let ask = |test: &String| {
        format!(
            "$seen = []; for g in games first.pgn all.pgn {{
               try {{ $seen += [$g | positions | where {test} | map ply | join ','] }}
               catch e {{ $seen += [\"!$e\"] }}
             }}; try {{ $n = games all.pgn | positions | where {test} | count }} catch e {{ $n = $e }}
             print ($seen[64..-1] | join '|'), $n
"
        )
    };
    let script = format!("{FUNCTIONS}{}", String::from_iter(tests.iter().map(ask)));
    let folder = Folder::new()
        .with("all.pgn", collection(7, 140, true))
        .with("first.pgn", "1. e4 *\n\n".repeat(64))
        .with("ask.chs", script);
    let run =
        |options: &[&str]| folder.call([options, &["--threads", "1", "ask.chs"]].concat()).ok();
    let (plain, planned) = (run(&["--no-shortcuts"]), run(&[]));
    folder.run("index all.pgn").ok();
    for other in [planned, run(&[])] {
        assert_eq!(other.split('\n').count(), plain.split('\n').count());
        for ((test, wanted), got) in tests.iter().zip(plain.split('\n')).zip(other.split('\n')) {
            assert_eq!(got, wanted, "{test}");
        }
    }
    let is_telling = |line: &&str| (2..200).contains(&line.matches(',').count());
    assert!(plain.lines().filter(is_telling).count() > tests.len() / 4);
}

#[test]
fn a_formula_passes_over_no_position_where_its_test_holds_or_fails() {
    check(1, 120);
}

#[test]
#[ignore = "takes a while"]
fn nor_does_it_for_many_more_tests() {
    (2..6).for_each(|seed| check(seed, 400));
}

#[test]
fn a_plan_follows_its_variables_and_what_the_men_are_worth() {
    let script = "let worth = {a: 2}; def ahead() { return ever score >= $worth.a }
                  def all() { let n = 0; for g in games all.pgn { load $g; if ahead { $n += 1 } }; return $n }
                  def streamed() { let n = 0; for g in games all.pgn { $n += $g | where ahead | count }; return $n }
                  for change in 1..3 {
                    print all - streamed, streamed
                    if $change == 1 { $worth.a = 9 } else { values p 4 }
                  }";
    let shown = Folder::new().with("all.pgn", collection(40, 60, false)).run(script).ok();
    let counts =
        std::collections::BTreeSet::from_iter(shown.lines().map(|line| line.strip_prefix("0 ")));
    assert!(counts.len() == 3 && !counts.contains(&None), "{shown}");
}

#[test]
fn tracing_does_not_do_at_length_what_the_test_does_in_no_time() {
    let nested = (0..18).fold("true".to_owned(), |test, _| format!("($one | where {test})"));
    let script = format!(
        "def root() {{ let x = year ?? 9; for i in 1..30 {{ $x = ($x + 2000 / $x) // 2 }}; return $x }}
         def pawns() {{ let s = squares P & rank 4; for i in 1..30 {{ $s += $s & file h }}; return $s }}
         let one = [a1]; def all() {{ return games a.pgn }}
         print (all | find root > 9 | count), (all | find e4 in pawns | count)
         print (all | find check and {nested} | count)
         let every = light + dark
         def far(a) {{ return $every | where length(between $it $a) > length(attackers $it) }}
         def deep(a) {{ return $every | where length(far($it) & attacks $a) > 1 }}
         print (all | find status contains 'stale' and ($every | where deep($it)) | count)
         print (all | find check and pad(tag White, 10^9) and pad('a', 1000000000) | count)"
    );
    let folder = Folder::new().with("a.pgn", "[White \"Ash\"]\n\n1. e4 e5 *\n\n".repeat(200));
    assert_eq!(folder.run_capped(&script).ok(), "200 200\n0\n0\n0");
}
