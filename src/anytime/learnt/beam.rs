//! Beam search: breadth-first, but only the most promising positions of each layer go on.
//!
//! The children of a layer are cut into equal runs, and each run grows into one [`Piece`] of the next layer. So a
//! layer can be shared among threads, and left half done between two steps.

use std::ops::Range;

use super::evaluation::Evaluation;
use super::kernel::{self, Strip};
use super::piece::{Child, Context, Growth, Piece, Seen};
use super::trail::{Archive, Slide, Trail};
use crate::platform::{Kernel, for_each_parallel};
use crate::puzzle::{Arrangement, Metric, Move};

/// The children that one piece is grown from. Its own children, at most 15 for each, are counted in 16 bits.
const RUN: usize = 2048;
/// The values from which the threshold of a layer is estimated.
const SAMPLE: usize = 2048;
/// Pieces are counted in 16 bits too.
const WIDEST: usize = 1 << 23;

/// What one call of [`Beam::advance`] may do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    /// About how many nodes to keep, if a layer is begun.
    pub width: usize,
    /// The length of the longest solution that is of use.
    pub limit: u32,
    pub threads: usize,
    /// About how many children each thread may judge.
    pub children: u64,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Outcome {
    Going,
    Solved(Vec<Move>),
    /// No position is left that could be solved within the limit.
    Died,
}

pub(crate) struct Beam {
    metric: Metric,
    /// The last layer that is complete, and its depth.
    layer: Vec<Piece>,
    depth: u32,
    /// The layer being grown, in the memory of an older one.
    next: Vec<Piece>,
    /// For each piece of `next`, the children that it is grown from; empty between layers.
    runs: Vec<Vec<(usize, Range<usize>)>>,
    grown: usize,
    threshold: i32,
    archive: Archive,
    seen: Seen,
    sample: Vec<i32>,
    /// The nodes kept and the children judged so far.
    pub kept: u64,
    pub judged: u64,
    /// The children judged, where those that several threads shared count as one thread's part.
    pub span: u64,
    /// Whether any layer had more children than its width. If not, a wider beam would do the same.
    pub was_full: bool,
}

impl Beam {
    /// A beam from a position that is not solved, which will have about this width.
    pub fn new(evaluation: &Evaluation, start: &Arrangement, metric: Metric, width: usize) -> Self {
        let (archive, seen) = (Archive::new(metric), Seen::new(width));
        let context = Context {
            evaluation,
            metric,
            archive: &archive,
            seen: &seen,
            parents: &[],
            depth: 0,
            threshold: 0,
            most_manhattan: u32::MAX,
        };
        Self {
            metric,
            layer: vec![Piece::root(start, &context)],
            depth: 0,
            next: Vec::new(),
            runs: Vec::new(),
            grown: 0,
            threshold: 0,
            archive,
            seen,
            sample: Vec::new(),
            kept: 0,
            judged: 0,
            span: 0,
            was_full: false,
        }
    }

    /// The width at which a beam of so many layers fits in this memory.
    pub fn widest(evaluation: &Evaluation, metric: Metric, layers: u32, memory: u64) -> usize {
        let children = if metric == Metric::Single { 3 } else { evaluation.size.height().max(3) };
        let node = evaluation.strips() * size_of::<Strip>() + size_of::<Trail>() + size_of::<Child>();
        let with_children = node + children * (size_of::<Child>() + size_of::<i32>());
        let stored = (layers / Archive::new(metric).period()) as usize * size_of::<Trail>();
        // There are two layers, and their vectors may have twice the room that they use, or more as pieces vary.
        let each = (5 * with_children + stored + Seen::BYTES_PER_NODE) as u64;
        (memory.saturating_sub(evaluation.bytes()) / each).min(WIDEST as u64) as usize
    }

    /// The length at which a beam that knows of no solution has plainly lost its way.
    pub fn patience(start: &Arrangement, metric: Metric) -> u32 {
        (start.manhattan() + 15) * if metric == Metric::Single { 4 } else { 2 }
    }

    pub fn depth(&self) -> u32 {
        self.depth
    }

    pub fn is_between_layers(&self) -> bool {
        self.runs.is_empty()
    }

    /// Works on the next layer, and at most finishes it.
    pub fn advance(&mut self, evaluation: &Evaluation, stride: Stride) -> Outcome {
        if self.is_between_layers() {
            if let Some((trail, last)) = self.layer.iter().find_map(|piece| piece.solved) {
                let slides = std::iter::once(last).chain(self.archive.history(trail, self.depth));
                let mut moves: Vec<Move> = slides.flat_map(Slide::moves).collect();
                moves.reverse();
                return Outcome::Solved(moves);
            }
            self.begin_layer(evaluation, stride.width.max(1));
        }
        // The children of the next layer are two moves deeper than this one.
        let moves_left = stride.limit.checked_sub(self.depth + 2);
        let Some(moves_left) = moves_left.filter(|_| !self.runs.is_empty()) else { return Outcome::Died };
        let longest_slide = match self.metric {
            Metric::Single => 1,
            Metric::Multi => evaluation.size.width().max(evaluation.size.height()) as u32 - 1,
        };
        let context = Context {
            evaluation,
            metric: self.metric,
            archive: &self.archive,
            seen: &self.seen,
            parents: &self.layer,
            depth: self.depth,
            threshold: self.threshold,
            most_manhattan: moves_left.saturating_mul(longest_slide),
        };
        let pieces = (stride.children as usize).div_ceil(RUN).saturating_mul(stride.threads).max(1);
        let now = self.grown..self.runs.len().min(self.grown.saturating_add(pieces));
        // A thread is worth starting for a few pieces, and no fewer.
        let threads = stride.threads.min(now.len() / 2).max(1);
        let work = self.next[now.clone()].iter_mut().zip(&self.runs[now.clone()]);
        for_each_parallel(threads, work, |(piece, stretches)| {
            kernel::dispatch(Kernel::chosen(), Growth { piece, context: &context, stretches })
        });
        for piece in &self.next[now.clone()] {
            self.kept += piece.trails.len() as u64;
            self.judged += piece.children.len() as u64;
            self.span += piece.children.len().div_ceil(threads) as u64;
        }
        self.grown = now.end;
        if self.grown == self.runs.len() {
            self.end_layer();
        }
        Outcome::Going
    }

    fn begin_layer(&mut self, evaluation: &Evaluation, width: usize) {
        let mut total = 0;
        for (index, piece) in self.layer.iter().enumerate() {
            let mut start = 0;
            while start < piece.values.len() {
                let taken = (piece.values.len() - start).min(RUN - total % RUN);
                self.runs.resize_with(total / RUN + 1, Vec::new);
                self.runs[total / RUN].push((index, start..start + taken));
                (start, total) = (start + taken, total + taken);
            }
        }
        self.next.resize_with(self.runs.len(), || Piece::new(evaluation));
        self.grown = 0;
        self.was_full |= total > width;
        self.threshold = if total > width { self.estimate_threshold(width, total) } else { i32::MAX };
    }

    /// The value that about `width` of the `total` children do not exceed.
    fn estimate_threshold(&mut self, width: usize, total: usize) -> i32 {
        let (gap, mut skip) = (total.div_ceil(SAMPLE), 0);
        self.sample.clear();
        for piece in &self.layer {
            self.sample.extend(piece.values.iter().skip(skip).step_by(gap));
            skip = (skip + gap - piece.values.len() % gap) % gap;
        }
        *self.sample.select_nth_unstable((width - 1) / gap).1
    }

    fn end_layer(&mut self) {
        std::mem::swap(&mut self.layer, &mut self.next);
        self.runs.clear();
        self.depth += 1;
        if self.archive.is_full_at(self.depth) {
            self.archive.store(self.layer.iter().map(|piece| piece.trails.clone()).collect());
        }
    }

    /// A node of the last complete layer, drawn evenly: its board, and the slides that led to it, the last one first.
    #[cfg(feature = "training")]
    pub fn draw(
        &self,
        evaluation: &Evaluation,
        random: &mut crate::puzzle::Random,
    ) -> Option<(&[u8], impl Iterator<Item = Slide> + use<'_>)> {
        let total: usize = self.layer.iter().map(|piece| piece.trails.len()).sum();
        let mut node = (total > 0).then(|| random.below(total))?;
        for piece in &self.layer {
            if let Some(&trail) = piece.trails.get(node) {
                let board = &piece.board(node, evaluation.strips()).as_flattened()[..evaluation.size.cells()];
                return Some((board, self.archive.history(trail, self.depth)));
            }
            node -= piece.trails.len();
        }
        None
    }
}
