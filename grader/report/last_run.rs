//! Whom an output folder's reports are about, read back from its `grades.json`.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::names::GRADES_JSON;
use super::owners::{RowOwners, lasting};
use crate::model::Student;

/// The last grading of a whole class. It has no submissions if there has been none.
#[derive(Default, Deserialize)]
pub struct LastRun {
    pub submissions: Vec<Reported>,
    partial: Option<String>,
}

/// One student of that class.
#[derive(Deserialize)]
pub struct Reported {
    pub name: String,
    id: Option<String>,
    essay: Option<f64>,
    score_by_instructor: bool,
    comment: String,
    late: bool,
}

impl LastRun {
    pub fn read(out: &Path) -> Self {
        let json = fs::read(out.join(GRADES_JSON)).unwrap_or_default();
        let run = serde_json::from_slice::<Self>(&json).ok();
        run.filter(|run| run.partial.is_none()).unwrap_or_default()
    }

    /// The names of those who are not in `class`.
    pub fn missing_from(&self, class: &[&Student]) -> Vec<&str> {
        let owners = RowOwners::new(class);
        let missing = self.submissions.iter().filter(|then| then.among(&owners).is_empty());
        missing.map(|then| then.name.as_str()).collect()
    }
}

impl Reported {
    /// Who this may be in today's class.
    pub(super) fn among(&self, owners: &RowOwners) -> Vec<usize> {
        owners.candidates(&lasting(&self.name), &lasting(self.id.as_deref().unwrap_or_default()))
    }

    /// Whether the sheet had anything for this student, who is `now` in today's class.
    pub(super) fn had_entries(&self, now: &Student) -> bool {
        let marked = self.essay.is_some() || self.score_by_instructor;
        marked || !self.comment.is_empty() || self.late != now.late
    }
}
