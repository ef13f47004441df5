//! What a game's tags tell without a move being read: their names, and who had which side.

use ecow::EcoString;

use super::View;
use crate::base::{Result, text};
use crate::chess::{Color, words};
use crate::notation::Token;
use crate::notation::movetext::{Dialect, Reader};

impl View {
    /// The colour of the one player who has this name, or else whose name holds its words.
    pub fn side_of(&self, wanted: &str) -> Result<Option<Color>> {
        fn parts(name: &str) -> impl Iterator<Item = &str> {
            name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|part| !part.is_empty())
        }
        let is_same = |a: &str, b: &str| text::is_like(a, b) && text::is_like(b, a);
        // `None` for no match, and then whether it is of the whole name.
        let fit = |colour| -> Result<Option<bool>> {
            let Some(player) = self.tag(words::player(colour))? else { return Ok(None) };
            let is_held = |part| parts(player.as_str()).any(|own| is_same(own, part));
            let fits = parts(wanted).next().is_some() && parts(wanted).all(is_held);
            Ok(fits.then(|| is_same(player.as_str().trim(), wanted.trim())))
        };
        let (white, black) = (fit(Color::White)?, fit(Color::Black)?);
        Ok((white != black).then(|| Color::from_white(white > black)))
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
