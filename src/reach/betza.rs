//! Betza notation, as far as it describes leapers: `N`, `FC`, `fW2`, `FfsW`.

use nom::bytes::complete::take_while;
use nom::character::complete::{char, digit0, satisfy};
use nom::combinator::{all_consuming, opt};
use nom::multi::many1;
use nom::{IResult, Parser};

use super::leap::Leap;
use crate::base::{Error, Result, text};

/// One term as it was written, such as the `fW2` of `fW2F`.
pub struct BetzaTerm<'a> {
    prefix: &'a str,
    atom: char,
    doubled: bool,
    range: &'a str,
}

/// `None` if `text` does not even have the shape of Betza notation.
pub fn terms(text: &str) -> Option<Vec<BetzaTerm<'_>>> {
    all_consuming(many1(term)).parse(text).ok().map(|(_, terms)| terms)
}

fn term(text: &str) -> IResult<&str, BetzaTerm<'_>, ()> {
    let (text, prefix) = take_while(|c: char| c.is_ascii_lowercase())(text)?;
    let (text, atom) = satisfy(|c| c.is_ascii_uppercase())(text)?;
    let (text, (twin, range)) = (opt(char(atom)), digit0).parse(text)?;
    Ok((text, BetzaTerm { prefix, atom, doubled: twin.is_some(), range }))
}

impl BetzaTerm<'_> {
    /// Whether one move may repeat its step without end.
    pub fn rides(&self) -> bool {
        self.range == "0" || self.range.is_empty() && (self.doubled || "RBQ".contains(self.atom))
    }

    /// The squares one move away; for a rider, the first on each of its lines.
    pub fn steps(&self) -> Result<Vec<Leap>> {
        let range = self.range()?;
        let mut steps = Vec::new();
        for step in self.leaps()?.iter().flat_map(|&(x, y)| Leap { x, y }.reflections()) {
            if self.allows(step)? {
                steps.extend((1..=range).map(|length| step.times(length)));
            }
        }
        Ok(steps)
    }

    fn leaps(&self) -> Result<&'static [(i64, i64)]> {
        Ok(match self.atom {
            'W' | 'R' => &[(1, 0)],
            'F' | 'B' => &[(1, 1)],
            'K' | 'Q' => &[(1, 0), (1, 1)],
            'D' => &[(2, 0)],
            'N' => &[(2, 1)],
            'A' => &[(2, 2)],
            'H' => &[(3, 0)],
            'C' => &[(3, 1)],
            'Z' => &[(3, 2)],
            'G' => &[(3, 3)],
            atom => {
                let error = Error::new(format!("`{atom}` is not a Betza atom"));
                return Err(error.hint("the atoms are W, F, D, N, A, H, C, Z, G, K, R, B and Q"));
            }
        })
    }

    fn range(&self) -> Result<i64> {
        match self.range.as_bytes() {
            [] | b"0" => Ok(1),
            [digit] => Ok(i64::from(digit - b'0')),
            _ => Err(unsupported("range", self.range, self.atom).hint("a range is one digit")),
        }
    }

    /// Whether the prefix leaves this step in.
    fn allows(&self, step: Leap) -> Result<bool> {
        let (allowed, known) = match self.atom {
            _ if self.prefix.is_empty() => return Ok(true),
            'W' | 'D' | 'H' | 'R' => (straight(self.prefix, step), "any of f, b, l, r, v and s"),
            'F' | 'A' | 'G' | 'B' => (diagonal(self.prefix, step), "f, b, l, r, fl, fr, bl or br"),
            'N' | 'C' | 'Z' => {
                (oblique(self.prefix, step), "f, b, l, r, v, s, fs, bs, fh, bh, lh or rh")
            }
            _ => (None, "no prefix"),
        };
        allowed.ok_or_else(|| {
            let hint = format!("{} takes {known}; a list of steps can go any way", self.atom);
            unsupported("prefix", self.prefix, self.atom).hint(hint)
        })
    }
}

fn unsupported(part: &str, written: &str, atom: char) -> Error {
    let written = text::abridged(written, 20);
    Error::new(format!("the Betza {part} `{written}` is not supported on {atom}"))
}

/// Whether a step goes at all in the direction of this letter.
fn heads(letter: u8, step: Leap) -> Option<bool> {
    match letter {
        b'f' => Some(step.y > 0),
        b'b' => Some(step.y < 0),
        b'l' => Some(step.x < 0),
        b'r' => Some(step.x > 0),
        _ => None,
    }
}

/// Whether it goes that way more than any other. `v` is vertically, and `s` sideways.
fn heads_mostly(letter: u8, step: Leap) -> Option<bool> {
    let steep = step.y.abs() > step.x.abs();
    match letter {
        b'v' => Some(steep),
        b's' => Some(!steep),
        _ => Some(heads(letter, step)? && steep == matches!(letter, b'f' | b'b')),
    }
}

fn straight(prefix: &str, step: Leap) -> Option<bool> {
    prefix.bytes().try_fold(false, |allowed, letter| Some(allowed | heads_mostly(letter, step)?))
}

fn diagonal(prefix: &str, step: Leap) -> Option<bool> {
    match *prefix.as_bytes() {
        [side] => heads(side, step),
        [end @ (b'f' | b'b'), side @ (b'l' | b'r')] => {
            Some(heads(end, step)? && heads(side, step)?)
        }
        _ => None,
    }
}

fn oblique(prefix: &str, step: Leap) -> Option<bool> {
    match *prefix.as_bytes() {
        [way] => heads_mostly(way, step),
        [way @ (b'f' | b'b' | b'l' | b'r'), again] if again == way => heads_mostly(way, step),
        [end @ (b'f' | b'b'), b's'] => Some(heads(end, step)? && heads_mostly(b's', step)?),
        [half, b'h'] => heads(half, step),
        _ => None,
    }
}
