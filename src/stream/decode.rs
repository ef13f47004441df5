//! The games of a file that are not UTF-8, or not in English letters, turned into games that are.

use std::io::{self, Read};
use std::sync::Arc;

use crate::base::Notices;
use crate::base::encoding::{self, Encoding};
use crate::game::Translator;
use crate::notation::{Format, Letters};
use crate::scan::{GameRange, Scanner};

/// So much text that is not UTF-8 settles a guess.
const ENOUGH_BYTES: usize = 32 << 10;

pub(super) struct Decoder {
    file: Arc<str>,
    /// The one guess for the whole file, once it has needed one.
    pub encoding: Option<Encoding>,
    /// The languages that the user has been told of.
    languages: Vec<Letters>,
    translator: Translator,
    notices: Notices,
}

impl Decoder {
    pub fn new(file: Arc<str>, notices: Notices) -> Decoder {
        let (languages, translator) = Default::default();
        Decoder { file, encoding: None, languages, translator, notices }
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
        self.encoding.unwrap_or(Encoding::UTF_8).decode(bytes).into_owned()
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
            Ok(text) => return self.translated(text, &range.moved_back(range.start)),
            Err(_) => recut(format, self.encoding?.decode_part(bytes).into_owned()),
        };
        self.translated(&text, &range).or(Some((text, range)))
    }

    fn translated(&mut self, text: &str, range: &GameRange) -> Option<(String, GameRange)> {
        let (english, letters) =
            range.may_be_foreign.then(|| self.translator.in_english(text, range))??;
        if !self.languages.contains(&letters) {
            self.languages.push(letters);
            self.notices
                .add(format!("{} has moves that were read in {letters} letters", self.file));
        }
        let range = GameRange { end: english.len(), may_be_foreign: false, ..*range };
        Some((english, range))
    }
}

fn recut(format: Format, text: String) -> (String, GameRange) {
    let first = Scanner { text: text.as_bytes(), format, is_complete: true }
        .next_game(0)
        .unwrap_or_default();
    let range = GameRange { end: text.len(), ..first };
    (text, range)
}

/// The lines of a text that are not UTF-8, which is all that a guess needs of it.
pub fn sample(mut text: impl Read) -> io::Result<Vec<u8>> {
    let (mut sample, mut unseen) = (Vec::new(), Vec::new());
    while sample.len() < ENOUGH_BYTES {
        let fresh = unseen.len();
        unseen.resize(fresh + ENOUGH_BYTES, 0);
        let count = text.read(&mut unseen[fresh..])?;
        unseen.truncate(fresh + count);
        if count == 0 {
            // The text may end in half a character of UTF-8.
            let whole = unseen.iter().rposition(u8::is_ascii).filter(|_| !sample.is_empty());
            sample.extend(&unseen[..whole.unwrap_or(fresh)]);
            break;
        }
        if let Some(last) = memchr::memrchr2(b'\n', b'\r', &unseen[fresh..]) {
            invalid_lines(unseen.drain(..=fresh + last).as_slice())
                .for_each(|line| sample.extend(line));
        }
    }
    Ok(sample)
}

/// The lines that are not UTF-8, each with its end.
fn invalid_lines(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (valid, odd) = rest.split_at(encoding::utf8_valid_up_to(rest));
        let start = memchr::memrchr2(b'\n', b'\r', valid).map_or(0, |end| end + 1);
        let length = memchr::memchr2(b'\n', b'\r', odd).map_or(odd.len(), |end| end + 1);
        let line = &rest[start..valid.len() + length];
        rest = &odd[length..];
        (!odd.is_empty()).then_some(line)
    })
}
