//! Many look-ups at once, an array for each field.
//!
//! A read that waits for the last one takes ten times as long as one of many in flight. So one pass works out every
//! address and asks for it, and only a later pass reads. That goes for the directory as much as for the tables.
#![allow(unsafe_code)]

use super::directory::{Keys, Places};
use super::{Directory, Pattern, Placement, Tag, index};
use crate::platform::{Kernel, prefetch, prefetch_at};

/// The look-ups whose keys are worked out together.
pub(crate) const LANES: usize = 32;
pub(crate) const MOST_PROBES: usize = 1024;

/// A word of a table. It does not keep the table alive.
#[derive(Clone, Copy)]
pub(crate) struct Address(*const u64);

// SAFETY: tables are never written once they are patterns, and only `hear` reads through an address.
unsafe impl Send for Address {}
// SAFETY: as for `Send`.
unsafe impl Sync for Address {}

impl Address {
    /// The first word of a pattern's table.
    pub fn of(pattern: &Pattern) -> Self {
        Self(pattern.words().as_ptr())
    }
}

impl Default for Address {
    fn default() -> Self {
        Self(std::ptr::null())
    }
}

/// Arrays are longer than they need be, so that their beginnings do not compete for one set of the cache.
type Column<T> = [T; MOST_PROBES + 2 * LANES];

#[repr(C, align(64))]
pub(crate) struct Probes {
    /// For the caller to fill in: each group just after its slide, its tag, and the beginning of its table.
    pub placements: Column<Placement>,
    pub addresses: Column<Address>,
    pub tags: Column<Tag>,
    /// 1 where the value rose, else 0.
    rises: Column<u8>,
    /// In its low six bits, which bit of its word is the probe's.
    bits: Column<u8>,
    /// The two parts of the keys, for this chunk and the one before. A set gives way to its number in the directory.
    keys: [[[u32; LANES]; 2]; 2],
}

impl Default for Probes {
    fn default() -> Self {
        Self {
            placements: [Placement::default(); _],
            addresses: [Address::default(); _],
            tags: [Tag::default(); _],
            rises: [0; _],
            bits: [0; _],
            keys: [[[0; _]; 2]; 2],
        }
    }
}

impl Probes {
    /// Takes a chunk of [`LANES`] probes, out of `count` in all, a step towards their bits. After the last chunk, each
    /// address is that of the word with the probe's bit, and that word is on its way.
    ///
    /// # Safety
    /// It must be called for each chunk in turn. Each probe must have the address of a pattern that is alive and whose
    /// index is in the directory, as many distinct cells of the board as that pattern has tiles, and the directory's
    /// tag for one of the other cells.
    #[inline(always)]
    pub unsafe fn ask(&mut self, chunk: usize, count: usize, directory: &Directory, kernel: Kernel) {
        assert!(chunk * LANES < count && count <= MOST_PROBES);
        match &directory.places {
            Places::Small(places) => {
                let places = places.as_slice_of::<u16>();
                let number = |set: u32| {
                    prefetch(places, set as usize);
                    set
                };
                // SAFETY: the set is of up to 16 cells, and the tag's domino is one of 8.
                let place = |set: u32, _| u32::from(unsafe { *places.get_unchecked(set as usize) });
                self.advance::<true>(chunk, count, directory, kernel, number, place);
            }
            Places::Large { low, high, sets } => {
                let (low, high, sets) = (&**low, &**high, sets.as_slice_of::<u64>());
                let number = |halves: u32| {
                    let (first, second) = (usize::from(halves as u16), halves as usize >> 16);
                    // SAFETY: the halves are of 12 cells, and of 13 with a bit for the index.
                    let rank = unsafe { u32::from(*low.get_unchecked(first)) + high.get_unchecked(second) };
                    prefetch(sets, rank as usize);
                    rank
                };
                // SAFETY: each set of either index has an entry.
                let place =
                    |rank: u32, Tag(tag)| index::place(unsafe { *sets.get_unchecked(rank as usize) }, tag.into());
                self.advance::<false>(chunk, count, directory, kernel, number, place);
            }
        }
    }

    /// Asks the directory about this chunk, and the tables about the one before.
    #[inline(always)]
    fn advance<const IS_SMALL: bool>(
        &mut self,
        chunk: usize,
        count: usize,
        directory: &Directory,
        kernel: Kernel,
        number: impl Fn(u32) -> u32,
        place: impl Fn(u32, Tag) -> u32,
    ) {
        let (left, [sets, rows]) = (count - chunk * LANES, &mut self.keys[chunk % 2]);
        let (placements, tags) = (&self.placements.as_chunks().0[chunk], &self.tags.as_chunks().0[chunk]);
        keys::<IS_SMALL>(directory, kernel, left.min(LANES), (placements, tags), (sets, rows));
        sets.iter_mut().take(left).for_each(|set| *set = number(*set));
        if chunk > 0 {
            self.locate(chunk - 1, LANES, &place);
        }
        if left <= LANES {
            self.locate(chunk, left, &place);
        }
    }

    #[inline(always)]
    fn locate(&mut self, chunk: usize, used: usize, place: &impl Fn(u32, Tag) -> u32) {
        let ([sets, rows], tags) = (&self.keys[chunk % 2], &self.tags.as_chunks::<LANES>().0[chunk]);
        let addresses = &mut self.addresses.as_chunks_mut::<LANES>().0[chunk];
        let bits = &mut self.bits.as_chunks_mut::<LANES>().0[chunk];
        for lane in 0..used.min(LANES) {
            let place = place(sets[lane], tags[lane]);
            let address = addresses[lane].0.wrapping_add(rows[lane].wrapping_add(place / 64) as usize);
            prefetch_at(address);
            (addresses[lane], bits[lane]) = (Address(address), place as u8);
        }
    }

    /// Reads a probe's bit: 1 if its value rose, else 0.
    ///
    /// # Safety
    /// It must have been [asked](Self::ask) for since it was set up, and its pattern must still be alive.
    #[inline(always)]
    pub unsafe fn hear(&mut self, probe: usize) -> u32 {
        // SAFETY: the table has a row for every order, and in it a bit for every place.
        let word = unsafe { *self.addresses[probe].0 };
        let rose = self.placements[probe].rose(word.wrapping_shl(self.bits[probe].into()));
        self.rises[probe] = rose;
        rose.into()
    }

    /// For a probe that has been heard: its placement with the true value, and 1 if that rose, else 0.
    #[inline(always)]
    pub fn answer(&self, probe: usize) -> (Placement, u32) {
        (self.placements[probe].corrected(self.rises[probe]), self.rises[probe].into())
    }
}

/// Works out the keys of at least the first `used` lanes.
#[inline(always)]
pub(super) fn keys<const IS_SMALL: bool>(
    directory: &Directory,
    kernel: Kernel,
    used: usize,
    (placements, tags): (&[Placement; LANES], &[Tag; LANES]),
    (sets, rows): (&mut [u32; LANES], &mut [u32; LANES]),
) {
    #[cfg(target_arch = "x86_64")]
    if kernel.has_avx2() {
        // SAFETY: the processor has AVX2.
        return unsafe { super::avx2::keys::<IS_SMALL>(directory, placements, tags, sets, rows) };
    }
    let _ = kernel;
    for lane in 0..used.min(LANES) {
        Keys { set: sets[lane], row: rows[lane] } = directory.keys(placements[lane], tags[lane]);
    }
}
