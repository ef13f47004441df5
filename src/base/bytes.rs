//! Numbers and texts in stored formats. A number takes a byte for each seven bits (LEB128).

pub fn put_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Writes the length first.
pub fn put_text(out: &mut Vec<u8>, text: &str) {
    put_number(out, text.len() as u64);
    out.extend_from_slice(text.as_bytes());
}

/// Two bytes each, low byte first.
#[inline]
pub fn put_pairs(out: &mut Vec<u8>, pairs: impl ExactSizeIterator<Item = u16>) {
    let start = out.len();
    out.resize(start + 2 * pairs.len(), 0);
    out[start..]
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(pairs)
        .for_each(|(own, pair)| *own = pair.to_le_bytes());
}

/// What is still to be read. Each reader gives `None` if its value is not there.
#[derive(Clone, Copy)]
pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    #[inline]
    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    #[inline]
    pub fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = *self.0.split_off_first()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    #[inline]
    pub fn size(&mut self) -> Option<usize> {
        self.number()?.try_into().ok()
    }

    pub fn sizes<const N: usize>(&mut self) -> Option<[usize; N]> {
        let mut sizes = [0; N];
        sizes.iter_mut().try_for_each(|size| self.size().map(|read| *size = read))?;
        Some(sizes)
    }

    pub fn text(&mut self) -> Option<&'a str> {
        let length = self.size()?;
        str::from_utf8(self.take(length)?).ok()
    }
}

/// The numbers of two bytes each, low byte first, that these bytes hold.
#[inline]
pub fn pairs(bytes: &[u8]) -> impl ExactSizeIterator<Item = u16> {
    bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes)
}

/// The places of the bits that are set, the lowest first.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = std::num::NonZero::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(first as usize)
    })
}
