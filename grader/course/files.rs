//! A course's files, from a folder or from the copy that is built in.

use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use rush_hour::{Board, formats};

pub const SETTINGS: &str = "course.toml";

/// Each folder, and the extension of the files in it that count.
const FOLDERS: [(&str, &str); 2] = [("puzzles", "text"), ("expected", "snap")];

static BUILT_IN: [Dir; 2] =
    [include_dir!("$CARGO_MANIFEST_DIR/puzzles"), include_dir!("$CARGO_MANIFEST_DIR/expected")];

/// No file of a course comes near this many bytes.
const LARGEST: u64 = 1 << 20;

/// Paths inside the course, with `/` between their parts, and their content, sorted by path.
#[derive(Clone, Debug)]
pub struct Files(pub Vec<(String, Vec<u8>)>);

impl Files {
    /// A puzzle joins this copy once it has a reviewed snapshot. Until then only a run in the
    /// checkout stops for it, so that `cargo insta test` can write that snapshot and pass.
    pub fn built_in() -> Self {
        let mut files = vec![(SETTINGS.into(), include_bytes!("../../course.toml").to_vec())];
        for ((folder, extension), dir) in FOLDERS.into_iter().zip(&BUILT_IN) {
            files.extend(dir.files().filter_map(|file| {
                Some((member(folder, extension, file.path())?, file.contents().to_vec()))
            }));
        }
        let is_reviewed = |name: &str| BUILT_IN[1].contains(format!("{name}.snap"));
        files.retain(|(path, _)| puzzle_name(path).is_none_or(is_reviewed));
        files.sort();
        Self(files)
    }

    pub fn read(dir: &Path) -> Result<Self> {
        ensure!(
            dir.join(SETTINGS).exists(),
            "{} is not a course: it has no {SETTINGS}. `grader init DIR` makes one",
            dir.display()
        );
        let mut files = vec![(SETTINGS.into(), read(&dir.join(SETTINGS))?)];
        for (folder, extension) in FOLDERS {
            let path = dir.join(folder);
            if !path.exists() {
                continue;
            }
            for entry in fs::read_dir(&path).with_context(|| cannot_read(&path))? {
                let path = entry.with_context(|| cannot_read(&path))?.path();
                if let Some(name) = member(folder, extension, &path) {
                    files.push((name, read(&path)?));
                } else if folder == "puzzles" && is_misnamed_puzzle(&path) {
                    bail!("{} would not be graded: name it NAME.text", path.display());
                }
            }
        }
        files.sort();
        Ok(Self(files))
    }

    pub fn text(&self, path: &str) -> Option<String> {
        self.0.iter().find(|(name, _)| name == path).map(|(_, bytes)| formats::decode(bytes))
    }

    /// Each puzzle's name and board.
    pub fn boards(&self) -> Result<Vec<(String, Board)>> {
        let mut boards = Vec::new();
        for (path, bytes) in &self.0 {
            let Some(name) = puzzle_name(path) else { continue };
            // The name is also a Lisp symbol, a key in the settings and a file in the scratch folder.
            let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
            ensure!(
                name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(is_plain),
                "{path:?}: a puzzle's name is a letter and then letters, digits, - and _"
            );
            let board = formats::parse(&formats::decode(bytes)).with_context(|| path.clone())?;
            boards.push((name.into(), board));
        }
        Ok(boards)
    }
}

/// The name of the puzzle at this path inside the course, if it is one.
pub fn puzzle_name(path: &str) -> Option<&str> {
    path.strip_prefix("puzzles/")?.strip_suffix(".text")
}

pub fn snapshot_path(puzzle: &str) -> String {
    format!("expected/{puzzle}.snap")
}

/// The path inside the course of a file that counts. Hidden files are an editor's or macOS's.
fn member(folder: &str, extension: &str, path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy();
    (path.extension()? == extension && !name.starts_with('.')).then(|| format!("{folder}/{name}"))
}

/// Notepad saves `mine.text` as `mine.text.txt`, and one edition of the course uses `.txt`.
fn is_misnamed_puzzle(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    (extension == "txt" || extension == "text")
        && !path.with_extension("text").exists()
        && read(path).is_ok_and(|bytes| formats::parse(&formats::decode(&bytes)).is_ok())
        && !path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "{} is not a file", path.display());
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes))
        .with_context(|| cannot_read(path))?;
    ensure!(bytes.len() as u64 <= LARGEST, "{} is larger than 1 MB", path.display());
    Ok(bytes)
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
