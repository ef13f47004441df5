//! `read`: spreadsheets of any country, JSON and lines.

use proptest::prelude::*;

use crate::harness::{Folder, Ran, seeded};

fn as_json(name: &str, bytes: impl AsRef<[u8]>) -> Ran {
    Folder::new().with(name, bytes).run(&format!("read {name} | to json"))
}

#[test]
fn a_spreadsheet_reads_alike_however_it_was_saved() {
    let wanted = r#"[
  {"name": "Réti, Richard", "elo": 2450, "points": 3.5, "paid": true},
  {"name": "Tal", "elo": null, "points": -2, "paid": false}
]"#;
    let german = "name;elo;points;paid\r\nRéti, Richard;2.450;3,5;WAHR\r\nTal;;-2;FALSCH\r\n";
    let clean = "name,elo,points,paid\n\"Réti, Richard\",2450,3.5,true\nTal,,-2,false\n";
    let texts = [
        clean.to_owned(),
        format!("\u{feff}{german}"),
        format!("# Saved by hand, in May, with, four, commas\n# and more\n{clean}"),
        clean.replace(",3.5", ", \"3.5\""),
        format!("sep=;\r\n{german}"),
        format!("Club, autumn 2024\n\n{clean}\n\n"),
        format!("Standings;;;\r\nSaved:;1.2.2024;12:00;\r\n;;;\r\n{german};;;\r\n"),
        german.replace(';', "\t").replace("2.450", "2\u{202f}450").replace("-2", "−2"),
        clean.replace('\n', "\r").replace("2450,3.5", "\"2,450\",\"3.50\""),
        clean.replace('\n', ",,\n").replace("3.5", " 3½ ").replace("2450", "2.45E+03"),
        format!("```csv\n{clean}Total,,1.5,\n```\n"),
        clean.replacen('\n', "\n,Elo,[score],-\n", 1),
        clean.replacen('\n', "\n,-,-,\n", 1),
        "| name | elo | points | paid |\n|---|--:|--:|:-:|\n| Réti, Richard | 2450 | 3.5 | true |\n\
         | Tal | | -2 | false |"
            .to_owned(),
        clean.replace("Tal", "name,elo,points,paid\nTal"),
    ];
    let utf16 = format!("\u{feff}{german}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let western = encoding_rs::WINDOWS_1252.encode(german).0.into_owned();
    assert!(as_json("a.csv", &western).err.contains("was read as windows-1252"));
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, western]) {
        assert_eq!(as_json("a.csv", &bytes).ok(), wanted, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn cells_keep_what_they_mean() {
    for (text, wanted) in [
        ("points\n1,5\n2,5\n", "[1.5, 2.5]"),
        ("name\nTal, Mikhail\nEuwe, Max\n", "[Tal, Mikhail, Euwe, Max]"),
        ("id,x\n007,1\n1e4,2\n", "[007, 1e4]"),
        ("round,x\n1.1,1\n1.10,2\n", "[1.1, 1.10]"),
        ("a;b\n1,250;x\n", "[1.25]"),
        ("a,b\n€1.000,1.5\n€500,2\n", "[1000, 500]"),
        ("a,b\n\"$1,000\",\"4,5\"\n-$5,2\n", "[1000, -5]"),
        ("a;b\n1,659 €;x\n1,7 €;y\n", "[1.659, 1.7]"),
        ("a,b\n1.1,x\n1.10,x\n5%,x\nbye,x\n", "[1.1, 1.10, 5%, bye]"),
        ("a,b\n1.250,\"1,5%\"\n2,x\n", "[1.25, 2]"),
        ("a,b\n5\" disk,1\n\"two\nlines\",2\n", "[5\" disk, two\nlines]"),
        ("a,b\nWins,3\nTotal,7\n", "[Wins, Total]"),
        ("a,b\nunrated,bye\n1500,1\n", "[unrated, 1500]"),
        ("a,b\nm,-\nf,1\n", "[m, f]"),
        ("a\n-\n1\n", "[-, 1]"),
        ("# games,name\n3,Tal\n", "[3]"),
        ("a,b\n.5,x\n-.25,y\n...,z\n", "[0.5, -0.25, ...]"),
        ("a,b\n", "[]"),
        ("", "[]"),
    ] {
        let first = text.split([',', ';', '\n']).next().unwrap();
        let script = format!("print read a.csv | map $it['{first}']");
        assert_eq!(Folder::new().with("a.csv", text).run(&script).ok(), wanted, "{text}");
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_place() {
    let deep = "[".repeat(300) + &"]".repeat(300);
    for (name, text, place, cause) in [
        ("a.csv", "a,b\n1,2\n3,4\nTal, M,5\n", "a.csv:4:1", "has 3 cells"),
        ("a.csv", "a,b\n1,2\n\"Tal,3\n4,5\n", "a.csv:3:1", "never closed"),
        ("a.csv", "a,b\n1,\"Ta", "a.csv:2:1", "never closed"),
        ("a.csv", "a,a\n1,2\n", "a.csv:1:1", "two columns"),
        ("a.csv", "1,2\n3,4\n", "a.csv:1:1", "heading"),
        ("a.csv", "a;b\n1.234;x\n", "a.csv:2:1", "1.234 or 1234"),
        ("a.csv", "a,b\n1,1e+999999\n", "a.csv:2:1", "digits"),
        ("a.csv", "PK\u{3}\u{4}\0", "-e:1:6", "binary"),
        ("a.json", "{\"a\": 1,\n \"é\" 2}", "a.json:2:6", "expected `:`"),
        ("a.json", "[1, \"\\ud800\"]", "a.json:1:12", "not JSON"),
        ("a.json", "{\"a\": 1,\n}", "a.json:2:1", "no comma"),
        ("a.json", "// Mine\n1", "a.json:1:1", "no comments"),
        ("a.json", "[NaN]", "a.json:1:2", "`null`"),
        ("a.json", "\n", "a.json:", "empty"),
        ("a.json", "[1, 2", "a.json:1:", "ends too soon"),
        ("a.json", "[1e999999999]", "a.json:1:2", "digits"),
        ("a.json", &deep, "a.json:1:201", "nested"),
    ] {
        as_json(name, text).fails_with(&[place, cause]);
    }
    Folder::new().run("read my club.csv").fails_with(&["in quotes: \"my club.csv\""]);
    Folder::new().run("read a.txt").fails_with(&["cannot read a.txt"]);
}

#[test]
fn json_and_lines_are_read_exactly() {
    let json = r#"{"z": [0.1, 1e2, -25E-1, null, true], "a": "\u00e9\n", "big": 123456789012345678901234567890}"#;
    let folder =
        Folder::new().with("a.json", format!("\u{feff} {json}")).with("a.txt", "a\r\n\r\nb");
    let script =
        "let v = read a.json; print $v.z, $v.z[0] * 3 == 0.3, $v.big + 1, $v.a == \"é\\n\"";
    assert_eq!(
        folder.run(script).ok(),
        "[0.1, 100, -2.5, none, true] true 123456789012345678901234567891 true"
    );
    let tight = r#"{"":{},"a]":[[],[{"b":"}\""},-1],0],"":1}"#;
    let folder = folder.with("b.json", tight);
    assert_eq!(folder.run("print read b.json").ok(), r#"{: 1, a]: [[], [{b: }"}, -1], 0]}"#);
    assert_eq!(folder.run("print read a.txt | join '/'").ok(), "a//b");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn what_is_saved_as_csv_is_read_again(
        rows in prop::collection::vec(("[a-cé=@][a-c ,;\"\n\t|é']{0,8}[a-c\"]", -99_999..99_999, any::<bool>()), 1..6)
    ) {
        let row = |(name, n, paid): &(String, i32, bool)| {
            serde_json::json!({"name": name, "n": f64::from(*n) / 8.0, "paid": paid})
        };
        let json = serde_json::Value::from_iter(rows.iter().map(row)).to_string();
        let script = "read a.json | save a.csv; assert (read a.csv) == (read a.json)";
        Folder::new().with("a.json", json).run(script).ok();
    }

    #[test]
    fn no_text_makes_read_panic(text in "[a1,;.\"\r\n\t é½\\[\\]{}:-]{0,40}") {
        for name in ["a.csv", "a.json"] {
            prop_assert!(matches!(as_json(name, &text).status, Some(0 | 1)));
        }
    }
}

#[test]
fn amounts_are_numbers_and_what_is_left_out_is_told() {
    let text = "Name;Betrag;Anteil;Notiz\nAnn;1.234,50 €;12,5%;5%\nBo;-12 €;7 %;viel\nSumme;1.222,50 €;;\n";
    let ran = Folder::new().with("a.csv", text).run("print read a.csv | map values $it");
    assert_eq!(ran.out, "[[Ann, 1234.5, 12.5, 5%], [Bo, -12, 7, viel]]\n");
    assert!(ran.err.contains("the row `Summe;"), "{ran:?}");
}

#[test]
fn a_saved_column_comes_back_whatever_signs_it_holds() {
    for sign in [";", ",", "|", "\t"] {
        let script = format!(
            "let rows = [{{note: 'late{sign} excused'}}, {{note: 'ill{sign} away'}}]
             $rows | save a.csv; assert (read a.csv) == $rows"
        );
        assert_eq!(Folder::new().run(&script).ok(), "");
    }
}
