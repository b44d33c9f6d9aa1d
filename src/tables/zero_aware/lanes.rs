//! The look-ups of a vector's worth of placements that are given as planes.
//!
//! The steps are those of [`Probes`](super::Probes). Each is taken only for the lanes of a mask, since the others may
//! hold anything, or may have been cut off meanwhile.
#![allow(unsafe_code)]

use bytemuck::Zeroable;

use super::{Address, MOST_TILES, Places, Tag, planes};
use crate::platform::simd::{MOST_LANES, Simd, lanes_of};

#[repr(C)]
pub(crate) struct Lanes<S: Simd> {
    /// The two parts of the keys. A set then gives way to its number in the directory.
    keys: [[S::Vector; 4]; 2],
    tags: S::Vector,
    /// Which of the tables each lane is looked up in.
    pub tables: S::Vector,
    addresses: [Address; MOST_LANES],
    /// In its low six bits, which bit of its word is the lane's.
    bits: [u8; MOST_LANES],
}

impl<S: Simd> Default for Lanes<S> {
    fn default() -> Self {
        let zero = S::Vector::zeroed();
        Self { keys: [[zero; _]; _], tags: zero, tables: zero, addresses: [Address::default(); _], bits: [0; _] }
    }
}

/// The lanes of a mask that a vector has.
#[inline(always)]
fn within<S: Simd>(mask: u64) -> impl Iterator<Item = usize> {
    lanes_of(mask & u64::MAX >> (MOST_LANES - S::LANES)).inspect(
        #[inline(always)]
        // SAFETY: the higher bits have been cleared.
        |&lane| unsafe { std::hint::assert_unchecked(lane < S::LANES) },
    )
}

impl<S: Simd> Lanes<S> {
    /// Works out the keys, and starts to fetch what the directory has on them.
    ///
    /// # Safety
    /// Each lane of the mask must be as [`Probes::prepare`](super::Probes::prepare) asks of a probe.
    #[inline(always)]
    pub unsafe fn prepare<P: Places>(
        &mut self,
        simd: S,
        cells: &[S::Vector; MOST_TILES],
        tags: S::Vector,
        places: P,
        mask: u64,
    ) {
        (self.keys, self.tags) = (planes::keys::<S, P>(simd, places.row_words(), cells, tags), tags);
        let sets: &mut [u32] = bytemuck::cast_slice_mut(&mut self.keys[0]);
        for lane in within::<S>(mask) {
            // SAFETY: it is the key of such a probe.
            sets[lane] = unsafe { places.ask(sets[lane]) };
        }
    }

    /// Finds the words that have the lanes' bits, and starts to fetch them.
    ///
    /// # Safety
    /// The lanes must have been [prepared](Self::prepare) with these places, and be for one of these tables.
    #[inline(always)]
    pub unsafe fn ask(&mut self, tables: &[Address], places: impl Places, mask: u64) {
        let (sets, rows): (&[u32], &[u32]) = (bytemuck::cast_slice(&self.keys[0]), bytemuck::cast_slice(&self.keys[1]));
        let (tags, numbers) = (bytemuck::bytes_of(&self.tags), bytemuck::bytes_of(&self.tables));
        for lane in within::<S>(mask) {
            // SAFETY: `prepare` has put the number of the set there, and the caller answers for the table's.
            let (place, table) = unsafe {
                (places.place(sets[lane], Tag(tags[lane])), tables.get_unchecked(usize::from(numbers[lane])))
            };
            (self.addresses[lane], self.bits[lane]) = (table.fetch(rows[lane], place), place as u8);
        }
    }

    /// The lanes of the mask whose bits are set. For the other lanes it says anything.
    ///
    /// # Safety
    /// They must have been [asked](Self::ask) for, as [`Probes::hear`](super::Probes::hear) says.
    #[inline(always)]
    pub unsafe fn read(&self, simd: S, mask: u64) -> S::Mask {
        let mut bytes = simd.splat(0);
        for lane in within::<S>(mask) {
            // SAFETY: the caller says so.
            bytemuck::bytes_of_mut(&mut bytes)[lane] =
                (unsafe { self.addresses[lane].read(self.bits[lane]) } >> 56) as u8;
        }
        simd.greater(simd.splat(0), bytes)
    }
}
