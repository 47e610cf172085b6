//! What is asked of a program, and when.

use super::*;
use crate::judge::likeness::{Likeness, notes};

fn is_unseen(request: &Question) -> bool {
    COURSE.puzzle(request.puzzle).is_err()
}

fn on_unseen(selection: &Selection, ending: impl Fn(&Question) -> Ending) -> Grade {
    grade_in(&COURSE, selection, Language::Python, |request| {
        if is_unseen(request) { ending(request) } else { Ending::Returned(correct(request)) }
    })
}

#[test]
fn a_table_of_answers_is_held_with_the_evidence() {
    for (ending, words) in [(crashed("KeyError".into()), "KeyError"), (TIMED_OUT, "CPU")] {
        let grade = on_unseen(&Selection::default(), |_| ending.clone());
        let Standing::Held { reason, provisional: Some(80.0), group: None } = grade.standing else {
            panic!("{:?}", grade.standing)
        };
        assert!(reason.contains("g  g") && reason.contains(words), "{reason}");
    }
}

#[test]
fn a_slow_program_is_not_held_for_the_generated_puzzles() {
    assert_perfect(&on_unseen(&Selection::default(), |request| match solved(request).0.len() {
        ..=2 => Ending::Returned(correct(request)),
        _ => TIMED_OUT,
    }));
}

#[test]
fn generated_puzzles_are_not_run_beside_named_ones_or_after_failure() {
    assert_perfect(&on_unseen(&only(&["test2", "test4"]), |_| panic!("it was run")));
    let grade = graded(|request| {
        assert!(!is_unseen(request));
        if request.puzzle < "test3" && request.puzzle > "test" {
            correct(request)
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
        let mut run = |request: &Question| {
            boards.extend(is_unseen(request).then(|| request.board.clone()));
            let ending = Ending::Returned(correct(request));
            Ok(Answer { ending, output: String::new(), adjustments: Vec::new() })
        };
        grade(&COURSE, &Selection::default(), &hand_in(Language::Python, text), &mut run).unwrap();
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
    let grade = grade_in(&COURSE, &Selection::default(), Language::Python, |request| {
        seconds += request.cpu_seconds;
        TIMED_OUT
    });
    assert!(grade.cases.iter().all(|case| case.verdict == Verdict::Timeout));
    assert!(seconds < 20.0, "{seconds}");
}

#[test]
fn extras_change_no_score_and_the_hard_ones_stop_at_a_timeout() {
    let selection = Selection { extras: true, ..Selection::default() };
    let grade = grade_in(&COURSE, &selection, Language::Python, |it| match (it.puzzle, it.task) {
        ("hard1", Task::Ids) => TIMED_OUT,
        ("wide", _) => crashed(String::new()),
        ("tall", _) => Ending::Returned(counting(it, |n| 3 * n)),
        _ => Ending::Returned(correct(it)),
    });
    assert_eq!((score(&grade), grade.max_score, titles(&grade)), (80.0, 80.0, vec![]));
    let verdicts = |task| ["test4", "hard1", "hard2"].map(|name| case(&grade, name, task).verdict);
    assert_eq!(verdicts(Task::Bfs), [Verdict::Pass; 3]);
    assert_eq!(verdicts(Task::Ids), [Verdict::Pass, Verdict::Timeout, Verdict::Skipped]);
    assert_eq!(case(&grade, "tall", Task::Bfs).verdict, Verdict::WrongCount);
}

#[test]
fn a_fault_of_ours_is_never_a_grade() {
    let (hand_in, fault) = (hand_in(Language::Python, ""), Fault::System("no disk".into()));
    let result = grade(&COURSE, &Selection::default(), &hand_in, &mut |_| Err(fault.clone()));
    assert_eq!(result, Err(fault));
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

#[test]
fn copies_are_pointed_out_whatever_their_comments_and_spacing() {
    let published = include_str!("../../../kits/python/solution/rush-hour.py");
    let starter = include_str!("../../../kits/python/starter/rush-hour.py");
    let own = published.replace("frontier", "queue");
    let disguised = |text: &str| {
        let text = text.replace(" = ", "=").replace("Every legal", "All").replace('\n', "\r\n");
        format!("\u{feff}# All my own work\n{text}")
    };
    let texts = [&*disguised(published), &own, &disguised(&own), starter, starter, "", ""];
    let likenesses = texts.map(|text| Likeness::of(&hand_in(Language::Python, text)));
    let names = ["a", "b", "c", "d", "e", "f", "g"];
    let class: Vec<_> = names.into_iter().zip(likenesses.iter().map(Some)).collect();
    let notes: Vec<String> = notes(&class).into_iter().map(|notes| notes.concat()).collect();
    assert!(notes[0].contains("kits/python/solution"), "{notes:?}");
    assert!(notes[1].ends_with("that of c.") && notes[2].ends_with("that of b."), "{notes:?}");
    assert_eq!(notes[3..], [""; 4]);
}
