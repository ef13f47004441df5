//! Whether an output stream gets colour.

use std::env;

use colored::ColoredString;

/// The choice between plain and coloured text, made for each stream.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorMode {
    #[default]
    Plain,
    Colour,
}

impl ColorMode {
    /// Colour for a terminal that can show it, unless `NO_COLOR` says otherwise.
    pub fn for_stream(is_terminal: bool) -> ColorMode {
        let declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if is_terminal && !declined && !ColorMode::is_terminal_dumb() {
            ColorMode::Colour
        } else {
            ColorMode::Plain
        }
    }

    /// Whether the terminal, if there is one, takes no escape codes at all.
    pub fn is_terminal_dumb() -> bool {
        env::var_os("TERM").is_some_and(|term| term == "dumb")
    }

    /// `text` in a `colored` style, or as it is.
    pub fn paint(self, text: &str, style: impl FnOnce(ColoredString) -> ColoredString) -> String {
        match self {
            ColorMode::Plain => text.to_owned(),
            ColorMode::Colour => {
                // Left to itself, `colored` decides once for all streams by looking at stdout.
                colored::control::set_override(true);
                style(text.into()).to_string()
            }
        }
    }
}
