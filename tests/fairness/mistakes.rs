//! Each known mistake loses points and gets its own diagnosis.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::class::{Class, edited, fixture};
use crate::common::have;
use crate::graded::Submission;

const BASE: &str = "mistakes/base.py";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Mistake {
    base: Option<String>,
    diagnosis: String,
    edits: Vec<(String, String)>,
}

fn assert_diagnosed(extension: &str) {
    let mistakes: BTreeMap<String, Mistake> =
        toml::from_str(&fixture("mistakes/mistakes.toml")).unwrap();
    let mut class = Class::new();
    for (name, mistake) in &mistakes {
        let base = mistake.base.as_deref().unwrap_or(BASE);
        if base.ends_with(extension) {
            let edit = |text: String, (old, new): &(String, String)| edited(&text, old, new);
            class.program(name, base, &mistake.edits.iter().fold(fixture(base), edit));
        }
    }
    class.grade(&[]).assert_all(|student| {
        student.lost_points()
            && student.mistakes == [mistakes[&student.name].diagnosis.as_str()]
            && student.diagnosis[0].to_lowercase().contains("chapter")
    });
}

/// Grades the base program with one edit.
fn grade_edited(old: &str, new: &str) -> Submission {
    let mut class = Class::new();
    class.program("edited", BASE, &edited(&fixture(BASE), old, new));
    class.grade(&[]).submissions.remove(0)
}

#[test]
fn the_program_that_the_mistakes_are_made_in_is_correct() {
    let student = grade_edited("A correct program", "Still correct");
    assert!(student.has_full_marks(), "{student}");
}

#[test]
fn each_mistake_in_python_loses_points_and_gets_its_own_diagnosis() {
    assert_diagnosed(".py");
}

#[test]
fn each_mistake_in_lisp_loses_points_and_gets_its_own_diagnosis() {
    if have("sbcl", &["--version"]) {
        assert_diagnosed(".lisp");
    }
}

#[test]
fn a_count_that_no_search_could_give_loses_only_its_share() {
    let student = grade_edited("return path, count", "return path, -1");
    assert!(student.lost_points(), "{student}");
    for case in &student.cases {
        assert!(case.verdict == "wrong-count" && case.points > case.max_points / 2.0, "{student}");
    }
}

#[test]
fn a_crash_shows_the_students_own_line() {
    let student = grade_edited("return grid[2, 5]", "return grid[2, 6]");
    assert!(student.cases.len() == 18, "{student}");
    for case in &student.cases {
        assert_eq!(case.verdict, "crash");
        assert!(case.feedback.contains("return grid[2, 6]") && case.feedback.contains("KeyError"));
        let mut files = case.feedback.lines().filter(|line| line.contains("File \""));
        assert!(files.all(|line| line.contains("\"rush-hour.py\"")), "{student}");
    }
}

#[test]
fn a_board_that_the_assignment_does_not_ask_for_costs_nothing() {
    let mut class = Class::new();
    let careless = edited(&fixture(BASE), "if moves is None", "if False");
    class.program("six-by-six-and-solvable-only", BASE, &careless);
    class.folder("any-board", "kits/python/solution");
    let puzzles = ["test2", "tiny-1x4", "wide", "tall", "bottom-row", "unsolvable"];
    let graded = class.grade(&puzzles.map(|name| ["--puzzle", name]).concat());
    assert!(graded.student("any-board").is_clean(), "{}", graded.student("any-board"));
    let student = graded.student("six-by-six-and-solvable-only");
    assert!(student.cases.iter().all(|case| (case.verdict == "pass") == (case.puzzle == "test2")));
    assert_eq!(student.score, Some(student.max_score));
}

#[test]
fn feedback_shows_the_board_at_the_first_wrong_move() {
    let student =
        grade_edited("return path, count", "return [[[2, 4], 3], [[2, 5], 1], ['exit']], 8");
    let expected = "\
Move 2, [[2, 5], 1], is illegal: t1 lies down, so it cannot move right.
  .  .  .  .  .  .
  .  .  .  .  .  .
  .  .  g  g  .  t1
  .  .  .  .  .  t1
  .  .  .  .  .  t1
  .  .  .  .  .  .
Expected: [[[2, 5], 2], [[2, 3], 1], ['exit']]
Returned: [[[2, 4], 3], [[2, 5], 1], ['exit']]";
    assert_eq!(
        student.cases.iter().find(|case| case.puzzle == "test2").unwrap().feedback,
        expected
    );
}
