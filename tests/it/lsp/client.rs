//! The editor's side of the protocol, as far as tests and benchmarks need it.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value as Json, json};

pub struct Client {
    server: Child,
    output: BufReader<ChildStdout>,
    uri: String,
    version: u32,
}

impl Client {
    /// Starts `server`, with an empty document open at `uri`.
    pub fn start(mut server: Command, uri: &str) -> Client {
        let mut server = server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut client = Client { server, output, uri: uri.into(), version: 0 };
        client.request("initialize", json!({ "capabilities": {} })).unwrap();
        client.notify("initialized", json!({}));
        let document = json!({ "uri": uri, "languageId": "chs", "version": 0, "text": "" });
        client.notify("textDocument/didOpen", json!({ "textDocument": document }));
        client.diagnostics();
        client
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.output).unwrap().expect("the server should still run")
    }

    pub fn notify(&mut self, method: &str, params: Json) {
        self.send(Notification { method: method.into(), params }.into());
    }

    pub fn request(&mut self, method: &str, params: Json) -> Result<Json, ResponseError> {
        self.send(Request { id: 1.into(), method: method.into(), params }.into());
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result;
            }
        }
    }

    /// The next faults to be published for the text as it now is.
    pub fn diagnostics(&mut self) -> Vec<Json> {
        loop {
            if let Message::Notification(Notification { params, .. }) = self.receive()
                && params["version"] == self.version
            {
                return params["diagnostics"].as_array().unwrap().clone();
            }
        }
    }

    /// Replaces the text, and gives its faults.
    pub fn write(&mut self, text: &str) -> Vec<Json> {
        self.version += 1;
        let document = json!({ "uri": self.uri, "version": self.version });
        let change = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", change);
        self.diagnostics()
    }

    pub fn ask(&mut self, what: &str, line: usize, character: usize) -> Json {
        let position = json!({ "line": line, "character": character });
        let params = json!({ "textDocument": { "uri": self.uri }, "position": position });
        self.request(&format!("textDocument/{what}"), params).unwrap()
    }

    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Json::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // The end of its input ends it.
        let _ = self.server.wait();
    }
}
