//! The learnt weights, laid out for one size and goal so that a move is cheap to judge.
//!
//! A position's value has three parts:
//! - The network's units. Their inputs are a sum of one row of lanes for each tile, by its home and cell.
//! - The weights of each tile with the blank. Each row has a further lane for every cell that the blank might be
//!   on, so the same sum holds these for all of them. A lane has room only for what depends on the blank.
//! - The *linear* part: the rest of those weights, and the weights of all pairs of tiles. It is carried from a
//!   position to its successors. A move changes the pairs of one tile, and a table holds each change.

mod layout;

use super::kernel::{Block, Bytes, LANES, Strip, UNIT_BLOCKS, Units, Vectors};
use super::offsets::Offsets;
use super::weights::FRACTION_BITS;
use crate::puzzle::{Arrangement, Size};

/// Every 16-bit code can index a slice of this length unchecked; and so can every cell or home, as a byte, this one.
const CODES: usize = 1 << 16;
const CELLS: usize = 1 << 8;
const MOST_STRIPS: usize = 2;
const MOST_BLOCKS: usize = UNIT_BLOCKS + MOST_STRIPS;
/// As many blocks of sums as stay in the registers.
const GROUP: usize = 5;

/// What is known of one cell, or of the tile that has its home there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    /// For each move, where a blank goes from here; anything if `exits` lacks the move.
    pub neighbours: [u8; 4],
    /// A bit for each move that a blank here allows.
    pub exits: u8,
    /// Where the tile's code is among those of a [`Cursor`].
    slot: u8,
    /// The parts of a code that come from this as a cell, and as a home.
    place: u16,
    home_code: u16,
    /// The index of the tile's first spot.
    spots: u16,
    /// The weight of the blank itself, when it is here.
    blank: i16,
}

/// What is known of one tile on one cell.
#[derive(Clone, Copy, Debug)]
struct Spot {
    key: u64,
    weight: i16,
    distance: u8,
}

pub(crate) struct Evaluation {
    pub size: Size,
    pub blank_home: usize,
    cells: [Cell; CELLS],
    /// By the tile's home, then its cell; and so are the rows.
    spots: Vec<Spot>,
    rows: Vec<Bytes>,
    row_blocks: usize,
    /// The blocks at the start of a row that are the network's.
    unit_blocks: usize,
    /// What 1 stands for in the other lanes.
    blank_scale: i32,
    /// By the blank's cell; none without a network.
    outputs: Vec<Units<Block>>,
    /// How a pair's weight changes when its first tile steps to the right; after that, when it steps down.
    pair_changes: Vec<i16>,
    offsets: Offsets,
    solved: Cursor,
}

/// One position with its sums. It is moved from node to node by changing only the tiles that differ.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    sums: [Block; MOST_BLOCKS],
    board: [Strip; MOST_STRIPS],
    /// The index of each tile's spot, by its home.
    spots: [u16; CELLS],
    /// Each tile's code, in the order of their homes and without the blank.
    codes: [u16; CELLS],
    /// Room for the spots that tiles arrive on and leave.
    moved: [[u16; 2]; CELLS],
}

/// What is carried from a position to its successors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    /// A hash that tells positions apart, and the linear part; both less those of the start.
    pub key: u64,
    pub linear: i32,
    pub manhattan: u16,
    pub blank: u8,
}

impl Summary {
    pub fn of(start: &Arrangement) -> Self {
        Self { key: 0, linear: 0, manhattan: start.manhattan() as u16, blank: start.blank as u8 }
    }
}

impl Evaluation {
    /// The home of whatever stands on each cell. The padding holds the blank's.
    pub fn board(&self, position: &Arrangement) -> Vec<Strip> {
        let mut board = vec![[self.blank_home as u8; _]; self.strips()];
        board.as_flattened_mut().iter_mut().zip(&position.homes).for_each(|(cell, &home)| *cell = home as u8);
        board
    }

    pub fn strips(&self) -> usize {
        self.size.cells().div_ceil(size_of::<Strip>())
    }

    #[inline(always)]
    pub fn cell(&self, cell: u8) -> &Cell {
        &self.cells[usize::from(cell)]
    }

    pub fn cursor(&self) -> Cursor {
        self.solved.clone()
    }

    /// The nanoseconds that a typical core takes to judge one move, with its share of the beam's own work.
    pub fn cost(&self) -> u64 {
        (20 + self.size.cells() + 3 * self.row_blocks) as u64
    }

    /// The memory that it holds; and as laying it out takes a few nanoseconds a byte, a measure of that work too.
    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.rows) + size_of_val(&*self.spots) + size_of_val(&*self.pair_changes)) as u64
    }

    #[inline(always)]
    fn row(&self, spot: usize) -> &[Bytes] {
        &self.rows[spot * self.row_blocks..][..self.row_blocks]
    }

    /// Brings the cursor to this board.
    #[inline(always)]
    pub fn visit(&self, vectors: impl Vectors, cursor: &mut Cursor, board: &[Strip], blank: u8) {
        let mut changed = 0u64;
        for (index, (strip, shown)) in board.iter().zip(&mut cursor.board).enumerate().rev() {
            changed = changed << strip.len() | u64::from(vectors.differences(strip, shown));
            *shown = board[index];
        }
        changed &= !(1 << blank);
        let (board, mut count) = (board.as_flattened(), 0u8);
        while changed != 0 {
            let cell = changed.trailing_zeros() as u8;
            cursor.moved[usize::from(count)] = self.put(cursor, board[usize::from(cell)], cell);
            (changed, count) = (changed & (changed - 1), count + 1);
        }
        self.update_sums(vectors, &mut cursor.sums, &cursor.moved[..count.into()]);
    }

    /// Slides the tile on `from` into the blank.
    #[inline(always)]
    pub fn slide(&self, vectors: impl Vectors, cursor: &mut Cursor, from: u8, blank: u8) {
        let board = cursor.board.as_flattened_mut();
        board.swap(from.into(), blank.into());
        let home = board[usize::from(blank)];
        let moved = self.put(cursor, home, blank);
        self.update_sums(vectors, &mut cursor.sums, &[moved]);
    }

    /// Notes a tile's new cell, and returns the spots that it arrives on and leaves.
    #[inline(always)]
    fn put(&self, cursor: &mut Cursor, home: u8, cell: u8) -> [u16; 2] {
        let tile = self.cell(home);
        let spot = tile.spots + u16::from(cell);
        cursor.codes[usize::from(tile.slot)] = tile.home_code + self.cell(cell).place;
        [spot, std::mem::replace(&mut cursor.spots[usize::from(home)], spot)]
    }

    #[inline(always)]
    fn update_sums(&self, vectors: impl Vectors, sums: &mut [Block], moved: &[[u16; 2]]) {
        // A row has a block for each strip, after the network's if there is one.
        match self.row_blocks {
            1 => self.update_group::<1>(vectors, sums, 0, moved),
            2 => self.update_group::<2>(vectors, sums, 0, moved),
            blocks => {
                self.update_group::<GROUP>(vectors, sums, 0, moved);
                if blocks == MOST_BLOCKS {
                    self.update_group::<{ MOST_BLOCKS - GROUP }>(vectors, sums, GROUP, moved);
                } else {
                    self.update_group::<{ MOST_BLOCKS - GROUP - 1 }>(vectors, sums, GROUP, moved);
                }
            }
        }
    }

    #[inline(always)]
    fn update_group<const N: usize>(
        &self,
        vectors: impl Vectors,
        sums: &mut [Block],
        first: usize,
        moved: &[[u16; 2]],
    ) {
        let (rows, sums, mut held) = (&self.rows[first..], &mut sums[first..][..N], [Block::default(); N]);
        held.copy_from_slice(sums);
        for &[arriving, leaving] in moved {
            let arriving = &rows[usize::from(arriving) * self.row_blocks..][..N];
            let leaving = &rows[usize::from(leaving) * self.row_blocks..][..N];
            for block in 0..N {
                held[block] = vectors.exchanged(held[block], &arriving[block], &leaving[block]);
            }
        }
        sums.copy_from_slice(&held);
    }

    /// The summary and the value after the tile on `from` has slid into the blank. The cursor stays where it is.
    #[inline(always)]
    pub fn judge(&self, vectors: impl Vectors, cursor: &Cursor, before: Summary, from: u8) -> (Summary, i32) {
        let (source, target) = (usize::from(from), usize::from(before.blank));
        let tile = self.cell(cursor.board.as_flattened()[source]);
        let (old, new) = (usize::from(tile.spots) + source, usize::from(tile.spots) + target);
        let (leaving, arriving) = (self.row(old), self.row(new));
        let (old, new) = (self.spots[old], self.spots[new]);

        let codes = [from, before.blank].map(|cell| tile.home_code + self.cell(cell).place);
        let pairs = self.pairs_change(&cursor.codes[..self.size.cells() - 1], codes);
        let linear = before.linear + i32::from(new.weight) - i32::from(old.weight) + pairs;

        // The row that the tile leaves has nothing in the lane of its own cell.
        let (block, lane) = (self.unit_blocks + source / LANES, source % LANES);
        let near_blank = i32::from(cursor.sums[block].lane(lane)) + i32::from(arriving[block].0[lane]);
        let network = match (self.outputs.get(source), arriving.first_chunk(), leaving.first_chunk()) {
            (Some(weights), Some(arriving), Some(leaving)) => {
                let sums = cursor.sums.first_chunk().expect("a cursor has room for the units");
                vectors.output(sums, arriving, leaving, weights) >> FRACTION_BITS
            }
            _ => 0,
        };

        let value = linear + near_blank * self.blank_scale + i32::from(self.cell(from).blank) + network;
        let manhattan = before.manhattan + u16::from(new.distance) - u16::from(old.distance);
        (Summary { key: before.key ^ old.key ^ new.key, linear, manhattan, blank: from }, value)
    }

    /// A step left or up takes back a step right or down. A tile's pair with itself has no weight.
    #[inline(always)]
    fn pairs_change(&self, codes: &[u16], [old, new]: [u16; 2]) -> i32 {
        let table = usize::from(old.abs_diff(new) != 1) * self.offsets.count().pow(2);
        let changes = &self.pair_changes[table + self.offsets.centre() - usize::from(old.min(new))..][..CODES];
        let (mut totals, (eights, rest)) = ([0i32; 2], codes.as_chunks::<8>());
        for eight in eights {
            for (index, &code) in eight.iter().enumerate() {
                totals[index % 2] += i32::from(changes[usize::from(code)]);
            }
        }
        let total = rest.iter().fold(totals[0] + totals[1], |sum, &code| sum + i32::from(changes[usize::from(code)]));
        if new > old { total } else { -total }
    }
}
