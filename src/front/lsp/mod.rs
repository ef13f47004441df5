//! `chs lsp`: a language server on standard input and output. It runs no script.

mod answers;
mod document;
mod textmate;
mod wire;

use std::collections::HashMap;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value as Json, json};

use self::document::Document;
pub use self::textmate::grammar as textmate_grammar;
use crate::base::{Error, Result};
use crate::eval::Interpreter;

/// Serves one editor until it says to exit.
pub fn serve(context: &Interpreter) -> Result<()> {
    let mut server = Server { context, documents: HashMap::new(), phase: Phase::Starting };
    let (inbox, mut replies) = (wire::inbox()?, Vec::new());
    loop {
        // Faults are looked for last, since a waiting change would only outdate them.
        let message = match inbox.try_recv() {
            Ok(message) => Some(message),
            Err(_) if let Some(diagnostics) = server.next_diagnostics() => {
                wire::send(&diagnostics)?;
                continue;
            }
            Err(_) => inbox.recv().ok(),
        };
        match message.transpose().map_err(|error| error.about("cannot talk to the editor"))? {
            Some(Message::Request(request)) => replies.push(server.answer(request).into()),
            Some(Message::Notification(notice)) if notice.method != "exit" => {
                replies.extend(server.hear(notice))
            }
            Some(Message::Response(_)) => {}
            _ => break,
        }
        replies.drain(..).try_for_each(|reply| wire::send(&reply))?;
    }
    // The protocol asks for this status where no `shutdown` came first.
    if server.phase == Phase::ShutDown { Ok(()) } else { Err(Error::quit(1)) }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Server<'a> {
    context: &'a Interpreter,
    /// By URI.
    documents: HashMap<String, Document<'a>>,
    phase: Phase,
}

impl Server<'_> {
    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        match self.result(&method, &params) {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err((code, cause)) => Response::new_err(id, code as i32, format!("{method}: {cause}")),
        }
    }

    fn result(&mut self, method: &str, params: &Json) -> Result<Json, (ErrorCode, &str)> {
        let answer = match (self.phase, method) {
            (Phase::Starting, "initialize") => {
                self.phase = Phase::Serving;
                return Ok(answers::capabilities());
            }
            (Phase::Starting, _) => return Err((ErrorCode::ServerNotInitialized, "too early")),
            (Phase::ShutDown, _) => return Err((ErrorCode::InvalidRequest, "too late")),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                return Ok(Json::Null);
            }
            (_, "textDocument/completion") => answers::completion,
            (_, "textDocument/hover") => answers::hover,
            (_, "textDocument/definition") => answers::definition,
            (_, "textDocument/documentSymbol") => answers::symbols,
            (_, "textDocument/semanticTokens/full") => answers::semantic_tokens,
            _ => return Err((ErrorCode::MethodNotFound, "there is no such method")),
        };
        let document =
            params["textDocument"]["uri"].as_str().and_then(|uri| self.documents.get(uri));
        let document = document.ok_or((ErrorCode::InvalidParams, "that document is not open"))?;
        Ok(answer(document, params).unwrap_or_default())
    }

    fn hear(&mut self, Notification { method, params }: Notification) -> Option<Message> {
        let named = &params["textDocument"];
        let uri = named["uri"].as_str().filter(|_| self.phase == Phase::Serving)?;
        let text = match method.as_str() {
            "textDocument/didOpen" => named["text"].as_str()?,
            "textDocument/didChange" => {
                params["contentChanges"].as_array()?.last()?["text"].as_str()?
            }
            "textDocument/didClose" => {
                self.documents.remove(uri);
                return Some(published(json!({ "uri": uri, "diagnostics": [] })));
            }
            // Any of the others may load the script that was saved.
            "textDocument/didSave" => {
                self.documents.values_mut().for_each(|document| document.refresh(self.context));
                return None;
            }
            _ => return None,
        };
        let document = Document::new(uri, named["version"].clone(), text, self.context);
        self.documents.insert(uri.to_owned(), document);
        None
    }

    /// For a document that has changed since its faults were last sent.
    fn next_diagnostics(&mut self) -> Option<Message> {
        let document = self.documents.values_mut().find(|document| !document.is_diagnosed)?;
        document.is_diagnosed = true;
        Some(published(answers::diagnostics(document)))
    }
}

fn published(params: Json) -> Message {
    Notification { method: "textDocument/publishDiagnostics".into(), params }.into()
}
