//! `init`, `snapshot` and `kit`, and what every command owes a shell.

use std::path::Path;
use std::process::{Command, Stdio};

use pretty_assertions::assert_eq;

use crate::common::{have, root};
use crate::desk::{Desk, RIGHT, Ran};

/// The snapshots of the hard puzzles take seconds to make.
fn keep_only_test2(desk: &Desk) {
    let mut settings: toml::Table = desk.read("course/course.toml").parse().unwrap();
    settings["puzzles"].as_table_mut().unwrap().retain(|name, _| name == "test2");
    desk.put("course/course.toml", settings.to_string().as_bytes());
    for folder in ["course/puzzles", "course/expected"] {
        for path in desk.files(folder).keys().filter(|it| it.file_stem().unwrap() != "test2") {
            std::fs::remove_file(desk.path(folder).join(path)).unwrap();
        }
    }
}

#[test]
fn a_changed_puzzle_is_graded_only_once_its_snapshot_is_accepted() {
    if !have("cargo", &["insta", "--version"]) {
        return;
    }
    let desk = Desk::with(&[("class/a/rush-hour.py", RIGHT)]);
    desk.run("init course").assert_done();
    keep_only_test2(&desk);
    assert!(desk.run("snapshot --course course").stdout.contains("up to date"));
    desk.grade("class --course course").assert_done();

    let other = desk.read("course/puzzles/test2.text").replacen('0', "c9", 2);
    desk.put("course/puzzles/test2.text", other.as_bytes());
    desk.put("course/puzzles/ours.text", other.replace("c9", "c8").as_bytes());
    desk.grade("class --course course").assert_refused("snapshot");
    desk.run("snapshot --course course").assert_done();
    desk.grade("class --course course").assert_refused("snapshot");

    let mut insta = Command::new("cargo");
    let accepted = Ran::from(
        insta.args(["insta", "accept"]).current_dir(desk.path("course")).output().unwrap(),
    );
    assert!(accepted.stdout.contains("ours") && accepted.stdout.contains("test2"), "{accepted:?}");
    let ran = desk.grade("class --course course");
    assert_eq!((ran.outcomes(), ran.unchanged()), (vec!["a: full".into()], 0));
    assert_eq!(
        desk.grade("class --course course --puzzle ours").of("a")["cases"][0]["verdict"],
        "pass"
    );
}

#[test]
fn a_puzzle_that_gets_no_points_is_named_when_it_is_added_and_at_every_grading() {
    let empty = "......";
    let puzzles = [
        ("hard", "11...2 3..4.2 3gg4.2 3..4.. 5...66 5.777.".into(), "it is harder than test3"),
        ("small", "gg.1 ...1".into(), "it is not 6 by 6"),
        ("high", ["gg....", empty, empty, empty, empty, empty].join(" "), "g is not a car in the"),
        ("walled", ["#.....", empty, "..gg..", empty, empty, empty].join(" "), "it has walls"),
        ("long", ["1111..", empty, "...gg.", empty, empty, empty].join(" "), "a vehicle is longer"),
        ("stuck", [empty, empty, "gg..11", empty, empty, empty].join(" "), "it has no solution"),
        ("goalless", "11.2 ...2".into(), "it has no goal car"),
    ];
    let desk = Desk::with(&[("class/a/rush-hour.py", RIGHT)]);
    desk.run("init course").assert_done();
    keep_only_test2(&desk);
    assert!(!desk.grade("class --course course").stderr.contains("no points"));
    for (name, rows, _) in &puzzles {
        desk.put(format!("course/puzzles/{name}.text"), rows.replace(' ', "\n").as_bytes());
    }
    let added = desk.run("snapshot --course course");
    for (name, _, why) in &puzzles {
        let snapshot = desk.read(&format!("course/expected/{name}.snap.new"));
        assert!(snapshot.contains(&format!("points: {why}")), "{snapshot}");
        desk.put(format!("course/expected/{name}.snap"), snapshot.as_bytes());
    }
    let graded = desk.grade("class --course course");
    assert_eq!(graded.outcomes(), ["a: full"]);
    for said in [added.stdout, graded.stderr] {
        for (name, _, why) in &puzzles {
            let notice = format!("The puzzle {name} is not graded and carries no points: {why}");
            assert!(said.contains(&notice), "{said}");
        }
        assert!(said.contains("`small = { weight = 5 }` under [puzzles]"), "{said}");
    }

    let settled = puzzles.map(|(name, ..)| {
        format!("{name} = {{ weight = {} }}\n", if name == "small" { 5 } else { 0 })
    });
    let settings = format!("format = 1\ndefault_weight = 0\n[puzzles]\n{}", settled.concat());
    desk.put("course/course.toml", settings.as_bytes());
    let graded = desk.grade("class --course course");
    assert_eq!(graded.of("a")["cases"][0]["puzzle"], "small");
    let notices: Vec<_> = graded.stderr.lines().filter(|it| it.contains("no points")).collect();
    assert!(
        matches!(notices[..], [one] if one.contains("test2") && one.contains("default_weight"))
    );
}

#[test]
fn a_course_with_snapshots_in_format_1_grades_as_it_is_and_needs_no_review() {
    let desk = Desk::with(&[("class/a/rush-hour.py", RIGHT)]);
    for (path, text) in desk.files(root("tests/released/course").to_str().unwrap()) {
        desk.put(Path::new("course").join(path), text.as_bytes());
    }
    let wrapper = "\nright = RushHour\nRushHour = lambda *args: (right(*args)[0], 10 ** 9)\n";
    desk.put("class/b/rush-hour.py", &[RIGHT, wrapper.as_bytes()].concat());
    let before = desk.files("course");
    assert_eq!(desk.run("snapshot --course course").stdout, "Every snapshot is up to date.\n");
    assert_eq!(desk.files("course"), before);

    let ran = desk.grade("class --course course --extras");
    assert_eq!((ran.outcomes(), &*ran.stderr), (vec!["a: full".into(), "b: less".into()], ""));
    let feedback = ran.of("b")["cases"][0]["feedback"].to_string();
    assert!(feedback.contains("at most 6336"), "{feedback}");

    let snapshot = desk.read("course/expected/test2.snap");
    for damaged in [&snapshot[..snapshot.len() / 2], &snapshot.replace("steps: 2", "steps: 3")] {
        desk.put("course/expected/test2.snap", damaged.as_bytes());
        desk.grade("class --course course").assert_refused("test2.snap is damaged");
    }
    desk.put("course/expected/test2.snap", snapshot.as_bytes());
    desk.put("course/puzzles/test2.text", b"1 3\ng g 0\n");
    desk.grade("class --course course").assert_refused("test2.snap is stale");
}

#[test]
fn init_and_kit_overwrite_nothing() {
    let desk = Desk::with(&[("mine/rush-hour.py", b"my work"), ("mine/course.toml", b"my course")]);
    let before = desk.files("mine");
    desk.run("kit python mine").assert_refused("rush-hour.py is already there");
    desk.run("init mine").assert_refused("mine");
    assert_eq!(desk.files("mine"), before);
}

#[test]
fn a_kit_is_ready_to_run_and_to_check_in_its_own_folder() {
    let desk = Desk::with(&[]);
    desk.run("kit python start").assert_done();
    desk.run("kit python . --solution").assert_done();
    assert!(desk.files("").values().all(|text| !text.contains("ANCHOR")));
    assert_eq!(desk.grade("start --checkpoint moves").outcomes(), ["start: less"]);
    assert_eq!(desk.grade("rush-hour.py --checkpoint moves").outcomes(), ["rush-hour: full"]);
    let mut python = Command::new("python3");
    python.args(["rush-hour.py", "test2.text", "bfs"]).current_dir(desk.path(""));
    let ran = Ran::from(python.output().unwrap());
    assert!(ran.stdout.contains("[[2, 5], 2], [[2, 3], 1], ['exit']"), "{ran:?}");

    desk.run("kit lisp lisp").assert_done();
    assert!(desk.read("lisp/test2").to_lowercase().contains("nil"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::with(&[("class/a/rush-hour.py", RIGHT)]);
    for args in ["class", "class --json", "kit python mine", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = desk.command(args);
        command.stdout(writer.try_clone().unwrap()).stderr(writer).stdin(Stdio::null());
        assert_eq!(command.status().unwrap().code(), Some(0), "{args}");
    }
}

#[test]
fn arguments_that_make_no_sense_stop_the_run_before_it_writes() {
    let desk = Desk::with(&[("class/a/rush-hour.py", RIGHT)]);
    for (args, message) in [
        ("", "Usage"),
        ("class --jobs 0", "--jobs"),
        ("class --timeout 0", "--timeout"),
        ("class --timeout nan", "--timeout"),
        ("class --puzzle test99", "test99"),
        ("class --course class", "class"),
        ("class --puzzle test2 --gradebook book.csv", "--gradebook"),
    ] {
        desk.run(args).assert_refused(message);
    }
    assert!(!desk.path("reports").exists());
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let desk =
        Desk::with(&[("class/a\x1b[2J/", b""), ("class/b/", b""), ("class/\x1b]0;x\x07.md", b"")]);
    let ran = desk.run("class");
    assert!(ran.stderr.contains(".md") && !(ran.stdout + &ran.stderr).contains(['\x1b', '\x07']));
}
