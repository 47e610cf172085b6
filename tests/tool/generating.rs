//! New puzzles, and the ladder that is made of them.

use rush_hour::Metric;
use rush_hour::formats::Size;
use rush_hour::generate::{GenerateError, Recipe, generate};
use rush_hour::solve::{Options, solve};

use crate::searches::length;

#[test]
fn a_new_puzzle_has_the_length_that_was_asked_for() {
    for (rows, cols) in [(6, 6), (5, 7), (9, 9)] {
        for metric in [Metric::Steps, Metric::Slides] {
            for wanted in 0..7 {
                let recipe = Recipe { metric, size: Size { rows, cols }, ..Recipe::steps(wanted) };
                let board = generate(&recipe, 7).unwrap();
                let solution = solve(&board, &Options { metric, ..Options::default() }).unwrap();
                assert_eq!(length(&solution, metric), Some(wanted as usize), "{board}");
                assert!(wanted < 2 || solution.slides > Some(1), "{board}");
            }
        }
    }
}

#[test]
fn a_length_that_the_board_cannot_have_is_an_error() {
    let recipe = Recipe { size: Size { rows: 3, cols: 3 }, effort: 100_000, ..Recipe::steps(50) };
    assert!(matches!(generate(&recipe, 1), Err(GenerateError::NotFound { longest: 1..10 })));
}
