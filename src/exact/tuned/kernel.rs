//! Expanding a batch of nodes, in passes over all their children at once.
//!
//! 1. List the moves that the board and the automaton allow.
//! 2. Slide each child's tile in its group of every view, and ask for those groups' bits.
//! 3. Read the bits, and keep the children that are within the bound.
//! 4. Make them.
//!
//! Time goes by the count of instructions as much as by the misses, so no pass has a branch that depends on a node,
//! and no index is checked.
#![allow(unsafe_code)]

use std::ops::RangeInclusive;

use super::views::{MOST_VIEWS, Role};
use super::{Node, Tuned};
use crate::exact::Entry;
use crate::platform::prefetch;
use crate::tables::zero_aware::{AnyPlaces, LANES, MOST_PROBES, Places, Probes};

/// So many have no more children than one byte can number.
pub(super) const MOST_PARENTS: usize = 63;
const MOST_CHILDREN: usize = 256;
const _: () = assert!(MOST_CHILDREN * MOST_VIEWS <= MOST_PROBES);

/// For each set of moves, those moves in 16 bits each, and their count.
const MOVES_OF: ([u64; 256], [u8; 256]) = {
    let (mut lists, mut counts, mut at) = ([0; 256], [0; 256], 0);
    while at < 64 {
        let (set, way) = (at / 4, 3 - at % 4);
        if set >> way & 1 == 1 {
            (lists[set], counts[set]) = (lists[set] << 16 | way as u64, counts[set] + 1);
        }
        at += 1;
    }
    (lists, counts)
};

/// What the passes over one batch tell each other. Most arrays have an item for each child, in the order of the probes.
pub(crate) struct Batch {
    probes: Probes,
    /// The offset in bytes of its parent among the parents, plus its move.
    listed: [[u8; 2]; MOST_CHILDREN + 4],
    /// The tile that slides, and the cell that it leaves.
    moved: [[u8; 2]; MOST_CHILDREN],
    /// The numbers of the children that are within the bound.
    kept: [u8; MOST_CHILDREN],
}

impl Default for Batch {
    fn default() -> Self {
        Self { probes: Probes::default(), listed: [[0; 2]; _], moved: [[0; 2]; _], kept: [0; _] }
    }
}

/// The parents of a batch.
#[derive(Clone, Copy)]
struct Parents<'a, Node>(&'a [Entry<Node>]);

impl<'a, Node> Parents<'a, Node> {
    const STRIDE: u64 = {
        assert!(size_of::<Entry<Node>>().is_multiple_of(4) && size_of::<Entry<Node>>() * MOST_PARENTS < 1 << 16);
        size_of::<Entry<Node>>() as u64
    };

    /// The parent and the move of a child.
    ///
    /// # Safety
    /// The child must have been listed for these parents.
    #[inline(always)]
    unsafe fn of(&self, child: [u8; 2]) -> (&'a Entry<Node>, usize) {
        let child = usize::from(u16::from_le_bytes(child));
        // SAFETY: all but the low two bits are the offset of one of the parents.
        (unsafe { &*self.0.as_ptr().byte_add(child & !3) }, child & 3)
    }
}

/// An index that an invariant keeps in range, which the tests' builds check.
///
/// # Safety
/// It must be below `N`.
#[inline(always)]
unsafe fn below<const N: usize>(index: u8) -> usize {
    // SAFETY: the caller says so.
    unsafe { std::hint::assert_unchecked(usize::from(index) < N) };
    index.into()
}

// The unsafe blocks below rest on the invariant of a `Node`, and on the board having at most `CELLS` cells. A root is
// made so, and each slide is made in the tiles and in the groups alike.
impl<const CELLS: usize, const VIEWS: usize, const GROUPS: usize> Tuned<CELLS, VIEWS, GROUPS> {
    /// Expands up to [`MOST_PARENTS`] nodes of this space, and keeps the children whose totals are in this range.
    #[inline(always)]
    pub(super) fn expand_batch(
        &self,
        parents: &[Entry<Node<CELLS, VIEWS, GROUPS>>],
        totals: RangeInclusive<u32>,
        batch: &mut Batch,
        children: &mut Vec<Entry<Node<CELLS, VIEWS, GROUPS>>>,
    ) -> u64 {
        let parents = Parents(&parents[..parents.len().min(MOST_PARENTS)]);
        let count = self.list(parents, batch);
        match self.views.kit.directory.places() {
            AnyPlaces::Small(places) => self.ask(parents, count, places, batch),
            AnyPlaces::Large(_) if CELLS <= 16 => unreachable!("the board is small"),
            AnyPlaces::Large(places) => self.ask(parents, count, places, batch),
        }
        let kept = Self::sift(parents, count, totals, batch);
        self.make(parents, kept, batch, children);
        count.into()
    }

    #[inline(always)]
    fn list(&self, parents: Parents<Node<CELLS, VIEWS, GROUPS>>, batch: &mut Batch) -> u8 {
        let (moves, pruning, mut count, mut offsets) = (&self.views.kit.moves, self.pruning(), 0u8, 0);
        let (allowed, transitions) = (pruning.allowed(), pruning.transitions());
        for Entry { node, .. } in parents.0 {
            prefetch(transitions, node.state.into());
            // SAFETY: the blank is on the board.
            let set = usize::from(allowed[usize::from(node.state)] & moves[unsafe { below::<CELLS>(node.blank) }]);
            let children = (MOVES_OF.0[set] + offsets).to_le_bytes();
            batch.listed[count.into()..][..4].as_flattened_mut().copy_from_slice(&children);
            count += MOVES_OF.1[set];
            offsets += Parents::<Node<CELLS, VIEWS, GROUPS>>::STRIDE * 0x0001_0001_0001_0001;
        }
        count
    }

    /// Sets up the probes and asks for them by turns, a chunk at a time, so that memory is at work all the while. The
    /// tables are asked a chunk behind the directory.
    #[inline(always)]
    fn ask(&self, parents: Parents<Node<CELLS, VIEWS, GROUPS>>, count: u8, places: impl Places, batch: &mut Batch) {
        let (sources, roles, probes) = (&self.views.kit.sources, &self.views.roles, usize::from(count) * VIEWS);
        for first in (0..probes + LANES).step_by(LANES) {
            // SAFETY: the children were listed, and a slide onto the blank's cell leaves a true placement.
            unsafe {
                if first < probes {
                    for at in first.div_ceil(VIEWS)..usize::from(count).min((first + LANES).div_ceil(VIEWS)) {
                        Self::aim(parents, at, sources, roles, batch);
                    }
                    batch.probes.prepare(first, probes, places, self.kernel);
                }
                (first.saturating_sub(LANES)..first.min(probes)).for_each(|probe| batch.probes.ask(probe, places));
            }
        }
    }

    /// Sets up a child's probes.
    ///
    /// # Safety
    /// The child must have been listed for these parents.
    #[inline(always)]
    unsafe fn aim(
        parents: Parents<Node<CELLS, VIEWS, GROUPS>>,
        at: usize,
        sources: &[[u8; 4]; 32],
        roles: &[Role; 32],
        batch: &mut Batch,
    ) {
        // SAFETY: the child was listed, and so its move has a tile.
        let (node, way, from, tile) = unsafe {
            let (Entry { node, .. }, way) = parents.of(batch.listed[at]);
            let from = below::<CELLS>(sources[below::<CELLS>(node.blank)][way]);
            (node, way, from, below::<CELLS>(node.tiles[from]))
        };
        let (role, probes) = (&roles[tile], &mut batch.probes);
        batch.moved[at] = [tile as u8, from as u8];
        // Whole arrays are the quickest to copy. The next child writes over what is too much.
        let copied = VIEWS.next_power_of_two();
        probes.addresses[at * VIEWS..][..copied].copy_from_slice(&role.tables[..copied]);
        probes.tags[at * VIEWS..][..copied].copy_from_slice(&role.tags[from][..copied]);
        for view in 0..VIEWS {
            probes.placements[at * VIEWS + view] = node.groups[Self::group(role, view)].slid(role.strides[way][view]);
        }
    }

    #[inline(always)]
    fn group(role: &Role, view: usize) -> usize {
        // SAFETY: `Tuned::new` takes only views whose groups fit a node.
        unsafe { below::<GROUPS>(role.groups[view]) }
    }

    /// Lists the children to be kept, and counts them.
    #[inline(always)]
    fn sift(
        parents: Parents<Node<CELLS, VIEWS, GROUPS>>,
        count: u8,
        totals: RangeInclusive<u32>,
        batch: &mut Batch,
    ) -> u8 {
        let (least, span, mut kept) = (*totals.start(), totals.end() - totals.start(), 0u8);
        for number in 0..count {
            let at = usize::from(number);
            // SAFETY: the child was listed.
            let (parent, _) = unsafe { parents.of(batch.listed[at]) };
            let mut total = 0;
            for view in 0..VIEWS {
                // SAFETY: the probe was asked for.
                let rose = unsafe { batch.probes.hear(at * VIEWS + view) };
                total = total.max(u32::from(parent.node.totals[view]) + 2 * rose);
            }
            batch.kept[usize::from(kept)] = number;
            kept += u8::from(total.wrapping_sub(least) <= span);
        }
        kept
    }

    #[inline(always)]
    fn make(
        &self,
        parents: Parents<Node<CELLS, VIEWS, GROUPS>>,
        count: u8,
        batch: &Batch,
        children: &mut Vec<Entry<Node<CELLS, VIEWS, GROUPS>>>,
    ) {
        let (kept, roles, slides) = (&batch.kept[..count.into()], &self.views.roles, self.slides);
        let (allowed, transitions) = (self.pruning().allowed(), self.pruning().transitions());
        children.reserve(kept.len());
        for (slot, &at) in children.spare_capacity_mut().iter_mut().zip(kept) {
            let (at, [tile, from]) = (usize::from(at), batch.moved[usize::from(at)]);
            // SAFETY: the child was listed, and its tile and the blank are on the board.
            let (parent, way, role, blank) = unsafe {
                let (parent, way) = parents.of(batch.listed[at]);
                (parent, way, &roles[below::<CELLS>(tile)], below::<CELLS>(parent.node.blank))
            };
            // SAFETY: this fills the slot. It is a copy of bytes, since a typed one is made field by field.
            let entry = unsafe {
                slot.as_mut_ptr().copy_from_nonoverlapping(parent, 1);
                slot.assume_init_mut()
            };
            // Only the parent is read from here on: reading back what has only just been written would stall.
            (entry.node.tiles[blank], entry.node.blank, entry.slide) = (tile, from, slides[way]);
            let state = transitions[usize::from(parent.node.state)][way];
            entry.node.state = state;
            prefetch(allowed, state.into());
            let mut total = 0;
            for view in 0..VIEWS {
                let (placement, rose) = batch.probes.answer(at * VIEWS + view);
                let own = u32::from(parent.node.totals[view]) + 2 * rose;
                (entry.node.groups[Self::group(role, view)], entry.node.totals[view]) = (placement, own as u16);
                total = total.max(own);
            }
            (entry.depth, entry.estimate) = (parent.depth + 1, total - parent.depth - 1);
        }
        // SAFETY: so many entries past the end have just been written.
        unsafe { children.set_len(children.len() + kept.len()) };
    }
}
