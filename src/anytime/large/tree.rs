//! The [paths](super::path) of a beam's nodes, which share a trunk.

use std::ops::Range;

/// The cells that a tree may have for each leaf, and besides. Solutions get longer at about half of these.
const CELLS_A_LEAF: usize = 8;
const SPARE_CELLS: usize = 100;

/// The leaves of a tree in depth-first order. Each has only the end of its path, from where it leaves the one before.
#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    /// The depth of the first cell of each leaf's end. The first leaf's is the length of the trunk.
    pub forks: Vec<u32>,
    pub ends: Vec<u16>,
}

impl Tree {
    /// The cells of `ends` that count. Those before them have become part of the trunk.
    pub fn cells(&self, depth: usize) -> usize {
        self.forks.iter().map(|&fork| depth - fork as usize).sum()
    }

    /// Whether walking the tree costs much more than expanding its leaves.
    pub fn sprawls(&self) -> bool {
        self.ends.len() > CELLS_A_LEAF * self.forks.len() + SPARE_CELLS
    }

    /// The leaves that leave the trunk by the same move as this one.
    pub fn bough(&self, leaf: usize) -> Range<usize> {
        let begins_bough = |&leaf: &usize| self.forks[leaf] == self.forks[0];
        let end = (leaf + 1..self.forks.len()).find(begins_bough).unwrap_or(self.forks.len());
        (0..=leaf).rfind(begins_bough).unwrap_or(0)..end
    }
}
