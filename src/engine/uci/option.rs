//! UCI options: those that an engine declares, and the values that the user gives them.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::base::{Error, Result, bail, text};

/// `NAME=VALUE`, as given to `--engine-option`.
#[derive(Clone, Debug)]
pub struct EngineOption {
    pub(super) name: String,
    pub(super) value: String,
}

impl FromStr for EngineOption {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<EngineOption, &'static str> {
        let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
        if text.contains(char::is_control) {
            return Err("it must be one line of plain text");
        }
        Ok(EngineOption { name: name.trim().into(), value: value.trim().into() })
    }
}

/// What an engine's `option` lines say.
#[derive(Default)]
pub struct DeclaredOptions(Vec<(String, Domain)>);

enum Domain {
    Check,
    Spin(RangeInclusive<i64>),
    Other,
}

impl DeclaredOptions {
    /// Takes in what follows the word `option`.
    pub fn add(&mut self, line: &str) {
        let declared = line.strip_prefix("name ").and_then(|rest| rest.split_once(" type "));
        let Some((name, rest)) = declared else { return };
        let number = |key| rest.split_whitespace().skip_while(|&w| w != key).nth(1)?.parse().ok();
        let domain = match (rest.split_whitespace().next(), number("min"), number("max")) {
            (Some("check"), ..) => Domain::Check,
            (Some("spin"), Some(least), Some(most)) => Domain::Spin(least..=most),
            _ => Domain::Other,
        };
        self.0.push((name.trim().into(), domain));
    }

    fn get(&self, name: &str) -> Option<&Domain> {
        self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, domain)| domain)
    }

    /// The most lines that the engine can give, if it can be asked for several.
    pub fn most_lines(&self) -> Option<usize> {
        match self.get("MultiPV")? {
            Domain::Spin(range) => usize::try_from(*range.end()).ok(),
            _ => Some(usize::MAX),
        }
    }

    /// Engines pass over a wrong option without a word, so it is refused here.
    pub fn ensure_valid(&self, EngineOption { name, value }: &EngineOption) -> Result<()> {
        match self.get(name) {
            None => {
                let names = self.0.iter().map(|(name, _)| name.as_str());
                let error = Error::new(format!("it has no option `{name}`"));
                Err(error.maybe_hint(text::did_you_mean(name, names)))
            }
            Some(Domain::Check) if value.parse::<bool>().is_err() => {
                bail!("its option `{name}` is `true` or `false`, not `{value}`")
            }
            Some(Domain::Spin(range)) if !value.parse().is_ok_and(|n| range.contains(&n)) => {
                let (least, most) = (range.start(), range.end());
                bail!("its option `{name}` is a number from {least} to {most}, not `{value}`")
            }
            Some(_) => Ok(()),
        }
    }
}
