//! Text made fit to be shown: cut into lines, cut short, and safe for a terminal.

use std::borrow::Cow;

/// The lines of `text`, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let (line, ending) = rest.split_at(end);
        rest = ending.strip_prefix("\r\n").or(ending.get(1..)).unwrap_or(ending);
        Some(line)
    })
}

/// How many lines end in these bytes. Where there is no LF at all, they end in CR.
pub fn count_line_ends(bytes: &[u8]) -> usize {
    match bytecount::count(bytes, b'\n') {
        0 => bytecount::count(bytes, b'\r'),
        count => count,
    }
}

/// `text` with a visible stand-in for each character that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    let obeyed = |c: char| c.is_control() && c != '\n' && c != '\t';
    if !text.contains(obeyed) {
        return text.into();
    }
    // Unicode's Control Pictures block mirrors ASCII's control codes.
    let picture = |c| char::from_u32(0x2400 + c as u32).filter(|_| c < ' ').unwrap_or('\u{fffd}');
    text.replace("\r\n", "\n").chars().map(|c| if obeyed(c) { picture(c) } else { c }).collect()
}

/// [`printable`], with spaces for line ends and tabs.
pub fn one_line(text: &str) -> Cow<'_, str> {
    match printable(text) {
        text if text.contains(['\n', '\t']) => text.replace(['\n', '\t'], " ").into(),
        text => text,
    }
}

/// At most `length` characters of `text`, and an ellipsis if it had more.
pub fn abridged(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}
