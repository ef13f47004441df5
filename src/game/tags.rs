//! The tag pairs of a game, and the position that they make it start from.

use std::sync::Arc;

use crate::base::Result;
use crate::chess::Position;
use crate::notation::fen::{Fen, Variant};

/// Names and values in the order given. Names are matched in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Option<Arc<Vec<(String, String)>>>);

impl Tags {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let pairs = self.0.iter().flat_map(|pairs| pairs.iter());
        pairs.map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.as_ref().is_none_or(|pairs| pairs.is_empty())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|pair| pair.0.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    fn pairs_mut(&mut self) -> &mut Vec<(String, String)> {
        Arc::make_mut(self.0.get_or_insert_default())
    }

    pub(super) fn push(&mut self, name: &str, value: &str) {
        self.pairs_mut().push((name.to_owned(), value.to_owned()));
    }

    /// Gives a tag this value, or removes it.
    pub fn set(&mut self, name: &str, value: Option<&str>) {
        let index = self.iter().position(|pair| pair.0.eq_ignore_ascii_case(name));
        match (index, value) {
            (Some(index), Some(value)) => self.pairs_mut()[index].1 = value.to_owned(),
            (Some(index), None) => drop(self.pairs_mut().remove(index)),
            (None, Some(value)) => self.push(name, value),
            (None, None) => {}
        }
    }
}

/// Whether a tag's value says anything: programs write `?` or `-` for what they do not know.
#[inline]
pub(super) fn is_known(value: &str) -> bool {
    !matches!(value.trim_ascii(), "" | "?" | "-")
}

/// Where a game with these FEN and Variant tags starts. Errors point into `fen`, if anywhere.
pub(super) fn start(fen: Option<&str>, variant: Option<&str>) -> Result<Position> {
    let variant = Variant::parse(variant.unwrap_or_default())?;
    let fen = fen.filter(|fen| is_known(fen));
    fen.map_or(Ok(Position::START), |fen| Ok(Fen::read(fen, variant)?.position))
}
