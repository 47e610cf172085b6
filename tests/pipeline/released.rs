//! What the first release stored opens whole. That release made `tests/released`, from this class.

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::common::root;
use crate::desk::{Desk, RIGHT, WRONG};

#[test]
fn a_course_with_a_ruling_and_a_results_folder_with_marks_open_with_no_step() {
    let odd = b"\nright = RushHour\ndef RushHour(*all):\n    path, nodes = right(*all)\n    return path, 3 * nodes + 101\n";
    let desk = Desk::with(&[
        ("class/correct_101_9001_rush-hour.py", RIGHT),
        ("class/oddcounts_102_9002_rush-hour.py", &[RIGHT, odd].concat()),
        ("class/noexit_LATE_103_9003_rush-hour.py", WRONG),
        ("class/noprogram_104_9004_essay.pdf", b"%PDF"),
    ]);
    let released = desk.files(root("tests/released").to_str().unwrap());
    released.iter().for_each(|(path, text)| desk.put(path, text.as_bytes()));
    let sheet = desk.read("results/instructor.csv");
    let then: Value = serde_json::from_str(&desk.read("results/grades.json")).unwrap();

    let ran = desk.grade("class --course course --out results");
    ran.assert_done();
    assert_eq!(Value::from(ran.submissions()), then["submissions"]);
    assert_eq!(
        (&ran.of("oddcounts")["score"], &ran.of("noprogram")["total"]),
        (&80.into(), &42.5.into())
    );
    assert_eq!(desk.read("results/instructor.csv"), sheet);
    assert!(!desk.path("results/edited").exists(), "its pages are known to be the grader's own");
}
