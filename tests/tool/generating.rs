//! New puzzles, and the ladder that is made of them.

use std::fs::read_to_string;

use rush_hour::Metric;
use rush_hour::formats::{Size, parse};
use rush_hour::generate::{GenerateError, Recipe, generate};
use rush_hour::solve::{Options, solve};

use crate::command::{json, rush_hour};
use crate::common::root;
use crate::searches::length;

#[test]
fn a_new_puzzle_has_the_length_that_was_asked_for() {
    for (rows, cols) in [(6, 6), (5, 7), (7, 8)] {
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

/// The manual's command for the ladder has these.
const LADDER: [u32; 40] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36,
    38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 63, 66,
];

#[test]
fn the_ladder_has_the_lengths_in_the_manual_and_comes_from_its_seed() {
    let lengths = LADDER.map(|length| length.to_string()).join(",");
    let manual = read_to_string(root("book/src/manual/rush-hour.md")).unwrap();
    assert!(
        manual.contains(&format!("--seed 440 --out puzzles/ladder \\\n  --length {lengths}\n"))
    );
    for (length, number) in LADDER.into_iter().zip(1..) {
        let board =
            parse(&read_to_string(root(&format!("puzzles/ladder/{number:02}.text"))).unwrap())
                .unwrap();
        assert_eq!(solve(&board, &Options::default()).unwrap().steps(), Some(length as usize));
        assert_eq!((board.rows(), board.cols(), board.goal().unwrap().lane()), (6, 6, 2));
        // The longest take seconds each to find again.
        if length <= 44 {
            assert_eq!(generate(&Recipe::steps(length), 440).unwrap(), board);
        }
    }
}

#[test]
fn generate_writes_either_courses_files_and_replaces_none() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let generate = |format, seed| {
        let args = [
            "generate", "-l", "3,5", "--count", "2", "--format", format, "--seed", seed, "-o", out,
        ];
        rush_hour(&args, "").status
    };
    assert_eq!([generate("cs440", "1"), generate("cmsc471", "1"), generate("cs440", "1")], [0; 3]);
    let before = rush_hour(&["solve", "--json", out], "");
    let steps: Vec<_> = json(&before).iter().map(|line| line["steps"].clone()).collect();
    assert_eq!(steps, [3, 3, 5, 5, 3, 3, 5, 5]);
    assert_eq!(generate("cs440", "2"), 2);
    assert_eq!(rush_hour(&["solve", "--json", out], "").out, before.out);
}
