//! The output folder, which holds one class and which one run has at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::model::{PROGRESS, Student};
use crate::report::{GRADES_JSON, LastRun};
use crate::say;

const LOCK: &str = "lock";
/// Holds the path that the class was last read from.
const SOURCE: &str = "source";

/// An output folder, locked until this is dropped or the process ends.
pub struct Out {
    path: PathBuf,
    last: LastRun,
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
        Ok(Out { path: path.into(), last: LastRun::read(path), _lock: lock })
    }

    pub fn progress(&self) -> PathBuf {
        self.path.join(PROGRESS)
    }

    /// Refuses a `class`, read from `source`, whose reports would replace other students'.
    ///
    /// Anyone may join a class. Up to half may leave it, but only from the place that it was read
    /// from before: anywhere else, a part of the class is likelier than a class that has shrunk.
    pub fn admit(&self, class: &[&Student], source: &Path) -> Result<()> {
        let (missing, before) = (self.last.missing_from(class), self.last.submissions.len());
        let have_left = missing.len() * 2 <= before && self.is_source(source);
        // The reports on one hand-in are somebody trying their own work, and no class.
        ensure!(
            missing.is_empty() || have_left || before == 1,
            "{} holds the reports of a class of {before}, and {} lacks {} of them, such as {}. \
             Name another folder with --out; or, if they have left the class, delete {}",
            self.path.display(),
            source.display(),
            missing.len(),
            missing[0],
            self.path.join(GRADES_JSON).display()
        );
        Ok(())
    }

    fn is_source(&self, source: &Path) -> bool {
        fs::read(self.progress().join(SOURCE)).is_ok_and(|saved| saved == absolute(source))
    }

    /// The folder for the reports of the whole class at `source`.
    pub fn for_whole(&self, source: &Path) -> Result<PathBuf> {
        let mark = self.progress().join(SOURCE);
        if !self.is_source(source) {
            let cannot = || format!("cannot write {}", mark.display());
            fs::write(&mark, absolute(source)).with_context(cannot)?;
        }
        Ok(self.path.clone())
    }

    /// The folder for the reports of some of the cases, or of some of the students.
    pub fn for_part(&self) -> PathBuf {
        if self.last.submissions.is_empty() { self.path.clone() } else { self.path.join("partial") }
    }
}

fn absolute(path: &Path) -> Vec<u8> {
    path.canonicalize().unwrap_or_default().into_os_string().into_encoded_bytes()
}
