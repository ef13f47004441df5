//! A list of one to four small whole numbers, held in the value itself.

use super::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct Few([i32; 4]);

impl Few {
    /// Fills the places that are not used.
    const VACANT: i32 = i32::MIN;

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
        Some(Few([next()?, next()?, next()?, next()?]))
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<i64> {
        self.0.get(index).filter(|&&n| n != Few::VACANT).map(|&n| n.into())
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.0.iter().filter(|&&n| n != Few::VACANT).count()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = i64> {
        (0..4).map_while(move |at| self.get(at))
    }

    /// False if there is no room for it.
    #[inline(always)]
    pub fn push(&mut self, n: i64) -> bool {
        let place = self.count();
        self.0.get_mut(place).zip(Few::narrow(n)).map(|(vacant, n)| *vacant = n).is_some()
    }

    #[inline(always)]
    fn narrow(n: i64) -> Option<i32> {
        i32::try_from(n).ok().filter(|&n| n != Few::VACANT)
    }
}
