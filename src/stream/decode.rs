//! The games of a file that are not UTF-8, or not in English letters, turned into games that are.

use std::sync::Arc;

use crate::base::Notices;
use crate::base::encoding::{self, Encoding};
use crate::game::in_english;
use crate::notation::{Format, Letters};
use crate::scan::{GameRange, next_game};

/// So much text that is not UTF-8 settles a guess.
const ENOUGH_BYTES: usize = 32 << 10;

pub(super) struct Decoder {
    file: Arc<str>,
    /// The one guess for the whole file, once it has needed one.
    pub encoding: Option<&'static Encoding>,
    /// The languages that the user has been told of.
    languages: Vec<Letters>,
    notices: Notices,
}

impl Decoder {
    pub fn new(file: Arc<str>, notices: Notices) -> Decoder {
        Decoder { file, encoding: None, languages: Vec::new(), notices }
    }

    /// Guesses the encoding from the lines of a text that are not UTF-8.
    pub fn guess(&mut self, text: &[u8]) {
        let mut room = ENOUGH_BYTES;
        let lines = invalid_lines(text).map_while(|line| {
            let sample = (room > 0).then_some(line)?;
            room = room.saturating_sub(line.len());
            Some(sample)
        });
        let guess = *self.encoding.insert(encoding::guess(lines));
        encoding::notice(&self.file, guess).into_iter().for_each(|note| self.notices.add(note));
    }

    /// A file that is not cut into games.
    pub fn whole(&mut self, bytes: &[u8]) -> String {
        if !encoding::is_utf8(bytes) {
            self.guess(bytes);
        }
        self.encoding.unwrap_or(encoding_rs::UTF_8).decode(bytes).0.into_owned()
    }

    /// The game in English UTF-8, and where it lies in that, unless its `bytes` are just that.
    #[cold]
    pub fn game(
        &mut self,
        bytes: &[u8],
        range: &GameRange,
        format: Format,
    ) -> Option<(String, GameRange)> {
        let (text, range) = match str::from_utf8(bytes) {
            Ok(text) => return self.translated(text, range),
            Err(_) => {
                recut(format, self.encoding?.decode_without_bom_handling(bytes).0.into_owned())
            }
        };
        self.translated(&text, &range).or(Some((text, range)))
    }

    fn translated(&mut self, text: &str, range: &GameRange) -> Option<(String, GameRange)> {
        let (english, letters) = range.may_be_foreign.then(|| in_english(text))??;
        if !self.languages.contains(&letters) {
            self.languages.push(letters);
            self.notices
                .add(format!("{} has moves that were read in {letters} letters", self.file));
        }
        Some(recut(Format::Pgn, english))
    }
}

fn recut(format: Format, text: String) -> (String, GameRange) {
    let first = next_game(text.as_bytes(), 0, format, true).unwrap_or_default();
    let range = GameRange { end: text.len(), ..first };
    (text, range)
}

/// The lines that are not UTF-8, each with its end.
fn invalid_lines(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (valid, odd) = rest.split_at(Encoding::utf8_valid_up_to(rest));
        let start = memchr::memrchr2(b'\n', b'\r', valid).map_or(0, |end| end + 1);
        let length = memchr::memchr2(b'\n', b'\r', odd).map_or(odd.len(), |end| end + 1);
        let line = &rest[start..valid.len() + length];
        rest = &odd[length..];
        (!odd.is_empty()).then_some(line)
    })
}
