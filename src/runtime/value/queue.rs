//! A vector that can also lose and gain items at its front. Unlike a ring, it is always one slice.

use std::ops::{Deref, DerefMut, Range};

#[derive(Clone, Debug, Default)]
pub struct Queue<T> {
    /// The items, after `front` cells that hold the default.
    cells: Vec<T>,
    front: usize,
}

impl<T> From<Vec<T>> for Queue<T> {
    #[inline(always)]
    fn from(cells: Vec<T>) -> Queue<T> {
        Queue { cells, front: 0 }
    }
}

impl<T> Deref for Queue<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.cells[self.front..]
    }
}

impl<T> DerefMut for Queue<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.cells[self.front..]
    }
}

impl<T: Default> Queue<T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.cells.len() - self.front
    }

    /// Whether it has ever been given any.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.cells.capacity() > 0
    }

    /// To add to, or to take from as far as there are items.
    #[inline(always)]
    pub fn back(&mut self) -> &mut Vec<T> {
        &mut self.cells
    }

    /// Drops all but these.
    #[inline]
    pub fn keep(&mut self, places: Range<usize>) {
        self.cells.truncate(self.front + places.end);
        self[..places.start].fill_with(T::default);
        self.front += places.start;
        if self.front > self.len() {
            self.cells.drain(..std::mem::take(&mut self.front));
        }
    }

    /// Moves the last few items to the front.
    pub fn rotate_right(&mut self, count: usize) {
        if count > self.front {
            let more = count + self.len() / 2;
            self.cells.splice(..0, std::iter::repeat_with(T::default).take(more));
            self.front += more;
        }
        let end = self.cells.len() - count;
        let (rest, moved) = self.cells.split_at_mut(end);
        rest[self.front - count..self.front].swap_with_slice(moved);
        self.cells.truncate(end);
        self.front -= count;
    }
}
