//! Illegal boards and moves, and the reasons given for them.

use pretty_assertions::assert_eq;
use rush_hour::{Axis, Board, Cell, Direction, Move, Vehicle};

use crate::boards::TEST3;

#[test]
fn an_illegal_grid_is_refused_with_its_cause() {
    let causes = [
        ("gg11 ...1", "vehicle 1 is bent at [1, 3]: its cells must be in one row or one column"),
        ("gg.. 11.1", "vehicle 1 is split: its cell [1, 3] does not touch the rest"),
        ("gg1 ... ..1", "vehicle 1 is split: its cell [2, 2] does not touch the rest"),
        ("gg.1", "vehicle 1 covers only [0, 3], but a vehicle has two or more cells"),
        ("gg.. ...", "this row has 3 cells, but the first row has 4"),
        ("g. g.", "the goal car g at [0, 0] lies down, but it must lie across to reach the exit"),
        ("gg...............", "the board is 1 by 17, but each side must be from 1 to 16"),
        ("", "the board is 0 by 0, but each side must be from 1 to 16"),
    ];
    for (letters, cause) in causes {
        assert_eq!(Board::from_letters(letters).unwrap_err().to_string(), cause);
    }
}

#[test]
fn an_illegal_list_of_vehicles_is_refused_with_its_cause() {
    let car = |name: &str, row, col, length| Vehicle {
        name: name.into(),
        first: Cell::new(row, col),
        axis: Axis::Across,
        length,
    };
    let causes = [
        (car("b", 0, 1, 2), "vehicle b overlaps something else at [0, 1]"),
        (car("b", 1, 3, 2), "b at [1, 3] does not fit on the board"),
        (car("b", 1, 3, usize::MAX), "b at [1, 3] does not fit on the board"),
        (car("a", 1, 0, 2), "two vehicles are named a; the second is at [1, 0]"),
        (car("b", 1, 0, 2), "no vehicle is named g, so it cannot be the goal car"),
    ];
    for (second, cause) in causes {
        let board = Board::new(2, 4, vec![car("a", 0, 0, 2), second], vec![], Some("g"));
        assert_eq!(board.unwrap_err().to_string(), cause);
    }
}

#[test]
fn an_illegal_move_is_refused_with_its_reason() {
    let board = Board::from_letters(TEST3).unwrap();
    let reasons = [
        (6, 0, Direction::Up, "[6, 0] is not on the board"),
        (0, 0, Direction::Up, "there is no vehicle on [0, 0]"),
        (2, 1, Direction::Up, "g lies across, so it cannot move up"),
        (1, 3, Direction::Up, "moving 1 up frees [3, 3], not [1, 3]"),
        (2, 1, Direction::Right, "g cannot move right: 1 is in the way"),
    ];
    for (row, col, direction, reason) in reasons {
        let step = Move { freed: Cell::new(row, col), direction };
        assert_eq!(board.apply(step).unwrap_err().to_string(), reason);
    }
}

#[test]
fn a_replay_stops_at_the_first_illegal_move_and_keeps_that_board() {
    let right = |col| Move { freed: Cell::new(0, col), direction: Direction::Right };
    let error = Board::from_letters("gg.#").unwrap().replay(&[right(0), right(1)]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "move 2, [[0, 1], 1], is illegal: g cannot move right: it is against the edge or a wall"
    );
    assert_eq!(error.board.to_string(), ". g g #\n");
}
