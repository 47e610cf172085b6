//! A course can change the file's name, the function's name and the list of searches.

use crate::class::{Class, edited, fixture};
use crate::common::{have, root};
use crate::graded::Submission;

fn changes(class: &Class, assignment: &str, table: &str) {
    class.set("assignments", assignment, table.parse::<toml::Table>().unwrap());
}

#[test]
fn astar_needs_a_legal_shortest_path_and_a_possible_count() {
    let astar = fixture("astar/informed.py");
    let mut class = Class::new();
    class.file("correct", "informed.py", &astar);
    class.file(
        "greedy",
        "informed.py",
        &edited(&astar, "len(moves) + 1 + estimate(child)", "-len(moves)"),
    );
    class.file(
        "no-count",
        "informed.py",
        &edited(&astar, "[\"exit\"]], checked", "[\"exit\"]], -checked"),
    );
    changes(&class, "cs440", "file = 'informed.py'\nfunction = 'Solve'\nsearches = ['astar']");
    let graded = class.grade(&[]);
    let correct = graded.student("correct");
    assert!(correct.has_full_marks() && correct.notes.is_empty(), "{correct}");
    assert!(correct.cases.iter().all(|case| case.algorithm == "astar"));
    for (name, verdict) in [("greedy", "not-shortest"), ("no-count", "wrong-count")] {
        let student = graded.student(name);
        assert!(
            student.failures().count() > 4 && student.failures().all(|it| it.verdict == verdict),
            "{student}"
        );
    }
}

#[test]
fn the_searches_share_the_points_and_one_that_is_not_written_loses_its_part() {
    let mut class = Class::new();
    let only_two = edited(
        &fixture("mistakes/base.py"),
        "    with open",
        "    assert which != 'astar'\n    with open",
    );
    class.file("only-two", "rush-hour.py", &only_two);
    changes(&class, "cs440", "searches = ['bfs', 'ids', 'astar']");
    let student = class.grade(&[]).submissions.remove(0);
    assert_eq!((student.score, student.max_score, student.cases.len()), (Some(53.33), 80.0, 27));
}

#[test]
fn the_lisp_assignment_can_be_changed_too() {
    if !have("sbcl", &["--version"]) {
        return;
    }
    let mut class = Class::new();
    for (from, to) in [("hw2.lisp", "hw3.lisp"), ("rush-hour-basics.lisp", "rush-hour-basics.lisp")]
    {
        let text = std::fs::read_to_string(root("kits/lisp/solution").join(from)).unwrap();
        // With no heuristic, A* is breadth first.
        class.file(
            "lisp",
            to,
            &text.replace("load-game", "read-game").replace("(defun bfs", "(defun astar"),
        );
    }
    changes(
        &class,
        "cmsc471",
        "file = 'hw3.lisp'\nfunction = 'read-game'\nsearches = ['dfs', 'astar']",
    );
    class.grade(&[]).assert_all(|it| Submission::has_full_marks(it) && it.notes.is_empty());
}
