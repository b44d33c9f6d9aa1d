//! The tuned space: the ordinary puzzle in the single-tile metric, on zero-aware tables.
//!
//! A **view** is one split of the tiles into groups, and the estimate is the greatest of the views' sums. A node
//! carries each group's placement and each view's sum, so a move costs one look-up for each view.
//!
//! Everything here is in the standard frame, where tiles are named by their homes and the goal's blank is on the
//! earliest cell that turning and mirroring can bring it to.

mod kernel;
mod kit;
mod pruning;
mod survey;
#[cfg(test)]
mod tests;
mod views;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub(crate) use kit::Kit;
use pruning::Pruning;
pub(crate) use survey::survey;
pub(crate) use views::Views;

use super::{Entry, Slide, Space};
use crate::platform::Kernel;
use crate::puzzle::{Arrangement, Move, Symmetry};
use crate::tables::automaton;
use crate::tables::zero_aware::Placement;

/// Two views of two groups on up to 16 cells, which makes the smallest nodes.
pub(crate) type Narrow = Tuned<16, 2, 4>;
/// Two views of any split.
pub(crate) type Wide = Tuned<32, 2, 10>;
/// Four views of two groups on up to 16 cells, chosen for the board from a pool.
pub(crate) type NarrowPooled = Tuned<16, 4, 8>;
/// Three views of up to four groups, chosen from a pool. A fourth would save less than it costs.
pub(crate) type Pooled = Tuned<32, 3, 12>;

/// How many views a long search on this kit does best with.
pub(crate) fn views_wanted(kit: &Kit) -> usize {
    NarrowPooled::views_of(kit).or(Pooled::views_of(kit)).unwrap_or(2)
}

/// A board in the standard frame.
#[derive(Clone)]
pub(crate) struct Root {
    /// As the user sees it.
    numbering: Arrangement,
    symmetry: Symmetry,
    pub standard: Arrangement,
}

impl Root {
    pub fn new(numbering: Arrangement) -> Self {
        let symmetry = Symmetry::standardising(numbering.size, numbering.blank_home());
        Self { standard: numbering.transformed(symmetry), numbering, symmetry }
    }
}

/// Invariant: its tiles and its blank are those of a board of the size in hand, and its groups agree with them.
#[derive(Clone, Copy)]
pub(crate) struct Node<const CELLS: usize, const VIEWS: usize, const GROUPS: usize> {
    groups: [Placement; GROUPS],
    /// For each view, its sum and the depth together. A move leaves that as it is, or adds 2.
    totals: [u16; VIEWS],
    /// The state of the automaton that prunes duplicates.
    state: u16,
    blank: u8,
    /// The tile on each cell but the blank's.
    tiles: [u8; CELLS],
}

/// The space for up to so many cells, views, and groups in all views together.
pub(crate) struct Tuned<const CELLS: usize, const VIEWS: usize, const GROUPS: usize> {
    root: Root,
    views: Arc<Views>,
    start: Entry<Node<CELLS, VIEWS, GROUPS>>,
    /// Whether duplicates are pruned, or only moves that take the last one back.
    prunes: bool,
    /// What each move of the standard frame is to the user.
    slides: [Slide; 4],
    kernel: Kernel,
}

impl<const CELLS: usize, const VIEWS: usize, const GROUPS: usize> Tuned<CELLS, VIEWS, GROUPS> {
    /// Whether the nodes have room for these views.
    pub fn holds(views: &Views) -> bool {
        Self::suits(&views.kit) && views.count == VIEWS
    }

    /// The number of views, if the kit can fill them.
    fn views_of(kit: &Kit) -> Option<usize> {
        (Self::suits(kit) && kit.split_count() >= VIEWS).then_some(VIEWS)
    }

    /// Whether the nodes have room for the splits of this kit.
    fn suits(kit: &Kit) -> bool {
        kit.size.cells() <= CELLS && VIEWS * kit.groups_in_a_split() <= GROUPS
    }

    pub fn new(root: Root, views: Arc<Views>, prunes: bool, kernel: Kernel) -> Self {
        assert!(Self::holds(&views));
        let slides = Move::ALL.map(|slide| Slide { way: root.symmetry.inverse().slide(slide), tiles: 1 });
        let start = Self::entry(&views, kernel, &root.standard, 0, None);
        Self { root, views, start, prunes, slides, kernel }
    }

    fn entry(
        views: &Views,
        kernel: Kernel,
        position: &Arrangement,
        depth: u32,
        last: Option<Move>,
    ) -> Entry<Node<CELLS, VIEWS, GROUPS>> {
        let tiles = std::array::from_fn(|cell| position.homes.get(cell).map_or(0, |&home| home as u8));
        let (state, blank) = (automaton::start(last), position.blank as u8);
        let (mut groups, mut sums) = ([Placement::default(); GROUPS], [0; VIEWS]);
        for (number, (placement, value)) in views.kit.assess(&views.groups, position, kernel).into_iter().enumerate() {
            groups[number] = placement;
            sums[number / views.kit.groups_in_a_split()] += value;
        }
        // No bound that can be searched comes near this limit.
        let totals = sums.map(|sum| (depth + sum).min(1 << 15) as u16);
        Entry::root(Node { groups, totals, state, blank, tiles }, depth, sums.into_iter().fold(0, u32::max))
    }

    fn expand_within(
        &self,
        parents: &[Entry<Node<CELLS, VIEWS, GROUPS>>],
        totals: RangeInclusive<u32>,
        batch: &mut kernel::Batch,
        children: &mut Vec<Entry<Node<CELLS, VIEWS, GROUPS>>>,
    ) -> u64 {
        let expand = |parents| {
            self.kernel.run(
                #[inline(always)]
                || self.expand_batch(parents, totals.clone(), batch, children),
            )
        };
        parents.chunks(kernel::MOST_PARENTS).map(expand).sum()
    }

    #[inline(always)]
    fn pruning(&self) -> &Pruning {
        if self.prunes { &self.views.kit.pruning } else { &pruning::UNDOING }
    }
}

impl<const CELLS: usize, const VIEWS: usize, const GROUPS: usize> Space for Tuned<CELLS, VIEWS, GROUPS> {
    type Node = Node<CELLS, VIEWS, GROUPS>;
    type Scratch = Box<kernel::Batch>;

    const BATCH: usize = 40;

    fn estimate(&self) -> u32 {
        self.start.estimate
    }

    fn start(&self, moves: &[Move], _: u32) -> Vec<Entry<Self::Node>> {
        let (mut position, mut last) = (self.root.standard.clone(), None);
        for slide in moves.iter().map(|&slide| self.root.symmetry.slide(slide)) {
            position.slide(slide);
            last = Some(slide);
        }
        vec![last.map_or(self.start, |_| Self::entry(&self.views, self.kernel, &position, moves.len() as u32, last))]
    }

    fn expand(
        &self,
        parents: &[Entry<Self::Node>],
        bound: u32,
        scratch: &mut Self::Scratch,
        children: &mut Vec<Entry<Self::Node>>,
    ) -> u64 {
        self.expand_within(parents, 0..=bound, scratch, children)
    }

    fn sprout(
        &self,
        seeds: &[Entry<Self::Node>],
        bound: u32,
        scratch: &mut Self::Scratch,
        children: &mut Vec<Entry<Self::Node>>,
    ) -> u64 {
        self.expand_within(seeds, bound..=bound, scratch, children)
    }

    /// A sum of 0 has every tile at home.
    fn is_goal(&self, _: &Self::Node) -> bool {
        true
    }

    fn keeps_parity(&self) -> bool {
        true
    }

    fn node_cost(&self) -> u64 {
        10 * VIEWS as u64
    }

    fn numbering(&self) -> Option<&Arrangement> {
        Some(&self.root.numbering)
    }

    /// On smaller boards the last bound is soon over without a beam.
    fn is_worth_scouting(&self) -> bool {
        self.views.kit.size.cells() > 16
    }

    /// The sum of all views says more than their greatest.
    fn doubt(&self, entry: &Entry<Self::Node>) -> u32 {
        entry.node.totals.into_iter().map(|total| u32::from(total).saturating_sub(entry.depth)).sum()
    }

    fn fringe_limit(&self) -> usize {
        if CELLS <= 16 { 1 << 16 } else { 0 }
    }
}
