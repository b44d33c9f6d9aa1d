//! The splits that one search uses, laid out for each kernel.

use std::sync::Arc;

use super::Kit;
use super::kit::OFF_BOARD;
use crate::tables::zero_aware::{Address, MOST_TILES, NO_CELL, Stride, Tag, cells_of};

pub(super) const MOST_VIEWS: usize = 4;
/// The most groups in a view that the planar kernel takes.
pub(super) const MOST_GROUPS: usize = 4;
/// Stands for the slot of a tile that a small group lacks.
pub(super) const NO_SLOT: u8 = 39;

/// Where a planar node has the cell of the tile with this home. The blank's cell comes first.
pub(super) fn slot_of(home: usize, blank_home: usize) -> usize {
    if home == 0 { blank_home } else { home }
}

/// What the planar kernel needs to know of one view.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub(super) struct Layer {
    /// The group of each slot.
    pub groups: [u8; 32],
    /// For each group: its table, and the slots of its tiles in the table's order.
    pub tables: [Address; MOST_GROUPS],
    pub slots: [[u8; MOST_TILES]; MOST_GROUPS],
    /// For each group and cell: that cell in the table's frame, exclusive-or [`NO_CELL`]; and the tag for the blank.
    pub frames: [[u8; 32]; MOST_GROUPS],
    pub tags: [[Tag; 32]; MOST_GROUPS],
}

impl Layer {
    fn new(kit: &Kit, split: usize) -> Self {
        let (mut layer, blank_home) = (Self { slots: [[NO_SLOT; _]; _], ..Self::default() }, kit.blank_home());
        for (group, reading) in
            kit.splits[split].iter().map(|&number| &kit.readings[number]).enumerate().take(MOST_GROUPS)
        {
            for (slot, &home) in layer.slots[group].iter_mut().zip(&reading.tiles) {
                *slot = slot_of(home.into(), blank_home) as u8;
                layer.groups[usize::from(*slot)] = group as u8;
            }
            (0..kit.size.cells()).for_each(|cell| layer.frames[group][cell] = reading.cells[cell] ^ NO_CELL);
            (layer.tables[group], layer.tags[group]) = (reading.table, reading.tags);
        }
        layer
    }
}

/// What the grouped kernel needs to know of one tile. The last index of each field is the view.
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

#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub(crate) struct Views {
    /// The addresses in these are of the kit's tables.
    pub(super) roles: [Role; 32],
    pub(super) layers: [Layer; MOST_VIEWS],
    /// For each move, what it adds to the cell of the blank, four times over.
    pub(super) steps: [u8; 16],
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
        let layers =
            std::array::from_fn(|view| splits.get(view).map_or_else(Layer::default, |&split| Layer::new(&kit, split)));
        let step = |way: usize| {
            let mut slides = kit.sources.iter().zip(0..).filter(|(sources, _)| sources[way] != OFF_BOARD);
            slides.next().map_or(0, |(sources, blank)| sources[way].wrapping_sub(blank))
        };
        Arc::new(Self {
            roles,
            layers,
            steps: std::array::from_fn(|way| step(way % 4)),
            count: splits.len(),
            groups,
            kit,
        })
    }
}
