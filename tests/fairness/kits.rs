//! Each starter fails its checkpoints, and each solution passes them.

use std::fs;

use crate::class::{Class, files_in};
use crate::common::{have, root};

fn assert_checkpoints(kit: &str, lisp: Option<&str>, checkpoints: [&str; 3]) {
    let mut class = Class::new();
    class.folder("starter", &format!("kits/{kit}/starter"));
    class.folder("solution", &format!("kits/{kit}/solution"));
    if let Some(lisp) = lisp {
        if !have(lisp, &["--version"]) {
            return;
        }
        class.set("run", "lisp", lisp);
    }
    for checkpoint in checkpoints {
        let graded = class.grade(&["--checkpoint", checkpoint]);
        graded.assert_all(|student| student.cases.iter().all(|case| case.algorithm == checkpoint));
        let (starter, solution) = (graded.student("starter"), graded.student("solution"));
        assert!(solution.is_clean(), "{checkpoint}: {solution}");
        // It must fail for what is left to write, not for a fault in what is given.
        assert!(!starter.is_held() && !starter.cases.is_empty(), "{checkpoint}: {starter}");
        for case in &starter.cases {
            assert!(case.feedback.contains("is yours to write"), "{checkpoint}: {starter}");
        }
    }
    class.grade(&[]).assert_all(|student| match &*student.name {
        "starter" => student.is_held() && student.provisional_score == Some(0.0),
        _ => student.has_full_marks(),
    });
}

#[test]
fn the_python_starter_fails_and_its_solution_passes() {
    assert_checkpoints("python", None, ["moves", "bfs", "ids"]);
}

#[test]
fn the_rust_starter_fails_and_its_solution_passes() {
    assert_checkpoints("rust", None, ["moves", "bfs", "ids"]);
}

#[test]
fn the_lisp_starter_fails_and_its_solution_passes_on_sbcl() {
    assert_checkpoints("lisp", Some("sbcl"), ["moves", "bfs", "dfs"]);
}

#[test]
fn the_lisp_starter_fails_and_its_solution_passes_on_clisp() {
    assert_checkpoints("lisp", Some("clisp"), ["moves", "bfs", "dfs"]);
}

#[test]
fn each_solution_is_its_starter_filled_in() {
    let only_in_a_starter = ["to write", "(declare (ignorable", "#![allow", "use std::collections"];
    for kit in ["python", "lisp", "rust"] {
        for file in files_in(&root(&format!("kits/{kit}/solution"))) {
            let solution = fs::read_to_string(&file).unwrap();
            let starter = root(&format!("kits/{kit}/starter")).join(file.file_name().unwrap());
            let mut rest = solution.lines();
            for line in fs::read_to_string(&starter).unwrap().lines() {
                if !line.is_empty() && !only_in_a_starter.iter().any(|mark| line.contains(mark)) {
                    assert!(rest.any(|kept| kept == line), "{} lacks: {line}", file.display());
                }
            }
        }
    }
}
