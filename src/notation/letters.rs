//! The letters that each language gives the pieces.

use std::fmt;
use std::str::FromStr;

use super::lex;
use super::moves::written_move;
use crate::base::{Error, Result, text};
use crate::chess::{Intent, Role};

/// One language's letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Letters(u8);

const PIECES: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// Codes, names and letters, in the order of [`PIECES`]. The first of several letters is the one
/// shown; the others are its look-alikes from a Latin keyboard.
const LANGUAGES: [(&str, &str, [&str; 5]); 20] = [
    ("en", "English", ["K", "Q", "R", "B", "N"]),
    ("de", "German", ["K", "D", "T", "L", "S"]),
    ("fr", "French", ["R", "D", "T", "F", "C"]),
    ("es", "Spanish", ["R", "D", "T", "A", "C"]),
    ("it", "Italian", ["R", "D", "T", "A", "C"]),
    ("pt", "Portuguese", ["R", "D", "T", "B", "C"]),
    ("nl", "Dutch", ["K", "D", "T", "L", "P"]),
    ("sv", "Swedish", ["K", "D", "T", "L", "S"]),
    ("da", "Danish", ["K", "D", "T", "L", "S"]),
    ("no", "Norwegian", ["K", "D", "T", "L", "S"]),
    ("ro", "Romanian", ["R", "D", "T", "N", "C"]),
    ("pl", "Polish", ["K", "H", "W", "G", "S"]),
    ("cs", "Czech", ["K", "D", "V", "S", "J"]),
    ("fi", "Finnish", ["K", "D", "T", "L", "R"]),
    ("hu", "Hungarian", ["K", "V", "B", "F", "H"]),
    ("tr", "Turkish", ["Ş", "V", "K", "F", "A"]),
    ("et", "Estonian", ["K", "L", "V", "O", "R"]),
    ("is", "Icelandic", ["K", "D", "H", "B", "R"]),
    ("ru", "Russian", ["Кр Kp Кp Kр", "Ф", "Л", "С C", "К K"]),
    ("uk", "Ukrainian", ["Кр Kp Кp Kр", "Ф", "Т T", "С C", "К K"]),
];

impl Letters {
    pub const ENGLISH: Letters = Letters(0);
    /// For telling where moves end before their language is known. It shows English.
    pub const ANY: Letters = Letters(u8::MAX);

    /// Every language, English first.
    pub fn all() -> impl Iterator<Item = Letters> + Clone {
        (0..LANGUAGES.len() as u8).map(Letters)
    }

    /// The first language of each that write alike, English aside.
    pub fn foreign() -> impl Iterator<Item = Letters> {
        let is_first =
            |own: &Letters| Letters::all().find(|other| other.row().2 == own.row().2) == Some(*own);
        Letters::all().skip(1).filter(is_first)
    }

    fn row(self) -> &'static (&'static str, &'static str, [&'static str; 5]) {
        LANGUAGES.get(usize::from(self.0)).unwrap_or(&LANGUAGES[0])
    }

    /// `de`.
    pub fn code(self) -> &'static str {
        self.row().0
    }

    /// Each way to write a piece, those of the king first: `Кр` must be tried before `К`.
    fn spellings(self) -> impl Iterator<Item = (&'static str, Role)> {
        let pieces = self.row().2.into_iter().zip(PIECES);
        pieces.flat_map(|(letters, role)| {
            letters.split_ascii_whitespace().map(move |letter| (letter, role))
        })
    }

    /// A move in these letters, in English ones. An English letter that the language has no use
    /// for is left as it is.
    pub fn to_english(self, written: &str) -> String {
        respelled(written, |rest| {
            // A small letter is taken for a piece unless it names a file.
            let small = rest.chars().next().filter(|c| matches!(c, 'i'..='z'));
            let is_there = |letter: &str| {
                rest.starts_with(letter)
                    || small.is_some_and(|c| letter.chars().eq([c.to_ascii_uppercase()]))
            };
            let (letter, role) = self.spellings().find(|(letter, _)| is_there(letter))?;
            Some((letter.len(), role.upper_char().into()))
        })
    }

    /// A move in English letters, in these.
    pub fn show(self, english: &str) -> String {
        respelled(english, |rest| {
            let (_, role) = Letters::ENGLISH.spellings().find(|(own, _)| rest.starts_with(own))?;
            Some((1, self.spellings().find(|spelling| spelling.1 == role)?.0.into()))
        })
    }

    /// Whether a written move has no English letter that this language lacks.
    pub fn owns(self, written: &str) -> bool {
        let is_own = |c: char| self.spellings().any(|(letter, _)| letter.starts_with(c));
        written.chars().filter(|&c| "KQRBNP".contains(c)).all(is_own)
    }

    /// [`Letters::to_english`] for each word of a text.
    pub fn all_to_english(self, text: &str) -> String {
        text.split_inclusive(' ').map(|word| self.to_english(word)).collect()
    }

    /// A text that chs has written, with each of its moves in these letters.
    pub fn show_all(self, text: &str) -> String {
        let is_gap = |c: char| c.is_whitespace() || "(`:,".contains(c);
        let is_move =
            |word: &str| word.starts_with(|c: char| c.is_ascii_uppercase()) || word.contains('=');
        let shown = |word: &str| match written_move(word.as_bytes()) {
            Ok(_) if is_move(word) => self.show(word),
            _ => word.to_owned(),
        };
        text.split_inclusive(is_gap).map(shown).collect()
    }

    /// The move at the start of `input` and what follows it, if it reads otherwise than in English.
    #[inline(always)]
    pub(super) fn read_move(self, input: &[u8]) -> Option<(&[u8], Intent)> {
        if self == Letters::ENGLISH { None } else { self.read_foreign_move(input) }
    }

    #[cold]
    fn read_foreign_move(self, input: &[u8]) -> Option<(&[u8], Intent)> {
        const LONGEST: usize = 24;
        let head = lex::line(&input[..input.len().min(LONGEST)]).0.utf8_chunks().next()?.valid();
        let word = head.split(' ').next().filter(|word| word.contains(is_rank))?;
        if self == Letters::ANY {
            let names_square =
                |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
            word.as_bytes().windows(2).find(|pair| names_square(pair))?;
            let is_english = matches!(written_move(word.as_bytes()), Ok(([] | [b';'], _)));
            return Letters::all()
                .filter(|_| !is_english)
                .find_map(|letters| letters.read_move(input));
        }
        let english = Some(self.to_english(word)).filter(|english| english != word)?;
        let (rest, intent) = written_move(english.as_bytes()).ok()?;
        let length = word.as_bytes().strip_suffix(rest)?.len();
        Some((&input[length..], intent))
    }
}

/// A written move with the letters of its piece and its promotion replaced. `letter` gives the
/// length of the one that a text starts with, and what to put there.
fn respelled(written: &str, letter: impl Fn(&str) -> Option<(usize, String)>) -> String {
    // Estonian's bishop is an `O`, but castling names no square.
    let Some(first_rank) = written.find(is_rank).filter(|_| !is_castling(written)) else {
        return written.to_owned();
    };
    let is_journey = |c: char| is_rank(c) || matches!(c, 'a'..='h' | 'x' | ':' | '-');
    let length = written[first_rank..]
        .find(|c| !is_journey(c))
        .map_or(written.len(), |end| first_rank + end);
    let promotes = written[..length].ends_with(['1', '8', '*']) && written.starts_with(is_journey);
    let at = if promotes {
        length + usize::from(written[length..].starts_with(['=', '(', '/']))
    } else {
        0
    };
    match letter(&written[at..]) {
        Some((length, new)) => [&written[..at], &new, &written[at + length..]].concat(),
        None => written.to_owned(),
    }
}

/// In a pattern, `*` stands for the square.
fn is_rank(c: char) -> bool {
    matches!(c, '1'..='8' | '*')
}

fn is_castling(written: &str) -> bool {
    matches!(written_move(written.as_bytes()), Ok((_, Intent::Castle(_))))
}

/// The language's name in English.
impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.row().1)
    }
}

/// A language by its code or its name.
impl FromStr for Letters {
    type Err = Error;

    fn from_str(name: &str) -> Result<Letters> {
        let is_named = |letters: &Letters| {
            let &(code, language, _) = letters.row();
            code.eq_ignore_ascii_case(name) || language.eq_ignore_ascii_case(name)
        };
        Letters::all().find(is_named).ok_or_else(|| {
            let codes = text::listed(Letters::all().map(Letters::code), "and");
            Error::new(format!("chs knows no piece letters for `{name}`"))
                .hint(format!("the languages are {codes}"))
        })
    }
}
