//! The output folder, and the ledger of which files in it are the grader's to replace.
//!
//! A file is entered in the ledger before it is put in place, so a run that is killed at any
//! moment leaves no report that the next run would take for somebody else's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::class::Notice;

const LEDGER: &str = ".written";

/// A short name for this content.
pub fn digest(bytes: &[u8]) -> String {
    let first = Sha256::digest(bytes).iter().fold(0, |sum: u128, &byte| sum << 8 | byte as u128);
    format!("{first:032x}")
}

/// Puts `bytes` at `path` in one step, so that nobody ever sees part of them.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // The name is fixed, so that the next run clears away what a killed one left.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let draft = path.with_file_name(format!(".{name}.grader-draft"));
    let mut file = File::create_new(&draft).or_else(|error| match error.kind() {
        ErrorKind::AlreadyExists => fs::remove_file(&draft).and_then(|()| File::create_new(&draft)),
        _ => Err(error),
    })?;
    file.write_all(bytes).and_then(|()| fs::rename(&draft, path)).inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}

/// One run's changes to the output folder. The caller holds the folder's lock.
pub struct Folder {
    root: PathBuf,
    journal: File,
    /// The digests that the ledger has for each file. A killed run may have left several.
    before: BTreeMap<String, BTreeSet<String>>,
    /// The ledger's lines for this run.
    now: BTreeSet<String>,
    set_aside: Vec<String>,
}

impl Folder {
    /// Fails if a file of somebody else's has one of the `needed` names.
    pub fn open(root: &Path, needed: &[&str]) -> Result<Self> {
        let path = root.join(LEDGER);
        let cannot = || format!("cannot write {}", path.display());
        let mut before: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        let ledger = fs::read(&path).unwrap_or_default();
        for (content, name) in String::from_utf8_lossy(&ledger).lines().filter_map(parse) {
            before.entry(name.to_owned()).or_default().insert(content.to_owned());
        }
        for name in needed.iter().filter(|name| !before.contains_key(**name)) {
            let path = root.join(name);
            ensure!(path.symlink_metadata().is_err(), in_the_way(&path));
        }
        fs::create_dir_all(root.join("feedback")).with_context(cannot)?;
        let journal = File::options().create(true).append(true).open(&path).with_context(cannot)?;
        Ok(Self { root: root.into(), journal, before, now: BTreeSet::new(), set_aside: Vec::new() })
    }

    /// Whether the last run gave the file `name` this very content.
    pub fn had(&self, name: &str, bytes: &[u8]) -> bool {
        self.before.get(name).is_some_and(|contents| contents.iter().eq([&digest(bytes)]))
    }

    /// Keeps the file `name` as an earlier run wrote it, if one did.
    pub fn keep(&mut self, name: &str) {
        let contents = self.before.get(name).into_iter().flatten();
        self.now.extend(contents.map(|content| line(content, name)));
    }

    /// Gives the file `name` this content, and leaves it alone if it has it.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let (path, content) = (self.root.join(name), digest(bytes));
        let cannot = || format!("cannot write {}", path.display());
        let found = content_of(&path).with_context(cannot)?;
        if found.as_ref() != Some(&content) {
            if let Some(found) = found {
                ensure!(self.before.contains_key(name), in_the_way(&path));
                self.set_aside_if_edited(name, &found).with_context(cannot)?;
            }
            self.journal.write_all(line(&content, name).as_bytes()).with_context(cannot)?;
            replace(&path, bytes).with_context(cannot)?;
        }
        self.now.insert(line(&content, name));
        Ok(())
    }

    /// Removes the reports that this run neither wrote nor kept, and closes the ledger.
    pub fn finish(mut self) -> Result<Option<Notice>> {
        let ledger: String = self.now.iter().map(String::as_str).collect();
        let current: BTreeSet<_> = ledger.lines().filter_map(parse).map(|(_, name)| name).collect();
        let stale = self.before.keys().filter(|name| !current.contains(name.as_str()));
        for name in stale.cloned().collect::<Vec<_>>() {
            let path = self.root.join(&name);
            let cannot = || format!("cannot remove {}, which is out of date", path.display());
            if let Some(found) = content_of(&path).with_context(cannot)?
                && !self.set_aside_if_edited(&name, &found).with_context(cannot)?
            {
                fs::remove_file(&path).with_context(cannot)?;
            }
        }
        let path = self.root.join(LEDGER);
        if fs::read(&path).ok().as_deref() != Some(ledger.as_bytes()) {
            replace(&path, ledger.as_bytes())
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let text = "Reports that had been edited were moved, not overwritten";
        Ok(Notice::about(text, self.set_aside))
    }

    /// Moves a report that is no longer as the grader left it, since the changes are somebody's.
    fn set_aside_if_edited(&mut self, name: &str, content: &str) -> io::Result<bool> {
        if self.before[name].contains(content) {
            return Ok(false);
        }
        let mut places = (1..).map(|number| format!("edited/{number}/{name}"));
        let place = places.find(|place| self.root.join(place).symlink_metadata().is_err());
        let place = place.unwrap_or_default();
        let path = self.root.join(&place);
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        fs::rename(self.root.join(name), path)?;
        self.set_aside.push(place);
        Ok(true)
    }
}

fn line(content: &str, name: &str) -> String {
    format!("{content}\t{name}\n")
}

/// A digest and a name. Version 0.1 put spaces and two more fields between them.
fn parse(line: &str) -> Option<(&str, &str)> {
    let spaced = || Some((line.split(' ').next()?, line.splitn(4, ' ').nth(3)?));
    let (content, name) = line.split_once('\t').or_else(spaced)?;
    let inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    (inside && content.len() == 32 && !name.is_empty()).then_some((content, name))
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
