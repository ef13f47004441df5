//! A hint is right, or there is none.

use super::refuses;
use crate::harness::{Folder, run};

#[test]
fn pythons_names_get_the_form_that_chs_has() {
    refuses(&[
        ("print len([1])", "`length VALUE`"),
        ("let n = 3; print range(1, $n)", "write `1..$n - 1`"),
        ("let n = 3; print(f\"{n} moves\")", "without an `f`: \"$n moves\""),
        ("print f\"{1 + 1}\"", "as in \"$name has $($n + 1)\""),
        ("for [i, m] in enumerate(moves) { }", "`for [i, item] in $list | numbered { … }`"),
        ("print [0] * 3", "`1..3 | map ITEM`"),
        ("print '-' * 3", "`1..3 | map '-' | join ''`"),
        ("let a = 1; let b = 2; [$a, $b] = [$b, $a]", "`let old = $a; $a = $b; $b = $old`"),
        ("let x = if true { 1 } else { 2 }", "`if` gives no value"),
        ("print eco >= B20", "in quotes: \"B20\""),
        ("g1 to f3", "g1-f3"),
        ("print history contains '1. e4 e5'", "`ever follows e4 e5`"),
        ("positions | tally turn, check", "`tally [A, B]`"),
        ("print result == '½-½'", "one of 1-0, 0-1, 1/2-1/2, *"),
        ("print replace 'a1' ['1'] 'b'", "expected text, not a list"),
        ("import math", "`load FILE.chs`"),
        ("take back", "`undo`"),
        ("moves | take 3", "`| first N`"),
        ("positions | review", "`| edit { review }`"),
        ("let m = {a = 1}", "`{name: 1}`"),
        ("print $args[1..]", "`$list[1..-1]`"),
        ("print $_", "at the prompt only"),
    ]);
    assert_eq!(run("print [1, 2, 3][1..-1]").ok(), "[2, 3]");
    assert_eq!(run("print [1, 2, 3][0..1 - 2], [1, 2, 3][0..(\n-1\n)]").ok(), "[] [1, 2, 3]");
    assert_eq!(run("print [1, 2, 3][0..(1 - 2)], '7' < '!', (['!', '7'] | min)").ok(), "[] true 7");
    refuses(&[("print '300+3' < '600'", "expected a number")]);
    assert_eq!(run("let n = [47]; $n[0] //= 2; let m = $n[0]; $m %= 10; print $m").ok(), "3");
    assert_eq!(run("print True, False, None").ok(), "true false none");
}

#[test]
fn a_beginners_words_lead_to_a_command() {
    refuses(&[
        ("give up", "`resign`"),
        ("draw", "`1/2-1/2`"),
        ("level 1", "`computer 1`"),
        ("who is winning", "`score`"),
        ("how do i play", "`learn`"),
        ("pawn to d4", "is written `d4`"),
        ("moves | dedupe", "`| unique`"),
    ]);
}

#[test]
fn a_commands_name_is_not_quietly_taken_for_its_letters() {
    refuses(&[
        ("print length moves", "write `(moves)` or `\"moves\"`"),
        ("print split pgn", "write `(pgn)`"),
        ("def mine() { return 1 }; print type mine", "write `(mine)`"),
    ]);
    assert_eq!(run("print length (moves), length \"moves\", length abc").ok(), "20 5 3");
}

#[test]
fn a_slip_is_named_but_another_word_is_not_taken_for_one() {
    refuses(&[
        ("shwo", "`show`?"),
        ("prnt 1", "`print`?"),
        ("stalemare", "`stalemate`?"),
        ("def twice(n) { }; twise 1", "`twice`?"),
        ("moves | wher true", "`where`?"),
    ]);
    for script in
        ["print hello", "print sin(1)", "print tan(1)", "print cos(1)", "site 1 2", "moves | tail"]
    {
        let said = run(script).fails_with(&["there is no"]);
        assert!(!said.contains("did you mean") && !said.contains("`tag "), "{said}");
    }
}

#[test]
fn a_spreadsheets_way_of_sorting_leads_to_this_one() {
    refuses(&[
        ("positions | sort ply desc", "`| sort KEY | reverse`"),
        ("positions | sort tag Date desc", "`| sort KEY | reverse`"),
        ("positions | sort (ply) desc", "`| sort KEY | reverse`"),
        ("positions | sort ply, turn", "`sort [A, B]`"),
        ("moves | tally | sort value desc", "`| sort KEY | reverse`"),
        ("moves | tally | sort count", "write `$it.count`"),
        ("moves | tally | sort \"count\"", "write `$it.count`"),
        ("1..3 | map \"a b\": $it | max \"a b\"", "write `$it[\"a b\"]`"),
        ("positions | strip clocks", "`| edit { strip … }`"),
        ("positions | first 1 | load", "`| first`, with no number"),
        ("load 3", "`load FILE 3`"),
        ("let n = {}; n[1] = 2", "`$n[$key] = …`"),
    ]);
    assert_eq!(run("print positions | sort (side desc) | count").ok(), "1");
}

#[test]
fn each_operator_has_its_help() {
    for operator in ["like", "in", "not in", "not", "and", "or", "contains", "==", "??", "&"] {
        assert!(run(&format!("help {operator}")).ok().contains("Loosest first"), "{operator}");
    }
    assert_eq!(run("print help contains 'To begin'").ok(), "true");
}

#[test]
fn a_false_check_or_mate_and_an_outline_of_nothing_get_a_note() {
    for (script, note) in [
        ("e4#", "e4# is written as a mate"),
        ("e4 e5 Bc4+", "Bc4+ is written as a check"),
        ("quiz 'Mate in one' e4#", "e4# is written as a mate"),
        ("e4; outline", "`goto start`"),
    ] {
        assert!(run(script).err.contains(note), "{script}");
    }
    assert_eq!(run("f3 e5 g4 Qh4#; undo; Qh4+; goto start; outline").err, "");
}

#[test]
fn a_comparison_that_would_silently_fail_is_refused_or_understood() {
    refuses(&[
        ("print status == 'checkmate'", "`checkmate` is a test of its own"),
        ("print tag TimeControl == 180+2", "in quotes: \"180+2\""),
        ("print opening family == 'Sicilian'", "write `opening family like \"Sicilian\"`"),
        ("print 'Sicillian Defense' != opening", "did you mean \"Sicilian Defense\"?"),
        ("print eco == 'b90'", "did you mean \"B90\"?"),
        ("print opening family == 'Ruy Lopez: Berlin Defense'", "`| tally opening family` shows"),
    ]);
    let berlin = "e4 e5 Nf3 Nc6 Bb5 Nf6
                  print opening == 'Ruy Lopez: Berlin Defense', opening family == 'Ruy Lopez', eco == 'C65'";
    assert_eq!(run(berlin).ok(), "true true true");
    let script = "tag Date 2021.05.06; print tag Date in 2020..2022, tag Date in 1..2020
                  print ply == 0+0, tag TimeControl == '180+2', status contains 'check'";
    assert_eq!(run(script).ok(), "true false\ntrue false false");
}

#[test]
fn what_would_be_the_same_for_every_game_is_refused() {
    refuses(&[
        ("games a | where year == 1990 or 1991", "write `year == 1991`"),
        ("if check or (eco == 'B90' or 'B91') { }", "write `eco == 'B91'`"),
        ("games a | where side adams and white", "`side NAME == white`"),
        ("print ((ply + 1) == 2 or 3)", "write `(ply + 1) == 3`"),
        ("print tag White or 'Unknown'", "write `?? 'Unknown'`"),
        ("games a | sort 'year'", "leave out the quotes: `year`"),
        ("games a | find 'Bxh7+'", "`\"Bxh7+\" in history`"),
        ("print ever '8/8/8/8/8/8/8/K6k w'", "write `matches '8/8/8/8/8/8/8/K6k w'`"),
        ("games a | find matches (fen)", "`let here = fen`"),
        ("games a | where $it.year > 1990", "write just `year`"),
        ("games a | sort White", "`tag White`"),
        ("games a | first 3 | tally 'eco'", "`tag ECO`"),
        ("games a | map White, result", "`tag White`"),
        ("games a | edit { tag ECO eco }", "write `(eco)` or `\"eco\"`"),
        ("print result == 0.5", "it is one of 1-0, 0-1, 1/2-1/2, *"),
        ("print opening like 'Kings Indian'", "did you mean \"King's Indian\"?"),
        ("print notes.glyphs == '??'", "`notes.glyphs contains \"??\"`"),
        ("print history == 3", "`(history | count)`"),
        ("print position == '4k3/8/8/8/4P3/8/8/4K3 b - e3'", "\"4k3/8/8/8/4P3/8/8/4K3 b - -\"?"),
    ]);
    let folder = Folder::new().with("a", "[White \"Ash\"]\n[Opening \"Mine\"]\n1. e4 *");
    let fair =
        "games a | where check or true | unique 'all' | map colour: white, $it.opening | to csv
                print [{year: 1}] | sort 'x' | map $it.year | first; print 1 or 0, fen like '/8/'";
    assert_eq!(folder.run(fair).ok(), "colour,opening\nwhite,Mine\n1\ntrue true");
}

#[test]
fn slips_in_texts_tests_and_arguments_are_named() {
    refuses(&[
        ("let xs = [1]; print \"$xs[0]\"", "write \"$($xs[0])\" or \"$($xs)[0]\""),
        ("test 'sum' { 1 + 1 == 3 }", "put `assert` before it"),
        ("assert(1 == 1, 'bad')", "write `assert TEST, \"message\"`"),
        ("assert 1 / 3 == 0.333333", "only six places are shown"),
        ("assert sqrt(2)^2 == 2", "only six places are shown"),
        ("save my game", "in quotes: \"my game\""),
        ("comment Good move", "in quotes: \"Good move\""),
        ("games a | sum ply", "or `| map VALUE | sum`"),
        ("[{a: 1}, {b: 2}] | to csv", "or save as JSON"),
        ("e4; save a.html; load a.html", "a.html is a web page"),
    ]);
    assert!(!run("assert 7 / 2 > 3.5").err.contains("six places"));
    assert_eq!(run("let n = 'x'; print \"$($n)[0] $n[a]\"").ok(), "x[0] x[a]");
}
