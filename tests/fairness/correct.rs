//! Correct programs, in every language and by every convention, get 80 of 80.

use std::collections::BTreeSet;

use crate::class::{Class, edited, fixture};
use crate::common::{have, skip};
use crate::graded::Submission;

#[test]
fn python_3_passes_however_it_counts() {
    let graded = Class::of("python").grade(&[]);
    graded.assert_all(Submission::has_full_marks);

    // The programs are worth having only while they differ in ways that the grader can tell.
    for (algorithm, least) in [("bfs", 9), ("ids", 15)] {
        let named = graded.submissions.iter().map(|student| &student.conventions[algorithm]);
        let named: BTreeSet<_> = named.collect();
        assert!(named.len() >= least, "{algorithm}: {named:#?}");
    }
}

#[test]
fn python_2_passes() {
    let graded = Class::of("python2").grade(&[]);
    // The grader finds a Python 2 that is not on PATH, so only it can say that there is none.
    let reason = &graded.student("print-statements").reason;
    if reason.as_ref().is_some_and(|reason| reason.to_lowercase().contains("install")) {
        return skip("it needs Python 2");
    }
    graded.assert_all(Submission::has_full_marks);
}

/// The text as Notepad saves it.
fn from_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn python_passes_however_it_was_saved() {
    let program = fixture("python/fourth-edition-expansions.py");
    let helper = fixture("python/helpers/bits.py");
    let mut class = Class::new();
    class.file("windows", "rush-hour.py", &from_windows(&program));
    class.file("windows", "bits.py", &from_windows(&helper));
    class.file("package", "rush-hour.py", &edited(&program, "from bits", "from game.bits"));
    class.file("package", "game/bits.py", &helper);
    class.file("other-case", "Rush_Hour.py", &program);
    class.file("other-case", "bits.py", &helper);
    class.grade(&[]).assert_all(Submission::has_full_marks);
}

#[test]
fn python_passes_whatever_was_left_at_the_top_level() {
    let endings = [
        ("a-board-of-its-own", "print(RushHour('my-board.txt', 'bfs', 9))"),
        ("arguments", "import sys\nprint(RushHour(sys.argv[1], sys.argv[2], 9))"),
        ("a-prompt", "print(RushHour(input('file? '), 'bfs', 9))"),
        ("an-exit", "raise SystemExit(0)"),
        ("a-counter-that-is-never-reset", "print(RushHour('test3.text', 'bfs', 9))"),
    ];
    let base = fixture("mistakes/base.py");
    let mut class = Class::new();
    for (name, ending) in endings {
        class.file(name, "rush-hour.py", &format!("{base}\n{ending}\n"));
    }
    class.grade(&[]).assert_all(Submission::has_full_marks);
}

fn assert_lisp_passes_on(lisp: &str) {
    if !have(lisp, &["--version"]) {
        return;
    }
    let mut class = Class::of("lisp");
    class.file("never-loads-the-starter", "test.lisp", "(defun bfs (game) game)");
    let source = "lisp/limit-by-argument.lisp";
    class.program("windows", source, &from_windows(&fixture(source)));
    let source = "lisp/plain-and-slow.lisp";
    let lowered = format!("{}(setf depth-limit 3)", fixture(source));
    class.program("limit-by-variable", source, &lowered);
    let literal = edited(&fixture(source), "(limit DEPTH-LIMIT)", "(limit 5)");
    class.program("limit-in-a-helper", source, &literal);
    let packaged = format!("(defpackage :hw2 (:use :cl)) (in-package :hw2) {}", fixture(source));
    class.program("own-package", source, &packaged);
    class.set("run", "lisp", lisp);

    let graded = class.grade(&[]);
    graded.assert_all(Submission::has_full_marks);
    let told = |name, of: &str| graded.student(name).notes.iter().any(|note| note.contains(of));
    assert!(told("never-loads-the-starter", "rush-hour-basics.lisp"));
    for name in ["limit-by-argument", "limit-by-keyword", "limit-by-variable"] {
        assert!(told(name, "limit"), "{name}");
    }
}

#[test]
fn lisp_passes_on_sbcl() {
    assert_lisp_passes_on("sbcl");
}

#[test]
fn lisp_passes_on_clisp() {
    assert_lisp_passes_on("clisp");
}

#[test]
fn rust_passes_as_a_file_and_as_a_project() {
    let mut class = Class::new();
    class.file("file", "main.rs", &fixture("rust/one-file.rs"));
    let manifest = "[package]\nname = \"jam\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
    class.file("project", "Cargo.toml", manifest);
    class.file("project", "src/main.rs", &fixture("rust/cargo-project/main.rs"));
    class.file("project", "src/lot.rs", &fixture("rust/cargo-project/lot.rs"));
    class.grade(&[]).assert_all(Submission::has_full_marks);
}

#[test]
fn java_passes() {
    if have("javac", &["-version"]) {
        let mut class = Class::new();
        class.folder("java", "tests/classes/java");
        class.grade(&[]).assert_all(Submission::has_full_marks);
    }
}
