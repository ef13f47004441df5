//! The tag pairs of a game, and the position that they make it start from.

use std::borrow::Cow;
use std::sync::Arc;

use ecow::EcoString;

use super::filter::is_result;
use crate::base::{Result, text};
use crate::chess::Position;
use crate::notation::fen::{self, Fen, Variant};
use crate::notation::{Outcome, tag_value};

/// The seven tags that every saved game opens with, and what stands for an unknown value.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
/// The tags that say where a game starts.
const SET_UP: [&str; 3] = ["FEN", "SetUp", "Variant"];
/// The other names of the PGN standard and its supplement.
#[rustfmt::skip]
const SUPPLEMENTAL: [&str; 31] = [
    "Annotator", "BlackClock", "BlackElo", "BlackNA", "BlackTitle", "BlackType", "BlackUSCF",
    "Board", "ECO", "EventDate", "EventSponsor", "Mode", "NIC", "Opening", "PlyCount", "Section",
    "Stage", "SubVariation", "Termination", "Time", "TimeControl", "UTCDate", "UTCTime",
    "Variation", "WhiteClock", "WhiteElo", "WhiteNA", "WhiteTitle", "WhiteType", "WhiteUSCF",
    "Clock",
];
/// Where a saved game keeps a result that PGN does not allow, such as a forfeit's `+/-`.
pub const STATED_RESULT: &str = "StatedResult";

/// Names and values in the order given. Names are matched in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Option<Arc<Vec<(EcoString, EcoString)>>>);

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

    fn pairs_mut(&mut self) -> &mut Vec<(EcoString, EcoString)> {
        Arc::make_mut(self.0.get_or_insert_default())
    }

    pub(super) fn push(&mut self, name: &str, value: &str) {
        self.pairs_mut().push((name.into(), value.into()));
    }

    pub(super) fn extend<T: AsRef<str>>(&mut self, pairs: impl Iterator<Item = (T, T)>) {
        let owned = pairs.map(|(name, value)| (name.as_ref().into(), value.as_ref().into()));
        self.pairs_mut().extend(owned);
    }

    /// Gives a tag this value, or removes it.
    pub fn set(&mut self, name: &str, value: Option<&str>) {
        let index = self.iter().position(|pair| pair.0.eq_ignore_ascii_case(name));
        match (index, value) {
            (Some(_), Some(value)) if self.get(name) == Some(value) => {}
            (Some(index), Some(value)) => self.pairs_mut()[index].1 = value.into(),
            (Some(_), None) => self.pairs_mut().retain(|pair| !pair.0.eq_ignore_ascii_case(name)),
            (None, Some(value)) => self.push(&standard_name(name), value),
            (None, None) => {}
        }
    }

    /// The same, where a new result also takes the place of one that PGN could not hold.
    pub fn restate(&mut self, name: &str, value: Option<&str>) {
        if is_result(name) {
            self.set(STATED_RESULT, None);
        }
        self.set(name, value);
    }

    /// Changes a tag only if the game has it.
    pub(super) fn update(&mut self, name: &str, value: impl FnOnce() -> String) {
        if self.get(name).is_some() {
            self.set(name, Some(&value()));
        }
    }

    /// Removes all but the roster, the set-up and a forfeit.
    pub(super) fn strip(&mut self) {
        let is_kept = |name: &str| {
            is_in_roster(name) || is_among(name, SET_UP.into_iter().chain([STATED_RESULT]))
        };
        if !self.iter().all(|(name, _)| is_kept(name)) {
            self.pairs_mut().retain(|(name, _)| is_kept(name));
        }
    }

    /// Keeps only the tags that the other has too, with the same value.
    pub fn retain_shared(&mut self, other: &Tags) {
        if !self.is_empty() {
            self.pairs_mut().retain(|(name, value)| other.get(name) == Some(value));
        }
    }

    /// Takes from the other each tag that is missing here, or is only a placeholder. Gives the
    /// names of those that say something else there.
    pub(super) fn fill_from(&mut self, other: &Tags) -> Vec<String> {
        let mut disputed = Vec::new();
        for (name, value) in other.iter() {
            let tells = |value: &str| match tag_value::is_rating(name) {
                true => tag_value::rating(value).is_some(),
                false => is_known(value) && value.contains(|sign| !"?.*".contains(sign)),
            };
            match self.get(name).filter(|own| tells(own)) {
                _ if !tells(value) => {}
                None => self.set(name, Some(value)),
                Some(own) if text::composed(own.trim()) == text::composed(value.trim()) => {}
                Some(_) => disputed.push(standard_name(name).into_owned()),
            }
        }
        disputed
    }

    /// What the Result tag says.
    pub fn result(&self) -> Outcome {
        self.get("Result").and_then(Outcome::parse).unwrap_or(Outcome::Unknown)
    }

    /// What it says if that is none of the four results of PGN, as a forfeit's `+/-` or `0-0`.
    pub(super) fn odd_result(&self) -> Option<&str> {
        let tells = |own: &&str| is_known(own) && own.trim() != Outcome::Unknown.as_str();
        self.get("Result").filter(tells).filter(|_| self.result() == Outcome::Unknown)
    }

    /// The pairs of export format: the roster, and then the rest in the order of their names.
    pub(super) fn for_export(
        &self,
        start: &Position,
        outcome: Outcome,
    ) -> Vec<(Cow<'_, str>, Cow<'_, str>)> {
        let is_chess960 = start.is_chess960()
            && !self
                .get("Variant")
                .is_some_and(|v| Variant::parse(v).ok() == Some(Variant::Chess960));
        let is_derived = |name: &str| {
            is_in_roster(name)
                || is_among(name, SET_UP[..2 + usize::from(is_chess960)].iter().copied())
        };
        let own =
            |name, unknown| self.get(name).filter(|value| !value.is_empty()).unwrap_or(unknown);
        let roster = ROSTER.map(|(name, unknown)| match name {
            "Result" => (name, outcome.as_str()),
            _ => (name, own(name, unknown)),
        });
        let mut pairs = Vec::from(roster.map(|(name, value)| (name.into(), value.into())));
        let others = self.iter().filter(|(name, _)| !is_derived(name));
        pairs.extend(others.map(|(name, value)| (standard_name(name), Cow::from(value))));
        if is_chess960 {
            pairs.push(("Variant".into(), "Chess960".into()));
        }
        if *start != Position::START || self.get("FEN").is_some() {
            pairs.extend([("SetUp".into(), "1".into()), ("FEN".into(), fen::write(start).into())]);
        }
        if let Some(odd) = self.odd_result() {
            pairs.retain(|(name, _)| !name.eq_ignore_ascii_case(STATED_RESULT));
            pairs.push((STATED_RESULT.into(), odd.into()));
        }
        pairs[ROSTER.len()..].sort_by(|a, b| a.0.cmp(&b.0));
        pairs
    }
}

fn is_among(name: &str, names: impl IntoIterator<Item = &'static str>) -> bool {
    names.into_iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn is_in_roster(name: &str) -> bool {
    is_among(name, ROSTER.iter().map(|tag| tag.0))
}

/// Of a tag that the standard knows.
pub fn usual_name(name: &str) -> Option<&'static str> {
    let mut known = ROSTER.iter().map(|tag| tag.0).chain(SET_UP).chain(SUPPLEMENTAL);
    known.find(|known| known.eq_ignore_ascii_case(name))
}

/// The name as PGN has it: a known one in its usual case, and only letters, digits and `_`.
pub fn standard_name(name: &str) -> Cow<'_, str> {
    let is_forbidden = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    match usual_name(name) {
        Some(known) => known.into(),
        None if name.contains(is_forbidden) => name.replace(is_forbidden, "_").into(),
        None => name.into(),
    }
}

/// Whether a tag's value says anything: programs write `?` or `-` for what they do not know.
#[inline]
pub fn is_known(value: &str) -> bool {
    !matches!(value.trim_ascii(), "" | "?" | "-")
}

/// Where a game with these FEN and Variant tags starts. Errors point into `fen`, if anywhere.
pub(super) fn start(fen: Option<&str>, variant: Option<&str>) -> Result<Position> {
    let variant = Variant::parse(variant.unwrap_or_default())?;
    let fen = fen.filter(|fen| is_known(fen));
    fen.map_or(Ok(Position::START), |fen| Ok(Fen::read(fen, variant)?.position))
}
