//! Other people's files, as they are, against their published answers.

use std::fs::read_to_string;
use std::path::Path;

use serde_json::Value;

use crate::command::{json, rush_hour};
use crate::common::public_puzzles;

fn column(args: &[&str], path: &Path, field: &str) -> Vec<Value> {
    let run = rush_hour(&[args, &["--json", path.to_str().unwrap()]].concat(), "");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    json(&run).into_iter().map(|line| line[field].clone()).collect()
}

fn published(file: &Path, word: usize) -> Vec<u64> {
    let number = |line: &str| line.split_whitespace().nth(word).unwrap().parse().unwrap();
    read_to_string(file).unwrap().lines().map(number).collect()
}

const SLIDES: &[&str] = &["solve", "--metric", "slides"];

#[test]
fn the_courses_own_files_solve() {
    let Some(folder) = public_puzzles("") else { return };
    assert_eq!(column(&["solve"], &folder.join("cs440"), "checked"), [8]);
    assert_eq!(column(&["solve"], &folder.join("cmsc471"), "checked"), [1, 2, 8, 43, 1072]);
    assert_eq!(column(&["solve"], &folder.join("letter-grids"), "status"), ["solved"; 5]);
}

#[test]
fn princetons_jams_take_their_known_slides() {
    let Some(file) = public_puzzles("princeton/jams.txt") else { return };
    let known = [
        8, 8, 14, 9, 9, 9, 13, 12, 12, 17, 25, 17, 16, 17, 23, 21, 24, 25, 22, 10, 21, 26, 29, 25,
        27, 28, 28, 30, 31, 32, 37, 37, 40, 43, 43, 44, 47, 48, 50, 51,
    ];
    assert_eq!(column(SLIDES, &file, "slides"), known);
    assert_eq!(column(SLIDES, &file, "puzzle")[39], "Jam-40");
}

#[test]
fn each_line_of_a_collection_has_the_slides_and_states_that_it_claims() {
    let Some(folder) = public_puzzles("") else { return };
    let (fogleman, aveiro) =
        (folder.join("fogleman/levels1000.txt"), folder.join("aveiro/levels.txt"));
    assert_eq!(column(SLIDES, &fogleman, "slides"), published(&fogleman, 0));
    for file in [fogleman, aveiro] {
        assert_eq!(column(&["count"], &file, "reachable"), published(&file, 2));
    }
}

/// Boards 5 and 6 have tens of millions of states, which is too slow for a test.
#[test]
fn amsterdams_boards_take_their_known_lengths_and_the_largest_is_cut_off() {
    let Some(folder) = public_puzzles("amsterdam") else { return };
    for (name, steps, slides) in
        [("6x6_1", 35, 21), ("6x6_2", 29, 15), ("6x6_3", 83, 33), ("9x9_4", 51, 27)]
    {
        let file = folder.join(format!("Rushhour{name}.csv"));
        assert_eq!(column(&["solve"], &file, "steps"), [steps]);
        assert_eq!(column(SLIDES, &file, "slides"), [slides]);
    }
    let largest = folder.join("Rushhour12x12_7.csv");
    let run = rush_hour(&["solve", "--json", "--memory", "20M", largest.to_str().unwrap()], "");
    assert_eq!((run.status, &json(&run)[0]["cutoff"]), (1, &"memory".into()));
}
