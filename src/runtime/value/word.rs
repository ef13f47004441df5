//! Up to fifteen ASCII characters, held in the value itself and worked on as one number.

use std::fmt;
use std::ops::Range;

/// The characters, zeros after them, and in the last byte how many there are.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct Word([u8; 16]);

impl Word {
    pub const EMPTY: Word = Word([0; 16]);
    const LONGEST: usize = 15;

    #[inline(always)]
    fn new(characters: u128, length: usize) -> Word {
        Word((characters | (length as u128) << 120).to_le_bytes())
    }

    #[inline(always)]
    pub fn letter(byte: u8) -> Word {
        Word::new(u128::from(byte & 127), 1)
    }

    #[inline(always)]
    pub fn of(bytes: &[u8]) -> Option<Word> {
        // Two reads that overlap, since a copy of a few bytes would be a call.
        macro_rules! ends {
            ($int:ty) => {{
                let [front, back] = [bytes.first_chunk()?, bytes.last_chunk()?];
                let [front, back] = [*front, *back].map(<$int>::from_le_bytes).map(u128::from);
                front | back << (8 * (bytes.len() - size_of::<$int>()))
            }};
        }
        let characters = match bytes.len() {
            8..=Word::LONGEST => ends!(u64),
            4..8 => ends!(u32),
            2..4 => ends!(u16),
            1 => u128::from(bytes[0]),
            0 => 0,
            _ => return None,
        };
        (characters & u128::from_le_bytes([128; 16]) == 0)
            .then(|| Word::new(characters, bytes.len()))
    }

    /// A hash in which each character bears on all the bits.
    #[inline(always)]
    pub fn mixed(self) -> u64 {
        let (low, high) = (self.bits() as u64, (self.bits() >> 64) as u64);
        let product =
            u128::from(low ^ 0xa409_3822_299f_31d0) * u128::from(high ^ 0x8f1b_bcdc_b7a5_6463);
        product as u64 ^ (product >> 64) as u64
    }

    #[inline(always)]
    fn bits(self) -> u128 {
        u128::from_le_bytes(self.0)
    }

    /// In the order of their characters.
    #[inline(always)]
    pub fn rank(self) -> u128 {
        u128::from_be_bytes(self.0)
    }

    #[inline(always)]
    fn characters(self) -> u128 {
        self.bits() << 8 >> 8
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        usize::from(self.0[15] & 15)
    }

    /// Its first byte, or 0.
    #[inline(always)]
    pub fn initial(&self) -> u8 {
        self.0[0]
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..self.len()]
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).unwrap_or_default()
    }

    #[inline(always)]
    pub fn write(&self, text: &mut Vec<u8>) {
        let length = text.len() + self.len();
        text.extend_from_slice(&self.0);
        text.truncate(length);
    }

    #[inline(always)]
    pub fn joined(self, back: Word) -> Option<Word> {
        let length = self.len() + back.len();
        (length <= Word::LONGEST)
            .then(|| Word::new(self.characters() | back.characters() << (8 * self.len()), length))
    }

    /// Of places that it has.
    #[inline(always)]
    pub fn slice(self, places: Range<usize>) -> Word {
        let kept = self.characters() & ((1 << (8 * places.end)) - 1);
        Word::new(kept >> (8 * places.start), places.len())
    }

    /// With a change of case, which leaves control codes such as its length alone.
    #[inline(always)]
    pub fn recased(self, recase: impl Fn(&u8) -> u8) -> Word {
        Word(self.0.each_ref().map(recase))
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
