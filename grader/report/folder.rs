//! The output folder, and the ledger of which files in it are the grader's to replace.
//!
//! A file is entered in the ledger before it is put in place, so a run that is killed at any
//! moment leaves no report that the next run would take for somebody else's.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::class::Notice;

const LEDGER: &str = ".written";
const DRAFT: &str = ".grader-draft";
const HEADING: &str = "rush-hour reports, format 1";

/// A short name for this content.
pub fn digest(bytes: &[u8]) -> String {
    let first = Sha256::digest(bytes).iter().fold(0, |sum: u128, &byte| sum << 8 | byte as u128);
    format!("{first:032x}")
}

/// Puts `bytes` at `path` in one step, so that nobody ever sees part of them.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // The name is fixed, so that the next run clears away what a killed one left.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let draft = path.with_file_name(format!(".{name}{DRAFT}"));
    let mut file = File::create_new(&draft).or_else(|error| match error.kind() {
        ErrorKind::AlreadyExists => fs::remove_file(&draft).and_then(|()| File::create_new(&draft)),
        _ => Err(error),
    })?;
    file.write_all(bytes).and_then(|()| fs::rename(&draft, path)).inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}

fn is_draft(name: &str) -> bool {
    name.starts_with('.') && name.ends_with(DRAFT)
}

/// One version of a file that the grader wrote.
#[derive(Clone, PartialEq)]
struct Version {
    content: String,
    length: u64,
    /// Stands for everything that the file was made from.
    key: String,
}

impl Version {
    fn line(&self, name: &str) -> String {
        format!("{} {} {} {name}\n", self.content, self.length, self.key)
    }

    fn parse(line: &str) -> Option<(&str, Self)> {
        let [content, length, key, name] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let version =
            Self { content: content.into(), length: length.parse().ok()?, key: key.into() };
        inside.then_some((name.strip_suffix('\n')?, version))
    }
}

/// One run's changes to the output folder. The caller holds the folder's lock.
pub struct Folder {
    root: PathBuf,
    journal: File,
    /// What the ledger said. After a killed run a file may be any of several versions.
    before: BTreeMap<String, Vec<Version>>,
    /// The ledger is damaged, so a file that it does not list may still be ours.
    unsure: bool,
    now: Mutex<BTreeMap<String, Version>>,
    set_aside: Mutex<Vec<String>>,
}

impl Folder {
    /// Fails if a file of somebody else's has one of the `needed` names.
    pub fn open(root: &Path, needed: &[&str]) -> Result<Self> {
        let path = root.join(LEDGER);
        let cannot = || format!("cannot write {}", path.display());
        let text = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            read => Some(String::from_utf8_lossy(&read.with_context(cannot)?).into_owned()),
        };
        let mut before: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut unsure = text.as_ref().is_some_and(|text| !text.starts_with(HEADING));
        for line in text.iter().flat_map(|text| text.split_inclusive('\n').skip(1)) {
            match Version::parse(line) {
                Some((name, version)) => before.entry(name.to_owned()).or_default().push(version),
                None => unsure = true,
            }
        }
        for name in needed.iter().filter(|name| !unsure && !before.contains_key(**name)) {
            let path = root.join(name);
            ensure!(path.symlink_metadata().is_err(), in_the_way(&path));
        }
        fs::create_dir_all(root.join("feedback")).with_context(cannot)?;
        if text.is_none() {
            replace(&path, format!("{HEADING}\n").as_bytes()).with_context(cannot)?;
        }
        let journal = File::options().append(true).open(&path).with_context(cannot)?;
        let (now, set_aside) = Default::default();
        Ok(Self { root: root.to_owned(), journal, before, unsure, now, set_aside })
    }

    /// Keeps the file `name` as it is if it was made from `key`, and says whether it was.
    pub fn keep(&self, name: &str, key: &str) -> bool {
        let Some([version]) = self.before.get(name).map(Vec::as_slice) else { return false };
        let found = self.root.join(name).symlink_metadata();
        let current = version.key == key && found.is_ok_and(|file| file.len() == version.length);
        if current {
            lock(&self.now).insert(name.to_owned(), version.clone());
        }
        current
    }

    /// Makes and writes the file `name`, unless it was made from `key` already.
    pub fn put(&self, name: &str, key: &str, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
        if self.keep(name, key) { Ok(()) } else { self.write(name, key, &make()?) }
    }

    /// Gives the file `name` this content, and leaves it alone if it has it.
    pub fn write(&self, name: &str, key: &str, bytes: &[u8]) -> Result<()> {
        let path = self.root.join(name);
        let cannot = || format!("cannot write {}", path.display());
        let version =
            Version { content: digest(bytes), length: bytes.len() as u64, key: key.into() };
        let found = content_of(&path).with_context(cannot)?;
        if found.as_ref() != Some(&version.content) {
            if let Some(found) = found {
                ensure!(self.unsure || self.before.contains_key(name), in_the_way(&path));
                self.set_aside_if_edited(name, &found).with_context(cannot)?;
            }
            (&self.journal).write_all(version.line(name).as_bytes()).with_context(cannot)?;
            replace(&path, bytes).with_context(cannot)?;
        }
        lock(&self.now).insert(name.to_owned(), version);
        Ok(())
    }

    /// Removes the reports that this run neither wrote nor kept, and closes the ledger.
    pub fn finish(self) -> Result<Option<Notice>> {
        let now = lock(&self.now);
        let feedback = fs::read_dir(self.root.join("feedback")).into_iter().flatten().flatten();
        for draft in feedback.filter(|file| is_draft(&file.file_name().to_string_lossy())) {
            let _ = fs::remove_file(draft.path());
        }
        for name in self.before.keys().filter(|name| !now.contains_key(*name)) {
            let path = self.root.join(name);
            let cannot = || format!("cannot remove {}, which is out of date", path.display());
            if let Some(found) = content_of(&path).with_context(cannot)?
                && !self.set_aside_if_edited(name, &found).with_context(cannot)?
            {
                fs::remove_file(&path).with_context(cannot)?;
            }
        }
        let lines: String = now.iter().map(|(name, version)| version.line(name)).collect();
        let (path, text) = (self.root.join(LEDGER), format!("{HEADING}\n{lines}"));
        if fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
            replace(&path, text.as_bytes())
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let mut names = lock(&self.set_aside).clone();
        names.sort();
        Ok(Notice::about("Reports that had been edited were moved, not overwritten", names))
    }

    /// Moves a report that is no longer as the grader left it, since the changes are somebody's.
    fn set_aside_if_edited(&self, name: &str, content: &str) -> io::Result<bool> {
        if self.before.get(name).into_iter().flatten().any(|version| version.content == content) {
            return Ok(false);
        }
        let mut places = (1..).map(|number| format!("edited/{number}/{name}"));
        let place = places.find(|place| self.root.join(place).symlink_metadata().is_err());
        let place = place.unwrap_or_default();
        let path = self.root.join(&place);
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        fs::rename(self.root.join(name), path)?;
        lock(&self.set_aside).push(place);
        Ok(true)
    }
}

/// The digest of what is at `path`, if anything is. A link or a folder matches no file.
fn content_of(path: &Path) -> io::Result<Option<String>> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(found) if found.is_file() => Ok(Some(digest(&fs::read(path)?))),
        Ok(_) => Ok(Some(String::new())),
    }
}

fn in_the_way(path: &Path) -> String {
    let path = path.display();
    format!(
        "{path} is in the way, and the grader did not write it: move it, or choose another --out"
    )
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
