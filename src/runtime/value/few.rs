//! A list of two to four small whole numbers, held in the value itself.

use super::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct Few([i32; 4]);

impl Few {
    /// Fills the places that are not used.
    const VACANT: i32 = i32::MIN;

    #[inline(always)]
    pub fn of<'v>(mut values: impl ExactSizeIterator<Item = &'v Value>) -> Option<Few> {
        if !(2..=4).contains(&values.len()) {
            return None;
        }
        let mut next = || match values.next() {
            None => Some(Few::VACANT),
            Some(&Value::Int(n)) => i32::try_from(n).ok().filter(|&n| n != Few::VACANT),
            Some(_) => None,
        };
        Some(Few([next()?, next()?, next()?, next()?]))
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<i64> {
        self.0.get(index).filter(|&&n| n != Few::VACANT).map(|&n| n.into())
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        2 + usize::from(self.0[2] != Few::VACANT) + usize::from(self.0[3] != Few::VACANT)
    }
}
