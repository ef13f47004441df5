//! What a cell of a spreadsheet means, in whichever country it was saved.

/// A number is spelled as chs spells it, but for any exponent.
#[derive(Debug, PartialEq, Eq)]
pub enum CsvCell {
    Empty,
    Truth(bool),
    Number(String),
    /// Such as `1.10`, which comes after `1.9`.
    Round(String),
    Text(String),
}

impl CsvCell {
    pub(super) fn to_float(&self) -> Option<f64> {
        if let CsvCell::Number(number) = self { number.parse().ok() } else { None }
    }
}

/// The sign between a number's whole part and its fraction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

/// As spreadsheets write them in English, German, French, Spanish, Italian, Portuguese, Dutch,
/// Polish and Russian.
const TRUE: [&str; 9] =
    ["TRUE", "WAHR", "VRAI", "VERDADERO", "VERO", "VERDADEIRO", "WAAR", "PRAWDA", "ИСТИНА"];
const FALSE: [&str; 7] = ["FALSE", "FALSCH", "FAUX", "FALSO", "ONWAAR", "FAŁSZ", "ЛОЖЬ"];

pub(super) fn truth(cell: &str) -> Option<bool> {
    match cell {
        "true" | "True" => Some(true),
        "false" | "False" => Some(false),
        _ if TRUE.contains(&cell) => Some(true),
        _ => FALSE.contains(&cell).then_some(false),
    }
}

pub(super) fn says_total(cell: &str) -> bool {
    const WORDS: [&str; 10] = [
        "total",
        "totals",
        "grand total",
        "sum",
        "summe",
        "gesamt",
        "totale",
        "totaal",
        "suma",
        "итого",
    ];
    WORDS.contains(&&*cell.trim_end_matches(':').to_lowercase())
}

/// A usual unit, or whatever stands in brackets and has no digit.
pub(super) fn is_unit(cell: &str) -> bool {
    const UNITS: &str = "% # € $ £ eur usd gbp ms s sec seconds min minutes h hours days years \
                         cm m km g kg elo pt pts points games moves ply plies cp pawns";
    let is_bracketed = cell.starts_with(['(', '[']) && cell.ends_with([')', ']']);
    is_bracketed && !cell.contains(|c: char| c.is_ascii_digit())
        || UNITS.split(' ').any(|unit| unit.eq_ignore_ascii_case(cell.trim_end_matches('.')))
}

/// The sign of a cell such as `12 %` or `-$3.50`, and the rest of it.
pub(super) fn amount(cell: &str) -> Option<(char, String)> {
    const SIGNS: [char; 4] = ['%', '€', '$', '£'];
    let (before, after) = cell.split_once(SIGNS)?;
    let sign = cell[before.len()..].chars().next()?;
    let rest = [before.trim(), after.trim()].concat();
    let is_at_an_end = after.is_empty() || matches!(before, "" | "-" | "−");
    (is_at_an_end && Numeral::is_number(&rest)).then_some((sign, rest))
}

/// Without the apostrophe that keeps a spreadsheet from running it.
pub(super) fn text(cell: &str) -> &str {
    let is_formula = |rest: &&str| rest.trim_start().starts_with(['=', '+', '-', '@']);
    cell.strip_prefix('\'').filter(is_formula).unwrap_or(cell)
}

/// The numbers that a cell may be.
pub(super) enum Numeral {
    NoNumber,
    /// With the mark that it shows to be in use, if it has any.
    Clear(String, Option<DecimalMark>),
    /// Such as `1,234`.
    Unclear {
        point: String,
        comma: String,
    },
}

impl Numeral {
    pub fn is_number(cell: &str) -> bool {
        !matches!(Numeral::of(cell), Numeral::NoNumber)
    }

    pub fn of(cell: &str) -> Numeral {
        match (number(cell, DecimalMark::Point), number(cell, DecimalMark::Comma)) {
            (None, None) => Numeral::NoNumber,
            (Some(point), None) => Numeral::Clear(point, Some(DecimalMark::Point)),
            (None, Some(comma)) => Numeral::Clear(comma, Some(DecimalMark::Comma)),
            (Some(point), Some(comma)) if point == comma => Numeral::Clear(point, None),
            (Some(point), Some(comma)) => Numeral::Unclear { point, comma },
        }
    }
}

fn number(cell: &str, mark: DecimalMark) -> Option<String> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    // Without a decimal comma it may be a telephone number, and else counts as a number anyway.
    let is_gain =
        |rest: &&str| rest.contains(',') && rest.starts_with(|c: char| c.is_ascii_digit());
    let cell = cell.strip_prefix('+').filter(is_gain).unwrap_or(cell);
    let (sign, cell) = cell.strip_prefix(['-', '−']).map_or(("", cell), |rest| ("-", rest));
    if !cell.starts_with(|c: char| c.is_ascii_digit() || "½.,".contains(c)) {
        return None;
    }
    // Without its sign, an exponent could be a move: `1e4`.
    let is_exponent = |&at: &usize| cell[at + 1..].strip_prefix(['+', '-']).is_some_and(is_digits);
    let (cell, exponent) =
        cell.split_at(cell.find(['e', 'E']).filter(is_exponent).unwrap_or(cell.len()));
    let (mark, other) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let (whole, fraction) = match (cell.strip_suffix('½'), cell.split_once(mark)) {
        (Some(""), _) => ("0", Some("5")),
        (Some(whole), _) => (whole.trim_end(), Some("5")),
        (_, Some(("", fraction))) => ("0", Some(fraction)),
        (_, Some((whole, fraction))) => (whole, Some(fraction)),
        _ => (cell, None),
    };
    let mut groups = whole.split([other, ' ', '\u{a0}', '\u{202f}', '\'', '’']);
    let first = groups.next().filter(|first| is_digits(first))?;
    let is_grouped = first.len() < whole.len();
    // Leading zeros make it a code, such as a membership number.
    let is_sound = (!first.starts_with('0') || whole == "0")
        && (!is_grouped || first.len() <= 3)
        && groups.clone().all(|group| group.len() == 3 && is_digits(group))
        && fraction.is_none_or(is_digits);
    let point = if fraction.is_some() { "." } else { "" };
    let parts =
        [sign, first].into_iter().chain(groups).chain([point, fraction.unwrap_or(""), exponent]);
    is_sound.then(|| parts.collect())
}
