//! The nodes that one bound expanded, kept so that the next can start from them.
//!
//! Whatever the next bound adds to the tree hangs from these nodes. Taking those with the lowest estimate first
//! finds a solution far earlier in the last bound than a search from the root does, as it does for A*. The children
//! that were cut off are not kept, since most are never needed: their parents are expanded again.

use super::Entry;

pub(super) struct Fringe<Node> {
    /// The most nodes to keep; 0 once there were more, or if none are wanted.
    limit: usize,
    kept: Vec<Entry<Node>>,
    /// Their estimates, apart so that sorting need not go through the nodes.
    estimates: Vec<u8>,
    /// The last bound's nodes, and the numbers of those still to be expanded again, the most promising last.
    seeds: Vec<Entry<Node>>,
    waiting: Vec<u32>,
}

impl<Node> Default for Fringe<Node> {
    fn default() -> Self {
        Self { limit: 0, kept: Vec::new(), estimates: Vec::new(), seeds: Vec::new(), waiting: Vec::new() }
    }
}

impl<Node: Clone> Fringe<Node> {
    pub fn reset(&mut self, limit: usize) {
        *self = Self { limit, ..Self::default() };
    }

    /// Whether it has every node that this bound has expanded.
    pub fn is_kept(&self) -> bool {
        self.limit > 0
    }

    /// Whether it holds no node, and will take none.
    pub fn is_empty(&self) -> bool {
        !self.is_kept() && self.waiting.is_empty()
    }

    /// Keeps these nodes if there is room, and may take them out of the list for that.
    #[inline]
    pub fn keep(&mut self, expanded: &mut Vec<Entry<Node>>) {
        if self.kept.len() + expanded.len() <= self.limit {
            self.estimates.extend(expanded.iter().map(|entry| entry.estimate.min(u8::MAX.into()) as u8));
            self.kept.append(expanded);
        } else if self.is_kept() {
            (self.limit, self.kept, self.estimates) = (0, Vec::new(), Vec::new());
        }
    }

    /// Makes the kept nodes the seeds, by a counting sort on their estimates.
    pub fn sow(&mut self) {
        self.seeds = std::mem::take(&mut self.kept);
        self.kept.reserve(self.limit.min(8 * self.seeds.len()));
        let mut places = [0u32; 256];
        self.estimates.iter().for_each(|&estimate| places[usize::from(estimate)] += 1);
        places.iter_mut().rev().fold(0, |before, place| before + std::mem::replace(place, before));
        self.waiting.resize(self.seeds.len(), 0);
        for (estimate, number) in self.estimates.drain(..).zip(0..) {
            let place = &mut places[usize::from(estimate)];
            (self.waiting[*place as usize], *place) = (number, *place + 1);
        }
    }

    /// The seeds still to be expanded, the most promising last.
    pub fn seeds(&self) -> impl Iterator<Item = &Entry<Node>> {
        self.waiting.iter().map(|&number| &self.seeds[number as usize])
    }

    /// Puts up to so many of the most promising seeds in `batch`, and says whether there were any.
    pub fn take_seeds(&mut self, count: usize, batch: &mut Vec<Entry<Node>>) -> bool {
        batch.clear();
        let taken = self.waiting.drain(self.waiting.len().saturating_sub(count)..);
        batch.extend(taken.map(|number| self.seeds[number as usize].clone()));
        !batch.is_empty()
    }
}
