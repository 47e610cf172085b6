//! Keeps what each program answered, so that a rerun judges it afresh and runs nobody again.
//!
//! A file is a line with a checksum, then JSON. The checksum covers the key as well, so answers
//! that are stale, damaged or from another release look the same: they are not there.

use std::path::PathBuf;
use std::{fs, io};

use crate::course::digest;
use crate::model::Answers;
use crate::report;

/// A folder with one file for each student, so that none pile up.
pub struct Store(pub PathBuf);

impl Store {
    /// What was saved for this student under this key, if it is whole.
    pub fn load(&self, student: &str, key: &str) -> Option<Answers> {
        let text = fs::read_to_string(self.0.join(digest([student]))).ok()?;
        let (checksum, json) = text.split_once('\n')?;
        (checksum == digest([key, json])).then(|| serde_json::from_str(json).ok())?
    }

    pub fn save(&self, student: &str, key: &str, answers: &Answers) -> io::Result<()> {
        let json = serde_json::to_string(answers)?;
        let text = format!("{}\n{json}", digest([key, &json]));
        report::replace(&self.0.join(digest([student])), text.as_bytes())
    }
}
