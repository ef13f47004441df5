//! Markdown emphasis, and no more of Markdown: `1. e4` is no list, `2*3*4` a product, and a link text.

use std::borrow::Cow;
use std::ops::Range;

use colored::Colorize;
use pulldown_cmark::{Event, Parser, Tag};

use crate::base::ColorMode;
use crate::base::text::printable;

const SIGNS: [char; 3] = ['*', '_', '`'];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Emphasis {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_code: bool,
}

impl Emphasis {
    pub fn paint(self, text: &str, colors: ColorMode) -> String {
        colors.paint(text, |text| {
            let text = if self.is_bold { text.bold() } else { text };
            let text = if self.is_italic { text.italic() } else { text };
            if self.is_code { text.cyan() } else { text }
        })
    }
}

/// The stretches of `text` between its emphasis signs.
pub fn runs(text: &str) -> Vec<(&str, Emphasis)> {
    let (mut runs, mut done, mut open) = (Vec::new(), 0, [0_i32; 3]);
    for (sign, change) in signs(text).into_iter().chain([(text.len()..text.len(), [0; 3])]) {
        let [is_bold, is_italic, is_code] = open.map(|depth| depth > 0);
        if done < sign.start {
            runs.push((&text[done..sign.start], Emphasis { is_bold, is_italic, is_code }));
        }
        (done, open) = (sign.end, std::array::from_fn(|kind| open[kind] + change[kind]));
    }
    runs
}

/// Where the signs stand, and whether each opens or closes bold, italic and code.
fn signs(text: &str) -> Vec<(Range<usize>, [i32; 3])> {
    let mut signs = Vec::new();
    if !text.contains(SIGNS) {
        return signs;
    }
    for (event, Range { start, end }) in Parser::new(&without_products(text)).into_offset_iter() {
        let (width, opens) = match event {
            Event::Start(Tag::Strong) => (2, [1, 0, 0]),
            Event::Start(Tag::Emphasis) => (1, [0, 1, 0]),
            Event::Code(_) => (text[start..].bytes().take_while(|&b| b == b'`').count(), [0, 0, 1]),
            Event::Text(_) if text[..start].ends_with('\\') && text[start..].starts_with(SIGNS) => {
                signs.push((start - 1..start, [0; 3]));
                continue;
            }
            _ => continue,
        };
        signs.extend([(start..start + width, opens), (end - width..end, opens.map(|n| -n))]);
    }
    signs.sort_by_key(|(sign, _)| sign.start);
    signs
}

/// With a letter in place of each star that stands between two factors.
fn without_products(text: &str) -> String {
    let is_factor = |sign: Option<&u8>, bracket| {
        sign.is_some_and(|&sign| sign.is_ascii_alphanumeric() || sign == bracket)
    };
    let is_product = |at: usize| {
        let (before, after) = text.as_bytes().split_at(at);
        is_factor(before.last(), b')') && is_factor(after.get(1), b'(')
    };
    text.char_indices().map(|(at, c)| if c == '*' && is_product(at) { 'x' } else { c }).collect()
}

/// Markdown that reads as just this text, for a comment or a tag, whose signs are no emphasis.
pub fn literal(text: &str) -> Cow<'_, str> {
    if signs(text).is_empty() {
        return text.into();
    }
    let escape = |sign| SIGNS.contains(&sign).then_some('\\');
    text.chars().flat_map(|sign| escape(sign).into_iter().chain([sign])).collect()
}

/// For a terminal or a pipe. Without colour the signs stay, as the only emphasis there is.
pub fn painted(text: &str, colors: ColorMode) -> String {
    let text = printable(text);
    match colors {
        ColorMode::Plain => SIGNS.iter().fold(text.into_owned(), |text, sign| {
            text.replace(&format!("\\{sign}"), &sign.to_string())
        }),
        ColorMode::Colour => {
            runs(&text).iter().map(|(run, emphasis)| emphasis.paint(run, colors)).collect()
        }
    }
}

/// Each paragraph on one line, to be wrapped afresh. A blank line or a `- ` starts another.
pub fn paragraphs(text: &str) -> Vec<String> {
    let (mut paragraphs, mut is_open) = (Vec::<String>::new(), false);
    for line in printable(text).lines().map(str::trim) {
        match paragraphs.last_mut() {
            _ if line.is_empty() => {}
            Some(last) if is_open && !line.starts_with("- ") => last.extend([" ", line]),
            _ => paragraphs.push(line.to_owned()),
        }
        is_open = !line.is_empty();
    }
    paragraphs
}
