//! What `grader --json` printed.

use std::collections::BTreeMap;
use std::fmt;
use std::process::Command;

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Graded {
    pub submissions: Vec<Submission>,
}

#[derive(Deserialize)]
pub struct Submission {
    pub name: String,
    pub status: String,
    pub reason: Option<String>,
    pub score: Option<f64>,
    pub max_score: f64,
    pub provisional_score: Option<f64>,
    pub group: Option<String>,
    pub diagnosis: Vec<String>,
    pub findings: Vec<Finding>,
    pub mistakes: Vec<String>,
    pub conventions: BTreeMap<String, String>,
    pub notes: Vec<String>,
    pub private_notes: Vec<String>,
    pub cases: Vec<Case>,
}

#[derive(Deserialize)]
pub struct Finding {
    pub area: String,
    pub file: Option<String>,
    pub function: Option<String>,
    pub line: Option<usize>,
    pub cost: f64,
    pub text: String,
}

#[derive(Deserialize)]
pub struct Case {
    pub puzzle: String,
    pub algorithm: String,
    pub verdict: String,
    pub points: f64,
    pub max_points: f64,
    pub feedback: String,
}

impl Graded {
    /// Runs the grader, and checks that its exit status says whether anyone is held.
    pub fn by(grader: &mut Command) -> Self {
        let output = grader.arg("--json").output().unwrap();
        let graded: Self = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(&output.stderr)));
        let held = graded.submissions.iter().any(Submission::is_held);
        assert_eq!(output.status.code(), Some(held.into()));
        graded
    }

    pub fn student(&self, name: &str) -> &Submission {
        self.submissions.iter().find(|student| student.name == name).expect(name)
    }

    /// Fails with everyone of whom `holds` is false, not only the first.
    #[track_caller]
    pub fn assert_all(&self, holds: impl Fn(&Submission) -> bool) {
        let wrong = self.submissions.iter().filter(|student| !holds(student));
        let wrong: Vec<_> = wrong.map(Submission::to_string).collect();
        assert!(wrong.is_empty(), "graded wrongly:\n{}", wrong.join("\n"));
    }
}

impl Submission {
    pub fn is_held(&self) -> bool {
        self.status == "held" && self.score.is_none() && self.reason.is_some()
    }

    /// Graded, with every case passed and no diagnosis.
    pub fn is_clean(&self) -> bool {
        self.score == Some(self.max_score)
            && self.diagnosis.is_empty()
            && !self.cases.is_empty()
            && self.failures().next().is_none()
    }

    pub fn has_full_marks(&self) -> bool {
        self.is_clean() && self.score == Some(80.0)
    }

    pub fn lost_points(&self) -> bool {
        self.score.is_some_and(|score| score < self.max_score)
    }

    pub fn failures(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| case.verdict != "pass")
    }
}

impl fmt::Display for Submission {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}: {:?} {:?} {:?}", self.name, self.score, self.reason, self.diagnosis)?;
        for Case { puzzle, algorithm, verdict, feedback, .. } in self.failures().take(2) {
            writeln!(f, "  {puzzle} {algorithm}: {verdict}\n{feedback}")?;
        }
        Ok(())
    }
}
