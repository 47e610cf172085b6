//! A correct search gets its marks if the intent is plain, and is held if it cannot be called.

use std::fs;

use crate::class::{Class, edited, fixture};
use crate::common::{have, root};

const HEADING: &str = "def RushHour(filein, which, maxLimit):";

fn base() -> String {
    fixture("mistakes/base.py")
}

/// The correct program under the name `engine`, and then `rest`.
fn behind(rest: &str) -> String {
    format!(
        "{}\n{rest}\n",
        edited(&base(), HEADING, "def engine(a, b, maxLimit):\n    filein, which = a, b")
    )
}

/// The correct program, whose IDS alone begins with `line`.
fn before_ids(line: &str) -> String {
    behind(&format!("def RushHour(f, w):\n  if w != 'bfs':\n    {line}\n  return engine(f, w, 99)"))
}

/// Each of these gets full marks, and a note with the words beside it.
fn assert_graded_and_told(mut class: Class, file: &str, programs: &[(&str, String, &str)]) {
    programs.iter().for_each(|(name, text, _)| class.file(name, file, text));
    class.grade(&[]).assert_all(|student| {
        let (.., words) = programs.iter().find(|(name, ..)| *name == student.name).unwrap();
        let is_renamed = student.mistakes == ["Entry function has another name"];
        (student.has_full_marks() || is_renamed && student.score == Some(80.0))
            && student.notes.concat().contains(words)
    });
}

#[test]
fn python_is_called_by_the_name_and_the_signature_that_it_has() {
    let heading = |new: &str| edited(&base(), HEADING, new);
    let method = "(self, filein, which, maxLimit): return engine(filein, which, maxLimit)";
    let programs = [
        ("snake-case", heading("def rush_hour(filein, which, maxLimit):"), "your rush_hour was"),
        ("solve", heading("def solve(filein, which, maxLimit):"), "your solve was"),
        ("method", behind(&format!("class Solver:\n  def RushHour{method}")), "Solver.RushHour"),
        ("class", behind(&format!("class RushHour:\n  def solve{method}")), "RushHour.solve"),
        (
            "static",
            behind("class A:\n  @staticmethod\n  def RushHour(f, w, m): return engine(f, w, m)"),
            "A.RushHour",
        ),
        (
            "constructor",
            behind(
                "class RushHour:\n  def __init__(self, filename): self.f = filename\n  \
                 def solve(self, algorithm, limit=3): return engine(self.f, algorithm, limit)",
            ),
            "RushHour.solve",
        ),
        ("fourth", heading("def RushHour(filein, which, maxLimit, verbose):"), "verbose"),
        ("third", heading("def RushHour(filein, which, debug, maxLimit):"), "debug"),
        ("keyword", heading("def RushHour(filein, which, *, maxLimit):"), ""),
        ("swapped", heading("def RushHour(which, filein, maxLimit):"), "another order"),
        ("limit-second", heading("def RushHour(filein, maxLimit, which):"), "another order"),
        ("two-limits", heading("def RushHour(filein, which, minLimit, maxLimit):"), "minLimit"),
        ("initial", edited(&base(), r#"== "bfs""#, r#"== "b""#), "looks for 'b'"),
        ("constant", format!("B = 'BFS'\n{}", edited(&base(), r#"== "bfs""#, "== B")), "'BFS'"),
        (
            "other-word",
            behind(
                "def RushHour(f, w):\n  if w == 'bfs': return engine(f, w, 99)\n  \
                 if w == 'dls': return engine(f, 'ids', 99)",
            ),
            "looks for 'dls'",
        ),
        ("display", before_ids("display(f)"), ""),
        ("log", before_ids("open('/Users/me/ids.txt', 'w').write('start')"), ""),
        ("exists", before_ids("assert __import__('os').path.isfile('boards/' + f)"), ""),
        ("capitals", edited(&base(), r#"== "bfs""#, r#"== "BFS""#), "looks for 'BFS'"),
        (
            "table",
            behind(
                "def RushHour(f, w): return engine(f, {'Breadth': 'bfs', 'IDDFS': 'ids'}[w], 99)",
            ),
            "looks for 'IDDFS'",
        ),
        ("identity", edited(&base(), r#"== "bfs""#, r#"is "bfs""#), ""),
        ("notebook", format!("!pip install numpy\n%matplotlib inline\n{}", base()), "notebook"),
        ("folder", edited(&base(), "open(filein)", "open('puzzles/' + filein)"), "adds a folder"),
        ("extension", edited(&base(), "open(filein)", "open(filein + '.txt')"), "adds a folder"),
        (
            "pathlib",
            edited(
                &base(),
                "open(filein)",
                "(__import__('pathlib').Path('/my/hw2') / filein).open()",
            ),
            "adds a folder",
        ),
    ];
    let mut class = Class::new();
    class.file("folder", "puzzles/test3.text", "6 6\nthe student's own test3");
    assert_graded_and_told(class, "rush-hour.py", &programs);
}

#[test]
fn a_label_that_names_a_search_is_not_taken_for_its_spelling() {
    let mut class = Class::new();
    let by_letter = edited(&base(), r#"which == "bfs""#, r#"which[0] == "b" and "BFS""#);
    class.file("label", "rush-hour.py", &by_letter);
    class.file(
        "upper",
        "rush-hour.py",
        &edited(&base(), r#"which == "bfs""#, r#"which.upper() == "BFS""#),
    );
    class.grade(&[]).assert_all(|student| student.has_full_marks() && student.notes.is_empty());
}

#[test]
fn a_starter_that_lies_beside_the_program_is_passed_over() {
    let ours = fs::read_to_string(root("kits/python/starter/rush-hour.py")).unwrap();
    let theirs = "def load_game(name):\n    pass\n\n# def RushHour(filein, which, maxLimit):\n";
    let mut class = Class::new();
    for (student, starter, real) in [
        ("ours", &*ours, "rush_hour.py"),
        ("theirs", theirs, "rush_hour.py"),
        ("any", &ours, "hw2.py"),
    ] {
        class.file(student, "rush-hour.py", starter);
        class.file(student, real, &base());
    }
    class
        .grade(&[])
        .assert_all(|it| it.has_full_marks() && it.notes.concat().contains("was graded"));
}

#[test]
fn what_cannot_be_called_or_explained_is_held_with_what_was_seen() {
    let only_ids = "def RushHour(f, w, m, nodes): return engine(f, w, m if w == 'bfs' else nodes)";
    let programs = [
        ("no-function", behind(""), "defines no function RushHour"),
        (
            "starter",
            format!("from rush_hour_basics import *\n{}", edited(&base(), "open(", "load(")),
            "imports rush_hour_basics",
        ),
        ("syntax", edited(&base(), "def bfs(start):", "def bfs(start)"), "def bfs(start)"),
        ("crash", edited(&base(), "found = []", "found = [][0]"), "IndexError"),
        ("stub", format!("{HEADING}\n    pass\n"), "could not tell why"),
        ("wrong-guess", behind(only_ids), "parameter nodes"),
        ("prompt", before_ids("depth = int(input('Depth? '))"), "student's machine"),
        ("own-file", before_ids("open('settings.ini')"), "settings.ini"),
        ("dropped", before_ids("f'{__import__(\"time\").clock()}'"), "clock"),
        ("timed", before_ids("%time limit = 99\n    limit"), "'limit'"),
        ("under-main", before_ids("DEPTH") + "if __name__ == '__main__':\n  DEPTH = 9", "DEPTH"),
        (
            "named-but-not-the-cause",
            behind(
                "def RushHour(f, w):\n  if 'jam' in f: __import__('os')._exit(7)\n  p, n = engine(f, w, 99)\n  return p[:-1], n",
            ),
            "status 7",
        ),
    ];
    let mut class = Class::new();
    programs.iter().for_each(|(name, text, _)| class.file(name, "rush-hour.py", text));
    class.grade(&[]).assert_all(|student| {
        let (.., words) = programs.iter().find(|(name, ..)| *name == student.name).unwrap();
        student.is_held()
            && student.reason.as_ref().unwrap().contains(words)
            && student.cases.len() == 18
            && (student.name != "wrong-guess" || student.mistakes.is_empty())
    });
}

#[test]
fn a_search_that_does_nothing_loses_its_half() {
    let mut class = Class::new();
    for (name, line) in [("later", "raise NotImplementedError"), ("no", "return")] {
        class.file(name, "rush-hour.py", &before_ids(line));
    }
    class.grade(&[]).assert_all(|student| student.score == Some(40.0));
}

#[test]
fn python_that_only_prints_has_no_answer() {
    let mut class = Class::new();
    class.file(
        "prints",
        "rush-hour.py",
        &edited(&base(), "return path, count", "print(path, count)"),
    );
    class.grade(&[]).assert_all(|student| {
        student.mistakes == ["Printed, not returned"]
            && student.cases.iter().all(|it| it.verdict == "wrong-answer")
    });
}

fn assert_lisp_is_understood_on(lisp: &str) {
    if !have(lisp, &["--version"]) {
        return;
    }
    let kit = |name: &str| fs::read_to_string(root("kits/lisp/solution").join(name)).unwrap();
    let engine =
        kit("hw2.lisp").replace("(defun bfs ", "(defun b ").replace("(defun dfs ", "(defun d ");
    let both = |form: &str| {
        let search = |name: &str| form.replace("NAME", name).replace("ENGINE", &name[..1]);
        format!("{engine}\n{}\n{}", search("bfs"), search("dfs"))
    };
    let inline = "(defun NAME (game)
      (let* ((answer (ENGINE game)))
        (format t \"~d nodes generated, ~d nodes expanded~%\" (third answer) (fourth answer))
        (print-path (second answer))))";
    // The answer is never in one list, since each search hands back a property list of its own.
    let pieced = both(inline).replace("'success", "'found");
    let programs = [
        (
            "summary",
            both("(defun NAME (game) (print-search-info (ENGINE game)))"),
            "prints its summary",
        ),
        ("inline", both(inline), "prints its summary"),
        ("pieced", pieced, "prints its summary"),
        ("pause", both("(defun NAME (game) (read-line) (y-or-n-p) (read-char) (ENGINE game))"), ""),
        ("long-names", both("(defun NAME-search (game) (ENGINE game))"), "your bfs-search was"),
        ("no-starter", kit("hw2.lisp"), "rush-hour-basics.lisp was added"),
        ("folder", kit("hw2.lisp"), "adds a folder"),
    ];
    let mut class = Class::new();
    let starter = kit("rush-hour-basics.lisp");
    let in_folder = edited(&starter, "(in file)", "(in (format nil \"tests/~a\" file))");
    for (name, ..) in programs.iter().filter(|(name, ..)| *name != "no-starter") {
        class.file(
            name,
            "rush-hour-basics.lisp",
            if *name == "folder" { &in_folder } else { &starter },
        );
    }
    class.set("run", "lisp", lisp);
    assert_graded_and_told(class, "hw2.lisp", &programs);

    let mut class = Class::new();
    class.file("silent", "hw2.lisp", &both("(defun NAME (game) (ENGINE game) nil)"));
    let logs = "(defun dfs (game) (open \"/home/me/log\" :direction :output) (d game))";
    class.file("logs", "hw2.lisp", &format!("{engine}\n(defun bfs (game) (b game))\n{logs}"));
    for name in ["silent", "logs"] {
        class.file(name, "rush-hour-basics.lisp", &starter);
    }
    class.set("run", "lisp", lisp);
    class.grade(&[]).assert_all(|student| match &*student.name {
        "silent" => student.mistakes == ["Goal reached, answer wrong"],
        _ => student.is_held(),
    });
}

#[test]
fn lisp_that_prints_pauses_or_has_other_names_passes_on_sbcl() {
    assert_lisp_is_understood_on("sbcl");
}

#[test]
fn lisp_that_prints_pauses_or_has_other_names_passes_on_clisp() {
    assert_lisp_is_understood_on("clisp");
}
