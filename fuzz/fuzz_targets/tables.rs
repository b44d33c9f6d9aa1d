//! A stored table with any damage is refused, and no name or content makes the check panic.
//!
//! An input either edits a real table, or gives a file's name and content. Half of the inputs then mend the length
//! and the checksum, so that the verifiers meet the entries. The tables are tiny, since a verifier reads every entry.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use fifteen::{Cancel, Error, Puzzle, Solver};
use tempfile::TempDir;
use twox_hash::XxHash3_64;

const HEADER: usize = 40;
const MOST_BYTES: u64 = 1000;

fn solver_in_new_folder() -> (TempDir, Solver) {
    let cache = TempDir::new().unwrap();
    let solver = Solver::new().with_threads(1).with_cache(Some(cache.path().into()));
    (cache, solver)
}

/// The names and bytes of some real tables.
static SOUND: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let (_cache, solver) = solver_in_new_folder();
    let tables = solver.build_tables(&Puzzle::standard("5x2".parse().unwrap()), &Cancel::new()).unwrap();
    let tiny = tables.iter().filter(|table| table.bytes() <= MOST_BYTES);
    tiny.map(|table| (table.name(), fs::read(table.path()).unwrap())).collect()
});

/// Stores a table, and checks it as `fifteen tables verify` does. `None` if no file can have this name.
fn verify(name: &str, bytes: &[u8]) -> Option<Result<(), Error>> {
    static CACHE: LazyLock<(TempDir, Solver)> = LazyLock::new(solver_in_new_folder);
    let (cache, solver) = &*CACHE;
    if name.is_empty() || name.contains(['/', '\\', ':']) {
        return None;
    }
    let path = cache.path().join(format!("{name}.fifteen-table"));
    fs::write(&path, bytes).ok()?;
    let verdict = solver.verify_table(&solver.stored_tables().unwrap()[0], &Cancel::new());
    fs::remove_file(path).unwrap();
    Some(verdict)
}

/// Every three bytes are a place and a change: bits to flip there, or 0 to end the file there.
fn edit(bytes: &mut Vec<u8>, edits: &[u8]) {
    for &[low, high, change] in edits.as_chunks().0 {
        let place = usize::from(u16::from_le_bytes([low, high])) % (bytes.len() + 9);
        match bytes.get_mut(place).filter(|_| change != 0) {
            Some(byte) => *byte ^= change,
            None => bytes.resize(place, change),
        }
    }
}

fn seal(bytes: &mut [u8], name: &str) {
    if let Some((header, table)) = bytes.split_at_mut_checked(HEADER) {
        let checksum = XxHash3_64::oneshot_with_seed(XxHash3_64::oneshot(name.as_bytes()), table);
        header[24..].copy_from_slice(&[(table.len() as u64).to_ne_bytes(), checksum.to_ne_bytes()].concat());
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, rest)) = data.split_first() else { return };
    let (is_sealed, is_invented) = (flags & 1 != 0, flags & 2 != 0);
    let (real_name, sound) = &SOUND[usize::from(flags >> 2) % SOUND.len()];
    let (mut name, mut bytes) = (real_name.clone(), sound.clone());
    if is_invented {
        let (line, content) = rest.split_at(rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len()));
        name = String::from_utf8_lossy(line).into();
        bytes.splice(HEADER.., content.iter().skip(1).copied());
    } else {
        edit(&mut bytes, rest);
    }
    if is_sealed {
        seal(&mut bytes, &name);
    }
    let is_sound = (&name, &bytes) == (real_name, sound);
    match verify(&name, &bytes) {
        Some(Ok(())) => assert!(is_sound || is_sealed, "damage passed unseen"),
        Some(Err(error)) => assert!(!is_sound, "{error}"),
        None => {}
    }
});
