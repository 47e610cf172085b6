//! Everything on disk that one running program can touch: its working folder and its output.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::limits::{Budget, SCRATCH_DEPTH, SCRATCH_ENTRIES};
use super::platform::{self, Confinement};
use super::scratch::{self, Changes, Scratch};
use crate::model::Limit;

/// What a program prints goes to a file, since a full pipe would make it wait for us.
pub struct Output(File);

impl Output {
    fn new(path: &Path) -> io::Result<Self> {
        File::options().read(true).write(true).create_new(true).open(path).map(Self)
    }

    /// A handle for the program to write to.
    pub fn writer(&self) -> io::Result<File> {
        self.0.try_clone()
    }

    fn len(&self) -> io::Result<u64> {
        Ok(self.0.metadata()?.len())
    }

    /// Empties it, and undoes what the last program did to the handle that it shared.
    fn clear(&mut self) -> io::Result<()> {
        if self.len()? > 0 {
            self.0.set_len(0)?;
        }
        platform::reset_flags(&self.0)?;
        self.0.rewind()
    }

    /// The first `bytes` bytes.
    pub fn head(&mut self, bytes: usize) -> io::Result<String> {
        self.read(0, bytes)
    }

    /// The last `bytes` bytes.
    pub fn tail(&mut self, bytes: usize) -> io::Result<String> {
        self.read(self.len()?.saturating_sub(bytes as u64), bytes)
    }

    fn read(&mut self, start: u64, bytes: usize) -> io::Result<String> {
        let mut read = Vec::new();
        self.0.seek(SeekFrom::Start(start))?;
        (&self.0).take(bytes as u64).read_to_end(&mut read)?;
        Ok(String::from_utf8_lossy(&read).into_owned())
    }
}

/// A working folder and two output files, which are removed with it.
pub struct Workspace {
    folder: PathBuf,
    pub scratch: Scratch,
    pub stdout: Output,
    pub stderr: Output,
    /// What the last inspection found in the working folder.
    pub changes: Changes,
}

impl Workspace {
    pub fn new(folder: PathBuf, confinement: Confinement) -> io::Result<Self> {
        fs::create_dir(&folder)?;
        platform::let_through(&folder, confinement)?;
        Ok(Self {
            scratch: Scratch::new(folder.join("work"), confinement)?,
            stdout: Output::new(&folder.join("stdout"))?,
            stderr: Output::new(&folder.join("stderr"))?,
            changes: Changes::default(),
            folder,
        })
    }

    /// Forgets what was printed.
    pub fn clear_output(&mut self) -> io::Result<()> {
        self.stdout.clear()?;
        self.stderr.clear()
    }

    /// The limit that the files pass, if any. `unlisted` bytes are in files without a name.
    pub fn inspect(&mut self, budget: &Budget, unlisted: u64) -> io::Result<Option<Limit>> {
        self.changes = self.scratch.changes();
        Ok(if self.stdout.len()?.saturating_add(self.stderr.len()?) > budget.output {
            Some(Limit::Output { bytes: budget.output })
        } else if self.changes.bytes.saturating_add(unlisted) > budget.scratch {
            Some(Limit::Scratch { bytes: budget.scratch })
        } else {
            self.changes
                .too_many
                .then_some(Limit::Entries { count: SCRATCH_ENTRIES, depth: SCRATCH_DEPTH })
        })
    }

    /// Fails if the disk is full, in which case a program that failed may not be to blame.
    pub fn check_room(&self) -> io::Result<()> {
        let probe = self.folder.join("probe");
        let written = fs::write(&probe, vec![1; 1 << 16]);
        written.and(scratch::remove(&probe))
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // What stays is removed with the run's whole folder, or by the next run.
        let _ = scratch::remove(&self.folder);
    }
}
