//! Clock, threads, files and table memory: all that wasm lacks.

mod clock;
mod kernel;
mod machine;
mod memory;
mod signals;
#[cfg(target_arch = "x86_64")]
pub(crate) mod simd;
mod threads;

pub(crate) use clock::Stopwatch;
pub(crate) use kernel::{Kernel, prefetch, prefetch_at};
pub(crate) use machine::{cache_folder, cores, default_memory};
pub(crate) use memory::{Budget, Reservation, TableMemory, refused};
pub use signals::{Cancel, Event};
pub(crate) use threads::{for_each_parallel, lock, pause};
