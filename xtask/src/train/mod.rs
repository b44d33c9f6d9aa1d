//! `cargo xtask train`: makes the weights that guide the search for short solutions.
//!
//! The trainer is part of the library. It is behind the feature `train`, so that no other task waits for its build.

#[cfg(feature = "train")]
mod models;

#[cfg(feature = "train")]
pub use models::run;

#[derive(clap::Args)]
pub struct Args {
    /// The models to train, one after another [default: all]
    models: Vec<String>,
    /// The rounds to train each for [default: as many as its shipped weights had]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Starts from the shipped weights, at a lower rate, and not from nothing
    #[arg(long)]
    refine: bool,
    /// Goes on from the state that an earlier run left in target/training
    #[arg(long)]
    resume: bool,
    /// Trains nothing, and only measures the weights that are there
    #[arg(long, conflicts_with_all = ["rounds", "refine", "resume"])]
    measure: bool,
}

/// Starts the task again, optimised and with the trainer.
#[cfg(not(feature = "train"))]
pub fn run(_: &Args) -> anyhow::Result<()> {
    let mut again = crate::shell::cargo();
    again.args(["run", "--release", "--package", "xtask", "--features", "train", "--"]);
    crate::shell::run(again.args(std::env::args_os().skip(1)))
}
