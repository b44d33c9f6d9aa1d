//! Finds a Rust that can compile for another target: the installed one, or else conda-forge's.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Context;

use crate::shell::{cargo, command, run};

pub const WASM: &str = "wasm32-unknown-unknown";
pub const ARM: &str = "aarch64-unknown-linux-gnu";
/// A release for which conda-forge has both.
const CONDA_RUST: &str = "1.94.0";

/// A cargo that has [`WASM`] or [`ARM`].
pub fn cargo_for(target: &str) -> anyhow::Result<Command> {
    if is_installed(target) {
        return Ok(cargo());
    }
    let cache = dirs::cache_dir().context("there is no cache folder to keep a toolchain in")?;
    let toolchain = cache.join("fifteen-build").join(format!("rust-{CONDA_RUST}"));
    let finished = toolchain.join("finished");
    if !finished.exists() {
        if run(command("rustup").args(["target", "add", target])).is_ok() && is_installed(target) {
            return Ok(cargo());
        }
        let mut install = command("micromamba");
        install.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"]);
        install.arg(&toolchain).arg(format!("rust={CONDA_RUST}"));
        install.args([WASM, ARM].map(|target| format!("rust-std-{target}={CONDA_RUST}")));
        run(&mut install).with_context(|| format!("this needs Rust's {target} target, or micromamba to get it"))?;
        fs::write(finished, "")?;
    }
    let programs = toolchain.join(if cfg!(windows) { "Library/bin" } else { "bin" });
    let mut cargo = command(programs.join("cargo"));
    cargo.env("RUSTC", programs.join("rustc"));
    Ok(cargo)
}

fn is_installed(target: &str) -> bool {
    let output = command("rustc").args(["--print", "target-libdir", "--target", target]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}
