//! A grade in the form of Gradescope's `results.json`.

use serde::Serialize;

use super::{text, words};
use crate::course::round;
use crate::model::Record;
use crate::model::{Case, Standing, Verdict};

/// Gradescope would otherwise read the top-level output as HTML.
const TEXT: &str = "text";
const HELD: &str = "Held for a person to look at";
const NOT_FINAL: &str =
    "This score is not final: it is the points earned so far, and your instructor has yet to look.";

#[derive(Serialize)]
pub struct Results {
    score: f64,
    output: String,
    output_format: &'static str,
    stdout_visibility: &'static str,
    tests: Vec<Test>,
    /// Why the submission is held, and what it is a copy of. The student does not see these.
    #[serde(skip)]
    pub for_staff: Vec<String>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    status: &'static str,
    output: String,
    output_format: &'static str,
    visibility: &'static str,
}

impl Results {
    pub fn of(record: &Record) -> Results {
        let cases = record.grade.cases.iter().map(Test::of);
        let output = text::feedback_text(record);
        let mut results = match &record.grade.standing {
            Standing::Graded(score) => Results::new(*score, output, cases.collect()),
            // Gradescope has no "held", and its specification requires a score.
            Standing::Held { reason, .. } => {
                let earned = round(record.grade.cases.iter().map(|case| case.points).sum());
                let tests = [Test::held(NOT_FINAL)].into_iter().chain(cases).collect();
                let for_staff = vec![format!("{HELD}: {}", words::hold_reason(reason))];
                Results {
                    for_staff,
                    ..Results::new(earned, format!("{NOT_FINAL}\n\n{output}"), tests)
                }
            }
        };
        results.for_staff.extend(record.copies.iter().map(words::copy_of));
        results
    }

    /// What stands until the grading has ended.
    pub fn unfinished() -> Results {
        let output = "This score is not final: the grader did not finish. Tell your instructor.";
        Results::new(0.0, output.into(), vec![Test::held(output)])
    }

    fn new(score: f64, output: String, tests: Vec<Test>) -> Results {
        let stdout_visibility = "hidden";
        Results {
            score,
            output,
            output_format: TEXT,
            stdout_visibility,
            tests,
            for_staff: Vec::new(),
        }
    }
}

impl Test {
    fn of(case: &Case) -> Test {
        let name = format!("{} {}", case.puzzle, case.algorithm.word());
        let test = Test::new(name, case.verdict == Verdict::Pass, &words::feedback(case));
        Test { score: Some(case.points), max_score: Some(case.max_points), ..test }
    }

    fn held(output: &str) -> Test {
        Test::new(HELD.into(), false, output)
    }

    fn new(name: String, passed: bool, output: &str) -> Test {
        Test {
            name,
            score: None,
            max_score: None,
            status: if passed { "passed" } else { "failed" },
            output: output.into(),
            output_format: TEXT,
            visibility: "visible",
        }
    }
}
