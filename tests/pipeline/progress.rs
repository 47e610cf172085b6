//! A rerun judges everyone afresh, and runs only what has no stored answer.

use std::fs::{self, File};
use std::process::Command;
use std::time::SystemTime;

use pretty_assertions::assert_eq;

use crate::desk::{Desk, NEEDS_HELPER, RIGHT, Ran, WRONG, helper};

fn class() -> Desk {
    Desk::with(&[
        ("class/a/rush-hour.py", RIGHT),
        ("class/b/rush-hour.py", NEEDS_HELPER),
        ("class/b/engine.py", &helper()),
        ("class/c/rush-hour.py", WRONG),
    ])
}

#[test]
fn a_rerun_writes_nothing_and_the_submissions_are_never_changed() {
    let desk = class();
    let before = desk.files("class");
    let first = desk.grade("class");
    let times = || {
        let time =
            |path| fs::metadata(desk.path("reports").join(path)).unwrap().modified().unwrap();
        desk.files("reports").into_keys().map(time).collect::<Vec<_>>()
    };
    let written = times();
    let second = desk.grade("class");
    assert_eq!(first.outcomes(), ["a: full", "b: full", "c: less"]);
    assert_eq!((first.unchanged(), second.unchanged()), (0, 3));
    assert_eq!(second.stdout, first.stdout);
    assert_eq!(times(), written);
    assert_eq!(desk.files("class"), before);
}

#[test]
fn a_change_that_keeps_the_size_and_the_time_is_seen() {
    let desk = class();
    desk.collect("class");
    let path = desk.path("class/b/engine.py");
    let time = fs::metadata(&path).unwrap().modified().unwrap();
    desk.put(&path, desk.read("class/b/engine.py").replace("def solve", "def solva").as_bytes());
    File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    let ran = desk.collect("class");
    assert_eq!(ran.outcomes(), ["a: full", "b: held", "c: less"]);
    assert_eq!(ran.unchanged(), 2);
}

#[test]
fn an_essay_that_comes_later_is_listed_without_a_regrade() {
    let desk = class();
    desk.grade("class");
    desk.put("class/a/essay.pdf", b"%PDF");
    let ran = desk.grade("class");
    assert_eq!(ran.unchanged(), 3);
    assert!(ran.of("a").to_string().contains("essay.pdf"));
}

#[test]
fn whatever_could_change_an_answer_has_it_asked_again() {
    let desk = Desk::with(&[("class/a/rush-hour.py", RIGHT)]);
    desk.run("init course").assert_done();
    let regrades = |flags: &str| {
        let args = format!("class --course course {flags}");
        (desk.collect(&args).unchanged(), desk.collect(&args).unchanged()) == (0, 1)
    };
    assert!(regrades(""));
    assert!(regrades("--timeout 7"));
    assert!(regrades("--unconfined"));
    assert!(regrades(""), "a result from an unconfined run is not trusted");

    desk.set("course", "memory_mb", "900");
    assert!(regrades(""));

    // The same setting, which comes to name another interpreter.
    desk.set("course", "python3", &format!("{:?}", desk.path("env/bin/python3")));
    let mut venv = Command::new("python3");
    venv.args(["-m", "venv", "--without-pip", "--copies"]).arg(desk.path("env"));
    assert!(venv.status().unwrap().success());
    assert!(regrades(""));
    let python = File::open(desk.path("env/bin/python3")).unwrap();
    python.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert!(regrades(""));
}

#[test]
fn marks_are_derived_from_stored_answers_and_a_new_puzzle_runs_only_its_own_cases() {
    let logged = "\nright = RushHour\ndef RushHour(puzzle, which, limit):\n    \
        print(puzzle, which, file=open(LOG, 'a'), flush=True)\n    \
        path, nodes = right(puzzle, which, limit)\n    return path, 3 * nodes\n";
    let desk = Desk::with(&[]);
    let logged = logged.replace("LOG", &format!("{:?}", desk.path("log")));
    desk.put("class/a/rush-hour.py", &[RIGHT, logged.as_bytes()].concat());
    desk.run("init course").assert_done();
    // The student's result and the calls that it took, after one more change to the settings.
    let after = |from: &str, to: &str| {
        desk.put(
            "course/course.toml",
            desk.read("course/course.toml").replace(from, to).as_bytes(),
        );
        desk.put("log", b"");
        (desk.grade("class --course course --unconfined").of("a"), desk.read("log"))
    };
    let (first, calls) = after("jam5 = { weight = 6", "jam5 = { weight = 0");
    assert_eq!(calls.lines().count(), 2 * (8 + 2));
    let (second, calls) = after("jam5 = { weight = 0", "jam5 = { weight = 6");
    assert_eq!(calls, "jam5.text bfs\njam5.text ids\n");
    assert_eq!([&first, &second].map(|it| it["cases"].as_array().unwrap().len()), [16, 18]);

    let ruling = format!("{} = 'reject'\n#", second["group"].as_str().unwrap());
    let mut scores = Vec::new();
    for (from, to) in [
        ("# counts-0123abcd", &*ruling),
        ("count = 10", "count = 5"),
        ("count = 2", "count = 0"),
        ("points = 80", "points = 50"),
    ] {
        let (student, calls) = after(from, to);
        // A ruling that fails a program has it looked into, but no case is run again.
        assert!(calls.lines().all(|it| to == ruling && it.starts_with("tiny")), "{to}: {calls}");
        scores.push(student["score"].as_f64().unwrap());
    }
    assert_eq!(scores, [72.0, 76.0, 80.0, 50.0]);
}

#[test]
fn damaged_progress_is_redone() {
    let desk = class();
    let first = desk.collect("class");
    let mut saved = desk.files("reports/.progress");
    saved.retain(|_, text| text.contains("Returned"));
    let damages: [fn(&str) -> String; 3] = [
        |_| String::new(),
        |text| text[..text.len() / 2].into(),
        |text| text.replace("[2,5]", "[2,4]"),
    ];
    assert_eq!(saved.len(), damages.len());
    for ((path, text), damage) in saved.iter().zip(damages) {
        desk.put(desk.path("reports/.progress").join(path), damage(text).as_bytes());
    }
    let second = desk.collect("class");
    assert_eq!((second.unchanged(), &second.stdout), (0, &first.stdout));
}

#[test]
fn a_fault_of_ours_holds_and_is_tried_again() {
    let desk = Desk::with(&[("class/a/rush-hour.py", RIGHT)]);
    let run = || {
        let mut command = desk.command("class --puzzle test2 --json");
        Ran::from(command.env("TMPDIR", desk.path("scratch")).output().unwrap())
    };
    assert_eq!(run().outcomes(), ["a: held"]);
    desk.put("scratch/", b"");
    assert_eq!(run().outcomes(), ["a: full"]);
}

#[test]
fn a_file_that_the_grader_did_not_write_is_not_overwritten() {
    let desk = class();
    desk.put("reports/grades.csv", b"last year's");
    desk.grade("class").assert_refused("grades.csv");
    assert_eq!(desk.read("reports/grades.csv"), "last year's");
}
