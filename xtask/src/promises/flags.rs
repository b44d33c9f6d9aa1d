//! The program's commands and flags, with the words that a flag takes, as its help and its errors show them.

use super::Lines;
use crate::program::Program;

pub fn list(program: &Program) -> anyhow::Result<Lines> {
    let mut lines = Lines::new();
    for help in program.helps()? {
        lines.extend(help.text.lines().filter_map(|line| line.strip_prefix("Usage: ")).map(String::from));
        // A flag stands in the first few columns, and a wrapped description further in.
        let entries = help.text.lines().filter_map(|line| line.strip_prefix("      ").or(line.strip_prefix("  ")));
        for entry in entries.filter(|entry| entry.starts_with('-')) {
            let spelling = entry.split("  ").next().unwrap_or(entry);
            let Some((flag, _)) = spelling.split_once(" <") else {
                lines.insert(format!("{} {spelling}", help.name()));
                continue;
            };
            let refusal = program.command(&program.path).args(&help.words).args([flag, "?", "--help"]).output()?.stderr;
            let refusal = String::from_utf8(refusal)?;
            let words = ["VALUE"].into_iter().chain(choices(&refusal));
            lines.extend(words.map(|word| format!("{} {flag} {word}", help.name())));
        }
    }
    Ok(lines)
}

fn choices(refusal: &str) -> impl Iterator<Item = &str> {
    let list = refusal.split_once("choose from ").or(refusal.split_once("possible values: "));
    list.and_then(|(_, list)| list.split(['\n', ']']).next()).into_iter().flat_map(|list| list.split(", "))
}
