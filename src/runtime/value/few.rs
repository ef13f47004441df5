//! A list of one to four small whole numbers, held in the value itself.

use super::Value;
use crate::base::vector::vectorized;

/// Two to a word, so that it is made in registers and written whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Few(u64, u64);

impl Few {
    /// Fills the places that are not used.
    const VACANT: i32 = i32::MIN;

    #[inline(always)]
    fn new([a, b, c, d]: [i32; 4]) -> Few {
        let pair = |low: i32, high: i32| u64::from(low as u32) | u64::from(high as u32) << 32;
        Few(pair(a, b), pair(c, d))
    }

    /// Its numbers, and then what fills the places that are not used.
    #[inline(always)]
    pub fn places(self) -> [i32; 4] {
        [self.0 as i32, (self.0 >> 32) as i32, self.1 as i32, (self.1 >> 32) as i32]
    }

    #[inline(always)]
    pub fn of<'v>(mut values: impl ExactSizeIterator<Item = &'v Value>) -> Option<Few> {
        if !(1..=4).contains(&values.len()) {
            return None;
        }
        let mut next = || match values.next() {
            None => Some(Few::VACANT),
            Some(&Value::Int(n)) => Few::narrow(n),
            Some(_) => None,
        };
        Some(Few::new([next()?, next()?, next()?, next()?]))
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<i64> {
        let n = (if index < 2 { self.0 } else { self.1 } >> (32 * (index & 1))) as i32;
        (index < 4 && n != Few::VACANT).then_some(n.into())
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.places().into_iter().filter(|&n| n != Few::VACANT).count()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = i64> {
        (0..4).map_while(move |at| self.get(at))
    }

    /// With no branch, so that many can be looked for at once.
    #[inline(always)]
    pub fn contains(self, n: i64) -> bool {
        let is_there =
            self.places().into_iter().fold(false, |any, own| any | (n == i64::from(own)));
        is_there & (n != i64::from(Few::VACANT))
    }

    /// Those of the numbers that are not among its own.
    pub fn taken_from(self, numbers: &[i64]) -> Vec<i64> {
        let mut kept = Vec::with_capacity(numbers.len());
        vectorized(
            #[inline(always)]
            || {
                for run in numbers.chunks(32) {
                    match run.iter().fold(false, |any, &n| any | self.contains(n)) {
                        true => kept.extend(run.iter().filter(|&&n| !self.contains(n))),
                        false => kept.extend_from_slice(run),
                    }
                }
            },
        );
        kept.shrink_to(2 * kept.len());
        kept
    }

    /// False if there is no room for it.
    #[inline(always)]
    pub fn push(&mut self, n: i64) -> bool {
        let (count, Some(n)) = (self.count(), Few::narrow(n)) else { return false };
        let word = if count < 2 { &mut self.0 } else { &mut self.1 };
        if count < 4 {
            *word ^= u64::from((n ^ Few::VACANT) as u32) << (32 * (count & 1));
        }
        count < 4
    }

    #[inline(always)]
    fn narrow(n: i64) -> Option<i32> {
        i32::try_from(n).ok().filter(|&n| n != Few::VACANT)
    }
}
