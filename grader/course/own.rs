//! A course of one's own, away from this repository.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::files::{Files, SETTINGS, snapshot_path};
use super::{Expected, Settings, Snapshot, no_points_notice};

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

/// Writes a `.snap.new` for each puzzle whose snapshot is missing or has other figures. The grader
/// never reads one: `cargo insta review` has to accept it first.
///
/// Gives the files that it wrote, and the notices that the course will have once they are accepted.
pub fn write_pending_snapshots(dir: &Path) -> Result<(Vec<PathBuf>, Vec<String>)> {
    let files = Files::read(dir)?;
    let settings = Settings::parse(&files.text(SETTINGS).unwrap_or_default()).context(SETTINGS)?;
    let boards = files.boards()?;
    let snapshots: Vec<_> = boards.par_iter().map(|(_, board)| Snapshot::search(board)).collect();
    let (mut written, mut notices) = (Vec::new(), Vec::new());
    for ((name, board), snapshot) in boards.iter().zip(snapshots) {
        let source = format!("puzzles/{name}.text");
        let (snapshot, path) = (snapshot.context(source.clone())?, snapshot_path(name));
        notices.extend(no_points_notice(name, board, &Expected::new(board, &snapshot), &settings));
        let pending = dir.join(format!("{path}.new"));
        // One that is left from an earlier state of the puzzle must not be accepted.
        if pending.symlink_metadata().is_ok() {
            fs::remove_file(&pending).with_context(|| cannot_write(&pending))?;
        }
        let accepted = files.text(&path).and_then(|text| Snapshot::read(&text, board).ok());
        if accepted.as_ref() != Some(&snapshot) {
            let text = format!("---\nsource: {source}\n---\n{}", snapshot.text(board));
            create(&pending, text.as_bytes())?;
            written.push(pending);
        }
    }
    let manifest = dir.join(MANIFEST.0);
    if !written.is_empty() && !manifest.exists() {
        create(&manifest, MANIFEST.1.as_bytes())?;
    }
    Ok((written, notices))
}

fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::File::create_new(path)?.write_all(bytes))
        .with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
