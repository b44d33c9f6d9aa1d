//! Reading a [`Directory`](super::Directory): the same bits as [`Index::bit`](super::Index::bit), in steps.
//!
//! A placement's [`Keys`] are pure arithmetic, which vector lanes can do. Its place then takes one read on a board of
//! up to 16 cells, and three on a larger one.
#![allow(unsafe_code)]

use super::directory::{SECOND, SECOND_HALVES, SMALL};
use super::index::{self, HALF, LOW_HALF};
use super::{Placement, Tag};
use crate::platform::prefetch;

/// What is worked out from a placement with no table.
pub(crate) struct Keys {
    /// On a small board the set of cells, and above it the domino. Otherwise the halves of the set, in 16 bits each.
    pub set: u32,
    /// The word of the table at which the order's row begins.
    pub row: u32,
}

/// A directory, borrowed for a batch of look-ups.
pub(crate) trait Places: Copy {
    const IS_SMALL: bool;

    /// The words in a row of a table, for each index.
    fn row_words(self) -> [u16; 2];

    /// The number of a set's item in the directory, which it starts to fetch.
    ///
    /// # Safety
    /// The set must be from the [`keys`](Self::keys) of a placement of one of the indexes, with its tag.
    unsafe fn ask(self, set: u32) -> u32;

    /// # Safety
    /// The number must be from [`ask`](Self::ask).
    unsafe fn place(self, number: u32, tag: Tag) -> u32;

    #[inline(always)]
    fn keys(self, placement: Placement, Tag(tag): Tag) -> Keys {
        let (cells, section) = (placement.set(), u32::from(tag / SECOND));
        let set = if Self::IS_SMALL {
            cells | u32::from(tag % SECOND) << SMALL
        } else {
            cells & LOW_HALF as u32 | ((cells >> HALF) + section * SECOND_HALVES) << 16
        };
        Keys { set, row: placement.order() as u32 * u32::from(self.row_words()[section as usize]) }
    }
}

pub(crate) enum AnyPlaces<'a> {
    Small(Small<'a>),
    Large(Large<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct Small<'a> {
    pub(super) places: &'a [u16],
    pub(super) row_words: [u16; 2],
}

impl Places for Small<'_> {
    const IS_SMALL: bool = true;

    #[inline(always)]
    fn row_words(self) -> [u16; 2] {
        self.row_words
    }

    #[inline(always)]
    unsafe fn ask(self, set: u32) -> u32 {
        prefetch(self.places, set as usize);
        set
    }

    #[inline(always)]
    unsafe fn place(self, number: u32, _: Tag) -> u32 {
        // SAFETY: the set is of up to 16 cells, and the domino is one of 8.
        u32::from(unsafe { *self.places.get_unchecked(number as usize) })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Large<'a> {
    pub(super) low: &'a [u16; 1 << HALF],
    pub(super) high: &'a [u32; 2 * SECOND_HALVES as usize],
    pub(super) sets: &'a [u64],
    pub(super) row_words: [u16; 2],
}

impl Places for Large<'_> {
    const IS_SMALL: bool = false;

    #[inline(always)]
    fn row_words(self) -> [u16; 2] {
        self.row_words
    }

    #[inline(always)]
    unsafe fn ask(self, halves: u32) -> u32 {
        let (low, high) = (usize::from(halves as u16), halves as usize >> 16);
        // SAFETY: the halves are of 12 cells, and of 13 with a bit for the index.
        let rank = unsafe { u32::from(*self.low.get_unchecked(low)) + self.high.get_unchecked(high) };
        prefetch(self.sets, rank as usize);
        rank
    }

    #[inline(always)]
    unsafe fn place(self, rank: u32, Tag(tag): Tag) -> u32 {
        // SAFETY: each set of either index has an entry.
        index::place(unsafe { *self.sets.get_unchecked(rank as usize) }, tag.into())
    }
}
