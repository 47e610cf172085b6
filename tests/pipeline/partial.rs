//! A run on some of the students or cases leaves the whole class's work as it is.

use std::fs;

use pretty_assertions::assert_eq;

use crate::desk::{Desk, RIGHT, WRONG};

fn class() -> Desk {
    Desk::with(&[("class/ann/rush-hour.py", RIGHT), ("class/anna/rush-hour.py", WRONG)])
}

#[test]
fn some_of_the_cases_are_reported_apart() {
    let desk = class();
    desk.grade("class");
    let mut whole = desk.files("reports");
    whole.retain(|path, _| !path.starts_with(".progress"));
    assert_eq!(desk.grade("class --puzzle test1").unchanged(), 2);
    desk.grade("class --checkpoint moves").assert_done();
    desk.grade("class --checkpoint bfs --student ann").assert_done();
    let mut after = desk.files("reports");
    after.retain(|path, _| whole.contains_key(path));
    assert_eq!(after, whole);
    assert!(desk.path("reports/partial/index.html").exists());
    assert_eq!(desk.grade("class").unchanged(), 2);
}

#[test]
fn one_student_is_regraded_into_the_reports_of_the_class() {
    let desk = class();
    desk.grade("class");
    desk.put("class/anna/rush-hour.py", RIGHT);
    assert_eq!(desk.grade("class --student anna").outcomes(), ["anna: full"]);
    let after_one = desk.files("reports");
    assert_eq!(desk.grade("class").unchanged(), 2);
    assert_eq!(desk.files("reports"), after_one);
}

#[test]
fn one_student_is_run_again_even_if_nothing_changed() {
    let desk = class();
    desk.grade("class");
    let newest = || {
        let files = fs::read_dir(desk.path("reports/.progress")).unwrap();
        files.map(|file| file.unwrap().metadata().unwrap().modified().unwrap()).max()
    };
    let before = newest();
    let ran = desk.run("class --student anna");
    assert!(ran.stdout.contains("does not end with"), "{ran:?}");
    assert!(newest() > before);
}

#[test]
fn one_student_does_not_replace_a_class_that_has_changed() {
    let desk = class();
    desk.grade("class");
    let whole = desk.read("reports/grades.json");
    desk.put("class/anna/rush-hour.py", RIGHT);
    let ran = desk.grade("class --student ann");
    assert_eq!(ran.outcomes(), ["ann: full"]);
    assert!(ran.stderr.contains("stay as they are"), "{ran:?}");
    assert_eq!(desk.read("reports/grades.json"), whole);
}

#[test]
fn a_name_that_fits_nobody_or_two_is_refused() {
    class().run("class --student bob").assert_refused("no submission");
    class().run("class --student AN").assert_refused(r#""ann" or "anna""#);
}

/// The reports of the class, without the saved progress and the reports of its parts.
fn class_reports(desk: &Desk) -> Vec<String> {
    let mut files = desk.files("reports");
    files.retain(|path, _| !path.starts_with(".progress") && !path.starts_with("partial"));
    files.into_values().collect()
}

#[test]
fn one_hand_in_is_reported_apart_from_the_class() {
    let desk = class();
    desk.grade("class");
    let whole = class_reports(&desk);
    for (path, name) in [("class/ann", "ann"), ("class/ann/rush-hour.py", "rush-hour")] {
        assert_eq!(desk.grade(path).outcomes(), [format!("{name}: full")]);
        assert!(desk.path(format!("reports/partial/feedback/{name}.html")).exists());
        assert_eq!(class_reports(&desk), whole);
    }
    fs::remove_dir_all(desk.path("reports/.progress")).unwrap();
    desk.collect("class");
    assert_eq!(class_reports(&desk), whole);
}

#[test]
fn a_part_of_the_class_or_another_class_is_refused() {
    let desk = Desk::with(&[]);
    for folder in "class/a class/b class/c some/a some/b other/a other/x other/y".split(' ') {
        desk.put(format!("{folder}/"), b"");
    }
    desk.grade("class");
    let whole = class_reports(&desk);
    desk.grade("some").assert_refused("a class of 3, and some lacks 1 of them, such as c");
    desk.grade("other").assert_refused("--out");
    fs::remove_dir_all(desk.path("class")).unwrap();
    fs::rename(desk.path("other"), desk.path("class")).unwrap();
    desk.grade("class").assert_refused("delete reports/grades.json");
    assert_eq!(class_reports(&desk), whole);

    fs::remove_file(desk.path("reports/grades.json")).unwrap();
    assert_eq!(desk.grade("some").outcomes(), ["a: held", "b: held"]);
}
