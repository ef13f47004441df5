//! What a game's tags tell without a move being read: their names, and who had which side.

use ecow::EcoString;

use super::player::{closeness, is_named};
use super::tags::STATED_RESULT;
use super::{TagValue, View};
use crate::base::Result;
use crate::chess::Color;
use crate::notation::movetext::{Dialect, Reader};
use crate::notation::{OddResult, Token};

impl View {
    /// The colour of the one player who has this name, or else whose name holds its words.
    pub fn side_of(&self, wanted: &str) -> Result<Option<Color>> {
        let (white, black) = (self.tag("White")?, self.tag("Black")?);
        let names = [&white, &black].map(|name| name.as_ref().map_or("", TagValue::as_str));
        let [white, black] = match names.map(|name| is_named(name, wanted)) {
            [true, true] => {
                let [white, black] = names.map(|name| closeness(name, wanted));
                [white > black, black > white]
            }
            fits => fits,
        };
        Ok((white != black).then(|| Color::from_white(white)))
    }

    /// What the tags give as the result, if anything, also where PGN has no form for it.
    pub fn stated_result(&self) -> Result<Option<TagValue<'_>>> {
        match self.tag("Result")? {
            Some(result) if result.as_str().trim() != "*" => Ok(Some(result)),
            _ => self.tag(STATED_RESULT),
        }
    }

    pub fn odd_result(&self) -> Result<Option<OddResult>> {
        Ok(self.stated_result()?.and_then(|stated| OddResult::parse(stated.as_str())))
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
