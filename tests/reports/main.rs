//! What the instructor types reaches its student, and nothing that the grader writes undoes it.

#![cfg(target_os = "linux")]

#[path = "../pipeline/desk.rs"]
mod desk;
mod folder;
mod gradebook;
mod output;
mod sheet;

use serde_json::Value;

use desk::{Desk, PDF, RIGHT, Ran};

const SHEET: &str = "reports/instructor.csv";
const HEADINGS: &str = "name,id,essay,score,late,comment";
/// A program that is graded, and loses marks.
const LOWER: &[u8] = include_bytes!("../../submissions/mistake-no-exit/rush-hour.py");

/// A Canvas download in which `ann` is correct, `bob` is correct but late, and `cy` is held.
fn canvas() -> Desk {
    Desk::with(&[
        ("class/ann_101_5001_rush-hour.py", RIGHT),
        ("class/bob_LATE_102_5002_rush-hour.py", RIGHT),
        ("class/cy_103_5003_essay.pdf", PDF),
    ])
}

impl Desk {
    /// Saves the instructor's sheet with these rows under its headings.
    fn enter(&self, rows: &str) {
        self.put(SHEET, format!("{HEADINGS}\n{rows}\n").as_bytes());
    }

    #[track_caller]
    fn edit(&self, path: &str, from: &str, to: &str) {
        assert!(self.read(path).contains(from), "{path} has no {from}");
        self.put(path, self.read(path).replace(from, to).as_bytes());
    }

    /// Checks that grading stops with this message, and changes no report and no sheet.
    #[track_caller]
    fn assert_stops(&self, args: &str, message: &str) {
        let reports = || {
            let mut files = self.files("reports");
            files.retain(|path, _| !path.to_string_lossy().starts_with('.'));
            files
        };
        let before = reports();
        self.grade(args).assert_refused(message);
        assert!(reports() == before, "the reports changed");
    }
}

impl Ran {
    /// One field of every submission.
    fn field(&self, name: &str) -> Value {
        self.submissions().iter().map(|one| one[name].clone()).collect()
    }
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
