//! Making an [`Evaluation`] of a model's weights.

use super::{CELLS, CODES, Cell, Cursor, Evaluation, MOST_STRIPS, Spot};
use crate::anytime::learnt::kernel::{Block, Bytes, LANES, MOST_WEIGHT, Portable, Strip, Units};
use crate::anytime::learnt::offsets::Offsets;
use crate::anytime::learnt::weights::{Weights, round};
use crate::puzzle::{Arrangement, Move, Random, Size, Symmetry};

impl Evaluation {
    /// For a size within the weights' frame. A network needs its own size, and the blank's home first.
    pub fn new(weights: &Weights, size: Size, blank_home: usize) -> Self {
        let (count, offsets) = (size.cells(), Offsets::of(size));
        assert!(count <= size_of::<[Strip; MOST_STRIPS]>() && offsets.centre() < CODES, "{size} is too large");
        let unit_blocks = (2 * weights.network.biases.len()).div_ceil(LANES);
        let row_blocks = unit_blocks + count.div_ceil(LANES);
        let mut cells = [Cell::default(); CELLS];
        for (index, cell) in cells[..count].iter_mut().enumerate() {
            *cell = Cell {
                neighbours: Move::ALL.map(|slide| size.blank_after(index, slide).unwrap_or(index) as u8),
                exits: size.moves_from(index).map(|(slide, _)| 1 << slide as u8).sum(),
                slot: (index - usize::from(index > blank_home)) as u8,
                place: offsets.place(size, index) as u16,
                home_code: offsets.code(offsets.place(size, index), 0) as u16,
                spots: (index * count) as u16,
                blank: 0,
            };
        }
        let mut keys = Random::new(0);
        let spot =
            |spot| Spot { key: keys.bits(), weight: 0, distance: size.distance(spot / count, spot % count) as u8 };
        let mut evaluation = Self {
            size,
            blank_home,
            cells,
            spots: (0..count * count).map(spot).collect(),
            rows: vec![Bytes::default(); count * count * row_blocks],
            row_blocks,
            unit_blocks,
            blank_scale: 1,
            outputs: Vec::new(),
            pair_changes: pair_changes(weights, offsets),
            offsets,
            // It starts with every tile on one of the blank's spots, whose rows are all zero.
            solved: Cursor {
                sums: Default::default(),
                board: [[blank_home as u8; _]; _],
                spots: [cells[blank_home].spots; CELLS],
                codes: [0; CELLS],
                moved: [[0; 2]; CELLS],
            },
        };
        evaluation.lay_out_near_blank(weights);
        evaluation.lay_out_network(weights);
        let (mut solved, board) = (evaluation.cursor(), evaluation.board(&Arrangement::solved(size, blank_home)));
        evaluation.visit(Portable, &mut solved, &board, blank_home as u8);
        Self { solved, ..evaluation }
    }

    /// A tile's weight on a spot is the middle of its range over the blank's cells, and the lanes hold the rest.
    fn lay_out_near_blank(&mut self, Weights { classes, near_blank, .. }: &Weights) {
        let count = self.size.cells();
        let places: Vec<usize> = (0..count).map(|cell| classes.offsets.place(self.size, cell)).collect();
        let weight = |home: usize, cell, blank| near_blank[classes.near_blank(places[home], cell, blank)];
        let weights = |spot: usize| {
            let (home, cell) = (spot / count, places[spot % count]);
            let lanes = places.iter().enumerate().filter(move |&(_, &blank)| blank != cell);
            lanes.map(move |(lane, &blank)| (lane, i32::from(weight(home, cell, blank))))
        };
        let tile_spots = (0..count * count).filter(|spot| spot / count != self.blank_home);
        for spot in tile_spots.clone() {
            let (low, high) = weights(spot).fold((i32::MAX, i32::MIN), |(low, high), (_, w)| (low.min(w), high.max(w)));
            self.spots[spot].weight = low.midpoint(high) as i16;
            self.blank_scale = self.blank_scale.max((high - low) / (2 * i32::from(MOST_WEIGHT)) + 1);
        }
        let shrink = 1.0 / self.blank_scale as f32;
        for spot in tile_spots {
            let row = &mut self.rows[spot * self.row_blocks + self.unit_blocks..];
            for (lane, weight) in weights(spot) {
                let rest = (weight - i32::from(self.spots[spot].weight)) as f32;
                row[lane / LANES].0[lane % LANES] = round(rest * shrink) as i8;
            }
        }
        for (cell, &place) in self.cells.iter_mut().zip(&places) {
            cell.blank = weight(self.blank_home, place, place);
        }
    }

    /// The first half of the lanes sees the board, and the second half its reflection.
    fn lay_out_network(&mut self, Weights { network, .. }: &Weights) {
        let (count, units) = (self.size.cells(), network.biases.len());
        if units == 0 {
            return;
        }
        let reflected: Vec<usize> = (0..count).map(|cell| Symmetry::TRANSPOSE.cell(self.size, cell)).collect();
        for (spot, row) in self.rows.chunks_mut(self.row_blocks).enumerate().skip(count) {
            let views = [spot, reflected[spot / count] * count + reflected[spot % count]];
            let inputs = views.iter().flat_map(|spot| network.inputs[spot * units..][..units].as_chunks().0);
            row.iter_mut().zip(inputs).for_each(|(bytes, &inputs)| *bytes = Bytes(inputs));
        }
        let fill = |blocks: &mut [Block], halves: [&[i16]; 2]| {
            let values = halves.into_iter().flatten().enumerate();
            values.for_each(|(lane, &value)| blocks[lane / LANES].set(lane % LANES, value));
        };
        self.outputs.resize(count, Units::default());
        for (blank, row) in self.outputs.iter_mut().enumerate() {
            fill(row, [blank, reflected[blank]].map(|blank| &network.outputs[blank * units..][..units]));
        }
        fill(&mut self.solved.sums, [&network.biases; 2]);
    }
}

fn pair_changes(weights: &Weights, offsets: Offsets) -> Vec<i16> {
    let (many, framed) = (offsets.count(), offsets.within(weights.classes.offsets));
    let mut changes = vec![0; 2 * many * many + CODES];
    for (table, step) in changes.chunks_mut(many * many).zip([1, offsets.step_down()]) {
        for (in_goal, row) in table.chunks_mut(many).enumerate().filter(|&(in_goal, _)| in_goal != many / 2) {
            let weight = |now: usize| weights.pairs[weights.classes.of(framed[in_goal], framed[now])];
            (step..many).for_each(|now| row[now] = weight(now - step).wrapping_sub(weight(now)));
        }
    }
    changes
}
