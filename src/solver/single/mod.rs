//! The plan for ordinary boards in the single-tile metric: the tuned space, on the zero-aware tables.

mod rungs;

use std::sync::Arc;

use rungs::Outfit;

use super::ladder::Ladder;
use super::ladders::Ladders;
use super::plan::Plan;
use crate::exact::tuned::{self, Root, Views, Wide};
use crate::exact::{Engine, Wanted};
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
        let space = |(root, views)| Wide::new(root, views, false, Kernel::chosen());
        Some(self.viewed(&self.usual_views()?).into_iter().map(space).collect())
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

    /// Each root with the views of its ladder.
    fn viewed(&self, views: &[Arc<Views>]) -> Vec<(Root, Arc<Views>)> {
        self.roots.iter().map(|(root, ladder)| (root.clone(), views[*ladder].clone())).collect()
    }
}

impl Plan for Single {
    fn ladders(&self) -> Vec<Arc<Ladder>> {
        self.ladders.clone()
    }

    fn engine(&self, wanted: Wanted) -> Option<Box<dyn Engine>> {
        let views = self.chosen_views().or_else(|| self.usual_views())?;
        Some(tuned::engine(&self.viewed(&views), wanted, Kernel::chosen()))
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
