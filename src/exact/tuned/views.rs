//! The splits that one search uses, laid out for the kernel.

use std::sync::Arc;

use super::Kit;
use crate::tables::zero_aware::{Address, Stride, Tag, cells_of};

pub(super) const MOST_VIEWS: usize = 4;

/// What the look-ups need to know of one tile. The last index of each field is the view.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Role {
    pub tables: [Address; MOST_VIEWS],
    /// Its group's place in the node.
    pub groups: [u8; MOST_VIEWS],
    /// For each cell that it leaves.
    pub tags: [[Tag; MOST_VIEWS]; 32],
    /// For each move.
    pub strides: [[Stride; MOST_VIEWS]; 4],
}

pub(crate) struct Views {
    /// The addresses in these are of the kit's tables.
    pub(super) roles: [Role; 32],
    pub(super) count: usize,
    /// The groups of all the views, one view after another, by their numbers in the kit.
    pub(super) groups: Vec<usize>,
    pub(super) kit: Arc<Kit>,
}

impl Views {
    /// The views of these splits of the kit, of which there are up to four.
    pub fn new(kit: Arc<Kit>, splits: &[usize]) -> Arc<Self> {
        let (mut roles, mut groups) = ([Role::default(); 32], Vec::new());
        for (view, &split) in splits.iter().enumerate() {
            for &number in &kit.splits[split] {
                let reading = &kit.readings[number];
                for tile in cells_of(reading.homes) {
                    let role = &mut roles[tile];
                    (role.tables[view], role.groups[view]) = (reading.table, groups.len() as u8);
                    role.tags.iter_mut().zip(reading.tags).for_each(|(tags, tag)| tags[view] = tag);
                    role.strides.iter_mut().zip(reading.strides[tile]).for_each(|(all, stride)| all[view] = stride);
                }
                groups.push(number);
            }
        }
        Arc::new(Self { roles, count: splits.len(), groups, kit })
    }
}
