//! A mistake is put in its function, shown on a small board, and charged once.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::class::{Class, edited, fixture};
use crate::common::have;
use crate::graded::{Finding, Submission};

const BASE: &str = "mistakes/operators.py";
const LISP: &str = "lisp/plain-and-slow.lisp";
const TWO_LONG: (&str, &str) = ("length = 3 if board[r][c][0] == \"t\" else 2", "length = 2");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Variant {
    base: Option<String>,
    edits: Vec<(String, String)>,
    found: Vec<String>,
    score: Option<f64>,
}

fn assert_found(is_chosen: impl Fn(&str) -> bool) {
    let variants: BTreeMap<String, Variant> =
        toml::from_str(&fixture("mistakes/findings.toml")).unwrap();
    let mut class = Class::new();
    for (name, variant) in variants.iter().filter(|(name, _)| is_chosen(name)) {
        let base = variant.base.as_deref().unwrap_or(BASE);
        let edit = |text: String, (old, new): &(String, String)| edited(&text, old, new);
        class.program(name, base, &variant.edits.iter().fold(fixture(base), edit));
    }
    class.grade(&[]).assert_all(|student| {
        let place = |it: &Finding| it.function.iter().fold(it.area.clone(), |a, b| a + " " + b);
        let found: Vec<_> = student.findings.iter().map(place).collect();
        let costs: f64 = student.findings.iter().map(|it| it.cost).sum();
        let variant = &variants[&student.name];
        found == variant.found
            && student.score == variant.score
            && student.score.is_none_or(|score| score + costs == 80.0)
    });
}

fn class_with(old: &str, new: &str) -> Class {
    let mut class = Class::new();
    class.program("student", BASE, &edited(&fixture(BASE), old, new));
    class
}

fn only(class: &Class, flags: &[&str]) -> Submission {
    class.grade(flags).submissions.remove(0)
}

#[test]
fn each_mistake_in_python_is_put_in_its_function_at_its_price() {
    assert_found(|name| !name.starts_with("lisp") && !name.ends_with("python-2"));
}

#[test]
fn so_it_is_in_python_2() {
    if have("python2", &["-c", "print 2"]) {
        assert_found(|name| name.ends_with("python-2"));
    }
}

#[test]
fn so_it_is_in_lisp() {
    if have("sbcl", &["--version"]) {
        assert_found(|name| name.starts_with("lisp"));
    }
}

#[test]
fn a_program_that_passes_is_never_watched() {
    let wary = "    assert not __import__('sys').getprofile()\n    start = read(filein)";
    let class = class_with("    start = read(filein)", wary);
    assert!(only(&class, &[]).has_full_marks());
    let stored = crate::class::files_in(&class.out().join(".progress"));
    let stored = std::fs::read_to_string(&stored[0]).unwrap();
    assert!(stored.contains("test3") && !stored.contains("tiny") && !stored.contains("trace"));
}

#[test]
fn a_finding_has_the_line_and_the_smallest_board_beside_the_right_one() {
    let student = only(&class_with(TWO_LONG.0, TWO_LONG.1), &[]);
    let Finding { file, line, text, .. } = &student.findings[0];
    let defined = fixture(BASE).lines().position(|it| it.starts_with("def play")).unwrap() + 1;
    assert_eq!((file.as_deref(), *line), (Some("rush-hour.py"), Some(defined)));
    let boards = "
    you were given      you made            it should be
    .  .  .  .  .  .    .  .  .  .  .  .    .  .  .  .  .  .
    .  .  .  t1 .  .    .  .  .  .  .  .    .  .  .  .  .  .
    .  g  g  t1 .  .    .  g  g  t1 .  .    .  g  g  t1 .  .
    .  .  .  t1 .  .    .  .  .  t1 .  .    .  .  .  t1 .  .
    .  .  .  .  .  .    .  .  .  .  .  .    .  .  .  t1 .  .
    .  .  .  .  .  .    .  .  .  .  .  .    .  .  .  .  .  .
";
    assert!(text.contains(boards), "{text}");
}

#[test]
fn prices_are_shares_of_the_points_on_offer() {
    let class = class_with("board[2][5]", "board[2][4]");
    assert_eq!(only(&class, &["--checkpoint", "bfs"]).score, Some(32.0));
    assert_eq!(only(&class, &["--puzzle", "test3"]).score, Some(9.6));
    class.set("prices", "goal", 50);
    assert_eq!(only(&class, &[]).score, Some(40.0));
}

#[test]
fn a_course_can_mark_by_cases_alone() {
    let class = class_with("board[2][5]", "board[2][4]");
    class.set("", "marking", "cases");
    let student = only(&class, &[]);
    let earned: f64 = student.cases.iter().map(|case| case.points).sum();
    assert!(earned < 10.0 && student.findings.len() == 1, "{student}");
    assert!((student.score.unwrap() - earned).abs() < 0.01, "{student}");
}

#[test]
fn a_trace_that_a_program_makes_up_does_no_harm() {
    let forged = r#"    import os
    trace = '{"watched":{"functions":[],"values":[[0]],"calls":[{"f":9,"p":5,"a":[7]}],"spinning":null}}'
    for channel in range(3, 9):
        try: os.write(channel, ('\n' + trace + '\n{"returned":null}\n').encode())
        except OSError: pass
    os._exit(0)"#;
    let student = only(&class_with("    start = read(filein)", forged), &[]);
    assert!(student.findings.is_empty() && student.provisional_score == Some(0.0), "{student}");
}

#[test]
fn the_first_checkpoint_needs_no_kit_and_no_search() {
    let (mut class, whole) = (Class::new(), fixture(BASE));
    let game = &whole[..whole.find("def is_out").unwrap()];
    for (kind, text) in [("whole", &*whole), ("game", game)] {
        class.program(&format!("right-{kind}"), BASE, text);
        class.program(&format!("apply-{kind}"), BASE, &edited(text, TWO_LONG.0, TWO_LONG.1));
        class.program(&format!("moves-{kind}"), BASE, &edited(text, "range(4)", "range(3)"));
    }
    if have("sbcl", &["--version"]) {
        let whole = fixture(LISP);
        let game = &whole[..whole.find("(defun expand").unwrap()];
        class.program("right-lisp", LISP, &whole);
        class.program("right-lisp-game", LISP, game);
        let kept =
            edited(game, "(second (third move))) nil)", "(second (third move))) (second move))");
        class.program("apply-lisp-game", LISP, &kept);
    }
    class.grade(&["--checkpoint", "moves"]).assert_all(|student| match &student.name[..5] {
        "right" => student.is_clean() && student.score == Some(40.0),
        area => student.lost_points() && student.findings.iter().map(|it| &it.area).eq([area]),
    });
}

#[test]
fn a_checkpoint_that_the_program_does_not_have_is_not_taken_for_another() {
    let student = only(&class_with("A correct", "The correct"), &["--checkpoint", "dfs"]);
    assert!(
        student.reason.as_ref().is_some_and(|it| it.contains("no search called 'dfs'")),
        "{student}"
    );
}
