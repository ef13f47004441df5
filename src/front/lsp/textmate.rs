//! A TextMate grammar, for editors and sites that colour text without a server.

use std::collections::BTreeSet;

use serde_json::json;

use crate::commands;
use crate::runtime::Body;
use crate::syntax::word::{KEYWORDS, SOFT_KEYWORDS};

const MOVE: &str = r"(?<![\w$./])(?:[KQRBN][a-h]?[1-8]?[x-]?[a-h][1-8]|[a-h](?:x[a-h]|[1-8][x-]?[a-h])?[1-8](?:=?[QRBN])?|O-O(?:-O)?)(?!\w)[+#]?|(?<=\d\.)(?:[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8]|O-O(?:-O)?)(?!\w)[+#]?";

fn any_word<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let words = Vec::from_iter(BTreeSet::from_iter(words));
    format!(r"(?<![\w$/])(?<![^.]\.)(?i:{})(?![\w/]|\.[a-z]{{3}}\b)", words.join("|"))
}

pub fn grammar() -> String {
    let commands = commands::all().filter(|command| !matches!(command.body, Body::Keyword));
    let commands = commands.flat_map(|command| command.alias.into_iter().chain([command.name]));
    let keywords = commands::all().filter(|command| matches!(command.body, Body::Keyword));
    let keywords = keywords.map(|command| command.name).chain(KEYWORDS).chain(SOFT_KEYWORDS);
    let variable = json!({ "name": "variable.other.chs", "match": r"\$[\p{L}_]\w*" });
    let grammar = json!({
        "name": "chs",
        "scopeName": "source.chs",
        "fileTypes": ["chs"],
        "patterns": [{ "include": "#code" }],
        "repository": { "code": { "patterns": [
            { "name": "comment.line.number-sign.chs", "match": r"(?<![^\s;])#.*" },
            { "name": "string.quoted.single.chs", "begin": r"(?<!\w)'", "end": "'" },
            { "name": "string.quoted.double.chs", "begin": "\"", "end": "\"", "patterns": [
                { "name": "constant.character.escape.chs", "match": r#"\\["\\$nt]"# },
                { "name": "meta.embedded.line.chs", "begin": r"\$\(", "end": r"\)",
                  "patterns": [{ "include": "#code" }] },
                variable,
            ] },
            { "begin": r"\(", "end": r"\)", "patterns": [{ "include": "#code" }] },
            variable,
            { "match": r"\b(def)\s+(\w+)", "captures": {
                "1": { "name": "keyword.control.chs" },
                "2": { "name": "entity.name.function.chs" },
            } },
            { "name": "keyword.control.chs", "match": any_word(keywords.chain(["catch"])) },
            { "name": "support.function.chs", "match": any_word(commands) },
            { "name": "constant.other.move.chs", "match": MOVE },
            { "name": "constant.numeric.chs", "match": r"\b\d+(?:\.\d+)?\b" },
            { "name": "keyword.operator.chs", "match": r"\||\?\?|[=!<>]=|\.\.|[<>=^%&]" },
        ] } },
    });
    format!("{grammar:#}")
}
