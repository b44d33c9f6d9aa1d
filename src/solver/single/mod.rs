//! The plan for ordinary boards in the single-tile metric: the tuned space, on the zero-aware tables.

mod rungs;

use std::sync::Arc;

use rungs::Outfit;

use super::ladder::Ladder;
use super::ladders::Ladders;
use super::plan::Plan;
use crate::exact::tuned::{self, Narrow, NarrowPooled, Pooled, Root, Tuned, Views, Wide};
use crate::exact::{self, Engine, Wanted};
use crate::platform::Kernel;
use crate::puzzle::Arrangement;
use crate::tables::zero_aware::MOST_CELLS;

pub(super) struct Single {
    /// Each root, with the number of its ladder.
    roots: Vec<(Root, usize)>,
    ladders: Vec<Arc<Ladder>>,
    /// The views that a survey has chosen for the only root, and the outfit that they are from.
    chosen: Option<(std::sync::Weak<Outfit>, Vec<usize>)>,
}

impl Single {
    /// The plan for the nearest of these solvable arrangements of one size, if that size has tables.
    pub fn new(starts: Vec<Arrangement>, all: &Ladders) -> Option<Self> {
        starts.first().filter(|start| start.size.cells() <= MOST_CELLS && !start.size.is_line())?;
        let (mut blanks, mut ladders) = (Vec::new(), Vec::new());
        let mut place = |root: Root| {
            let (size, blank) = (root.standard.size, root.standard.blank_home());
            let number = blanks.iter().position(|&known| known == blank).unwrap_or_else(|| {
                let rungs = |budget| rungs::rungs(&all.indexes(size), blank, budget, &all.shelf);
                ladders.push(all.get(format!("{size}-single-{blank}"), rungs));
                blanks.push(blank);
                blanks.len() - 1
            });
            (root, number)
        };
        Some(Self { roots: starts.into_iter().map(Root::new).map(&mut place).collect(), ladders, chosen: None })
    }

    /// The roots with no pruning but of a move that is taken back, for rules under which equal effects do not
    /// make two sequences of moves equally good.
    pub fn unpruned_roots(&self) -> Option<Vec<Wide>> {
        Some(self.spaces(&self.usual_views()?, false))
    }

    /// The views for each ladder, once all have tables.
    fn usual_views(&self) -> Option<Vec<Arc<Views>>> {
        self.ladders.iter().map(|ladder| Some(ladder.kit::<Outfit>()?.views.clone())).collect()
    }

    fn chosen_views(&self) -> Option<Vec<Arc<Views>>> {
        let (surveyed, splits) = self.chosen.as_ref()?;
        let outfit = self.ladders[0].kit::<Outfit>().filter(|outfit| Arc::as_ptr(outfit) == surveyed.as_ptr())?;
        Some(vec![Views::new(outfit.kit.clone(), splits)])
    }

    fn spaces<const CELLS: usize, const VIEWS: usize, const GROUPS: usize>(
        &self,
        views: &[Arc<Views>],
        prunes: bool,
    ) -> Vec<Tuned<CELLS, VIEWS, GROUPS>> {
        let space =
            |(root, ladder): &(Root, usize)| Tuned::new(root.clone(), views[*ladder].clone(), prunes, Kernel::chosen());
        self.roots.iter().map(space).collect()
    }
}

impl Plan for Single {
    fn ladders(&self) -> Vec<Arc<Ladder>> {
        self.ladders.clone()
    }

    fn engine(&self, wanted: Wanted) -> Option<Box<dyn Engine>> {
        let (views, prunes) = (self.chosen_views().or_else(|| self.usual_views())?, wanted == Wanted::One);
        Some(if views.iter().all(|views| Narrow::holds(views)) {
            exact::engine::<Narrow>(self.spaces(&views, prunes), wanted)
        } else if views.iter().all(|views| NarrowPooled::holds(views)) {
            exact::engine::<NarrowPooled>(self.spaces(&views, prunes), wanted)
        } else if views.iter().all(|views| Wide::holds(views)) {
            exact::engine::<Wide>(self.spaces(&views, prunes), wanted)
        } else {
            exact::engine::<Pooled>(self.spaces(&views, prunes), wanted)
        })
    }

    fn splits_to_survey(&self) -> usize {
        self.ladders[0].kit::<Outfit>().filter(|_| self.roots.len() == 1).map_or(0, |outfit| outfit.kit.split_count())
    }

    fn survey(&mut self, bound: u32, work: u64) -> Option<f64> {
        let [(root, _)] = self.roots.as_slice() else { return None };
        let outfit = self.ladders[0].kit::<Outfit>()?;
        let forecast =
            tuned::survey(&outfit.kit, root, bound, tuned::views_wanted(&outfit.kit), work, Kernel::chosen());
        self.chosen = (outfit.kit.split_count() > 2).then(|| (Arc::downgrade(&outfit), forecast.splits));
        Some(forecast.size)
    }
}
