//! Which of a student's files is the program, and what it gets to see.

use std::fs;

use pretty_assertions::assert_eq;

use crate::common::{have, root};
use crate::desk::{Desk, NEEDS_HELPER, RIGHT, WRONG, helper, zip};

#[test]
fn a_program_is_found_under_the_names_that_students_give_it() {
    let names =
        ["Rush_Hour.py", "rushhour.PY", "rush-hour (1).py", "rush-hour.py.txt", "hw/solver.py"];
    let desk = Desk::with(&[]);
    for (number, name) in names.iter().enumerate() {
        desk.put(format!("class/{number}/{name}"), &[NEEDS_HELPER, b"#"].concat());
        let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder);
        desk.put(format!("class/{number}/{folder}/engine (2).py"), &helper());
    }
    assert_eq!(
        desk.collect("class").outcomes(),
        ["0: full", "1: full", "2: full", "3: full", "4: full"]
    );
}

#[test]
fn the_exact_name_wins_and_equal_candidates_hold() {
    let desk = Desk::with(&[
        ("class/exact/Rush_Hour.py", WRONG),
        ("class/exact/deeper/rush-hour.py", RIGHT),
        ("class/exact-but-worse/Rush_Hour.py", RIGHT),
        ("class/exact-but-worse/rush-hour.py", WRONG),
        ("class/near/Rush_Hour.py", RIGHT),
        ("class/near/rushhour.py", WRONG),
        ("class/two-languages/rush-hour.py", RIGHT),
        ("class/two-languages/hw2.lisp", b"(defun bfs (game))"),
        ("class/zipped-too/rush-hour.py", RIGHT),
        ("class/zipped-too/all.zip", &zip(&[("rush-hour.py", RIGHT)])),
        ("class/zipped-other/rush-hour.py", RIGHT),
        ("class/zipped-other/all.zip", &zip(&[("rush-hour.py", WRONG)])),
    ]);
    let ran = desk.collect("class");
    let expected = [
        "exact: full",
        "exact-but-worse: held",
        "near: held",
        "two-languages: held",
        "zipped-other: held",
        "zipped-too: full",
    ];
    assert_eq!(ran.outcomes(), expected);
    ran.assert_held("near", "Rush_Hour.py and rushhour.py");
    ran.assert_held("zipped-other", "all.zip/rush-hour.py");
}

#[test]
fn marks_are_not_lost_to_a_guess_of_ours() {
    let desk = Desk::with(&[
        ("class/backup/rush-hour.py", RIGHT),
        ("class/backup/old/rush-hour.py", WRONG),
        ("class/starter-on-top/rush-hour.py", WRONG),
        ("class/starter-on-top/final/rush-hour.py", RIGHT),
        ("class/helper-above/code/rush-hour.py", NEEDS_HELPER),
        ("class/helper-above/engine.py", &helper()),
        ("class/helper-forgotten/rush-hour.py", NEEDS_HELPER),
    ]);
    let ran = desk.collect("class");
    let expected =
        ["backup: full", "helper-above: held", "helper-forgotten: held", "starter-on-top: held"];
    assert_eq!(ran.outcomes(), expected);
    ran.assert_held("helper-above", "engine.py is not in the program's folder");
    ran.assert_held("starter-on-top", "final/rush-hour.py may be the one meant");
}

#[test]
fn a_package_beside_the_program_is_copied_with_it() {
    let program = b"from engine.core import solve as RushHour\n";
    let package = zip(&[("engine/__init__.py", b""), ("engine/core.py", &helper())]);
    let desk = Desk::with(&[("class/a/rush-hour.py", program), ("class/a/engine.zip", &package)]);
    assert_eq!(desk.collect("class").outcomes(), ["a: full"]);
}

#[test]
fn each_language_is_found_under_the_names_that_it_arrives_with() {
    if !have("sbcl", &["--version"]) {
        return;
    }
    let kit = |path: &str| fs::read(root("kits").join(path)).unwrap();
    let (lisp, rust) = (kit("lisp/solution/hw2.lisp"), kit("rust/solution/rush-hour.rs"));
    let manifest = b"[package]\nname = \"solver\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
    let desk = Desk::with(&[
        ("class/lisp_1_11_hw2-1.lisp", &lisp),
        ("class/lisp_1_12_rush-hour-basics-1.lisp", &kit("lisp/solution/rush-hour-basics.lisp")),
        ("class/lisp_1_13_test.lisp", b"(defun bfs (game) nil)"),
        ("class/one-file.rs", &rust),
        ("class/project/Cargo.toml", manifest),
        ("class/project/src/main.rs", &rust),
        ("class/project/target/debug/build/main.rs", b"fn main() {}"),
    ]);
    let ran = desk.grade("class --checkpoint moves");
    assert_eq!(ran.outcomes(), ["lisp: full", "one-file: full", "project: full"]);
    assert_eq!(desk.grade("class/project --checkpoint moves").unchanged(), 1);
}
