//! How many men of each kind there are, written as `KRPvKR`.

use ecow::EcoString;
use shakmaty::{ByColor, ByRole};

use super::{Board, Color, Piece, Role};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Material(ByColor<ByRole<usize>>);

impl Material {
    /// White's letters, a `v` and Black's, each in any order.
    pub fn parse(text: &str) -> Option<Material> {
        let (mut material, (white, black)) = (Material::default(), text.split_once('v')?);
        for (colour, letters) in [(Color::White, white), (Color::Black, black)] {
            for letter in letters.chars() {
                material.0[colour][Role::from_char(letter).filter(|_| letter.is_uppercase())?] += 1;
            }
        }
        Some(material)
    }

    pub fn count(&self, man: Piece) -> usize {
        self.0[man.color][man.role]
    }
}

impl Board {
    /// The men of both sides, strongest first.
    pub fn material(&self) -> EcoString {
        let (mut letters, mut length) = ([b'v'; 65], 0);
        for colour in Color::ALL {
            for role in Role::ALL.into_iter().rev() {
                let count = self.squares(role.of(colour)).count();
                letters[length..][..count].fill(role.upper_char() as u8);
                length += count;
            }
            length += usize::from(colour.is_white());
        }
        str::from_utf8(&letters[..length]).unwrap_or_default().into()
    }
}
