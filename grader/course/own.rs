//! A course of one's own, away from this repository.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::files::{Files, snapshot_path};
use super::snapshot;

/// `cargo insta review` works only in a Cargo package.
const MANIFEST: (&str, &str) = ("Cargo.toml", include_str!("manifest.toml"));

/// Copies the built-in course into `dir`. If any of its files is there already, nothing is written.
pub fn init(dir: &Path) -> Result<()> {
    let Files(mut files) = Files::built_in();
    files.push((MANIFEST.0.into(), MANIFEST.1.into()));
    for (name, _) in &files {
        let path = dir.join(name);
        let is_free = path.symlink_metadata().is_err();
        ensure!(is_free, "{} already exists; give a new folder", path.display());
    }
    files.iter().try_for_each(|(name, bytes)| create(&dir.join(name), bytes))
}

/// Writes a `.snap.new` for each puzzle whose snapshot is missing or differs, and lists them.
/// The grader never reads one: `cargo insta review` has to accept it first.
pub fn write_pending_snapshots(dir: &Path) -> Result<Vec<PathBuf>> {
    let files = Files::read(dir)?;
    let snapshots: Vec<Result<_>> = (files.boards()?.into_par_iter())
        .map(|(name, board)| {
            let text = snapshot::write(&board).with_context(|| format!("puzzles/{name}.text"))?;
            Ok((snapshot_path(&name), format!("---\nsource: puzzles/{name}.text\n---\n{text}")))
        })
        .collect();
    let mut written = Vec::new();
    for (path, text) in snapshots.into_iter().collect::<Result<Vec<_>>>()? {
        let pending = dir.join(format!("{path}.new"));
        // One that is left from an earlier state of the puzzle must not be accepted.
        if pending.symlink_metadata().is_ok() {
            fs::remove_file(&pending).with_context(|| cannot_write(&pending))?;
        }
        if files.text(&path).is_none_or(|old| snapshot::body(&old) != snapshot::body(&text)) {
            create(&pending, text.as_bytes())?;
            written.push(pending);
        }
    }
    let manifest = dir.join(MANIFEST.0);
    if !written.is_empty() && !manifest.exists() {
        create(&manifest, MANIFEST.1.as_bytes())?;
    }
    Ok(written)
}

fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::File::create_new(path)?.write_all(bytes))
        .with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
