//! Splitting a goal's tiles into groups, and choosing the tables that give the most good splits.
//!
//! A table sees the conflicts among its own tiles, and tiles whose homes touch conflict most. So groups are as
//! large and as compact as can be.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::grid::{Grid, cells_of};
use super::{Group, Indexes, Shape};
use crate::puzzle::Size;

/// How much less a split is taken to be worth for each contact that it has fewer than the best.
const WORTH_OF_A_CONTACT: f64 = 1.5;
/// How much more the usual goals, with the blank in a corner, count than others.
const WEIGHT_OF_THE_CORNER: f64 = 4.0;
/// A group with no square of four in it is loose. Where a split may have one, it lies within a rectangle of this area.
const LOOSE_AREA: usize = 9;

/// Groups that hold each tile once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    pub groups: Vec<Group>,
    contacts: u32,
}

impl Split {
    pub fn is_served_by(&self, shapes: &BTreeSet<Shape>) -> bool {
        self.groups.iter().all(|group| shapes.contains(&group.shape))
    }

    pub fn shapes(&self) -> BTreeSet<Shape> {
        self.groups.iter().map(|group| group.shape).collect()
    }
}

/// The ways to split the tiles of one size into groups of so many, with one smaller group for the rest.
pub(crate) struct Splits {
    grid: Grid,
    /// The sets that a full group can be, by their first cells.
    full: Vec<Vec<u32>>,
    tiles: usize,
}

impl Splits {
    pub fn new(size: Size, tiles: usize) -> Self {
        // Six tiles on a large board have too few compact splits, unless the blank is in a corner.
        let (grid, loosest) = (Grid::new(size), if size.cells() > 16 && tiles == 6 { LOOSE_AREA } else { 0 });
        let mut sets: Vec<u32> = cells_of(grid.all).map(|cell| 1 << cell).collect();
        for count in 2..=tiles {
            let grown = |set: u32| cells_of(grid.around(set) & !set).map(move |cell| set | 1 << cell);
            sets = sets.into_iter().flat_map(grown).collect();
            // From four cells on, a compact set has a square of four in it.
            sets.retain(|&set| count < 4 || grid.contacts(set) >= count as u32 || grid.box_area(set) <= loosest);
            sets.sort_unstable();
            sets.dedup();
        }
        let mut full = vec![Vec::new(); size.cells()];
        sets.into_iter().for_each(|set| full[set.trailing_zeros() as usize].push(set));
        Self { grid, full, tiles }
    }

    /// The splits for a goal with its blank on this cell, the most compact first. There is at least one.
    pub fn of(&self, blank: usize) -> Vec<Split> {
        let (free, mut coverings) = (self.grid.all ^ 1 << blank, Vec::new());
        self.cover(free, 0, &mut Vec::new(), &mut coverings);
        if coverings.is_empty() {
            // The blank cuts off a part that no compact group fits: take the tiles in reading order.
            let cells: Vec<_> = cells_of(free).collect();
            coverings.push(cells.chunks(self.tiles).map(|group| group.iter().map(|cell| 1 << cell).sum()).collect());
        }
        let mut groups = FxHashMap::default();
        let mut split = |sets: Vec<u32>| Split {
            contacts: sets.iter().map(|&set| self.grid.contacts(set)).sum(),
            groups: sets
                .iter()
                .map(|&set| *groups.entry(set).or_insert_with(|| Group::new(&self.grid, set, blank)))
                .collect(),
        };
        let mut splits: Vec<_> = coverings.into_iter().map(&mut split).collect();
        splits.sort_by_key(|split| std::cmp::Reverse(split.contacts));
        splits
    }

    /// Covers the first free cell in every way: with a full group, or by leaving it to the `rest`.
    fn cover(&self, free: u32, rest: u32, groups: &mut Vec<u32>, coverings: &mut Vec<Vec<u32>>) {
        let first = free & free.wrapping_neg();
        if ((free | rest).count_ones() as usize) < self.tiles {
            let rest = free | rest;
            if rest == 0 || self.grid.region(!rest, rest.trailing_zeros() as usize) == rest {
                coverings.push(groups.iter().copied().chain((rest != 0).then_some(rest)).collect());
            }
            return;
        }
        for &group in self.full[first.trailing_zeros() as usize].iter().filter(|&&group| group & !free == 0) {
            let is_loose = |&set: &u32| self.tiles > 3 && self.grid.contacts(set) < self.tiles as u32;
            if is_loose(&group) && groups.iter().any(is_loose) {
                continue;
            }
            groups.push(group);
            self.cover(free ^ group, rest, groups, coverings);
            groups.pop();
        }
        if (rest.count_ones() as usize) < (self.grid.size.cells() - 1) % self.tiles {
            self.cover(free ^ first, rest | first, groups, coverings);
        }
    }

    /// The tables of one good split for this goal. One that is its own mirror image would give only one view.
    pub fn best_shapes(&self, blank: usize) -> BTreeSet<Shape> {
        let splits = self.of(blank);
        let views = |shapes: &BTreeSet<Shape>| splits.iter().filter(|other| other.is_served_by(shapes)).count();
        let good = splits.iter().take_while(|split| split.contacts + 1 >= splits[0].contacts).take(32);
        let worth =
            |split: &&Split| (views(&split.shapes()).min(2), split.contacts, std::cmp::Reverse(split.shapes().len()));
        let ranked: Vec<_> = good.collect();
        ranked.into_iter().rev().max_by_key(worth).expect("there is a split").shapes()
    }

    /// Tables that widen the choice of splits most for goals with these blanks, up to so many bytes, and beginning
    /// with those that are there already.
    pub fn pooled_shapes(
        &self,
        indexes: &Indexes,
        blanks: &[usize],
        held: &BTreeSet<Shape>,
        bytes: u64,
    ) -> BTreeSet<Shape> {
        let pools: Vec<(usize, Vec<Split>)> = blanks.iter().map(|&blank| (blank, self.of(blank))).collect();
        let mut numbers = FxHashMap::default();
        let mut shapes = Vec::new();
        // Each split as its pool, its worth, and the numbers of the shapes that it still lacks.
        let mut wanting = Vec::new();
        for (pool, (_, splits)) in pools.iter().enumerate() {
            for split in splits {
                let mut number =
                    |shape: Shape| *numbers.entry(shape).or_insert_with(|| (shapes.len(), shapes.push(shape)).0);
                let lacking: Vec<usize> = split.shapes().difference(held).copied().map(&mut number).collect();
                wanting.push((
                    pool,
                    WORTH_OF_A_CONTACT.powi(split.contacts as i32 - splits[0].contacts as i32),
                    lacking,
                ));
            }
        }
        let cost =
            |lacking: &[usize]| lacking.iter().map(|&shape| indexes.table_bytes(shapes[shape].tiles())).sum::<u64>();
        let mut chosen = held.clone();
        let mut left = bytes.saturating_sub(held.iter().map(|shape| indexes.table_bytes(shape.tiles())).sum());
        // The worth of each pool's splits that have all their tables.
        let mut had = vec![0.0; pools.len()];
        loop {
            let weight = |pool: usize| if pools[pool].0 == 0 { WEIGHT_OF_THE_CORNER } else { 1.0 } / (0.1 + had[pool]);
            // A shape is worth its share of every split that lacks it.
            let mut worths = vec![0.0; shapes.len()];
            for (pool, worth, lacking) in &wanting {
                let share = weight(*pool) * worth / 8f64.powi(lacking.len() as i32);
                lacking.iter().for_each(|&shape| worths[shape] += share);
            }
            let gain = |(pool, worth, lacking): &(usize, f64, Vec<usize>)| {
                (weight(*pool) * worth + lacking.iter().map(|&shape| worths[shape]).sum::<f64>()) / cost(lacking) as f64
            };
            let affordable = wanting.iter().filter(|(_, _, lacking)| cost(lacking) <= left);
            let best = affordable.map(|split| (gain(split), split)).max_by(|a, b| a.0.total_cmp(&b.0));
            let Some(added) = best.map(|(_, (_, _, lacking))| lacking.clone()) else { return chosen };
            left -= cost(&added);
            chosen.extend(added.iter().map(|&shape| shapes[shape]));
            wanting.retain_mut(|(pool, worth, lacking)| {
                lacking.retain(|shape| !added.contains(shape));
                had[*pool] += if lacking.is_empty() { *worth } else { 0.0 };
                !lacking.is_empty()
            });
        }
    }
}
