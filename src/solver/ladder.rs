//! Tables from small to large, and when to take the next.
//!
//! Nobody should wait for a table that their work does not need, and nobody knows the work ahead. So the searches
//! on a ladder add up what they spend, and climb to a rung once that rivals the cost of reading or building it.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::platform::lock;
use crate::tables::{Recipe, Shelf, Table};

type Kit = Arc<dyn Any + Send + Sync>;

/// A set of tables that are used together.
pub(super) struct Rung {
    pub recipes: Vec<Arc<dyn Recipe>>,
    /// It is no faster for searches of less than this work, in nanoseconds, however many there are.
    shortest_search: u64,
    assemble: Box<dyn Fn(Vec<Arc<Table>>) -> Kit + Send + Sync>,
}

impl Rung {
    /// `assemble` gets the tables in the order of their recipes, once, and makes of them what searches share.
    pub fn new<K: Any + Send + Sync>(
        recipes: Vec<Arc<dyn Recipe>>,
        assemble: impl Fn(Vec<Arc<Table>>) -> K + Send + Sync + 'static,
    ) -> Self {
        Self { recipes, shortest_search: 0, assemble: Box::new(move |tables| Arc::new(assemble(tables))) }
    }

    pub fn for_searches_over(self, work: u64) -> Self {
        Self { shortest_search: work, ..self }
    }

    /// The most memory that it takes, while its tables are built in order.
    pub fn peak_bytes(&self) -> u64 {
        let peaks = self.recipes.iter().scan(0, |held, recipe| {
            *held += recipe.bytes();
            Some(*held + recipe.scratch_bytes())
        });
        peaks.max().unwrap_or(0)
    }
}

/// The rungs for one kind of problem, each faster than the last, and how far a solver has climbed them.
pub(super) struct Ladder {
    pub rungs: Vec<Rung>,
    /// What all searches have spent, and what the long ones have.
    accounts: [Account; 2],
    /// The work from which a search counts as long.
    long_search: u64,
    /// Counts the changes of kit.
    version: AtomicU64,
    kit: Mutex<Option<(usize, Kit)>>,
    /// Held by the thread that takes a step of a climb.
    pub ascent: Mutex<Ascent>,
}

#[derive(Default)]
struct Account {
    /// In nanoseconds of one typical core.
    spent: AtomicU64,
    /// No rung that this account pays for is due before this much is spent.
    next_review: AtomicU64,
}

/// What goes on between two rungs.
#[derive(Default)]
pub(super) struct Ascent {
    /// The rung being climbed to.
    pub target: Option<usize>,
    /// Those of its tables that are ready.
    pub tables: Vec<Arc<Table>>,
    /// The steps for which there has been no room.
    pub waits: u32,
    /// Rungs that memory was lacking for, each with the spending at which to try again.
    pub put_off: Vec<(usize, u64)>,
}

impl Ladder {
    pub fn new(rungs: Vec<Rung>) -> Self {
        Self {
            long_search: rungs.iter().map(|rung| rung.shortest_search).fold(0, u64::max),
            rungs,
            accounts: Default::default(),
            version: AtomicU64::new(0),
            kit: Mutex::default(),
            ascent: Mutex::default(),
        }
    }

    /// What the highest rung reached has assembled, if one is.
    pub fn kit<K: Any + Send + Sync>(&self) -> Option<Arc<K>> {
        lock(&self.kit).clone()?.1.downcast().ok()
    }

    /// The rung that the kit is from.
    pub fn standing(&self) -> Option<usize> {
        lock(&self.kit).as_ref().map(|&(rung, _)| rung)
    }

    pub fn rungs_above(&self) -> std::ops::Range<usize> {
        self.standing().map_or(0, |rung| rung + 1)..self.rungs.len()
    }

    pub fn version(&self) -> u64 {
        self.version.load(Relaxed)
    }

    fn account(&self, rung: usize) -> &Account {
        &self.accounts[usize::from(self.rungs[rung].shortest_search > 0)]
    }

    /// The accounts that a search with so much work counts in.
    fn accounts_of(&self, search: u64) -> &[Account] {
        &self.accounts[..1 + usize::from(search >= self.long_search)]
    }

    /// Adds the work of a step, in a search that has had so much in all.
    pub fn spend(&self, work: u64, search: u64) {
        for account in self.accounts_of(search) {
            account.spent.fetch_add(work, Relaxed);
        }
    }

    /// Takes it that a search has had this much work, or will.
    pub fn count_on(&self, search: u64) {
        for account in self.accounts_of(search) {
            account.spent.fetch_max(search, Relaxed);
        }
    }

    pub fn needs_review(&self) -> bool {
        self.accounts.iter().any(|account| account.spent.load(Relaxed) >= account.next_review.load(Relaxed))
    }

    /// The highest rung within `budget` bytes that the work so far pays for.
    pub fn due(&self, ascent: &Ascent, shelf: &Shelf, budget: u64) -> Option<usize> {
        let standing = self.standing();
        let price = |rung: usize| {
            let cost: u64 = self.rungs[rung].recipes.iter().map(|recipe| shelf.cost(recipe.as_ref())).sum();
            let put_off = ascent.put_off.iter().filter(|&&(known, _)| known == rung).map(|&(_, until)| until);
            // The first tables gain far more than any later ones, so they are taken sooner.
            put_off.fold(cost / if standing.is_none() { 16 } else { 2 }, u64::max)
        };
        let above = self.rungs_above();
        let prices: Vec<_> =
            above.filter(|&rung| self.rungs[rung].peak_bytes() <= budget).map(|r| (r, price(r))).collect();
        let due = prices.iter().rfind(|&&(rung, price)| price <= self.account(rung).spent.load(Relaxed));
        for account in self.accounts.iter().filter(|_| due.is_none()) {
            let own = prices.iter().filter(|&&(rung, _)| std::ptr::eq(self.account(rung), account));
            account.next_review.store(own.map(|&(_, price)| price).min().unwrap_or(u64::MAX), Relaxed);
        }
        due.map(|&(rung, _)| rung)
    }

    /// Ends a climb whose tables are all ready.
    pub fn arrive(&self, ascent: &mut Ascent, rung: usize) {
        let kit = (self.rungs[rung].assemble)(std::mem::take(&mut ascent.tables));
        (ascent.target, ascent.waits) = (None, 0);
        *lock(&self.kit) = Some((rung, kit));
        self.version.fetch_add(1, Relaxed);
    }

    /// Ends a climb that memory is lacking for, until the work has grown by this factor.
    pub fn put_off(&self, ascent: &mut Ascent, rung: usize, factor: u64) {
        ascent.put_off.retain(|&(known, _)| known != rung);
        ascent.put_off.push((rung, self.account(rung).spent.load(Relaxed).max(1_000_000).saturating_mul(factor)));
        (ascent.target, ascent.tables, ascent.waits) = (None, Vec::new(), 0);
    }

    /// Lets go of the kit, and says whether there was one. Its tables are freed once the searches have noticed.
    pub fn drop_kit(&self) -> bool {
        let held = lock(&self.kit).take().is_some();
        self.version.fetch_add(held.into(), Relaxed);
        self.accounts[0].next_review.store(0, Relaxed);
        held
    }

    /// Makes room for another ladder, and says whether it held anything. Tables must then be earned again.
    pub fn evict(&self) -> bool {
        let Ok(mut ascent) = self.ascent.try_lock() else { return false };
        let climbing = std::mem::take(&mut *ascent).target.is_some();
        let held = self.drop_kit() || climbing;
        if held {
            self.accounts.iter().for_each(|account| account.spent.store(0, Relaxed));
        }
        held
    }
}
