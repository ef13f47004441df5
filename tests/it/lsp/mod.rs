//! `chs lsp`, through its protocol and through Neovim.

mod client;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value as Json, json};

use self::client::Client;
use crate::harness::{Folder, project};

fn start(folder: &Folder) -> Client {
    let uri = format!("file://{}", folder.path("my%20lesson/a.chs").display());
    Client::start(folder.command(["lsp"]), &uri)
}

/// Line, first column and last column.
fn place(range: &Json) -> [u64; 3] {
    [&range["start"]["line"], &range["start"]["character"], &range["end"]["character"]]
        .map(|number| number.as_u64().unwrap())
}

/// The words that are underlined in a script of ASCII.
fn underlined<'a>(client: &mut Client, script: &'a str) -> Vec<&'a str> {
    let word = |fault: &Json| {
        let [line, start, end] = place(&fault["range"]).map(|number| number as usize);
        &script.lines().nth(line).unwrap()[start..end]
    };
    client.write(script).iter().map(word).collect()
}

fn labels(reply: &Json) -> Vec<&str> {
    reply["items"].as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap()).collect()
}

#[test]
fn faults_have_their_hints_and_count_columns_in_utf16() {
    let folder = Folder::new();
    let mut client = start(&folder);
    let faults = client.write("e4\r\nsay \"é😀\"; shwo\rprint (1");
    assert_eq!(
        faults.iter().map(|f| place(&f["range"])).collect::<Vec<_>>(),
        [[1, 11, 15], [2, 6, 7]]
    );
    assert_eq!(faults[0]["message"], "there is no command `shwo`\nhint: did you mean `show`?");
    assert_eq!(place(&client.ask("hover", 1, 1)["range"]), [1, 0, 3]);
    assert!(client.write("e4").is_empty());
}

#[test]
fn a_move_is_judged_just_where_the_position_is_known() {
    let folder = Folder::new();
    let mut client = start(&folder);
    for (script, wrong) in [
        ("e4 e5\nsay \"So.\"; arrow g1 f3\nNf6", &["Nf6"][..]),
        ("e4 e5 (c5 Ke3)", &["Ke3"]),
        ("e4; back; e5\nreset; d5", &["e5", "d5"]),
        ("4k3/8/8/8/8/8/8/R3K3 w Q -\nO-O", &["O-O"]),
        ("clear; put K e1 k e8; Ke3", &["Ke3"]),
        ("e4; aside { e5 Nf6 }; e5", &["Nf6"]),
        ("let n = 1; quiz \"No. $n\" e4 e5 Nf3\nNc6 Nc6", &["Nc6"]),
        ("e4; quiz \"Well?\" e4", &["e4"]),
        ("def f { e5; reset; d5 }", &["d5"]),
        ("print twice 1; e5; def twice(n) { return 2 * $n }", &["e5"]),
        ("def g { f }; def f { e4 }; g; e5", &[]),
        ("play Ke2", &["Ke2"]),
        ("let m = \"e4\"; play $m; e5", &[]),
        ("def f { e4 }; f; e5", &[]),
        ("if turn == black { e5 }; e5", &[]),
        ("for n in 1..1 { e4 }; e5", &[]),
        ("load game.pgn; e5; reset; undo; e5", &[]),
    ] {
        assert_eq!(underlined(&mut client, script), wrong, "in `{script}`");
    }
}

#[test]
fn the_scripts_that_come_with_chs_have_no_faults() {
    let pattern = format!("{}/**/*.chs", project("scripts").display());
    let scripts = Vec::from_iter(glob::glob(&pattern).unwrap().map(Result::unwrap));
    assert!(scripts.len() > 10);
    let folder = Folder::new();
    for path in scripts {
        let uri = format!("file://{}", path.display());
        let mut client = Client::start(folder.command(["lsp"]), &uri);
        assert_eq!(client.write(&fs::read_to_string(&path).unwrap()), Vec::<Json>::new(), "{uri}");
    }
}

#[test]
fn nothing_is_run() {
    let folder = Folder::new().with("my lesson/lib.chs", "save from-lib.pgn");
    let mut client = start(&folder);
    let script = "e4; save a.pgn; moves | save b.csv; input; while true { }; quit 4; load lib.chs";
    assert!(client.write(script).is_empty());
    assert_eq!(client.request("shutdown", Json::Null).unwrap(), Json::Null);
    assert_eq!(client.exit(), Some(0));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn completion_knows_the_position_the_names_and_the_folder() {
    let folder = Folder::new().with("my lesson/club.pgn", "");
    let mut client = start(&folder);
    client
        .write("e4 d5\nexd\nprint 1 + twi\nload cl\nlet total = 1\nprint $to\ndef twice(top) { }");
    for (line, column, wanted) in
        [(1, 3, "exd5"), (2, 13, "twice"), (3, 7, "club.pgn"), (5, 9, "$total")]
    {
        assert_eq!(labels(&client.ask("completion", line, column)), [wanted]);
    }
    let edit = &client.ask("completion", 5, 9)["items"][0]["textEdit"];
    assert_eq!((place(&edit["range"]), &edit["newText"]), ([5, 6, 9], &json!("$total")));
}

#[test]
fn a_loaded_script_gives_its_names_and_its_faults() {
    let library = "let base = 1\n# Doubles.\ndef twice(n) { return 2 * $n }";
    let folder = Folder::new().with("my lesson/lib.chs", library);
    let mut client = start(&folder);
    assert!(
        client.write("e4\nload lib.chs\nprint twice $base\ndef own { moves | count }").is_empty()
    );
    let target = client.ask("definition", 2, 8);
    assert!(target["uri"].as_str().unwrap().ends_with("/my%20lesson/lib.chs"));
    assert_eq!(place(&target["range"]), [2, 4, 9]);
    assert_eq!(place(&client.ask("definition", 2, 13)["range"]), [0, 4, 8]);
    assert_eq!(
        client.ask("hover", 2, 8)["contents"]["value"],
        "```chs\ndef twice(n)\n```\nDoubles."
    );
    assert!(client.ask("hover", 3, 20)["contents"]["value"].as_str().unwrap().contains("| count"));
    assert_eq!(client.ask("documentSymbol", 0, 0)[0]["name"], "own");

    fs::write(folder.path("my lesson/lib.chs"), format!("{library}\nshwo")).unwrap();
    client.notify("textDocument/didSave", json!({ "textDocument": { "uri": target["uri"] } }));
    let faults = client.diagnostics();
    assert_eq!(place(&faults[0]["range"]), [1, 0, 12]);
    assert!(faults[0]["message"].as_str().unwrap().contains("lib.chs:4:1: there is no command"));
}

#[test]
fn tokens_are_counted_from_one_another_and_cut_at_line_ends() {
    let folder = Folder::new();
    let mut client = start(&folder);
    client.write("let a = \"😀\r\nb\" # c\n1. e4");
    let (keyword, variable, played, number, text, comment) = (0, 3, 5, 6, 7, 8);
    let wanted = [
        [0, 0, 3, keyword, 0],
        [0, 4, 1, variable, 0],
        [0, 4, 3, text, 0],
        [1, 0, 2, text, 0],
        [0, 3, 3, comment, 0],
        [1, 0, 2, number, 0],
        [0, 3, 2, played, 0],
    ];
    assert_eq!(client.ask("semanticTokens/full", 0, 0)["data"], json!(wanted.as_flattened()));
}

#[test]
fn the_server_survives_half_typed_text_and_wrong_requests() {
    let script =
        "def f(é) { if $é.to == {a: [1]} { say “♞ $(1 + 2)” } } # x\n[A \"b\"] 1. e4 {é} (d4) *";
    let folder = Folder::new();
    let mut client = start(&folder);
    for (end, _) in script.char_indices() {
        client.write(&script[..end]);
        for what in ["completion", "hover", "definition", "semanticTokens/full"] {
            client.ask(what, script[..end].matches('\n').count(), end);
        }
    }
    assert_eq!(client.ask("hover", usize::MAX, usize::MAX), Json::Null);
    assert_eq!(client.request("textDocument/rename", json!({})).unwrap_err().code, -32601);
    assert_eq!(client.request("textDocument/hover", json!(7)).unwrap_err().code, -32602);
    assert_eq!(client.exit(), Some(1));
    folder.pipe(["lsp"], "show\n").fails_with(&["cannot talk to the editor"]);
}

#[test]
fn a_message_of_an_absurd_length_is_refused() {
    for length in ["999999999999", "18446744073709551615", &"9".repeat(5000)] {
        let head = format!("Content-Length: {length}\r\n\r\n{{}}");
        Folder::new().pipe(["lsp"], head).fails_with(&["larger than the limit"]);
    }
}

#[test]
fn the_textmate_grammar_has_every_command() {
    let grammar: Json =
        serde_json::from_str(&Folder::new().call(["lsp", "--textmate"]).ok()).unwrap();
    let rules = grammar["repository"]["code"]["patterns"].as_array().unwrap();
    let patterns = rules.iter().filter_map(|rule| rule["match"].as_str());
    let words = Vec::from_iter(patterns.flat_map(|pattern| pattern.split([':', '|', ')'])));
    assert!(chs::internals::commands::all().all(|command| words.contains(&command.name)));
}

#[test]
#[ignore = "needs Neovim"]
fn neovim_works_with_the_settings_of_the_manual() {
    let manual = fs::read_to_string(project("docs/editors.md")).unwrap();
    let settings = manual.split("```").find_map(|fence| fence.strip_prefix("lua\n")).unwrap();
    let folder = Folder::new()
        .with("settings.lua", settings)
        .with("edit.lua", include_str!("neovim.lua"))
        .with("my lib.chs", "\n# Doubles.\ndef twice(n) { return 2 * $n }")
        .with("lesson.chs", "e4 e5 Ke3\nload \"my lib.chs\"\nsay \"é😀\"; showw\nprint twice 2\n");
    let binaries = Path::new(env!("CARGO_BIN_EXE_chs")).parent().unwrap().display();
    let edited = Command::new("nvim")
        .args(["--headless", "--clean", "-n", "-c", "luafile edit.lua"])
        .env_clear()
        .env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()))
        .env("HOME", folder.path(""))
        .current_dir(folder.path(""))
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let seen = String::from_utf8_lossy(&edited.stdout);
    let wanted = [
        "fault 1 Ke3",
        "fault 3 showw",
        "fault 3 showw",
        "line say \"é😀\"; show",
        "hover ```chs def twice(n) ``` Doubles.",
        "definition my lib.chs 3",
        "tokens 10",
    ];
    assert_eq!(Vec::from_iter(seen.lines()), wanted, "{}", String::from_utf8_lossy(&edited.stderr));
}
