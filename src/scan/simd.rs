//! Passing over the text of a game many bytes at a time, with the widest vectors that the
//! processor has. Tests of a block are combined as masks, and only then made a set of its bytes
//! with one bit for each, since that step is slow without AVX-512.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64};

use crate::base::bytes::bits;

/// `(0..end).step_by(step)`, without the division that it starts with.
#[inline(always)]
fn offsets(end: usize, step: usize) -> impl Iterator<Item = usize> {
    (0..end.div_ceil(step)).map(move |index| index * step)
}

/// `N` bytes from `offset` on, with zeros past the end.
#[inline(always)]
fn with_window<const N: usize, T>(bytes: &[u8], offset: usize, load: impl Fn(&[u8; N]) -> T) -> T {
    #[cold]
    #[inline(never)]
    fn padded<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
        let (mut window, rest) = ([0; N], &bytes[offset..]);
        window[..rest.len()].copy_from_slice(rest);
        window
    }
    match bytes.get(offset..offset + N).and_then(<[u8]>::first_chunk) {
        Some(whole) => load(whole),
        None => load(&padded(bytes, offset)),
    }
}

#[derive(Clone, Copy)]
struct ByteBlock<S: Simd>(u8x64<S>);

impl<S: Simd> ByteBlock<S> {
    /// The block at `offset`, and the same moved on by one byte, by two and by three.
    #[inline(always)]
    fn run(simd: S, bytes: &[u8], offset: usize) -> [ByteBlock<S>; 4] {
        with_window(
            bytes,
            offset,
            #[inline(always)]
            |window: &[u8; 67]| {
                [
                    ByteBlock(u8x64::from_slice(simd, &window[..64])),
                    ByteBlock(u8x64::from_slice(simd, &window[1..65])),
                    ByteBlock(u8x64::from_slice(simd, &window[2..66])),
                    ByteBlock(u8x64::from_slice(simd, &window[3..])),
                ]
            },
        )
    }

    #[inline(always)]
    fn are(self, byte: u8) -> mask8x64<S> {
        self.0.simd_eq(byte)
    }

    #[inline(always)]
    fn within(self, first: u8, last: u8) -> mask8x64<S> {
        (self.0 - first).simd_le(last - first)
    }

    /// Each half of a byte picks an entry of a table, and a member's two entries share a bit.
    #[inline(always)]
    fn outside(self, set: &AsciiSet) -> mask8x64<S> {
        let low = u8x64::block_splat(u8x16::load_array(self.0.simd, set.0));
        let high = u8x64::block_splat(u8x16::load_array(self.0.simd, AsciiSet::BITS));
        (low.swizzle_dyn_within_blocks(self.0 & 15) & high.swizzle_dyn_within_blocks(self.0 >> 4))
            .simd_eq(0)
    }

    /// With letters in lower case, and other bytes spoilt.
    #[inline(always)]
    fn lowered(self) -> ByteBlock<S> {
        ByteBlock(self.0 | 0x20)
    }

    #[inline(always)]
    fn fit(self, letter: Letter) -> mask8x64<S> {
        ByteBlock(self.0 | letter.ignored).are(letter.bits)
    }
}

/// For each low half of a byte, a bit for each high half that makes a member with it.
struct AsciiSet([u8; 16]);

impl AsciiSet {
    const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

    const fn of(mut members: &[u8]) -> AsciiSet {
        let mut table = [0; 16];
        while let [byte, rest @ ..] = members {
            table[(*byte & 15) as usize] |= AsciiSet::BITS[(*byte >> 4) as usize];
            members = rest;
        }
        AsciiSet(table)
    }
}

/// A byte to be looked for, of which some bits do not matter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Letter {
    bits: u8,
    ignored: u8,
}

impl Letter {
    /// The start of `text` in any letter case, and anything at all past its end.
    pub fn spelling<const N: usize>(text: &str) -> [Letter; N] {
        std::array::from_fn(|index| match text.as_bytes().get(index) {
            Some(byte) => Letter { bits: byte | 0x20, ignored: 0x20 },
            None => Letter { bits: 0xff, ignored: 0xff },
        })
    }
}

/// The bytes up to and with the first of `hits`, or all if there is none.
#[inline(always)]
fn up_to(hits: u64) -> u64 {
    hits ^ hits.wrapping_sub(1)
}

/// Tags as programs write them: each fills a line, from `[` and a letter to `"]`.
pub(super) struct ExportTags {
    /// Of the last one's line feed.
    pub offset: usize,
    /// Whether a name starts as FEN or Variant does.
    pub may_be_set_up: bool,
}

/// The tags that `text` starts with, if all are such, and none whose name starts as the first's
/// does is its twin. The first opens with a capital.
#[inline(always)]
pub(super) fn export_tags<'a>(
    simd: impl Simd,
    text: &'a [u8],
    is_twin: impl Fn(&'a [u8]) -> bool,
) -> Option<ExportTags> {
    #[cold]
    #[inline(never)]
    fn has_twin<'a>(text: &'a [u8], places: u64, is_twin: impl Fn(&'a [u8]) -> bool) -> bool {
        bits(places).any(|place| is_twin(&text[place..]))
    }
    let &[_, first, second] = text.first_chunk()?;
    let mut set_ups = u64::from(matches!(first, b'F' | b'V'));
    for offset in offsets(text.len(), 64) {
        let [block, next, third, _] = ByteBlock::run(simd, text, offset);
        let (opens, returns, initials) = (block.are(b'['), block.are(b'\r'), next.lowered());
        let ends = (block.are(b'\n') & !next.are(b'[')).to_bitmask();
        let odd = (block.are(b']') ^ (next.are(b'\r') | next.are(b'\n') & !returns))
            | returns & !next.are(b'\n')
            | opens & !initials.within(b'a', b'z')
            | next.are(b']') & !block.are(b'"');
        let alike = opens & next.are(first) & third.are(second);
        let set_up = opens & (initials.are(b'f') | initials.are(b'v'));
        let within = up_to(ends) & !ends & !u64::from(offset == 0);
        // Few blocks have any of the three, and so need them told apart.
        if (odd | alike | set_up).to_bitmask() & within != 0 {
            let alike = alike.to_bitmask() & within;
            if odd.to_bitmask() & within != 0
                || alike != 0 && has_twin(&text[offset..], alike, &is_twin)
            {
                return None;
            }
            set_ups |= set_up.to_bitmask() & within;
        }
        if ends != 0 {
            let offset = offset + ends.trailing_zeros() as usize;
            return Some(ExportTags { offset, may_be_set_up: set_ups != 0 });
        }
    }
    None
}

/// The first `[` before `end` that `is_wanted`, of those that are followed by this letter.
#[inline(always)]
pub(super) fn find_tag(
    simd: impl Simd,
    text: &[u8],
    end: usize,
    initial: u8,
    is_wanted: impl Fn(usize) -> bool,
) -> Option<usize> {
    for offset in offsets(end, 64) {
        let [block, next, ..] = ByteBlock::run(simd, text, offset);
        let starts = block.are(b'[') & next.lowered().are(initial | 0x20);
        for place in bits(starts.to_bitmask()) {
            let at = offset + place;
            if at >= end || is_wanted(at) {
                return Some(at).filter(|_| at < end);
            }
        }
    }
    None
}

/// Whether a line before `end` may be a tag of this `name` that holds `part`. An accent or a
/// backslash may stand for anything.
#[inline(always)]
pub(super) fn may_hold(
    simd: impl Simd,
    text: &[u8],
    end: usize,
    name: [Letter; 2],
    part: [Letter; 4],
) -> bool {
    let (mut hits, mut carry) = (0, false);
    for offset in offsets(end, 64) {
        let [a, b, c, d] = ByteBlock::run(simd, text, offset);
        let named = a.are(b'[') & b.fit(name[0]) & c.fit(name[1]);
        let starts = named.to_bitmask() | u64::from(carry);
        if starts == 0 {
            continue;
        }
        let parts = a.fit(part[0]) & b.fit(part[1]) & c.fit(part[2]) & d.fit(part[3]);
        let signs = parts | a.are(b'\\') | a.within(0x7f, 0xff);
        // A sum's carry runs from each start to the end of its line.
        let unbroken = !a.are(b'\n').to_bitmask();
        let (sum, runs_on) = unbroken.overflowing_add(starts);
        hits |= (sum ^ unbroken | starts) & signs.to_bitmask();
        carry = runs_on;
    }
    hits != 0
}

/// What English moves, their numbers, glyphs and variations are made of, but for hyphens.
const USUAL: &[u8] = b" \t\n\r0123456789.abcdefghxKQRBNO+#=!?$()";

/// The first byte outside comments that is not [`USUAL`], nor the hyphen of `-O`, nor `is_harmless`.
/// `None` if before it braces do not pair up, or a `[` in a comment may open a tag.
#[inline(always)]
pub(super) fn first_oddity(
    simd: impl Simd,
    moves: &[u8],
    is_harmless: impl Fn(usize) -> bool,
) -> Option<usize> {
    let mut is_in_comment = false;
    for offset in offsets(moves.len(), 64) {
        let [block, next, ..] = ByteBlock::run(simd, moves, offset);
        let castles = block.are(b'-') & next.are(b'O');
        let mut odd = (block.outside(const { &AsciiSet::of(USUAL) }) & !castles).to_bitmask();
        let mut faults = 0;
        if odd == 0 {
            continue;
        }
        if is_in_comment | (block.are(b'{') | block.are(b'}')).any_true() {
            let (opens, closes) = (block.are(b'{').to_bitmask(), block.are(b'}').to_bitmask());
            // A difference borrows from each `{` up to its `}`.
            let inside = closes.wrapping_sub(opens).wrapping_sub(u64::from(is_in_comment));
            let was_inside = inside << 1 | u64::from(is_in_comment);
            let tags = (block.are(b'[') & !next.within(b'#', b'%')).to_bitmask();
            faults = opens & was_inside | closes & !was_inside | tags & inside;
            (odd, is_in_comment) = (odd & !(inside | closes) | faults, inside >> 63 == 1);
        }
        if let Some(place) = bits(odd).find(|&place| !is_harmless(offset + place)) {
            return Some(offset + place).filter(|&at| faults >> place & 1 == 0 && at < moves.len());
        }
    }
    None
}
