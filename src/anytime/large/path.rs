//! A path is the list of cells that the blank has stood on after each move of the metric.

use crate::puzzle::{Move, Size};

/// After the blank has gone right, down, left or up: its two turns, and then straight on.
pub(super) const TURNS: [[usize; 3]; 4] = [[1, 3, 0], [0, 2, 1], [1, 3, 2], [0, 2, 3]];

/// Whether the blank goes right (0), down, left or up (3) between two cells in a line.
#[inline(always)]
pub(super) fn heading(size: Size, from: u16, to: u16) -> usize {
    usize::from(usize::from(from.abs_diff(to)) >= size.width()) + 2 * usize::from(to < from)
}

pub(super) fn write_moves(size: Size, path: &[u16], moves: &mut Vec<Move>) {
    for pair in path.windows(2) {
        let (heading, cells) = (heading(size, pair[0], pair[1]), usize::from(pair[0].abs_diff(pair[1])));
        let tiles = if heading % 2 == 1 { cells / size.width() } else { cells };
        moves.extend(std::iter::repeat_n([Move::Left, Move::Up, Move::Right, Move::Down][heading], tiles));
    }
}
