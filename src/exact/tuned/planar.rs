//! The AVX2 kernel, which takes 32 children at a time. The [grouped](super::grouped) one is its twin.
//!
//! A node is 32 bytes. Those of 32 parents are turned into **planes**: vectors that each hold one of those bytes for
//! all 32. Making the move, finding each view's placement, and judging the answers are then a few instructions for all
//! the children together. Only the reads of memory, and the making of the children that are kept, go one by one.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::RangeInclusive;

use super::listing::{Listing, MOST_CHILDREN, Parents, below};
use super::views::{Layer, MOST_GROUPS, MOST_VIEWS, NO_SLOT, slot_of};
use super::{Kit, Node, Tuned, Views};
use crate::exact::Entry;
use crate::platform::{Kernel, prefetch};
use crate::puzzle::Arrangement;
use crate::tables::zero_aware::avx2::{items_of, shuffled};
use crate::tables::zero_aware::{AnyPlaces, LANES, MOST_TILES, NO_CELL, Placement, Places, Probes};

const BYTES: usize = 32;
/// The bytes from this one on are written back as one word.
const TAIL: usize = BYTES - size_of::<u64>();
const CHUNKS: usize = MOST_CHILDREN / LANES;

/// A node for up to so many cells and views. Invariant: its slots have the cells of a board of the size in hand.
#[derive(Clone, Copy)]
pub(crate) struct Planar<const CELLS: usize, const VIEWS: usize> {
    /// First the cell of each tile, by its [slot](slot_of). Last, two bytes for each view: half of its sum and the
    /// depth together, and the values of its groups modulo 4, with bit 0 of each below bit 1 of each.
    bytes: [u8; BYTES],
    state: u16,
}

/// What is known of 32 children.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Chunk {
    /// Their parents' planes from [`TAIL`] on.
    tail: [__m256i; 8],
    /// For each view, the group of the tile that slides.
    groups: [__m256i; MOST_VIEWS],
    /// That tile's slot, and the cell that it leaves.
    slots: __m256i,
    from: __m256i,
}

pub(crate) struct Batch {
    listing: Listing,
    /// By chunk, view and lane.
    probes: Probes,
    chunks: [Chunk; CHUNKS],
}

impl Default for Batch {
    fn default() -> Self {
        Self { listing: Listing::default(), probes: Probes::default(), chunks: bytemuck::Zeroable::zeroed() }
    }
}

impl<const CELLS: usize, const VIEWS: usize> Node for Planar<CELLS, VIEWS> {
    type Batch = Batch;

    const VIEWS: usize = VIEWS;

    fn suits(kit: &Kit, kernel: Kernel) -> bool {
        let is_small = matches!(kit.directory.places(), AnyPlaces::Small(_));
        kernel.has_avx2() && is_small == (CELLS <= 16) && kit.groups_in_a_split() <= MOST_GROUPS
    }

    fn new(position: &Arrangement, groups: &[(Placement, u32)], totals: &[u32], state: u16) -> Self {
        const { assert!(CELLS + 2 * VIEWS <= BYTES) };
        let mut bytes = [u8::MAX; BYTES];
        bytes[0] = position.blank as u8;
        position.tiles().for_each(|(cell, home)| bytes[slot_of(home, position.blank_home())] = cell as u8);
        for (view, groups) in groups.chunks(groups.len() / VIEWS).enumerate() {
            let bits = groups.iter().enumerate().map(|(group, &(_, value))| ((value & 1) + 8 * (value & 2)) << group);
            // No board of these sizes needs 500 moves.
            bytes[Self::half(view)] = (totals[view] / 2).min(254) as u8;
            bytes[Self::half(view) + 1] = bits.sum::<u32>() as u8;
        }
        Self { bytes, state }
    }

    #[inline(always)]
    fn blank_and_state(&self) -> (u8, u16) {
        (self.bytes[0], self.state)
    }

    fn doubt(&self) -> u32 {
        (0..VIEWS).map(|view| u32::from(self.bytes[Self::half(view)])).sum()
    }

    fn expand(
        space: &Tuned<Self>,
        parents: Parents<Self>,
        totals: RangeInclusive<u32>,
        batch: &mut Batch,
        children: &mut Vec<Entry<Self>>,
    ) -> usize {
        // SAFETY: a space has only nodes that suit its kernel, and that has AVX2 and BMI.
        unsafe {
            match space.views.kit.directory.places() {
                AnyPlaces::Small(places) if CELLS <= 16 => {
                    Self::expand_by(space, parents, totals, places, batch, children)
                }
                AnyPlaces::Large(places) if CELLS > 16 => {
                    Self::expand_by(space, parents, totals, places, batch, children)
                }
                _ => unreachable!("the nodes suit the kit"),
            }
        }
    }
}

impl<const CELLS: usize, const VIEWS: usize> Planar<CELLS, VIEWS> {
    /// The place of a view's halved total. Its values follow.
    const fn half(view: usize) -> usize {
        BYTES - 2 * (VIEWS - view)
    }

    /// The tables are asked one view behind the directory, and read only when all have been asked.
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn expand_by(
        space: &Tuned<Self>,
        parents: Parents<Self>,
        totals: RangeInclusive<u32>,
        places: impl Places,
        batch: &mut Batch,
        children: &mut Vec<Entry<Self>>,
    ) -> usize {
        let (count, views) = (batch.listing.list(space, parents), &*space.views);
        let (chunks, used) = (count.div_ceil(LANES).min(CHUNKS), |chunk: usize| (count - chunk * LANES).min(LANES));
        let ask = |batch: &mut Batch, round: usize| {
            let (chunk, view) = (round / VIEWS % CHUNKS, round % VIEWS);
            let groups: &[u8; LANES] = bytemuck::cast_ref(&batch.chunks[chunk].groups[view]);
            let (layers, first) = (&views.layers[view], (chunk * VIEWS + view) * LANES);
            let groups = &groups[..used(chunk)];
            for (lane, &group) in groups.iter().enumerate() {
                // SAFETY: the probe has been prepared, and the group is one of the view's.
                unsafe { batch.probes.ask_in(layers.tables[below::<MOST_GROUPS>(group)], first + lane, places) };
            }
        };
        let mut cells = [_mm256_set1_epi8(if CELLS <= 16 { i8::MIN } else { NO_CELL as i8 }); NO_SLOT as usize + 1];
        for chunk in 0..chunks {
            Self::slide(views, parents, chunk, &mut cells, batch);
            for view in 0..VIEWS {
                let (placements, tags) = Self::place(views, view, &cells, &mut batch.chunks[chunk]);
                let round = chunk * VIEWS + view;
                // SAFETY: the lanes in use are listed children, in which a tile has slid onto the blank's cell.
                unsafe { batch.probes.prepare_planes(round * LANES, used(chunk), &placements, tags, places) };
                if round > 0 {
                    ask(batch, round - 1);
                }
            }
        }
        if chunks > 0 {
            ask(batch, chunks * VIEWS - 1);
        }
        children.reserve(count);
        (0..chunks).for_each(|chunk| Self::make(space, parents, &totals, (chunk, used(chunk)), batch, children));
        count
    }

    /// Gathers the parents of a chunk, and gives `cells` the planes of the children.
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    #[inline]
    fn slide(views: &Views, parents: Parents<Self>, number: usize, cells: &mut [__m256i; 32], batch: &mut Batch) {
        let (listed, chunk) = (batch.listing.chunk(number), &mut batch.chunks[number]);
        let (mut front, mut back) = ([_mm256_setzero_si256(); 16], [_mm256_setzero_si256(); 16]);
        for lane in 0..16 {
            // SAFETY: a listing fills its last chunk up with children of the first parent.
            let [low, high] = [lane, 16 + lane].map(|lane| unsafe { &parents.of(listed[lane]).0.node.bytes });
            let ([low_front, low_back], [high_front, high_back]) = (bytemuck::cast(*low), bytemuck::cast(*high));
            (front[lane], back[lane]) =
                (_mm256_set_m128i(high_front, low_front), _mm256_set_m128i(high_back, low_back));
        }
        let (front, back) = (shuffled::<16, 4>(front), shuffled::<16, 4>(back));
        chunk.tail.copy_from_slice(&back[TAIL - 16..]);

        let [first, second] =
            bytemuck::cast::<_, [__m256i; 2]>(*listed).map(|of| _mm256_and_si256(of, _mm256_set1_epi16(3)));
        let ways = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(first, second));
        let steps = _mm256_shuffle_epi8(_mm256_set1_epi32(i32::from_le_bytes(views.steps)), ways);
        let (blank, mut slots) = (front[0], _mm256_setzero_si256());
        let from = _mm256_add_epi8(blank, steps);
        for slot in 1..CELLS {
            let cell = if slot < 16 { front[slot] } else { back[slot - 16] };
            let slides = _mm256_cmpeq_epi8(cell, from);
            cells[slot] = _mm256_blendv_epi8(cell, blank, slides);
            slots = _mm256_or_si256(slots, _mm256_and_si256(slides, _mm256_set1_epi8(slot as i8)));
        }
        (chunk.slots, chunk.from) = (slots, from);
    }

    /// The byte of a table for each lane's cell or slot. On up to 16 cells, that is 0 for a negative one.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn look_up(table: &[u8; 32], at: __m256i) -> __m256i {
        let [low, high] = bytemuck::cast::<_, [__m128i; 2]>(*table);
        let low = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(low), at);
        if CELLS <= 16 {
            return low;
        }
        _mm256_blendv_epi8(low, _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(high), at), _mm256_slli_epi16::<3>(at))
    }

    /// For the group that moved in this view, the cell of each of its tiles in its table's frame, and the tag.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn place(views: &Views, view: usize, cells: &[__m256i; 32], chunk: &mut Chunk) -> ([__m256i; MOST_TILES], __m256i) {
        let (layer, tiles) = (&views.layers[view], if CELLS <= 16 { MOST_TILES } else { MOST_TILES - 1 });
        let groups = Self::look_up(&layer.groups, chunk.slots);
        chunk.groups[view] = groups;
        let (mut placements, mut tags) = ([_mm256_setzero_si256(); MOST_TILES], _mm256_setzero_si256());
        let Layer { slots, frames, .. } = layer;
        for group in 0..views.kit.groups_in_a_split().min(MOST_GROUPS) {
            let moved = _mm256_cmpeq_epi8(groups, _mm256_set1_epi8(group as i8));
            for (placed, &slot) in placements.iter_mut().zip(&slots[group]).take(tiles) {
                // SAFETY: `NO_SLOT` is the last slot.
                let cell = cells[unsafe { below::<32>(slot) }];
                *placed = _mm256_blendv_epi8(*placed, Self::look_up(&frames[group], cell), moved);
            }
            tags = _mm256_blendv_epi8(tags, Self::look_up(bytemuck::cast_ref(&layer.tags[group]), chunk.from), moved);
        }
        for placed in &mut placements {
            *placed = _mm256_xor_si256(*placed, _mm256_set1_epi8(NO_CELL as i8));
        }
        (placements, tags)
    }

    /// Reads the bits of a chunk, and gives its children's planes from [`TAIL`] on, and their greatest halved totals.
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    #[inline]
    fn judge(number: usize, used: usize, batch: &Batch) -> ([__m256i; 8], __m256i) {
        let (chunk, zero) = (&batch.chunks[number], _mm256_setzero_si256());
        let (mut tail, mut most, mut bytes) = (chunk.tail, zero, [[0u8; LANES]; VIEWS]);
        for (view, bytes) in bytes.iter_mut().enumerate() {
            for (lane, byte) in bytes.iter_mut().enumerate().take(used) {
                // SAFETY: it has been asked for in a table of the kit, which the space holds.
                *byte = (unsafe { batch.probes.read((number * VIEWS + view) * LANES + lane) } >> 56) as u8;
            }
        }
        for (view, bytes) in bytes.into_iter().enumerate() {
            let (at, is_set) = (Self::half(view) - TAIL, _mm256_cmpgt_epi8(zero, bytemuck::cast(bytes)));
            let bit_0 = _mm256_shuffle_epi8(_mm256_set1_epi32(i32::from_le_bytes([1, 2, 4, 8])), chunk.groups[view]);
            let (bit_1, values) = (_mm256_slli_epi16::<4>(bit_0), tail[at + 1]);
            let was_even = _mm256_cmpeq_epi8(_mm256_and_si256(values, bit_0), zero);
            let changed = _mm256_xor_si256(is_set, _mm256_cmpeq_epi8(_mm256_and_si256(values, bit_1), bit_1));
            // Bit 1 changes when an odd value rises, and when an even one falls. True is -1.
            tail[at] = _mm256_sub_epi8(tail[at], _mm256_xor_si256(changed, was_even));
            tail[at + 1] = _mm256_xor_si256(values, _mm256_or_si256(bit_0, _mm256_and_si256(changed, bit_1)));
            most = _mm256_max_epu8(most, tail[at]);
        }
        (tail, most)
    }

    /// Appends the children of a chunk whose totals are in the range. There must be room for all.
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    #[inline]
    fn make(
        space: &Tuned<Self>,
        parents: Parents<Self>,
        totals: &RangeInclusive<u32>,
        (number, used): (usize, usize),
        batch: &Batch,
        children: &mut Vec<Entry<Self>>,
    ) {
        let ((tail, most), parity) = (Self::judge(number, used, batch), space.start.estimate % 2);
        let [least, greatest] =
            [totals.start() + 1, *totals.end()].map(|total| (total.saturating_sub(parity) / 2).min(254));
        let above = _mm256_cmpeq_epi8(_mm256_max_epu8(most, _mm256_set1_epi8(least as i8)), most);
        let within = _mm256_cmpeq_epi8(_mm256_min_epu8(most, _mm256_set1_epi8(greatest as i8)), most);
        let mut kept = _bzhi_u32(_mm256_movemask_epi8(_mm256_and_si256(above, within)) as u32, used as u32);

        let (tails, most): ([u64; LANES], [u8; LANES]) = (items_of(shuffled::<8, 3>(tail)), bytemuck::cast(most));
        let (listed, chunk, slides) = (batch.listing.chunk(number), &batch.chunks[number], space.slides);
        let [slots, from]: [&[u8; LANES]; 2] = [&chunk.slots, &chunk.from].map(bytemuck::cast_ref);
        let (allowed, transitions) = (space.pruning().allowed(), space.pruning().transitions());
        let count = kept.count_ones() as usize;
        for place in &mut children.spare_capacity_mut()[..count] {
            // SAFETY: a bit is left for each place. Its child was listed, and so a tile slid in it.
            let (lane, (parent, way), slot) = unsafe {
                let lane = below::<LANES>(kept.trailing_zeros() as u8);
                (lane, parents.of(listed[lane]), below::<CELLS>(slots[lane]))
            };
            kept &= kept - 1;
            let (entry, state) = (parent.copied_to(place), transitions[usize::from(parent.node.state)][way]);
            prefetch(allowed, state.into());
            entry.node.bytes[TAIL..].copy_from_slice(&tails[lane].to_le_bytes());
            entry.node.bytes[slot] = parent.node.bytes[0];
            (entry.node.bytes[0], entry.node.state, entry.slide) = (from[lane], state, slides[way]);
            (entry.depth, entry.estimate) = (parent.depth + 1, 2 * u32::from(most[lane]) + parity - parent.depth - 1);
        }
        // SAFETY: so many entries past the end have just been written.
        unsafe { children.set_len(children.len() + count) };
    }
}
