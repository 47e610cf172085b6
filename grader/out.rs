//! The output folder, which one run has at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::say;

/// The folder of saved progress. It also shows that the folder around it is the grader's.
pub const PROGRESS: &str = ".progress";
const LOCK: &str = "lock";
/// Is there once the reports cover every case of a whole class.
const WHOLE: &str = "whole";

/// An output folder, locked until this is dropped or the process ends.
pub struct Out {
    path: PathBuf,
    _lock: File,
}

impl Out {
    /// Refuses a folder among the submissions that is not the grader's own: it may be a student's.
    /// Gives the canonical path of one that exists, or of the folders that were made to hold it.
    pub fn check(path: &Path, submissions: &Path) -> Result<Option<PathBuf>> {
        let (Ok(out), Ok(submissions)) = (path.canonicalize(), submissions.canonicalize()) else {
            return Ok(None);
        };
        let is_empty = fs::read_dir(&out).is_ok_and(|mut entries| entries.next().is_none());
        let is_ours = out != submissions && (is_empty || out.join(PROGRESS).is_dir());
        ensure!(
            is_ours || !out.starts_with(&submissions),
            "{} is a part of what is being graded. Name another folder for the reports with --out",
            path.display()
        );
        let only_holds_reports = |folder: &&Path| {
            let is_reports = |path: PathBuf| out.starts_with(&path) || path.join(PROGRESS).is_dir();
            let entries = fs::read_dir(folder);
            entries.is_ok_and(|entries| entries.flatten().all(|entry| is_reports(entry.path())))
        };
        let above = out.ancestors().skip(1).take_while(|folder| !submissions.starts_with(folder));
        Ok(Some(above.take_while(only_holds_reports).last().unwrap_or(&out).into()))
    }

    /// Makes the folder, and waits for any other run that is using it.
    pub fn lock(path: &Path) -> Result<Out> {
        let lock = || {
            fs::create_dir_all(path.join(PROGRESS))?;
            let file =
                File::options().create(true).append(true).open(path.join(PROGRESS).join(LOCK))?;
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                say::aside(&format!("Waiting for another run that is using {}.", path.display()));
            }
            file.lock().map(|()| file)
        };
        let lock = lock().with_context(|| format!("cannot write to {}", path.display()))?;
        Ok(Out { path: path.into(), _lock: lock })
    }

    pub fn progress(&self) -> PathBuf {
        self.path.join(PROGRESS)
    }

    /// The folder for a whole class's reports, which from now on no partial run replaces.
    pub fn for_whole(&self) -> Result<PathBuf> {
        let mark = self.progress().join(WHOLE);
        if !mark.exists() {
            File::create(&mark).with_context(|| format!("cannot write {}", mark.display()))?;
        }
        Ok(self.path.clone())
    }

    /// The folder for the reports of some of the cases, or of some of the students.
    pub fn for_part(&self) -> PathBuf {
        let has_whole = self.progress().join(WHOLE).exists();
        if has_whole { self.path.join("partial") } else { self.path.clone() }
    }
}
