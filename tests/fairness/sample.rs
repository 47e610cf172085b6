//! The sample class gets what its folders' names promise.

use std::fs;

use crate::class::Class;
use crate::common::root;

/// Each sample, with its diagnosis if it makes a mistake.
const SAMPLES: [(&str, Option<&str>); 10] = [
    ("correct-counts-expansions", None),
    ("correct-counts-goal-tests", None),
    ("mistake-crash-on-solved-board", Some("Crash")),
    ("mistake-goal-one-column-early", Some("Goal test accepts an unsolved board")),
    ("mistake-ids-only-calls-bfs", Some("BFS in place of IDS")),
    ("mistake-no-exit", Some("No exit at the end")),
    ("mistake-prints-the-answer", Some("Printed, not returned")),
    ("mistake-row-and-column-swapped", Some("Row and column swapped")),
    ("mistake-truck-shrinks", Some("Wrong board after a move")),
    ("mistake-visited-set-ignores-depth", Some("Visited set ignores depth")),
];

#[test]
fn each_sample_gets_what_its_name_promises() {
    // Only the samples are copied, since an instructor may have put a real class beside them.
    let mut class = Class::new();
    for (name, _) in SAMPLES {
        class.folder(name, &format!("submissions/{name}"));
    }
    let graded = class.grade(&[]);
    for (name, diagnosis) in SAMPLES {
        let student = graded.student(name);
        let as_promised = match diagnosis {
            None => student.has_full_marks(),
            Some(title) => student.lost_points() && student.mistakes == [title],
        };
        assert!(as_promised && student.private_notes.is_empty(), "{student}");
    }
}

#[test]
fn git_tracks_the_samples_and_nothing_else() {
    let rules = fs::read_to_string(root("submissions/.gitignore")).unwrap();
    let rules: Vec<_> = rules.lines().filter(|line| !line.starts_with('#')).collect();
    let mut expected = vec!["*".to_owned(), "!/.gitignore".to_owned()];
    for (name, _) in SAMPLES {
        expected.extend([format!("!/{name}/"), format!("!/{name}/rush-hour.py")]);
    }
    assert_eq!(rules, expected);
}
