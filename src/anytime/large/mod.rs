//! Short solutions for boards of any size, with nothing learnt.
//!
//! The first solution places a tile at a time. Each later one is a [`Run`] of two beam searches: one gathers all
//! tiles near their homes, and the other peels the board line by line. Runs get wider while time is plentiful. Then
//! one is *paced*: its width is set afresh all the way, so that it ends just within the time.

mod agenda;
mod beam;
mod gathering;
mod path;
mod peeling;
mod poisson;
mod potential;
mod run;
mod setting;
mod team;
#[cfg(test)]
mod tests;
mod tree;

use run::{Breadth, Progress, Run, Spent};
use setting::Setting;

use super::speed::Speed;
use super::{Allowance, Gain, Improver};
use crate::puzzle::{Arrangement, Metric};

/// The work after which a step ends.
const STEP_WORK: f64 = 7e6;

/// The most work in a layer, which cannot be interrupted.
const MAX_LAYER_WORK: f64 = 2e7;

/// The narrowest beam. One node is hardly quicker than two, and far worse.
const MIN_WIDTH: usize = 2;

/// The width of the first run by beams, and how much wider each next one is.
const FIRST_WIDTH: usize = 8;
const WIDENING: usize = 6;

/// The largest share of the time that a run gets without being paced.
const TRIAL_SHARE: f64 = 0.04;

/// The share of its time that a paced run plans to leave, against surprises.
const MARGIN: f64 = 0.03;

/// So many runs in a row, as wide as memory or time allow, that bring nothing shorter end the search.
const MAX_FAILURES: u32 = 3;

/// How a run's width is set.
#[derive(Clone, Copy, Debug)]
enum Width {
    Fixed(usize),
    /// To end with so many nanoseconds left.
    Paced(f64),
}

struct Large {
    setting: Setting,
    run: Option<(Run, Width)>,
    runs: u64,
    next_width: usize,
    shortest: u32,
    failures: u32,
    speed: Speed,
}

/// The search for a solvable arrangement of any size. Its first solution comes at once.
pub(super) fn improver(start: Arrangement, metric: Metric) -> Box<dyn Improver> {
    let setting = Setting::new(start, metric);
    let run = Some((Run::plain(&setting), Width::Fixed(0)));
    let speed = Speed::default();
    Box::new(Large { setting, run, runs: 0, next_width: FIRST_WIDTH, shortest: u32::MAX, failures: 0, speed })
}

impl Improver for Large {
    fn step(&mut self, allowance: &Allowance) -> Gain {
        self.speed.observe(allowance.time_left);
        let Some((mut run, width)) = self.run.take().or_else(|| self.next_run(allowance)) else {
            return Gain { exhausted: true, ..Gain::default() };
        };
        let (mut spent, mut gain) = (Spent::default(), Gain::default());
        loop {
            let work_left = self.speed.work_left() - spent.work;
            let spare = work_left - run.work_to_give_up(&self.setting) - STEP_WORK;
            let wanted = match width {
                Width::Fixed(width) => width,
                Width::Paced(margin) => self.setting.width_for(run.layers_left(&self.setting), spare - margin) as usize,
            };
            if spare < 0.0 {
                run = run.give_up();
            }
            match run.advance(&self.setting, self.breadth(wanted, allowance), &mut spent) {
                Progress::Going(going) if spent.work < STEP_WORK => run = going,
                Progress::Going(going) => break self.run = Some((going, width)),
                Progress::Solved(moves) => break gain.moves = Some(moves),
            }
        }
        if let Some(length) = gain.moves.as_ref().map(|moves| self.setting.metric.count(moves)) {
            let was_widest = matches!(width, Width::Paced(_)) || self.next_width > WIDENING * self.widest(allowance);
            self.failures = if length < self.shortest { 0 } else { self.failures + u32::from(was_widest) };
            self.shortest = self.shortest.min(length);
            // Without a line to fill, the first solution is a shortest one.
            gain.exhausted = self.setting.lines.is_empty() || length == 0 || self.failures == MAX_FAILURES;
        }
        self.speed.spend(spent.work);
        Gain { nodes: spent.nodes as u64, work: spent.work as u64, ..gain }
    }
}

impl Large {
    /// The next run by beams, if there is the time and the memory for one.
    fn next_run(&mut self, allowance: &Allowance) -> Option<(Run, Width)> {
        if self.setting.lines.is_empty() || self.shortest == 0 || self.widest(allowance) < MIN_WIDTH {
            return None;
        }
        self.runs += 1;
        let run = Run::by_beams(&self.setting, self.runs);
        let (layers, width) = (run.layers_left(&self.setting), self.next_width.min(self.widest(allowance)));
        let work_left = self.speed.work_left();
        if self.setting.work(layers, layers * width as f64) < TRIAL_SHARE * work_left {
            self.next_width = self.next_width.saturating_mul(WIDENING);
            return Some((run, Width::Fixed(width)));
        }
        // A first run is worth it even if it cannot end, since gathering shortens the placing that follows.
        let least_work = if self.runs == 1 { 0.0 } else { self.setting.work(layers, layers * FIRST_WIDTH as f64) };
        let is_worth_it = work_left > least_work + run.work_to_give_up(&self.setting) + STEP_WORK;
        is_worth_it.then_some((run, Width::Paced(MARGIN * work_left)))
    }

    /// The nearest to a wanted width that is allowed, on as many threads as memory has room for.
    fn breadth(&self, wanted: usize, allowance: &Allowance) -> Breadth {
        let width = wanted.min(self.widest(allowance)).max(MIN_WIDTH);
        let (fixed, each) = self.setting.beam_bytes();
        let copies = self.room(allowance) / (fixed + each * width as u64);
        Breadth { width, threads: allowance.threads.min(copies as usize).max(1) }
    }

    fn widest(&self, allowance: &Allowance) -> usize {
        let (fixed, each) = self.setting.beam_bytes();
        let by_memory = self.room(allowance).saturating_sub(fixed) / each;
        by_memory.min(self.setting.width_for(1.0, MAX_LAYER_WORK) as u64) as usize
    }

    /// The bytes for beams, once the agenda and a list of moves have theirs.
    fn room(&self, allowance: &Allowance) -> u64 {
        let moves = if self.setting.metric == Metric::Multi { 4 } else { 1 } * u64::from(self.shortest);
        allowance.memory.saturating_sub(moves + 130 * self.setting.places.cells() as u64)
    }
}
