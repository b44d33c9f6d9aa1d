//! Which kind of node a search gets: the first that suits its views and the processor.

use std::sync::Arc;

use super::grouped::Grouped;
#[cfg(target_arch = "x86_64")]
use super::planar::Planar;
use super::{Kit, Node, Root, Tuned, Views};
use crate::exact::{self, Engine, Wanted};
use crate::platform::Kernel;

/// Two views of any split.
type AnySplit = Grouped<32, 2, 10>;
pub(crate) type Wide = Tuned<AnySplit>;

/// How many views a long search does best with. Above 16 cells a fourth would save less than it costs.
pub(crate) fn views_wanted(kit: &Kit) -> usize {
    let most = match (kit.size.cells(), kit.groups_in_a_split()) {
        (..=16, ..=2) => 4,
        (17.., ..=4) => 3,
        _ => 2,
    };
    if kit.split_count() >= most { most } else { 2 }
}

/// An engine for these roots. All have two views, or as many as [`views_wanted`] says.
pub(crate) fn engine(roots: &[(Root, Arc<Views>)], wanted: Wanted, kernel: Kernel) -> Box<dyn Engine> {
    let kinds = [
        #[cfg(target_arch = "x86_64")]
        of_kind::<Planar<16, 2>>,
        #[cfg(target_arch = "x86_64")]
        of_kind::<Planar<16, 4>>,
        #[cfg(target_arch = "x86_64")]
        of_kind::<Planar<25, 3>>,
        of_kind::<Grouped<16, 2, 4>>,
        of_kind::<Grouped<16, 4, 8>>,
        of_kind::<Grouped<32, 3, 12>>,
        of_kind::<AnySplit>,
    ];
    kinds.into_iter().find_map(|kind| kind(roots, wanted, kernel)).expect("some kind suits any views")
}

fn of_kind<N: Node>(roots: &[(Root, Arc<Views>)], wanted: Wanted, kernel: Kernel) -> Option<Box<dyn Engine>> {
    let space = |(root, views): &(Root, Arc<Views>)| {
        Tuned::<N>::new(root.clone(), views.clone(), wanted == Wanted::One, kernel)
    };
    let suits = roots.iter().all(|(_, views)| Tuned::<N>::holds(views, kernel));
    suits.then(|| exact::engine(roots.iter().map(space).collect(), wanted))
}
