//! The names of a game's tags, which a streamed game gives without a move being read.

use ecow::EcoString;

use super::View;
use crate::base::Result;
use crate::notation::Token;
use crate::notation::movetext::{Dialect, Reader};

impl View {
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
