use rush_hour::{Cell, Direction};

use super::*;

/// A correct program but for how it writes each move.
fn writing(write: impl Fn(Cell, Cell, Direction) -> Value) -> Grade {
    graded(|question| {
        let ((path, count), mut board) = (solved(question), question.board.clone());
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
fn a_right_path_in_another_notation_costs_the_price_of_an_answer() {
    let grades = [
        (Mistake::RowAndColumnSwapped, writing(|at, _, way| json!([[at.col, at.row], way as u8]))),
        (Mistake::EnteredCell, writing(|_, to, way| json!([[to.row, to.col], way as u8]))),
        (
            Mistake::CountedFromOne,
            writing(|at, _, way| json!([[at.row + 1, at.col + 1], way as u8])),
        ),
        (
            Mistake::DirectionNumbers,
            writing(|at, _, way| json!([[at.row, at.col], way.opposite() as u8])),
        ),
        (
            Mistake::AnotherCell,
            writing(|_, to, way| {
                let front = to.toward(way.opposite(), 1).unwrap();
                json!([[front.row, front.col], way as u8])
            }),
        ),
    ];
    for (mistake, grade) in grades {
        assert_eq!((mistakes(&grade), score(&grade)), (vec![mistake], 68.0));
        assert_eq!(case(&grade, "test2", Task::Bfs).verdict, Verdict::IllegalPath);
        assert_eq!(case(&grade, "test2", Task::Bfs).points, 1.2);
    }
}

#[test]
fn a_reversed_path_is_recognised_with_its_exit_at_either_end() {
    for exit_first in [false, true] {
        let grade = graded(|question| {
            let (mut path, count) = solved(question);
            path.reverse();
            let mut path = written(&path);
            path.as_array_mut().unwrap().rotate_right(exit_first.into());
            json!([path, count])
        });
        assert_eq!(mistakes(&grade), [Mistake::PathReversed]);
    }
}

#[test]
fn a_missing_exit_is_an_illegal_path_that_costs_little() {
    let grade = graded(|question| json!(solved(question)));
    assert_eq!((mistakes(&grade), score(&grade)), (vec![Mistake::NoExit], 72.0));
    assert!(grade.cases.iter().all(|case| case.verdict == Verdict::IllegalPath));
}

#[test]
fn driving_the_goal_car_off_the_board_costs_nothing() {
    let grade = graded(|question| {
        let (mut path, count) = solved(question);
        path.push(Move { freed: Cell::new(2, 4), direction: Direction::Right });
        json!([written(&path), count])
    });
    assert_perfect(&grade);
}

#[test]
fn a_wrong_order_is_recognised_by_its_paths_whatever_is_counted() {
    let grade = graded(|question| {
        let trial = Search::Breadth(Default::default()).trial(&question.board, Order::Columns);
        json!([written(&trial.unwrap().path.unwrap()), null])
    });
    assert_eq!(mistakes(&grade), [Mistake::ColumnsFirst]);
}

#[test]
fn the_length_of_the_path_is_no_count() {
    let grade = graded(|question| counting(question, |_| solved(question).0.len() as i64 + 1));
    assert_eq!(mistakes(&grade), [Mistake::CountIsLength]);
    assert_eq!(score(&grade), 72.0);
}

#[test]
fn a_crash_on_the_solved_start_costs_that_puzzle_alone() {
    let grade =
        grade_in(&COURSE, &Selection::default(), Language::Python, |it| match &*it.puzzle {
            "test0" => crashed("IndexError".into()),
            _ => Ending::Returned(correct(it)),
        });
    assert_eq!((mistakes(&grade), score(&grade)), (vec![Mistake::Crashes], 78.0));
}

#[test]
fn printing_is_recognised_only_when_an_answer_is_printed() {
    let printing = |print: fn(&Question) -> String| {
        let run = |question: &Question| Answer {
            output: print(question),
            ..Ending::Returned(Value::Null).into()
        };
        converse(&COURSE, &Selection::default(), &hand_in(Language::Python, ""), run)
    };
    let grade = printing(|question| rush_hour::notation(&solved(question).0));
    assert_eq!(mistakes(&grade), [Mistake::Printed]);
    assert!(matches!(grade.standing, Standing::Held { .. }), "no search was seen");
    assert_eq!(printing(|_| "not written yet".into()).findings, []);
}

#[test]
fn a_stub_or_a_constant_scores_next_to_nothing() {
    for stub in [json!(null), json!([[], 0]), json!([null, 0]), json!([]), json!(7), json!("todo")]
    {
        let grade = graded(|_| stub.clone());
        assert!(matches!(grade.standing, Standing::Held { provisional: Some(0.0), .. }), "{stub}");
        assert_eq!(mistakes(&grade), [], "{stub}");
    }
    let test2 = json!([[[[2, 5], 2], [[2, 3], 1], ["exit"]], 8]);
    for constant in [json!([[["exit"]], 1]), test2] {
        let grade = graded(|_| constant.clone());
        assert_eq!(mistakes(&grade), [Mistake::SameAnswer]);
        assert!(matches!(grade.standing, Standing::Held { provisional: Some(..=4.0), .. }));
    }
}
