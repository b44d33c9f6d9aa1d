//! One beam after another, each wider than the last and looking only for a shorter solution.
//!
//! One wide beam does better than several narrower ones. So under a time limit the early beams get only a small part
//! of the time, and the last one adjusts its width at every layer to end just in time.

use super::beam::{Beam, Outcome, Stride};
use super::evaluation::Evaluation;
use super::models::Model;
use super::pace::{Pace, layer_width};
use crate::anytime::{Allowance, Gain, Improver};
use crate::puzzle::{Arrangement, Metric, Symmetry};

const FIRST_WIDTH: usize = 32;
const GROWTH: usize = 3;
/// The next beam is the last if the time left pays for fewer than this many of it.
const LAST_WITHIN: usize = 40;
/// The work of one thread in one step.
const STEP_WORK: u64 = 4_000_000;

pub(in crate::anytime) struct Widening {
    model: &'static Model,
    /// The problem as the model sees it, and what turns its solutions back.
    start: Arrangement,
    back: Symmetry,
    metric: Metric,
    /// They begin in the first step.
    beams: Option<Beams>,
}

struct Beams {
    evaluation: Evaluation,
    /// The beam under way, and the width that it must not exceed.
    current: Option<(Beam, usize)>,
    /// The greatest width that a beam has had.
    widest: usize,
    pace: Pace,
}

impl Widening {
    /// `None` if no model serves this solvable arrangement.
    pub fn new(start: &Arrangement, metric: Metric) -> Option<Self> {
        let symmetry = Symmetry::standardising(start.size, start.blank_home());
        let model = Model::suiting(symmetry.size(start.size), symmetry.cell(start.size, start.blank_home()), metric)?;
        Some(Self { model, start: start.transformed(symmetry), back: symmetry.inverse(), metric, beams: None })
    }
}

impl Improver for Widening {
    fn step(&mut self, allowance: &Allowance) -> Gain {
        let Some(weights) = self.model.weights().filter(|_| !self.start.is_solved()) else {
            return Gain { exhausted: true, ..Gain::default() };
        };
        let Some(beams) = &mut self.beams else {
            let evaluation = Evaluation::new(weights, self.start.size, self.start.blank_home());
            let (work, pace) = (evaluation.bytes(), Pace::new(3 * evaluation.cost()));
            self.beams = Some(Beams { evaluation, current: None, widest: 0, pace });
            return Gain { work, ..Gain::default() };
        };
        let mut gain = beams.step(&self.start, self.metric, allowance);
        gain.moves.iter_mut().flatten().for_each(|slide| *slide = self.back.slide(*slide));
        gain
    }
}

impl Beams {
    /// The next beam, unless time or memory leave no room for a wider one.
    fn next_beam(&self, start: &Arrangement, metric: Metric, limit: u32, memory: u64) -> Option<(Beam, usize)> {
        let roomy = Beam::widest(&self.evaluation, metric, limit, memory);
        if self.pace.is_late() || roomy <= self.widest + self.widest / 4 {
            return None;
        }
        let next = (GROWTH * self.widest).max(FIRST_WIDTH).min(roomy);
        let affordable = self.pace.affordable(limit, metric);
        let width = if affordable < LAST_WITHIN * next { roomy } else { next };
        Some((Beam::new(&self.evaluation, start, metric, width.min(affordable)), width))
    }

    fn step(&mut self, start: &Arrangement, metric: Metric, allowance: &Allowance) -> Gain {
        self.pace.observe(allowance.time_left);
        let limit = match allowance.best {
            None => Beam::patience(start, metric),
            // Every solution has the parity of the Manhattan distance.
            Some(best) if metric == Metric::Single => best.saturating_sub(2),
            Some(best) => best.saturating_sub(1),
        };
        let current = self.current.take().or_else(|| self.next_beam(start, metric, limit, allowance.memory));
        let Some((mut beam, most)) = current else { return Gain { exhausted: true, ..Gain::default() } };

        let (kept, judged, cost) = (beam.kept, beam.judged, self.evaluation.cost());
        let moves_left = |beam: &Beam| limit.saturating_sub(beam.depth());
        let width = most.min(self.pace.affordable(moves_left(&beam), metric));
        if beam.depth() <= limit / 2 {
            self.widest = self.widest.max(width);
        }
        let (mut outcome, end) = (Outcome::Going, beam.span + STEP_WORK / cost);
        while outcome == Outcome::Going && beam.span < end {
            let width = layer_width(width, moves_left(&beam), metric);
            let stride = Stride { width, limit, threads: allowance.threads, children: end - beam.span };
            outcome = beam.advance(&self.evaluation, stride);
        }
        self.pace.spend(beam.kept - kept);

        let nodes = beam.judged - judged;
        let exhausted = outcome != Outcome::Going && !beam.was_full;
        let moves = match outcome {
            Outcome::Solved(moves) => Some(moves),
            Outcome::Died => None,
            Outcome::Going => {
                self.current = Some((beam, most));
                None
            }
        };
        Gain { moves, nodes, work: (nodes + 1) * cost, exhausted }
    }
}
