//! The autograder zip, run by its own scripts in Gradescope's layout, under a root of our own.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::desk::{Desk, Files, RIGHT, Ran};

/// Unpacks the zip and runs `setup.sh`, with an `apt-get` that only writes down what it is asked.
fn set_up(flags: &str) -> Desk {
    let desk = Desk::with(&[("bin/apt-get", b"#!/bin/sh\necho \"$@\" >>\"$0.log\"\n")]);
    fs::set_permissions(desk.path("bin/apt-get"), Permissions::from_mode(0o755)).unwrap();
    desk.run(&format!("gradescope {flags}")).assert_done();
    unpack(&desk);
    if !desk.path("autograder/source/grader").exists() {
        // This machine's C library is newer than Gradescope's, and a build there takes minutes.
        fs::copy(env!("CARGO_BIN_EXE_grader"), desk.path("autograder/source/grader")).unwrap();
    }
    fs::copy(desk.path("autograder/source/run_autograder"), desk.path("autograder/run_autograder"))
        .unwrap();
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    script(&desk, "source/setup.sh", |bash| bash.env("PATH", &path)).assert_done();
    desk
}

fn unpack(desk: &Desk) {
    let mut zip = zip::ZipArchive::new(File::open(desk.path("autograder.zip")).unwrap()).unwrap();
    zip.extract(desk.path("autograder/source")).unwrap();
}

fn script(desk: &Desk, name: &str, set: impl Fn(&mut Command) -> &mut Command) -> Ran {
    let mut bash = Command::new("bash");
    bash.arg(desk.path("autograder").join(name)).current_dir(desk.path("autograder"));
    Ran::from(set(&mut bash).output().unwrap())
}

/// The results, checked against Gradescope's specification, and what the staff sees.
fn submit(desk: &Desk, files: Files) -> (Value, String) {
    let _ = fs::remove_dir_all(desk.path("autograder/submission"));
    files.iter().for_each(|(name, bytes)| desk.put(format!("autograder/submission/{name}"), bytes));
    let ran = script(desk, "run_autograder", |bash| bash);
    ran.assert_done();
    let results: Value =
        serde_json::from_str(&desk.read("autograder/results/results.json")).unwrap();
    assert_eq!(
        (&results["output_format"], &results["stdout_visibility"]),
        (&"text".into(), &"hidden".into())
    );
    for test in results["tests"].as_array().unwrap() {
        for (key, value) in test.as_object().unwrap() {
            let fits = match key.as_str() {
                "name" | "output" => value.is_string(),
                "score" | "max_score" => value.is_number(),
                "status" => value == "passed" || value == "failed",
                "output_format" => value == "text",
                "visibility" => value == "visible",
                _ => false,
            };
            assert!(fits, "{key}: {value}");
        }
    }
    (results, ran.stdout)
}

fn wrapped(body: &str) -> Vec<u8> {
    let wrapper = format!(
        "\nright = RushHour\ndef RushHour(puzzle, which, limit):\n    path, nodes = right(puzzle, which, limit)\n{body}\n"
    );
    [RIGHT, wrapper.as_bytes()].concat()
}

#[test]
fn the_autograder_gives_the_scores_of_a_local_run() {
    let desk = set_up("--apt some-compiler");
    assert!(desk.read("bin/apt-get.log").contains(" some-compiler"));
    let mut scores = Vec::new();
    for program in [RIGHT.to_vec(), wrapped("    return path[:-1], nodes")] {
        let (results, _) = submit(&desk, &[("hw2/rush-hour.py", &program)]);
        let local = desk.grade("autograder/submission").submissions().remove(0);
        let points = |cases: &Value, key| {
            cases.as_array().unwrap().iter().map(|it| it[key].as_f64()).collect::<Vec<_>>()
        };
        assert_eq!(results["score"].as_f64(), local["score"].as_f64());
        assert_eq!(points(&results["tests"], "score"), points(&local["cases"], "points"));
        scores.push(results["score"].as_f64().unwrap());
    }
    assert!(scores[0] == 80.0 && scores[1] < 80.0, "{scores:?}");
}

#[test]
fn a_held_submission_is_not_given_a_zero_and_private_notes_stay_private() {
    let desk = set_up("");
    let (results, for_staff) = submit(&desk, &[("essay.pdf", b"%PDF")]);
    assert!(!results.to_string().contains(r#"score":"#), "{results:#}");
    assert!(for_staff.contains("No program was found"), "{for_staff}");

    let unforeseen = wrapped("    return path, 2 * nodes + 1 if len(path) > 1 else nodes");
    let (results, _) = submit(&desk, &[("rush-hour.py", &unforeseen)]);
    assert_eq!(results["score"], 80.0);
    assert!(results["tests"][0]["output"].as_str().unwrap().contains("provisional"));

    let (results, for_staff) = submit(&desk, &[("rush-hour.py", RIGHT)]);
    assert!(for_staff.contains("published"), "{for_staff}");
    assert!(!results.to_string().contains("published"));
}

#[test]
fn a_program_can_neither_read_the_course_nor_write_the_results() {
    let desk = set_up("");
    let attempts = [
        ("autograder/source/course/expected/test2.snap", "r"),
        ("autograder/source/grader", "rb"),
        ("autograder/results/results.json", "a"),
        ("autograder/results/other.json", "w"),
        ("autograder/run_autograder", "a"),
    ];
    let attempt = |(path, mode)| {
        format!(
            "    try: open({:?}, {mode:?}); return None\n    except PermissionError: pass\n",
            desk.path(path)
        )
    };
    let program = wrapped(&(attempts.map(attempt).concat() + "    return path, nodes"));
    assert_eq!(submit(&desk, &[("rush-hour.py", &program)]).0["score"], 80.0);
}

#[test]
fn the_source_in_the_zip_is_a_whole_crate_of_this_version() {
    let desk = Desk::with(&[]);
    desk.run("gradescope --from-source").assert_done();
    unpack(&desk);
    assert!(!desk.path("autograder/source/grader").exists());
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["pkgid", "--offline", "--locked"])
        .current_dir(desk.path("autograder/source/crate"));
    let ran = Ran::from(cargo.output().unwrap());
    assert!(ran.stdout.contains(concat!("rush-hour@", env!("CARGO_PKG_VERSION"))), "{ran:?}");

    // Cargo lists every file that went into the grader.
    let inputs = fs::read_to_string(concat!(env!("CARGO_BIN_EXE_grader"), ".d")).unwrap();
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/");
    for input in inputs.split_whitespace().skip(1).filter_map(|path| path.strip_prefix(root)) {
        assert!(
            desk.path("autograder/source/crate").join(input).exists(),
            "{input} is not in the zip"
        );
    }
}

#[test]
fn only_a_zip_of_ours_is_replaced() {
    let desk = Desk::with(&[("theirs.zip", &crate::desk::zip(&[("setup.sh", b"")]))]);
    desk.run("gradescope --out theirs.zip").assert_refused("is not the grader's");
    desk.run("gradescope --from-source").assert_done();
    desk.run("gradescope --from-source").assert_done();
}
