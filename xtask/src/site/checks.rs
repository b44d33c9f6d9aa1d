//! The game's tests and linters, and the tools that they need.

use std::env;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Context;

use super::build;
use crate::program::Program;
use crate::shell::{command, root, run};

/// Tests the model in Node, and then the served page and the static site in Chromium.
pub fn test() -> anyhow::Result<()> {
    install_packages()?;
    run(npm().args(["run", "test:model"]))?;
    let (chromium, site) = (chromium()?, build()?);
    let places = [("CHROMIUM", chromium), ("FIFTEEN_SITE", site), ("FIFTEEN_PROGRAM", Program::build()?.path)];
    run(npm().args(["run", "test:browser"]).envs(places))
}

/// Runs eslint, prettier and tsc.
pub fn lint() -> anyhow::Result<()> {
    install_packages()?;
    run(npm().args(["run", "lint"]))
}

fn npm() -> Command {
    let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(root().join("web"));
    npm
}

fn install_packages() -> anyhow::Result<()> {
    let modified = |file: &str| fs::metadata(root().join("web").join(file)).and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") >= modified("package-lock.json") {
        return Ok(());
    }
    run(npm().arg("ci")).context("the game's tests need Node.js 20 or later, with npm")
}

/// The browser that `CHROMIUM` names, or one that is installed, or else Debian's, which it installs.
fn chromium() -> anyhow::Result<PathBuf> {
    if let Some(found) = env::var_os("CHROMIUM").map(PathBuf::from).or_else(find_chromium) {
        return Ok(found);
    }
    let advice = "the browser tests need Chromium: install it, or name it in CHROMIUM";
    run(command("apt-get").args(["update", "--quiet"])).context(advice)?;
    let install = ["install", "--yes", "--quiet", "--no-install-recommends", "chromium", "fonts-dejavu-core"];
    run(command("apt-get").args(install).env("DEBIAN_FRONTEND", "noninteractive")).context(advice)?;
    find_chromium().context(advice)
}

fn find_chromium() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let on_path = env::split_paths(&path).flat_map(|folder| names.map(|name| folder.join(name)));
    let on_macos = ["Chromium", "Google Chrome"].map(|name| format!("/Applications/{name}.app/Contents/MacOS/{name}"));
    on_path.chain(on_macos.map(PathBuf::from)).find(|program| program.is_file())
}
