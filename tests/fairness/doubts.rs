//! What the grader cannot settle goes to the instructor: as a hold, or as a private note.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::class::{Class, edited, files_in, fixture};
use crate::common::{have, root};

/// The answers of `rush-hour solve` on every public puzzle, by algorithm and cells.
fn public_answers() -> BTreeMap<String, Value> {
    let mut answers = BTreeMap::new();
    for puzzle in files_in(&root("puzzles")) {
        let text = fs::read_to_string(&puzzle).unwrap();
        for algorithm in ["bfs", "ids"] {
            let mut solve = Command::new(env!("CARGO_BIN_EXE_rush-hour"));
            solve.args(["solve", "--json", "--algorithm", algorithm]).arg(&puzzle);
            if let Ok(answer) = serde_json::from_slice::<Value>(&solve.output().unwrap().stdout) {
                let key =
                    text.split_whitespace().fold(algorithm.to_owned(), |key, word| key + word);
                answers.insert(key, json!([answer["path"], answer["checked"]]));
            }
        }
    }
    answers
}

#[test]
fn a_table_of_answers_is_held() {
    let mut class = Class::new();
    class.file("table", "rush-hour.py", &fixture("mistakes/table-of-answers.py"));
    class.file("table", "answers.json", &json!(public_answers()).to_string());
    let lookup = "def RushHour(f, w):\n    if f[:4] in JAMS: return look_up(f, w, 100)\n";
    for (name, jams) in [("four-jams", "'jam1 jam2 jam3 jam4'"), ("one-jam", "'jam5 test'")] {
        let table = fixture("mistakes/table-of-answers.py").replace("RushHour", "look_up");
        class.file(name, "rush-hour.py", &format!("{table}\n{}", lookup.replace("JAMS", jams)));
        class.file(name, "answers.json", &json!(public_answers()).to_string());
    }
    class.grade(&[]).assert_all(|student| {
        student.is_held() && student.reason.as_ref().unwrap().contains("generated")
    });
}

/// Three correct programs with counts of their own. The first two count alike.
fn unforeseen() -> Class {
    let base = fixture("mistakes/base.py");
    let mut class = Class::new();
    let twice = edited(&base, "count += 1", "count += 2");
    class.file("twice", "rush-hour.py", &twice);
    class.file("doubled", "rush-hour.py", &edited(&base, "path, count", "path, 2 * count"));
    class.file("thrice", "rush-hour.py", &edited(&base, "count += 1", "count += 3"));
    class
}

#[test]
fn unexplained_counts_pass_unless_their_group_is_rejected() {
    let class = unforeseen();
    let graded = class.grade(&[]);
    graded.assert_all(|student| student.has_full_marks());
    let group = |name| graded.student(name).group.clone().unwrap();
    assert_eq!(group("twice"), group("doubled"));
    assert_ne!(group("twice"), group("thrice"));

    class.set("groups", &group("twice"), "accept");
    class.set("groups", &group("thrice"), "reject");
    class.grade(&[]).assert_all(|student| match &*student.name {
        "thrice" => student.lost_points(),
        _ => student.has_full_marks(),
    });
}

#[test]
fn a_pinned_convention_is_the_only_one_that_passes() {
    let mut class = Class::new();
    class.folder("goal-tests", "submissions/correct-counts-goal-tests");
    class.folder("expansions", "submissions/correct-counts-expansions");
    class.set("conventions", "bfs", "checked");
    let graded = class.grade(&[]);
    assert!(graded.student("goal-tests").has_full_marks());
    let other = graded.student("expansions");
    assert!(other.lost_points(), "{other}");
    assert!(other.failures().all(|case| case.verdict == "wrong-count" && case.algorithm == "bfs"));
}

#[test]
fn a_copy_is_pointed_out_to_the_instructor_alone_and_keeps_its_marks() {
    let base = fixture("mistakes/base.py");
    let disguised = base.replace("\n\n\n", "\n# mine\n").replace("    ", "\t").replace(" = ", "=");
    let mut class = Class::new();
    class.file("original", "rush-hour.py", &base);
    class.file("disguised", "rush-hour.py", &disguised);
    class.folder("published", "kits/python/solution");
    let source = "python/fourth-edition.py";
    ["starter", "starter-too"].into_iter().for_each(|it| class.folder(it, "kits/python/starter"));
    class.program("own-work", source, &fixture(source));

    let graded = class.grade(&[]);
    graded.assert_all(|student| student.has_full_marks() || student.name.starts_with("starter"));
    let private = |name| graded.student(name).private_notes.concat();
    assert!(private("original").contains("disguised"));
    assert!(private("disguised").contains("original"));
    assert!(private("published").contains("solution"));
    assert_eq!(private("own-work") + &private("starter"), "");
    graded.assert_all(|student| student.notes.is_empty());
}

#[test]
fn a_form_that_sbcl_cannot_compile_is_held_until_clisp_has_tried_it() {
    if !have("sbcl", &["--version"]) || !have("clisp", &["--version"]) {
        return;
    }
    let mut class = Class::new();
    let program = "(defun load-game (file) file) (defun bfs (game) (let ((a 1 2)) (list a game)))";
    class.file("malformed", "hw2.lisp", program);
    class.grade(&[]).assert_all(|student| student.is_held() && student.provisional_score.is_none());
    class.set("run", "lisp", "clisp");
    class.grade(&[]).assert_all(|student| !student.reason.as_ref().unwrap().contains("SBCL"));
}
