//! What is asked of a program, and when.

use super::*;

fn is_unseen(question: &Question) -> bool {
    question.puzzle.starts_with("unseen")
}

fn on_unseen(selection: &Selection, ending: impl Fn(&Question) -> Ending) -> Grade {
    grade_in(&COURSE, selection, Language::Python, |question| {
        if is_unseen(question) { ending(question) } else { Ending::Returned(correct(question)) }
    })
}

#[test]
fn a_table_of_answers_is_held_with_the_evidence() {
    for ending in [crashed("KeyError".into()), TIMED_OUT] {
        let Grade { standing, .. } = on_unseen(&Selection::default(), |_| ending.clone());
        let Standing::Held { reason, provisional: Some(80.0) } = standing else {
            panic!("{standing:?}")
        };
        assert!(matches!(reason, HoldReason::FailsUnseen { task: Task::Bfs, .. }), "{reason:?}");
    }
}

#[test]
fn a_slow_program_is_not_held_for_the_generated_puzzles() {
    assert_perfect(&on_unseen(&Selection::default(), |question| match solved(question).0.len() {
        ..=2 => Ending::Returned(correct(question)),
        _ => TIMED_OUT,
    }));
}

#[test]
fn generated_puzzles_are_not_run_beside_named_ones_or_after_failure() {
    assert_perfect(&on_unseen(&only(&["test2", "test4"]), |_| panic!("it was run")));
    let grade = graded(|question| {
        assert!(!is_unseen(question));
        if &*question.puzzle < "test3" && &*question.puzzle > "test" {
            correct(question)
        } else {
            Value::Null
        }
    });
    assert!(matches!(grade.standing, Standing::Held { provisional: Some(..10.0), .. }));
}

#[test]
fn generated_puzzles_depend_on_the_files_alone() {
    let boards = |text| {
        let mut boards = Vec::new();
        let run = |question: &Question| {
            boards.extend(is_unseen(question).then(|| question.board.clone()));
            Ending::Returned(correct(question)).into()
        };
        converse(&COURSE, &Selection::default(), &hand_in(Language::Python, text), run);
        boards
    };
    assert_eq!(boards("a").len(), 4);
    assert_eq!(boards("a"), boards("a"));
    assert_ne!(boards("a"), boards("b"));
}

#[test]
fn limits_grow_with_the_board() {
    let seconds = |name, task| COURSE.puzzle(name).unwrap().seconds(task, &COURSE.settings.time);
    assert_eq!([Task::Bfs, Task::Ids].map(|task| seconds("test3", task)), [5.7, 41.7]);
    assert_eq!(["test1", "test4"].map(|name| seconds(name, Task::Ids)), [2.0, 10.0]);
}

#[test]
fn an_endless_loop_costs_seconds() {
    let mut seconds = 0.0;
    let grade = grade_in(&COURSE, &Selection::default(), Language::Python, |question| {
        // A driver stops a program that it watches.
        seconds += if question.is_watched { 0.0 } else { question.cpu_seconds };
        TIMED_OUT
    });
    assert!(grade.cases.iter().all(|case| case.verdict == Verdict::Timeout));
    assert!(seconds < 25.0, "{seconds}");
}

#[test]
fn extras_change_no_score_and_the_hard_ones_stop_at_a_timeout() {
    let selection = Selection { extras: true, ..Selection::default() };
    let grade =
        grade_in(&COURSE, &selection, Language::Python, |it| match (&*it.puzzle, it.task) {
            ("hard1", Task::Ids) => TIMED_OUT,
            ("wide", _) => crashed(String::new()),
            ("tall", _) => Ending::Returned(counting(it, |_| -1)),
            _ => Ending::Returned(correct(it)),
        });
    assert_eq!((score(&grade), grade.max_score, mistakes(&grade)), (80.0, 80.0, vec![]));
    let verdicts = |task| ["test4", "hard1", "hard2"].map(|name| case(&grade, name, task).verdict);
    assert_eq!(verdicts(Task::Bfs), [Verdict::Pass; 3]);
    assert_eq!(verdicts(Task::Ids), [Verdict::Pass, Verdict::Timeout, Verdict::Skipped]);
    assert_eq!(case(&grade, "tall", Task::Bfs).verdict, Verdict::WrongCount);
}

#[test]
fn a_selection_is_checked_before_anything_runs() {
    let error = |selection: Selection| selection.check(&COURSE).unwrap_err().to_string();
    assert!(error(only(&["test9"])).contains("it has test0, test1"));
    assert!(error(only(&["tiny-4x1"])).contains("no goal car"));
    for seconds in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(error(Selection { timeout: Some(seconds), ..only(&[]) }).contains("--timeout"));
    }
}
