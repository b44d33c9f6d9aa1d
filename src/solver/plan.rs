//! How a kind of problem says which tables it can use, and makes an engine of those that are ready.

use std::sync::Arc;

use super::ladder::Ladder;
use super::ladders::Ladders;
use super::multi;
use crate::exact::{Engine, Wanted};
use crate::puzzle::Problem;

/// The tables and engines for one problem. One is made for each board, so that must be quick.
pub(super) trait Plan: Send {
    /// The ladders that its searches climb.
    fn ladders(&self) -> Vec<Arc<Ladder>>;

    /// An engine on the rungs reached so far. With `None`, the search does without tables.
    fn engine(&self, wanted: Wanted) -> Option<Box<dyn Engine>>;

    /// The splits that a survey would choose among, or 0 if it cannot sample.
    fn splits_to_survey(&self) -> usize {
        0
    }

    /// Samples the tree of this bound with about so much work, and fits later engines to it. It returns a measure
    /// of the tree's size, or `None` if it cannot sample.
    fn survey(&mut self, _bound: u32, _work: u64) -> Option<f64> {
        None
    }
}

/// The plan for a problem that is not known to be unsolvable, if tables can help with it.
pub(super) fn plan(problem: &Problem, ladders: &Ladders) -> Option<Box<dyn Plan>> {
    match (problem.ordinary(), problem.metric) {
        (Some(start), _) if start.size.is_line() => None,
        (Some(start), crate::Metric::Single) => Some(Box::new(super::single::Single::new(vec![start], ladders)?)),
        (Some(start), crate::Metric::Multi) => multi::plan(start, ladders),
        (None, _) => Some(Box::new(super::variants::VariantPlan::new(problem, ladders)?)),
    }
}
