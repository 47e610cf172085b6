//! Whom an output folder's reports are about, read back from its `grades.json`.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::class::{Notice, Row};
use super::names::GRADES_JSON;
use super::owners::{RowOwners, lasting};
use super::points::Points;
use crate::model::Student;

/// Goes up with each release that gives other scores for the same answers.
pub const MARKING: u32 = 2;

/// The last grading of a whole class. It has no submissions if there has been none.
#[derive(Default, Deserialize)]
pub struct LastRun {
    pub submissions: Vec<Reported>,
    partial: Option<String>,
    #[serde(default)]
    marking: u32,
}

/// One student of that class.
#[derive(Deserialize)]
pub struct Reported {
    pub name: String,
    id: Option<String>,
    score: Option<f64>,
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

    /// Whose scores are not those that an earlier release gave them.
    pub(super) fn changes(&self, rows: &[Row]) -> Option<Notice> {
        let class: Vec<_> = rows.iter().map(|row| &row.record.student).collect();
        let owners = RowOwners::new(&class);
        let change = |then: &Reported| {
            let &[now] = &then.among(&owners)[..] else { return None };
            let (was, is) = (Points(then.score?), rows[now].marks.map(|marks| marks.score));
            let shown = is.map_or("held".into(), |score| score.to_string());
            (is != Some(was)).then(|| format!("{}, from {was} to {shown}", rows[now].name()))
        };
        let earlier = self.submissions.iter().filter(|_| self.marking < MARKING);
        Notice::about(
            "Scores that an earlier release gave have changed",
            earlier.filter_map(change).collect(),
        )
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
