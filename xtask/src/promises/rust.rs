//! The library's items, with the traits that they implement.

use anyhow::Context;

use super::Lines;
use crate::shell;

pub fn list() -> anyhow::Result<Lines> {
    // A stable rustdoc writes JSON only under this variable. Build scripts watch it, so the build has its own folder.
    let (mut rustdoc, folder) = (shell::cargo(), shell::target_folder().join("promises"));
    rustdoc.env("RUSTC_BOOTSTRAP", "fifteen");
    rustdoc.args(["rustdoc", "--quiet", "--locked", "--lib", "--no-default-features", "--target-dir"]).arg(&folder);
    shell::run(rustdoc.args(["--", "-Zunstable-options", "--output-format=json", "--deny=warnings"]))?;
    let api = public_api::Builder::from_rustdoc_json(folder.join("doc/fifteen.json")).omit_blanket_impls(true).build();
    let api = api.context("each release of the crate public-api reads the JSON of only some releases of Rust")?;
    // Of the traits that the compiler implements, only `Send` and `Sync` are promised.
    let incidental = ["Freeze", "Unpin", "UnsafeUnpin", "UnwindSafe", "RefUnwindSafe", "StructuralPartialEq"];
    let is_promised = |line: &String| match line.strip_prefix("impl").map(|line| line.split_once(" for ")) {
        Some(Some((head, _))) => !head.contains('!') && !incidental.iter().any(|name| head.ends_with(name)),
        Some(None) => false,
        None => true,
    };
    Ok(api.items().map(|item| without_foreign_modules(&item.to_string())).filter(is_promised).collect())
}

/// Where other crates keep their items inside is their business, and changes with their releases.
fn without_foreign_modules(line: &str) -> String {
    let pieces = line.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    let is_foreign = |piece: &str| ["core::", "alloc::", "std::", "serde"].iter().any(|root| piece.starts_with(root));
    pieces.map(|piece| piece.rsplit_once("::").filter(|_| is_foreign(piece)).map_or(piece, |(_, name)| name)).collect()
}
