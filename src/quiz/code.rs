//! A learner's try at a move, brought from any spelling to one form that can be looked up.

use std::fmt;
use std::sync::LazyLock;

use super::rewrite::{RewriteRule, rewrite};
use crate::chess::{Role, Square, words};

/// Left unsaid. In a try it fits anything; in a table it fits only a try that leaves it unsaid too.
pub(super) const UNSAID: u8 = b'.';
/// In a table, it fits any try.
pub(super) const ANY: u8 = b'*';

/// The man, the file and rank that it leaves, those that it goes to, and what it becomes: `Nf3` is
/// `N..f3.`, and `c7c8q` is `.c7c8Q`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveCode(pub(super) [u8; 6]);

impl MoveCode {
    pub(super) const SHORT_CASTLING: MoveCode = MoveCode(*b"O....S");
    pub(super) const LONG_CASTLING: MoveCode = MoveCode(*b"O....L");
    pub(super) const PASS: MoveCode = MoveCode(*b"Z.....");
    pub(super) const SEVERAL_MOVES: MoveCode = MoveCode(*b"+.....");
    pub(super) const NO_MOVE: MoveCode = MoveCode(*b"?.....");

    /// Fits every try that carries such a man between these squares.
    pub(super) fn of(role: Role, from: Square, to: Square) -> MoveCode {
        let [file, rank] = [from.file().char(), from.rank().char()];
        let code = [role.upper_char(), file, rank, to.file().char(), to.rank().char()];
        let [man, file, rank, to_file, to_rank] = code.map(|sign| sign as u8);
        MoveCode([man, file, rank, to_file, to_rank, ANY])
    }

    pub(super) fn with(mut self, parts: &[CodePart], sign: u8) -> MoveCode {
        parts.iter().for_each(|&part| self.0[part as usize] = sign);
        self
    }

    /// What `typed` may mean, the likeliest first.
    pub(super) fn read(typed: &str) -> Vec<MoveCode> {
        let code = |text: &str| {
            MoveCode(std::array::from_fn(|at| text.as_bytes().get(at).copied().unwrap_or(UNSAID)))
        };
        rewrite(typed, &MOVE_RULES).split(' ').map(code).collect()
    }

    /// Whether this code of a table fits a try.
    pub(super) fn fits(self, tried: MoveCode) -> bool {
        self.0
            .iter()
            .zip(tried.0)
            .all(|(&own, tried)| own == tried || own == ANY || tried == UNSAID)
    }
}

#[derive(Clone, Copy)]
pub(super) enum CodePart {
    Man,
    FromFile,
    FromRank,
    ToFile,
    ToRank,
    Promotion,
}

impl fmt::Display for MoveCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

/// From any text to its codes, with spaces between them. An `=` marks what is finished, since no
/// try has one left by then.
pub static MOVE_RULES: LazyLock<Vec<RewriteRule>> = LazyLock::new(|| {
    const DASH: &str = "[‐‑‒–—−-]";
    let mut rules = Vec::new();
    let mut rule = |pattern: &str, replacement: &str| {
        let pattern = pattern.replace("SQUARE", "([a-h][1-8])").replace("MAN", "([KQRBNP])");
        rules.push(RewriteRule::new(&pattern.replace("DASH", DASH), replacement));
    };
    // Move numbers and signs.
    rule(r"^[0-9]*[ ]*[.…]+[ ]*", "");
    rule("^(DASH{2}|@@@@|0000)$", "Z0");
    rule(r"([36])[+# ]*[eE]\.? ?[pP]", "${1}");
    rule("DASH|[xX×:=/()+#!?.\t \u{a0}\u{fe0e}\u{fe0f}]", "");
    for figurine in '♔'..='♟' {
        let letter = words::parse_man(figurine).map(|man| man.role.upper_char());
        rule(&figurine.to_string(), &String::from_iter(letter));
    }
    rule("^Z0$", &format!("={}", MoveCode::PASS));
    rule("^[Oo0]{2}$", &format!("={}", MoveCode::SHORT_CASTLING));
    rule("^[Oo0]{3}$", &format!("={}", MoveCode::LONG_CASTLING));

    // `Dxe5` is another language's queen, and no pawn.
    rule("^[ACDEFGH]SQUARE$", "");
    // Case matters only to `b`, which may be a file or a bishop.
    rule("^B([1-8]([A-H][1-8])?[KQRBNkqrbn]?)$", "b${1}");
    rule("^B([AC][1-8])$", "=B..${1} Pb.${1}");
    rule("^B([AC][18][KQRBNkqrbn])$", "b${1}");
    rule("B([1-8])$", "b${1}");
    rule("([^=])B([1-8A-Ha-h])", "${1}b${2}");
    rule("([18])b$", "${1}B");
    for letter in "ACDEFGHkqrnp".chars() {
        let other_case = char::from(letter as u8 ^ 0x20);
        rule(&letter.to_string(), &other_case.to_string());
    }

    // Pawns, then a man known only by its square, then the pieces.
    rule("^([a-h])([1-8])$", "=P${1}.${1}${2}");
    rule("^([a-h])([18])MAN$", "=P${1}.${1}${2}${3}");
    rule("^P([a-h][18])MAN$", "=P..${1}${2}");
    rule("^P([27])([a-h][18])MAN$", "=P.${1}${2}${3}");
    rule("^b([ac][1-8])$", "=Pb.${1} B..${1}");
    rule("^P?([a-h])([a-h][18])MAN$", "=P${1}.${2}${3}");
    rule("^P?([ac-h])SQUARE$", "=P${1}.${2}");
    rule("^P?SQUARESQUAREMAN?$", "=.${1}${2}${3}");
    rule("^b", "B");
    rule("^MANSQUARE$", "=${1}..${2}");
    rule("^MAN([a-h])SQUARE$", "=${1}${2}.${3}");
    rule("^MAN([1-8])SQUARE$", "=${1}.${2}${3}");
    rule("^MANSQUARESQUARE$", "=${1}${2}${3}");

    let several = "^(MAN?[a-h]?[1-8]?SQUARE|[Oo0]{2})[^=]*SQUARE[^=]*$";
    rule(several, &format!("={}", MoveCode::SEVERAL_MOVES));
    rule("^[^=]*$", &format!("={}", MoveCode::NO_MOVE));
    rule("^=", "");
    rules
});
