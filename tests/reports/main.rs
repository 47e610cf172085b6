//! From a Canvas download to the gradebook, through the real command. The finer points of each
//! report are tested inside the grader, in `grader/report/tests`.

#[path = "../common/mod.rs"]
mod common;

use std::fs;
use std::process::{Command, Output};

use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use tempfile::TempDir;

const GRADEBOOK: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Rush Hour (71),Current Score\r
    Points Possible,,,,,100.00,(read only)\r
\"Absent, Wholly\",104,,,A,,\r
\"Correct, Late\",101,,,A,{correct},\r
\"Program, No\",102,,,A,{held},\r
";

/// A folder with a Canvas download, in which one student is correct but late and one is held.
struct Noon(TempDir);

impl Noon {
    fn new() -> Self {
        let noon = Self(TempDir::new().unwrap());
        let correct = fs::read(common::root("submissions/correct-counts-goal-tests/rush-hour.py"));
        fs::create_dir(noon.0.path().join("download")).unwrap();
        noon.save("download/correctlate_LATE_101_5001_rush-hour.py", correct.unwrap());
        noon.save("download/programno_102_5002_essay.pdf", "%PDF-1.4");
        noon.save("canvas.csv", gradebook("", ""));
        noon
    }

    fn save(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{name} has no {from}");
        self.save(name, self.read(name).replace(from, to));
    }

    #[track_caller]
    fn grader(&self, args: &str, status: i32) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_grader"));
        let output = command.args(args.split(' ')).current_dir(&self.0).output().unwrap();
        assert_eq!(
            output.status.code(),
            Some(status),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }
}

fn gradebook(correct: &str, held: &str) -> String {
    GRADEBOOK.replace("{correct}", correct).replace("{held}", held)
}

#[test]
fn the_sheet_settles_a_hold_in_the_gradebook_and_the_exit_status() {
    let noon = Noon::new();
    let screen = noon.grader("download --gradebook canvas.csv", 1).stdout;
    assert!(String::from_utf8_lossy(&screen).contains("Absent, Wholly (104)"));
    assert_eq!(noon.read("reports/gradebook.csv"), gradebook("80", ""));

    noon.edit("reports/instructor.csv", ",101,,,,", ",101,17.5,,,");
    noon.edit("reports/instructor.csv", ",102,,,,", ",102,20,0,,See me.");
    let printed = noon.grader("download --gradebook canvas.csv --json", 0).stdout;
    assert_eq!(noon.read("reports/gradebook.csv"), gradebook("97.5", "20"));
    assert_eq!(noon.read("canvas.csv"), gradebook("", ""));
    assert_eq!(String::from_utf8_lossy(&printed), noon.read("reports/grades.json"));
    let settled = &serde_json::from_slice::<Value>(&printed).unwrap()["submissions"][1];
    assert_eq!((&settled["status"], &settled["score"]), (&json!("graded"), &json!(0)));
    assert!(
        noon.read(&format!("reports/{}", settled["feedback_page"].as_str().unwrap()))
            .contains("See me.")
    );
}

#[test]
fn the_courses_late_penalty_reaches_the_gradebook() {
    let noon = Noon::new();
    noon.grader("init course", 0);
    noon.edit("course/course.toml", "late_penalty_percent = 0", "late_penalty_percent = 25");
    noon.grader("download --course course --gradebook canvas.csv", 1);
    assert_eq!(noon.read("reports/gradebook.csv"), gradebook("60", ""));
}

#[test]
fn a_bad_sheet_or_gradebook_stops_the_run_before_any_report() {
    let noon = Noon::new();
    fs::create_dir(noon.0.path().join("reports")).unwrap();
    noon.save("reports/instructor.csv", "name,essay,score,comment\nsomeone,good,,\n");
    for (args, cause) in [
        ("download", "instructor.csv, line 2: the essay is \"good\""),
        ("download --gradebook canvas.csv --column Quiz", "no column is called \"Quiz\""),
        ("download --gradebook missing.csv", "cannot read missing.csv"),
    ] {
        let said = String::from_utf8(noon.grader(args, 2).stderr).unwrap();
        assert!(said.contains(cause), "{said}");
        assert!(!noon.0.path().join("reports/grades.csv").exists());
    }
}
