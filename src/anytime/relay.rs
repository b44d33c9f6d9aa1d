//! The two searches together: the sure one first, and then the learnt one.

use super::learnt::Widening;
use super::{Allowance, Gain, Improver, large};
use crate::puzzle::{Arrangement, Metric};

/// Until the learnt search has found a solution, it gets this many times the other's work and memory.
const LEARNT_SHARE: u64 = 4;

/// One of the two searches, while it has something left to try.
struct Runner {
    search: Option<Box<dyn Improver>>,
    work: u64,
}

impl Runner {
    fn step(&mut self, allowance: &Allowance) -> Gain {
        let gain = self.search.as_mut().map(|search| search.step(allowance)).unwrap_or_default();
        self.work += gain.work;
        self.search.take_if(|_| gain.exhausted);
        gain
    }
}

/// The search of [`large`] always finds a solution, and finds the first. A learnt beam can lose its way, but one that
/// has come through does much better, and then takes over.
struct Relay {
    large: Runner,
    learnt: Runner,
}

/// The search for a solvable arrangement.
pub(super) fn improver(start: Arrangement, metric: Metric) -> Box<dyn Improver> {
    let learnt = Widening::new(&start, metric);
    let large = large::improver(start, metric);
    let Some(learnt) = learnt else { return large };
    let runner = |search| Runner { search: Some(search), work: 0 };
    Box::new(Relay { large: runner(large), learnt: runner(Box::new(learnt)) })
}

impl Improver for Relay {
    fn step(&mut self, allowance: &Allowance) -> Gain {
        let Self { large, learnt } = self;
        let both = large.search.is_some() && learnt.search.is_some();
        let large_is_due = allowance.best.is_none() || LEARNT_SHARE * large.work < learnt.work;
        let others_memory = |share: u64| if both { allowance.memory / (1 + LEARNT_SHARE) * share } else { 0 };
        let leaving = |share| Allowance { memory: allowance.memory - others_memory(share), ..*allowance };
        let gain = if learnt.search.is_none() || both && large_is_due {
            large.step(&leaving(LEARNT_SHARE))
        } else {
            let gain = learnt.step(&leaving(1));
            large.search.take_if(|_| gain.moves.is_some());
            gain
        };
        Gain { exhausted: large.search.is_none() && learnt.search.is_none(), ..gain }
    }
}
