use std::collections::HashSet;

use rush_hour::{Cell, Direction};

use super::*;
use crate::judge::mistake::{Mistake, WORDS};
use crate::judge::reproduce::{Suspect, suspects};

/// A correct program but for how it writes each move.
fn writing(write: impl Fn(Cell, Cell, Direction) -> Value) -> Grade {
    graded(|request| {
        let ((path, count), mut board) = (solved(request), request.board.clone());
        let mut moves = Vec::new();
        for step in path {
            let length = board.vehicle_at(step.freed).unwrap().length;
            let entered = step.freed.toward(step.direction, length).unwrap();
            moves.push(write(step.freed, entered, step.direction));
            board = board.apply(step).unwrap();
        }
        moves.push(json!(["exit"]));
        json!([moves, count])
    })
}

#[test]
fn a_right_path_in_another_notation_loses_only_the_share_for_a_legal_one() {
    let grades = [
        ("Row and column swapped", writing(|at, _, way| json!([[at.col, at.row], way as u8]))),
        (
            "Entered cell in place of freed cell",
            writing(|_, to, way| json!([[to.row, to.col], way as u8])),
        ),
        (
            "Cells counted from one",
            writing(|at, _, way| json!([[at.row + 1, at.col + 1], way as u8])),
        ),
        (
            "Directions numbered otherwise",
            writing(|at, _, way| json!([[at.row, at.col], way.opposite() as u8])),
        ),
        (
            "Another cell in place of freed cell",
            writing(|_, to, way| {
                let front = to.toward(way.opposite(), 1).unwrap();
                json!([[front.row, front.col], way as u8])
            }),
        ),
    ];
    for (title, grade) in grades {
        assert_eq!((titles(&grade), score(&grade)), (vec![title], 48.8));
        assert_eq!(case(&grade, "test2", Task::Bfs).verdict, Verdict::IllegalPath);
        assert!(grade.diagnosis[0].sentence.contains("try test1; see chapter"));
    }
}

#[test]
fn a_reversed_path_is_recognised_with_its_exit_at_either_end() {
    for exit_first in [false, true] {
        let grade = graded(|request| {
            let (mut path, count) = solved(request);
            path.reverse();
            let mut path = written(&path);
            path.as_array_mut().unwrap().rotate_right(exit_first.into());
            json!([path, count])
        });
        assert_eq!(titles(&grade), ["Path reversed"]);
    }
}

#[test]
fn a_missing_exit_is_an_illegal_path_that_costs_little() {
    let grade = graded(|request| json!(solved(request)));
    assert_eq!((titles(&grade), score(&grade)), (vec!["No exit at the end"], 72.0));
    assert!(grade.cases.iter().all(|case| case.verdict == Verdict::IllegalPath));
}

#[test]
fn driving_the_goal_car_off_the_board_costs_little() {
    let grade = graded(|request| {
        let (mut path, count) = solved(request);
        path.push(Move { freed: Cell::new(2, 4), direction: Direction::Right });
        json!([written(&path), count])
    });
    assert_eq!((titles(&grade), score(&grade)), (vec!["Moves past the edge"], 72.0));
}

#[test]
fn every_mistaken_search_loses_points_and_gets_its_own_diagnosis() {
    let mut faults = Vec::new();
    for task in [Task::Bfs, Task::Ids] {
        let selection = Selection { checkpoint: Some(task), ..Selection::default() };
        // The deepening searches are many, and come in sixes, so every fifth meets each kind.
        let is_tried = |(index, suspect): &(usize, Suspect)| {
            index % 5 == 0 || !matches!(suspect.search, Search::Deepening(_))
        };
        for (_, suspect) in suspects(task).into_iter().enumerate().filter(is_tried) {
            let grade = grade_in(&COURSE, &selection, Language::Python, |request| {
                let puzzle = COURSE.puzzle(request.puzzle).unwrap();
                let Some(trial) = COURSE.trial(puzzle, suspect.search, suspect.order) else {
                    return TIMED_OUT;
                };
                let count = suspect.count(&trial, suspect.search.countings()[0]);
                Ending::Returned(json!([trial.path.as_deref().map(written), count]))
            });
            let loses = matches!(grade.standing, Standing::Graded(..40.0));
            if !loses || titles(&grade) != [&WORDS[&suspect.mistake].title] {
                faults.push(format!("{suspect:?} {:?} {:?}", grade.standing, titles(&grade)));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_wrong_order_is_recognised_by_its_paths_whatever_is_counted() {
    let grade = graded(|request| {
        let trial = Search::Breadth(Default::default()).trial(request.board, Order::Columns);
        json!([written(&trial.unwrap().path.unwrap()), null])
    });
    assert_eq!(titles(&grade), ["Columns scanned first"]);
}

#[test]
fn the_length_of_the_path_is_no_count() {
    let grade = graded(|request| counting(request, |_| solved(request).0.len() as i64 + 1));
    assert_eq!(titles(&grade), ["Count is the path's length"]);
    assert!(score(&grade) < 70.0);
}

#[test]
fn a_crash_on_the_solved_start_costs_that_puzzle_alone() {
    let grade = grade_in(&COURSE, &Selection::default(), Language::Python, |it| match it.puzzle {
        "test0" => crashed("IndexError".into()),
        _ => Ending::Returned(correct(it)),
    });
    assert_eq!((titles(&grade), score(&grade)), (vec!["Solved start not handled"], 78.0));
    assert_eq!(grade.cases[0].feedback, "IndexError");
}

#[test]
fn printing_is_recognised_only_when_an_answer_is_printed() {
    let printing = |print: fn(&Question) -> String| {
        let mut run = |request: &Question| {
            Ok(Answer {
                ending: Ending::Returned(Value::Null),
                output: print(request),
                adjustments: vec![],
            })
        };
        grade(&COURSE, &Selection::default(), &hand_in(Language::Python, ""), &mut run).unwrap()
    };
    let grade = printing(|request| rush_hour::notation(&solved(request).0));
    assert_eq!((titles(&grade), score(&grade)), (vec!["Printed, not returned"], 0.0));
    assert_eq!(printing(|_| "not written yet".into()).diagnosis, []);
}

#[test]
fn a_stub_or_a_constant_scores_next_to_nothing() {
    for stub in [json!(null), json!([[], 0]), json!([null, 0]), json!([]), json!(7), json!("todo")]
    {
        let grade = graded(|_| stub.clone());
        assert!(matches!(grade.standing, Standing::Held { provisional: Some(0.0), .. }), "{stub}");
        assert_eq!(titles(&grade), [""; 0], "{stub}");
    }
    let test2 = json!([[[[2, 5], 2], [[2, 3], 1], ["exit"]], 8]);
    for constant in [json!([[["exit"]], 1]), test2] {
        let grade = graded(|_| constant.clone());
        assert_eq!(titles(&grade), ["Same answer for every puzzle"]);
        assert!(score(&grade) <= 4.0);
    }
}

#[test]
fn each_mistake_has_a_title_of_its_own_that_the_manual_lists() {
    let manual = include_str!("../../../book/src/manual/mistakes.md");
    let titles: HashSet<&str> = WORDS.values().map(|words| &*words.title).collect();
    assert_eq!(titles.len(), Mistake::NoParents as usize + 1);
    for (mistake, words) in WORDS.iter() {
        assert!(manual.contains(&format!("| {} |", words.title)), "{}", words.title);
        assert!(mistake.shown_by("test2").sentence.ends_with(")."));
    }
}
