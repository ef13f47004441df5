//! The shapes of trees, written as S-expressions.

use super::ast::{Block, Expr, ExprKind, Pattern, StatementKind};
use super::{Form, Lexicon, parse};

struct Sample;

impl Lexicon for Sample {
    fn is_function(&self, name: &str) -> bool {
        name == "quiz"
    }

    fn form(&self, name: &str) -> Form {
        match name {
            "print" => Form::Values,
            "ever" => Form::Test { leading: 0, is_of_game: true },
            "either" | "later" => Form::Test { leading: 0, is_of_game: false },
            "stays" => Form::Test { leading: 1, is_of_game: false },
            _ => Form::Arguments,
        }
    }

    fn stage_form(&self, name: &str) -> Form {
        match name {
            "where" | "sort" | "max" => Form::Expression { is_key: name != "where" },
            "map" => Form::Columns,
            "edit" => Form::Block,
            _ => Form::Arguments,
        }
    }
}

fn each<T>(parts: impl IntoIterator<Item = T>, shape: impl Fn(T) -> String) -> String {
    parts.into_iter().map(|part| format!(" {}", shape(part))).collect()
}

fn expr(tree: &Expr) -> String {
    match &tree.kind {
        ExprKind::Number(number) => number.to_string(),
        ExprKind::Text(text) => format!("'{text}'"),
        ExprKind::Word(word) => word.to_string(),
        ExprKind::Variable(name) => format!("${name}"),
        ExprKind::Template(parts) => format!("(text{})", each(parts, expr)),
        ExprKind::Dotted(value, name) => format!("(dotted {} {})", expr(value), name.text),
        ExprKind::List(items) => format!("[{}]", each(items, expr).trim()),
        ExprKind::Map(entries) => {
            format!("{{{}}}", each(entries, |(k, v)| format!("{}:{}", expr(k), expr(v))).trim())
        }
        ExprKind::Call(name, arguments) => format!("({}{})", name.text, each(arguments, expr)),
        ExprKind::Field(value, name) => format!("{}.{}", expr(value), name.text),
        ExprKind::Index(value, index) => format!("{}[{}]", expr(value), expr(index)),
        ExprKind::Prefix(prefix, operand) => format!("({prefix:?} {})", expr(operand)),
        ExprKind::Chain(first, links) => {
            let links =
                each(links, |(operator, next)| format!("{} {}", operator.sign(), expr(next)));
            format!("<{}{links}>", expr(first))
        }
        ExprKind::Pipeline(source, stages) => {
            let stages = each(stages, |stage| {
                let arguments = each(&stage.arguments, |(_, argument)| expr(argument));
                format!("| {}{arguments}{}", stage.name.text, each(&stage.block, block))
            });
            format!("<{}{stages}>", expr(source))
        }
    }
}

fn pattern(tree: &Pattern) -> String {
    match tree {
        Pattern::Name(name) => name.text.to_string(),
        Pattern::List(parts, _) => format!("[{}]", each(parts, pattern).trim()),
    }
}

fn statement(tree: &StatementKind) -> String {
    match tree {
        StatementKind::Movetext => "moves".into(),
        StatementKind::Expr(value) => expr(value),
        StatementKind::Let(names, value) => format!("let {} {}", pattern(names), expr(value)),
        StatementKind::Assign { target, operator, value } => {
            format!("{} {}= {}", expr(target), operator.map_or("", |o| o.sign()), expr(value))
        }
        StatementKind::If(arms, last) => {
            let arms = each(arms, |(test, body)| format!("{} {}", expr(test), block(body)));
            format!("if{arms} {}", block(last))
        }
        StatementKind::For(names, items, body) => {
            format!("for {} {} {}", pattern(names), expr(items), block(body))
        }
        StatementKind::Try { body, error, handler } => {
            let error = each(error, |name| name.text.to_string());
            format!("try {}{error} {}", block(body), block(handler))
        }
        StatementKind::Test(name, body) => format!("test {} {}", expr(name), block(body)),
        StatementKind::Def(function) => format!("def {} {:?}", function.name.text, function.doc),
        StatementKind::Return(value) => format!("return{}", each(value, expr)),
        StatementKind::Faulty(error) => format!("FAULT {}", error.message()),
        other => panic!("no shape for {other:?}"),
    }
}

fn statements(tree: &Block) -> String {
    Vec::from_iter(tree.iter().map(|each| statement(&each.kind))).join("; ")
}

fn block(tree: &Block) -> String {
    format!("do({})", statements(tree))
}

#[track_caller]
fn assert_shapes(cases: &[(&str, &str)]) {
    let shapes =
        cases.iter().map(|&(script, wanted)| (script, statements(&parse(script, &Sample)), wanted));
    let wrong = Vec::from_iter(shapes.filter(|(_, shape, wanted)| shape != wanted));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn braces_are_a_map_only_where_no_block_or_comment_is_meant() {
    assert_shapes(&[
        ("let m = {P: 1, \"a b\": 2,\n ($k): [], 3: {},}", "let m {'P':1 'a b':2 $k:[] 3:{}}"),
        ("keys {a: 1}", "(keys {'a':1})"),
        ("print {}, {a: 1}.a", "(print {} {'a':1}.a)"),
        ("return {a: count Q}", "return {'a':(count Q)}"),
        ("for k in keys {a: 1} {}", "for k (keys {'a':1}) do()"),
        ("if $m == {} { e4 }", "if <$m == {}> do(moves) do()"),
        ("if check { e4:d5 } else if x {} else { y }", "if (check) do(moves) (x) do() do((y))"),
        ("for x in $xs | sort { x }", "for x <$xs | sort> do((x))"),
        ("$xs | map {a: $it}", "<$xs | map {'a':$it}>"),
        ("{a: 1}", "moves"),
        ("play e4 {good}", "FAULT expected the end of the statement, not `{`"),
        ("if $x == { print 1 }", "FAULT expected a value, not `{`"),
        ("let m = {a 1}", "FAULT expected `:`, not `1`"),
        (
            "print {a: $xs | map $it, b: 2}",
            "FAULT this `,` could start another column or the map's next key",
        ),
    ]);
}

#[test]
fn assignments_and_patterns() {
    assert_shapes(&[
        ("$grid[$y][$x] += 1", "$grid[$y][$x] += 1"),
        ("$m.a=1; $n-=2; $_ /= 2", "$m.a = 1; $n -= 2; $_ /= 2"),
        ("$xs[1..3] == $xs[-1] | count", "<<$xs[<1 .. 3>] == $xs[(Minus 1)]> | count>"),
        ("let [a, [$b, c]] = $x", "let [a [b c]] $x"),
        ("for [k, v] in $m { }", "for [k v] $m do()"),
        ("try { a }\ncatch e { b }; try {} catch {}", "try do((a)) e do((b)); try do() do()"),
        ("test \"one\" { a }", "test 'one' do((a))"),
        ("print \"$m.to $m.\"", "(print (text (dotted $m to) '.to ' $m '.'))"),
    ]);
}

#[test]
fn operators_end_arguments_but_signs_may_be_arguments() {
    assert_shapes(&[
        ("tag Foo ?? 0 > 1", "<<(tag Foo) ?? 0> > 1>"),
        ("f $x ?? {}", "<(f $x) ?? {}>"),
        ("glyph ??", "(glyph ??)"),
        ("rank 7 & squares R", "<(rank 7) & (squares R)>"),
        ("at e4 not in $xs", "<(at e4) not in $xs>"),
        ("has Pd4 .e4 R?7 and lacks pd?", "<(has Pd4 .e4 R?7) and (lacks pd?)>"),
        ("follows Bxh7+ Qx* N*+ O-O e8=Q#", "(follows Bxh7+ Qx* N*+ O-O e8=Q#)"),
        ("material KRP*vKBP* or x", "<(material KRP*vKBP*) or (x)>"),
        ("file d; exp 1; abs -3; between a1 a8", "(file d); (exp 1); (abs -3); (between a1 a8)"),
        (
            "delete; edit; eco; book; round(1 / 3, 2)",
            "(delete); (edit); (eco); (book); (round <1 / 3> 2)",
        ),
        ("print(1 + 2) * 3, 4; print(1, 2)", "(print <<1 + 2> * 3> 4); (print 1 2)"),
    ]);
}

#[test]
fn tests_and_stages_take_their_forms() {
    assert_shapes(&[
        ("ever stays 10 ply > 3", "(ever (stays 10 <(ply) > 3>))"),
        ("ever either a and ever b", "<(ever (either (a))) and (ever (b))>"),
        ("later a and later b", "FAULT this `and` could be inside the `later` or outside it"),
        ("$xs | max > 5; $xs | max - 1", "<<$xs | max> > 5>; <<$xs | max> - 1>"),
        ("$xs | max -$it", "<$xs | max (Minus $it)>"),
        ("(g | edit { a\n b } | c)", "<(g) | edit do((a); (b)) | c>"),
    ]);
}

#[test]
fn a_function_takes_over_its_name() {
    assert_shapes(&[
        ("print 1 2\ndef print(a, b) {}", "(print 1 2); def print \"\""),
        ("ever a and b; def ever(x) {}", "<(ever a) and (b)>; def ever \"\""),
        ("$xs | where a b; def where {}", "<$xs | where a b>; def where \"\""),
        ("assert 1 2; def assert {}", "(assert 1 2); def assert \"\""),
        ("quiz 1; try 1; test 1", "(quiz 1); (try 1); (test 1)"),
        ("print 1, \"\ndef print(a) {}\" # def print", "(print 1 '\ndef print(a) {}')"),
    ]);
}

#[test]
fn a_function_has_the_comment_just_above_it() {
    assert_shapes(&[
        ("#!/bin/chs\n# One.\r\n#  Two.\ndef f {}", "def f \"One.\\n Two.\""),
        ("a # not this\n  # This.\n  def f {}", "(a); def f \"This.\""),
        ("# Apart.\n\ndef f {}; def g {}", "def f \"\"; def g \"\""),
    ]);
}

#[test]
fn every_way_of_nesting_is_refused_past_the_limit() {
    let check = || {
        for opening in ["{a: ", "x | edit { ", "try { ", "test 'a' { ", "ever ", "stays (", "\"$("]
        {
            let lead = if opening.starts_with('{') { "print " } else { "" };
            let shape = statements(&parse(&format!("{lead}{}", opening.repeat(9_999)), &Sample));
            assert!(shape.starts_with("FAULT"), "after `{opening}`: {shape}");
        }
        let pattern = statements(&parse(&format!("let {}", "[".repeat(9_999)), &Sample));
        assert_eq!(pattern, "FAULT this is nested more than 200 deep");
        // What piles up to the right of a block counts with what is inside it.
        let (opening, closing) = ("(x | edit { ", format!(" }}){}", ".a".repeat(90)));
        let piled = format!("{}x{}", opening.repeat(20), closing.repeat(20));
        assert!(statements(&parse(&piled, &Sample)).contains("nested more than"));
    };
    // As much stack as a main thread has.
    std::thread::Builder::new().stack_size(8 << 20).spawn(check).unwrap().join().unwrap();
}
