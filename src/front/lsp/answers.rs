//! What the analysis knows, in the shapes of the Language Server Protocol 3.17.

use serde_json::{Value as Json, json};

use super::document::Document;
use crate::analysis::{Completions, DefinitionSite, TokenClass};
use crate::base::{Error, Span, text};

/// A token's type is its place in this list.
const TOKEN_TYPES: [(TokenClass, &str); 9] = [
    (TokenClass::Keyword, "keyword"),
    (TokenClass::Command, "function"),
    (TokenClass::Function, "method"),
    (TokenClass::Variable, "variable"),
    (TokenClass::Field, "property"),
    (TokenClass::Move, "type"),
    (TokenClass::Number, "number"),
    (TokenClass::Text, "string"),
    (TokenClass::Comment, "comment"),
];

/// An editor shows no more than these to any use, and a text in another language has thousands.
const MOST_DIAGNOSTICS: usize = 200;

pub(super) fn capabilities() -> Json {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "serverInfo": { "name": "chs", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
            "completionProvider": { "triggerCharacters": ["$", "."] },
            "hoverProvider": true,
            "definitionProvider": true,
            "documentSymbolProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": TOKEN_TYPES.map(|(_, name)| name), "tokenModifiers": [] },
                "full": true,
            },
        },
    })
}

pub(super) fn diagnostics(document: &Document) -> Json {
    const ERROR: u8 = 1;
    let analysis = &document.analysis;
    let diagnostic = |fault: &Error| {
        let hint = fault.suggestion().map(|hint| format!("\nhint: {hint}")).unwrap_or_default();
        let (span, elsewhere) = match fault.place() {
            Some(place) if analysis.is_at_home(&place) => (place.span, String::new()),
            Some(place) => (analysis.load_of(&place).unwrap_or_default(), format!("{place}: ")),
            None => (Span::default(), String::new()),
        };
        let message = format!("{elsewhere}{}{hint}", fault.message());
        json!({ "range": document.range(span), "severity": ERROR, "source": "chs", "message": message })
    };
    let faults = Vec::from_iter(analysis.faults().iter().take(MOST_DIAGNOSTICS).map(diagnostic));
    json!({ "uri": document.uri, "version": document.version, "diagnostics": faults })
}

pub(super) fn completion(document: &Document, params: &Json) -> Option<Json> {
    let cursor = document.offset(&params["position"])?;
    let Completions { start, offers } = document.analysis.completions(cursor);
    let range = document.range(Span::new(start, cursor));
    let is_closed = document.analysis.text()[cursor..].starts_with(['"', '\'']);
    let items = offers.iter().map(|offer| {
        let kind = match offer.class {
            TokenClass::Command | TokenClass::Function => 3,
            TokenClass::Field => 5,
            TokenClass::Variable => 6,
            TokenClass::Keyword => 14,
            TokenClass::Text => 17,
            _ => 12,
        };
        let mut written = offer.replacement.trim_end();
        if is_closed {
            written = written.strip_suffix(['"', '\'']).unwrap_or(written);
        }
        json!({
            "label": offer.label, "kind": kind, "detail": offer.summary, "filterText": written,
            "textEdit": { "range": range, "newText": written },
        })
    });
    // The offers depend on how the word starts, so the editor should ask again at each key.
    Some(json!({ "isIncomplete": true, "items": Vec::from_iter(items) }))
}

pub(super) fn hover(document: &Document, params: &Json) -> Option<Json> {
    let (span, page) = document.analysis.help(document.offset(&params["position"])?)?;
    Some(
        json!({ "contents": { "kind": "markdown", "value": page }, "range": document.range(span) }),
    )
}

pub(super) fn definition(document: &Document, params: &Json) -> Option<Json> {
    document.location(&document.analysis.definition(document.offset(&params["position"])?)?.place)
}

pub(super) fn symbols(document: &Document, _: &Json) -> Option<Json> {
    const FUNCTION: u8 = 12;
    let is_own = |function: &&DefinitionSite| document.analysis.is_at_home(&function.place);
    let mut functions = Vec::from_iter(document.analysis.functions().filter(is_own));
    functions.sort_by_key(|function| function.place.span.range().start);
    let symbol = |function: &DefinitionSite| {
        let location = document.location(&function.place);
        json!({ "name": function.name(), "kind": FUNCTION, "location": location })
    };
    Some(functions.into_iter().map(symbol).collect())
}

/// Five numbers a token: lines down and columns along from the last one, length, type, modifiers.
pub(super) fn semantic_tokens(document: &Document, _: &Json) -> Option<Json> {
    let script = document.analysis.text();
    let width = |text: &str| if text.is_ascii() { text.len() } else { text.encode_utf16().count() };
    let (mut data, mut last) = (Vec::new(), 0);
    for (span, class) in document.analysis.tokens() {
        let Some(kind) = TOKEN_TYPES.iter().position(|&(own, _)| own == class) else { continue };
        // Not every editor takes a token of several lines.
        for piece in text::lines(script.get(span.range())?).filter(|piece| !piece.is_empty()) {
            let start = Span::of(piece, script).range().start;
            let gap = script.get(last..start)?;
            let along = gap.rsplit(['\n', '\r']).next().unwrap_or_default();
            data.extend([
                text::count_line_ends(gap.as_bytes()),
                width(along),
                width(piece),
                kind,
                0,
            ]);
            last = start;
        }
    }
    let mut tokens = json!({});
    tokens["data"] = data.into();
    Some(tokens)
}
