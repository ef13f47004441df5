//! Passing over the text of a game many bytes at a time, with the widest vectors that the
//! processor has. Each test of a block gives a set of its bytes, one bit for each.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u8x64};

static WIDEST: LazyLock<Level> = LazyLock::new(Level::new);

/// Blocks overlap, so that a test of one byte can look at the next two.
const STRIDE: usize = 62;
const OWN: u64 = (1 << STRIDE) - 1;

/// `N` bytes from `offset` on, with zeros past the end.
#[inline(always)]
fn window<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    #[cold]
    fn padded<const N: usize>(rest: &[u8]) -> [u8; N] {
        let mut window = [0; N];
        window[..rest.len()].copy_from_slice(rest);
        window
    }
    bytes[offset..].first_chunk().copied().unwrap_or_else(|| padded(&bytes[offset..]))
}

#[derive(Clone, Copy)]
struct Block<S: Simd>(u8x64<S>);

impl<S: Simd> Block<S> {
    #[inline(always)]
    fn at(simd: S, bytes: &[u8], offset: usize) -> Block<S> {
        Block(u8x64::load_array(simd, window(bytes, offset)))
    }

    #[inline(always)]
    fn are(self, byte: u8) -> u64 {
        self.0.simd_eq(byte).to_bitmask()
    }

    #[inline(always)]
    fn within(self, first: u8, last: u8) -> u64 {
        (self.0 - first).simd_le(last - first).to_bitmask()
    }

    /// With letters in lower case, and other bytes spoilt.
    #[inline(always)]
    fn lowered(self) -> Block<S> {
        Block(self.0 | 0x20)
    }
}

/// The bytes up to and with the first of `hits`, or all of a block's own if it has none.
#[inline(always)]
fn up_to(hits: u64) -> u64 {
    (hits ^ hits.wrapping_sub(1)) & OWN
}

/// The offset of the first of `needles`. Unlike `memchr` this is inlined and takes any number of
/// them, which counts when the next one is only a few bytes away.
#[inline(always)]
pub fn find_any<const N: usize>(bytes: &[u8], needles: [u8; N]) -> Option<usize> {
    dispatch!(Level::baseline(), simd => {
        for offset in (0..bytes.len()).step_by(32) {
            let (block, mut hits) = (u8x32::load_array(simd, window(bytes, offset)), 0);
            for needle in needles {
                hits |= block.simd_eq(needle).to_bitmask();
            }
            if hits != 0 {
                return Some(offset + hits.trailing_zeros() as usize);
            }
        }
        None
    })
}

/// Tags as programs write them: each fills a line, from `[` and a letter to `"]`.
pub(super) struct PlainTags {
    /// Of the last one's line feed.
    pub offset: usize,
    /// Whether a name starts as FEN or Variant does.
    pub may_be_set_up: bool,
}

/// The tags that `text` starts with, if all are plain, and none whose name starts as the first's
/// does is its twin.
#[inline]
pub(super) fn plain_tags(text: &[u8], is_twin: impl Fn(&[u8]) -> bool) -> Option<PlainTags> {
    let &[_, first, second] = text.first_chunk()?;
    dispatch!(*WIDEST, simd => {
        let mut set_ups = 0;
        for offset in (0..text.len()).step_by(STRIDE) {
            let block = Block::at(simd, text, offset);
            let (opens, closes) = (block.are(b'['), block.are(b']'));
            let (feeds, returns) = (block.are(b'\n'), block.are(b'\r'));
            let ends = feeds & !(opens >> 1) & OWN;
            let odd = (closes ^ (returns >> 1 | feeds >> 1 & !returns))
                | returns & !(feeds >> 1)
                | opens & !(block.lowered().within(b'a', b'z') >> 1)
                | closes >> 1 & !block.are(b'"');
            let later = opens & up_to(ends) & !u64::from(offset == 0);
            let mut alike = later & block.are(first) >> 1 & block.are(second) >> 2;
            while alike != 0 && !is_twin(&text[offset + alike.trailing_zeros() as usize..]) {
                alike &= alike - 1;
            }
            if odd & up_to(ends) & !ends | alike != 0 {
                return None;
            }
            let initials = block.lowered().are(b'f') | block.lowered().are(b'v');
            set_ups |= opens & initials >> 1 & up_to(ends);
            if ends != 0 {
                let offset = offset + ends.trailing_zeros() as usize;
                return Some(PlainTags { offset, may_be_set_up: set_ups != 0 });
            }
        }
        None
    })
}

/// The first `[` before `end` that `is_wanted`, of those that are followed by this letter.
#[inline]
pub(super) fn find_tag(
    text: &[u8],
    end: usize,
    initial: u8,
    is_wanted: impl Fn(usize) -> bool,
) -> Option<usize> {
    dispatch!(*WIDEST, simd => {
        for offset in (0..end).step_by(STRIDE) {
            let block = Block::at(simd, text, offset);
            let mut hits = block.are(b'[') & block.lowered().are(initial | 0x20) >> 1 & OWN;
            while hits != 0 {
                let at = offset + hits.trailing_zeros() as usize;
                if at >= end || is_wanted(at) {
                    return Some(at).filter(|_| at < end);
                }
                hits &= hits - 1;
            }
        }
        None
    })
}

/// The next byte that may end a game's moves or hide their end; or, if that comes after a `{` with
/// no `}` since, the `{`. The `[%` of clock times and the dashes of scores and castling are too
/// common to stop at.
#[inline]
pub(super) fn find_boundary(moves: &[u8]) -> Option<usize> {
    if moves.starts_with(b"%") {
        return Some(0);
    }
    dispatch!(*WIDEST, simd => {
        let mut comment = None;
        for offset in (0..moves.len()).step_by(STRIDE) {
            let block = Block::at(simd, moves, offset);
            let (brackets, percents) = (block.are(b'['), block.are(b'%'));
            let here = brackets & !(percents >> 1)
                | block.are(b';')
                | block.are(b'*')
                | block.within(0x80, 0xff);
            let next = percents >> 1 & !brackets | block.within(b'0', b'2') & block.are(b'-') >> 1;
            let (hits, opens) = ((here | next) & OWN, block.are(b'{'));
            if let Some(last) = ((opens | block.are(b'}')) & up_to(hits)).checked_ilog2() {
                comment = (opens >> last & 1 == 1).then_some(offset + last as usize);
            }
            if hits != 0 {
                let first = hits.trailing_zeros();
                let at = offset + first as usize + usize::from(here >> first & 1 == 0);
                return comment.or(Some(at));
            }
        }
        None
    })
}
