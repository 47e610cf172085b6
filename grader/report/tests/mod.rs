//! The reports of made-up records, written to real folders.

mod output;

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::Value;
use tempfile::TempDir;

use super::{Class, Options, Record, Reports, Settings};
use crate::collect::Student;
use crate::judge::{Case, Grade, Standing, Verdict};
use crate::run::Task;

/// A submission with one case, worth all 80 points.
fn graded(name: &str, id: &str, score: f64) -> Record {
    let passed = score == 80.0;
    let case = Case {
        puzzle: "test2".into(),
        algorithm: Task::Bfs,
        verdict: if passed { Verdict::Pass } else { Verdict::WrongCount },
        points: score,
        max_points: 80.0,
        feedback: if passed { "" } else { "Expected 8.\nGot 9." }.into(),
        paths: None,
    };
    let (diagnosis, conventions, notes, attachments, private_notes) = Default::default();
    let standing = Standing::Graded(score);
    Record {
        student: Student::new(name, (!id.is_empty()).then_some(id)),
        grade: Grade {
            standing,
            max_score: 80.0,
            cases: vec![case],
            diagnosis,
            conventions,
            notes,
        },
        attachments,
        private_notes,
    }
}

fn held(name: &str, id: &str) -> Record {
    let mut record = graded(name, id, 80.0);
    let (reason, group) = ("Counts like a classmate's.".into(), Some("group-1".into()));
    record.grade.standing = Standing::Held { reason, provisional: Some(80.0), group };
    record
}

/// An output folder, and a class to report into it.
struct Desk {
    dir: TempDir,
    records: Vec<Record>,
}

impl Desk {
    fn new() -> Self {
        Self::of(vec![graded("full", "11", 80.0), graded("part", "22", 62.5), held("waits", "33")])
    }

    fn of(records: Vec<Record>) -> Self {
        Self { dir: TempDir::new().unwrap(), records }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn report(&self) -> Result<Class<'_>> {
        let class: Vec<_> = self.records.iter().map(|record| &record.student).collect();
        let (settings, options) = (Settings::default(), Options::default());
        Reports::open(self.dir.path(), &class, &settings, options)?.write(&self.records)
    }

    /// One field of every submission in the JSON, after reporting.
    fn field(&self, name: &str) -> Value {
        self.report().unwrap();
        let json: Value = serde_json::from_str(&self.read("grades.json")).unwrap();
        json["submissions"].as_array().unwrap().iter().map(|one| one[name].clone()).collect()
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
