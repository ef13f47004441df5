//! What a game's tags tell without a move being read: their names, and who had which side.

use ecow::EcoString;

use super::{TagValue, View};
use crate::base::{Result, text};
use crate::chess::Color;
use crate::notation::Token;
use crate::notation::movetext::{Dialect, Reader};

#[inline(always)]
fn parts_words(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

#[inline]
fn words_of(name: &str) -> impl Iterator<Item = &str> {
    name.split(parts_words).filter(|word| !word.is_empty())
}

/// Case and accents aside.
fn is_same(a: &str, b: &str) -> bool {
    text::is_like(a, b) && text::is_like(b, a)
}

#[inline]
fn has_word(name: &str, word: &str) -> bool {
    if !(name.is_ascii() && word.is_ascii()) {
        return words_of(name).any(|own| is_same(own, word));
    }
    let is_end = |at: usize| name.as_bytes().get(at).is_none_or(|&byte| parts_words(byte.into()));
    text::ascii_matches(name, word).any(|at| is_end(at.wrapping_sub(1)) && is_end(at + word.len()))
}

impl View {
    /// The colour of the one player who has this name, or else whose name holds its words.
    pub fn side_of(&self, wanted: &str) -> Result<Option<Color>> {
        let (white, black) = (self.tag("White")?, self.tag("Black")?);
        let names = [&white, &black].map(|name| name.as_ref().map_or("", TagValue::as_str));
        let mut fits = None;
        for word in words_of(wanted) {
            let [white, black] = fits.unwrap_or([true; 2]);
            fits = Some([white && has_word(names[0], word), black && has_word(names[1], word)]);
        }
        let [white, black] = match fits {
            Some([true, true]) => names.map(|name| is_same(name.trim(), wanted.trim())),
            fits => fits.unwrap_or_default(),
        };
        Ok((white != black).then(|| Color::from_white(white)))
    }

    /// In the order given, each once.
    pub fn tag_names(&self) -> Result<Vec<EcoString>> {
        let mut names = Vec::new();
        match self.record().filter(|record| !record.is_position()) {
            Some(record) => {
                let text = record.text()?;
                let mut reader = Reader::new(text.as_str().as_bytes(), 0, 0, Dialect::File);
                while let Ok(Some(token @ (Token::Tag(_) | Token::Comment(_)))) =
                    reader.next_token()
                {
                    if let Token::Tag(tag) = token {
                        names.push(EcoString::from(tag.name()));
                    }
                }
            }
            None => names.extend(self.to_game()?.tags.iter().map(|(name, _)| name.into())),
        }
        // A result after the moves stands for the tag.
        names.extend(self.tag("Result")?.map(|_| "Result".into()));
        let mut seen = rustc_hash::FxHashSet::default();
        names.retain(|name| seen.insert(name.to_ascii_lowercase()));
        Ok(names)
    }
}
