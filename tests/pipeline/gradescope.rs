//! The autograder zip, run by its own scripts in Gradescope's layout, under a root of our own.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::thread;

use pretty_assertions::assert_eq;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::Value;

use crate::common::have;
use crate::desk::{Desk, Files, RIGHT, Ran};

/// Builds the zip without the program, which is slow to pack, and sets it up.
fn set_up(flags: &str) -> Desk {
    let desk = Desk::with(&[]);
    desk.run(&format!("gradescope --from-source {flags}")).assert_done();
    unpack(&desk);
    run_setup(&desk);
    desk
}

/// Runs `setup.sh` with an `apt-get` that only writes down what it is asked, and a `cargo` that
/// hands over this grader. `.ci/gradescope-source-compiles` gives the source to the real one.
fn run_setup(desk: &Desk) {
    let cargo = format!(
        "echo \"$@\" >>\"$0.log\"; test -f crate/grader/main.rs && \
         install -D '{}' crate/target/release/grader",
        env!("CARGO_BIN_EXE_grader")
    );
    for (program, body) in [
        ("bin/apt-get", "echo \"$@\" >>\"$0.log\""),
        ("bin/cargo", &cargo),
        ("bin/rustc", "echo rustc 1.100.0"),
        ("bin/curl", "echo 'a test fetches nothing' >&2; exit 1"),
    ] {
        desk.put(program, format!("#!/bin/sh\n{body}\n").as_bytes());
        fs::set_permissions(desk.path(program), Permissions::from_mode(0o755)).unwrap();
    }
    fs::copy(desk.path("autograder/source/run_autograder"), desk.path("autograder/run_autograder"))
        .unwrap();
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    script(desk, "source/setup.sh", |bash| bash.env("PATH", &path)).assert_done();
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
fn a_held_submission_has_a_score_that_is_not_final_and_private_notes_stay_private() {
    let desk = set_up("");
    let (results, for_staff) = submit(&desk, &[("essay.pdf", b"%PDF")]);
    let is_provisional =
        |it: &Value| it["output"].as_str().unwrap().starts_with("This score is not final");
    assert!(results["score"] == 0.0 && is_provisional(&results), "{results:#}");
    assert!(for_staff.contains("No program was found"), "{for_staff}");

    let crashes =
        wrapped("    if 'test' not in puzzle: __import__('os')._exit(1)\n    return path, nodes");
    let (results, _) = submit(&desk, &[("rush-hour.py", &crashes)]);
    assert!(results["score"] == 20.0 && is_provisional(&results), "{results:#}");
    assert_eq!(desk.grade("autograder/submission").submissions()[0]["score"], Value::Null);

    let (results, for_staff) = submit(&desk, &[("rush-hour.py", RIGHT)]);
    assert!(for_staff.contains("published"), "{for_staff}");
    assert!(!results.to_string().contains("published"));
}

/// A program that is correct only if it cannot open what it should not.
fn snooper(desk: &Desk) -> Vec<u8> {
    let attempts = [
        ("autograder/source/course/expected/test2.snap", "r"),
        ("autograder/source/grader", "rb"),
        ("autograder/results/results.json", "a"),
        ("autograder/results/other.json", "w"),
        ("autograder/run_autograder", "a"),
    ];
    let attempt = |(path, mode)| {
        let open = format!("open({:?}, {mode:?})", desk.path(path));
        format!("    try: {open}; return None\n    except PermissionError: pass\n")
    };
    wrapped(&(attempts.map(attempt).concat() + "    return path, nodes"))
}

#[test]
fn a_program_can_neither_read_the_course_nor_write_the_results() {
    let desk = set_up("");
    assert_eq!(submit(&desk, &[("rush-hour.py", &snooper(&desk))]).0["score"], 80.0);
}

#[test]
fn without_landlock_root_runs_the_program_as_another_user() {
    if !have("/usr/bin/python3", &["--version"]) {
        return;
    }
    let desk = set_up("");
    // Only the script's own doing may keep that user out, and it must be able to run Python.
    fs::set_permissions(desk.path(""), Permissions::from_mode(0o755)).unwrap();
    desk.set("autograder/source/course", "python3", r#""/usr/bin/python3""#);
    desk.put("autograder/submission/rush-hour.py", &snooper(&desk));

    // The filter stays with this thread and its children.
    let ran = thread::scope(|scope| {
        let old_kernel = scope.spawn(|| {
            let rules = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
            let absent = SeccompAction::Errno(libc::ENOSYS as u32);
            let arch = std::env::consts::ARCH.try_into().unwrap();
            let filter = SeccompFilter::new(rules, SeccompAction::Allow, absent, arch).unwrap();
            seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
            script(&desk, "run_autograder", |bash| bash)
        });
        old_kernel.join().unwrap()
    });
    let results: Value =
        serde_json::from_str(&desk.read("autograder/results/results.json")).unwrap();
    if rustix::process::geteuid().is_root() {
        assert!(ran.stdout.contains("as the user nobody"), "{ran:?}");
        assert_eq!(results["score"], 80.0, "{results:#}");
    } else {
        ran.assert_refused("cannot confine");
        assert_eq!(results["score"], Value::Null);
    }
}

#[test]
fn the_grader_is_built_there_only_if_the_one_in_the_zip_does_not_start() {
    let desk = Desk::with(&[]);
    desk.run("gradescope").assert_done();
    unpack(&desk);
    run_setup(&desk);
    assert!(!desk.path("bin/cargo.log").exists());

    let too_new = b"#!/bin/sh\necho 'version GLIBC_2.39 not found' >&2; exit 1\n";
    desk.put("autograder/source/grader", too_new);
    run_setup(&desk);
    assert!(desk.read("bin/cargo.log").starts_with("build --release"));
    assert_eq!(submit(&desk, &[("rush-hour.py", RIGHT)]).0["score"], 80.0);
}

#[test]
fn only_a_zip_of_ours_is_replaced() {
    let desk = Desk::with(&[("theirs.zip", &crate::desk::zip(&[("setup.sh", b"")]))]);
    desk.run("gradescope --out theirs.zip").assert_refused("is not the grader's");
    desk.run("gradescope --from-source").assert_done();
    desk.run("gradescope --from-source").assert_done();
}
