//! The castling field, and the variants that give it its meaning.

use ecow::EcoString;

use crate::base::{Result, bail};
use crate::chess::{Bitboard, Board, Color, File, Position, Role};

/// What `KQkq` means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variant {
    #[default]
    Standard,
    /// The outermost rook on each side of the king, wherever it stands.
    Chess960,
}

impl Variant {
    /// The value of a Variant tag.
    pub fn parse(name: &str) -> Result<Variant> {
        let letters = name.chars().filter(|c| c.is_alphanumeric());
        match letters.map(|c| c.to_ascii_lowercase()).collect::<EcoString>().as_str() {
            "" | "standard" | "chess" | "normal" | "classical" | "orthodox" | "fromposition"
            | "oddschess" | "odds" | "handicap" | "thematic" | "setup" | "illegal" | "shuffle"
            | "nocastle" => Ok(Variant::Standard),
            // The chess servers' set-ups that keep every rule. Wild 0 and 1 castle otherwise.
            "wild2" | "wild3" | "wild4" | "wild5" | "wild7" | "wild8" | "wild8a" => {
                Ok(Variant::Standard)
            }
            "chess960"
            | "960"
            | "frc"
            | "fischerandom"
            | "fischerrandom"
            | "fischerrandomchess"
            | "freestyle"
            | "freestylechess"
            | "wildfr"
            | "wild22"
            | "dfrc"
            | "doublefischerrandom"
            | "chess324" => Ok(Variant::Chess960),
            _ => bail!("the variant {name} is not chess or Chess960"),
        }
    }
}

/// The rooks that a castling field claims rights for.
pub(super) fn rooks(rights: &str, board: &Board, variant: Variant) -> Bitboard {
    let names_files = rights.contains(|c: char| File::from_char(c.to_ascii_lowercase()).is_some());
    let is_chess960 = names_files || variant == Variant::Chess960;
    let rook = |letter: char| {
        let colour = Color::from_white(letter.is_ascii_uppercase());
        let mut rooks = board.squares(colour.rook()) & colour.backrank();
        if !is_chess960 && !has_starting_array(board, colour) {
            rooks &= Position::corners_at_home(board);
        }
        let king = board.squares(colour.king()).first()?;
        match letter.to_ascii_lowercase() {
            'k' => rooks.last().filter(|&rook| rook > king),
            'q' => rooks.first().filter(|&rook| rook < king),
            file => (rooks & File::from_char(file)?).first(),
        }
    };
    rights.chars().filter_map(rook).collect()
}

/// Whether this side's first rank is full, with the eight men that a game starts with.
fn has_starting_array(board: &Board, colour: Color) -> bool {
    let count =
        |board: &Board, role: Role| (board.squares(role.of(colour)) & colour.backrank()).count();
    Role::ALL.into_iter().all(|role| count(board, role) == count(Position::START.board(), role))
}
