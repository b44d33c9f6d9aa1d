//! The program, run as its users run it.

mod checkpoints;
#[cfg(unix)]
mod faults;
mod help;
mod input;
mod lab;
mod play;
mod program;
mod review;
mod rules;
mod solve;
#[cfg(unix)]
mod streams;
mod variants;
