//! What the first release stored opens whole. That release made `tests/released`, from this class.

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::common::root;
use crate::desk::{Desk, RIGHT, WRONG};

fn released() -> Desk {
    let odd = b"\nright = RushHour\ndef RushHour(*all):\n    path, nodes = right(*all)\n    return path, 3 * nodes + 101\n";
    let desk = Desk::with(&[
        ("class/correct_101_9001_rush-hour.py", RIGHT),
        ("class/oddcounts_102_9002_rush-hour.py", &[RIGHT, odd].concat()),
        ("class/noexit_LATE_103_9003_rush-hour.py", WRONG),
        ("class/noprogram_104_9004_essay.pdf", b"%PDF"),
    ]);
    let released = desk.files(root("tests/released").to_str().unwrap());
    released.iter().for_each(|(path, text)| desk.put(path, text.as_bytes()));
    desk
}

#[test]
fn a_course_with_a_ruling_and_a_results_folder_with_marks_open_with_no_step() {
    let desk = released();
    let sheet = desk.read("results/instructor.csv");
    let then: Value = serde_json::from_str(&desk.read("results/grades.json")).unwrap();

    let ran = desk.grade("class --course course --out results");
    ran.assert_done();
    let kept =
        ["name", "id", "status", "score", "essay", "late", "total", "comment", "mistakes", "cases"];
    let fields = |all: &[Value]| {
        all.iter().map(|it| kept.map(|field| it[field].clone())).collect::<Vec<_>>()
    };
    assert_eq!(fields(&ran.submissions()), fields(then["submissions"].as_array().unwrap()));
    assert!(!ran.stderr.contains("earlier release"), "{}", ran.stderr);
    assert_eq!(
        (&ran.of("oddcounts")["score"], &ran.of("noprogram")["total"]),
        (&80.into(), &42.5.into())
    );
    assert_eq!(desk.read("results/instructor.csv"), sheet);
    assert!(!desk.path("results/edited").exists(), "its pages are known to be the grader's own");
}

#[test]
fn a_score_that_the_release_gave_is_not_changed_without_a_word() {
    let desk = released();
    let settings = desk.read("course/course.toml") + "\n[prices]\nanswer = 5\n";
    desk.put("course/course.toml", settings.as_bytes());
    let told = || desk.grade("class --course course --out results").stderr;
    assert!(told().contains("an earlier release gave have changed (1): noexit, from 72 to 76."));
    assert!(!told().contains("earlier release"));
}
