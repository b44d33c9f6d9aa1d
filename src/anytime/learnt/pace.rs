//! How wide each layer of a beam is, and how wide a beam the time left can pay for.

use std::time::Duration;

use crate::anytime::speed::Speed;
use crate::puzzle::Metric;

/// No layer is made narrower than this for being near the goal, or for want of time.
const NARROWEST: usize = 64;

/// The share of a beam's width that a layer gets when at most so many moves are left.
///
/// Near the goal the evaluation is seldom wrong, and the width is better spent earlier.
fn share(moves_left: u32, metric: Metric) -> f64 {
    let moves_left = f64::from(moves_left) * if metric == Metric::Single { 1.0 } else { 2.0 };
    (moves_left / 42.0).powi(5).min(1.0)
}

/// The nodes that one layer keeps in a beam of this width.
pub(super) fn layer_width(width: usize, moves_left: u32, metric: Metric) -> usize {
    ((width as f64 * share(moves_left, metric)) as usize).max(width.min(NARROWEST))
}

/// The time that the beams have, and what it buys.
#[derive(Debug)]
pub(super) struct Pace {
    speed: Speed,
    /// The work of keeping a node and judging its children.
    node_work: f64,
    /// The time left at the first step and at the latest.
    whole: Duration,
    left: Option<Duration>,
}

impl Pace {
    pub fn new(node_work: u64) -> Self {
        Self { speed: Speed::default(), node_work: node_work as f64, whole: Duration::ZERO, left: None }
    }

    /// Begins a step.
    pub fn observe(&mut self, time_left: Option<Duration>) {
        self.speed.observe(time_left);
        (self.whole, self.left) = (self.whole.max(time_left.unwrap_or_default()), time_left);
    }

    pub fn spend(&mut self, nodes: u64) {
        self.speed.spend(nodes as f64 * self.node_work);
    }

    /// Whether so little of the time is left that a new beam would be narrower than the last.
    pub fn is_late(&self) -> bool {
        self.left.is_some_and(|left| left <= self.whole / 4)
    }

    /// The width at which the remaining layers take just the time left; unbounded without a limit.
    pub fn affordable(&self, moves_left: u32, metric: Metric) -> usize {
        let Some(left) = self.left else { return usize::MAX };
        let layers: f64 = (1..=moves_left).map(|left| share(left, metric)).sum();
        // The last layers are never narrower than NARROWEST, so a little of the whole time is held back for them.
        let held_back = (Duration::from_millis(10) + self.whole / 100).min(self.whole / 10);
        ((self.speed.work_in(left.saturating_sub(held_back)) / self.node_work / layers) as usize).max(NARROWEST)
    }
}
