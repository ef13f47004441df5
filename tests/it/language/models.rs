//! Lists, maps, text and numbers do what plain models of them in Rust do.

use proptest::prelude::*;
use proptest::sample::select;

use super::Desk;
use crate::harness::seeded;

/// Statements, and the lines that they should print.
#[derive(Default)]
struct Script {
    statements: Vec<String>,
    lines: Vec<String>,
}

impl Script {
    fn does(&mut self, statement: impl Into<String>) {
        self.statements.push(statement.into());
    }

    fn prints(&mut self, expression: impl AsRef<str>, wanted: impl ToString) {
        self.does(format!("print {}", expression.as_ref()));
        self.lines.push(wanted.to_string());
    }

    fn refuses(&mut self, statement: &str) {
        self.does(format!("try {{ {statement} }} catch e {{ print 'refused' }}"));
        self.lines.push("refused".into());
    }

    /// Variables are kept in one way at the top, another in a function, and a third at the prompt.
    fn check(&self) -> Result<(), TestCaseError> {
        let (whole, wanted) = (self.statements.join("\n"), self.lines.join("\n"));
        let in_function = format!("def main() {{\n{whole}\n}}\nmain");
        for entries in [vec![whole.clone()], vec![in_function], self.statements.clone()] {
            let mut desk = Desk::new();
            let said =
                entries.iter().map(|entry| desk.enter(entry).unwrap_or_else(|e| e.to_string()));
            let said = Vec::from_iter(said.filter(|said| !said.is_empty()));
            prop_assert_eq!(&said.join("\n"), &wanted, "{}", entries.join("\n"));
        }
        Ok(())
    }
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", "))
}

/// A negative index counts from the end.
fn place(index: i64, length: usize) -> Option<usize> {
    let index = if index < 0 { index + length as i64 } else { index };
    usize::try_from(index).ok().filter(|&index| index < length)
}

/// Both ends are included, and what lies outside is left out.
fn slice<T: Clone>(items: &[T], from: i64, to: i64) -> Vec<T> {
    let [from, to] = [from, to].map(|end| if end < 0 { end + items.len() as i64 } else { end });
    let inside = (0..).zip(items).filter(|(at, _)| (from..=to).contains(at));
    inside.map(|(_, item)| item.clone()).collect()
}

/// Which of a few operations, on which two of three variables, and with what two numbers.
type Step = (u8, [usize; 2], [i64; 2]);

fn steps(kinds: u8) -> impl Strategy<Value = Vec<Step>> {
    let number = || prop_oneof![3 => -4..6i64, 1 => -90..90i64];
    prop::collection::vec((0..kinds, [0..3usize, 0..3], [number(), number()]), 1..30)
}

/// A short list, a long one, and a range.
fn lists(steps: &[Step]) -> Script {
    let mut model =
        [vec![3, 1, 3], Vec::from_iter((0..80).map(|n| n * 7 % 60)), Vec::from_iter(1..=70)];
    let mut script = Script::default();
    script.does(format!(
        "let v0 = {}; let v1 = {}; let v2 = 1..70; let box = {{}}",
        list(&model[0]),
        list(&model[1])
    ));
    for &(kind, [a, b], [i, x]) in steps {
        let (own, other) = (model[a].clone(), model[b].clone());
        let sifted = |is_in| own.iter().copied().filter(|n| other.contains(n) == is_in).collect();
        let (statement, changed) = match (kind, place(i, own.len())) {
            (0 | 1, None) => {
                script.refuses(&format!("$v{a}[{i}] = {x}"));
                continue;
            }
            (0 | 1, Some(at)) => {
                let mut own = own.clone();
                own[at] = if kind == 0 { x } else { own[at] - x };
                (format!("$v{a}[{i}] {} {x}", if kind == 0 { "=" } else { "-=" }), own)
            }
            (2, _) => (format!("$v{a} = $v{b}"), other.clone()),
            (3, _) => (format!("$v{a} += [{x}]"), [own.clone(), vec![x]].concat()),
            (4, _) if own.len() < 200 => {
                (format!("$v{a} = $v{b} + $v{a}"), [other.clone(), own.clone()].concat())
            }
            (5, _) => (format!("$v{a} = $v{b}[{i}..{x}]"), slice(&other, i, x)),
            (6, _) => (format!("$v{a} = $v{a} & $v{b}"), sifted(true)),
            (7, _) => (format!("$v{a} -= $v{b}"), sifted(false)),
            (8, _) if own.len() < 200 => {
                let statement = format!("for n in $v{a} {{ $v{a} += [$n + 1] }}");
                (statement, own.iter().copied().chain(own.iter().map(|n| n + 1)).collect())
            }
            (9, _) => (
                format!("$v{a} = $v{a} | skip {}", i.abs()),
                own.iter().copied().skip(i.unsigned_abs() as usize).collect(),
            ),
            (10, _) => (
                format!("$v{a} = [{x}] + $v{a}; $v{a} += [{i}, length $v{a}]"),
                [vec![x], own.clone(), vec![i, own.len() as i64 + 1]].concat(),
            ),
            (11, _) => {
                script.does(format!("$box.l = $v{b}; $box.l += [{x}]"));
                script.refuses("$box.l = $box.l['a'..1]");
                script.refuses("$box.l = $box.l | skip $box");
                let statement = format!("$box.l = $box.l[{i}..{x}]; $v{a} = $box.l");
                (statement, slice(&[other.clone(), vec![x]].concat(), i, x))
            }
            (_, at) => {
                script.prints(
                    format!("$v{a}[{i}] ?? 'no'"),
                    at.map_or("no".into(), |at| own[at].to_string()),
                );
                continue;
            }
        };
        // Asked before and after, so that what was remembered of the old list would show.
        let asked = format!("[{x}, {i}, 1, 2] | map $it in $v{a}");
        script.prints(&asked, list([x, i, 1, 2].map(|n| own.contains(&n))));
        script.does(statement);
        script.prints(&asked, list([x, i, 1, 2].map(|n| changed.contains(&n))));
        model[a] = changed;
    }
    script.prints("[$v0, $v1, $v2]", list(model.iter().map(list)));
    script
}

/// Keys of several kinds, as each is written and shown.
fn key(number: i64) -> (String, String) {
    let shown = match number.rem_euclid(4) {
        0 => number.to_string(),
        1 => format!("k{}", number + 100),
        2 => list([number, 0]),
        _ => format!("{number}.5"),
    };
    (if shown.starts_with('k') { format!("\"{shown}\"") } else { format!("({shown})") }, shown)
}

/// Each value is a list of one number, so that assignment goes two deep.
fn maps(steps: &[Step]) -> Script {
    fn set(map: &mut Vec<(i64, i64)>, key: i64, value: i64) {
        match map.iter_mut().find(|entry| entry.0 == key) {
            Some(entry) => entry.1 = value,
            None => map.push((key, value)),
        }
    }
    let mut model = [vec![], vec![(1, 0)], Vec::from_iter((-20..20).map(|n| (n, n)))];
    let mut script = Script::default();
    for (n, map) in model.iter().enumerate() {
        let entries =
            Vec::from_iter(map.iter().map(|&(k, value)| format!("{}: [{value}]", key(k).0)));
        script.does(format!("let v{n} = {{{}}}", entries.join(", ")));
    }
    for &(kind, [a, b], [k, x]) in steps {
        let (written, other) = (key(k).0, model[b].clone());
        let own = &mut model[a];
        match (kind, own.iter().find(|entry| entry.0 == k).map(|entry| entry.1)) {
            (0, _) => {
                script.does(format!("$v{a}[{written}] = [{x}]"));
                set(own, k, x);
            }
            (1, None) => script.refuses(&format!("$v{a}[{written}][0] += {x}")),
            (1, Some(old)) => {
                script.does(format!("$v{a}[{written}][0] += {x}"));
                set(own, k, old + x);
            }
            (2, _) => {
                script.does(format!("$v{a} = $v{b}"));
                *own = other;
            }
            (3, _) => {
                script.does(format!("$v{a} = without $v{b} {written}"));
                *own = other.into_iter().filter(|entry| entry.0 != k).collect();
            }
            (4, _) => {
                script.does(format!("$v{a} = $v{a} + $v{b}"));
                other.into_iter().for_each(|(k, value)| set(own, k, value));
            }
            (5, _) => {
                let is_same = own.len() == other.len() && own.iter().all(|e| other.contains(e));
                script.prints(format!("$v{a} == $v{b}"), is_same);
            }
            (6, _) => {
                let (low, high) = (k.min(x), k.max(x));
                let keys = list((low..high).map(|k| key(k).0));
                script.does(format!("$v{a} = [$v{a}]; for k in {keys} {{ $v{a}[0] = without $v{a}[0] $k }}; $v{a} = $v{a}[0]"));
                own.retain(|entry| !(low..high).contains(&entry.0));
            }
            (_, found) => script.prints(
                format!("{written} in $v{a}, $v{a}[{written}] ?? [0], length $v{a}"),
                format!("{} [{}] {}", found.is_some(), found.unwrap_or(0), own.len()),
            ),
        }
    }
    for (n, map) in model.iter().enumerate() {
        script.prints(format!("keys $v{n}"), list(map.iter().map(|entry| key(entry.0).1)));
        script.prints(format!("$v{n} | map $it[1][0]"), list(map.iter().map(|entry| entry.1)));
    }
    script
}

fn texts(text: &str, part: &str, [i, j]: [i64; 2]) -> Script {
    let (mut script, chars) = (Script::default(), Vec::from_iter(text.chars()));
    script.does(format!("let s = '{text}'; let part = '{part}'; let longer = $s"));
    script.does("$longer = \"$longer$part\"");
    let spaces = " ".repeat((i.unsigned_abs() as usize).saturating_sub(chars.len()));
    let cases = [
        ("$s".into(), text.to_owned()),
        ("$longer".into(), format!("{text}{part}")),
        ("length $s".into(), chars.len().to_string()),
        ("length $longer".into(), (chars.len() + part.chars().count()).to_string()),
        ("chars $s".into(), list(&chars)),
        ("split $s".into(), list(text.split_whitespace())),
        ("$s | split $part".into(), list(text.split(part))),
        ("$s | split $part | join $part".into(), text.to_owned()),
        ("trim $s".into(), text.trim().into()),
        ("upper $s".into(), text.to_uppercase()),
        ("lower $s".into(), text.to_lowercase()),
        ("replace $s $part 'é-'".into(), text.replace(part, "é-")),
        ("$part in $s".into(), text.contains(part).to_string()),
        (
            format!("pad $s {i}"),
            if i < 0 { format!("{spaces}{text}") } else { format!("{text}{spaces}") },
        ),
        (format!("$s[{i}] ?? '?'"), place(i, chars.len()).map_or('?', |at| chars[at]).into()),
        (format!("$s[{i}..{j}]"), String::from_iter(slice(&chars, i, j))),
        (
            "(regex $s '[0-9]+') ?? []".into(),
            list(text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())),
        ),
    ];
    for (expression, wanted) in cases {
        script.prints(format!("'<', ({expression}), '>'"), format!("< {wanted} >"));
    }
    script
}

/// In variables, so that nothing is worked out before the run.
fn numbers(a: i128, b: i128) -> Script {
    let mut script = Script::default();
    script.does(format!(
        "let a = {a}; let b = {b}; let sum = $a; $sum += $b; let less = $a; $less -= 1"
    ));
    script.prints("[$sum, $less, $a - $b, $a * $b, -$a]", list([a + b, a - 1, a - b, a * b, -a]));
    script.prints("[abs $a, min $a $b, max $a $b]", list([a.abs(), a.min(b), a.max(b)]));
    script.prints("[$a < $b, $a == $b, $a >= $b]", list([a < b, a == b, a >= b]));
    script.prints("[[$a, $b, $a] | sum, sqrt ($a * $a)]", list([a + b + a, a.abs()]));
    if b == 0 {
        script.refuses("print $a % $b");
        return script;
    }
    let floor = |top: i128| (top * b.signum()).div_euclid(b.abs());
    let round = |top: i128| (2 * top.abs() + b.abs()) / (2 * b.abs()) * (top.signum() * b.signum());
    script.prints("[$a // $b, $a % $b, $a / $b * $b]", list([floor(a), a - floor(a) * b, a]));
    script.prints(
        "[($a / $b) ^ 2 * $b * $b / max(abs($a), 1) ^ 2, sqrt(($a / $b) ^ 2) * abs($b)]",
        list([a.signum().abs(), a.abs()]),
    );
    script.prints("[$b ^ -2 * $b * $b, ($b / 10) ^ -1 * $b, ($b / 10) ^ 0]", "[1, 10, 1]");
    script.prints("[floor ($a / $b), ceil ($a / $b)]", list([floor(a), -floor(-a)]));
    script.prints("[round ($a / $b), round($a / $b, 2) * 100]", list([round(a), round(a * 100)]));
    script
}

/// Parts of keys, from the least up. Those in one row are equal, and neighbours are hard to tell apart.
const RANKED: [&[&str]; 17] = [
    &["none"],
    &["false"],
    &["-(10^30)"],
    &["-0.5", "'-0.5'"],
    &["0", "0 * -(sqrt 2)"],
    &["0.333333333333333"],
    &["1 / 3", "2 / 6"],
    &["sqrt 2"],
    &["2^53"],
    &["2^53 + 1"],
    &["''"],
    &["'Abcdefghijk'"],
    &["'Abcdefghijka'"],
    &["'Abcdefghijkb, and more'"],
    &["'é'"],
    &["[]"],
    &["[0, 'a']"],
];

fn sorts(keys: &[Vec<(usize, usize)>]) -> Script {
    let written =
        |key: &Vec<(usize, usize)>| {
            list(key.iter().map(|&(rank, spelling)| {
                format!("({})", RANKED[rank][spelling % RANKED[rank].len()])
            }))
        };
    let mut places = Vec::from_iter(0..keys.len());
    places.sort_by_key(|&place| Vec::from_iter(keys[place].iter().map(|part| part.0)));
    let mut script = Script::default();
    script.does(format!("let all = {}", list(keys.iter().map(written))));
    script.prints(format!("0..{} - 1 | sort $all[$it]", keys.len()), list(places));
    script
}

fn whole() -> impl Strategy<Value = i128> {
    let edges = [0, 0, 1 << 31, 1 << 32, 1 << 53, i128::from(i64::MAX), i128::from(i64::MIN)];
    (select(edges.to_vec()), -3..4i128).prop_map(|(edge, step)| edge + step)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn lists_are_vectors_that_nobody_shares(steps in steps(13)) {
        lists(&steps).check()?;
    }

    #[test]
    fn maps_are_pairs_in_the_order_of_arrival(steps in steps(8)) {
        maps(&steps).check()?;
    }

    #[test]
    fn sorting_is_stable_and_exact(
        keys in (0..14usize).prop_flat_map(|low| {
            prop::collection::vec(prop::collection::vec((low..low + 4, 0..2usize), 0..4), 0..24)
        }),
    ) {
        sorts(&keys).check()?;
    }

    #[test]
    fn decimals_are_shown_as_they_are_read(text in "-?[1-9][0-9]{0,12}[.][0-9]{0,11}[1-9]") {
        let mut script = Script::default();
        script.prints(format!("{text}, '{text}' + 0, '{text}' < 'a'"), format!("{text} {text} true"));
        script.check()?;
    }

    #[test]
    fn text_is_characters(
        text in prop_oneof!["[ab07 ,]{0,30}", "[aB7 ,éßЖ\u{a0}]{0,12}"],
        part in "[a,é7]{1,2}",
        ends in [-14..14i64, -14..14i64],
    ) {
        texts(&text, &part, ends).check()?;
    }

    #[test]
    fn numbers_are_exact_across_the_size_of_a_word(a in whole(), b in whole()) {
        numbers(a, b).check()?;
    }
}
