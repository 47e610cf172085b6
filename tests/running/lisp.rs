//! CMSC 471 hand-ins, each on both Lisps.

use serde_json::json;

use crate::bench::*;
use crate::common::{have, root};
use crate::model::Language;
use crate::model::{Adjustment, Answer, Cause, Ending, LispAnswer, Question, Task};
use crate::run::Runner;

const LOAD: &str = "(load \"rush-hour-basics\")\n";
/// A search that answers with a child of the start, and with `(probe)` as its first count.
const SEARCH: &str = "(defun bfs (game)
  (list 'success (make-instance 'game :name 'b :board (game-board game) :parent game) (probe) 2))\n";

fn on_each_lisp(test: impl Fn(&Runner)) {
    for lisp in ["sbcl", "clisp"].into_iter().filter(|lisp| have(lisp, &["--version"])) {
        println!("on {lisp}");
        test(&runner(&settings(&format!("lisp = '{lisp}'"))));
    }
}

/// Runs a hand-in that has the starter and a log beside it, twice, to the same end.
#[track_caller]
fn run_task(runner: &Runner, source: &str, task: Task) -> Answer {
    let starter = std::fs::read_to_string(root("kits/lisp/starter/rush-hour-basics.lisp")).unwrap();
    let decoy = "(defun load-game (file) (error \"the wrong file\"))";
    let files = [
        ("hw2.lisp", source),
        ("rush-hour-basics.lisp", &starter),
        ("a.lisp", decoy),
        ("log", "old"),
    ];
    let hand_in = hand_in(Language::Lisp, &files);
    let mut program = runner.start(&hand_in).unwrap();
    let [first, second] = [(); 2].map(|()| program.run(&Question { task, ..request() }).unwrap());
    assert_eq!(first, second);
    first
}

#[track_caller]
fn run(runner: &Runner, source: &str) -> Answer {
    run_task(runner, source, Task::Bfs)
}

#[track_caller]
fn answer(run: &Answer) -> &LispAnswer {
    let Ending::Searched(answer) = &run.ending else { panic!("there is no answer: {run:#?}") };
    answer
}

#[test]
fn the_path_is_read_from_the_parent_links() {
    on_each_lisp(|runner| {
        let run = run(
            runner,
            &format!("{LOAD}(defvar n 0) (defun probe () (print 'hello) (incf n)) {SEARCH}"),
        );
        let answer = answer(&run);
        assert_eq!(
            (answer.success, answer.created, answer.expanded),
            (Some(true), Some(1), Some(2))
        );
        let boards = answer.boards.as_ref().unwrap();
        assert_eq!(boards[0].split('/').nth(2), Some(". . . g g v1 "));
        assert_eq!((boards.len(), run.output.trim(), run.adjustments.len()), (2, "HELLO", 0));
    });
}

#[test]
fn what_ran_on_clisp_runs_on_both() {
    let habits = [
        "(defun debug (x) x) (defun probe () (debug 1))",
        "(defun probe () (search 1)) (defun search (x) x)",
        "(defun exit (x) x) (defstruct timer ticks) (defun probe () (exit 1))",
        "(defconstant ways '(1 2)) (defconstant ways '(1 2)) (defun probe () (first ways))",
        "(defun probe () (setq undeclared 1) (setf list (list undeclared)) (first list))",
        "(defun probe () (one)) (defmacro one () 1)",
        "(defun probe () (let ((late 1)) (peek))) (defun peek () late) (defvar late 0)",
        "(defun probe () (if (aref (make-array '(2 2)) 0 0) 0 1))",
        "(defun probe () (let ((x 'a)) (declare (fixnum x)) (if (symbolp x) 1 0)))",
        "(defun probe () (loop for x in '(1) finally return x))",
        "(defun probe () (let ((a 1) (a 1)) (loop repeat 1 do a) a))",
        "(defun probe () 1) (trace probe)",
        "(defun down (n) (if (zerop n) 1 (* 1 (down (1- n))))) (defun probe () (down 5000))",
        "(defun probe () (with-open-file (log \"log\" :direction :output) (print 1 log)))",
        "(defvar out (open \"new\" :direction :output)) (defun probe () (print 1 out))",
        "(defun probe () (length (ext:string-concat \"a\" \"\")))",
        "(load \"/afs/umbc.edu/me/Rush-Hour-Basics.lisp\") (defun probe () 1)",
        "(load (compile-file \"rush-hour-basics.lisp\")) (defun probe () 1)))",
        "(defun probe () (load \"rush-hour-basics\") 1)",
        "#| (defun list ()) |# ; (defun car ())\n(defun probe () (car (list 1)))",
    ];
    on_each_lisp(|runner| {
        for habit in habits {
            assert_eq!(
                answer(&run(runner, &format!("{LOAD}{habit}\n{SEARCH}"))).created,
                Some(1),
                "{habit}"
            );
        }
    });
}

#[test]
fn habits_at_the_top_level_cost_nothing() {
    let habits =
        ["(bfs (load-game \"test1\"))", "(load-game \"test9\")", "(read)", "(quit)", "(no:such)"];
    on_each_lisp(|runner| {
        for habit in habits {
            let source = format!(
                "{LOAD}(defvar n 0) {SEARCH} (defun probe () (+ (incf n) m)) {habit} (setq m 0)"
            );
            let run = run(runner, &source);
            assert_eq!((answer(&run).created, run.adjustments.len()), (Some(1), 1), "{habit}");
        }
    });
}

#[test]
fn a_starter_that_is_never_loaded_is_loaded_with_a_note() {
    on_each_lisp(|runner| {
        let run = run(runner, &format!("(defun init () {LOAD}) (defun probe () 1) {SEARCH}"));
        assert_eq!(answer(&run).success, Some(true));
        assert_eq!(
            run.adjustments,
            [Adjustment::LoadedStarter {
                entry: "hw2.lisp".into(),
                starter: "rush-hour-basics.lisp".into()
            }]
        );
    });
}

#[test]
fn a_hand_in_may_have_a_package_of_its_own() {
    let package = "(defpackage :hw2 (:use :cl)) (in-package :hw2)";
    let probe = "(defun probe () (if (eq (aref (game-board (load-game \"test2\")) 2 3) 'g) 1 0))";
    on_each_lisp(|runner| {
        let run = run(runner, &format!("{package}{LOAD}{probe}{SEARCH}"));
        assert_eq!(answer(&run).created, Some(1));
    });
}

#[test]
fn nodes_are_read_without_the_starter() {
    let nodes = [
        "(defstruct node grid previous) (defun node (b p) (make-node :grid b :previous p))",
        "(defstruct n cost at from) (defstruct s cells) (defun node (b p) (make-n :at (make-s :cells b) :from p))",
        "(defun node (b p) (list :parent p :board b))",
        "(defun node (b p) (list 'name b p 0))",
        "(defun node (b p) (cons b p))",
    ];
    let search = "(defun load-game (file) (node #2A((g g nil)) nil))
        (defun bfs (game) (values :success (node '((0 g g)) game) 3 4))";
    on_each_lisp(|runner| {
        for node in nodes {
            let run = run(runner, &format!("{node} {search}"));
            assert_eq!(json!(answer(&run).boards), json!(["g g . ", ". g g "]), "{node}");
        }
        let unreadable =
            run(runner, &format!("(defstruct n) (defun node (b p) (make-n)) {search}"));
        assert_eq!(answer(&unreadable).boards, None);
        let unlinked =
            run(runner, &format!("(defun node (b p) (list :at b :moves '(1))) {search}"));
        assert_eq!(answer(&unlinked).boards, None);
    });
}

#[test]
fn a_depth_limit_is_lifted_after_a_failure() {
    let searches = [
        "(defun bfs (game) (try game depth-limit))",
        "(defconstant +max-depth+ 20) (defun bfs (game) (try game +max-depth+))",
        "(defun bfs (game &optional (limit 20)) (try game limit))",
        "(defun bfs (game &optional (depth 0) (limit 20)) (try game (- limit depth)))",
        "(defun bfs (game &key verbose (depth-limit 20)) (try game depth-limit))",
        "(defun bfs (game &optional (depth 0)) (try game (- depth-limit depth)))",
        "(defun bfs (game limit) (try game limit))",
        "(defun bfs (game) (basic game)) (defun basic (game &key (limit 5)) (try game limit))",
        "(defun bfs (game) (basic game :limit 20)) (defun basic (game &key limit) (try game limit))",
        "(defun bfs (game) (setf depth-limit 20) (try game depth-limit))",
        "(defun bfs (game) (try game 20))",
        "(defun bfs (game) (let ((depth (* 5 5))) (try game (if (> depth 20) 0 (* 10 10)))))",
        "(defun bfs (game) (if (< depth-limit 99) (error \"Too deep\") (try game depth-limit)))",
    ];
    let try_once = "(defvar calls 0) (defvar depth-limit 20)
        (defun try (game limit) (list (if (> limit 99) 'success 'fail) game (incf calls) 0))";
    on_each_lisp(|runner| {
        for search in searches {
            let run = run(runner, &format!("{LOAD}{try_once} {search}"));
            assert_eq!(
                (answer(&run).success, answer(&run).created),
                (Some(true), Some(1)),
                "{search}"
            );
            assert!(
                matches!(
                    run.adjustments[0],
                    Adjustment::LiftedLimit(_) | Adjustment::GaveLimit { .. }
                ),
                "{search}"
            );
        }
        let hopeless = run(runner, &format!("{LOAD}(defun bfs (game) 'failure)"));
        assert_eq!((answer(&hopeless).success, hopeless.adjustments.len()), (Some(false), 0));
    });
}

#[test]
fn the_legal_moves_come_back_as_lists() {
    on_each_lisp(|runner| {
        let run = run_task(
            runner,
            &format!("{LOAD}(defun legal-moves (game) '(((2 4) 3)))"),
            Task::Moves,
        );
        assert_eq!(returned(&run), &json!([[[2, 4], 3]]));
    });
}

#[test]
fn a_crash_says_what_went_wrong() {
    let crashes = [
        ("(defun probe () (error \"no ~a\" 'luck))", Cause::Raised, "no LUCK"),
        ("(defun probe () (1+ (probe)))", Cause::EndlessRecursion, ""),
        ("(defun probe () (quit))", Cause::EndedLisp, ""),
        (
            "(defun probe () (let",
            Cause::NoFunction { file: "hw2.lisp".into(), function: "bfs".into() },
            "hw2.lisp line 2",
        ),
    ];
    on_each_lisp(|runner| {
        for (source, expected, words) in &crashes {
            let run = run(runner, &format!("{LOAD}{source}\n{SEARCH}"));
            assert!(cause(&run) == expected && crash(&run).contains(words), "{source}: {run:#?}");
        }
    });
}

#[test]
fn lisp_is_held_to_its_limits_and_survives_collecting_garbage() {
    on_each_lisp(|runner| {
        let garbage = "(defun probe () (dotimes (n 100 1) (setq kept (make-array 200000))))";
        assert_eq!(answer(&run(runner, &format!("{LOAD}{garbage}{SEARCH}"))).created, Some(1));
        let spin = "(defun load-game (f) (loop with end = (+ (get-universal-time) 20) until (> (get-universal-time) end)))";
        let hand_in = hand_in(Language::Lisp, &[("hw2.lisp", spin)]);
        let run = runner.start(&hand_in).unwrap().run(&Question { cpu_seconds: 0.1, ..request() });
        assert!(run.unwrap().ending.is_timeout());
    });
}

#[test]
fn sbcl_collects_garbage_from_its_first_moment_though_it_cannot_signal() {
    if !have("sbcl", &["--version"]) {
        return;
    }
    // So small a heap is collected while the driver itself is being compiled.
    let runner = runner(&settings("memory_mb = 128"));
    let source = format!("{LOAD}(defun probe () (sb-ext:gc) 7)\n{SEARCH}");
    let ending = run_task(&runner, &source, Task::Bfs).ending;
    assert!(matches!(ending, Ending::Searched(LispAnswer { created: Some(7), .. })), "{ending:?}");
}
