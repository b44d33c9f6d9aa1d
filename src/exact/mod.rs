//! Shortest solutions, by iterative deepening (Korf, 1985).
//!
//! A [`Space`] knows the children of a batch of nodes and their estimates. An [`Engine`] searches one bound in
//! some spaces, on any number of threads. The [`Driver`] raises the bound until a solution is proved.

mod driver;
mod engine;
mod fringe;
mod job;
pub(crate) mod multi;
#[cfg(test)]
pub(crate) mod reference;
mod scout;
mod space;
pub(crate) mod table_free;
#[cfg(test)]
pub(crate) mod testing;
mod trail;
pub(crate) mod tuned;
pub(crate) mod variant;
mod worker;

pub(crate) use driver::Driver;
pub(crate) use engine::{Engine, Swept, engine};
pub(crate) use job::Job;
pub(crate) use space::{Entry, Plunge, Slide, Space, Wanted};
