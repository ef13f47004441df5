//! An exported page in headless Chromium, driven through the DevTools protocol over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::harness::Folder;
use crate::lesson::{SHORT, hostile};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Browser {
    chromium: Child,
    messages: Receiver<Value>,
    session: Option<String>,
    calls: u64,
    events: Vec<Value>,
    folder: Folder,
}

impl Browser {
    fn showing(script: &str, width: u32) -> Browser {
        let folder = Folder::new().with("lesson.chs", script);
        folder.call(["export", "lesson.chs", "-o", "lesson.html"]).ok();
        let mut browser = Browser::start(folder);
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        let attached = browser.call("Target.attachToTarget", attach);
        browser.session = attached["sessionId"].as_str().map(str::to_owned);
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        let window =
            json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 600 });
        browser.call("Emulation.setDeviceMetricsOverride", window);
        browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": width < 600 }));
        let url = format!("file://{}", browser.folder.path("lesson.html").display());
        browser.call("Page.navigate", json!({ "url": url }));
        browser.eval("new Promise((done) => document.readyState == 'complete' ? done() : (onload = () => done()))");
        browser
    }

    fn start(folder: Folder) -> Browser {
        // Chromium wants its two pipes as descriptors 3 and 4.
        let mut chromium = Command::new("sh")
            .args(["-c", r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"])
            .args(["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic"])
            .args(["--no-first-run", "--disable-background-networking", "--disable-sync"])
            .arg("--disable-component-update")
            .arg(format!("--user-data-dir={}", folder.path("profile").display()))
            .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (replies, (sender, messages)) =
            (BufReader::new(chromium.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            let mut messages =
                replies.split(0).map_while(|text| serde_json::from_slice(&text.ok()?).ok());
            messages.try_for_each(|message| sender.send(message))
        });
        Browser { chromium, messages, session: None, calls: 0, events: Vec::new(), folder }
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            call["sessionId"] = session.as_str().into();
        }
        self.chromium.stdin.as_ref().unwrap().write_all(format!("{call}\0").as_bytes()).unwrap();
        loop {
            let mut message =
                self.messages.recv_timeout(PATIENCE).expect("chromium is on the PATH, and answers");
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    fn eval(&mut self, expression: &str) -> Value {
        let params =
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut outcome = self.call("Runtime.evaluate", params);
        assert!(outcome["exceptionDetails"].is_null(), "{expression}: {outcome}");
        outcome["result"]["value"].take()
    }

    /// Waits for an element to show this text, or for a picture's text form to hold it.
    #[track_caller]
    fn expect(&mut self, selector: &str, part: &str) {
        let deadline = Instant::now() + PATIENCE;
        let read =
            format!("(e => e.ariaLabel ?? e.innerText)(document.querySelector({selector:?}))");
        while let Some(text) = self.eval(&read).as_str().filter(|text| !text.contains(part)) {
            assert!(Instant::now() < deadline, "no `{part}` in {text:?}");
        }
    }

    /// The point on the screen that lies so far across and down an element.
    fn point(&mut self, selector: &str, across: f64, down: f64) -> Value {
        self.eval(&format!(
            "(e => (e.scrollIntoView({{ block: 'center' }}), (r => ({{ x: r.x + r.width * {across}, \
             y: r.y + r.height * {down} }}))(e.getBoundingClientRect())))(document.querySelector({selector:?}))"
        ))
    }

    /// The middle of a square of the open quiz, which has White below.
    fn square(&mut self, name: &str) -> Value {
        let [file, rank] = [name.as_bytes()[0] - b'a', b'8' - name.as_bytes()[1]].map(f64::from);
        self.point(".quiz svg.live", (file + 1.0) / 9.0, (rank + 0.7) / 8.7)
    }

    fn mouse(&mut self, down: &Value, up: &Value) {
        for (kind, at) in [("mousePressed", down), ("mouseReleased", up)] {
            let event = json!({ "type": kind, "x": at["x"], "y": at["y"], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    fn click(&mut self, selector: &str) {
        let point = self.point(selector, 0.5, 0.5);
        self.mouse(&point, &point);
    }

    fn click_squares(&mut self, squares: &str) {
        for square in squares.split(' ') {
            let point = self.square(square);
            self.mouse(&point, &point);
        }
    }

    fn tap_squares(&mut self, squares: &str) {
        for square in squares.split(' ') {
            let finger = self.square(square);
            for (kind, fingers) in [("touchStart", json!([finger])), ("touchEnd", json!([]))] {
                self.call(
                    "Input.dispatchTouchEvent",
                    json!({ "type": kind, "touchPoints": fingers }),
                );
            }
        }
    }

    fn press(&mut self, key: &str) {
        let text = if key == "Enter" { "\r" } else { "" };
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": key, "text": text }));
    }

    fn answer(&mut self, section: &str, text: &str) {
        self.click(&format!("{section} input"));
        self.call("Input.insertText", json!({ "text": text }));
        self.press("Enter");
    }

    /// Asserts that there was no error, dialog or request but for the page itself.
    fn finish(mut self) {
        assert_eq!(self.eval("document.documentElement.scrollWidth <= visualViewport.width"), true);
        let is_trouble = |event: &&Value| match event["method"].as_str().unwrap_or_default() {
            "Network.requestWillBeSent" => {
                let url = event["params"]["request"]["url"].as_str().unwrap();
                !url.ends_with("/lesson.html") && url != "data:,"
            }
            "Runtime.exceptionThrown" | "Runtime.consoleAPICalled" | "Log.entryAdded" => true,
            method => method == "Page.javascriptDialogOpening",
        };
        assert_eq!(self.events.iter().find(is_trouble), None);
        assert!(self.events.iter().any(|event| event["method"] == "Network.requestWillBeSent"));
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe is closed.
    fn drop(&mut self) {
        self.chromium.wait().ok();
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_lesson_is_stepped_through_and_answered_by_mouse() {
    let mut page = Browser::showing(SHORT, 1100);
    page.expect(".board [role=img]", "Arrow from f3 to e5");
    page.click("[data-do=first]");
    page.expect(".board [role=img]", "White pawn e2");
    page.click("[data-do=forward]");
    page.expect(".board [role=img]", "White pawn e4");
    page.click(".board .choices :nth-child(2)");
    page.expect(".board [role=img]", "Black pawn c5");
    page.expect(".now", "Sharp.");
    page.click("[data-stop='2']");
    page.expect(".board [role=img]", "Black pawn e5");

    for (squares, told) in [
        ("d5 f6", "Check, and nothing more."),
        ("e1 e2", "Ke2 is not the answer"),
        ("d5 d6", "does not move that way"),
        ("d5 c7", "Black replies"),
    ] {
        page.click_squares(squares);
        page.expect(".quiz .feedback", told);
    }
    let (from, to) = (page.square("c7"), page.square("a8"));
    page.mouse(&from, &to);
    page.expect(".quiz .feedback", "Solved!");
    page.expect(".quiz [role=img]", "White knight a8");
    page.click(".ask [data-do=reveal]");
    page.expect(".ask", "25");
    page.expect(".tally", "You solved 1 of 2.");
    page.finish();
}

#[test]
#[ignore = "needs Chromium"]
fn a_lesson_works_by_keyboard() {
    let mut page = Browser::showing(SHORT, 1100);
    page.press("ArrowLeft");
    page.expect(".now", "Solid.");
    page.press("ArrowRight");
    page.press("ArrowRight");
    page.expect(":focus", "Win the rook.");
    page.answer(".quiz", "nc7");
    page.answer(".quiz", "c7-a8");
    page.answer(".ask", "24");
    page.expect(".ask .feedback", "Try again");
    page.answer(".ask", " 25. ");
    page.expect(".tally", "You solved 2 of 2, 1 at the first try.");
    page.finish();
}

#[test]
#[ignore = "needs Chromium"]
fn an_illegal_try_is_explained() {
    let mut page = Browser::showing("d4 e6 Nc3 Bb4; quiz \"?\" e4", 1100);
    page.click_squares("c3 b5");
    page.expect(".quiz .feedback", "Nb5 is illegal: the knight on c3 is pinned to the king");
    for (typed, told) in [
        ("Ra4", "the rook on a1 is blocked by the pawn on a2"),
        ("0-0", "O-O is illegal: the bishop on f1 is in the way"),
        ("dxe5", "a pawn goes diagonally only to capture"),
        ("Nh8", "None of your men"),
    ] {
        page.answer(".quiz", typed);
        page.expect(".quiz .feedback", told);
    }
    page.finish();
}

#[test]
#[ignore = "needs Chromium"]
fn a_phone_takes_another_mate_and_a_promotion_by_touch() {
    let mut page = Browser::showing("setup 7k/P7/6K1/8/8/8/8/8 w; quiz \"Mate.\" a8=Q#", 360);
    page.tap_squares("a7 a8");
    page.expect(".quiz .choices", "a8=R#");
    page.eval(
        "[...document.querySelectorAll('button')].find((b) => b.innerText == 'a8=R#').id = 'rook'",
    );
    page.click("#rook");
    page.expect(".quiz .feedback", "Solved!");
    page.expect(".quiz [role=img]", "White rook a8");
    page.finish();
}

#[test]
#[ignore = "needs Chromium"]
fn a_users_text_stays_text() {
    let mut page = Browser::showing(&hostile(), 360);
    page.click("[data-do=hint]");
    page.expect(".quiz .feedback", "<script>alert(1)</script> [x](javascript:alert(2))");
    page.answer(".quiz", "e5");
    page.expect(".quiz .feedback", "<img src=x");
    assert_eq!(page.eval("document.querySelectorAll('main :is(a, img, script)').length"), 0);
    page.finish();
}
