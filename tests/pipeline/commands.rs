//! `init`, `snapshot` and `kit`, and what every command owes a shell.

use std::process::{Command, Stdio};

use pretty_assertions::assert_eq;

use crate::common::have;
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
