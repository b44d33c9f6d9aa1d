//! Compiles the library to wasm.

use std::path::PathBuf;

use crate::shell::{cargo, run, target_folder};
use crate::toolchain::{self, WASM};

/// Builds the wasm and its ES module, and gives their folder.
pub fn build() -> anyhow::Result<PathBuf> {
    let folder = target_folder().join("site");
    let mut compile = toolchain::cargo_for(WASM)?;
    compile.args(["build", "--release", "--package", "fifteen-wasm", "--target", WASM, "--target-dir"]).arg(&folder);
    run(&mut compile)?;

    let (wasm, module) = (folder.join(WASM).join("release/fifteen_wasm.wasm"), folder.join("module"));
    // Optimising this tool would take far longer than it ever runs.
    let mut bindgen = cargo();
    bindgen.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").args(["run", "--package", "fifteen-bindgen", "--"]);
    run(bindgen.arg(wasm).arg(&module))?;
    Ok(module)
}
