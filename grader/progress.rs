//! Saves each result as it comes, under a key made of everything that it depends on.
//!
//! A file is a line with a checksum, then JSON. The checksum covers the key as well, so a result
//! that is stale, damaged or from another release looks the same: it is not there.

use std::fs;
use std::io;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::course::digest;
use crate::report;

/// The saved results of one selection of cases. Each student has one file, so none pile up.
pub struct Progress {
    folder: PathBuf,
    selection: String,
}

impl Progress {
    pub fn new(folder: PathBuf, selection: String) -> Progress {
        Progress { folder, selection }
    }

    /// What was saved for this student under this key, if it is whole.
    pub fn load<T: DeserializeOwned>(&self, student: &str, key: &str) -> Option<T> {
        let text = fs::read_to_string(self.path(student)).ok()?;
        let (checksum, json) = text.split_once('\n')?;
        (checksum == digest([key, json])).then(|| serde_json::from_str(json).ok())?
    }

    pub fn save(&self, student: &str, key: &str, result: &impl Serialize) -> io::Result<()> {
        let json = serde_json::to_string(result)?;
        let text = format!("{}\n{json}", digest([key, &json]));
        report::replace(&self.path(student), text.as_bytes())
    }

    fn path(&self, student: &str) -> PathBuf {
        self.folder.join(digest([&self.selection, student]))
    }
}

/// Tells this build of the grader from any other, without reading all of it on every run.
pub fn build() -> io::Result<String> {
    let binary = fs::metadata(std::env::current_exe()?)?;
    Ok(format!("{} {} {:?}", env!("CARGO_PKG_VERSION"), binary.len(), binary.modified()?))
}
