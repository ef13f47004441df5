//! Up to fifteen ASCII characters, held in the value itself and worked on as one number.

use std::fmt;
use std::ops::Range;

/// The characters, zeros after them, and in the last byte how many there are.
#[derive(Clone, Copy, Eq)]
pub struct Word([u64; 2]);

impl PartialEq for Word {
    #[inline(always)]
    fn eq(&self, other: &Word) -> bool {
        self.bits() == other.bits()
    }
}

impl Word {
    pub const EMPTY: Word = Word([0; 2]);
    const LONGEST: usize = 15;

    #[inline(always)]
    fn new(characters: u128, length: usize) -> Word {
        Word([characters as u64, (characters >> 64) as u64 | (length as u64) << 56].map(u64::to_le))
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
        let [low, high] = self.0.map(u64::from_le).map(u128::from);
        low | high << 64
    }

    /// In the order of their characters.
    #[inline(always)]
    pub fn rank(self) -> u128 {
        self.bits().swap_bytes()
    }

    #[inline(always)]
    fn characters(self) -> u128 {
        self.bits() << 8 >> 8
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        (self.bits() >> 120) as usize & 15
    }

    /// The number that it is, if it is all digits.
    #[inline(always)]
    pub fn as_digits(&self) -> Option<i64> {
        let push =
            |n: i64, &byte: &u8| byte.is_ascii_digit().then(|| 10 * n + i64::from(byte - b'0'));
        self.as_bytes().iter().try_fold(0, push).filter(|_| self.len() > 0)
    }

    /// Whether it may be a number as that is shown.
    #[inline(always)]
    pub fn is_numeric(&self) -> bool {
        let fits = |byte: &u8| matches!(byte, b'-' | b'.' | b'0'..=b'9');
        fits(&self.initial()) && self.as_bytes().iter().all(fits)
    }

    /// Its first byte, or 0.
    #[inline(always)]
    pub fn initial(&self) -> u8 {
        self.bits() as u8
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        &bytemuck::bytes_of(&self.0)[..self.len()]
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).unwrap_or_default()
    }

    #[inline(always)]
    pub fn write(&self, text: &mut Vec<u8>) {
        let length = text.len() + self.len();
        text.extend_from_slice(&self.bits().to_le_bytes());
        text.truncate(length);
    }

    #[inline(always)]
    pub fn joined(self, back: Word) -> Option<Word> {
        let length = self.len() + back.len();
        (length <= Word::LONGEST)
            .then(|| Word::new(self.characters() | back.characters() << (8 * self.len()), length))
    }

    /// A copy that is read as it was written, a half at a time.
    #[inline(always)]
    pub fn copy(&self) -> Word {
        Word([self.0[0], self.0[1]])
    }

    /// Of places that it has.
    #[inline(always)]
    pub fn slice(self, places: Range<usize>) -> Word {
        let kept = self.characters() & ((1 << (8 * places.end)) - 1);
        Word::new(kept >> (8 * places.start), places.len())
    }

    #[inline(always)]
    pub fn trimmed(&self) -> Word {
        let is_kept = |&byte: &u8| !char::from(byte).is_whitespace();
        let end = self.as_bytes().iter().rposition(is_kept).map_or(0, |last| last + 1);
        self.slice(self.as_bytes().iter().position(is_kept).unwrap_or(0)..end)
    }

    /// With the case changed of the letters from `first` on, which is `a` or `A`.
    #[inline(always)]
    pub fn recased(self, first: u8) -> Word {
        let each = |byte: u8| u64::from_ne_bytes([byte; 8]);
        Word(self.0.map(|bytes| {
            let is_letter = (bytes + each(128 - first)) & !(bytes + each(128 - 26 - first));
            bytes ^ (is_letter & each(128)) >> 2
        }))
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
